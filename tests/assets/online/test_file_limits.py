"""Encodings, quoting, and small files that stand for huge ones."""

import io
import json
import tracemalloc
import zipfile

import openpyxl
import polars as pl
import pytest
from log_samples import ALWAYS, counts, delimited, quarantined, row, store_at
from openpyxl.styles import Font

from memcheckup.assets.online.formats import read
from memcheckup.assets.suite.formats import sheet_cells
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.errors import InputError
from memcheckup.files import decode
from memcheckup.readers import copies, growth, json_files, json_stream, parquet
from memcheckup.settings import Settings


def ingest(tmp_path, content, name="log.csv", **logs):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    store = store_at(tmp_path / "store", **logs)
    return store.ingest([tmp_path / name]), store.events(*ALWAYS)["text"].to_list()


def said(*texts):
    return [
        row(text, f"2026-11-02T09:{at // 60:02}:{at % 60:02}Z") for at, text in enumerate(texts)
    ]


@pytest.mark.parametrize("english", [0, 300])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("請問這個訂單為什麼還沒發貨", "gb18030"),
        ("謝謝", "gb18030"),
        ("我想把收貨地址改到臺中", "big5"),
        ("我想把收货地址改到台中", "gb18030"),
        ("Grüße aus Köln", "cp1252"),
        ("I don’t know", "cp1252"),
        ("👍👍👍 (╯°□°）╯︵ ┻━┻", "utf-8"),
        ("上上下下 😀", "utf-16-le"),
        ("plain", "utf-16-be"),
        ("上上下下 😀", "utf-32"),
    ],
)
def test_encodings_are_found_among_english_rows(tmp_path, text, encoding, english):
    texts = [*["Where is my order?"] * english, text]
    assert ingest(tmp_path, delimited(said(*texts)).encode(encoding))[1] == texts


@pytest.mark.parametrize("words", ["I don’t know", "It’s fine", "São Paulo"])
@pytest.mark.parametrize("padding", range(4))
def test_one_cp1252_character_is_found_wherever_it_stands(tmp_path, padding, words):
    text = f"user_id,session_id,text\nu1,s1,{'o' * padding}h {words}\n"
    assert decode(text.encode("cp1252"), tmp_path) == text


def test_the_encoding_setting_is_for_what_is_not_utf8(tmp_path):
    for encoding in ("cp1251", "utf-8"):
        content = delimited(said("Где мой заказ?")).encode(encoding)
        assert ingest(tmp_path, content, encoding="cp1251")[1] == ["Где мой заказ?"]
        assert "заказ" in decode(content, tmp_path, "cp1251")
    with pytest.raises(ValueError, match="should name an encoding"):
        Settings(encoding="zip")


@pytest.mark.parametrize("last", ["text", "version"])
@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_a_file_cut_inside_its_last_character_loses_one_row(tmp_path, encoding, last):
    rows = [one | {last: one.pop(last)} for one in said(*["明天会下雨吗"] * 10)]
    content = delimited(rows).removesuffix("\n").removesuffix(",control")
    report, texts = ingest(tmp_path, content.encode(encoding)[:-1])
    assert texts == ["明天会下雨吗"] * 9 and [line for line, _ in quarantined(report)] == [11]


@pytest.mark.parametrize(
    "texts",
    [
        ['"hello there', "ok", "fine", 'he is 6 ft 2"'],
        ['"Dune"', 'I said "Dune", not "June"', '""'],
    ],
)
def test_quotes_in_a_tsv_file_are_read_as_its_writer_meant_them(tmp_path, texts):
    rows = said(*texts)
    unquoted = "".join("\t".join(cells) + "\n" for cells in (rows[0], *map(dict.values, rows)))
    assert ingest(tmp_path, unquoted, "a.tsv")[1] == texts
    assert counts(ingest(tmp_path, delimited(rows, "\t"), "b.tsv")[0]) == [(0, len(texts), 0, 0)]
    [grid] = sheet_cells.grids(tmp_path, unquoted, lambda cells: "text" in cells).values()
    assert [cells[4] for _, cells in grid[1:]] == texts


def test_styled_and_merged_cells_cost_nothing(tmp_path):
    book = openpyxl.Workbook()
    for cells in (row().keys(), row().values()):
        book.active.append(list(cells))
    book.active.cell(1048576, 1).font = book.active.cell(1, 16384).font = Font(bold=True)
    book.active.merge_cells("H5:I6")
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"H5:I6", b"H5:XFD1048576"))
    assert ingest(tmp_path, (tmp_path / "a.xlsx").read_bytes())[1] == [row()["text"]]
    assert row()["text"] in sheet_cells.text_of(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    "leaf", ["x" * 20_000, "[a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q]"]
)
def test_aliases_are_counted_before_they_are_written_out(tmp_path, leaf):
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 6))
    (tmp_path / "a.yaml").write_text(f"a0: &a0 {leaf}\n{''.join(levels)}users: []\n")
    with pytest.raises(InputError, match=r"line [456]: .*Remove the aliases"):
        read_suite(find_suite("a.yaml", tmp_path))


@pytest.mark.parametrize(
    ("part", "before", "filler", "message"),
    [
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 300_000, "styles, names or links"),
        ("xl/worksheets/sheet1.xml", b"</sheetData>", b"<row/>" * 1_500_000, "200 times its size"),
    ],
    ids=["styles", "rows"],
)
def test_a_small_workbook_that_lists_millions_of_things(tmp_path, part, before, filler, message):
    openpyxl.Workbook().save(saved := io.BytesIO())
    packed = io.BytesIO()
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(before, filler * (name == part) + before))
    with pytest.raises(InputError, match=message):
        ingest(tmp_path, packed.getvalue())


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (50_000, pl.lit("hi")),
        (1, pl.lit("x" * 2_000_000)),
        (1_000, pl.lit("x" * 20_000)),
        (1_000, pl.lit("x" * 20_000).cast(pl.Categorical)),
        (1_000, pl.concat_list(pl.lit("x" * 20_000))),
    ],
    ids=["rows", "cell", "texts", "categories", "lists"],
)
def test_a_small_parquet_file_that_stands_for_a_large_one(tmp_path, monkeypatch, rows, text):
    monkeypatch.setattr(growth, "FREE_BYTES", 10**6)
    table = pl.DataFrame([row()])[[0] * rows].with_columns(text=text)
    table.write_parquet(tmp_path / "a.parquet", statistics=False)
    with pytest.raises(InputError, match="200 times its size"):
        store_at(tmp_path / "store").ingest([tmp_path / "a.parquet"])


def test_parquet_is_read_in_parts_of_bounded_size(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "_MOST_PART_BYTES", 1000)
    texts = ["x" * 400] * 9
    pl.DataFrame(said(*texts)).write_parquet(tmp_path / "a.parquet")
    with (tmp_path / "a.parquet").open("rb") as file:
        batches = [one.records for one in parquet.read_parquet(file, tmp_path, lambda keys: None)]
    assert max(map(len, batches)) == 2
    found = [(line, fields["text"]) for batch in batches for line, fields in batch]
    assert found == list(enumerate(texts, 1))


def test_a_flood_of_rows_that_are_no_messages_stops_the_reading(tmp_path, monkeypatch):
    monkeypatch.setattr(read, "_MOST_UNFIT", 20)
    good = "".join(json.dumps(one) + "\n" for one in said(*"abcde"))
    assert ingest(tmp_path, good + "{}\n" * 30, "a.jsonl")[1] == [*"abcde"]
    with pytest.raises(InputError, match="almost no row can be used"):
        ingest(tmp_path, good + "{}\n" * 100, "b.jsonl")
    wide = json.dumps(dict.fromkeys(map(str, range(20_001))))
    assert "20,000 fields" in quarantined(ingest(tmp_path, good + wide, "a.jsonl")[0])[0][1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yaml", f"users: [{'a,' * 5100}]", "5,000 more faults"),
        ("a.yaml", f"users: [{{{', '.join(f'k{n}: 1' for n in range(99))}}}]", "all 20 faults"),
        ("a.csv", "a\n" * 1_100_000, "Split it"),
    ],
    ids=["entries", "keys", "lines"],
)
def test_a_suite_that_is_all_faults_is_not_checked_to_its_end(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_suite(find_suite(name, tmp_path))


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(copies, "BLOCK", 500)
    for module in (copies, json_files, json_stream):
        monkeypatch.setattr(module, "MAX_LINE_CHARACTERS", 1000)


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("wrap", [list, lambda rows: {"page": [1], "data": rows, "more": None}])
def test_json_of_any_size_is_read_a_record_at_a_time(tmp_path, small, wrap, indent):
    texts = [f"问题 {at}" for at in range(60)]
    content = json.dumps(wrap([*said(*texts), row(role="wizard")]), indent=indent)
    report, found = ingest(tmp_path, content, "log.json")
    line = content[: content.rindex("{")].count("\n") + 1
    assert found == texts and quarantined(report)[0][0] == line
    with pytest.raises(InputError, match="cut short"):
        ingest(tmp_path, content[:-200], "log.json")


def test_a_tree_of_spans_of_any_size_is_read(tmp_path, small):
    def pairs(**values):
        return [
            {"key": k.replace("_", "."), "value": {"stringValue": v}} for k, v in values.items()
        ]

    spans = [
        {"traceId": f"t{at}", "spanId": "s", "startTimeUnixNano": f"17936964{at:02}000000000"}
        | {"attributes": pairs(input_value=f"Q{at}")}
        for at in range(30)
    ]
    resource = {"resource": {"attributes": pairs(user_id="a")}, "scopeSpans": [{"spans": spans}]}
    content = json.dumps({"resourceSpans": [resource]})
    texts = ingest(tmp_path, content, "log.json", defaults={"version": "v2"})[1]
    assert texts == [f"Q{at}" for at in range(30)]


@pytest.mark.parametrize("filler", ["x" * 3_000_000, [[]] * 500_000], ids=["text", "lists"])
def test_a_long_line_is_never_held(tmp_path, small, monkeypatch, filler):
    monkeypatch.setattr(copies, "_SAMPLE", 500)
    long = json.dumps(row(extra=filler))
    (tmp_path / "alone.json").write_text(long)
    (tmp_path / "among.jsonl").write_text("\n".join([long, json.dumps(row("kept"))]))
    store = store_at(tmp_path / "store")
    store.ingest([tmp_path / "among.jsonl"])
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="line 1: this record is longer"):
            store.ingest([tmp_path / "alone.json"])
        report = store.ingest([tmp_path / "among.jsonl"])
        assert tracemalloc.get_traced_memory()[1] < len(long) / 2
    finally:
        tracemalloc.stop()
    assert counts(report) == [(0, 1, 1, 0)] and "longer" in quarantined(report)[0][1]
