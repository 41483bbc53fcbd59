"""A score station for Pass the Pigs."""

import os

MAX_PHOTO_PIXELS = 80_000_000

# OpenCV reads these two as it loads.
os.environ["OPENCV_IO_MAX_IMAGE_PIXELS"] = str(MAX_PHOTO_PIXELS)
# With these transforms on, some webcams take most of a minute to open on Windows.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
