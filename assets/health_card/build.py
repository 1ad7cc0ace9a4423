"""Putting a version's steps and weeks together into one verdict."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import TypeVar

from memcheckup.assets.audit import results as audit
from memcheckup.assets.breakdowns import results as breakdowns
from memcheckup.assets.experiments import results as experiments
from memcheckup.assets.health_card import decision, extras, trend
from memcheckup.assets.health_card.compare import results as comparison
from memcheckup.assets.health_card.diagnosis.diagnose import diagnose
from memcheckup.assets.health_card.turns import TurnFinder
from memcheckup.assets.offline import structure_results as structure
from memcheckup.assets.offline.evidence import Evidence
from memcheckup.assets.offline.failing_cases import failing_cases
from memcheckup.assets.offline.gate import compare as gate
from memcheckup.assets.offline.results import StepResult, history, read_steps
from memcheckup.assets.online import results as online
from memcheckup.assets.project import Project
from memcheckup.assets.soak import results as soak
from memcheckup.display import wording
from memcheckup.display.layout import MOST_LISTED
from memcheckup.expectations.verdicts import verdict
from memcheckup.files import digest
from memcheckup.lang import N_
from memcheckup.metrics.catalog import METRICS, including
from memcheckup.metrics.own import for_card
from memcheckup.metrics.structure import LACKING
from memcheckup.schema.card import (
    Basis,
    Card,
    Comparison,
    Decision,
    FailingCase,
    Merge,
    MetricResult,
    VersionCard,
    worst,
)
from memcheckup.schema.decision import Trend
from memcheckup.schema.scope import EVERYTHING, Scope
from memcheckup.schema.trust import OFFLINE_KINDS, Trust
from memcheckup.steps import STEPS, TITLES, Step

Told = TypeVar("Told", FailingCase, Merge)
_CASES_SHOWN = 50
_ERRORS_SHOWN = 10
_SESSIONS = N_("To list the sessions that failed, run: {command}")


def build_card(
    project: Project, versions: Sequence[str], scope: Scope | Mapping[str, Scope] = EVERYTHING
) -> Card:
    scopes = dict.fromkeys(versions, scope) if isinstance(scope, Scope) else scope
    return card_of(project, {name: version_card(project, name, scopes[name]) for name in versions})


def card_of(project: Project, cards: dict[str, VersionCard]) -> Card:
    """The versions side by side, with what a reader must know of them all."""
    bases = [card.basis for card in cards.values() if card.basis]
    if len({basis.agent for basis in bases} - {""}) > 1:
        cards = {name: _apart_by_agent(card) for name, card in cards.items()}
    notes = [note for basis in bases for note in basis.suite_notes]
    agents = [card.basis for card in cards.values() if card.basis and card.agent_use]
    notes += [wording.STAND_IN] if any(not basis.agent_name for basis in agents) else []
    notes += [note for card in cards.values() for note in card.trust.notes]
    warnings = []
    if len({card.basis.id for card in cards.values() if card.basis}) > 1:
        warnings.append(
            N_(
                "These versions were measured with different suites, settings or judges, so "
                "their offline figures cannot be compared. `memcheckup backfill` brings them "
                "level."
            )
        )
    return Card(
        generated_at=datetime.now(UTC),
        decision=_lead(project, cards),
        versions=cards,
        comparison=comparison.read(project, cards),
        notes=tuple(dict.fromkeys(notes)),
        warnings=tuple(warnings),
    )


def decide(project: Project, name: str, version: VersionCard, since: Trend | None) -> Decision:
    entry = project.settings.versions.get(name)
    return decision.decide(name, version, since, active=entry is None or entry.active)


def _lead(project: Project, cards: Mapping[str, VersionCard]) -> Decision | None:
    """The decision on the newest active version, which is the last in the settings."""
    names = [name for name in project.settings.active_versions if name in cards] or list(cards)
    if not names:
        return None
    name = names[-1]
    with including(project.own_metrics):
        since = trend.read(project, name, cards[name], list(cards))
    return decide(project, name, cards[name], since)


def version_card(project: Project, version: str, scope: Scope = EVERYTHING) -> VersionCard:
    with including(project.own_metrics):
        card = _version_card(project, version, scope)
    readings = [card.metrics, *(week.metrics for week in card.weeks.values())]
    return card.model_copy(update={"own_metrics": for_card(project.settings.metrics, readings)})


def _version_card(project: Project, version: str, scope: Scope) -> VersionCard:
    steps = read_steps(project, version)
    weeks, week = online.read_weeks(project, version, scope.weeks)
    soaked, audited = soak.result(project, version), audit.result(project, version)
    results = {**steps, "soak": soaked} if soaked else steps
    newest = max((r.attempt for r in results.values()), key=lambda a: a.start.time, default=None)
    results = {**results, "audit": audited} if audited else results
    by_step = {step: result.readings for step, result in results.items()}
    problems = {step: result.report.reason for step, result in results.items()}
    expectations = tuple(each for result in results.values() for each in result.expectations)
    if week:
        expectations += weeks[week].week.expectations
        by_step["online"], problems["online"] = weeks[week].week.metrics, weeks[week].problem
    # A soak is run seldom, so one of an earlier system is shown and holds nothing up.
    current = by_step.keys() - ({"soak"} if soaked and soaked.report.state == "stale" else set())
    covers = tuple(step for step in STEPS if step in (scope.steps or current))

    reasons, outcomes = [], []
    for step in covers:
        if problem := _problem(step, by_step, problems):
            reasons.append(N_("{head}: {text}", head=TITLES[step], text=problem))
    counted = {name: r for step in covers for name, r in by_step.get(step, {}).items()}
    if "lines" in scope.gate:
        outcomes.append(verdict(counted.values()))
        if outcomes[0] == "inconclusive" and not reasons and not _any_open(counted.values()):
            reasons.append(
                N_("No pass line could be measured.") if covers else N_("Nothing was measured.")
            )
        outcomes += [e.status for e in expectations if e.step in covers and not e.warning]
    against = (
        gate.compare(project, version, scope.against, steps, covers) if scope.against else None
    )
    if against and "regression" in scope.gate:
        outcomes.append(against.verdict)
    required = tuple(r.must_pass for step, r in steps.items() if r.must_pass and step in covers)
    outcomes += [fault.status for fault in required]

    failed = [n for n, r in counted.items() if r.status == "fail" and "lines" in scope.gate]
    failed += [n for n, c in (against.metrics if against else {}).items() if c.status == "fail"]
    faults = [(fault.kind, fault.status) for fault in (against.faults if against else ())]
    failed += ["secret_count"] if ("secret", "fail") in faults else []
    done = {step: result.attempt for step, result in steps.items() if result.attempt.done}
    # A stale step's rows are about another system or suite, so they explain nothing.
    evidence = Evidence({s: a.tables for s, a in done.items() if steps[s].report.state == "done"})
    basis, trust = _basis(steps), project.trust(version)
    own_agent = bool(basis and basis.agent_name)
    cases = {step: failing_cases(step, attempt.tables) for step, attempt in done.items()}
    shown = {name: reading for readings in by_step.values() for name, reading in readings.items()}
    diagnosis = diagnose(
        evidence,
        {name: shown[name] for name in failed},
        covers if "lines" in scope.gate and not _judge_failed(trust) else (),
        basis.k if basis else None,
        stand_in=not own_agent,
    )
    if _judge_failed(trust):
        diagnosis = diagnosis.model_copy(update={"costs": (), "causes": {}})
    turns = TurnFinder(project, done)
    worst_cases = chain.from_iterable(map(_worst_cases, cases.values()))
    if live := [name for name in failed if METRICS[name].step == "online"]:
        options = ("--week", str(week), "--metric", ",".join(live))
        pointer = _SESSIONS.format(command=wording.command("cases", version, options=options))
        diagnosis = diagnosis.model_copy(update={"remarks": (*diagnosis.remarks, pointer)})
    return VersionCard(
        verdict=worst([*outcomes, "inconclusive" if reasons else "pass"]),
        covers=covers,
        gate=scope.gate,
        reasons=tuple(reasons),
        diagnosis=diagnosis.model_copy(
            update={"cases": _explained(version, diagnosis.cases, turns)}
        ),
        metrics={name: shown[name] for name in METRICS if name in shown},
        week=str(week) if week else None,
        weeks={str(monday): result.week for monday, result in weeks.items()},
        pooled=online.pooled(project, weeks.values()),
        steps={step: result.report for step, result in results.items()},
        history=history(project, version, done["tasks"]) if "tasks" in done else (),
        failing_cases=_explained(version, worst_cases, turns),
        failing_case_counts={step: len(found) for step, found in cases.items()},
        conflicting_merges=_explained(version, extras.conflicting_merges(evidence), turns),
        agent_use=extras.agent_use(done["tasks"].tables, own_agent) if "tasks" in done else None,
        breakdowns=breakdowns.read(project, version, steps),
        structure=structure.read(steps),
        soak=soak.curves(soaked) if soaked else None,
        audit=audit.summary(project, version, audited.attempt) if audited else None,
        experiments=experiments.read(project, version),
        trust=trust,
        against=against and _with_turns(against, turns),
        must_pass=required,
        expectations=expectations,
        system=newest.start.system if newest else None,
        fingerprint=newest.start.fingerprint if newest else None,
        basis=basis,
    )


def _problem(
    step: Step,
    by_step: Mapping[Step, Mapping[str, MetricResult]],
    problems: Mapping[Step, str | None],
) -> str | None:
    if step not in by_step:
        return (
            N_("There are no log rows to judge.")
            if step == "online"
            else N_("It has not been run.")
        )
    return problems[step]


def _judge_failed(trust: Trust) -> bool:
    """Flags and the costs by layer rest on the offline judges' verdicts, as lines do."""
    judges = (judge for kind, judge in trust.judges.items() if kind in OFFLINE_KINDS)
    return any(judge.state == "failed" or "false rejects" in judge.disputed for judge in judges)


def _any_open(readings: Iterable[MetricResult]) -> bool:
    return any(reading.status == "inconclusive" or reading.blocking for reading in readings)


def _worst_cases(cases: Sequence[FailingCase]) -> list[FailingCase]:
    wrong, errors = ([case for case in cases if case.error is flag] for flag in (False, True))
    return wrong[:_CASES_SHOWN] + errors[:_ERRORS_SHOWN]


def _explained(version: str, cases: Iterable[Told], turns: TurnFinder) -> tuple[Told, ...]:
    """With the command that tells each case's story, and the first ones with their turns."""
    found, counts = [], Counter[Step]()
    for case in cases:
        step = case.step if isinstance(case, FailingCase) else "write"
        counts[step] += 1
        # A failed listing of links or summaries has no story for `explain` to tell.
        listing = isinstance(case, FailingCase) and case.error and step == "write"
        if listing and case.id in LACKING:
            found.append(case)
            continue
        said = turns.of(step, case.user, case.id) if counts[step] <= MOST_LISTED else ()
        explain = wording.explain(version, case.user, case.id)
        found.append(case.model_copy(update={"explain": explain, "turns": said}))
    return tuple(found)


def _with_turns(against: Comparison, turns: TurnFinder) -> Comparison:
    listed = [
        flip.model_copy(update={"turns": turns.of(METRICS[flip.metric].step, flip.user, flip.id)})
        for flip in against.flipped[:MOST_LISTED]
    ]
    return against.model_copy(update={"flipped": (*listed, *against.flipped[MOST_LISTED:])})


def _basis(steps: Mapping[Step, StepResult]) -> Basis | None:
    """The newest result's, by preference that of the tasks, which also names the agent."""
    attempts = [result.attempt for result in steps.values() if result.attempt.basis]
    newest = max(attempts, key=lambda attempt: attempt.start.time, default=None)
    if newest is None or newest.basis is None:
        return None
    tasks = steps["tasks"].attempt.basis if "tasks" in steps else None
    if tasks is None:
        return newest.basis
    agent = {"agent": tasks.agent, "agent_name": tasks.agent_name}
    return newest.basis.model_copy(update=agent | {"models": tasks.models | newest.basis.models})


def _apart_by_agent(card: VersionCard) -> VersionCard:
    if card.basis is None:
        return card
    basis = card.basis.model_copy(update={"id": digest(card.basis.id, card.basis.agent)})
    return card.model_copy(update={"basis": basis})
