"""Where the shipped models are. `README.md` beside them is their card."""

from pathlib import Path

FOLDER = Path(__file__).parent
FINDER = "finder.onnx"
POSE = "pose.onnx"
SEGMENTER = "segmenter.onnx"
BASELINE = "baseline.onnx"
