"""Connections to MCP servers, for callers on any thread."""

import os
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import httpx2
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import (
    ConnectionClosedError,
    MCPError,
    RequestTimeoutError,
    SessionNotFoundError,
)

from memcheckup.resources.calls.retries import retrying
from memcheckup.resources.hosting.faults import (
    SetupError,
    SystemFault,
    TimedOut,
    Transient,
    as_fault,
    transient_for_status,
)
from memcheckup.resources.systems.adapters.libraries import silence
from memcheckup.resources.systems.adapters.mcp.options import Options, Schemas, Tool
from memcheckup.resources.systems.adapters.service.adapter import Values
from memcheckup.resources.systems.adapters.service.replies import Refused, decoded, excerpt
from memcheckup.resources.systems.adapters.service.templates import fill

_RETRIES_TO_CONNECT = 4
_MOST_PAGES_OF_TOOLS = 100
# The SDK turns every failed status into one error. This collects the replies to the current call.
_REPLIES: ContextVar[list[Any]] = ContextVar("replies")
# It also logs tracebacks, with a server's stray output in them, for what it then raises or ignores.
silence("mcp")


class Servers:
    """The `Transport` for MCP: one connection, or one for each user.

    Closing it ends every server process, and then closes `stack`.
    """

    def __init__(self, options: Options, folder: Path, timeout: float, stack: ExitStack) -> None:
        self._options, self._stack = options, stack
        self._new = partial(
            _Connection, options, folder, timeout, stack.enter_context(start_blocking_portal())
        )
        self._connections: dict[str, _Connection] = {}

    def connect(self) -> Schemas:
        """Open the shared connection, and return each tool's input schema."""
        connection = self._connection("")
        return retrying(connection.open, _RETRIES_TO_CONNECT if self._options.url else 0)

    def send(self, name: str, call: Tool, values: Values) -> Any:
        connection = self._connection(values["user"])
        try:
            schemas = connection.open()
        except Transient as fault:
            raise type(fault)(str(fault), fault.wait, untouched=True) from None
        except SetupError as error:
            raise SystemFault(str(error)) from None
        if self._options.per_user and (misfit := next(self._options.misfits(schemas), None)):
            raise SystemFault(misfit)
        reply = connection.call(call.tool, fill(call.arguments, values))
        # The Python SDK wraps a tool's text in {"result": …}.
        if not self._options.mapped and isinstance(reply, dict) and list(reply) == ["result"]:
            return decoded(reply["result"])
        return reply

    def release(self, user: str) -> None:
        if self._options.per_user and (connection := self._connections.pop(user, None)):
            connection.close()

    def close(self) -> None:
        with self._stack:
            while self._connections:
                self._stack.callback(self._connections.popitem()[1].close)

    def _connection(self, user: str) -> "_Connection":
        key = user if self._options.per_user else ""
        return self._connections.get(key) or self._connections.setdefault(key, self._new(key))


class _Connection:
    """One connection to a server, opened on first use."""

    def __init__(
        self, options: Options, folder: Path, timeout: float, portal: BlockingPortal, user: str
    ) -> None:
        self._options, self._folder, self._timeout = options, folder, timeout
        self._portal, self._user = portal, user
        self._opening, self._calling = threading.Lock(), threading.Lock()
        self._stack = ExitStack()
        self._log: Any = None
        self._client: Any = None
        self._schemas: Schemas = {}

    def open(self) -> Schemas:
        with self._opening:
            if self._client is None:
                self.close()
                if self._options.command:
                    self._log = self._stack.enter_context(TemporaryFile("a+b"))  # noqa: SIM115
                with self._faults("Connecting") as replies:
                    connected = self._portal.wrap_async_context_manager(self._connected(replies))
                    self._client = self._stack.enter_context(connected)
            return self._schemas

    def call(self, tool: str, arguments: dict[str, Any]) -> Any:
        async def called(replies: list[Any]) -> Any:
            _REPLIES.set(replies)
            return await client.call_tool(tool, arguments)

        if (client := self._client) is None:
            raise Transient("The server ended the session.", untouched=True)
        with ExitStack() as stack:
            # A server on stdio expects one client. The reference server loses writes that overlap.
            if self._options.command:
                if not self._calling.acquire(timeout=self._timeout):
                    raise TimedOut("The server is still busy with other calls.", untouched=True)
                stack.callback(self._calling.release)
            with self._faults(f"The tool '{tool}'") as replies:
                result = self._portal.call(called, replies)
        texts = [block.text for block in result.content if block.type == "text"]
        if result.is_error:
            raise _refusal(f"The tool '{tool}'", " ".join(texts))
        if result.structured_content is not None:
            return result.structured_content
        if len(texts) < len(result.content) and not texts:
            return {"content": [block.model_dump(mode="json") for block in result.content]}
        return decoded(texts[0]) if len(texts) == 1 else [decoded(text) for text in texts]

    def close(self) -> None:
        self._client = None
        with suppress(Exception):  # A connection that broke raises its cause again here.
            self._stack.close()

    @asynccontextmanager
    async def _connected(self, replies: list[Any]) -> AsyncIterator[Any]:
        def own(text: str) -> str:
            return text.replace("{user}", self._user)

        _REPLIES.set(replies)
        options = self._options
        async with AsyncExitStack() as stack:
            if options.url:
                web = httpx2.AsyncClient(
                    headers={name: own(value) for name, value in options.headers.items()},
                    timeout=httpx2.Timeout(self._timeout, read=None),
                    event_hooks={"response": [_note]},
                )
                transport = streamable_http_client(
                    own(options.url),
                    http_client=await stack.enter_async_context(web),
                    max_sse_event_size=None,
                    keep_open_on_network_error=True,
                )
            else:
                program, *arguments = map(own, options.command)
                env = {name: own(value) for name, value in options.env.items()}
                process = StdioServerParameters(
                    command=os.path.expanduser(program), args=arguments, env=env, cwd=self._folder
                )
                transport = stdio_client(process, self._log)
            client = await stack.enter_async_context(
                Client(transport, read_timeout_seconds=self._timeout, validate_tool_results=False)
            )
            cursor = None
            for _ in range(_MOST_PAGES_OF_TOOLS):
                page = await client.list_tools(cursor=cursor)
                self._schemas |= {tool.name: tool.input_schema for tool in page.tools}
                if not (cursor := page.next_cursor):
                    break
            yield client

    @contextmanager
    def _faults(self, what: str) -> Iterator[list[Any]]:
        replies: list[Any] = []
        try:
            yield replies
        except Exception as raised:
            error: BaseException = raised
            while isinstance(error, BaseExceptionGroup):
                error = error.exceptions[0]
            raise self._classified(what, error, replies[-1] if replies else None) from None

    def _classified(self, what: str, error: BaseException, reply: Any) -> Exception:
        if isinstance(error, RequestTimeoutError):
            return TimedOut(f"{what} gave no reply in time.")
        if isinstance(error, SessionNotFoundError):
            self._client = None
            return Transient(f"{what} found that the server had ended the session.", untouched=True)
        if self._options.command and isinstance(error, OSError):
            program = self._options.command[0]
            return SetupError(
                f"'{program}' cannot be started ({error.strerror}). Correct `command`."
            )
        if self._options.command and isinstance(error, ConnectionClosedError):
            # It is not started again: what it held in memory would be scored as forgotten.
            return Transient(f"{what} failed, since the server has ended. {self._last_words()}")
        if isinstance(error, ConnectionClosedError):
            refused = isinstance(error.__cause__, httpx2.ConnectError)
            return Transient(f"{what} failed: no connection to `url` ({error}).", untouched=refused)
        if reply is not None and (status := reply.status_code) >= 300:
            message = f"{what} gave {status} {reply.reason_phrase}."
            if fault := transient_for_status(status, message, reply.headers):
                return fault
            if status != 400:
                return SystemFault(
                    f"{message} Check `url`, which often ends in /mcp, and `headers`."
                )
        return _refusal(what, str(error)) if isinstance(error, MCPError) else as_fault(error)

    def _last_words(self) -> str:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 4000))
        # Whole words only, since part of a key could not be recognized and blanked.
        words = self._log.read().decode("utf-8", "replace").split()[-30:]
        return f"Its last output: {' '.join(words)}" if words else "It gave no reason."


async def _note(response: Any) -> None:
    if response.request.method == "POST":
        _REPLIES.get([]).append(response)


def _refusal(what: str, said: str) -> SystemFault:
    message = f"{what} failed: {excerpt(said)}"
    may_pass = isinstance(as_fault(RuntimeError(said)), Transient)
    return Transient(message) if may_pass else Refused(message, said)
