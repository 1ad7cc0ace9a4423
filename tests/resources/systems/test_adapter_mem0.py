"""The real mem0 library: its class on local Qdrant, and its client against a protocol double."""

import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from adapter_contract import NOW, THEN, Contract, new_user, opened, session, version, write
from chat_servers import ChatDouble, fails, says
from library_support import (
    SECRET,
    assert_serves_users_at_once,
    no_key_is_logged,
    refusal,
    two_people,
)
from mem0_service import KEY, Service
from paths import SUPPORT

from memcheckup import Usage
from memcheckup.resources.hosting.faults import SystemFault, Transient


def extracts(*texts):
    return json.dumps({"memory": [{"text": text} for text in texts]})


def inferring(double):
    config = {"model": "double", "api_key": SECRET, "openai_base_url": double.url}
    return {"config": {"llm": {"provider": "openai", "config": config}}}


def in_folder(path="vectors", **more):
    return {"config": {"vector_store": {"provider": "qdrant", "config": {"path": path, **more}}}}


@pytest.fixture
def service():
    with Service() as server:
        yield server


class TestTheClass(Contract):
    @pytest.fixture(scope="class")
    @staticmethod
    def system(tmp_path_factory):
        with opened(tmp_path_factory.mktemp("mem0"), "mem0", {}) as driver:
            yield driver

    def test_users_can_be_served_at_once(self, system):
        assert_serves_users_at_once(system)

    def test_a_list_is_whole_where_the_store_caps_it(self, system, monkeypatch):
        monkeypatch.setattr("memcheckup.resources.systems.adapters.mem0.local._LISTED_AT_ONCE", 2)
        write(system, user := new_user(), session("One.", "Two.", "Two.", "Four."))
        assert [it.sources for it in system.memories(user)] == [(f"s1:{n}",) for n in (1, 2, 3, 4)]

    def test_speakers_are_kept(self, system):
        write(system, user := new_user(), session(id="empty"), two_people())
        assert system.search(user, "pottery", 1, NOW)[0].text == "Melanie: I took up pottery."
        assert system.search(user, " ", 1, NOW) == []

    def test_the_default_scores_as_mem0s_huggingface_embedder(self, system, models, tmp_path):
        weights = models.weights("embedding")
        pinned = {"revision": weights.revision, "local_files_only": True}
        config = {"model": weights.name, "model_kwargs": pinned}
        options = {"config": {"embedder": {"provider": "huggingface", "config": config}}}
        user, scores = new_user(), []
        with opened(tmp_path, "mem0", options) as theirs:
            for one in (system, theirs):
                write(one, user, session("I keep bees.", "我养蜜蜂。", "I like honey."))
                scores.append({it.text: it.score for it in one.search(user, "bees", 3, NOW)})
        assert len(scores[0]) == 3
        assert scores[0] == pytest.approx(scores[1], abs=1e-4)


def test_clean_up_leaves_a_teams_store_as_it_was(tmp_path):
    with opened(tmp_path, "mem0", in_folder()) as system:
        write(system, "customer", session("I keep bees."))
    with opened(tmp_path, "mem0", in_folder()) as system:
        write(system, user := new_user(), session("I keep goats."))
        system.optional("delete_user", user)
    from qdrant_client import QdrantClient

    points, _ = QdrantClient(path=str(tmp_path / "vectors")).scroll("mem0")
    assert [point.payload["data"] for point in points] == ["Ada: I keep bees."]


def test_two_systems_share_nothing_by_default(tmp_path):
    partial = {"config": {"vector_store": {"config": {"collection_name": "ours"}}}}
    with opened(tmp_path, "mem0", partial) as one, opened(tmp_path, "mem0", partial) as other:
        write(one, "ada", session("I keep bees."))
        assert (len(one.memories("ada")), other.memories("ada")) == (1, [])


def test_search_arguments_reach_mem0(tmp_path):
    with opened(tmp_path, "mem0", {"search": {"threshold": 0.99}}) as system:
        write(system, "ada", session("I keep bees.", "I keep goats."))
        assert len(system.search("ada", "Ada: I keep bees.", 5, NOW)) == 1


def test_the_llm_is_told_the_speakers_and_the_suites_date(tmp_path):
    fact = "Caroline adopted a greyhound on 13 March 2021."
    with ChatDouble(extracts(fact)) as llm, opened(tmp_path, "mem0", inferring(llm)) as system:
        write(system, "ada", two_people())
        [memory] = system.memories("ada")
    assert (memory.text, memory.sources, memory.created_at) == (fact, (), THEN)
    [request] = llm.requests
    prompt = request["messages"][-1]["content"]
    assert "Caroline: I adopted" in prompt and "Melanie: I took" in prompt
    assert "Observation Date\n2021-03-14" in prompt and str(date.today()) not in prompt


def test_one_users_llm_call_holds_up_no_other_and_each_keeps_its_date(tmp_path):
    both = threading.Barrier(2)

    def dated(request):
        both.wait(60)
        return extracts(request["messages"][-1]["content"].rpartition("Observation Date\n")[2][:10])

    times = {"ada": THEN, "bo": THEN + timedelta(days=1)}
    with ChatDouble(dated) as llm, opened(tmp_path, "mem0", inferring(llm)) as system:
        with ThreadPoolExecutor(2) as pool:
            list(
                pool.map(lambda user: write(system, user, session("Hi.", time=times[user])), times)
            )
        assert [system.memories(user)[0].text for user in times] == ["2021-03-14", "2021-03-15"]


def test_a_failure_of_the_llm_is_an_error_that_shows_no_key(tmp_path):
    double = ChatDouble(fails(401, f"Incorrect API key: {SECRET}"))
    with double, opened(tmp_path, "mem0", inferring(double)) as system:
        with no_key_is_logged(), pytest.raises(SystemFault, match="Incorrect API key") as fault:
            system.add("ada", two_people())
        assert not isinstance(fault.value, Transient)
    assert SECRET not in str(fault.value)


def test_a_memory_that_the_store_refuses_is_an_error_and_not_a_loss(tmp_path, monkeypatch):
    double = ChatDouble(extracts("Likes tea.", "Likes jam."))
    with double, opened(tmp_path, "mem0", inferring(double)) as system:
        from mem0.vector_stores.qdrant import Qdrant

        def insert(self, vectors, payloads, ids, real=Qdrant.insert):
            if "Likes jam." in [payload["data"] for payload in payloads]:
                raise ConnectionError("reset")
            real(self, vectors, payloads, ids)

        monkeypatch.setattr(Qdrant, "insert", insert)
        with pytest.raises(Transient, match="Failed to insert"):
            system.add("ada", two_people())


def test_a_reply_that_is_not_whole_is_an_error_and_not_nothing_to_remember(tmp_path):
    lasting = {
        "token limit": says(extracts("Likes tea.")[:-9], "length"),
        "filter": says(None, "content_filter"),
        "refused": says(None, refusal="No."),
    }
    passing = ["", "I cannot help with that.", extracts("Likes tea.")[:-9], '{"facts": ["Tea."]}']
    with ChatDouble("") as llm, opened(tmp_path, "mem0", inferring(llm)) as system:
        for words, reply in lasting.items():
            llm.script = [reply]
            with pytest.raises(SystemFault, match=words) as fault:
                system.add("ada", two_people())
            assert not isinstance(fault.value, Transient)
        for reply in passing:
            llm.script = [reply]
            with pytest.raises(Transient) as fault:
                system.add("ada", two_people())
            assert fault.value.untouched
        llm.script = [extracts(), "{}", f"<thought>Tea?</thought>```json\n{extracts('Tea.')}\n```"]
        write(system, "ada", two_people(), two_people(), two_people())
        assert [memory.text for memory in system.memories("ada")] == ["Tea."]


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ({"model": "gpt-5-mini"}, {}),
        ({"model": "o4-mini", "max_tokens": 99}, {"max_completion_tokens": 99}),
        ({"model": "gpt-5.4", "temperature": 0.3}, {"temperature": 0.3}),
        ({"model": "gpt-4.1"}, {"temperature": 0.1, "top_p": 0.1, "max_tokens": 2000}),
    ],
)
def test_mem0s_defaults_are_not_sent_to_a_model_that_refuses_them(tmp_path, given, sent):
    with ChatDouble(extracts()) as llm:
        options = inferring(llm)
        options["config"]["llm"]["config"] |= given
        with opened(tmp_path, "mem0", options) as system:
            write(system, "ada", two_people())
    [request] = llm.requests
    assert {key: request[key] for key in request.keys() - {"messages", "response_format"}} == (
        sent | {"model": given["model"]}
    )


def test_a_failed_rerank_is_an_error_and_not_a_neutral_score(tmp_path):
    with ChatDouble(fails(401), "It depends.", says("", "length"), "0.9") as llm:
        reranker = {"provider": "llm_reranker", "config": inferring(llm)["config"]}
        with opened(tmp_path, "mem0", {"config": {"reranker": reranker}}) as system:
            write(system, "ada", session("I keep bees."))
            for words in ("401", "no score", "token limit"):
                with pytest.raises(SystemFault, match=f"reranker failed.*{words}"):
                    system.search("ada", "bees", 5, NOW)
            assert [memory.score for memory in system.search("ada", "bees", 5, NOW)] == [0.9]


def test_the_llms_tokens_are_seen_by_user_and_the_unseen_is_not_zero(tmp_path):
    fact = extracts("Keeps bees.")
    script = (says("", tokens=(70, 1)), says(fact, tokens=(80, 9)), says("0.9", tokens=(30, 1)))
    with ChatDouble(*script, says(fact, tokens=None)) as llm:
        config = inferring(llm)["config"]
        config["reranker"] = {"provider": "llm_reranker", "config": inferring(llm)["config"]}
        with opened(tmp_path, "mem0", {"config": config}) as system:
            with pytest.raises(Transient):
                system.add("ada", session("I keep bees."))
            system.add("ada", session("I keep bees."))
            assert system.take_usage("bob") is None
            assert system.take_usage("ada") == [Usage(70, 1), Usage(80, 9)]
            system.search("ada", "bees", 5, NOW)
            assert system.take_usage("ada") == [Usage(30, 1)]
            system.add("bob", session("I keep bees."))
            assert system.take_usage("bob") == [Usage()]


def test_with_no_llm_nothing_is_claimed_about_spending(tmp_path):
    with opened(tmp_path, "mem0", {}) as system:
        write(system, "ada", session("I keep bees."))
        system.search("ada", "bees", 5, NOW)
        assert system.take_usage("ada") is None


def test_a_local_reranker_that_fails_is_an_error(tmp_path, monkeypatch):
    config = {"model": "unused", "device": "cpu"}
    model = SimpleNamespace(predict=lambda pairs, **options: [0.25] * len(pairs))
    options = {"config": {"reranker": {"provider": "sentence_transformer", "config": config}}}
    with opened(tmp_path, "mem0", {}):
        loader = "mem0.reranker.sentence_transformer_reranker.CrossEncoder"
        monkeypatch.setattr(loader, lambda *names, **options: model)
    with opened(tmp_path, "mem0", options) as system:
        write(system, "ada", session("I keep bees."))
        assert [memory.score for memory in system.search("ada", "bees", 5, NOW)] == [0.25]
        model.predict = lambda pairs, **options: 1 / 0
        with pytest.raises(SystemFault, match="reranker failed: ZeroDivisionError"):
            system.search("ada", "bees", 5, NOW)


def test_an_outage_that_a_vector_store_catches_is_an_error(tmp_path, monkeypatch):
    def down(self, text):
        raise ConnectionError("reset")

    with opened(tmp_path, "mem0", {}) as system:
        write(system, "ada", session("I keep bees."))
        encoder = type("Encoder", (), {"embed": down})
        monkeypatch.setattr(
            "mem0.vector_stores.qdrant.Qdrant._get_bm25_encoder", lambda _: encoder()
        )
        with pytest.raises(Transient, match="carried on after a failure: ConnectionError"):
            system.search("ada", "bees", 5, NOW)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"infer": True}, "Add `llm` to `config`"),
        ({"host": "http://127.0.0.1:1"}, "needs `api_key`"),
        ({"api_key": SECRET, "host": "http://127.0.0.1:1", "config": {"llm": {}}}, "Remove one"),
        ({"search": {"top_k": 50}}, "the run sets"),
        ({"search": {"treshold": 0}}, "threshold"),
        ({"config": {"embeder": {}}}, "embedder"),
        ({"config": {"llm": {"provider": "openai", "model": "x"}}}, "unknown key 'model'"),
        ({"config": {"llm": "openai"}}, "provider ="),
        ({"config": {"llm": {"provider": "nobody", "config": {"api_key": SECRET}}}}, "nobody"),
        ({"config": {"llm": {"provider": "openai", "config": {"modle": "x"}}}}, "modle"),
        (in_folder(embedding_model_dims=1536), "gives 384 dimensions"),
        (in_folder(colection_name="x", api_key=SECRET), "colection_name"),
    ],
)
def test_bad_settings_get_their_cure(tmp_path, options, words):
    assert words in refusal(tmp_path, "mem0", options)


class TestTheService(Contract):
    sources, infer = False, True

    @pytest.fixture
    def system(self, service, tmp_path):
        with opened(tmp_path, "mem0", service.options | {"infer": self.infer}) as driver:
            yield driver


class TestTheServiceWithoutInference(TestTheService):
    sources, infer = True, False

    def test_a_session_that_is_refused_halfway_goes_on_from_there(self, system, service):
        service.faults["/v3/memories/add"] = [None, 429]
        with pytest.raises(Transient) as fault:
            system.add("ada", session("One.", "Two."))
        assert (fault.value.untouched, fault.value.wait) == (True, 0)
        system.add("ada", session("One.", "Two."))
        assert [it.text for it in system.memories("ada")] == ["Ada: One.", "Ada: Two."]


class TestTheServicesQuirks:
    @pytest.fixture
    def system(self, service, tmp_path):
        options = service.options | {"search": {"latest_only": True}}
        with opened(tmp_path, "mem0", options, "[calls]\ntimeout = 2") as driver:
            yield driver

    def test_a_write_awaits_the_last_and_a_search_has_the_suites_date(self, system, service):
        write(system, "ada", session("One."), session("Two.", id="s2"))
        system.search("ada", "One", 3, NOW)
        steps = [path.split("/")[-2][:6] if "v3" in path else "." for path, _ in service.requests]
        assert "".join(steps) == ".add..add..search"
        asked = service.requests[-1][1]
        assert (asked["reference_date"], asked["latest_only"]) == (NOW.timestamp(), True)

    def test_a_superseded_memory_is_retired_when_its_successor_was_said(self, system, service):
        write(system, "ada", session("I live in Leeds."), session("In York.", id="s2", time=NOW))
        service.records[0]["replaced_by"] = service.records[1]["id"]
        old, new = system.memories("ada")
        assert (old.superseded_by, old.retired_at, new.retired_at) == (new.id, NOW, None)

    def test_a_write_that_fails_in_the_background_stays_an_error(self, system, service):
        service.outcome = "FAILED"
        system.add("ada", session("One."))
        with pytest.raises(SystemFault, match="failed it"):
            system.optional("wait_until_indexed", "ada")
        with pytest.raises(SystemFault, match="failed it"):
            system.memories("ada")

    def test_a_write_that_never_ends_may_be_awaited_again(self, system, service):
        service.outcome = "RUNNING"
        system.add("ada", session("One."))
        with pytest.raises(Transient, match="has not finished") as fault:
            system.add("ada", session("Two.", id="s2"))
        assert fault.value.untouched and len(service.events) == 1

    def test_after_a_write_of_unknown_fate_an_empty_list_proves_nothing(self, system, service):
        service.faults["/v3/memories/add"] = [502]
        with pytest.raises(Transient) as fault:
            system.add("ada", session("One."))
        assert not fault.value.untouched
        with pytest.raises(SystemFault, match="may still be queued"):
            system.memories("ada")

    def test_a_list_that_falls_short_of_its_count_is_an_error(self, system, service):
        service.unlisted = 3
        with pytest.raises(Transient, match="listed 0 of 3"):
            system.memories("ada")

    def test_clean_up_awaits_a_queued_write_and_needs_a_user(self, system, service):
        system.add("ada", session("One."))
        system.optional("delete_user", "ada")
        assert service.records == [] and [polls for _, polls in service.events.values()] == [2]
        with pytest.raises(SystemFault, match="every user"):
            system.optional("delete_user", "")

    def test_a_wrong_key_is_bad_input(self, service, tmp_path):
        assert "401" in refusal(tmp_path, "mem0", service.options | {"api_key": SECRET})


def test_a_run_survives_the_services_faults_and_leaves_nothing(team, service):
    service.records.append(customer := {"id": "1", "user_id": "customer", "memory": "Likes tea."})
    service.faults |= {"/v3/memories/add": [429, None, 503], "/v1/event": [None, 500]}
    team.settings(version("v1", "mem0", service.options))
    result = team.json("run", "v1", "--steps", "retrieval")
    assert result.value("recall_at_k") == 1
    assert service.records == [customer]
    stored = b"".join(path.read_bytes() for path in team.store.rglob("*") if path.is_file())
    assert KEY.encode() not in stored


def test_no_telemetry_starts_and_the_home_folder_is_left_alone(service, tmp_path):
    script = (
        "import sys, pathlib, adapter_contract as c\n"
        f"with c.opened(pathlib.Path.cwd(), 'mem0', {service.options}):\n"
        "    assert sys.modules['mem0.memory.telemetry'].client_telemetry.posthog is None"
    )
    (home := tmp_path / "home").mkdir()
    unset = {key: value for key, value in os.environ.items() if not key.startswith("MEM0")}
    # Should the test fail, anything that is sent goes no further than the double.
    environment = unset | {
        "HOME": home,
        "PYTHONPATH": SUPPORT,
        "https_proxy": service.options["host"],
    }
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert list(home.iterdir()) == []
