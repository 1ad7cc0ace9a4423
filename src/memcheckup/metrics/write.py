"""Step 1: does the store hold what it should, once, and up to date?"""

from functools import partial

import polars as pl

from memcheckup.metrics.measures import OfflineMetric, Reduction, Share

_metric = partial(OfflineMetric, step="write", layer="write")
_HOLDERS = pl.col("held_by").list.len()
_NO_FACTS = "The suite has no gold facts."

RETAINED = _HOLDERS > 0
CONSISTENT = pl.col("new_held") & (pl.col("old_served").list.len() == 0)

METRICS = (
    _metric(
        id="retention",
        label="Retention",
        label_zh="信息保留率",
        definition="Valid gold facts that an active memory states ÷ valid gold facts.",
        remedy="Extract every fact of a sentence, and loosen what counts as worth keeping.",
        measure=Share(table="facts", of=RETAINED, if_none=_NO_FACTS),
        headline=True,
        gated=True,
    ),
    _metric(
        id="consistency",
        label="Consistency",
        label_zh="一致性",
        definition="Changed facts whose new value is held, and whose old value is no longer "
        "served as true ÷ changed facts.",
        remedy="On each write, look for the memory that it replaces, and retire that one.",
        measure=Share(table="changes", of=CONSISTENT, if_none="No fact changes in the suite."),
        headline=True,
        gated=True,
    ),
    _metric(
        id="normalization_rate",
        label="Normalization",
        label_zh="归一化率",
        definition="1 − active memories that state the retained facts ÷ turns that state them.",
        remedy="Merge a restatement into the memory that it repeats. Keep distinct facts apart.",
        measure=Reduction(
            table="facts",
            of=_HOLDERS,
            before=pl.col("stated_in"),
            ceiling=1 - pl.len() / pl.col("stated_in").sum(),
            if_none="No gold fact was retained.",
        ),
        better="neither",
        line_rule="band",
        headline=True,
    ),
    _metric(
        id="store_precision",
        label="Store precision",
        label_zh="存储精确率",
        definition="Active memories that state a gold fact, current or past ÷ active memories.",
        remedy="Leave out small talk and the assistant's general advice.",
        measure=Share(
            table="memories",
            of=pl.concat_list("states", "states_as_past").list.len() > 0,
            where=pl.col("active") & pl.col("complete_gold"),
            if_none="It needs active memories, and a suite that lists all that is worth keeping.",
        ),
    ),
    _metric(
        id="duplicate_rate",
        label="Duplicates",
        label_zh="重复率",
        definition="Active memories that repeat an earlier one (cosine over 0.90, and no "
        "contradiction) ÷ active memories.",
        remedy="Before each write, look for a memory that already says the same.",
        measure=Share(
            table="memories",
            of=pl.col("repeats").is_not_null(),
            where=pl.col("active"),
            if_none="The system holds no active memories.",
        ),
        better="lower",
    ),
)
