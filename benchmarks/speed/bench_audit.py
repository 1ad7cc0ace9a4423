"""The audit of one user with 1,000 and with 10,000 distinct simulated memories.

Each audit begins with an empty store, so nothing is cached.
"""

import itertools
import json
import random
import resource
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

import polars as pl
from timing import Row, python, seconds

_SIZES = (1000, 10_000)
_TURNS_A_SESSION = 5
_WHO = "sister cousin neighbour landlord dentist coach colleague aunt tutor plumber"
_NAMES = "Ana Bo Chidi Dara Eli Farah Goran Hana Ivo Jun Kofi Lena Milo Nia Omar Pia"
_DOES = "repairs collects sells paints borrows restores photographs imports designs rents"
_THINGS = "bicycles clocks violins kayaks lamps maps rugs radios tents vases kites boots"


def run(scratch: Path) -> Iterator[Row]:
    for name, options in (("alone", ()), ("with its log", ("--logs", "log.csv"))):
        small, large = (_audit(scratch / f"{name} {size}", size, options) for size in _SIZES)
        work, source = f"10,000 memories against 1,000, {name}", f"{large:.0f} s, and {small:.0f} s"
        yield Row(work, large / small, "× the time", source, most=12)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e9
    yield Row("peak memory", peak, " GB", "the largest process that has run", most=4)


def _audit(folder: Path, size: int, options: tuple[str, ...]) -> float:
    facts = random.Random(0).sample(
        [*itertools.product(*map(str.split, (_WHO, _NAMES, _DOES, _THINGS)))], size
    )
    memories, log = [], []
    for at, (who, name, does, things) in enumerate(facts):
        session, turn = divmod(at, _TURNS_A_SESSION)
        time = datetime(2020, 1, 1, 9, tzinfo=UTC) + timedelta(days=session, minutes=turn)
        memories.append((at, "u", f"The user's {who} {name} {does} {things}.", time))
        log.append(("u", session, time, "user", f"By the way, {name}, my {who}, {does} {things}."))
    folder.mkdir()
    columns = ["id", "user_id", "text", "created_at"]
    pl.DataFrame(memories, columns, orient="row").write_csv(folder / "store.csv")
    columns = ["user_id", "session_id", "timestamp", "role", "text"]
    pl.DataFrame(log, columns, orient="row").write_csv(folder / "log.csv")
    arguments = ("audit", "store.csv", *options, "--output", "card.json")
    took = seconds(lambda: python(folder, "-m", "memcheckup", *arguments))
    card = json.loads((folder / "card.json").read_text())
    assert card["versions"]["export"]["audit"]["judged"] == size
    return took
