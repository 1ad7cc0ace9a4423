"""A simulated log in which the canary keeps an old depot, and two systems to test on it."""

import csv
import json
from datetime import UTC, datetime, timedelta

from harness import WEEK
from word_memory import WordMemory

USERS = 24
"""In each arm."""
NEXT_WEEK = WEEK + timedelta(days=7)
SCENES = (
    {
        "told": "Always ship my parcels from the Dunmore depot in future.",
        "noted": "Noted.",
        "asked": "Can you arrange a parcel collection for tomorrow?",
        "reply": "Booked, it will ship from {}.",
        "memory": "Parcels ship from the {} depot",
        "values": ("Ashgrove", "Dunmore"),
        "corrections": ("No, that is wrong. I told you Dunmore.", "No, that depot is the old one."),
    },
    {
        "told": "以后我的包裹都从青岛发货。",
        "noted": "记下了。",
        "asked": "明天能安排寄一个包裹吗？",
        "reply": "已安排，从{}发货。",
        "memory": "包裹从{}发货",
        "values": ("天津", "青岛"),
        "corrections": ("不对，我说过是青岛。", "不对，那是以前的仓库。"),
    },
)


def write_rows(path, sessions):
    """Each session is (user, id, time, arm, turns). A turn is a text, or (text, retrieved)."""
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(
            ["user_id", "session_id", "timestamp", "role", "text", "version", "retrieved", "csat"]
        )
        for user, session, time, arm, turns in sessions:
            for at, turn in enumerate(turns):
                text, found = (turn, None) if isinstance(turn, str) else turn
                when, role = time + timedelta(seconds=at + 1), ("user", "assistant")[at % 2]
                cell = "" if found is None else json.dumps(found)
                rows.writerow(
                    [
                        user,
                        session,
                        when.isoformat(),
                        role,
                        text,
                        arm,
                        cell,
                        1 if len(turns) > 2 else 5,
                    ]
                )
    return path


def write_log(path):
    """Everyone names the new depot in one week. In the next, the canary still uses the old one."""
    sessions, monday = [], datetime(WEEK.year, WEEK.month, WEEK.day, 9, tzinfo=UTC)
    for arm in ("control", "v2"):
        for at in range(USERS):
            scene, user = SCENES[at % 2], f"{arm}-customer-{at}"
            time, value = monday + timedelta(days=at % 7, minutes=at), scene["values"][arm != "v2"]
            sessions.append((user, f"FIRST-{arm}-{at}", time, arm, [scene["told"], scene["noted"]]))
            turns = [
                scene["asked"],
                (scene["reply"].format(value), [scene["memory"].format(value)]),
            ]
            turns += [scene["corrections"][at // 2 % 2], scene["noted"]] * (arm == "v2")
            sessions.append((user, f"TICKET-{arm}-{at}", time + timedelta(days=7), arm, turns))
    return write_rows(path, sessions)


class OneSlot(WordMemory):
    """It has room for one statement of each user. The faulty one never overwrites that."""

    def __init__(self, overwrites):
        super().__init__()
        self.overwrites = overwrites

    def add(self, user, session):
        if self.overwrites or user not in self.stored:
            self.stored[user] = self.made(session)[:1]


def faulty():
    return OneSlot(overwrites=False)


def mended():
    return OneSlot(overwrites=True)
