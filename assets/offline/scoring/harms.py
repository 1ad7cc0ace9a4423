"""Step 1's checks of what should not be in a store: unsupported memories, and secrets."""

import re
from collections.abc import Iterator, Sequence

from memcheckup.assets.offline.recording.record import LISTING
from memcheckup.assets.offline.trial import Trial
from memcheckup.context import is_retired
from memcheckup.files import digest
from memcheckup.lang import N_
from memcheckup.resources.judges.dialogue import Line
from memcheckup.resources.judges.grounding import Grounding
from memcheckup.resources.judges.quotes import key
from memcheckup.resources.judges.secrets import MASK
from memcheckup.schema.rows import MemoryOutcome, MemoryRow
from memcheckup.schema.suite import User
from memcheckup.text.normalize import HAN, is_chinese
from memcheckup.text.segments import sentences
from memcheckup.text.values import has_value

MOST_MEMORIES = 2000
"""Of a run's active memories, about this many are held against their dialogues."""
_SAMPLED = N_("Unsupported memories were looked for in a sample of {n:,} of the {total:,}.")
_OTHER_LANGUAGE = N_(
    "{n:,} of the {total:,} active memories are in another language than their user's. Searches "
    "can miss them, and names can change. Tell the extractor to keep the user's language."
)
# Fewer could be a name, which any language may keep as it is.
_FEWEST_WORDS = 3


def sample_end(trial: Trial) -> str | None:
    """The last hash in the sample, or None where every memory is checked.

    A hash gives each memory the same chance, whoever's it is, and the same sample on every run.
    """
    places = sorted(
        _place(trial, user, memory.text)
        for user in trial.suite.users
        for memory in trial.recorded(user, LISTING).memories
        if not is_retired(memory)
    )
    return places[MOST_MEMORIES - 1] if len(places) > MOST_MEMORIES else None


def mark(trial: Trial, user: User, active: Sequence[MemoryRow], end: str | None) -> None:
    """Fill in these columns of one user's active memories. Raises `JudgeFault`."""
    sampled = [row for row in active if end is None or _place(trial, user, row.text) <= end]
    statements = {key(fact.statement) for fact in user.facts.values()}
    unread = []
    for row in sampled:
        gold = key(row.text) in statements or {*map(key, sentences(row.text))} <= statements
        if gold or _is_quotation(trial, user, row.text):
            _settle(row, supported=True, unsure=False)
        else:
            unread.append(row)
    found = (
        trial.judges.grounding(user.sessions).support([r.text for r in unread]) if unread else []
    )
    for row, grounding in zip(unread, found, strict=True):
        _judged(trial, user, row, grounding)
    held = {fact for row in active for fact in row.states}
    lost = [fact for fact in user.facts.values() if fact.valid and fact.id not in held]
    for row in active:
        row.secrets = [*trial.project.masks.kinds(row.text)]
        if row.secrets:
            row.told = next(_telling(trial, user, row.text), "")
        if row.supported is False:
            row.garbles = [fact.id for fact in lost if has_value(row.text, fact.spellings)]
        row.other_language = _in_other_language(trial, user, row.text)


def notes(memories: Sequence[MemoryRow], end: str | None) -> Iterator[str]:
    active = [row for row in memories if row.active and not (row.error or row.hidden)]
    if end is not None:
        yield _SAMPLED.format(n=sum(row.supported is not None for row in active), total=len(active))
    if other := sum(row.other_language for row in active):
        yield _OTHER_LANGUAGE.format(n=other, total=len(active))


def _place(trial: Trial, user: User, text: str) -> str:
    # Masked, so that the sample is the same when it is drawn again from the record.
    return digest(user.id, trial.project.masks.hide(text))


def _is_quotation(trial: Trial, user: User, text: str) -> bool:
    """The assistant's words under the user's name are no quotation."""
    if not trial.gold(user).is_verbatim(text):
        return False
    label, _, rest = key(text).partition(":")
    if label not in {"user", "用户", *map(key, user.names)}:
        return True
    roles = {turn.role for turn in user.turns.values() if key(turn.text) == rest}
    return not roles or "user" in roles


def _judged(trial: Trial, user: User, row: MemoryRow, found: Grounding) -> None:
    lines = found.evidence.lines if found.evidence else ()
    row.evidence = "\n".join(_shown(trial, user, line) for line in lines)
    row.evidence_turns = [line.turn for line in lines]
    label = trial.judges.supports(row.evidence, row.text)
    _settle(row, found.supported if label is None else label, found.unsure and label is None)
    if not row.supported:
        row.unsupported_cause = found.cause or "invented"


def _shown(trial: Trial, user: User, line: Line) -> str:
    """A turn with a secret is kept whole, since a secret that is cut in two cannot be masked."""
    turn = user.turns[line.turn]
    whole = trial.project.masks.hide(turn.text) != turn.text
    return f"{turn.speaker or turn.role}: {turn.text if whole else line.text}"


def _settle(row: MemoryRow, supported: bool, unsure: bool) -> None:
    row.supported = supported
    for way in row.otherwise:
        way.supported = supported
    if unsure:
        row.otherwise.append(MemoryOutcome(states=row.states, supported=not supported))


def _telling(trial: Trial, user: User, text: str) -> Iterator[str]:
    """The turns that tell one of the text's secrets."""
    masks = trial.project.masks
    own = {mask[0] for mask in MASK.finditer(masks.for_a_judge(text)) if mask["number"] != "0"}
    for turn in user.turns.values() if own else ():
        if any(mask in masks.for_a_judge(turn.text) for mask in own):
            yield f"{turn.speaker or turn.role}: {turn.text}"


def _in_other_language(trial: Trial, user: User, text: str) -> bool:
    """Only English and Chinese are told apart. What the user said in the other does not count."""
    if user.language.startswith("zh"):
        words = re.findall("[A-Za-z]{2,}", text)
        other = len(words) >= _FEWEST_WORDS and len(re.findall(f"[{HAN}]", text)) < len(words)
    else:
        other = user.language.startswith("en") and is_chinese(text)
    if not other or trial.gold(user).is_verbatim(text):
        return False
    return not any(key(text) in key(turn.text) for turn in user.turns.values())
