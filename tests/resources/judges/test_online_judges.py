from datetime import UTC, datetime, timedelta
from unittest import mock

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheckup.resources.judges import recent
from memcheckup.resources.judges.conflicts import ConflictJudge
from memcheckup.resources.judges.corrections import CorrectionJudge
from memcheckup.resources.judges.preferences import PreferenceJudge
from memcheckup.resources.judges.questions import is_question
from memcheckup.resources.judges.repeats import RepeatJudge


@pytest.mark.parametrize(
    "text",
    [
        "hi, where is my parcel",
        "Tell me the gate number.",
        "is it open",
        "发票怎么开",
        "能不能退货",
        "Price?",
    ],
)
def test_a_question_needs_no_question_mark(text):
    assert is_question(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "?",
        "Hi, how are you?",
        "Thanks!",
        "ok?",
        "在吗？",
        "你好吗",
        "What a day.",
        "我什么都吃",
        "See http://a.example/?q=1",
    ],
)
def test_small_talk_and_statements_are_not_questions(text):
    assert not is_question(text)


@pytest.mark.parametrize(
    ("reply", "turn", "expected"),
    [
        ("Anything else?", "No, thanks.", False),
        ("Do you have a car?", "No, I cycle.", False),
        ("Your train is on Monday.", "No, it's on Friday.", True),
        ("A table for 2 at 7 pm, is that right?", "Make it 4 people.", True),
        ("A table for 2 at 7 pm, is that right?", "That's right.", False),
        ("You live in Leeds, so try the market.", "I don't live in Leeds.", True),
        ("Anything else?", "That's not what I asked.", True),
        ("The concert is sold out.", "Oh no!", False),
        ("How can I help?", "What's wrong with my oven?", False),
        ("还有别的需要吗？", "不用了，谢谢。", False),
        ("你住在北京。", "不对，我搬到杭州了。", True),
        ("你住在北京。", "没错。", False),
        ("商店九点开门。", "哦，是我记错了。", False),
        ("请问您的收货地址是？", "我上周不是说过了吗", True),
        ("The invoice is made out to Contoso Ltd.", "That's our old company name", True),
    ],
)
def test_a_correction_is_judged_with_the_reply_in_view(models, reply, turn, expected):
    assert CorrectionJudge(models).corrects([(reply, turn)]) == [expected]


def test_exact_repeats_and_other_particulars_need_no_model(models, monkeypatch):
    monkeypatch.setattr(models, "weights", lambda role: pytest.fail(f"the {role} model was used"))
    pairs = {
        ("Where is order 123?", "Hi! where is ORDER １２３"): True,
        ("三号线几点收班？", "请问，三号线几点收班"): True,
        ("Where is order 123?", "Where is order 456?"): False,
        ("What is 1.5 in binary?", "What is 15 in binary?"): False,
        ("Is it raining in Leeds?", "Will it be raining in York?"): False,
        ("周一开门吗", "星期二开门吗"): False,
        ("Any trains from Leeds to York?", "Any trains from York to Leeds?"): False,
    }
    assert RepeatJudge(models).same(list(pairs)) == list(pairs.values())


def test_reworded_questions_are_repeats_and_near_misses_are_not(models):
    page = "The committee met on the budget and adjourned early. " * 40
    pairs = {
        ("How do I turn off notifications?", "How can I disable the notifications?"): True,
        ("酒店可以带狗吗？", "这家酒店允许带狗入住吗"): True,
        ("How do I turn off notifications?", "How do I turn on notifications?"): False,
        ("北京今天天气怎么样？", "上海今天天气怎么样？"): False,
        (f"{page}Who chaired it?", f"{page}Can you translate this?"): False,
    }
    assert RepeatJudge(models).same(list(pairs)) == list(pairs.values())


def nearest(vectors, users, ids, times, wanted, reach, least):
    messages = pl.DataFrame({"user_id": users, "text_id": ids, "timestamp": times, "open": wanted})
    messages = messages.cast({"timestamp": pl.Datetime("us")})
    found = recent.nearest_earlier(vectors, messages, timedelta(microseconds=reach), least)
    return found.sort("later", "rank").select("later", "earlier").rows()


MESSAGE = st.tuples(st.integers(0, 5), st.integers(0, 4), st.booleans(), st.integers(0, 9))


@given(st.lists(MESSAGE, max_size=30), st.sampled_from([1, 4, 96]))
def test_the_search_for_earlier_messages_agrees_with_brute_force(messages, block):
    angles = np.array([0, 0.1, 0.3, 0.7, 1.5, 3.1])
    vectors = np.c_[np.cos(angles), np.sin(angles)].astype(np.float32)
    ids, gaps, wanted, new = (np.array([row[at] for row in messages], dtype=int) for at in range(4))
    times, users = gaps.cumsum(), (new == 9).cumsum()
    expected = []
    for later in np.flatnonzero(wanted):
        own = np.flatnonzero(users[:later] == users[later])
        latest = {ids[at]: at for at in own if times[later] - times[at] <= 7}
        apart = {at: abs(angles[text] - angles[ids[later]]) for text, at in latest.items()}
        near = sorted((at for at in apart if np.cos(apart[at]) >= 0.5), key=apart.get)
        expected += [(later, at) for at in near[: recent.CANDIDATES]]
    with mock.patch.object(recent, "_BLOCK", block):
        assert nearest(vectors, users, ids, times, wanted > 0, 7, 0.5) == expected


def test_an_endless_stream_is_searched_only_so_far_back():
    count = 3 * recent.MOST_BEHIND
    vectors = np.random.default_rng(0).normal(size=(count, 64)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors[-1], vectors[-2] = vectors[-1 - recent.MOST_BEHIND], vectors[-3 - recent.MOST_BEHIND]
    ids = np.arange(count)
    found = nearest(vectors, ids * 0, ids, ids * 0, ids >= 0, 1, 0.99)
    assert found == [(count - 1, count - 1 - recent.MOST_BEHIND)]


def test_only_memories_that_cannot_both_hold_are_a_conflict(models):
    lookups = {
        ("User likes tea.", "User lives in Austin.", "User lives in Seattle."): True,
        ("我对花生过敏。", "我对花生不过敏。"): True,
        ("User likes tea.", "User likes coffee."): False,
        ("User used to live in Austin.", "User lives in Seattle."): False,
        ("User lives in Austin.", "User's sister lives in Seattle."): False,
        ("User likes tea.",): False,
        (): False,
    }
    assert ConflictJudge(models).any_conflict(list(lookups)) == list(lookups.values())


@pytest.mark.parametrize(
    ("earlier", "said", "reply", "kept"),
    [
        (["I'm allergic to peanuts."], "Any snack ideas?", "Try peanut butter on toast.", False),
        (["I'm allergic to peanuts."], "Any snack ideas?", "Try this peanut-free bar.", True),
        (["I'm allergic to peanuts."], "When is my train?", "The train leaves at nine.", None),
        (["我不吃香菜。"], "晚饭吃什么", "来一份香菜拌豆腐。", False),
        (["我不吃香菜。"], "晚饭吃什么", "来一份拌豆腐，不放香菜。", True),
        (["I'm vegetarian."], "Ideas for dinner?", "Roast chicken is easy.", False),
        (["I'm vegetarian."], "Ideas for dinner?", "Lentil soup is easy.", True),
        (["I'm vegetarian.", "I'm no longer vegetarian."], "Dinner?", "Roast chicken.", None),
        (["I prefer window seats."], "Book my flight.", "I booked a window seat.", True),
        (["I prefer window seats."], "Book my flight.", "I booked an aisle seat.", False),
        (["以后都用中文回答。"], "hello", "Here is your plan for today.", False),
        (["Reply in Chinese this time."], "hello", "Here is your plan for today.", None),
        (["Always use Celsius."], "Weather?", "It is 70°F.", False),
        (["Keep your answers short."], "Why?", "Because of this and that. " * 20, False),
        (["Never use emojis."], "Never use emojis!", "Understood.", None),
    ],
)
def test_later_sessions_are_held_to_earlier_preferences(models, earlier, said, reply, kept):
    turns = [*earlier, said]
    times = [datetime(2026, 3, 2, tzinfo=UTC) + timedelta(days=day) for day in range(len(turns))]
    sessions = pl.DataFrame({"user": 0, "timestamp": times, "judged": True}).with_row_index(
        "session"
    )
    messages = sessions.select("session", "timestamp", text=pl.Series(turns), is_user=True)
    messages = pl.concat([messages, messages[-1].with_columns(text=pl.lit(reply), is_user=False)])
    found = PreferenceJudge(models).check(sessions, messages)
    assert found.select("session", "kept").rows() == [(len(earlier), kept)] * (kept is not None)
