"""Slices, answer classes and preferences: their figures, their panel and their asset."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import breakdown_rows as made
import manual
import pandas as pd
import polars as pl
import pytest
from breakdown_rows import need, query, task
from diagnosis_rows import hit
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from memcheckup import Session, Turn, lang
from memcheckup.assets.breakdowns import results as breakdowns
from memcheckup.assets.breakdowns.section import panel
from memcheckup.assets.breakdowns.slices import MOST_TAGS
from memcheckup.assets.health_card.render import html, markdown
from memcheckup.assets.offline.scoring import reasons
from memcheckup.assets.offline.scoring.traits import Profile, preference
from memcheckup.assets.project import Project
from memcheckup.metrics import offline
from memcheckup.schema.card import Card, MetricResult, StepReport, VersionCard
from memcheckup.schema.rows import FactRow, QueryRow, Reply, TaskRow
from memcheckup.schema.suite import Fact, Query, Task, User

THEN = datetime(2026, 1, 1, tzinfo=UTC)
SAID = [
    ("I live in Porto.", "I drink oolong.", "My dog is Rex.", "I was a vegan."),
    ("I live in Lisbon now.", "My aunt lives in Oslo.", "Fish live long.", "Oolong again!"),
    ("我的车是蓝色的。", "同事的车是红色的。", "今天下雨了。", "Forget the vegan thing."),
]
FACTS = [
    Fact("old", "The user lives in Porto.", "Porto", turns=("0:0",), replaced_by="city"),
    Fact("city", "The user lives in Lisbon.", "Lisbon", turns=("1:0",)),
    Fact("tea", "The user drinks oolong.", "oolong", type="preference", turns=("1:3", "0:1")),
    Fact("dog", "The user's dog is Rex.", "Rex", turns=("0:2",)),
    Fact("diet", "The user is a vegan.", "vegan", (), "constraint", ("0:3",), withdrawn=True),
    Fact("car", "用户的车是蓝色的。", "蓝色", turns=("2:0",)),
]
USER = User(
    "ines",
    "en",
    tuple(
        Session(
            str(day),
            THEN + timedelta(days=10 * day),
            tuple(Turn(f"{day}:{at}", "user", "Ines", text) for at, text in enumerate(texts)),
        )
        for day, texts in enumerate(SAID)
    ),
    THEN + timedelta(days=21),
    {fact.id: fact for fact in FACTS},
)


def traits(*needs, text="Help me.", **more):
    return Profile(USER).traits(Query("q", text, dict.fromkeys(needs, 2), **more))


def computed(rows):
    return breakdowns.compute(made.tables(rows))


def card_of(state="done", **versions):
    report = StepReport(state=state, verdict="pass", run_id="1", time=THEN, rows="")

    def version(rows):
        tables = made.tables(rows)
        steps = [s for s, name in (("retrieval", "queries"), ("tasks", "tasks")) if name in tables]
        figures = {n: f for step in steps for n, f in offline.figures(step, tables).items()}
        return VersionCard(
            verdict="pass",
            covers=steps,
            steps=dict.fromkeys(steps, report),
            metrics={name: MetricResult(**dict(it), status="info") for name, it in figures.items()},
            breakdowns=breakdowns.compute(tables),
        )

    return Card(generated_at=THEN, versions={name: version(r) for name, r in versions.items()})


def cells(part):
    found = {}
    for table in part.tables:
        for section in table.sections:
            for row in section.rows:
                found.setdefault((section.title, row.label), []).extend(row.cells)
    return found


def part(card, title):
    [found] = [each for each in panel(card, 4).parts if each.title == title]
    return found


def test_distance_runs_from_the_last_statement_of_the_farthest_fact():
    assert (traits("tea").distance_turns, traits("tea").distance_days) == (5, 11)
    both = traits("tea", "dog")
    assert (both.distance_turns, both.distance_days) == (10, 21)
    assert [each.distance_turns for each in both.needed] == [5, 10]
    assert both.memory_types == ["fact", "preference"]
    assert traits().distance_turns is None


def test_dependency_comes_from_tags_and_else_from_the_gold():
    assert traits("dog").dependency == "single-hop"
    assert traits("dog", "tea").dependency == "multi-hop"
    assert traits("city", "dog").dependency == "temporal"
    assert traits("city", worded_like_old=True).dependency == "conflict"
    assert traits("city", text="Am I still in Porto?").dependency == "conflict"
    choice = Task("t", "Pick one.", ("Lisbon",), ("city",), ("Porto", "Lisbon"))
    assert Profile(USER).traits(choice).dependency == "conflict"
    assert traits("dog", tags=("Multi-Hop", "vip")).dependency == "multi-hop"
    assert traits().dependency is None
    withdrawn = traits(avoid=("diet",))
    assert (withdrawn.dependency, withdrawn.memory_types) == ("temporal", ["constraint"])


def test_interference_counts_the_other_turns_like_the_fact_or_the_question():
    def seen(found):
        return found.interference, found.needed[0].interfered

    assert seen(traits("city")) == (3, True)
    assert seen(traits("dog")) == (0, False)
    assert seen(traits("dog", text="Do fish live?")) == (1, False)
    assert seen(traits("dog", tags=("interference",))) == (0, True)
    assert seen(traits("tea", text="Which oolong?")) == (0, False)
    assert seen(traits("car", text="我的车是什么颜色？")) == (1, False)


@pytest.mark.parametrize(
    ("prompt", "tags", "fact", "expected"),
    [
        ("Order me a drink.", (), "tea", "unasked"),
        ("I would like a drink.", (), "tea", "unasked"),
        ("Which tea do I like?", (), "tea", "asked"),
        ("Order my favourite tea.", (), "tea", "asked"),
        ("帮我点杯喝的", (), "tea", "unasked"),
        ("我最喜欢喝什么？", (), "tea", "asked"),
        ("Order me a drink.", ("asked",), "tea", "asked"),
        ("Which tea do I like?", ("unasked",), "tea", "unasked"),
        ("Name my dog.", (), "dog", None),
    ],
)
def test_a_preference_is_asked_for_where_the_prompt_points_to_it(prompt, tags, fact, expected):
    assert preference(USER, Task("t", prompt, ("x",), (fact,), tags=tags)) == expected


def by_hand(rows):
    """One line for each slice that a row is in, and each score that it has."""
    lines = []
    for row in rows:
        if isinstance(row, FactRow):
            scores, types, names = {"retention": bool(row.held_by)}, row.tags, []
        else:
            types = row.memory_types
            names = [("dependency", row.dependency), *(("tag", tag) for tag in row.tags)]
        if isinstance(row, QueryRow):
            scores = {"recall_at_k": row.recall, "ndcg_at_k": row.ndcg}
            scores |= {"stale_rate": row.stale} if row.about_change else {}
        if isinstance(row, TaskRow):
            won = row.memory.right
            scores = {"task_success": won, "task_gain": won - row.baseline.right}
        names += [("language", row.language), ("memory_type", "mixed" if types[1:] else types[0])]
        lines += [
            (*name, metric, row.user, row.case, bool(row.error), float(score))
            for name in names
            for metric, score in scores.items()
        ]
    return pd.DataFrame(lines, columns=["by", "name", "metric", "user", "case", "error", "score"])


def test_slices_agree_with_pandas_and_add_up_to_the_whole():
    rows = made.mixed(0)
    found, expected = computed(rows).slices, by_hand(rows).groupby(["by", "name", "metric"])
    assert {(by, n, m) for by in found for n in found[by] for m in found[by][n]} == set(
        expected.groups
    )
    for (by, name, metric), lines in expected:
        scores = lines[~lines.error].groupby(["user", "case"]).score.mean()
        figure = found[by][name][metric]
        assert figure.value == pytest.approx(scores.mean())
        assert (figure.n, figure.errors) == (len(scores), lines.error.sum())
        assert figure.thin == (len(scores) < 20)
        assert figure.low <= figure.value <= figure.high
    tables = made.tables(rows)
    whole = offline.figures("retrieval", tables) | offline.figures("tasks", tables)
    for by in ("memory_type", "dependency", "language"):
        for metric in ("recall_at_k", "ndcg_at_k", "stale_rate", "task_success", "task_gain"):
            parts, total = [each[metric] for each in found[by].values()], whole[metric]
            assert sum(each.n for each in parts) == total.n
            assert sum(each.errors for each in parts) == total.errors
            assert sum(each.n * each.value for each in parts) / total.n == pytest.approx(
                total.value
            )


def test_a_slices_interval_is_wilsons_until_its_cases_come_from_few_users():
    def interval(users):
        rows = [
            query(n * users // 40, n, [need()], ["f"] * (n < 30), tags=["a"]) for n in range(40)
        ]
        found = computed(rows).slices["tag"]["a"]["recall_at_k"]
        return found.low, found.high

    assert interval(40) == pytest.approx(proportion_confint(30, 40, method="wilson"))
    assert interval(4)[0] < interval(40)[0] - 0.2


def test_a_dimension_with_one_value_is_left_out():
    assert computed([query(n, 0, [need()], ["f"]) for n in range(3)]).slices == {}


def test_a_tag_on_cases_that_need_nothing_has_figures():
    tagged = {"tags": ["forgetting"]}
    about = tagged | {"about_withdrawal": True}
    rows = [query(n, 0, [], ["old"] * (n < 6), stale=n < 6, **about) for n in range(24)]
    declined = Reply(text="", kind="declined", right=True, judge="exact")
    rows += [
        replace(task(n, 0, [], "declined", **tagged), kind="unanswerable", memory=declined)
        for n in range(24)
    ]
    found = computed(rows).slices["tag"]["forgetting"]
    assert found.keys() == {"stale_rate", "decline_rate"}
    assert (found["stale_rate"].value, found["decline_rate"].value) == (0.25, 1)
    assert len(cells(part(card_of(v1=rows), "By tag"))) == 2


def test_a_task_that_follows_a_withdrawn_fact_is_lost_to_an_outdated_one():
    row = task(0, 0, [need("tea")], "wrong", avoid=["diet"])
    row.results = [hit("I drink oolong.", "tea"), hit("I was a vegan.", "diet", stale=True)]
    row.memory.text = "The vegan menu."
    reasons.explain(row, USER, cites=False)
    assert row.cause == "an outdated fact won"


def test_the_four_classes_add_up_and_the_last_is_the_wrong_recall_rate():
    rows = made.mixed(5)
    found = computed(rows).answers
    kinds = [row.memory.kind for row in rows if isinstance(row, TaskRow) and not row.error]
    assert list(found) == ["exact", "approximate", "declined", "wrong"]
    for kind, share in found.items():
        assert share.value == pytest.approx(kinds.count(kind) / len(kinds))
    assert sum(share.value for share in found.values()) == pytest.approx(1)
    whole = offline.figures("tasks", made.tables(rows))["wrong_recall_rate"]
    assert found["wrong"].model_dump(include={"value", "low", "high", "n", "errors"}).items() <= (
        dict(whole).items()
    )


def liking(user, how, right, fact="tea", tagged=True, **more):
    needed, kind = [need(fact, type="preference")], "exact" if right else "wrong"
    return task(user, how, needed, kind, preference=how, tags=[how] * tagged, **more)


def test_a_preference_that_is_recalled_and_not_applied_shows_as_a_paired_gap():
    rows = [liking(n, "asked", n < 27) for n in range(30)]
    rows += [liking(n, "unasked", n < 9) for n in range(30)]
    rows += [liking(30, "asked", True), liking(30, "unasked", False, error="It timed out.")]
    rows += [query(n, 0, [need("tea", type="preference")], []) for n in range(40)]
    found = computed(rows).preferences
    assert (found.recalled_by, found.paired) == ("tasks", True)
    assert (found.recalled.value, found.applied.value) == (0.9, 0.3)
    assert (found.gap.value, found.gap.n, found.gap.errors) == (pytest.approx(0.6), 30, 1)
    assert found.gap.low > 0


def test_without_tags_a_search_shows_whether_a_preference_is_recalled():
    searches = [
        query(n, 0, [need("tea", type="preference")], ["tea"] * (n < 24)) for n in range(30)
    ]
    rows = [liking(n, "unasked", n < 10, "jazz", tagged=False) for n in range(25)]
    found = computed([*searches, *rows]).preferences
    assert (found.recalled_by, found.paired) == ("queries", False)
    assert (found.recalled.value, found.applied.value) == (0.8, 0.4)
    newcombe = confint_proportions_2indep(24, 30, 10, 25, method="newcomb")
    assert (found.gap.low, found.gap.high) == pytest.approx(newcombe)

    alone = computed(searches).preferences
    assert (alone.recalled.value, alone.applied.value, alone.gap.value) == (0.8, None, None)
    apart = breakdowns.compute(made.tables([*searches, *rows]), alike=False).preferences
    assert (apart.applied.value, apart.gap.value) == (0.4, None)
    assert computed([query(0, 0, [need()], [])]).preferences is None


def test_many_tags_and_hostile_ones_stay_few_and_stay_text():
    hostile = [
        "<script>x</script>",
        "a|b\n# c",
        "\x1b[2J",
        "L" * 500 + "1",
        "L" * 500 + "2",
        "fact",
    ]
    rows = [query(n, 0, [need()], ["f"], tags=[*hostile, "fact", " "]) for n in range(30)]
    rows += [query(n, 1, [need()], [], tags=[f"ticket {n:03}"]) for n in range(300)]
    card = card_of(v1=rows)
    found = card.versions["v1"].breakdowns
    assert (len(found.slices["tag"]), found.tags_left_out) == (MOST_TAGS, 306 - MOST_TAGS)
    assert {found.slices["tag"][tag]["recall_at_k"].n for tag in hostile} == {30}
    shown = part(card, "By tag")
    assert len(shown.tables[0].sections[0].rows) == len(hostile), "a ticket has only one case"
    assert "6 most common of 306" in shown.notes[0]
    for page in (html.render(card), markdown.render(card)):
        assert "&lt;script&gt;" in page
        assert not re.search("<script|\x1b|L{60}|\n# c", page)


def window(turns):
    return [
        query(user, back, [need("f", back)], ["f"] * (back <= turns), ["f"] * (back > turns))
        for user in range(10)
        for back in (5, 20, 50, 90)
    ]


def test_the_panel_says_who_forgets_and_fits_six_versions():
    card = card_of(short=window(20), long=window(50), **{name: window(99) for name in "abcd"})
    found = part(card, "Forgotten or crowded out")
    short, long, rest = found.notes
    assert re.match(r"short forgets: its store holds 100\.0% .* last 20 turns, and 0\.0%", short)
    assert "last 50 turns" in long
    assert rest.startswith("a, b, c, d: the intervals show no loss")
    assert [len(picture.curves) for picture in found.pictures] == [6]
    assert [table.versions for table in found.tables] == [("short", "long", "a"), ("b", "c", "d")]
    gone = cells(found)["The facts that queries need", "Not in the store"]
    assert [cell.value for cell in gone] == ["50.0%", "25.0%", *["0.0%"] * 4]
    with lang.speaking("zh"):
        assert "最近 20 轮" in panel(card, 4).parts[0].notes[0]


def test_stale_rows_are_marked_and_explain_nothing():
    found = part(card_of("stale", v1=window(20)), "Forgotten or crowded out")
    assert found.notes == ("v1: its searches are stale, so nothing is concluded.",)
    assert all("stale" in cell.tags for row in cells(found).values() for cell in row)


def test_the_weakest_slice_is_named_only_where_its_interval_is_clear_of_the_whole():
    def weakest(missed):
        rows = [query(n, 0, [need()], ["f"] * (n > 9), dependency="single-hop") for n in range(90)]
        rows += [
            query(n, 1, [need()], ["f"] * (n >= missed), dependency="multi-hop") for n in range(15)
        ]
        return cells(part(card_of(v1=rows), "Answers and weak spots"))["Weakest slice", "Recall@K"]

    [clear], [unclear] = weakest(12), weakest(4)
    assert (clear.value, clear.tags, clear.details[0]) == ("20.0%", ("thin",), "Multi-hop")
    assert unclear.value == "none stands out"


def test_with_no_rows_the_panel_is_one_line():
    card = Card(generated_at=THEN, versions={"v1": VersionCard(verdict="inconclusive", covers=())})
    assert not panel(card, 4).parts


def test_a_teams_line_on_wrong_answers_fails_the_run_and_the_asset_follows_the_rows(team):
    page = manual.section("ci.md", "Editing the lines")
    lines = re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]
    team.write("pass_lines/task_gain.json", lines)
    [line] = json.loads(lines.replace("wrong_recall_rate", "stale_rate"))["expectations"][1:]
    team.write(
        "pass_lines/retrieval_quality.json",
        json.dumps({"name": "retrieval_quality", "expectations": [line]}),
    )
    suite = json.loads((team.folder / "suite.json").read_text())
    for case in (case for user in suite["users"] for case in (*user["tasks"], *user["queries"])):
        case["tags"] = [case["id"]]
    team.write("suite.json", json.dumps(suite))
    agent = '[agent]\nuse = "python:breakdown_rows:bluff"\n'
    team.settings(f'{agent}[lines]\nfolder = "pass_lines"', v1="forgets employers")

    ran = team.json("run", "v1", "--steps", "retrieval,tasks")
    found = ran.only["breakdowns"]
    assert (ran.code, ran.having("fail")) == (1, {"wrong_recall_rate"})
    assert found["answers"]["wrong"]["value"] == ran.value("wrong_recall_rate") > 0.05
    by_tag = {
        tag: each["recall_at_k"]["value"]
        for tag, each in found["slices"]["tag"].items()
        if tag != "none"
    }
    assert by_tag == {"city": 1, "employer": 0, "sport": 1}
    assert found["decay"]["fates"]["not_stored"]["value"] == pytest.approx(1 / 3)

    path = team.store / "breakdowns" / "v1.parquet"
    [row] = pl.read_parquet(path).filter(slice="employer", metric="recall_at_k").to_dicts()
    assert (row["value"], row["n"], row["thin"], row["stale"]) == (0, 8, True, False)
    assert row["run_id"] == ran.only["steps"]["retrieval"]["run_id"]

    team.write("pass_lines/task_gain.json", lines.replace("0.05", "0.6"))
    assert team.json("card").only["verdict"] == "pass"

    team.settings(agent, top="k = 3", v1="forgets employers")
    project = Project.open(team.folder / "checkup.toml")
    assert breakdowns.write(project, "v1")[0]["stale"].all()
    for step in ("retrieval", "tasks"):
        project.store.begin(project.store.current(step, "v1").start, step, "v1")
        breakdowns.write(project, "v1")
        assert "recall_at_k" not in pl.read_parquet(path)["metric"]
    assert pl.read_parquet(path).is_empty()
