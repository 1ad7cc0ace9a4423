"""Step 4 for one version and week, from the stored logs to its result."""

from contextlib import ExitStack, closing
from functools import partial

import polars as pl

from memcheckup import weeks
from memcheckup.assets import provenance
from memcheckup.assets.cluster import Cluster
from memcheckup.assets.online import cases, snapshot
from memcheckup.assets.online.cases import Canary, Tables
from memcheckup.assets.online.week import week_tables
from memcheckup.assets.project import Project
from memcheckup.progress import track
from memcheckup.resources.store.attempts import Attempt

# So that no worker is left alone with a last large bucket.
_BUCKETS_PER_THREAD = 4


def measure_week(project: Project, canary: Canary, attempt: Attempt) -> Attempt:
    week, zone, work = canary.week, canary.rules.timezone, partial(_label, canary)
    end, events = provenance.week_end(project, week), snapshot.read(project, canary.version, week)
    with ExitStack() as stack:
        cluster, least = None, 1
        if project.settings.deploy.dask:
            cluster = stack.enter_context(closing(Cluster(project, provenance.ONLINE_MODELS)))
            least = _BUCKETS_PER_THREAD * sum(cluster.workers().values())
        buckets = stack.enter_context(
            project.logs.buckets(*weeks.window(week, zone), least, events.days)
        )
        parts = track(buckets, f"{canary.version}: judging the week of {week}, by bucket")
        found = cluster.map(work, parts) if cluster else map(partial(work, project), parts)
        with week_tables(found, canary, attempt.start.time, dict(events.lost)) as tables:
            return attempt.finish_large(tables, end)


def _label(canary: Canary, project: Project, events: pl.DataFrame) -> Tables:
    return cases.label(events, canary, project.models, project.judges)
