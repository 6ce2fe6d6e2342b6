"""CSV, TSV and pasted cells as a grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import TextIO, cast

from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import Holds, holdings
from wine_gui.files.tables.grid import Grid, Row
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "mac_roman": "Mac Roman",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "utf_16_le": "UTF-16 with no byte order mark",
}
_DETECTED = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = [",", ";", "\t", "|"]
_SAMPLE = 20_000
_STRETCH = 2**18
_LONGEST_ROW = 1_000_000
_LINES = 1_100_000  # a whole sheet of empty rows
_NOT_TEXT = "This is not a table in UTF-8, UTF-16 or Windows-1252 text, nor an XLSX or ODS file."


def encoding_of(data: bytes) -> str:
    """Judged from where plain ASCII ends, since decoding 100 MB at once stops the window."""
    starts = range(0, len(data), _STRETCH)
    start = next((at for at in starts if not data[at : at + _STRETCH].isascii()), None)
    if start is None:
        return "utf_8"
    from charset_normalizer import from_bytes

    # After a pair of ASCII bytes, no character of UTF-8 or UTF-16 is cut in two.
    ends = range(start + 2 * _STRETCH, len(data), 2)
    end = next((at for at in ends if data[at - 2 : at].isascii()), None)
    # A table of ticks and signs looks like noise to it, so only what decodes counts, in our order.
    matches = from_bytes(data[start:end], cp_isolation=_DETECTED, threshold=1e6)
    return min((match.encoding for match in matches), key=_DETECTED.index, default="utf_8")


def read(data: bytes, encoding: str, separator: str, progress: Progress) -> Grid:
    raw = io.BytesIO(data)
    text = io.TextIOWrapper(raw, "utf_8_sig" if encoding == "utf_8" else encoding, newline="")
    try:
        sample = text.read(_SAMPLE)
        text.seek(0)
        if sample.count("\0") * 5 > len(sample):
            raise Refusal(_NOT_TEXT)
        stated = re.match(r'"?sep=([^\r\n"])"?[,;\t]*[\r\n]', sample, re.IGNORECASE)
        grid = Grid(
            separator=stated[1] if stated else separator or _separator(sample.replace("\0", " "))
        )
        for number, row in _rows(text, grid.separator):
            if number % 512 == 0:
                progress(raw.tell() / len(data))
            if number > 1 or not stated:
                grid.add(number, row)
    except UnicodeError:
        raise Refusal(
            f"The text is not {ENCODINGS[encoding]}. "
            "Choose its encoding in the window's preview, or save it as UTF-8."
        ) from None
    return grid


def _separator(sample: str) -> str:
    present = [separator for separator in _SEPARATORS if separator in sample] or [","]
    if len(present) == 1:
        return present[0]
    lines = [line for line in re.split(r"[\r\n]+", sample) if line.strip()]
    whole = lines[:-1] if len(sample) == _SAMPLE and len(lines) > 1 else lines
    whole = whole[:100]
    # Titles and footnotes have commas of their own, but only a separator leaves numbers whole.
    fits = {separator: _fit(whole, separator) for separator in present}
    present = [separator for separator in present if fits[separator] == max(fits.values())]
    if len(present) == 1:
        return present[0]
    from clevercsv import Detector

    # Only its separator is taken: it can mistake an apostrophe for the quote.
    dialect = Detector().detect("\n".join(whole), delimiters=present)
    return (dialect and dialect.delimiter) or max(present, key=sample.count)


def _fit(lines: list[str], separator: str) -> tuple[bool, int, int]:
    """Whether it gives a column called price, how many rows, and how many cleanly cut."""
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    cut = [(row, Holds.NUMBER in holdings(row)) for row in rows if len(row) > 1]
    body = [row for row, has_number in cut if has_number]
    if not body:
        return False, 0, 0
    width = Counter(map(len, body)).most_common(1)[0][0]
    has_header = any(len(row) >= width for row, has_number in cut if not has_number)
    # Cut at its decimal comma, “Red;1;22,5” has a number too.
    others = set(_SEPARATORS) - {",", separator}
    clean = sum(others.isdisjoint("".join(row)) for row in body)
    priced = any(labels.is_price(cell) for row, _ in cut[:10] for cell in row)
    return priced, len(body) + has_header, clean


def _rows(text: TextIO, separator: str) -> Iterator[tuple[int, Row]]:
    number, length = 1, 0
    held: list[str] = []  # the lines of the row being read

    def lines() -> Iterator[str]:
        nonlocal length
        while line := text.readline(_LONGEST_ROW + 1):
            length += len(line)
            if length > _LONGEST_ROW:
                raise Refusal(f"Row {number} is past the limit of {_LONGEST_ROW:,} characters.")
            held.append(line)
            yield line

    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " "):
            if len(held) > 1:  # a quote left open swallows the rows below it
                list(csv.reader(held, delimiter=separator, skipinitialspace=True, strict=True))
            if number > _LINES:
                raise Refusal(
                    f"The file is past the limit of {_LINES:,} rows, empty ones included."
                )
            yield number, cast(Row, row)
            number, length = number + 1, 0
            held.clear()
    except csv.Error:
        raise Refusal(
            f"Row {number} has a quotation mark that is never closed, or a cell past the limit of "
            f"{csv.field_size_limit():,} characters."
        ) from None
