"""A sheet of an XLSX, XLS or ODS workbook as a grid."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from wine_gui.files.tables.grid import Cell, Grid, Row, listed, quoted
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how their files begin
_CELL_TYPES = frozenset([str, float])
_DAMAGED = "The workbook is damaged or has a password. Save it again as .xlsx, .ods or CSV."


@contextmanager
def _opened(data: bytes) -> Iterator["CalamineWorkbook"]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            yield book
    except BaseException as error:
        # The library's panics have no class that can be imported.
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise Refusal(_DAMAGED) from None
        raise


def sheets(data: bytes) -> dict[str, str]:
    """The sheets' names, hidden ones last, each with why it cannot be read; "" if it can."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    from wine_gui.files.tables.unpacked import BROKEN_ZIP, check_unpacked

    try:
        too_wide = check_unpacked(data) if data.startswith(ZIP) else {}
    except Refusal:
        raise
    except BROKEN_ZIP:
        raise Refusal(_DAMAGED) from None
    with _opened(data) as book:
        found = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if not found:
        raise Refusal("The workbook has no sheet of cells.")
    found.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
    if not too_wide.keys() <= {each.name for each in found}:  # any sheet could be the one
        raise Refusal(next(iter(too_wide.values())))
    return {each.name: too_wide.get(each.name, "") for each in found}


def read(data: bytes, names: dict[str, str], wanted: str | None, progress: Progress) -> Grid:
    """Unless one is wanted, the first sheet that looks like a table rather than a cover."""
    if wanted is not None and wanted not in names:
        offered = listed(map(quoted, names), len(names), 30)
        raise Refusal(f"There is no sheet {quoted(wanted)}. The sheets are {offered}.")
    best = Grid(sheet=wanted or next(iter(names)))
    with _opened(data) as book:
        for name in names if wanted is None else [wanted]:
            progress(0)
            if names[name]:
                raise Refusal(names[name])
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            grid = Grid(_rows(sheet, progress), sheet=name)
            if grid.width > 1 and sum(float in map(type, row) for row in grid.cells[:50]) > 1:
                return grid
            best = max(best, grid, key=lambda each: len(each.numbers) * (each.width - 1))
    return best


def _rows(sheet: "CalamineSheet", progress: Progress) -> Iterator[tuple[int, Row]]:
    if sheet.start is None or sheet.end is None:
        return
    height, width = sheet.end[0] + 1, sheet.end[1] + 1
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows, 1):
        if number % 4096 == 0:
            progress(0.5 + number / height / 2)
        if not _CELL_TYPES.issuperset(map(type, row)):
            row = [cell if type(cell) in _CELL_TYPES else _cell(cell) for cell in row]
        yield number, row if len(row) == width else [""] * (width - len(row)) + row


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int):
        return float(value)
    if isinstance(value, timedelta):  # as text it would be "1 day, 0:10:00"
        minutes, seconds = divmod(round(value.total_seconds(), 2), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:05.2f}".removesuffix(".00")
    return str(getattr(value, "value", value))  # a spreadsheet error's text, or a date
