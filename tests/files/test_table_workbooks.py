"""XLSX and ODS: sheets, typed cells, and small files that unpack to something huge."""

import datetime
import random
import zipfile
from functools import partial
from pathlib import Path

import openpyxl
import pytest

from wine_gui import Refusal
from wine_gui.files import tables

read_lesson = partial(tables.read_lesson, rate=0.1)  # as it is
ROWS = [["name", "oak", "price"], ["A", 1, 22.5], ["B", 0, 1.125]]


def xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def repack(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    change(parts)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def ods_row(cells, down=1, across=1):
    xml = f'<table:table-row table:number-rows-repeated="{down}">'
    for cell in cells:
        kind = "string" if isinstance(cell, str) else "float"
        value = "" if kind == "string" else f'office:value="{cell}"'
        xml += f'<table:table-cell table:number-columns-repeated="{across}" '
        xml += f'office:value-type="{kind}" {value}><text:p>{cell}</text:p></table:table-cell>'
    return xml + '<table:table-cell table:number-columns-repeated="900"/></table:table-row>'


def ods(path, rows):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="S">'
            f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return path


def test_ods_with_its_trailing_empty_rows(tmp_path):
    rows = "".join(map(ods_row, ROWS)) + ods_row([], down=1_048_000)
    lesson = read_lesson(ods(tmp_path / "a.ods", rows)).lesson
    assert (lesson.names, lesson.prices.tolist()) == (("A", "B"), [22.5, 1.125])


def test_typed_cells_and_their_addresses(tmp_path):
    day = datetime.date(2024, 1, 5)
    rows = [
        [],
        [None, "My cellar"],
        [None, "name", "oak", "sweet", "bought", "price"],
        [None, 1865, True, 1, day, 1.125],
        [None, "B", False, None, day, "$12.50"],
        [None, "C", True, "#DIV/0!", day, 14],
        [None, "D", True, 1, day, "ask"],
    ]
    imported = read_lesson(xlsx(tmp_path / "a.xlsx", wines=rows))
    assert imported.lesson.names == ("1865", "B")
    assert imported.lesson.units.tolist() == [[1, 1], [0, 0]]
    assert imported.lesson.prices.tolist() == [1.125, 12.5]
    for note in ("“bought”: dates", "row 6: “sweet” is missing", "cell F7 is “ask”"):
        assert note in " ".join(imported.notes)


def test_a_cover_sheet_is_passed_over_and_any_sheet_can_be_named(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", cover=[["Read me"]], red=ROWS, white=ROWS[:2], empty=[])
    assert read_lesson(path).notes == ["Read the sheet “red”, one of 4."]
    assert read_lesson(path, sheet="white").lesson.names == ("A",)
    with pytest.raises(Refusal, match="is empty"):
        read_lesson(path, sheet="empty")
    with pytest.raises(Refusal, match="no sheet “pink”"):
        read_lesson(path, sheet="pink")


def test_a_far_cell_is_refused_unless_it_is_only_formatted(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", wines=ROWS)
    book = openpyxl.load_workbook(path)
    book.active["XFD1048576"].font = openpyxl.styles.Font(bold=True)
    book.save(path)
    assert len(read_lesson(path).lesson.bottles) == 2
    book.active["XFD1048576"] = 1
    book.save(path)
    with pytest.raises(Refusal, match=r"Sheet “wines”.* XFD1048576"):
        read_lesson(path)


def test_a_far_cell_spoils_only_its_own_sheet(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", wines=ROWS, other=[["x"]])
    book = openpyxl.load_workbook(path)
    book["other"]["H1048576"] = " "
    book.save(path)
    assert read_lesson(path).lesson.names == ("A", "B")
    with pytest.raises(Refusal, match=r"Sheet “other”.* H1048576"):
        read_lesson(path, sheet="other")


def test_an_old_xls():
    lesson = read_lesson(Path(__file__).with_name("old.xls")).lesson
    assert (lesson.names, lesson.prices.tolist()) == (("Rosé", "B"), [22.5, 1.125])


def test_a_workbook_is_counted_unpacked(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", wines=ROWS)
    repack(path, lambda parts: parts.update({"xl/padding.xml": bytes(100_000_001)}))
    with pytest.raises(Refusal, match=r"Unpacked.*100 MB"):
        read_lesson(path)


def test_shared_text_is_counted_each_time_it_is_used(tmp_path):
    def share(parts):
        parts["xl/sharedStrings.xml"] = b"<sst><si><t>" + b"a" * 10**6 + b"</t></si></sst>"
        cells = b"".join(b'<row><c r="A%d" t="s"><v>0</v></c></row>' % n for n in range(1, 200))
        parts["xl/worksheets/sheet1.xml"] = b"<worksheet><sheetData>%s</sheetData>" % cells

    with pytest.raises(Refusal, match=r"Unpacked.*100 MB"):
        read_lesson(repack(xlsx(tmp_path / "a.xlsx", wines=ROWS), share))


@pytest.mark.parametrize(
    "row",
    [
        ods_row([1], down=1_000_000, across=1000),
        ods_row(["a" * 10_000], down=90_000),
        ods_row(['<text:s text:c="2000000000"/>']),
    ],
    ids=["cells", "text", "spaces"],
)
def test_ods_repeats_are_counted(tmp_path, row):
    with pytest.raises(Refusal, match="past the limit"):
        read_lesson(ods(tmp_path / "a.ods", row))


def test_a_damaged_workbook_is_read_or_refused_in_words(tmp_path):
    chance, path = random.Random(4), tmp_path / "a.xlsx"
    whole = xlsx(path, wines=ROWS).read_bytes()

    def spoiled(data):
        at = chance.randrange(len(data))
        return data[:at] + chance.choice([b"9", b"<", b"\xff", b"Z", b'"']) + data[at + 1 :]

    def spoil_a_part(parts):
        name = chance.choice(["xl/worksheets/sheet1.xml", "xl/workbook.xml"])
        parts[name] = spoiled(parts[name])

    for turn in range(200):
        path.write_bytes(whole if turn % 2 else spoiled(whole))
        if turn % 2:
            repack(path, spoil_a_part)
        try:
            assert len(read_lesson(path).lesson.bottles) <= 2
        except Refusal as refusal:
            assert len(str(refusal).splitlines()) == 1


def test_a_workbooks_own_dates_and_durations(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["date", "time"])
    for day, minutes in ((1, 21.5), (3, 25 * 60), (8, 62.75)):
        book.active.append([datetime.datetime(2026, 3, day), datetime.timedelta(minutes=minutes)])
    book.save(tmp_path / "runs.xlsx")
    lesson = tables.read_lesson(tmp_path / "runs.xlsx", price="time", as_is=True).lesson
    assert (lesson.units.tolist(), lesson.prices.tolist()) == ([[0], [2], [7]], [21.5, 1500, 62.75])
