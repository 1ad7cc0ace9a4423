"""`[compare]`."""

from memcheckup.validation import Strict


class CompareSettings(Strict):
    pass
