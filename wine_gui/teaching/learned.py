"""What it learned, in the table's own units: the equation, a sentence a weight, and the misses.

The window's card, the deck and the page for students all show this.
"""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from math import floor, log10

import numpy as np

from wine_gui.model.closeness import unarrived, wide_miss
from wine_gui.model.lesson import Lesson, capital, column_and_value
from wine_gui.model.run import Run
from wine_gui.model.samples import sample
from wine_gui.model.scaling import origins_and_spans
from wine_gui.model.unseen import unseen_miss
from wine_gui.model.values import Flags, Floats
from wine_gui.teaching.equation import Term, terms_of
from wine_gui.teaching.numbers import (
    amount,
    listed,
    places_for,
    precise,
    priced,
    rounded,
    rounds,
    write,
)
from wine_gui.teaching.working import place


class Whose(Enum):
    AVERAGE = auto()
    THESE = auto()
    BEST = auto()
    UNSEEN = auto()


@dataclass(frozen=True)
class Miss:
    whose: Whose
    name: str  # such as "guessing the average"
    value: float
    text: str
    r_squared: str  # empty where the prices do not vary


@dataclass(frozen=True)
class Finding:
    trait: int | None  # None for the base
    sentence: str


@dataclass(frozen=True)
class Learned:
    heading: str
    target: str
    terms: tuple[Term, ...]  # none if the run has blown up
    sure: frozenset[int]  # the traits whose weights are findings
    findings: tuple[Finding, ...]  # the weightiest first, where there are many
    doubts: tuple[str, ...]  # why the other weights are not findings
    caution: str  # how to read the findings
    misses: tuple[Miss, ...]

    def shortened(self, most: int) -> tuple[tuple[Term, ...], str]:
        """At most so many terms, the findings' first, and a tail such as "+ 9 more"."""
        if len(self.terms) <= most:
            return self.terms, ""
        rank = {finding.trait: index for index, finding in enumerate(self.findings)} | {None: -1}
        ranked = sorted(self.terms, key=lambda term: rank.get(term.trait, len(rank)))
        kept = {term.trait for term in ranked[:most]}
        return tuple(
            term for term in self.terms if term.trait in kept
        ), f"+ {len(self.terms) - most} more"

    def equation(self, most: int = 200) -> str:
        """ "sales = 7.44 + 0.0437 × TV"; empty if there is none."""
        terms, tail = self.shortened(most)
        pieces = [term.text(first=not index) for index, term in enumerate(terms)]
        return " ".join([self.target, "=", *pieces, tail]).strip() if terms else ""

    def comparison(self, r_squared: bool = False) -> str:
        """The misses as one sentence."""
        parts = [
            f"{miss.name} {miss.text}"
            + (f" (R² {miss.r_squared})" if r_squared and miss.r_squared else "")
            for miss in self.misses
        ]
        return f"Typical miss: {'; '.join(parts)}." if parts else ""

    def said(self, r_squared: bool = False) -> str:
        """One short message for a screen reader."""
        ours = [miss for miss in self.misses if miss.whose is Whose.THESE]
        lines = [self.heading, self.equation(4), *(f"Typical miss {miss.text}" for miss in ours)]
        if r_squared:
            lines += [f"R squared {miss.r_squared}" for miss in ours if miss.r_squared]
        return ". ".join(filter(None, lines)) + "."

    def spoken(self, r_squared: bool = False) -> str:
        findings = [finding.sentence for finding in self.findings]
        lines = [f"{self.heading}.", self.equation(), *findings, *self.doubts, self.caution]
        return "\n".join(filter(None, [*lines, self.comparison(r_squared)]))


_IN_ORDER = 6  # up to this many findings keep the traits' own order
_LOOKS = 24  # at a round, to see whether it swings
_SLIGHT = 0.03  # of the best fit's miss


def what_it_learned(run: Run, position: int) -> Learned:
    lesson, words = run.lesson, run.lesson.words
    if not run.count:
        why = f"There are no {words.bottles} to learn from."
        return Learned("Nothing learned yet", words.price, (), frozenset(), (), (why,), "", ())
    weights = run.weights(position)
    misses = _misses(lesson, weights)
    if run.blew_up and position == run.end:
        why = (
            f"At rate {precise(lesson.rate)} the corrections overshoot by more and more, so these "
            f"weights say nothing about the {words.bottles}. Try a smaller rate."
        )
        heading = "It learned nothing: the run blew up"
        return Learned(heading, words.price, (), frozenset(), (), (why,), "", misses)
    terms = terms_of(lesson, weights)
    sure, doubts = _sift(run, position, weights)
    findings = _findings(lesson, weights, terms, sure)
    return Learned(
        heading=_heading(run, position),
        target=words.price,
        terms=terms,
        sure=frozenset(np.flatnonzero(sure).tolist()),
        findings=findings,
        doubts=doubts,
        caution=_caution(lesson) if any(each.trait is not None for each in findings) else "",
        misses=misses,
    )


def _heading(run: Run, position: int) -> str:
    if not position:
        return "Nothing learned yet"
    if position == run.end:
        return f"What it learned in {rounds(run.lesson.rounds)}"
    if position % run.count == 0:
        return f"What it has learned after {rounds(position // run.count)}"
    return f"What it has learned by {place(run.lesson, position)}"


def _slight(lesson: Lesson, weights: Floats) -> Flags:
    """Traits that count for next to nothing beside the noise, here and in the best fit too."""
    fit = lesson.bottles.fit
    largest = np.maximum(np.abs(weights), np.abs(fit.best(lesson.start)))
    return (fit.spreads > 0) & (largest * fit.spreads < _SLIGHT * fit.min_rmse)


def _passing_through(run: Run, position: int) -> Flags:
    """Weights that were far off within the last round, if that round swung widely.

    At too high a rate, every round can end on the right weights and leave them in between.
    """
    lesson = run.lesson
    last_round = sample(run, max(position - run.count, 0), position, _LOOKS)
    swung = np.zeros(len(lesson.traits), bool)
    if lesson.bottles.fit.miss(last_round.values).max() > wide_miss(lesson):
        for extreme in (last_round.low.min(axis=0), last_round.high.max(axis=0)):
            swung[list(unarrived(lesson, extreme))] = True
    return swung


def _sift(run: Run, position: int, weights: Floats) -> tuple[Flags, tuple[str, ...]]:
    """Which weights are findings, and what is to be said of the others."""
    lesson, fit, words = run.lesson, run.lesson.bottles.fit, run.lesson.words
    if not position:
        return np.zeros(len(weights), bool), ("These are only the starting weights.",)
    twins = np.isin(np.arange(len(weights)), fit.twins())
    late = np.isin(np.arange(len(weights)), unarrived(lesson, weights))
    passing = _passing_through(run, position) & ~late
    late = (late | passing) & ~twins & ~_slight(lesson, weights)

    def names(chosen: Flags) -> str:
        return listed([lesson.traits[trait] for trait in np.flatnonzero(chosen)])

    doubts = []
    if late.any():
        many = late.sum() > 1
        who = f"The weight{'s' if many else ''} of {names(late)} {'have' if many else 'has'} not"
        if late.all() and many:
            who = "No weight has"
        done = "come to rest at" if (late & passing).any() else "reached"
        doubts.append(
            f"{who} {done} the best fit, so read nothing into {'them' if many else 'it'}."
        )
    if twins.any():
        doubts.append(
            f"These {words.bottles} cannot tell {names(twins)} apart, so how they share the "
            "credit means nothing."
        )
    if not fit.used.all():
        doubts.append(f"No {words.bottle} has {names(~fit.used)}, so nothing was learned there.")
    return fit.used & ~twins & ~late, tuple(doubts)


def _findings(
    lesson: Lesson, weights: Floats, terms: tuple[Term, ...], sure: Flags
) -> tuple[Finding, ...]:
    extents = lesson.bottles.extents
    spans = np.abs(origins_and_spans(lesson)[1])
    found, slight = [], _slight(lesson, weights)
    for term in terms:
        if (trait := term.trait) is None or not sure[trait]:
            continue
        if slight[trait] or not term.value:
            name = capital(term.name)
            found.append(Finding(trait, f"{name} makes next to no difference to the guess."))
        else:
            reach = float((extents.highs[trait] - extents.lows[trait]) * spans[trait])
            found.append(Finding(trait, _sentence(lesson, trait, term.value, reach)))
    if len(found) > _IN_ORDER:
        sway = np.abs(weights) * lesson.bottles.fit.spreads
        found.sort(key=lambda finding: -float(sway[finding.trait]))
    # With a trait such as the year, the guess at 0 is far outside what the table knows.
    far = (extents.lows > (extents.highs - extents.lows) / 2)[1:].any()
    if lesson.base_price and sure.all() and not (far or origins_and_spans(lesson)[0].any()):
        found.append(Finding(None, _base_sentence(lesson, terms[0].value)))
    return tuple(found)


def _money(lesson: Lesson, value: Decimal) -> str:
    currency = lesson.words.currency
    return priced(write(value, cents=bool(currency)), currency)


def _sentence(lesson: Lesson, trait: int, slope: Decimal, reach: float) -> str:
    """`reach` is how far apart the trait's own numbers lie."""
    words, name, extents = lesson.words, lesson.traits[trait], lesson.bottles.extents
    reference = lesson.references[trait]
    is_share = not lesson.scaled[trait] and extents.lows[trait] >= 0 and extents.highs[trait] == 1
    if is_share and not lesson.base_price and reference is None:
        return f"It values {name} at {_money(lesson, slope)}."
    # A power of ten that the table spans at least twice; 1 for a tick or a small count.
    stride = 0 if not reach or 1 <= reach < 2 else floor(log10(reach / 2))
    change = slope.scaleb(stride)
    change = rounded(change, places_for(float(change), 3))
    size, up = _money(lesson, change.copy_abs()), change > 0
    outcome = f"{size} {'more' if up else 'less'} {words.price}"
    if words.currency:
        outcome = f"{size} {'more' if up else 'less'}"
    if reference is not None:
        column, value = column_and_value(name)
        return f"{capital(column)} “{value}” goes with {outcome} than “{reference}”."
    if is_share and extents.ticks[trait]:
        return f"Having “{name}” goes with {outcome}."
    if not stride:
        return f"One more in {name} goes with {outcome}."
    return f"Each {write(Decimal(1).scaleb(stride))} more {name} goes with {outcome}."


def _base_sentence(lesson: Lesson, base: Decimal) -> str:
    others = lesson.traits[1:]
    guess = _money(lesson, base)
    if not others:
        return f"It guesses {guess} for every {lesson.words.bottle}."
    if len(others) == 1 and lesson.references[1] is None:
        return f"With no {others[0]}, it guesses {guess}."
    return f"With every trait at 0, it guesses {guess}."


def _caution(lesson: Lesson) -> str:
    if not lesson.bottles.fit.min_rmse and not lesson.base_price:
        return ""
    pattern = f"a pattern in these {lesson.words.bottles}, not proof of a cause."
    if len(lesson.traits) - lesson.base_price > 1:
        return f"Each holds the other traits equal, and is {pattern}"
    return f"This is {pattern}"


def _misses(lesson: Lesson, weights: Floats) -> tuple[Miss, ...]:
    fit, average = lesson.bottles.fit, lesson.bottles.average_miss

    def miss(whose: Whose, name: str, value: float, spread: float = average) -> Miss:
        share = write(rounded(1 - (value / spread) ** 2, 3)) if value < 100 * spread else ""
        return Miss(whose, name, value, amount(value, lesson), share)

    misses = [
        miss(Whose.AVERAGE, "guessing the average", average),
        miss(Whose.THESE, "these weights", float(fit.miss(weights))),
        miss(Whose.BEST, "the best fit", fit.min_rmse),
    ]
    if (unseen := unseen_miss(lesson, weights)) is not None:
        count, words = len(lesson.unseen), lesson.words
        name = f"on {count:,} unseen {words.bottle if count == 1 else words.bottles}"
        misses.append(miss(Whose.UNSEEN, name, unseen, lesson.unseen.average_miss))
    return tuple(misses)
