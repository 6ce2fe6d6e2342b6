"""A lesson as a sheet of cells to type or paste into, in the table's own units.

The top row holds the words: for a bottle, for the price, and each trait's name. One spare column
on the right takes a new trait, and one spare row after the bottles learned from takes a new one.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from wine_gui import limits
from wine_gui.files.tables import delimited, labels
from wine_gui.files.tables.cells import OUT_OF, Holds, read_cell
from wine_gui.files.tables.columns import Column
from wine_gui.files.tables.grid import quoted
from wine_gui.files.tables.subject import ROW, price_words, typed_word, with_row_word
from wine_gui.model import edits, scaling
from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import Lesson, Words, capital
from wine_gui.model.values import Floats, tidy
from wine_gui.progress import unwatched
from wine_gui.refusal import Refusal
from wine_gui.typed import read_number

NAME, PRICE, FIRST_TRAIT = 0, 1, 2  # columns

Block = Sequence[Sequence[str]]


def blank_lesson() -> Lesson:
    return Lesson.from_arrays(np.empty((0, 1)), [], words=with_row_word(Words(), ROW))


def size(lesson: Lesson) -> tuple[int, int]:
    """Rows and columns. The base price, which is 1 on every row, has no column."""
    return len(lesson.all_bottles) + 2, FIRST_TRAIT + len(lesson.traits) - lesson.base_price + 1


def spare_row(lesson: Lesson) -> int:
    return len(lesson.bottles) + 1


def bottle_at(lesson: Lesson, row: int) -> int | None:
    if row in (0, spare_row(lesson)):
        return None
    return row - 1 if row < spare_row(lesson) else row - 2


def trait_at(lesson: Lesson, column: int) -> int | None:
    trait = column - FIRST_TRAIT + lesson.base_price
    return trait if column >= FIRST_TRAIT and trait < len(lesson.traits) else None


def text_at(lesson: Lesson, row: int, column: int) -> str:
    bottle, trait = bottle_at(lesson, row), trait_at(lesson, column)
    if row == 0 and column == NAME:
        return "" if lesson.words.bottle == ROW else lesson.words.bottle
    if row == 0:
        return lesson.words.price if column == PRICE else _trait_name(lesson, trait)
    if bottle is None:
        return ""
    bottles = lesson.all_bottles
    if column == NAME:
        return bottles.names[bottle]
    if column == PRICE:
        return _written(bottles.prices[bottle])
    return (
        "" if trait is None else _written(scaling.own_units(lesson, bottles.units[bottle])[trait])
    )


def block_at(lesson: Lesson, rows: range, columns: range) -> list[list[str]]:
    """For copying: all the numbers are worked out at once, and no text can run as a formula."""
    bottles, width = lesson.all_bottles, size(lesson)[1] - 1
    own = scaling.own_units(lesson, bottles.units)[:, lesson.base_price :]
    numbers = np.column_stack([bottles.prices, own])
    block = []
    for row in rows:
        if (bottle := bottle_at(lesson, row)) is not None:
            name = labels.as_written(bottles.names[bottle])
            block.append([name, *map(_written, numbers[bottle].tolist())])
        elif row == 0:
            block.append([labels.as_written(text_at(lesson, 0, at)) for at in range(width)])
    return [cells[columns.start : columns.stop] for cells in block]


def _trait_name(lesson: Lesson, trait: int | None) -> str:
    return "" if trait is None else lesson.traits[trait]


def _written(number: float) -> str:
    return f"{number + 0.0:.15g}"


def put(lesson: Lesson, row: int, column: int, block: Block) -> Lesson:
    """With these cells from this place on, and as many more rows and traits as they need."""
    width = max(
        (at + 1 for cells in block for at, cell in enumerate(cells) if cell.strip()), default=1
    )
    width = max(width, min(max(map(len, block)), size(lesson)[1] - 1 - column))
    is_spare = row == spare_row(lesson) or column == size(lesson)[1] - 1
    if is_spare and not any(cell.strip() for cells in block for cell in cells):
        return lesson
    limits.check_size(len(block) - 1, column + width - FIRST_TRAIT)
    while size(lesson)[1] <= column + width:
        lesson = add_trait(lesson)
    block = [[*cells, *[""] * (width - len(cells))][:width] for cells in block]
    if row == 0:
        lesson = _with_headers(lesson, column, [tidy(cell) for cell in block[0]])
        row, block = 1, block[1:]
    return _with_cells(lesson, row, column, block) if block else lesson


def fill(lesson: Lesson, rows: range, columns: range, text: str) -> Lesson:
    """The same text in each of these cells, the top row and the spare ones aside."""
    height, width = size(lesson)
    cells = [text] * (min(columns.stop, width - 1) - columns.start)
    for first, end in ((1, spare_row(lesson)), (spare_row(lesson) + 1, height)):
        first, end = max(first, rows.start), min(end, rows.stop)
        if cells and first < end:
            lesson = put(lesson, first, columns.start, [cells] * (end - first))
    return lesson


def paste(lesson: Lesson, rows: range, columns: range, text: str) -> Lesson:
    """Cells as a spreadsheet copies them. A single one fills all that is selected."""
    if len(text) > limits.FILE_BYTES:
        raise Refusal(f"The cells are past the limit of {limits.FILE_BYTES // 10**6} MB.")
    grid = delimited.read(text, "\t", unwatched)
    # An empty line is a blank cell of a copied column, and the cells below it must not move up.
    block: list[list[str]] = [[""] for _ in range(max(grid.numbers, default=1))]
    for number, cells in zip(grid.numbers, grid.cells.tolist(), strict=True):
        block[number - 1] = [labels.unguard(str(cell)) for cell in cells]
    if len(block) == len(block[0]) == 1 and len(rows) * len(columns) > 1:
        return fill(lesson, rows, columns, block[0][0])
    return put(lesson, rows.start, columns.start, block)


def add_trait(lesson: Lesson) -> Lesson:
    taken = {trait.casefold() for trait in lesson.traits}
    numbers = count(len(lesson.traits) - lesson.base_price + 1)
    name = next(name for number in numbers if (name := f"trait {number}") not in taken)
    return edits.add_trait(lesson, name, len(lesson.traits))


def remove_traits(lesson: Lesson, columns: Collection[int]) -> Lesson:
    gone = {trait_at(lesson, column) for column in columns}
    kept = [trait for trait in range(len(lesson.traits)) if trait not in gone]
    if len(kept) == len(lesson.traits):
        raise Refusal("Choose a cell in a trait’s column first.")
    return edits.pick_traits(lesson, kept)


def move_trait(lesson: Lesson, column: int, by: int) -> Lesson:
    trait, other = trait_at(lesson, column), trait_at(lesson, column + by)
    if trait is None:
        raise Refusal("Choose a cell in a trait’s column first.")
    order = list(range(len(lesson.traits)))
    if other is not None:
        order[trait], order[other] = other, trait
    return edits.pick_traits(lesson, order)


def remove_rows(lesson: Lesson, rows: Collection[int]) -> Lesson:
    gone = [bottle for row in rows if (bottle := bottle_at(lesson, row)) is not None]
    if not gone:
        raise Refusal(f"Choose a cell in a {lesson.words.bottle}’s row first.")
    kept = np.delete(np.arange(len(lesson.all_bottles)), gone)
    seen = len(lesson.bottles)
    return edits.arrange(lesson, kept[kept < seen], kept[kept >= seen])


def _with_headers(lesson: Lesson, first: int, texts: list[str]) -> Lesson:
    traits = list(lesson.traits)
    for column, text in enumerate(texts, first):
        if (trait := trait_at(lesson, column)) is not None and text:
            traits[trait] = text
    lesson = lesson.but(traits=tuple(traits))
    words = old = lesson.words
    for column, text in enumerate(texts, first):
        if column == NAME and not labels.NAME.fullmatch(labels.key(text)):
            word = typed_word(text) or ROW
            words = words if word == old.bottle else with_row_word(words, word)
        elif column == PRICE and text and text != old.price:
            read = price_words(text)
            # "rent" is money, but says no more of which than the lesson does already.
            keeps = read.currency and old.currency and not labels.currency_in(text)
            words = replace(
                words, price=read.price, currency=old.currency if keeps else read.currency
            )
    if words.bottle != old.bottle and lesson.title in ("", capital(old.bottles)):
        lesson = lesson.but(title="" if words.bottle == ROW else capital(words.bottles))
    return edits.with_words(lesson, words)


def _with_cells(lesson: Lesson, row: int, first: int, block: Block) -> Lesson:
    is_unseen = row > spare_row(lesson)
    old = lesson.unseen if is_unseen else lesson.bottles
    start = row - 1 - (spare_row(lesson) if is_unseen else 0)
    end = min(start + len(block), len(old))
    limits.check_size(len(lesson.all_bottles) + len(block) - (end - start), len(lesson.traits))
    fresh = np.zeros(len(lesson.traits))
    fresh[0] = lesson.base_price
    units = np.tile(scaling.scaled_units(lesson, fresh), (len(block), 1))
    prices, examples = np.zeros(len(block)), np.zeros(len(block), bool)
    units[: end - start], prices[: end - start] = old.units[start:end], old.prices[start:end]
    names = [*old.names[start:end], *[""] * (len(block) - (end - start))]
    for column, cells in enumerate(zip(*block, strict=True), first):
        if column == NAME:
            names = list(map(tidy, cells))
            continue
        read = Column(column, "", "", np.array(cells, object))
        numbers = _numbers(read, lesson, column)
        if (trait := trait_at(lesson, column)) is not None:
            own = np.zeros_like(units)
            own[:, trait] = numbers
            units[:, trait] = scaling.scaled_units(lesson, own)[:, trait]
        else:
            prices[:] = numbers
            if read.currencies:
                sign = labels.currency_in(read.currencies[0])
                lesson = lesson.but(words=replace(lesson.words, currency=sign))
    # With the teacher's own numbers a bottle is no longer our example.
    same = (units[: end - start] == old.units[start:end]).all(axis=1)
    same &= prices[: end - start] == old.prices[start:end]
    examples[: end - start] = old.examples[start:end] & same
    new = old.splice(start, end, Bottles(units, prices, names, examples))
    return lesson.but(unseen=new) if is_unseen else lesson.but(bottles=new)


def _numbers(read: Column, lesson: Lesson, column: int) -> Floats:
    """A blank is 0, and x or yes is 1. Whatever is open to doubt is read as a typed number is."""
    numbers = read.numbers(min(read.marks, default="."))
    numbers[read.where(Holds.BLANK)] = 0
    doubtful = np.isnan(numbers) | read.other_unit
    if labels.MAGNITUDE.fullmatch(read.unit.casefold()):
        doubtful |= read.where(Holds.NUMBER)
    doubtful |= read.rows_of([OUT_OF in read_cell(cell).unit for cell in read.odd_cells])  # 1/5
    if "," in read.doubt:
        doubtful |= np.array(["," in str(cell) for cell in read.cells])
    for row in np.flatnonzero(doubtful).tolist():
        cell = str(read.cells[row])
        try:
            numbers[row] = read_number(cell, lesson.words.currency)
        except Refusal as refusal:
            why = str(refusal)
            if column != PRICE and read.holds[row] == Holds.WORD and cell[:1].isalpha():
                why = f"{quoted(cell)} is not a number. Give each kind a column to tick with x."
            raise Refusal(f"Under {text_at(lesson, 0, column)}: {why}") from None
    return numbers
