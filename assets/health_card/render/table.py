"""The whole card in a terminal: every verdict, figure, comparison and panel."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from memcheckup.assets.health_card.render import diagnosis_table, opening, summary
from memcheckup.assets.health_card.render.panels import panels
from memcheckup.display import layout, wording
from memcheckup.display.panel import Panel
from memcheckup.display.wording import Mark
from memcheckup.display.wrapping import Wrapped, unbreakable
from memcheckup.lang import _, commas, current, sentences, translate
from memcheckup.metrics.own import with_own_metrics
from memcheckup.schema.card import Card, Merge
from memcheckup.steps import NUMBERED_STEPS

COLOURS = {
    "pass": "green",
    "fail": "bold red",
    "inconclusive": "yellow",
    "warning": "yellow",
    "flag": "yellow",
}
_ASCII = str.maketrans(
    {"✓": "+", "✗": "x", "≥": ">=", "≤": "<=", "−": "-", "–": "-", "→": "->", "…": "..."}
    | {"⚑": "!", "κ": "kappa"}
)
_FLIPS, _MERGES = 10, 3
# The width of the metric and no-memory columns together, and of each version's.
_FIXED, _COLUMN = 38, 21


@with_own_metrics
def render(card: Card, console: Console) -> None:
    out = Terminal(console)
    if not card.versions:
        out.say(_("No version has been measured yet."))
    for found in summary.summaries(card):
        out.verdict(found)
    columns = _fitting(console, _FIXED)
    tables = [it for step in NUMBERED_STEPS for it in layout.step_tables(card, step, columns)]
    for table in tables:
        out.figures(table)
    if tables:
        out.say(sentences((translate(layout.KEY), *opening.terms(card))), "dim")
    for table in diagnosis_table.tables(card, _fitting(console)):
        console.print()
        out.figures(replace(table, heading=_("Diagnosis")))
    for name, version in card.versions.items():
        if version.conflicting_merges:
            out.merges(name, version.conflicting_merges)
    for name, version in card.versions.items():
        if contrast := summary.contrast(name, version):
            out.comparison(contrast)
    render_panels(card, console, [it.id for it in panels(card, 1) if it.parts], unfolded=True)
    out.remarks(card.warnings, (*map(translate, card.notes), *summary.step_notes(card)))


@with_own_metrics
def render_alone(card: Card, console: Console, sections: Collection[str]) -> None:
    """Only these panels, with their folded parts."""
    render_panels(card, console, sections, unfolded=True)
    Terminal(console).remarks(card.warnings, ())


def render_panels(
    card: Card, console: Console, sections: Collection[str], unfolded: bool = False
) -> None:
    for panel in panels(card, _fitting(console)) if sections else ():
        if panel.id in sections:
            parts = tuple(part for part in panel.parts if unfolded or not part.folded)
            Terminal(console).panel(replace(panel, parts=parts))


def _fitting(console: Console, labels: int = _COLUMN) -> int:
    """How many versions fit beside labels of that width."""
    return max(1, (console.width - labels) // _COLUMN)


class Terminal:
    """Prints `Text` only, which Rich never reads as markup or emoji codes."""

    def __init__(self, console: Console) -> None:
        self.console = console

    def text(self, words: str, style: str = "") -> Text:
        words, encoding = wording.plain(words), self.console.encoding
        if not encoding.startswith("utf"):
            words = words.translate(_ASCII).encode(encoding, "replace").decode(encoding)
        return Text(words, style)

    def mark(self, mark: Mark, counts: bool = True) -> Text:
        return self.text(str(mark), COLOURS.get(mark.kind, "") if counts else "dim")

    def say(self, words: str, style: str = "") -> None:
        self.show(self.text(words, style))

    def show(self, text: Text) -> None:
        self.console.print(Wrapped.of(text))

    def one_line(self, words: str, indent: int = 0, style: str = "") -> None:
        """Cut by hand, since Rich's own ellipsis is not in every encoding."""
        line = Text(" " * indent) + self.text(words, style)
        if line.cell_len > self.console.width:
            line.truncate(self.console.width - 3)
            line.append("...")
        self.console.print(line)

    def item(self, bullet: Text, body: Text) -> None:
        grid = Table.grid(padding=(0, 1, 0, 0))
        grid.add_column(no_wrap=True)
        grid.add_column(overflow="fold")
        grid.add_row(bullet, Wrapped.of(body))
        self.console.print(grid)

    def remarks(self, warnings: Sequence[str], notes: Sequence[str]) -> None:
        if warnings or notes:
            self.console.print()
        for warning in warnings:
            self.item(self.text(_("Warning:"), "yellow"), self.text(translate(warning)))
        for note in notes:
            self.item(self.text(_("Note:")), self.text(note))

    def verdict(self, found: summary.Summary) -> None:
        self.console.print(
            joined(self.text(_("{head}:", head=found.name), "bold"), self.mark(found.mark))
        )
        indent = Text(" ")
        if found.benefit:
            self.item(indent, self.text(found.benefit))
        self.item(indent, self.text(sentences((found.tally, *found.scope))))
        for words in filter(None, (found.simulated, *found.reasons)):
            self.item(indent, self.text(words, "yellow"))
        for each in found.findings:
            bullet = Text("  ") + self.text(each.mark.symbol, COLOURS[each.mark.kind])
            words = each.words if each.reason else each.text
            self.item(bullet, joined(self.text(each.label, "bold"), self.text(words)))
        for remark in found.remarks:
            self.item(indent, self.text(remark))
        if found.fix:
            self.item(indent, joined(self.text(found.order, "bold"), self.text(found.advice)))
        for case in found.cases:
            self.item(
                Text("  -"),
                _stack(self.text(wording.case_in_short(case)), self.command(case.explain)),
            )
        self.console.print()

    def panel(self, panel: Panel) -> None:
        self.say(panel.title, "bold underline")
        self.say(panel.intro if panel.parts else panel.empty, "dim")
        for part in panel.parts:
            for words in filter(None, (part.title, *part.notes)):
                self.say(words, "bold" if words is part.title else "")
            for table in part.tables:
                self.figures(table)

    def command(self, words: str | None) -> Text:
        return self.text(words or "", "cyan")

    def some(self, title: str, shown: int, total: int) -> None:
        self.say(_("{head}:", head=commas((title, wording.showing(shown, total)))), "bold")

    def merges(self, name: str, merges: Sequence[Merge]) -> None:
        shown = merges[:_MERGES]
        self.some(_("Conflicting merges in {name}", name=name), len(shown), len(merges))
        for merge in shown:
            words = wording.noted(wording.clip(merge.text, 160), diagnosis_table.decision(merge))
            parts = [
                self.text(_("from: {text}", text=wording.clip(text, 160)), "dim")
                for text in merge.originals
            ]
            self.item(Text("  -"), _stack(self.text(words), *parts, self.command(merge.explain)))
        self.console.print()

    def figures(self, table: layout.Table) -> None:
        if table.caption:
            self.say(table.caption, "bold")
        reasons: list[str] = []
        rows = []
        for section in table.sections:
            if section.title:
                rows.append([self.text(section.title, "bold underline")])
            for row in section.rows:
                label = self.text(row.label, "bold" if table.lines else "")
                cells = [_stack(label, self.text(row.line))]
                if table.reference:
                    cells.append(_stack(*(self.cell(each, reasons) for each in row.references)))
                shown = [self.cell(each, reasons) for each in row.cells]
                if not table.lines and len(shown) == 1:
                    shown = [Text("  ").join(shown[0].split())]
                rows.append([*cells, *shown])
        first = commas((table.heading, _("pass line"))) if table.lines else table.heading
        self.grid([first, *filter(None, [table.reference]), *table.versions], rows)
        for number, reason in enumerate(reasons, 1):
            self.item(Text(f"[{number}]"), self.text(reason))
        self.console.print()

    def cell(self, cell: layout.Cell, reasons: list[str]) -> Text:
        if cell.reason and cell.reason not in reasons:
            reasons.append(cell.reason)
        note = f"[{reasons.index(cell.reason) + 1}]" if cell.reason else ""
        value = self.text(cell.value, "bold" if cell.measured else "")
        return _stack(
            joined(
                value, self.text(cell.aside, "dim"), self.mark(cell.mark, cell.counts), Text(note)
            ),
            self.text(f"{cell.interval} {cell.n}", "dim"),
            self.text(commas(cell.tags), "italic"),
            *(self.text(detail, "dim") for detail in cell.details),
        )

    def comparison(self, found: summary.ComparisonSummary) -> None:
        self.console.print()
        title = self.text(_("{head}:", head=found.title), "bold")
        self.console.print(joined(title, self.mark(found.mark)))
        for note in found.notes:
            self.say(note)
        rows = [
            [
                _stack(self.text(row.label, "bold"), self.mark(row.mark)),
                self.text(row.before),
                self.text(row.after),
                _stack(self.text(row.change), self.text(row.n, "dim")),
            ]
            for row in found.differences
        ]
        if rows:
            self.grid([_("Metric"), found.other, found.name, _("Change")], rows)
        if found.flipped:
            total = len(found.flipped)
            self.some(_("Cases that flipped"), min(_FLIPS, total), total)
        for flip in found.flipped[:_FLIPS]:
            what = wording.sentence(commas((flip.case, f"{flip.label} {flip.change}")))
            words = sentences((what, wording.clip(flip.asked, 160)))
            self.item(Text("  -"), self.text(words))

    def grid(self, headings: list[str], rows: list[list[Text]]) -> None:
        # A column is never narrower than its longest word, so lines break between numbers only.
        # In a terminal too narrow for that, the table runs over the edge instead.
        columns = [[row[at] for row in rows if at < len(row)] for at in range(len(headings))]
        widths = [
            max(8, *(_widest(unbreakable(cell.plain)) for cell in cells)) for cells in columns
        ]
        widths = [min(width, _COLUMN + 3) for width in widths]
        wants = [
            _widest([heading, *(line for cell in cells for line in cell.plain.splitlines())])
            for heading, cells in zip(headings, columns, strict=True)
        ]
        gaps = 2 * (len(widths) - 1)
        for _spare in range(self.console.width - gaps - sum(widths)):
            short = [
                at
                for at, width in enumerate(widths)
                if width < min(wants[at], 36 if len(widths) > 2 else 80)
            ]
            if short:
                widths[min(short, key=widths.__getitem__)] += 1
        grid = Table(
            box=box.SIMPLE_HEAD,
            show_edge=False,
            pad_edge=False,
            padding=(0, 1, 0, 0),
            width=sum(widths) + gaps,
        )
        for heading, width in zip(headings, widths, strict=True):
            grid.add_column(self.text(heading), width=width, overflow="fold")
        for row in rows:
            grid.add_row(*map(Wrapped.of, row))
        self.console.print(grid, crop=False)


def _widest(texts: list[str]) -> int:
    return max((Text(text).cell_len for text in texts), default=0)


def joined(*parts: Text) -> Text:
    joined = Text()
    for part in filter(None, parts):
        closed = current() == "zh" and joined.plain.endswith(("。", "："))
        joined.append(" " if joined and not closed else "").append_text(part)
    return joined


def _stack(*parts: Text) -> Text:
    return Text("\n").join(part for part in parts if part)
