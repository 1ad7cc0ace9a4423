"""Reasoning models: the thoughts in their replies, and the parameters that they refuse."""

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
    """The text less its thoughts. One that never ends takes the rest with it."""
    kept: list[str] = []
    thinking, at = False, 0
    for mark in _MARK.finditer(text):
        if not thinking:
            # Some chat templates open the tag themselves, so that only its end is in the reply.
            kept = kept if mark["opens"] else []
            kept.append(text[at : mark.start()] if mark["opens"] else "")
        thinking, at = bool(mark["opens"]), mark.end()
    return "".join([*kept, "" if thinking else text[at:]]).strip()


def accepted(request: Mapping[str, Any], chosen: Collection[str] = TUNING) -> dict[str, Any]:
    """A chat request as its model takes it. `chosen` names what the team set, which is kept.

    GPT-5 and the o-series refuse `max_tokens` under that name, and a library's own `temperature`.
    A library's own length would be spent on their reasoning.
    """
    if not _REASONS.search(str(request.get("model"))):
        return dict(request)
    kept = {*chosen, "max_completion_tokens"} if "max_tokens" in chosen else set(chosen)
    sent = {key: value for key, value in request.items() if key in kept or key not in TUNING}
    if (length := sent.pop("max_tokens", None)) is not None:
        sent.setdefault("max_completion_tokens", length)
    return sent
