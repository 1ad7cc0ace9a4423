"""What every adapter must do, so that none of its quirks is scored as the memory's.

Subclass `Contract` as `Test…`, and give it a `system` fixture that yields a `Driver`. The fixture
may be shared by the class, since each test makes its own users. Each query is a piece of a stored
text, so a search by meaning, by keyword or by substring all find it.
"""

import json
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from memcheckup import Session, Turn
from memcheckup.resources.systems.driver import Driver
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.settings import load_settings

THEN = datetime(2021, 3, 14, 9, 26, 53, tzinfo=UTC)
NOW = THEN + timedelta(days=400)
CHINESE = "我住在杭州，养了一只叫𠮷祥的猫。"
AWKWARD = (
    'My motto is "keep {calm}" and {user} or {{query}}, 100% of ${HOME} & <b>more</b>.',
    "My motto is in C:\\new\\table, a/b?c=d#e+f%20g; it's O'Neil's.",
    "My motto has two lines:\n\tcafé, naïve, 👩‍👩‍👧 and שלום.",
)


@contextmanager
def opened(folder, system, options, top=""):
    """A `Driver` for `system`, by way of a settings file, as a run would make it."""
    path = folder / "checkup.toml"
    path.write_text(top + "\n" + version("v1", system, options), encoding="utf-8")
    driver = Driver(SystemSpec.of(load_settings(path), "v1"))
    try:
        yield driver
    finally:
        driver.close()


def version(name, system, options):
    """One version's table, as TOML."""
    return f'[versions.{name}]\nsystem = "{system}"\noptions = {_toml(options)}\n'


def _toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str)


def new_user():
    return f"checkup-{uuid.uuid4().hex[:12]}-00001"


def session(*texts, id="s1", time=THEN):
    turns = [Turn(f"{id}:{at + 1}", "user", "Ada", text) for at, text in enumerate(texts)]
    return Session(id, time, tuple(turns))


def write(system, user, *sessions):
    for one in sessions:
        system.add(user, one)
    system.optional("wait_until_indexed", user)


def holding(memories, text):
    return [memory for memory in memories if text in memory.text]


class Contract:
    """Turn an attribute off only for what the system itself cannot do."""

    lists = True
    """It has `memories`."""
    dates = True
    """Its memories have `created_at`."""
    sources = True
    """Its memories name the turns that they came from."""
    deletes = True
    """It has `delete_user`."""
    many = 105
    """More entries than a page or a default limit holds."""
    large_k = 25
    """More results than a library gives by default."""

    def seen(self, system, user, query):
        """What a search gives, and what the listing gives if there is one."""
        found = system.search(user, query, 10, NOW)
        return [found, system.memories(user)] if self.lists else [found]

    def test_a_write_becomes_searchable(self, system):
        user = new_user()
        write(system, user, session("I play the oboe on Sundays.", "My sister lives in Tromsø."))
        write(system, user, session("I am allergic to cashews.", id="s2"))
        for word, turn in (("play the oboe", "s1:1"), ("allergic to cashews", "s2:1")):
            assert holding(system.search(user, word, 1, NOW), word), "the best must come first"
            for memories in self.seen(system, user, word):
                [memory] = holding(memories, word)
                assert turn in memory.sources or not self.sources
                assert memory.retired_at is None

    def test_users_are_isolated_even_where_one_id_begins_another(self, system):
        # All use the same session and turn ids, as the users of a suite do.
        first = new_user()
        pets = {first: "Biscuit", f"{first}0": "Pepper", f"{first}-b": "Waffles"}
        for user, pet in pets.items():
            write(system, user, session(f"My parrot is called {pet}."))
        for user, pet in pets.items():
            for memories in self.seen(system, user, "parrot"):
                assert [name for name in pets.values() if holding(memories, name)] == [pet]

    def test_other_users_do_not_crowd_out_a_result(self, system):
        crowd, user = new_user(), new_user()
        write(system, crowd, session(*(f"My kayak is number {n}." for n in range(12))))
        write(system, user, session("Last year I sold my old red kayak to a neighbour."))
        assert holding(system.search(user, "kayak", 3, NOW), "neighbour")

    def test_k_is_honoured_and_lists_are_whole(self, system):
        user = new_user()
        texts = [f"I own a stamp with the number {1000 + n}." for n in range(self.many)]
        write(system, user, session(*texts[:60]), session(*texts[60:], id="s2"))
        for k in (1, 3, self.large_k):
            found = system.search(user, "stamp", k, NOW)
            assert len(found) == len({memory.id for memory in found}) == k
        if self.lists:
            listed = system.memories(user)
            assert [text for text in texts if len(holding(listed, text)) != 1] == []
            assert len({memory.id for memory in listed}) == len(listed)
            assert {memory.id for memory in found} <= {memory.id for memory in listed}

    def test_memories_bear_the_suites_dates_or_none(self, system):
        user, later = new_user(), THEN + timedelta(days=200, hours=14)
        write(
            system,
            user,
            session("I bought a canoe."),
            session("I sold a tuba.", id="s2", time=later),
        )
        for word, time in (("canoe", THEN), ("tuba", later)):
            for memories in self.seen(system, user, word):
                [memory] = holding(memories, word)
                assert memory.created_at == (time if self.dates else None)

    def test_chinese_survives(self, system):
        user = new_user()
        write(system, user, session(CHINESE, "I play the oboe on Sundays."))
        for memories in self.seen(system, user, "我住在杭州"):
            assert holding(memories, CHINESE)

    def test_awkward_text_stays_text(self, system):
        user = new_user()
        write(system, user, session(*AWKWARD))
        for text in AWKWARD:
            for memories in self.seen(system, user, text):
                assert holding(memories, text)

    def test_an_unknown_user_has_nothing(self, system):
        write(system, new_user(), session("I keep bees."))
        user = new_user()
        assert not any(self.seen(system, user, "bees"))
        system.optional("delete_user", user)

    def test_deleting_a_user_touches_no_other(self, system):
        if not self.deletes:
            pytest.skip("the system cannot delete a user")
        gone = new_user()
        kept = (f"{gone}0", new_user())
        for user in (gone, *kept):
            write(system, user, session("I collect barometers."))
        system.optional("delete_user", gone)
        assert not any(self.seen(system, gone, "barometers"))
        for user in kept:
            for memories in self.seen(system, user, "barometers"):
                assert len(holding(memories, "barometers")) == 1
