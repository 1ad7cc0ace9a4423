"""Step 1: does the store hold what it should, once, and up to date?"""

from functools import partial

import polars as pl

from memcheckup.lang import N_
from memcheckup.metrics.declaration import Breakdown
from memcheckup.metrics.measures import OfflineMetric, Reduction, Share, added

_metric = partial(OfflineMetric, step="write", layer="write")
_HOLDERS = pl.col("held_by").list.len()
_NO_FACTS = "The suite has no gold facts."
_NO_MERGES = "No memory is a merge: none has `merged_from`, or holds two values of one fact."
_NO_RETIRED = "The recording has no retired memories."
_changed = partial(Share, table="changes", if_none="No fact changes in the suite.")

RETAINED = _HOLDERS > 0
_RETIRED = (pl.col("old_served").list.len() == 0) & added("new_served", True)
CONSISTENT = pl.col("new_held") & _RETIRED
FEW_RESTATEMENTS = N_("The suite restates too little to measure this.")

METRICS = (
    _metric(
        id="retention",
        label="Retention",
        label_zh="信息保留率",
        gloss="facts told that were kept",
        definition="Valid gold facts that an active memory states ÷ valid gold facts.",
        remedy="Extract every fact of a sentence, and loosen what counts as worth keeping.",
        measure=Share(table="facts", of=RETAINED, if_none=_NO_FACTS),
        headline=True,
        gated=True,
        counts="valid facts",
        breakdown=Breakdown(by=("memory_type", "language")),
        compare_axis="retention",
    ),
    _metric(
        id="consistency",
        label="Consistency",
        label_zh="一致性",
        gloss="changed facts kept up to date",
        definition="Changed facts whose new value is held, and whose old value is no longer "
        "served as true ÷ changed facts.",
        remedy="On each write, look for the memory that it replaces, and retire that one.",
        measure=_changed(of=CONSISTENT),
        headline=True,
        gated=True,
        either_error_harms=True,
        counts="changed facts",
        requires=("search",),
    ),
    _metric(
        id="normalization_rate",
        label="Normalization",
        label_zh="归一化率",
        gloss="repeats merged into one memory",
        definition="1 − active memories that state the retained facts ÷ turns that state them.",
        remedy="Merge a restatement into the memory that it repeats. Keep distinct facts apart.",
        measure=Reduction(
            table="facts",
            of=_HOLDERS + RETAINED * added("requoted", 0),
            before=pl.col("stated_in"),
            ceiling=1 - pl.len() / pl.col("stated_in").sum(),
            if_none="No gold fact was retained.",
            if_no_room=FEW_RESTATEMENTS,
        ),
        better="neither",
        line_rule="band",
        headline=True,
        either_error_harms=True,
    ),
    _metric(
        id="store_precision",
        label="Store precision",
        label_zh="存储精确率",
        gloss="memories worth keeping",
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
        judges=(),
    ),
    _metric(
        id="retirement_rate",
        label="Old fact not served",
        label_zh="旧事实不再返回",
        definition="Changed facts whose old value is no longer served as true ÷ changed facts.",
        remedy="On each write, look for the memory that it replaces, and retire that one.",
        measure=_changed(of=_RETIRED),
        requires=("search",),
        diagnosis_section="changes",
    ),
    _metric(
        id="audit_rate",
        label="Old fact auditable",
        label_zh="旧事实可审计",
        definition="Changed facts whose old value is still listed, with the time at which it was "
        "retired ÷ changed facts.",
        remedy="Retire a memory by setting `retired_at`, and do not delete or overwrite it.",
        measure=_changed(of=pl.col("old_auditable"), if_unseen=_NO_RETIRED),
        diagnosis_section="changes",
    ),
    _metric(
        id="succession_rate",
        label="Old fact linked to the new",
        label_zh="旧事实指向新事实",
        definition="Changed facts whose old memory leads, by `superseded_by`, to an active one "
        "that states the new value ÷ changed facts.",
        remedy="When a memory is retired, set `superseded_by` to the id of its successor.",
        measure=_changed(of=pl.col("old_linked"), if_unseen=_NO_RETIRED),
        diagnosis_section="changes",
    ),
    _metric(
        id="merge_trace_rate",
        label="Traceable merges",
        label_zh="合并可追溯率",
        definition="Merges whose originals can be read, as listed memories or as cited turns ÷ "
        "merges.",
        remedy="Keep the originals as retired memories, or keep all their `sources`.",
        measure=Share(table="merges", of=pl.col("traceable"), if_none=_NO_MERGES),
        judges=(),
        diagnosis_section="merges",
    ),
    _metric(
        id="merge_conflict_rate",
        label="Conflicting merges",
        label_zh="冲突合并率",
        definition="Merges of statements that cannot all be true, less those that a person "
        "approved ÷ merges.",
        remedy="Before a merge, check that the two agree. If they do not, retire the older one.",
        measure=Share(
            table="merges",
            of=(pl.col("conflicting").list.len() > 0) & ~pl.col("approved").fill_null(False),
            if_none=_NO_MERGES,
        ),
        better="lower",
        diagnosis_section="merges",
    ),
)
