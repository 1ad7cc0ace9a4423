"""Converts text columns to typed rows. Each row is a message, is skipped, or has a fault."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import polars as pl

from memcheckup.assets.online.formats import own_values, values
from memcheckup.assets.online.formats.columns import COLUMNS
from memcheckup.assets.online.formats.messages import MAY_BE_WRAPPED, unwrapped
from memcheckup.canary import in_canary
from memcheckup.readers.records import MAX_TEXT_CHARACTERS, NOT_A_MESSAGE, whole_characters
from memcheckup.readers.times import TimeStyle, parse_times
from memcheckup.schema.events import RETRIEVED
from memcheckup.settings import Settings
from memcheckup.settings.version_names import VERSION_NAME_RULE, is_version_name

_IDS = ("user_id", "session_id", "event_id")
# All but Latin, common punctuation and Han characters, which NFC leaves as they are.
_MAY_COMPOSE = r"[^\x00-\u02ff\u2010-\u2027\u3001-\u3029\u4e00-\u9fff\uff01-\uff5e]"
_CUT = "the text is a message object that was cut short. Export it whole, or only its words."
Tally = Counter[str]


def tidied(raw: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Clean the cells of what a file's format adds to them, and add the parsed times."""
    cells = _tidy(raw, settings)
    return cells.hstack(parse_times(cells["timestamp"], settings.logs, settings.online.timezone))


def typed(
    cells: pl.DataFrame, time_style: TimeStyle, feedbacks: Mapping[str, int], settings: Settings
) -> tuple[pl.DataFrame, Tally]:
    """Our columns, typed, with `line`, `fault` and `skipped`.

    Also the counts that `notes` needs.
    """
    logs, times = settings.logs, time_style.settle(cells)
    roles = values.roles(logs.values) | {NOT_A_MESSAGE["role"]: "skip"}
    rows = cells.select(
        "line",
        "fault",
        *_IDS,
        pl.col(COLUMNS).is_not_null().name.prefix("has_"),
        timestamp=pl.when(times["fault"].is_null()).then(times["time"])
        + pl.duration(microseconds=pl.col("after").fill_null(0)),
        time_fault=times["fault"],
        twofold=times["twofold"],
        role=_meaning(cells["role"], roles, pl.String),
        text=pl.col("text").fill_null(""),
        version=_arms(cells, settings),
        task_completed=_meaning(
            cells["task_completed"], values.completions(logs.values), pl.Boolean
        ),
        retrieved=_each(cells["retrieved"], values.memories_as_json).str.json_decode(RETRIEVED),
        feedback=_meaning(cells["feedback"], feedbacks, pl.Int8),
        simulated=_meaning(cells["simulated"], values.FLAGS, pl.Boolean),
        own=own_values.typed(cells["own"], settings),
    )
    tells = (
        pl.col("task_completed")
        | (pl.col("feedback") != 0)
        | pl.col("has_retrieved")
        | own_values.HAS_VALUE
    ).fill_null(False)
    silent = (pl.col("text") == "") & ~tells
    # An assistant's row with no words is a tool call.
    skipped = (pl.col("role") == "skip") | (
        (pl.col("role") == "assistant") & silent & pl.col("fault").is_null()
    )
    rows = rows.with_columns(skipped=skipped.fill_null(False), tells=tells, silent=silent)
    first_fault = pl.coalesce("fault", *_faults(rows, settings))
    rows = rows.with_columns(fault=pl.when(~pl.col("skipped")).then(first_fault))
    return rows.select("line", "fault", "skipped", *COLUMNS, "own").with_columns(
        feedback=pl.when(pl.col("feedback") != 0).then("feedback"),
        simulated=pl.col("simulated").fill_null(False),
    ), _tally(rows)


def _tidy(raw: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    def tidy(cells: pl.Series) -> pl.Series:
        name = cells.name
        if not cells.count():
            return cells
        if cells.str.ends_with("\0").any():
            cells = cells.str.strip_chars_end("\0")
        cells = cells.str.strip_chars()
        if name == "text":
            cells = _where(cells, MAY_BE_WRAPPED, lambda texts: _each(texts, _words))
            cells = _where(cells, r"\r", lambda texts: texts.str.replace_all(r"\r\n?", "\n"))
        if name in _IDS and cells.str.starts_with("=").any():
            # How a CSV file keeps a spreadsheet from reading 007 as 7.
            cells = cells.str.replace(r'^="(.*)"$', "$1")
        if name in ("text", "user_id", "session_id", "version"):
            cells = _where(cells, _MAY_COMPOSE, lambda texts: texts.str.normalize("NFC"))
        meant = {word.lower() for word in getattr(settings.logs.values, name, {})}
        if name == "version":
            meant |= {arm.lower() for arm in (settings.online.control, *settings.versions)}
        blank = cells.is_in([word for word in values.BLANKS if word.lower() not in meant])
        return cells.set(blank.fill_null(False), None) if name != "text" and blank.any() else cells

    cells = raw.with_columns(tidy(raw[name].rechunk()) for name in COLUMNS)
    is_cut = cells["text"].is_null() & raw["text"].is_not_null()
    cells = cells.with_columns(fault=pl.coalesce("fault", pl.when(is_cut).then(pl.lit(_CUT))))
    stand_in = settings.logs.defaults.user_id
    return cells.with_columns(pl.col("user_id").fill_null(stand_in)) if stand_in else cells


def _words(cell: str) -> str | None:
    return (text := unwrapped(cell)) and whole_characters(text)


def _where(cells: pl.Series, pattern: str, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Apply a slow change only to the cells that match `pattern`, as it alters no others."""
    due = cells.str.contains(pattern).fill_null(False)
    if not due.any():
        return cells
    return change(cells.set(~due, None)).zip_with(due, cells)


def _meaning(cells: pl.Series, meanings: Mapping[str, Any], dtype: type[pl.DataType]) -> pl.Series:
    return _each(cells, lambda cell: meanings.get(values.label(cell)), dtype)


def _each(
    cells: pl.Series, convert: Callable[[str], Any], dtype: type[pl.DataType] = pl.String
) -> pl.Series:
    """Apply a Python function once for each distinct value."""
    if not cells.count():
        return pl.Series(cells.name, dtype=dtype).clear(len(cells))
    distinct = cells.drop_nulls().unique()
    converted = pl.Series([convert(cell) for cell in distinct.to_list()], dtype=dtype)
    return cells.replace_strict(distinct, converted, default=None, return_dtype=dtype)


def _arms(cells: pl.DataFrame, settings: Settings) -> pl.Series:
    online, defaults = settings.online, settings.logs.defaults
    # Not by `label`, to which versions 1.1 and 1.10 are one number.
    known = {name.lower(): name for name in (*settings.versions, online.control)}
    known |= {word.lower(): name for word, name in settings.logs.values.version.items()}
    arms = _each(cells["version"], lambda name: known.get(name.lower(), name))
    if defaults.version:
        return arms.fill_null(defaults.version)
    if canary := defaults.canary:
        share, salt = online.canary_share, defaults.salt
        return arms.fill_null(
            _each(
                cells["user_id"],
                lambda user: canary if in_canary(user, share, salt) else online.control,
            )
        )
    return arms


def _faults(rows: pl.DataFrame, settings: Settings) -> Iterator[pl.Expr]:
    """Each reason to reject a row.

    None quotes a cell, since in a shifted row any cell may hold an id or a message.
    """

    def where(condition: pl.Expr, reason: str) -> pl.Expr:
        return pl.when(condition).then(pl.lit(reason))

    def missing(name: str, other_cure: str = "") -> str:
        return f"there is no {name}. Name its column in logs.columns.{name}{other_cure}."

    def unknown(name: str) -> pl.Expr:
        reason = f"the value of {name} is not known. Give its meaning under [logs.values.{name}]."
        return where(pl.col(f"has_{name}") & pl.col(name).is_null(), reason)

    yield where(~pl.col("has_role"), missing("role"))
    yield unknown("role")
    yield where(~pl.col("has_user_id"), missing("user_id", ", or set logs.defaults.user_id"))
    yield where(~pl.col("has_session_id"), missing("session_id"))
    yield where(~pl.col("has_timestamp"), missing("timestamp"))
    yield pl.col("time_fault")
    yield where(pl.col("silent"), missing("text"))
    yield where(
        pl.col("text").str.len_chars() > MAX_TEXT_CHARACTERS,
        f"the text is longer than {MAX_TEXT_CHARACTERS:,} characters. Leave attachments out.",
    )
    yield where(
        pl.col("version").is_null(),
        missing("version", ", or set logs.defaults.version or logs.defaults.canary"),
    )
    arms = rows["version"].drop_nulls().unique().to_list()
    unfit = [arm for arm in arms if arm != settings.online.control and not is_version_name(arm)]
    yield where(
        pl.col("version").is_in(unfit),
        f"a version name is {VERSION_NAME_RULE}. Rename this one under [logs.values.version].",
    )
    for name in _IDS:
        yield where(
            pl.col(name).str.contains(r"^\d([.,]\d+)?[eE]\+\d\d$"),
            f"{name} was rounded as a number, which merges different ids. Export it as text.",
        )
    yield unknown("task_completed")
    yield unknown("feedback")
    yield where(
        pl.col("has_retrieved") & pl.col("retrieved").is_null(),
        "retrieved cannot be read. Write a JSON list of texts, or of objects with a text.",
    )
    yield where(
        pl.col("has_simulated") & pl.col("simulated").is_null(),
        "simulated cannot be read. Write true or false.",
    )


def _tally(rows: pl.DataFrame) -> Tally:
    used, feedback = pl.col("fault").is_null() & ~pl.col("skipped"), pl.col("feedback")
    counts = rows.select(
        pl.col(f"has_{name}" for name in COLUMNS).sum(),
        used=used.sum(),
        twofold=(used & pl.col("twofold")).sum(),
        telling=(pl.col("skipped") & pl.col("tells")).sum(),
        **{f"feedback {sign}": (used & (feedback == sign)).sum() for sign in (-1, 0, 1)},
    )
    return Counter(counts.row(0, named=True))


def notes(tally: Tally, settings: Settings) -> Iterator[str]:
    """Warnings about a file, from the sum of the counts that `typed` gave."""
    columns = settings.logs.columns
    for name in sorted(columns.model_fields_set):
        if tally["used"] and not tally[f"has_{name}"]:
            yield f"no row has a value at '{getattr(columns, name)}'. Check logs.columns.{name}."
    if count := tally["twofold"]:
        yield (
            f"{count:,} of its times fall in an hour that {settings.online.timezone} had twice, "
            "and were taken as the first. Export times with their offset."
        )
    if count := tally["telling"]:
        yield (
            f"{count:,} of its skipped rows carry a completion, feedback, retrieved memories or a "
            "metric's value, which count only on a user's or an assistant's row."
        )
    given = {sign for sign in (-1, 0, 1) if tally[f"feedback {sign}"]}
    if given == {0, 1} and not settings.logs.values.feedback:
        yield (
            "feedback of 0 was taken as none. If it means thumbs down, set 0 = -1 under "
            "[logs.values.feedback]."
        )
