import json
import re
import shutil
from collections import Counter
from datetime import UTC, datetime
from statistics import mean

import pytest

from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.errors import InputError
from memcheckup.metrics import ranking

LONGMEMEVAL = "longmemeval/longmemeval_oracle_sample_seed_42.json"
BANK, DIALOGUES = "MADial-Bench-zh-memory.json", "MADial-Bench-zh-dialogue.json"


def load(spec, base, errata=None):
    return read_suite(find_suite(str(spec), base, errata))


def raw(path):
    return json.loads(path.read_text("utf-8"))


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")


def note(suite, words):
    [found] = [note for note in suite.notes if words in note]
    return found


@pytest.fixture(scope="module")
def longmemeval(reference_data):
    return load(LONGMEMEVAL, reference_data)


@pytest.fixture(scope="module")
def memora(reference_data):
    return load("memora", reference_data)


def test_longmemeval_matches_its_file(longmemeval, reference_data):
    items = raw(reference_data / LONGMEMEVAL)
    assert len(items) == 97
    for item, user in zip(items, longmemeval.users, strict=True):
        turns = [turn for session in item["haystack_sessions"] for turn in session]
        assert user.id == item["question_id"]
        assert Counter(t.text for t in user.turns.values()) == Counter(t["content"] for t in turns)
        times = [session.time for session in user.sessions]
        assert [f"{time:%Y/%m/%d (%a) %H:%M}" for time in times] == sorted(item["haystack_dates"])
        assert user.asked_at >= times[-1]
        assert f"{user.asked_at:%Y/%m/%d}" == item["question_date"][:10]
        [query] = user.queries
        needed = {user.turns[turn].text for turn in query.needs}
        marked = {turn["content"] for turn in turns if turn["has_answer"]}
        if user.id.endswith("_abs"):
            assert (query.needs, user.facts, user.tasks[0].answers) == ({}, {}, ())
        elif item["question_type"] == "knowledge-update":
            assert needed
            assert needed <= marked
        else:
            assert needed == marked
        assert bool(user.tasks) == (item["question_type"] != "single-session-preference")
    assert "(8)" in note(longmemeval, "put in order")
    assert "(11)" in note(longmemeval, "dated before")


def test_longmemeval_ids_tell_nothing_of_the_gold(longmemeval):
    for user in longmemeval.users:
        assert [s.id for s in user.sessions] == [f"s{n + 1}" for n in range(len(user.sessions))]
        assert all(re.fullmatch(r"s\d+:\d+", turn) for turn in user.turns)


def test_an_update_outdates_only_where_the_question_is_about_the_present(longmemeval):
    users = {user.id: user for user in longmemeval.users}
    present = users["0e4e4c46"]
    [new] = present.queries[0].needs
    [old] = present.outdated(new)
    assert "132" in present.turns[new].text
    assert "124" in present.turns[old].text
    assert len(users["50635ada"].queries[0].needs) == 2
    assert all(fact.valid for fact in users["50635ada"].facts.values())
    assert len(users["7e974930"].facts) == 1
    assert ("7 days", "8 days") in {task.answers for u in users.values() for task in u.tasks}


def question(name, evidence, marked=True):
    """As in the S and M files: filler that others share, even twice, and no mark on it."""
    filler = [
        {"role": "user", "content": "Please explain how the tides follow the phases of the moon."},
        {"role": "assistant", "content": ""},
    ]
    own = [{"role": "user", "content": evidence, "has_answer": marked}]
    return {
        "question_id": name,
        "question_type": "single-session-user",
        "question": "How many do I keep?",
        "answer": 3,
        "question_date": "2023/05/30 (Tue) 10:00",
        "haystack_dates": [f"2023/05/0{day} (Mon) 09:00" for day in (1, 2, 3, 4)],
        "haystack_session_ids": ["sharegpt_1", f"answer_{name}", "sharegpt_1", "ultrachat_2"],
        "haystack_sessions": [filler, own, filler, []],
        "answer_session_ids": [f"answer_{name}"],
    }


def test_longmemeval_with_filler_and_no_file_ending(tmp_path):
    items = [question("a", "I keep three hens \ud83d"), question("b", "Three goats.", False)]
    save(tmp_path / "clone/data/longmemeval_s", items)
    suite = load("clone", tmp_path)
    [user] = suite.users
    assert list(user.turns) == ["s1:1", "s2:1", "s3:1"]
    assert user.turns["s2:1"].text == "I keep three hens \ufffd"
    assert (user.tasks[0].answers, user.tasks[0].needs) == (("3",), ("s2:1",))
    assert note(suite, "no turn is marked").endswith("(1): b.")
    assert note(suite, "empty turns")
    assert note(suite, "empty sessions")
    assert not any("Every session" in text for text in suite.notes)
    save(tmp_path / "clone/data/longmemeval_m", items)
    with pytest.raises(InputError, match="2 LongMemEval sets here"):
        load("clone", tmp_path)


def test_shared_filler_is_no_leak_but_another_history_is(team):
    stories = ("I keep three speckled hens behind the shed.", "My three goats graze on the hill.")
    save(team.folder / "set.json", [question(f"u{n}", text) for n, text in enumerate(stories)])
    team.write(
        "stores.py",
        "from memcheckup import Memory\n"
        "class Store:\n"
        "    def __init__(self, shared): self.shared, self.rows = shared, []\n"
        "    def add(self, user, session):\n"
        "        self.rows += [(user, turn.text) for turn in session.turns]\n"
        "    def search(self, user, query, k, now):\n"
        "        texts = {text for owner, text in self.rows if self.shared or owner == user}\n"
        "        return [Memory(id=text, text=text) for text in sorted(texts)]\n",
    )
    versions = "".join(
        f'[versions.{shared}]\nsystem = "python:stores:Store"\noptions.shared = {shared}\n'
        for shared in ("false", "true")
    )
    team.write("checkup.toml", f'suite = "set.json"\n{versions}')
    sound, leaky = (team.json("run", name, "--steps", "retrieval") for name in ("false", "true"))
    assert (sound.value("leak_rate"), sound.value("recall_at_k")) == (0, 1)
    assert leaky.value("leak_rate") == 1


def test_madial_matches_its_files_and_the_authors_scores(reference_data):
    folder = reference_data / "madial"
    suite = load("madial", reference_data)
    bank = [memory for line in lines(folder / BANK) for memory in line.values()]
    assert sorted((m["user-id"], m["id"], m["time"], m["event"]) for m in bank) == sorted(
        (int(user.id), turn.id, f"{session.time:%Y-%m-%d}", turn.text)
        for user in suite.users
        for session in user.sessions
        for turn in session.turns
    )
    assert [(u.names, u.language, len(u.facts)) for u in suite.users] == [
        (("Bart",), "zh", 83),
        (("Lisa",), "zh", 88),
    ]
    queries = {query.id: query for user in suite.users for query in user.queries}
    assert len(queries) == 160
    for item in lines(folder / DIALOGUES):
        retelling = item["dialogue"][item["test-turn"][0]].partition(":")[2].strip(' "\n')
        assert retelling not in queries[f"dialogue{item['id']}"].text
    scores = [
        ranking.score(
            [[str(id_)] for id_ in row["top_20_ids"][:5]], queries[f"dialogue{row['id']}"].needs, 5
        )
        for row in lines(folder / "BGE_M3_dense_zh_top_20_ids.json")
    ]
    names = ("recall", "precision", "ndcg", "reciprocal_rank")
    means = [mean(getattr(score, name) for score in scores) for name in names]
    assert means == pytest.approx([0.5857, 0.2525, 0.5392, 0.6495], abs=1e-4)


def test_any_of_madials_files_or_folders_names_it(reference_data, tmp_path):
    folder = tmp_path / "clone/data/ch"
    shutil.copytree(reference_data / "madial", folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    shutil.copyfile(folder / DIALOGUES, folder / DIALOGUES.replace(".json", "-setting2.json"))
    names = ("clone", "clone/data", folder, folder / BANK, folder / DIALOGUES)
    hashes = {find_suite(str(name), tmp_path).hash for name in names}
    assert hashes == {find_suite("madial", reference_data).hash}
    (folder / BANK).unlink()
    with pytest.raises(InputError, match="MADial's memory file is not here"):
        load(folder, tmp_path)


def test_memora_matches_its_files(memora, reference_data):
    assert memora.complete_gold
    assert sum(len(user.sessions) for user in memora.users) == 477
    for user in memora.users:
        records = map(raw, sorted((reference_data / "memora" / user.id).glob("*/session_*.json")))
        shared = set()
        for record, session in zip(records, user.sessions, strict=True):
            assert f"{session.time:%Y-%m-%d}" == record["date"]
            for message, turn in zip(record["conversation"], session.turns, strict=True):
                assert turn.text == message["message"]
                assert (turn.role == "user") == (message["speaker"] == "user_agent")
                shared |= {turn.id} if message["share_memory"] else set()
        times = [session.time for session in user.sessions]
        assert times == sorted(set(times))
        assert times[-1] < user.asked_at == datetime(2025, 6, 7, 23, 59, tzinfo=UTC)
        assert all(fact.turns and set(fact.turns) <= shared for fact in user.facts.values())
        assert (len(user.queries), len(user.tasks)) == (15, 5)


def leaves(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def bare(value):
    return re.sub(r"\W", "", str(value))


def test_replaying_memora_gives_the_state_that_its_questions_expect(memora, reference_data):
    checked = Counter()
    for user in memora.users:
        [path] = (reference_data / "memora" / user.id).glob("evaluation_*.json")
        items = [item for kind in raw(path)["questions"].values() for item in kind]
        for item, query in zip(items, user.queries, strict=True):
            evidence, needed = item["memory_evidence"], [user.facts[f] for f in query.needs]
            values = sorted(bare(fact.value) for fact in needed)
            assert all(fact.valid for fact in needed)
            if "content_data" in evidence:
                entries = map(bare, leaves(evidence["content_data"]))
                assert values == sorted(e for e in entries if e not in bare(query.text))
                checked["documents"] += 1
            elif "total_amount" in evidence:
                spent = sum(float(fact.value[1:]) for fact in needed)
                assert spent == pytest.approx(evidence["total_amount"])
                assert (f"${spent:.2f}",) in {task.answers for task in user.tasks}
                checked["totals"] += 1
            elif "remaining_tasks" in evidence:
                assert values == sorted(bare(job["value"]) for job in evidence["remaining_tasks"])
                checked["lists"] += 1
            elif "memory_items" in evidence:
                assert sorted((f.statement.split()[2], f.value) for f in needed) == sorted(
                    (verb, taste["item"])
                    for topic in evidence["memory_items"].values()
                    for verb, tastes in topic.items()
                    for taste in tastes
                )
                checked["tastes"] += 1
            gone = (item.get("forgetting_evidence") or {}).get("forgotten_items", [])
            avoided = [user.facts[fact] for fact in query.avoid]
            assert not any(fact.valid for fact in avoided)
            assert bool(gone) == bool(avoided)
            assert {bare(g["value"]) for g in gone if "value" in g} <= {
                bare(fact.value) for fact in avoided
            }
    assert checked == {"documents": 11, "totals": 3, "lists": 2, "tastes": 12}


def test_a_taste_that_turns_is_a_change(memora):
    user = memora.users[0]
    facts = {fact.statement: fact.id for fact in user.facts.values()}
    assert user.outdated(facts["The user dislikes Milan Kundera."]) == (
        facts["The user likes Milan Kundera."],
    )


def persona(folder, *operations):
    for number, (kind, operation, details, text) in enumerate(operations, 1):
        message = {"turn": 1, "speaker": "user", "message": text, "share_memory": True}
        record = {"session_id": number, "session_type": kind, "operation": operation}
        record |= {"operation_details": details, "date": "2025-06-01", "conversation": [message]}
        save(folder / f"conversations/session_{number:04d}.json", record)
    item = {"question_id": "q", "question": "Music?", "question_date": "2025-06-28"}
    item["memory_evidence"] = {"likes": [{"item": "jazz", "session_id": 1}]}
    item["forgetting_evidence"] = {"forgotten_items": [{"value": "jazz", "session_id": 2}]}
    content = {"persona": folder.name, "questions": {"recommending": [item]}}
    save(folder / f"evaluation_questions_{folder.name}.json", content)


def test_memoras_layout_and_its_rarer_operations(tmp_path):
    jazz = {"item": "jazz", "preference": "like", "subcategory": "genres"}
    folder = tmp_path / "clone/data/monthly/pilot"
    persona(
        folder,
        ("preference", "add", jazz, "I love jazz."),
        ("preference", "delete", jazz, "I'm over jazz."),
        ("preference", "add", jazz, "Jazz has won me back."),
        ("goal", "add", {"subcategory": "lunch", "item": 60}, "At most $60 on lunch."),
        ("goal", "update", {"subcategory": "lunch", "item": 45}, "Make that $45."),
        ("activity", "add", {"category": "sleep", "item": {"hours": 7}}, "I slept 7 hours."),
    )
    save(folder / "eval_results/run/eval_report.json", {"persona": "pilot", "questions": []})
    session = folder / "conversations/session_0002.json"
    names = ("clone", folder.parent, folder, session.parent, session, *folder.glob("*.json"))
    assert len({find_suite(str(name), tmp_path).hash for name in names}) == 1
    suite = load("clone", tmp_path)
    [user] = suite.users
    assert [(f.value, f.valid, f.turns) for f in user.facts.values()] == [
        ("jazz", True, ("s1:1", "s3:1")),
        ("$60", False, ("s4:1",)),
        ("$45", True, ("s5:1",)),
    ]
    assert (user.queries[0].needs, user.queries[0].avoid) == ({"f1": 1}, ())
    assert note(suite, "true again")
    assert note(suite, "unknown kind").endswith("pilot/6.")
    assert not suite.complete_gold
    shutil.copytree(folder, tmp_path / "clone/data/weekly/pilot")
    with pytest.raises(InputError, match=r"Name one of them: .*monthly, .*weekly"):
        load("clone", tmp_path)
    session.write_text('{"session_type": "x", "operation": null}')
    with pytest.raises(InputError, match=r"session_0002.json: .*'date' is missing"):
        load(folder, tmp_path)


def test_errata_change_the_gold_the_hash_and_the_notes(reference_data):
    folder = reference_data / "locomo"
    plain, mended = (find_suite("locomo10.json", folder, name) for name in (None, "errors.json"))
    assert plain.hash == find_suite("locomo", reference_data).hash != mended.hash
    before, after = read_suite(plain), read_suite(mended)
    errata = {entry["question_id"]: entry for entry in raw(folder / "errors.json")}
    changed = 0
    for number, (old, new) in enumerate(zip(before.users, after.users, strict=True)):
        queries, tasks = {q.id: q for q in new.queries}, {t.id: t for t in new.tasks}
        for task in old.tasks:
            entry = errata.get(f"locomo_{number}_{task.id}")
            if entry is None:
                assert tasks[task.id] == task
            elif entry["correct_evidence"]:
                assert list(queries[task.id].needs) == entry["correct_evidence"]
            changed += task.id not in tasks or tasks[task.id].answers != task.answers
            if entry and entry["error_type"] == "WRONG_CITATION":
                assert tasks[task.id].answers == task.answers
    # Of the 99 errors that change scores, two only take back a remark that the answer never had.
    assert changed == 97
    tasks = {task.id: task.answers for task in after.users[0].tasks}
    assert tasks["qa5"] == ("The Saturday before 25 May 2023", "May 20, 2023")
    assert "qa94" not in tasks
    assert "156 questions have the audit's evidence, and 48" in note(after, "are applied")
    assert "(51)" in note(after, "no answer to check")


def test_errata_follow_a_cut_of_locomo_and_fit_nothing_else(reference_data, tmp_path):
    errata = str(reference_data / "locomo/errors.json")
    save(tmp_path / "cut.json", raw(reference_data / "locomo/locomo10.json")[1:2])
    suite = load("cut.json", tmp_path, errata)
    assert next(t.answers for t in suite.users[0].tasks if t.id == "qa31") == ("five months",)
    assert note(suite, "errata not applied")
    with pytest.raises(InputError, match="errata apply only to LoCoMo"):
        load("builtin:core", tmp_path, errata)
    with pytest.raises(InputError, match="erratum 1 is not in"):
        load("cut.json", tmp_path, "cut.json")
    with pytest.raises(InputError, match=r"nowhere\.json: cannot be read"):
        load("cut.json", tmp_path, "nowhere.json")


def test_a_folder_of_several_sets_asks_for_one(reference_data):
    with pytest.raises(InputError, match="several public sets here"):
        load(".", reference_data)


def test_a_total_with_a_session_missing_is_no_task(reference_data, tmp_path):
    def without(folder, names):
        return ["session_0006.json"]

    source = reference_data / "memora/content_writer"
    shutil.copytree(source, tmp_path / "cut", ignore=without, copy_function=shutil.copyfile)
    suite = load("cut", tmp_path)
    assert [task.id for task in suite.users[0].tasks if "step" not in task.id] == []
    assert "(3)" in note(suite, "evidence dropped with its task")


@pytest.mark.parametrize("flat", [False, True])
def test_locomo_as_a_file_for_each_conversation(reference_data, tmp_path, flat):
    samples = raw(reference_data / "locomo/locomo10.json")[:2]
    save(tmp_path / "both.json", samples)
    for name, one in zip(("9", "10"), samples, strict=True):
        save(
            tmp_path / f"zip/{name}.json", one["conversation"] | {"qa": one["qa"]} if flat else one
        )
    whole, parts = load("both.json", tmp_path).users, load("zip", tmp_path).users
    assert [user.id for user in parts] == (["9", "10"] if flat else [user.id for user in whole])
    assert [(u.sessions, u.queries, u.tasks) for u in parts] == [
        (u.sessions, u.queries, u.tasks) for u in whole
    ]
    assert load("zip/10.json", tmp_path).users[0].queries == whole[1].queries


def test_madial_without_owners_or_ids_as_in_its_english_half(reference_data, tmp_path):
    def without(item, *keys):
        return {key: value for key, value in item.items() if key not in keys}

    folder = reference_data / "madial"
    bank = [
        {key: without(item, "id", "user-id") for key, item in line.items()}
        for line in lines(folder / BANK)
    ]
    bank.append({"999": {"time": "2023-01-01", "scene": "Other", "event": "It rained."}})
    for name, items in (
        (BANK, bank),
        (DIALOGUES, [without(d, "id") for d in lines(folder / DIALOGUES)]),
    ):
        (tmp_path / name).write_text("\n".join(map(json.dumps, items)))
    bare, stated = load(".", tmp_path), load("madial", reference_data)
    assert [(u.id, u.facts) for u in bare.users] == [(u.id, u.facts) for u in stated.users]
    assert [[q.needs for q in u.queries] for u in bare.users] == [
        [q.needs for q in u.queries] for u in stated.users
    ]
    assert note(bare, "whose they are").endswith("999.")


@pytest.mark.parametrize(
    "text", ['{"ann": {"history": []}, "bo": {}}', '[{"q": "a"}, {"q": "b"}]', '{"q": 1}\n{"q": 2}']
)
def test_another_benchmark_gets_one_message(tmp_path, text):
    (tmp_path / "other.json").write_text(text)
    with pytest.raises(InputError, match=r"neither a suite.*LoCoMo, LongMemEval, MADial, Memora"):
        load("other.json", tmp_path)
