"""Messages in both languages, and breaking Chinese lines."""

import json
import pickle
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.text import Text

from memcheckup.display.wrapping import Wrapped
from memcheckup.lang import N_, Message, _, edit, join, plural, speaking, translate
from memcheckup.schema.figure import Figure

FAILED = N_("The search failed: {fault}")
LATE = N_("There was no reply in {seconds:.3g} seconds.", seconds=1.5)
CASES = plural("{n:,} case", "{n:,} cases")
DAYS = join(map(N_, ("Monday", "Friday", "Sunday")), "or")


def zh(text):
    with speaking("zh"):
        return translate(text)


@pytest.mark.parametrize(
    ("message", "english", "chinese"),
    [
        (CASES.format(n=1), "1 case", "1 个用例"),
        (CASES.format(n=np.int64(1200)), "1,200 cases", "1,200 个用例"),
        (N_("week of {week}", week=date(2026, 1, 5)), "week of 2026-01-05", "2026-01-05 当周"),
        (
            FAILED.format(fault=TimeoutError(LATE)),
            "The search failed: There was no reply in 1.5 seconds.",
            "检索失败：等待 1.5 秒仍无响应。",
        ),
        (FAILED.format(fault="No logs."), "The search failed: No logs.", "检索失败：No logs."),
        (DAYS, "Monday, Friday or Sunday", "周一、周五、周日"),
        (join(["Hm.", None, N_("No logs."), "Ask."]), "Hm. No logs. Ask.", "Hm. 没有日志。Ask."),
        (N_("In no catalogue: {it}", it=1), "In no catalogue: 1", "In no catalogue: 1"),
        (N_(""), "", ""),
    ],
)
def test_a_message_reads_as_english_and_is_translated_after_any_journey(message, english, chinese):
    copies = (
        message,
        pickle.loads(pickle.dumps(message)),
        Message.from_json(json.loads(json.dumps(message.to_json()))),
        Figure(doubts=(message,)).doubts[0],
    )
    assert [(copy, zh(copy)) for copy in copies] == [(english, chinese)] * 4
    assert json.loads(Figure(reason=message).model_dump_json())["reason"] == english


@given(st.one_of(st.sampled_from(["No logs.", "{fault!r} {0.__class__}"]), st.text()))
def test_plain_text_is_only_ever_copied(text):
    assert (zh(text), zh(FAILED.format(fault=text))) == (text, f"检索失败：{text}")
    with speaking("zh"):
        assert _("Card: {place}", place=text) == f"报告：{text}"


def test_an_edit_reaches_nested_arguments_and_gives_up_the_id_where_it_must():
    message = join([FAILED.format(fault="bad key hunter2"), N_("No logs.")])
    blanked = edit(message, lambda text: text.replace("hunter2", "***"))
    assert zh(blanked) == "检索失败：bad key *** 没有日志。"
    assert "hunter2" not in json.dumps(blanked.to_json())
    across = edit(message.args["parts"][0], lambda text: text.replace("failed: bad", "***"))
    assert (type(across), across) == (str, "The search *** key hunter2")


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
