"""Parses a suite's files, in our own format or as one of the sets in `source.PUBLIC`."""

from memcheckup.assets.suite.source import PUBLIC
from memcheckup.errors import InputError
from memcheckup.schema.suite import Suite, SuiteSource

_last_read: list[tuple[SuiteSource, Suite]] = []


def read_suite(source: SuiteSource) -> Suite:
    """Each Dagster run of a command opens the project anew, so the last suite is kept."""
    for known, suite in _last_read:
        if known == source:
            return suite
    _last_read[:] = [(source, suite := _read(source))]
    return suite


def _read(source: SuiteSource) -> Suite:
    # A card needs only a suite's hash, so it does not wait for YAML and the spreadsheet reader.
    from memcheckup.assets.suite.formats import native

    suite: Suite = (PUBLIC[source.public] if source.public else native).read(source)
    if not any(user.facts or user.queries or user.tasks for user in suite.users):
        raise InputError.at(
            source.path,
            None,
            "the suite is empty. It needs a user with sessions, and facts, queries or tasks. "
            "`memcheckup init` writes an example.",
        )
    return suite
