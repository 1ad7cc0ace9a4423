"""`[soak]`."""

from memcheckup.validation import Strict


class SoakSettings(Strict):
    pass
