"""The rows at a table's end that speak of the rows above, rather than of a bottle."""

from collections.abc import Callable, Iterator
from itertools import chain
from math import isclose
from statistics import fmean, median

from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import Holds, form_of, holdings, shapes, value
from wine_gui.files.tables.grid import Cell, Row
from wine_gui.files.tables.packed import Packed

_STATISTICS: dict[str | None, Callable[[list[float]], float]] = {
    "mean": fmean,
    "median": median,
    "sum": sum,
}


def label_of(row: Row) -> str | None:
    """The first thing in a row: "" for a number, None if there is nothing."""
    for cell in row:
        if not isinstance(cell, str):
            return ""
        if cell := cell.strip():
            return cell.casefold()
    return None


def why_footer(earlier: list[Packed[Cell]], rows: list[Row]) -> str:
    """Why the last row is not a bottle; "" if it is one. `rows` follow the `earlier` columns."""
    last, label = holdings(rows[-1]), label_of(rows[-1]) or ""
    if last[0] is Holds.WORD and last.count(Holds.BLANK) == len(last) - 1:
        return "text with no numbers, below the table"
    # "average" may also be one of a column's few values.
    alone = label not in map(label_of, rows[-100:-1])
    if alone and (labels.SUMMARY.fullmatch(label) or _sums_up(earlier, rows, label)):
        return "a summary of the rows above"
    return "the sum of the rows above" if _adds_up(earlier, rows, last) else ""


def _under_numbers(
    earlier: list[Packed[Cell]], rows: list[Row]
) -> Iterator[tuple[list[float], float]]:
    """Each number in the last row, after the numbers above it."""
    for index, holds in enumerate(holdings(rows[-1])):
        if holds is Holds.NUMBER:
            cells = [*earlier[index], *(row[index] for row in rows)]
            found = shapes(cells)
            forms = {shape: form_of(shape) for shape in set(found)}
            *above, own = (
                value(cell, forms[shape], ".")
                for cell, shape in zip(cells, found, strict=True)
                if forms[shape].holds is Holds.NUMBER
            )
            yield above, own


def _sums_up(earlier: list[Packed[Cell]], rows: list[Row], label: str) -> bool:
    """Whether most of its numbers are what a label such as "Class average" says, once rounded."""
    if not (named := labels.SUMMARY_LIKE.fullmatch(label)):
        return False
    statistic = _STATISTICS[named.lastgroup]
    others = (labels.SUMMARY, labels.SUMMARY_LIKE)
    bottles = [r for r in rows[:-1] if not any(o.fullmatch(label_of(r) or "") for o in others)]
    agree = [
        own == round(expected := statistic(above), 0 if own % 1 == 0 else 1)
        or isclose(own, expected, rel_tol=0.02)
        for above, own in _under_numbers(earlier, [*bottles, rows[-1]])
        if len(above) > 1
    ]
    return sum(agree) > len(agree) * 2 / 3


def _adds_up(earlier: list[Packed[Cell]], rows: list[Row], last: list[Holds]) -> bool:
    """A totals row with no label. A bottle can be the sum of others, so it must lack a name."""
    unnamed = last[0] is Holds.BLANK and "" not in chain(earlier[0], (r[0] for r in rows[:-1]))
    if len(rows) < 4 or not unnamed or Holds.WORD in last or Holds.NUMBER not in last:
        return False
    sums = []
    for above, total in _under_numbers(earlier, rows):
        if not isclose(sum(above), total, rel_tol=1e-6):
            return False
        sums.append(total)
    return len(sums) == 1 or sum(total > 1 for total in sums) > 1
