"""What each write took, as rows. Nothing here is judged."""

from dataclasses import asdict
from typing import Any

import polars as pl

from memcheckup.assets.offline.recording.record import Write
from memcheckup.assets.offline.trial import Trial
from memcheckup.contract import Usage
from memcheckup.metrics.cost import WRITES
from memcheckup.schema.rows import WriteRow


def tables(trial: Trial) -> dict[str, pl.DataFrame]:
    """A user who could not be written has no rows, since the other tables count that error."""
    rows = []
    for user in trial.suite.users:
        page = trial.record.page(user.id)
        for session in () if page.error else user.sessions:
            write = page.writes.get(session.id, Write())
            rows.append(
                WriteRow(
                    **trial.case(user, session.id, "", ()),
                    **spending(write.usage),
                    latency_ms=write.milliseconds,
                    indexing_ms=write.indexing_milliseconds,
                )
            )
    return {WRITES: trial.table(WriteRow, rows)}


def spending(usage: Usage | None) -> dict[str, Any]:
    """The columns of `rows.Spending`."""
    return {f"llm_{name}": value for name, value in asdict(usage or Usage()).items()}
