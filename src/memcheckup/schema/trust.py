"""What people's labels say about the judges. It is part of the card's public JSON."""

from typing import Literal

from memcheckup.lang import Translatable
from memcheckup.stats.records import Agreement, Estimate, Frozen

Kind = Literal["answer", "fact", "repeat", "correction"]
KINDS: tuple[Kind, ...] = ("answer", "fact", "repeat", "correction")
OFFLINE_KINDS, ONLINE_KINDS = KINDS[:2], KINDS[2:]
Error = Literal["false accepts", "false rejects"]
State = Literal["uncalibrated", "too few labels", "trusted", "failed"]


class JudgeTrust(Agreement):
    """A judge's agreement with people's labels, and whether that is enough to trust it."""

    state: State = "uncalibrated"
    repeats: int = 0
    """Labels that are not part of `n`, since their text repeats another's."""
    disputed: tuple[Error, ...] = ()
    """Its labels are too few to fail it, but show these errors so often that it cannot fail a line
    which they could explain."""
    cross_validated: bool = False
    """Its threshold was fitted, and each label was judged by a fit that had not seen it."""
    sentence: Translatable = ""
    """The state in plain words, with what to do about it."""


class Trust(Frozen):
    """How far the judges behind one version's results can be trusted."""

    judges: dict[Kind, JudgeTrust] = {}
    """The judges that this version's results rest on."""
    corrected: dict[str, Estimate] = {}
    """By metric id, the rate corrected for the judge's error. `n` counts the labelled cases."""
    notes: tuple[Translatable, ...] = ()
    """A sentence for the judges that are uncalibrated, and one for each of the others."""
