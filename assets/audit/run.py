"""One audit, from its source to its stored result."""

import logging
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from datetime import date

import polars as pl

from memcheckup.assets import provenance
from memcheckup.assets.audit import findings, live
from memcheckup.assets.audit.dialogues import Dialogues
from memcheckup.assets.audit.export import read_export
from memcheckup.assets.audit.judging import Judging
from memcheckup.assets.online.events.manifest import prepare
from memcheckup.assets.online.sources.fetch import local_logs
from memcheckup.assets.project import Project
from memcheckup.resources.store import locks
from memcheckup.resources.store.attempts import Attempt
from memcheckup.schema.audit_rows import AuditTotals
from memcheckup.schema.rows import StepRows
from memcheckup.settings.audit import AuditSource

_log = logging.getLogger(__name__)


def run_audit(
    project: Project, version: str, week: date, source: AuditSource, begin: Callable[[], Attempt]
) -> Attempt:
    """`begin` is called only once all the files have been read, so bad ones replace nothing."""
    settings = project.settings
    project.judges.check()
    export = settings.path(source.export) if source.export else None
    with locks.held(project.logs.folder / "ingest.lock"):
        _, key = prepare(project.logs.folder)
    with (
        local_logs(source.logs, settings.file.parent, settings) as logs,
        closing(Dialogues(project, key)) as dialogues,
    ):
        files = [file for file in logs if not (export and file.resolve() == export.resolve())]
        taken = read_export(export, settings) if export else None
        dialogues.read(files)
        for note in dialogues.notes:
            _log.warning("%s", note)
        if taken:
            attempt = begin()
        else:
            named = source.users and live.read_users(settings.path(source.users), settings)
            with live.connected(project, version) as driver:
                attempt = begin()
                taken = live.list_store(driver, version, named or dialogues.users(), settings)
        sessions = dialogues.of(taken.sample["user_id"].unique())
    judging = Judging(project, taken, key)
    judging.judge(sessions, f"{version}: judging {len(taken.sample):,} memories, by user")
    totals = AuditTotals(
        retired=taken.retired,
        unlisted_users=taken.unlisted_users,
        logs_named=bool(source.logs),
        log_rows=dialogues.rows,
        log_rows_lost=dialogues.lost,
    )
    tables = judging.tables() | {"totals": pl.DataFrame([asdict(totals)])}
    findings.write(project.store, version, attempt, judging.findings())
    done = attempt.finish(StepRows(tables), provenance.audit_end(project, taken.content))
    findings.drop_earlier(project.store, version, done)
    project.store.prune(version, week, "audit")
    return done
