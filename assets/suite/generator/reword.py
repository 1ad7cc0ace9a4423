"""Has an LLM vary the wording of simulated dialogues."""

from collections.abc import Sequence
from contextlib import closing
from typing import Literal

from memcheckup.assets.suite.generator.guard import RewordGuard
from memcheckup.assets.suite.generator.timeline import Timeline
from memcheckup.contract import Turn
from memcheckup.errors import InputError
from memcheckup.resources.calls.user_pool import UserPool
from memcheckup.resources.hosting.faults import SystemFault
from memcheckup.resources.llm.chat import Chat, check_endpoint
from memcheckup.settings import Settings

RewordOutcome = Literal["reworded", "rejected", "failed"]

_INSTRUCTION = (
    "The next message is something that a person typed to an assistant. Do not answer it. Write "
    "it again as that person might have put it, in other words and in the same language. Keep its "
    "meaning, and every name, number and specific thing exactly as it is spelled. Add nothing. "
    "Give only the new message, on one line."
)


def reword(
    timelines: Sequence[Timeline], settings: Settings, table: Literal["agent", "judge"]
) -> dict[RewordOutcome, int]:
    """Reword the user's turns in place, and count the outcomes.

    A turn whose rewording is rejected, or that gets no reply, is unchanged. `table` names the
    settings table that has the endpoint.
    """
    endpoint = getattr(settings, table)
    if not (endpoint.base_url and endpoint.model):
        cure = f'Give [{table}] use = "openai", a base_url and a model in the settings.'
        raise InputError(f"--reword {table} has no endpoint to call. {cure}")
    check_endpoint(settings, table)
    counts: dict[RewordOutcome, int] = {"reworded": 0, "rejected": 0, "failed": 0}
    with closing(Chat(endpoint, settings.calls)) as chat:
        for number, timeline in enumerate(timelines, 1):
            guard = RewordGuard(timeline)
            turns = [turn for session in timeline.sessions for turn in session.turns]
            turns = [turn for turn in turns if turn.role == "user" and turn.id not in guard.fixed]
            what = f"Rewording user {number} of {len(timelines)}"
            replies = UserPool(settings.calls.workers).each(turns, lambda t: _ask(chat, t), what)
            texts = {}
            for turn, reply in zip(turns, replies, strict=True):
                if reply is None:
                    counts["failed"] += 1
                elif guard.admit(turn.id, reply):
                    counts["reworded"] += 1
                    texts[turn.id] = reply
                else:
                    counts["rejected"] += 1
            timeline.reword(texts)
    return dict(counts)


def _ask(chat: Chat, turn: Turn) -> str | None:
    messages = [{"role": "system", "content": _INSTRUCTION}, {"role": "user", "content": turn.text}]
    try:
        return chat.complete(messages).text.strip().strip('"“”').strip()
    except SystemFault:
        return None
