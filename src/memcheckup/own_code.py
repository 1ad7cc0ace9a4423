"""What a team's own metric and its own judge are called with."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Case:
    """One stored memory, query or task. A metric returns a number or a bool for it, or None to
    leave it out.

    Attributes:
        step: "write" for an active memory, "retrieval" for a query, and "tasks" for a task.
        user: Its user's id in the suite.
        id: Its own id, as `memcheckup explain` takes it.
        language: Its user's language.
        tags: Its tags in the suite.
        asked: The query or the task. Empty for a memory.
        expected: The user's valid facts, the facts that the query needs, or the accepted answers.
        returned: The memory, the query's results, or the memories that the agent saw.
        answer: The agent's reply. Empty outside a task.
    """

    step: Literal["write", "retrieval", "tasks"]
    user: str = ""
    id: str = ""
    language: str = "en"
    tags: tuple[str, ...] = ()
    asked: str = ""
    expected: tuple[str, ...] = ()
    returned: tuple[str, ...] = ()
    answer: str = ""


@dataclass(frozen=True, kw_only=True)
class JudgeCase:
    """Whether a memory states a fact, or an answer is right. A judge returns a bool or the
    probability of yes. None, or a probability between 0.2 and 0.8, is unsure.

    Attributes:
        kind: "fact" or "answer".
        expected: The fact, or the accepted answers, of which any one will do.
        actual: The memory or the answer.
        question: What the answer is to. Empty for a fact.
        options: The question's choices, if it has any.
        names: The people who speak in a fact's dialogue, where they have names.
    """

    kind: Literal["fact", "answer"]
    expected: tuple[str, ...]
    actual: str
    question: str = ""
    options: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
