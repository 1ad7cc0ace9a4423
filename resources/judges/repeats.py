"""Whether a user has asked the same question before, in any wording."""

import math
from collections.abc import Sequence
from datetime import timedelta

import polars as pl

from memcheckup.resources.judges.questions import gist
from memcheckup.resources.judges.recent import nearest_earlier
from memcheckup.resources.judges.same_question import LEAST_COSINE, same_meaning, wording
from memcheckup.resources.models import Models

REVISION = 2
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
        """For each question, the row of an `earlier` one that it repeats, and the `judge`.

        `questions` is in order of `user_id` and `timestamp`, with `text`, and with `judged` false
        where a row is only there to be repeated.
        """
        texts = questions["text"].unique().to_list()
        gists = [gist(text) for text in texts]
        forms = pl.DataFrame(
            {"text": texts, "gist": gists, "wording": [wording(each) for each in gists]},
            schema=dict.fromkeys(("text", "gist", "wording"), pl.String),
        )
        time, alike = pl.col("timestamp"), ("user_id", "wording")
        rows = (
            questions.with_row_index("row")
            .join(forms, on="text", maintain_order="left")
            .with_columns(
                exact=pl.when(time.diff().over(alike) <= look_back).then(
                    pl.col("row").shift().over(alike)
                )
            )
            .with_columns(open=pl.col("judged") & pl.col("exact").is_null())
        )
        worth_embedding = (pl.col("wording").n_unique() > 1) & pl.col("open").any()
        reworded = self._reworded(rows.filter(worth_embedding.over("user_id")), look_back)
        return rows.select(
            earlier=pl.coalesce(
                "exact",
                pl.col("row").replace_strict(reworded, default=None, return_dtype=pl.UInt32),
            ),
            judge=pl.when(pl.col("exact").is_not_null())
            .then(pl.lit("exact"))
            .otherwise(pl.lit("model")),
        )

    def _reworded(self, rows: pl.DataFrame, look_back: timedelta) -> dict[int, int]:
        distinct = rows["gist"].unique(maintain_order=True).to_list()
        if not distinct:
            return {}
        vectors = self._models.embed(distinct)
        text_ids = rows["gist"].replace_strict(distinct, range(len(distinct))).to_numpy()
        times, wanted = rows["timestamp"].dt.epoch("us").to_numpy(), rows["open"].to_numpy()
        reach = look_back // timedelta(microseconds=1)

        candidates: list[tuple[int, int]] = []
        start = 0
        for size in rows["user_id"].rle().struct.field("len"):
            own = slice(start, start + size)
            near = nearest_earlier(
                vectors, text_ids[own], times[own], wanted[own], reach, LEAST_COSINE
            )
            candidates += [(start + later, start + earlier) for later, earlier in near]
            start += size

        pairs = [(distinct[text_ids[a]], distinct[text_ids[b]]) for a, b in candidates]
        numbers = rows["row"].to_list()
        found: dict[int, int] = {}
        for (later, earlier), margin in zip(
            candidates, same_meaning(pairs, self._models), strict=True
        ):
            if margin > self._threshold:
                found.setdefault(numbers[later], numbers[earlier])
        return found
