"""Whether a user has asked the same question before, in any wording."""

import math
from collections.abc import Sequence
from datetime import timedelta

import polars as pl

from memcheckup.resources.judges.certainty import ROOM
from memcheckup.resources.judges.questions import gist
from memcheckup.resources.judges.recent import CANDIDATES, nearest_earlier, neighbour
from memcheckup.resources.judges.same_question import LEAST_COSINE, same_meaning, wording
from memcheckup.resources.models.local import Models

REVISION = 3
"""Raised whenever a change can alter a verdict."""


class RepeatJudge:
    def __init__(self, models: Models, threshold: float = 0.0) -> None:
        self._models, self._threshold = models, threshold

    def same(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """Whether each pair is one question."""
        return [margin > self._threshold for margin in self.margins(pairs)]

    def margins(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The log odds of that, which are infinite where a rule decided."""
        gists = [(gist(first), gist(second)) for first, second in pairs]
        differing = [pair for pair in gists if wording(pair[0]) != wording(pair[1])]
        verdicts = dict(zip(differing, same_meaning(differing, self._models), strict=True))
        return [verdicts.get(pair, math.inf) for pair in gists]

    def find(self, questions: pl.DataFrame, look_back: timedelta) -> pl.DataFrame:
        """For each question, the row of an `earlier` one that it repeats, the `judge`, and
        whether that is `unsure`.

        `questions` is in order of `user_id` and `timestamp`, with `text`, and with `judged` false
        where a row is only there to be repeated.
        """
        # A user's only question repeats nothing, so it is not even read.
        texts = questions.filter(pl.col("user_id").is_duplicated())["text"].unique().to_list()
        gists = [gist(text) for text in texts]
        forms = pl.DataFrame(
            {"text": texts, "gist": gists, "wording": [wording(each) for each in gists]},
            schema=dict.fromkeys(("text", "gist", "wording"), pl.String),
        )
        time, before, form = pl.col("timestamp"), pl.col("before"), pl.col("wording")
        rows = (
            questions.with_row_index("row")
            .join(forms, on="text", how="left", maintain_order="left")
            .with_columns(wording=pl.col("wording").rank("dense"))
            .with_columns(before=neighbour(1, "user_id", "wording"))
            .with_columns(exact=pl.when(time - time.gather(before) <= look_back).then(before))
            .with_columns(open=pl.col("judged") & pl.col("exact").is_null())
        )
        worth_embedding = (form.min().over("user_id") < form.max().over("user_id")) & pl.col(
            "open"
        ).any().over("user_id")
        reworded = self._reworded(rows.filter(worth_embedding), look_back)
        rows = rows.join(reworded, on="row", how="left", maintain_order="left")
        margin = pl.col("margin")
        return rows.select(
            earlier=pl.coalesce("exact", pl.when(margin > self._threshold).then("earlier")),
            judge=pl.when(pl.col("exact").is_not_null())
            .then(pl.lit("exact"))
            .otherwise(pl.lit("model")),
            unsure=((margin - self._threshold).abs() < ROOM).fill_null(False),
        )

    def _reworded(self, rows: pl.DataFrame, look_back: timedelta) -> pl.DataFrame:
        """Each `row` with the `earlier` one that it most likely repeats, and that `margin`."""
        found = rows.select("row", earlier="row", margin=pl.lit(0.0)).clear()
        if rows.is_empty():
            return found
        gists = rows["gist"].unique().sort()
        rows = rows.with_columns(text_id=pl.col("gist").rank("dense") - 1)
        near = nearest_earlier(self._models.embed(gists.to_list()), rows, look_back, LEAST_COSINE)
        later, earlier = rows[near["later"]], rows[near["earlier"]]
        near = near.select(
            "rank", row=later["row"], earlier=earlier["row"], new=later["gist"], old=earlier["gist"]
        )
        # The next candidate is read only where none before it was surely the same.
        for rank in range(CANDIDATES):
            settled = found.filter(pl.col("margin") >= self._threshold + ROOM)
            tried = near.filter(rank=rank).join(settled, on="row", how="anti")
            pairs = tried.select("new", "old").unique()
            margins = pl.Series(same_meaning(pairs.rows(), self._models), dtype=pl.Float64)
            read = tried.join(pairs.with_columns(margin=margins), on=["new", "old"])
            found = pl.concat([found, read.select(found.columns)])
        return found.sort("margin", "earlier").unique("row", keep="last")
