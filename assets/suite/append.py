"""Adds users to a suite that exists, and leaves all that is there as it was written.

A YAML, JSON or CSV file gets more text, a workbook one more sheet, and a folder one more file. The
result is read back before it replaces the old file.
"""

import csv
import io
import json
import re
import shutil
import textwrap
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

import yaml

from memcheckup.assets.suite import write
from memcheckup.assets.suite.formats import native, sheet_cells, sheet_rows
from memcheckup.assets.suite.formats.schema import SuiteFile, UserEntry
from memcheckup.assets.suite.source import find_suite
from memcheckup.errors import InputError
from memcheckup.files import atomic, digest, encoding_of, read_bytes
from memcheckup.schema.suite import Suite, SuiteSource

_OFFICE = "http://schemas.openxmlformats.org"
_SHEETS = f"{_OFFICE}/spreadsheetml/2006/main"
_RELATIONSHIPS = f"{_OFFICE}/officeDocument/2006/relationships"


def read_target(path: Path, encoding: str | None) -> Suite:
    """The suite to add to. Raises `InputError` if it has an error, or is not the team's own."""
    source = find_suite(str(path.absolute()), Path(), encoding=encoding)
    if source.public:
        raise InputError.at(path, None, "this is a public set. Add to a suite of your own.")
    return native.read(source)


def add_to_suite(drafted: SuiteFile, path: Path, encoding: str | None) -> SuiteFile:
    """Add the drafted users that are not there yet, mark the suite as a draft, and return them."""
    before = read_target(path, encoding)
    added = SuiteFile(draft=True).model_copy(update={"users": (*_new_users(drafted, before),)})
    if not added.users:
        return added
    if path.is_dir():
        write.write_suite(added, path / f"draft-{digest([u.id for u in added.users])[:8]}.yaml")
        return added
    raw, text = read_bytes(path), sheet_cells.text_of(path, encoding)
    if zipfile.is_zipfile(path):
        raw = _with_sheet(raw, write.table_of(added), path)
    else:
        raw = _with_text(raw, added, path, sheet_cells.is_table(path, text), encoding)
    with atomic(path.resolve()) as scratch:
        scratch.write_bytes(raw)
        shutil.copymode(path, scratch)
        source = SuiteSource(before.name, path, {path: sheet_cells.text_of(scratch, encoding)})
        try:
            users = native.read(source).users
        except InputError:
            users = ()
        kept, new = users[: len(before.users)], users[len(before.users) :]
        if kept != before.users or [it.id for it in new] != [it.id for it in added.users]:
            raise _cannot_add(path)
    return added


def _cannot_add(path: Path) -> InputError:
    cure = "Draft to a new file, put both in one folder, and name that as the suite."
    return InputError.at(path, None, f"its layout leaves no place to add to. {cure}")


def _new_users(drafted: SuiteFile, suite: Suite) -> Iterator[UserEntry]:
    """A user is there if one of their facts is, from a session of the same time. So a reviewer may
    rename them. Digits are ignored, since those of a masked value differ from draft to draft."""
    told = {
        (user.session_of[turn].time, re.sub(r"\d", "", fact.value or ""))
        for user in suite.users
        for fact in user.facts.values()
        for turn in fact.turns
    }
    taken = {user.id for user in suite.users}
    for user in drafted.users:
        values = {fact.id: re.sub(r"\d", "", fact.value) for fact in user.facts}
        own = {
            (session.time, values[fact])
            for session in user.sessions
            for turn in session.turns
            for fact in turn.states
        }
        # An id that is made from the fact still shows it after a reviewer has edited that.
        if own and own.isdisjoint(told) and not (user.tasks and user.id in taken):
            names = (user.id, *(f"{user.id}-{number}" for number in range(2, len(taken) + 2)))
            taken.add(name := next(name for name in names if name not in taken))
            yield user.model_copy(update={"id": name})


def _with_text(
    raw: bytes, added: SuiteFile, path: Path, is_table: bool, setting: str | None
) -> bytes:
    encoding = encoding_of(raw, setting)
    text = raw.decode(encoding)
    newline = "\r\n" if "\r\n" in text else "\n"
    edits = (_rows if is_table else _items)(text, added, path)
    for start, end, new in sorted(edits, key=lambda edit: edit[0])[::-1]:
        text = text[:start] + new.replace("\n", newline) + text[end:]
    try:
        return text.encode(encoding)
    except UnicodeError:
        message = f"its encoding, {encoding}, lacks some of the new text. Save it as UTF-8."
        raise InputError.at(path, None, message) from None


def _items(text: str, added: SuiteFile, path: Path) -> Iterator[tuple[int, int, str]]:
    """Each edit of a YAML or JSON file, as (start, end, new text)."""
    is_json = path.suffix.lower() == ".json"
    root = yaml.compose(text.replace("\t", " ") if is_json else text, yaml.SafeLoader)
    assert isinstance(root, yaml.MappingNode)  # It has been read as a suite.
    keys = {key.value: (key, value) for key, value in root.value}
    users = added.model_dump(mode="json", exclude_defaults=True)["users"]
    key, listed = keys.get("users", (None, None))
    if key is None or not isinstance(listed, yaml.SequenceNode):
        raise _cannot_add(path)
    if listed.flow_style:
        end = listed.value[-1].end_mark.index if listed.value else listed.start_mark.index + 1
        new = textwrap.indent(json.dumps(users, ensure_ascii=False, indent=2)[1:-2], "  ")
        new = "," * bool(listed.value) + new
    else:
        # A list ends where the next key begins, which is after that key's comments.
        end = listed.end_mark.index
        if text[end:].strip():
            end = re.search(r"(?m)(?:^(?:#.*|[ \r]*)\n)* *\Z", text[:end]).start()  # type: ignore[union-attr]
        first = text[: listed.value[0].start_mark.index]
        column = len(re.findall(r"(?m)^( *)-(?=\s)", first)[-1])
        new = yaml.safe_dump(users, allow_unicode=True, sort_keys=False, width=100)
        new = "\n" * (text[end - 1] != "\n") + re.sub(r"(?m)^(?=.)", " " * column, new)
    yield end, end, new
    if "draft" in keys:
        flag = keys["draft"][1]
        yield flag.start_mark.index, flag.end_mark.index, "true" if flag.value else " true"
    elif root.flow_style:
        last = root.value[-1][1].end_mark.index
        yield last, last, ', "draft": true'
    elif listed.flow_style:
        at = key.start_mark
        yield at.index, at.index, "draft: true\n" + " " * at.column
    else:
        yield end, end, " " * key.start_mark.column + "draft: true\n"


def _rows(text: str, added: SuiteFile, path: Path) -> Iterator[tuple[int, int, str]]:
    """Each edit of a CSV file: any columns that the header lacks, and the new rows."""
    lines = text.rstrip("\x1a").split("\n")
    at, separator = sheet_cells.header_line(lines, sheet_rows.known_columns)
    header = next(csv.reader([lines[at].lstrip("\ufeff")], delimiter=separator))
    columns = [sheet_rows.column_of(cell.strip()) for cell in header]
    names, *rows = write.table_of(added)
    used = [name for n, name in enumerate(names) if any(row[n] for row in rows)]
    lacking = [name for name in used if name not in columns]
    end = len("\n".join(lines[: at + 1]).rstrip("\r"))
    yield end, end, "".join(separator + name for name in lacking)
    cells = (dict(zip(names, row, strict=True)) for row in rows)
    table = [[row.get(name or "", "") for name in (*columns, *lacking)] for row in cells]
    end = len(text.rstrip("\x1a"))
    yield end, end, "\n" * (text[end - 1] != "\n") + write.as_csv(table, separator, "\n")


def _with_sheet(raw: bytes, table: Sequence[Sequence[str]], path: Path) -> bytes:
    """A library that loads and saves a workbook drops its charts and its formulas' values. So the
    sheet is one more part of the archive, and the other sheets are copied byte for byte."""
    rows = (
        "".join(
            f'<c t="inlineStr"><is><t xml:space="preserve">{escape(text)}</t></is></c>'
            for text in row
        )
        for row in write.for_workbook(table, path)
    )
    body = "".join(f'<row r="{at}">{row}</row>' for at, row in enumerate(rows, 1))
    sheet = f'<worksheet xmlns="{_SHEETS}"><sheetData>{body}</sheetData></worksheet>'
    name, written = f"draft-{digest(table)[:8]}", io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(written, "w") as new:
        if "xl/workbook.xml" not in old.namelist():
            raise _cannot_add(path)
        number = 1 + max(map(int, re.findall(rb'sheetId="(\d+)"', old.read("xl/workbook.xml"))))
        # For each part that lists the sheets: its list, and the new element in that.
        entries = {
            "xl/workbook.xml": (
                "sheets",
                f'sheet xmlns:r="{_RELATIONSHIPS}" name="{name}" sheetId="{number}" r:id="{name}"',
            ),
            "xl/_rels/workbook.xml.rels": (
                "Relationships",
                f'Relationship Id="{name}" Type="{_RELATIONSHIPS}/worksheet" '
                f'Target="worksheets/{name}.xml"',
            ),
            "[Content_Types].xml": (
                "Types",
                f'Override PartName="/xl/worksheets/{name}.xml" ContentType="application/vnd.'
                'openxmlformats-officedocument.spreadsheetml.worksheet+xml"',
            ),
        }
        for part in old.infolist():
            content = old.read(part)
            if part.filename in entries:
                parent, element = entries[part.filename]
                closing = rf"</(\w+:|){parent}>".encode()
                content = re.sub(closing, rf"<\1{element}/>\g<0>".encode(), content)
            new.writestr(part, content)
        new.writestr(f"xl/worksheets/{name}.xml", sheet, zipfile.ZIP_DEFLATED)
    return written.getvalue()
