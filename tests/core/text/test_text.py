from datetime import date, timedelta

import pytest
from cn2an import an2cn
from hypothesis import given
from hypothesis import strategies as st

from memcheckup.text.normalize import is_chinese, normalize, respell, squash
from memcheckup.text.perspective import in_first_person
from memcheckup.text.relative import with_absolute_dates
from memcheckup.text.segments import sentences, terms
from memcheckup.text.values import disagree, has_value


@pytest.mark.parametrize(
    "spellings",
    [
        ("3000", "3,000", "3k", "三千", "three thousand", "３０００"),
        ("25000 yuan", "两万五千元", "2.5万块", "¥25,000", "RMB 25000"),
        ("7 may 2023", "May 7th, 2023", "2023-05-07", "2023年5月7日", "the seventh of May 2023"),
        ("7:30 pm", "19:30", "7.30 p.m.", "晚上七点半", "half past seven in the evening"),
        ("30 minutes", "half an hour", "半小时", "三十分钟", "30min"),
        ("wednesday", "周三", "星期三", "礼拜三"),
        ("30 percent", "30%", "百分之三十", "thirty per cent"),
    ],
)
def test_spellings_become_one(spellings):
    assert {normalize(text) for text in spellings} == {spellings[0]}


@pytest.mark.parametrize(
    "text",
    ["一起", "十分开心", "万一下雨", "去三亚", "千万别", "两三天", "the one i like", "3/4/2023"],
)
def test_idioms_names_and_ambiguous_dates_survive(text):
    assert normalize(text) == text


@given(st.integers(0, 99_999_999))
def test_chinese_numerals_round_trip(n):
    assert normalize(f"花了{an2cn(n)}元") == f"花了{n} yuan"


@given(st.dates().filter(lambda day: 1000 <= day.year < 3000))
def test_dates_agree_across_languages(day):
    assert normalize(day.isoformat()) == normalize(f"{day.year}年{day.month}月{day.day}日")


_PIECES = "一 两 十 百 万 点 半 月 米 周 0 7 30 : . , - $ k one hundred and a pm May 我 I ? ( İ ſ"


@given(st.text() | st.lists(st.sampled_from([*_PIECES.split(), " "])).map("".join))
def test_any_text_is_read_and_none_is_lost(text):
    assert "".join(filter(str.isalnum, "".join(sentences(text)))) == "".join(
        filter(str.isalnum, text)
    )
    assert all(terms(text))
    assert all(in_first_person(text, ("Maya",)))
    assert not disagree(text, text)


@pytest.mark.parametrize(
    ("text", "value", "held"),
    [
        ("a budget of 30000", "3000", False),
        ("it weighs 13.5", "5", False),
        ("I live in New York", "York", False),
        ("a Yorkshire terrier", "York", False),
        ("rent of $1,200", "£1,200", False),
        ("at 7 am", "7 pm", False),
        ("two cats", "2 years", False),
        ("I write C", "C++", False),
        ("-5 degrees", "5 degrees", False),
        ("anything", "", False),
        ("a peanut allergy", "peanuts", True),
        ("the cafe", "Café", True),
        ("一个半小时", "90 minutes", True),
        ("一百三十斤", "65 kg", True),
        ("预算三千以内", "3000元", True),
        ("on 2023-05-07", "May 2023", True),
        ("用Python写", "python", True),
    ],
)
def test_has_value(text, value, held):
    assert has_value(text, [value]) is held


def test_sentences_and_terms():
    text = "Dr. Lee paid 3.5 on Jan. 5. Really? 好的。你呢？"
    assert sentences(text) == ["Dr. Lee paid 3.5 on Jan. 5.", "Really?", "好的。", "你呢？"]
    assert terms("The dogs were running 在杭州") == ["dog", "run", "在杭", "杭州"]
    assert squash("Ｈi, there! 你好。") == "hithere你好"
    assert is_chinese("我用Python写代码")
    assert not is_chinese("I live in 杭州 now")


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("Maya studies law. She likes her tutor.", "I study law. I like my tutor."),
        ("Maya has a sister. She lives in Leeds.", "I have a sister. She lives in Leeds."),
        ("Assistant: Your dog is old.", "My dog is old."),
        ("Emily lives in Leeds.", "Emily lives in Leeds."),
        ("Kelly is allergic to nuts.", "Kelly is allergic to nuts."),
        ("Really likes tea.", "I really like tea."),
        ("home_city = Leeds", "My home city is Leeds"),
        ("(Maya, works_at, Contoso)", "I work at Contoso"),
        ("用户会弹吉他，负责用户增长。", "我会弹吉他,负责用户增长。"),
    ],
)
def test_first_person(text, spoken):
    assert " ".join(in_first_person(text, ("Maya",))) == spoken


@given(st.dates(date(1950, 1, 1), date(2100, 1, 1)), st.integers(2, 400))
def test_relative_dates_agree_with_the_calendar(day, gap):
    earlier = respell(str(day - timedelta(gap)))
    for text in (f"{gap} days before {day}", f"{day}: {gap} days ago", f"{day}的前{gap}天"):
        assert with_absolute_dates(respell(text)) == earlier


@pytest.mark.parametrize(
    "text", ["the day before 31 February 2024", "I moved yesterday", "tomorrow, 3 May 2024"]
)
def test_a_date_that_cannot_be_worked_out_is_left(text):
    assert with_absolute_dates(text) == text
