"""`memcheckup explain`."""


def explain() -> None:
    """Being built."""
