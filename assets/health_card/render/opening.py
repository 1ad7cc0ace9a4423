"""What every format opens with: the decision and three answers. Text here is not escaped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from memcheckup.assets.health_card import decision as decisions
from memcheckup.assets.health_card.render import answers, summary
from memcheckup.assets.health_card.render.answers import Answer, Fix
from memcheckup.assets.health_card.render.summary import Finding, Summary
from memcheckup.display import layout, wording
from memcheckup.lang import N_, _, plural, sentences, series, translate
from memcheckup.schema.card import Card, Decision, VersionCard
from memcheckup.schema.decision import Action
from memcheckup.steps import OFFLINE_STEPS

_ACTIONS: dict[Action, tuple[str, str]] = {
    "ship": (N_("Ship {version}"), "pass"),
    "hold": (N_("Hold {version}"), "inconclusive"),
    "roll back": (N_("Roll back {version}"), "fail"),
}
_AUDITED = {
    "pass": N_("The store of {version} passes its audit"),
    "inconclusive": N_("Look into the store of {version}"),
    "fail": N_("Clean up the store of {version}"),
}
_URGENCY = ("fail", "inconclusive", "warning", "flag", "pass")
_TERMS = {
    "marginal": N_("Marginal: so near its line that other cases could turn it."),
    "canary": N_("Canary: the live users who get this version. Control: those who do not."),
    "unsure": N_("Unsure: cases that the judge, the model that scores them, could not settle."),
    "ceiling": N_("Ceiling: the most that these test cases allow."),
}


@dataclass(frozen=True)
class Opening:
    lead: Summary
    action: str
    tone: str
    """The kind of mark whose colour the action takes."""
    why: str
    findings: tuple[Finding, ...]
    helps: Answer
    trend: Answer
    fix: Fix
    others: tuple[Summary, ...]
    caveats: tuple[str, ...]
    """What changes how the figures must be read, in short. No format may fold these away."""
    terms: tuple[str, ...]
    """Glosses for the words of ours that the findings use."""
    notes: tuple[str, ...]
    """The card's notes that no caveat stands for."""


def opening(card: Card) -> Opening | None:
    """None where the card has no version."""
    decision = decisions.of(card)
    if decision is None:
        return None
    version = card.versions[decision.version]
    summaries = {it.name: _brief(it, card.versions[it.name]) for it in summary.summaries(card)}
    lead = summaries.pop(decision.version)
    words, tone = _ACTIONS[decision.action]
    if decision.action == "hold" and version.covers == ("audit",):
        words, tone = _AUDITED[version.verdict], version.verdict
    action = _(words, version=decision.version)
    if decision.simulated and decision.action != "hold":
        action = wording.noted(action, _("on simulated logs"))
    told = {wording.STAND_IN, *(note for it in card.versions.values() for note in it.trust.notes)}
    findings = sorted(lead.findings, key=lambda it: _URGENCY.index(it.mark.kind))
    findings += _uncounted(version)
    return Opening(
        lead=lead,
        action=action,
        tone="fail" if version.verdict == "fail" else tone,
        why=sentences((*_why(decision, version), *lead.scope, _not_covered(decision, version))),
        findings=tuple(findings),
        helps=answers.helps(decision, version),
        trend=answers.trend(decision, version),
        fix=answers.fix(lead, version, findings),
        others=tuple(summaries.values()),
        caveats=tuple(dict.fromkeys(filter(None, _caveats(card)))),
        terms=tuple(_terms_of(version)),
        notes=tuple(translate(note) for note in card.notes if note not in told),
    )


def terms(card: Card) -> list[str]:
    """A gloss for each word of ours that the card's figures need."""
    readings = [it for version in card.versions.values() for it in version.metrics.values()]
    used = {
        "marginal": any(it.marginal for it in readings),
        "canary": any(version.week for version in card.versions.values()),
        "unsure": any(it.unsure for it in readings),
        "ceiling": any(it.ceiling is not None for it in readings),
    }
    return [translate(words) for term, words in _TERMS.items() if used[term]]


def _terms_of(version: VersionCard) -> Iterator[str]:
    lined = [it for it in version.metrics.values() if it.line and it.value is not None]
    if any(it.marginal for it in lined):
        yield translate(_TERMS["marginal"])
    # Live lines that pass are listed only where the card has no others.
    live = [it for it in lined if it.control is not None]
    if any(it.status != "pass" or version.covers == ("online",) for it in live):
        yield translate(_TERMS["canary"])


def names(findings: Sequence[Finding]) -> str:
    """Findings for which there is no room, in short. A line's figures are in the table."""
    return " ".join(
        f"{symbol} " + series(it.label if it.metric else f"{it.label} {it.text}" for it in alike)
        for symbol, alike in groupby(findings, lambda it: it.mark.symbol)
    )


def further(findings: Sequence[Finding]) -> str:
    """As `names`, after a list that had room for the others."""
    return wording.headed(_("Also"), names(findings))


def _brief(found: Summary, version: VersionCard) -> Summary:
    """A stale step leaves all its lines undecided, which one finding says well enough."""
    stale = {step for step, report in version.steps.items() if report.state != "done"}
    kept = (it for it in found.findings if not (it.metric and it.metric.step in stale))
    return replace(found, findings=tuple(kept))


def _why(decision: Decision, version: VersionCard) -> Iterator[str]:
    if decision.action == "roll back":
        yield _("Its canary, the live users who get this version, fails a pass line.")
        return
    if decision.action == "ship" or (version.verdict == "pass" and not decision.trend):
        yield _("It passes.")
    elif version.verdict == "pass" and decision.trend:
        yield _(
            "It passes, but may have lost ground since {other}. Win that back, or settle it with "
            "`memcheckup run {version} --against {other}`.",
            version=decision.version,
            other=decision.trend.version,
        )
    elif version.verdict == "inconclusive":
        yield _("The checkup cannot yet say whether it passes.")
    else:
        counted = [it for m, it in layout.declared(version.metrics) if layout.counts(m, version)]
        failed = sum(it.status == "fail" for it in counted)
        lines = sum(it.status in ("pass", "fail", "inconclusive") or it.blocking for it in counted)
        if failed:
            words = plural(
                "It fails {failed} of {n} pass line.", "It fails {failed} of {n} pass lines."
            )
            yield _(words, failed=failed, n=lines)
        yield _("Fix what fails, and check it again.")


def _not_covered(decision: Decision, version: VersionCard) -> str:
    """A pass on some of the steps must not read as a pass on all."""
    missing = [step for step in OFFLINE_STEPS if step not in (*version.covers, *version.steps)]
    if decision.action != "ship" or not missing:
        return ""
    return _("Not checked: {steps}.", steps=series(wording.title(it).lower() for it in missing))


def _uncounted(version: VersionCard) -> Iterator[Finding]:
    """A failed line is named even where this verdict does not count it."""
    for metric, reading in layout.declared(version.metrics):
        if reading.status == "fail" and not layout.counts(metric, version):
            found = summary.finding(metric, reading, version)
            yield replace(found, text=wording.noted(found.text, translate(layout.NOT_COUNTED)))


def _caveats(card: Card) -> Iterator[str]:
    yield from map(summary.simulated, card.versions.values())
    stale = [
        wording.noted(name, series(steps))
        for name, version in card.versions.items()
        if (
            steps := [
                wording.title(s).lower() for s, r in version.steps.items() if r.state == "stale"
            ]
        )
    ]
    if stale:
        yield _("Stale, since something has changed after the run: {runs}.", runs=series(stale))
    if wording.STAND_IN in card.notes:
        yield _("The tasks were done by a small stand-in agent, not by yours.")
    judges = [it for version in card.versions.values() for it in version.trust.judges.values()]
    if any(it.state in ("uncalibrated", "too few labels") for it in judges):
        yield _(
            "The judges that score the cases are uncalibrated: people's labels have not confirmed "
            "them (`memcheckup review`)."
        )
    yield from (translate(it.sentence) for it in judges if it.state == "failed" or it.disputed)
