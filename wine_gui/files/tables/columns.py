"""One column of a table: what kind it is, and its cells as numbers or as a few values."""

from collections import defaultdict
from enum import Enum
from functools import cached_property
from itertools import compress, count

import numpy as np

from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import Holds, bare_values, form_of, shapes, value
from wine_gui.files.tables.grid import Cell, as_text, letters, quoted
from wine_gui.files.tables.packed import Packed
from wine_gui.model.values import Flags, Floats, Ints

_FEW_VALUES = 20
_SHORT_VALUE = 60


class Kind(Enum):
    EMPTY = "empty"
    NUMBERS = "numbers"
    VALUES = "a few repeated values"
    CONSTANT = "the same text in every row"
    TEXT = "free text"
    DATES = "dates"
    ROW_NUMBERS = "row numbers"


class Column:
    def __init__(self, index: int, header: str, unit: str, cells: Packed[Cell]) -> None:
        self.letter = letters(index)
        self.header = header
        self.key = labels.key(header)
        self.title = labels.unguard(header, header=True) or f"column {self.letter}"
        self.unit = unit
        self.cells = cells
        self._shapes, codes = _coded(shapes(list(cells)))
        self._form = codes.astype(np.min_scalar_type(len(self._shapes)))
        self.forms = [form_of(shape) for shape in self._shapes]
        self.holds = np.array([form.holds for form in self.forms], np.int8)[self._form]
        self._counts = np.bincount(self.holds, minlength=len(Holds))
        # The decimal marks that its own cells prove.
        self.marks = {form.marks for form in self.forms if len(form.marks) == 1}
        self._numbers: dict[str, Floats] = {}

    def __str__(self) -> str:
        return quoted(self.title)

    def where(self, *holds: Holds) -> Flags:
        found: Flags = np.array([each in holds for each in Holds])[self.holds]
        return found

    def count(self, *holds: Holds) -> int:
        return int(self._counts[list(holds)].sum())

    @cached_property
    def kind(self) -> Kind:
        numbers, ticks = self.count(Holds.NUMBER), self.count(Holds.YES, Holds.NO)
        dates, words = self.count(Holds.DATE), self.count(Holds.WORD)
        if not numbers + ticks + dates + words:
            return Kind.EMPTY
        if dates > numbers + ticks + words or (labels.DATE.fullmatch(self.key) and not ticks):
            return Kind.DATES
        strays = words + dates
        # Many a "maybe" among yes and no is a third value, not a slip.
        if (numbers + ticks) * (1 if numbers else 0.1) >= strays or (
            numbers + ticks and strays == 1
        ):
            return Kind.ROW_NUMBERS if self._counts_rows() else Kind.NUMBERS
        if len(set(self.cells)) > 20 * _FEW_VALUES:  # too many, however they are spelled
            return Kind.TEXT
        values, filled = self.values[0], numbers + ticks + strays
        if (
            labels.NOTES.fullmatch(self.key)
            or len(values) > min(_FEW_VALUES, filled * 0.75)
            or max(map(len, values)) > _SHORT_VALUE
        ):
            return Kind.TEXT
        alone = len(values) == 1 and not self.count(Holds.BLANK)
        return Kind.CONSTANT if alone else Kind.VALUES

    def _counts_rows(self) -> bool:
        if labels.ID.fullmatch(self.key):
            return True
        if self.key and not any(
            pattern.fullmatch(self.key) for pattern in (labels.COUNTER, labels.NAME_LIKE)
        ):
            return False
        numbers = self.numbers(".")
        numbers = np.sort(numbers[np.isfinite(numbers)])
        # x, n and the like are measurements far more often than not.
        if len(numbers) < 2 or (numbers % 1).any() or self.key in ("x", "n"):
            return False
        steps = np.diff(numbers)
        return bool(steps.min() == 1 and np.median(steps) == 1 and numbers[-1] > 1)

    @cached_property
    def doubt(self) -> str:
        """A cell such as 1,250, whose number depends on the decimal mark; "" if there is none."""
        doubtful = np.array([form.doubtful for form in self.forms])[self._form]
        return as_text(self.cells[int(doubtful.argmax())]) if doubtful.any() else ""

    @property
    def signs(self) -> list[str]:
        """The currency and percent signs in its cells."""
        return list(dict.fromkeys(form.sign for form in self.forms if form.sign))

    def numbers(self, mark: str) -> Floats:
        """Its cells with yes as 1, no as 0, and nan for whatever is not a number."""
        if mark not in self._numbers:
            cells = list(self.cells)
            numbers = np.full(len(cells), np.nan)
            bare = np.array(
                [
                    form.bare and (mark in shape or not form.doubtful)
                    for shape, form in zip(self._shapes, self.forms, strict=True)
                ]
            )[self._form]
            numbers[bare] = bare_values(
                cells if bare.all() else list(compress(cells, bare.tolist()))
            )
            rest = np.flatnonzero(self.where(Holds.NUMBER) & ~bare)
            numbers[rest] = [
                value(cells[row], self.forms[code], mark)
                for row, code in zip(rest.tolist(), self._form[rest].tolist(), strict=True)
            ]
            numbers[self.where(Holds.YES)] = 1
            numbers[self.where(Holds.NO)] = 0
            self._numbers[mark] = numbers
        return self._numbers[mark]

    def is_tick_sheet(self, mark: str) -> bool:
        """Whether it has no written 0 and nothing outside 0 to 1, so that a blank means 0."""
        numbers = self.numbers(mark)
        return not ((numbers <= 0) | (numbers > 1)).any()

    @cached_property
    def texts(self) -> list[str]:
        return [labels.unguard(as_text(cell)) for cell in self.cells]

    @cached_property
    def values(self) -> tuple[list[str], Ints]:
        """Its different values, whatever their case, and each row's; −1 for a gap."""
        rows = np.flatnonzero(~self.where(Holds.BLANK, Holds.MISSING))
        spellings, spelling = _coded([self.texts[row] for row in rows.tolist()])
        _, same = _coded([labels.key(text).rstrip(".") for text in spellings])
        codes = np.full(len(self.cells), -1)
        codes[rows] = same[spelling]
        return [spellings[first] for first in np.unique(same, return_index=True)[1]], codes


def _coded(texts: list[str]) -> tuple[list[str], Ints]:
    """The different texts in order of appearance, and the place of each text among them."""
    places: dict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, texts), np.int64, len(texts))
    return list(places), codes
