"""The searches that ask whether an outdated memory, which is still active, is served as true.

The system must never see a gold label, so they are made of its own memories, of the dialogue and
of the suite's questions.

The first search is the memory's own text. If that does not return it, the next are the turn that
gave the new value, both texts together, and up to three of the suite's questions. The old value is
no longer served only if none returns it as true and one returns the new value, so a search that
returns nothing earns no consistency.
"""

from collections.abc import Iterable

from memcheckup.context import ContextItem, is_retired
from memcheckup.schema.suite import User

_MOST_QUESTIONS = 3


def echoed(text: str, entries: Iterable[ContextItem]) -> bool:
    """Whether a search for a memory's text gave it back, which makes any other search needless."""
    return any(entry.text == text and not is_retired(entry.memory) for entry in entries)


def follow_ups(user: User, old: str, text: str) -> list[str]:
    """What is asked next about the memory `text`, as a search may skip its query's own words."""
    new = user.latest(user.facts[old])
    told = user.turns[new.turns[0]].text
    questions = [query.text for query in user.queries if new.id in query.needs]
    questions += [task.prompt for task in user.tasks if new.id in task.needs]
    return list(dict.fromkeys([told, f"{text} {told}", *questions[:_MOST_QUESTIONS]]))
