"""Random logs that have everything that is learned across traces."""

import json
import random

from log_samples import jsonl, row


def _time(second):
    return f"2026-11-02T09:{second // 60 % 60:02}:{second % 60:02}Z"


def mixed_logs(folder, seed, turns=120):
    """Langfuse's traces, look-ups and scores, requests with their history, and plain rows."""
    rng, traces, requests, histories = random.Random(seed), [], [], {}
    made_up, labelled = rng.random() < 0.5, rng.random() < 0.5
    for at in range(turns):
        user, second = rng.choice(["ann", "bob", "cy", None]), at * 9 + rng.choice([0, 0, 9])
        asked, reply = f"Where is order {rng.randrange(turns)}?", f"It left on day {at}."
        who = {"user_id": user, "session_id": f"s{at // 30}", "version": "v2"}
        template = f"You are the assistant of a shop.\n{'User: ' * labelled}{asked}"
        name, given = rng.choice(
            [
                ("chat", asked),
                ("prompt", template),
                (
                    "handle",
                    {"args": ["Be brief now.", asked, f"In {rng.choice('AB')} town"], "kwargs": {}},
                ),
                ("handle", {"args": ["Be brief now.", asked, "none"], "kwargs": {}}),
                ("cut", '[{"role": "user", "content": "Whe'),
            ]
        )
        trace = {"id": f"t{at}", "timestamp": _time(second), "name": name, "input": given}
        traces += [trace | who | {"output": reply}] * rng.choice([1, 1, 2])
        found = rng.choice([[], ["Likes tea."], None, "Nothing."])
        inside = {"trace_id": f"t{at + rng.choice([0, 0, 0, turns])}", "id": f"o{at}"}
        traces.append(inside | {"type": "RETRIEVER", "start_time": _time(second), "output": found})
        traces.append(inside | {"name": "stars", "value": rng.randint(1, 5), "source": "API"})
        traces += [row(f"Plain {at}", _time(second))] * (rng.random() < 0.2)

        history = histories.setdefault(user, [{"role": "system", "content": "Help."}])
        history.append({"role": "user", "content": asked})
        call = who | {"call_type": "completion", "end_user": user}
        call |= {"session_id": f"r{at}"} if made_up else {}
        for again in range(rng.choice([1, 1, 2])):
            said = {"messages": [*history], "response": f"{reply} ({again})"}
            requests.append(call | said | {"start_time": _time(second + again)})
        history.append({"role": "assistant", "content": reply})
        job = [{"role": "system", "content": "Extract facts."}, {"role": "user", "content": asked}]
        said = {"messages": job, "response": json.dumps({"facts": []})}
        requests.append(call | said | {"start_time": _time(second + 3)})
        if len(history) > 8:
            del histories[user]
    rng.shuffle(traces), rng.shuffle(requests)
    parts = traces[::2], traces[1::2], requests
    return [jsonl(folder / f"{at}.jsonl", part) for at, part in enumerate(parts)]
