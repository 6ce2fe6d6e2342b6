"""A lesson as a sheet of cells to type or paste into, in the table's own units.

The top row holds the words: for a bottle, for the price, and each trait's name. One spare column
on the right takes a new trait, and one spare row after the bottles learned from takes a new one.
A category is one column of words.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from wine_gui import limits
from wine_gui.files.tables import delimited, labels, sheet_words
from wine_gui.files.tables.cells import OUT_OF, Holds, read_cell
from wine_gui.files.tables.columns import BLANK, Column
from wine_gui.files.tables.grid import quoted
from wine_gui.files.tables.subject import ROW, price_words, typed_word, with_row_word
from wine_gui.model import edits, scaling
from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import Lesson, Words, capital, column_and_value
from wine_gui.model.values import Floats, tidy
from wine_gui.progress import Progress, unwatched
from wine_gui.refusal import Refusal
from wine_gui.typed import read_number

NAME, PRICE, FIRST_TRAIT = 0, 1, 2  # columns

Block = Sequence[Sequence[str]]


def blank_lesson() -> Lesson:
    return Lesson.from_arrays(np.empty((0, 1)), [], words=with_row_word(Words(), ROW))


def size(lesson: Lesson) -> tuple[int, int]:
    """Rows and columns. The base price, which is 1 on every row, has no column."""
    return len(lesson.all_bottles) + 2, FIRST_TRAIT + len(sheet_words.columns(lesson)) + 1


def spare_row(lesson: Lesson) -> int:
    return len(lesson.bottles) + 1


def bottle_at(lesson: Lesson, row: int) -> int | None:
    if row in (0, spare_row(lesson)):
        return None
    return row - 1 if row < spare_row(lesson) else row - 2


def traits_at(lesson: Lesson, column: int) -> list[int]:
    """One trait, or a category's; none in the other columns."""
    columns = sheet_words.columns(lesson)
    return columns[column - FIRST_TRAIT] if 0 <= column - FIRST_TRAIT < len(columns) else []


def holds_words(lesson: Lesson, column: int) -> bool:
    traits = traits_at(lesson, column)
    return column == NAME or bool(traits and sheet_words.is_category(lesson, traits))


def row_at(lesson: Lesson, row: int) -> list[str]:
    columns = range(size(lesson)[1])
    if row == 0:
        return [_heading(lesson, column) for column in columns]
    if (bottle := bottle_at(lesson, row)) is None:
        return [""] * len(columns)
    return [cells[0] for cells in _texts(lesson, [bottle], columns)]


def block_at(lesson: Lesson, rows: range, columns: range) -> list[Sequence[str]]:
    """For copying, so no text can run as a formula."""
    columns = range(columns.start, min(columns.stop, size(lesson)[1] - 1))
    bottles = [bottle for row in rows if (bottle := bottle_at(lesson, row)) is not None]
    texts = [
        list(map(labels.as_written, cells)) if holds_words(lesson, column) else cells
        for column, cells in zip(columns, _texts(lesson, bottles, columns), strict=True)
    ]
    top = [labels.as_written(_heading(lesson, column)) for column in columns]
    body: list[Sequence[str]] = list(zip(*texts, strict=True))
    return [top, *body] if 0 in rows else body


def _heading(lesson: Lesson, column: int) -> str:
    if column == NAME:
        return "" if lesson.words.bottle == ROW else lesson.words.bottle
    if column == PRICE:
        return lesson.words.price
    traits = traits_at(lesson, column)
    return sheet_words.heading(lesson, traits) if traits else ""


def _texts(lesson: Lesson, bottles: list[int], columns: range) -> list[list[str]]:
    """These bottles' cells, a column at a time."""
    every = lesson.all_bottles
    own = scaling.own_units(lesson, every.units[bottles])
    texts = []
    for column in columns:
        traits = traits_at(lesson, column)
        if column == NAME:
            texts.append([every.names[bottle] for bottle in bottles])
        elif column == PRICE:
            texts.append(_written(every.prices[bottles]))
        elif holds_words(lesson, column):
            texts.append(sheet_words.words(lesson, traits, own))
        else:
            texts.append(_written(own[:, traits[0]]) if traits else [""] * len(bottles))
    return texts


def _written(numbers: Floats) -> list[str]:
    return [f"{number:.15g}" for number in (numbers + 0.0).tolist()]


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


def paste(
    lesson: Lesson, rows: range, columns: range, text: str, progress: Progress = unwatched
) -> Lesson:
    """Cells as a spreadsheet copies them. A single one fills all that is selected."""
    if len(text) > limits.FILE_BYTES:
        raise Refusal(f"The cells are past the limit of {limits.FILE_BYTES // 10**6} MB.")
    grid = delimited.read(text, "\t", progress)
    # An empty line is a blank cell of a copied column, and the cells below it must not move up.
    block: list[list[str]] = [[""] for _ in range(max(grid.numbers, default=1))]
    blanks = [""] * min(max(grid.lengths, default=0) - grid.width, limits.TRAITS)
    for number, cells in zip(grid.numbers, grid.cells.tolist(), strict=True):
        block[number - 1] = [*map(labels.unguard, cells), *blanks]
    if len(block) == len(block[0]) == 1 and len(rows) * len(columns) > 1:
        return fill(lesson, rows, columns, block[0][0])
    return put(lesson, rows.start, columns.start, block)


def add_trait(lesson: Lesson) -> Lesson:
    taken = {column_and_value(trait)[0].casefold() for trait in lesson.traits}
    numbers = count(len(sheet_words.columns(lesson)) + 1)
    name = next(name for number in numbers if (name := f"trait {number}") not in taken)
    return edits.add_trait(lesson, name, len(lesson.traits))


def remove_traits(lesson: Lesson, columns: Collection[int]) -> Lesson:
    gone = [trait for column in columns for trait in traits_at(lesson, column)]
    if not gone:
        raise Refusal("Choose a cell in a trait’s column first.")
    return sheet_words.without(lesson, gone)


def move_trait(lesson: Lesson, column: int, by: int) -> Lesson:
    if not traits_at(lesson, column):
        raise Refusal("Choose a cell in a trait’s column first.")
    columns = list(sheet_words.columns(lesson))
    if traits_at(lesson, column + by):
        columns.insert(column + by - FIRST_TRAIT, columns.pop(column - FIRST_TRAIT))
    return edits.pick_traits(lesson, [*range(lesson.base_price), *chain(*columns)])


def remove_rows(lesson: Lesson, rows: Collection[int]) -> Lesson:
    gone = [bottle for row in rows if (bottle := bottle_at(lesson, row)) is not None]
    if not gone:
        raise Refusal(f"Choose a cell in a {lesson.words.bottle}’s row first.")
    kept = np.delete(np.arange(len(lesson.all_bottles)), gone)
    seen = len(lesson.bottles)
    return sheet_words.without_unused(edits.arrange(lesson, kept[kept < seen], kept[kept >= seen]))


def _with_trait_names(lesson: Lesson, first: int, texts: list[str]) -> Lesson:
    names = list(lesson.traits)
    headings = {column: _heading(lesson, column) for column in range(FIRST_TRAIT, size(lesson)[1])}
    for column, text in enumerate(texts, first):
        if (traits := traits_at(lesson, column)) and text:
            headings[column] = text
            for trait, name in zip(
                traits, sheet_words.names_under(lesson, traits, text), strict=True
            ):
                names[trait] = name
    keys = [heading.casefold() for heading in headings.values()]
    for text in filter(None, texts):
        if keys.count(text.casefold()) > 1:
            raise Refusal(f"Two traits are called {quoted(text)}.")
    return lesson.but(traits=tuple(names))


def _with_headers(lesson: Lesson, first: int, texts: list[str]) -> Lesson:
    lesson = _with_trait_names(lesson, first, texts)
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
    before = len(lesson.bottles) if is_unseen else 0
    start = row - 1 - (spare_row(lesson) if is_unseen else 0)
    end = min(start + len(block), len(lesson.unseen if is_unseen else lesson.bottles))
    added = len(block) - (end - start)
    limits.check_size(len(lesson.all_bottles) + added, len(lesson.traits))
    typed = dict(enumerate(zip(*block, strict=True), first))
    read = {at: Column(at, "", "", np.array(typed[at], object)) for at in typed if at != NAME}
    for column in read.values():
        lesson = _ready_for(lesson, column, range(before + start, before + end))

    old = lesson.unseen if is_unseen else lesson.bottles
    fresh = np.zeros((added, len(lesson.traits)))
    fresh[:, 0] = lesson.base_price
    units = np.vstack([old.units[start:end], scaling.scaled_units(lesson, fresh)])
    prices = np.append(old.prices[start:end], np.zeros(added))
    names = list(map(tidy, typed[NAME])) if NAME in typed else old.names[start:end] + ("",) * added
    own, changed = np.zeros_like(units), []
    for at, column in read.items():
        traits = traits_at(lesson, at)
        changed += traits
        if holds_words(lesson, at):
            own[:, traits] = sheet_words.ticks(lesson, traits, typed[at])
        elif traits:
            own[:, traits[0]] = _numbers(column, lesson)
        else:
            prices = _numbers(column, lesson)
            if column.currencies:
                sign = labels.currency_in(column.currencies[0])
                lesson = lesson.but(words=replace(lesson.words, currency=sign))
    units[:, changed] = scaling.scaled_units(lesson, own)[:, changed]
    # With the teacher's own numbers a bottle is no longer our example.
    same = (units[: end - start] == old.units[start:end]).all(axis=1)
    same &= prices[: end - start] == old.prices[start:end]
    examples = np.append(old.examples[start:end] & same, np.zeros(added, bool))
    new = old.splice(start, end, Bottles(units, prices, names, examples))
    lesson = lesson.but(unseen=new) if is_unseen else lesson.but(bottles=new)
    return sheet_words.without_unused(lesson)


def _ready_for(lesson: Lesson, typed: Column, bottles: range) -> Lesson:
    """A column that has nothing in its other rows takes words or numbers, whichever are typed."""
    traits = traits_at(lesson, typed.index)
    if not traits:
        return lesson
    reference = lesson.references[traits[0]]
    has_words = typed.is_coded or typed.count(Holds.WORD) >= max(typed.count(Holds.NUMBER), 1)
    if reference is None and not has_words:
        return lesson
    others = np.delete(lesson.all_bottles.units, bottles, axis=0)
    is_empty = reference in (None, BLANK) and not scaling.own_units(lesson, others)[:, traits].any()
    if is_empty and not has_words:
        return sheet_words.as_numbers(lesson, traits)
    if is_empty or reference is not None:
        return sheet_words.with_values(lesson, traits, typed.cells.tolist())
    return lesson


def _numbers(read: Column, lesson: Lesson) -> Floats:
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
            if read.index != PRICE and read.holds[row] == Holds.WORD and cell[:1].isalpha():
                why = f"{quoted(cell)} is not a number. Words need a column with no numbers in it."
            raise Refusal(f"Under {_heading(lesson, read.index)}: {why}") from None
    return numbers
