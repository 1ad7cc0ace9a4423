"""The card's section on a team's own expectations, and their wording in every format."""

from memcheckup.display import layout, wording
from memcheckup.display.layout import Cell, Row, Section, Table
from memcheckup.display.panel import Panel, Part
from memcheckup.display.wording import MARKS, Mark
from memcheckup.lang import N_, _, sentences, series
from memcheckup.schema.card import Card, VersionCard
from memcheckup.schema.expectations import ExpectationResult, Problem
from memcheckup.steps import STEPS

ID = "expectations"
_LONGEST = 200
_PROBLEMS: dict[Problem, str] = {
    "stale": N_("Its step is stale, so it is not decided."),
    "no column": N_("This result was stored without a column that it reads. Run the step again."),
    "no rows": N_("No row meets its row condition and has a value, so nothing was checked."),
    "not computed": N_("Great Expectations could not compute it on these rows."),
    "not finite": N_("Some of its values are not finite numbers."),
    "errors": N_("The cases that ended in an error could turn it."),
    "unsure": N_("The cases on which the judge is unsure could turn it."),
    "judge": N_("It reads the verdicts of a judge that is not trusted."),
}


def panel(card: Card, columns: int) -> Panel | None:
    """None where the team has no expectations of its own."""
    shown = {name: version for name, version in card.versions.items() if version.expectations}
    if not shown:
        return None
    chunks = layout.chunks(list(shown), columns)
    return Panel(
        id=ID,
        title=_("Expectations"),
        intro=_("Your own expectations over the cases of each step."),
        parts=(Part(tables=tuple(_table({n: shown[n] for n in chunk}) for chunk in chunks)),),
        empty="",
    )


def counted(version: VersionCard) -> list[ExpectationResult]:
    """Those of the steps that the verdict is about."""
    steps = version.covers if "lines" in version.gate else ()
    return [result for result in version.expectations if result.step in steps]


def mark(result: ExpectationResult) -> Mark:
    return MARKS["warning" if result.warning and result.status != "pass" else result.status]


def label(result: ExpectationResult) -> str:
    return wording.clip(result.description, _LONGEST)


def figure(result: ExpectationResult) -> str:
    """What was found, in a few words."""
    if result.unexpected is not None:
        return _("{some:,} of {n:,} rows unexpected", some=result.unexpected, n=result.checked)
    if result.observed is not None:
        return _("{value} over {n:,} rows", value=f"{result.observed:,.6g}", n=result.checked)
    return _("{n:,} rows checked", n=result.checked)


def problem(result: ExpectationResult) -> str:
    return _(_PROBLEMS[result.problem]) if result.problem else ""


def details(result: ExpectationResult) -> str:
    """Why it is undecided, and a few of the cases that break it."""
    return sentences((problem(result), _cases(result)))


def _cases(result: ExpectationResult) -> str:
    ids = series(wording.clip(case, _LONGEST) for case in result.cases)
    return ids and _("Unexpected cases include {cases}.", cases=ids)


def _table(versions: dict[str, VersionCard]) -> Table:
    sections = []
    for step in STEPS:
        columns = [
            {result.name: _cell(result, v) for result in v.expectations if result.step == step}
            for v in versions.values()
        ]
        labels = {
            r.name: label(r) for v in versions.values() for r in v.expectations if r.step == step
        }
        rows = [Row(labels[name], cells) for name, cells in layout.side_by_side(columns).items()]
        if rows:
            sections.append(Section(wording.title(step), tuple(rows)))
    return Table("", tuple(versions), tuple(sections), _("Expectation"), lines=False)


def _cell(result: ExpectationResult, version: VersionCard) -> Cell:
    counts = result in counted(version)
    tags = list(layout.unsettled(result.step, version))
    tags += [layout.SIMULATED] if layout.is_simulated(result.step, version) else []
    tags += [] if counts else [layout.NOT_COUNTED]
    missing = _("Rows with no value: {n:,}.", n=result.missing) if result.missing else ""
    return Cell(
        figure(result),
        mark(result),
        tags=tuple(tags),
        details=tuple(filter(None, (_cases(result), missing))),
        reason=problem(result),
        counts=counts,
    )
