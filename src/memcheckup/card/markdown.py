"""The card as a pull-request comment, in GitHub's Markdown."""

import re
from collections.abc import Iterable, Iterator

from memcheckup.card import breakdown, layout, summary, wording
from memcheckup.card.model import Card, Case, VersionCard
from memcheckup.card.panel import Panel
from memcheckup.card.panels import panels
from memcheckup.steps import NUMBERED_STEPS, STEPS, TITLES

LIMIT = 65_000
_CUT = "_Some of this card is left out to fit a comment. The HTML and JSON cards have all of it._"
_COLUMNS, _FLIPS, _CASES = 4, 20, 5

_SYNTAX = re.compile(r"[\\`*_\[\]|~$#]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)(?=[.)](?: |$))")
# GitHub finds mentions, references, bare links and emoji codes after it has read the escapes.
# Only a character inside them stops it, and a zero-width space does not show.
_LIVE = re.compile(r"(?<=[@#])(?=\S)|(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=gh-)(?=\d)", re.IGNORECASE)


def render(card: Card) -> str:
    # GitHub's limit is in characters. Counting bytes is safe however it counts them.
    room = LIMIT - len(_CUT) - 3
    kept, cut = [], False
    for block in filter(None, _blocks(card)):
        size = len(block.encode()) + 2
        if size <= room:
            kept.append(block)
            room -= size
        else:
            cut = True
    return "\n\n".join([*kept, _CUT] if cut else kept) + "\n"


def _text(words: str, limit: int = 1000) -> str:
    words = wording.clip(wording.plain(words), limit)
    words = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    words = _NUMBERED.sub(r"\1\\", _SYNTAX.sub(r"\\\g<0>", words))
    return _LIVE.sub("&#8203;", words)


def _code(words: str | None) -> str:
    """Backticks would let a case's id end the span, and escapes work inside this tag."""
    return f"<code>{_text(words, 300)}</code>" if words else ""


def _blocks(card: Card) -> Iterator[str]:
    """Blocks that each stand alone, with the most needed first."""
    summaries = summary.summaries(card)
    yield "## Memory health card"
    yield "\n".join(_headline(each) for each in summaries) or "No version has been measured yet."
    yield from (f"> **Warning:** {_text(warning)}" for warning in card.warnings)
    yield from (f"> **Note:** {_text(note)}" for note in card.notes)
    yield from map(_verdict, summaries)
    tables = layout.first_tables(card, _COLUMNS)
    if tables:
        yield f"### Main figures\n\n{layout.KEY}"
    yield from map(_figures, tables)
    yield _folded("Diagnosis", map(_figures, breakdown.tables(card, _COLUMNS)))
    for name, version in card.versions.items():
        if contrast := summary.contrast(name, version):
            yield from _comparison(contrast)
    for step in NUMBERED_STEPS:
        notes = [
            f"- {_text(name)}: {_text(note)}"
            for name, version in card.versions.items()
            if (report := version.steps.get(step))
            for note in filter(None, (report.reason, *report.notes))
        ]
        parts = [*map(_figures, layout.step_tables(card, step, _COLUMNS)), "\n".join(notes)]
        yield _folded(f"{TITLES[step]}: every figure", parts)
    for name, version in card.versions.items():
        yield _merges(name, version)
        yield _cases(name, version)
    yield from map(_panel, panels(card, _COLUMNS))
    yield f"<sub>Made by memcheckup on {wording.moment(card.generated_at)}.</sub>"


def _headline(found: summary.Summary) -> str:
    words = _text(" ".join((found.benefit, found.tally, *found.scope, found.simulated)))
    return f"- **{_text(found.name)}: {found.mark}.** {words}"


def _verdict(found: summary.Summary) -> str:
    items = [f"- {_text(reason)}" for reason in found.reasons]
    for each in found.findings:
        words = _text(f"{each.text}. {each.reason}")
        items.append(f"- {each.mark}: **{_text(each.label)}** {words}")
    parts = ["\n".join(items), *map(_text, found.remarks)]
    if found.fix:
        parts.append(f"**Fix {found.fix}.** {_text(found.advice)}")
    parts.append("\n".join(f"- {_text(c.problem, 200)} {_code(c.explain)}" for c in found.cases))
    body = "\n\n".join(filter(None, parts))
    return body and f"### {_text(found.name)}: {found.mark}\n\n{body}"


def _panel(panel: Panel) -> str:
    blocks = [_text(panel.intro)] if panel.parts else []
    for part in panel.parts:
        blocks.append(f"**{_text(part.title)}**" if part.title else "")
        blocks += [*map(_text, part.notes), *map(_figures, part.tables)]
    return _folded(panel.title, blocks)


def _figures(table: layout.Table) -> str:
    headings = [
        table.heading,
        *["Pass line"] * table.lines,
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
            rows.append([_text(row.label), *line, *reference, *map(_cell, row.cells)])
    return "\n\n".join(filter(None, (_text(table.caption), _grid(headings, rows))))


def _cell(cell: layout.Cell) -> str:
    value = f"**{cell.value}**" if cell.measured else cell.value
    small = (", ".join(filter(None, (cell.interval, cell.n))), ", ".join(cell.tags), *cell.details)
    lines = [f"<sub>{_text(each, 300)}</sub>" for each in (*small, cell.reason) if each]
    return "<br>".join([" ".join(filter(None, (value, cell.aside, str(cell.mark)))), *lines])


def _comparison(found: summary.Contrast) -> Iterator[str]:
    name, other = _text(found.name), _text(found.other)
    rows = [
        [_text(row.label), row.before, row.after, row.change, _text(row.n), str(row.mark)]
        for row in found.differences
    ]
    grid = _grid(["Metric", other, name, "Change", "Cases", "Status"], rows)
    title = f"### {name} against {other}: {found.mark}"
    yield "\n\n".join(filter(None, (title, *map(_text, found.notes), grid)))
    flips = [
        [_text(flip.case, 100), _text(flip.label), flip.change, _text(flip.asked, 200)]
        for flip in found.flipped[:_FLIPS]
    ]
    title = f"Cases that flipped in {name}, showing {len(flips)} of {len(found.flipped):,}"
    yield _folded("Flipped cases", [_grid(["Case", "Metric", "Change", "Asked"], flips, title)])


def _merges(name: str, version: VersionCard) -> str:
    rows = [
        [
            _code(merge.explain) or _text(merge.id, 100),
            _text(merge.text, 200),
            "<br>".join(_text(text, 200) for text in merge.originals),
            breakdown.decision(merge),
        ]
        for merge in version.conflicting_merges[:_FLIPS]
    ]
    title = f"{_text(name)}, showing {len(rows)} of {len(version.conflicting_merges):,}"
    grid = _grid(["Case", "Memory", "Originals", "Decision"], rows, title)
    return _folded("Conflicting merges", [grid])


def _cases(name: str, version: VersionCard) -> str:
    parts = []
    for step in STEPS:
        cases = [case for case in version.failing_cases if case.step == step]
        total = max(len(cases), version.failing_case_counts.get(step, 0))
        fake = ", simulated" if step == "online" and layout.simulated(version) else ""
        title = f"{TITLES[step]}{fake}, showing {len(cases[:_CASES])} of {total:,}"
        headings = ["Case", "Problem", "Asked", "Expected", "Returned"]
        parts.append(_grid(headings, [_case(case) for case in cases[:_CASES]], title))
    body = _folded("Failing cases", parts)
    return body and f"**{_text(name)}**\n\n{body}"


def _case(case: Case) -> list[str]:
    problem = f"Error: {case.problem}" if case.error else case.problem
    texts = (problem, case.asked, " / ".join(case.expected), " / ".join(case.returned))
    return [_text(text, 200) for text in (f"{case.user}/{case.id}", *texts)]


def _grid(headings: list[str], rows: list[list[str]], title: str = "") -> str:
    if not rows:
        return ""
    lines = [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows)]
    return (f"{title}:\n\n" if title else "") + "\n".join(lines)


def _folded(title: str, parts: Iterable[str]) -> str:
    """`title` stands in raw HTML, where escapes do not work, so it never holds users' text."""
    body = "\n\n".join(filter(None, parts))
    return body and f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"
