"""OpenTelemetry spans, with the GenAI or the OpenInference attributes.

They are read as OTLP JSON, which Tempo also gives, or one span to a record, as the console exporter
and Phoenix write them.

GenAI messages are in `gen_ai.input.messages` and `gen_ai.output.messages`, in `gen_ai.prompt.N.*`
and `gen_ai.completion.N.*`, or in events. OpenInference has `llm.input_messages`,
`llm.output_messages`, `input.value`, `output.value` and `retrieval.documents`. `[logs.columns]` can
name any attribute, such as `feature_flag.KEY` where there are several flags.
"""

from collections.abc import Iterator
from typing import Any

from memcheckup.assets.online.formats.messages import UNREADABLE, ChatMessage, messages_in, words
from memcheckup.assets.online.formats.values import BLANKS, label
from memcheckup.assets.online.traces.lookups import REDACTED, counted, found_in
from memcheckup.assets.online.traces.spans import Kind, LookUpResult, Span, TraceFormat, objects
from memcheckup.readers.records import Fields, as_text, first_of, fold, lookup, parsed

_VARIANT = ("feature_flag.result.variant", "feature_flag.variant")
_TOLD = {
    "user_id": (
        *("user.id", "enduser.id", "enduser.pseudo.id", "mlflow.trace.user", "langfuse.user.id"),
        "traceloop.association.properties.user_id",
    ),
    "session_id": (
        *("gen_ai.conversation.id", "session.id", "mlflow.trace.session", "langfuse.session.id"),
        "traceloop.association.properties.session_id",
    ),
    "version": _VARIANT,
}
_ASKED = (
    "gen_ai.input.messages",
    "llm.input_messages",
    "gen_ai.prompt",
    "input.value",
    "mlflow.spanInputs",
    "traceloop.entity.input",
)
_ANSWERED = (
    "gen_ai.output.messages",
    "llm.output_messages",
    "gen_ai.completion",
    "output.value",
    "gen_ai.output",
    "mlflow.spanOutputs",
    "traceloop.entity.output",
)
# Older conventions have an event for each message.
_EVENTS = {
    "user": {
        "gen_ai.user.message": "user",
        "gen_ai.assistant.message": "assistant",
        "gen_ai.tool.message": "skip",
    },
    "assistant": {"gen_ai.choice": "assistant"},
}
_FOUND = ("gen_ai.memory.records", "retrieval.documents", "gen_ai.retrieval.documents")
_LOOKUPS = {"search_memory", "retrieval", "retriever"}
_OTHERS = {
    "execute_tool",
    "tool",
    "embeddings",
    "embedding",
    "reranker",
    "guardrail",
    "evaluator",
    "memory",
    "parser",
}
_SPAN_IDS = ("span_id", "context.span_id")
_RESOURCES = ("resource_spans", "batches", "trace.resource_spans", "result.resource_spans")
_ERRORS = ("2", "ERROR", "STATUS_CODE_ERROR")


def _recognizes(record: Fields) -> bool:
    names = set(map(fold, record))
    if "resourcespans" in names or any(map(_scopes, _resources(record))):
        return True
    has_attributes = any(name.partition(".")[0] == "attributes" for name in names)
    is_span = has_attributes and first_of(record, *_SPAN_IDS) is not None
    return is_span and names.isdisjoint({"role", "text"})


def _resources(record: Fields) -> list[Fields]:
    return objects(first_of(record, *_RESOURCES))


def _scopes(resource: Fields) -> list[Fields]:
    return objects(first_of(resource, "scope_spans", "instrumentation_library_spans"))


def _spans(record: Fields, mapped: dict[str, str]) -> Iterator[Span]:
    if first_of(record, *_RESOURCES) is None:
        yield span_of(record, attributes_of(lookup(record, "resource")), mapped)
    for resource in _resources(record):
        shared = attributes_of(resource.get("resource"))
        for scope in _scopes(resource):
            for span in objects(scope.get("spans")):
                yield span_of(
                    span, shared | {"otel.scope.name": lookup(scope, "scope.name")}, mapped
                )


def span_of(record: Fields, shared: Fields, mapped: dict[str, str]) -> Span:
    """Read one OpenTelemetry span. `shared` are the attributes of its process or its trace."""
    own = attributes_of(record)
    attributes = shared | own
    variants = set()
    events = objects(parsed(record.get("events")))
    for source in (own, *map(attributes_of, events)):
        attributes = source | attributes
        if (variant := as_text(first_of(source, *_VARIANT))) is not None:
            variants.add(variant)
            attributes[f"feature_flag.{lookup(source, 'feature_flag.key')}"] = variant
    paths = _TOLD | {
        name: (path, path.removeprefix("attributes.")) for name, path in mapped.items()
    }
    log_values = {name: first_of(attributes, *names) for name, names in paths.items()}
    if "version" not in mapped:
        log_values["variants"] = sorted(variants)
    kind = _kind(attributes, record)
    start = first_of(record, "start_time_unix_nano", "start_time")
    return Span(
        trace=as_text(first_of(record, "trace_id", "context.trace_id")) or "",
        id=as_text(first_of(record, *_SPAN_IDS)) or "",
        parent=as_text(first_of(record, "parent_span_id", "parent_id")) or None,
        name=as_text(record.get("name")) or "",
        kind=kind,
        start=as_text(start),
        end=as_text(first_of(record, "end_time_unix_nano", "end_time")),
        asked=_messages(attributes, events, _ASKED, "user") if kind == "step" else [],
        answered=_messages(attributes, events, _ANSWERED, "assistant") if kind == "step" else [],
        found=_found(attributes) if kind == "lookup" else None,
        log_values=log_values,
        failed=as_text(first_of(record, "status.code", "status.status_code", "status_code"))
        in _ERRORS
        or attributes.get("error") is True,
    )


def _kind(attributes: Fields, record: Fields) -> Kind:
    stated = first_of(
        attributes, "gen_ai.operation.name", "openinference.span.kind", "mlflow.spanType"
    )
    name = str(stated or lookup(record, "span_kind") or record.get("name")).lower().split(" ")[0]
    if name in _LOOKUPS:
        return "lookup"
    # The other operations on a memory store take the conversation as their input.
    return "other" if name in _OTHERS or name.endswith("_memory") else "step"


def _messages(
    attributes: Fields, events: list[Fields], names: tuple[str, ...], side: str
) -> list[ChatMessage]:
    cut: list[ChatMessage] = []
    for name in names:
        found = messages_in(_gathered(attributes, name), side)
        if found and found != [UNREADABLE]:
            return found
        cut = cut or found
    shown = [
        ChatMessage(role, words(parsed(first_of(fields, "content", "message.content", "message"))))
        for event, fields in zip(events, map(attributes_of, events), strict=True)
        if (role := _EVENTS[side].get(str(event.get("name") or fields.get("event"))))
    ]
    return shown or cut


def _found(attributes: Fields) -> LookUpResult | None:
    """None where the results were not recorded, which is not the same as there being none."""
    for name in _FOUND:
        if (listed := _gathered(attributes, name)) is not None:
            return found_in(listed)
    if (count := label(str(lookup(attributes, "gen_ai.memory.record.count")))).isdecimal():
        return counted(int(count))
    output = first_of(attributes, "output.value", "mlflow.spanOutputs")
    if output == REDACTED:
        return None
    # A list that is spread over numbered attributes leaves none behind when it is empty, and
    # OpenInference's own instrumentation always writes that list.
    is_own = str(attributes.get("otel.scope.name")).startswith("openinference.instrumentation")
    return found_in([] if output is None and is_own else output)


def _gathered(attributes: Fields, name: str) -> Any:
    """An attribute's value, or the list that is spread over `name.0.…`, `name.1.…` and so on."""
    tree: Fields = {}
    for key, value in attributes.items():
        if key.startswith(name + "."):
            *path, leaf = key[len(name) + 1 :].split(".")[:8]
            node = tree
            for part in path:
                if not isinstance(node.get(part), dict):
                    node[part] = {}
                node = node[part]
            node[leaf] = value
    listed = _listed(tree)
    return listed if isinstance(listed, list) else _unprefixed(parsed(lookup(attributes, name)))


def _listed(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    if node and all(key.isdecimal() and len(key) < 9 for key in node):
        return [_listed(node[key]) for key in sorted(node, key=int)]
    if len(node) == 1 and next(iter(node)) in ("message_content", "document"):
        return _listed(*node.values())
    return {key: _listed(value) for key, value in node.items()}


def _unprefixed(value: Any) -> Any:
    """Phoenix writes a message as `{"message.role": …, "message.content": …}`."""
    if isinstance(value, list):
        return [_unprefixed(item) for item in value]
    if isinstance(value, dict):
        prefixes = ("message", "message_content", "document")
        return {
            key.partition(".")[2] if key.startswith(tuple(f"{p}." for p in prefixes)) else key: (
                _unprefixed(item)
            )
            for key, item in value.items()
        }
    return value


def attributes_of(holder: Any) -> Fields:
    """The attributes of a span, an event or a resource, as a flat dict."""
    holder = parsed(holder)
    if not isinstance(holder, dict):
        return {}
    listed = parsed(holder.get("attributes"))
    columns = {
        key.removeprefix("attributes."): value
        for key, value in holder.items()
        if key.startswith("attributes.") and value is not None and value not in BLANKS
    }
    return columns | (listed if isinstance(listed, dict) else _pairs(listed))


def _pairs(items: Any) -> Fields:
    return {str(item.get("key")): _value(item.get("value")) for item in objects(items)}


def _value(tagged: Any) -> Any:
    if not isinstance(tagged, dict):
        return tagged
    for tag, value in tagged.items():
        if value is None:
            continue
        if fold(tag) == "arrayvalue":
            return [_value(item) for item in objects(lookup(value, "values"))]
        return _pairs(lookup(value, "values")) if fold(tag) == "kvlistvalue" else value
    return None


FORMAT = TraceFormat(
    _recognizes,
    frozenset(
        {"resourcespans", "batches", "trace", "result", "spanid", "context", "context.spanid"}
    ),
    _spans,
)
