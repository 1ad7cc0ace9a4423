"""`memcheckup review` and `memcheckup calibrate`: checking the judges against people's labels.

`offer` writes a sheet of cases to label, which `sampling` draws from `pools`. `calibration` reads
the labelled sheet back, and measures the judges on it.
"""
