"""One reader for CSV, TSV, XLSX, ODS and pasted cells.

source (bytes) → grid (rows of cells) → layout (header and body) → columns → roles → build.
"""

from collections.abc import Sequence
from pathlib import Path

from wine_gui.files.tables.build import Imported, build, with_safe_rate
from wine_gui.files.tables.roles import named_choices
from wine_gui.files.tables.source import SUFFIXES, open_source
from wine_gui.files.tables.table import read_table
from wine_gui.progress import Progress, part, unwatched
from wine_gui.refusal import Refusal

__all__ = ["SUFFIXES", "Imported", "read_lesson", "with_safe_rate"]


def read_lesson(
    path: Path,
    *,
    price: str | None = None,
    traits: Sequence[str] | None = None,
    scale: bool = False,
    sheet: str | None = None,
    decimal: str | None = None,
    progress: Progress = unwatched,
) -> Imported:
    """Read a table with nobody to ask. `decimal` ("." or ",") settles numbers like 1,250."""
    try:
        table = read_table(open_source(path), sheet, progress=part(progress, 0, 0.9))
        choices = named_choices(table, price, traits, decimal)
        imported = build(table, choices, scale, part(progress, 0.9, 1))
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None
    if imported.advice:
        imported.notes.append(f"{imported.advice} Use --scale.")
    return imported
