"""A table and the choices about its columns, as a lesson."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from wine_gui import limits
from wine_gui.files.tables import cautions
from wine_gui.files.tables.cells import Holds
from wine_gui.files.tables.columns import Column
from wine_gui.files.tables.dates import has_dates
from wine_gui.files.tables.grid import listed
from wine_gui.files.tables.reader import Reader, trait_count
from wine_gui.files.tables.roles import Choices, Role, unfit
from wine_gui.files.tables.subject import price_words, row_word, with_row_word
from wine_gui.files.tables.table import Table
from wine_gui.model import edits
from wine_gui.model.lesson import BASE_PRICE, Lesson
from wine_gui.model.preparing import Prepared
from wine_gui.model.values import Flags
from wine_gui.progress import Progress, unwatched
from wine_gui.refusal import Refusal


@dataclass
class Imported:
    lesson: Lesson
    notes: list[str]
    kept: Flags  # which of the table's rows became bottles
    disguises: dict[Column, str] = field(default_factory=dict)  # each with its warning
    prepared: Prepared | None = None  # what was done to make it learn, and how well it does


def build(table: Table, choices: Choices, progress: Progress = unwatched) -> Imported:
    """The lesson as the table has it: not yet prepared."""
    prices, columns = choices.having(Role.PRICE), choices.having(Role.TRAIT, Role.CATEGORY)
    if len(prices) != 1:
        if any(column.takes_numbers for column in table.columns):
            raise Refusal("Choose the column to guess.")
        raise Refusal("No column holds numbers, so there is nothing to guess.")
    left_out = _columns_left_out(table, choices)
    if not columns:
        raise Refusal(" ".join(["No column is a trait, and a lesson needs one.", *left_out]))
    limits.check_size(len(table.places), sum(trait_count(column, choices) for column in columns))
    reader = Reader(table, choices)
    price = reader.price(prices[0])
    titles, measured = {}, {}
    for done, column in enumerate(columns):
        progress(done / len(columns))
        if choices.is_measured(column):
            titles[column], measured[column] = reader.trait(column)
    kept = reader.kept
    if not kept.any():
        raise Refusal(f"No row is complete. {reader.gaps[0]}")
    named = []
    for column in columns:
        named += (
            [(titles[column], measured[column])] if column in measured else reader.ticks(column)
        )
    traits = reader.distinct([trait for trait, _ in named])
    for column, numbers in {prices[0]: price, **measured}.items():
        reader.note_far_value(column, numbers)

    dated = [column for column in measured if has_dates(column)]
    names = next(iter(choices.having(Role.NAME) + dated), None)
    words = price_words(reader.name(prices[0], True), prices[0].caption, prices[0].currencies)
    header = names.header if names and not names.repeats else ""  # else a row is not a city
    row = choices.row_word or row_word(header, table.title, traits)
    lesson = Lesson.from_arrays(
        np.array([units for _, units in named]).T[kept],
        price[kept],
        traits=traits,
        names=reader.names(names) if names else None,
        title=table.title,
        words=with_row_word(words, row),
    )
    if traits[0] in (BASE_PRICE, words.base) and (lesson.units[:, 0] == 1).all():
        lesson = edits.with_words(lesson.but(base_price=True), lesson.words)
    for column in choices.having(Role.UNSEEN):
        lesson = _with_unseen(lesson, column, kept)
    disguises = {
        column: f"{column} looks like {prices[0]} in disguise: it gives the answer away, "
        "and leaves the other traits nothing to explain."
        for column, units in measured.items()
        if column not in dated
        and cautions.is_disguise(column.title, units[kept], words.price, price[kept], len(traits))
    }
    return Imported(lesson, [*table.notes, *left_out, *reader.gaps, *reader.notes], kept, disguises)


def _with_unseen(lesson: Lesson, column: Column, kept: Flags) -> Lesson:
    marked = (column.where(Holds.YES) | (column.numbers(".") == 1))[kept]
    if marked.all():
        raise Refusal(f"{column} marks every row as unseen, which leaves none to learn from.")
    return edits.arrange(lesson, np.flatnonzero(~marked), np.flatnonzero(marked))


def _columns_left_out(table: Table, choices: Choices) -> list[str]:
    reasons = defaultdict(list)
    for column in table.columns:
        if choices.roles[column] is Role.LEAVE_OUT:
            reasons[unfit(table, column) or "not chosen"].append(column)
    return [f"Left out {listed(found, len(found), 30)}: {why}." for why, found in reasons.items()]
