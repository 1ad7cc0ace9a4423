"""A version's links and summaries, from its stored rows."""

from collections import Counter
from collections.abc import Mapping

import polars as pl

from memcheckup.assets.offline.failing_cases import short
from memcheckup.assets.offline.results import StepResult
from memcheckup.metrics.measures import FAILED
from memcheckup.metrics.structure import COUNTED, LACKING
from memcheckup.schema.rows import first_sentence
from memcheckup.schema.structure import Flaw, Listing, Structure
from memcheckup.steps import Step

_MOST_FLAWS, _MOST_CLAIMS = 30, 3


def read(steps: Mapping[Step, StepResult]) -> Structure | None:
    tables = steps["write"].attempt.tables if "write" in steps else {}
    found = {name: listing(tables[name]) for name in LACKING if name in tables}
    return Structure(**found) if found else None


def listing(table: pl.DataFrame) -> Listing:
    rows, failed = table.filter(~FAILED), table.filter(FAILED)
    standings, counted = Counter(rows["standing"]), rows.filter(COUNTED)
    kinds = [name for name in ("problem", "broken") if name in rows.columns]
    flawed = counted.with_columns(problems=pl.concat_list(kinds).list.drop_nulls())
    flawed = flawed.filter(pl.col("problems").list.len() > 0)
    in_turn = pl.int_range(pl.len()).over(kinds)
    return Listing(
        listed=len(rows),
        retired=standings["retired"],
        duplicates=standings["duplicate"],
        not_sampled=standings["not sampled"],
        failed_users=failed["user"].n_unique(),
        error=(error := first_sentence(failed, "error")) and short(error),
        uncited=len(counted.filter(~pl.col("cited"))) if "cited" in rows.columns else 0,
        problems=dict(
            Counter(p for each in flawed["problems"].to_list() for p in each).most_common()
        ),
        flawed=len(flawed),
        flaws=tuple(
            Flaw(
                user=row["user"],
                id=row["case"],
                text=short(row["text"]),
                problems=row["problems"],
                claims=tuple(map(short, row.get("conflicting", ())[:_MOST_CLAIMS])),
                evidence=short(row["evidence"]),
                unsure=bool(row["problem"] and row.get("otherwise")),
            )
            for row in flawed.sort(in_turn, maintain_order=True).head(_MOST_FLAWS).to_dicts()
        ),
    )
