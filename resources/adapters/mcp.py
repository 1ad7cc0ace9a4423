"""`system = "mcp"`: a Model Context Protocol server, on stdio or streamable HTTP."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from pydantic import model_validator

from memcheckup.errors import suggest
from memcheckup.resources.adapters.http import Address, Headers
from memcheckup.resources.adapters.service import Service
from memcheckup.resources.adapters.service_mapping import CALLS, Call, Mapping, protocol
from memcheckup.resources.systems.faults import SetupError

# This server has one graph for everyone. Each turn is an entity whose type is its user's id.
_SERVER_MEMORY = {
    "fields": {"id": "name", "text": "observations", "user": "entityType"},
    "idempotent": True,
    "add": {
        "tool": "create_entities",
        "arguments": {"entities": "{turns}"},
        "turn": {
            "name": "{user}/{session}/{turn}",
            "entityType": "{user}",
            "observations": ["{speaker}: {text}"],
        },
    },
    "search": {"tool": "search_nodes", "arguments": {"query": "{query}"}, "results": "entities"},
    "memories": {"tool": "read_graph", "results": "entities"},
    "delete": {"tool": "delete_entities", "arguments": {"entityNames": "{ids}"}},
}
# The protocol's arguments that a tool may do without.
_SPARE = ("session", "time", "now", "k", "cursor", "options")

Schemas = dict[str, dict[str, Any]]


class Tool(Call):
    tool: str
    arguments: dict[str, Any] = {}

    def template(self) -> Any:
        return self.arguments


class Options(Mapping[Tool]):
    command: tuple[str, ...] = ()
    env: dict[str, str] = {}
    url: Address | None = None
    headers: Headers = {}
    preset: Literal["server-memory"] | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_preset(cls, given: Any) -> Any:
        return _SERVER_MEMORY | given if given.get("preset") == "server-memory" else given

    @property
    def per_user(self) -> bool:
        """Whether each user gets a connection, or a process, of their own."""
        parts = (*self.command, *self.env.values(), self.url or "", *self.headers.values())
        return any("{user}" in part for part in parts)

    def misfits(self, schemas: Schemas) -> Iterator[str]:
        """Servers often ignore an unknown argument, which would pass for a fault of the memory."""
        for call in (*self.add, *filter(None, (getattr(self, name) for name in CALLS[1:]))):
            if call.tool not in schemas:
                yield f"the server has no tool '{call.tool}'. {suggest(call.tool, schemas)}"
                continue
            schema = schemas[call.tool]
            for name in call.arguments:
                if not _takes(schema, name):
                    cure = suggest(name, schema["properties"])
                    yield f"the tool '{call.tool}' has no argument '{name}'. {cure}"
            for name in schema.get("required", ()):
                if name not in call.arguments:
                    yield f"the tool '{call.tool}' needs the argument '{name}'. Map it."


def build(options: Options, folder: Path, timeout: float) -> Service:
    from memcheckup.resources.adapters.mcp_client import Servers

    if bool(options.command) == bool(options.url):
        raise SetupError("give either `command`, for a server on stdio, or `url`.")
    if options.headers if options.command else options.env:
        raise SetupError("`env` goes with `command`, and `headers` with `url`. Remove the other.")
    if options.mapped or options.per_user:
        options.check(options.per_user)
    with ExitStack() as stack:
        if options.preset and options.command and "MEMORY_FILE_PATH" not in options.env:
            # Its default file may hold someone's real memory.
            file = Path(stack.enter_context(TemporaryDirectory())) / "memory.jsonl"
            env = options.env | {"MEMORY_FILE_PATH": str(file)}
            options = options.model_copy(update={"env": env})
        servers = Servers(options, folder, timeout, stack.pop_all())
        stack.callback(servers.close)
        mapping = options
        if not options.per_user:
            schemas = servers.connect()
            mapping = options if options.mapped else _protocol(options, schemas)
            if misfit := next(mapping.misfits(schemas), None):
                raise SetupError(misfit)
        stack.pop_all()
    return Service(mapping, servers, timeout, options.mapped)


def _protocol(options: Options, schemas: Schemas) -> Options:
    if "add" not in schemas or not schemas.keys() & {"search", "answer"}:
        tools = ", ".join(sorted(schemas)) or "none"
        raise SetupError(f"the server's tools are: {tools}. Map `add` and `search` to two of them.")
    calls: dict[str, Any] = {}
    for name in schemas.keys() & CALLS:
        arguments, reading = protocol(name)
        sent = {k: it for k, it in arguments.items() if k not in _SPARE or _takes(schemas[name], k)}
        if "cursor" not in sent:
            reading.pop("next", None)
        calls[name] = Tool(tool=name, arguments=sent, **reading)
    return options.model_copy(update=calls | {"add": (calls["add"],)})


def _takes(schema: dict[str, Any], name: str) -> bool:
    return name in schema.get("properties", [name]) or bool(schema.get("additionalProperties"))
