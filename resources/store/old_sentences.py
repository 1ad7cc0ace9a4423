"""The migration of sentences that were stored in English only, with no id.

Release 0.1.0 stored them so, and a suite file's `description` still is. This is the only code that
reads finished English. New wording does not belong in the list.
"""

import re
from contextlib import suppress
from functools import lru_cache
from string import Formatter

from memcheckup.lang import N_, Message

_NESTED = ("error", "fault", "what")
"""The fields that may hold another of these sentences."""
_PATTERNS = {"name": r"\S+", "n": r"[\d,]+"}
_NUMBER = r"[-+\d,.e]+"


@lru_cache(maxsize=1024)
def recognize(text: str) -> str:
    """The message that reads as this text, or else the text."""
    for template in _STORED:
        with suppress(ValueError):
            if (message := _filled(template, text)) == text:
                return message or text
    return text


def _filled(template: Message, text: str) -> Message | None:
    """Raises `ValueError` where a number is not one."""
    pattern, numbers = "", set()
    for literal, name, spec, _conversion in Formatter().parse(template.id):
        pattern += re.escape(literal)
        if name:
            pattern += f"(?P<{name}>{_PATTERNS.get(name, _NUMBER if spec else '.+?')})"
            numbers |= {name} if spec else set()
    if not (found := re.fullmatch(pattern, text, re.DOTALL)):
        return None
    args: dict[str, object] = {}
    for name, value in found.groupdict().items():
        if name in numbers:
            number = float(value.replace(",", ""))
            args[name] = int(number) if number.is_integer() else number
        else:
            args[name] = recognize(value) if name in _NESTED else value
    return template.format(**args)


_STORED = (
    # How a run ended.
    N_("{error} What had finished is kept: go on with `soak --resume`."),
    N_("Not run, because write quality failed first."),
    N_("Not run, because retrieval quality failed first."),
    N_("The run ended in {error}."),
    N_("{error} What had finished is kept: go on with `run --resume`."),
    N_("After a fault the system had lost its memories."),
    # Why a case was not scored.
    N_("The search failed: {fault}"),
    N_("The agent failed: {fault}"),
    N_("Listing the memories failed: {fault}"),
    N_("Writing session {id} failed: {fault}"),
    N_("The judge gave no verdict: {fault}"),
    N_("Version {version} could not be started: {fault}"),
    N_("Version {version} hung in {method}. {fault}"),
    N_("The system has stopped answering. {fault}"),
    N_("The system's {method} has not worked for {seconds:.0f} seconds. {fault}"),
    N_("There was no reply in {seconds:.3g} seconds."),
    N_("After a fault the system had lost a user's memories."),
    N_("Today's judge needs a search that this run did not make. Run the version again."),
    N_("The system does not list what it stores. Give it a memories(user) method."),
    N_("The system cannot be searched from outside. Give it a search() method."),
    N_("The system does no tasks itself. Give it an answer() method, or change agent.use."),
    N_("The system shows no links. A graph can, with an edges(user) method."),
    N_("The system shows no summaries. It can, with a summaries(user) method."),
    N_("The system lists these for other users, and says that it cannot for this one."),
    N_("Listing the edges failed: {fault}"),
    N_("Listing the summaries failed: {fault}"),
    # Notes on a step.
    N_(
        "The run was resumed, and the system may have lost the {n:,} users that were "
        "finished by then. A leak from them to the others would not be seen."
    ),
    N_("{n:,} calls to the system met a fault that may pass. Such calls are tried again."),
    N_("The adapter drops other users' results, so the leak rate is not the service's."),
    N_("Latency is that of {n:,} searches that were made one at a time."),
    N_(
        "K = {k} is close to a user's whole store (median {size:g} memories), so the "
        "ranking figures say little. Lower k, or add sessions."
    ),
    N_("A sample of {size} of the {total:,} tasks that need memory, with seed {seed}."),
    # What an experiment could not try.
    N_("The agent has memory as a tool, so its prompt holds no memories to move."),
    N_("A Python agent builds its own prompt, so the checkup cannot move the memories in it."),
    N_(
        "The embedded agent has a prompt only for open questions in English, and none "
        'of these tasks is one. Set use = "openai" under [agent] to measure your own.'
    ),
    N_("The embedded agent has no system message."),
    N_(
        "The place was varied on the open questions in English: the embedded agent has "
        "no other prompt."
    ),
    N_("The agent keeps its own memory, so what it is given cannot be seen or chosen."),
    N_("The suite has no tasks that need memory."),
    # Notes on a suite.
    N_(
        "This suite is simulated, from model-written templates ({plan}). The model "
        "{model} reworded {turns:,} turns, and only rules checked that their labels "
        "still hold."
    ),
    N_("This suite is simulated, from model-written templates ({plan})."),
    N_(
        "builtin:stress is model-written and model-labelled. Its people are fictional, "
        "and the small talk between its cases is simulated."
    ),
    N_("builtin:core is model-written and model-labelled, and its people are fictional."),
    N_("The starter suite is model-written and model-labelled, and its people are fictional."),
    N_(
        "This suite is an unreviewed machine draft. Its labels may be wrong or "
        "missing, and so may every figure here."
    ),
    N_("The sheet '{sheet}' has no header of a suite, and is not read."),
    N_("The suite's column '{column}' is not read."),
    N_(
        "LoCoMo's errata ({file}) are applied: {applied} questions have the audit's "
        "evidence, and {changed} of them its answer. Scores differ from those on the "
        "original."
    ),
    N_(
        "Every session in this LongMemEval file is evidence, so retrieval is far "
        "easier than in the S and M files, and is scored by turn."
    ),
    N_(
        "MADial's memories are written as turns, and each query is a dialogue up to "
        "its first test turn. It has no tasks, and with {users} users its intervals "
        "are wide."
    ),
    N_(
        "Memora's facts are made from its simulator's operations. Only totals and "
        "goals are tasks, since its other questions are marked by rubric."
    ),
    N_("{name} {what} ({n:,}): {cases}"),
    # What a note on a public set can be about.
    N_("questions left out, as they have no evidence"),
    N_("evidence mended"),
    N_("evidence dropped, as it names no turn"),
    N_("errata not applied, as the file lacks their question"),
    N_("tasks left out, as the errata leave no answer to check"),
    N_("questions dated before their last session, and asked at its time"),
    N_("questions left out, as no turn is marked as their evidence"),
    N_("questions that are no task, as their answer is a rubric"),
    N_("histories put in order of time"),
    N_("empty turns left out"),
    N_("empty sessions left out"),
    N_("updates whose earlier evidence is still true, but not needed"),
    N_("updates whose earlier evidence is taken as outdated, by their wording"),
    N_("evidence dropped, as it names no memory of that user"),
    N_("dialogues left out, as they have no evidence or no opening"),
    N_("memories with the same text as another"),
    N_("questions left out, as they need no fact that is still true"),
    N_("questions that need over {n} facts, which limits recall"),
    N_("items to forget left out, as their session ends no such fact"),
    N_("items to forget left out, as they are true again"),
    N_("evidence dropped with its task, as its session states nothing that still holds"),
    N_("operations of an unknown kind left out"),
    N_("calendar moves read as restatements, as their dates are not spoken"),
    N_("facts left out, as no turn tells of them"),
    N_("changes to something that was never stated"),
)
