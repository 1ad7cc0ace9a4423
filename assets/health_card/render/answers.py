"""Does memory help, is this version better, and what to fix. Text here is not escaped."""

from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.assets.health_card.render.summary import Finding, Summary
from memcheckup.display import layout, wording
from memcheckup.lang import N_, _, commas, series, translate
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import Decision, FailingCase, VersionCard
from memcheckup.schema.decision import Move

_MOVES_TOLD, _REASONS_TOLD = 2, 2
_CANNOT_TELL = N_("Cannot tell")
_LAYERS = {
    "write": N_("What gets stored (the write layer)"),
    "retrieval": N_("The search (the retrieval layer)"),
    "agent": N_("How the agent uses memory"),
    "online": N_("The live service"),
}
_OUTCOMES = {
    "better": (N_("Yes"), "pass"),
    "worse": (N_("No, it is worse"), "fail"),
    "mixed": (N_("Better in part, worse in part"), "inconclusive"),
    "no clear change": (N_("No clear difference"), "muted"),
    "unchanged": (N_("Nothing changed"), "muted"),
    "unknown": (_CANNOT_TELL, "muted"),
}


@dataclass(frozen=True)
class Answer:
    question: str
    answer: str
    tone: str
    """The kind of mark whose colour it takes."""
    details: tuple[str, ...] = ()

    @property
    def head(self) -> str:
        """The question, where the answer follows on the same line."""
        asks = self.question.endswith(("?", "？"))
        return self.question if asks else _("{head}:", head=self.question)

    @property
    def sentence(self) -> str:
        return self.answer and wording.sentence(self.answer)


@dataclass(frozen=True)
class Fix(Answer):
    example: FailingCase | None = None
    """A case of the suite, in the current language."""


def helps(decision: Decision, version: VersionCard) -> Answer:
    question, metric = _("Does memory help?"), METRICS["task_gain"]
    gain, done, without = (
        version.metrics.get(name) for name in ("task_gain", "task_success", "baseline_success")
    )
    if not (gain and done and without) or gain.value is None:
        return _live(question, version) or Answer(
            question,
            translate(_CANNOT_TELL),
            "muted",
            (wording.why(gain) if gain else _("No tasks were run with and without it."),),
        )
    size, share = wording.figure(metric, gain.value), METRICS["task_success"]
    answer, tone = {
        "yes": (_("Yes, by {size}", size=wording.points(gain.value)), "pass"),
        "harms": (_("No, it costs {size}", size=wording.points(-gain.value)), "fail"),
        "not shown": (_("No clear gain ({size})", size=size), "inconclusive"),
        "unknown": (translate(_CANNOT_TELL), "muted"),
    }[decision.helps]
    tasks = _(
        "Tasks done: {done} with this memory, {without} with none",
        done=wording.figure(share, done.value),
        without=wording.figure(share, without.value),
    )
    details = [wording.sentence(wording.noted(tasks, commas(layout.caveats(metric, version))))]
    if decision.helps == "unknown":
        details.append(wording.why(gain))
    else:
        span, n = wording.interval(metric, gain.low, gain.high), wording.count(gain.n, "task")
        details.append(_("The true gain is probably {span} pts ({n}).", span=span, n=n))
        if gain.status == "fail" and decision.helps == "yes":
            tone = "inconclusive"
            details.append(_("That is less than its pass line asks for."))
    if (live := _live(question, version)) and live.tone == "fail":
        tone = "fail" if tone == "fail" else "inconclusive"
        details.append(_("Live users fare worse with it than without."))
    return Answer(question, answer, tone, tuple(filter(None, details)))


def _live(question: str, version: VersionCard) -> Answer | None:
    """With no tasks, the canary against control is the nearest answer."""
    tested = [(m, it) for m, it in layout.declared(version.metrics) if it.control is not None]
    tested = [(m, it) for m, it in tested if it.line and it.line.relative and it.value is not None]
    if not tested:
        return None
    worse, better = ([t for t in tested if t[1].outcome == it] for it in ("worse", "better"))
    answer, tone = translate(_CANNOT_TELL), "muted"
    if worse:
        answer, tone = _("No, live users fare worse"), "fail"
    elif better:
        answer, tone = _("Yes, live users fare better"), "pass"
    elif all(it.status == "pass" for _metric, it in tested):
        answer = _("Live users fare no worse")
    details = (
        _(
            "{label}: {value} with this version, {control} without it.",
            label=layout.label(metric, version),
            value=wording.value(metric, it),
            control=wording.figure(metric, it.control),
        )
        for metric, it in (worse or better or tested)[:_MOVES_TOLD]
    )
    simulated = _("simulated") if layout.simulated(version) else ""
    return Answer(question, wording.noted(answer, simulated), tone, tuple(details))


def trend(decision: Decision, version: VersionCard) -> Answer:
    found = decision.trend
    if found is None:
        why = _("No earlier version has been compared with it.")
        return Answer(_("Better than before?"), translate(_CANNOT_TELL), "muted", (why,))

    def told(head: str, names: Sequence[str]) -> str:
        # Task success outranks the rest.
        first = sorted(names, key=lambda name: name != "task_success")[:_MOVES_TOLD]
        moves = [_move(name, found.moves[name], version) for name in first]
        more = [_("{n:,} more", n=len(names) - len(first))] if names[len(first) :] else []
        return wording.sentence(wording.headed(head, series([*moves, *more]))) if names else ""

    words, tone = _OUTCOMES[found.outcome]
    details = [told(_("Worse"), found.worse), told(_("Better"), found.better)]
    details.append(wording.sentence(found.reason) if found.reason else "")
    tasks = found.moves.get("task_success")
    if found.outcome == "unchanged":
        details.append(_("Every case scored the same."))
    elif tasks and found.outcome != "unknown" and "task_success" not in found.better + found.worse:
        move = _move("task_success", tasks, version)
        details.append(_("{move}: no clear change.", move=move))
    elif found.outcome == "no clear change":
        details.append(_("What moved could be chance."))
    answer = translate(words)
    if lost := [name for name in found.newly_failed if name not in found.worse]:
        labels = wording.listed([layout.label(METRICS[name], version) for name in lost])
        details.append(
            _("It now fails {labels}, unlike {other}.", labels=labels, other=found.version)
        )
        if found.outcome == "better":
            answer, tone = _("Yes, but at a cost"), "inconclusive"
    if found.outcome == "better" and decision.action == "roll back":
        answer, tone = _("Only on the test cases"), "inconclusive"
    question = _("Better than {other}?", other=found.version)
    return Answer(question, answer, tone, tuple(filter(None, details)))


def _move(name: str, move: Move, version: VersionCard) -> str:
    metric = METRICS[name]
    before, after = (wording.figure(metric, value) for value in (move.before, move.after))
    # A line that did not pass has had its gloss, in the list above.
    reading = version.metrics.get(name)
    known = name == "task_success" or (reading and reading.status in ("fail", "inconclusive"))
    label = wording.noted(layout.label(metric, version), "" if known else translate(metric.gloss))
    return f"{label} {before} → {after}"


def fix(lead: Summary, version: VersionCard, findings: Sequence[Finding]) -> Fix:
    """One thing: a case that must pass, else the diagnosis, else what leaves the verdict open."""
    question, diagnosis = _("What to fix first"), version.diagnosis
    required = {
        name for fault in version.must_pass if fault.status == "fail" for name in fault.cases
    }
    for case in version.failing_cases:
        if f"{case.user}/{case.id}" in required:
            return Fix(question, _("A case that must pass"), "fail", example=wording.case(case))
    if version.verdict == "inconclusive":
        undecided = [it for it in lead.findings if it.mark.kind == "inconclusive"]
        why = [*lead.reasons, *(it.reason for it in undecided)]
        first = tuple(dict.fromkeys(filter(None, why)))[:_REASONS_TOLD]
        return Fix(_("What would settle it"), "", "inconclusive", first or lead.remarks[:1])
    if diagnosis.layer:
        example = next(iter(lead.cases), None)
        own = (example.remedy,) if example and example.remedy else ()
        remedy = own or tuple(map(translate, diagnosis.remedies[:1]))
        # Log text is never shown, so the last remark says how to list the failed sessions.
        remedy += lead.remarks[-1:] if diagnosis.layer == "online" else ()
        layer = translate(_LAYERS[diagnosis.layer])
        return Fix(
            question, layer, "fail" if version.verdict == "fail" else "flag", remedy, example
        )
    if failed := next((it for it in findings if it.mark.kind == "fail"), None):
        remedy = lead.remarks[:1] or (
            translate(failed.metric.remedy) if failed.metric else failed.words,
        )
        return Fix(question, failed.label.rstrip(":："), "fail", remedy)
    return Fix(question, _("Nothing stands out"), "muted")


def quotes(case: FailingCase) -> list[tuple[str, str]]:
    """The few lines that show a case's fault, each under a heading."""
    # A write case's question is ours, and says no more than its other lines.
    asked = [(_("Asked"), case.asked)] if case.step != "write" else []
    expected = [(_("Expected"), " / ".join(case.expected))] if case.expected else []
    heads = {"write": _("Stored"), "tasks": _("Answered")}
    found = " / ".join(case.returned) or _("nothing")
    evidence = [(_("Evidence"), text) for text in case.evidence[:1]]
    return [*asked, *expected, (heads.get(case.step, _("Returned")), found), *evidence]
