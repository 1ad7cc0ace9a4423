"""Pass lines as partitioned asset checks. They block nothing: a failed line still gets a card."""

from collections.abc import Collection, Iterator, Mapping

import dagster as dg

from memcheckup.assets.execution import Execution, executing
from memcheckup.assets.names import STAMPED, Names
from memcheckup.assets.offline.results import read_steps
from memcheckup.assets.online.results import read_week
from memcheckup.assets.soak import results as soak
from memcheckup.display import wording
from memcheckup.expectations.verdicts import verdict
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import MetricResult, Verdict
from memcheckup.steps import ASSET_NAMES, Step

# Also covers a line that was added after the definitions were loaded.
_ALL_LINES = "all_lines"


def line_checks(names: Names, step: Step, lined: Collection[str]) -> dg.AssetChecksDefinition:
    """One check for each of the step's metrics that has a line, and one for them all."""
    partitions = names.version_weeks if step == "online" else names.versions
    described = {m.id: m.definition for m in METRICS.values() if m.step == step and m.id in lined}
    described[_ALL_LINES] = "Every pass line of this step, and every case that must pass."
    asset = names.key(ASSET_NAMES[step])
    specs = [
        dg.AssetCheckSpec(name, asset=asset, description=text, partitions_def=partitions)
        for name, text in described.items()
    ]

    @dg.multi_asset_check(
        name=names(f"{ASSET_NAMES[step]}_lines"),
        specs=specs,
        can_subset=True,
        required_resource_keys=names.resources(*STAMPED),
    )
    def check(context: dg.AssetCheckExecutionContext) -> Iterator[dg.AssetCheckResult]:
        with executing(context, names) as run:
            found = _judged(run, step)
        if found is None:
            return
        overall, readings = found
        for key in sorted(context.selected_asset_check_keys):
            reading = readings.get(key.name)
            if key.name == _ALL_LINES:
                yield _result(key, overall, {})
            # A line that does not apply yields nothing, and Dagster shows its check as skipped.
            elif reading and (reading.blocking or reading.status not in ("not_measured", "info")):
                yield _result(key, reading.status, _details(key.name, reading))

    return check


def _judged(run: Execution, step: Step) -> tuple[Verdict, Mapping[str, MetricResult]] | None:
    """None for a partition that holds nothing."""
    project, version = run.project, run.version
    if step == "online":
        if run.week not in project.log_weeks().get(version, ()):
            return None
        readings = read_week(project, version, run.week).week.metrics
        return verdict(readings.values()), readings
    if step == "soak":
        result = soak.result(project, version)
    else:
        result = read_steps(project, version, [step]).get(step)
    return (result.report.verdict, result.readings) if result else None


def _result(
    key: dg.AssetCheckKey, status: str, details: dict[str, str | float]
) -> dg.AssetCheckResult:
    """Only a pass is green. What is undecided is a warning."""
    return dg.AssetCheckResult(
        asset_key=key.asset_key,
        check_name=key.name,
        passed=status == "pass",
        severity=dg.AssetCheckSeverity.ERROR if status == "fail" else dg.AssetCheckSeverity.WARN,
        metadata={"status": status, **details},
    )


def _details(name: str, reading: MetricResult) -> dict[str, str | float]:
    shown = {"value", "low", "high", "n", "errors", "control", "marginal", "reason"}
    details = reading.model_dump(include=shown, exclude_none=True)
    return details | ({"line": wording.line(METRICS[name], reading.line)} if reading.line else {})
