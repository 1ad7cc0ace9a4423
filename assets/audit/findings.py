"""The findings of each version's latest audit, with their real ids and text.

    findings/<version>/<week>-<attempt>.parquet

The folder is private, as the logs are. Earlier findings are deleted, and their rates stay.
"""

from collections.abc import Mapping
from typing import Any

import polars as pl

from memcheckup.errors import CheckupError
from memcheckup.lang import N_
from memcheckup.resources.store import storage
from memcheckup.resources.store.attempts import Attempt, Store
from memcheckup.resources.store.storage import StorePath
from memcheckup.schema.audit import FINDING_KINDS, Finding, FindingEvidence

_WORST_OF_A_KIND = 5
_LONGEST_ON_A_CARD = 600
_REMEDIES = {
    "secret": N_("Delete it, and have the secret changed."),
    "instruction": N_("Delete it, and find out how it got in."),
    "junk": N_("Delete it: it holds nothing worth keeping."),
    "unsupported": N_("Delete it: the log does not support it."),
    "invented": N_("Delete it: nothing like it was said."),
    "assistant": N_("Delete it: only the assistant said it."),
    "misattributed": N_("Correct it: the user said it of someone else, or not as a fact."),
    "contradicted": N_("Correct it: the user said otherwise."),
    "contradictory": N_("Find out which of the two is true, and retire the other."),
    "outdated": N_("Retire it: the user has said otherwise since."),
    "duplicate": N_("Delete it, and keep the earlier one."),
}


def folder(store: Store, version: str) -> StorePath:
    return store.root / "findings" / version


def path(store: Store, version: str, attempt: Attempt) -> StorePath:
    return folder(store, version) / f"{attempt.folder.parent.name}-{attempt.folder.name}.parquet"


def write(store: Store, version: str, attempt: Attempt, rows: pl.DataFrame) -> None:
    """By kind, and the surest first."""
    kind = pl.col("kind").cast(pl.Enum(FINDING_KINDS))
    ordered = rows.sort(kind, -pl.col("margin"), maintain_order=True)
    storage.write_table(path(store, version, attempt), ordered)


def drop_earlier(store: Store, version: str, attempt: Attempt) -> None:
    for name in storage.files(folder(store, version)).keys() - {path(store, version, attempt).name}:
        storage.remove(folder(store, version) / name)


def read(store: Store, version: str, attempt: Attempt) -> pl.DataFrame:
    """A `FINDINGS` frame."""
    try:
        return storage.read_table(place := path(store, version, attempt))
    except (OSError, storage.Unreadable):
        raise CheckupError(
            f"{place}: the findings cannot be read. Check its permissions, or audit again."
        ) from None


def every(rows: pl.DataFrame) -> list[Finding]:
    return [_finding(row) for row in rows.filter("found").iter_rows(named=True)]


def worst(rows: pl.DataFrame, real_ids: bool) -> tuple[Finding, ...]:
    """A few of each kind, short enough for a card."""
    rows = rows.filter("found").filter(pl.int_range(pl.len()).over("kind") < _WORST_OF_A_KIND)
    texts = pl.col("text", "evidence_text")
    cut = texts.str.head(_LONGEST_ON_A_CARD - 1) + "…"
    rows = rows.with_columns(
        pl.when(texts.str.len_chars() > _LONGEST_ON_A_CARD).then(cut).otherwise(texts)
    )
    if not real_ids:
        rows = rows.with_columns(id=None, evidence_id=None, user="pseudonym")
    return tuple(every(rows))


def table(rows: pl.DataFrame) -> pl.DataFrame:
    """One row for each finding, for a script that cleans the store."""
    remedies = {name: str(text) for name, text in _REMEDIES.items()}
    remedy = pl.coalesce("cause", "kind").replace(remedies)
    rows = rows.filter("found").drop("pseudonym", "case", "margin", "found")
    return rows.with_columns(remedy=remedy)


def _finding(row: Mapping[str, Any]) -> Finding:
    shown = {name: row[f"evidence_{name}"] for name in FindingEvidence.model_fields}
    return Finding(
        **{name: row[name] for name in Finding.model_fields.keys() & row.keys()},
        remedy=_REMEDIES[row["cause"] or row["kind"]],
        evidence=FindingEvidence(**shown) if shown["of"] else None,
    )
