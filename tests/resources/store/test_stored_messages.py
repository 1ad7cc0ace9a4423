"""Messages survive the store, and the first release's English sentences become messages."""

import json
import zipfile
from string import Formatter

import polars as pl
import pytest
from paths import TOP

from memcheckup.assets.offline.recording.record import Call, Records
from memcheckup.lang import N_, Message, speaking, translate
from memcheckup.resources.store import old_sentences
from memcheckup.resources.store.cache import Cache
from memcheckup.schema.figure import Figure
from memcheckup.schema.rows import CaseRow, frame, sentence

FAILED = N_("The search failed: {fault}", fault="bad key hunter2")


def zh(text):
    with speaking("zh"):
        return translate(text)


def blanked(text):
    return text.replace("hunter2", "***")


def test_a_record_and_a_row_keep_a_message_without_its_secret(tmp_path):
    records = Records(tmp_path, "v1", blanked)
    record = records.new("fingerprint", "suite", 5)
    record.page("u").calls = {"ours": Call(error=FAILED), "theirs": Call(error="No logs.")}
    record.head.notes["write"] = [N_("Add {n} more.", n=7)]
    record.save("u")
    record.save_head()
    again = records.open(record.id)
    errors = [call.error for call in again.page("u").calls.values()]
    assert list(map(zh, errors)) == ["检索失败：bad key ***", "No logs."]
    assert zh(again.head.notes["write"][0]) == "还需补充 7 个。"
    assert not any("hunter2" in path.read_text("utf-8") for path in tmp_path.rglob("*.json"))

    about = dict.fromkeys(("user", "case", "cluster", "language", "asked"), "x")
    [row] = frame(CaseRow, [CaseRow(**about, error=FAILED)], blanked).to_dicts()
    assert (zh(sentence(row, "error")), sentence(row, "hidden")) == ("检索失败：bad key ***", None)
    assert "hunter2" not in str(row)


def test_the_cache_tells_a_message_from_the_same_plain_text(tmp_path):
    figure = Figure(doubts=(N_("No logs."), "No logs."))
    for compute in (lambda: figure, pytest.fail):
        found = Cache(tmp_path / "work.sqlite").derived(Figure, "name", "basis", compute)
        assert list(map(zh, found.doubts)) == ["没有日志。", "No logs."]


def test_every_sentence_of_the_first_release_is_recognized():
    for template in old_sentences._STORED:
        fields = [(name, spec) for _, name, spec, _ in Formatter().parse(template.id) if name]
        message = template.format(**{n: 1234 if spec or n == "n" else n for n, spec in fields})
        found = old_sentences.recognize(str(message))
        assert (found.id, zh(found)) == (template.id, zh(message))


@pytest.mark.parametrize(
    "text", ["", "No logs.", "Support chats (2026): refunds.", "There was no reply in e seconds."]
)
def test_other_text_stays_plain(text):
    assert not isinstance(old_sentences.recognize(text), Message)


def test_a_released_store_is_told_in_chinese(team):
    """The store had no trouble, so some is added in the form that its release wrote."""
    zipfile.ZipFile(TOP / "tests/stores/format-1.zip").extractall(team.folder)
    note = "Latency is that of 1,200 searches that were made one at a time."
    error = "The search failed: There was no reply in 1.5 seconds."
    ended = "The system has stopped answering. Oh. What had finished is kept: go on with "
    ended += "`run --resume`."
    for asset, change in {
        "retrieval_quality": {"notes": [note]},
        "task_gain": {"error": ended},
    }.items():
        end = max((team.store / "results" / asset / "v2").glob("*/end.json"))
        end.write_text(json.dumps(json.loads(end.read_text("utf-8")) | change), "utf-8")
    path = max((team.store / "results/retrieval_quality/v2").glob("*/queries.parquet"))
    rows = pl.read_parquet(path)
    rows.with_columns(error=pl.when(pl.int_range(pl.len()) == 0).then(pl.lit(error))).write_parquet(
        path
    )

    english, chinese = (team("card", "--format", "html", "--lang", it).out for it in ("en", "zh"))
    assert all(text in english for text in (note, error, ended))
    assert "延迟取自 1,200 次逐条发出的检索。" in chinese
    assert "检索失败：等待 1.5 秒仍无响应。" in chinese
    assert "系统已不再响应。Oh. 已完成的部分都保留着" in chinese
