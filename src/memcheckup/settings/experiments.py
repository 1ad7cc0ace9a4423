"""`[experiments]`."""

from memcheckup.validation import Strict


class ExperimentSettings(Strict):
    pass
