"""Refuses a small workbook that would unpack to something huge, before it is unpacked.

The workbook library lays each sheet out as one full rectangle, and running out of memory there
ends the process. So the XML is measured first: a far-away cell, a repeated row and a long shared
text all cost far more than their bytes.
"""

import io
import lzma
import re
import zipfile
import zlib
from xml.etree import ElementTree

from wine_gui import limits
from wine_gui.files.tables.grid import CELLS, letters, quoted
from wine_gui.refusal import Refusal

BROKEN_ZIP = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)

# Past column Z or row 199,999. Inside those a sheet is small enough without a closer look.
_FAR = re.compile(rb"""r=["'][A-Za-z]?+(?:[A-Za-z]++\d|\d{6}(?:\d|(?<=[2-9].{5})))""")
_FILLED = re.compile(rb"""r=["']([A-Za-z]+)(\d+)["'][^<>]*+(?<!/)>(?!</)""")
_ROW = re.compile(rb"""row\s[^<>]*?\br=["'](\d+)""")
_SHARED = re.compile(rb"""t=["']s["'][^<>]*+>\s*<(?:\w+:)?v>(\d+)""")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b")
_ODS_REPEAT = re.compile(rb"""number-(rows|columns)-repeated=["'](\d+)""")
_ODS_SPACES = re.compile(rb"""text:c=["'](\d+)""")


def check_unpacked(data: bytes) -> dict[str, str]:
    """An XLSX sheet is laid out only when it is read, so its refusal is returned, by its name."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        _check_bytes(sum(member.file_size for member in members))
        parts = {}
        for member in members:
            with archive.open(member) as file:
                parts[member.filename.lower()] = file.read(member.file_size + 1)
    if "content.xml" in parts:
        _check_ods(parts["content.xml"])
    elif "xl/workbook.xml" not in parts:
        raise Refusal("This archive is not an XLSX or ODS workbook.")
    shared = [len(text) for text in parts.get("xl/sharedstrings.xml", b"").split(b"si>")[1::2]]
    too_wide = {}
    for part, xml in parts.items():
        if b"sheetData" in xml:
            try:
                _check_xlsx(xml, shared)
            except Refusal as refusal:
                for name in _sheet_names(parts, part) or [""]:
                    too_wide[name] = f"Sheet {quoted(name or part)}: {refusal}"
    return too_wide


def _sheet_names(parts: dict[str, bytes], part: str) -> list[str]:
    """The sheets that may be stored in this part of the archive."""
    try:
        links = ElementTree.fromstring(parts.get("xl/_rels/workbook.xml.rels", b""))
        book = ElementTree.fromstring(parts["xl/workbook.xml"])
    except (ElementTree.ParseError, LookupError):
        return []
    file = part.rpartition("/")[2]
    ids = {link.get("Id") for link in links if link.get("Target", "").lower().endswith(file)}
    sheets = book.iterfind(".//{*}sheet")
    return [sheet.get("name", "") for sheet in sheets if ids & set(sheet.attrib.values())]


def _check_bytes(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(
            f"Unpacked, the workbook is past the limit of {limits.FILE_BYTES // 10**6} MB."
        )


def _check_area(rows: int, columns: int, far_cell: str = "") -> None:
    if rows * columns > CELLS:
        far_cell = far_cell or f"{letters(min(columns, CELLS) - 1)}{rows}"
        raise Refusal(
            f"The cells reach as far as {far_cell}, over {rows:,} rows and {columns:,} columns, "
            f"past the limit of {CELLS:,} cells. Delete all outside the table, even a space."
        )


def _check_xlsx(xml: bytes, shared: list[int]) -> None:
    if max(shared, default=0) * xml.count(b"v>") // 2 > limits.FILE_BYTES:
        used = (int(match[1]) for match in _SHARED.finditer(xml))
        _check_bytes(sum(shared[index] for index in used if index < len(shared)))
    if b'c r="' not in xml or b"<c>" in xml:  # cells with no address follow one another
        rows = xml.split(b"row>")
        height = max([len(rows), *map(int, _ROW.findall(xml))])
        _check_area(height, max(row.count(b"<c") + row.count(b":c") // 2 for row in rows))
    if _FAR.search(xml):
        height, width = 0, 0
        for first in range(0, len(xml), 2**20):
            cells = _FILLED.findall(xml, first, first + 2**20 + 1000)
            height = max([height, *map(int, {row for _, row in cells})])
            width = max([width, *map(_column_number, {column for column, _ in cells})])
            if height * width > CELLS:
                far = max(cells, key=lambda cell: _column_number(cell[0]) * int(cell[1]))
                _check_area(height, width, b"".join(far).decode()[:20])


def _column_number(letters: bytes) -> int:
    return sum((code - 64) * 26**place for place, code in enumerate(letters.upper()[:8][::-1]))


def _repeats(xml: bytes, what: bytes) -> int:
    match = _ODS_REPEAT.search(xml.partition(b">")[0])
    return int(match[2]) if match and match[1] == what else 1


def _check_ods(xml: bytes) -> None:
    size = area = 0
    for sheet in xml.split(b"</table:table>"):
        row_number = height = width = 0
        for row in re.split(rb"<table:table-row(?=[\s>/])", sheet)[1:]:
            repeats = _repeats(row, b"rows")
            row_number += repeats
            column_number = 0
            for cell in _ODS_CELL.split(row)[1:] if b"value" in row or b"formula" in row else ():
                across = _repeats(cell, b"columns") if b"-repeated" in cell else 1
                column_number += across
                if b"value" in cell or b"formula" in cell:
                    height, width = row_number, max(width, column_number)
                    if b"string" in cell:
                        spaces = sum(map(int, _ODS_SPACES.findall(cell)))
                        size += (len(cell) + spaces) * across * repeats
            _check_area(height, width)
            _check_bytes(size)
        # Every sheet of an ODS file is laid out at once.
        area += height * width
        _check_bytes(area * limits.FILE_BYTES // (2 * CELLS))
