"""An agent that is a model behind an OpenAI-compatible endpoint."""

from collections.abc import Sequence
from typing import Any

from memcheckup.resources.agents import prompts
from memcheckup.resources.agents.base import Request, Response
from memcheckup.resources.agents.citations import split_citations
from memcheckup.resources.hosting.faults import SystemFault, storable
from memcheckup.resources.llm.chat import Chat
from memcheckup.resources.llm.completion import Completion, ToolCall
from memcheckup.settings.agent import AgentSettings
from memcheckup.settings.model import CallSettings

REVISION = 2
"""Increase it when a change here, in the prompts or in the citations can alter a reply."""
MOST_CALLS = 5
"""The limit on tool calls for one task, or an agent could page through the whole store."""


class ChatAgent:
    """An `OwnAgent` that gives the model its memories in the prompt, or through a search tool."""

    def __init__(self, agent: AgentSettings, calls: CallSettings) -> None:
        self._chat, self._system_prompt = Chat(agent, calls), agent.system_prompt

    def respond(self, request: Request) -> Response:
        messages: list[dict[str, Any]] = [
            {"role": "system", "content": prompts.system_message(request, self._system_prompt)},
            {"role": "user", "content": prompts.user_message(request)},
        ]
        words = prompts.texts_for(request)
        tools = [prompts.tool(words)] if request.look_up else None
        rounds = [self._chat.complete(messages, tools)]
        shown, made = len(request.context), 0
        while request.look_up and rounds[-1].tool_calls:
            if made >= MOST_CALLS:
                raise SystemFault(
                    f"The model made over {MOST_CALLS} tool calls and gave no answer."
                )
            messages.append(rounds[-1].message)
            for call in rounds[-1].tool_calls:
                made += 1
                if made > MOST_CALLS:
                    result = words.spent
                elif query := _query(call):
                    notes = request.look_up(query)
                    result, shown = prompts.listing(notes, shown, words), shown + len(notes)
                else:
                    result = words.misused
                # Some servers ignore `tool_choice`, so the model is told as well.
                result += f"\n\n{words.spent}" if made == MOST_CALLS else ""
                messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
            last: dict[str, Any] = {"tool_choice": "none"} if made >= MOST_CALLS else {}
            rounds.append(self._chat.complete(messages, tools, **last))
        return _response(rounds, shown, request.options)

    def close(self) -> None:
        self._chat.close()


def _query(call: ToolCall) -> str | None:
    query = call.arguments.get("query")
    if call.name != prompts.TOOL_NAME or not isinstance(query, str):
        return None
    return storable(query).strip()


def _response(rounds: Sequence[Completion], shown: int, options: Sequence[str]) -> Response:
    text, grounds = split_citations(rounds[-1].text, shown, options)
    # An empty answer would be read as declining, which is right for some tasks.
    if text != rounds[-1].text and not text.strip(" \n.,。，*_-"):
        raise SystemFault("The reply holds citations and no answer.")
    tokens_in, tokens_out = [it.tokens_in for it in rounds], [it.tokens_out for it in rounds]
    return Response(text, grounds, _total(tokens_in), _total(tokens_out))


def _total(counts: Sequence[int | None]) -> int | None:
    return None if None in counts else sum(filter(None, counts))
