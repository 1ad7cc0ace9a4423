"""Suite formats: our own, as YAML, JSON or a spreadsheet, and the sets in `source.PUBLIC`."""

from memcheckup.errors import InputError
from memcheckup.suites import native
from memcheckup.suites.model import Suite, SuiteSource
from memcheckup.suites.source import PUBLIC


def read_suite(source: SuiteSource) -> Suite:
    suite: Suite = (PUBLIC[source.public] if source.public else native).read(source)
    if not any(user.facts or user.queries or user.tasks for user in suite.users):
        raise InputError.at(
            source.path,
            None,
            "the suite is empty. It needs a user with sessions, and facts, queries or tasks. "
            "`memcheckup init` writes an example.",
        )
    return suite
