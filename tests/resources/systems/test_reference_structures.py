"""The full, window, summary and graph systems."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from memcheckup import Session, Turn
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.context import assemble, count_tokens
from memcheckup.release import source_folders
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.systems import fingerprint
from memcheckup.resources.systems.reference.graph import chinese, english, revise, store
from memcheckup.resources.systems.reference.graph.links import Context
from memcheckup.resources.systems.reference.graph.memory import GraphMemory
from memcheckup.resources.systems.reference.hybrid.extract import Extractor
from memcheckup.resources.systems.reference.summary import SummaryMemory
from memcheckup.resources.systems.reference.window import FullMemory, WindowMemory
from memcheckup.resources.systems.spec import BUILTINS

START = datetime(2020, 1, 1, tzinfo=UTC)
NOW = START + timedelta(days=900)
KINDS = [FullMemory, WindowMemory, SummaryMemory, GraphMemory]
WORDS = (
    "I my she Mia Mia's the is not just and live in sister called , ? been "
    "我 的 她 姐 王磊 是 叫 在 了 不 有 个 工作 ，"
)
FACTS = [
    "I play the violin.",
    "I'm allergic to peanuts.",
    "My brother is a baker.",
    "我住在南昌。",
    "I drive a Skoda.",
    "My sofa budget is 600 pounds.",
    "我养了两只猫。",
    "I work night shifts.",
    "I'm learning Greek.",
]


@pytest.fixture(scope="module")
def extractor(models):
    return Extractor(models)


@pytest.fixture
def build(models, extractor):
    def built(kind, **options):
        system = kind(**options)
        system.models, system._fitted = models, extractor
        return system

    return built


def tell(system, *days, user="u"):
    """A session for each day, whose turns are divided by " | ". Turn ids run t0, t1..."""
    told = 0
    for day, said in enumerate(days):
        turns = [Turn(f"t{n}", "user", "Ana", t) for n, t in enumerate(said.split(" | "), told)]
        system.add(user, Session(f"s{day}", START + timedelta(days=day), turns))
        told += len(turns)
    return system


def served(system, query, k=5):
    return "\n".join(memory.text for memory in system.search("u", query, k, NOW))


def links(system, retired=False):
    edges = [edge for edge in system.edges("u") if bool(edge.retired_at) == retired]
    return {(edge.source, edge.relation, edge.target) for edge in edges}


@pytest.mark.parametrize("kind", KINDS)
def test_users_are_kept_apart_dated_by_the_suite_and_deleted(build, kind):
    system = tell(build(kind), FACTS[0], FACTS[3])
    tell(system, FACTS[1], user="u2")
    system.add("empty", Session("s", START, []))
    assert {m.created_at for m in system.memories("u")} == {START, START + timedelta(days=1)}
    assert "violin" in served(system, "violin") and "peanuts" not in served(system, FACTS[1])
    assert len(system.search("u", "", 1, NOW)) == 1 and system.search("u", "", 0, NOW) == []
    system.delete_user("u")
    for user in ("u", "empty", "unknown"):
        assert system.search(user, "violin", 5, NOW) == system.memories(user) == []
    assert [memory.text for memory in system.memories("u2")] == [f"Ana: {FACTS[1]}"]


@pytest.mark.parametrize("kind", KINDS)
def test_threads_give_what_one_thread_does(build, kind):
    shared = build(kind)

    def work(system, n):
        for day, fact in enumerate(FACTS[n:]):
            turn = Turn(f"t{day}", "user", "Ana", fact)
            system.add(f"u{n}", Session(f"s{day}", START + timedelta(days=day), [turn]))
            system.search("u0", "violin", 3, NOW)
        return system.memories(f"u{n}")

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(work, [shared] * 4, range(4)))
    assert together == [work(build(kind), n) for n in range(4)]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 40), max_size=8), st.integers(1, 300), st.integers(1, 12))
def test_a_window_offers_exactly_its_last_turns_whatever_k_is(sizes, turns, k):
    days = [" | ".join(["Words."] * size) for size in sizes]
    newest = [f"t{n}" for n in reversed(range(sum(sizes)))]
    for system, held in ((WindowMemory(turns=turns), newest[:turns]), (FullMemory(), newest)):
        found = tell(system, *days).search("u", "anything", k, NOW)
        assert found == system.search("u", "别的", k, NOW)
        assert [turn for memory in found for turn in memory.sources] == held
        assert len(found) == len({memory.id for memory in found}) == min(k, len(held))
        assert [memory.sources[0] for memory in reversed(system.memories("u"))] == held


def test_the_budget_cuts_the_oldest_turns_and_each_day_is_marked():
    system = tell(FullMemory(), "First.", "Second. | Third\nline.", "Last.")
    [memory] = found = system.search("u", "", 1, NOW)
    kept = "Ana: Last.\n[2020-01-02] Ana: Third line.\nAna: Second."
    assert memory.text == f"{kept}\n[2020-01-01] Ana: First."
    assert memory.created_at == START + timedelta(days=2)
    assert [entry.text for entry in assemble(found, 1, count_tokens(kept))] == [kept]


def test_runs_of_turns_are_judged_by_their_labels_at_any_budget(tmp_path):
    class Matcher:
        """Finds nothing, and keeps what it was asked."""

        threshold = 0

        def weigh(self, texts, *_):
            asked.extend(texts)
            return {}

    said = [{"user": "I live in Leeds.", "states": ["city"]}, {"user": "Maybe, who knows?"}]
    said += [{"user": "我养猫。", "states": ["cat"]}, {"assistant": "好的。"}]
    user = {
        "id": "u",
        "name": "Ana",
        "facts": [
            {"id": "city", "statement": "The user lives in Leeds.", "value": "Leeds"},
            {"id": "cat", "statement": "用户养猫。", "value": "猫"},
        ],
        "sessions": [
            {"id": f"s{n}", "time": f"2020-01-0{n + 1}", "turns": said[2 * n : 2 * n + 2]}
            for n in range(2)
        ],
        "queries": [{"id": "q", "text": "Where?", "needs": {"city": 2}}],
    }
    (tmp_path / "suite.yaml").write_text(yaml.safe_dump({"users": [user]}))
    [user] = read_suite(find_suite("suite.yaml", tmp_path)).users
    system, asked = FullMemory(), []
    for session in user.sessions:
        system.add("u", session)
    found, judge = system.search("u", "", 1, NOW), GoldJudge(user, Matcher())
    whole = count_tokens(found[0].text)
    for budget, facts in ((whole, {"city", "cat"}), (whole - 3, {"cat"})):
        [entry] = assemble(found, 1, budget)
        [stated] = judge.judge([entry.text])
        assert (stated.facts, stated.judge) == (facts, "verbatim")
    assert asked == ["Ana: I live"]


def test_a_session_is_summed_up_by_its_facts(build):
    said = f"Hello! | {FACTS[0]} How tall is Everest? | 哈哈好的 | {FACTS[3]}"
    [summary] = tell(build(SummaryMemory), said, "Thanks!").summaries("u")
    assert summary.text == f"Ana: {FACTS[3]}\nAna: {FACTS[0]}"
    assert (summary.sources, summary.merged_from) == (("t3", "t1"), ())


def test_summaries_roll_up_lose_detail_and_lead_down_to_their_turns(build):
    system = tell(build(SummaryMemory, sentences=3, fan_in=2), *FACTS)
    written = {summary.id: summary for summary in system.summaries("u")}

    def leaves(summary):
        parts = [written[part] for part in summary.merged_from]
        assert not parts or set(summary.sources) <= {t for part in parts for t in part.sources}
        return [t for part in parts for t in leaves(part)] if parts else list(summary.sources)

    held = system.memories("u")
    assert [turn for summary in held for turn in leaves(summary)] == [f"t{n}" for n in range(9)]
    assert {s.id for s in written.values() if not s.superseded_by} == {s.id for s in held}
    assert [len(leaves(summary)) for summary in held] == [4, 2, 2, 1]
    assert [len(summary.sources) for summary in held] == [3, 2, 2, 1]
    for summary in written.values():
        quoted = [line.partition("Ana: ")[2] for line in summary.text.splitlines()]
        assert quoted == [FACTS[int(turn[1:])] for turn in summary.sources]
    assert "Skoda" in served(system, "What car do I have?", 1)


def test_a_repeat_takes_one_place_in_a_summary(build):
    system = tell(build(SummaryMemory, fan_in=3), FACTS[0], FACTS[1], FACTS[0], FACTS[2])
    assert system.memories("u")[0].sources == ("t2", "t1")


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("I don't eat pork.", ["Ana/does not eat/pork"]),
        ("My sister Mia works at Halden.", ["Ana's sister/is/Mia", "Mia/works at/Halden"]),
        ("Tom is my neighbour.", ["Ana's neighbour/is/Tom"]),
        ("Tom lives in Hull and has a van.", ["Tom/lives in/Hull", "Tom/has/a van"]),
        ("My work phone is a Pixel now.", ["Ana's work phone/is/a Pixel"]),
        ("Is Tom in Hull?", []),
        ("She lives in Hull.", []),
        ("我同事王磊在华为工作。", ["Ana的同事/是/王磊", "王磊/工作于/华为"]),
        ("我姐不吃香菜。", ["Ana的姐姐/不吃/香菜"]),
        ("我女儿生日是五月二十。", ["Ana的女儿生日/是/五月二十"]),
        ("王磊住在哪里？", []),
    ],
)
def test_links_are_read_from_a_clause(clause, expected):
    reader = english if clause.isascii() else chinese
    found = reader.read(clause, Context("Ana"))
    assert [f"{link.source}/{link.relation}/{link.target}" for link in found] == expected


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7))
@example(["she", "just", "Mia"])
def test_any_words_give_whole_links_or_none(words):
    for reader, gap in ((english, " "), (chinese, "")):
        for link in reader.read(gap.join(words), Context("A\\1(", person="Tom")):
            assert link.source and link.relation and link.target


@pytest.mark.parametrize(
    ("chain", "others", "question"),
    [
        (
            ["My sister is called Mia.", "Mia works at Halden.", "Halden is based in Leeds."],
            ["I work in an office.", "My brother lives in a big city.", "I live in York."],
            "Which city does my sister work in?",
        ),
        (
            ["我的导师叫陈静。", "陈静最喜欢喝龙井。"],
            ["我妈的生日在五月。", "我上周给同事买了礼物。", "我在读研二。"],
            "给导师送什么礼物好？",
        ),
    ],
)
def test_walking_finds_a_chain_that_likeness_misses(build, chain, others, question):
    k = len(chain) + 2
    found = [
        served(tell(build(GraphMemory, hops=hops), *chain, *others, *FACTS[:3]), question, k)
        for hops in (0, 2)
    ]
    assert chain[-1] not in found[0]
    assert all(fact in found[1] for fact in chain)


@pytest.mark.parametrize(
    ("days", "ended", "kept"),
    [
        (
            ("My sister Mia lives in Oslo.", "Mia moved to Bergen."),
            ("Mia", "lives in", "Oslo"),
            {("Ana's sister", "is", "Mia"), ("Mia", "moved to", "Bergen")},
        ),
        (
            ("我同事王磊在华为工作。", "王磊跳槽到小米了。"),
            ("王磊", "工作于", "华为"),
            {("Ana的同事", "是", "王磊"), ("王磊", "跳槽到", "小米")},
        ),
        (
            ("My manager is Carl.", "My new manager is Helen."),
            ("Ana's manager", "is", "Carl"),
            {("Ana's manager", "is", "Helen")},
        ),
        (
            ("I take guitar lessons.", "I quit guitar lessons."),
            ("Ana", "takes", "guitar lessons"),
            {("Ana", "quit", "guitar lessons")},
        ),
    ],
)
def test_a_changed_link_is_retired_and_the_rest_stay(build, days, ended, kept):
    system = tell(build(GraphMemory), *days)
    assert (links(system, retired=True), links(system)) == ({ended}, kept)
    [old] = [memory for memory in system.memories("u") if memory.retired_at]
    [new] = [memory for memory in system.memories("u") if memory.id == old.superseded_by]
    assert (old.retired_at, new.sources) == (START + timedelta(days=1), ("t1",))
    assert days[0] not in served(system, days[0])


@pytest.mark.parametrize(
    "days",
    [
        ("I live in Leeds.", "My sister moved to York."),
        ("I live in Leeds.", "I might move to York."),
        ("I live in Leeds.", "I used to live in Hull."),
        ("My friend Tom lives in Hull.", "My friend Bob moved to York."),
        ("I love sushi.", "I love hiking."),
        ("My sofa budget is 600.", "My bike budget is now 300."),
        ("My cat is 4 years old.", "My cat is 6 kilos."),
        ("我对花生过敏。", "我对海鲜过敏。"),
        ("我住在南昌。", "我妈搬到福州了。"),
    ],
)
def test_links_that_can_both_be_true_stay(build, days):
    stored = tell(build(GraphMemory), *days).memories("u")
    assert f"Ana: {days[0]}" in [memory.text for memory in stored if not memory.retired_at]


def test_a_pronoun_is_resolved_and_a_repeat_adds_a_source(build):
    system = tell(build(GraphMemory), "My sister is Mia. | She lives in Oslo.", "Mia lives in Oslo")
    assert [m.text for m in system.memories("u")][1:] == ["Ana: Mia lives in Oslo."]
    assert [edge.sources for edge in system.edges("u")] == [("t0",), ("t1", "t2")]


def test_a_write_to_the_graph_compares_no_more_as_the_history_grows(build, monkeypatch):
    compared, outdated = [], revise.outdated
    monkeypatch.setattr(store, "_LATEST", 2)
    monkeypatch.setattr(
        revise, "outdated", lambda new, old: compared.append(len(old)) or outdated(new, old)
    )
    tell(build(GraphMemory), *(f"I have a ticket for seat {n}." for n in range(12)))
    assert len(compared) == 12 and max(compared) <= 4


@pytest.mark.parametrize(
    ("system", "options", "words"),
    [
        ("window", "turns = 0", "turns is 0. Give a whole number of at least 1."),
        ("window", 'turns = "20"', "turns is '20'"),
        ("window", "trns = 5", "Did you mean 'turns'?"),
        ("full", "turns = 5", "'turns' is not an option of builtin:full. It takes none"),
        ("summary", "fan_in = 1", "at least 2"),
        ("summary", "sentences = 2.5", "sentences is 2.5"),
        ("graph", "hops = true", "hops is True"),
    ],
)
def test_a_bad_option_is_refused_with_its_line(team, system, options, words):
    team.settings(f'[versions.v1]\nsystem = "builtin:{system}"\noptions = {{ {options} }}')
    team("doctor", "v1").assert_refused("checkup.toml", "line 5", words)


@pytest.mark.parametrize(
    ("edited", "changed"),
    [
        ("resources/systems/reference/transcript.py", {"full", "window", "summary"}),
        ("resources/systems/reference/graph/english.py", {"graph"}),
        ("data/words/graph.toml", {"graph"}),
        ("data/words/hybrid.toml", {"hybrid", "summary", "graph"}),
        ("data/words/reference.toml", {"hybrid", "summary", "graph"}),
        ("data/words/text.toml", {"hybrid", "summary", "graph"}),
        ("data/words/judges.toml", set()),
        ("data/words/agent.toml", set()),
        ("/text/segments.py", {"hybrid", "summary", "graph"}),
        ("data/hybrid/examples.yaml", {"hybrid", "summary", "graph"}),
    ],
)
def test_a_fingerprint_covers_what_the_system_is_made_of(tmp_path, monkeypatch, edited, changed):
    def hashes():
        return {name: fingerprint._builtin_hash(module) for name, (module, _) in BUILTINS.items()}

    before, (top, _, inside) = hashes(), edited.partition("/")
    folders = source_folders()
    shutil.copytree(folders[top], tmp_path / "copy", symlinks=True)
    with (tmp_path / "copy" / inside).open("a") as file:
        file.write("# More.\n")
    monkeypatch.setattr(fingerprint, "source_folders", lambda: folders | {top: tmp_path / "copy"})
    differ = {name for name, found in hashes().items() if found != before[name]}
    assert differ == {f"builtin:{name}" for name in changed}
