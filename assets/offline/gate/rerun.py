"""Running both versions again, until a drop is shown to be a loss or noise.

Every user is written anew, not only those who lost: a leak, an eviction or a crowded index shows
only while the others are there. A rerun is kept with the result that it repeats, and replaces none.
"""

import logging
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime

from memcheckup.assets import provenance
from memcheckup.assets.offline import plan
from memcheckup.assets.offline.gate import compare as gate
from memcheckup.assets.offline.recording.collect import Collector
from memcheckup.assets.offline.results import read_steps
from memcheckup.assets.offline.run import score
from memcheckup.assets.offline.trial import Trial
from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError
from memcheckup.metrics.offline import tally
from memcheckup.resources.store.attempts import Attempt, End
from memcheckup.steps import Step

_log = logging.getLogger(__name__)


def settle(
    project: Project, version: str, old: str, steps: Sequence[Step], workers: int | None
) -> None:
    """It stops at a failure. The older version's reruns are used again while its result stands."""
    while True:
        found = gate.compare(project, version, old, read_steps(project, version), steps)
        if found.verdict == "fail" or not found.rerun:
            return
        for name in (version, old):
            results = read_steps(project, name, found.rerun)
            due = {
                step: result.attempt
                for step, result in results.items()
                if len(result.reruns) < found.runs[step]
            }
            try:
                if due:
                    _log.warning("Running %s again, to see whether a loss or error repeats.", name)
                    _rerun(project, name, due, workers, older=name == old)
            except CheckupError as error:
                _log.warning("Version %s could not be run again. %s", name, error)
                return


def _rerun(
    project: Project, version: str, due: dict[Step, Attempt], workers: int | None, older: bool
) -> None:
    record = provenance.new_record(project, version)
    record.save_head()
    with closing(Trial(project, version, record, workers, spread=True)) as trial:
        # Only the system's memory is compared, so the other arms would be calls for nothing.
        trial.agent.controls = False
        order = max(len(attempt.reruns()) for attempt in due.values()) + 1
        collector = Collector(trial, order)
        try:
            collector.gather(list(due))
        except BaseException:
            collector.abandon()
            raise
        collector.clean_up()
        for step, attempt in due.items():
            rows = score(trial, step)
            # An outage of the older version would be kept, and hold up every later comparison.
            if older and (doubts := tally(rows.tables).doubts):
                raise CheckupError(doubts[0])
            start = attempt.start.model_copy(
                update={"time": datetime.now(UTC), "record": None, "observed": None}
            )
            attempt.add_rerun(start, rows, End(basis=attempt.basis))
    plan.prune(project, version)
