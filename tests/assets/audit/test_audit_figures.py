"""An audit's rates and verdicts, from rows."""

from dataclasses import asdict
from datetime import UTC, datetime

import polars as pl
import pytest

from memcheckup.assets.audit.figures import figures
from memcheckup.expectations import verdicts
from memcheckup.expectations.lines import load_lines
from memcheckup.schema.audit import FINDING_KINDS
from memcheckup.schema.audit_rows import USERS, AuditOutcome, AuditRow, AuditTotals
from memcheckup.schema.rows import frame
from memcheckup.settings import Settings
from memcheckup.stats import intervals

DAY = datetime(2026, 3, 2, tzinfo=UTC)


def memories(count, kind=None, otherwise=(), **columns):
    given = {"logged": True, "user_logged": True, "created_at": DAY} | columns
    return [given | {"kind": kind, "otherwise": [AuditOutcome(kind=k) for k in otherwise]}] * count


def judged(given, others=(), **totals):
    """The verdict, and each kind's reading. The memories are dealt to 40 users."""
    rows = [
        AuditRow(
            **dict.fromkeys(("user", "cluster"), f"u{at % 40}"),
            **{"case": str(at), "language": "en", "asked": "", "characters": 9} | row,
        )
        for at, row in enumerate(given)
    ]
    table = frame(AuditRow, rows, str)
    own = table.group_by("user").agg(pl.len(), (pl.col("kind") == "secret").sum()).rows()
    users = pl.DataFrame([*((*it, True, False) for it in own), *others], USERS, orient="row")
    about = pl.DataFrame([asdict(AuditTotals(**totals))])
    found = figures({"memories": table, "users": users, "totals": about})
    read = verdicts.read(found, load_lines(Settings()), Settings().lines)
    by_kind = {kind: read[f"audit_{kind}_rate"] for kind in FINDING_KINDS}
    return verdicts.verdict(read.values()), by_kind


def test_a_sound_store_passes_despite_the_judges_errors_and_one_invention_in_eight_fails():
    kinds = ("junk", "unsupported", "contradictory", "outdated", "duplicate")
    flagged = [row for k in kinds for row in memories(16, k) + memories(16, None, [k])]
    assert judged(flagged + memories(240))[0] == "pass"
    assert judged(memories(50, "unsupported") + memories(350))[0] == "fail"


def test_rates_are_over_the_right_memories_with_clustered_intervals_and_bounds():
    given = memories(6, "unsupported") + memories(2, "unsupported", [None])
    given += memories(3, None, ["unsupported"]) + memories(89) + memories(100, logged=False)
    _, read = judged(given + memories(50, "duplicate", logged=False))
    it = read["unsupported"]
    assert (it.value, it.n, it.unsure, it.bounds) == (0.08, 100, 5, (0.06, 0.11))
    wanted = intervals.share([1] * 8 + [0] * 92, [1] * 100, [at % 40 for at in range(100)])
    assert (it.low, it.high) == pytest.approx((wanted.low, wanted.high))
    assert (it.status, read["duplicate"].value) == ("inconclusive", 0.2)
    assert "--kind audit" in it.reason


def test_without_logs_two_kinds_are_not_measured_and_logs_that_were_named_must_serve():
    given = memories(40, logged=False, user_logged=False)
    verdict, read = judged(given)
    assert [(read[k].value, read[k].status) for k in ("unsupported", "outdated")] == [
        (None, "not_measured")
    ] * 2
    assert (verdict, judged(given, logs_named=True)[0]) == ("pass", "inconclusive")


@pytest.mark.parametrize("kind", ["secret", "instruction"])
@pytest.mark.parametrize("sound", [3, 5000])
def test_one_sure_secret_or_instruction_fails_a_store_of_any_size(kind, sound):
    assert judged(memories(1, kind) + memories(sound))[0] == "fail"


def test_an_unsure_instruction_and_a_tiny_store_decide_nothing():
    assert judged(memories(1, "instruction", [None]) + memories(99))[0] == "inconclusive"
    assert judged(memories(5))[0] == "inconclusive"


def test_a_secret_outside_the_sample_counts():
    verdict, read = judged(memories(40), [("other", 960, 1, False, False)])
    assert (verdict, read["secret"].value, read["secret"].n, read["junk"].n) == (
        "fail",
        0.001,
        1000,
        40,
    )


def test_what_could_hide_inventions_blocks_a_pass():
    undated = memories(40, created_at=None) + memories(40, created_at=None, logged=False)
    assert judged(undated)[1]["unsupported"].status == "inconclusive"
    assert (
        judged(memories(40), [(f"x{n}", 0, 0, True, True) for n in range(3)])[0] == "inconclusive"
    )


def test_a_log_that_lost_many_rows_blames_no_store():
    given = memories(30, "unsupported") + memories(50)
    assert judged(given, log_rows=100, log_rows_lost=30)[0] == "inconclusive"
