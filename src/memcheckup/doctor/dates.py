"""Checks that memories carry the date of their session, and not the date of the run."""

from datetime import UTC, datetime, timedelta

from memcheckup.doctor import probes
from memcheckup.doctor.examination import Examination
from memcheckup.doctor.findings import CheckResult

_TIMES = (probes.FIRST, probes.SECOND)
# Turns may be stamped a second or a minute apart.
_SAME = timedelta(minutes=15)
_DAY = timedelta(days=1)
_CURE = "Store session.time with each memory, and return that as created_at."
_CURE_BY_MAPPING = "Send {time} in `add`, and point fields.created_at at where it is kept."


def judge(exam: Examination) -> CheckResult:
    """Judge the dates on the memories that were returned so far."""
    users, today = (exam.main, exam.neighbour), datetime.now(UTC)
    memories = [memory for user in users for memory in exam.seen(user)]
    # Others may be notes that the system made for itself, or a stranger's.
    known = [m for m in memories if any(p.is_in(m.text) for user in users for p in user.probes)]
    memories = known or memories
    mapped = exam.entry.system in ("http", "mcp") and exam.entry.options.keys() & {
        "add",
        "preset",
    }
    cure = _CURE_BY_MAPPING if mapped else _CURE
    if not memories:
        if exam.lacks >= {"search", "memories"}:
            return CheckResult("not_measured", "The system shows no memories.")
        return CheckResult(
            "inconclusive", "No memory could be read.", "Mend the fault above first."
        )
    times = [memory.created_at for memory in memories if memory.created_at]
    written = f"sessions of {probes.FIRST:%B %Y}"
    if any(abs(time - today) <= _DAY for time in times):
        return CheckResult(
            "fail", f"Dates are replaced by today's: {written} came back as new.", cure
        )
    for memory in memories:
        if any(spelling in memory.text for spelling in _spellings(today)):
            text = f"Dates are replaced by today's, in the text: {exam.quote(memory.text)}."
            return CheckResult("fail", text, "Date the text by session.time, and not by the clock.")
    if wrong := [time for time in times if abs(_offset(time)) > _DAY]:
        text = f"Dates are wrong: {written} came back dated {wrong[0]:%Y-%m-%d}."
        return CheckResult("fail", text, f"{cure} Check its unit and format.")
    if not times:
        text = "Memories have no dates, so the agent cannot prefer the later of two."
        return CheckResult("not_measured", text, cure)
    text = "Memories bear the dates of their sessions."
    found = [memory for user in users for memory in exam.seen(user, "search")]
    if found and not any(memory.created_at for memory in found):
        return CheckResult("pass", f"{text} But search results have none.", "Return it there too.")
    if any(m.retired_at and abs(m.retired_at - today) <= _DAY for m in memories):
        advice = "Set it to the time of the session that outdates the memory."
        return CheckResult("pass", f"{text} But retired_at is today's.", advice)
    # A store that keeps only the day gives midnight.
    if shifted := [t for t in times if abs(_offset(t)) > _SAME and (t.hour, t.minute) != (0, 0)]:
        hours = _offset(shifted[0]) / timedelta(hours=1)
        advice = "Keep the time zone. A time that has none is read as UTC."
        return CheckResult("pass", f"{text} But their times are off by {hours:+.1f} hours.", advice)
    return CheckResult("pass", text)


def _offset(time: datetime) -> timedelta:
    """How far `time` is from the nearest session's time."""
    return min((time - written for written in _TIMES), key=abs)


def _spellings(today: datetime) -> list[str]:
    """Ways to write today's date. Yesterday and tomorrow count too, because of time zones."""
    return [
        spelling
        for day in (today - _DAY, today, today + _DAY)
        for spelling in (
            f"{day:%Y-%m-%d}",
            f"{day:%Y/%m/%d}",
            f"{day:%B} {day.day}, {day.year}",
            f"{day.day} {day:%B %Y}",
            f"{day.year}年{day.month}月{day.day}日",
        )
    ]
