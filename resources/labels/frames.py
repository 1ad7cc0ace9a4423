"""The stored rows that a corrected rate is about, and that rate. No model is needed.

Only the labels of a drawn sheet correct a rate, and only for a run with the same answers or
memories. For retention a person sees only the memory most like each fact, so a fact that only some
other memory states counts as lost.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from memcheckup.files import digest
from memcheckup.metrics.measures import SCORED, Tables
from memcheckup.resources.labels.stored import Label, Sample
from memcheckup.schema.trust import Kind
from memcheckup.stats import agreement
from memcheckup.stats.records import Estimate
from memcheckup.steps import Step

_FEWEST_LABELS = 10
_MOST_BLANK = 0.2


@dataclass(frozen=True)
class Frame:
    """The cases of one metric, each with its `unit` (a name) and the judge's `verdict`."""

    kind: Kind
    metric: str
    rows: pl.DataFrame
    id: str
    """A hash of what was judged and not of the verdicts, so that rescoring keeps it."""


def frame(step: Step, tables: Tables) -> Frame | None:
    if step == "tasks":
        reply = pl.col("memory").struct.field
        rows = tables["tasks"].filter(SCORED, pl.col("kind") == "needs memory")
        rows = _named(rows.drop_nulls("memory"), reply("right"))
        content = rows.select("unit", "asked", "expected", reply("text")).rows()
        return Frame("answer", "task_success", rows, digest(step, content)) if content else None
    if step == "write":
        rows = _named(tables["facts"].filter(SCORED), pl.col("held_by").list.len() > 0)
        content = rows.select("unit", "asked").rows()
        held = sorted(active(tables).select("user", "text").rows())
        return Frame("fact", "retention", rows, digest(step, content, held)) if content else None
    return None


def active(tables: Tables) -> pl.DataFrame:
    return tables["memories"].filter(SCORED, "active", pl.col("text").str.strip_chars() != "")


def _named(rows: pl.DataFrame, verdict: pl.Expr) -> pl.DataFrame:
    repeat = pl.int_range(pl.len()).over("user", "case")
    unit = pl.concat_str("user", "case", repeat, separator="\n")
    return rows.with_columns(unit=unit, verdict=verdict).sort("unit")


def corrected(sample: Sample, labels: Mapping[str, Label]) -> Estimate | None:
    """From as many sheets as were labelled with few blanks, if any was."""

    def label(id_: str | None) -> bool | None:
        return False if id_ is None else labels[id_].label if id_ in labels else None

    for reach in reversed(sample.sheets):
        drawn = [draw.drawn[:end] for draw, end in zip(sample.strata, reach, strict=True)]
        asked = [id_ for ids in drawn for id_ in ids if id_]
        known = sum(id_ in labels for id_ in asked)
        strata = [
            agreement.Stratum(len(draw.units), [*map(label, ids)])
            for draw, ids in zip(sample.strata, drawn, strict=True)
            if draw.units
        ]
        each_seen = all({*stratum.labels} - {None} for stratum in strata)
        if each_seen and known >= max(_FEWEST_LABELS, (1 - _MOST_BLANK) * len(asked)):
            return agreement.corrected(strata, sample.effective).model_copy(update={"n": known})
    return None
