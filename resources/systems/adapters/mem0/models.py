"""Makes mem0's LLM and reranker raise errors that mem0 would ignore.

After such an error, mem0 would keep nothing, or leave the results in their old order.
"""

import json
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from mem0.memory.utils import extract_json, remove_code_blocks

from memcheckup.resources.hosting.faults import Transient
from memcheckup.resources.llm.reasoning import adapt_request
from memcheckup.resources.systems.adapters.ledger import llm_call
from memcheckup.resources.systems.adapters.libraries import notice
from memcheckup.resources.systems.adapters.watch import Watched, checked_completion, watching

_RERANKER = "mem0's reranker failed"


def check_completions(llm: Any, chosen: Collection[str]) -> None:
    """Make an OpenAI-style client raise for a reply that is cut off, refused or empty.

    mem0 keeps only a reply's text, and not why it ended. `chosen` is as in `adapt_request`.
    """
    try:
        completions = llm.client.chat.completions
    except AttributeError:
        return
    real: Callable[..., Any] = completions.create

    def create(**request: Any) -> Any:
        sent = adapt_request(request, chosen)
        if "temperature" in request.keys() - sent.keys():
            notice(f"mem0: its default temperature and length are not sent to {sent['model']}.")
        checked_completion(reply := real(**sent))
        return reply

    completions.create = create


def require_memories(reply: Any) -> None:
    """Raise for a reply that mem0 cannot parse, which it would treat as "nothing to remember"."""
    text = remove_code_blocks(reply)
    for candidate in (text, extract_json(text)):
        with suppress(ValueError):
            found = json.loads(candidate, strict=False)
            if found == {} or (isinstance(found, dict) and _are_memories(found.get("memory"))):
                return
            break
    raise Transient('The reply is not JSON with a list of texts under "memory".')


def _are_memories(items: Any) -> bool:
    return isinstance(items, list) and all(isinstance(it, dict) and "text" in it for it in items)


def watch_reranker(reranker: Any, config: dict[str, Any]) -> None:
    """Watch every part of a reranker. Each catches its own errors, and mem0 catches the rest."""
    for part in ("rerank", "client", "model", "tokenizer"):
        if hasattr(reranker, part):
            setattr(reranker, part, Watched(getattr(reranker, part), _RERANKER))
    if hasattr(reranker, "llm"):
        nested = (config.get("llm") or {}).get("config") or {}
        check_completions(reranker.llm, {*config, *nested})
        reranker.llm = _Scorer(reranker.llm)


class _Scorer:
    def __init__(self, llm: Any) -> None:
        self._llm = llm

    def __getattr__(self, name: str) -> Any:
        return getattr(self._llm, name)

    def generate_response(self, **request: Any) -> Any:
        with watching(_RERANKER), llm_call():
            reply = self._llm.generate_response(**request)
            # mem0 would score the memory 0.5.
            if not re.search(r"\d", reply or ""):
                raise Transient("The reply has no score in it.")
            return reply
