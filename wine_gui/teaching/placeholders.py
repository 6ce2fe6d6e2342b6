"""The numbers in a guide's text: {guess}, {weight: plummy} and the like, filled from the model.

A placeholder is only ever a key into the tables below, so a guide file cannot run anything.
"""

import re
from collections.abc import Callable
from functools import cached_property, partial

from wine_gui.model.lesson import Lesson
from wine_gui.model.rates import find_marks
from wine_gui.model.run import Run, Step
from wine_gui.model.values import Floats
from wine_gui.model.verdict import judge
from wine_gui.refusal import Refusal
from wine_gui.teaching.endings import headline
from wine_gui.teaching.numbers import listed, money, number, precise
from wine_gui.teaching.pages import SetUp
from wine_gui.teaching.working import Working, place, work_out

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


class _Facts:
    """What the model says about a set-up, each part worked out only if the text asks."""

    def __init__(self, set_up: SetUp) -> None:
        self._set_up = set_up
        self.lesson = set_up.lesson
        self.fit = self.lesson.bottles.fit

    @cached_property
    def run(self) -> Run:
        return Run(self.lesson)

    @cached_property
    def position(self) -> int:
        return min(self._set_up.position, self.run.end)

    @cached_property
    def weights(self) -> Floats:
        return self.run.weights(self.position)

    @cached_property
    def step(self) -> Step:
        """The step in play; at the start, the one to come."""
        return self.run.step(max(1, min(self._set_up.step, self.run.end)))

    @cached_property
    def working(self) -> Working:
        return work_out(self.lesson, self.step, len(self.lesson.traits))

    @cached_property
    def this_round(self) -> Floats:
        last = self.step.round * self.run.count
        return self.run.trace(last - self.run.count + 1, min(last, self.run.end))

    def money(self, value: float | Floats) -> str:
        return money(float(value), self.lesson.words.currency)

    def mark(self, name: str) -> str:
        marks = find_marks(self.lesson)
        return precise({"fastest": marks.fastest, "limit": marks.limit}[name], 3) if marks else "–"


def _each(weights: Floats) -> str:
    return listed([number(weight) for weight in weights], 8)


_PLAIN: dict[str, Callable[[_Facts], str]] = {
    "name": lambda facts: facts.lesson.name(facts.step.bottle),
    "price": lambda facts: facts.working.price,
    "guess": lambda facts: facts.working.guess,
    "error": lambda facts: facts.working.error,
    "gap": lambda facts: facts.money(abs(facts.step.error)),
    "guess again": lambda facts: facts.money(facts.step.guess_after),
    "place": lambda facts: place(facts.lesson, facts.position),
    "weights": lambda facts: _each(facts.weights),
    "miss": lambda facts: facts.money(facts.fit.miss(facts.weights)),
    "miss before": lambda facts: facts.money(facts.fit.miss(facts.step.before)),
    "rate": lambda facts: precise(facts.lesson.rate),
    "rounds": lambda facts: f"{facts.lesson.rounds:,}",
    "bottles": lambda facts: facts.lesson.words.count(len(facts.lesson.bottles)),
    "ending": lambda facts: headline(judge(facts.run)).lower(),
    "best weights": lambda facts: _each(facts.fit.best(facts.lesson.start)),
    "best miss": lambda facts: facts.money(facts.fit.min_rmse),
    "fastest rate": lambda facts: facts.mark("fastest"),
    "rate limit": lambda facts: facts.mark("limit"),
}
_OF_A_TRAIT: dict[str, Callable[[_Facts, int], str]] = {
    "unit": lambda facts, trait: facts.working.rows[trait].unit,
    "change": lambda facts, trait: facts.working.rows[trait].change,
    "before": lambda facts, trait: facts.working.rows[trait].weight,
    "weight": lambda facts, trait: number(facts.weights[trait]),
    "start": lambda facts, trait: number(facts.lesson.start[trait]),
    "lowest": lambda facts, trait: number(facts.this_round[:, trait].min()),
    "highest": lambda facts, trait: number(facts.this_round[:, trait].max()),
}
_OF_A_BOTTLE: dict[str, Callable[[_Facts, int], str]] = {
    "name": lambda facts, bottle: facts.lesson.name(bottle),
    "price": lambda facts, bottle: facts.money(facts.lesson.prices[bottle]),
    "guess": lambda facts, bottle: facts.money(facts.lesson.units[bottle] @ facts.weights),
}
_TOTAL = "total"
NAMES = frozenset({*_PLAIN, *_OF_A_TRAIT, *_OF_A_BOTTLE, _TOTAL})


def find_trait(lesson: Lesson, name: str) -> int:
    keys = [trait.strip().casefold() for trait in lesson.traits]
    if name.strip().casefold() not in keys:
        raise Refusal(f"There is no trait “{name.strip()[:40]}”, only {listed([*lesson.traits])}.")
    return keys.index(name.strip().casefold())


def _reader(match: re.Match[str], lesson: Lesson) -> Callable[[_Facts], str]:
    if match[1] is None:
        if len(match[0]) == 1:
            raise Refusal(f"A {match[0]} has no partner. To show one, write {match[0] * 2}.")
        return lambda facts: match[0][0]
    name, _, of = (part.strip() for part in match[1].partition(":"))
    if not of and name in _PLAIN:
        return _PLAIN[name]
    if of and name in _OF_A_TRAIT:
        return partial(_of, _OF_A_TRAIT[name], find_trait(lesson, of))
    if of and name in _OF_A_BOTTLE:
        count = len(lesson.bottles)
        if not (re.fullmatch("[0-9]{1,9}", of) and 1 <= int(of) <= count):
            raise Refusal(f"{match[0][:40]} needs a bottle’s number, from 1 to {count:,}.")
        return partial(_of, _OF_A_BOTTLE[name], int(of) - 1)
    if of and name == _TOTAL:
        traits = [find_trait(lesson, trait) for trait in of.split("+")]
        return lambda facts: number(float(facts.weights[traits].sum()))
    if name in NAMES and not of:
        raise Refusal(f"{{{name}}} needs a trait, as in {{{name}: {lesson.traits[0]}}}.")
    raise Refusal(f"There is no placeholder {match[0][:40]}.")


def _of(read: Callable[[_Facts, int], str], index: int, facts: _Facts) -> str:
    return read(facts, index)


def check(text: str, lesson: Lesson) -> None:
    """Refuse a text that could not be filled, without running the lesson."""
    for match in _BRACES.finditer(text):
        _reader(match, lesson)


def fill(text: str, set_up: SetUp) -> str:
    facts = _Facts(set_up)
    return _BRACES.sub(lambda match: _reader(match, set_up.lesson)(facts), text)
