"""The checks of links and summaries, from a run's record to the card, with the real judge."""

import json
import random
from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

import linked
import planted
import polars as pl
import pytest
from chat_servers import ChatDouble

from memcheckup import Edge, Memory
from memcheckup.assets import provenance
from memcheckup.assets.offline.recording.record import EDGES, LISTING, SUMMARIES, Call
from memcheckup.assets.offline.scoring import structure, write
from memcheckup.assets.offline.scoring.structure_trace import Tracer
from memcheckup.assets.offline.structure_results import listing
from memcheckup.assets.offline.trial import Trial
from memcheckup.assets.project import Project
from memcheckup.metrics import offline
from memcheckup.metrics.structure import METRICS
from memcheckup.resources.judges import links, summaries
from memcheckup.resources.judges.triples import Speller, Triple

THEN = datetime(2026, 3, 2, tzinfo=UTC)
ACCOUNT = "checkup-0123456789ab-00ff00ff"


def person(name, language, facts, *sessions):
    return {
        "id": language,
        "name": name,
        "language": language,
        "facts": [
            {"id": id_, "statement": statement, "value": value}
            | ({"replaces": "old"} if id_ == "new" else {})
            for id_, (statement, value) in facts.items()
        ],
        "sessions": [
            {
                "id": f"s{at}",
                "time": f"2026-0{at}-05 10:00",
                "turns": [{"user": text, "states": states.split()} for text, states in turns],
            }
            for at, turns in enumerate(sessions, 1)
        ],
    }


ADA = person(
    "Ada",
    "en",
    {
        "old": ("The user lives in Leeds.", "Leeds"),
        "new": ("The user lives in York.", "York"),
        "job": ("The user works at Siemens.", "Siemens"),
        "nuts": ("The user's sister is allergic to peanuts.", "peanuts"),
    },
    [("I live in Leeds.", "old"), ("I work at Siemens, 30 hours a week.", "job")],
    [
        ("We moved, so I live in York now.", "new"),
        ("My sister is allergic to peanuts.", "nuts"),
        ("I baked a lemon cake this morning.", ""),
    ],
)
LIN = person(
    "林晓雨",
    "zh",
    {
        "old": ("用户住在杭州。", "杭州"),
        "new": ("用户住在苏州。", "苏州"),
        "cat": ("用户养了一只猫。", "猫"),
    },
    [("我住在杭州。", "old"), ("我养了一只猫。", "cat")],
    [("搬家了，我现在住在苏州。", "new")],
)


@pytest.fixture
def judged(tmp_path, shared_cache):
    """Judges what a system is taken to have replied, by user id."""

    def judged(edges=None, summaries=None, users=(ADA, LIN), top=""):
        (tmp_path / "suite.json").write_text(json.dumps({"users": list(users)}))
        settings = f'suite = "suite.json"\n{top}\n[versions.v]\nsystem = "builtin:flat"'
        (tmp_path / "checkup.toml").write_text(settings)
        if not (store := tmp_path / ".memcheckup").exists():
            store.mkdir()
            (store / "cache").symlink_to(shared_cache)
        project = Project.open(tmp_path / "checkup.toml")
        trial = Trial(project, "v", provenance.new_record(project, "v"))
        for user in project.suite.users:
            calls = trial.record.page(user.id).calls
            calls[LISTING] = Call()
            for name, field, given in ((EDGES, "edges", edges), (SUMMARIES, "memories", summaries)):
                reply = Call(hidden="None.") if given is None else given.get(user.id, [])
                made = isinstance(reply, Call)
                calls[name] = reply if made else Call(user=ACCOUNT, **{field: reply})
        tables = write.run(trial).tables
        return SimpleNamespace(tables=tables, **offline.figures("write", tables))

    return judged


THREE = [
    Edge("user", "LIVES_IN", "York"),
    Edge("Ada", "worksAt", "Siemens"),
    Edge("user", "LIVES_IN", "Siemens"),
]


def test_three_links_of_which_one_is_wrong_score_two_thirds(judged):
    figure = judged({"en": THREE}).edge_precision
    assert (figure.value, figure.n) == (pytest.approx(2 / 3), 3)
    assert figure.low < 2 / 3 < figure.high and figure.doubts


def test_unsure_links_and_summaries_widen_their_bounds_and_are_marked(judged, monkeypatch):
    def on_links(_, triples):
        problems = {"York": None, "Siemens": "unsupported", "Leeds": "outdated"}
        return [links.Verdict(problems[triple.target], unsure=True) for triple in triples]

    def on_summaries(_, __, asked):
        return [summaries.Verdict(None, unsure="York" in text) for text, _ in asked]

    monkeypatch.setattr(links, "judge", on_links)
    monkeypatch.setattr(summaries, "judge", on_summaries)
    places = ("York", "Siemens", "Leeds")
    edges = [Edge("user", "LIVES_IN", place) for place in places]
    found = judged({"en": edges}, {"en": [Memory(it, f"Ada lives in {it}.") for it in places]})
    for figure, expected in (
        (found.edge_precision, (2, 1 / 3, 0, 2 / 3)),
        (found.summary_agreement_rate, (1, 1, 2 / 3, 1)),
    ):
        assert (figure.unsure, figure.value, *figure.bounds) == pytest.approx(expected)
    flaws = {flaw.problems: flaw.unsure for flaw in listing(found.tables["edges"]).flaws}
    assert flaws == {("unsupported",): True, ("outdated",): False}


def test_duplicates_and_retired_links_change_nothing(judged):
    again = [Edge("I", "lives in", "york"), Edge(ACCOUNT, "RESIDES_IN", "York"), *THREE * 20]
    found = judged({"en": [*THREE, *again, Edge("user", "LIVES_IN", "Leeds", retired_at=THEN)]})
    assert (found.edge_precision.value, found.edge_precision.n) == (pytest.approx(2 / 3), 3)
    counts = listing(found.tables["edges"])
    assert (counts.listed, counts.retired, counts.duplicates, counts.flawed) == (66, 1, 62, 1)


def test_two_names_for_one_thing_are_never_reversed():
    said = "Tariq is my landlord."
    assert not links._in_the_other_order(Triple("my landlord", "is", "Tariq"), said)
    assert links._in_the_other_order(
        Triple("my landlord", "pays", "Tariq"), "Tariq pays my landlord."
    )


def test_each_kind_of_wrong_link_is_told_from_the_right_ones(judged):
    cases = {
        "en": {
            Edge("sister", "allergic_to", "peanuts", ("s2:2",)): None,
            Edge("user", "BAKED", "lemon cake", ("s1:1",)): None,
            Edge("user", "PREVIOUSLY_LIVED_IN", "Leeds", ("s9:9",)): None,
            Edge("user", "LIVES_IN", "Leeds", ("s1:1",)): "outdated",
            Edge("Siemens", "WORKS_AT", "user", ("s1:2",)): "reversed",
            Edge("user", "ALLERGIC_TO", "peanuts", ("s2:2",)): "unsupported",
            Edge("user", "OWNS", "Siemens", ("s1:2",)): "unsupported",
            Edge("user", "WORKS_AT", "Bosch", ("s1:2",)): "unsupported",
            Edge("user", "", "York"): "unsupported",
        },
        "zh": {
            Edge("晓雨", "住在", "苏州"): None,
            Edge("用户", "住在", "杭州"): "outdated",
            Edge("我", "养了", "狗"): "unsupported",
        },
    }
    rows = judged({user: list(own) for user, own in cases.items()}).tables["edges"]
    assert rows["problem"].to_list() == [it for own in cases.values() for it in own.values()]
    assert rows.filter("right")["cited"].to_list() == [True, False, False, False]
    assert rows.filter(problem="outdated")["evidence"][0] == "The user lives in York."


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        (("USER", "WORKS_AT", "Acme"), "The user works at Acme."),
        (("me", "schema:allergicTo", "bee_stings"), "The user is allergic to bee stings."),
        ((f"user_id: {ACCOUNT.replace('-', '_')}", "HAS_PET", "Rex"), "My pet is Rex."),
        (("Tom", "BROTHER_OF", "ada"), "Tom is my brother."),
        (("Rex", "OWNED_BY", "the user"), "Rex is owned by me."),
        (("Ada's mother", "likes", "jazz"), "My mother likes jazz."),
        (("Ada", "hobbies", "chess"), "My hobbies is chess."),
        (("Tilly", "HAS_LOST", "a tooth"), "Tilly has lost a tooth."),
        (("Ada", "name", "Ada"), "My name is Ada."),
        (("用户", "过敏", "花生"), "我对花生过敏。"),
        (("女儿", "爱好", "画画"), "我的女儿的爱好是画画。"),
    ],
)
def test_links_are_read_as_graphs_write_them(link, sentence):
    assert Speller(["Ada"], ACCOUNT).triple(Edge(*link)).sentence() == sentence


def test_summaries_agree_only_if_every_claim_does(judged):
    later = ["s2:1", "s2:2", "s2:3"]
    cases = [
        ("Ada lives in York, and her sister is allergic to peanuts.", later, None),
        ("[2026-02-05] Ada: I baked a lemon cake this morning.", later, None),
        ("The user works at Siemens.", [], None),
        ("Ada lives in York and owns a boat.", later, "unsupported"),
        ("Ada works 40 hours a week.", ["s1:2"], "unsupported"),
        ("Ada's sister is not allergic to peanuts.", later, "unsupported"),
        ("Ada works at Siemens.", later, "unsupported"),
        ("Ada lives in Leeds.", ["s1:1"], "outdated"),
        (" ", later, "empty"),
    ]
    english = [Memory(str(at), text, turns) for at, (text, turns, _) in enumerate(cases)]
    retired = replace(english[7], id="r", superseded_by="0")
    chinese = [
        Memory("a", "用户住在苏州，养了一只猫。", ["s1", "s2"]),
        Memory("b", "用户养了三只猫。", ["s1:2"]),
    ]
    found = judged(summaries={"en": [*english, english[0], retired], "zh": chinese})
    rows = found.tables["summaries"].filter(standing="judged")
    assert rows["problem"].to_list() == [*(case[2] for case in cases), None, "unsupported"]
    assert rows["conflicting"][3].to_list() == ["I own a boat."]
    assert found.summary_agreement_rate.value == pytest.approx(4 / 11)
    assert found.summary_trace_rate.value == pytest.approx(10 / 11)
    assert found.edge_precision.missing == "system" and "edges" not in found.tables


@pytest.fixture
def ada():
    turns = dict.fromkeys(("t1", "t2"))
    return SimpleNamespace(turns=turns, sessions=())


def made_of(name, sources="", parts=""):
    return Memory(name, "", sources.split(), merged_from=parts.split())


@pytest.mark.parametrize(
    ("top", "turns", "broken"),
    [
        (made_of("top", parts="left right"), "t1 t2", None),
        (made_of("top", "t2", "leaf"), "t1 t2", None),
        (made_of("top"), "", "no sources"),
        (made_of("top", "t1", "bare"), "t1", "no sources"),
        (made_of("top", parts="leaf gone"), "t1", "unknown id"),
        (made_of("top", "t1 t9"), "t1", "unknown id"),
        (made_of("top", parts="theirs"), "", "foreign id"),
        (made_of("top", "t1", "top"), "t1", "cycle"),
        (made_of("top", parts="ping"), "t1", "cycle"),
    ],
)
def test_a_summary_is_followed_down_to_its_turns(ada, top, turns, broken):
    listed = [
        *(made_of("leaf", "t1"), made_of("left", parts="leaf"), made_of("right", "t2", "leaf")),
        *(made_of("bare"), made_of("ping", "t1", "pong"), made_of("pong", parts="ping"), top),
    ]
    assert Tracer(ada, listed, {"theirs"}).trace(top) == (set(turns.split()), broken)


def test_a_chain_deeper_than_the_stack_is_traced(ada):
    chain = [made_of("0", "t1"), *(made_of(str(at + 1), parts=str(at)) for at in range(3000))]
    assert Tracer(ada, chain, ()).trace(chain[-1]) == ({"t1"}, None)


def test_a_large_graph_is_sampled_whatever_its_order(judged, monkeypatch):
    monkeypatch.setattr(structure, "MOST_LINKS", 40)
    links = [Edge("user", "MENTIONED", f"Zork {at}") for at in range(400)]
    samples = []
    for order in (links, random.Random(0).sample(links, len(links))):
        found = judged({"en": order[:], "zh": links[:100]})
        samples.append(
            set(found.tables["edges"].filter(standing="judged")[["user", "text"]].rows())
        )
    assert samples[0] == samples[1] and found.edge_precision.n == 40
    assert 2 <= sum(user == "zh" for user, _ in samples[0]) <= 16
    assert listing(found.tables["edges"]).not_sampled == 460


def test_many_links_drown_no_error_and_their_own_errors_cost_no_other_line(judged):
    many = [Edge("user", "MENTIONED", f"Zork {at}") for at in range(300)]
    sound, found = judged(), judged({"en": many, "zh": Call(error="Locked.")})
    assert (found.edge_precision.n, found.edge_precision.errors) == (300, 1)
    assert "1 of the 2 users" in found.edge_precision.doubts[0]
    assert found.retention == sound.retention
    assert offline.tally(found.tables).errors == offline.tally(sound.tables).errors + 1
    facts = found.tables["facts"].with_columns(error=pl.when(user="zh").then(pl.lit("Down.")))
    assert offline.tally({**found.tables, "facts": facts}).doubts


def test_to_make_no_links_is_not_a_pass(judged):
    figure = judged({"en": [replace(THREE[0], retired_at=THEN)]}).edge_precision
    assert (figure.value, figure.missing) == (None, "system")


def test_an_llm_judge_decides_in_place_of_nli_and_its_failure_is_an_error(judged):
    def vote(request):
        _, case, end = request["messages"][-1]["content"].splitlines()
        verdict = "yes" if "live in Siemens" in json.loads(case)["claim"] else "no"
        reply = {"reason": "", "verdict": verdict, "code": end.split()[-1]}
        return "Hmm." if "苏州" in case else json.dumps(reply)

    with ChatDouble(vote) as server:
        top = f'[judge]\nuse = "openai"\nbase_url = "{server.url}"\nmodel = "any"'
        found = judged({"en": THREE[2:], "zh": [Edge("我", "喜欢", "苏州")]}, top=top)
    assert found.tables["edges"]["right"].to_list() == [True, None]
    assert found.edge_precision.errors == 1


def test_a_run_shows_them_on_the_card_and_resumes_after_a_failure(team, monkeypatch):
    line = {"column": "edge_precision", "min_value": 0.9}
    lines = {"type": "expect_column_values_to_be_between", "kwargs": line}
    team.write("lines/write_quality.json", json.dumps({"name": "ours", "expectations": [lines]}))
    team.write("suite.json", json.dumps(planted.suite(6)))
    team.settings('[versions.g]\nsystem = "python:linked:Linked"\n[lines]\nfolder = "lines"')
    monkeypatch.setattr(linked, "FAILING", {2})
    first = team.json("run", "g", "--steps", "write")
    assert (first.code, first.only["metrics"]["edge_precision"]["errors"]) == (3, 1)
    assert "the graph is locked" in first.only["structure"]["edges"]["error"]
    assert [case["explain"] for case in first.only["failing_cases"] if case["error"]] == [None]

    linked.FAILING.clear()
    linked.CALLS.clear()
    second = team.json("run", "g", "--steps", "write", "--resume")
    assert (second.code, len(linked.CALLS)) == (0, 1)
    assert [second.value(metric.id) for metric in METRICS] == [1, 1, 0.5]
    assert second.only["structure"]["summaries"]["problems"] == {"outdated": 6}
    page = team("card", "g", "--format", "html").out
    assert "Faulty summaries in g, 6 of 6" in page and "Wrong links" not in page
    assert "g 有问题的摘要" in team("card", "g", "--format", "markdown", "--lang", "zh").out
