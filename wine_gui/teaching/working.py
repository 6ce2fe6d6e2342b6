"""A step, written out so that it survives a pencil check.

Numbers have about five digits. Wherever "=" or "→" is shown, the shown operands give the shown
result once rounded half up; where a pencil would differ, the sign is "≈".
"""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache

import numpy as np

from wine_gui.model import rule
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.rule import Rule
from wine_gui.model.run import Step
from wine_gui.teaching import pencil
from wine_gui.teaching.numbers import (
    MINUS,
    SMALLEST_PLAIN,
    bracketed,
    calm,
    calm_places,
    cent_places,
    given,
    places_for,
    priced,
    rounded,
    scaled_from,
    weight_places,
    write,
)
from wine_gui.teaching.step_sentence import overshoots, step_sentence

# The guess writes out this many products, or as many as fit these letters; the rest are one sum.
_TERMS, _LETTERS = 4, 84


class Stage(IntEnum):
    """How much of a step has been revealed."""

    BOTTLE = 0
    GUESS = 1
    ERROR = 2
    CHANGE = 3
    NEW_WEIGHT = 4


@dataclass(frozen=True)
class Row:
    """One trait's line: error × unit × rate = change, and before → after."""

    trait: int
    unit: str
    weight: str
    equals: str
    change: str
    before: str  # once a round: the changes saved so far, or at the round's end the whole sum
    arrow: str
    after: str
    direction: int  # of before → after; 0 also for a move too small to show
    silent: bool
    origin: str  # where a scaled unit came from, such as "230.1 ÷ 500"
    stays: str  # what is said in place of an arrow: "stays", or "barely moves"
    saved: str  # once a round: the changes saved before this one
    unit_value: Decimal

    @property
    def becomes(self) -> str:
        """What follows the arrow."""
        return self.after if self.arrow == "→" else f"≈\u00a0{self.after}"


@dataclass(frozen=True, eq=False)
class Working:
    heading: str
    terms: tuple[tuple[int | None, str], ...]  # each product in the guess, with its trait
    guess_equals: str
    guess: str
    price: str
    subtraction: str
    error_equals: str
    error: str
    operator: str  # × the rate, or ÷ the squared units
    rate_name: str
    rate: str
    outcome_name: str  # the fourth stage's heading
    rows: tuple[Row, ...]
    hidden: int  # traits that there was no room for
    note: str  # the rule's own extra arithmetic
    sentence: str
    overshoots: bool  # the correction carries the guess past the price
    saving: bool  # once a round, before the round's end
    guess_value: Decimal  # as shown
    error_value: Decimal

    @property
    def doubts(self) -> int:
        signs = [self.guess_equals, self.error_equals]
        return (signs + [sign for row in self.rows for sign in (row.equals, row.arrow)]).count("≈")


def counted_as(lesson: Lesson) -> str:
    """The word for a place in a round. "Market 5" must not stand for the one named Market 116."""
    first = lesson.names[0] if len(lesson.bottles) else ""
    numbered = first.rstrip("0123456789") + "0" == lesson.words.numbered(0)
    return "step" if numbered else lesson.words.bottle


def place(lesson: Lesson, position: int) -> str:
    """Such as "round 2, bottle 5"."""
    if not position:
        return "the start"
    rounds, bottle = divmod(position - 1, len(lesson.bottles))
    return f"round {rounds + 1:,}, {counted_as(lesson)} {bottle + 1:,}"


def work_out(lesson: Lesson, step: Step, most: int = 12) -> Working:
    """There is a row for at most `most` traits."""
    shown = _worth_showing(np.abs(step.units).tolist(), most)
    plain = _Writer(lesson, step, shown, finer=0).working()
    if not plain.doubts:
        return plain
    finer = _Writer(lesson, step, shown, finer=1).working()
    return finer if finer.doubts < plain.doubts else plain


def _heading(lesson: Lesson, step: Step) -> str:
    name, where = lesson.names[step.bottle], capital(place(lesson, step.position))
    return f"{where}: {name}" if name else where


def _worth_showing(sizes: list[float], most: int) -> list[int]:
    """The largest units; but a third row with the same unit, as ticks have, says nothing new."""
    if len(sizes) <= most:
        return list(range(len(sizes)))
    seen: Counter[float] = Counter()
    ranks = []
    for size in sizes:
        seen[size] += 1
        ranks.append((not size, seen[size] > 2, -size))
    return sorted(sorted(range(len(sizes)), key=ranks.__getitem__)[:most])


def sign_for(by_pencil: Decimal, shown: Decimal, equals: str = "=") -> str:
    """ "=" if a pencil's result rounds to the shown one, else "≈".

    Zeros before the point count as digits, since a student cannot tell that they are not.
    """
    places = -int(shown.as_tuple().exponent)
    if abs(shown) < 10**15:
        places = max(places, 0)
    return equals if rounded(by_pencil, places) == shown else "≈"


@lru_cache(maxsize=4096)
def _chosen(value: float, digits: int) -> Decimal:
    """A unit or a rate: as given, up to this many digits."""
    return rounded(value, max(places_for(value, digits), 0 if abs(value) < 1e15 else -999))


def _plus(value: Decimal) -> str:
    return f"{MINUS if value < 0 else '+'} {write(value.copy_abs())}"


class _Writer:
    """Rounds one step's numbers. `finer` gives the weights and units one more digit."""

    def __init__(self, lesson: Lesson, step: Step, shown: list[int], finer: int) -> None:
        self.lesson, self.step, self.shown, self.finer = lesson, step, shown, finer
        # Python's own floats are several times as quick as NumPy's, one at a time.
        self.before, self.after = step.before.tolist(), step.after.tolist()
        self.money = bool(lesson.words.currency)
        self.closes = lesson.rule is Rule.CLOSE_THE_GAP
        self.saving = step.saved is not None and step.bottle < len(lesson.bottles) - 1
        finest = max(cent_places(lesson), places_for(step.price, 2))
        self.cents = calm_places(max(abs(step.price), abs(step.guess)), finest, self.money)
        self.in_cents = self.money and self.cents >= 2  # whether weights keep their cents too
        self.price = given(step.price, self.cents, self.money)
        self.guess = rounded(step.guess, self.cents)
        self.error = calm(step.error, self.cents, self.money)
        if not self.error:  # lost in a long price, though it may be more than a cent
            self.error = rounded(step.error, min(finest, places_for(step.error, 2)))
        self.rate = _chosen(
            float(step.units @ step.units) if self.closes else lesson.rate, 4 + finer
        )
        self.units = {trait: _chosen(float(step.units[trait]), 4 + finer) for trait in shown}
        self.places = {trait: self._places(trait) for trait in shown}
        self.weights = {
            trait: self._weight(self.before[trait], self.places[trait] + finer) for trait in shown
        }

    def _weight(self, value: float, places: int) -> Decimal:
        """One that is just leaving 0 keeps two digits, as the change that made it does."""
        two_digits = places_for(value, 2)
        if self.error and places < two_digits <= places + 3:
            places = two_digits
        return calm(value, places, self.in_cents)

    def _places(self, trait: int) -> int:
        """A weight's places: the cent's, or a few more if that shows it moving."""
        places = weight_places(self.lesson, trait)
        if 0 < max(abs(self.before[trait]), abs(self.after[trait])) < 10.0 ** (2 - places):
            places += 1  # 0.05 would be only one digit
        moving = places_for(float(self.step.changes[trait]), 1)
        return moving if self.error and places < moving <= places + 4 else places

    def _amount(self, value: Decimal, currency: bool = True) -> str:
        # 24.5 may be written 24.50 only if the hundredths are known.
        text = write(value, cents=int(value.as_tuple().exponent) <= -2)
        return priced(text, self.lesson.words.currency) if currency else text

    def working(self) -> Working:
        lesson, step = self.lesson, self.step
        terms, total, written = self._terms()
        again = calm(step.guess_after, self.cents, self.money)
        price, guess = self._amount(self.price, False), self._amount(self.guess, False)
        rows = tuple(map(self._row, self.shown))
        return Working(
            heading=_heading(lesson, step),
            terms=tuple(terms) or ((None, "no traits"),),
            guess_equals=sign_for(total, self.guess),
            guess=self._amount(self.guess),
            price=self._amount(self.price),
            subtraction=f"{price} {MINUS} {bracketed(guess)}",
            error_equals=sign_for(pencil.error(self.price, self.guess), self.error),
            error=self._amount(self.error, False),
            operator="÷" if self.closes and terms else "×",
            rate_name="squares" if self.closes else "rate",
            rate=write(self.rate),
            outcome_name="saved so far" if self.saving else "new weight",
            rows=rows,
            hidden=len(lesson.traits) - len(self.shown),
            note=self._squares(written) if self.closes and terms else "",
            sentence=step_sentence(
                lesson,
                step,
                gap=self._amount(self.error.copy_abs()) if self.error else "",
                again=self._amount(again) if again != self.guess or self.saving else "",
            ),
            overshoots=overshoots(lesson, step),
            saving=self.saving,
            guess_value=self.guess,
            error_value=self.error,
        )

    def _terms(self) -> tuple[list[tuple[int | None, str]], Decimal, list[int]]:
        """The guess's products, their sum by pencil, and the traits that are written out."""
        step, units, weights = self.step, self.units, self.weights
        speaking = np.flatnonzero(step.units).tolist()
        written = [trait for trait in self.shown if step.units[trait]]
        terms: list[tuple[int | None, str]] = [
            (trait, f"{bracketed(write(units[trait]))} × {bracketed(write(weights[trait]))}")
            for trait in written
        ]
        too_long = len(terms) > _TERMS and sum(len(text) + 3 for _, text in terms) > _LETTERS
        if too_long or len(written) < len(speaking):
            written, terms = written[: _TERMS - 1], terms[: _TERMS - 1]
        factors = [units[trait] for trait in written], [weights[trait] for trait in written]
        if rest := [trait for trait in speaking if trait not in written]:
            share = float(rule.guess(step.units[rest], step.before[rest]))
            others = calm(share, self.cents + self.finer, self.money)
            terms.append((None, f"{bracketed(write(others))} from {len(rest)} more"))
            factors = [*factors[0], Decimal(1)], [*factors[1], others]
        return terms, pencil.guess(*factors), written

    def _squares(self, written: list[int]) -> str:
        speaking = np.count_nonzero(self.step.units)
        if len(written) < speaking:
            return f"squared units, all {speaking} added up: {write(self.rate)}"
        units = [self.units[trait] for trait in written]
        squares = " + ".join(f"{bracketed(write(unit))}²" for unit in units)
        equals = "=" if pencil.squares(units) == self.rate else "≈"
        return f"squared units: {squares} {equals} {write(self.rate)}"

    def _change(self, trait: int) -> tuple[str, Decimal]:
        """The sign before a trait's change, and the change."""
        if not (self.error and self.units[trait]):
            return "=", Decimal(0)
        real = float(self.step.changes[trait])
        places = weight_places(self.lesson, trait) + 1
        # A change has two digits of its own, unless its error has only one.
        small = places_for(real, min(2, len(self.error.as_tuple().digits)))
        if places < small <= max(places + 4, SMALLEST_PLAIN):
            places = small
        rate, over = (Decimal(1), self.rate) if self.closes else (self.rate, Decimal(1))
        by_pencil = pencil.change(self.error, self.units[trait], rate, over)
        change = calm(real, places, self.in_cents)
        shorter = rounded(real, calm_places(real, places, self.in_cents) - 1)
        if sign_for(by_pencil, change) != "=" and shorter and sign_for(by_pencil, shorter) == "=":
            change = shorter
        return sign_for(by_pencil, change) if change or not real else "≈", change

    def _row(self, trait: int) -> Row:
        step, places, count = self.step, self.places[trait], len(self.lesson.bottles)
        equals, change = self._change(trait)
        move, old = float(step.changes[trait]), self.weights[trait]
        new = self._weight(self.after[trait], places)
        if new == self._weight(self.before[trait], places):
            # The extra digit serves the operands; the new weight needs it only to show a move.
            new = self._weight(self.after[trait], places + self.finer)
        before, reached, earlier = write(old), old + change, Decimal(0)
        if step.saved is not None:
            earlier = calm(step.saved[trait] - move, places + 1, self.in_cents)
            if self.saving:
                old, new = earlier, calm(step.saved[trait], places + 1, self.in_cents)
                before, reached = write(old), old + change
            else:
                move = self.after[trait] - self.before[trait]
                reached = old + (earlier + change) / count
                if new != old:
                    before = f"{before} + ({write(earlier)} {_plus(change)}) ÷ {count}"
        shows = new != old and (bool(change) or not (self.saving or step.saved is None))
        return Row(
            trait=trait,
            unit=write(self.units[trait]),
            weight=write(self.weights[trait]),
            equals=equals,
            change=write(change),
            before=before,
            arrow=sign_for(reached, new, "→") if shows else "→",
            after=write(new if shows else old),
            direction=(move > 0) - (move < 0) if shows else 0,
            silent=not step.units[trait],
            origin=scaled_from(self.lesson, trait, float(step.units[trait])),
            stays="barely moves" if move else "stays",
            saved=write(earlier),
            unit_value=self.units[trait],
        )
