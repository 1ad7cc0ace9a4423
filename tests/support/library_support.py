"""What the tests of the mem0, LangGraph and Graphiti adapters share."""

import io
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from adapter_contract import NOW, new_user, opened, session, write

from memcheckup import Session, Turn
from memcheckup.errors import InputError

SECRET = "sk-secret-of-the-team"

# For the tests that use a library directly, before any adapter has turned these off.
os.environ |= {"MEM0_TELEMETRY": "False", "GRAPHITI_TELEMETRY_ENABLED": "false"}
# With this set, mem0 sends to OpenRouter whatever address it is given.
os.environ.pop("OPENROUTER_API_KEY", None)


def llm(double, **more):
    return {"base_url": double.url, "model": "double", "api_key": SECRET, **more}


def two_people():
    turns = (
        Turn("D1:1", "user", "Caroline", "I adopted a greyhound yesterday."),
        Turn("D1:2", "user", "Melanie", "I took up pottery."),
    )
    return Session("s1", session().time, turns)


@contextmanager
def no_key_is_logged():
    """By the root logger, which standard error and Dagster's logs both hang from."""
    handler = logging.StreamHandler(log := io.StringIO())
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
    assert SECRET not in log.getvalue()


def refusal(folder, system, options):
    """The one message that bad settings get."""
    with pytest.raises(InputError) as refused, opened(folder, system, options):
        pass
    message = str(refused.value)
    assert "checkup.toml" in message and "\n" not in message and SECRET not in message
    return message


def assert_serves_users_at_once(system, users=6, sessions=3):
    def visit(user):
        texts = [f"My locker is {user} number {n}." for n in range(sessions)]
        for at, text in enumerate(texts):
            write(system, user, session(text, id=f"s{at}"))
            assert len(system.search(user, "locker", 10, NOW)) == at + 1
        assert sorted(memory.text for memory in system.memories(user)) == [
            f"Ada: {text}" for text in texts
        ]
        system.optional("delete_user", user)

    with ThreadPoolExecutor(system.workers(users)) as pool:
        list(pool.map(visit, [new_user() for _ in range(users)]))
