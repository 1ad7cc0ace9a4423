"""`system = "mcp"`: a Model Context Protocol server, on stdio or streamable HTTP."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from memcheckup.resources.hosting.faults import SetupError
from memcheckup.resources.systems.adapters.mcp.options import Options, Schemas, Tool, takes
from memcheckup.resources.systems.adapters.service.adapter import Service
from memcheckup.resources.systems.adapters.service.mapping import CALLS, protocol

# The protocol's arguments that a tool may do without.
_SPARE = ("session", "time", "now", "k", "cursor", "options")


def build(options: Options, folder: Path, timeout: float) -> Service:
    """Start or connect to the server, and check its tools against the mapping or the protocol."""
    from memcheckup.resources.systems.adapters.mcp.client import Servers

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
        sent = {k: it for k, it in arguments.items() if k not in _SPARE or takes(schemas[name], k)}
        if "cursor" not in sent:
            reading.pop("next", None)
        calls[name] = Tool(tool=name, arguments=sent, **reading)
    return options.model_copy(update=calls | {"add": (calls["add"],)})
