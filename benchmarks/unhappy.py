"""How many of the cases that `memcheckup suite draft --unhappy` proposes need no edit.

    python benchmarks/unhappy.py dev|held_out

A case needs no edit if one was due, its value and the value that it replaces are the labelled ones,
a wrong option is no spelling of the right one, and the suite has no error. The project's own judges
decide which turns are corrections and repeats. Only `dev` prints its errors.
"""

import argparse
import csv
import json
import tempfile
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path

import yaml

from memcheckup.assets.online.incidents.causes import cause_of
from memcheckup.assets.online.incidents.history import incidents
from memcheckup.assets.online.incidents.trace import Tracer
from memcheckup.assets.project import Project
from memcheckup.assets.suite.draft import unhappy, unhappy_users
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.assets.suite.write import write_suite
from memcheckup.settings import Settings
from memcheckup.text.normalize import is_chinese

START = datetime.fromisoformat("2026-03-02T09:00:01Z")


def write_log(scenes: list[dict], path: Path) -> None:
    """The minute of a message says which scene it is of."""
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["user_id", "session_id", "timestamp", "role", "text", "retrieved"])
        for user, scene in enumerate(scenes):
            for day, turns in enumerate([*scene["told"], scene["session"]]):
                for at, text in enumerate(turns):
                    time = START + timedelta(days=3 * day, minutes=user, seconds=at)
                    shown = turns is scene["session"] and at == 1 and "retrieved" in scene
                    retrieved = json.dumps(scene["retrieved"]) if shown else ""
                    rows.writerow([user, day, time, ("user", "assistant")[at % 2], text, retrieved])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["dev", "held_out"])
    parser.add_argument("--store", help="a folder that keeps the models' work")
    args = parser.parse_args()
    source = Path(__file__).parent / f"data/unhappy/{args.part}.yaml"
    scenes = yaml.safe_load(source.read_text("utf-8"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_log(scenes, folder / "log.csv")
        project = Project(Settings(store=args.store or name))
        users = [*unhappy_users.from_files(project, [folder / "log.csv"], None, None, [])]
        tracer = Tracer(project.models)
        write_suite(unhappy.draft(users, tracer.trace, len(scenes)).suite, folder / "draft.yaml")
        suite = read_suite(find_suite("draft.yaml", folder))
        causes = {
            incident.question.time.minute: cause_of(incident, lapse, project.models)[0]
            for user in users
            for _, incident in reversed([*incidents(user.messages, user.corrections, user.repeats)])
            if (lapse := tracer.trace(incident)) and incident.retrieved is not None
        }
    drafted = {user.sessions[-1].time.minute: user for user in suite.users}
    seen = {user.messages[0].time.minute for user in users}
    counts: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
    for at, scene in enumerate(scenes):
        user, expect = drafted.get(at), scene.get("expect", {})
        facts = [*user.facts.values()] if user else []
        old, new = ([f.value for f in facts if f.valid is valid] for valid in (False, True))
        options = [*user.tasks[0].options] if user else []
        sound = (
            len(new) == 1
            and new[0] in expect.get("value", ())
            and (old[0] in expect.get("old", ()) if old else "old" not in expect)
            and sum(option in expect["value"] for option in options) <= 1
        )
        cause, due = causes.get(at, "cannot tell"), expect.get("cause", "cannot tell")
        counts[is_chinese(scene["session"][0])].update(
            {
                "sessions": 1,
                "cases due": bool(expect),
                "of those, judged unhappy": bool(expect) and at in seen,
                "cases drafted": bool(user),
                "of those, needing no edit": sound,
                "causes named": cause != "cannot tell",
                "of those, right": cause == due != "cannot tell",
            }
        )
        if args.part == "dev" and (cause != due or sound != bool(expect) or (user and not sound)):
            print(
                f"{scene['session'][0]} {at in seen}: {old} {new} {options} {cause}, for {expect}"
            )
    for name in counts[False]:
        print(f"{name}: English {counts[False][name]}, Chinese {counts[True][name]}")


if __name__ == "__main__":
    main()
