"""Finding one case in the store, and gathering all that its story needs."""

from collections.abc import Mapping

import polars as pl

from memcheckup.assets.health_card.explain import story
from memcheckup.assets.health_card.explain.story import KINDS, Explanation, Story
from memcheckup.assets.health_card.explain.verdicts import case_verdict
from memcheckup.assets.offline.evidence import Evidence, Row
from memcheckup.assets.offline.results import StepResult, read_steps
from memcheckup.assets.project import Project
from memcheckup.display import wording
from memcheckup.errors import InputError, suggest
from memcheckup.lang import N_, join
from memcheckup.metrics.measures import SCORED, Tables
from memcheckup.resources.store import storage
from memcheckup.resources.store.attempts import Attempt
from memcheckup.resources.store.storage import StorePath
from memcheckup.schema.rows import MESSAGES, first_sentence, why_unscored
from memcheckup.steps import OFFLINE_STEPS, TITLES, Step

Steps = Mapping[Step, StepResult]
_MOST_LISTED = 25
_NOT_SHOWN = N_("What was stored cannot be shown.")
_OTHER_SYSTEM = N_("What was stored cannot be shown: the write step ran on another system.")
_OTHER_SUITE = N_("What was stored cannot be shown: the write step ran on another suite.")
_NO_SUITE = N_("The store's copy of the suite is gone or damaged, so the turns cannot be shown.")


class UnknownCase(InputError):
    """No offline case has that name."""


def explain(project: Project, version: str, name: str) -> Explanation:
    steps = read_steps(project, version)
    user, case = _find(version, steps, name)
    stories = [
        _story(project, steps, step, table, rows)
        for table in KINDS
        for step, result in steps.items()
        if table in result.attempt.tables
        and len(rows := result.attempt.tables[table].filter(user=user, case=case))
    ]
    return Explanation(
        version=version,
        user=user,
        case=case,
        steps={step: result.report for step, result in steps.items()},
        stories=tuple(stories),
        notes=tuple(filter(None, (_why_no_rows(steps, step) for step in OFFLINE_STEPS))),
    )


def _find(version: str, steps: Steps, name: str) -> tuple[str, str]:
    """The user and the case. Either id may hold a slash, so the name is never split."""
    known = dict.fromkeys(
        pair
        for result in steps.values()
        for table, rows in result.attempt.tables.items()
        if table in KINDS
        for pair in rows.select("user", "case").iter_rows()
    )
    whole = {pair: wording.plain("/".join(pair)) for pair in known}
    typed = wording.plain(name)
    found = [pair for pair in known if "/".join(pair) == name]
    found = found or [pair for pair in known if whole[pair] == typed]
    found = found or [pair for pair in known if wording.plain(pair[1]) == typed]
    if len(found) == 1:
        return found[0]
    if found:
        names = [whole[pair] for pair in found]
        listed = ", ".join(names[:_MOST_LISTED]) + (", …" if len(names) > _MOST_LISTED else "")
        raise InputError(f"{len(found)} users have a case '{name}'. Name one of: {listed}.")
    gaps = [gap for step in OFFLINE_STEPS if (gap := _why_no_rows(steps, step))]
    if not known:
        gaps = gaps if steps else []
        words = [f"{version} has no stored cases.", *gaps, f"Run `memcheckup run {version}`."]
        raise UnknownCase(" ".join(words))
    theirs = [whole[pair] for pair in known if pair[0] == name]
    bare = [case for _, case in known]
    hint = suggest(name, set(theirs or (whole.values() if "/" in name else bare)))
    # Such a note may say that only a sample of the tasks was set.
    gaps += steps["tasks"].report.notes if "tasks" in steps else ()
    raise UnknownCase(" ".join([f"{version} has no case '{name}'.", hint, *gaps]))


def _why_no_rows(steps: Steps, step: Step) -> str | None:
    if step not in steps:
        return N_("{step} has not been run.", step=TITLES[step])
    if not steps[step].attempt.done:
        why = wording.sentence_message(steps[step].report.reason or "")
        return N_("{step} has no rows: {why}", step=TITLES[step], why=why)
    return None


def _story(project: Project, steps: Steps, step: Step, table: str, found: pl.DataFrame) -> Story:
    kind, rows, attempt = KINDS[table], found.to_dicts(), steps[step].attempt
    user, report = rows[0]["user"], steps[step].report
    notes: list[str] = (
        [join((N_("This result is stale."), report.reason))] if report.state == "stale" else []
    )
    # A retrieval step that ran without the write step lists the memories itself.
    listing, written, caveat = _listing(attempt.tables, user), None, None
    if step == "write" or listing is None or listing.is_empty():
        written, caveat = _written(steps, attempt)
        listing = _listing(written or {}, user)
    stored = None
    if listing is not None and len(listing.filter(SCORED)) == len(listing):
        stored = listing.drop(MESSAGES).to_dicts()
    elif listing is not None and step != "write":
        why = first_sentence(listing, "error") or first_sentence(listing, "hidden") or ""
        caveat = join((_NOT_SHOWN, wording.sentence_message(why)))
    assert attempt.basis is not None
    suite = project.store.root / "suites" / attempt.basis.suite_hash
    turns = _of_user(suite / "turns.parquet", user)
    # A merge's row leaves it to its memory's to say which facts it states.
    own = next((m for m in stored or () if m["case"] == rows[0]["case"]), rows[0])
    about = own if kind == "merge" else rows[0]
    facts = story.fact_histories(
        about, kind, _of_user(suite / "facts.parquet", user), turns, stored
    )
    notes += [caveat] if caveat and facts else []
    notes += [] if turns else [_NO_SUITE]
    evidence: dict[Step, Tables] = {"write": written} if written else {}
    evidence[step] = {**attempt.tables, table: found}
    return Story(
        **dict(case_verdict(kind, rows, Evidence(evidence))),
        kind=kind,
        step=step,
        facts=facts,
        sources=story.suite_turns(rows[0].get("sources", ()), turns),
        rows=tuple(found.drop(MESSAGES).to_dicts()),
        troubles=tuple(map(why_unscored, rows)),
        notes=tuple(notes),
    )


def _listing(tables: Tables, user: str) -> pl.DataFrame | None:
    return tables["memories"].filter(user=user) if "memories" in tables else None


def _written(steps: Steps, attempt: Attempt) -> tuple[Tables | None, str | None]:
    """The write step's tables, if they are about the same system and suite, and any warning."""
    if gap := _why_no_rows(steps, "write"):
        return None, join((_NOT_SHOWN, gap))
    write = steps["write"].attempt
    ours, theirs = ((a.start.fingerprint, a.basis and a.basis.suite_hash) for a in (attempt, write))
    if ours != theirs:
        return None, _OTHER_SYSTEM if ours[0] != theirs[0] else _OTHER_SUITE
    if (write.start.record or write.start.run_id) == (attempt.start.record or attempt.start.run_id):
        return write.tables, None
    when = wording.moment(write.start.measured)
    return write.tables, N_(
        "The stored memories are those of another run ({time}), and may differ.", time=when
    )


def _of_user(path: StorePath, user: str) -> list[Row]:
    try:
        return storage.read_table(path).filter(user=user).to_dicts()
    except (OSError, storage.Unreadable):
        return []
