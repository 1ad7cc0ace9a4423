"""Splits a record that holds a dialogue, or a question and its answer, into a row per message."""

from collections.abc import Iterable, Iterator
from typing import Any

from memcheckup.assets.online.formats.layouts import CHATGPT, FASTGPT, Layout, layout_of
from memcheckup.assets.online.formats.messages import messages_in, question_in, words
from memcheckup.assets.online.formats.values import BLANKS, label, roles
from memcheckup.assets.online.traces.spans import objects
from memcheckup.files import digest
from memcheckup.readers.records import NOT_A_MESSAGE, Fields, Record, first_of, fold, lookup, parsed
from memcheckup.settings.logs import OWN_COLUMN, LogSettings

# What a dialogue says of itself as a whole holds once, at its end, and not for every message.
_AT_THE_END = ("task_completed", "feedback", "retrieved")
_OTHER_NAMES = {
    "role": ("obj", "from", "sender", "author.role"),
    "text": ("content", "value", "parts"),
}
_THUMBS = {
    "good": ("用户赞同反馈", "user_good_feedback"),
    "bad": ("用户反对反馈", "user_bad_feedback"),
}
_NO_ROLES = {"id", "dataid", "time", *_OTHER_NAMES["text"]}


def message_rows(
    records: Iterable[Record], layout: Layout, settings: LogSettings
) -> Iterator[Record]:
    """One record for each message, under our column names. Faulty records pass through."""
    dialogues = _Dialogues(settings)
    for line, record in records:
        if isinstance(record, str):
            yield line, record
            continue
        outer = _cells(record, layout)
        if layout.answer:
            yield from ((line, row) for row in _pair(record, layout.answer, outer))
            continue
        listed = parsed(lookup(record, str(layout.messages)))
        if isinstance(listed, dict) and layout.messages == CHATGPT:
            rows = _branch(listed, record.get("current_node"))
            outer["timestamp"] = outer["timestamp"] or record.get("create_time")
        elif isinstance(listed, dict | list):
            listed = list(listed.values()) if isinstance(listed, dict) else listed
            rows = dialogues.read(listed, _thumbs(record, outer))
            if layout.messages in FASTGPT and not layout.paths["session_id"]:
                # Its older exports have no id for a dialogue.
                opening = [words(row.get("text")) for row in rows[:1]]
                outer["session_id"] = digest(outer["timestamp"], opening)
        else:
            fault = f"there is no list at '{layout.messages}'. Check logs.messages."
            yield line, outer if listed is None and outer["role"] is not None else fault
            continue
        dialogues.complete(rows, outer)
        yield from ((line, row) for row in rows or [NOT_A_MESSAGE])


def _cells(record: Fields, layout: Layout) -> Fields:
    cells = {name: first_of(record, *paths) for name, paths in layout.paths.items()}
    if isinstance(given := parsed(cells["feedback"]), list):
        # Dify lists what the user and any administrator gave.
        own = (one for one in given if lookup(one, "from_source") != "admin")
        cells["feedback"] = next((lookup(one, "rating") or one for one in own), None)
    return cells


def _at_the_end(cells: Fields) -> list[str]:
    return [name for name in cells if name in _AT_THE_END or name.startswith(OWN_COLUMN)]


def _thumbs(record: Fields, outer: Fields) -> dict[str, str]:
    """FastGPT's feedback by message id.

    Its lists of likes and dislikes are removed from `outer`.
    """
    apart = {word: parsed(first_of(record, *names)) for word, names in _THUMBS.items()}
    given = apart if any(apart.values()) else parsed(outer["feedback"])
    if not isinstance(given, dict) or not given.keys() <= {"good", "bad"}:
        return {}
    outer["feedback"] = None
    return {
        str(one.get("chatItemId")): word
        for word in ("good", "bad")
        for one in objects(given.get(word))
    }


def _pair(record: Fields, answer: str, cells: Fields) -> list[Fields]:
    """The rows for a question and its answer.

    Both get the record's time, and the question sorts first.
    """
    reply = lookup(record, answer)
    if isinstance(reply, dict):
        reply = "".join(message.text for message in messages_in(reply, "assistant")[-1:])
    # The assistant may open a conversation.
    opens = reply and not cells["text"]
    asked = NOT_A_MESSAGE if opens else {"role": "user", "text": question_in(cells["text"])}
    question = cells | dict.fromkeys(_at_the_end(cells)) | asked
    return [question, cells | {"role": "assistant", "text": reply}]


def _branch(nodes: Fields, current: Any) -> list[Fields]:
    """The rows of a ChatGPT dialogue.

    Its edits and regenerated replies form a tree, and only the path that the user kept gives
    messages.
    """
    path: dict[str, Any] = {}
    at = current if isinstance(current, str) and current in nodes else next(reversed(nodes), None)
    while isinstance(at, str) and at in nodes and at not in path:
        path[at] = lookup(nodes[at], "message")
        at = lookup(nodes[at], "parent")
    rows = [_chatgpt_row(message) for message in reversed(path.values()) if message]
    return rows + [dict(NOT_A_MESSAGE) for key in nodes if key not in path]


def _chatgpt_row(message: Any) -> Fields:
    text = words(lookup(message, "content.parts"))
    hidden = lookup(message, "metadata.is_visually_hidden_from_conversation")
    # What is addressed to a tool, such as a note for its memory, is not shown.
    if hidden or not text or lookup(message, "recipient") not in (None, "all"):
        return dict(NOT_A_MESSAGE)
    role, time = lookup(message, "author.role"), lookup(message, "create_time")
    return {"role": role, "text": text, "timestamp": time}


class _Dialogues:
    def __init__(self, settings: LogSettings) -> None:
        self._settings, self._roles = settings, roles(settings.values)
        self._paths = settings.columns.model_dump() | settings.own
        self._named = settings.columns.model_fields_set
        self._single = settings.model_copy(update={"messages": None})
        self._no_roles = _NO_ROLES | {fold(path.split(".")[0]) for path in self._paths.values()}

    def read(self, messages: list[Any], thumbs: dict[str, str]) -> list[Fields]:
        rows = []
        for message in messages:
            rows += self._rows(message)
            if thumbs and (thumb := thumbs.get(str(lookup(message, "id")))):
                rows[-1]["feedback"] = thumb
        # Only where no field could be a role under a name that is not known.
        keys = {fold(key) for one in messages if isinstance(one, dict) for key in one}
        roleless = all(row["role"] is None for row in rows) and "role" not in self._named
        for place, row in enumerate(rows if roleless and keys <= self._no_roles else ()):
            row["role"] = ("user", "assistant")[place % 2]
        return rows

    def _rows(self, message: Any) -> list[Fields]:
        row = {name: lookup(message, path) for name, path in self._paths.items()}
        if row["role"] is not None and row["text"] is not None:
            return [row]
        for name, others in _OTHER_NAMES.items():
            if row[name] is None and name not in self._named:
                row[name] = first_of(message, *others)
        if row["role"] is not None:
            return [row]
        if isinstance(message, dict) and (pair := layout_of(message, self._single)) and pair.answer:
            return _pair(message, pair.answer, _cells(message, pair))
        # Such as LangChain's. Words that name no role get none.
        found = messages_in(message, "")
        return [row | {"role": one.role or None, "text": one.text} for one in found] or [row]

    def complete(self, rows: list[Fields], outer: Fields) -> None:
        """Copy the dialogue's own fields, such as its user and time, to its messages."""
        spoken = [
            row
            for row in rows
            if row.get("text") and self._roles.get(label(str(row["role"])), "skip") != "skip"
        ]
        timed = _keep_order(rows, outer["timestamp"])
        for row in rows:
            for name in ("user_id", "session_id", "version", "simulated"):
                # The dialogue's ids win: `id` on a message is the message's own.
                if outer[name] is not None and (row.get(name) is None or name == "session_id"):
                    row[name] = outer[name]
        for last in spoken[-1:]:
            last.update(
                {name: outer[name] for name in _at_the_end(outer) if last.get(name) is None}
            )
        dialogue = hash((str(outer["user_id"]), str(outer["session_id"])))
        for place, row in enumerate(() if timed else spoken):
            said = hash((str(row["role"]), words(row["text"])))
            row |= {"dialogue": dialogue, "said": said, "place": place}


def _keep_order(rows: list[Fields], opened: Any) -> bool:
    """Messages that have no time, or share one, are set a microsecond apart in the list's order.

    Returns whether any has a time of its own.
    """
    timed = [row.get("timestamp") not in (None, *BLANKS) for row in rows]
    first = timed.index(True) if any(timed) else 0
    time, after = rows[first]["timestamp"] if any(timed) else opened, -first - 1
    for row, has_time in zip(rows, timed, strict=True):
        after += 1
        if has_time and row["timestamp"] != time:
            time, after = row["timestamp"], 0
        row |= {"timestamp": time, "after": after}
    return any(timed)
