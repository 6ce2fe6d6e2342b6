"""A lesson's run: the weights at any position, with no history stored.

A *position* is the number of steps taken.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wine_gui.model import rule
from wine_gui.model.lesson import Lesson
from wine_gui.model.rounds import RoundMap, errors_of, state
from wine_gui.model.stability import Stability
from wine_gui.model.values import Flags, Floats, Ints, quietly
from wine_gui.progress import Progress, unwatched

_RUNAWAY = 1e6  # a run that blows up stops once a weight adds this many top prices to a guess
_LONG_ROUND = 48  # chunks; such a round is looked at between them, which needs no replay


@dataclass(frozen=True, eq=False)
class Step:
    """One bottle going through the rule."""

    position: int  # steps taken, this one included
    round: int  # from 1
    bottle: int  # from 0: the row in the lesson's arrays
    units: Floats
    price: float
    guess: float
    error: float
    changes: Floats  # what this bottle asks of each weight
    saved: Floats | None  # once a round: the round's changes so far, added up
    before: Floats
    after: Floats
    guess_after: float  # the same bottle, guessed again


class Run:
    def __init__(
        self, lesson: Lesson, progress: Progress = unwatched, from_start: bool = True
    ) -> None:
        self.lesson = lesson
        self.count = len(lesson.bottles)
        self._map = RoundMap(lesson, progress, from_start)
        self._origin = state(lesson.start)
        # The latest chunks replayed, since stepping asks for the same ones again and again.
        self._recent: dict[tuple[int, int], Floats] = {}

    @cached_property
    def end(self) -> int:
        """The last position: all the rounds, or the step at which the run blew up."""
        return self._runaway or self.lesson.rounds * self.count

    @property
    def blew_up(self) -> bool:
        return self._runaway is not None

    @property
    def unstable(self) -> bool:
        """Whether the weights would grow without bound, were the run carried on."""
        return self._map.unstable

    @property
    def gentle(self) -> bool:
        """Whether each correction leaves a smaller error than it met. Cheaper than `stability`."""
        return self._map.gentle

    @property
    def stability(self) -> Stability:
        return self._map.stability

    @property
    def rates(self) -> Floats:
        """The rate at which each bottle moves the weights, whatever the rule."""
        return self._map.rates

    @cached_property
    @quietly
    def _runaway(self) -> int | None:
        lesson = self.lesson
        if not self.count:
            return None
        sizes = lesson.bottles.fit.typical_units
        limit = _RUNAWAY * max(lesson.bottles.largest_price, (np.abs(lesson.start) * sizes).max())

        def tame(weights: Floats) -> Flags:
            return np.asarray((np.abs(weights) * sizes <= limit).all(axis=-1))

        rounds, now = 0, self._origin
        for doublings in reversed(range(lesson.rounds.bit_length())):
            if rounds + 2**doublings <= lesson.rounds:
                later = now @ self._map.power(doublings)
                if tame(later[:-1]):
                    rounds, now = rounds + 2**doublings, later
        if rounds == lesson.rounds or not self._map.unstable:
            return None
        wild = ~tame(self.trace(rounds * self.count + 1, (rounds + 1) * self.count))
        return rounds * self.count + (int(wild.argmax()) + 1 if wild.any() else self.count)

    def after_round(self, rounds: int) -> Floats:
        return self._map.after(self._origin, rounds)[:-1]

    def after_rounds(self, rounds: Ints) -> Floats:
        """The weights after each of these numbers of rounds, a row each."""
        return self._map.after_each(self._origin, rounds)[:, :-1]

    def _counted_in(self, position: int) -> Floats:
        """The weights at a position, with any saved changes counted in."""
        rounds, bottle = divmod(position - 1, self.count)
        first = bottle - bottle % self._map.chunk
        replayed = self._recent.get((rounds, first))
        if replayed is None:
            end = min(first + self._map.chunk, self.count)
            replayed = self._map.through(self.after_round(rounds)[None], first, end)[0]
            replayed.flags.writeable = False
            self._recent = dict([*list(self._recent.items())[-3:], ((rounds, first), replayed)])
        return replayed[bottle - first]  # type: ignore[no-any-return]

    def weights(self, position: int) -> Floats:
        if self.lesson.rule.is_batch and self.count:
            position -= position % self.count
        return self._counted_in(position) if position else self.lesson.start

    def errors(self, weights: Floats, bottles: slice = slice(None)) -> Floats:
        """The bottles' errors under these weights. A slice can reach the unseen ones too."""
        table = self.lesson.bottles if bottles.stop is None else self.lesson.all_bottles
        return errors_of(table.units[bottles], table.prices[bottles], weights)

    def error(self, weights: Floats, bottle: int) -> float:
        return float(self.errors(weights, slice(bottle, bottle + 1))[0])

    def step(self, position: int) -> Step:
        """The step that leads to this position."""
        lesson = self.lesson
        rounds, bottle = divmod(position - 1, self.count)
        units, before, after = (
            lesson.units[bottle],
            self.weights(position - 1),
            self.weights(position),
        )
        error = self.error(before, bottle)
        is_batch = lesson.rule.is_batch
        return Step(
            position=position,
            round=rounds + 1,
            bottle=bottle,
            units=units,
            price=float(lesson.prices[bottle]),
            guess=float(rule.guess(units, before)),
            error=error,
            changes=rule.change(error, units, lesson.rate if is_batch else self._map.rates[bottle])
            + 0.0,
            saved=(self._counted_in(position) - before) * self.count if is_batch else None,
            before=before,
            after=after,
            guess_after=float(rule.guess(units, after)),
        )

    def within(self, starts: Floats, first: int = 0, end: int | None = None) -> Floats:
        """The weights after bottles `first` up to `end` of rounds that begin at `starts`."""
        weights = self._map.through(starts, first, end)
        if self.lesson.rule.is_batch:
            weights[:, : self.count - 1 - first] = starts[:, None]
        return weights

    def through_round(self, start: Floats) -> Floats:
        """The weights through a round that begins at `start`; in a long one, after each chunk."""
        if self._map.chunks > _LONG_ROUND and not self.lesson.rule.is_batch:
            return (state(start) @ self._map.prefix_maps[1:])[:, :-1]
        return self.within(start[None])[0]  # type: ignore[no-any-return]

    def trace(self, first: int, last: int) -> Floats:
        """The weights at every position from `first` to `last`, a row each."""
        if first == 0:
            return np.vstack([self.lesson.start, *([self.trace(1, last)] if last else [])])
        (low, skipped), (high, bottle) = divmod(first - 1, self.count), divmod(last - 1, self.count)
        starts = self._map.orbit(self._map.after(self._origin, low), high - low + 1)[:, :-1]
        if low == high:
            return self.within(starts, skipped, bottle + 1)[0]  # type: ignore[no-any-return]
        if high == low + 1 and self._map.chunks > 1:  # two short ends of long rounds
            seam = high * self.count
            return np.vstack([self.trace(first, seam), self.trace(seam + 1, last)])
        rows = self.within(starts).reshape(-1, starts.shape[1])
        return rows[skipped : skipped + last - first + 1]

    def weights_by_round(self) -> Floats:
        return self._map.every_round(self._origin, self.lesson.rounds + 1)

    # Landmarks: the ends of chunks and of rounds, where the weights need no replay

    @property
    def _landmark_stride(self) -> int:
        return self.count if self.lesson.rule.is_batch else self._map.chunk

    def landmarks_before(self, positions: Ints) -> Ints:
        """The landmark at or before each position."""
        return positions - positions % self.count % self._landmark_stride

    def at_landmarks(self, positions: Ints) -> Floats:
        """The weights at each, a row each."""
        rounds, bottles = np.divmod(positions, self.count)
        states = self._map.after_each(self._origin, rounds)
        for row in np.flatnonzero(bottles):
            states[row] = states[row] @ self._map.prefix_maps[bottles[row] // self._landmark_stride]
        return states[:, :-1]

    def glimpses(self, enough: int) -> tuple[Ints, Callable[[Floats], Floats]]:
        """The steps of a round to look at: all of a short one's, or enough of its landmarks.

        With them comes a function like `within`, which gives the weights after just those steps.
        """
        last = self._map.chunks
        if self.lesson.rule.is_batch:
            chunks = np.array([last])
        elif last > _LONG_ROUND:
            stride = max(1, last // enough)
            chunks = np.append(np.arange(stride, last, stride), last)
        else:
            return np.arange(1, self.count + 1), self.within
        # A slice spares a copy of all the maps.
        maps = self._map.prefix_maps[1:] if len(chunks) == last else self._map.prefix_maps[chunks]

        def weights(starts: Floats) -> Floats:
            return (state(starts) @ maps[..., :-1]).swapaxes(0, 1)

        return np.minimum(chunks * self._map.chunk, self.count), weights

    # Carried on for ever

    def fixed_point(self, near: Floats) -> Floats:
        """The weights that a round leaves as they are, found from some that are `near` them."""
        return self._map.fixed_point(near)

    def distance_to(self, final: Floats) -> Floats:
        """From where the run is heading to its start, in the directions that a round moves."""
        away = self.lesson.start - final
        return away - away @ self._map.idle

    def distances(self, away: Floats, first: int, count: int = 1, doublings: int = 0) -> Floats:
        """What is left of a distance after `first` rounds, and every 2 ** doublings after that."""
        # With 0 in place of the state's 1, the map carries a distance rather than a place.
        later = self._map.after(np.append(away, 0.0), first)
        return self._map.orbit(later, count, doublings)[:, :-1]
