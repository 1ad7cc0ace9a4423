"""The figures of stored weeks. They are cached, as a week may have millions of rows."""

from collections.abc import Sequence

from memcheckup.assets.online.figures import compare as online
from memcheckup.assets.online.figures.notes import notes
from memcheckup.assets.online.figures.tables import Tables, tallied
from memcheckup.lang import Translatable
from memcheckup.metrics.own import ColumnMetric
from memcheckup.resources.store.attempts import Attempt
from memcheckup.resources.store.cache import Cache
from memcheckup.schema.figure import Figure
from memcheckup.settings.online import OnlineSettings
from memcheckup.stats.records import Frozen


class WeekFigures(Frozen):
    figures: dict[str, Figure]
    notes: tuple[Translatable, ...]
    full: bool
    simulated: bool


def of_week(
    cache: Cache,
    attempt: Attempt,
    rules: OnlineSettings,
    tested: Sequence[str],
    own: Sequence[ColumnMetric],
) -> WeekFigures:
    def work() -> WeekFigures:
        tables = _tallied(attempt)
        return WeekFigures(
            figures=online.figures(tables, rules, tested, own),
            notes=tuple(notes(tables)),
            full=online.is_full(tables),
            simulated=online.is_simulated(tables),
        )

    return cache.derived(
        WeekFigures, attempt.folder.parent, (attempt.identity, rules, tested, own), work
    )


def pooled(
    cache: Cache,
    attempts: Sequence[Attempt],
    rules: OnlineSettings,
    tested: Sequence[str],
    own: Sequence[ColumnMetric],
) -> dict[str, Figure]:
    name = attempts[0].folder.parent.parent
    about = [attempt.identity for attempt in attempts], rules, tested, own
    return cache.derived(
        dict[str, Figure],
        name,
        about,
        lambda: online.pooled(map(_tallied, attempts), rules, tested, own),
    )


def _tallied(attempt: Attempt) -> Tables:
    tables = {}
    for name in attempt.end.tables if attempt.end else ():
        with attempt.scanned(name) as rows:
            tables[name] = tallied(name, rows)
    return tables
