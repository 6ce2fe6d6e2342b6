"""CSV, TSV, columns lined up with spaces, and pasted cells as a grid."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import Holds, holdings
from wine_gui.files.tables.grid import SPACES, Grid
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal

_SEPARATORS = ("\t", ";", "|", ",", *SPACES)  # the least likely to be there by chance first
_CUT_WRONG = re.compile(r"\d[,;|\t]|[,;|\t]\d|^[\d.]+ +[\d.]+$")  # numbers left joined
_SAMPLE = 20_000  # characters
_SAMPLE_ROWS = 200
_LONGEST_ROW = 1_000_000
_LINES = 1_100_000  # a whole sheet of empty rows


def read(text: str, separator: str, progress: Progress) -> Grid:
    """`separator` is "" where only the text can tell."""
    sample = text[:_SAMPLE]
    if re.match(r"\s*(<[?!a-zA-Z][^<>]*>\s*<|[{\[]\s*[{\[\"]|%PDF|\{\\rtf)", sample):
        raise Refusal("This is a web page or another document, not a table. Save it as CSV.")
    stated = re.match(r'"?sep=([^\r\n"])"?[,;\t]*[\r\n]', sample, re.IGNORECASE)
    separator = stated[1] if stated else separator or _separator(sample)
    rows = _rows(_lines(text, progress), separator)
    if stated:
        next(rows)
    if separator in SPACES:
        rows = chain(_prose_joined(list(islice(rows, _SAMPLE_ROWS))), rows)
    return Grid(rows, separator)


def _lines(text: str, progress: Progress) -> Iterator[str]:
    data = text.encode(errors="replace")  # StringIO would take four bytes a character
    file = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    while lines := file.readlines(_SAMPLE):
        progress(file.buffer.tell() / len(data))
        yield from lines


def _separator(sample: str) -> str:
    present = [each for each in _SEPARATORS if each in sample] or [","]
    if len(present) == 1:
        return present[0]
    lines = re.findall(r"[^\r\n]+", sample)[:_SAMPLE_ROWS]
    return max(present, key=lambda separator: _fit(lines, separator))


def _fit(lines: list[str], separator: str) -> tuple[int, ...]:
    """Titles and names have commas and spaces too, but only the separator leaves numbers whole."""
    whole: dict[int, int] = defaultdict(int)  # by the width of the row
    spoiled: dict[int, int] = defaultdict(int)
    headers, priced = [0], False
    with suppress(Refusal):  # the sample may end inside quotes
        for _, row in _rows(lines, separator):
            while row and not row[-1]:
                row.pop()
            holds = holdings(row) if len(row) > 1 else []
            # Between two words, a header may hold numbers too, such as years.
            on_top = not whole and separator not in SPACES and holds.count(Holds.WORD) > 1
            if holds and (on_top or Holds.NUMBER not in holds):
                headers.append(len(row))
                priced |= separator not in SPACES and any(map(labels.is_price, row))
            if Holds.NUMBER in holds:
                whole[len(row)] += holds.count(Holds.NUMBER)
                words = (cell for cell, its in zip(row, holds, strict=True) if its is Holds.WORD)
                spoiled[len(row)] += sum(bool(_CUT_WRONG.search(cell)) for cell in words)
    if not whole:
        return priced, False, separator not in SPACES, max(headers)
    width = max(whole, key=whole.__getitem__)
    has_header = max(headers) >= max(width - 1, 2)
    return priced, True, has_header, whole[width] - spoiled[width], width in headers


def _prose_joined(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Spaces also cut up the sentences above a table. Each is made one cell again."""
    rows = [(number, row) for number, row in rows if row]
    widths = [len(row) if Holds.NUMBER in holdings(row) else 0 for _, row in rows]
    width = max(filter(None, widths), key=widths.count, default=0)
    runs = (at for at in range(len(rows)) if widths[at : at + 3] == [width] * 3)
    first = next(runs, 0)
    while first and widths[first - 1] >= width:  # a row with a space in its name
        first -= 1
    if not first:
        return rows
    header = rows[first - 1][1]
    if len(header) == width + 1 and (header[0] == "#" or header[0].endswith(":")):
        del header[0]
    return [(number, [" ".join(row)]) for number, row in rows[: first - 1]] + rows[first - 1 :]


def _rows(text: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    number, length = 1, 0
    held: list[str] = []  # the lines of the row being read
    spaced = re.compile(rf"\s{{{len(separator)},}}|\t") if separator in SPACES else None
    delimiter = "\t" if spaced else separator

    def lines() -> Iterator[str]:
        nonlocal length
        for line in text:
            length += len(line)
            if length > _LONGEST_ROW:
                raise Refusal(f"Row {number} is past the limit of {_LONGEST_ROW:,} characters.")
            if spaced:
                line = spaced.sub("\t", line.strip())
            held.append(line)
            yield line

    try:
        for row in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            if len(held) > 1:  # a quote left open swallows the rows below it
                list(csv.reader(held, delimiter=delimiter, skipinitialspace=True, strict=True))
            if number > _LINES:
                raise Refusal(
                    f"The file is past the limit of {_LINES:,} rows, empty ones included."
                )
            yield number, [cell.replace("\t", " ") for cell in row] if spaced else row
            number, length = number + 1, 0
            held.clear()
    except csv.Error:
        raise Refusal(
            f"Row {number} has a quotation mark that is never closed, or a cell past the limit of "
            f"{csv.field_size_limit():,} characters."
        ) from None
