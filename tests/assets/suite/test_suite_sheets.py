import csv
import io
import re
from dataclasses import replace
from datetime import UTC, datetime, time
from importlib.resources import files
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import TOP

from memcheckup.assets.suite.formats.native import inspect
from memcheckup.assets.suite.formats.schema import SuiteFile
from memcheckup.assets.suite.formats.sheet_rows import COLUMNS
from memcheckup.assets.suite.formats.yaml_file import YamlFile
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.assets.suite.write import write_suite
from memcheckup.errors import InputError

SHEET = """\
user,time,kind,text,fact,value,replaces,needs,reason,answer,options
007,2026-03-02 18:30,user,"I live in Porto, on 900 a month.",The user lives in Porto.,Porto,,,,,
,,,,The user's rent is 900.,900,,,,,
,,assistant,记下了。,,,,,,,
,2026-05-13 09:00,user,We moved to Lisbon!,The user lives in Lisbon.,Lisbon,Porto,,,,
,,query,Find a flat near home.,,,,"Lisbon, 900",It has neither.,,
,,,Who is my brother?,,,,none,He has none.,,
,,task,Set my weather city.,,,,Lisbon,,Lisbon,Porto | Lisbon
"""
NATIVE = """\
users:
  - id: "007"
    facts:
      - {id: Porto, statement: The user lives in Porto., value: Porto}
      - {id: 900, statement: The user's rent is 900., value: 900}
      - {id: Lisbon, statement: The user lives in Lisbon., value: Lisbon, replaces: Porto}
    sessions:
      - id: s1
        time: 2026-03-02 18:30
        turns:
          - {user: "I live in Porto, on 900 a month.", states: [Porto, 900]}
          - assistant: 记下了。
      - {id: s2, time: "2026-05-13 09:00", turns: [{user: We moved to Lisbon!, states: [Lisbon]}]}
    queries:
      - {id: q1, text: Find a flat near home., needs: {Lisbon: 2, 900: 2}, reason: It has neither.}
      - {id: q2, text: "Who is my brother?", needs: {}, reason: He has none.}
    tasks:
      - {id: t1, prompt: Set my weather city., needs: [Lisbon], answer: Lisbon,
         options: [Porto, Lisbon]}
"""
ROWS = list(csv.reader(io.StringIO(SHEET)))


def read(path):
    return replace(read_suite(find_suite(path.name, path.parent)), name="")


def load(tmp_path, text, name="suite.csv", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read(tmp_path / name)


def joined(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def in_chinese():
    kinds = {"user": "用户", "assistant": "助手", "query": "查询", "task": "任务"}
    rows = [[*row[:2], kinds.get(row[2], ""), *row[3:]] for row in ROWS[1:]]
    header = "用户,时间,类型,内容,事实,值,取代,需要,理由,答案,选项\n"
    return header + joined(rows).replace("none,", "无,").replace(" | ", "｜")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SHEET, "utf-8"),
        (joined(ROWS, ";"), "utf-8-sig"),
        (joined(ROWS, "\t"), "utf-16"),
        (in_chinese(), "gb18030"),
        ("Our suite\n\nsep=,\n" + SHEET.replace("user,time,kind", " User ID ,Date,Role"), "utf-8"),
        (joined(row[::-1] for row in ROWS), "utf-8"),
        (joined([ROWS[0], *(["007", *row[1:]] for row in ROWS[1:]), [""] * 11, ROWS[0]]), "utf-8"),
        ("\n".join(line.rstrip(",") for line in SHEET.splitlines()), "utf-8"),
        (SHEET.replace("2026-03-02 18:30", "46083.7708333333"), "utf-8"),
        (
            SHEET.replace("2026-03-02 18:30", "3/2/2026 6:30 PM").replace(
                "2026-05-13", "5/13/2026"
            ),
            "utf-8",
        ),
        (SHEET.replace("2026-03-02", "02.03.2026").replace("2026-05-13", "13.05.2026"), "utf-8"),
        (SHEET.replace("2026-03-02 18:30", "2026年3月2日 下午6:30"), "utf-8"),
        (SHEET.replace(",,assistant", ",2026-03-02 18:31,assistant"), "utf-8"),
        (SHEET.replace("007,2026-03-02 18:30,", "007,2026-03-02 18:30\n,,"), "utf-8"),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_a_sheet_however_saved_is_the_native_suite(tmp_path, text, encoding):
    assert load(tmp_path, text, encoding=encoding) == load(tmp_path, NATIVE, "suite.yaml")


def workbook(path, fill, **options):
    """Written by another library than the one that reads it."""
    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet("Cases")
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
        fill(book, sheet)
    return path


@pytest.mark.parametrize("date_1904", [False, True])
def test_excels_numbers_dates_and_merged_cells(tmp_path, date_1904):
    def fill(book, sheet):
        zeros, dated = (book.add_format({"num_format": f}) for f in ("000", "m/d/yy h:mm"))
        sheet.merge_range(1, 0, 7, 0, 7, zeros)
        sheet.merge_range(1, 1, 3, 1, "", dated)
        sheet.write_datetime(1, 1, datetime(2026, 3, 2, 18, 30), dated)
        sheet.merge_range(1, 2, 2, 2, "user")
        sheet.merge_range(1, 3, 2, 3, ROWS[1][3])
        sheet.merge_range(5, 2, 6, 2, "query")
        sheet.write_number(2, 5, 900.0)
        sheet.write_blank(1_000_000, 16_000, None, zeros)

    path = workbook(tmp_path / "suite.xlsx", fill, date_1904=date_1904)
    assert read(path) == load(tmp_path, NATIVE, "suite.yaml")


@pytest.mark.parametrize(
    ("typed", "stored", "form"),
    [
        ("20%", 0.2, "0%"),
        ("7.5%", 0.075, "0.00%"),
        ("$50", 50, '"$"#,##0'),
        ("€12.5", 12.5, "[$€-407]#,##0.00"),
        ("12.5", 12.5, "[$-409]0.0"),
        ("May 5", datetime(2026, 5, 5), "d-mmm"),
        ("5月5日", datetime(2026, 5, 5), 'm"月"d"日"'),
        ("May 2027", datetime(2027, 5, 1), "mmm-yy"),
        ("2027-05-01", datetime(2027, 5, 1), "m/d/yyyy"),
        ("6:45 PM", time(18, 45), "h:mm AM/PM"),
    ],
)
def test_a_value_is_what_was_typed(tmp_path, typed, stored, form):
    def fill(book, sheet):
        sheet.write(2, 5, stored, book.add_format({"num_format": form}))
        sheet.write(5, 7, "Lisbon")

    assert read(workbook(tmp_path / "suite.xlsx", fill)).users[0].facts[typed].value == typed


def test_saving_a_workbook_again_keeps_its_hash(tmp_path):
    path = workbook(tmp_path / "suite.xlsx", lambda book, sheet: None)
    before = find_suite(path.name, tmp_path).hash
    book = openpyxl.load_workbook(path)
    book.save(path)
    assert find_suite(path.name, tmp_path).hash == before
    book.active["D2"] = "Porto it is."
    book.save(path)
    assert find_suite(path.name, tmp_path).hash != before


def test_what_is_not_read_is_noted(tmp_path):
    def fill(book, sheet):
        sheet.write_row(0, 11, ["Owner", "Notes"])
        book.add_worksheet("Help").write_column(0, 0, ["user", "kind", "text"])

    assert read(workbook(tmp_path / "suite.xlsx", fill)).notes == (
        "The suite's column 'Owner' is not read.",
        "The sheet 'Help' has no header of a suite, and is not read.",
    )


def test_a_workbooks_fault_names_the_sheet_and_row(tmp_path):
    def fill(book, sheet):
        sheet.write_formula(3, 3, "=-well", None, "#NAME?")

    with pytest.raises(InputError, match=r"sheet 'Cases', row 4: .*#NAME\?\. Format the column"):
        read(workbook(tmp_path / "suite.xlsx", fill))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Lisbon, 900", "Lisbn", "line 6: there is no fact 'Lisbn'. Did you mean 'Lisbon'"),
        ("Lisbon, 900", "Porto", "line 6: 'Porto' is no longer true by the end. Name 'Lisbon'"),
        ("Lisbon, 900", "", "line 6: 'needs' is empty. .* write none"),
        (",task,", ",tsak,", "line 8: 'tsak' is no kind of row. Did you mean 'task'"),
        (",assistant,", ",,", "line 4: 'kind' is empty"),
        (
            "记下了。,,,,,,",
            "记下了。,,,,,,yes",
            "line 4: 'answer' means nothing on this assistant row",
        ),
        ("记下了。", "", "line 4: 'text' is empty"),
        (",,task", "07x,,task", "line 8: user '07x' has no messages. Did you mean '007'"),
        ("007,", ",", "line 2: 'user' is empty"),
        ("007,", "1.38E+17,", r"line 2: the spreadsheet has turned 'user' into 1.38E\+17"),
        ("is 900.,900", "is 900.,", "line 3: 'value' is missing"),
        ("2026-03-02 18:30", "", "line 2: 'time' is missing"),
        ("2026-03-02 18:30", "03/02/2026", "line 2: '03/02/2026' may have its day or its month"),
        ("2026-05-13 09:00", "in May", "line 5: time: should be a date"),
        ("replaces,", "replace s?x,", "line 1: unknown column .* Did you mean 'replaces'"),
        ("reason,", "内容,", "line 1: two columns mean 'text'"),
        ("kind,", "", "line 1: there is no column 'kind'"),
        ("We moved", "Well, we moved", "line 5: the row has 12 cells and the header 11"),
        ("Who is", '"Who is', "line 7: a quotation mark is not closed"),
        ("is 900.,900", "is Lisbon's.,Lisbon", "line 6: 2 facts have the value 'Lisbon'"),
        (SHEET, "a,b\n1,2\n", "there is no header"),
        (SHEET, "", "there is no header"),
        (SHEET, "PK\x03\x04 cut short", "not a readable xlsx workbook"),
    ],
    ids=lambda value: value[:12],
)
def test_faults_name_the_line_and_the_cure(tmp_path, old, new, words):
    with pytest.raises(InputError, match=words) as refusal:
        load(tmp_path, SHEET.replace(old, new))
    assert "suite.csv" in str(refusal.value)


def test_a_fact_typed_again_is_a_restatement(tmp_path):
    again = ",,user,Still 900.,The user's rent is 900.,900,,,,,\n,,query"
    [user] = load(tmp_path, SHEET.replace(",,query", again)).users
    assert user.facts["900"].turns == ("s1:1", "s2:2")


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_core_reads_back_the_same(tmp_path, ending, core_file):
    entries, suite = core_file
    write_suite(entries, tmp_path / f"core.{ending}")
    assert read(tmp_path / f"core.{ending}") == suite


@pytest.fixture(scope="module")
def core_file():
    merged = {"users": []}
    for path in sorted(Path(str(files("memcheckup.data") / "core")).glob("*.yaml")):
        content = YamlFile(path, path.read_text("utf-8")).content
        merged |= content | {"users": merged["users"] + content.get("users", [])}
    suite = replace(read_suite(find_suite("builtin:core", Path())), name="")
    return SuiteFile.model_validate(merged), suite


AWKWARD = [
    "=1+1",
    "'=a",
    "-",
    "none",
    "无",
    "007",
    "7",
    "a|b",
    "a, b",
    '["a"]',
    "yes",
    "user",
    "TRUE",
]
TEXT = st.sampled_from(AWKWARD) | st.text("aA中 ,;|\n\"'\\=@[🏠", min_size=1, max_size=6).filter(
    lambda text: text == text.strip()
)
LIST = st.lists(TEXT, max_size=3, unique=True)


@st.composite
def people(draw, name):
    ids = draw(st.lists(TEXT, min_size=2, max_size=5, unique=True))
    old, new, *rest = ids
    gone = rest.pop() if rest and draw(st.booleans()) else None
    valid = st.lists(st.sampled_from([new, *rest]), unique=True)
    facts = [
        {"id": id_, "statement": draw(TEXT), "value": draw(TEXT), "aliases": draw(LIST)}
        | {
            "type": draw(st.sampled_from(["fact", "event"])),
            "replaces": old if id_ == new else None,
        }
        for id_ in ids
    ]
    labels = ([old, *filter(None, [gone])], [new, *rest], draw(valid))
    turns = [
        {draw(st.sampled_from(["user", "assistant"])): draw(TEXT), "states": states}
        | {"speaker": draw(st.none() | TEXT), "id": draw(st.sampled_from([None, f"t{at}"]))}
        for at, states in enumerate(labels)
    ]
    turns[-1]["withdraws"] = [gone] if gone else []
    first = draw(st.datetimes(datetime(1990, 1, 1), datetime(2025, 1, 1)))
    names = draw(st.lists(TEXT, min_size=2, max_size=2, unique=True))
    sessions = [
        {"id": names[0], "time": "2026-01-01 08:00+08:00", "turns": turns[1:]},
        {"id": names[1], "time": first.isoformat(), "turns": turns[:1]},
    ]
    needs = {id_: draw(st.sampled_from([1, 2])) for id_ in draw(valid)}
    query = {"id": draw(TEXT), "text": draw(TEXT), "needs": needs, "tags": draw(LIST)}
    query |= {
        "reason": draw(TEXT),
        "avoid": turns[-1]["withdraws"],
        "worded_like_old": new in needs,
        "must_pass": bool(needs),
    }
    options = draw(st.just([]) | st.lists(TEXT, min_size=2, max_size=3, unique=True))
    task = {"id": "a", "prompt": draw(TEXT), "needs": draw(valid), "options": options}
    task |= {"answer": options[0]} if options else {"answer": draw(TEXT), "aliases": draw(LIST)}
    tasks = [task, {"id": "b", "prompt": draw(TEXT), "needs": [], "unanswerable": True}]
    task["must_pass"] = bool(options)
    about = {"id": name, "name": draw(st.none() | TEXT), "language": draw(st.none() | TEXT)}
    about["asked_at"] = draw(st.sampled_from([None, datetime(2027, 1, 1, tzinfo=UTC)]))
    return about | {"facts": facts, "sessions": sessions, "queries": [query], "tasks": tasks}


@st.composite
def suites(draw):
    users = [
        draw(people(name)) for name in draw(st.lists(TEXT, min_size=1, max_size=2, unique=True))
    ]
    flags = {"complete_gold": draw(st.booleans()), "draft": draw(st.booleans())}
    return SuiteFile.model_validate({"description": draw(st.none() | TEXT), "users": users} | flags)


@settings(max_examples=30)
@given(suites())
def test_any_suite_reads_back_the_same(tmp_path_factory, suite):
    folder = tmp_path_factory.mktemp("written")
    native = load(folder, suite.model_dump_json(by_alias=True, exclude_none=True), "suite.json")
    for name in ("suite.csv", "suite.xlsx", "suite.yaml"):
        write_suite(suite, folder / name)
        assert read(folder / name) == native, name
    cells = csv.reader(io.StringIO((folder / "suite.csv").read_text("utf-8-sig")))
    assert not any(cell.startswith(tuple("=+-@")) for row in cells for cell in row)
    rows = openpyxl.load_workbook(folder / "suite.xlsx").active.iter_rows()
    assert not any(cell.data_type == "f" for row in rows for cell in row)


def test_one_user_in_two_spellings(tmp_path):
    text = SHEET.replace("007,", "Inés,").replace(",2026-05-13", "Ine\u0301s,2026-05-13")
    assert [user.id for user in load(tmp_path, text).users] == ["Inés"]
    load(tmp_path, SHEET + "7,2026-06-01,user,Hello\n")
    [first, *_] = inspect(find_suite("suite.csv", tmp_path)).findings
    assert (first.place.line, first.message[:36]) == (9, "'7' and '007' are read as two users.")


def test_the_manuals_example(tmp_path):
    page = (TOP / "docs/suites.md").read_text("utf-8")
    [user] = load(tmp_path, re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1]).users
    assert [query.needs for query in user.queries] == [{"Lisbon": 2, "shellfish": 2}, {}]
    assert (user.outdated("Lisbon"), user.facts["shellfish"].turns) == (("Porto",), ("s1:1",))
    assert [name for name in COLUMNS if f"`{name}`" not in page] == []
