"""Turns a version's stored rows into the cases that a person could be asked to label."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import polars as pl

from memcheckup import weeks
from memcheckup.assets.online.cases import LAST_REPLY
from memcheckup.assets.online.events.identity import in_sample
from memcheckup.assets.project import Project
from memcheckup.files import digest
from memcheckup.metrics.measures import Tables
from memcheckup.resources.labels import frames
from memcheckup.resources.labels.frames import Frame
from memcheckup.resources.labels.stored import OR, Item, Origin
from memcheckup.resources.models.local import Models
from memcheckup.review import origins, unsure
from memcheckup.schema.trust import Kind
from memcheckup.steps import OFFLINE_STEPS, Step
from memcheckup.text.segments import terms

Row = Mapping[str, Any]
T = TypeVar("T")
Lazy = Callable[[], Item | None]
"""Builds a case when it is drawn.

Finding the memory nearest to a fact takes a model, so that is not done for every case.
"""

_LATEST_WEEKS = 4
_TURNS_A_WEEK = 300
# Those are drawn from the users who have about this many of a week's turns.
_TURNS_READ = 200_000


@dataclass
class Pool:
    """All the cases of one kind that can be drawn.

    `frame` is the sampling frame: the cases behind the metric that labels can correct. `unsure`
    holds the cases that the judge could not settle, and `declines` the replies that decline.
    """

    frame: Frame | None = None
    units: dict[str, Lazy] = field(default_factory=dict)
    """The case for each of the frame's units."""
    others: list[tuple[bool, Lazy]] = field(default_factory=list)
    """Cases outside the frame, each with the judge's verdict, in a random order."""
    crossed: list[Lazy] = field(default_factory=list)
    """Cases made of one case's text and another's gold.

    A good system has few wrong cases of its own, and a judge cannot be trusted until it has been
    seen to reject some.
    """
    unsure: list[Item] = field(default_factory=list)
    declines: set[str] = field(default_factory=set)


def stored(project: Project, version: str) -> dict[Step, Tables]:
    """The tables of each offline step that this version has finished."""
    attempts = {step: project.store.current(step, version) for step in OFFLINE_STEPS}
    return {step: attempt.tables for step, attempt in attempts.items() if attempt and attempt.done}


def pool(project: Project, version: str, kind: Kind, tables: Mapping[Step, Tables]) -> Pool:
    """Collect the cases for one kind of judge. `tables` come from `stored`."""
    if kind == "answer":
        found = _answers(tables["tasks"]) if "tasks" in tables else Pool()
    elif kind == "fact":
        found = _stored_facts(project.models, tables["write"]) if "write" in tables else Pool()
        found.others += _results(tables["retrieval"]) if "retrieval" in tables else []
        found.unsure = unsure.facts(tables, origins.users(project), project.masks.hide)
    else:
        turns = _turns(project, version, kind)
        return Pool(
            others=[(row["verdict"], _ready(item)) for row, item in turns],
            unsure=[item for row, item in turns if row["unsure"]],
        )
    found.others, found.crossed = (
        _shuffled(found.others, version),
        _shuffled(found.crossed, version),
    )
    return found


def _shuffled(cases: Sequence[T], seed: str) -> list[T]:
    return [cases[at] for at in sorted(range(len(cases)), key=lambda at: digest(seed, at))]


def merges(tables: Mapping[Step, Tables]) -> list[Item]:
    """The merged memories with conflicting statements, which a person may approve."""
    rows = tables.get("write", {}).get("merges", pl.DataFrame()).iter_rows(named=True)
    return [
        Item(kind="merge", expected=OR.join(row["conflicting"]), actual=row["text"])
        for row in rows
        if row["conflicting"]
    ]


def _ready(item: Item) -> Lazy:
    return lambda: item


def _answers(tables: Tables) -> Pool:
    def case(row: Row, text: str) -> Item:
        return Item(
            kind="answer",
            question=row["asked"],
            expected=OR.join(row["expected"]),
            actual=text,
            options=row["options"],
            outdated=row.get("outdated", ()),
        )

    rows = tables["tasks"].to_dicts()
    replies = [(arm, row) for arm in origins.ARMS for row in rows if row[arm]]
    right = [
        (row, row[arm]["text"]) for arm, row in replies if row[arm]["right"] and row["expected"]
    ]

    def crossed(row: Row) -> Item | None:
        """A wrong option, or else a right reply to the most alike task that has another answer."""
        if wrong := [option for option in row["options"] if option not in row["expected"]]:
            return case(row, min(wrong, key=partial(digest, row["user"], row["case"])))
        others = [pair for pair in right if set(pair[0]["expected"]).isdisjoint(row["expected"])]
        scores = _overlaps(row["asked"], [other["asked"] for other, _ in others])
        ranked = [
            (score, digest(row["user"], row["case"], text), text)
            for score, (_, text) in zip(scores, others, strict=True)
        ]
        return case(row, max(ranked)[2]) if ranked else None

    frame = frames.frame("tasks", tables)
    framed = frame.rows.iter_rows(named=True) if frame else ()
    others: list[tuple[bool, Lazy]] = [
        (row[arm]["right"], partial(case, row, row[arm]["text"]))
        for arm, row in replies
        if (arm, row["kind"]) != ("memory", "needs memory")
    ]
    return Pool(
        frame,
        {row["unit"]: partial(case, row, row["memory"]["text"]) for row in framed},
        others,
        [partial(crossed, row) for row in rows],
        [case(row, row[arm]["text"]) for arm, row in replies if row[arm].get("unsure")],
        {row[arm]["text"] for arm, row in replies if row[arm]["kind"] == "declined"},
    )


def _fact(user: str, fact: str, statement: str, memory: Row) -> Item:
    origin = Origin(user=user, fact=fact)
    return Item(kind="fact", expected=statement, actual=memory["text"], origin=origin)


def _stored_facts(models: Models, tables: Tables) -> Pool:
    active = frames.active(tables)

    def nearest(row: Row, states: bool) -> Item | None:
        """Pair the fact with its nearest memory, among those judged to state it or not to."""
        own = active.filter(
            pl.col("user") == row["user"], pl.col("states").list.contains(row["case"]) == states
        )
        if own.is_empty():
            return None
        texts = own["text"].to_list()
        scores = _overlaps(row["asked"], texts)
        if not states:
            # Words alone would miss a translation, which is just what the judge may have missed.
            scores = list(models.embed(texts) @ models.embed([row["asked"]])[0] + scores)
        # The fact is held or lost by a sure memory if there is one, and else by an unsure one.
        memories = own.to_dicts()
        deciding = [(row["case"] in memory.get("unsure", ())) != states for memory in memories]
        ranks = list(zip(deciding, scores, strict=True))
        return _fact(row["user"], row["case"], row["asked"], memories[ranks.index(max(ranks))])

    def crossed(row: Row) -> Item | None:
        """Pair the fact with the nearest memory of another user."""
        others = active.filter(pl.col("user") != row["user"])
        if not (scores := _overlaps(row["asked"], others["text"].to_list())):
            return None
        best = others.row(scores.index(max(scores)), named=True)
        return _fact(row["user"], row["case"], row["asked"], best)

    frame = frames.frame("write", tables)
    framed = frame.rows.to_dicts() if frame else []
    near_misses = [row for row in framed if row["verdict"]] + tables["changes"].to_dicts()
    return Pool(
        frame,
        {row["unit"]: partial(nearest, row, row["verdict"]) for row in framed},
        [(False, partial(nearest, row, False)) for row in near_misses],
        [partial(crossed, row) for row in framed],
    )


def _results(tables: Tables) -> Iterator[tuple[bool, Lazy]]:
    """For each fact that a query needs, the first result that states it, and that does not."""
    for row in tables["queries"].iter_rows(named=True):
        hits = [
            hit
            for hit in reversed(row["results"])
            if hit["text"].strip() and not (hit["retired_at"] or hit["superseded_by"])
        ]
        for fact, statement in zip(row["needs"], row["expected"], strict=True):
            for states, hit in {fact in hit["states"]: hit for hit in hits}.items():
                yield states, partial(_fact, row["user"], fact, statement, hit)


def _overlaps(text: str, others: Sequence[str]) -> list[float]:
    own = set(terms(text))
    return [len(own.intersection(terms(other))) / max(1, len(own)) for other in others]


def _turns(project: Project, version: str, kind: Kind) -> list[tuple[Row, Item]]:
    """A sample of the judged turns of both arms. Each row has a `verdict` and `unsure`."""
    found: list[tuple[Row, Item]] = []
    for week in sorted(project.store.weeks(version))[-_LATEST_WEEKS:]:
        attempt = project.store.current("online", version, week)
        if attempt is None or attempt.end is None or not attempt.done:
            continue
        some = in_sample(_TURNS_READ / max(attempt.end.tables["turns"], 1))
        events = project.logs.events(*weeks.window(week, project.settings.online.timezone), some)
        events = events.sort("user_id", "timestamp", maintain_order=True).with_row_index("row")
        events = events.with_columns(pl.col("text").fill_null("")).with_columns(reply=LAST_REPLY)
        with attempt.scanned("turns") as rows:
            doubt = f"{kind}_unsure" if f"{kind}_unsure" in rows.collect_schema() else False
            turns = (
                rows.filter(some)
                .drop_nulls(kind)
                .select("event_key", "repeat_of", verdict=kind, judge=f"{kind}_judge", unsure=doubt)
                .collect()
            )
        turns = events.join(turns, on="event_key", maintain_order="left")
        if kind == "correction":
            judged = turns.filter(~pl.col("judge").is_in(["feedback", "no reply"]))
            found += [
                (row, Item(kind=kind, expected=row["reply"], actual=row["text"]))
                for row in _some(judged.drop_nulls("reply")).iter_rows(named=True)
            ]
        else:
            found += _questions(turns, events)
    return sorted(found, key=lambda pair: pair[1].id)


def _some(turns: pl.DataFrame) -> pl.DataFrame:
    return turns.filter(pl.int_range(pl.len()).shuffle(seed=0).over("verdict") < _TURNS_A_WEEK)


def _questions(turns: pl.DataFrame, events: pl.DataFrame) -> Iterator[tuple[Row, Item]]:
    """Pair each question with the one that it was judged to repeat, or else with the most similar
    earlier one.
    """
    asked_before = pl.col("row") > pl.col("row").min().over("user_id")
    chosen = _some(turns.filter(pl.col("verdict") | asked_before))
    repeated = events.filter(pl.col("event_key").is_in(chosen["repeat_of"].drop_nulls().implode()))
    texts = dict(repeated.select("event_key", "text").rows())
    for row in chosen.iter_rows(named=True):
        if row["verdict"]:
            first = texts.get(row["repeat_of"])
        else:
            before = turns.filter(pl.col("user_id") == row["user_id"], pl.col("row") < row["row"])
            earlier = before["text"].to_list()
            first = max(zip(_overlaps(row["text"], earlier), earlier, strict=True))[1]
        if first:
            yield row, Item(kind="repeat", expected=first, actual=row["text"])
