"""A dialogue whose distances and interference are known, and seeded rows of every kind."""

import random

from diagnosis_rows import hit

from memcheckup.schema.rows import FactRow, Need, QueryRow, Reply, TaskRow, frame

TURNS = 60
THINGS = ["locker", "bicycle", "garage", "mailbox", "suitcase", "safe", "alarm", "router"]
THINGS += ["tablet", "gate", "shed", "laptop"]
DISTANCES = [3, 8, 13, 20, 21, 25, 26, 33, 38, 43, 48, 55]
INTERFERED = {8, 20, 25, 33, 43, 55}


def suite(users=6):
    """Each user states twelve codes. Half have five look-alikes, which come before them."""
    return {"users": [_user(at) for at in range(users)]}


def _user(at):
    turns, facts, queries, fillers = {}, [], [], []
    for number, (thing, back) in enumerate(zip(THINGS, DISTANCES, strict=True)):
        value = str(4000 + 100 * at + number)
        facts.append({"id": thing, "statement": f"The user's {thing} is {value}.", "value": value})
        turns[back] = {"user": f"My {thing} is {value}.", "states": [thing]}
        queries.append({"id": thing, "text": f"What is my {thing}?", "needs": {thing: 2}})
        if back in INTERFERED:
            fillers[:0] = [f"The {thing} at number {n} looks new." for n in range(5)]
    fillers += [f"It rained for {n} hours." for n in range(TURNS)]
    said = [turns.get(back) or {"user": fillers.pop(0)} for back in range(TURNS, 0, -1)]
    sessions = [
        {"id": f"s{day}", "time": f"2026-01-0{day + 1} 10:00", "turns": said[10 * day :][:10]}
        for day in range(TURNS // 10)
    ]
    return {"id": f"u{at}", "facts": facts, "sessions": sessions, "queries": queries}


def bluff(prompt, options, memories):
    """An agent that reads the last memory, and guesses where it has none."""
    return next((each for each in options if memories and each in memories[-1]), options[0])


def need(fact="f", turns=5, interfered=False, type="fact"):
    return Need(
        fact=fact,
        type=type,
        distance_turns=turns,
        distance_days=turns / 10,
        interference=5 * interfered,
        interfered=interfered,
    )


def query(user, case, needed, returned, missing=(), **more):
    """`returned` and `missing` are fact ids, and `missing` is None where the store is not seen."""
    recall = len(returned) / len(needed) if needed else None
    fields = {
        "language": "en",
        "about_change": False,
        "about_withdrawal": False,
        "memory_types": sorted({each.type for each in needed}),
        "recall": recall,
        "ndcg": recall and recall**2,
    }
    return QueryRow(
        **_case(user, case, needed) | fields | more,
        reason="",
        grades=[2] * len(needed),
        k=5,
        worded_like_old=False,
        others_present=True,
        results=[hit(fact, fact) for fact in returned],
        missing=None if missing is None else list(missing),
    )


def task(user, case, needed, kind, baseline="wrong", **more):
    arms = {"memory": kind, "baseline": baseline}
    replies = {
        arm: Reply(text="", kind=it, right=it in ("exact", "approximate"), judge="exact")
        for arm, it in arms.items()
    }
    fields = {"language": "en", "memory_types": sorted({each.type for each in needed})}
    return TaskRow(
        **_case(user, case, needed) | fields | replies | more, kind="needs memory", options=[]
    )


def _case(user, case, needed):
    who = {"user": f"u{user}", "cluster": f"u{user}", "case": str(case), "asked": str(case)}
    return who | {"needs": [each.fact for each in needed], "expected": [], "needed": needed}


def mixed(seed, users=12):
    """Every dimension varies, a task is set twice, and a few cases end in errors."""
    draw, made = random.Random(seed), []
    types, kinds = ("fact", "preference", "event"), ("exact", "approximate", "declined", "wrong")
    for user in range(users):
        language = "zh" if user % 3 == 0 else "en"
        for case in range(8):
            needed = [
                need(f"{case}-{n}", draw.randint(1, 300), draw.random() < 0.4, draw.choice(types))
                for n in range(draw.choice((1, 1, 2)))
            ]
            about = {
                "language": language,
                "dependency": draw.choice(("single-hop", "multi-hop", "temporal", "conflict")),
                "tags": draw.sample(("billing", "travel", "vip"), draw.randint(0, 2)),
                "error": "It timed out." if draw.random() < 0.06 else None,
            }
            returned = [each.fact for each in needed if draw.random() < 0.6]
            missing = [n.fact for n in needed if n.fact not in returned and draw.random() < 0.5]
            change = {"about_change": draw.random() < 0.5, "stale": draw.random() < 0.3}
            made.append(query(user, case, needed, returned, missing, **about, **change))
            made += [
                task(user, case, needed, *draw.choices(kinds, k=2), repeat=n, **about)
                for n in range(2)
            ]
            who = {"user": f"u{user}", "cluster": f"u{user}", "language": language, "asked": ""}
            held = {"tags": [needed[0].type], "held_by": ["x"] * (draw.random() < 0.8)}
            made.append(FactRow(**who, **held, case=str(case), stated_in=1))
    return made


def tables(made):
    kinds = {"facts": FactRow, "queries": QueryRow, "tasks": TaskRow}
    rows = {name: [row for row in made if type(row) is kind] for name, kind in kinds.items()}
    return {name: frame(kinds[name], each, str) for name, each in rows.items() if each}
