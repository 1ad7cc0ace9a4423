"""The formats of log files. Each module has a `FORMAT`, and is listed in `formats/detect.py`."""
