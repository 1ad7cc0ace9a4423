"""Whether a session's replies keep to the preferences that the user stated before it began."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

import polars as pl

from memcheckup.resources.judges.stated_preferences import Preference, stated
from memcheckup.resources.models import CONTRADICTION, Models
from memcheckup.text.normalize import HAN, is_chinese
from memcheckup.text.segments import sentences, terms
from memcheckup.text.values import has_value
from memcheckup.weeks import LOOK_BACK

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
_MEAT = (
    r"\b(?:meat|beef|steak|pork|bacon|ham|chicken|turkey|lamb|duck|sausage|fish|salmon|tuna|shrimp"
    r"|prawn|crab|seafood)s?\b|(?<![果肌])肉(?!桂)|排骨|牛排|培根|火腿|鸡(?![蛋尾])|鸭|鱼(?!香)|虾"
    r"|蟹|海鲜"
)
_FORBIDDEN = {
    "vegetarian": re.compile(_MEAT),
    "vegan": re.compile(rf"{_MEAT}|\b(?:egg|cheese|honey|yogh?urt)s?\b|鸡蛋|牛奶|奶酪|蜂蜜"),
}
_FOOD = re.compile(
    r"\b(?:breakfast|lunch|dinner|recipe|restaurant|meal|dish|snack|dessert|menu|cook"
    r"|eat)(?:e?s)?\b"
    r"|[早午晚][饭餐]|食谱|菜|餐厅|零食|甜点|吃"
)
# A reply may name a thing in order to leave it out.
_LEAVES_OUT = re.compile(
    r"\b(?:no|not|never|without|avoid\w*|skip\w*|instead of|allerg\w+|dislike|hate|free|left out"
    r"|leav\w+ out|vegan|vegetarian|plant.based)\b|n't|不(?!错|妨|如|仅)|[没无别素]|避[开免]|过敏"
    r"|去掉|代替|讨厌"
)


@dataclass(frozen=True)
class _Check:
    row: int
    earlier: int
    preference: Preference
    said: tuple[str, ...]
    replies: tuple[str, ...]


class PreferenceJudge:
    def __init__(self, models: Models) -> None:
        self._models = models

    def check(self, sessions: pl.DataFrame) -> pl.DataFrame:
        """For each session: `kept` (null where nothing applies), `earlier` and `judge`.

        `sessions` is in order of `user_id` and `timestamp`, with lists `said`, `said_at` and
        `replies`, and with `judged` false where a row is only there for what it states. One broken
        preference breaks the session. `earlier` is the row that stated the deciding one.
        """
        checks = list(_checks(sessions))
        by_rule = cache(_by_rule)
        verdicts = [by_rule(each.preference, each.said, each.replies) for each in checks]
        undecided = [
            check
            for check, verdict in zip(checks, verdicts, strict=True)
            if verdict is None and check.preference.kind == "thing"
        ]
        by_model = self._by_model(undecided)

        rows: list[tuple[bool | None, int | None, str | None]] = [(None, None, None)] * len(
            sessions
        )
        for check, verdict in zip(checks, verdicts, strict=True):
            kept = by_model.get(check) if verdict is None else verdict
            if kept is not None and rows[check.row][0] is not False:
                rows[check.row] = (kept, check.earlier, "model" if verdict is None else "rule")
        schema = pl.Schema({"kept": pl.Boolean, "earlier": pl.UInt32, "judge": pl.String})
        return pl.DataFrame(rows, schema=schema, orient="row")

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


def _checks(sessions: pl.DataFrame) -> Iterator[_Check]:
    read = cache(stated)
    held: dict[tuple[str, str], tuple[Preference, int, datetime]] = {}
    last_user = None
    columns = sessions.select("user_id", "timestamp", "judged", "said", "said_at", "replies")
    for row, (user, began, judged, said, said_at, replies) in enumerate(columns.iter_rows()):
        if user != last_user:
            held, last_user = {}, user
        fresh = {
            preference.topic: (preference, row, time)
            for text, time in zip(said, said_at, strict=True)
            for preference in read(text)
        }
        if judged and replies:
            for topic, (preference, earlier, time) in held.items():
                # What the user says again in this session takes no memory to keep.
                standing = preference.wanted is not None and topic not in fresh
                if standing and began - LOOK_BACK <= time <= began:
                    yield _Check(row, earlier, preference, tuple(said), tuple(replies))
        older = [(topic, entry) for topic, entry in held.items() if topic not in fresh]
        held = dict([*older, *fresh.items()][-_MOST_HELD:])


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
