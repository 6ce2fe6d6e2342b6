"""What each column is for: proposed for the preview, or named on the command line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from wine_gui import limits
from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import Holds
from wine_gui.files.tables.columns import Column, Kind
from wine_gui.files.tables.grid import listed, quoted
from wine_gui.files.tables.table import Table
from wine_gui.refusal import Refusal


class Role(StrEnum):
    NAME = "Name"
    TRAIT = "Trait"
    PRICE = "Price"
    LEAVE_OUT = "Leave out"


@dataclass
class Choices:
    roles: dict[Column, Role]  # traits come in this order
    marks: dict[Column, str] = field(default_factory=dict)  # answers about decimal marks

    def having(self, role: Role) -> list[Column]:
        return [column for column, its in self.roles.items() if its is role]


def unfit(table: Table, column: Column) -> str:
    """Why a column is no trait unless someone says so; "" if it is one."""
    if column.kind is Kind.EMPTY and not labels.NOTES.fullmatch(column.key):
        # In a tick sheet it is a trait that no bottle has.
        ticked = (
            other.kind is Kind.NUMBERS and other.count(Holds.BLANK) and other.is_tick_sheet(".")
            for other in table.columns
        )
        if any(ticked):
            return ""
    if column.kind not in (Kind.NUMBERS, Kind.VALUES):
        return str(column.kind.value)
    return "no header" if table.has_header and not column.header else ""


def named_prices(table: Table) -> list[Column]:
    """The columns called price; one called just that beats `price (2019)`."""
    prices = [column for column in table.columns if labels.is_price(column.header)]
    return [column for column in prices if column.key == "price"] or prices


def proposed_choices(table: Table) -> Choices:
    """With no column called price: one that looks like money, or else the last of numbers."""

    def likelihood(column: Column) -> tuple[bool, bool, bool]:
        money = bool(labels.currency_in(" ".join([column.header, column.unit, *column.signs])))
        return bool(labels.MONEY.search(column.key)), money, not column.is_tick_sheet(".")

    numeric = [c for c in table.columns if c.kind is Kind.NUMBERS and c.count(Holds.NUMBER)]
    likeliest = max(reversed(numeric), key=likelihood, default=None)
    return _choices(table, next(iter(named_prices(table)), likeliest))


def named_choices(
    table: Table, price: str | None, traits: Sequence[str] | None, decimal: str | None
) -> Choices:
    prices = named_prices(table) if price is None else [_find(table, price)]
    if not prices:
        raise Refusal(f"No column is called price. Name one with --price: {_offer(table)}.")
    if len(prices) > 1:
        raise _several(prices, "price")
    choices = _choices(table, prices[0])
    if traits is not None:
        wanted = [_find(table, trait) for trait in traits]
        if prices[0] in wanted:
            raise Refusal(f"{prices[0]} cannot be both the price and a trait.")
        rest = {
            column: Role.LEAVE_OUT if role is Role.TRAIT else role
            for column, role in choices.roles.items()
            if column not in wanted
        }
        choices.roles = dict.fromkeys(wanted, Role.TRAIT) | rest
    if decimal is not None:
        if decimal not in (".", ","):
            raise Refusal(f"The decimal mark is “.” or “,”, not {quoted(decimal)}.")
        choices.marks = dict.fromkeys(table.columns, decimal)
    return choices


def _choices(table: Table, price: Column | None) -> Choices:
    roles = {c: Role.LEAVE_OUT if unfit(table, c) else Role.TRAIT for c in table.columns}
    if name := _name_column([column for column in table.columns if column is not price]):
        roles[name] = Role.NAME
    if price:
        roles[price] = Role.PRICE
    return Choices(roles)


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
