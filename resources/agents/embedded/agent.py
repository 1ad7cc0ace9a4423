"""The embedded agent: a deterministic stand-in for a team's LLM agent, on local models.

It knows negation, limits and people only from word lists, so a dislike that is only implied can
read as a liking. It can answer from an irrelevant note, and does not check whose life a passage
describes. The oracle arm of a card shows how much it can do on that suite.
"""

from collections.abc import Sequence

from memcheckup.context import Note
from memcheckup.resources.agents.base import Request, Response
from memcheckup.resources.agents.embedded import reader
from memcheckup.resources.agents.embedded.choice import choose
from memcheckup.resources.agents.embedded.passages import attended, passages
from memcheckup.resources.models.local import Models

REVISION = 3
"""Raised whenever a change can alter a reply or its grounds."""


class EmbeddedAgent:
    def __init__(self, models: Models) -> None:
        self._models = models

    def respond(self, requests: Sequence[Request]) -> list[Response]:
        """One response per request. Each depends on its own request alone."""
        notes = {r: passages(r.context, _topic(r)) for r in requests}
        notes = {r: attended(self._models, found, _topic(r)) for r, found in notes.items()}
        choices = [r for r in notes if r.options]
        texts = [t for r in choices for t in (r.prompt, *r.options, *(n.text for n in notes[r]))]
        vectors = dict(zip(texts, self._models.embed(texts), strict=True))
        replies = {r: choose(r.prompt, r.options, notes[r], vectors) for r in choices}
        for place, templates in reader.TEMPLATES.items():
            if asked := [r for r in notes if not r.options and r.place == place]:
                questions = [(r.prompt, notes[r]) for r in asked]
                answers = reader.answer(self._models, questions, templates)
                replies.update(zip(asked, answers, strict=True))
        return [_response(request, *replies[request]) for request in requests]


def _topic(request: Request) -> str:
    return " ".join([request.prompt, *sorted(request.options)])


def _response(request: Request, text: str, used: Sequence[Note]) -> Response:
    """The grounds are the notes from which the `used` passages were cut."""
    cut = (passages([note], _topic(request)) for note in request.context if used)
    return Response(text, tuple(at for at, parts in enumerate(cut) if set(parts) & set(used)))
