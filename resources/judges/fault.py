"""The error of a judge, apart from the panel so that the judges themselves can raise it."""


class JudgeFault(Exception):
    """A judge gave no verdict. The case is an error, and neither right nor wrong."""
