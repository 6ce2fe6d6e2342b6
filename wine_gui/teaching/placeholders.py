"""The numbers in a guide's text: {guess}, {weight: plummy} and the like, filled from the model.

A placeholder is only ever a key into the tables below, so a guide file cannot run anything.
"""

import re
from collections.abc import Callable
from functools import cached_property

from wine_gui.model import rule
from wine_gui.model.lesson import Lesson
from wine_gui.model.rates import Marks, find_marks
from wine_gui.model.run import Run, Step
from wine_gui.model.scaling import own_weights
from wine_gui.model.values import Floats
from wine_gui.model.verdict import Outcome, judge
from wine_gui.refusal import Refusal
from wine_gui.teaching.numbers import amount, listed, number, precise, rounds, weight
from wine_gui.teaching.pages import SetUp
from wine_gui.teaching.working import Working, place, work_out

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_LISTED = 8  # a longer list of numbers ends in "and 7 more"


class Facts:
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

    @cached_property
    def errors(self) -> Floats:
        return self.run.errors(self.weights)

    @cached_property
    def marks(self) -> Marks | None:
        return find_marks(self.lesson)

    @cached_property
    def ending(self) -> str:
        """Fits after "The run", and says where it would end if left to go on."""
        verdict = judge(self.run)
        if verdict.outcome is not Outcome.SETTLES:
            return verdict.outcome.replace("-", " ")
        if verdict.settles_in is None:
            return "settles, very slowly"
        return f"settles in {rounds(verdict.settles_in)}" if verdict.settles_in else "stays put"

    def money(self, value: float | Floats) -> str:
        return amount(float(value), self.lesson)

    def weight(self, value: float | Floats, trait: int) -> str:
        return weight(float(value), self.lesson, trait)

    def each_weight(self, weights: Floats) -> str:
        return listed([self.weight(value, trait) for trait, value in enumerate(weights)], _LISTED)

    def error(self, value: float) -> str:
        return amount(value, self.lesson, sign=True).removeprefix("+")


_PLAIN: dict[str, Callable[[Facts], str]] = {
    "name": lambda facts: facts.lesson.name(facts.step.bottle),
    "price": lambda facts: facts.working.price,
    "guess": lambda facts: facts.working.guess,
    "error": lambda facts: facts.working.error,
    "gap": lambda facts: facts.money(abs(facts.step.error)),
    "guess again": lambda facts: facts.money(facts.step.guess_after),
    "place": lambda facts: place(facts.lesson, facts.position),
    "weights": lambda facts: facts.each_weight(facts.weights),
    "miss": lambda facts: facts.money(facts.fit.miss(facts.weights)),
    "miss before": lambda facts: facts.money(facts.fit.miss(facts.step.before)),
    "errors": lambda facts: listed([*map(facts.error, facts.errors)], _LISTED),
    "squares": lambda facts: listed([*map(number, facts.errors**2)], _LISTED),
    "mean square": lambda facts: number(float(facts.fit.miss(facts.weights)) ** 2),
    "rate": lambda facts: precise(facts.lesson.rate),
    "rounds": lambda facts: f"{facts.lesson.rounds:,}",
    "bottles": lambda facts: facts.lesson.words.count(len(facts.lesson.bottles)),
    "ending": lambda facts: facts.ending,
    "best weights": lambda facts: facts.each_weight(facts.fit.best(facts.lesson.start)),
    "best miss": lambda facts: facts.money(facts.fit.min_rmse),
    "average miss": lambda facts: facts.money(facts.lesson.bottles.average_miss),
    "unseen miss": lambda facts: facts.money(facts.lesson.unseen.fit.miss(facts.weights)),
    "base": lambda facts: facts.money(own_weights(facts.lesson, facts.weights).base),
    "fastest rate": lambda facts: precise(facts.marks.fastest, 3) if facts.marks else "–",
    "rate limit": lambda facts: precise(facts.marks.limit, 3) if facts.marks else "–",
}
_OF_A_TRAIT: dict[str, Callable[[Facts, int], str]] = {
    "unit": lambda facts, trait: facts.working.rows[trait].unit,
    "change": lambda facts, trait: facts.working.rows[trait].change,
    "before": lambda facts, trait: facts.working.rows[trait].weight,
    "weight": lambda facts, trait: facts.weight(facts.weights[trait], trait),
    "start": lambda facts, trait: facts.weight(facts.lesson.start[trait], trait),
    "lowest": lambda facts, trait: facts.weight(facts.this_round[:, trait].min(), trait),
    "highest": lambda facts, trait: facts.weight(facts.this_round[:, trait].max(), trait),
    "slope": lambda facts, trait: facts.money(
        own_weights(facts.lesson, facts.weights).slopes[trait]
    ),
}
_OF_A_BOTTLE: dict[str, Callable[[Facts, int], str]] = {
    "name": lambda facts, bottle: facts.lesson.name(bottle),
    "price": lambda facts, bottle: facts.money(facts.lesson.prices[bottle]),
    "guess": lambda facts, bottle: facts.money(
        rule.guess(facts.lesson.units[bottle], facts.weights)
    ),
    "error": lambda facts, bottle: facts.error(facts.errors[bottle]),
}
_TOTAL = "total"
NAMES = frozenset({*_PLAIN, *_OF_A_TRAIT, *_OF_A_BOTTLE, _TOTAL})
# These are words or lists, or have no value in some lessons, so none can be a typed answer.
_NOT_ONE_NUMBER = frozenset(
    {"name", "place", "weights", "errors", "squares", "bottles", "ending", "best weights"}
    | {"fastest rate", "rate limit"}
)


def find_trait(lesson: Lesson, name: str) -> int:
    keys = [trait.strip().casefold() for trait in lesson.traits]
    if name.strip().casefold() not in keys:
        raise Refusal(f"There is no trait “{name.strip()[:40]}”, only {listed([*lesson.traits])}.")
    return keys.index(name.strip().casefold())


def find_bottle(lesson: Lesson, number: str) -> int:
    count = len(lesson.bottles)
    if not (re.fullmatch("[0-9]{1,9}", number) and 1 <= int(number) <= count):
        raise Refusal(f"“{number[:40]}” is not a bottle’s number, from 1 to {count:,}.")
    return int(number) - 1


def _reader(match: re.Match[str], lesson: Lesson) -> Callable[[Facts], str]:
    if match[1] is None:
        if len(match[0]) == 1:
            raise Refusal(f"A {match[0]} has no partner. To show one, write {match[0] * 2}.")
        return lambda facts: match[0][0]
    name, _, of = (part.strip() for part in match[1].partition(":"))
    if name == "unseen miss" and not len(lesson.unseen):
        raise Refusal(f"{{{name}}} needs a lesson with unseen {lesson.words.bottles}.")
    if not of and name in _PLAIN:
        return _PLAIN[name]
    if of and name in _OF_A_TRAIT:
        trait = find_trait(lesson, of)
        return lambda facts: _OF_A_TRAIT[name](facts, trait)
    if of and name in _OF_A_BOTTLE:
        bottle = find_bottle(lesson, of)
        return lambda facts: _OF_A_BOTTLE[name](facts, bottle)
    if of and name == _TOTAL:
        traits = [find_trait(lesson, trait) for trait in of.split("+")]
        return lambda facts: facts.weight(facts.weights[traits].sum(), traits[0])
    if name in NAMES and not of:
        raise Refusal(f"{{{name}}} needs a trait, as in {{{name}: {lesson.traits[0]}}}.")
    raise Refusal(f"There is no placeholder {match[0][:40]}.")


def check(text: str, lesson: Lesson) -> None:
    """Refuse a text that could not be filled, without running the lesson."""
    for match in _BRACES.finditer(text):
        _reader(match, lesson)


def only_placeholder(text: str) -> tuple[str, str]:
    """The name of the placeholder that is the whole text, and what it is of; else empty."""
    match = _BRACES.fullmatch(text)
    name, _, of = (match[1] or "" if match else "").partition(":")
    return name.strip(), of.strip()


def is_one_number(text: str) -> bool:
    name = only_placeholder(text)[0]
    return bool(name) and name not in _NOT_ONE_NUMBER


def fill(text: str, set_up: SetUp) -> str:
    facts = Facts(set_up)
    return _BRACES.sub(lambda match: _reader(match, set_up.lesson)(facts), text)
