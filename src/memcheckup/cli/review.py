"""`memcheckup review` and `memcheckup calibrate`."""


def review() -> None:
    """Being built."""


def calibrate() -> None:
    """Being built."""
