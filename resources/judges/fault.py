"""The error of a judge, in a module of its own so that every judge can raise it."""


class JudgeFault(Exception):
    """A judge gave no verdict. The case is an error, and neither right nor wrong."""
