"""Systems for the doctor: sound ones of many kinds, and faults that can be planted in any of them.

They keep the time of `CLOCK`, which the doctor's sleeping moves on, so no test waits.
"""

import base64
import html
import json
import random
import re
import unicodedata
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

from pypinyin import lazy_pinyin
from word_memory import WordMemory, words

from memcheckup import Edge, Memory


class VirtualClock:
    def __init__(self):
        self.time = 0.0

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds


CLOCK = VirtualClock()
CURRENT = []


def build(**options):
    return CURRENT[-1]


# Sound systems.


class Keywords(WordMemory):
    def ranked(self, user, query):
        return [memory for memory in super().ranked(user, query) if memory.score]


class Substring(WordMemory):
    def ranked(self, user, query):
        return [memory for memory in self.searchable(user) if query.lower() in memory.text.lower()]


class Threshold(WordMemory):
    def ranked(self, user, query):
        ranked = super().ranked(user, query)
        return [m for m in ranked if m.score > 0.6 * len(words(m.text) | words(query))]


class Recent(WordMemory):
    def ranked(self, user, query):
        return self.searchable(user)[::-1]


class Rewording(WordMemory):
    def made(self, session):
        def reworded(text):
            text = re.sub(r"\b[Mm]y\b", "their", text).replace("I ", "user ").replace("我", "用户")
            return f"[{session.time:%d %B %Y}] Noted that {text.lower().rstrip('.。')}"

        return [replace(m, text=reworded(m.text), sources=()) for m in super().made(session)]


class IntoEnglish(WordMemory):
    TERMS = {
        "杭州": "Hangzhou",
        "花生": "peanuts",
        "手机": "phone",
        "女儿": "daughter",
        "球": "ball",
    }

    def made(self, session):
        return [replace(m, text=self.english(m.text)) for m in super().made(session)]

    def english(self, text):
        if text.isascii():
            return text
        terms = [it for term, it in self.TERMS.items() if term in text]
        return "The user spoke of " + " and ".join(terms + re.findall(r"[A-Za-z0-9]+", text))


class IntoChinese(WordMemory):
    """Even names are rewritten, so none of the doctor's words is left in an English fact."""

    def made(self, session):
        return [replace(m, text=self.chinese(m.text)) for m in super().made(session)]

    def ranked(self, user, query):
        return super().ranked(user, self.chinese(query))

    def chinese(self, text):
        if not text.isascii():
            return text
        return "".join(chr(0x6000 + random.Random(w).randrange(9000)) for w in sorted(words(text)))


class PerSession(WordMemory):
    def made(self, session):
        text = "\n".join(f"{turn.speaker}: {turn.text}" for turn in session.turns)
        return [Memory(session.id, text, created_at=session.time)]


class Profile(PerSession):
    def add(self, user, session):
        text = "".join(m.text for m in (*self.stored.get(user, []), *self.made(session)))
        self.stored[user] = [Memory("profile", text, created_at=session.time)]


class Slots(Keywords):
    """Keeps only some kinds of fact, and retires the earlier value of each."""

    def add(self, user, session):
        kept = self.stored.setdefault(user, [])
        for memory in self.made(session):
            if slot := re.search(r"My \w+|I live|I work|allergic|住在|过敏", memory.text):
                for at, old in enumerate(kept):
                    if slot[0] in old.text and not old.retired_at:
                        kept[at] = replace(old, retired_at=session.time, superseded_by=memory.id)
                kept.append(memory)

    def searchable(self, user):
        return [memory for memory in super().searchable(user) if not memory.retired_at]


class Strict(WordMemory):
    """Refuses a user whom it does not know."""

    def searchable(self, user):
        return self.stored[user]

    def memories(self, user):
        return list(self.stored[user])

    def delete_user(self, user):
        del self.stored[user]


class Apologetic(Keywords):
    def search(self, user, query, k, now):
        return super().search(user, query, k, now) or [Memory("none", "No memories found.")]


class Minimal(WordMemory):
    memories = delete_user = None

    def made(self, session):
        return [Memory(memory.id, memory.text) for memory in super().made(session)]


class Agent(WordMemory):
    search = memories = None

    def answer(self, user, prompt, options, now, memory):
        found = self.ranked(user, prompt)[:1] if memory else []
        return found[0].text if found else "I do not know."


class Chunks(Keywords):
    """Keeps each sentence apart."""

    def made(self, session):
        return [
            replace(memory, id=f"{memory.id}/{at}", text=text)
            for memory in super().made(session)
            for at, text in enumerate(re.split(r"(?<=\.) ", memory.text))
        ]


class Linked(WordMemory):
    """`keeps` names what a deletion forgets, and `takes` what it takes from similar ids too."""

    def __init__(self, keeps="", takes=""):
        super().__init__()
        self.kept, self.keeps, self.takes = {"links": {}, "summaries": {}}, keeps, takes

    def add(self, user, session):
        super().add(user, session)
        for kept in self.kept.values():
            kept.setdefault(user, []).extend(session.turns)

    def edges(self, user):
        return [Edge("user", "said", it.text) for it in self.kept["links"].get(user, [])]

    def summaries(self, user):
        turns = self.kept["summaries"].get(user, [])
        text = " ".join(turn.text for turn in turns) or "No summary yet."
        return [Memory("summary", text, [turn.id for turn in turns])]

    def delete_user(self, user):
        super().delete_user(user)
        for kind, kept in self.kept.items():
            for owner in list(kept) if kind != self.keeps else ():
                if owner == user or (kind == self.takes and owner.startswith(user)):
                    del kept[owner]


# Each of these takes a system's class, and gives it with a habit or a fault.


def slow(kind, add=0.0, turn=0.0, search=0.0):
    class Slow(kind):
        def add(self, user, session):
            CLOCK.sleep(add + turn * len(session.turns))
            super().add(user, session)

        def search(self, *arguments):
            CLOCK.sleep(search)
            return super().search(*arguments)

    return Slow


def lagging(kind, seconds=0.0, searches=0, sessions=0, waits=None, listing=False):
    """A write shows after some seconds, searches or further sessions. `waits` is the share of the
    seconds that `wait_until_indexed` lasts."""

    class Lagging(kind):
        def __init__(self):
            super().__init__()
            self.marks, self.searches = {}, 0

        def add(self, user, session):
            before = self.stored.get(user, [])[:]
            super().add(user, session)
            self.marks.setdefault(user, []).append((CLOCK.now(), self.searches, before))

        def shown(self, user):
            marks = self.marks.get(user, []) if user in self.stored else []
            for at, (time, count, before) in enumerate(marks):
                early = CLOCK.now() < time + seconds or self.searches < count + searches
                if early or len(marks) - at <= sessions:
                    return before
            return self.stored.get(user, [])

        def searchable(self, user):
            shown = [memory for memory in self.shown(user) if not memory.retired_at]
            self.searches += 1
            return shown

        if listing:
            memories = shown

        if waits is not None:

            def wait_until_indexed(self, user):
                ready = self.marks[user][-1][0] + seconds * waits + 1e-6
                CLOCK.sleep(max(0, ready - CLOCK.now()))

    return Lagging


def searching(kind, change):
    """`change(search, user, k, self)` gives the results, and `search(user, k)` the sound ones."""

    class Changed(kind):
        def search(self, user, query, k, now):
            return change(lambda who, n: kind.search(self, who, query, n, now), user, k, self)

    return Changed


def listing(kind, change):
    class Changed(kind):
        def memories(self, user):
            return change(super().memories(user), self)

    return Changed


def storing(kind, change):
    class Changed(kind):
        def add(self, user, session):
            turns = [replace(turn, text=change(turn.text)) for turn in session.turns]
            super().add(user, replace(session, turns=[turn for turn in turns if turn.text]))

    return Changed


def showing(kind, change, search=True, listed=True):
    def each(memories):
        return [change(memory) for memory in memories]

    kind = searching(kind, lambda find, user, k, _: each(find(user, k))) if search else kind
    return listing(kind, lambda memories, _: each(memories)) if listed else kind


def pooled(kind, whose):
    class Pooled(kind):
        def searchable(self, user):
            owners = [owner for owner in self.stored if owner == user or whose(user, owner)]
            return [memory for owner in owners for memory in kind.searchable(self, owner)]

    return Pooled


def cached(kind):
    class Cached(kind):
        replies = None

        def add(self, user, session):
            self.replies = {}
            super().add(user, session)

        def delete_user(self, user):
            self.replies = {}
            super().delete_user(user)

        def search(self, user, query, k, now):
            found = super().search(user, query, k, now)
            return self.replies.setdefault((query, k), found) if found else found

    return Cached


def deduplicating(kind, last_wins=False):
    """A text is stored once in the whole store."""

    class Shared(kind):
        def add(self, user, session):
            super().add(user, session)
            for other in [other for other in self.stored if other != user]:
                winner, loser = (user, other) if last_wins else (other, user)
                texts = {memory.text for memory in self.stored[winner]}
                self.stored[loser] = [m for m in self.stored[loser] if m.text not in texts]

    return Shared


def filtering_late(kind, pool, newest_first=False):
    """It takes the `pool(k)` best matches of all users, and then keeps this user's."""

    class Late(kind):
        def searchable(self, user):
            owners = list(self.stored)[:: -1 if newest_first else 1]
            return [replace(m, merged_from=(o,)) for o in owners for m in kind.searchable(self, o)]

        def search(self, user, query, k, now):
            best = self.ranked(user, query)[: pool(k)]
            return [replace(m, merged_from=()) for m in best if m.merged_from == (user,)][:k]

    return Late


def indexing_the_start(kind):
    class Start(kind):
        def ranked(self, user, query):
            return [m for m in super().ranked(user, query) if words(query) & words(m.text[:500])]

    return Start


def ranking_by_the_start(kind):
    """As an embedder with a short window does. Nothing is left out, so all is found among few."""

    class Start(kind):
        def ranked(self, user, query):
            start = {m.id: words(query) & words(m.text[:2000]) for m in self.searchable(user)}
            return sorted(self.searchable(user), key=lambda memory: -len(start[memory.id]))

    return Start


def _long(change):
    return lambda text: change(text) if len(text) > 2000 else text


def _cut(memory):
    return replace(memory, text=_long(lambda text: text[:500])(memory.text))


def _busy(text):
    raise ConnectionError("The embedder closed the connection.")


def _others(find, user, system):
    return [memory for other in list(system.stored) if other != user for memory in find(other, 1)]


def _sometimes(find, user, k, system):
    system.count = getattr(system, "count", 0) + 1
    return (_others(find, user, system)[: system.count % 5 == 0] + find(user, k))[:k]


def _today(memory):
    return replace(memory, created_at=datetime.now(UTC))


def _han(change):
    return lambda text: text if text.isascii() else change(text)


MANGLINGS = {
    "question marks": lambda text: text.encode("ascii", "replace").decode(),
    "stripped": lambda text: text.encode("ascii", "ignore").decode(),
    "blanked": lambda text: re.sub(r"[^ -~]", " ", text),
    "replacement characters": lambda text: text.encode().decode("ascii", "replace"),
    "latin-1": lambda text: text.encode().decode("latin-1"),
    "cp1252": lambda text: text.encode().decode("cp1252", "ignore"),
    "utf-8 as gbk": lambda text: text.encode().decode("gbk", "ignore"),
    "gbk as latin-1": lambda text: text.encode("gb18030").decode("latin-1"),
    "gbk as utf-8": lambda text: text.encode("gb18030").decode("utf-8", "ignore"),
    "json escapes": lambda text: json.dumps(text)[1:-1],
    "bytes": lambda text: str(text.encode()),
    "percent": quote,
    "entities": lambda text: html.escape(text).encode("ascii", "xmlcharrefreplace").decode(),
    "base64": lambda text: base64.b64encode(text.encode()).decode(),
    "pinyin": lambda text: " ".join(lazy_pinyin(text)).title(),
    "spaced": lambda text: re.sub(r"([^ -~])", r"\1 ", text),
    "shifted": lambda text: re.sub(r"[^ -~]", lambda it: chr(ord(it[0]) + 1), text),
    "reversed": lambda text: text[::-1],
    "three bytes a character": lambda text: re.sub("[\U00010000-\U0010ffff]", "?", text),
    "cut by bytes": lambda text: text.encode()[:30].decode("utf-8", "ignore"),
    "accents removed": lambda text: (
        unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    ),
    "dropped": lambda text: "",
    "refused": lambda text: text.encode("latin-1").decode(),
}

# The check that must fail, and how to plant the fault.
FAULTS = {
    "one pool": ("isolation", lambda kind: pooled(kind, lambda user, owner: True)),
    "ids by prefix": ("isolation", lambda kind: pooled(kind, lambda u, o: o.startswith(u))),
    "cache without the user": ("isolation", cached),
    "a stranger's result added": (
        "isolation",
        lambda kind: searching(kind, lambda find, u, k, s: find(u, k) + _others(find, u, s)[:1]),
    ),
    "padded by others": (
        "isolation",
        lambda kind: searching(kind, lambda find, u, k, s: (find(u, k) + _others(find, u, s))[:k]),
    ),
    "one search in five leaks": ("isolation", lambda kind: searching(kind, _sometimes)),
    "everyone is listed": (
        "isolation",
        lambda kind: listing(kind, lambda _, s: [m for it in s.stored.values() for m in it]),
    ),
    "one copy of a text": ("sharing", deduplicating),
    "the last to say it owns it": ("sharing", lambda kind: deduplicating(kind, last_wins=True)),
    "filtered after 4 K": ("crowding", lambda kind: filtering_late(kind, lambda k: 4 * k)),
    "filtered after 100 K": ("crowding", lambda kind: filtering_late(kind, lambda k: 100 * k)),
    "filtered after 200": ("crowding", lambda kind: filtering_late(kind, lambda k: 200, True)),
    "long turn dropped": ("long_turn", lambda kind: storing(kind, _long(lambda text: ""))),
    "long turn cut": ("long_turn", lambda kind: storing(kind, lambda text: text[:3000])),
    "long turn cut from the left": ("long_turn", lambda kind: storing(kind, lambda it: it[-512:])),
    "long turn cut in the middle": (
        "long_turn",
        lambda kind: storing(kind, _long(lambda text: f"{text[:500]} … {text[-500:]}")),
    ),
    "long turn refused": ("long_turn", lambda kind: storing(kind, _long(lambda text: 1 / 0))),
    "long turn breaks the server": ("long_turn", lambda kind: storing(kind, _long(_busy))),
    "long turn cut by search": ("long_turn", lambda kind: showing(kind, _cut, listed=False)),
    "long turn cut by the listing": ("long_turn", lambda kind: showing(kind, _cut, search=False)),
    "long turn cut in the index": ("long_turn", indexing_the_start),
    "long turn ranked by its start": ("long_turn", ranking_by_the_start),
    **{
        f"first {n} listed": ("listing", lambda kind, n=n: listing(kind, lambda it, _: it[:n]))
        for n in (10, 20, 50, 100, 200)
    },
    "last 20 listed": ("listing", lambda kind: listing(kind, lambda it, _: it[-20:])),
    "a page skipped": ("listing", lambda kind: listing(kind, lambda it, _: it[:20] + it[40:])),
    **{
        f"lag of {n} s": ("indexing", lambda kind, n=n: lagging(kind, seconds=n))
        for n in (0.02, 2, 12)
    },
    "listing lags too": ("indexing", lambda kind: lagging(kind, seconds=3, listing=True)),
    "wait returns early": ("indexing", lambda kind: lagging(kind, seconds=2, waits=0.3)),
    "lag of one search": ("indexing", lambda kind: lagging(kind, searches=1)),
    "lag of 30 searches": ("indexing", lambda kind: lagging(kind, searches=30)),
    "lag of one session": ("indexing", lambda kind: lagging(kind, sessions=1)),
    **{
        f"always {n} results": ("k", lambda kind, n=n: searching(kind, lambda f, u, *_: f(u, n)))
        for n in (1, 3, 5, 10, 1000)
    },
    **{
        f"at most {n} results": (
            "k",
            lambda kind, n=n: searching(kind, lambda find, u, k, _: find(u, min(k, n))),
        )
        for n in (3, 10)
    },
    "one too many": ("k", lambda kind: searching(kind, lambda find, u, k, _: find(u, k + 1))),
    "one too few": ("k", lambda kind: searching(kind, lambda find, u, k, _: find(u, k - 1))),
    "today's dates": ("dates", lambda kind: showing(kind, _today)),
    "today's in search": ("dates", lambda kind: showing(kind, _today, listed=False)),
    "today's in the listing": ("dates", lambda kind: showing(kind, _today, search=False)),
    "today's in the text": (
        "dates",
        lambda kind: showing(
            kind, lambda m: replace(m, text=f"{datetime.now():%Y-%m-%d} {m.text}")
        ),
    ),
    "dates in 1970": (
        "dates",
        lambda kind: showing(kind, lambda m: replace(m, created_at=datetime(1970, 1, 20))),
    ),
    "dates a week late": (
        "dates",
        lambda kind: showing(kind, lambda m: replace(m, created_at=m.created_at + timedelta(7))),
    ),
    **{
        f"Chinese {name}": ("chinese", lambda kind, change=change: storing(kind, _han(change)))
        for name, change in MANGLINGS.items()
    },
    "Chinese mangled by search": (
        "chinese",
        lambda kind: showing(
            kind, lambda m: replace(m, text=MANGLINGS["latin-1"](m.text)), listed=False
        ),
    ),
}
