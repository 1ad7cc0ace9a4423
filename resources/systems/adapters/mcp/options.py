"""The `options` of `system = "mcp"`. They are checked before its library is imported."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import model_validator

from memcheckup.errors import suggest
from memcheckup.resources.systems.adapters.http.adapter import Address, Headers
from memcheckup.resources.systems.adapters.service.mapping import CALLS, MappedCall, ServiceMapping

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

Schemas = dict[str, dict[str, Any]]


class Tool(MappedCall):
    """The MCP tool for one call. Its arguments may hold placeholders."""

    tool: str
    arguments: dict[str, Any] = {}

    def template(self) -> Any:
        return self.arguments


class Options(ServiceMapping[Tool]):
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
        """Each mismatch between the mapping and the server's tools.

        Servers often ignore an unknown argument, which would then look like a fault of the memory.
        """
        for call in (*self.add, *filter(None, (getattr(self, name) for name in CALLS[1:]))):
            if call.tool not in schemas:
                yield f"the server has no tool '{call.tool}'. {suggest(call.tool, schemas)}"
                continue
            schema = schemas[call.tool]
            for name in call.arguments:
                if not takes(schema, name):
                    cure = suggest(name, schema["properties"])
                    yield f"the tool '{call.tool}' has no argument '{name}'. {cure}"
            for name in schema.get("required", ()):
                if name not in call.arguments:
                    yield f"the tool '{call.tool}' needs the argument '{name}'. Map it."


def takes(schema: dict[str, Any], name: str) -> bool:
    """Whether a tool with this input schema accepts the argument."""
    return name in schema.get("properties", [name]) or bool(schema.get("additionalProperties"))
