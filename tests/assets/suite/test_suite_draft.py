import csv

import pytest

from memcheckup.assets.suite.draft.dialogues import draft
from memcheckup.assets.suite.formats.native import DRAFT_NOTE
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.errors import InputError
from memcheckup.resources.judges.statements import StatementJudge
from memcheckup.settings import Settings

MESSAGES = [
    ("maria.lopez", "a", "user", "I live in Porto. I'm allergic to shellfish."),
    ("maria.lopez", "a", "assistant", "=Noted, maria.lopez. Is it ml@mail.test, +351 912 345 678?"),
    ("maria.lopez", "b", "user", "I live in Lisbon now."),
    ("maria.lopez", "c", "user", "Good morning!"),
    ("maria.lopez", "c", "user", "Which seafood dishes are safe for me to eat?"),
    ("maria.lopez", "c", "assistant", "Any with no shellfish."),
    ("wang", "d", "user", "我住在杭州。"),
    ("wang", "e", "user", "谢谢"),
    ("passer-by", "f", "user", "Hello"),
]


def log(path, messages=MESSAGES):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["user_id", "session_id", "timestamp", "role", "text"])
        for at, (user, session, role, text) in enumerate(messages):
            day = ord(session) - ord("a") + 1
            rows.writerow([user, session, f"2026-03-{day:02d}T10:00:{at + 1:02d}Z", role, text])
        rows.writerow(["wang", "e", "some time", "user", "lost"])
    return path


def test_from_overlapping_logs_to_a_card_that_says_draft(team):
    log(team.folder / "one.csv"), log(team.folder / "two.csv", MESSAGES[:3])
    made = team.json("suite", "draft", "*.csv", "--output", "out/draft.xlsx", "--users", "2")
    assert made.code == 0, made.err
    assert "2 of the logs' 3 users" in made.err
    assert "one.csv: rows left out: 1. On line 11" in made.err
    suite = read_suite(find_suite("out/draft.xlsx", team.folder))
    assert [user.id for user in suite.users] == ["user-001", "user-002"]
    maria, wang = sorted(suite.users, key=lambda user: user.language)
    assert [fact.value for fact in wang.facts.values()] == ["杭州"]
    facts = {fact.value: fact for fact in maria.facts.values()}
    assert facts.keys() == {"Porto", "shellfish", "Lisbon"}
    assert facts["Porto"].replaced_by == facts["Lisbon"].id
    [query] = maria.queries
    assert (query.text, query.needs) == (MESSAGES[4][3], {facts["shellfish"].id: 2})
    number = maria.id[-3:]
    assert [turn.text for turn in maria.turns.values()] == [
        MESSAGES[0][3],
        f"=Noted, {maria.id}. Is it {maria.id}.1@example.com, 555{number}0002?",
        MESSAGES[2][3],
        MESSAGES[3][3],
    ]

    found = team.json("suite", "check", "out/draft.xlsx").card["findings"]
    assert {one["severity"] for one in found} == {"warning"}
    assert (found[0]["sheet"], found[0]["line"]) == ("suite", 2)
    assert "unreviewed" in found[0]["message"]
    team.write("checkup.toml", 'suite = "out/draft.xlsx"\nversions.v1.system = "builtin:flat"\n')
    assert DRAFT_NOTE in team.json("run", "v1", "--steps", "retrieval").out


def test_a_draft_overwrites_nothing(team):
    log(team.folder / "log.csv")
    edited = team.write("draft.yaml", "edited")
    team("suite", "draft", "log.csv", "--output", "draft.yaml").assert_refused("exists")
    assert edited.read_text() == "edited"
    team("suite", "draft", "log.csv", "--output", "draft.pdf").assert_refused(".xlsx")
    team("suite", "draft", "suite.json", "--output", "new.csv").assert_refused("suite.json")
    assert not (team.folder / "new.csv").exists()


def test_logs_of_small_talk_are_refused(tmp_path, models):
    with pytest.raises(InputError, match="No lasting fact was found"):
        draft([log(tmp_path / "log.csv", MESSAGES[-2:])], Settings(), models, 5)


def test_standing_requests_are_facts_and_passing_ones_are_not(models):
    lasting = [
        "Please use Northwind Inc as my invoice title from now on.",
        "以后发票抬头都写海纳贸易。",
        "Always deliver to the back door.",
    ]
    passing = ["Get me a human.", "转人工。", "That's our old company name.", "Send it again."]
    chances = StatementJudge(models).chances([*lasting, *passing])
    assert [it.lasting > 0.5 for it in chances] == [True] * 3 + [False] * 4
