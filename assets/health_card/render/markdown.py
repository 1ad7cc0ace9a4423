"""The card as a pull-request comment, in GitHub's Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from memcheckup.assets.health_card.render import answers, diagnosis_table, opening, summary
from memcheckup.assets.health_card.render.panels import panels
from memcheckup.display import layout, wording
from memcheckup.display.panel import Panel
from memcheckup.lang import N_, _, commas, sentences, translate
from memcheckup.metrics.own import with_own_metrics
from memcheckup.schema.card import Card, FailingCase, VersionCard
from memcheckup.steps import NUMBERED_STEPS, STEPS, Step

LIMIT = 65_000
_CUT = N_("Some of this card is left out to fit a comment. The HTML and JSON cards have all of it.")
_COLUMNS, _FLIPS, _CASES = 4, 20, 5

_SYNTAX = re.compile(r"[\\`*_\[\]|~$#]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)(?=[.)](?: |$))")
# GitHub finds mentions, references, bare links and emoji codes after it has read the escapes.
# Only a character inside them stops it, and a zero-width space does not show.
_LIVE = re.compile(r"(?<=[@#])(?=\S)|(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=gh-)(?=\d)", re.IGNORECASE)


@with_own_metrics
def render(card: Card) -> str:
    # GitHub's limit is in characters. Counting bytes is safe however it counts them.
    apology = f"_{translate(_CUT)}_"
    room = LIMIT - len(apology.encode()) - 3
    kept, cut = [], False
    for block in filter(None, _blocks(card)):
        size = len(block.encode()) + 2
        if size <= room:
            kept.append(block)
            room -= size
        else:
            cut = True
    return "\n\n".join([*kept, apology] if cut else kept) + "\n"


def _text(words: str, limit: int = 1000) -> str:
    words = wording.clip(wording.plain(words), limit)
    words = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    words = _NUMBERED.sub(r"\1\\", _SYNTAX.sub(r"\\\g<0>", words))
    return _LIVE.sub("&#8203;", words)


def _inline(words: str) -> str:
    """For text that never opens a line, where a sign is not a bullet."""
    return _text(f"x{words}")[1:]


def _strong(head: str, words: str, limit: int = 1000) -> str:
    """The space stays in Chinese too: without it, stars after punctuation close nothing."""
    return f"**{head}** {_text(words, limit)}"


def _code(words: str | None) -> str:
    """Backticks would let a case's id end the span, and escapes work inside this tag."""
    return f"<code>{_text(words, 300)}</code>" if words else ""


def _blocks(card: Card) -> Iterator[str]:
    """Blocks that each stand alone, with the most needed first."""
    top = opening.opening(card)
    warnings = [f"> {_strong(_('Warning:'), translate(warning))}" for warning in card.warnings]
    if top is None:
        yield from (f"## {_('Memory health card')}", _("No version has been measured yet."))
        yield from warnings
        return
    headline = wording.noted(_text(top.action), str(top.lead.mark))
    yield f"### {wording.headed(_('Memory health card'), headline)}"
    lead, trend = card.versions[top.lead.name], card.decision and card.decision.trend
    # A change that moves no case is not worth a reviewer's time.
    unchanged = lead.against and trend and trend.outcome == "unchanged"
    yield _answer(top.trend) if trend else ""
    yield _text(top.why)
    if unchanged:
        still = [f"{it.mark.symbol} {it.label} {wording.sentence(it.text)}" for it in top.findings]
        yield _text(sentences((*top.lead.reasons, *still)), 4000)
    else:
        yield _findings(top.lead.reasons, top.findings)
        yield from (_answer(top.helps), _answer(top.fix), _example(top.fix.example))
    yield "\n".join(map(_headline, top.others))
    yield from warnings
    if notes := sentences((*top.caveats, *top.notes, *top.terms)):
        yield f"> {_strong(_('Note:'), notes, 4000)}"
    if not unchanged:
        yield from _details(card)


def _answer(it: answers.Answer) -> str:
    return _strong(_text(it.head), sentences((it.sentence, *it.details)))


def _example(case: FailingCase | None) -> str:
    if case is None:
        return ""
    quotes = (wording.headed(title, _text(words, 200)) for title, words in answers.quotes(case))
    lines = (wording.headed(_("Example"), _text(case.problem, 200)), *quotes, _code(case.explain))
    return "> " + "<br>".join(filter(None, lines))


def _findings(reasons: Sequence[str], findings: Sequence[summary.Finding]) -> str:
    items = [f"- {_text(reason)}" for reason in reasons]
    for each in findings:
        label = wording.noted(f"**{_text(each.label)}**", _text(each.gloss))
        items.append(f"- {wording.headed(str(each.mark), label)} {_text(each.words)}")
    return "\n".join(items)


def _details(card: Card) -> Iterator[str]:
    """All the rest, folded."""
    tables = layout.first_tables(card, _COLUMNS)
    key = sentences((translate(layout.KEY), *opening.terms(card))) if tables else ""
    yield _folded(_("Main figures"), (*map(_figures, tables), key))
    remarks = (_text(translate(note)) for note in card.notes)
    yield _folded(_("Each version's verdict"), (*map(_verdict, summary.summaries(card)), *remarks))
    yield _folded(_("Diagnosis"), map(_figures, diagnosis_table.tables(card, _COLUMNS)))
    for name, version in card.versions.items():
        if contrast := summary.contrast(name, version):
            yield from _comparison(contrast)
    for step in NUMBERED_STEPS:
        notes = [
            f"- {wording.headed(_text(name), _text(translate(note)))}"
            for name, version in card.versions.items()
            for note in _notes(version, step)
        ]
        parts = [*map(_figures, layout.step_tables(card, step, _COLUMNS)), "\n".join(notes)]
        yield _folded(_("{step}: every figure", step=wording.title(step)), parts)
    for name, version in card.versions.items():
        yield _merges(name, version)
        yield _cases(name, version)
    yield from map(_panel, panels(card, _COLUMNS))
    made = _("Made by memcheckup on {time}.", time=wording.moment(card.generated_at))
    yield f"<sub>{made}</sub>"


def _notes(version: VersionCard, step: Step) -> Sequence[str]:
    if step == "online" and version.week:
        return version.weeks[version.week].notes
    report = version.steps.get(step)
    return [note for note in (report.reason, *report.notes) if note] if report else ()


def _headline(found: summary.Summary) -> str:
    words = sentences((*found.reasons, opening.names(found.findings)))
    head = wording.sentence(wording.headed(_text(found.name), str(found.mark)))
    return f"- {_strong(head, words)}"


def _verdict(found: summary.Summary) -> str:
    about = _text(sentences((found.benefit, found.tally, *found.scope, found.simulated)))
    parts = [about, _findings(found.reasons, found.findings), *map(_text, found.remarks)]
    if found.fix:
        parts.append(_strong(found.order, found.advice))
    parts.append(
        "\n".join(
            f"- {_text(wording.case_in_short(c), 300)} {_code(c.explain)}" for c in found.cases
        )
    )
    body = "\n\n".join(filter(None, parts))
    return body and f"### {wording.headed(_text(found.name), str(found.mark))}\n\n{body}"


def _panel(panel: Panel) -> str:
    blocks = [_text(panel.intro)] if panel.parts else []
    for part in panel.parts:
        blocks.append(f"**{_text(part.title)}**" if part.title else "")
        blocks += [*map(_text, part.notes), *map(_figures, part.tables)]
    return _folded(panel.title, blocks)


def _figures(table: layout.Table) -> str:
    headings = [
        _inline(table.heading),
        *[_("Pass line")] * table.lines,
        *filter(None, [table.reference]),
        *map(_text, table.versions),
    ]
    rows = []
    for section in table.sections:
        if section.title:
            rows.append([f"**{_text(section.title)}**", *[""] * (len(headings) - 1)])
        for row in section.rows:
            reference = ["<br>".join(map(_cell, row.references))] if table.reference else []
            line = [_text(row.line)] * table.lines
            gloss = translate(row.metric.gloss) if row.metric and table.lines else ""
            label = _text(row.label) + (gloss and f"<br><sub>{_text(gloss)}</sub>")
            rows.append([label, *line, *reference, *map(_cell, row.cells)])
    return "\n\n".join(filter(None, (_text(table.caption), _grid(headings, rows))))


def _cell(cell: layout.Cell) -> str:
    value = f"**{_inline(cell.value)}**" if cell.measured else cell.value
    small = (commas((cell.interval, cell.n)), commas(cell.tags), *cell.details)
    lines = [f"<sub>{_text(each, 300)}</sub>" for each in (*small, cell.reason) if each]
    first = " ".join(filter(None, (value, _inline(cell.aside), str(cell.mark))))
    return "<br>".join([first, *lines])


def _comparison(found: summary.ComparisonSummary) -> Iterator[str]:
    name, other = _text(found.name), _text(found.other)
    rows = [
        [_text(row.label), row.before, row.after, row.change, _text(row.n), str(row.mark)]
        for row in found.differences
    ]
    grid = _grid([_("Metric"), other, name, _("Change"), _("Cases"), _("Status")], rows)
    title = f"### {wording.headed(replace(found, name=name, other=other).title, str(found.mark))}"
    yield _folded(_("Change in each figure"), (title, *map(_text, found.notes), grid))
    flips = [
        [_text(flip.case, 100), _text(flip.label), flip.change, _text(flip.asked, 200)]
        for flip in found.flipped[:_FLIPS]
    ]
    some = wording.showing(len(flips), len(found.flipped))
    title = commas((_("Cases that flipped in {name}", name=name), some))
    headings = [_("Case"), _("Metric"), _("Change"), _("Asked")]
    yield _folded(_("Flipped cases"), [_grid(headings, flips, title)])


def _merges(name: str, version: VersionCard) -> str:
    rows = [
        [
            _code(merge.explain) or _text(merge.id, 100),
            _text(merge.text, 200),
            "<br>".join(_text(text, 200) for text in merge.originals),
            diagnosis_table.decision(merge),
        ]
        for merge in version.conflicting_merges[:_FLIPS]
    ]
    title = commas((_text(name), wording.showing(len(rows), len(version.conflicting_merges))))
    grid = _grid([_("Case"), _("Memory"), _("Originals"), _("Decision")], rows, title)
    return _folded(_("Conflicting merges"), [grid])


def _cases(name: str, version: VersionCard) -> str:
    parts = []
    for step in STEPS:
        cases = [case for case in version.failing_cases if case.step == step]
        total = max(len(cases), version.failing_case_counts.get(step, 0))
        fake = _("simulated") if layout.is_simulated(step, version) else ""
        title = commas((wording.title(step), fake, wording.showing(len(cases[:_CASES]), total)))
        headings = [_("Case"), _("Problem"), _("Asked"), _("Expected"), _("Returned")]
        parts.append(_grid(headings, [_case(wording.case(case)) for case in cases[:_CASES]], title))
    body = _folded(_("Failing cases"), parts)
    return body and f"**{_text(name)}**\n\n{body}"


def _case(case: FailingCase) -> list[str]:
    problem = wording.headed(_("Error"), case.problem) if case.error else case.problem
    texts = (problem, case.asked, " / ".join(case.expected), " / ".join(case.returned))
    cells = [_text(text, 200) for text in (f"{case.user}/{case.id}", *texts)]
    more = [wording.headed(_("Evidence"), text) for text in case.evidence]
    more += [wording.headed(_("Remedy"), case.remedy)] if case.remedy else []
    cells[1] = "<br>".join([cells[1], *(_text(text, 200) for text in more)])
    return cells


def _grid(headings: list[str], rows: list[list[str]], title: str = "") -> str:
    if not rows:
        return ""
    lines = [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows)]
    return (_("{head}:", head=title) + "\n\n" if title else "") + "\n".join(lines)


def _folded(title: str, parts: Iterable[str]) -> str:
    """`title` stands in raw HTML, where escapes do not work, so it never holds users' text."""
    body = "\n\n".join(filter(None, parts))
    return body and f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"
