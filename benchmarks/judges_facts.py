"""The fact matcher against labelled pairs, the core suite and LoCoMo's observations."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judges_common import arguments, own_rows, reference, report

from memcheckup.resources.judges.facts import Candidate, FactMatcher, features
from memcheckup.resources.judges.subjects import guess_names
from memcheckup.suites import read_suite
from memcheckup.suites.model import Fact
from memcheckup.suites.source import find_suite

_NAMES = {"en": ["Maya"], "zh": ["小林"]}
_LABELLED = ("fact_pairs_statements.tsv", "fact_pairs.tsv", "fact_pairs_natural.tsv")
# In log odds. In cross-validation it takes false accepts to about 5%.
_CAUTION = 0.1


class Case(NamedTuple):
    text: str
    fact: Fact
    label: bool
    names: Sequence[str]


def _case(args: Namespace, row: dict[str, str], named: bool = True) -> Case:
    value, *aliases = row["values"].split(" | ")
    fact = Fact("f", row["statement"], value, tuple(aliases), row.get("type", "fact"))
    names = (
        _NAMES[row["language"]]
        if named
        else guess_names(args.models, fact.statement, row["memory"])
    )
    return Case(row["memory"], fact, row["label"] == "1", names)


def _bare(args: Namespace, case: Case) -> Case:
    """As a calibration row has it: no value, no type and no name."""
    names = guess_names(args.models, case.fact.statement, case.text)
    return Case(case.text, Fact(case.fact.id, case.fact.statement, ""), case.label, names)


def _candidates(matcher: FactMatcher, cases: Sequence[Case]) -> list[Candidate]:
    return [
        replace(candidate, text=at)
        for at, case in enumerate(cases)
        for candidate in matcher.candidates([case.text], [case.fact], case.names)
    ]


def _report(args: Namespace, name: str, cases: Sequence[tuple[str, Fact, bool, bool]]) -> None:
    for text, fact, label, verdict in cases:
        if args.errors and label != verdict:
            print("accepted" if verdict else "rejected", repr(text), repr(fact.statement))
    report(name, [case[2] for case in cases], [case[3] for case in cases])


def _measure(args: Namespace, matcher: FactMatcher, name: str, cases: Sequence[Case]) -> None:
    for way, own in (("with", cases), ("without", [_bare(args, case) for case in cases])):
        margins = matcher.weigh(_candidates(matcher, own))
        judged = [
            (*case[:3], margins.get((at, case.fact.id), 0) > 0) for at, case in enumerate(own)
        ]
        _report(args, f"{name}, {way} values", judged)


def _part(name: str, part: str, language: str) -> list[dict[str, str]]:
    return [row for row in own_rows(name) if (row["part"], row["language"]) == (part, language)]


def statements(args: Namespace, matcher: FactMatcher) -> None:
    """Hard pairs with no known name, model-written and model-labelled, split by fact."""
    for language in _NAMES:
        cases = [_case(args, row, False) for row in _part(_LABELLED[0], args.part, language)]
        _measure(args, matcher, f"statements, {language}", cases)


def pairs(args: Namespace, matcher: FactMatcher) -> None:
    """More hard pairs, with records and raw turns among them."""
    for language in _NAMES:
        cases = [_case(args, row) for row in _part(_LABELLED[1], args.part, language)]
        _measure(args, matcher, f"pairs, {language}", cases)


def natural(args: Namespace, matcher: FactMatcher) -> None:
    """Casual turns, extractors' rewrites and near misses, likewise split by fact."""
    for language in _NAMES:
        cases = [_case(args, row) for row in _part(_LABELLED[2], args.part, language)]
        _measure(args, matcher, f"natural, {language}", cases)


def past(args: Namespace, matcher: FactMatcher) -> None:
    """Whether a memory gives a fact as past, on the natural pairs."""
    cases = [
        (text, fact, row["kind"] == "past", bool(matcher.past([text], [fact], names)))
        for language in _NAMES
        for row in _part(_LABELLED[2], args.part, language)
        for text, fact, _, names in [_case(args, row)]
        if row["kind"] != "near"  # Those are of mixed kinds, some of them past.
    ]
    _report(args, "past", cases)


def weights(args: Namespace, matcher: FactMatcher) -> None:
    """Refit the weights in resources/judges/facts.py."""
    from sklearn.linear_model import LogisticRegression

    cases = [
        _case(args, row, name != _LABELLED[0])
        for name in _LABELLED
        for row in own_rows(name)
        if row["part"] == "fit"
    ]
    cases += [case._replace(fact=Fact("f", case.fact.statement, "")) for case in cases]
    asked = [c for c in _candidates(matcher, cases) if not c.reading.exact]
    rows = [features(*pair)[1:] for pair in zip(asked, matcher.scores(asked), strict=True)]
    model = LogisticRegression(class_weight="balanced", solver="newton-cholesky")
    model.fit(rows, [cases[candidate.text].label for candidate in asked])
    fitted = (model.intercept_[0] - _CAUTION, *model.coef_[0])
    print(f"_WEIGHTS = {tuple(round(float(weight), 2) for weight in fitted)}")


def rewordings(args: Namespace, matcher: FactMatcher) -> None:
    """Rewordings and near misses of the core suite's facts. Nothing is fitted on these."""
    users = {user.id: user for user in read_suite(find_suite("builtin:core", Path())).users}
    for language in _NAMES:
        cases = [
            Case(row["memory"], user.facts[row["fact"]], row["label"] == "1", user.names)
            for row in own_rows(f"core_rewordings_{language}.tsv")
            for user in [users[row["user"]]]
        ]
        _measure(args, matcher, f"rewordings, {language}", cases)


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
            cases.append(Case(text, fact, label, []))
    _measure(args, matcher, "memora", cases)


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
    runs = (statements, pairs, natural, past, weights, rewordings, turns, memora, observations)
    sets = {run.__name__: run for run in runs}
    args = arguments(__doc__, list(sets))
    sets[args.set](args, FactMatcher(args.models))
    print(f"NLI pairs: {args.models.nli_pairs}")


if __name__ == "__main__":
    main()
