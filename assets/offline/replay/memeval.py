"""Converts MemEval's traces of mem0 on LoCoMo into a suite and a recording.

That run kept one store for each of a conversation's two speakers, and gave the agent the top ten
results of both. Here the two are one user, and their results are merged by score.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from memcheckup.assets.suite.public import locomo
from memcheckup.assets.suite.public.common import expecting, records
from memcheckup.errors import InputError
from memcheckup.files import read_text

Json = dict[str, Any]
_NAME = "MemEval"
_SPEAKERS = {"person1": "speaker_1_memories", "person2": "speaker_2_memories"}


def convert(conversations: Path, traces: Sequence[Path]) -> tuple[list[Json], list[Json]]:
    """The LoCoMo conversations that the traces cover, and the lines of their recording."""
    samples = records(conversations, read_text(conversations))
    with expecting(conversations, "a conversation", locomo.NAME):
        asked = {s["sample_id"]: [_plain(qa["question"]) for qa in s["qa"]] for s in samples}
    lines: dict[str, list[Json]] = {}
    for path in traces:
        with expecting(path, "a question", _NAME):
            for run in _runs(records(path, read_text(path))):
                questions = {_plain(trace["qa_question"]) for trace in run}
                user = next((id_ for id_, own in asked.items() if questions <= set(own)), None)
                if user is None or not run:
                    message = f"no conversation of {conversations} has these questions."
                    raise InputError.at(path, None, f"{message} Download both files again.")
                if user in lines:
                    message = f"this is a second run on {user}. Name the files of one run."
                    raise InputError.at(path, None, message)
                lines[user] = [_store(user, run), *_questions(user, run, asked[user])]
    covered = [sample for sample in samples if sample["sample_id"] in lines]
    return covered, [line for own in lines.values() for line in own]


def _runs(values: list[Any]) -> list[list[Json]]:
    """A file holds one conversation's questions, or several such lists under their numbers."""
    several = len(values) == 1 and "qa_question" not in values[0]
    return list(values[0].values()) if several else [values]


def _store(user: str, run: Sequence[Json]) -> Json:
    """The user's store: each traced memory after its last event, and any other search result.

    A trace names the turn that it was looked up for. That is gold, and not a citation by mem0, so
    it is not passed on as `sources`. mem0 keeps no deleted memory, so those are left out.
    """
    stored: list[Json] = []
    for person, results in _SPEAKERS.items():
        traced = (turn for trace in run for turn in trace[person]["memories"])
        last = {event["id"]: event for turn in traced for event in turn.get("update_chain", ())}
        own = [{"text": e["memory"]} for e in last.values() if e["event"] != "DELETE"]
        own += [_memory(found) for trace in run for found in trace[results]]
        stored += {memory["text"]: memory for memory in own}.values()
    return {"user": user, "stored": stored, "gold_turns_only": True}


def _questions(user: str, run: Sequence[Json], asked: Sequence[str]) -> Iterator[Json]:
    """A line for each question. LoCoMo asks some twice, so a trace takes the first unused one."""
    free: list[str | None] = list(asked)
    for trace in run:
        number = free.index(_plain(trace["qa_question"]))
        free[number] = None
        found = [memory for results in _SPEAKERS.values() for memory in trace[results]]
        found.sort(key=lambda memory: -memory["score"])
        yield {
            "user": user,
            "id": locomo.case_id(number),
            "retrieved": [_memory(memory) | {"score": memory["score"]} for memory in found],
            "answer": trace["qa_response"],
        }


def _memory(found: Json) -> Json:
    return {"text": found["memory"], "created_at": locomo.read_time(found["timestamp"]).isoformat()}


def _plain(question: object) -> str:
    return " ".join(str(question).split())
