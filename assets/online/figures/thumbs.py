"""Thumbs decide what is a correction only while both arms log them alike."""

from dataclasses import dataclass

import polars as pl

from memcheckup.assets.online.figures.tables import arm_of, without_bots
from memcheckup.lang import N_, join
from memcheckup.stats import arms

_THUMB = pl.col("thumb").fill_null(0)
_ANY, _UP, _DOWN = _THUMB != 0, _THUMB > 0, _THUMB < 0
_LEAST = 0.8
"""One arm's share of turns with a thumb, over the other's."""


@dataclass(frozen=True)
class Thumbs:
    turns: pl.DataFrame
    """With the `correction` that the arms are to be compared on."""
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()


def levelled(turns: pl.DataFrame) -> Thumbs:
    """Fewer thumbs down may be a better arm, or an arm that has stopped logging them. The words
    of the turns are logged in both, so they are what can be compared."""
    if not turns["thumb"].count():
        return Thumbs(turns)
    people = without_bots(turns)

    def rate(arm: str, what: pl.Expr) -> float:
        found = arm_of(people, arm, what)
        return found.mean if found else 0

    def fewer(arm: str, other: str, what: pl.Expr) -> bool:
        own, theirs = (arm_of(people, each, what) for each in (arm, other))
        if not (own and theirs and own.mean < _LEAST * theirs.mean):
            return False
        return (arms.relative_change(theirs, own, True, arms.ALPHA).low or 0) > 0

    if fewer("canary", "control", _ANY):
        # A better canary has no reason to get fewer thumbs up.
        broken = not rate("canary", _ANY) or fewer("canary", "control", _UP)
        words, thumbs = pl.col("in_words"), pl.col("correction")
        flatters = rate("canary", words) * rate("control", thumbs) >= rate("canary", thumbs) * rate(
            "control", words
        )
    elif fewer("control", "canary", _DOWN):
        broken = flatters = not rate("control", _ANY) or fewer("control", "canary", _UP)
    else:
        # Thumbs down that vanish and do not turn into thumbs up.
        gained = rate("canary", _UP) - rate("control", _UP)
        broken = flatters = (
            not rate("canary", _DOWN)
            and fewer("canary", "control", _DOWN)
            and gained < rate("control", _DOWN) / 2
        )
    shares = N_(
        "The log has a thumb on {canary:.1%} of the canary's turns and {control:.1%} of control's.",
        canary=rate("canary", _ANY),
        control=rate("control", _ANY),
    )
    doubts = (join((shares, N_("Check that both arms log all their feedback."))),) * broken
    if not flatters:
        return Thumbs(turns, doubts=doubts)
    in_words = turns.with_columns(
        correction=pl.when(pl.col("correction").is_not_null()).then("in_words"),
        correction_unsure="in_words_unsure",
    )
    note = join((shares, N_("So corrections are counted in both arms by the users' words alone.")))
    return Thumbs(in_words, (note,), doubts)
