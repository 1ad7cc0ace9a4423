import json
from collections import Counter
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
import yaml

from memcheckup.assets.offline.sample import sample
from memcheckup.assets.suite.formats.schema import json_schema
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.errors import InputError
from memcheckup.settings.model import TaskSettings
from memcheckup.text.values import has_value

DATA = Path(str(files("memcheckup.data")))
SMALL = """\
users:
  - id: 007
    facts:
      - {id: old, statement: "The user lives in Oslo.", value: Oslo}
      - {id: new, statement: "用户住在杭州。", value: 杭州, aliases: [no], replaces: old}
    sessions:
      - id: later
        time: 2026/3/1 9:30
        turns:
          - user: 我搬到杭州了
            states: [new]
      - id: first
        time: 2026-01-01
        turns:
          - {user: I live in Oslo., states: [old]}
          - assistant: no
    queries:
      - {id: q, text: "Where?", needs: {new: 2}}
    tasks:
      - {id: t, prompt: "Where?", options: [Oslo, 杭州], answer: 杭州, needs: [new]}
"""


def load(tmp_path, text, name="suite.yaml", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_suite(find_suite(name, tmp_path))


@pytest.fixture(scope="module")
def core():
    return read_suite(find_suite("builtin:core", Path()))


@pytest.fixture(scope="module")
def locomo(reference_data):
    return read_suite(find_suite("locomo/locomo10.json", reference_data))


def test_text_stays_text_and_sessions_are_put_in_order(tmp_path):
    [user] = load(tmp_path, SMALL).users
    assert (user.id, user.facts["new"].aliases, user.turns["first:2"].text) == (
        "007",
        ("no",),
        "no",
    )
    assert [session.id for session in user.sessions] == ["first", "later"]
    assert user.asked_at == datetime(2026, 3, 2, 9, 30, tzinfo=UTC)
    assert (user.facts["new"].turns, user.outdated("new")) == (("later:1",), ("old",))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_any_encoding_gives_the_same_suite_and_hash(tmp_path, encoding):
    clean, clean_hash = load(tmp_path, SMALL), find_suite("suite.yaml", tmp_path).hash
    assert load(tmp_path, SMALL.replace("\n", "\r\n"), encoding=encoding) == clean
    assert find_suite("suite.yaml", tmp_path).hash == clean_hash


def test_json_with_tabs_and_escapes_reads_like_yaml(tmp_path):
    text = SMALL.replace("I live in", "🏠 I live in")
    as_json = json.dumps(yaml.load(text, yaml.BaseLoader), indent="\t")
    assert load(tmp_path, as_json, "suite.json").users == load(tmp_path, text).users


def test_a_value_that_changes_back_is_not_outdated(tmp_path):
    text = SMALL.replace(
        "    sessions:\n",
        "      - {id: back, statement: 'The user lives in Oslo.', value: Oslo, replaces: new}\n"
        "    sessions:\n"
        "      - {id: last, time: 2026-05-01, turns: [{user: Back in Oslo., states: [back]}]}\n",
    ).partition("    queries")[0]
    assert load(tmp_path, text).users[0].outdated("back") == ("new",)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("states: [new]", "states: [nwe]", "line 11: there is no fact 'nwe'. Did you mean 'new'"),
        ("states: [new]", "state: [new]", "line 11: unknown key 'state'. Did you mean 'states'"),
        ("states: [new]", "states: []", "line 5: no turn states 'new'"),
        ("states: [new]", "states: new", "line 11: .*should be a list"),
        ("states: [new]", "user: again", "line 11: 'user' appears twice"),
        ("states: [new]", "assistant: hi", "line 10: .*either 'user' or 'assistant'"),
        ("{new: 2}", "{old: 2}", "line 18: 'old' is no longer true by the end. Name 'new'"),
        ("{new: 2}", "{new}", "line 18: .*should be a valid integer"),
        ("{new: 2}", "{new: 3}", "line 18: .*less than or equal to 2"),
        ("answer: 杭州", "answer: Bergen", "line 20: the answer is not an option"),
        ("[Oslo, 杭州]", "[杭州]", "line 20: every option is accepted"),
        ("id: later", "id: first", "line 12: the id 'first' is used twice"),
        ("2026/3/1 9:30", "03/01/2026", "line 8: .*as in 2026-03-14"),
        ("2026/3/1 9:30", "2025-01-01", "line 5: 'new' must be first stated after 'old'"),
        ("user: 我搬到杭州了", "user: note: this", "line 10: this is not valid YAML"),
        (SMALL, "", "the suite is empty"),
        (SMALL, "users: []", "the suite is empty"),
        (SMALL, "just words", "should hold keys and values"),
        (SMALL, "users: &a [*a]", "Remove the aliases"),
    ],
)
def test_faults_name_the_line_and_the_cure(tmp_path, old, new, words):
    with pytest.raises(InputError, match=words) as refusal:
        load(tmp_path, SMALL.replace(old, new))
    assert "suite.yaml" in str(refusal.value)


def test_the_schema_fits_the_bundled_suites():
    validator = jsonschema.Draft202012Validator(json.loads(json_schema()))
    for path in (*(DATA / "core").glob("*.yaml"), DATA / "starter/suite.yaml"):
        content = json.dumps(yaml.safe_load(path.read_text("utf-8")), default=str)
        validator.validate(json.loads(content))
    assert not validator.is_valid({"users": [{"id": "a", "sessions": [], "typo": 1}]})


def test_core_is_large_and_varied_enough(core):
    users = core.users
    assert Counter(user.language for user in users) == {"en": 11, "zh": 11}
    facts = [fact for user in users for fact in user.facts.values()]
    assert {fact.type for fact in facts} == {"fact", "preference", "constraint", "event"}
    assert sum(fact.replaced_by is not None for fact in facts) >= 30
    valid = [fact for fact in facts if fact.valid]
    assert 0.27 <= 1 - len(valid) / sum(len(fact.turns) for fact in valid) <= 0.33
    per_dialogue = Counter(
        (user.id, session)
        for user in users
        for fact in user.facts.values()
        for session in {user.session_of[turn].id for turn in fact.turns}
    )
    assert sum(3 <= count <= 5 for count in per_dialogue.values()) >= 60
    assert min(len(user.turns) for user in users) >= 40
    queries = [query for user in users for query in user.queries]
    assert sum(bool(query.needs) for query in queries) >= 100
    assert all(query.reason for query in queries)
    tasks = Counter(bool(task.needs) for user in users for task in user.tasks)
    assert tasks[True] >= 50
    assert tasks[False] >= 20


def test_no_core_task_gives_its_fact_away(core):
    given_away = [
        (user.id, task.id)
        for user in core.users
        for task in user.tasks
        for fact in task.needs
        if has_value(task.prompt, [user.facts[fact].value])
    ]
    assert given_away == []


def test_locomo_counts_and_repairs(locomo):
    queries = [query for user in locomo.users for query in user.queries]
    assert (len(locomo.users), sum(len(user.turns) for user in locomo.users)) == (10, 5882)
    assert Counter((query.tags[0], bool(query.needs)) for query in queries) == {
        ("multi-hop", True): 282,
        ("temporal", True): 321,
        ("open-domain", True): 92,
        ("single-hop", True): 841,
        ("adversarial", False): 446,
    }
    first = locomo.users[0]
    assert first.turns["D1:3"].speaker == "Caroline"
    assert first.sessions[0].time == datetime(2023, 5, 8, 13, 56, tzinfo=UTC)
    assert first.tasks[1].answers == ("2022",)
    assert next(q.needs for q in first.queries if q.id == "qa37") == {"D8:6": 1, "D9:17": 1}
    assert [note.partition("(")[2][0] for note in locomo.notes] == ["3", "6", "4"]


def test_the_task_sample_follows_its_seed(locomo):
    drawn, [note] = sample(locomo, TaskSettings())
    assert sum(bool(task.needs) for tasks in drawn.values() for task in tasks) == 150
    assert "150 of the 1,536" in note
    assert sample(locomo, TaskSettings())[0] == drawn != sample(locomo, TaskSettings(seed=1))[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[{"qa": [], "conversation": {', "line 1: this is not valid JSON"),
        ('[{"qa": [], "conversation": 3}]', "conversation 1"),
    ],
)
def test_a_broken_locomo_file_is_refused(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        load(tmp_path, text, "locomo10.json")
