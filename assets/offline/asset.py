"""Steps 1 to 3 as one subsettable asset, since they share one live system and one record."""

from collections.abc import Iterator, Sequence
from contextlib import closing

import dagster as dg

from memcheckup.assets import metadata, provenance
from memcheckup.assets.execution import Execution, executing
from memcheckup.assets.names import STAMPED, Names
from memcheckup.assets.offline import plan
from memcheckup.assets.offline.gate import compare, rerun
from memcheckup.assets.offline.run import OfflineRun
from memcheckup.files import digest
from memcheckup.lang import N_
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.store.attempts import Attempt, End
from memcheckup.steps import ASSET_NAMES, OFFLINE_STEPS, Step

_RESUME = N_("{error} What had finished is kept: go on with `run --resume`.")
_STOPPED_BY = {
    "write": N_("Not run, because write quality failed first."),
    "retrieval": N_("Not run, because retrieval quality failed first."),
}
_INPUTS = ("suite", "memory_system", "test_settings")
# Searches and tasks are put to the memories that step 1 had the system write.
_STEPS: dict[Step, tuple[str, tuple[str, ...]]] = {
    "write": ("Does the store hold what it should, up to date?", _INPUTS),
    "retrieval": ("Do searches find the right memories?", ("write_quality", *_INPUTS)),
    "tasks": (
        "Does the agent do better with this memory?",
        ("retrieval_quality", "agent", *_INPUTS),
    ),
}


def assets(names: Names) -> list[dg.AssetsDefinition]:
    keys = {step: names.key(ASSET_NAMES[step]) for step in OFFLINE_STEPS}
    specs = [
        dg.AssetSpec(
            keys[step],
            description=description,
            deps=map(names.key, deps),
            partitions_def=names.versions,
            code_version=provenance.code_version(step),
            group_name=names.group,
            kinds={"parquet"},
            skippable=True,
        ).with_io_manager_key(names("results"))
        for step, (description, deps) in _STEPS.items()
    ]

    @dg.multi_asset(
        name=names("offline_steps"),
        specs=specs,
        can_subset=True,
        required_resource_keys=names.resources(*STAMPED),
        pool=names.group,
    )
    def offline_steps(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult]:
        steps = [step for step, key in keys.items() if key in context.selected_asset_keys]
        with executing(context, names) as run:
            if metadata.only_logged(run.project, run.version):
                yield from (metadata.not_applicable(keys[step]) for step in steps)
                return
            for step, attempt in _measure(run, steps):
                assert attempt.basis is not None
                # By its inputs, so that running one step again leaves the next one current.
                made_from = digest(
                    attempt.start.fingerprint, attempt.basis.id, attempt.basis.labels
                )
                yield dg.MaterializeResult(
                    asset_key=keys[step],
                    metadata=metadata.of_attempt(run.project, step, attempt),
                    data_version=dg.DataVersion(made_from),
                )

    return [offline_steps]


def _measure(run: Execution, steps: Sequence[Step]) -> Iterator[tuple[Step, Attempt]]:
    """Each step's result as it is finished. A backfill passes on those that are current."""
    project, version, options = run.project, run.version, run.options
    chosen = plan.plan(project, version, steps, run.backfill, options.resume)
    start, starts = run.start(), {}
    for step, record in chosen.records.items():
        record.save_head()
        starts[step] = start.model_copy(update={"record": record.id, "observed": record.head.time})
    begun = run.begin(starts)
    plan.prune(project, version)
    with closing(OfflineRun(project, version, chosen, options.workers, options.fail_fast)) as work:
        for step in steps:
            if step not in begun:
                current = project.store.current(step, version)
                assert current is not None
                yield step, current
                continue
            basis = provenance.basis(project, step, version)
            try:
                rows = work.rows(step)
            except Outage as error:
                error.args = (_RESUME.format(error=error),)
                raise
            yield step, begun[step].finish(rows, End(basis=basis))
            if options.fail_fast and compare.fails(project, version, step, options.scope):
                run.abandon(_STOPPED_BY.get(step, ""))
                work.clean_up()
                return
    if options.scope.against and "regression" in options.scope.gate:
        rerun.settle(project, version, options.scope.against, steps, options.workers)
