"""A step, written out so that it survives a pencil check.

Wherever "=" or "→" is shown, the shown operands give the shown result once rounded half up.
Digits are added until they do; where that would take too many, the sign is "≈".
"""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from enum import IntEnum
from functools import lru_cache

import numpy as np

from wine_gui.model import rule
from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.rule import Rule
from wine_gui.model.run import Step
from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import MINUS, listed, places_for, priced, rounded, write

# The guess writes out this many products, or as many as fit these letters; the rest are one sum.
_TERMS, _LETTERS = 4, 84
_EXTRA_DIGITS = ((0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 3))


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
    direction: int  # of before → after
    silent: bool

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

    @property
    def doubts(self) -> int:
        signs = [self.guess_equals, self.error_equals]
        return (signs + [sign for row in self.rows for sign in (row.equals, row.arrow)]).count("≈")


def formula(lesson: Lesson) -> str:
    return {
        Rule.NUDGE: "weight change = error × unit × learning rate",
        Rule.CLOSE_THE_GAP: "weight change = error × unit ÷ sum of squared units",
        Rule.ONCE_A_ROUND: "weight change = the round’s mean of error × unit × learning rate",
    }[lesson.rule]


def place(lesson: Lesson, position: int) -> str:
    """Such as "round 2, bottle 5"."""
    if not position:
        return "the start"
    rounds, bottle = divmod(position - 1, len(lesson.bottles))
    return f"round {rounds + 1:,}, {lesson.words.bottle} {bottle + 1:,}"


def work_out(lesson: Lesson, step: Step, most: int = 12) -> Working:
    """With more than `most` traits, the rows are those that change most."""
    order = np.argsort(-np.abs(step.units), kind="stable")
    shown = sorted(order[:most].tolist())
    tries = []
    with localcontext(prec=120):
        # Numbers that are long already are better off with "≈" than with more digits.
        for extra in _EXTRA_DIGITS[: 2 if abs(step.guess) >= 1e5 else None]:
            tries.append(_attempt(lesson, step, shown, *extra))
            if not tries[-1].doubts:
                break
    return min(tries, key=lambda working: working.doubts)


def guess_line(lesson: Lesson, units: Floats, weights: Floats) -> str:
    """The guess for any units, written out as a step's is."""
    guess, still = float(rule.guess(units, weights)), np.zeros(len(units))
    step = Step(1, 1, 0, units, guess, guess, 0.0, still, None, weights, weights, guess)
    working = work_out(lesson.but(bottles=Bottles([units], [0]), rule=Rule.NUDGE), step)
    terms = " + ".join(text for _, text in working.terms)
    return f"{terms} {working.guess_equals} {working.guess}"


def _sign(pencil: Decimal, shown: Decimal, places: int, equals: str = "=") -> str:
    return equals if rounded(pencil, places) == shown else "≈"


@lru_cache(maxsize=4096)
def _chosen(value: float, digits: int) -> Decimal:
    """A unit, a rate or a price: as given, up to this many digits."""
    return rounded(value, max(places_for(value, digits), 0 if abs(value) < 1e15 else -999))


def _bracketed(text: str) -> str:
    return f"({text})" if text.startswith(MINUS) else text


def _plus(value: Decimal) -> str:
    return f"{MINUS if value < 0 else '+'} {write(abs(value))}"


def _attempt(lesson: Lesson, step: Step, shown: list[int], finer: int, more: int) -> Working:
    """`finer` adds places to the weights and units, `more` to the guess and the error."""
    currency = lesson.words.currency
    size = max(abs(step.price), abs(step.guess))
    usual = 0 if size >= 1e5 else max(2, places_for(size, 3))
    # An error too small for eight more places is shown apart, and the subtraction says "≈".
    error_places = max(usual, places_for(step.error, 2)) + more
    cents = error_places if error_places <= usual + 8 else usual
    padded = cents >= 2  # 24.5 may be written 24.50 only if the hundredths are known
    loudest = float(np.abs(step.units).max())
    places = cents - more + finer + max(0, -places_for(loudest * 0.999, 0) if loudest else 0)
    biggest = float(np.abs(step.changes).max())
    if places < places_for(biggest, 1) <= places + 4:
        places = places_for(biggest, 1)

    def unit(trait: int) -> Decimal:
        return _chosen(float(step.units[trait]), 4 + finer)

    weights = {trait: rounded(step.before[trait], places) for trait in shown}

    speaking = np.flatnonzero(step.units)
    loud = [trait for trait in shown if step.units[trait]]
    terms: list[tuple[int | None, str]] = [
        (trait, f"{_bracketed(write(unit(trait)))} × {_bracketed(write(weights[trait]))}")
        for trait in loud
    ]
    too_long = len(terms) > _TERMS and sum(len(text) + 3 for _, text in terms) > _LETTERS
    if too_long or len(loud) < len(speaking):
        loud, terms = loud[: _TERMS - 1], terms[: _TERMS - 1]
    total = sum((unit(trait) * weights[trait] for trait in loud), Decimal(0))
    rest = [trait for trait in speaking.tolist() if trait not in loud]
    if rest:
        others = rounded(
            float(rule.guess(step.units[rest], step.before[rest])), cents + finer - more
        )
        terms.append((None, f"{_bracketed(write(others))} from {len(rest)} more"))
        total += others
    guess, price = rounded(step.guess, cents), rounded(step.price, cents)
    error = rounded(step.error, error_places)

    closes = lesson.rule is Rule.CLOSE_THE_GAP
    rate = _chosen(float(step.units @ step.units) if closes else lesson.rate, 4 + finer)
    note = ""
    if closes and len(speaking):
        squares = " + ".join(f"{_bracketed(write(unit(trait)))}²" for trait in loud)
        equals = "=" if sum(unit(trait) ** 2 for trait in loud) == rate else "≈"
        note = f"squared units: {squares} {equals} {write(rate)}"
        if rest:
            note = f"squared units, all {len(speaking)} added up: {write(rate)}"

    count = len(lesson.bottles)
    saving = step.saved is not None and step.bottle < count - 1
    rows = []
    for trait in shown:
        real = float(step.changes[trait])
        fine = max(places + (finer == 0), places_for(real, 2))
        change = rounded(real, fine)
        pencil = error * unit(trait)
        pencil = (pencil / rate if rate else Decimal(0)) if closes else pencil * rate
        # Extra digits serve the operands; the new weight needs them only to show that it moved.
        kept = places - finer
        if real and rounded(step.after[trait], kept) == rounded(step.before[trait], kept):
            kept = places
        old, new = weights[trait], rounded(step.after[trait], kept)
        before, reached = write(old), old + change
        if step.saved is not None:
            earlier = rounded(step.saved[trait] - real, places + 1)
            if saving:
                kept = places + 1
                old, new = earlier, rounded(step.saved[trait], kept)
                before, reached = write(old), old + change
            else:
                real = float(step.after[trait] - step.before[trait])
                before = f"{before} + ({write(earlier)} {_plus(change)}) ÷ {count}"
                reached = old + (earlier + change) / count
        rows.append(
            Row(
                trait=trait,
                unit=write(unit(trait)),
                weight=write(weights[trait]),
                equals=_sign(pencil, change, fine) if change or not pencil else "≈",
                change=write(change),
                before=before,
                arrow="≈" if real and old == new else _sign(reached, new, kept, "→"),
                after=write(new),
                direction=int(np.sign(real)),
                silent=not step.units[trait],
            )
        )

    heading, name = capital(place(lesson, step.position)), lesson.names[step.bottle]
    again = priced(write(rounded(step.guess_after, cents), padded), currency)
    return Working(
        heading=f"{heading}: {name}" if name else heading,
        terms=tuple(terms) or ((None, "no traits"),),
        guess_equals=_sign(total, guess, cents),
        guess=priced(write(guess, padded), currency),
        price=priced(write(price, padded), currency),
        subtraction=f"{write(price, padded)} {MINUS} {_bracketed(write(guess, padded))}",
        error_equals=_sign(price - guess, error, error_places),
        error=write(error, padded),
        operator="÷" if closes and len(speaking) else "×",
        rate_name="squares" if closes else "rate",
        rate=write(rate),
        outcome_name="saved so far" if saving else "new weight",
        rows=tuple(rows),
        hidden=len(lesson.traits) - len(shown),
        note=note,
        sentence=_sentence(lesson, step, priced(write(abs(error), padded), currency), again),
    )


def _sentence(lesson: Lesson, step: Step, gap: str, again: str) -> str:
    bottle = lesson.words.bottle
    opening = f"The guess was {gap} too {'low' if step.error > 0 else 'high'}"
    if not step.error:
        opening = "The guess was right"
    closing = f"The same {bottle} would now be guessed at {again}."
    if step.saved is not None and step.bottle == len(lesson.bottles) - 1:
        return f"{opening}. The round is over, so each weight takes its mean change. {closing}"
    if not step.units.any():
        return f"This {bottle} has no traits, so its guess is always 0 and it changes nothing."
    if not step.changes.any():
        why = ", but the learning rate is 0" if step.error else ""
        return f"{opening}{why}, so nothing changes."
    if step.saved is not None:
        return f"{opening}. Its changes wait for the round’s end, so the guess is still {again}."
    moves = []
    for moved, one, many in (
        (step.changes > 0, "goes up", "go up"),
        (step.changes < 0, "comes down", "come down"),
    ):
        if names := [lesson.traits[trait] for trait in np.flatnonzero(moved)]:
            who = listed(names) if len(names) <= 4 else f"{len(names)} weights"
            moves.append(f"{who} {one if len(names) == 1 else many}")
    return f"{opening}, so {' while '.join(moves)}. {closing}"


def spoken(lesson: Lesson, working: Working, stage: Stage = Stage.NEW_WEIGHT) -> str:
    """The working as plain text, as far as it has been revealed."""
    lines = [f"{working.heading}. {capital(lesson.words.price)} {working.price}."]
    if stage < Stage.GUESS:
        lines += [
            f"{lesson.traits[row.trait]}: unit {row.unit}, weight {row.weight}."
            for row in working.rows
        ]
    else:
        terms = " + ".join(text for _, text in working.terms)
        lines.append(f"Guess: {terms} {working.guess_equals} {working.guess}.")
    if stage >= Stage.ERROR:
        lines.append(f"Error: {working.subtraction} {working.error_equals} {working.error}.")
    for row in working.rows if stage >= Stage.CHANGE else ():
        line = (
            f"{lesson.traits[row.trait]}: change {working.error} × {row.unit} "
            f"{working.operator} {working.rate} {row.equals} {row.change}"
        )
        if stage is Stage.NEW_WEIGHT:
            moved = f"{row.before} → {row.becomes}" if row.direction else f"stays {row.before}"
            line += f"; {working.outcome_name} {moved}"
        lines.append(line + ".")
    if stage is Stage.NEW_WEIGHT:
        lines.append(working.sentence)
    return "\n".join(lines)
