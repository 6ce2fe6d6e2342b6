"""The numbers for each student's sheet: real rows of a table, or prices near a small lesson's."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

import numpy as np

from wine_gui.model import rule
from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import Lesson
from wine_gui.model.line import line_traits
from wine_gui.model.round_numbers import round_down
from wine_gui.model.run import Run
from wine_gui.model.values import Floats
from wine_gui.refusal import Refusal
from wine_gui.teaching.exercises import (
    MOST_BOTTLES,
    MOST_UNSEEN,
    Decimals,
    Exercise,
    by_pencil,
    decimals,
    own_exercise,
)
from wine_gui.teaching.numbers import calm, priced, weight_places
from wine_gui.teaching.pencil_table import pencil_table

MOST_VERSIONS = 200
_PLENTY = 12  # bottles: with fewer, versions could not differ by their rows alone
_FEWEST = 4  # bottles on a sheet; a smaller lesson's come round again at other prices
_NEAR = 0.15  # of a price: the furthest that a made-up one strays, before rounding
_FAR = 0.5  # of the prices' size: weights that miss by more are not yet worth reading
_PATIENCE = 40  # draws in a row that fail, before the rows are given up on


def check_versions(lesson: Lesson, versions: int) -> None:
    lesson.require_bottles("A worksheet")
    if not 1 <= versions <= MOST_VERSIONS:
        raise Refusal(f"A worksheet can have 1 to {MOST_VERSIONS} versions, not {versions:,}.")


def what_is_drawn(lesson: Lesson) -> str:
    words = lesson.words
    if len(lesson.bottles) >= _PLENTY:
        return f"a few real {words.bottles}, rounded for a pencil"
    return f"this lesson’s {words.bottles}, each with a made-up {words.price} near its own"


def make_exercises(lesson: Lesson, versions: int = 1, seed: int = 0) -> list[Exercise]:
    """One version has the lesson's own numbers if they suit a pencil; any other has fresh ones."""
    check_versions(lesson, versions)
    if versions == 1 and (own := own_exercise(lesson)):
        return [replace(own, new_units=_neighbour(own.lesson), final=_final(lesson, own))]
    draws = _Draws(lesson, Random(str(seed)))
    return list(islice(draws.good(), versions))


def _final(lesson: Lesson, own: Exercise) -> Decimals | None:
    """A few small steps from 0 would price a new pizza at 92 cents."""
    fit, run = lesson.bottles.fit, Run(lesson)
    far = _FAR * fit.miss(0 * lesson.start)
    if run.blew_up or not line_traits(lesson):
        return None
    weights = run.weights(run.end)
    if fit.miss(weights) < far < fit.miss(np.array(own.steps[-1].after, float)):
        return tuple(calm(each, weight_places(lesson, trait)) for trait, each in enumerate(weights))
    return None


def _neighbour(sheet: Lesson) -> Decimals | None:
    """A case that is not on the sheet: one that is, with more or less of one trait."""
    rows, ticks = sheet.units.tolist(), sheet.bottles.extents.ticks
    # A tick may be one value of a category, and a bottle cannot have two of those.
    for trait in sorted(line_traits(sheet), key=lambda trait: bool(ticks[trait])):
        values = sorted(set(sheet.units[:, trait].tolist()), reverse=True)
        for value in [0.0] if sheet.references[trait] else values:
            for row in rows:
                other = [*row[:trait], value, *row[trait + 1 :]]
                if any(other[sheet.base_price :]) and other not in rows:
                    return decimals(np.array(other))
    if len(traits := line_traits(sheet)) == 1 and not ticks[traits[0]]:
        return decimals(np.unique(sheet.units, axis=0)[:2].mean(axis=0))
    return None


class _Draws:
    def __init__(self, whole: Lesson, random: Random) -> None:
        self._whole, self._random = whole, random
        self._table = table = pencil_table(whole)
        self._lesson = lesson = table.lesson
        self._is_long = len(lesson.bottles) >= _PLENTY
        # Prices and starting weights go in steps that a pencil likes.
        self._grain = round_down(max(min(table.top / 25, table.spread / 3), 0.01))
        self._best = lesson.bottles.fit.best(0 * lesson.start)

    def good(self) -> Iterator[Exercise]:
        """Each differs from those before, and has errors of both signs if the table allows it."""
        made: set[Decimals] = set()
        while True:
            for tries in count():
                exercise = self._draw(daring=tries // _PATIENCE)
                errors = tuple(step.error for step in exercise.steps)
                mixed = min(errors) <= -self._grain / 2 and max(errors) >= self._grain / 2
                moves = any(any(step.changes) for step in exercise.steps)
                # A trait that few bottles have must not cost the sheet its real rows.
                speaks = exercise.lesson.units.any(axis=0).all() or tries >= _PATIENCE // 2
                welcome = (mixed and speaks and exercise.is_tame) or tries >= 4 * _PATIENCE
                if welcome and moves and errors not in made:
                    break
            made.add(errors)
            yield exercise

    def _draw(self, daring: int) -> Exercise:
        """`daring` counts from 0, and lets the prices stray further."""
        lesson, random, table = self._lesson, self._random, self._table
        pool = range(len(lesson.bottles))
        # A table's sheet has more to explain, and so less room.
        size = MOST_BOTTLES - bool(any(lesson.scaled) or table.measure or self._is_long)
        rows = random.sample(pool, min(size + 1, len(pool)))
        rows, spare = rows[:size], rows[size:]
        rows += random.choices(pool, k=max(_FEWEST - len(rows), 0))
        bottles = lesson.bottles.take(rows)
        is_real = self._is_long and not daring
        if not is_real:
            prices = [self._near(price, daring) for price in bottles.prices.tolist()]
            bottles = Bottles(
                bottles.units, prices, bottles.names if len(pool) >= _FEWEST else None
            )
        unseen = random.sample(range(len(lesson.unseen)), min(MOST_UNSEEN, len(lesson.unseen)))
        sheet = lesson.but(bottles=bottles, unseen=lesson.unseen.take(unseen), start=self._start())
        new_units = _neighbour(sheet)
        if spare and lesson.units[spare[0]].tolist() not in sheet.units.tolist():
            new_units = decimals(lesson.units[spare[0]])
        return replace(
            by_pencil(sheet, table.places),
            origin=self._origin(is_real),
            measure=table.measure,
            new_units=new_units,
        )

    def _near(self, price: float, daring: int) -> float:
        furthest = min(_NEAR * abs(price), self._table.spread)
        reach = max(round(furthest / self._grain), 1) * (1 + daring)
        grains = round(price / self._grain) + self._random.randint(-reach, reach)
        if price > 0:
            grains = max(grains, 1)
        return round(grains * self._grain, 6)

    def _start(self) -> Floats:
        """A long table's weights start roughly right, so that the last ones are worth reading.

        A small lesson's all start alike, as the six bottles' do, at about the level of its prices.
        """
        lesson, random = self._lesson, self._random
        if self._is_long and np.abs(self._best).max() <= 5 * self._table.top:
            start = self._best * [random.uniform(0.7, 1.3) for _ in self._best]
            if lesson.base_price:  # which makes up for the others, give or take
                start[0] += rule.error(lesson.prices, rule.guess(lesson.units, start)).mean()
                start[0] += random.uniform(-0.5, 0.5) * self._table.spread
        else:
            sums = lesson.units.sum(axis=1)
            level = sums @ lesson.prices / (sums @ sums or 1)
            start = np.array([level * random.uniform(0.6, 1.1)])
        return np.asarray((np.round(start / self._grain) * self._grain).round(6) + 0.0)

    def _origin(self, is_real: bool) -> str:
        whole, lesson, words = self._whole, self._lesson, self._lesson.words
        sentences = [f"Each {words.price} is made up for this sheet, near the lesson’s own."]
        if is_real:
            all_of_them = words.count(len(whole.bottles))
            sentences = [f"These are a few of {all_of_them}, rounded for a pencil."]
        elif self._table.is_rounded:
            sentences.append("The units are rounded.")
        if len(lesson.traits) < len(whole.traits):
            kept, many = (len(line_traits(each)) for each in (lesson, whole))
            sentences.append(f"The sheet uses {kept} of the {many} traits.")
        if measure := self._table.measure:
            sentences.append(f"In every box, 2 stands for {priced('2', words.currency)} {measure}.")
        return " ".join(sentences)
