import json
import zipfile

import openpyxl
import pytest
import xlsxwriter

from memcheckup.assets.suite.append import add_to_suite, read_target
from memcheckup.assets.suite.formats.native import DRAFT_NOTE
from memcheckup.assets.suite.formats.schema import SuiteFile
from memcheckup.errors import InputError


def user(name, city, day):
    turn = {"user": f"=I live in {city}, no?\n<Yes>", "states": ["f"]}
    return {
        "id": name,
        "facts": [{"id": "f", "statement": f"Lives in {city}", "value": city}],
        "sessions": [{"id": "s", "time": f"2026-03-{day}", "turns": [turn]}],
        "tasks": [{"id": "t", "prompt": "Where?", "answer": city, "needs": ["f"]}],
    }


OLD = user("ines", "Porto", 10)
FIRST, SECOND = (
    SuiteFile.model_validate({"users": users})
    for users in ([user("a", "杭州", 11)], [user("a", "杭州", 11), user("b", "Oslo", 12)])
)
ROWS = [
    ["用户", "time", "kind", "text", "fact", "value", "note"],
    ["ines", "2026-03-10", "user", "I live in Porto", "Lives in Porto", "Porto", "mine"],
]
TEXTS = {
    "last.yaml": f"# Ours\ncomplete_gold: true\nusers:\n    - {json.dumps(OLD)}  # Keep",
    "first.yaml": f"users:\r\n- {json.dumps(OLD)}\r\n\r\n# Why\r\ndescription: 'Ours'\r\n",
    "flow.yaml": f"users: [{json.dumps(OLD)}]\ndescription: Ours\n",
    "suite.json": json.dumps({"users": [OLD], "description": "Ours"}, indent="\t"),
    "suite.csv": "\r\n".join(";".join(row) for row in [["Our suite"], *ROWS]),
}


def add_twice(path):
    before = read_target(path, None)
    assert [len(add_to_suite(it, path, None).users) for it in (FIRST, FIRST, SECOND)] == [1, 0, 1]
    after = read_target(path, None)
    assert sorted(it.id for it in after.users) == ["a", "b", "ines"]
    assert before.users[0] in after.users
    added = next(it for it in after.users if it.id == "a")
    assert added.turns["s:1"].text == "=I live in 杭州, no?\n<Yes>"
    assert (DRAFT_NOTE in after.notes, after.complete_gold) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", TEXTS)
def test_a_text_file_only_gains_text(tmp_path, name, encoding):
    (path := tmp_path / name).write_bytes(TEXTS[name].encode(encoding))
    add_twice(path)
    text = path.read_bytes().decode(encoding)
    rest = iter(text)
    assert all(character in rest for character in TEXTS[name])
    assert text.count("\r\n") in (0, text.count("\n"))


def test_a_workbook_keeps_its_sheets_and_charts(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "suite.xlsx") as book:
        sheet, chart = book.add_worksheet(), book.add_chart({"type": "bar"})
        for at, row in enumerate(ROWS):
            sheet.write_row(at, 0, row)
        chart.add_series({"values": "=Sheet1!$A$1:$A$2"})
        sheet.insert_chart("J1", chart)

    def parts():
        with zipfile.ZipFile(path) as archive:
            return [archive.read(f"xl/{it}1.xml") for it in ("worksheets/sheet", "charts/chart")]

    before = parts()
    add_twice(path)
    assert parts() == before
    assert len(openpyxl.load_workbook(path).sheetnames) == 3


def test_a_folder_gains_files(tmp_path):
    (tmp_path / "suite.json").write_text(TEXTS["suite.json"])
    add_twice(tmp_path)
    assert (tmp_path / "suite.json").read_text() == TEXTS["suite.json"]


def test_a_renamed_user_is_not_added_again_and_a_cleared_flag_is_set_again(tmp_path):
    (path := tmp_path / "suite.yaml").write_text(TEXTS["last.yaml"])
    add_to_suite(FIRST, path, None)
    edited = path.read_text("utf-8").replace("id: a\n", "id: li\n")
    path.write_text(edited.replace("draft: true", "draft: false"), "utf-8")
    assert [it.id for it in add_to_suite(SECOND, path, None).users] == ["b"]
    assert DRAFT_NOTE in read_target(path, None).notes


def test_a_suite_with_an_error_is_left_alone(tmp_path):
    (path := tmp_path / "suite.yaml").write_text("users:\n- id: ines\n")
    with pytest.raises(InputError, match="line 2"):
        add_to_suite(FIRST, path, None)
    assert path.read_text() == "users:\n- id: ines\n"
