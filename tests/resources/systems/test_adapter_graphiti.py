"""Real Graphiti on real Kuzu with the real local embedder, and a scripted model."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
from adapter_contract import AWKWARD, NOW, THEN, Contract, holding, new_user, opened, session, write
from chat_servers import ChatDouble, fails, says
from library_support import (
    SECRET,
    assert_serves_users_at_once,
    llm,
    no_key_is_logged,
    refusal,
    two_people,
)

from memcheckup import Edge, Usage
from memcheckup.resources.hosting.faults import SystemFault, Transient
from memcheckup.resources.systems.adapters.ledger import Ledger
from memcheckup.resources.systems.adapters.libraries import AdapterScope


def between(tag, prompt):
    return re.search(rf"(?s)<{tag}>\n(.*?)\n</{tag}>", prompt)[1]


def one_fact_a_turn(request):
    """Stands for a model that makes each turn one fact, from its speaker to a fixed entity. Where
    one lives contradicts where one lived, and a lease lasts until the date that it names."""
    prompt = request["messages"][-1]["content"]
    match request["response_format"]["json_schema"]["name"]:
        case "ExtractedEntities":
            speaker = between("CURRENT MESSAGE", prompt).partition(":")[0]
            names = (speaker, "Everything Said")
            reply = {"extracted_entities": [{"name": it, "entity_type_id": 0} for it in names]}
        case "ExtractedEdges":
            turn = between("CURRENT_MESSAGE", prompt)
            edge = {
                "source_entity_name": turn.partition(":")[0],
                "target_entity_name": "Everything Said",
                "relation_type": "SAID",
                "fact": turn,
                "valid_at": re.match(r"\S+ \S+", between("REFERENCE_TIME", prompt))[0],
                "invalid_at": next(iter(re.findall(r"until (\d+-\d+-\d+)", turn)), None),
            }
            reply = {"edges": [edge]}
        case "EdgeDuplicate":
            homes = re.findall(r"'idx': (\d+), 'fact': 'Ada: I live in", prompt)
            moved = "I live in" in between("NEW FACT", prompt)
            reply = {"duplicate_facts": [], "contradicted_facts": list(map(int, homes)) * moved}
        case "NodeResolutions":
            reply = {"entity_resolutions": []}
        case "SummarizedEntities":
            reply = {"summaries": []}
    return json.dumps(reply)


@pytest.fixture(scope="module")
def double():
    with ChatDouble(one_fact_a_turn) as server:
        yield server


class TestOnKuzu(Contract):
    many, large_k = 12, 11

    @pytest.fixture(scope="class")
    @staticmethod
    def system(double, tmp_path_factory):
        with opened(
            tmp_path_factory.mktemp("graphiti"), "graphiti", {"llm": llm(double)}
        ) as driver:
            yield driver

    def test_awkward_text_stays_text(self, system, monkeypatch):
        # Graphiti itself removes zero-width characters from all that its LLM reads.
        monkeypatch.setattr(
            "adapter_contract.AWKWARD", [it.replace("\u200d", "") for it in AWKWARD]
        )
        super().test_awkward_text_stays_text(system)

    def test_users_can_be_served_at_once(self, system):
        assert_serves_users_at_once(system, users=3, sessions=2)

    def test_each_llm_call_is_charged_to_its_user(self, system, double):
        said = {new_user(): "I keep aardvarks.", new_user(): "I keep bitterns."}
        before = len(double.requests)
        with ThreadPoolExecutor(system.workers(2)) as pool:
            list(pool.map(lambda it: system.add(it, session(said[it], said[it][:-1])), said))
        spent = [system.take_usage(user) for user in said]
        assert spent == [[Usage(10, 2)] * ((len(double.requests) - before) // 2)] * 2 != [[], []]

    def test_keyword_search_finds_a_questions_last_word_among_other_users(self, system, models):
        question, fact = (
            "Who was Zorb?",
            "The tax return for March went to the office by Zorb post.",
        )
        asked, said = models.embed([question, f"Ada: {fact}"])
        assert asked @ said < 0.6, "only the keyword search can find it"
        write(system, new_user(), session("Zorb.", "Zorb, Zorb."))
        write(system, user := new_user(), session(fact))
        assert holding(system.search(user, question, 1, NOW), fact)

    def test_a_changed_fact_is_retired_at_the_suites_time(self, system):
        user, moved = new_user(), THEN + timedelta(days=30)
        write(system, user, session("I live in Leeds."))
        write(system, user, session("I live in York.", id="s2", time=moved))
        for memories in self.seen(system, user, "live"):
            assert {it.text: (it.sources, it.created_at, it.retired_at) for it in memories} == {
                "Ada: I live in Leeds.": (("s1:1",), THEN, moved),
                "Ada: I live in York.": (("s2:1",), moved, None),
            }

    def test_links_have_their_ends_by_name_and_summaries_their_turns(self, system):
        user, moved = new_user(), THEN + timedelta(days=30)
        assert (system.edges(user), system.summaries(user)) == ([], [])
        write(system, user, session("I live in Leeds."))
        write(system, user, session("I live in York.", id="s2", time=moved))
        assert system.edges(user) == [
            Edge("Ada", "SAID", "Everything Said", ("s1:1",), moved),
            Edge("Ada", "SAID", "Everything Said", ("s2:1",)),
        ]
        summaries = system.summaries(user)
        assert holding(summaries, "York")
        assert {summary.sources for summary in summaries} == {("s1:1", "s2:1")}

    def test_a_fact_with_an_end_is_true_until_then(self, system):
        write(system, user := new_user(), session("My lease runs until 2021-12-31."))
        assert system.memories(user)[0].retired_at is None
        assert system.search(user, "lease", 1, THEN)[0].retired_at is None
        assert str(system.search(user, "lease", 1, NOW)[0].retired_at.date()) == "2021-12-31"

    def test_a_fact_said_twice_has_both_turns_and_its_first_date(self, system):
        user = new_user()
        write(system, user, session("I keep bees."), session("I keep bees.", id="s2", time=NOW))
        [memory] = system.memories(user)
        assert (memory.sources, memory.created_at) == (("s1:1", "s2:1"), THEN)

    def test_the_model_sees_the_turns_before_in_order_with_their_speakers(self, system, double):
        write(
            system, user := new_user(), two_people(), session("A.", "B.", "C.", id="s2", time=NOW)
        )
        prompts = [request["messages"][-1]["content"] for request in double.requests]
        last = next(prompt for prompt in reversed(prompts) if "<PREVIOUS_MESSAGES>" in prompt)
        before = [it["content"][:9] for it in json.loads(between("PREVIOUS_MESSAGES", last))]
        assert before == ["Caroline:", "Melanie: ", "Ada: A.", "Ada: B."]
        assert holding(system.memories(user), "Melanie: I took up pottery.")

    def test_k_does_not_reach_the_recipe_that_writes_use(self, system):
        from graphiti_core.search.search_config_recipes import EDGE_HYBRID_SEARCH_RRF

        system.search(new_user(), "bees", 3, NOW)
        assert EDGE_HYBRID_SEARCH_RRF.limit == 10

    def test_clean_up_needs_a_group(self, system):
        with pytest.raises(SystemFault, match="every user"):
            system.optional("delete_user", "")

    def test_a_second_try_goes_on_where_the_first_failed(self, system, double):
        def failing(request):
            second = "Melanie" in request["messages"][-1]["content"].partition("<CURRENT")[2][:30]
            return fails(401, f"Bad key {SECRET}") if second else one_fact_a_turn(request)

        user, double.script = new_user(), [failing]
        try:
            with no_key_is_logged(), pytest.raises(SystemFault, match="Bad key") as fault:
                system.add(user, two_people())
        finally:
            double.script = [one_fact_a_turn]
        assert SECRET not in str(fault.value)
        system.add(user, two_people())
        assert [memory.sources for memory in system.memories(user)] == [("D1:1",), ("D1:2",)]

    @pytest.mark.parametrize(
        ("failure", "kind"),
        [
            (fails(503, retry_after=0.001), Transient),
            ('{"valid_at": 7}', Transient),
            (says('{"valid_at', "length"), SystemFault),
        ],
    )
    def test_a_fact_that_could_not_be_dated_is_not_stored(self, system, double, failure, kind):
        moved = THEN + timedelta(days=30)
        dates = [failure, f'<thought>{{}}?</thought>{{"valid_at": "{moved}", "invalid_at": null}}']

        def undated(request):
            if request["response_format"]["json_schema"]["name"] == "EdgeTimestamps":
                return dates[0]
            return re.sub(r'"valid_at": "[^"]+"', '"valid_at": null', one_fact_a_turn(request))

        write(system, user := new_user(), session("I live in Leeds."))
        later, double.script = session("I live in York.", id="s2", time=moved), [undated]
        try:
            with pytest.raises(SystemFault, match="Graphiti's LLM failed") as fault:
                system.add(user, later)
            assert (type(fault.value), len(system.memories(user))) == (kind, 1)
            del dates[0]
            system.add(user, later)
        finally:
            double.script = [one_fact_a_turn]
        assert [memory.retired_at for memory in system.memories(user)] == [moved, None]

    def test_an_entity_that_could_not_be_looked_up_ends_the_write(self, system, monkeypatch):
        async def down(*arguments):
            raise ConnectionError("The database closed the connection.")

        user, said = new_user(), session("I keep bees.")
        with monkeypatch.context() as patch:
            patch.setattr("graphiti_core.nodes.EntityNode.get_by_names", down)
            with pytest.raises(Transient, match="Graphiti's database failed"):
                system.add(user, said)
        assert system.memories(user) == []
        system.add(user, said)
        assert len(system.memories(user)) == 1

    def test_graphitis_own_temperature_and_length_are_not_sent(self, system, double):
        write(system, new_user(), session("I keep bees."))
        assert double.requests[-1].keys() == {"model", "messages", "response_format"}


def test_the_llms_settings_are_sent_and_old_facts_can_be_left_out(double, tmp_path):
    chosen = llm(double, temperature=0.5, max_tokens=999, options={"seed": 3})
    with opened(tmp_path, "graphiti", {"llm": chosen, "current_only": True}) as system:
        write(system, "ada", session("I live in Leeds.", "I live in York."))
        write(system, "ada", session("I live off my lease until 2030-01-01.", id="s2", time=NOW))
        found = [it.text[:16] for it in system.search("ada", "live", 5, NOW)]
        assert sorted(found) == ["Ada: I live in Y", "Ada: I live off "]
        assert [it.retired_at is None for it in system.memories("ada")] == [False, True, True]
    sent = double.requests[-1]
    assert (sent["temperature"], sent["max_tokens"], sent["seed"]) == (0.5, 999, 3)


def test_a_teams_own_graph_can_be_resumed_and_is_left_as_it_was(double, tmp_path, monkeypatch):
    from memcheckup.resources.systems.adapters.graphiti.kuzu import embedded
    from memcheckup.resources.systems.adapters.graphiti.options import GraphitiLlm
    from memcheckup.resources.systems.adapters.libraries import AdapterScope

    def groups():
        rows, _, _ = scope.wait(theirs.driver.execute_query("MATCH (n) RETURN n.group_id AS id"))
        return sorted(row["id"] for row in rows)

    with AdapterScope() as scope:
        theirs = embedded(GraphitiLlm(**llm(double)), scope, 60)
        monkeypatch.setitem(globals(), "THEIRS", theirs)
        # As a database on a server does, it outlives the run.
        monkeypatch.setattr(theirs, "close", lambda: asyncio.sleep(0))
        options, user = {"client": f"{__name__}:THEIRS"}, new_user()
        with opened(tmp_path, "graphiti", options) as system:
            write(system, "customer", session("I keep bees."))
            before = groups()
            write(system, user, session("I keep bees.", "I keep goats."))
            listed = system.memories(user)
        with opened(tmp_path, "graphiti", options) as resumed:
            assert resumed.memories(user) == listed and len(listed) == 2
            resumed.optional("delete_user", user)
        assert groups() == before != []


def test_a_teams_own_client_is_charged_by_what_it_tells_graphitis_tracker():
    from graphiti_core.llm_client.token_tracker import TokenUsageTracker

    from memcheckup.resources.systems.adapters.graphiti.watch import count_tokens

    tracker, ledger = TokenUsageTracker(), Ledger()
    with AdapterScope() as scope, ledger.charging("ada"):
        count_tokens(SimpleNamespace(llm_client=SimpleNamespace(token_tracker=tracker)), scope)
        tracker.record("extract", 40, 3)
        tracker.record("extract", 0, 0)
    assert ledger.take("ada") == [Usage(40, 3), Usage()]
    assert tracker.get_total_usage().input_tokens == 40


def test_an_endpoint_may_lack_json_schemas_and_may_embed(tmp_path):
    with ChatDouble('{"extracted_entities": [], "edges": []}') as double:
        chosen = llm(double, json_schema=False, embedding_model="theirs")
        with opened(tmp_path, "graphiti", {"llm": chosen}) as system:
            write(system, "ada", session("Hello."))
            assert system.memories("ada") == []
            with pytest.raises(SystemFault, match="404"):
                system.search("ada", "bees", 1, NOW)
    assert double.requests[0]["response_format"] == {"type": "json_object"}
    assert (double.paths[-1], double.requests[-1]["model"]) == ("/v1/embeddings", "theirs")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "either `llm`"),
        ({"llm": {"model": "gpt", "api_key": SECRET}}, "base_url"),
        ({"client": "json:JSONDecoder"}, "give a Graphiti"),
    ],
)
def test_bad_settings_get_their_cure(tmp_path, options, words):
    assert words in refusal(tmp_path, "graphiti", options)
