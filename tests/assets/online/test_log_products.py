"""Logs as chat products, gateways and tracing tools export them. All are model-written."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, LLMResult
from log_samples import ALWAYS, counts, delimited, jsonl, quarantined, row, store_at
from test_log_traces import WHO, chat, otlp, pairs, span

from memcheckup.assets.online import watched
from memcheckup.assets.online.formats.messages import messages_in, unwrapped
from memcheckup.assets.online.traces.lookups import found_in
from memcheckup.errors import InputError

START = datetime(2026, 11, 2, 9, 0, 5, tzinfo=UTC)
# The second question is really asked twice.
TALK = ["Is it open?", "Yes.", "It's far?", "No.", "It's far?", 'I said "no".']
ROLES = ["user", "assistant"] * 3


def read(tmp_path, *files, **logs):
    store = store_at(tmp_path / "store", **{"defaults": {"version": "v2"}} | logs)
    return store.ingest(files), store.events(*ALWAYS)


def records(tmp_path, items, **logs):
    return read(tmp_path, jsonl(tmp_path / "log.jsonl", items), **logs)


def at(turn, seconds=0):
    return START + timedelta(minutes=turn, seconds=seconds)


def history(turn, more=0):
    said = zip(ROLES, TALK[: 2 * turn + 1 + more], strict=False)
    return [{"role": role, "content": text} for role, text in said]


def choice(text):
    return {"choices": [{"message": {"role": "assistant", "content": text}}]}


def litellm(turn, **fields):
    return {
        "call_type": "acompletion",
        "trace_id": "c",
        "end_user": "ana",
        "user": "key-owner",
        "startTime": at(turn).timestamp(),
        "endTime": at(turn, 2).timestamp(),
        "messages": history(turn),
        "response": choice(TALK[2 * turn + 1]),
    } | fields


def gateway(turn):
    who = {"user_id": "ana", "session_id": "c", "timestamp": at(turn).isoformat()}
    return who | {"request": {"messages": history(turn)}, "response": TALK[2 * turn + 1]}


def dify(turn):
    who = {"from_end_user_id": "ana", "conversation_id": "c", "created_at": at(turn).timestamp()}
    return who | {"query": TALK[2 * turn], "answer": TALK[2 * turn + 1]}


def langsmith(turn):
    def message(one):
        name = {"user": "HumanMessage", "assistant": "AIMessage"}[one["role"]]
        return {
            "lc": 1,
            "type": "constructor",
            "id": ["x", name],
            "kwargs": {"content": one["content"]},
        }

    reply = {"type": "ChatGeneration", "message": message(history(turn, 1)[-1])}
    return {
        "id": f"r{turn}",
        "run_type": "llm",
        "session_id": "the project",
        "start_time": at(turn).replace(tzinfo=None).isoformat(),
        "extra": {"metadata": {"user_id": "ana", "thread_id": "c"}},
        "inputs": {"messages": [list(map(message, history(turn)))]},
        "outputs": {"generations": [[reply]]},
    }


def mlflow(turn):
    shown = {
        "mlflow.spanInputs": {"question": TALK[2 * turn]},
        "mlflow.spanOutputs": TALK[2 * turn + 1],
    }
    one = {"span_id": "s", "start_time_unix_nano": int(at(turn).timestamp()) * 10**9}
    one["attributes"] = {key: json.dumps(value) for key, value in shown.items()}
    who = {"mlflow.trace.user": "ana", "mlflow.trace.session": "c"}
    return {"info": {"trace_id": f"t{turn}", "trace_metadata": who}, "data": {"spans": [one]}}


def jaeger(turn):
    def tags(values):
        return [{"key": key, "type": "string", "value": value} for key, value in values.items()]

    one = {"traceID": f"t{turn}", "spanID": "s", "operationName": "chat", "processID": "p1"}
    one |= {"startTime": int(at(turn).timestamp()) * 10**6, "duration": 5}
    one["tags"] = tags(chat(*TALK[: 2 * turn + 2]))
    return {"data": [{"spans": [one], "processes": {"p1": {"tags": tags(WHO)}}}]}


def resources(turn):
    one = span("chat", 60 * turn, chat(*TALK[: 2 * turn + 2]), f"t{turn}")
    return [{"resource": {"attributes": pairs(WHO)}, "scopeSpans": [{"spans": [one]}]}]


def langfuse(turn, **fields):
    who = {"id": f"t{turn}", "timestamp": at(turn).isoformat(), "user_id": "ana", "session_id": "c"}
    return who | {"input": TALK[2 * turn], "output": TALK[2 * turn + 1]} | fields


def observation(turn, kind, **fields):
    ids = {"id": f"o{turn}", "trace_id": f"t{turn}", "name": "inner", "type": kind}
    return ids | {"start_time": at(turn, 1).isoformat()} | fields


def mlflow_table(turn):
    trace = mlflow(turn)
    shown = {"request": {"messages": history(turn)}, "response": TALK[2 * turn + 1]}
    return trace["info"] | trace["data"] | shown


def spend_log(turn):
    times = {"startTime": at(turn).strftime("%Y-%m-%d %H:%M:%S"), "endTime": None}
    request = json.dumps({"input": history(turn) if turn else TALK[0]})
    return litellm(turn, messages="{}", proxy_server_request=request, **times)


def transcript(turn):
    return "\n".join(f"{one['role']}: {one['content']}" for one in history(turn))


def span_events(turn):
    events = [
        {"name": f"gen_ai.{one['role']}.message", "attributes": {"content": one["content"]}}
        for one in history(turn)
    ]
    events.append({"name": "gen_ai.choice", "attributes": {"message": TALK[2 * turn + 1]}})
    ids = {"trace_id": f"t{turn}", "span_id": "s", "start_time": at(turn).isoformat()}
    return ids | {"attributes": WHO, "events": events}


PRODUCTS = {
    "a transcript in the question's cell": lambda turn: dify(turn) | {"query": transcript(turn)},
    "dify's database": lambda turn: dify(turn) | {"id": turn, "message": "the prompt", "tags": []},
    "span events": span_events,
    "a question beside its history": lambda turn: langfuse(
        turn, input={"messages": history(turn)[:-1], "question": TALK[2 * turn]}
    ),
    "a request object": lambda turn: langfuse(
        turn, input={"request": {"user_id": "ana", "message": TALK[2 * turn]}}
    ),
    "a printed request object": lambda turn: langfuse(
        turn, input={"args": [f"user_id='ana' message={TALK[2 * turn]!r}"]}
    ),
    "a function's own names": lambda turn: langfuse(
        turn,
        input={"customer_text": TALK[2 * turn], "context": f"Likes tea {turn}."},
        output=["r-17", TALK[2 * turn + 1]],
    ),
    "litellm's database": spend_log,
    "litellm with no session": lambda turn: litellm(turn, trace_id=f"made up {turn}"),
    "mlflow's table": mlflow_table,
    "a history in the question's cell": lambda turn: (
        dify(turn) | {"query": str(history(turn)), "answer": json.dumps(choice(TALK[2 * turn + 1]))}
    ),
    "litellm": litellm,
    "gateway": gateway,
    "dify": dify,
    "langsmith": langsmith,
    "mlflow": mlflow,
    "jaeger": jaeger,
    "tempo": lambda turn: {"batches": resources(turn)},
    "tempo v2": lambda turn: {"trace": {"resourceSpans": resources(turn)}},
    "printed": lambda turn: langfuse(turn, input=str(history(turn))),
    "observe": lambda turn: langfuse(
        turn, input={"args": ["ana", TALK[2 * turn], "c"], "kwargs": {}}
    ),
}


@pytest.mark.parametrize("product", PRODUCTS)
def test_a_product_needs_no_mapping_and_its_daily_exports_add_up(tmp_path, product):
    for turns in ([2, 1], [0, 1]):
        report, events = records(tmp_path, map(PRODUCTS[product], turns))
    assert counts(report) == [(2, 2, 0, 0)]
    assert events["role", "text"].rows() == list(zip(ROLES, TALK, strict=True))
    assert events["user_id"].n_unique() == events["session_id"].n_unique() == 1


@pytest.mark.parametrize("settings", [{}, {"messages": "messages", "columns": {"text": "content"}}])
def test_retries_and_tool_calls_are_not_repeated_questions(tmp_path, settings):
    used = [{"role": "assistant", "content": None}, {"role": "tool", "content": "3 km"}]
    calls = [
        litellm(0, startTime=at(0, -3).timestamp(), status="failure", response=None),
        litellm(0),
        litellm(1, response=choice("Let me look.")),
        litellm(1, startTime=at(1, 1).timestamp(), messages=history(1) + used),
        litellm(1, call_type="aembedding", startTime=at(1, 9).timestamp()),
        litellm(2),
        litellm(0, startTime=at(3).timestamp(), endTime=at(3, 1).timestamp()),
    ]
    assert records(tmp_path, calls[::-1], **settings)[1]["text"].to_list() == TALK + TALK[:2]


@pytest.mark.parametrize(
    ("instructions", "prompt", "reply"),
    [
        ("Extract facts about the user.", "Input: {}", '{"facts": []}'),
        (None, "Compare these facts with the stored ones, and answer in JSON.", "```json\n[]\n```"),
        ("Write a title.", "{}", "A visit"),
    ],
)
def test_calls_that_no_user_saw_are_no_turns(tmp_path, instructions, prompt, reply):
    def side_call(turn):
        sent = [("system", instructions), ("user", prompt.format(TALK[2 * turn]))]
        messages = [{"role": role, "content": text} for role, text in sent if text]
        start = at(turn, 5).timestamp()
        return litellm(turn, startTime=start, messages=messages, response=choice(reply))

    log = [make(turn) for turn in range(3) for make in (litellm, side_call)]
    report, events = records(tmp_path, log)
    assert events["text"].to_list() == TALK and counts(report) == [(6, 0, 0, 3)]


def test_a_question_that_is_asked_again_under_other_instructions_is_a_turn(tmp_path):
    def call(turn):
        system = {"role": "system", "content": f"Memories: {turn // 2}"}
        return litellm(0, startTime=at(turn).timestamp(), messages=[system, *history(0)])

    events = records(tmp_path, map(call, range(4)))[1]
    assert events.filter(role="user")["text"].to_list() == TALK[:1] * 4


QUESTIONS = ["Is it open?", "How far is it?", "Any parking?", "Dogs allowed?", "Price?", "Thanks"]


@pytest.mark.parametrize(
    "template",
    [
        "Memories: likes tea {n}\nUser: {q}",
        "已知信息：喜欢茶{n}\n用户问题：{q}\n请简短回答，不要编造任何内容。",
        "Answer the customer politely and briefly.\n{q}",
        "Relevant memories:\n- likes tea {n}\n\n{q}",
    ],
)
def test_the_users_words_are_taken_out_of_a_prompt(tmp_path, template):
    log = [
        langfuse(0, id=n, timestamp=at(n).isoformat(), input=template.format(n=n, q=question))
        for n, question in enumerate(QUESTIONS)
    ]
    assert records(tmp_path, log)[1].filter(role="user")["text"].to_list() == QUESTIONS


def test_a_prompt_that_does_not_show_the_users_part_is_not_guessed(tmp_path):
    prompts = (f"tea {n}\nAnswer politely and briefly.\n{q}" for n, q in enumerate(QUESTIONS))
    log = [langfuse(0, id=n, input=prompt) for n, prompt in enumerate(prompts)]
    with pytest.raises(InputError, match="which part of it the user wrote"):
        records(tmp_path, log)


def test_an_object_that_was_cut_short_is_quarantined(tmp_path):
    cut = str(choice("A long reply"))[:-9]
    log = [langfuse(0, output=cut), langfuse(1, input=str(history(1))[:-9])]
    report, events = records(tmp_path, [*log, row(cut, role="assistant")])
    assert events["text"].to_list() == TALK[:1]
    assert [line for line, why in quarantined(report) if "cut short" in why] == [1, 2, 3]


def test_a_table_of_ones_own_that_looks_like_traces_keeps_its_feedback(tmp_path):
    events = records(tmp_path, [langfuse(0, feedback="down", task_completed=True)])[1]
    assert events["feedback", "task_completed"].row(1) == (-1, True)


def test_a_dialogue_that_is_logged_as_it_grows_counts_once(tmp_path):
    grown = [
        row(None, at(turn).isoformat(), role=None, messages=history(turn, 1)) for turn in (2, 0, 1)
    ]
    report, events = records(tmp_path, grown, messages="messages")
    assert events["text"].to_list() == TALK and counts(report) == [(6, 0, 0, 6)]
    assert events["timestamp"].dt.minute().to_list() == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize(("window", "replies"), [(4, 1), (3, 0), (99, 0)])
def test_histories_that_are_cut_short_or_began_in_an_earlier_export(tmp_path, window, replies):
    talk = [{"role": ROLES[n % 2], "content": f"m{n}"} for n in range(16)]

    def logged(turn):
        listed = talk[: 2 * turn + 1 + replies][-window:]
        return row(None, at(turn).isoformat(), role=None, messages=listed)

    for turns in ([1, 0, 2, 3], [7, 6, 5, 4]):
        events = records(tmp_path, map(logged, turns), messages="messages")[1]
    assert events["text"].to_list() == [one["content"] for one in talk[: 15 + replies]]


def test_a_turn_that_is_logged_by_itself_may_be_asked_again(tmp_path):
    log = [row(None, at(n).isoformat(), role=None, messages=history(0, 1)) for n in range(3)]
    assert records(tmp_path, log, messages="messages")[1]["text"].to_list() == TALK[:2] * 3


def test_words_that_a_gateway_withheld_are_no_message(tmp_path):
    withheld = litellm(1, messages=[{"role": "user", "content": "redacted-by-litellm"}])
    assert records(tmp_path, [litellm(0), withheld])[1]["text"].to_list() == TALK[:2]


def test_feedback_that_dify_and_fastgpt_list(tmp_path):
    given = [[], [{"rating": "like", "from_source": "admin"}], [{"rating": "dislike"}]]
    log = [dify(turn) | {"feedback": one} for turn, one in enumerate(given)]
    assert thumbs(records(tmp_path, log)[1]) == [None, None, -1]
    export = {
        "User": "ana",
        "Session ID": "d",
        "Created Time": "2026-11-03 09:00:05",
        "User Feedback": {"good": [{"chatItemId": 5}], "bad": [{"chatItemId": 1}]},
        "Chat details": [{"id": n, "value": text} for n, text in enumerate(TALK)],
    }
    assert thumbs(read(tmp_path, jsonl(tmp_path / "b.jsonl", [export]))[1])[3:] == [-1, None, 1]


@pytest.mark.parametrize("timed", [(0, 2, 4), (1, 3, 5), (3,), range(6)])
@pytest.mark.parametrize("step", [0, 1])
def test_a_dialogue_keeps_its_order_whichever_messages_have_times(tmp_path, timed, step):
    roles = ["user", "user", "assistant", "assistant", "user", "assistant"]
    listed = [
        {"role": role, "text": text, "timestamp": at(n * step).isoformat() if n in timed else None}
        for n, (role, text) in enumerate(zip(roles, TALK, strict=True))
    ]
    dialogue = row(timestamp=at(9).isoformat(), turns=listed)
    assert records(tmp_path, [dialogue], messages="turns")[1]["text"].to_list() == TALK


def test_a_question_and_its_answer_in_one_row(tmp_path):
    table = [dify(turn) | {"user_rating": "dislike" * (turn == 1)} for turn in range(3)]
    (log := tmp_path / "a.csv").write_text("Export\n" + delimited(table))
    assert read(tmp_path, log)[1]["feedback"].to_list() == [None, None, None, -1, None, None]
    log.write_text(delimited(table).replace("query,answer", "Frage,Antwort"))
    assert counts(read(tmp_path, log, answer="Antwort", columns={"text": "Frage"})[0]) == [
        (0, 6, 0, 0)
    ]


def test_messages_alternate_only_where_nothing_could_be_their_role(tmp_path):
    def export(**more):
        listed = [{"value": [{"type": "text", "text": {"content": text}}]} | more for text in TALK]
        return {
            "使用者": "ana",
            "会话 ID": "c",
            "创建时间": "2026-11-02 09:00:05",
            "对话详情": listed,
        }

    (log := tmp_path / "a.csv").write_text(delimited([export(), export(who="x")]), "utf-8")
    report, events = read(tmp_path, log)
    assert events["role", "text"].rows() == list(zip(ROLES, TALK, strict=True))
    assert counts(report) == [(6, 0, 6, 0)]


def test_chatgpt_is_read_along_the_branch_that_was_kept(tmp_path):
    def node(parent, role, text, **more):
        message = {"author": {"role": role}, "create_time": None, "content": {"parts": [text]}}
        return {"parent": parent, "message": message | more}

    nodes = {
        "reply": node("note", "assistant", "Noted."),
        "root": {"parent": None, "message": None},
        "edited": node("root", "user", "I live in Olso."),
        "kept": node("root", "user", "I live in Oslo."),
        "note": node("kept", "assistant", "Lives in Oslo", recipient="bio"),
    }
    export = {"conversation_id": "c", "create_time": 1793696405, "current_node": "reply"}
    (log := tmp_path / "conversations.json").write_text(json.dumps([export | {"mapping": nodes}]))
    events = read(tmp_path, log, defaults={"user_id": "me", "version": "v2"})[1]
    assert events["text"].to_list() == ["I live in Oslo.", "Noted."]


def gemini(*parts):
    return {"candidates": [{"content": {"role": "model", "parts": list(parts)}}]}


@pytest.mark.parametrize(
    "payload",
    [
        gemini({"text": "Let me think", "thought": True}, {"text": "It's 5"}),
        [gemini({"text": "It's "}), gemini({"text": "5"})],
        {"candidates": [{"content": {"parts": [{"text": "It's 5"}]}}]},
        str(choice("It's 5")),
        "[{'role': 'user', 'content': 'Q'}\n {'role': 'assistant', 'content': \"It's 5\"}]",
        "{'messages': [HumanMessage(content='Q', id=UUID('1')), AIMessage(content=\"It's 5\")]}",
        "content=\"It's 5\" additional_kwargs={} response_metadata={'n': -1, 'c': <a.B object>}",
        "role=<MessageRole.ASSISTANT: 'assistant'> content=\"It's 5\"",
        "Completion(choices=[Choice(message=Message(content=\"It's 5\", role='assistant'))])",
        "GenerateContentResponse(\n candidates=[\n Candidate(\n content=Content(\n parts=[\n Part("
        '\n text="""It\'s 5\n"""\n ),\n ],\n role=\'model\'\n ),\n finish=<Finish.STOP: \'STOP\'>\n'
        " ),\n ],\n http=HttpResponse(\n headers=<dict len=9>\n )\n)",
        {"type": "ai", "data": {"content": "It's 5"}},
        [["user", "Q"], ["assistant", "It's 5"]],
        {"content": {"role": "model", "parts": [{"text": "It's 5"}]}, "author": "a"},
        {"output": [{"type": "reasoning"}, {"role": "assistant", "content": "It's 5"}]},
        {"output": {"message": {"role": "assistant", "content": [{"text": "It's 5"}]}}},
        'candidates {\n  content {\n    parts {\n      text: "It\\\'s 5"\n    }\n  }\n}',
        'data: {"choices": [{"delta": {"content": "It\'s "}}]}\n\n'
        'data: {"choices": [{"delta": {"content": "5"}}]}\n\ndata: [DONE]',
        'event: ping\ndata: {"type": "ping"}\n\nevent: content_block_delta\n'
        'data: {"type": "content_block_delta", "delta": {"text": "It\'s 5"}}',
        str(json.dumps(choice("It's 5")).encode()),
        AIMessage("It's 5").pretty_repr(),
        str({"agent": {"messages": [AIMessage("It's 5")]}}),
        str(LLMResult(generations=[[ChatGeneration(message=AIMessage("It's 5"))]])),
        'AgentRunResult(output="It\'s 5")',
    ],
)
def test_the_reply_in_what_sdks_log(payload):
    last = messages_in(payload, "assistant")[-1]
    assert (last.role, last.text) == ("assistant", "It's 5")
    if isinstance(payload, dict | str):
        assert unwrapped(payload if isinstance(payload, str) else json.dumps(payload)) == "It's 5"


@pytest.mark.parametrize(
    "text", ["[urgent] help", "Print(x=1) fails", "name='Bo'", "'hi'", "[1] first", "data: {x}"]
)
def test_words_that_look_like_code_stay_words(text):
    assert [one.text for one in messages_in(text, "user")] == [unwrapped(text)] == [text]


def test_printed_messages_in_a_text_column(tmp_path):
    pasted = ['[{"type": "bug"}]', '{"text": "a", "n": 1}', '{"role": "user", "id": 7}']
    pasted += ['{"type": "user", "id": 7}', '{"message": "Not found"}']
    cells = ["[{'type': 'text', 'text': 'A'}]", "AIMessage(content='B')", gemini({"text": "C"})]
    cells += ["{'role': 'user', 'content': 'D'}", *pasted]
    log = [row(text, at(n).isoformat()) for n, text in enumerate(cells)]
    assert records(tmp_path, log)[1]["text"].to_list() == [*"ABCD", *pasted]


@pytest.mark.parametrize(
    ("args", "kwargs", "prompt"),
    [
        (["u-17", "hi"], {}, None),
        (["ana"], {"utterance": "hi", "model": "a big one"}, None),
        (["bob", "hi"], {}, "Memories: none. User: hi"),
        (["Be brief.", "hi"], {}, "hi"),
        (["bob"], {}, "hi"),
        (["ana", history(0, 1), "hi", ["likes tea"]], {}, None),
    ],
)
def test_the_message_among_a_functions_arguments(tmp_path, args, kwargs, prompt):
    inner = [observation(0, "GENERATION", input=prompt)]
    trace = langfuse(0, input={"args": args, "kwargs": kwargs}, observations=inner)
    assert records(tmp_path, [trace])[1]["text"].to_list() == ["hi", "Yes."]


def test_arguments_that_cannot_be_told_apart_are_not_guessed(tmp_path):
    unclear = langfuse(0, input={"args": ["Be brief.", "Is it open?"], "kwargs": {}})
    report, events = records(tmp_path, [unclear, langfuse(1)])
    assert events.height == 2 and "which argument" in quarantined(report)[0][1]


def test_a_function_takes_the_message_at_the_same_place_in_every_call(tmp_path):
    log = [
        langfuse(0, id=n, timestamp=at(n).isoformat(), input={"args": ["Be brief.", question]})
        for n, question in enumerate(QUESTIONS[:-1])
    ]
    assert records(tmp_path, log)[1].filter(role="user")["text"].to_list() == QUESTIONS[:-1]


RETRIEVER = {"openinference.span.kind": "RETRIEVER"}
SEARCH = {"gen_ai.operation.name": "search_memory"}


@pytest.mark.parametrize(
    ("kind", "hit", "miss", "rate"),
    [
        (RETRIEVER, {"retrieval.documents.0.document.content": "tea"}, {}, 0.9),
        (RETRIEVER, {"retrieval.documents.0.document.id": "7"}, {"output.value": "[]"}, 0.9),
        (RETRIEVER, {"output.value": '["tea"]'}, {"output.value": "Nothing found."}, 0.9),
        (RETRIEVER, {"output.value": "Likes tea."}, {"output.value": ""}, 0.9),
        (RETRIEVER, {"output.value": "Likes tea."}, {"output.value": "Nothing found."}, None),
        (RETRIEVER, {}, {}, None),
        (SEARCH, {"gen_ai.retrieval.documents": '[{"id": "7", "score": 1}]'}, {}, 0.9),
        (SEARCH, {"gen_ai.memory.record.count": "3"}, {"gen_ai.memory.record.count": "0"}, 0.9),
    ],
)
def test_the_hit_rate_however_look_ups_are_recorded(tmp_path, kind, hit, miss, rate):
    spans = []
    for n in range(10):
        spans.append(span("find", 60 * n, kind | (hit if n else miss), f"t{n}"))
        spans.append(span("chat", 60 * n + 1, WHO | chat("Q", "A"), f"t{n}"))
    found = read(tmp_path, otlp(tmp_path / "a.jsonl", *spans))[1]["retrieved"].drop_nulls()
    assert (len(found), (found.list.len() > 0).mean()) == (10 if rate else 0, rate)


@pytest.mark.parametrize(
    ("output", "texts"),
    [
        ({"results": [], "relations": [1]}, []),
        ({"hits": [], "took": 3}, []),
        ({"output": [[{"page_content": "tea"}, 0.9]]}, ["tea"]),
        ({"ids": [[]], "documents": [[]]}, []),
        ("[Document(metadata={}, page_content='tea')]", ["tea"]),
        ('[{"text": "cut sh', [""]),
    ],
)
def test_what_a_retriever_returned(output, texts):
    found = found_in(output)
    assert found.sure and [one["text"] for one in found.results] == texts


def score(turn, value, name="user-feedback", **fields):
    ids = {"id": f"{name}{turn}", "project_id": "p", "trace_id": f"t{turn}", "source": "API"}
    return ids | {"timestamp": at(turn).isoformat(), "name": name, "value": value} | fields


def thumbs(events):
    return events.filter(role="assistant")["feedback"].to_list()


def test_langfuses_blob_export_with_its_scores(tmp_path):
    for folder in ("traces", "scores"):
        (tmp_path / folder).mkdir()
    scores = [
        score(0, 1),
        score(1, 0),
        score(2, 0, "toxicity"),
        score(2, 0, source="EVAL"),
        score(7, 0),
    ]
    files = [
        jsonl(tmp_path / "traces/09.jsonl", map(langfuse, range(3))),
        jsonl(tmp_path / "scores/09.jsonl", []),
        jsonl(tmp_path / "scores/10.jsonl", scores),
    ]
    report, events = read(tmp_path, *files)
    assert thumbs(events) == [1, -1, None] and "1 of its feedback scores" in report.notes[0]
    assert counts(read(tmp_path, files[2])[0]) == [(0, 0, 0, 5)]
    assert watched._traces_before(files[2:], files) == files[:1]


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("thumbs", [[1], [0], None], [1, -1, None]),
        ("user_rating", [[5], [1], [3]], [1, -1, None]),
        ("user_rating", [[9], [1], None], [None] * 3),
        ("feedback", [["like"], ["dislike"], []], [1, -1, None]),
    ],
)
def test_scores_as_columns_of_the_batch_export(tmp_path, name, values, expected):
    table = [langfuse(turn) | {name: value} for turn, value in enumerate(values)]
    (log := tmp_path / "a.csv").write_text(delimited(table))
    assert thumbs(read(tmp_path, log)[1]) == expected


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([1, 2, 3, 4, 5, 0], [-1, -1, None, 1, 1, None]),
        ([1, -1, 0, None, None], [1, -1, None, None, None]),
        ([1, 0, None, None], [1, -1, None, None]),
        ([1, 0, 0], [1, None, None]),
        (["1 star", "4/5", "★★☆☆☆"], [-1, 1, -1]),
        ([1, 9, "up"], [1]),
    ],
)
def test_numbers_in_the_feedback_column(tmp_path, cells, expected):
    log = [
        row("A", at(n).isoformat(), role="assistant", feedback=one) for n, one in enumerate(cells)
    ]
    assert thumbs(records(tmp_path, log)[1]) == expected


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("coarse", ["09:05:07.750", "09:05:07", "09:05:08", "09:05"])
def test_exports_that_keep_different_digits_of_a_time_count_once(tmp_path, coarse, named):
    def export(name, *times, ids=False):
        log = [row("yes", f"2026-11-02T{time}Z", event_id=time if ids else None) for time in times]
        return jsonl(tmp_path / name, log)

    fine = export("a.jsonl", "09:05:07.750123", "09:05:09", "09:05:09.400", ids=named)
    read(tmp_path, export("b.jsonl", coarse, "10:00", "11:00"))
    report, events = read(tmp_path, fine)
    assert counts(report) == [(2, 1, 0, 0)]
    assert events["timestamp"].dt.microsecond().to_list() == [750_123, 0, 400_000, 0, 0]


def test_a_file_in_no_known_shape_is_told_what_is_read(tmp_path):
    with pytest.raises(InputError, match=r"no shape that is known.*Dify.*Langfuse"):
        records(tmp_path, [{"sku": 1, "price": 2}] * 2)
