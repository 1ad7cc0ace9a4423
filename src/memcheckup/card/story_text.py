"""A case's story in a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from memcheckup.card import wording
from memcheckup.card.evidence import Row, is_retired
from memcheckup.card.story import Explanation, Said, Story, Thread

_LONGEST_TEXT = 600
_COLOURS = {"pass": "bold green", "fail": "bold red", "error": "bold yellow"}
_ARMS = {
    "baseline": "with no memory",
    "memory": "with the system's memory",
    "oracle": "with the gold facts",
    "ablated": "without the needed memories",
}
_ANSWERS = {True: "yes", False: "no", None: "not seen"}


class _Line(NamedTuple):
    depth: int
    words: str
    style: str = ""


Lines = Iterator[_Line]


def render(explanation: Explanation, console: Console) -> None:
    """Prints `Text` only, which Rich never reads as markup or emoji codes."""
    for depth, words, style in _lines(explanation):
        encoded = wording.plain(words).encode(console.encoding, "backslashreplace")
        text = Text(encoded.decode(console.encoding), style)
        width = max(20, console.width - 2 * depth - 2)
        # In a pipe each item keeps to one line, for grep.
        for row, part in enumerate(text.wrap(console, width) if console.is_terminal else [text]):
            console.print(Text("  " * (depth + bool(row))) + part, soft_wrap=True)


def _lines(explanation: Explanation) -> Lines:
    for at, story in enumerate(explanation.stories):
        yield from [_Line(0, "")] if at else []
        yield from _story(explanation, story)
    if explanation.notes:
        yield from (_Line(0, ""), _Line(0, f"Note: {' '.join(explanation.notes)}", "yellow"))


def _story(explanation: Explanation, story: Story) -> Lines:
    row, report = story.rows[0], explanation.steps[story.step]
    name = f"{explanation.user}/{explanation.case}"
    yield _Line(0, f"{story.kind.capitalize()} {name} in {explanation.version}", "bold underline")
    yield _Line(1, f"Measured {wording.moment(report.time)}. Rows: {report.rows}", "dim")
    yield from (_Line(1, f"Note: {note}", "yellow") for note in story.notes)
    yield from _section("Asked", _asked(story, row) if story.kind in ("task", "query") else ())
    if story.kind in ("memory", "merge") and not (row["error"] or row["hidden"]):
        yield from _section("Memory", _merge(row) if story.kind == "merge" else _held(row))
    yield from _section("Cited turns", (_turn(turn, 1) for turn in story.sources))
    yield from _section("Stated and stored", (n for f in story.facts for n in _thread(f, row)))
    if story.kind == "task":
        yield from _repeats(story.rows)
    elif story.kind == "query" and not (row["error"] or row["hidden"]):
        yield from _section("Retrieved", _results(row))
        yield from _section("Scores", _scores(row))
    elif story.kind == "change" and not (row["error"] or row["hidden"]):
        yield from _section("Checks", _change(row))
    verdict = story.verdict.replace("_", " ")
    yield _Line(0, f"Verdict: {verdict}", _COLOURS.get(story.verdict, "bold"))
    yield _Line(1, story.reason)
    for label, words in (("Cause", story.cause), ("Layer", story.layer), ("Remedy", story.remedy)):
        if words:
            yield _Line(1, f"{label}: {words}")


def _section(title: str, body: Iterable[_Line]) -> Lines:
    if lines := list(body):
        yield from (_Line(0, title, "bold"), *lines)


def _quoted(text: str) -> str:
    return f'"{wording.clip(text, _LONGEST_TEXT)}"'


def _asked(story: Story, row: Row) -> Lines:
    yield _Line(1, _quoted(row["asked"]))
    if story.kind == "query":
        if row["reason"]:
            yield _Line(1, f"Why: {row['reason']}")
        return
    if row["options"]:
        yield _Line(1, f"Options: {', '.join(map(_quoted, row['options']))}")
    yield _Line(1, f"Expected: {' or '.join(map(_quoted, row['expected'])) or 'a decline'}")


def _turn(turn: Said, depth: int) -> _Line:
    where = f"{turn.time:%Y-%m-%d %H:%M}, turn {turn.id}"
    return _Line(depth, f"said by {turn.speaker or turn.role} ({where}): {_quoted(turn.text)}")


def _thread(fact: Thread, row: Row) -> Lines:
    marks = ["needed"] if fact.id in row.get("needs", ()) else []
    marks += [f"replaced by {fact.replaced_by}"] if fact.replaced_by else []
    marks += ["withdrawn"] if fact.withdrawn else []
    name = f"{fact.id} ({', '.join(marks)})" if marks else fact.id
    # An evidence turn is its own statement.
    quoted = any(turn.id == fact.id and turn.text in fact.statement for turn in fact.turns)
    yield _Line(1, name if quoted else f"{name}: {_quoted(fact.statement)}")
    yield from (_turn(turn, 2) for turn in fact.turns)
    for memory in fact.memories or ():
        tense = "stored" if fact.id in memory["states"] else "stored as past"
        marks = [*_standing(memory), f"judge: {memory['judge']}"]
        yield _Line(2, f"{tense} ({'; '.join(marks)}): {_quoted(memory['text'])}")
    if fact.memories == ():
        yield _Line(2, "no memory states it", "yellow")
    elif fact.memories is None and fact.id in (row.get("missing") or ()):
        yield _Line(2, "no active memory states it", "yellow")
    for memory in fact.citing:
        marks = _standing(memory)
        yield _Line(2, f"only cites its turn ({'; '.join(marks)}): {_quoted(memory['text'])}")


def _standing(memory: Row) -> list[str]:
    marks = [f"id {memory['id']}"]
    if memory["retired_at"]:
        marks.append(f"retired {memory['retired_at']:%Y-%m-%d %H:%M}")
    if memory["superseded_by"] is not None:
        marks.append(f"superseded by {memory['superseded_by']}")
    if "active" in memory and not is_retired(memory):
        marks.append("active")
    if memory["merged_from"]:
        marks.append(f"merged from {', '.join(memory['merged_from'])}")
    return marks


def _held(memory: Row) -> Lines:
    yield _Line(1, _quoted(memory["text"]))
    yield _Line(1, "; ".join([*_standing(memory), f"judge: {memory['judge']}"]), "dim")


def _merge(row: Row) -> Lines:
    yield _Line(1, f"{_quoted(row['text'])} (id {row['id']})")
    yield from (_Line(1, f"made from: {_quoted(text)}") for text in row["originals"])
    yield from (_Line(1, f"in conflict: {_quoted(text)}") for text in row["conflicting"])


def _change(row: Row) -> Lines:
    yield _Line(1, f"the new value is stored: {_ANSWERS[row['new_held']]}")
    yield _Line(1, f"the old value is not served: {_ANSWERS[not row['old_served']]}")
    yield from (_Line(2, f"served: {_quoted(text)}") for text in row["old_served"])
    yield _Line(1, f"it is kept, with the time it was retired: {_ANSWERS[row['old_auditable']]}")
    yield _Line(1, f"it points to its successor: {_ANSWERS[row['old_linked']]}")


def _results(row: Row) -> Lines:
    if row.get("access") == "own":
        yield _Line(1, "The agent keeps its own memory, and does not show what it retrieves.")
    elif (look_ups := row.get("look_ups")) is None:
        yield from _hits(row["results"], 1)
    elif not look_ups:
        yield _Line(1, "The agent looked nothing up.", "yellow")
    else:
        start = 0
        for at, (query, size) in enumerate(zip(look_ups, row["look_up_sizes"], strict=True), 1):
            yield _Line(1, f"look-up {at}: {_quoted(query)}")
            yield from _hits(row["results"][start : start + size], 2)
            start += size
    served = {fact for hit in row["results"] for fact in hit["states"]}
    if row["results"] and (lacking := [fact for fact in row["needs"] if fact not in served]):
        yield _Line(1, f"not among them: {', '.join(lacking)}", "yellow")


def _hits(hits: Sequence[Row], depth: int) -> Lines:
    if not hits:
        yield _Line(depth, "nothing", "yellow")
    for rank, hit in enumerate(hits, 1):
        marks = _standing(hit)
        marks += [] if hit["score"] is None else [f"score {hit['score']:.3g}"]
        marks += [f"states {', '.join(hit['states'])}"] if hit["states"] else []
        marks += [f"judge: {hit['judge']}"] if hit["states"] else []
        marks += ["outdated"] if hit["stale"] else []
        marks += ["cut at the token budget"] if hit["cut"] else []
        marks += [f"leaked from {hit['leaked_from']}"] if hit["leaked_from"] else []
        style = "yellow" if hit["stale"] or hit["leaked_from"] else ""
        yield _Line(depth, f"{rank}. {_quoted(hit['text'])} ({'; '.join(marks)})", style)


def _scores(row: Row) -> Lines:
    names = {"recall": "recall", "precision": "precision", "ndcg": "NDCG"}
    scores = [f"{name} {row[key]:.2f}" for key, name in names.items() if row[key] is not None]
    scores += [f"K = {row['k']}", wording.count(row["tokens"], "token")]
    scores += [] if row["latency_ms"] is None else [f"{row['latency_ms']:,.1f} ms"]
    yield _Line(1, ", ".join(scores))


def _repeats(rows: Sequence[Row]) -> Lines:
    shown: list[_Line] = []
    for row in rows:
        which = f", repeat {row['repeat'] + 1} of {len(rows)}" if len(rows) > 1 else ""
        trouble = row["error"] or row["hidden"]
        # A search that failed returned no results, which is not the same as an empty list.
        found = list(_results(row)) if row["results"] or not trouble else []
        if found and found != shown:
            yield from _section(f"Retrieved{which if row.get('access') == 'tool' else ''}", found)
            shown = found
        replies = [line for arm in _ARMS if row[arm] for line in _reply(row, arm)]
        if trouble and len(rows) > 1:
            replies.append(_Line(1, f"not scored: {trouble}", "yellow"))
        yield from _section(f"Replies{which}", replies)
        if row["kind"] == "needs memory" and not trouble:
            title = f"Strict success{which}: {_ANSWERS[row['strict']]}"
            yield from _section(title, _parts(row, len(rows) > 1))


def _reply(row: Row, arm: str) -> Lines:
    reply = row[arm]
    kind = "" if reply["kind"] == "wrong" else f"{reply['kind']}; "
    grade = f"{'right' if reply['right'] else 'wrong'} ({kind}judge: {reply['judge']})"
    yield _Line(1, f"{_ARMS[arm]}: {_quoted(reply['text'])} is {grade}")
    if arm == "baseline" or reply["grounds"] is None:
        return
    hits = row["results"]
    if arm == "ablated":
        hits = [hit for hit in hits if not set(hit["states"]) & set(row["needs"])]
    context = row["needs"] if arm == "oracle" else [_quoted(hit["text"]) for hit in hits]
    cited = [each for at, each in enumerate(context) if at in reply["grounds"]]
    yield _Line(2, f"grounds: {', '.join(cited) or 'none'}", "dim")


def _parts(row: Row, repeated: bool) -> Lines:
    injected = row["access"] == "prompt"
    consulted = "left out, as memory is injected" if injected else _ANSWERS[row["consulted"]]
    yield _Line(1, f"the decision is right: {_ANSWERS[row['memory']['right']]}")
    yield _Line(1, f"the store is in the right state: {_ANSWERS[row['store_right']]}")
    yield _Line(1, f"memory was consulted: {consulted}")
    yield _Line(1, f"every needed fact is among the grounds: {_ANSWERS[row['grounded']]}")
    for name in ("luck", "cause"):
        if repeated and row[name]:
            yield _Line(1, f"{name}: {row[name]}", "yellow")
