"""Predict, then reveal: what to ask about a step, what to accept, and which slip to name."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wine_gui.model import rule
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.rule import Rule
from wine_gui.model.run import Step
from wine_gui.model.values import Floats
from wine_gui.refusal import Refusal
from wine_gui.teaching.numbers import MINUS, places_for, precise
from wine_gui.teaching.step_form import last_factor
from wine_gui.teaching.working import Row, Stage, Working, work_out
from wine_gui.typed import read_number

Slip = tuple[float, str]  # where a mistaken method lands, and the hint for it

_CLOSE = 0.02  # an answer within this share had the right method and too few digits
_HALF = 0.5000001  # of the last place; the excess lets a tie round either way
_FLOAT_NOISE = 1e-12  # as a share of the answer


class Band(NamedTuple):
    """The typed numbers that get one reply."""

    low: float
    high: float
    hint: str | None  # None for a right answer


@dataclass(frozen=True)
class Question:
    name: str  # such as "the error"
    prompt: str
    shown: str  # the answer, as the worked step will write it
    right: tuple[float, ...]  # the model's answer, then those that follow from the screen
    slips: tuple[Slip, ...]
    method: str  # the hint for a slip that is not recognised

    @property
    def reply(self) -> str:
        return f"{capital(self.name)} is {self.shown}."

    @property
    def bands(self) -> list[Band]:
        """The first that holds a typed number decides. The page for students gets these too."""
        bands = [Band(*_rounding_to(right), None) for right in self.right]
        bands += [Band(*_rounding_to(slip), hint) for slip, hint in self.slips]
        if exact := self.right[0]:
            low, high = _rounding_to(exact)
            point = "The digits are right. Look again at where the decimal point goes."
            bands += [Band(low * shift, high * shift, point) for shift in (0.01, 0.1, 10, 100)]
            near = abs(exact) * _CLOSE
            close = "That is close. Check the arithmetic, and keep more decimal places."
            bands.append(Band(exact - near, exact + near, close))
        return bands

    def hint(self, answer: float) -> str | None:
        """None for a right answer."""
        return next((hint for low, high, hint in self.bands if low <= answer <= high), self.method)

    def objection(self, typed: str, currency: str) -> str | None:
        """What to tell a student who typed this; None if it is right."""
        try:
            hint = self.hint(read_number(typed, currency))
        except Refusal as refusal:
            return str(refusal)
        return hint and not_yet(hint)


def not_yet(hint: str) -> str:
    return f"Not yet. {hint}"


def _rounding_to(value: float) -> tuple[float, float]:
    """To the cent; to two digits for the very small, and to the whole for the very large."""
    if not value:
        return 0.0, 0.0
    places = 0 if abs(value) >= 1e5 else max(2, places_for(value, 2))
    reach = _HALF * 10.0 ** -min(places, 300) + abs(value) * _FLOAT_NOISE
    return float(value - reach), float(value + reach)


def seen(text: str, currency: str = "") -> float:
    """The number that a student reads off the screen: the inverse of `write` and `priced`."""
    plain = unicodedata.normalize("NFKC", text.replace(currency, "", 1).replace("×10", "e"))
    return float(re.sub(r"[,\s]", "", plain).replace(MINUS, "-"))


def _all_seen(*texts: str, currency: str = "") -> Floats:
    return np.array([seen(text, currency) for text in texts])


def questions(lesson: Lesson, step: Step, stage: Stage, rows: int) -> tuple[Question, ...]:
    """What the worked step, with room for this many rows, hides just after this stage."""
    working = work_out(lesson, step, rows)
    if stage is Stage.BOTTLE:
        return (ask_guess(lesson, step, working),)
    if stage is Stage.GUESS:
        return (ask_error(lesson, step, working),)
    if stage is Stage.ERROR:
        return tuple(ask_change(lesson, step, working, row) for row in working.rows)
    return ()


def ask_guess(lesson: Lesson, step: Step, working: Working) -> Question:
    words = lesson.words
    traits = [row.trait for row in working.rows]
    units = _all_seen(*(row.unit for row in working.rows))
    weights = _all_seen(*(row.weight for row in working.rows))
    prompt = "What is the guess?"
    # The student cannot add up traits that there is no room to show.
    rest = precise(float(rule.guess(np.delete(step.units, traits), np.delete(step.before, traits))))
    if others := seen(rest):
        prompt += f" The traits not shown add {rest}."
    pencil = float(rule.guess(units, weights)) + others
    silent = f"A trait with unit 0 is silent on this {words.bottle}: leave its weight out."
    return Question(
        "the guess",
        prompt,
        working.guess,
        (step.guess, seen(working.guess, words.currency), pencil),
        (
            (
                weights[units != 0].sum() + others,
                "The units are missing: multiply each weight by its unit before you add.",
            ),
            (weights.sum() + others, silent),
            (pencil + weights[units == 0].sum(), silent),
            (
                step.price,
                f"That is the real {words.price}. The guess comes from units and weights alone.",
            ),
            *(
                (pencil - term, "One trait is missing from your sum.")
                for term in units * weights
                if term
            ),
        ),
        "For each trait, multiply the unit by the weight. Then add them all up.",
    )


def ask_error(lesson: Lesson, step: Step, working: Working) -> Question:
    word, currency = lesson.words.price, lesson.words.currency
    price, guess = _all_seen(working.price, working.guess, currency=currency)
    pencil = float(rule.error(price, guess))
    side = "low gives a positive" if step.error > 0 else "high gives a negative"
    reverse = f"The subtraction is reversed: it is {word} − guess. A guess too {side} error."
    return Question(
        "the error",
        "What is the error?",
        working.error,
        (step.error, seen(working.error), pencil),
        (
            (-pencil, reverse),
            (-step.error, reverse),
            (price + guess, f"You added them. Take the guess away from the {word}."),
        ),
        f"The error is {word} − guess: {working.subtraction}.",
    )


def ask_change(lesson: Lesson, step: Step, working: Working, row: Row) -> Question:
    trait, exact = lesson.traits[row.trait], float(step.changes[row.trait])
    error, unit, rate = _all_seen(working.error, row.unit, working.rate)
    closes = lesson.rule is Rule.CLOSE_THE_GAP
    # Closing the gap shows its sum of squared units where the other rules show their rate.
    scale = lesson.rule.rates(lesson.rate, np.array([rate]))[0] if closes else rate
    last = last_factor(lesson)
    pencil = float(rule.change(error, unit, scale))
    method = f"The change is error × unit {last}, with the unit of {trait}."
    slips: list[Slip] = []
    if row.silent:
        method = f"The unit of {trait} is 0, so it is silent here. Can a silent trait move?"
    else:
        side = "low" if error > 0 else "high"
        slips = [
            (-pencil, f"Check the sign. The guess was too {side}: multiply by {working.error}."),
            (error * scale, f"The unit is missing: multiply by {row.unit} too."),
            (error * unit, f"The last part is missing: {last}, which is {working.rate}."),
            (error, f"That is the whole error. It still needs × unit {last}."),
            (0, f"The unit of {trait} is not 0, so it takes a share of the error."),
            *(
                (
                    float(rule.change(start, unit, scale)),
                    f"Start from the error, not from the {word}.",
                )
                for start, word in ((step.price, lesson.words.price), (step.guess, "guess"))
            ),
        ]
        if closes:
            slips += _gap_slips(lesson, step, error * unit, rate)
        if lesson.rule.is_batch:
            mean = "The mean comes at the round’s end. For now, give the whole change."
            slips.append((pencil / len(lesson.bottles), mean))
    weight = "That is where the weight would end up. Give only the change."
    slips.append((seen(row.weight) + pencil, weight))
    return Question(
        f"the change for {trait}",
        f"What is the change for {trait}?",
        row.change,
        (exact, seen(row.change), pencil),
        tuple(slips),
        method,
    )


def _gap_slips(lesson: Lesson, step: Step, full: float, squares: float) -> list[Slip]:
    slips = [
        (full * lesson.rate, "This rule has no learning rate. Divide by the squared units."),
        (full * squares, "Divide by the sum of squared units; do not multiply by it."),
    ]
    if total := float(step.units.sum()):
        slips.append((full / total, "Square each unit before you add them up."))
    return slips
