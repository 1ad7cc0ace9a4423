"""Writes a suite to a new YAML, CSV or xlsx file."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from memcheckup.assets.suite.formats import sheet_values as values
from memcheckup.assets.suite.formats.schema import FactEntry, SuiteFile, UserEntry
from memcheckup.assets.suite.formats.sheet_rows import COLUMNS, GUARDED
from memcheckup.errors import CheckupError, InputError

MAX_CELL_CHARACTERS = 32_767
_ENDINGS = (".csv", ".xlsx", ".yaml", ".yml")
# Up to here the columns are always written, so that a reviewer need not add them.
_ALWAYS = list(COLUMNS)[: list(COLUMNS).index("aliases") + 1]
_WIDE = {"text": 70, "fact": 45, "reason": 35, "time": 20, "value": 18}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Cells = dict[str, str | None]


def check_target(path: Path, cure: str = "Choose another name.") -> None:
    """Refuse a path that already exists, or whose ending is not a suite format."""
    if path.suffix.lower() not in _ENDINGS:
        raise InputError.at(path, None, "end the name with .xlsx, .csv or .yaml.")
    if path.exists() or path.is_symlink():
        raise InputError.at(path, None, f"this exists, and may hold edits. {cure}")


def write_suite(suite: SuiteFile, path: Path) -> None:
    """Write the suite in the format that the path's ending names. It never overwrites a file."""
    check_target(path)
    if path.suffix.lower() in (".yaml", ".yml"):
        import yaml

        content = suite.model_dump(mode="json", exclude_defaults=True)
        raw = yaml.safe_dump(content, allow_unicode=True, sort_keys=False, width=100).encode()
    else:
        table = table_of(suite)
        # Without the mark, Excel reads UTF-8 as the machine's own code page.
        is_csv = path.suffix.lower() == ".csv"
        raw = as_csv(table).encode("utf-8-sig") if is_csv else _as_xlsx(table, path)
    created = False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            created = True
            file.write(raw)
    except OSError as error:
        if created:
            path.unlink()
        cure = "Check the folder's permissions and free space."
        raise CheckupError(f"{path}: cannot be written ({error.strerror}). {cure}") from None


def table_of(suite: SuiteFile) -> list[list[str]]:
    """The suite as a spreadsheet's rows, the header first."""
    about: Cells = {"kind": "suite", "text": suite.description}
    about |= {"complete_gold": _yes(suite.complete_gold), "draft": _yes(suite.draft)}
    rows = [about] if any((suite.description, suite.complete_gold, suite.draft)) else []
    for user in suite.users:
        own = [*_messages(user), *_cases(user)]
        own[0] |= {"name": user.name, "language": user.language, "asked_at": _time(user.asked_at)}
        rows += [row | {"user": user.id} for row in own]
    header = [name for name in COLUMNS if name in _ALWAYS or any(row.get(name) for row in rows)]
    return [header, *([row.get(name) or "" for name in header] for row in rows)]


def _messages(user: UserEntry) -> Iterator[Cells]:
    """The dialogue's rows. A fact is written beside the first message that states it."""
    unwritten = {fact.id: fact for fact in user.facts}
    for session in sorted(user.sessions, key=lambda session: session.time):
        for turn in session.turns:
            new = [unwritten.pop(id_) for id_ in turn.states if id_ in unwritten]
            again = [id_ for id_ in turn.states if id_ not in {fact.id for fact in new}]
            row: Cells = {"session": session.id, "time": _time(session.time), "id": turn.id}
            row |= {"kind": "user" if turn.user else "assistant", "speaker": turn.speaker}
            row |= {"text": turn.user or turn.assistant}
            row |= {"states": _list(again), "withdraws": _list(turn.withdraws)}
            yield row | (_fact(new[0]) if new else {})
            yield from map(_fact, new[1:])
    yield from (_fact(fact) | {"kind": "fact"} for fact in unwritten.values())


def _fact(fact: FactEntry) -> Cells:
    row: Cells = {"fact": fact.statement, "value": fact.value, "fact_id": fact.id}
    row |= {"replaces": fact.replaces, "aliases": _list(fact.aliases)}
    row |= {"expires": _time(fact.expires)}
    return row | {"type": None if fact.type == "fact" else fact.type}


def _cases(user: UserEntry) -> Iterator[Cells]:
    # The usual word for no facts could be a fact's own name.
    names = {name.casefold() for f in user.facts for name in (f.id, f.value, f.statement)}
    nothing = next((word for word in values.NOTHING if word not in names), "[]")
    for query in user.queries:
        essential, helpful = ([id_ for id_, g in query.needs.items() if g == n] for n in (2, 1))
        row: Cells = {"kind": "query", "id": query.id, "text": query.text, "reason": query.reason}
        row |= {"needs": _list(essential) if query.needs else nothing, "helpful": _list(helpful)}
        row |= {"avoid": _list(query.avoid), "worded_like_old": _yes(query.worded_like_old)}
        yield row | {"tags": _list(query.tags), "must_pass": _yes(query.must_pass)}
    for task in user.tasks:
        row = {"kind": "task", "id": task.id, "text": task.prompt, "answer": task.answer}
        row |= {"needs": _list(task.needs) or nothing, "unanswerable": _yes(task.unanswerable)}
        row |= {key: _list(getattr(task, key)) for key in ("aliases", "options", "avoid", "tags")}
        yield row | {"reason": task.reason, "must_pass": _yes(task.must_pass)}


def _list(items: Iterable[str]) -> str:
    items = list(items)
    text = " | ".join(items)
    plain = values.items(text) == items and not (len(items) == 1 and values.COMMA.search(text))
    return text if plain else json.dumps(items, ensure_ascii=False)


def _time(time: datetime | None) -> str | None:
    return time.replace(tzinfo=None).isoformat(" ") if time else None


def _yes(flag: bool) -> str | None:
    return "yes" if flag else None


def as_csv(table: Sequence[Sequence[str]], separator: str = ",", newline: str = "\r\n") -> str:
    text = io.StringIO()
    rows = ([f"'{cell}" if GUARDED.match(cell) else cell for cell in row] for row in table)
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows(rows)
    return text.getvalue()


def for_workbook(table: Sequence[Sequence[str]], path: Path) -> list[list[str]]:
    """The texts as a workbook's cells can hold them."""
    if any(len(text) >= MAX_CELL_CHARACTERS for row in table for text in row):
        raise InputError.at(path, None, "a text is too long for a cell. Write YAML instead.")
    # A text cell runs no formula, so only an apostrophe that reading would drop needs another.
    guarded = ([f"'{it}" if it[:1] == "'" and GUARDED.match(it) else it for it in r] for r in table)
    return [[_NOT_XML.sub("\ufffd", text) for text in row] for row in guarded]


def _as_xlsx(table: Sequence[Sequence[str]], path: Path) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("suite")
    sheet.freeze_panes = "A2"
    for number, name in enumerate(table[0], 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        # As text, so that what a reviewer types stays as it is typed.
        column.width, column.number_format = _WIDE.get(name, 12), "@"
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)

    def cell(text: str, heading: bool) -> Any:
        made = WriteOnlyCell(sheet, text)
        made.data_type, made.number_format, made.alignment = "s", "@", wrapped
        if heading:
            made.font = bold
        return made

    for at, row in enumerate(for_workbook(table, path)):
        sheet.append([cell(text, not at) if text else None for text in row])
    raw = io.BytesIO()
    book.save(raw)
    return raw.getvalue()
