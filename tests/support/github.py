"""Stand-ins for GitHub: its API for comments on loopback, and a runner of a workflow's scripts."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import yaml
from harness import with_support

TOKEN = "token-of-the-job"


def git(folder, *arguments):
    who = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    done = subprocess.run(["git", *who, *arguments], cwd=folder, capture_output=True, check=True)
    return done.stdout.decode().strip()


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message", "change")
    return git(folder, "rev-parse", "HEAD")


class Comments(ThreadingHTTPServer):
    """Pull request 7 of team/app."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.comments, self.may_write = f"http://127.0.0.1:{self.server_port}", [], True
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def add(self, body, kind):
        self.comments.append({"id": len(self.comments) + 1, "body": body, "user": {"type": kind}})

    @property
    def bots(self):
        return [it["body"] for it in self.comments if it["user"]["type"] == "Bot"]

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        asked, server = urlsplit(self.path), self.server
        route = self.command, asked.path.removeprefix("/repos/team/app/issues")
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        reply = {}
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.send_error(401)
        if route == ("GET", "/7/comments"):
            size, page = (int(parse_qs(asked.query)[name][0]) for name in ("per_page", "page"))
            reply = server.comments[size * (page - 1) : size * page]
        elif not server.may_write:
            return self.send_error(403)
        elif route == ("POST", "/7/comments"):
            server.add(sent["body"], "Bot")
        elif route[0] == "PATCH" and route[1].startswith("/comments/"):
            server.comments[int(route[1].removeprefix("/comments/")) - 1]["body"] = sent["body"]
        else:
            return self.send_error(404)
        self.send_response(200)
        self.end_headers()
        return self.wfile.write(json.dumps(reply).encode())

    do_POST = do_PATCH = do_GET

    def log_message(self, *details):
        pass


class Job:
    """One job in the clone `top`. Its steps are run by name, as a runner would run them."""

    def __init__(self, top, scratch, api, **environment):
        [path] = (top / ".github/workflows").iterdir()
        workflow = yaml.safe_load(path.read_text("utf-8"))
        self._top, self._job, self._scratch = top, workflow["jobs"]["checkup"], scratch
        self.scripts = [step["name"] for step in self._job["steps"] if "run" in step]
        self.summary, self._exported = scratch / "summary", scratch / "exported"
        for file in (self.summary, self._exported):
            file.write_text("")
        self._environment = with_support() | workflow["env"]
        self._environment |= {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "GITHUB_API_URL": api,
            "GITHUB_REPOSITORY": "team/app",
            "GITHUB_BASE_REF": "main",
            "GITHUB_ENV": str(self._exported),
            "GITHUB_STEP_SUMMARY": str(self.summary),
            **environment,
        }

    @property
    def exported(self):
        return dict(line.split("=", 1) for line in self._exported.read_text().splitlines())

    def run(self, name, source=""):
        [step] = [step for step in self._job["steps"] if step.get("name") == name]
        step = self._job["defaults"]["run"] | step
        values = {
            "${{ secrets.MEMCHECKUP_SOURCE || vars.MEMCHECKUP_SOURCE }}": source,
            "${{ github.token }}": TOKEN,
            "${{ github.event.pull_request.number }}": "7",
        }
        own = {key: values.get(value, value) for key, value in step.get("env", {}).items()}
        (script := self._scratch / "script").write_text(step["run"], encoding="utf-8")
        shell = {"bash": ["bash", "--noprofile", "--norc", "-eo", "pipefail"], "python": ["python"]}
        return subprocess.run(
            [*shell[step["shell"]], script],
            cwd=self._top / step["working-directory"],
            env=self._environment | self.exported | own,
            capture_output=True,
            text=True,
            check=False,
        )
