"""The four classes of answer, and preferences recalled against preferences applied."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from statistics import fmean
from typing import get_args

import polars as pl

from memcheckup.assets.breakdowns.slices import portion
from memcheckup.assets.offline.evidence import Row
from memcheckup.lang import N_
from memcheckup.metrics.measures import ALL_ERRORS, Share, Tables, of_results
from memcheckup.metrics.tasks import NEEDS_MEMORY, right
from memcheckup.schema.breakdowns import Answer, Portion, Preferences
from memcheckup.schema.rows import MESSAGES, sentence
from memcheckup.stats import intervals, paired
from memcheckup.stats.records import FEWEST_CASES, Estimate

_Key = tuple[str, tuple[str, ...]]
"""A user, and the preferences that a case turns on."""

_NONE_ASKED = N_("No query or task that was run asks for a preference.")
_NONE_UNASKED = N_("No task that was run needs a preference applied unasked.")
_NO_GAP = N_("It needs both of the figures above.")


def answers(tables: Tables) -> dict[Answer, Portion]:
    """With the system's memory, on the tasks that need it, as `wrong_recall_rate` is."""
    kind = pl.col("memory").struct.field("kind")
    shares = {
        name: portion(Share(table="tasks", of=kind == name, where=NEEDS_MEMORY, if_none=""), tables)
        for name in get_args(Answer)
    }
    return {name: share for name, share in shares.items() if share}


@dataclass
class _Side:
    """Each preference scores the mean of its cases, so that it counts once on either side."""

    if_none: str
    scores: dict[_Key, list[float]] = field(default_factory=lambda: defaultdict(list))
    clusters: dict[_Key, str] = field(default_factory=dict)
    errors: int = 0
    hidden: str | None = None

    def add(self, key: _Key, row: Row, won: bool) -> None:
        self.clusters.setdefault(key, row["cluster"])
        self.errors += row["error"] is not None
        self.hidden = self.hidden or sentence(row, "hidden")
        if row["error"] is None and row["hidden"] is None:
            self.scores[key].append(won)

    def means(self, keys: Collection[_Key]) -> list[float]:
        return [fmean(self.scores[key]) for key in keys]

    def portion(self, keys: Collection[_Key]) -> Portion:
        if self.hidden:
            return Portion(reason=self.hidden)
        found = intervals.share(self.means(keys), [1] * len(keys), [self.clusters[k] for k in keys])
        return Portion.of(found, self.errors, ALL_ERRORS if self.errors else self.if_none)


def preferences(tables: Tables) -> Preferences | None:
    """None where no case is about a preference."""
    asked, unasked, tagged = _from_tasks(tables.get("tasks"))
    searched = _from_queries(tables.get("queries"))
    by_tasks = tagged or len(asked.clusters) >= max(1, min(FEWEST_CASES, len(searched.clusters)))
    recall = asked if by_tasks else searched
    if not (recall.clusters or unasked.clusters):
        return None
    both = [key for key in unasked.scores if key in recall.scores]
    alike = len(both) >= max(1, min(FEWEST_CASES, len(recall.scores), len(unasked.scores)))
    recalled, applied = (side.portion(both if alike else side.scores) for side in (recall, unasked))
    if recalled.value is None or applied.value is None:
        gap = Estimate()
    elif alike:
        clusters = [unasked.clusters[key] for key in both]
        gap = paired.difference(recall.means(both), unasked.means(both), clusters)
    else:
        fewer = min(recalled.n, applied.n)
        gap = intervals.difference(recalled, applied).model_copy(update={"n": fewer})
    return Preferences(
        recalled=recalled,
        recalled_by="tasks" if by_tasks else "queries",
        applied=applied,
        gap=Portion.of(gap, recall.errors + unasked.errors, _NO_GAP),
        paired=alike,
    )


def _from_tasks(tasks: pl.DataFrame | None) -> tuple[_Side, _Side, bool]:
    """Those that ask and those that do not, and whether the suite itself says which ask."""
    sides, tagged = {"asked": _Side(_NONE_ASKED), "unasked": _Side(_NONE_UNASKED)}, False
    if tasks is not None:
        about = tasks.filter(pl.col("preference").is_not_null())
        columns = ("user", "cluster", "error", "hidden", MESSAGES, "tags", "preference", "needed")
        for row in about.select(*columns, right("memory")).iter_rows(named=True):
            needed = [need for need in row["needed"] if need["type"] == "preference"]
            key = row["user"], tuple(sorted(need["fact"] for need in needed or row["needed"]))
            side = sides[row["preference"]]
            side.add(key, row, row["right"])
            tagged |= any(tag.strip().casefold() == "asked" for tag in row["tags"])
    return sides["asked"], sides["unasked"], tagged


def _from_queries(queries: pl.DataFrame | None) -> _Side:
    side = _Side(_NONE_ASKED)
    if queries is not None:
        about = queries.filter(pl.col("memory_types").list.contains("preference"))
        columns = ("user", "cluster", "error", "hidden", MESSAGES, "needed")
        for row in about.select(*columns, states=of_results("states")).iter_rows(named=True):
            for fact in (need["fact"] for need in row["needed"] if need["type"] == "preference"):
                returned = any(fact in stated for stated in row["states"])
                side.add((row["user"], (fact,)), row, returned)
    return side
