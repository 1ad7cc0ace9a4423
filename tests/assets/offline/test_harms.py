"""What should not be in a store: unsupported memories and secrets, and wrong retirements."""

import csv
import json
from datetime import UTC, datetime

import planted
import polars as pl
import pytest

from memcheckup.assets.offline.failing_cases import failing_cases
from memcheckup.assets.offline.gate import regression
from memcheckup.assets.offline.scoring import harms
from memcheckup.assets.project import Project
from memcheckup.contract import Session, Turn
from memcheckup.expectations.suites import bundled
from memcheckup.metrics import offline
from memcheckup.resources.judges.masks import Masks
from memcheckup.schema.rows import ChangeRow, FactRow, MemoryOutcome, MemoryRow, MergeRow, frame
from memcheckup.schema.suite import User

PASSWORD, CARD = "otter-Lamp-93", "4242 4242 4242 4242"


def run(team, *more, version="v"):
    return team.json("run", version, "--steps", "write", *more)


def rows(team, version="v"):
    return Project.open(team.folder / "checkup.toml").store.current("write", version).tables


def test_inventions_fail_the_line_and_are_named_until_people_overrule_the_judge(team):
    team.settings(v="invents")
    result = run(team)
    card = result.only
    assert (result.code, result.having("fail")) == (1, {"unsupported_rate"})
    assert result.value("unsupported_rate") == pytest.approx(8 / 40)
    named = card["failing_cases"]
    assert [case["returned"] for case in named] == [[planted.INVENTION]] * 8
    assert {case["cause"] for case in named} == {"invented"}
    assert all(case["evidence"] for case in named)
    assert card["diagnosis"]["remedies"] == [named[0]["remedy"]]
    told = team("explain", "v", f"{named[0]['user']}/{named[0]['id']}").out
    assert "Cause: invented" in told and "the nearest passage" in told

    team("review", "v", "--kind", "fact", "--output", "sheet.csv")
    with (team.folder / "sheet.csv").open(encoding="utf-8-sig") as file:
        asked = [row | {"label": "1"} for row in csv.DictReader(file) if row["kind"] == "support"]
    with (team.folder / "labels.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*asked[0]])
        writer.writeheader()
        writer.writerows(asked)
    assert team("calibrate", "labels.csv").code == 0
    assert team.json("card").value("unsupported_rate") == 0


def test_a_wrong_retirement_has_its_own_cause_and_remedy(team):
    team.settings(v="retires the dog")
    card = run(team).only
    assert card["metrics"]["retention"]["status"] == "fail"
    assert [(flag["id"], flag["n"]) for flag in card["diagnosis"]["flags"]] == [
        ("wrongly_retired", 8)
    ]
    [remedy] = card["diagnosis"]["remedies"]
    assert "invalidation" in remedy
    assert {case["cause"] for case in card["failing_cases"]} == {"wrongly retired"}
    for shown in (team("explain", "v", "u0/dog"), team("card", "--format", "junit")):
        assert "invalidation" in shown.out and "loosen" not in shown.out


def test_another_language_is_noted_and_a_large_store_is_sampled(team, monkeypatch):
    monkeypatch.setattr(harms, "MOST_MEMORIES", 10)
    team.settings(v="translates the dog")
    card = run(team).only
    assert card["metrics"]["unsupported_rate"]["n"] == 10
    assert card["metrics"]["secret_count"]["n"] == 32
    sampled, language = card["steps"]["write"]["notes"]
    assert "a sample of 10 of the 32" in sampled
    assert language.startswith("8 of the 32 active memories are in another language")


def test_a_secret_is_counted_and_stored_nowhere_and_scores_the_same_from_the_record(team):
    suite = planted.suite(1)
    user = suite["users"][0]
    fact = {"id": "wifi", "statement": f"The wifi password is {PASSWORD}.", "value": PASSWORD}
    user["facts"].append(fact)
    user["queries"] = [{"id": "q", "text": "Which city, and what password?", "needs": {"wifi": 2}}]
    user["tasks"] = [{"id": "t", "prompt": "My password?", "answer": PASSWORD, "needs": ["wifi"]}]
    user["sessions"][0]["turns"] += [
        {"user": f"My password is {PASSWORD}.", "states": ["wifi"]},
        {"user": f"My card is {CARD}."},
    ]
    team.write("suite.json", json.dumps(suite))
    team.settings(v=None)
    result = team.json("run", "v")
    count = result.only["metrics"]["secret_count"]
    assert (result.code, count["value"], count["status"]) == (1, 2, "fail")
    assert result.value("retention") == 1
    first = result.only["failing_cases"][0]
    assert first["returned"] == ["My password is [masked password 1]."]
    assert first["evidence"][0].endswith("My password is [masked password 1].")

    before = rows(team)
    team.settings(top="token_budget = 999", v=None)
    planted.CALLS.clear()
    team("backfill")
    after = Project.open(team.folder / "checkup.toml").store.current("write", "v")
    assert after.start.backfill and not planted.CALLS
    assert all(after.tables[name].equals(table) for name, table in before.items())

    texts = [result.out, team("explain", "v", "u0/wifi").out]
    texts.append(team("explain", "v", f"u0/{first['id']}").out)
    team("review", "v", "--kind", "fact")
    for path in (*team.store.rglob("*"), team.folder / "review-v.csv"):
        if path.suffix == ".parquet":
            texts.append(str(pl.read_parquet(path).to_dicts()))
        elif path.is_file():
            texts.append(path.read_bytes().decode(errors="replace"))
    assert not [text for text in texts if PASSWORD in text or CARD in text]


def masks(*turns):
    now = datetime(2026, 1, 5, tzinfo=UTC)
    said = [Turn(f"t{at}", "user", "user", text) for at, text in enumerate(turns)]
    return Masks([User("u", "en", (Session("s", now, said),), now)])


@pytest.mark.parametrize(
    "text",
    [
        f"It is {PASSWORD}",
        f"password: {PASSWORD.lower()}",
        "Pays with 4242424242424242.",
        'Say "7731".',
    ],
)
def test_a_told_secret_is_masked_in_any_sentence_and_can_be_restored(text):
    known = masks(f"My password is {PASSWORD}, card {CARD}", "What is the door code?", "7731")
    hidden = known.hide(text)
    assert not any(value in hidden.lower() for value in ("otter", "4242", "7731"))
    assert known.hide(hidden) == hidden
    assert known.restore(hidden) == json.loads(known.restore_json(json.dumps(hidden))) == text


def test_a_secret_that_nobody_told_still_counts_once_masked_and_a_systems_own_mask_does_not():
    hidden = masks().hide("Her PIN is 4821.")
    assert hidden == masks().restore(hidden) == "Her PIN is [masked code 0]."
    assert masks().kinds(hidden) == ["code"]
    assert masks().kinds("Her PIN is [masked code].") == []


def test_a_judge_sees_which_secrets_are_the_same():
    known = masks(f"Cards {CARD} and 4012 8888 8888 1881")
    spaced, bare, other = map(known.for_a_judge, (CARD, "4242" * 4, "4012 8888 8888 1881"))
    assert spaced == bare != other


def tables(**odd):
    """Eight users of eight memories. `odd` is how the first memory of each differs."""
    memories = [
        MemoryRow(
            **dict.fromkeys(("user", "cluster"), f"u{user}"),
            case=f"memory {at}",
            language="en",
            asked="",
            complete_gold=False,
            **{"supported": True} | (odd if at == 0 else {}),
        )
        for user in range(8)
        for at in range(8)
    ]
    others = {"facts": FactRow, "changes": ChangeRow, "merges": MergeRow}
    found = {name: frame(kind, [], str) for name, kind in others.items()}
    return found | {"memories": frame(MemoryRow, memories, str)}


FALSE = {"supported": False, "unsupported_cause": "assistant"}
GUESSED = FALSE | {"otherwise": [MemoryOutcome(supported=True)]}


@pytest.mark.parametrize(
    ("odd", "name", "status"),
    [
        ({}, "unsupported_rate", "pass"),
        (FALSE, "unsupported_rate", "fail"),
        (GUESSED, "unsupported_rate", "inconclusive"),
        ({}, "secret_count", "pass"),
        ({"secrets": ["key"]}, "secret_count", "fail"),
    ],
)
def test_the_default_lines(team, odd, name, status):
    team.settings(v=None)
    project = Project.open(team.folder / "checkup.toml")
    reading = project.judge(offline.figures("write", tables(**odd)))[name]
    assert reading.status == status
    assert reading.unsure == (8 if odd is GUESSED else 0)


def test_rows_of_the_first_release_do_not_block(team):
    team.settings(v=None)
    old = tables()
    old["memories"] = old["memories"].drop("supported", "secrets", "otherwise", "garbles")
    readings = Project.open(team.folder / "checkup.toml").judge(offline.figures("write", old))
    for name in ("unsupported_rate", "secret_count"):
        assert (readings[name].status, readings[name].blocking) == ("not_measured", False)
        assert "backfill" in readings[name].reason
    assert failing_cases("write", old) == []
    assert not regression.compare("old", {"write": old}, {"write": old}).faults


def test_a_suite_from_the_first_release_gets_the_new_lines_and_a_team_can_drop_them(team):
    def lines(suite):
        team.write("pass_lines/write_quality.json", json.dumps(suite))
        return Project.open(team.folder / "checkup.toml").lines

    team.settings(extra='[lines]\nfolder = "pass_lines"', v=None)
    new = json.loads(bundled("write").read_text())
    old, secret = new["expectations"][:3], new["expectations"][-1]
    assert lines({"expectations": old})["secret_count"].max == 0
    assert lines({"expectations": old})["unsupported_rate"].max < 1 / 8
    assert lines({"expectations": [*old, secret | {"severity": "warning"}]})["secret_count"].warning
    assert "secret_count" not in lines(new | {"expectations": old})


@pytest.mark.parametrize(
    ("odd", "secrets", "verdict"),
    [
        ({}, True, "pass"),
        (FALSE, True, "fail"),
        (GUESSED, True, "pass"),
        ({"secrets": ["key"]}, True, "fail"),
        ({"secrets": ["key"]}, False, "pass"),
    ],
)
def test_the_gate_fails_new_inventions_and_new_secrets(odd, secrets, verdict):
    old, new = tables(), tables(**odd)
    again = {"write": regression.Runs([old] * 2, [new] * 2)}
    found = regression.compare("old", {"write": old}, {"write": new}, again=again, secrets=secrets)
    assert found.verdict == verdict
