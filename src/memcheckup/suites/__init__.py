"""Suite formats. A format is a module with `detect` and `read`, listed in `_IMPORTED`."""

from memcheckup.errors import InputError
from memcheckup.suites import locomo, native
from memcheckup.suites.model import Suite
from memcheckup.suites.source import SuiteSource

_IMPORTED = (locomo,)


def read_suite(source: SuiteSource) -> Suite:
    reader = next((module for module in _IMPORTED if module.detect(source)), native)
    suite: Suite = reader.read(source)
    if not any(user.facts or user.queries or user.tasks for user in suite.users):
        raise InputError.at(
            source.path,
            None,
            "the suite is empty. It needs a user with sessions, and facts, queries or tasks. "
            "`memcheckup init` writes an example.",
        )
    return suite
