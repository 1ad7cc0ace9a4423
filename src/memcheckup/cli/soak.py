"""`memcheckup soak`."""


def soak() -> None:
    raise NotImplementedError
