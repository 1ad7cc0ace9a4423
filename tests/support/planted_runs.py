"""Running a `Plant` through the real steps, judges, pass lines and card, without Dagster."""

import json
from dataclasses import asdict

import planted_agent
import planted_core

from memcheckup.assets import provenance
from memcheckup.assets.offline.recording.collect import open_trial
from memcheckup.assets.offline.scoring import retrieval, tasks, write
from memcheckup.assets.project import Project
from memcheckup.resources.store.attempts import End

VERSION = "planted"
_STEPS = {"write": write.run, "retrieval": retrieval.run, "tasks": tasks.run}
_JUDGES = {}


def run(plant, folder, cache, embedded=False):
    """The project, with the plant's results in its store. `cache` is a folder that runs share."""
    options = ", ".join(f"{key} = {json.dumps(value)}" for key, value in asdict(plant).items())
    agent = f"""[agent]
use = "python:planted_agent:AGENT.reply"
memory = "{"tool" if plant.tool else "prompt"}"
input_price = 0.15
output_price = 0.6
"""
    (folder / ".memcheckup").mkdir(parents=True, exist_ok=True)
    if not (link := folder / ".memcheckup" / "cache").exists():
        link.symlink_to(cache)
    (folder / "checkup.toml").write_text(
        f"""suite = "builtin:core"
[versions.{VERSION}]
system = "python:planted_core:System"
options = {{ {options} }}
{"" if embedded else agent}""",
        encoding="utf-8",
    )
    planted_agent.AGENT.plant = plant
    project = Project.open(folder / "checkup.toml")
    project.suite = planted_core.suite()
    start = provenance.start(project, VERSION, True, "planted", False)
    with open_trial(project, VERSION) as trial:
        # The judges remember their verdict on each text. Sharing them saves most of a run's time.
        trial._gold, trial._leaks = _JUDGES.setdefault(cache, (trial._gold, trial._leaks))
        for step, rows in _STEPS.items():
            end = End(basis=provenance.basis(project, step))
            project.store.begin(start, step, VERSION).finish(rows(trial), end)
    return project


def alarms(version):
    """The lines that did not pass, and then the flags."""
    lines = [name for name, it in version.metrics.items() if it.status in ("fail", "inconclusive")]
    return lines + [flag.id for flag in version.diagnosis.flags]
