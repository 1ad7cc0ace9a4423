"""Whole runs of a sound extractor, and of one that retires nothing, on a frozen suite.

The memories are model-written, in the manner of an LLM that extracts them. A sound one should lose
nothing, so every point that it loses is the judge's.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from memcheckup import Memory, Session
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.resources.models.local import Models

HERE = Path(__file__).resolve().parent
SUITE = HERE.parent / "data/frozen/extractor_suite.yaml"
VERSIONS = {"sound": "true", "retires_nothing": "false"}


class Extractor:
    def __init__(self, retires: bool) -> None:
        written = json.loads(SUITE.with_name("extractor_memories.json").read_bytes())
        self._after = {
            session.turns[0].text: [
                Memory(str(number), memory["text"])
                for number, memory in enumerate(written[user.id])
                if memory["session"] <= at
                and not (retires and memory["retired_in"] in range(at + 1))
            ]
            for user in read_suite(find_suite(str(SUITE), Path())).users
            for at, session in enumerate(user.sessions)
        }
        self._held: dict[str, list[Memory]] = {}
        self._embed = Models().embed

    def add(self, user: str, session: Session) -> None:
        self._held[user] = self._after[session.turns[0].text]

    def search(self, user: str, query: str, k: int, now: object) -> list[Memory]:
        held = self.memories(user)
        asked, *vectors = self._embed([query, *(memory.text for memory in held)])
        return sorted(held, key=lambda memory: -vectors[held.index(memory)] @ asked)[:k]

    def memories(self, user: str) -> list[Memory]:
        return self._held.get(user, [])

    def delete_user(self, user: str) -> None:
        self._held.pop(user, None)


def main() -> None:
    settings = f"suite = {json.dumps(str(SUITE))}\n" + "".join(
        f'[versions.{name}]\nsystem = "python:extractor:Extractor"\noptions.retires = {retires}\n'
        for name, retires in VERSIONS.items()
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "checkup.toml").write_text(settings)
        Path(folder, "extractor.py").symlink_to(HERE / "extractor.py")
        for name in VERSIONS:
            options = ("--steps", "write", "--format", "json")
            command = [sys.executable, "-m", "memcheckup", "run", name, *options]
            done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False)
            [version] = json.loads(done.stdout)["versions"].values()
            for metric, figure in version["metrics"].items():
                if figure["value"] is not None:
                    shown = {key: figure[key] for key in ("value", "n", "unsure", "status")}
                    print(name, metric, shown)


if __name__ == "__main__":
    main()
