"""Pixels to cards. Knows no game and no screen."""

import os

# OpenCV reads these when it loads. Its logs would repeat a stream's password.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # or Windows opens slowly
# Without this, ONNX Runtime reports to Microsoft from the moment that it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
