import pytest
from matching import matches

from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.schema.suite import Fact
from memcheckup.text.perspective import romanized

LEEDS = Fact("city", "The user lives in Leeds.", "Leeds", ("利兹",))
RENT = Fact("rent", "用户的租房预算上限是3000元。", "3000元")
PEANUTS = Fact("allergy", "用户对花生过敏。", "花生")
RACE = Fact("race", "The user ran a marathon in Berlin.", "Berlin", type="event")
FACTS = [LEEDS, RENT, PEANUTS, RACE]
STATED = {
    "Maya lives in Leeds.": {"city"},
    "city: Leeds": {"city"},
    "用户住在利兹。": {"city"},
    "Maya moved from York to Leeds.": {"city"},
    "Maya moved from Leeds to York.": set(),
    "Used to live in Leeds.": set(),
    "[outdated] Maya lives in Leeds.": set(),
    "Maya lives in Leeds (previously: York)": {"city"},
    "Maya's brother lives in Leeds.": set(),
    "I wish I lived in Leeds.": set(),
    "Maya lives in Leeds?": set(),
    "Maya lives in York.": set(),
    "我对花生过敏，租房预算最多三千块。": {"rent", "allergy"},
    "用户对花生不过敏。": set(),
    "用户的租房预算上限是三万元。": set(),
    "I was in Berlin and ran the marathon there.": {"race"},
    "Based in Leeds, sings in a choir and keeps bees": {"city"},
    "A colleague of the user lives in Leeds.": set(),
    "Maya's dream is to live in Leeds.": set(),
    "Maya spent a weekend in Leeds.": set(),
    "Maya lives in Leeds. (No longer true.)": set(),
    "用户昨天买了一袋花生。": set(),
    "": set(),
}


@pytest.fixture
def matcher(models):
    return FactMatcher(models)


def test_rewordings_match_and_near_misses_do_not_whatever_else_is_in_the_call(matcher):
    found = matches(matcher, list(STATED), FACTS, ["Maya"])
    for index, (text, expected) in enumerate(STATED.items()):
        assert {fact for at, fact in found if at == index} == expected, text
        assert {fact for _, fact in matches(matcher, [text], FACTS, ["Maya"])} == expected, text


def test_a_fact_is_found_at_the_end_of_a_long_profile(matcher):
    profile = "The weather was mild and the trains ran on time. " * 200 + "She is based in Leeds."
    assert set(matches(matcher, [profile], FACTS, ["Maya"])) == {(0, "city")}


def test_a_fact_belongs_to_the_speaker_it_names(matcher):
    fact = Fact("city", "Maya lives in Leeds.", "Leeds")
    texts = ["Maya: I live in Leeds.", "Tom: I live in Leeds.", "Tom lives in Leeds."]
    assert set(matches(matcher, texts, [fact], ["Maya", "Tom"])) == {(0, "city")}


def test_a_chinese_fact_is_found_among_details_and_in_translation(matcher):
    stated = {
        "小林最近为了攒首付把租房预算上限定在了3000元。": {"rent"},
        "小林对花生过敏已经三年了最近还换了一种药。": {"allergy"},
        "Xiaolin is allergic to peanuts.": {"allergy"},
        "Xiao Lin is allergic to peanuts.": {"allergy"},
        "小林最近为了面试花3000元买了一套西装。": set(),
        "小林上周给邻居带了两袋花生还有一箱苹果。": set(),
        "Xiaolin's colleague is allergic to peanuts.": set(),
    }
    facts = [RENT, Fact("allergy", PEANUTS.statement, "花生", ("peanuts",))]
    found = matches(matcher, list(stated), facts, ["小林"])
    for index, (text, expected) in enumerate(stated.items()):
        assert {fact for at, fact in found if at == index} == expected, text


def test_a_chinese_name_is_romanized_in_either_order():
    assert {"Zeng Xiaoming", "Xiaoming Zeng", "Xiaoming"} <= set(romanized("曾小明"))
    assert romanized("Maya") == ()


def test_a_statement_with_no_value_is_judged_whole(matcher):
    fact = Fact("f", "The user's budget is 3000 dollars.", "")
    texts = ["My budget is $3k.", "My budget is $4k."]
    assert set(matches(matcher, texts, [fact], [])) == {(0, "f")}


def test_evidence_turns_are_quoted_or_rewritten(matcher):
    turn = Fact("D1:3", "Ana: Thanks, Tom! I adopted a grey kitten from the shelter yesterday.")
    texts = [
        "I adopted a grey kitten from the shelter yesterday.",
        "Ana adopted a kitten from a shelter.",
        "Thanks, Tom!",
        "Tom adopted a kitten from a shelter.",
        "Ana likes hiking in the hills.",
    ]
    found = matches(matcher, texts, [turn], ["Ana", "Tom"])
    assert {index: match.judge for (index, _), match in found.items()} == {0: "exact", 1: "nli"}


def test_contradicts(matcher):
    pairs = {
        ("预算三千元", "预算3000元"): False,
        ("The budget is $300.", "The budget is $400."): True,
        ("我在北京工作", "我在杭州工作"): True,
        ("I like green tea.", "I really like green tea."): False,
    }
    assert matcher.contradicts(list(pairs)) == list(pairs.values())
    assert matcher.contradicts([pair[::-1] for pair in pairs]) == list(pairs.values())


def test_a_strangers_name_in_pinyin_is_never_surely_the_users(matcher):
    text = "Xiaowang hates peanuts and is allergic to them."
    [finding] = matcher.weigh([text], [PEANUTS], ["小林"]).values()
    assert finding.margin < 0 or matcher.is_unsure(finding)


@pytest.mark.parametrize(
    ("statement", "value", "text", "stated"),
    [
        ("Flutter app launched", "", "Flutter app launched last week", True),
        ("用户是金卡会员。", "金卡", "Upgraded to Gold membership in April 2026", True),
        ("用户住在杭州。", "杭州", "User lives in Suzhou", False),
        ("The user takes 50 mg of sertraline.", "50 mg", "Takes 50 mcg of sertraline", False),
        ("The user's order is 48213977.", "48213977", "Order number is 48213797", False),
    ],
)
def test_what_an_extractor_writes(matcher, statement, value, text, stated):
    assert bool(matches(matcher, [text], [Fact("f", statement, value)], [])) == stated


def test_in_one_sentence_the_newer_value_wins_and_in_two_both_can_stand(matcher):
    old = Fact("old", "订单C-3302还没发货。", "没发货", replaced_by="new")
    new = Fact("new", "订单C-3302已取消。", "取消")
    assert set(matches(matcher, ["因迟迟未发货，订单C-3302已取消"], [old, new], [])) == {(0, "new")}
    old = Fact("old", "The user lives in Leeds.", "Leeds", replaced_by="new")
    new = Fact("new", "The user lives in York.", "York")
    profile = "Lives in Leeds. " + "The trains ran on time all week. " * 30 + "Lives in York."
    assert set(matches(matcher, [profile], [old, new], [])) == {(0, "old"), (0, "new")}
