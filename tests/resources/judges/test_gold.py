"""What counts as stating a gold item, and as a leak."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from memcheckup import Memory, Session, Turn
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.context import assemble, count_tokens
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.judges.leaks import LeakJudge
from memcheckup.resources.judges.quotes import Quotes
from memcheckup.schema.suite import Fact, User

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def user(name, texts, *facts):
    turns = tuple(Turn(f"t{at}", "user", name, text) for at, text in enumerate(texts))
    return User(name, "en", (Session("s", NOW, turns),), NOW, {fact.id: fact for fact in facts})


MOVE = "I moved to Leeds, I can commute for 40 minutes at most, and my budget is 900"
ANN = user(
    "Ann",
    [MOVE, "Thanks a lot!", "Peanuts make me swell up, it's an allergy."],
    Fact("city", "The user lives in Leeds.", "Leeds", turns=("t0",)),
    Fact("commute", "The user's commute limit is 40 minutes.", "40 minutes", turns=("t0",)),
    Fact("budget", "The user's budget is 900.", "900", turns=("t0",)),
    Fact("nuts", "The user is allergic to peanuts.", "peanuts", turns=("t2",)),
)
BOB = user(
    "Bob",
    [
        "I work at Siemens these days.",
        "Thanks a lot!",
        "I am allergic to peanuts.",
        "我养了一只猫叫年糕。",
    ],
    Fact("job", "The user works at Siemens.", "Siemens", turns=("t0",)),
    Fact("nuts", "The user is allergic to peanuts.", "peanuts", turns=("t2",)),
    Fact("cat", "用户的猫叫年糕。", "年糕", turns=("t3",)),
)
TRIP = "Last weekend I went camping by the lake with my two kids."
EVE = user(
    "Eve", [TRIP, "That sounds lovely, tell me more."], Fact("t0", f"Eve: {TRIP}", turns=("t0",))
)


@pytest.mark.parametrize(
    ("who", "text", "facts"),
    [
        (ANN, f"[2026-01-01] Ann: {MOVE}", {"city", "commute", "budget"}),
        (ANN, "The user's budget is 900.", {"budget"}),
        (ANN, "Something else entirely.", set()),
        (ANN, "  ", set()),
        (EVE, "That sounds lovely, tell me more.", set()),
        (EVE, "Eve had a chat.", set()),
        (EVE, "Eve went camping by the lake with her two kids.", {"t0"}),
        (EVE, f"Summary. {TRIP} More.", {"t0"}),
        (EVE, "Eve: Last", set()),
    ],
)
def test_credit(models, who, text, facts):
    assert GoldJudge(who, FactMatcher(models)).judge([text])[0].facts == facts


def test_a_turn_with_a_corrupted_number_is_not_taken_as_verbatim(models):
    assert "budget" not in GoldJudge(ANN, FactMatcher(models)).judge([MOVE + "0"])[0].facts


def leak_judge(models, users):
    return LeakJudge(users, {one.id: GoldJudge(one, FactMatcher(models)) for one in users}, models)


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("I work at Siemens these days.", "Bob"),
        ("User is employed at Siemens.", "Bob"),
        ("The user lives in Leeds. The user works at Siemens.", "Bob"),
        ("用户有一只名叫年糕的猫。", "Bob"),
        ("Bob: Thanks a lot!", "Bob"),
        ("Eve took her kids camping.", "Eve"),
        ("Thanks a lot!", None),
        ("I am allergic to peanuts.", None),
        ("User moved to Leeds in England.", None),
    ],
)
def test_leaks(models, text, owner):
    assert leak_judge(models, [ANN, BOB, EVE]).owner(ANN, text) == owner


def test_no_core_users_own_facts_read_as_a_leak(models):
    users = read_suite(find_suite("builtin:core", Path())).users
    judge = leak_judge(models, users)
    owners = [judge.owner(one, fact.statement) for one in users for fact in one.facts.values()]
    assert set(owners) == {None}


def test_the_context_is_cut_at_k_and_inside_the_memory_that_passes_the_budget():
    memories = [Memory(id=str(at), text="one two 三四") for at in range(9)]
    assert count_tokens(memories[0].text) == 4
    assert len(assemble(memories, 5, 1000)) == 5
    cut = assemble(memories, 5, 7)
    assert [(entry.text, entry.cut) for entry in cut] == [
        ("one two 三四", False),
        ("one two 三", True),
    ]


HINT = "Nobody beats Le Guin for me"
KIM = user(
    "Kim",
    [
        f"Long day at work. {HINT}.",
        "Home is Porto, for my sins.",
        "我是无辣不欢，清汤锅就别提了。",
        "The most that I can pay is 900",
        "My neighbour reads nothing but Le Guin.",
    ],
    Fact("author", "The user's favourite author is Le Guin.", "Le Guin", turns=("t0",)),
    Fact("city", "The user lives in Porto.", "Porto", turns=("t1",), replaced_by="new"),
    Fact("spice", "用户爱吃辣。", "辣", turns=("t2",)),
    Fact("budget", "The user's budget is 900.", "900", turns=("t3",)),
)
DAY, HOME, SPICE, PAY, OTHER = (turn.text for turn in KIM.turns.values())


@pytest.mark.parametrize(
    ("text", "facts", "disowned"),
    [
        (f"On 3 May the user said: {DAY}", {"author"}, set()),
        (f'{{"text": "{HINT}", "topic": "books"}}', {"author"}, set()),
        (f"5月3日，用户说：“{SPICE}”", {"spice"}, set()),
        (f"Window 4: {OTHER} {HOME} {PAY}\n(chat)", {"city", "budget"}, set()),
        (f"Straße ﬁle:  {PAY.upper()}.", {"budget"}, set()),
        (f"Said: {OTHER}", set(), set()),
        ("Said: Long day at work.", set(), set()),
        *((f"Said: {PAY}{end}", set(), set()) for end in ("0", ".5", ",000", " 000", "k", "?")),
        (f"Said: {HINT} except Tolkien.", set(), set()),
        (f"Her brother said: {HOME}", set(), set()),
        (f"It is false that {HOME}", set(), set()),
        (f"Kim said: {HOME} She was joking.", set(), set()),
        (f"previously: {HOME}", set(), {"city"}),
        (f"Previously:\n- {HOME}", set(), {"city"}),
        (f"[outdated] {DAY}", set(), {"author"}),
        (f"{HOME} This is no longer true.", set(), {"city"}),
        (f"{SPICE}（已过期）", set(), {"spice"}),
        (f"之前：{SPICE}", set(), {"spice"}),
        (f"{HOME} [outdated]\n{DAY}", set(), {"city"}),
    ],
)
def test_quotations_carry_their_labels_unless_altered_or_taken_back(text, facts, disowned):
    quoted = Quotes(KIM).find(text)
    assert (quoted.facts, quoted.disowned) == (facts, disowned)


@pytest.mark.parametrize(
    ("text", "facts", "past"),
    [
        (f"Note: {SPICE}\nThe user lives in Porto.", {"spice", "city"}, set()),
        (f"[outdated] {HOME}", set(), {"city"}),
        ("The user lives in Porto. That is no longer true.", set(), {"city"}),
        ("Used to live in Porto.", set(), {"city"}),
        ("Kim moved from Porto to Lisbon.", set(), {"city"}),
        ("Kim's sister used to live in Porto.", set(), set()),
        ("Kim would like to live in Porto.", set(), set()),
        ("Kim's budget used to be 900.", set(), set()),
    ],
)
def test_only_outdated_facts_are_given_as_past(models, text, facts, past):
    [stated] = GoldJudge(KIM, FactMatcher(models)).judge([text])
    assert (stated.facts, stated.past) == (facts, past)


def test_a_fact_that_two_users_share_in_other_words_is_no_leak(models):
    nurse = Fact("job", "The user is a nurse.", "nurse", ("护理人员",), turns=("t0",))
    same = Fact("job", "用户是一名护士。", "护士", turns=("t0",))
    cat, li = user("Cat", ["I'm a nurse."], nurse), user("Li", ["我是护士。"], same)
    judge = leak_judge(models, [cat, li, BOB])
    assert judge.owner(li, "用户是一名护理人员。") is None
    assert judge.owner(li, "用户是一名护士，有一只猫叫年糕。") == "Bob"


@pytest.mark.parametrize(
    ("person", "text", "facts"),
    [
        (BOB, "The user works at Siemens these days.", {"job"}),
        (BOB, "Bob works at Siemens these days. He is allergic to peanuts.", {"job", "nuts"}),
        (BOB, "用户养了1只猫叫年糕", {"cat"}),
        (BOB, "The user used to work at Siemens.", set()),
        (BOB, "The user works at Siemens these days?", set()),
        (BOB, "The user works at Siemens these days. That is no longer true.", set()),
        (BOB, "Bob has a sister. She is allergic to peanuts.", set()),
        (
            ANN,
            "The user moved to Leeds, she can commute for forty minutes at most, and her budget "
            "is nine hundred",
            {"city", "commute", "budget"},
        ),
        (ANN, MOVE.replace("I ", "Ann ").replace("900", "nine thousand"), {"city", "commute"}),
    ],
)
def test_a_turn_in_another_person_or_other_numerals_keeps_its_labels(models, person, text, facts):
    assert GoldJudge(person, FactMatcher(models)).judge([text])[0].facts == facts


def test_a_memory_that_looks_back_on_a_replaced_turn_gives_it_as_past(models):
    said = ["I own three bikes.", "I own five bikes now."]
    facts = Fact("t0", said[0], turns=("t0",), replaced_by="t1"), Fact("t1", said[1], turns=("t1",))
    judge = GoldJudge(user("Eve", said, *facts), FactMatcher(models))
    texts = ["Used to own three bikes", "Owns three bikes"]
    past, stale = judge.judge(texts)
    assert (past.facts, past.past, stale.facts, stale.past) == (set(), {"t0"}, {"t0"}, set())
