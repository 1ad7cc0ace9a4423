"""Recognizes records that hold several messages, and the column names that chat products use."""

from collections.abc import Collection
from dataclasses import dataclass

from memcheckup.readers.records import fold
from memcheckup.settings.logs import LogSettings

CHATGPT = "mapping"
FASTGPT = ("对话详情", "對話詳情", "conversation details", "chat details")
_DIALOGUES = (CHATGPT, *FASTGPT)
_QUESTIONS = (
    *("query", "question", "user_message", "user_input", "user_query", "prompt", "input"),
    "message",
    *("问题", "提问", "用户提问", "用户问题"),
)
_ANSWERS = (
    "answer",
    "response",
    "reply",
    *(
        f"{who}_{what}"
        for who in ("assistant", "bot", "ai")
        for what in ("message", "response", "reply")
    ),
    "completion",
    "output",
    "回答",
    "答案",
    "回复",
)
_COLUMNS = {
    "user_id": (
        "end_user_id",
        "from_end_user_id",
        "from_account_id",
        "user",
        "使用者",
        "用户",
        "用户 ID",
    ),
    "session_id": ("conversation_id", "chat_id", "会话 ID", "會話 ID"),
    "timestamp": (
        "created_at",
        "create_time",
        "created_time",
        "time",
        "创建时间",
        "建立時間",
        "时间",
    ),
    "text": _QUESTIONS,
    "feedback": ("user_rating", "rating", "user_feedback", "feedbacks", "用户反馈", "使用者回饋"),
}
NAMES = frozenset(
    fold(name) for names in (_DIALOGUES, _ANSWERS, *_COLUMNS.values()) for name in names
)
"""The column names by which such a table's header is recognized."""


@dataclass(frozen=True)
class Layout:
    """Where the fields are in a record that holds a dialogue, or a question and its answer."""

    messages: str | None
    answer: str | None
    """The path to the record's list of messages, or else the path to its reply."""
    paths: dict[str, tuple[str, ...]]
    """The paths to try for each of our columns."""


def layout_of(keys: Collection[str], settings: LogSettings) -> Layout | None:
    """The layout of records with these keys, or None if each record is one message."""
    names, columns = set(map(fold, keys)), settings.columns

    def present(*paths: str) -> tuple[str, ...]:
        return tuple(p for p in paths if not names.isdisjoint({fold(p), fold(p.split(".")[0])}))

    if present(columns.role) and not (settings.messages or settings.answer):
        return None
    paths = {name: present(path) for name, path in settings.own.items()}
    for name, path in columns.model_dump().items():
        others = () if name in columns.model_fields_set else _COLUMNS.get(name, ())
        if name == "feedback" and settings.messages not in (None, *_DIALOGUES):
            others = ()  # In a log of one's own, a rating may be on any scale.
        # Dify's feedback is an object.
        paths[name] = present(*[f"{path}.rating"] * (name == "feedback"), path, *others)
    if messages := settings.messages or next(iter(present(*_DIALOGUES)), None):
        # Older exports of ChatGPT name a conversation only so.
        paths["session_id"] += ("id",) * (messages == CHATGPT)
        return Layout(messages, None, paths)
    # Beside its query, Dify has the whole prompt in `message`.
    paths["text"] = paths["text"][:1]
    answer = settings.answer or (paths["text"] and next(iter(present(*_ANSWERS)), None))
    return Layout(None, answer, paths) if answer else None
