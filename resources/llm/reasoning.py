"""Handles reasoning models: the thoughts in their replies, and the parameters that they refuse."""

import re
from collections.abc import Collection, Mapping
from typing import Any

_NAME = r"(?:\w{1,12}:)?(?:think|thinking|thoughts?|reasoning)"
# As tags, and as the special tokens of Mistral, Kimi, OpenThinker, Gemma and gpt-oss.
_MARK = re.compile(
    rf"(?P<opens><{_NAME}>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel>thought"
    r"|<\|channel\|>analysis)"
    rf"|</{_NAME}>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>|<channel\|>"
    r"|<\|channel\|>final<\|message\|>",
    re.IGNORECASE,
)
# OpenAI's, also behind a gateway's prefix or in a deployment's name.
_REASONS = re.compile(r"(?i)\bgpt-?[5-9]|(?:^|[/:])o[1-9]\b")
TUNING = ("temperature", "top_p", "max_tokens", "max_completion_tokens")


def without_reasoning(text: str) -> str:
    """Remove the model's thoughts. A thought that is never closed removes the rest of the text."""
    kept: list[str] = []
    thinking, at = False, 0
    for mark in _MARK.finditer(text):
        if not thinking:
            # Some chat templates open the tag themselves, so that only its end is in the reply.
            kept = kept if mark["opens"] else []
            kept.append(text[at : mark.start()] if mark["opens"] else "")
        thinking, at = bool(mark["opens"]), mark.end()
    return "".join([*kept, "" if thinking else text[at:]]).strip()


def adapt_request(request: Mapping[str, Any], chosen: Collection[str] = TUNING) -> dict[str, Any]:
    """Adapt a chat request to its model. `chosen` names the parameters that the team set.

    GPT-5 and the o-series refuse `max_tokens` under that name, and refuse a library's default
    `temperature`. A library's default length would be used up by their reasoning. So for these
    models, only the chosen parameters are kept.
    """
    if not _REASONS.search(str(request.get("model"))):
        return dict(request)
    kept = {*chosen, "max_completion_tokens"} if "max_tokens" in chosen else set(chosen)
    sent = {key: value for key, value in request.items() if key in kept or key not in TUNING}
    if (length := sent.pop("max_tokens", None)) is not None:
        sent.setdefault("max_completion_tokens", length)
    return sent
