"""Any Python memory system, served on loopback over the `http` adapter's protocol."""

import json
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from memcheckup import Session, Turn

METHODS = {"wait": "wait_until_indexed", "delete": "delete_user"}
LISTINGS = ("memories", "edges", "summaries")
PAGE = 40


def serve(system, name, body):
    """One call of the protocol. Raises `NotImplementedError` where the system lacks it."""
    method = getattr(system, METHODS.get(name, name), None)
    if method is None:
        raise NotImplementedError
    user = body["user"]
    if name == "add":
        turns = tuple(Turn(**turn) for turn in body["turns"])
        method(user, Session(body["session"], datetime.fromisoformat(body["time"]), turns))
    elif name == "search":
        found = method(user, body["query"], body["k"], datetime.fromisoformat(body["now"]))
        return {"memories": plain(found)}
    elif name in LISTINGS:
        stored, start = method(user), int(body.get("cursor") or 0)
        following = str(start + PAGE) if start + PAGE < len(stored) else None
        return {name: plain(stored[start : start + PAGE]), "next": following}
    elif name == "answer":
        now = datetime.fromisoformat(body["now"])
        return {"answer": method(user, body["prompt"], body["options"], now, body["memory"])}
    else:
        method(user)
    return {}


def plain(memories):
    return json.loads(json.dumps([asdict(memory) for memory in memories], default=str))


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: Any

    @property
    def name(self):
        return self.path.strip("/")


@dataclass
class Reply:
    status: int = 200
    body: Any = None
    """Bytes go as they are, and anything else as JSON."""
    headers: dict | None = None


DROP = Reply(0)
"""Closes the connection with no reply."""


class MemoryServer(ThreadingHTTPServer):
    """`hook(request, work)` gives each `Reply`, and `work()` gives the sound one. So a hook can
    fail before the work or after it, or hang with `server.closing.wait()`.

    With `keys`, a write whose Idempotency-Key was seen before is not repeated.
    """

    request_queue_size = 64

    def __init__(self, system=None, hook=None, keys=False, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.system, self.hook = system, hook or (lambda request, work: work())
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.closing = [], threading.Event()
        self._keys, self._lock = set() if keys else None, threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def work(self, request):
        if request.name not in ("add", "search", *LISTINGS, "wait", "delete", "answer"):
            return Reply(404, {"detail": "Not Found"})
        key = request.headers["Idempotency-Key"]
        with self._lock:
            if key and self._keys is not None and key in self._keys:
                return Reply(200, {})
            try:
                reply = Reply(200, serve(self.system, request.name, request.body))
            except NotImplementedError:
                return Reply(501, {})
            except Exception as error:
                return Reply(500, {"detail": repr(error)})
            if self._keys is not None:
                self._keys.add(key)
            return reply

    def die(self):
        """Refuse new connections, and drop the calls on open ones. A hook may call it."""
        if not self.closing.is_set():
            self.closing.set()
            self.shutdown()
            self.server_close()

    def __exit__(self, *details):
        self.die()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"] or 0))
        parts, server = urlsplit(self.path), self.server
        query, body = dict(parse_qsl(parts.query)), json.loads(raw or "null")
        request = Request(self.command, parts.path, query, self.headers, body)
        reply = DROP
        if not server.closing.is_set():
            server.requests.append(request)
            reply = server.hook(request, lambda: server.work(request))
        if reply is DROP or server.closing.is_set():
            self.close_connection = True
            return
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(content)}
        self.send_response(reply.status)
        for name, value in (headers | (reply.headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_PUT = do_PATCH = do_DELETE = do_POST

    def log_message(self, *details):
        pass
