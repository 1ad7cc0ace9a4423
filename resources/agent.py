"""The embedded agent: a deterministic stand-in for a team's LLM agent, on local models."""

from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.context import Note
from memcheckup.resources import agent_reader
from memcheckup.resources.agent_choice import choose
from memcheckup.resources.agent_passages import passages
from memcheckup.resources.models import Models

REVISION = 1
"""Raised whenever a change can alter a reply."""


@dataclass(frozen=True)
class Request:
    prompt: str
    options: tuple[str, ...]
    context: tuple[Note, ...]


class EmbeddedAgent:
    def __init__(self, models: Models) -> None:
        self._models = models

    def answer(self, requests: Sequence[Request]) -> list[str]:
        """One reply per request. Each depends on its own request alone."""
        notes = {r: passages(r.context, " ".join([r.prompt, *sorted(r.options)])) for r in requests}
        choices = [r for r in notes if r.options]
        texts = [t for r in choices for t in (r.prompt, *r.options, *(n.text for n in notes[r]))]
        vectors = dict(zip(texts, self._models.embed(texts), strict=True))
        replies = {r: choose(r.prompt, r.options, notes[r], vectors) for r in choices}
        questions = [r for r in notes if not r.options]
        answers = agent_reader.answer(self._models, [(r.prompt, notes[r]) for r in questions])
        replies.update(zip(questions, answers, strict=True))
        return [replies[request] for request in requests]
