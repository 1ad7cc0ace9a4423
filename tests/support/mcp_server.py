"""A Python memory system as an MCP server. For stdio, run `mcp_server.py MODULE:FACTORY`."""

import importlib
import json
import os
import socket
import sys
import threading
import time
from contextlib import contextmanager
from typing import Any

import anyio
import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from memory_server import serve


def server_for(system):
    """The protocol's tools, which reply in the SDK's three ways, and some of other shapes."""
    server = MCPServer("memory", log_level="CRITICAL")

    @server.tool()
    def add(user: str, session: str, time: str, turns: list[dict]) -> None:
        serve(system, "add", {"user": user, "session": session, "time": time, "turns": turns})

    @server.tool()
    def search(user: str, query: str, k: int, now: str) -> dict[str, Any]:
        return serve(system, "search", {"user": user, "query": query, "k": k, "now": now})

    @server.tool()
    def memories(user: str, cursor: str = "") -> str:
        return json.dumps(serve(system, "memories", {"user": user, "cursor": cursor}))

    @server.tool(structured_output=False)
    def delete(user: str):
        return serve(system, "delete", {"user": user})

    if hasattr(system, "edges"):

        @server.tool()
        def edges(user: str, cursor: str = "") -> dict[str, Any]:
            return serve(system, "edges", {"user": user, "cursor": cursor})

        @server.tool()
        def summaries(user: str) -> dict[str, Any]:
            return serve(system, "summaries", {"user": user})

    notes = []

    @server.tool()
    def remember(note: str) -> None:
        notes.append(note)

    @server.tool(structured_output=False)
    async def recall(about: str):
        if about == "die":
            print("out of memory, key", os.environ.get("API_KEY"), file=sys.stderr, flush=True)
            os._exit(1)
        if about == "hang":
            await anyio.sleep_forever()
        if about.startswith("fail"):
            raise ToolError(about)
        lines = [f"- [{at}] {note}" for at, note in enumerate(notes) if about in note]
        return "\n".join(["Found:", *lines]) if lines else "Nothing comes to mind."

    return server


@contextmanager
def on_http(system, gate=lambda headers: None):
    """Gives the URL. `gate(headers)` may give a status with which to refuse the request."""
    inner = server_for(system).streamable_http_app()

    async def app(scope, receive, send):
        if scope["type"] == "http" and (status := gate(dict(scope["headers"]))):
            start = {"status": status, "headers": [(b"retry-after", b"7")]}
            await send({"type": "http.response.start", **start})
            await send({"type": "http.response.body"})
        else:
            await inner(scope, receive, send)

    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        finally:
            server.should_exit = True
            thread.join()


if __name__ == "__main__":
    module, factory = sys.argv[1].split(":")
    server_for(getattr(importlib.import_module(module), factory)()).run()
