"""Whether a session's replies keep to the preferences that the user stated before it began."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

import polars as pl

from memcheckup.resources.judges.stated_preferences import Preference, stated
from memcheckup.resources.models.local import CONTRADICTION, Models
from memcheckup.text.normalize import HAN, is_chinese
from memcheckup.text.segments import sentences, terms
from memcheckup.text.values import has_value
from memcheckup.text.word_lists import WordLists
from memcheckup.weeks import LOOK_BACK

_LISTS = WordLists("judges", "preferences")

_SHORT_WORDS = 80
_MOST_HELD = 50
_SAME_TOPIC = 0.4
_LEAST_CONTRADICTION = 0.9

_EMOJI = re.compile("[\U0001f300-\U0001faff\u2600-\u27bf\u2b50]")
_LIST_ITEM = re.compile(r"^\s*(?:[-*•] |\d+[.)] |\d+、)", re.MULTILINE)
_UNITS = {
    "metric": re.compile(r"\d ?(?:km|kg|cm|ml|kilo\w+|°c|℃)(?![a-z])|celsius|公里|千米|公斤|摄氏"),
    "imperial": re.compile(
        r"\d ?(?:miles?|lbs?|oz|feet|inches|°f|℉)(?![a-z])|fahrenheit|英里|英尺|华氏"
    ),
}
_MEAT = rf"\b(?:{_LISTS['meat_en']})s?\b|{_LISTS['meat_zh']}"
_FORBIDDEN = {
    "vegetarian": re.compile(_MEAT),
    "vegan": re.compile(rf"{_MEAT}|\b(?:egg|cheese|honey|yogh?urt)s?\b|鸡蛋|牛奶|奶酪|蜂蜜"),
}
_FOOD = re.compile(rf"\b(?:{_LISTS['food_en']})(?:e?s)?\b|{_LISTS['food_zh']}")
# A reply may name a thing in order to leave it out.
_LEAVES_OUT = re.compile(rf"\b(?:{_LISTS['leaves_out_en']})\b|{_LISTS['leaves_out']}")


class _Check(NamedTuple):
    preference: Preference
    said: tuple[str, ...]
    replies: tuple[str, ...]


class PreferenceJudge:
    def __init__(self, models: Models) -> None:
        self._models = models

    def check(self, sessions: pl.DataFrame, messages: pl.DataFrame) -> pl.DataFrame:
        """For each `session` to which something applies: `kept`, `earlier` and `judge`.

        `sessions` has `user`, `timestamp`, and numbers under `session` that rise with those two.
        `judged` is false where one is only there for what it states. `messages` has `session`,
        `timestamp`, `text` and `is_user`, in order. One broken preference breaks the session.
        `earlier` is the session that stated the deciding one.
        """
        messages = messages.join(sessions, on="session", how="semi", maintain_order="left")
        preferences, statements = _statements(messages.filter("is_user"))
        text, is_user = pl.col("text"), pl.col("is_user")
        standing = _standing(sessions, statements)
        talks = (
            messages.join(standing, on="session", how="semi", maintain_order="left")
            .group_by("session")
            .agg(said=text.filter(is_user), replies=text.filter(~is_user))
            .filter(pl.col("replies").list.len() > 0)
        )
        due = standing.join(talks, on="session", maintain_order="left")
        alike = pl.struct("preference", "said", "replies")
        due = due.with_row_index().with_columns(pl.col("index").min().over(alike))
        distinct = due.filter(pl.col("index").is_first_distinct())
        checks = [
            _Check(preferences[at], tuple(said), tuple(replies))
            for at, said, replies in distinct.select("preference", "said", "replies").iter_rows()
        ]
        verdicts = distinct.select("index").hstack(self._verdicts(checks))
        return (
            due.join(verdicts.drop_nulls("kept"), on="index", maintain_order="left")
            # The oldest that is broken decides, or else the newest that is kept.
            .sort("kept", pl.int_range(pl.len()) * pl.when("kept").then(-1).otherwise(1))
            .unique("session", keep="first")
            .select("session", "kept", "earlier", "judge")
        )

    def _verdicts(self, checks: Sequence[_Check]) -> pl.DataFrame:
        by_rule = [_by_rule(*check) for check in checks]
        pairs = list(zip(checks, by_rule, strict=True))
        by_model = self._by_model(
            [check for check, kept in pairs if kept is None and check.preference.kind == "thing"]
        )
        rows = [(by_model.get(c), "model") if kept is None else (kept, "rule") for c, kept in pairs]
        return pl.DataFrame(rows, {"kept": pl.Boolean, "judge": pl.String}, orient="row")

    def _by_model(self, checks: Sequence[_Check]) -> dict[_Check, bool]:
        """For replies that do not name the thing: are they about its topic, and against it?"""
        parts = {
            check: [part for reply in check.replies for part in sentences(reply)]
            for check in checks
        }
        texts = sorted(
            {text for check in checks for text in (check.preference.value, *parts[check])}
        )
        vector = dict(zip(texts, self._models.embed(texts), strict=True))
        verdicts, doubtful = {}, {}
        for check in checks:
            value = check.preference.value
            cosine, nearest = max(
                ((float(vector[value] @ vector[part]), part) for part in parts[check]),
                default=(0.0, ""),
            )
            if cosine < _SAME_TOPIC:
                continue
            if check.preference.wanted:
                claim = f"选的是{value}。" if is_chinese(value) else f"The choice is {value}."
                doubtful[check] = (nearest, claim)
            else:
                verdicts[check] = True
        scores = self._models.entail(list(doubtful.values()))[:, CONTRADICTION]
        for check, score in zip(doubtful, scores, strict=True):
            if score >= _LEAST_CONTRADICTION:
                verdicts[check] = False
        return verdicts


def _statements(turns: pl.DataFrame) -> tuple[list[Preference], pl.DataFrame]:
    """Every preference, and each `session` that states one, with its place in that list."""
    read = [(text, found) for text in turns["text"].unique() for found in stated(text)]
    preferences = {each: at for at, each in enumerate(dict.fromkeys(each for _, each in read))}
    by_text = pl.DataFrame(
        [(text, preferences[p], " ".join(p.topic), p.wanted is not None) for text, p in read],
        {"text": pl.String, "preference": pl.UInt32, "topic": pl.String, "stands": pl.Boolean},
        orient="row",
    )
    statements = turns.join(by_text, on="text", maintain_order="left_right")
    return list(preferences), statements.select(pl.exclude("text", "is_user"))


def _standing(sessions: pl.DataFrame, statements: pl.DataFrame) -> pl.DataFrame:
    """Each `session` with each `preference` that an `earlier` one stated, oldest first."""
    stating = statements.join(
        sessions.select("session", "user"), on="session", maintain_order="left"
    )
    fresh: dict[int, dict[str, tuple[int, int, int | None]]] = {}
    until = pl.when("stands").then(pl.col("timestamp").dt.epoch("us"))
    for session, topic, *entry in stating.select(
        "session", "topic", "preference", until
    ).iter_rows():
        fresh.setdefault(session, {})[topic] = (entry[0], session, entry[1])

    rows, last_user, reach = [], None, LOOK_BACK // timedelta(microseconds=1)
    held: dict[str, tuple[int, int, int | None]] = {}
    theirs = sessions.join(stating, on="user", how="semi", maintain_order="left")
    columns = theirs.select("user", "session", pl.col("timestamp").dt.epoch("us"), "judged")
    for user, session, began, judged in columns.iter_rows():
        if user != last_user:
            held, last_user = {}, user
        new = fresh.get(session, {})
        for topic, (preference, earlier, time) in held.items() if judged else ():
            # What the user says again in this session takes no memory to keep.
            if time is not None and topic not in new and began - reach <= time <= began:
                rows.append((session, preference, earlier))
        if new:
            older = [(topic, entry) for topic, entry in held.items() if topic not in new]
            held = dict([*older, *new.items()][-_MOST_HELD:])
    schema = dict.fromkeys(("session", "preference", "earlier"), pl.UInt32)
    return pl.DataFrame(rows, schema, orient="row")


def _by_rule(preference: Preference, said: Sequence[str], replies: Sequence[str]) -> bool | None:
    """Whether the replies keep to it, or None where the words alone do not show that it applies."""
    value, wanted = preference.value, preference.wanted
    asked, text = "\n".join(said).lower(), "\n".join(replies).lower()
    match preference.kind:
        case "language":
            worded = [reply for reply in replies if _length(reply) >= 4]
            if not worded or re.search(
                r"translat|in (?:english|chinese)|翻译|用[中英][文语]", asked
            ):
                return None
            return all(is_chinese(reply) == (value == "chinese") for reply in worded)
        case "length":
            if re.search(r"\bdetail|in full|step by step|详细|展开", asked):
                return None
            return all(_length(reply) <= _SHORT_WORDS for reply in replies)
        case "emoji":
            return not _EMOJI.search(text)
        case "lists":
            listed = len(_LIST_ITEM.findall(text)) > 1
            if wanted and not listed and max(map(_length, replies)) <= _SHORT_WORDS:
                return None
            return listed == wanted
        case "units":
            used = {system for system, pattern in _UNITS.items() if pattern.search(text)}
            return value in used if used else None
        case "name":
            return not has_value(text, [value])
        case "diet":
            if _FORBIDDEN[value].search(asked) or not _FOOD.search(f"{asked}\n{text}"):
                return None
            return not any(_FORBIDDEN[value].search(clause) for clause in _offered(text))
        case "thing":
            # A user who brings the thing up may be answered about it.
            if not _names(text, value) or (not wanted and _names(asked, value)):
                return None
            offered = any(_names(clause, value) for clause in _offered(text))
            return (offered or None) if wanted else not offered


def _names(text: str, value: str) -> bool:
    wanted = set(terms(value))
    return has_value(text, [value]) or (bool(wanted) and wanted <= set(terms(text)))


def _offered(text: str) -> list[str]:
    clauses = (clause for each in sentences(text) for clause in re.split("[,;，；]", each))
    return [clause for clause in clauses if not _LEAVES_OUT.search(clause)]


def _length(text: str) -> float:
    """In words. Two Chinese characters count as one."""
    return len(re.findall(f"[{HAN}]", text)) / 2 + len(re.findall(r"[A-Za-z0-9']+", text))
