"""The sensors. They request runs, so that Dagster's queue, launcher and pools apply."""

import json
import time
from collections.abc import Iterator, Mapping
from typing import Any

import dagster as dg

from memcheckup.assets import inputs
from memcheckup.assets.alerts import Notifier
from memcheckup.assets.execution import is_backfill
from memcheckup.assets.names import Names
from memcheckup.assets.online.asset import LogFiles
from memcheckup.assets.online.sources.ledger import stamp
from memcheckup.assets.online.watched import changed_urls, watched_files, watched_urls
from memcheckup.files import digest
from memcheckup.pipelines import follow_up
from memcheckup.pipelines.instance import COMMAND_TAG, bury_killed_runs
from memcheckup.pipelines.resources import OpenProject
from memcheckup.settings.version_names import is_version_name
from memcheckup.steps import OFFLINE_STEPS

_SECONDS_BETWEEN_LOOKS = 15
_SECONDS_BETWEEN_RETRIES = 300
# A file that changed more recently than this may still be being written.
_SECONDS_TO_SETTLE = 5
# A file behind a URL that is still unread is asked for again, as its connection may have dropped.
_SECONDS_TO_ASK_AGAIN = 3600


def sensors(
    names: Names, jobs: Mapping[str, Any], opened: OpenProject
) -> list[dg.SensorDefinition]:
    def options(name: str, seconds: int = _SECONDS_BETWEEN_LOOKS) -> dict[str, Any]:
        return {
            "name": names(name),
            "minimum_interval_seconds": seconds,
            "default_status": dg.DefaultSensorStatus.RUNNING,
        }

    @dg.sensor(job=jobs["offline_checkup"], **options("new_versions"))
    def new_versions(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
        """Tells Dagster what has changed, and checks an active version that has never been run."""
        with opened(context.instance) as project:
            bury_killed_runs(project, context.instance)
            inputs.observe_all(project, names, context.instance)
        for version in project.settings.active_versions:
            if not any(project.store.current(step, version) for step in OFFLINE_STEPS):
                entry = project.settings.version(version).model_dump(exclude={"options"})
                yield dg.RunRequest(f"{version} {digest(entry)}", partition_key=version)

    @dg.sensor(job=jobs["ingest_logs"], **options("new_logs"))
    def new_logs(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Ingests the files under `logs.paths` that are new or have changed."""
        with opened(context.instance) as project:
            settings, now = project.settings, int(time.time())
            remote = changed_urls(project, watched_urls(settings))
        # Each file's mark, and for a URL the time at which it was asked for.
        seen = dict(entry.partition(" ")[::2] for entry in json.loads(context.cursor or "[]"))
        kept, new = [], []
        for file in watched_files(settings):
            stat = file.stat()
            if not 0 <= time.time() - stat.st_mtime < _SECONDS_TO_SETTLE:
                kept.append(mark := stamp(settings, file, stat.st_size, stat.st_mtime_ns))
                new += [] if mark in seen else [str(file)]
        for url in remote:
            asked = int(seen.get(mark := stamp(settings, url.name, url.mark), 0))
            if now - asked >= _SECONDS_TO_ASK_AGAIN:
                new.append(url.name)
                asked = now
            kept.append(f"{mark} {asked}")
        context.update_cursor(json.dumps(sorted(kept)))
        if new:
            op = names.key("log_files").to_python_identifier()
            return dg.RunRequest(run_config=dg.RunConfig(ops={op: LogFiles(paths=new)}))
        return dg.SkipReason("No new log files.")

    @dg.sensor(jobs=[jobs["online_checkup"], jobs["offline_checkup"]], **options("next_steps"))
    def next_steps(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Measures the weeks that new logs bear on, and makes the card after any step."""
        with opened(context.instance) as project:
            return follow_up.requests(project, names, context.instance, context.cursor)

    @dg.run_failure_sensor(**options("crashed_runs"))
    def crashed_runs(context: dg.RunFailureSensorContext) -> None:
        """Announces a run that could not finish."""
        run = context.dagster_run
        if follow_up.is_ours(run, names) and COMMAND_TAG not in run.tags and not is_backfill(run):
            version = run.tags.get("dagster/partition", "").partition("|")[0]
            with opened(context.instance) as project:
                Notifier(project).crash(version if is_version_name(version) else None, run.run_id)

    @dg.sensor(**options("undelivered_alerts", _SECONDS_BETWEEN_RETRIES))
    def undelivered_alerts(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        """Tries again the alerts that could not be delivered."""
        with opened(context.instance) as project:
            return dg.SkipReason(f"{project.notifier.retry()} alerts are waiting.")

    return [new_versions, new_logs, next_steps, crashed_runs, undelivered_alerts]
