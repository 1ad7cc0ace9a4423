"""`memcheckup doctor`."""


def doctor() -> None:
    """Being built."""
