"""Retelling stored English in Chinese, and breaking Chinese lines."""

from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.text import Text

from memcheckup.display.wrapping import Wrapped
from memcheckup.lang import _, catalogue, retold, speaking
from memcheckup.retelling import Phrasebook


def zh(text, terms=None):
    with speaking("zh"):
        return retold(text, terms)


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("3 of the step's 32 cases ended in an error.", "这一步的 32 个用例中有 3 个出错。"),
        ("Add 7 more. It misses its line.", "还需补充 7 个。未达到合格线。"),
        ("Never stored.", "没有存下来。"),
        ("Ours is new. Really! No logs. Why? Ask.", "Ours is new. Really! 没有日志。Why? Ask."),
        (
            "It leaks from Dr. No, pass. Add 1 more.",
            "泄漏了其他用户的记忆：Dr. No, pass。还需补充 1 个。",
        ),
        ("It leaks from {0.__class__}.", "泄漏了其他用户的记忆：{0.__class__}。"),
        ("The search failed: OSError: Oh. No logs.", "检索失败：OSError: Oh. No logs."),
        (
            "The agent failed: There was no reply in 1.5 seconds.",
            "智能体出错：等待 1.5 秒仍无响应。",
        ),
        (
            "The week is not full: control has no rows on its Monday, Friday or Sunday.",
            "这一周不完整：对照组在周一、周五、周日没有日志。",
        ),
        (
            "12% of facts of the type write are lost or altered, against 1% of the others",
            "类型为 write 的事实有 12% 丢失或走样，其他事实只有 1%",
        ),
    ],
)
def test_a_stored_message_is_retold_and_what_it_quotes_is_copied(english, chinese):
    assert (retold(english), zh(english)) == (english, chinese)


@pytest.mark.parametrize(
    "text",
    [
        "Our migration has not been run.",
        "Add some more.",
        "Could not load tasks",
        "Chats of the support desk (2026): refunds and returns.",
        "{n:,} tasks",
    ],
)
def test_text_that_only_looks_like_ours_stays(text):
    assert zh(text) == text


@given(st.text("xyz .!?{}:,()\n中", max_size=60))
def test_unknown_text_comes_back_whole(text):
    assert zh(text) == text


def test_a_value_is_never_read_as_a_format():
    with speaking("zh"):
        assert _("Card: {place}", place="{place!r} {0}") == "报告：{place!r} {0}"


def test_no_template_hides_another():
    """Filled in, each sentence of the catalogue is retold by its own translation."""
    wrong = []
    for english, chinese in catalogue().items():
        parts = [(name, form) for _, name, form, _ in Formatter().parse(english) if name]
        own = any(conversion for *_, conversion in Formatter().parse(chinese))
        if parts and not own and english.endswith(".") and english.count(" ") >= len(parts) + 2:
            values = {name: 41 + at for at, (name, _) in enumerate(parts)}
            if zh(english.format(**values)) != chinese.format(**values):
                wrong.append(english)
    assert wrong == []


def test_text_that_would_make_a_pattern_backtrack_is_passed_over():
    book = Phrasebook.of({"So {a} and {b} and {c} and {d} and {e} is it.": "{a}{b}{c}{d}{e}"})
    text = "So " + "x and " * 50_000 + "no."
    assert book.retell(text) == text


@given(
    st.lists(st.sampled_from(["记忆", "，", "（14）", "86.0%", " ", "个百分点", "。"])),
    st.integers(24, 60),
)
def test_a_chinese_line_is_filled_and_parts_no_number_or_punctuation(parts, width):
    text = "".join(f"字{part}" for part in parts)
    lines = [line.plain for line in Wrapped(Text(text)).lines(width)]
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert sum(line.count("86.0%") for line in lines) == text.count("86.0%")
    assert all(cell_len(line) <= width for line in lines)
    assert all(cell_len(line) >= width - 10 for line in lines[:-1])
    assert not any(line.startswith(tuple("，。）")) or line.endswith("（") for line in lines)
