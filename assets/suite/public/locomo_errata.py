"""Corrections to LoCoMo's gold, from the `errors.json` of the locomo-audit project.

It lists 156 errors, which a model found and people reviewed. Each of those questions takes the
audit's evidence. One whose answer is at fault takes the audit's answer, or is no longer a task if
the audit gives only a remark. The suite's hash changes, so results with and without errata are
never compared.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from memcheckup.assets.suite.public.common import Remarks, expecting, records
from memcheckup.errors import InputError
from memcheckup.lang import N_

ANSWERS = "corrected answers"
"""The key under which a question gains its accepted answers. There may be none."""

_ID = re.compile(r"locomo_(\d+)_qa(\d+)")
_ASIDE = re.compile(r"\s*\([^()]*\)")
_ROUGHLY = r"approximately\s+"
# The audit often gives a remark on the question in place of an answer to it.
_REMARK = re.compile(
    r"\b(?:transcript|evidence|question|golden|cannot|not|never|unknown|unspecified|unnamed)\b"
    r"|;|\. \w",
    re.IGNORECASE,
)
_FALSE_PREMISE = re.compile(r"\((?:but|not)\b")


def apply(
    path: Path, text: str, questions: Sequence[Sequence[dict[str, Any]]], remarks: Remarks
) -> None:
    """Correct the questions, which are listed by conversation, in place."""
    entries = records(path, text)
    if not entries:
        raise InputError.at(path, None, "there are no errata in it. Name the audit's errors.json.")
    applied = changed = 0
    for number, entry in enumerate(entries, 1):
        with expecting(path, f"erratum {number}", "the LoCoMo audit"):
            name = str(entry["question_id"])
            item = _question(name, entry, questions)
            if item is None:
                remarks.add(N_("errata not applied, as the file lacks their question"), name)
                continue
            applied += 1
            item["evidence"] = [str(turn) for turn in entry["correct_evidence"]]
            if entry["error_type"] == "WRONG_CITATION":
                continue
            answers = item[ANSWERS] = _answers(entry["error_type"], str(entry["correct_answer"]))
            changed += bool(answers)
            if not answers:
                remarks.add(N_("tasks left out, as the errata leave no answer to check"), name)
    if not applied:
        message = "no erratum is about a question of this suite. Remove `errata`, or correct it."
        raise InputError.at(path, None, message)
    remarks.say(
        N_(
            "LoCoMo's errata ({file}) are applied: {applied} questions have the audit's "
            "evidence, and {changed} of them its answer. Scores differ from those on the "
            "original.",
            file=path.name,
            applied=applied,
            changed=changed,
        )
    )


def _question(
    name: str, entry: dict[str, Any], questions: Sequence[Sequence[dict[str, Any]]]
) -> dict[str, Any] | None:
    """The question that an erratum is about.

    Ids count from the start of the full set, so in an excerpt the wording decides.
    """
    place = _ID.fullmatch(name)
    alike = {
        (conversation, at): item
        for conversation, items in enumerate(questions)
        for at, item in enumerate(items)
        if str(item["question"]).strip() == entry["question"].strip()
    }
    if place and (exact := alike.get((int(place[1]), int(place[2])))):
        return exact
    same = [item for item in alike.values() if str(item.get("answer")) == entry["golden_answer"]]
    return same[0] if len(same) == 1 else None


def _answers(kind: str, written: str) -> tuple[str, ...]:
    bare = _ASIDE.sub("", written).strip().rstrip(".")
    if kind == "AMBIGUOUS" or _FALSE_PREMISE.search(written) or _REMARK.search(bare) or not bare:
        return ()
    dates = re.findall(rf"\({_ROUGHLY}([^()]*\d{{4}})\)", written)
    return (re.sub(f"^{_ROUGHLY}", "", bare, flags=re.IGNORECASE), *dates)
