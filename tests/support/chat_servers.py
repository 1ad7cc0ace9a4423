"""OpenAI-compatible servers on loopback: a double that injects faults, and a real model."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
from harness import free_port, wait_for

REAL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
HANG, TRICKLE, DROP = object(), object(), object()
"""No reply; a reply of spaces that never ends; a connection closed without a reply."""


@dataclass
class Raw:
    """A reply as it is given: JSON, or the exact text."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


def says(text, finish="stop", tokens=(10, 2), **message):
    choice = {"finish_reason": finish, "message": {"role": "assistant", "content": text, **message}}
    usage = tokens and {"prompt_tokens": tokens[0], "completion_tokens": tokens[1]}
    return Raw({"choices": [choice], "usage": usage})


def calls(*arguments, name="search_memory", tokens=(10, 2)):
    """One tool call for each of `arguments`: a dict, or the exact text."""
    made = [
        {
            "id": f"id{at}",
            "type": "function",
            "function": {"name": name, "arguments": it if isinstance(it, str) else json.dumps(it)},
        }
        for at, it in enumerate(arguments)
    ]
    return says(None, "tool_calls", tokens, tool_calls=made)


def fails(status, message="No.", retry_after=None):
    headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
    return Raw({"error": {"message": message}}, status, headers)


class ChatDouble(ThreadingHTTPServer):
    """Gives the steps of its script in turn, and the last one ever after. A step is a text, a
    `Raw`, HANG, TRICKLE, DROP, or a function from the request's body to one of those."""

    request_queue_size = 128

    def __init__(self, *script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.headers, self.paths = list(script), [], [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.setting = f'use = "openai"\nbase_url = "{self.url}"\nmodel = "double"\n'
        self.lock, self.closing = threading.Lock(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *details):
        self.closing.set()
        self.shutdown()
        super().__exit__(*details)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.requests.append(body)
            server.headers.append(self.headers)
            server.paths.append(self.path)
            step = server.script.pop(0) if len(server.script) > 1 else server.script[0]
        if self.path.partition("?")[0] != "/v1/chat/completions":
            step = Raw({"detail": "Not Found"}, 404)
        with suppress(ConnectionError):
            self._give(step(body) if callable(step) else step)

    def _give(self, step):
        if step is HANG:
            self.server.closing.wait()
        elif step is TRICKLE:
            self.send_response(200)
            self.end_headers()
            while not self.server.closing.wait(0.02):
                self.wfile.write(b" ")
        elif step is not DROP:
            raw = says(step) if isinstance(step, str) else step
            content = (raw.body if isinstance(raw.body, str) else json.dumps(raw.body)).encode()
            self.send_response(raw.status)
            for header in {"Content-Length": len(content), **raw.headers}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *details):
        pass


@contextmanager
def real_server(folder):
    """`transformers serve` with REAL_MODEL, logging to `folder`. Gives its base URL."""
    port, log = free_port(), folder / "serve.log"
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", REAL_MODEL]
    command += ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    with log.open("w") as output:
        environment = os.environ | {"OMP_NUM_THREADS": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
        server = subprocess.Popen(command, stdout=output, stderr=output, env=environment)

    def ready():
        assert server.poll() is None, log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/health", verify=False).is_success

    try:
        wait_for(ready, "the model server", seconds=900, every=0.5)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()
