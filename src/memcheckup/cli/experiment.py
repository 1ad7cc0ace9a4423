"""`memcheckup experiment`."""


def experiment() -> None:
    raise NotImplementedError
