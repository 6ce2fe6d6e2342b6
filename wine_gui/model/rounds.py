"""The round map: every rule is linear in the weights, so a whole round is one matrix.

A *state* is the weights with a 1 after them, and `state @ matrix` is the state a round later.
"""

from functools import cached_property

import numpy as np

from wine_gui.model import rule
from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Flags, Floats, Ints, quietly
from wine_gui.progress import Progress, unwatched

_SLAB = 60_000  # numbers that stay in the processor's cache


def state(weights: Floats) -> Floats:
    return np.concatenate([weights, np.ones((*weights.shape[:-1], 1))], axis=-1)


class RoundMap:
    """The bottles go through in chunks, side by side; `resting` ones move nothing."""

    @quietly
    def __init__(
        self, lesson: Lesson, resting: Flags | None = None, progress: Progress = unwatched
    ) -> None:
        self.lesson = lesson
        count, traits = lesson.units.shape
        self.chunk = max(1, min(count, max(16, traits * 3 // 4)))
        self.chunks = -(-count // self.chunk)
        self.rates = lesson.rule.rates(lesson.rate, lesson.bottles.fit.squared_norms)
        if resting is not None:
            self.rates[resting] = 0
        # The map from the round's start to each chunk's start, and last to the round's end.
        self.prefix_maps = np.empty((self.chunks + 1, traits + 1, traits + 1))
        identity = self.prefix_maps[0] = np.eye(traits + 1)
        for chunks in self._slabs(0, self.chunks, traits + 1):
            progress(chunks.start / self.chunks)
            errors, pulls = self._errors(chunks, identity)
            maps = np.zeros((len(chunks), traits + 1, traits + 1))
            np.matmul(errors.mT, pulls, out=maps[..., :-1])
            if lesson.rule.is_batch:
                moved = np.cumsum(maps, axis=0)
                self.prefix_maps[chunks.start + 1 : chunks.stop + 1] = (
                    self.prefix_maps[chunks.start] + moved
                )
            else:
                maps += identity
                for chunk, chunk_map in zip(chunks, maps, strict=True):
                    np.dot(self.prefix_maps[chunk], chunk_map, out=self.prefix_maps[chunk + 1])
        self.matrix: Floats = self.prefix_maps[-1]
        self._powers = {0: self.matrix}

    def _slabs(self, first: int, end: int, width: int) -> list[range]:
        size = max(1, _SLAB // (self.chunk * max(width, self.chunk)))
        return [range(low, min(low + size, end)) for low in range(first, end, size)]

    def _chunked(self, values: Floats, chunks: range) -> Floats:
        """Rows of `values` by chunk; the last chunk is filled up with bottles of nothing."""
        rows = values[chunks.start * self.chunk : chunks.stop * self.chunk]
        if missing := len(chunks) * self.chunk - len(rows):
            rows = np.concatenate([rows, np.zeros((missing, *rows.shape[1:]))])
        return rows.reshape(len(chunks), self.chunk, -1)

    def _errors(self, chunks: range, states: Floats) -> tuple[Floats, Floats]:
        """Each bottle's error from each state, and the change that an error of 1 would make."""
        units = self._chunked(self.lesson.units, chunks)
        prices = self._chunked(self.lesson.prices, chunks) * states[..., None, :, -1]
        pulls = rule.change(1.0, units, self._chunked(self.rates, chunks))
        errors = rule.error(prices, rule.guess(units, states[..., :-1]))
        if not self.lesson.rule.is_batch:
            # Each correction has already moved the guesses of the bottles after it.
            echo = rule.guess(units, pulls)
            for bottle in range(1, self.chunk):
                errors[:, bottle] -= (echo[:, bottle, None, :bottle] @ errors[:, :bottle])[:, 0]
        return errors, pulls

    @quietly
    def through(self, starts: Floats, first: int = 0, end: int | None = None) -> Floats:
        """The weights after bottles `first` up to `end`: starts × bottles × traits.

        Under a rule that waits, these are the weights with the saved changes counted in.
        """
        end = len(self.lesson.bottles) if end is None else end
        states, traits = state(starts), starts.shape[-1]
        low, high = first // self.chunk, -(-end // self.chunk)
        weights = np.empty((high - low, self.chunk, len(starts), traits))
        for chunks in self._slabs(low, high, len(starts)):
            entering = states @ self.prefix_maps[chunks.start : chunks.stop]
            errors, pulls = self._errors(chunks, states if self.lesson.rule.is_batch else entering)
            slab = weights[chunks.start - low : chunks.stop - low]
            np.multiply(errors[..., None], pulls[:, :, None], out=slab)
            slab[:, 0] += entering[..., :-1]
            for bottle in range(1, self.chunk):
                slab[:, bottle] += slab[:, bottle - 1]
        skipped = low * self.chunk
        rows = weights.reshape(-1, len(starts), traits)
        return rows[first - skipped : end - skipped].swapaxes(0, 1)

    @quietly
    def power(self, doublings: int) -> Floats:
        """The map of 2 ** doublings rounds."""
        if doublings not in self._powers:
            half = self.power(doublings - 1)
            whole = half @ half
            whole[np.abs(whole) < 1e-150] = 0  # denormal numbers are very slow
            if (tangled := self.lesson.bottles.fit.tangled) is not None:
                # Rounding must not pile up in a direction that no bottle corrects.
                whole[:, :-1] -= whole[:, :-1] @ tangled
                whole[:-1, :-1] += tangled - tangled @ whole[:-1, :-1]
            self._powers[doublings] = whole
        return np.asarray(self._powers[doublings])

    @quietly
    def after(self, start: Floats, rounds: int) -> Floats:
        """The state this many rounds after a state."""
        for doublings in range(rounds.bit_length()):
            if rounds >> doublings & 1:
                start = start @ self.power(doublings)
        return start

    @quietly
    def after_each(self, start: Floats, rounds: Ints) -> Floats:
        states = np.tile(start, (len(rounds), 1))
        for doublings in range(int(rounds.max(initial=0)).bit_length()):
            due = (rounds >> doublings & 1).astype(bool)
            states = np.where(due[:, None], states @ self.power(doublings), states)
        return np.asarray(states)

    @quietly
    def orbit(self, start: Floats, count: int, doublings: int = 0) -> Floats:
        """A state, or a stack of them, and its successors 2 ** doublings rounds apart."""
        states = np.empty((count, *start.shape))
        states[0] = start
        done = 1
        while done < count:
            more = min(done, count - done)
            np.matmul(states[:more], self.power(doublings), out=states[done : done + more])
            done, doublings = done + more, doublings + 1
        return states

    @cached_property
    def idle(self) -> Floats:
        """Projects onto the directions in which no round moves the weights."""
        fit = self.lesson.bottles.fit
        if self.rates[fit.squared_norms > 0].all():
            return fit.null_projector
        moved = self.lesson.units[self.rates > 0].any(axis=0)
        return np.where(np.outer(moved, moved), fit.null_projector, np.diag(1.0 - moved))

    @cached_property
    def spectral_radius(self) -> float:
        """What a round multiplies the distance to the destination by, in the long run."""
        if not np.isfinite(self.matrix).all():
            return np.inf
        return float(np.abs(np.linalg.eigvals(self.matrix[:-1, :-1] - self.idle)).max())

    @property
    def unstable(self) -> bool:
        return self.spectral_radius > 1 + 1e-7  # repeated eigenvalues of 1 come out only this well

    @quietly
    def fixed_point(self, start: Floats) -> Floats:
        """The weights that a round leaves as they are, as reached from the start."""
        fit = self.lesson.bottles.fit
        if self.rates @ fit.squared_norms < 1e-9:  # so slight a round is lost in the map's rounding
            return fit.best(start)
        pull = np.eye(len(start)) - self.matrix[:-1, :-1] + self.idle
        first_move = (state(start) @ self.matrix)[:-1] - start
        try:
            return start + np.linalg.solve(pull.T, first_move)
        except np.linalg.LinAlgError:  # a trait too quiet for a float to notice
            return fit.best(start)
