"""Reads a suite's spreadsheet as rows of named cells, each with its kind and its user."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from memcheckup.assets.suite.formats import sheet_cells
from memcheckup.assets.suite.formats.document import Document, Position, SuiteProblem
from memcheckup.assets.suite.formats.sheet_cells import Cell, Grid
from memcheckup.errors import InputError, suggest
from memcheckup.lang import N_
from memcheckup.readers.records import fold

# Each column, in the order in which it is written, with its other names.
COLUMNS = {
    "user": "user_id 用户 用户id",
    "session": "session_id 会话 会话id",
    "time": "date timestamp 时间 日期",
    "kind": "role 类型 角色",
    "text": "message 内容 文本",
    "fact": "statement 事实",
    "value": "值 关键值",
    "fact_id": "事实编号",
    "replaces": "取代 替换",
    "states": "提及",
    "withdraws": "撤回",
    "needs": "需要",
    "reason": "理由 原因",
    "answer": "答案",
    "options": "选项",
    "aliases": "别名",
    "type": "fact_type 事实类型",
    "expires": "失效时间",
    "helpful": "有帮助",
    "avoid": "避免",
    "worded_like_old": "措辞像旧事实",
    "unanswerable": "无法回答",
    "must_pass": "必须通过",
    "tags": "标签",
    "id": "编号",
    "speaker": "说话人",
    "name": "姓名",
    "language": "语言",
    "asked_at": "提问时间",
    "complete_gold": "标注完整",
    "draft": "草稿",
    "note": "notes comment comments remarks 备注",
}
_KINDS = {
    "user": "human customer 用户",
    "assistant": "ai bot agent 助手",
    "fact": "事实",
    "query": "search 查询 检索",
    "task": "任务",
    "suite": "测试集",
}
TIMES = ("time", "asked_at", "expires")
PERSON = ("name", "language", "asked_at")
FACT = ("fact", "value", "fact_id", "replaces", "aliases", "type", "expires")
_MESSAGE = ("text", "id", "speaker", "states", "withdraws", *FACT)
_USED_BY = {
    "user": _MESSAGE,
    "assistant": _MESSAGE,
    "more": (*FACT, "states", "withdraws"),
    "fact": ("text", "id", *FACT),
    "query": (
        "text",
        "id",
        "needs",
        "helpful",
        "reason",
        "avoid",
        "worded_like_old",
        "tags",
        "must_pass",
    ),
    "task": (
        "text",
        "id",
        "needs",
        "answer",
        "aliases",
        "options",
        "unanswerable",
        "tags",
        "reason",
        "avoid",
        "must_pass",
    ),
    "suite": ("text", "complete_gold", "draft"),
}
# People fill these down through every row, whatever it is.
_ANYWHERE = ("user", "session", "time", "kind", *PERSON)
_REQUIRED = ("user", "kind", "text")
GUARDED = re.compile(r"'*[=+\-@\t]")
"""Text that a spreadsheet would run as a formula is written with an apostrophe before it."""
_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|N/A|DIV/0!|NUM!|NULL!|SPILL!)|#{5,}")
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d\d")


def _names(spellings: dict[str, str]) -> dict[str, str]:
    return {fold(word): name for name, rest in spellings.items() for word in (name, *rest.split())}


_COLUMN_OF, _KIND_OF = _names(COLUMNS), _names(_KINDS)


@dataclass(frozen=True)
class SuiteRow:
    """One row of a suite's spreadsheet."""

    place: Position
    kind: str
    """One of `_KINDS`.

    Or "more" for a further fact of the message above, or "heading" for a row that only names a
    user, a session or a time.
    """
    cells: dict[str, str]
    """The cells that are not blank, by column."""


def read_rows(file: Document, text: str) -> list[SuiteRow]:
    """The rows of every worksheet that has a suite's header. Problems are added to `file`."""
    rows: list[SuiteRow] = []
    found = False
    for sheet, grid in sheet_cells.grids(file.path, text, known_columns).items():
        top = grid[: sheet_cells.HEADER_WITHIN]
        at = max(range(len(top)), key=lambda at: known_columns(top[at][1]), default=None)
        # A workbook may have sheets of instructions, even ones that name a column on each row.
        if at is None or known_columns(top[at][1]) < len(_REQUIRED):
            if sheet is not None and grid:
                file.notes.append(
                    N_(
                        "The sheet '{sheet}' has no header of a suite, and is not read.",
                        sheet=sheet,
                    )
                )
            continue
        found = True
        header = _header(file, Position(file.path, top[at][0], sheet), top[at][1])
        rows += _typed(file, _named(file, sheet, header, grid[at + 1 :]))
    if not found:
        message = "there is no header. Begin with a row that names the columns: user, time, kind, "
        raise InputError.at(file.path, None, message + "text, fact, value and needs.")
    return rows


def column_of(cell: Cell) -> str | None:
    return _COLUMN_OF.get(fold(cell)) if isinstance(cell, str) and len(cell) < 100 else None


def known_columns(cells: Sequence[Cell]) -> int:
    return len(set(map(column_of, cells)) - {None})


def _header(file: Document, place: Position, cells: Sequence[Cell]) -> list[str | None]:
    """Each cell's column: None for one that is not read, and "" for one with no name."""
    header = [column_of(cell) if str(cell or "").strip() else "" for cell in cells]
    for cell, name in zip(cells, header, strict=True):
        if name and name != "note" and header.count(name) > 1:
            raise place.refusal(f"two columns mean '{name}'. Remove one.")
        if name is None:
            near = get_close_matches(fold(str(cell)), _COLUMN_OF, n=1, cutoff=0.75)
            if near and _COLUMN_OF[near[0]] not in header:
                cure = f"Did you mean '{_COLUMN_OF[near[0]]}'?"
                raise place.refusal(f"unknown column '{cell}'. {cure}")
            message = f"the column '{cell}' is not read. Call it 'note' if that is right."
            file.findings.append(SuiteProblem(place, message, "warning"))
            file.notes.append(N_("The suite's column '{column}' is not read.", column=cell))
    if missing := [name for name in _REQUIRED if name not in header]:
        raise place.refusal(f"there is no column '{missing[0]}'. Add it.")
    return [None if name == "note" else name for name in header]


def _named(
    file: Document, sheet: str | None, header: list[str | None], grid: Grid
) -> Iterator[tuple[Position, dict[str, str]]]:
    above: dict[str, str] = {}
    even = sum(len(cells) == len(header) for _, cells in grid) > len(grid) / 2
    for line, cells in grid:
        place = Position(file.path, line, sheet)
        if all(column_of(cell) == name for cell, name in zip(cells, header, strict=False) if name):
            continue
        if len(cells) > len(header) and (even or any(map(_text, cells[len(header) :]))):
            message = f"the row has {len(cells)} cells and the header {len(header)}."
            file.findings.append(
                SuiteProblem(place, f"{message} Quote text that holds the separator.")
            )
            continue
        pairs = list(zip(header, cells, strict=False))
        # A message that is merged over several rows is one message, with a fact on each.
        repeats = ("text", None) not in pairs
        row = {
            name: above.get(name, "") if cell is None and repeats else _text(cell, name in TIMES)
            for name, cell in pairs
            if name
        }
        above = row if repeats else above | {name: text for name, text in row.items() if text}
        for name, text in row.items():
            if _ERROR.fullmatch(text) or (name != "text" and _ROUNDED.fullmatch(text)):
                message = f"the spreadsheet has turned '{name}' into {text}."
                cure = "Format the column as text, and type it again."
                file.findings.append(SuiteProblem(place, f"{message} {cure}"))
        if stray := next((_text(c) for name, c in pairs[1:] if name == "" and _text(c)), None):
            message = f"'{stray[:30]}' is in a column with no name. Name the column, or move it."
            file.findings.append(SuiteProblem(place, message))
        yield place, {name: text for name, text in row.items() if text}


def _text(cell: Cell, as_time: bool = False) -> str:
    text = (cell[not as_time] if isinstance(cell, list) else cell or "").strip()
    return text[1:] if text.startswith("'") and GUARDED.match(text) else text


def _typed(file: Document, named: Iterator[tuple[Position, dict[str, str]]]) -> Iterator[SuiteRow]:
    user, before = "", ""
    for place, cells in named:
        for name in cells.keys() & {"user", "session"}:
            # macOS may store an accent apart from its letter, which would split one user in two.
            cells[name] = unicodedata.normalize("NFC", cells[name])
        if cells.get("user", user) != user:
            user, before = cells["user"], ""
        kind = _kind(cells, before)
        problem = None
        if kind is None:
            written = cells.get("kind")
            problem = f"'{written}' is no kind of row." if written else "'kind' is empty."
            problem += f" {suggest(written or '', _KINDS)}"
        elif not user and kind != "suite" and cells:
            problem = "'user' is empty. Name the user on the first of their rows."
        if problem or kind is None:
            file.findings.append(SuiteProblem(place, str(problem)))
            continue
        for name in cells:
            if name not in (*_ANYWHERE, *_USED_BY.get(kind, ())):
                message = f"'{name}' means nothing on this {kind} row. Move it, or clear it."
                file.findings.append(SuiteProblem(place, message.replace(" more row", " row")))
        before = before if kind in ("more", "heading") else kind
        if cells:
            yield SuiteRow(place, kind, cells | {"user": user})


def _kind(cells: dict[str, str], before: str) -> str | None:
    """A row's kind. A blank repeats the kind above, except after a message: speakers alternate."""
    written = _KIND_OF.get(fold(cells.get("kind", "").rstrip(".")))
    if "kind" in cells and written is None:
        return None
    only_facts = "text" not in cells and cells.keys() & set(_USED_BY["more"])
    if only_facts and before in ("user", "assistant") and written in (None, before):
        return "more"
    if written is None and cells.keys() <= set(_ANYWHERE):
        return "heading"
    return written or (before if before in ("fact", "query", "task") else None)
