"""A list of failing cases, for a terminal or as CSV."""

import csv
import io

from memcheckup.assets.health_card.explain.lines import Line, Lines, item, quoted
from memcheckup.assets.health_card.explain.listing import ListedCase, Listing
from memcheckup.assets.suite.formats.sheet_rows import GUARDED
from memcheckup.display import wording
from memcheckup.lang import _, series, translate


def lines(listing: Listing) -> Lines:
    for step, count in listing.counts.items():
        cases = [case for case in listing.cases if case.step == step]
        title = wording.title(step)
        if step == "online":
            title = wording.noted(title, str(listing.week))
        total = _("failing cases: {n:,}", n=count)
        total = wording.noted(total, wording.showing(len(cases), count) * (len(cases) < count))
        yield item(0, title, total, "bold underline")
        yield from (line for case in cases for line in _case(case))
        yield Line(0, "")
    yield from (item(0, _("Note"), translate(note), "yellow") for note in listing.notes)


def _case(case: ListedCase) -> Lines:
    name = f"{case.user}/{case.id}"
    if case.time:
        about = filter(None, (case.own_user_id, wording.moment(case.time)))
        name = wording.noted(case.own_session_id or case.id, series(about))
    yield item(0, name, translate(case.problem), "bold")
    texts = {
        _("Asked"): [case.asked],
        _("Expected"): case.expected,
        _("Retrieved"): case.context,
        _("Returned"): case.returned,
        _("Correction"): [case.correction or ""],
    }
    for head, own in texts.items():
        if shown := [quoted(translate(text)) for text in own if text]:
            yield item(1, head, series(shown))
    if case.explain:
        yield Line(1, case.explain, "dim")


def as_csv(listing: Listing) -> str:
    """One row for each case, with the JSON's keys but `turns` as columns."""
    text, names = io.StringIO(), [name for name in ListedCase.model_fields if name != "turns"]
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(names)
    rows.writerows([_cell(getattr(case, name)) for name in names] for case in listing.cases)
    return text.getvalue()


def _cell(value: object) -> str:
    parts = value if isinstance(value, tuple) else [] if value is None else [value]
    text = wording.plain(" | ".join(translate(p) if isinstance(p, str) else str(p) for p in parts))
    return f"'{text}" if GUARDED.match(text) else text
