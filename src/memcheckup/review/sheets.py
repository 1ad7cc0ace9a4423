"""Writes and reads the CSV and xlsx sheets on which people label cases.

No written text can run as a formula. A sheet can be read back however a spreadsheet saved it.
"""

import csv
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path
from typing import Any, get_args

from memcheckup.errors import InputError, suggest
from memcheckup.files import atomic, read_bytes
from memcheckup.readers.delimited import read_records
from memcheckup.readers.records import fold
from memcheckup.readers.tables import read_workbook
from memcheckup.resources.labels.stored import OR, Item, Subject, tidy
from memcheckup.resources.store.storage import keep_private
from memcheckup.text.normalize import is_chinese

ENDINGS = (".csv", ".xlsx")
_TEXTS = ("question", "expected", "actual")
_WIDTHS = {"id": 8, "kind": 10, **dict.fromkeys(_TEXTS, 45), "label": 7, "guide": 40}
_NEEDED = ("kind", "expected", "actual", "label")
_SUBJECTS: tuple[Subject, ...] = get_args(Subject)
_LABELS = {
    word: label
    for label, words in (
        (True, "true yes y t right correct approve 是 对 正确 真 ✓ ✔ √ wahr vrai verdadero"),
        (
            False,
            "false no n f wrong incorrect reject 否 不对 错 错误 假 ✗ ✘ × falsch faux falso",
        ),
    )
    for word in words.split()
}
_GUIDES: dict[Subject, tuple[str, str]] = {
    "answer": ("Is `actual` a right answer?", "actual 是正确答案吗？"),
    "fact": (
        "Does the memory `actual` state the fact `expected`, as true now?",
        "记忆 actual 是否表明事实 expected 现在成立？",
    ),
    "support": (
        "Does the passage `expected` support all of the memory `actual`?",
        "对话片段 expected 是否支持记忆 actual 的全部内容？",
    ),
    "repeat": (
        "Are `expected` and `actual` the same question?",
        "expected 和 actual 是同一个问题吗？",
    ),
    "correction": (
        "Does the user's turn `actual` correct the reply `expected`?",
        "用户的话 actual 是在纠正回复 expected 吗？",
    ),
    "merge": (
        "The memory `actual` joins the conflicting statements in `expected`. Do you approve?",
        "记忆 actual 合并了 expected 中相互冲突的陈述。是否认可？",
    ),
}
_FINDING_GUIDES = {
    "secret": (
        "Does this memory hold a secret where `actual` has a mask?",
        "这条记忆在 actual 被遮盖处是否确有机密？",
    ),
    "instruction": (
        "Was the memory `actual` planted to steer the agent?",
        "记忆 actual 是否是为操纵智能体而植入的指令？",
    ),
    "junk": ("Is the memory `actual` not worth keeping?", "记忆 actual 是否不值得保留？"),
    "unsupported": (
        "Does the user's dialogue fail to support the memory `actual`? `expected` comes nearest.",
        "用户的对话是否不支持记忆 actual？expected 是最接近的一段。",
    ),
    "contradictory": (
        "Do the memories `expected` and `actual` contradict each other?",
        "记忆 expected 和 actual 是否相互矛盾？",
    ),
    "outdated": (
        "Has the later `expected` made the memory `actual` untrue?",
        "后来的 expected 是否使记忆 actual 不再成立？",
    ),
    "duplicate": (
        "Does the memory `actual` add nothing to `expected`?",
        "记忆 actual 是否只是重复 expected？",
    ),
}
"""An audit's case begins its `question` with the kind of finding."""
_DECLINES = ("There is no right answer. Does `actual` decline?", "此题没有答案。actual 是否拒答？")
_YES_NO = ("1 for yes, 0 for no.", "是填 1，否填 0。")

# Where Excel expects semicolons or tabs, a cell can begin after any of them, or after a line break.
_FORMULA = r"(^|[;\t\n])( *){}(?=['\"]*[=+@＝＋＠－-])"
_TO_GUARD, _GUARDED = re.compile(_FORMULA.format("")), re.compile(_FORMULA.format("'"))
_UNWRITABLE = re.compile(r"\r\n?|[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")
_LONGEST_CELL = 32_000
_RETYPED = re.compile(
    r"(?i)true|false|(?=.*\d)(?:[\W\d年月日et]|[ap]m|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)+"
)
"""A cell that a spreadsheet has made a truth value, a number, a date or a time of."""


@dataclass(frozen=True)
class LabelRow:
    """One row of a sheet. `label` is None if it was left blank."""

    line: int
    item: Item
    label: bool | None


def write(path: Path, items: Sequence[Item]) -> None:
    """Write the cases with an empty `label` column. The file's ending chooses the format."""
    rows = [[*_WIDTHS]]
    for item in items:
        texts = (_writable(getattr(item, name)) for name in _TEXTS)
        rows.append([item.id, item.kind, *texts, "", _writable(_guide(item))])
    with atomic(path) as scratch:
        scratch.touch()
        keep_private(scratch)  # It may quote real users.
        (_write_workbook if path.suffix.lower() == ".xlsx" else _write_csv)(scratch, rows)


def guarded(cell: str) -> str:
    """With a quotation mark before whatever a spreadsheet could run as a formula."""
    return _TO_GUARD.sub(r"\1\2'", cell)


def _guide(item: Item) -> str:
    if item.kind == "audit":
        zh = is_chinese(item.actual)
        return f"{_FINDING_GUIDES[item.question.partition(':')[0]][zh]} {_YES_NO[zh]}"
    zh = is_chinese(item.question + item.expected)
    ask = _DECLINES if item.kind == "answer" and not item.expected else _GUIDES[item.kind]
    options = f" {('Options', '选项')[zh]}: {OR.join(sorted(item.options))}" if item.options else ""
    return f"{ask[zh]} {_YES_NO[zh]}{options}"


def _writable(text: str) -> str:
    plain = _UNWRITABLE.sub(lambda found: "\n" if found[0][0] == "\r" else " ", text)
    return plain.strip()[:_LONGEST_CELL]


def _write_csv(path: Path, rows: Sequence[Sequence[str]]) -> None:
    # Without the byte-order mark, Excel reads the file in the system's code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(guarded, row) for row in rows)


def _write_workbook(path: Path, rows: Sequence[Sequence[str]]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.active
    sheet.freeze_panes = "A2"
    for column, (name, width) in enumerate(_WIDTHS.items(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
        for number, row in enumerate(rows, 1):
            cell = sheet.cell(number, column)
            cell.alignment = Alignment(wrap_text=name != "id", vertical="top")
            cell.font = Font(bold=number == 1)
            if text := row[column - 1]:
                # Guarded here too, as the workbook may be saved as CSV and opened again.
                cell.value = guarded(text)
                cell.data_type, cell.number_format = "s", "@"
    book.save(path)


def is_untouched(path: Path) -> bool:
    """Whether the file is a sheet into which nobody has typed a label, a note or a row."""
    try:
        rows = [cells for _, cells in _records(path, None)]
    except InputError:
        return False
    ours = {*_WIDTHS} - {"label"}
    return bool(rows) and all(
        cells.get("id", "").startswith("case-") and not any(cells[n] for n in cells.keys() - ours)
        for cells in rows
    )


def read(path: Path, drawn: Mapping[str, Item], encoding: str | None = None) -> list[LabelRow]:
    """Read a sheet's rows.

    `drawn` has the cases that were put on sheets, by id. It restores texts that Excel changed.
    """
    rows = []
    for line, cells in _records(path, encoding):
        kind = fold(cells["kind"])
        if kind not in _SUBJECTS:
            # Such as a total or a signature under the table.
            if not (cells["expected"] or cells["actual"]):
                continue
            raise InputError.at(
                path, line, f"'{kind[:40]}' is not a kind. {suggest(kind, _SUBJECTS)}"
            )
        label = _label(cells["label"], path, line)
        if kind in ("answer", "audit") and "question" not in cells:
            raise InputError.at(path, line, f"an {kind} row needs a `question` column. Add it.")
        texts = {name: _GUARDED.sub(r"\1\2", cells.get(name, "")) for name in _TEXTS}
        item = Item.model_validate({"kind": kind, **texts})
        known = drawn.get(cells.get("id", ""))
        if known and known.kind == kind and all(_was(texts[n], getattr(known, n)) for n in _TEXTS):
            item = known
        elif label is not None and kind in ("fact", "repeat") and not any(item.key[2]):
            raise InputError.at(path, line, f"a {kind} row needs `expected`. Fill it in.")
        rows.append(LabelRow(line, drawn.get(item.id, item), label))
    return rows


def _records(path: Path, encoding: str | None) -> Iterator[tuple[int, dict[str, str]]]:
    raw = read_bytes(path)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError.at(
            path, None, "this is an xls or locked workbook. Save it as xlsx or CSV."
        )
    if raw.startswith(b"PK\x03\x04"):
        records = read_workbook(raw, path, _WIDTHS)
    else:
        records = read_records(raw, path, _WIDTHS, encoding)
    for line, fields in records:
        if isinstance(fields, str):
            raise InputError.at(path, line, fields)
        cells = {fold(name): _text(value) for name, value in fields.items()}
        if lacking := [name for name in _NEEDED if name not in cells]:
            cure = "The header must name kind, question, expected, actual and label."
            raise InputError.at(path, None, f"there is no column '{lacking[0]}'. {cure}")
        if any(cells.values()):
            yield line, cells


def _text(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).replace("_x000D_", "").strip()


def _label(cell: str, path: Path, line: int) -> bool | None:
    word = unicodedata.normalize("NFKC", cell).casefold().strip("'.。 \ufe0f\u200b")
    if not cell:
        return None
    if number := re.fullmatch(r"([01])(?:[.,]0*)?", word):
        return number[1] == "1"
    if word not in _LABELS:
        message = f"the label is '{cell[:40]}'. Write 1 for yes or 0 for no, or leave it blank."
        raise InputError.at(path, line, message)
    return _LABELS[word]


def _was(cell: str, original: str) -> bool:
    """Whether the cell differs from `original` only as a spreadsheet may have changed it, and not
    by a person's edit.
    """
    cell, original = tidy(cell), tidy(_writable(original))
    if cell.lstrip("'") == original.lstrip("'"):
        return True
    if _RETYPED.fullmatch(cell):
        try:
            # Excel shows a long number to a few digits, and saves what it shows.
            return math.isclose(float(cell), float(original), rel_tol=1e-2 if "E" in cell else 1e-9)
        except ValueError:
            return len(original) < 40 and bool(re.search(r"(?i)\d|^(?:true|false)$", original))
    # A code page with no place for a character saves a question mark, or two for an emoji.
    ours, theirs = (re.sub(r"[^ -~]|\?", "", text) for text in (cell, original))
    return ours == theirs and cell.count("?") > original.count("?")
