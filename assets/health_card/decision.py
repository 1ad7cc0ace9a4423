"""Whether to ship a version, hold it or roll it back. It is never kinder than the verdict.

- Roll back: the version is active, and its canary fails the week that it is judged by.
- Ship: otherwise, its verdict is a pass, and the gate finds no regression from the one before.
- Hold: in every other case. An audit alone tells of a store, and is no ground to ship a version.
"""

from collections.abc import Mapping

from memcheckup.display import layout
from memcheckup.schema.card import Card, Decision, VersionCard
from memcheckup.schema.decision import Action, Helps, Trend


def decide(name: str, version: VersionCard, trend: Trend | None, active: bool = True) -> Decision:
    week = version.weeks.get(version.week or "")
    action: Action = "hold"
    if active and week and week.verdict == "fail":
        action = "roll back"
    elif (
        version.verdict == "pass"
        and version.covers != ("audit",)
        and not (trend and trend.regressed)
    ):
        action = "ship"
    on_logs = action == "roll back" or "online" in version.covers
    return Decision(
        version=name,
        action=action,
        simulated=on_logs and layout.simulated(version),
        helps=_helps(version),
        trend=trend,
    )


def of(card: Card) -> Decision | None:
    """The card's decision. A card that an earlier release stored has none, and leads with its last
    version."""
    if card.decision and card.decision.version in card.versions:
        return card.decision
    return _of_last(card.versions)


def _of_last(versions: Mapping[str, VersionCard]) -> Decision | None:
    name = next(reversed(list(versions)), None)
    return None if name is None else decide(name, versions[name], None)


def _helps(version: VersionCard) -> Helps:
    gain, report = version.metrics.get("task_gain"), version.steps.get("tasks")
    if gain is None or gain.low is None or gain.high is None:
        return "unknown"
    if gain.doubts or gain.unsettled or (report and report.state != "done"):
        return "unknown"
    least, most = gain.bounds or (gain.low, gain.high)
    if min(gain.low, least) > 0:
        return "yes"
    return "harms" if max(gain.high, most) < 0 else "not shown"
