"""Pass lines and a team's own expectations, as partitioned asset checks.

They block nothing: a failed check still gets a card.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

import dagster as dg

from memcheckup.assets.audit import results as audit
from memcheckup.assets.execution import Execution, executing
from memcheckup.assets.names import STAMPED, Names
from memcheckup.assets.offline.results import read_steps
from memcheckup.assets.online.results import read_week
from memcheckup.assets.soak import results as soak
from memcheckup.display import wording
from memcheckup.expectations.case_suites import CaseSuite
from memcheckup.metrics.catalog import BUILT_IN
from memcheckup.metrics.declaration import Metric
from memcheckup.metrics.own import for_card, shown_as
from memcheckup.schema.card import MetricResult, Verdict
from memcheckup.schema.expectations import ExpectationResult, Expectations
from memcheckup.steps import ASSET_NAMES, WEEKLY_STEPS, Step

# Also covers a line that was added after the definitions were loaded.
_ALL_LINES = "all_lines"


def line_checks(
    names: Names,
    step: Step,
    lined: Collection[str],
    suites: Sequence[CaseSuite],
    added: Sequence[Metric],
) -> dg.AssetChecksDefinition:
    """One check for each of the step's metrics that has a line, one for each expectation over
    its cases, and one for them all. `added` are the team's own metrics."""
    partitions = names.version_weeks if step in WEEKLY_STEPS else names.versions
    metrics = (*BUILT_IN.values(), *added)
    described = {m.id: str(m.definition) for m in metrics if m.step == step and m.id in lined}
    described |= {e.name: e.description for s in suites if s.step == step for e in s.expectations}
    described[_ALL_LINES] = "Every pass line and expectation, and every case that must pass."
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
        overall, readings, expectations = found
        own = {result.name: result for result in expectations}
        for key in sorted(context.selected_asset_check_keys):
            reading = readings.get(key.name)
            if key.name == _ALL_LINES:
                yield _result(key, overall, {})
            elif key.name in own:
                yield _expectation_result(key, own[key.name])
            # A line that does not apply yields nothing, and Dagster shows its check as skipped.
            elif reading and (reading.blocking or reading.status not in ("not_measured", "info")):
                yield _result(key, reading.status, _details(run, key.name, reading))

    return check


def _judged(
    run: Execution, step: Step
) -> tuple[Verdict, Mapping[str, MetricResult], Expectations] | None:
    """None for a partition that holds nothing."""
    project, version = run.project, run.version
    if step == "online":
        if run.week not in project.log_weeks().get(version, ()):
            return None
        week = read_week(project, version, run.week).week
        return week.verdict, week.metrics, week.expectations
    if step == "soak":
        result = soak.result(project, version)
    elif step == "audit":
        result = audit.result(project, version, run.week)
    else:
        result = read_steps(project, version, [step]).get(step)
    return (result.report.verdict, result.readings, result.expectations) if result else None


def _result(
    key: dg.AssetCheckKey, status: str, details: dict[str, str | float], warning: bool = False
) -> dg.AssetCheckResult:
    """Only a pass is green. What is undecided is a warning."""
    error = status == "fail" and not warning
    return dg.AssetCheckResult(
        asset_key=key.asset_key,
        check_name=key.name,
        passed=status == "pass",
        severity=dg.AssetCheckSeverity.ERROR if error else dg.AssetCheckSeverity.WARN,
        metadata={"status": status, **details},
    )


def _expectation_result(key: dg.AssetCheckKey, result: ExpectationResult) -> dg.AssetCheckResult:
    shown = {"problem", "checked", "missing", "unexpected", "observed"}
    details = result.model_dump(include=shown, exclude_none=True)
    details |= {"cases": ", ".join(result.cases)} if result.cases else {}
    return _result(key, result.status, details, result.warning)


def _details(run: Execution, name: str, reading: MetricResult) -> dict[str, str | float]:
    shown = {"value", "low", "high", "n", "errors", "control", "marginal", "reason"}
    details = reading.model_dump(include=shown, exclude_none=True)
    metric = shown_as(for_card(run.project.settings.metrics, [{name: reading}])).get(name)
    metric = metric or BUILT_IN[name]
    return details | ({"line": wording.line(metric, reading.line)} if reading.line else {})
