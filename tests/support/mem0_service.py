"""A double of mem0's hosted protocol on loopback, written from its client and its API reference.

It stores each message as it stands and ranks by shared characters. A queued write is done on the
second poll of its event and never before, so a client that does not wait finds nothing.
"""

import json
import threading
import uuid
from datetime import UTC, datetime, timedelta, timezone
from difflib import SequenceMatcher
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

KEY = "m0-secret-of-the-team"
PACIFIC = timezone(timedelta(hours=-7))


class Service(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.records, self.events, self.requests = [], {}, []
        self.outcome, self.largest_page, self.unlisted = "SUCCEEDED", 50, 0
        self.faults = {}
        """By the start of a path, the statuses to give in turn. None lets a request through."""
        self.options = {"api_key": KEY, "host": f"http://127.0.0.1:{self.server_port}"}
        self.lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)

    def reply(self, path, query, body):
        match path.strip("/").split("/"):
            case ["v1", "ping"]:
                return {"status": "ok", "org_id": "o", "project_id": "p", "user_email": "a@b.c"}
            case ["v3", "memories", "add"] if not body["infer"]:
                return {"status": "SUCCEEDED", "results": self._store(body)}
            case ["v3", "memories", "add"]:
                self.events[event := str(uuid.uuid4())] = [body, 0]
                return {"status": "PENDING", "event_id": event}
            case ["v1", "event", event]:
                self.events[event][1] += 1
                write, polls = self.events[event]
                if polls == 2 and self.outcome == "SUCCEEDED":
                    self._store(write)
                return {"id": event, "status": "RUNNING" if polls == 1 else self.outcome}
            case ["v3", "memories", "search"]:
                found = [r | {"score": _alike(body["query"], r["memory"])} for r in self._of(body)]
                return {
                    "results": sorted(found, key=lambda r: -r["score"])[: body.get("top_k", 10)]
                }
            case ["v3", "memories"]:
                own, size = self._of(body), min(int(query["page_size"][0]), self.largest_page)
                end = int(query["page"][0]) * size
                more = "https://elsewhere.invalid/next" if end < len(own) else None
                count = len(own) + self.unlisted
                return {"count": count, "next": more, "results": own[end - size : end]}
            case ["v2", "entities", "user", user]:
                kept = [record for record in self.records if record["user_id"] != unquote(user)]
                known, self.records = len(kept) < len(self.records), kept
                return {"message": "Deleted"} if known else None

    def _of(self, body):
        return [
            record for record in self.records if record["user_id"] == body["filters"]["user_id"]
        ]

    def _store(self, write):
        shared = {
            "user_id": write["user_id"],
            "metadata": write.get("metadata"),
            "created_at": datetime.fromtimestamp(write["timestamp"], PACIFIC).isoformat(),
            "updated_at": datetime.now(UTC).isoformat(),
            "replaced_by": None,
        }
        made = [{"id": str(uuid.uuid4()), "memory": m["content"]} for m in write["messages"]]
        self.records += [record | shared for record in made]
        return made


def _alike(query, text):
    return SequenceMatcher(None, query, text).find_longest_match().size / len(query)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        with server.lock:
            server.requests.append((url.path, body))
            due = (left for start, left in server.faults.items() if url.path.startswith(start))
            status, reply = (next(due, None) or [None]).pop(0), {"detail": "No."}
            if (given := self.headers["Authorization"]) != f"Token {KEY}":
                status, reply = 401, {"detail": f"Invalid API key: {given}"}
            elif status is None:
                reply = server.reply(url.path, parse_qs(url.query), body)
                status = 404 if reply is None else 200
        content = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Length", len(content))
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_DELETE = do_POST

    def log_message(self, *details):
        pass
