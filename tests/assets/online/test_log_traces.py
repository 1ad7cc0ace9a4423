import json
from datetime import UTC, datetime

import pytest
from log_samples import ALWAYS, counts, delimited, jsonl, quarantined, store_at

from memcheckup.errors import InputError

NINE = datetime(2026, 11, 2, 9, tzinfo=UTC)
WHO = {"user.id": "alice", "session.id": "s1", "feature_flag.result.variant": "v2"}


def tagged(value):
    if isinstance(value, list):
        return {"arrayValue": {"values": [tagged(item) for item in value]}}
    if isinstance(value, dict):
        return {"kvlistValue": {"values": pairs(value)}}
    return {"stringValue": value}


def pairs(attributes):
    return [{"key": key, "value": tagged(value)} for key, value in attributes.items()]


def span(name, second, attributes, trace="t1", parent="", **more):
    start = (int(NINE.timestamp()) + second) * 10**9
    ids = {"traceId": trace, "spanId": f"{name}{second}", "parentSpanId": parent, "name": name}
    times = {"startTimeUnixNano": str(start), "endTimeUnixNano": str(start + 10**9)}
    return ids | times | {"attributes": pairs(attributes)} | more


def otlp(path, *spans):
    return jsonl(path, [{"resourceSpans": [{"scopeSpans": [{"spans": [one]}]}]} for one in spans])


def chat(*said, system="Be brief.", encode=json.dumps):
    """The attributes of a model call: `said` alternates, and ends with its output."""
    roles = ["system", *["user", "assistant"] * len(said)]
    messages = [
        {"role": role, "parts": [{"type": "text" if text else "tool_call", "content": text}]}
        for role, text in zip(roles, (system, *said), strict=False)
    ]
    return {
        "gen_ai.input.messages": encode(messages[:-1]),
        "gen_ai.output.messages": encode(messages[-1:]),
    }


def read(tmp_path, *files, **logs):
    store = store_at(tmp_path / "store", {"timezone": "Asia/Shanghai"}, **logs)
    return store.ingest(files), store.events(*ALWAYS)


@pytest.mark.parametrize("encode", [json.dumps, list])
@pytest.mark.parametrize("second_trace", ["t1", "t2"])
def test_repeated_history_is_counted_once_and_a_repeated_question_twice(
    tmp_path, encode, second_trace
):
    search = {"gen_ai.operation.name": "search_memory"}
    found = search | {"gen_ai.memory.records": encode([{"content": "In Oslo"}])}
    log = otlp(
        tmp_path / "spans.jsonl",
        span("search", 0, found),
        span("chat", 2, WHO | chat("Where?", "", encode=encode)),
        span("chat", 4, WHO | chat("Where?", "Oslo.", encode=encode)),
        span("chat", 6, chat("Summarize: Where? Oslo.", "A place.", system="Summarize.")),
        span("search", 8, search | {"gen_ai.memory.records": "[]"}, second_trace),
        span("chat", 9, WHO | chat("Where?", "Oslo.", "Where?", "Still Oslo."), second_trace),
    )
    report, events = read(tmp_path, log)
    assert counts(report) == [(4, 0, 0, 3)]
    assert events.select(events["timestamp"].dt.second(), "text", "retrieved").rows() == [
        (2, "Where?", None),
        (5, "Oslo.", [{"text": "In Oslo", "retired": None}]),
        (9, "Where?", None),
        (10, "Still Oslo.", []),
    ]
    assert counts(read(tmp_path, log)[0]) == [(0, 4, 0, 3)]


@pytest.mark.parametrize(
    "attributes",
    [
        {
            "gen_ai.prompt.10.role": "user",
            "gen_ai.prompt.10.content": "Q",
            "gen_ai.prompt.2.role": "user",
            "gen_ai.prompt.2.content": "old",
            "gen_ai.completion.0.content": "A",
        },
        {
            "llm.input_messages.0.message.role": "user",
            "llm.input_messages.0.message.contents.0.message_content.text": "Q",
            "llm.output_messages.0.message.role": "assistant",
            "llm.output_messages.0.message.content": "A",
        },
        {"input.value": '{"question": "Q"}', "output.value": "A"},
    ],
)
@pytest.mark.parametrize("layout", ["otlp", "console", "table"])
def test_attribute_conventions_and_layouts(tmp_path, attributes, layout):
    log = otlp(tmp_path / "spans", span("llm", 0, WHO | attributes))
    plain = {"name": "llm", "start_time": NINE.isoformat(), "end_time": NINE.isoformat()}
    if layout == "console":
        ids = {"context": {"trace_id": "0x1", "span_id": "0x2"}}
        log.write_text(json.dumps(plain | ids | {"attributes": WHO | attributes}, indent=4) * 2)
    elif layout == "table":
        columns = {f"attributes.{key}": value for key, value in (WHO | attributes).items()}
        log.write_text(delimited([plain | {"context.trace_id": 1, "context.span_id": 2} | columns]))
    events = read(tmp_path, log)[1]
    assert events["role", "text", "version"].rows() == [
        ("user", "Q", "v2"),
        ("assistant", "A", "v2"),
    ]


def test_the_outermost_span_has_the_users_words_even_in_another_file(tmp_path):
    retriever = {
        "openinference.span.kind": "RETRIEVER",
        "retrieval.documents.0.document.content": "tea",
    }
    inner = otlp(
        tmp_path / "a.jsonl",
        span("llm", 1, chat("Rewrite: Drink?", "beverage"), parent="root0"),
        span("find", 2, retriever, parent="root0"),
        span("inner", 2, retriever, parent="find2"),
        span("llm", 3, chat("Context: tea. Drink?", "Tea."), parent="root0"),
    )
    outer = otlp(tmp_path / "b.jsonl", span("root", 0, WHO | {"input.value": "Drink?"}))
    report, events = read(tmp_path, inner, outer)
    assert counts(report) == [(1, 0, 0, 3), (1, 0, 0, 0)]
    assert events["text"].to_list() == ["Drink?", "Tea."]
    assert events["retrieved"].list.len().to_list() == [None, 1]


def test_part_of_a_trace_read_again_withdraws_nothing(tmp_path):
    whole = span("chat", 9, WHO | chat("Other", "Reply"), "t2")
    inner = otlp(tmp_path / "a.jsonl", span("llm", 1, chat("Q", "A"), parent="root0"), whole)
    outer = otlp(tmp_path / "b.jsonl", span("root", 0, WHO))
    together = read(tmp_path, inner, outer)[1]
    assert together.height == 4 and read(tmp_path, inner)[1].equals(together)


def test_the_arm_is_not_guessed_among_several_flags(tmp_path):
    flags = [
        {"attributes": pairs({"feature_flag.key": key, "feature_flag.result.variant": variant})}
        for key, variant in (("colour", "blue"), ("memory", "v2"))
    ]
    log = otlp(
        tmp_path / "a.jsonl", span("chat", 0, {"enduser.id": "a"} | chat("Q", "A"), events=flags)
    )
    with pytest.raises(InputError, match="several feature flag"):
        read(tmp_path, log)
    events = read(tmp_path, log, columns={"version": "feature_flag.memory"})[1]
    assert events["version"].to_list() == ["v2", "v2"]


def test_langfuse_observations_are_joined_to_their_traces(tmp_path):
    trace = {
        "id": "t1",
        "timestamp": "2026-11-02 09:00:00.000",
        "user_id": "007",
        "session_id": "s",
        "metadata": '{"arm": "v2"}',
        "input": None,
        "output": None,
    }
    (tmp_path / "traces.csv").write_text(delimited([trace]))
    generation = {
        "id": "o1",
        "type": "GENERATION",
        "start_time": "2026-11-02 09:00:01",
        "end_time": "2026-11-02 09:00:02.5",
        "version": "prompt-3",
        "input": json.dumps([{"role": "user", "content": "Q"}]),
        "output": json.dumps('Say "你好"'),
    }
    observations = jsonl(
        tmp_path / "observations.jsonl", [generation | {"trace_id": t} for t in ("t1", "lost")]
    )
    report, events = read(
        tmp_path, observations, tmp_path / "traces.csv", columns={"version": "metadata.arm"}
    )
    assert counts(report) == [(2, 0, 2, 0), (0, 0, 0, 1)]
    assert all(line == 2 and "user_id" in reason for line, reason in quarantined(report))
    assert events["text", "version"].rows() == [("Q", "v2"), ('Say "你好"', "v2")]
    assert events["timestamp"][1] == NINE.replace(second=2, microsecond=500_000)


def test_langfuse_api_pages_with_scores(tmp_path):
    trace = {
        "id": "t1",
        "timestamp": "2026-11-02T09:00:00.000Z",
        "userId": "a",
        "sessionId": "s",
        "version": "v2",
        "input": "Q",
        "output": {"answer": "A"},
        "observations": ["o1"],
        "scores": [{"name": "thumbs", "value": 0}],
    }
    (tmp_path / "page.json").write_text(json.dumps({"data": [trace], "meta": {"page": 1}}))
    mapping = {"columns": {"feedback": "scores.thumbs"}, "values": {"feedback": {"0": -1}}}
    events = read(tmp_path, tmp_path / "page.json", **mapping)[1]
    assert events["text", "version", "feedback"].rows() == [("Q", "v2", None), ("A", "v2", -1)]


@pytest.mark.parametrize(
    ("name", "beginnings"),
    [
        ("agno", ["What is currently trending on Twitter?", "To find out"]),
        ("crewai", ["Current Task: Define the HTML", "```html"]),
        ("google-adk", ["hi", "Hello Langfuse"]),
        ("langgraph", ["Search the web for", "The search for"]),
        ("openai-agents", ["What's the weather in Tokyo?", "The weather in Tokyo is currently"]),
        ("pydantic-ai", ["programming", "Why do programmers"]),
        ("any_agent", ["Find what year it is"]),
        ("rag_earnings", ["what was meta's revenue", "Meta Platforms Inc.'s revenue"]),
    ],
)
def test_public_traces(tmp_path, reference_data, name, beginnings):
    [log] = reference_data.glob(f"traces/*/{name}*.json")
    with pytest.raises(InputError, match=r"logs\.defaults"):
        read(tmp_path, log)
    report, events = read(tmp_path, log, defaults={"user_id": "someone", "version": "v2"})
    assert counts(report)[0][:3] == (len(beginnings), 0, 0)
    assert all(map(str.startswith, events["text"], beginnings))
    assert events["retrieved"].list.len().max() == (3 if name == "rag_earnings" else None)
