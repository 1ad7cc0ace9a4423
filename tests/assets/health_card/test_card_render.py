import io
import re
import shlex
import subprocess
import sys
from html import unescape
from xml.etree import ElementTree

import card_samples as samples
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.cells import cell_len
from rich.console import Console

from memcheckup.assets.health_card.render import (
    charts,
    diagnosis_table,
    drawing,
    html,
    junit,
    markdown,
    screen,
    summary,
)
from memcheckup.display import layout, wording
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import (
    Comparison,
    Cost,
    Diagnosis,
    MetricResult,
    PassLine,
    VersionCard,
    Week,
)
from memcheckup.schema.soak import Soak

SHARE, POINTS = METRICS["retention"], METRICS["task_gain"]
SCORE, MS = METRICS["ndcg_at_k"], METRICS["latency_p95_ms"]
ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=30)


def terminal(card, width=80, full=True):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    screen.render(card, console, full=full)
    return console.file.getvalue()


def outcomes(card):
    root = ElementTree.fromstring(junit.render(card).encode())
    return {
        f"{case.get('classname')}.{case.get('name')}": case[0].tag.replace("system-out", "passed")
        for case in root.iter("testcase")
    }


def rows(card):
    (first,) = layout.first_tables(card, 4)
    return {row.metric.id: row for section in first.sections for row in section.rows}


FORMATS = pytest.mark.parametrize(
    "render",
    [terminal, html.render, markdown.render, junit.render],
    ids=["table", "html", "markdown", "junit"],
)


@pytest.mark.parametrize(
    ("metric", "value", "line", "shown"),
    [
        (SHARE, 0.86, None, "86.0%"),
        (SHARE, 0, None, "0.0%"),
        (SHARE, None, None, "not measured"),
        (SHARE, float("nan"), None, "not measured"),
        (SHARE, 0.8499, PassLine(min=0.85), "84.99%"),
        (SHARE, 0.0002, None, "0.02%"),
        (SHARE, 0.9998, None, "99.98%"),
        (POINTS, 0.3 - 0.2, PassLine(min=0.1), "+10.0 pts"),
        (POINTS, -0.031, None, "−3.1 pts"),
        (SCORE, 0.79996, PassLine(min=0.8), "0.79996"),
        (MS, 199.96, PassLine(max=200, strict_max=True), "199.96 ms"),
        (MS, 1260.2, None, "1,260 ms"),
    ],
)
def test_figures(metric, value, line, shown):
    assert wording.figure(metric, value, line) == shown


@pytest.mark.parametrize(
    ("metric", "line", "shown"),
    [
        (SHARE, PassLine(min=0.85), "≥ 85%"),
        (SHARE, PassLine(min=0.85125, warning=True), "≥ 85.125%, warning only"),
        (SHARE, PassLine(min=0.2, max=0.4), "20% to 40%"),
        (SHARE, PassLine(min=0.2, max=0.4, strict_min=True), "> 20% and ≤ 40%"),
        (SHARE, PassLine(max=0), "≤ 0%"),
        (MS, PassLine(max=200, strict_max=True), "< 200 ms"),
        (MS, PassLine(max=0.25, relative=True), "no worse than control (margin 25%)"),
    ],
)
def test_lines(metric, line, shown):
    assert wording.line(metric, line) == shown


@given(
    st.sampled_from([SHARE, POINTS, SCORE, MS]),
    st.integers(0, 10**4),
    st.integers(-999, 999),
    st.integers(3, 11),
)
def test_rounding_keeps_a_value_on_its_side_of_the_line(metric, edge, offset, places):
    def number(text):
        return float(re.search(r"-?[\d.]+", text.replace("−", "-"))[0])

    line = PassLine(min=edge / 10**4)
    shown = number(wording.figure(metric, line.min + offset / 10**places, line))
    needed = number(wording.line(metric, line))
    assert (shown < needed, shown > needed) == (offset < 0, offset > 0)


@FORMATS
def test_a_near_miss_never_shows_as_meeting_its_line(render):
    metrics = {"retention": samples.reading(0.8499, PassLine(min=0.85))}
    shown = render(
        samples.card({"v": VersionCard(verdict="fail", covers=["write"], metrics=metrics)})
    )
    assert "84.99%" in shown
    assert "85.0%" not in shown


@given(ANY_TEXT)
def test_plain_text_is_one_printable_line(text):
    shown = wording.plain(text)
    assert not re.search("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", shown)
    assert wording.plain(shown) == shown


def test_plain_keeps_chinese_and_shows_what_it_disarms():
    assert wording.plain("我在\n杭州 \x1b[2J\u202e") == r"我在 杭州 \x1b[2J\u202e"


def test_the_first_table_has_the_no_memory_column():
    found = rows(samples.example())
    assert [cell.value for cell in found["task_success"].references] == ["61.0%"]
    (control,) = found["repeat_question_rate"].references
    assert (control.value, control.tags) == ("12.4%", ("control", "simulated"))
    assert found["precision_at_k"].cells[0].details == ("3 errors", "ceiling 68.0%")
    assert not {"baseline_success", "hit_rate", "duplicate_rate"} & set(found)


def test_a_minor_metric_joins_the_first_table_when_it_does_not_pass():
    assert rows(samples.troubled())["hit_rate"].cells[0].mark.word == "warning"


def test_baselines_that_differ_are_each_shown_with_their_version():
    metrics = samples.version(True).metrics | {"baseline_success": samples.reading(0.4)}
    card = samples.card({"a": samples.version(True), "b": samples.version(True, metrics=metrics)})
    shown = [(cell.value, cell.details) for cell in rows(card)["task_success"].references]
    assert shown == [("61.0%", ("for a",)), ("40.0%", ("for b",))]


def test_many_baselines_take_a_line_each():
    versions = {
        name: samples.version(
            True, metrics=samples.version(True).metrics | {"baseline_success": it}
        )
        for name, it in zip("abc", map(samples.reading, (0.2, 0.3, 0.4)), strict=True)
    }
    (shown,) = rows(samples.card(versions))["task_success"].references
    assert shown.details == ("20.0% for a", "30.0% for b", "40.0% for c")


@FORMATS
def test_an_undecided_line_says_how_many_more_cases_it_needs(render):
    advice = "About 450 more cases would settle it."
    open_line = samples.reading(0.86, PassLine(min=0.85), status="inconclusive", reason=advice)
    version = VersionCard(
        verdict="inconclusive", covers=["write"], metrics={"retention": open_line}
    )
    assert advice in " ".join(render(samples.card({"v": version})).split())


def test_versions_on_different_bases_never_share_a_table():
    card = samples.crowded()
    tables = layout.first_tables(card, 4)
    assert [name for each in tables for name in each.versions] == list(card.versions)
    for each in tables:
        (basis,) = {card.versions[name].basis.id for name in each.versions}
        assert basis in each.caption
    assert "Recall@10" in [row.label for part in tables[-1].sections for row in part.rows]


def test_the_summary_lists_what_counts_and_did_not_pass():
    undecided, nothing = summary.summaries(samples.troubled())
    assert [(each.label, each.mark.kind) for each in undecided.findings] == [
        ("Retention", "inconclusive"),
        ("NDCG@5", "inconclusive"),
        ("Hit rate", "warning"),
        ("Task gain", "inconclusive"),
    ]
    assert nothing.tally == "Nothing was measured."


def test_stale_and_uncovered_figures_do_not_look_current():
    found = rows(samples.troubled())
    (stale,), (uncovered,) = found["task_gain"].cells, found["repeat_question_rate"].cells
    assert ("stale" in stale.tags, stale.counts) == (True, False)
    assert ("does not count" in uncovered.tags, uncovered.counts) == (True, False)


def words(shown):
    """What a reader sees, whatever the format."""
    return " ".join(
        unescape(re.sub(r"<style>.*?</style>|<[^>]*>|\\|\*", "", shown, flags=re.S)).split()
    )


@pytest.mark.parametrize(
    "render",
    [lambda card: terminal(card, 200), html.render, markdown.render],
    ids=["table", "html", "markdown"],
)
def test_every_form_carries_the_whole_diagnosis(render):
    shown = words(render(samples.flagged()))
    for wanted in (
        f"Fix the write layer. {METRICS['consistency'].remedy}",
        "memcheckup explain v1 lin/city",
        "41% of memories state nothing",
        "Luck gave 3 right answers",
        "214 (89.2%)",
        "not seen",
        "The system does not list what it stores.",
        "14.6 pts",
        "stored but not retrieved (15)",
        "Strict success",
        '"consulted" is left out',
        "Old fact auditable",
        "我调到杭州了。",
        "awaits a person's decision",
        "approved",
        "181,200 in, 9,400 out",
        "cost 0.033",
        "7 tasks right only some of the time",
        "κ 0.86",
        "corrected for the judge 80.0%",
    ):
        assert wanted in shown


def test_a_flag_is_shown_under_a_pass_and_fails_nothing():
    card = samples.flagged()
    _, clean, _, flagged = summary.summaries(card)
    assert (flagged.mark.kind, flagged.fix) == ("pass", "the write layer")
    assert [each.mark.kind for each in flagged.findings] == ["flag"]
    assert (clean.fix, clean.findings) == ("", ())
    assert {v for k, v in outcomes(card).items() if k.startswith("graph.")} == {"passed"}
    assert "Flag: Junk" in junit.render(card)


def test_a_part_of_the_diagnosis_with_no_data_takes_no_room():
    (shown,) = diagnosis_table.tables(samples.example(), 4)
    assert [part.title for part in shown.sections] == [
        "From stated to right",
        "Task success lost, by layer",
    ]
    bare = samples.card({"v": VersionCard(verdict="inconclusive", covers=())})
    for render in (terminal, html.render, markdown.render):
        assert "Diagnosis" not in render(bare)


@pytest.mark.parametrize(("layer", "tagged"), [(None, []), ("write", ["Write"])])
def test_only_a_layer_that_is_named_is_the_one_to_fix_first(layer, tagged):
    costs = [Cost(layer="write", tasks=1, points=0.02), Cost(layer=None, tasks=5, points=0.1)]
    version = samples.version(True, 0, diagnosis=Diagnosis(layer=layer, costs=costs))
    (shown,) = diagnosis_table.tables(samples.card({"v": version}), 4)
    assert [row.label for row in shown.sections[0].rows if row.cells[0].tags] == tagged


@given(st.text(st.characters(categories=("L", "N", "P", "S")), min_size=1, max_size=12))
def test_a_shell_reads_the_explain_command_as_it_is_meant(name):
    *command, version, case = shlex.split(wording.explain("v1", name, "memory 3"))
    assert (version, case) == ("v1", f"{name}/memory 3")
    assert command == ["memcheckup", "explain", *["--"] * name.startswith("-")]


@FORMATS
@pytest.mark.parametrize("sample", [samples.example, samples.troubled, samples.crowded])
def test_every_format_names_each_version_note_and_warning(render, sample):
    card = sample()
    shown = " ".join(render(card).split())
    for words in (*card.versions, *card.notes, *card.warnings, "online figures are simulated"):
        assert words in shown


@FORMATS
def test_real_weeks_are_not_called_simulated(render):
    shown = render(samples.card({"v": samples.version(True, simulated=False)}))
    assert "simulated" not in shown.replace("Soak (simulated)", "")


def soaked(turns=1000):
    made = Soak(
        turns=turns,
        language="en",
        seed=0,
        k=5,
        basis=f"b{turns}",
        probing="twin",
        early=(),
        late=(),
        checkpoints=(),
    )
    sound = samples.version(True, 0)
    drift = samples.reading(-0.3, PassLine(min=-0.1))
    return samples.version(
        True,
        0,
        verdict="fail",
        covers=(*sound.covers, "soak"),
        metrics=sound.metrics | {"recall_drift": drift},
        steps=sound.steps | {"soak": samples.report("soak", verdict="fail")},
        soak=made,
    )


def test_a_failed_soak_line_is_on_the_first_screen_and_called_simulated():
    card = samples.card({"v": soaked()})
    [found] = summary.summaries(card)
    assert [each.text for each in found.findings] == ["−30.0 pts, needs ≥ −10 pts (simulated)"]
    assert "soak (simulated)" in found.scope[0]
    assert rows(card)["recall_drift"].cells[0].tags == ("simulated",)
    assert outcomes(card)["v.soak.recall_drift"] == "failure"
    assert "(simulated)" in junit.render(card).partition("<failure")[2].partition(">")[0]


def test_soaks_of_unlike_lengths_never_share_a_row():
    assert "recall_drift" in rows(samples.card({"a": soaked(), "b": soaked()}))
    assert "recall_drift" not in rows(samples.card({"a": soaked(), "b": soaked(5000)}))


@FORMATS
def test_an_empty_card_says_so(render):
    assert "No version has been measured" in render(samples.empty())


@FORMATS
def test_control_characters_reach_no_format(render):
    shown = render(samples.hostile(samples.HOSTILE + "\ud800"))
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e\ufffe\ud800]", shown)


@pytest.mark.parametrize("sample", samples.ALL)
def test_the_terminal_card_fits_80_columns(sample):
    assert max(map(cell_len, terminal(sample()).splitlines())) <= 80


@pytest.mark.parametrize("width", [30, 44, 60, 80, 120, 200])
def test_the_terminal_never_cuts_a_number(width):
    card = samples.example()
    shown = terminal(card, width).split()
    for row in rows(card).values():
        for cell in (*row.references, *row.cells):
            assert set(f"{cell.value} {cell.interval} {cell.n}".split()) <= set(shown)


def test_the_terminal_does_not_read_markup():
    for full in (False, True):
        assert "[red]x[/] :smile:" in terminal(samples.hostile("[red]x[/] :smile:"), full=full)


def test_a_terminal_without_unicode_gets_plain_signs():
    out = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    screen.render(samples.example(), Console(file=out, width=80))
    assert b"needs >= 90%" in out.buffer.getvalue()


def markdown_tags(card):
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown.render(card))
    return re.findall(r"<[^>]*>", page), page


@pytest.mark.parametrize("text", [samples.HOSTILE, "- x", "123. x", "# x", "~~x~~", "x\\", "---"])
def test_users_text_adds_no_markdown(text):
    tags, page = markdown_tags(samples.hostile(text))
    assert tags == markdown_tags(samples.hostile("word"))[0]
    assert not re.search(r"@\w|#\d|://|www\.|:smile:", page)


def test_markdown_fits_a_comment_and_keeps_every_verdict():
    crowded = samples.crowded()
    wordy, _ = samples.hostile("很长" * 1000).versions.values()
    versions = crowded.versions | {f"long-{at}": wordy for at in range(8)}
    shown = markdown.render(samples.card(versions, warnings=["Mind the suites."]))
    assert len(shown) < 65_000
    assert "left out to fit" in shown
    assert "Mind the suites." in shown
    assert shown.count("<details>") == shown.count("</details>")
    for name in versions:
        assert f"- **{name}: " in shown or f"Hold {name} (✗ fail)" in shown


def test_junit_has_a_case_for_each_line():
    found = outcomes(samples.example())
    assert len(found) == 2 * 9
    assert {name for name, outcome in found.items() if outcome != "passed"} == {
        "v1.write.consistency",
        "v1.write.normalization_rate",
        "v1.retrieval.ndcg_at_k",
        "v1.retrieval.latency_p95_ms",
    }
    root = ElementTree.fromstring(junit.render(samples.example()).encode())
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["18", "4", "0"]


def test_junit_makes_the_undecided_an_error_and_leaves_out_other_steps():
    assert {k: v for k, v in outcomes(samples.troubled()).items() if v != "passed"} == {
        "新版.write.retention": "error",
        "新版.retrieval.ndcg_at_k": "error",
        "新版.retrieval.hit_rate": "skipped",
        "新版.tasks.state": "error",
        "next.verdict.verdict": "error",
    }


def test_junit_follows_the_gate():
    def gated(*gate, against=None):
        version = samples.version(False, gate=gate, against=against or samples.comparison())
        return outcomes(samples.card({"v": version}))

    regressions = {"v.regression.recall_at_k": "failure", "v.regression.task_success": "passed"}
    assert gated("regression") == regressions
    assert not set(gated("lines")) & set(regressions)
    assert gated("lines", "regression") == gated("lines") | regressions
    refused = Comparison(version="old", verdict="inconclusive", reason="The suites differ.")
    assert gated("regression", against=refused)["v.regression.comparison"] == "error"


@pytest.mark.parametrize(("verdict", "outcome"), [("fail", "failure"), ("inconclusive", "error")])
def test_junit_is_never_green_unless_the_verdict_is_a_pass(verdict, outcome):
    assert outcome in outcomes(samples.card({"v": samples.version(True, verdict=verdict)})).values()


def test_junit_parses_whatever_the_text():
    every = "".join(map(chr, [*range(0x100), 0xD800, 0xFFFE, 0xFFFF]))
    assert "failure" in outcomes(samples.hostile(samples.HOSTILE + every)).values()


def test_a_chart_puts_values_on_its_axis_and_breaks_at_a_missing_week():
    weeks = {
        day: Week(
            verdict=status, metrics={"repeat_question_rate": samples.canary(value, 0.1, status)}
        )
        for day, value, status in [
            ("2026-11-02", 0.05, "pass"),
            ("2026-11-09", 0.10, "inconclusive"),
            ("2026-11-23", 0.15, "fail"),
        ]
    }
    (chart,) = charts.online(samples.version(True, weeks=weeks))
    heights = {label.text: label.y for _, label in chart.ticks}
    control, own = chart.traces
    assert [point.y for point in own.dots] == [heights[at] for at in ("5%", "10%", "15%")]
    assert {point.y for point in control.dots} == {heights["10%"]}
    assert [point.kind for point in own.dots] == ["pass", "inconclusive", "fail"]
    assert re.findall("[ML]", own.path) == ["M", "L", "M"]


@given(st.lists(st.none() | st.floats(0, 1), min_size=1, max_size=5))
def test_charts_stay_in_their_frame_and_skip_what_was_not_measured(values):
    weeks = {
        f"2026-11-{2 + 7 * at:02}": Week(
            verdict="pass", metrics={"completion_rate": MetricResult(value=value, status="info")}
        )
        for at, value in enumerate(values)
    }
    drawn = charts.online(VersionCard(verdict="pass", covers=(), weeks=weeks))
    points = [point for chart in drawn for point in chart.traces[0].dots]
    assert len(points) == len(values) - values.count(None)
    for point in points:
        assert drawing.LEFT <= point.x <= drawing.RIGHT
        assert drawing.TOP <= point.y <= drawing.BOTTOM


def test_rendering_imports_nothing_heavy():
    code = (
        "from memcheckup.assets.health_card.render import html, junit, markdown, screen\n"
        "import sys; print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"dagster", "great_expectations", "pandas", "scipy.stats", "torch"}
    assert not heavy & set(loaded.stdout.split())
