"""The card on one screen of a terminal. `table` has all of it."""

from collections.abc import Collection, Sequence

from rich.console import Console
from rich.text import Text

from memcheckup.assets.health_card.render import answers, opening, summary, table
from memcheckup.assets.health_card.render.answers import Answer
from memcheckup.assets.health_card.render.opening import Opening
from memcheckup.assets.health_card.render.summary import Finding, Summary
from memcheckup.assets.health_card.render.table import COLOURS, Terminal, joined
from memcheckup.display import layout, wording
from memcheckup.lang import _, sentences, series
from memcheckup.metrics.own import with_own_metrics
from memcheckup.schema.card import Card, VersionCard

_FINDINGS = 9
"""More than these are only named. Passed lines fill the room that fewer leave."""


@with_own_metrics
def render(
    card: Card, console: Console, sections: Collection[str] = (), full: bool = False
) -> None:
    """`sections` names the panels to print after it. With `full`, everything follows."""
    out, top = Terminal(console), opening.opening(card)
    if top is None:
        table.render(card, console)
        return
    head = out.text(_("{head}:", head=top.lead.name), "bold")
    action = out.text(f"→ {top.action}", f"bold {COLOURS[top.tone]}")
    console.print(joined(head, out.mark(top.lead.mark), action))
    out.say(top.why)
    if not full:
        _lines(out, top, card.versions[top.lead.name])
    console.print()
    for answer in (top.helps, top.trend, top.fix):
        _answer(out, answer)
    if example := top.fix.example:
        out.one_line(wording.headed(_("Example"), example.problem), 2)
        for title, words in answers.quotes(example):
            out.one_line(wording.headed(title, words), 4)
        out.item(Text("   "), out.command(example.explain))
    console.print()
    if full:
        table.render(card, console)
        return
    for other in top.others:
        _other(out, other)
    table.render_panels(card, console, sections)
    out.remarks(card.warnings, ())
    if notes := sentences((*top.caveats, *top.notes, *top.terms)):
        out.item(out.text(_("Note:"), "yellow"), out.text(notes))
    out.say(_("`--full` shows every figure, and the HTML card every case."), "dim")


def _lines(out: Terminal, top: Opening, version: VersionCard) -> None:
    told = " ".join(top.fix.details)
    for reason in top.lead.reasons:
        if reason not in told:
            out.item(Text("  ") + out.text("?", "yellow"), out.text(reason))
    shown = (*top.findings, *_passed(version))[:_FINDINGS]
    for each in shown:
        # The figure of an expectation means little without the cases that break it.
        words = each.words if each.reason and not each.metric else each.text
        gloss = out.text(f"– {each.gloss}" if each.gloss else "", "dim")
        bullet = Text("  ") + out.text(each.mark.symbol, COLOURS[each.mark.kind])
        out.item(bullet, joined(out.text(each.label, "bold"), out.text(words), gloss))
    if rest := top.findings[_FINDINGS:]:
        out.item(Text(" "), out.text(opening.further(rest)))


def _passed(version: VersionCard) -> Sequence[Finding]:
    found = [
        summary.finding(metric, reading, version)
        for metric, reading in layout.declared(version.metrics)
        if reading.status == "pass" and layout.counts(metric, version)
    ]
    return sorted(found, key=lambda it: not (it.metric and it.metric.headline))


def _answer(out: Terminal, it: Answer) -> None:
    answer = out.text(it.sentence, COLOURS.get(it.tone, ""))
    out.show(joined(out.text(it.head, "bold"), answer, out.text(sentences(it.details))))


def _other(out: Terminal, it: Summary) -> None:
    counted = [each for each in it.findings if each.mark.kind == it.mark.kind]
    # A line that regressed and that misses its line is named once.
    labels = series(
        dict.fromkeys(
            each.label if each.metric else f"{each.label} {each.text}" for each in counted
        )
    )
    why = sentences((wording.sentence(labels) if labels else "", *it.reasons))
    head = out.text(_("{head}:", head=it.name), "bold")
    out.show(joined(head, out.mark(it.mark), out.text(why and f"– {why}")))
