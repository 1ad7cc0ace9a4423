"""Cards in Chinese: none of our English is left, and none of a user's text is touched."""

import io
import json
import re
from html import unescape
from xml.etree import ElementTree

import card_samples as samples
import diagnosis_rows as made
import planted
import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len
from rich.console import Console

from memcheckup.assets.health_card.render import html, junit, markdown, screen
from memcheckup.assets.offline.failing_cases import failing_cases
from memcheckup.cli import report
from memcheckup.cli.options import Format
from memcheckup.lang import N_, speaking, translate
from memcheckup.metrics.shortfall import shortfall
from memcheckup.resources.labels import trust
from memcheckup.resources.labels.stored import Measurement
from memcheckup.schema.card import FailingCase
from memcheckup.schema.figure import Figure
from memcheckup.schema.trust import KINDS
from memcheckup.stats.records import Agreement, Estimate

# The made-up sentences of the samples, which stand for text that we did not write.
FOREIGN = (
    "The agent is a small stand-in for your own",
    "The judges are uncalibrated",
    "The gold does not list all worth keeping",
    "It needs about 60 more users",
    "An outdated fact ranks first",
    "Retrieved but not used",
    "Book a table for Friday: the steak house or the falafel place",
    "the falafel place",
    "the steak house",
    "Ana stopped eating meat in March",
    "Timed out",
    "Where do I work now",
    "of memories state nothing",
    "Leave out small talk",
    "gpt-x at example.test",
    "The system has no memories() method",
    "Only 12 cases were scored",
    "It changed",
    "One run did not finish",
)
_TAG = re.compile(r'<[^>]*?(?:(?:aria-label|data-column|message)="([^"]*)"[^>]*)?>')


def terminal(card, width=400):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    for full in (False, True):
        screen.render(card, console, full=full)
    return console.file.getvalue()


def chinese(render, card):
    with speaking("zh"):
        return render(card)


def english_in(text, *foreign):
    """Each run of two or more words, outside tags, commands and what is not ours."""
    text = re.sub(r"memcheckup (explain|run) [^\n<`]*", "", text)
    text = re.sub(r"<(style|code)\b.*?</\1>|`[^`\n]*`", "", text, flags=re.DOTALL)
    text = unescape(_TAG.sub(r"\n\1\n", text)).replace("\u200b", "").replace("\\", "")
    for pattern in foreign:
        text = re.sub(pattern, "", text)
    return sorted(set(re.findall(r"[A-Za-z']+(?:[,:]? [A-Za-z']+)+", text)))


def left_in(card, *foreign):
    forms = (terminal, markdown.render, junit.render, html.render)
    return english_in("\n".join(chinese(render, card) for render in forms), *foreign)


@pytest.mark.parametrize(
    "sample", [samples.example, samples.flagged, samples.regressed, samples.troubled, samples.empty]
)
def test_no_english_of_ours_is_left(sample):
    assert left_in(sample(), *map(re.escape, FOREIGN)) == []


def test_every_kind_of_diagnosis_is_told_in_chinese():
    leak, merge = made.hit("Oslo", leaked_from="u0"), ["Leeds", "York"]
    crowded = [made.CHAT, made.hit("Thanks!"), made.NEW]
    faults = [
        made.rows(store=[made.PET], found=[]),
        made.rows(store=[made.NEW, made.OLD, made.PET], found=[made.OLD, made.NEW]),
        made.rows(store=[*crowded, made.PET], found=crowded),
        made.rows(found=[made.RETIRED, made.NEW, leak], ms=900, luck="outdated grounds"),
        made.rows(
            found=[made.PET], merge={"text": "Hull", "originals": merge, "conflicting": merge}
        ),
        made.rows(cause="used but still wrong", oracle=made.WRONG),
        made.rows(cause="not looked up", consulted=False),
        made.rows((14, {"language": "zh", "store": [made.NEW]})),
    ]
    versions = {}
    for at, rows in enumerate(faults):
        found = made.tables(rows)
        cases = [case for step in found for case in failing_cases(step, found[step])[:2]]
        diagnosis = made.diagnosed(rows)[1]
        assert diagnosis.layer
        versions[f"v{at}"] = samples.version(False, 0, diagnosis=diagnosis, failing_cases=cases)
    assert left_in(samples.card(versions), *map(re.escape, FOREIGN)) == []


def test_every_standing_of_a_judge_and_every_shortfall_is_told_in_chinese():
    enough = {"n": 1200, "labelled_0": 600, "labelled_1": 600}
    figures = [
        Agreement(**enough, agreement=0.95, kappa=0.9),
        Agreement(**enough, agreement=0.95, kappa=0.9, errors=300),
        Agreement(**enough, agreement=0.5, kappa=-0.1),
        Agreement(n=25, labelled_1=25, agreement=0.2),
        Agreement(n=4, labelled_1=4, agreement=1),
    ]
    measured = [
        Measurement.model_construct(figures=each, cross_validated=fitted)
        for each in figures
        for fitted in (False, True)
    ]
    texts = [
        trust.describe(kind, each, labelled).sentence
        for kind in KINDS
        for each in (*measured, None)
        for labelled in (False, True)
    ]
    for high in (0.2501, 0.3, 0.9, 9):
        change = Estimate(value=-0.01, low=-high, high=high)
        texts.append(shortfall(Figure(worsening=change, users=40), 0.25))
    with speaking("zh"):
        assert english_in("\n".join(map(translate, texts))) == []


@pytest.mark.parametrize("words", ["No logs.", "pass", "Never stored.", "{n:,} tasks {0} {"])
def test_users_text_that_reads_like_ours_is_left_alone(words):
    texts = dict.fromkeys(("expected", "returned", "context"), (words,))
    failed = N_("The search failed: {fault}", fault=f"KeyError: Oh. {words}")
    case = FailingCase(
        step="tasks", id="t", user="u", problem=failed, asked=words, error=True, **texts
    )
    card = samples.card({words: samples.version(True, 0, failing_cases=[case], system=words)})
    english, shown = html.render(card), chinese(html.render, card)
    assert f"检索失败：KeyError: Oh. {words}" in shown
    for place in ('dir="auto">', '<span class="system">', 'data-column="'):
        assert shown.count(place + words) == english.count(place + words) > 0


def test_hostile_text_stays_text_and_stars_close_after_chinese_punctuation():
    card = samples.hostile()
    assert "<script" not in chinese(html.render, card)
    ElementTree.fromstring(chinese(junit.render, card).encode())
    shown = (
        MarkdownIt("commonmark").enable("table").render(chinese(markdown.render, samples.flagged()))
    )
    assert ("**" in shown, "<strong>优先修复写入层。</strong>" in shown) == (False, True)


def test_junit_names_and_outcomes_are_those_of_the_english_card():
    def shape(text):
        keys = ("name", "classname", "type", "tests", "failures", "errors")
        nodes = ElementTree.fromstring(text.encode()).iter()
        return [(node.tag, *map(node.get, keys)) for node in nodes]

    for card in (samples.example(), samples.regressed(), samples.troubled()):
        assert shape(chinese(junit.render, card)) == shape(junit.render(card))


@pytest.mark.parametrize("sample", [samples.flagged, samples.regressed, samples.troubled])
def test_the_terminal_card_fits_80_columns(sample):
    lines = chinese(lambda card: terminal(card, 80), sample()).splitlines()
    assert max(map(cell_len, lines)) <= 80
    assert [line for line in lines if line.lstrip().startswith(tuple("，。：）"))] == []


@pytest.mark.parametrize(("encoding", "verdict"), [("gbk", "v2：+ 通过"), ("cp1252", "v2: + pass")])
def test_a_terminal_gets_chinese_only_if_it_can_show_it(monkeypatch, capsys, encoding, verdict):
    out = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(report, "Console", lambda: Console(file=out))
    report.show(samples.example(), Format.table, None, language="zh")
    assert out.buffer.getvalue().decode(encoding).startswith(verdict)
    assert ("PYTHONUTF8" in capsys.readouterr().err) == (encoding == "cp1252")


def test_results_show_in_either_language_and_a_change_of_it_alerts_nobody(team, hook):
    theirs = (r"(As I said, my|My|The user's|What is my) \w+( is \w+)?", "Which car do I drive")
    theirs += (r"\w+Error at [^\n]*", "I don't know")
    team.write("suite.json", json.dumps(planted.suite(7)))
    run = ("run", "v1", "--steps", "write,retrieval")
    team.settings(hook.setting, top='lang = "zh"', v1="never retires")
    assert team(*run).out.startswith("v1：✗ 未通过")
    [alert] = hook.messages
    assert alert["title"].startswith("memcheckup 告警：v1，20")
    assert "- 一致性（consistency） = 0.0%（合格线：≥ 90%）" in alert["message"]
    page = (team.store / "card.html").read_text("utf-8")
    told = team("explain", "v1", "u1/city").out
    assert "所在层：写入层" in told
    assert english_in(page + told + alert["message"], *theirs) == []
    assert "Fix the write layer" in team("card", "--lang", "en", "--full").out
    assert (team.store / "card.html").read_text("utf-8") == page
    stored = [team.json("card", "--lang", language).card["versions"] for language in ("en", "zh")]
    assert stored[0] == stored[1]
    assert team("card", "--lang", "fr").code == 2

    team.settings(hook.setting, v1="never retires")
    assert team(*run, "--lang", "zh").out.startswith("v1：✗ 未通过")
    assert len(hook.messages) == 1
    assert '<html lang="en">' in (team.store / "card.html").read_text("utf-8")

    failing = 'options = { fault = "some searches fail", broken_users = 1 }'
    team.settings(f"{failing}\n{hook.setting}", top='lang = "zh"', v1=None)
    assert "系统有改动" in team("card").out
    shown = team(*run, "--format", "html").out
    assert ("检索失败：" in shown, english_in(shown, *theirs)) == (True, [])
    assert "已恢复：一致性（consistency）" in hook.messages[1]["message"]
    assert english_in(hook.messages[1]["message"]) == []
