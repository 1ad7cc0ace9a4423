"""Which of a traced function's arguments is the user's message. The first is often their id."""

import re
from collections.abc import Sequence
from dataclasses import replace

from memcheckup.logs.messages import ARGUMENT, Message
from memcheckup.logs.records import as_text
from memcheckup.logs.spans import Span
from memcheckup.logs.turns import said

UNCLEAR = (
    "it is unclear which argument of the traced function is the user's message. Pass that one as "
    "a keyword called message, or set it as the trace's input."
)
_ID = re.compile(r"(?=.*[\d_@])[\w.:@/-]+|[a-z]+(?:-[a-z]+)+", re.ASCII)
_WORD = re.compile(r"[\w.-]+", re.ASCII)


def with_messages(spans: Sequence[Span]) -> tuple[list[Span], set[str]]:
    """One trace's spans with their arguments settled, and the ids of those that stay unclear."""
    calls = {span.id for span in spans if said(span.asked, ARGUMENT)}
    if not calls:
        return list(spans), set()
    ids = {as_text(value) for span in spans for value in span.told.values()}
    prompts = [text for s in spans if s.id not in calls for text in said(s.asked, "user")[-1:]]
    settled, unclear = [], set()
    for span in spans:
        if span.id in calls:
            given = dict.fromkeys(text for text in said(span.asked, ARGUMENT) if text not in ids)
            texts = _likeliest(list(given), prompts)
            unclear |= {span.id} if len(texts) > 1 else set()
            history = [message for message in span.asked if message.role != ARGUMENT]
            # Where it names no message, a model's prompt stands for it.
            stands = len(texts) == 1 or (texts and not prompts)
            span = replace(span, asked=[*history, Message("user", texts[0])] if stands else [])
        settled.append(span)
    return settled, unclear


def _likeliest(texts: list[str], prompts: list[str]) -> list[str]:
    """Each sign narrows the choice, unless it would leave nothing."""
    if prompts:
        # An id that no model was shown is no message, even if it is the only argument.
        texts = [t for t in texts if not _WORD.fullmatch(t) or any(t in one for one in prompts)]
    for fits in (
        lambda text: text in prompts,
        lambda text: not _ID.fullmatch(text),
        lambda text: any(text in prompt for prompt in prompts),
        lambda text: not _WORD.fullmatch(text),
    ):
        texts = list(filter(fits, texts)) or texts
    return texts
