"""Step 1, for a system that shows its links or its summaries: are they true to what was said?"""

from dataclasses import dataclass
from functools import partial

import polars as pl

from memcheckup.lang import N_
from memcheckup.metrics.measures import FAILED, OfflineMetric, Share, Tables
from memcheckup.schema.figure import Figure

LACKING = {
    "edges": N_("The system shows no links. A graph can, with an edges(user) method."),
    "summaries": N_("The system shows no summaries. It can, with a summaries(user) method."),
}
"""By table, which is named after its method."""
JUDGED = pl.col("standing") == "judged"
COUNTED = pl.col("standing").is_in(["judged", "not sampled"])
_NO_LINKS = N_("The system holds no link that it gives as true.")
_NO_SUMMARIES = N_("The system holds no summary that it gives as true.")
_metric = partial(OfflineMetric, step="write", layer="write")


@dataclass(frozen=True, kw_only=True)
class StructureShare(Share):
    """A share of what the system itself made. To make nothing is no way round a pass line."""

    def figure(self, tables: Tables) -> Figure:
        if self.table not in tables:
            return Figure(missing="system", reason=LACKING[self.table])
        figure = super().figure(tables)
        return figure.model_copy(update={"missing": figure.missing and "system"})

    def users(self, tables: Tables) -> tuple[int, int]:
        """How many have rows, and how many of those ended in an error."""
        if (rows := tables.get(self.table)) is None:
            return 0, 0
        return rows["user"].n_unique(), rows.filter(FAILED)["user"].n_unique()


METRICS = (
    _metric(
        id="edge_precision",
        label="Link precision",
        label_zh="关系准确率",
        definition="Links that the dialogue supports and that are not outdated ÷ distinct links "
        "that are not retired.",
        remedy="Check each link's relation, direction and person against its turn, and set "
        "`retired_at` on a link that a later one replaces.",
        measure=StructureShare(table="edges", of=pl.col("right"), where=JUDGED, if_none=_NO_LINKS),
        judges=(),
        on_review_sheets=False,
    ),
    _metric(
        id="summary_trace_rate",
        label="Traceable summaries",
        label_zh="摘要可追溯率",
        definition="Summaries whose `sources` and `merged_from` all lead back to the user's turns "
        "÷ distinct summaries that are not retired.",
        remedy="Give each summary its turns as `sources`, and keep listing what `merged_from` "
        "names.",
        measure=StructureShare(
            table="summaries", of=pl.col("traceable"), where=COUNTED, if_none=_NO_SUMMARIES
        ),
        judges=(),
    ),
    _metric(
        id="summary_agreement_rate",
        label="Faithful summaries",
        label_zh="摘要一致率",
        definition="Summaries whose source turns support every claim, and that give no outdated "
        "fact as true ÷ distinct summaries that are not retired.",
        remedy="Check a summary against its turns before storing it, and rewrite or retire it "
        "when one of its facts changes.",
        measure=StructureShare(
            table="summaries", of=pl.col("agrees"), where=JUDGED, if_none=_NO_SUMMARIES
        ),
        on_review_sheets=False,
    ),
)
