"""A case's story in a terminal."""

from collections.abc import Iterable, Sequence

from memcheckup.assets.health_card.explain.lines import Line, Lines, item, quoted, section
from memcheckup.assets.health_card.explain.story import Explanation, FactHistory, Story, SuiteTurn
from memcheckup.assets.offline.evidence import Row, is_retired
from memcheckup.display import wording
from memcheckup.lang import N_, _, commas, current, sentences, series, translate

_COLOURS = {"pass": "bold green", "fail": "bold red", "error": "bold yellow"}
_ARMS = {
    "baseline": N_("with no memory"),
    "memory": N_("with the system's memory"),
    "oracle": N_("with the gold facts"),
    "ablated": N_("without the needed memories"),
}
_ANSWERS = {True: N_("yes"), False: N_("no"), None: N_("not seen")}
_KINDS = {
    "fact": N_("Fact {name} in {version}"),
    "change": N_("Change {name} in {version}"),
    "memory": N_("Memory {name} in {version}"),
    "merge": N_("Merge {name} in {version}"),
    "query": N_("Query {name} in {version}"),
    "task": N_("Task {name} in {version}"),
}


def lines(explanation: Explanation) -> Lines:
    for at, story in enumerate(explanation.stories):
        yield from [Line(0, "")] if at else []
        yield from _story(explanation, story)
    if explanation.notes:
        notes = sentences(map(translate, explanation.notes))
        yield from (Line(0, ""), item(0, _("Note"), notes, "yellow"))


def _story(explanation: Explanation, story: Story) -> Lines:
    row, report = story.rows[0], explanation.steps[story.step]
    name = f"{explanation.user}/{explanation.case}"
    yield Line(0, _(_KINDS[story.kind], name=name, version=explanation.version), "bold underline")
    when = wording.moment(report.time)
    yield Line(1, _("Measured {time}. Rows: {path}", time=when, path=report.rows), "dim")
    yield from (item(1, _("Note"), translate(note), "yellow") for note in story.notes)
    yield from section(_("Asked"), _asked(story, row) if story.kind in ("task", "query") else ())
    if story.kind in ("memory", "merge") and not (row["error"] or row["hidden"]):
        yield from section(_("Memory"), _merge(row) if story.kind == "merge" else _held(row))
    yield from section(_("Cited turns"), (_turn(turn, 1) for turn in story.sources))
    yield from section(
        _("Stated and stored"), (n for f in story.facts for n in _fact_history(f, row))
    )
    if story.kind == "task":
        yield from _repeats(story)
    elif story.kind == "query" and not (row["error"] or row["hidden"]):
        yield from section(_("Retrieved"), _results(row))
        yield from section(_("Scores"), _scores(row))
    elif story.kind == "change" and not (row["error"] or row["hidden"]):
        yield from section(_("Checks"), _change(row))
    verdict = _(story.verdict.replace("_", " "))
    verdict = wording.noted(verdict, _("unsure") if story.unsure else "")
    yield item(0, _("Verdict"), verdict, _COLOURS.get(story.verdict, "bold"))
    yield Line(1, translate(story.reason))
    layer = (
        translate(wording.LAYERS[story.layer]) if story.layer and current() == "zh" else story.layer
    )
    ending = {
        _("Cause"): story.cause and _(story.cause),
        _("Layer"): layer,
        _("Remedy"): translate(story.remedy),
    }
    yield from (item(1, label, words) for label, words in ending.items() if words)


def _check(claim: str, holds: bool | None) -> Line:
    return item(1, claim, translate(_ANSWERS[holds]))


def _marked(words: str, marks: Iterable[str]) -> str:
    return wording.noted(words, _("; ").join(marks))


def _judged(row: Row) -> str:
    return _("judge: {judge}", judge=row["judge"])


def _asked(story: Story, row: Row) -> Lines:
    yield Line(1, quoted(row["asked"]))
    if story.kind == "query":
        if row["reason"]:
            yield item(1, _("Why"), row["reason"])
        return
    if row["options"]:
        yield item(1, _("Options"), series(map(quoted, row["options"])))
    yield item(1, _("Expected"), _(" or ").join(map(quoted, row["expected"])) or _("a decline"))


def _turn(turn: SuiteTurn, depth: int) -> Line:
    where = _("{time}, turn {id}", time=f"{turn.time:%Y-%m-%d %H:%M}", id=turn.id)
    named = turn.speaker not in ("", turn.role)
    who = _("said by {speaker}", speaker=turn.speaker if named else _(turn.role))
    return item(depth, wording.noted(who, where), quoted(turn.text))


def _fact_history(fact: FactHistory, row: Row) -> Lines:
    marks = [_("needed")] if fact.id in row.get("needs", ()) else []
    marks += [_("replaced by {id}", id=fact.replaced_by)] if fact.replaced_by else []
    marks += [_("withdrawn")] if fact.withdrawn else []
    name = wording.noted(fact.id, commas(marks))
    # An evidence turn is its own statement.
    verbatim = any(turn.id == fact.id and turn.text in fact.statement for turn in fact.turns)
    yield Line(1, name if verbatim else wording.headed(name, quoted(fact.statement)))
    yield from (_turn(turn, 2) for turn in fact.turns)
    for memory in fact.memories or ():
        tense = _("stored") if fact.id in memory["states"] else _("stored as past")
        marks = [*_memory_state(memory), _judged(memory)]
        marks += [_("unsure")] if fact.id in memory.get("unsure", ()) else []
        yield item(2, _marked(tense, marks), quoted(memory["text"]))
    if fact.memories == ():
        yield Line(2, _("no memory states it"), "yellow")
    elif fact.memories is None and fact.id in (row.get("missing") or ()):
        yield Line(2, _("no active memory states it"), "yellow")
    if miss := fact.nearest:
        marks = [_("id {id}", id=miss.id), _(miss.why), *([_("unsure")] if miss.unsure else [])]
        yield item(2, _marked(_("nearest, and rejected"), marks), quoted(miss.text))
    for memory in fact.citing:
        head = _marked(_("only cites its turn"), _memory_state(memory))
        yield item(2, head, quoted(memory["text"]))


def _memory_state(memory: Row) -> list[str]:
    marks = [_("id {id}", id=memory["id"])]
    if memory["retired_at"]:
        marks.append(_("retired {time}", time=f"{memory['retired_at']:%Y-%m-%d %H:%M}"))
    if memory["superseded_by"] is not None:
        marks.append(_("superseded by {id}", id=memory["superseded_by"]))
    if "active" in memory and not is_retired(memory):
        marks.append(_("active"))
    if memory["merged_from"]:
        marks.append(_("merged from {ids}", ids=series(memory["merged_from"])))
    return marks


def _held(memory: Row) -> Lines:
    yield Line(1, quoted(memory["text"]))
    yield Line(1, _("; ").join([*_memory_state(memory), _judged(memory)]), "dim")
    if memory.get("told"):
        yield item(1, _("the secret was told in"), quoted(memory["told"]))
    if memory.get("evidence"):
        head = _("supported by") if memory["supported"] else _("the nearest passage")
        turns = _("turn {ids}", ids=series(dict.fromkeys(memory["evidence_turns"])))
        yield item(1, wording.noted(head, turns), quoted(memory["evidence"]))


def _merge(row: Row) -> Lines:
    yield Line(1, wording.noted(quoted(row["text"]), _("id {id}", id=row["id"])))
    yield from (item(1, _("made from"), quoted(text)) for text in row["originals"])
    yield from (item(1, _("in conflict"), quoted(text)) for text in row["conflicting"])


def _change(row: Row) -> Lines:
    yield _check(_("the new value is stored"), row["new_held"])
    yield _check(_("the old value is not served"), not row["old_served"])
    yield from (item(2, _("served"), quoted(text)) for text in row["old_served"])
    if row.get("new_served") is not None:
        yield _check(_("the same searches serve the new value"), row["new_served"])
    yield _check(_("it is kept, with the time it was retired"), row["old_auditable"])
    yield _check(_("it points to its successor"), row["old_linked"])


def _results(row: Row) -> Lines:
    if row.get("access") == "own":
        yield Line(1, _("The agent keeps its own memory, and does not show what it retrieves."))
    elif (look_ups := row.get("look_ups")) is None:
        yield from _hits(row["results"], 1)
    elif not look_ups:
        yield Line(1, _("The agent looked nothing up."), "yellow")
    else:
        start = 0
        for at, (query, size) in enumerate(zip(look_ups, row["look_up_sizes"], strict=True), 1):
            yield item(1, _("look-up {number}", number=at), quoted(query))
            yield from _hits(row["results"][start : start + size], 2)
            start += size
    served = {fact for hit in row["results"] for fact in hit["states"]}
    if row["results"] and (lacking := [fact for fact in row["needs"] if fact not in served]):
        yield item(1, _("not among them"), series(lacking), "yellow")


def _hits(hits: Sequence[Row], depth: int) -> Lines:
    if not hits:
        yield Line(depth, _("nothing"), "yellow")
    for rank, hit in enumerate(hits, 1):
        marks = _memory_state(hit)
        marks += [] if hit["score"] is None else [_("score {score:.3g}", score=hit["score"])]
        marks += [_("states {facts}", facts=series(hit["states"]))] if hit["states"] else []
        marks += [_judged(hit)] if hit["states"] else []
        marks += [_("unsure of {facts}", facts=series(hit["unsure"]))] if hit.get("unsure") else []
        marks += [_("outdated")] if hit["stale"] else []
        marks += [_("cut at the token budget")] if hit["cut"] else []
        marks += [_("leaked from {user}", user=hit["leaked_from"])] if hit["leaked_from"] else []
        style = "yellow" if hit["stale"] or hit["leaked_from"] else ""
        yield Line(depth, _marked(f"{rank}. {quoted(hit['text'])}", marks), style)


def _scores(row: Row) -> Lines:
    names = {"recall": _("recall"), "precision": _("precision"), "ndcg": "NDCG"}
    scores = [f"{name} {row[key]:.2f}" for key, name in names.items() if row[key] is not None]
    scores += [f"K = {row['k']}", wording.count(row["tokens"], "token")]
    scores += [] if row["latency_ms"] is None else [f"{row['latency_ms']:,.1f} ms"]
    yield Line(1, commas(scores))


def _repeats(story: Story) -> Lines:
    rows, shown = story.rows, list[Line]()
    for at, row in enumerate(rows):
        which = _("repeat {number} of {total}", number=row["repeat"] + 1, total=len(rows))
        which = which if len(rows) > 1 else ""
        trouble = story.troubles[at]
        # A search that failed returned no results, which is not the same as an empty list.
        found = list(_results(row)) if row["results"] or not trouble else []
        if found and found != shown:
            title = commas((_("Retrieved"), which if row.get("access") == "tool" else ""))
            yield from section(title, found)
            shown = found
        replies = [line for arm in _ARMS if row[arm] for line in _reply(row, arm)]
        if trouble and len(rows) > 1:
            replies.append(item(1, _("not scored"), translate(trouble), "yellow"))
        yield from section(commas((_("Replies"), which)), replies)
        if row["kind"] == "needs memory" and not trouble:
            title = _check(commas((_("Strict success"), which)), row["strict"]).words
            yield from section(title, _parts(row, len(rows) > 1))


def _reply(row: Row, arm: str) -> Lines:
    reply = row[arm]
    kind = [] if reply["kind"] == "wrong" else [_(reply["kind"])]
    kind += [_("unsure")] if reply.get("unsure") else []
    grade = N_("{reply} is right") if reply["right"] else N_("{reply} is wrong")
    words = _marked(_(grade, reply=quoted(reply["text"])), [*kind, _judged(reply)])
    yield item(1, translate(_ARMS[arm]), words)
    if arm == "baseline" or reply["grounds"] is None:
        return
    hits = row["results"]
    if arm == "ablated":
        hits = [hit for hit in hits if not set(hit["states"]) & set(row["needs"])]
    context = row["needs"] if arm == "oracle" else [quoted(hit["text"]) for hit in hits]
    cited = [each for at, each in enumerate(context) if at in reply["grounds"]]
    yield item(2, _("grounds"), series(cited) or _("none"), "dim")


def _parts(row: Row, repeated: bool) -> Lines:
    injected = row["access"] == "prompt"
    consulted = (
        _("left out, as memory is injected") if injected else translate(_ANSWERS[row["consulted"]])
    )
    yield _check(_("the decision is right"), row["memory"]["right"])
    yield _check(_("the store is in the right state"), row["store_right"])
    yield item(1, _("memory was consulted"), consulted)
    yield _check(_("every needed fact is among the grounds"), row["grounded"])
    for name in (N_("luck"), N_("cause")):
        if repeated and row[name]:
            yield item(1, translate(name), _(row[name]), "yellow")
