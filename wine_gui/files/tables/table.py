"""A table as read, before anyone has said what its columns are for."""

from dataclasses import dataclass

from wine_gui import limits
from wine_gui.files.tables.columns import Column, Kind
from wine_gui.files.tables.grid import quoted
from wine_gui.files.tables.layout import lay_out
from wine_gui.files.tables.source import Source
from wine_gui.progress import Progress, part, unwatched


@dataclass(frozen=True)
class Table:
    title: str
    sheet: str
    separator: str
    has_header: bool
    columns: list[Column]
    numbers: list[int]  # each row's, as a spreadsheet shows it
    notes: list[str]

    def mark(self, column: Column) -> str | None:
        """A column's decimal mark, from its own cells or else its neighbours'; None if unsure."""
        if not column.doubt:
            return "."
        marks = column.marks or {
            mark for other in self.columns if other.kind is Kind.NUMBERS for mark in other.marks
        }
        if len(marks) == 1:
            return next(iter(marks))
        # Where commas separate cells, they are hardly the decimal mark of 1.250.
        return "." if self.separator == "," and "." in column.doubt and not column.marks else None


def read_table(
    source: Source,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> Table:
    grid = source.grid(sheet, encoding, part(progress, 0, 0.35))
    layout = lay_out(grid, part(progress, 0.35, 0.5))
    limits.check_size(len(layout.numbers), 0)
    header = layout.header or [""] * grid.width
    columns = []
    for index, cells in enumerate(layout.columns):
        progress(0.5 + index / grid.width / 2)
        column = Column(index, header[index], layout.units[index], cells)
        if column.kind is not Kind.EMPTY or column.header:
            columns.append(column)
    notes = layout.notes
    if len(source.sheets) > 1:
        notes.insert(0, f"Read the sheet {quoted(grid.sheet)}, one of {len(source.sheets)}.")
    if layout.header is None:
        notes.append("The table has no header, so its columns are named by their letters.")
    has_header = layout.header is not None
    return Table(
        source.title, grid.sheet, grid.separator, has_header, columns, layout.numbers, notes
    )
