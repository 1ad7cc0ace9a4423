"""How figures, pass lines and statuses are written. Every format and every alert uses these.

A function that returns `str` writes in the current language. One that returns a `Message` is for
code that measures. The constants are messages.
"""

import math
import shlex
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Literal

from memcheckup.lang import (
    N_,
    Message,
    _,
    bilingual,
    commas,
    current,
    edit,
    join,
    plural,
    sentences,
    translate,
)
from memcheckup.metrics.declaration import Metric, Unit
from memcheckup.schema.card import FailingCase, MetricResult, PassLine, Status
from memcheckup.steps import TITLES, Layer, Step

NOT_MEASURED = N_("not measured")
NOT_SEEN = N_("not seen")
STAND_IN = N_(
    "The tasks were done by the embedded agent, a small local model that stands in "
    "for yours. Task figures show what the memory makes possible, not what your "
    "own agent scores."
)
LAYERS: dict[Layer, str] = {
    "write": N_("the write layer"),
    "retrieval": N_("the retrieval layer"),
    "agent": N_("the agent"),
    "online": N_("the live service"),
}
_COUNTS = {
    "case": plural("{n:,} case", "{n:,} cases"),
    "error": plural("{n:,} error", "{n:,} errors"),
    "flag": plural("{n:,} flag", "{n:,} flags"),
    "task": plural("{n:,} task", "{n:,} tasks"),
    "token": plural("{n:,} token", "{n:,} tokens"),
    "week": plural("{n:,} week", "{n:,} weeks"),
}
_STOPS = tuple(".!?。！？")


@dataclass(frozen=True)
class _Style:
    decimals: int
    suffix: str = ""
    scale: int = 1


_STYLES: dict[Unit, _Style] = {
    "share": _Style(1, "%", 100),
    "points": _Style(1, N_(" pts"), 100),
    "score": _Style(3),
    "ms": _Style(0, " ms"),
    "tokens": _Style(0),
    "count": _Style(0),
    "turns": _Style(2),
    "per_100": _Style(2),
    "bits": _Style(2, N_(" bits")),
    "number": _Style(2),
}


@dataclass(frozen=True)
class Mark:
    """A status as a symbol and a word, so that it never rests on colour."""

    kind: Status | Literal["warning", "flag"]
    symbol: str
    message: str

    @property
    def word(self) -> str:
        return translate(self.message)

    def __str__(self) -> str:
        return f"{self.symbol} {self.word}".strip()


MARKS: dict[str, Mark] = {
    each.kind: each
    for each in (
        Mark("pass", "✓", N_("pass")),
        Mark("fail", "✗", N_("fail")),
        Mark("inconclusive", "?", N_("inconclusive")),
        Mark("warning", "!", N_("warning")),
        Mark("flag", "⚑", N_("flag")),
        Mark("not_measured", "", ""),
        Mark("info", "", ""),
    )
}


def mark(reading: MetricResult) -> Mark:
    """The symbol and word for a metric's result."""
    if reading.blocking:
        return MARKS["inconclusive"]
    if reading.line and reading.line.warning and reading.status not in ("pass", "not_measured"):
        return MARKS["warning"]
    return MARKS[reading.status]


def figure(metric: Metric, value: float | None, line: PassLine | None = None) -> str:
    """The value with its unit. With a line, it has enough digits to show which side it is on."""
    if value is None or not math.isfinite(value):
        return translate(NOT_MEASURED)
    return _number(metric.unit, value, line) + _suffix(metric.unit)


def points(share: float) -> str:
    """A part of a share, in percentage points with no sign."""
    return _number("share", share) + _suffix("points")


def value(metric: Metric, reading: MetricResult) -> str:
    return figure(metric, reading.value, reading.line)


def with_control(metric: Metric, reading: MetricResult) -> str:
    """The value, and the control group's value if there is one."""
    control = _("control {value}", value=figure(metric, reading.control))
    return commas((value(metric, reading), "" if reading.control is None else control))


def interval(metric: Metric, low: float | None, high: float | None) -> str:
    return _span(metric.unit, low, high, signed=metric.unit == "points")


def change(
    metric: Metric,
    value: float | None,
    low: float | None,
    high: float | None,
    line: PassLine | None = None,
) -> str:
    """A difference between two values of the metric, with its interval."""
    if value is None or not math.isfinite(value):
        return translate(NOT_MEASURED)
    unit = "points" if metric.unit == "share" else metric.unit
    shown = _number(unit, value, line, signed=True) + _suffix(unit)
    span = _span(unit, low, high, signed=True)
    return noted(shown, span)


def against_control(reading: MetricResult) -> str:
    """How much better or worse than the control group, with the interval."""
    worse = reading.worsening
    if worse is None or worse.value is None or not math.isfinite(worse.value):
        return ""
    flip = -1 if worse.value < 0 else 1
    unit: Unit = "share" if reading.deviation is None else "number"
    times = 1 if reading.deviation is None else reading.deviation
    size = _number(unit, abs(worse.value) * times)
    if unit == "share":
        text = _("{size}% better", size=size) if flip < 0 else _("{size}% worse", size=size)
    else:
        text = _("{size} better", size=size) if flip < 0 else _("{size} worse", size=size)
    if worse.low is None or worse.high is None:
        return text
    low, high = sorted((flip * worse.low * times, flip * worse.high * times))
    return noted(text, _span(unit, low, high, signed=False))


def exact(metric: Metric, value: float) -> str:
    """A setting or an axis label, which is never rounded."""
    return _exact(metric.unit, value)


def line(metric: Metric, line: PassLine) -> str:
    """A pass line, such as "≥ 90%"."""
    parts = []
    if line.relative:
        margin = "" if line.max is None else _("margin {size}", size=_exact("share", line.max))
        if margin and metric.unit == "number":
            margin = _("margin {size:g} standard deviations", size=line.max)
        parts.append(noted(_("no worse than control"), margin))
    elif line.min is not None and line.max is not None and not (line.strict_min or line.strict_max):
        parts.append(_(" to ").join(dict.fromkeys(exact(metric, x) for x in (line.min, line.max))))
    else:
        if line.min is not None:
            parts.append(f"{'>' if line.strict_min else '≥'} {exact(metric, line.min)}")
        if line.max is not None:
            parts.append(f"{'<' if line.strict_max else '≤'} {exact(metric, line.max)}")
    text = _("{low} and {high}", low=parts[0], high=parts[1]) if parts[1:] else "".join(parts)
    return _("{line}, warning only", line=text) if line.warning else text


def label(metric: Metric, k: int | None) -> str:
    return translate(label_message(metric, k))


def label_message(metric: Metric, k: int | None) -> Message:
    labels = metric.label, metric.label_zh or metric.label
    return bilingual(*(it.replace("{k}", str(k or "K")) for it in labels))


def title(step: Step) -> str:
    return translate(TITLES[step])


def why(reading: MetricResult) -> str:
    """Why the result is not a plain pass or fail: its reason and its doubts, each once."""
    reason = reading.reason or ""
    parts = [reason, *(doubt for doubt in reading.doubts if doubt not in reason)]
    text = sentences(sentence(part) for part in dict.fromkeys(parts) if part.strip())
    if text or reading.missing is None:
        return text
    if reading.missing == "system":
        return _("The system cannot show it.")
    return _("No case calls for it.")


def sentence(text: str) -> str:
    """With a full stop, if it has none."""
    text = translate(text).strip()
    return text if text.endswith(_STOPS) else _("{text}.", text=text)


def sentence_message(text: str) -> Message:
    """As `sentence`, for an error, which may end in text that is not ours."""
    text = edit(text, str.strip) if text != text.strip() else text
    return join((text, "" if text.endswith(_STOPS) else "."), "plain")


def case(it: FailingCase) -> FailingCase:
    """With its messages in the current language."""
    lists = ("expected", "returned", "context")
    texts = {name: tuple(map(translate, getattr(it, name))) for name in lists}
    update = {"problem": translate(it.problem), "asked": translate(it.asked), **texts}
    return it.model_copy(update=update | {"remedy": it.remedy and translate(it.remedy)})


def case_in_short(it: FailingCase) -> str:
    """Its problem, and the memory that has it. `it` comes from `case`."""
    memory = it.returned[:1] if it.cause else ()
    return " ".join([it.problem, *(_('"{text}"', text=clip(text, 120)) for text in memory)])


def noted(text: str, note: str) -> str:
    """With the note, if there is one, in brackets."""
    return _("{text} ({note})", text=text, note=note) if note else text


def showing(some: int, total: int) -> str:
    return _("showing {some:,} of {total:,}", some=some, total=total)


def headed(head: str, text: str) -> str:
    """The text after a heading and a colon."""
    return _("{head}: {text}", head=head, text=text)


def count(number: int, noun: str) -> str:
    """The number with its noun, which is a key of `_COUNTS`."""
    return _(_COUNTS[noun], n=number)


def tallied(counts: Mapping[str, int]) -> Message:
    """Each name, which must be a message's id, with its count. The most common comes first."""
    ordered = sorted(counts.items(), key=lambda item: -item[1])
    each = (N_("{text} ({note})", text=N_(name), note=f"{n:,}") for name, n in ordered if n)
    return join(each, "series")


def money(amount: float) -> str:
    """In the currency of the prices. A small amount keeps two significant digits."""
    small = 0 < amount < 0.1
    return f"{amount:,.{1 - math.floor(math.log10(amount)) if small else 2}f}"


def listed(words: Sequence[str]) -> str:
    """A list with "and" before its last item."""
    return translate(join(words, "and"))


def explain(version: str, user: str, case_id: str) -> str:
    """The command that tells a case's whole story, safe to paste into a shell."""
    return command("explain", version, f"{user}/{case_id}")


def command(name: str, *words: str, options: Sequence[str] = ()) -> str:
    """One of our commands with its arguments, safe to paste into a shell."""
    if any(word.startswith("-") for word in words):
        return shlex.join(["memcheckup", name, *options, "--", *map(plain, words)])
    return shlex.join(["memcheckup", name, *map(plain, words), *options])


def moment(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if time.tzinfo else f"{time:%Y-%m-%d %H:%M}"


def day(when: date) -> str:
    """A date for the axis of a chart, without the year."""
    return f"{when.month}月{when.day}日" if current() == "zh" else f"{when:%b} {when.day}"


def plain(text: str) -> str:
    """One line, with control, escape and direction characters written out as `\\x1b` is."""
    return " ".join("".join(map(_harmless, text)).split())


def clip(text: str, limit: int) -> str:
    """At most `limit` characters, the last of them "…" if the text was cut."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def _harmless(character: str) -> str:
    # The two joiners are part of ordinary emoji and Persian. XML forbids U+FFFE and U+FFFF.
    if character in "\t\n\r\u200c\u200d":
        return character
    if unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in "\ufffe\uffff":
        return character.encode("unicode_escape").decode()
    return character


def _scaled(unit: Unit, value: float) -> Decimal:
    # The pass lines judge 12 decimal places, and what lies beyond is floating-point dust.
    return Decimal(str(round(value, 12))) * _STYLES[unit].scale


def _suffix(unit: Unit) -> str:
    return translate(_STYLES[unit].suffix)


def _exact(unit: Unit, value: float) -> str:
    return f"{_scaled(unit, value).normalize():z,f}".replace("-", "−") + _suffix(unit)


def _number(unit: Unit, value: float, line: PassLine | None = None, signed: bool = False) -> str:
    true = _scaled(unit, value)
    ends = () if line is None or line.relative else (line.min, line.max)
    edges = [_scaled(unit, end) for end in ends if end is not None]
    # "0%" and "100%" say none and all, so rounding must not reach them either.
    wholes = (0, 1) if unit == "share" else (0,)
    edges += [_scaled(unit, whole) for whole in wholes if abs(value - whole) > 1e-6]
    decimals = _STYLES[unit].decimals + (unit == "ms" and 0 < abs(value) < 10)
    if unit == "number" and true:  # A cost of 0.0034 keeps three digits.
        decimals = max(decimals, 2 - true.adjusted()) if abs(value) < 0.1 else decimals
    while True:
        shown = Decimal(f"{true:.{decimals}f}")
        if all(shown.compare(edge) == true.compare(edge) for edge in edges):
            break
        decimals += 1
    sign = "+" if (signed or unit == "points") and shown > 0 else ""
    return sign + f"{shown:z,f}".replace("-", "−")


def _span(unit: Unit, low: float | None, high: float | None, signed: bool) -> str:
    if low is None or high is None or math.isnan(low) or math.isnan(high):
        return ""
    ends = [
        _number(unit, end, signed=signed) if math.isfinite(end) else "∞" if end > 0 else "−∞"
        for end in (low, high)
    ]
    return (_(" to ") if signed or low < 0 else "–").join(ends) + ("%" if unit == "share" else "")
