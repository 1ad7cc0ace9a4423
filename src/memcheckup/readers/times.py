"""Parses the timestamps that logs and spreadsheets write, and converts them to UTC.

It takes two passes. `parse_times` reads each text by itself. `TimeStyle` then decides what only the
whole file can show, such as whether the day or the month comes first.
"""

import re
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import polars as pl

from memcheckup.errors import InputError
from memcheckup.settings.logs import LogSettings

EARLIEST, LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(2100, 1, 1, tzinfo=UTC)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
# Each spelling is rewritten to numbers with separators, in turn.
_REWRITES = (
    (r"^'|\(?(?:星期|周)[一二三四五六日天]\)?|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s*", ""),
    (r"\s*(?:\[[a-z_/+-]+\]|\([\p{L} ]+\))$", ""),
    (r"^(\d{4})(\d\d)(\d\d)[t _]?(\d\d)(\d\d)(\d\d)", "$1-$2-$3 $4:$5:$6"),
    (r"^(\d{4})\s*年\s*(\d+)\s*月\s*(\d+)\s*[日号]\s*", "$1-$2-$3 "),
    (r"(\d+)[时点](\d+)分(\d+)秒", "$1:$2:$3"),
    (r"(\d+)[时点](\d+)分", "$1:$2"),
    (rf"^(\d\d?)(?:st|nd|rd|th)?[ /.-]*{_MONTH}[ ,/-]*(\d{{4}}):?", "$3-$2-$1 "),
    (rf"^(\d\d?)[ /-]{_MONTH}[ /-](\d\d)\b", "20$3-$2-$1 "),
    (rf"^{_MONTH}\s+(\d\d?)\s+(\d+:[\d:]+(?: utc| gmt| [+-]\d{{4}})?) (\d{{4}})$", "$4-$1-$2 $3"),
    (rf"^{_MONTH}\s+(\d\d?)(?:st|nd|rd|th)?,?\s+(\d{{4}})", "$3-$1-$2 "),
)
_PARTS = (
    r"^(?<a>\d{4}|\d\d?)[-/.](?<b>\d\d?)[-/.](?<c>\d{4}|\d\d?)"
    r"(?:(?:t|[\s,_]+(?:at\s+)?)(?<before>上午|下午)?\s*"
    r"(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?"
    r"\s*(?<after>[ap])?(?:\.?m\.?)?\s*(?<utc>z|utc|gmt)?"
    r"\s*(?:(?<sign>[+-])(?<hours>[01]?\d):?(?<minutes>[0-5]\d)?(?:\s+[a-z]{3,4})?)?)?$"
)
_ISO = r"^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d(:?\d\d)?)?$"
_UTC = pl.Datetime("us", "UTC")
_NAIVE = pl.Datetime("us")
_NUMBER, _COMPACT = r"^[0-9]+([.,][0-9]+)?$", r"^20\d{12}$"
# Where a date does not begin with its year, `a`, `b` and `c` are its parts, and it is read both
# ways: the day first, and as `_mdy`.
_PARSED = pl.Schema(
    {"index": pl.UInt32(), "utc": _UTC, "local": _NAIVE, "utc_mdy": _UTC, "local_mdy": _NAIVE}
    | {"date_only": pl.Boolean(), "a": pl.Int64(), "b": pl.Int64(), "c": pl.Int64()}
)


def parse_times(texts: pl.Series, settings: LogSettings, zone: str) -> pl.DataFrame:
    """Parse each text into a `utc` or a `local` time, with the columns that `TimeStyle` needs."""
    frame = texts.to_frame("text").with_row_index()
    read = [_PARSED.to_frame()]
    if settings.time_format:
        read.append(_by_pattern(frame, settings.time_format, zone))
        frame = frame.join(read[-1], on="index", how="anti")
    for form, parse in ((_ISO, _iso), (_NUMBER, _numbers)):
        fits = frame["text"].str.contains(form).fill_null(False)
        if form == _NUMBER:
            fits &= ~frame["text"].str.contains(_COMPACT).fill_null(False)
        if fits.any():
            read.append(parse(frame.filter(fits)))
            frame = frame.filter(~fits)
    read += [_spelled(frame)] if frame.height else []
    times = pl.concat(read, how="diagonal")
    return (times if times["index"].is_sorted() else times.sort("index")).drop("index")


class TimeStyle:
    """How one file writes its times. Pass every row to `see` before any goes to `settle`."""

    def __init__(
        self, path: Path, settings: LogSettings, zone: str, dates_suffice: bool = False
    ) -> None:
        self._path, self._order, self._zone = path, settings.date_order, zone
        self._day_first = self._month_first = self._short_year = False
        self._clocked = dates_suffice
        self._unsettled: tuple[int, str] | None = None

    def see(self, rows: pl.DataFrame) -> None:
        """Learn from rows of `parse_times`, with their `line` and original `timestamp`."""
        read = pl.any_horizontal(pl.col("utc", "local", "utc_mdy", "local_mdy").is_not_null())
        clocked = (read & ~pl.col("date_only").fill_null(False)).any()
        self._clocked = self._clocked or rows.select(clocked).item()
        if not rows["a"].count():
            return
        a, b = pl.col("a"), pl.col("b")
        dates = rows.select("line", "timestamp", "a", "b", "c").drop_nulls("a")
        self._day_first |= dates.filter(a.is_between(13, 31), b <= 12).height > 0
        self._month_first |= dates.filter(b.is_between(13, 31), a <= 12).height > 0
        self._short_year |= (dates["c"] < 100).any()
        unsettled = dates.filter(a != b, (a <= 12) | (b <= 12))
        if unsettled.height and not self._unsettled:
            self._unsettled = unsettled.select("line", "timestamp").row(0)

    def settle(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Give each row its UTC `time`, or a `fault` that says why it has none.

        `twofold` marks a local time that occurred twice because the clocks went back.
        """
        swapped = pl.col("a").is_not_null() & (self._date_order() == "mdy")
        times = rows.select(
            pl.when(swapped).then(f"{name}_mdy").otherwise(name).alias(name)
            for name in ("utc", "local")
        )

        def placed(ambiguous: str) -> pl.Expr:
            local = pl.col("local").dt.replace_time_zone(
                self._zone, ambiguous=pl.lit(ambiguous), non_existent="null"
            )
            return pl.coalesce("utc", local.dt.convert_time_zone("UTC"))

        time, skipped = pl.col("time"), f"the clocks skipped this time in {self._zone}."
        fault = (
            pl.when(time.is_null() & pl.col("local").is_not_null())
            .then(pl.lit(f"{skipped} Check online.timezone."))
            .when(time.is_null())
            .then(pl.lit("the timestamp cannot be read. Use ISO 8601, or set logs.time_format."))
            .when(~time.is_between(EARLIEST, LATEST, closed="left"))
            .then(pl.lit("the timestamp is not in the years 2000 to 2099. Check its unit."))
            # A lone date among times is midnight. Dates alone cannot put a dialogue in order.
            .when(pl.lit(not self._clocked))
            .then(pl.lit("the timestamp has no time of day. Export dates with their times."))
        )
        times = times.with_columns(time=placed("earliest"), latest=placed("latest"))
        return times.select("time", fault=fault, twofold=time != pl.col("latest"))

    def _date_order(self) -> str:
        """The order that the file itself proves, by a day past the 12th."""
        if self._order:
            return self._order
        # 26/11/02 may also begin with its year.
        proved = self._day_first != self._month_first and not (self._day_first and self._short_year)
        if proved or self._unsettled is None:
            return "mdy" if self._month_first else "dmy"
        line, text = self._unsettled
        raise InputError.at(
            self._path,
            line,
            f"the file does not settle which part of '{text}' is the day and which the month. "
            'Under [logs], set date_order = "dmy" or "mdy".',
        )


def _by_pattern(frame: pl.DataFrame, pattern: str, zone: str) -> pl.DataFrame:
    def read(text: str) -> datetime | None:
        try:
            time = datetime.strptime(text, pattern)  # noqa: DTZ007
            return time.replace(tzinfo=time.tzinfo or ZoneInfo(zone)).astimezone(UTC)
        except (ValueError, OverflowError, re.error):
            return None

    times = pl.Series([text and read(text) for text in frame["text"]], dtype=_UTC)
    return frame.select("index", utc=times).drop_nulls()


def _iso(frame: pl.DataFrame) -> pl.DataFrame:
    texts = frame["text"].str.replace(" ", "T", literal=True)
    zoned = texts.str.slice(19).str.contains("[Z+-]")
    return frame.select(
        "index",
        utc=texts.set(~zoned, None).str.strptime(_UTC, "%Y-%m-%dT%H:%M:%S%.f%#z", strict=False),
        local=texts.set(zoned, None).str.strptime(_NAIVE, "%Y-%m-%dT%H:%M:%S%.f", strict=False),
    )


def _numbers(frame: pl.DataFrame) -> pl.DataFrame:
    """Epoch times, whose length gives their unit, and a spreadsheet's days since 1900."""
    text = pl.col("text").str.replace(",", ".", literal=True)
    length = text.str.extract(r"^(\d+)").str.len_bytes()
    digits = text.str.replace(".", "", literal=True).str.pad_end(16, "0")
    # Digits are cut and not multiplied, so that no float rounds a time.
    microseconds = (
        pl.when(length.is_in([10, 13, 16, 19]))
        .then(digits.str.head(16))
        .when(length.is_in([9, 12, 15, 18]))
        .then(digits.str.head(15))
    )
    days = pl.when(length == 5).then(text.cast(pl.Float64) - 25569)
    return frame.select(
        "index",
        utc=microseconds.cast(pl.Int64).cast(_UTC),
        local=((days * 86_400_000).round().cast(pl.Int64) * 1000).cast(_NAIVE),
    )


def _spelled(frame: pl.DataFrame) -> pl.DataFrame:
    text = pl.col("text").str.normalize("NFKC").str.to_lowercase()
    for pattern, replacement in _REWRITES:
        text = text.str.replace(pattern, replacement)
    text = text.str.replace_many(list(_MONTHS), [str(month) for month in range(1, 13)])
    parts = frame.with_columns(parts=text.str.strip_chars().str.extract_groups(_PARTS))
    numbers = ("a", "b", "c", "hour", "minute", "second", "hours", "minutes")
    parts = parts.unnest("parts").with_columns(
        pl.col(numbers).cast(pl.Int64, strict=False), year_first=pl.col("a").str.len_bytes() == 4
    )
    a, b, c, year_first = pl.col("a"), pl.col("b"), pl.col("c"), pl.col("year_first")
    half = pl.coalesce("after", pl.col("before").replace({"上午": "a", "下午": "p"}))
    hour = pl.col("hour").fill_null(0)

    def clock(day: pl.Expr, month: pl.Expr) -> pl.Expr:
        return pl.format(
            "{}-{}-{} {}:{}:{}.{}",
            pl.when(year_first).then(a).when(c < 100).then(c + 2000).otherwise(c),
            pl.when(year_first).then(b).otherwise(month),
            pl.when(year_first).then(c).otherwise(day),
            pl.when(half.is_null() | (hour > 12))
            .then(hour)
            .otherwise(hour % 12 + (half == "p") * 12),
            pl.col("minute").fill_null(0),
            pl.col("second").fill_null(0),
            pl.col("fraction").fill_null("0").str.head(6),
        ).str.strptime(_NAIVE, "%Y-%m-%d %H:%M:%S%.f", strict=False)

    ahead = (pl.col("hours") * 60 + pl.col("minutes").fill_null(0)).fill_null(0)
    offset = pl.duration(minutes=pl.when(pl.col("sign") == "-").then(-ahead).otherwise(ahead))
    zoned = pl.col("utc").is_not_null() | pl.col("sign").is_not_null()
    return parts.with_columns(dmy=clock(a, b), mdy=clock(b, a)).select(
        "index",
        *(pl.when(~year_first).then(name) for name in "abc"),
        utc=pl.when(zoned).then(pl.col("dmy") - offset).dt.replace_time_zone("UTC"),
        local=pl.when(~zoned).then("dmy"),
        utc_mdy=pl.when(zoned).then(pl.col("mdy") - offset).dt.replace_time_zone("UTC"),
        local_mdy=pl.when(~zoned).then("mdy"),
        date_only=pl.col("hour").is_null() & a.is_not_null(),
    )
