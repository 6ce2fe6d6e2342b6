"""One reader for CSV, TSV, XLSX, XLS, ODS and pasted cells.

source (bytes) → grid (rows of cells) → layout (header and body) → table (columns) → roles → build.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wine_gui.files.tables.build import Imported, build
from wine_gui.files.tables.roles import named_choices
from wine_gui.files.tables.source import SUFFIXES, open_source
from wine_gui.files.tables.table import read_table
from wine_gui.model.options import Options, apply
from wine_gui.progress import Progress, part, unwatched
from wine_gui.refusal import Refusal

__all__ = ["SUFFIXES", "Imported", "read_lesson"]


def read_lesson(
    path: Path | str,
    *,
    price: str | None = None,
    traits: Sequence[str] | None = None,
    categories: Sequence[str] | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
    **options: Any,
) -> Imported:
    """Read a table with nobody to ask, and prepare it for learning unless `options` say otherwise.

    `decimal` ("." or ",") settles numbers like 1,250. `options` are the fields of `Options`.
    """
    path, wanted = Path(path), Options(**options)
    try:
        source = open_source(path)
        table = read_table(source, sheet, encoding, part(progress, 0, 0.5))
        try:
            choices = named_choices(table, price, traits, categories, decimal)
        except Refusal as refusal:  # a garbled header is no column's name
            raise Refusal(" ".join([str(refusal), *source.doubts(encoding)])) from None
        del source  # up to 100 MB, and building needs the room
        imported = build(table, choices, part(progress, 0.5, 0.6))
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None
    changed = apply(wanted, imported.lesson, is_table=True, progress=part(progress, 0.6, 1))
    imported.lesson, imported.prepared = changed.lesson, changed.prepared
    imported.notes += [f"{why} --traits leaves it out." for why in imported.disguises.values()]
    imported.notes += changed.notes
    return imported
