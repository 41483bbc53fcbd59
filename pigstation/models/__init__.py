"""Where the shipped models are. `README.md` beside them is their card."""

from pathlib import Path

FOLDER = Path(__file__).parent
DETECTOR = "detector.onnx"
POSE = "pose.onnx"
CONTACT = "contact.onnx"
BASELINE = "baseline.onnx"
