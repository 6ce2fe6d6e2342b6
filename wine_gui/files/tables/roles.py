"""What each column is for: proposed for the preview, or named on the command line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from wine_gui import limits
from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import Holds
from wine_gui.files.tables.columns import Column, Kind
from wine_gui.files.tables.dates import has_dates
from wine_gui.files.tables.grid import listed, quoted
from wine_gui.files.tables.table import Table
from wine_gui.model.values import Floats
from wine_gui.refusal import Refusal

_RESULT = re.compile(
    r"^y$|\b(target|outcome|response|result|score|grade|quality|rating|sales|profit|yield|mpg"
    r"|charges|value|medv|tip)\b"
)
_FEW_NUMBERS = 10  # with no more than these, a column more likely counts or codes than measures


class Role(StrEnum):
    NAME = "Name"
    TRAIT = "Trait"
    CATEGORY = "Category"  # a trait for each value, though they are numbers or dates
    PRICE = "To guess"
    UNSEEN = "Marks unseen"
    LEAVE_OUT = "Leave out"


@dataclass
class Choices:
    roles: dict[Column, Role]  # traits come in this order
    marks: dict[Column, str] = field(default_factory=dict)  # answers about decimal marks
    row_word: str = ""  # what one row is; "" leaves it to the table

    def for_table(self, table: Table) -> "Choices":
        """The same choices, once the table has other rows."""
        columns = {column: column for column in table.columns}
        return replace(self, roles={columns[column]: role for column, role in self.roles.items()})

    def having(self, *roles: Role) -> list[Column]:
        return [column for column, its in self.roles.items() if its in roles]

    def is_measured(self, column: Column) -> bool:
        """Whether it gives one trait, and not one for each of its values."""
        return self.roles[column] is Role.TRAIT and (column.takes_numbers or has_dates(column))


def unfit(table: Table, column: Column) -> str:
    """Why a column is no trait unless someone says so; "" if it is one."""
    if column.kind is Kind.EMPTY and not labels.NOTES.fullmatch(column.key):
        # In a tick sheet it is a trait that no bottle has.
        ticked = (
            other.kind is Kind.NUMBERS and other.count(Holds.BLANK) and other.is_tick_sheet
            for other in table.columns
        )
        if any(ticked):
            return ""
    if column.kind is Kind.MIXED:
        why = f"it mixes {column.units_named}"
        return f"{why}, and nothing is converted" if column.other_unit.any() else why
    if column.kind is Kind.ROW_NUMBERS and labels.ID.fullmatch(column.key):
        return "ids"
    if labels.CODE.fullmatch(column.key) and (codes := _codes(column)) and not column.is_few(codes):
        return "codes, which are no amounts"
    if column.kind is Kind.TEXT and column.repeats and not labels.NOTES.fullmatch(column.key):
        return "too many different values for a category"
    if column.kind not in (Kind.NUMBERS, Kind.VALUES):
        return str(column.kind.value)
    gaps = column.count(Holds.MISSING) + (0 if column.is_tick_sheet else column.count(Holds.BLANK))
    if column.kind is Kind.NUMBERS and gaps * 2 > len(column.cells) > 2:
        return "missing in most rows"
    return "no header" if table.has_header and not column.header else ""


def usual_role(table: Table, column: Column) -> Role:
    """Of a column that is neither the names nor the price."""
    if unfit(table, column):
        return Role.LEAVE_OUT
    named_so = labels.CODE.fullmatch(column.key) or labels.GROUP.fullmatch(column.key)
    if named_so and (codes := _codes(column)) and column.is_few(codes):
        return Role.CATEGORY
    return Role.TRAIT


def _codes(column: Column) -> int:
    """How many different whole numbers it holds; 0 if they are ticks or measurements."""
    if column.kind is not Kind.NUMBERS or column.unit or column.currencies:
        return 0
    numbers = _different(column)
    return 0 if (numbers % 1).any() or np.isin(numbers, (0, 1)).all() else len(numbers)


def named_prices(table: Table) -> list[Column]:
    """The columns called price; one called just that beats `price (2019)`."""
    prices = [column for column in table.columns if labels.is_price(column.header)]
    return [column for column in prices if column.key == "price"] or prices


def proposed_choices(table: Table) -> Choices:
    return choices_for(table, next(iter(named_prices(table)), None) or _likeliest_price(table))


def _likeliest_price(table: Table) -> Column | None:
    """Money, or what is named like a result, or else the last column of measurements."""

    def likelihood(column: Column) -> tuple[bool, ...]:
        signs = " ".join([column.header, column.caption, *column.currencies])
        different = len(_different(column))
        return (
            bool(labels.MONEY.search(column.key)) and not labels.DERIVED.search(column.key),
            bool(labels.currency_in(signs)),
            bool(_RESULT.search(column.key)),
            different > 2,
            different > min(_FEW_NUMBERS, len(column.cells) / 2),
        )

    return max(filter(_could_be_price, reversed(table.columns)), key=likelihood, default=None)


def _could_be_price(column: Column) -> bool:
    """Never a year, an id or a constant."""
    if column.kind not in (Kind.NUMBERS, Kind.MIXED) or not column.count(Holds.NUMBER):
        return False
    numbers = _different(column)
    if len(numbers) < min(2, len(column.cells)) or labels.CODE.fullmatch(column.key):
        return False
    if labels.MONEY.search(column.key) or column.currencies:
        return True
    if (numbers % 1).any():
        return True
    is_year = labels.YEAR.fullmatch(column.key) or (numbers[0] >= 1800 and numbers[-1] <= 2100)
    counts = len(numbers) > _FEW_NUMBERS and (np.diff(column.numbers(".")) == 1).all()
    return not (is_year or counts)


def _different(column: Column) -> Floats:
    numbers = column.numbers(".")
    return np.unique(numbers[np.isfinite(numbers)])


def named_choices(
    table: Table,
    price: str | None,
    traits: Sequence[str] | None,
    categories: Sequence[str] | None,
    decimal: str | None,
) -> Choices:
    prices = named_prices(table) if price is None else [_find(table, price)]
    if not prices:
        raise Refusal(f"No column is called price. Name one with --price: {_offer(table)}.")
    if len(prices) > 1:
        raise _several(prices, "price")
    choices = choices_for(table, prices[0])
    if traits is not None:
        wanted = _traits(table, traits, prices[0])
        grouped = choices.having(Role.CATEGORY)
        choices.roles |= dict.fromkeys(choices.having(Role.TRAIT, Role.CATEGORY), Role.LEAVE_OUT)
        rest = {column: role for column, role in choices.roles.items() if column not in wanted}
        choices.roles = {c: Role.CATEGORY if c in grouped else Role.TRAIT for c in wanted} | rest
    if categories is not None:
        choices.roles |= dict.fromkeys(choices.having(Role.CATEGORY), Role.TRAIT)
        choices.roles |= dict.fromkeys(_traits(table, categories, prices[0]), Role.CATEGORY)
    if decimal is not None:
        if decimal not in (".", ","):
            raise Refusal(f"The decimal mark is “.” or “,”, not {quoted(decimal)}.")
        choices.marks = dict.fromkeys(table.columns, decimal)
    return choices


def _traits(table: Table, names: Sequence[str], price: Column) -> list[Column]:
    columns = [_find(table, name) for name in names]
    if price in columns:
        raise Refusal(f"{price} cannot be both the price and a trait.")
    return columns


def choices_for(table: Table, price: Column | None) -> Choices:
    roles = {column: usual_role(table, column) for column in table.columns}
    for column in table.columns:
        if labels.UNSEEN.fullmatch(column.key) and column.count(Holds.YES):
            roles[column] = Role.UNSEEN
    if name := _name_column([column for column in table.columns if column is not price]):
        roles[name] = Role.NAME
    if price:
        roles[price] = Role.PRICE
    choices = Choices(roles)
    if not choices.having(Role.TRAIT, Role.CATEGORY) and (trend := _trend(table, price)):
        roles[trend] = Role.TRAIT
    return choices


def _trend(table: Table, price: Column | None) -> Column | None:
    """With nothing else to learn from, a table is about how its price changes over time."""
    others = [column for column in table.columns if column is not price]
    for column in others:
        if column.kind is Kind.DATES or has_dates(column):
            return column
    if len(others) == 1 and others[0].kind is Kind.ROW_NUMBERS:
        is_index = labels.ID.fullmatch(others[0].key) or (table.has_header and not others[0].header)
        return None if is_index else others[0]
    return None


def _name_column(columns: list[Column]) -> Column | None:
    for column in columns:
        if labels.NAME.fullmatch(column.key):
            return column
    texts = [
        column
        for column in columns
        if column.kind is Kind.TEXT
        and not labels.NOTES.fullmatch(column.key)
        and max(map(len, column.texts)) <= limits.NAME_LENGTH
    ]
    called = [column for column in texts if labels.NAME_LIKE.fullmatch(column.key)]
    # Further right, text is more often a remark than a name.
    leading = [column for column in texts if column in columns[:2]]
    short = [column for column in texts if max(map(len, column.texts)) <= 40]
    return next(iter(called + leading + short), None)


def _find(table: Table, name: str) -> Column:
    spellings: list[Callable[[str], str]] = [
        str.strip,
        labels.key,
        lambda text: labels.key(labels.without_unit(text)).replace(" ", ""),
    ]
    for spell in spellings:
        found = [column for column in table.columns if spell(column.title) == spell(name)]
        if len(found) > 1:
            raise _several(found, name)
        if found:
            return found[0]
    for column in table.columns:
        if labels.key(name) == labels.key(f"column {column.letter}"):
            return column
        if column.header.startswith(labels.OWN_WORD) and labels.key(name) == labels.key(
            labels.without_unit(column.header).removeprefix(labels.OWN_WORD)
        ):
            return column
    raise Refusal(f"There is no column {quoted(name)}. The columns are {_offer(table)}.")


def _several(columns: list[Column], name: str) -> Refusal:
    offered = listed((f"“column {column.letter}”" for column in columns), len(columns))
    return Refusal(f"More than one column is called {quoted(name)}. Name one of {offered}.")


def _offer(table: Table) -> str:
    return listed(table.columns, len(table.columns), 50)
