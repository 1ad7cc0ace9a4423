"""Replays Memora's operations into facts, both those true at the end and those that ended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from memcheckup.assets.suite.public.common import Remarks
from memcheckup.contract import Turn
from memcheckup.lang import N_
from memcheckup.schema.suite import Fact
from memcheckup.text.segments import terms

Slot = tuple[str, ...]
"""What a fact is about. A later fact in the same slot replaces it."""

_LIKED = {
    "genres": "the {} genre",
    "topics": "books about {}",
    "decades": "music from the {}",
    "climates": "{} climates",
}
_LOGS = ("food_expenses", "step_tracker")
# A document's entry was said in a turn that has this share of its terms.
_SPOKEN = 0.5


@dataclass(frozen=True)
class _Claim:
    slot: Slot
    statement: str
    value: str
    type: str = "fact"


class FactHistory:
    """One persona's facts, built up by replaying their sessions in order."""

    def __init__(self, persona: str, remarks: Remarks) -> None:
        self.facts: dict[str, Fact] = {}
        self.slots: dict[str, Slot] = {}
        self.stated: dict[str, list[str]] = {}
        """The facts that each session states."""
        self.ended: dict[str, list[str]] = {}
        """The facts that each session replaces or withdraws."""
        self.complete = True
        self._persona, self._remarks = persona, remarks
        self._current: dict[Slot, str] = {}
        self._ids: dict[tuple[Slot, str], str] = {}
        self._documents: dict[str, set[_Claim]] = {}
        self._session = ""
        self._shared: Sequence[Turn] = ()

    def replay(self, record: dict[str, Any], shared: Sequence[Turn]) -> None:
        """Apply one session's operation. `shared` are the turns marked as telling of it."""
        operation, details = record.get("operation"), record.get("operation_details") or {}
        if not operation or record.get("session_type") == "no_memory":
            return
        self._session, self._shared = str(record["session_id"]), shared
        if details.get("content_data"):
            self._document(str(details["item"]), details["content_data"])
            return
        claim = _claim(record["session_type"], details)
        if claim is None or operation not in ("add", "update", "delete"):
            self.complete = False
            self._remark(N_("operations of an unknown kind left out"))
        elif operation == "delete":
            self._end(claim.slot, None)
        else:
            if operation == "add" and claim.slot[0] in _LOGS:
                # A second coffee on one day replaces nothing.
                self._current.pop(claim.slot, None)
            if operation == "update" and claim.slot[0] == "calendar_event":
                self._remark(
                    N_("calendar moves read as restatements, as their dates are not spoken")
                )
            new = self._state(claim, 0)
            if details.get("old_item") not in (None, details["item"]):
                self._end((*claim.slot[:-1], str(details["old_item"])), new)

    def withdraw(self, id_: str) -> None:
        self.facts[id_] = replace(self.facts[id_], withdrawn=True)

    def _document(self, name: str, content: dict[str, Any]) -> None:
        """Each session gives the whole document as it then stands."""
        claims = _entries(name, content)
        before = self._documents.get(name, set())
        for claim in claims:
            if claim not in before:
                self._state(claim, _SPOKEN)
        for slot in sorted({claim.slot for claim in before} - {claim.slot for claim in claims}):
            if slot in self._current:
                self._end(slot, None)
        self._documents[name] = set(claims)

    def _state(self, claim: _Claim, least: float) -> str | None:
        wanted = set(terms(claim.value))
        shares = [len(wanted & {*terms(t.text)}) / max(len(wanted), 1) for t in self._shared]
        if not shares or (wanted and max(shares) < least):
            self._remark(N_("facts left out, as no turn tells of them"), claim.value)
            if claim.slot in self._current:
                self._end(claim.slot, None)
            return None
        best = [turn.id for turn, s in zip(self._shared, shares, strict=True) if s == max(shares)]
        if least or max(shares) < 1:
            best = [_naming(claim, self._shared, best)]
        # What is said again after it ended is the same fact: no memory could tell the two apart.
        once = claim.slot[0] in _LOGS
        key = (claim.slot, self._session if once else claim.statement)
        id_ = self._ids.setdefault(key, f"f{len(self._ids) + 1}")
        turns = (*(self.facts[id_].turns if id_ in self.facts else ()), *best)
        self.facts[id_] = Fact(id_, claim.statement, claim.value, type=claim.type, turns=turns)
        if self._current.get(claim.slot, id_) != id_:
            self._end(claim.slot, id_)
        self._current[claim.slot], self.slots[id_] = id_, claim.slot
        self.stated.setdefault(self._session, []).append(id_)
        return id_

    def _end(self, slot: Slot, successor: str | None) -> None:
        if (old := self._current.pop(slot, None)) is None:
            self._remark(N_("changes to something that was never stated"), slot[-1])
            return
        self.facts[old] = replace(self.facts[old], replaced_by=successor, withdrawn=not successor)
        self.ended.setdefault(self._session, []).append(old)

    def _remark(self, what: str, about: str = "") -> None:
        case = f"{self._persona}/{self._session}"
        self._remarks.add(what, f"{case} '{about[:30]}'" if about else case)


def _naming(claim: _Claim, shared: Sequence[Turn], tied: list[str]) -> str:
    """Of the turns that hold a value, the one nearest to the whole statement."""
    wanted = set(terms(claim.statement))
    turns = [turn for turn in shared if turn.id in tied]
    return max(turns, key=lambda turn: len(wanted & {*terms(turn.text)})).id


def _claim(kind: str, details: dict[str, Any]) -> _Claim | None:
    item, category = details["item"], details.get("category", kind)
    if kind == "preference":
        topic = details["subcategory"]
        verb = {"like": "likes", "dislike": "dislikes"}[details["preference"]]
        statement = f"The user {verb} {_LIKED.get(topic, '{}').format(item)}."
        return _Claim((kind, topic, str(item)), statement, str(item), "preference")
    if kind == "goal":
        topic = details["subcategory"]
        value = f"{item:,} steps" if topic == "daily_steps" else f"${item:,}"
        aim = f"walk {value} a day" if topic == "daily_steps" else f"spend under {value} on {topic}"
        return _Claim((kind, topic), f"The user's goal is to {aim}.", value, "constraint")
    if category == "food_expenses":
        value, topic = f"${item['amount']:,.2f}", item["expense_type"]
        slot = (category, topic, str(item.get("created_at")))
        return _Claim(slot, f"The user spent {value} on {topic}.", value, "event")
    if category == "step_tracker":
        value = f"{item['step_count']:,} steps"
        slot = (category, "steps", str(item.get("created_at")))
        return _Claim(slot, f"The user walked {value}.", value, "event")
    if category == "todo_list":
        job = item["description"]
        return _Claim((category, job), f"The user needs to {job[:1].lower()}{job[1:]}.", job)
    if category == "calendar_event":
        event = item["event_name"]
        return _Claim((category, event), f"The user has {event} coming up.", event, "event")
    return None


def _entries(name: str, content: dict[str, Any]) -> list[_Claim]:
    # "meeting_notes_2" is an id, which the user never says.
    document = name.rstrip("0123456789").replace("_", " ").replace("writeup", "").strip()
    claims = []
    for field, held in content.items():
        part = f"The {field.replace('_', ' ')} of the user's {document}"
        for entry in held if isinstance(held, list) else [held]:
            value = f"${entry:,}" if field == "budget" and isinstance(entry, int) else str(entry)
            value = value.rstrip(".")
            if isinstance(held, list):
                slot = ("document", name, field, value)
                claims.append(_Claim(slot, f"{part} include {value}.", value))
            elif entry not in (None, ""):
                claims.append(_Claim(("document", name, field), f"{part} is {value}.", value))
    return list(dict.fromkeys(claims))
