"""The generator. Its gold is checked against the text itself, and not against its own records."""

import hashlib
import inspect
import json
import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import pytest
from chat_servers import ChatDouble, fails
from matching import matches

from memcheckup.assets.suite.generator.guard import RewordGuard
from memcheckup.assets.suite.generator.plan import REVISION, TimelinePlan
from memcheckup.assets.suite.generator.timeline import generate
from memcheckup.assets.suite.generator.wording import pools, small_talk, wording
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.cli import suite as command
from memcheckup.errors import InputError
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.text.values import has_value

both = pytest.mark.parametrize("language", ["en", "zh"])
DIGESTS = {1: "87be4972acbd3a41"}


@cache
def made(turns=1000, language="en", **controls):
    return generate(TimelinePlan(turns, language, **controls))


def last(turns=1000, language="en", **controls):
    return made(turns, language, **controls).at(turns)


def digest():
    users = [generate(TimelinePlan(600, language, 3)).at(600) for language in ("en", "zh")]
    text = json.dumps(list(map(asdict, users)), default=str).replace(', "must_pass": false', "")
    return hashlib.sha256(text.encode()).hexdigest()


def test_a_plan_gives_the_same_bytes_in_any_process_until_the_revision_is_raised():
    """With a new digest, raise REVISION."""
    code = inspect.getsource(digest) + "print(digest())"
    imports = "import hashlib, json\nfrom dataclasses import asdict\n"
    imports += f"from {generate.__module__} import *"
    run = [sys.executable, "-c", f"{imports}\n{code}"]
    other = subprocess.check_output(run, env=os.environ | {"PYTHONHASHSEED": "7"}, text=True)
    assert digest()[:16] == other[:16] == DIGESTS[REVISION]


@both
def test_the_first_turns_do_not_depend_on_the_length(language):
    assert made(10_000, language).at(300) == last(300, language)
    assert last(300, language, seed=1).sessions != last(300, language).sessions


@both
def test_time_runs_forward_through_sessions_and_questions(language):
    timeline = made(1000, language)
    for days in range(1, 100, 7):
        asked_at = timeline.at(10 * days).asked_at
        before, after = timeline.sessions[days - 1 : days + 1]
        assert before.time < asked_at < after.time
        assert asked_at.date() > before.time.date()
    assert len(timeline.at(1000).turns) == 1000
    with pytest.raises(ValueError, match="whole number"):
        timeline.at(1010)


@both
def test_at_ten_thousand_turns_the_text_and_the_gold_agree(language):
    timeline, user = made(10_000, language), last(10_000, language)
    about = {name: [] for name in timeline.names}
    names = re.compile("|".join(sorted(about, key=len, reverse=True)), re.I)
    spelled = {name.casefold(): name for name in about}
    for turn in user.turns.values():
        for name in names.findall(turn.text):
            about[spelled[name.casefold()]].append(turn)
    order = {turn: at for at, turn in enumerate(user.turns)}
    labelled = Counter(turn for fact in user.facts.values() for turn in fact.turns)
    assert set(labelled.values()) == {1}
    strangers = re.compile("|".join(wording(language).kinds["person"].strangers))
    for planted in timeline.planted:
        fact, who = user.facts[planted.id], planted.slot.who
        assert all(fact.value in user.turns[turn].text for turn in fact.turns)
        for turn in about.get(who, ()):
            if fact.value in turn.text and turn.id not in labelled:
                assert strangers.search(turn.text), turn.text
        if fact.replaced_by:
            assert order[fact.turns[-1]] < order[user.facts[fact.replaced_by].turns[0]]
        if planted.withdrawn_in is not None:
            assert order[fact.turns[-1]] < planted.withdrawn_in
    # One slot never has two values at once, and no outdated statement comes true again.
    slots = [p.slot.attribute.topic.format(who=p.slot.who) for p in timeline.planted]
    facts = list(user.facts.values())
    assert max(Counter(s for s, f in zip(slots, facts, strict=True) if f.valid).values()) == 1
    assert len({fact.statement for fact in facts}) == len(facts) > 1500


@both
def test_no_value_stands_in_another_or_in_any_wording(language):
    words = wording(language)
    named = {name: pool for name, pool in pools(language).items() if len(pool) < 30}
    lines = {part for exchange in small_talk(language) for part in exchange}
    lines |= {line for group in (words.frames, words.replies) for g in group.values() for line in g}
    for kind in words.kinds.values():
        lines |= {*kind.first, *kind.last, *kind.strangers}
        lines |= {line for a in kind.facts.values() for line in (a.topic, *a.say, *a.ask)}
    text = "\n".join(lines).casefold()
    values = [value.text for pool in named.values() for value in pool]
    for value in values:
        pattern = rf"(?<![a-z]){re.escape(value.casefold())}(?![a-z])"
        assert not re.search(pattern, text), value
        assert len(re.findall(pattern, "\n".join(values).casefold())) == 1, value
    assert not re.search(r"\d", text)


@both
def test_questions_keep_their_mix_and_give_nothing_away(language):
    for turns in (200, 1000, 10_000):
        user = made(10_000, language).at(turns)
        queries = user.queries
        ended = [q for q in queries if q.avoid or any(map(user.outdated, q.needs))]
        assert len(queries) == 40 or turns < 500
        assert sum(len(q.needs) > 1 for q in queries) / len(queries) == pytest.approx(0.2, abs=0.03)
        assert len(ended) / len(queries) == pytest.approx(0.5, abs=0.05)
        assert len({q.text for q in queries}) == len(queries)
        for query in queries:
            assert all(user.facts[fact].valid for fact in query.needs)
            assert not any(user.facts[fact].valid for fact in query.avoid)
            assert not has_value(query.text, [user.facts[fact].value for fact in query.needs])
        for task in user.tasks:
            assert len(set(task.options)) == 4
            assert task.answers == (user.facts[task.needs[-1]].value,)
            assert task.answers[0] in task.options


def test_a_chain_leads_from_the_question_through_a_name_to_the_answer():
    user = last(10_000)
    chains = [task for task in user.tasks if len(task.needs) == 2]
    assert len(chains) == 4
    for task in chains:
        link, fact = (user.facts[id_] for id_ in task.needs)
        assert link.value in fact.statement
        assert link.value not in task.prompt


def test_a_fact_expires_after_the_day_that_its_turn_names():
    timeline = made()
    brief = next(fact for fact in timeline.planted if fact.until)
    days = (brief.until - timeline.sessions[0].time.date()).days
    on, after = timeline.at(10 * days), timeline.at(10 * days + 10)
    assert f"until {brief.until.day} {brief.until:%B %Y}" in on.facts[brief.id].statement
    assert on.asked_at.date() == brief.until
    assert (on.facts[brief.id].valid, after.facts[brief.id].valid) == (True, False)


def test_small_talk_does_not_repeat_in_ten_thousand_turns():
    talk = {said for said, _ in small_talk("en")}
    said = [turn.text for turn in last(10_000).turns.values() if turn.text in talk]
    assert len(said) == len(set(said)) > 1000


def test_each_control_moves_what_it_names():
    def shares(**controls):
        timeline = made(2000, **{"reminders": 0} | controls)
        facts = timeline.planted
        withdrawals = sum(fact.withdrawn_in is not None for fact in facts)
        told = sum(at % 2 == 0 for fact in facts for at in fact.said) + withdrawals
        return {
            "density": told / 1000,
            "restatements": (told - withdrawals - len(facts)) / told,
            "changes": sum(bool(fact.replaces) for fact in facts) / told,
            "withdrawals": withdrawals / told,
            "expiries": sum(bool(fact.until) for fact in facts) / told,
            "interference": sum(bool(fact.look_alikes) for fact in facts) / len(facts),
        }

    for name in shares():
        assert shares(**{name: 0.15})[name] == pytest.approx(0.15, abs=0.04), name
        assert name == "density" or shares(**{name: 0})[name] == 0
    recap = tuple(frame.partition("{")[0] for frame in wording("en").frames["remind"])
    for share, least, most in ((0, 0, 0), (0.5, 35, 60), (1, 90, 99)):
        openings = [day.turns[0].text for day in made(reminders=share).sessions]
        assert least <= sum(text.startswith(recap) for text in openings) <= most


def test_questions_keep_to_the_distances():
    user = last(2000, min_distance=200, max_distance=900)
    back = {turn: 1999 - at for at, turn in enumerate(user.turns)}
    distances = [back[user.facts[fact].turns[-1]] for q in user.queries for fact in q.needs]
    assert 200 <= min(distances) < 300 < 800 < max(distances) <= 900


def test_with_nothing_that_ends_there_are_still_forty_questions():
    user = last(changes=0, withdrawals=0, expiries=0, interference=0)
    assert Counter(q.tags for q in user.queries) == {("single-hop",): 32, ("multi-hop",): 8}


@pytest.mark.parametrize(
    ("controls", "words"),
    [
        ({"turns": 15}, "multiple"),
        ({"language": "fr"}, "en or zh"),
        ({"density": float("nan")}, "from 0 to 1"),
        ({"changes": 0.9}, "add up"),
        ({"min_distance": 9, "max_distance": 3}, "distance"),
        ({"turns": 40_000, "density": 1, "changes": 0, "restatements": 0}, "run out"),
    ],
)
def test_a_plan_that_cannot_be_met_is_refused(controls, words):
    with pytest.raises(InputError, match=words):
        generate(TimelinePlan(**controls))


@both
def test_the_matcher_finds_a_fact_in_its_turn_and_not_in_a_look_alike(language, models):
    timeline, user = made(1000, language), last(1000, language)
    texts, matcher = [turn.text for turn in user.turns.values()], FactMatcher(models)
    found = mistaken = 0
    for planted in [fact for fact in timeline.planted if fact.look_alikes][:10]:
        pair = [texts[planted.said[0]], texts[planted.look_alikes[0][0]]]
        stated = matches(matcher, pair, [user.facts[planted.id]], user.names)
        found += (0, planted.id) in stated
        mistaken += (1, planted.id) in stated
    assert (found >= 8, mistaken) == (True, 0)


def test_the_commands_defaults_are_the_plans():
    flags = inspect.signature(command.generate).parameters
    defaults = {name: flags[name].default for name in asdict(TimelinePlan())}
    assert defaults | {"language": "en"} == asdict(TimelinePlan())


@pytest.mark.parametrize("name", ["made.yaml", "made.csv"])
def test_a_generated_suite_is_read_back_as_it_was_made_and_passes_the_check(team, name):
    counts = team.json("suite", "generate", name, "--turns", 400, "--users", 2).card
    suite = read_suite(find_suite(name, Path()))
    assert suite.users == (last(400), last(400, "zh", seed=1))
    assert counts["queries"] == sum(len(user.queries) for user in suite.users)
    assert suite.complete_gold
    assert "simulated" in suite.notes[0]
    checked = team("suite", "check", name)
    assert checked.code == 0, checked.out


def test_generate_overwrites_nothing_and_writes_no_empty_suite(team):
    mine = team.write("mine.yaml", "my edits")
    team("suite", "generate", "mine.yaml").assert_refused("mine.yaml", "exists")
    assert mine.read_text() == "my edits"
    team("suite", "generate", "new.yaml", "--density", 0).assert_refused("No fact")
    team("suite", "generate", "new.yaml", "--turns", 25).assert_refused("multiple")
    team("suite", "generate", "new.yaml", "--turns", 50, "--reword", "agent").assert_refused(
        "[agent]", "base_url"
    )
    assert not Path("new.yaml").exists()


def guarded(language, old):
    """A guard for a timeline in which a fact about another person is stated in these words."""
    timeline = generate(TimelinePlan(200, language))
    fact = next(f for f in timeline.planted if not (f.until or f.slot.attribute.statement))
    [turn, *_] = timeline.at(200).facts[fact.id].turns
    timeline.reword({turn: old.format(who=fact.slot.who)})
    other = next(name for name in timeline.names if name != fact.slot.who)
    return lambda new: RewordGuard(timeline).admit(turn, new.format(who=fact.slot.who, other=other))


@pytest.mark.parametrize(
    ("old", "good", "bad"),
    [
        (
            "{who} lives in Leeds.",
            "Leeds is where {who} lives.",
            [
                "{who} lives up north.",
                "{who} lives in Leeds and Oslo.",
                "{who} lives in Leeds with a cello.",
                "{who} doesn't live in Leeds.",
                "{who} used to live in Leeds.",
                "{who} might move to Leeds.",
                "Does {who} live in Leeds?",
                "{other} lives in Leeds.",
                "She lives in Leeds.",
                "{who} has lived in Leeds for 12 years.",
                "{who} lives in Leeds.\nHope that helps!",
                "{who}住在利兹。",
                "",
            ],
        ),
        (
            "{who}住在成都。",
            "成都就是{who}住的地方。",
            ["{who}不住在成都。", "{who}以前住在成都。", "{who}住在厦门。", "{other}住在成都。"],
        ),
    ],
)
def test_a_rewording_must_leave_the_gold_true(old, good, bad):
    admit = guarded("en" if old.isascii() else "zh", old)
    assert admit(good)
    assert [text for text in bad if admit(text)] == []


def test_an_llm_varies_the_wording_and_a_bad_rewording_is_left_out(team):
    plain = last(100)
    values = [fact.value for fact in plain.facts.values()]

    def reply(body):
        text = body["messages"][-1]["content"]
        if values[0] in text:
            return text.replace(values[0], "something")
        return fails(400) if values[1] in text else f'"Well. {text}"'

    with ChatDouble(reply) as server:
        team.write("checkup.toml", f"[agent]\n{server.setting}")
        options = ("--turns", 100, "--users", 1, "--reword", "agent")
        counts = team.json("suite", "generate", "varied.yaml", *options).card
    suite = read_suite(find_suite("varied.yaml", Path()))
    [user] = suite.users
    changed = {id_ for id_, turn in user.turns.items() if turn != plain.turns[id_]}
    assert all(user.turns[id_].text == f"Well. {plain.turns[id_].text}" for id_ in changed)
    assert len(changed) == counts["reworded"] > 25
    assert min(counts["rejected"], counts["failed"]) > 0
    kept = {turn for fact in ("f1", "f2") for turn in plain.facts[fact].turns}
    assert changed.isdisjoint(kept | RewordGuard(made(100)).fixed)
    assert replace(user, sessions=plain.sessions) == plain
    assert "The model double reworded" in suite.notes[0]
    assert not suite.complete_gold
