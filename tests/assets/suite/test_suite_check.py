import random
import re
from collections import Counter

import pytest
from test_suite_sheets import SHEET

from memcheckup.assets.suite.check import check
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.errors import InputError

SOUND = """\
users:
  - id: ann
    facts:
      - {id: old, statement: The user lives in Oslo., value: Oslo}
      - {id: new, statement: The user lives in Bergen., value: Bergen, replaces: old}
      - {id: tea, statement: 用户爱喝龙井。, value: 龙井}
    sessions:
      - id: s1
        time: 2026-01-01
        turns:
          - {user: I live in Oslo., states: [old]}
          - {user: 我爱喝龙井。, states: [tea]}
      - id: s2
        time: 2026-02-01
        turns:
          - {user: I moved to Bergen., states: [new]}
          - {assistant: How nice.}
    queries:
      - {id: q1, text: Where is home, needs: {new: 2}, reason: It changed.}
      - {id: q2, text: 泡杯茶, needs: {tea: 2}, reason: 没说哪种。}
    tasks:
      - {id: t1, prompt: Name my city., answer: Bergen, needs: [new]}
      - {id: t2, prompt: 给我点茶。, options: [点龙井, 点普洱], answer: 点龙井, needs: [tea]}
"""


def findings(tmp_path, text, k=1, lined=()):
    (tmp_path / "suite.yaml").write_text(text, encoding="utf-8")
    report = check(find_suite("suite.yaml", tmp_path), k, lined)
    return [(one.place.line, one.severity, one.message) for one in report.findings]


FAULTS = [
    ("{new: 2}", "{nwe: 2}", 19, "error", "there is no fact 'nwe'. Did you mean 'new'?"),
    ("id: q2", "id: q1", 20, "error", "the id 'q1' is used twice"),
    (", value: 龙井", "", 6, "error", "'value' is missing"),
    ("answer: 点龙井", "answer: 点红茶", 23, "error", "the answer is not an option"),
    ("states: [old]", "state: [old]", 11, "error", "unknown key 'state'"),
    ("time: 2026-02-01", "time: February", 14, "error", "should be a date"),
    ("my city.", "my city Bergen.", 22, "warning", "shows its answer, 'Bergen'"),
    ("id: s1", "id: answer_1", 8, "warning", "hints at the gold"),
]
MORE = [
    (", reason: It changed.", "", 19, "warning", "query 'q1' has no reason"),
    ("给我点茶", "给我点龙井茶", 23, "warning", "shows its answer"),
    ("answer: Bergen", "answer: Oslo", 22, "warning", "is the outdated 'Oslo'"),
    ("[点龙井, 点普洱]", "[点龙井, 点普洱, 点普洱]", 23, "warning", "the same option twice"),
    ("泡杯茶", "where is  home", 20, "warning", "repeats 'q1'"),
    ("value: Oslo", "value: Norway", 4, "warning", "is not in its statement"),
    ("How nice.}", "How nice., states: [old]}", 17, "warning", "states 'old' after it ended"),
    (
        "用户爱喝龙井。, value: 龙井",
        "The user lives in Bergen., value: Bergen",
        6,
        "warning",
        "twice",
    ),
    ("id: s2", "id: s1", 13, "error", "the id 's1' is used twice"),
    ("{assistant: How nice.}", "just words", 17, "error", "should hold keys and values"),
    ("{assistant: How nice.}", "{asistant: Oh.}", 17, "error", "Did you mean 'assistant'"),
    ("How nice.}", "Oh., assistant: Ah.}", 17, "error", "'assistant' appears twice"),
    ("value: Oslo}", "value: Oslo, replaces: old}", 4, "error", "must be first stated after"),
    ("users:", "draft: true\nusers:", 1, "warning", "unreviewed machine draft"),
]


@pytest.mark.parametrize(("old", "new", "line", "severity", "words"), FAULTS + MORE)
def test_each_fault_is_one_finding(tmp_path, old, new, line, severity, words):
    [found] = findings(tmp_path, SOUND.replace(old, new))
    assert found[:2] == (line, severity)
    assert words in found[2]


def test_all_faults_are_found_at_once(tmp_path):
    text = SOUND
    for old, new, *_ in FAULTS:
        text = text.replace(old, new)
    # The session with the telling id has a faulty turn, and is looked at again once that is mended.
    wanted = sorted((line, severity) for _, _, line, severity, _ in FAULTS[:-1])
    assert [found[:2] for found in findings(tmp_path, text)] == wanted


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("Name my city.", "Do I live in Oslo or Bergen"),
        ("给我点茶", "龙井还是普洱"),
        ("my city., answer: Bergen, needs: [new]", "the city Bergen., answer: Bergen, needs: []"),
    ],
)
def test_what_is_sound_is_left_alone(tmp_path, old, new):
    assert findings(tmp_path, SOUND.replace(old, new)) == []


def test_sizes_are_held_to_the_lines_that_exist(tmp_path):
    found = findings(tmp_path, SOUND, 5, ["retention", "task_gain", "freshness"])
    assert [message.partition(".")[0] for *_, message in found] == [
        "'ann' has only 4 turns, so at K = 5 any ranking will do",
        "too few valid facts to decide retention: 2 of the 20 that a line needs",
        "too few tasks that need memory to decide task_gain: 2 of the 20 that a line needs",
    ]


def test_copied_users_and_a_favourite_option(tmp_path):
    body = SOUND.removeprefix("users:\n")
    text = "users:\n" + "".join(body.replace("id: ann", f"id: u{n}") for n in range(10))
    messages = [message for *_, message in findings(tmp_path, text, 1, ["retention"])]
    assert sum("has the same dialogue as 'u0'" in message for message in messages) == 9
    assert messages[9:] == [
        "option 1 is right in 10 of 10 choices, so an agent's habit can pass for memory. "
        "Shuffle the options."
    ]


def test_the_command_and_its_exit_codes(team):
    team.write("checkup.toml", 'suite = "builtin:core"\n')
    clean = team.json("suite", "check")
    assert (clean.code, clean.card["findings"], clean.card["users"]) == (0, [], 22)

    team.write(
        "bad.yaml", SOUND.replace("{new: 2}", '{"\\e[2Jnew": 2}').replace("id: q2", "id: q1")
    )
    bad = team.json("suite", "check", "bad.yaml")
    errors = [one for one in bad.card["findings"] if one["severity"] == "error"]
    assert (bad.code, [(one["file"], one["line"]) for one in errors]) == (
        1,
        [("bad.yaml", 19), ("bad.yaml", 20)],
    )
    shown = team("suite", "check", "bad.yaml").out
    assert "bad.yaml, line 20: error: the id 'q1' is used twice" in shown
    assert "\x1b" not in shown

    team.write("broken.yaml", "users: [")
    team("suite", "check", "broken.yaml").assert_refused("broken.yaml", "not valid YAML")
    team.write("empty.yaml", "")
    team("suite", "check", "empty.yaml").assert_refused("the suite is empty")
    team("suite", "check", "nowhere.csv").assert_refused("no such suite")


def test_the_counts_are_the_cards(team):
    team.settings(v1=None)
    cases = team.json("suite", "check").card["cases"]
    metrics = team.json("run", "v1", "--steps", "write,retrieval").only["metrics"]
    shared = cases.keys() & metrics.keys()
    assert len(shared) >= 12
    assert {name: metrics[name]["n"] for name in shared} == {name: cases[name] for name in shared}


def test_a_query_about_a_withdrawn_fact_counts_as_stale_and_not_as_abstention(tmp_path):
    text = SOUND.replace("{assistant: How nice.}", "{user: Forget the tea., withdraws: [tea]}")
    text = text.replace("needs: {tea: 2}", "needs: {}, avoid: [tea]").partition("    tasks:")[0]
    text += "      - {id: q3, text: Who is my brother, needs: {}, reason: None was named.}\n"
    (tmp_path / "suite.yaml").write_text(text, encoding="utf-8")
    report = check(find_suite("suite.yaml", tmp_path), 1, ())
    cases = {metric: size.cases for size in report.sizes for metric in size.metrics}
    assert (report.findings, cases["abstention_rate"], cases["stale_rate"]) == ((), 1, 2)


def test_a_damaged_file_gives_findings_or_one_refusal(tmp_path):
    chance = random.Random(0)
    scraps = [
        "",
        "",
        "[]",
        "{}",
        "?",
        "old",
        "new",
        "s1",
        "none",
        "Porto",
        "task",
        "fact",
        "0",
        "\n",
    ]
    outcomes = Counter()
    for name, sound in (("suite.yaml", SOUND), ("suite.csv", SHEET)) * 75:
        parts = re.split(r"(\W)", sound)
        for at in chance.sample([at for at, part in enumerate(parts) if part.isalnum()], 4):
            parts[at] = chance.choice(scraps)
        (tmp_path / name).write_text("".join(parts), encoding="utf-8")
        try:
            found = check(find_suite(name, tmp_path), 1, ()).findings
        except InputError:
            outcomes["refused"] += 1
            continue
        if any(one.severity == "error" for one in found):
            outcomes["errors"] += 1
            with pytest.raises(InputError):
                read_suite(find_suite(name, tmp_path))
        else:
            outcomes["runs"] += bool(read_suite(find_suite(name, tmp_path)).users)
    assert len(+outcomes) == 3
