"""Pass lines as partitioned asset checks. They block nothing: a failed line still gets a card."""

from collections.abc import Collection, Iterator

import dagster as dg

from memcheckup.assets import partitions
from memcheckup.assets.offline.results import read_steps
from memcheckup.assets.online.results import read_week
from memcheckup.assets.soak import results as soak
from memcheckup.assets.workbench import Workbench
from memcheckup.display import wording
from memcheckup.expectations.verdicts import verdict
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import MetricResult
from memcheckup.steps import ASSET_NAMES, Step

# Also covers a line that was added after the definitions were loaded.
_ALL_LINES = "all_lines"


def line_checks(step: Step, lined: Collection[str]) -> dg.AssetChecksDefinition:
    """One check for each of the step's metrics that has a line, and one for them all."""
    partitioned = partitions.VERSION_WEEKS if step == "online" else partitions.VERSIONS
    described = {m.id: m.definition for m in METRICS.values() if m.step == step and m.id in lined}
    described[_ALL_LINES] = "Every pass line of this step, and every case that must pass."
    specs = [
        dg.AssetCheckSpec(
            name, asset=ASSET_NAMES[step], description=text, partitions_def=partitioned
        )
        for name, text in described.items()
    ]

    @dg.multi_asset_check(name=f"{ASSET_NAMES[step]}_lines", specs=specs, can_subset=True)
    def check(
        context: dg.AssetCheckExecutionContext, checkup: dg.ResourceParam[Workbench]
    ) -> Iterator[dg.AssetCheckResult]:
        version, week = partitions.parse(context.partition_key)
        if week:
            readings = read_week(checkup.project, version, week).week.metrics
            overall = verdict(readings.values())
        else:
            result = (
                soak.result(checkup.project, version)
                if step == "soak"
                else read_steps(checkup.project, version, [step]).get(step)
            )
            readings = result.readings if result else {}
            overall = result.report.verdict if result else "inconclusive"
        for key in sorted(context.selected_asset_check_keys):
            if key.name == _ALL_LINES:
                yield _result(key, overall, {})
            else:
                reading = readings.get(key.name) or MetricResult(status="not_measured")
                yield _result(key, reading.status, _details(key.name, reading))

    return check


def _result(
    key: dg.AssetCheckKey, status: str, details: dict[str, str | float]
) -> dg.AssetCheckResult:
    """Only a pass is green. What is undecided or not measured is a warning."""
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
