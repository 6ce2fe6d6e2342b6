"""A lesson: everything that decides a run, as one immutable, validated value."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wine_gui import limits
from wine_gui.model.bottles import Bottles
from wine_gui.model.rule import Rule
from wine_gui.model.values import Floats, check_text, numbers, texts
from wine_gui.refusal import Refusal

BASE_PRICE = "base price"
START, RATE, ROUNDS = 8.0, 0.1, 200

# The two numbers of a trait's own that were scaled to units 0 and 1.
Span = tuple[float, float]


@dataclass(frozen=True)
class Words:
    """What this lesson calls its things."""

    bottle: str = "bottle"
    bottles: str = "bottles"
    price: str = "price"
    currency: str = "$"

    def __post_init__(self) -> None:
        nouns = (self.bottle, self.bottles, self.price)
        check_text(nouns, "A word for “bottle” or “price”")
        check_text((self.currency,), "The currency sign", 5)
        if not all(noun.strip() for noun in nouns):
            raise Refusal("The words for “bottle” and “price” cannot be empty.")

    @property
    def base(self) -> str:
        """The base price's name, such as “base sales”."""
        return f"base {self.price}"[: limits.NAME_LENGTH]

    def numbered(self, number: int) -> str:
        """The name of a bottle that has none."""
        return f"{capital(self.bottle)} {number}"

    def count(self, bottles: int) -> str:
        return f"{bottles:,} {self.bottle if bottles == 1 else self.bottles}"


def capital(text: str) -> str:
    """Unlike str.capitalize, this leaves the user's other letters as typed."""
    return text[:1].upper() + text[1:]


def column_and_value(trait: str) -> tuple[str, str]:
    """Of a trait that is one value of a category, and so is named “column: value”."""
    column, _, value = trait.partition(": ")
    return column, value


@cache
def _no_bottles(traits: int) -> Bottles:
    return Bottles(np.empty((0, traits)), [])


def _span(span: Span | None) -> Span | None:
    if span is None:
        return None
    ends = numbers(span, "The ends of a scaled trait")
    if ends.shape != (2,):
        raise Refusal("A scaled trait has two ends: its lowest value and its highest.")
    return float(ends[0]), float(ends[1])


@dataclass(frozen=True, eq=False)
class Lesson:
    bottles: Bottles  # those learned from
    traits: tuple[str, ...]
    start: Floats
    rate: float = RATE
    rounds: int = ROUNDS
    rule: Rule = Rule.NUDGE
    base_price: bool = False  # the first trait has unit 1 on every bottle
    scaled: tuple[Span | None, ...] = ()  # one entry a trait; empty means none is scaled
    title: str = ""
    notes: str = ""
    words: Words = field(default_factory=Words)
    # Never learned from. They are numbered after the others.
    unseen: Bottles = field(default_factory=lambda: _no_bottles(1))
    # One entry a trait: for a value of a category, the value that it is measured against.
    references: tuple[str | None, ...] = ()

    def __post_init__(self) -> None:
        count = self.units.shape[1]
        start = numbers(self.start, "Starting weights")
        if start.size == 1:
            start = numbers(np.full(count, start.item()), "Starting weights")
        if start.shape != (count,):
            raise Refusal(f"Give one starting weight or {count}, one a trait, not {start.size}.")
        if not (isinstance(self.rate, Real) and 0 <= self.rate <= limits.RATE):
            raise Refusal(f"The learning rate must be between 0 and {limits.RATE:,.0f}.")
        rounds = self.rounds
        if not (isinstance(rounds, Real) and 1 <= rounds <= limits.ROUNDS and rounds % 1 == 0):
            raise Refusal(f"Rounds must be a whole number from 1 to {limits.ROUNDS:,}.")
        for name, value in {
            "start": start,
            "rate": float(self.rate),
            "rounds": int(rounds),
            "rule": Rule.named(self.rule),
            "base_price": bool(self.base_price),
            "traits": texts(self.traits),
            "scaled": tuple(map(_span, self.scaled)) or (None,) * count,
            "references": tuple(self.references) or (None,) * count,
            "unseen": self.unseen if len(self.unseen) else _no_bottles(count),
        }.items():
            object.__setattr__(self, name, value)
        self._check_traits(count)
        check_text((self.title,), "The title")
        notes = self.notes
        if isinstance(notes, str):
            notes = notes.replace("\n", " ").replace("\t", " ")
        check_text((notes,), "The text of the notes", limits.NOTES_LENGTH)

    def _check_traits(self, count: int) -> None:
        if count == 0:
            raise Refusal("A lesson needs at least one trait.")
        widths = (self.traits, self.scaled, self.references, self.unseen.units.T)
        if any(len(each) != count for each in widths):
            raise Refusal(
                f"Each bottle has {count} units, but there are {len(self.traits)} traits."
            )
        limits.check_size(len(self.bottles) + len(self.unseen), count)
        check_text(self.traits, "A trait's name")
        check_text(tuple(filter(None, self.references)), "A category's reference")
        seen = set()
        for trait in self.traits:
            key = trait.strip().casefold()
            if not key:
                raise Refusal("A trait needs a name.")
            if key in seen:
                raise Refusal(f"Two traits are called “{trait}”.")
            seen.add(key)
        if self.base_price and (np.append(self.units[:, 0], self.unseen.units[:, 0]) != 1).any():
            raise Refusal(f"“{self.traits[0]}” must have unit 1 on every {self.words.bottle}.")

    @classmethod
    def from_arrays(
        cls,
        units: ArrayLike,
        prices: ArrayLike,
        start: ArrayLike = START,
        rate: float = RATE,
        rounds: int = ROUNDS,
        *,
        traits: Iterable[str] | None = None,
        names: Iterable[str] | None = None,
        **more: Any,
    ) -> "Lesson":
        """A lesson from units (bottles × traits) and prices; `more` sets any other field."""
        bottles = Bottles(units, prices, names)
        if traits is None:
            traits = (f"trait {number + 1}" for number in range(bottles.units.shape[1]))
        return cls(bottles, tuple(traits), numbers(start, "Starting weights"), rate, rounds, **more)

    def but(self, **changes: Any) -> "Lesson":
        """The same lesson, but for these fields."""
        return replace(self, **changes)

    @property
    def units(self) -> Floats:
        return self.bottles.units

    @property
    def prices(self) -> Floats:
        return self.bottles.prices

    @property
    def names(self) -> tuple[str, ...]:
        return self.bottles.names

    @property
    def keys(self) -> tuple[str, ...]:
        """The traits' names for programs, to which the base is “base price” in any subject."""
        taken = BASE_PRICE in self.traits
        if self.base_price and self.traits[0] == self.words.base and not taken:
            return (BASE_PRICE, *self.traits[1:])
        return self.traits

    @cached_property
    def all_bottles(self) -> Bottles:
        """Those learned from, and then the unseen ones."""
        end = len(self.bottles)
        return self.bottles.splice(end, end, self.unseen) if len(self.unseen) else self.bottles

    def category_of(self, trait: int) -> list[int]:
        """The traits that are values of the same category as this one; empty if it is in none."""
        if self.references[trait] is None:
            return []
        column = column_and_value(self.traits[trait])[0] + ": "
        return [
            other
            for other, name in enumerate(self.traits)
            if name.startswith(column) and self.references[other] == self.references[trait]
        ]

    def require_bottles(self, by: str) -> None:
        """`by` is what cannot do without them, such as “A deck”."""
        if not len(self.bottles):
            raise Refusal(f"{by} needs at least one {self.words.bottle}; the lesson has none.")

    def is_unseen(self, bottle: int) -> bool:
        return bottle >= len(self.bottles)

    def name(self, bottle: int) -> str:
        return self.all_bottles.names[bottle] or self.words.numbered(bottle + 1)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Lesson)
            and np.array_equal(self.start, other.start)
            and all(
                getattr(self, each.name) == getattr(other, each.name)
                for each in fields(self)
                if each.name != "start"
            )
        )
