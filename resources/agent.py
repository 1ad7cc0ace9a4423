"""The embedded agent: a deterministic stand-in for a team's LLM agent, on local models."""

from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.context import Note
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
        return [self._choose(r) if r.options else self._read(r) for r in requests]

    def _choose(self, request: Request) -> str:
        options = sorted(request.options)
        passage = " ".join([request.prompt, *(note.text for note in request.context)])
        return options[self._models.rerank([(option, passage) for option in options]).argmax()]

    def _read(self, request: Request) -> str:
        if not request.context:
            return "I don't know"
        notes = "\n".join(note.line for note in request.context)
        return self._models.generate([f"Question: {request.prompt}\n\nNotes:\n{notes}"])[0]
