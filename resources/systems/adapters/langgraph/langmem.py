"""A LangGraph store that holds what LangMem's store manager extracts from each session."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any

import langmem
from langchain_openai import ChatOpenAI
from langgraph.store.base import BaseStore, GetOp, PutOp
from langsmith import tracing_context

from memcheckup.contract import Memory, Session
from memcheckup.resources.hosting.faults import SetupError, Transient
from memcheckup.resources.systems.adapters.langgraph.options import LangMem, Options
from memcheckup.resources.systems.adapters.langgraph.store import StoreSystem
from memcheckup.resources.systems.adapters.ledger import Ledger, llm_call
from memcheckup.resources.systems.adapters.libraries import AdapterScope, load, message, silence
from memcheckup.resources.systems.adapters.watch import checked_completion, reporting, watching

_DATES = "checkup-dates"


class _Draft(BaseStore):
    """A store that passes reads on and collects writes, since LangMem ignores a failed write."""

    def __init__(self, read: Callable[[Sequence[Any]], list[Any]]) -> None:
        self._read = read
        self.puts: list[Any] = []

    def batch(self, ops: Iterable[Any]) -> list[Any]:
        return [self._hold(op) if isinstance(op, PutOp) else self._read([op])[0] for op in ops]

    async def abatch(self, ops: Iterable[Any]) -> list[Any]:
        return self.batch(ops)

    def _hold(self, put: Any) -> Any:
        self.puts.append(put)


class _Model(ChatOpenAI):
    """A chat model whose failures are raised past LangMem.

    Once a user has memories, trustcall treats any error as a bad reply, and asks again until its
    steps run out. It then keeps nothing, as it does for a reply that is cut off or refused.
    """

    def _generate(self, *arguments: Any, **options: Any) -> Any:
        with watching("LangMem's LLM failed", untouched=True), llm_call():
            result = super()._generate(*arguments, **options)
            if result.generations[0].message.invalid_tool_calls:
                raise Transient("The arguments of a tool call are not JSON.")
            return result

    def _create_chat_result(self, response: Any, *arguments: Any, **options: Any) -> Any:
        checked_completion(response, tools_offered=True)
        return super()._create_chat_result(response, *arguments, **options)


class LangMemSystem(StoreSystem):
    """Stores what LangMem extracts from each session."""

    def __init__(self, options: Options, llm: LangMem, scope: AdapterScope, timeout: float) -> None:
        silence("extraction")  # The logger of trustcall, which LangMem calls its model through.
        schemas = list(map(load, llm.schemas))
        for name, schema in zip(llm.schemas, schemas, strict=True):
            if not hasattr(schema, "model_fields"):
                raise SetupError(f"langmem.schemas: {name} is not a pydantic model. Name one.")
        self._arguments = llm.arguments | {"schemas": schemas or None}
        self._fields = [name for it in schemas for name in it.model_fields] or ["content"]
        self._model = _Model(
            base_url=llm.base_url,
            model=llm.model,
            api_key=llm.key,
            default_headers=llm.headers,
            temperature=llm.temperature,
            max_tokens=llm.max_tokens,
            extra_body=llm.options or None,
            timeout=timeout,
            max_retries=0,
            disable_streaming=True,
        )
        self._ledger = Ledger()
        self.take_usage = self._ledger.take
        self._said: dict[tuple[str, ...], dict[str, str]] = {}
        super().__init__(options, scope, "content" if schemas else "content.content")

    def add(self, user: str, session: Session) -> None:
        with self._ledger.charging(user):
            if session.turns:
                self._extract(user, session)

    def _extract(self, user: str, session: Session) -> None:
        draft, namespace = _Draft(self._batch), self._namespace(user)
        manager = langmem.create_memory_store_manager(
            self._model, store=draft, namespace=namespace, **self._arguments
        )
        # LangMem has no notion of time, so "yesterday" could not be resolved.
        when = f"This conversation took place on {session.time:%Y-%m-%d at %H:%M} UTC."
        messages = [{"role": "system", "content": when}, *map(message, session.turns)]
        with tracing_context(enabled=False), reporting():
            manager.invoke({"messages": messages})
        dates = self._dates(namespace)
        dates |= {put.key: session.time.isoformat() for put in draft.puts}
        self._batch([PutOp((_DATES, *namespace), _DATES, dict(dates), index=False)])
        # One by one, as LangMem would: two memories can share a field that is indexed.
        for put in draft.puts:
            self._write([put])

    def delete_user(self, user: str) -> None:
        super().delete_user(user)
        self._batch([PutOp((_DATES, *self._namespace(user)), _DATES, None)])

    def _dates(self, namespace: tuple[str, ...]) -> dict[str, str]:
        """When each memory was last said.

        An item's own times are real time, and its value belongs to LangMem. So the dates are kept
        in a separate item, where a resumed run finds them.
        """
        if namespace not in self._said:
            [item] = self._batch([GetOp((_DATES, *namespace), _DATES)])
            self._said[namespace] = dict(item.value) if item else {}
        return self._said[namespace]

    def _value(self, text: str) -> dict[str, Any]:
        return {"kind": "Memory", "content": dict.fromkeys(self._fields, text)}

    def _memory(self, item: Any) -> Memory:
        said = self._dates(tuple(item.namespace)).get(item.key)
        return Memory(
            id=item.key,
            text=_words(item.value.get("content", item.value)),
            score=getattr(item, "score", None),
            created_at=datetime.fromisoformat(said) if said else None,
        )


def _words(content: Any) -> str:
    """A schema's fields as text. JSON's escapes would hide facts from the judge."""
    if isinstance(content, list):
        return ", ".join(map(_words, content))
    if not isinstance(content, dict):
        return str(content)
    if list(content) == ["content"]:
        return _words(content["content"])
    given = {name: value for name, value in content.items() if value not in (None, "", [], {})}
    return "; ".join(f"{name}: {_words(value)}" for name, value in given.items())
