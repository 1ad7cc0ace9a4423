"""The fact matcher against labelled pairs, the core suite and LoCoMo's observations."""

import csv
import json
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from judges_common import arguments, reference, report

from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.suites import read_suite
from memcheckup.suites.model import Fact
from memcheckup.suites.source import find_suite

_DATA = Path(__file__).parent / "data"
_NAMES = {"en": ["Maya"], "zh": ["小林"]}


def _rows(name: str) -> list[dict[str, str]]:
    with (_DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _fact(row: dict[str, str]) -> Fact:
    value, *aliases = row["values"].split(" | ")
    return Fact("f", row["statement"], value, tuple(aliases), row.get("type", "fact"))


def _report(args: Namespace, name: str, cases: Sequence[tuple[str, Fact, bool, bool]]) -> None:
    for text, fact, label, verdict in cases:
        if args.errors and label != verdict:
            print("accepted" if verdict else "rejected", repr(text), repr(fact.statement))
    report(name, [case[2] for case in cases], [case[3] for case in cases])


def _judged(matcher: FactMatcher, row: dict[str, str]) -> tuple[str, Fact, bool, bool]:
    text, fact = row["memory"], _fact(row)
    verdict = bool(matcher.match([text], [fact], _NAMES[row["language"]]))
    return text, fact, row["label"] == "1", verdict


def _part(name: str, part: str, language: str) -> list[dict[str, str]]:
    return [row for row in _rows(name) if (row["part"], row["language"]) == (part, language)]


def pairs(args: Namespace, matcher: FactMatcher) -> None:
    """Hard pairs, model-written and model-labelled, split by fact."""
    for language in _NAMES:
        rows = _part("fact_pairs.tsv", args.part, language)
        _report(args, f"pairs, {language}", [_judged(matcher, row) for row in rows])


def natural(args: Namespace, matcher: FactMatcher) -> None:
    """Casual turns, extractors' rewrites and near misses, likewise split by fact."""
    for language in _NAMES:
        rows = _part("fact_pairs_natural.tsv", args.part, language)
        for name, turn in (("rewrites and near misses", False), ("turns", True)):
            cases = [_judged(matcher, row) for row in rows if (row["kind"] == "turn") == turn]
            _report(args, f"natural {name}, {language}", cases)


def past(args: Namespace, matcher: FactMatcher) -> None:
    """Whether a memory gives a fact as past, on the natural pairs."""
    cases = [
        (text, fact, row["kind"] == "past", bool(matcher.past([text], [fact], names)))
        for language, names in _NAMES.items()
        for row in _part("fact_pairs_natural.tsv", args.part, language)
        for text, fact in [(row["memory"], _fact(row))]
        if row["kind"] != "near"  # Those are of mixed kinds, some of them past.
    ]
    _report(args, "past", cases)


def weights(_: Namespace, matcher: FactMatcher) -> None:
    """Refit the weights in resources/judges/facts.py."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import StandardScaler

    asked = [
        (candidate, row["label"] == "1")
        for row in _rows("fact_pairs.tsv") + _rows("fact_pairs_natural.tsv")
        if row["part"] == "fit"
        for candidate in matcher.candidates([row["memory"]], [_fact(row)], _NAMES[row["language"]])
        if candidate.reading.has_value and not candidate.reading.exact
    ]
    candidates, labels = zip(*asked, strict=True)
    features = [
        (*scores, *candidate.reading.signs)
        for candidate, scores in zip(candidates, matcher.scores(candidates), strict=True)
    ]
    scaler = StandardScaler().fit(features)
    model = LogisticRegression(class_weight="balanced").fit(scaler.transform(features), labels)
    fitted = model.coef_[0] / scaler.scale_
    print(f"_WEIGHTS = {tuple(fitted.round(2).tolist())}")
    print(f"_BIAS = {model.intercept_[0] - fitted @ scaler.mean_:.2f}")


def rewordings(args: Namespace, matcher: FactMatcher) -> None:
    """Rewordings and near misses of the core suite's facts. Nothing is fitted on these."""
    users = {user.id: user for user in read_suite(find_suite("builtin:core", Path())).users}
    for language in _NAMES:
        cases = []
        for row in _rows(f"core_rewordings_{language}.tsv"):
            user = users[row["user"]]
            text, fact = row["memory"], user.facts[row["fact"]]
            verdict = bool(matcher.match([text], [fact], user.names))
            cases.append((text, fact, row["label"] == "1", verdict))
        _report(args, f"rewordings, {language}", cases)


def turns(args: Namespace, matcher: FactMatcher) -> None:
    """The core suite's raw turns against all facts of their user. Nothing is fitted on these."""
    users = read_suite(find_suite("builtin:core", Path())).users
    for language in _NAMES:
        cases = []
        for user in [user for user in users if user.language == language][::2]:
            said = [turn for turn in user.turns.values() if turn.role == "user"]
            facts = list(user.facts.values())
            found = matcher.match([f"{t.speaker}: {t.text}" for t in said], facts, user.names)
            cases += [
                (turn.text, fact, turn.id in fact.turns, (index, fact.id) in found)
                for index, turn in enumerate(said)
                for fact in facts
            ]
        _report(args, f"turns, {language}", cases)


def memora(args: Namespace, matcher: FactMatcher) -> None:
    """The turns of each change of preference against liking and disliking. Nothing is fitted."""
    cases = []
    for path in sorted(reference("memora").glob("*/conversations/*.json")):
        session = json.loads(path.read_text(encoding="utf-8"))
        if session["session_type"] != "preference":
            continue
        details = session["operation_details"]
        said = [t for t in session["conversation"] if t["speaker"] == "user_agent"]
        text = " ".join(turn["message"] for turn in said if turn["share_memory"])
        deleted = session["operation"] == "delete"
        for verb in [details["preference"]] if deleted else ["like", "dislike"]:
            fact = Fact("f", f"The user {verb}s {details['item']}.", str(details["item"]))
            label = not deleted and verb == details["preference"]
            cases.append((text, fact, label, bool(matcher.match([text], [fact], []))))
    _report(args, "memora", cases)


def observations(args: Namespace, matcher: FactMatcher) -> None:
    """LoCoMo's rewrites of turns, each against every evidence turn of its conversation."""
    path = reference("locomo/locomo10.json")
    samples = json.loads(path.read_text(encoding="utf-8"))
    users = read_suite(find_suite(str(path), Path())).users
    cases = []
    for number in [0] if args.part == "fit" else [1, 2]:
        user, facts = users[number], list(users[number].facts.values())
        rewrites = [
            (text, str(cited).replace("'", " ").replace(",", " ").split())
            for session in samples[number]["observation"].values()
            for items in session.values()
            for text, cited in items
        ]
        found = matcher.match([text for text, _ in rewrites], facts, user.names)
        cases += [
            (text, fact, fact.id in cited, (index, fact.id) in found)
            for index, (text, cited) in enumerate(rewrites)
            for fact in facts
        ]
    _report(args, "observations", cases)


def main() -> None:
    runs = (pairs, natural, past, weights, rewordings, turns, memora, observations)
    sets = {run.__name__: run for run in runs}
    args = arguments(__doc__, list(sets))
    sets[args.set](args, FactMatcher(args.models))
    print(f"NLI pairs: {args.models.nli_pairs}")


if __name__ == "__main__":
    main()
