"""The round map: every rule is linear in the weights, so a whole round is one matrix.

A *state* is the weights with a 1 after them, and `state @ matrix` is the state a round later.
"""

from functools import cached_property

import numpy as np

from wine_gui.model import rule
from wine_gui.model.lesson import Lesson
from wine_gui.model.stability import Stability, analyse
from wine_gui.model.values import NOISE, Flags, Floats, Ints, quietly
from wine_gui.progress import Progress, unwatched

_SLAB = 60_000  # numbers that stay in the processor's cache
# OpenBLAS shares out a product with more multiplications than this, and then waits for a thread
# that a busy computer may not run for many times as long as the product takes.
_ONE_THREAD = 2**18
_WIDE = 64  # columns; BLAS is several times slower at writing narrower rows
_DENSE = 8  # rounds; where one in so many is wanted, it is quicker to work them all out
_TINY = 1e-150  # the product of two smaller numbers is denormal, and those are very slow


def state(weights: Floats) -> Floats:
    return np.concatenate([weights, np.ones((*weights.shape[:-1], 1))], axis=-1)


def _flushed(matrix: Floats) -> Floats:
    return np.where(np.abs(matrix) < _TINY, 0, matrix)


def errors_of(units: Floats, prices: Floats, weights: Floats) -> Floats:
    """The bottles' errors, with those that are only rounding put to 0."""
    errors = rule.error(prices, rule.guess(units, weights))
    return np.where(np.abs(errors) <= NOISE * rule.guess(np.abs(units), np.abs(weights)), 0, errors)


def _resting(lesson: Lesson) -> Flags:
    """Bottles that start exact and that no other bottle disturbs. They never move a weight."""
    errors = rule.error(lesson.prices, rule.guess(lesson.units, lesson.start))
    reach = np.sqrt(lesson.bottles.fit.squared_norms) * np.linalg.norm(lesson.start)
    resting: Flags = np.abs(errors) <= NOISE * reach  # a cheap first look
    if resting.any():
        resting = errors_of(lesson.units, lesson.prices, lesson.start) == 0
        speaks = lesson.units != 0
        while (disturbed := resting & speaks[:, speaks[~resting].any(axis=0)].any(axis=1)).any():
            resting &= ~disturbed
    return resting


class RoundMap:
    """The bottles go through in chunks, side by side.

    Too high a rate magnifies rounding, even where a pencil would find no error to magnify. So
    `from_start` leaves out the bottles and directions that the lesson's start never stirs.
    """

    @quietly
    def __init__(
        self, lesson: Lesson, progress: Progress = unwatched, from_start: bool = True
    ) -> None:
        self.lesson = lesson
        self._from_start = from_start
        count, traits = lesson.units.shape
        self.chunk = max(1, min(count, max(16, traits * 3 // 4)))
        self.chunks = -(-count // self.chunk)
        self.rates = lesson.rule.rates(lesson.rate, lesson.bottles.fit.squared_norms)
        if from_start:
            self.rates[_resting(lesson)] = 0
        # The map from the round's start to each chunk's start, and last to the round's end.
        self.prefix_maps = np.empty((self.chunks + 1, traits + 1, traits + 1))
        identity = self.prefix_maps[0] = np.eye(traits + 1)
        diagonal = np.zeros(traits + 1)  # summed apart from the identity, which would round it away
        for chunks in self._slabs(0, self.chunks, traits + 1):
            progress(chunks.start / self.chunks)
            errors, pulls = self._errors(chunks, identity)
            moves = np.zeros((len(chunks), traits + 1, traits + 1))
            np.matmul(errors.mT, pulls, out=moves[..., :-1])
            maps = self.prefix_maps[chunks.start : chunks.stop + 1]
            if lesson.rule.is_batch:
                maps[1:] = maps[0] + np.cumsum(moves, axis=0)
                diagonal += np.einsum("cii->i", moves)
            else:
                for chunk, chunk_map in enumerate(moves + identity):
                    np.dot(maps[chunk], chunk_map, out=maps[chunk + 1])
                diagonal += np.einsum("cij,cji->i", maps[:-1], moves)
        # `state @ move` is what a round adds to the state.
        self.move: Floats = self.prefix_maps[-1].copy()
        np.fill_diagonal(self.move, diagonal)
        self._powers: dict[int, Floats] = {}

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

        Under the batch rule, these are the weights with the saved changes counted in.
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
            if doublings:
                whole = _flushed(self.power(doublings - 1) @ self.power(doublings - 1))
                if (tangled := self.lesson.bottles.fit.tangled) is not None:
                    # Rounding must not pile up in a direction that no bottle corrects.
                    whole[:, :-1] -= whole[:, :-1] @ tangled
                    whole[:-1, :-1] += tangled - tangled @ whole[:-1, :-1]
            else:
                whole = self.prefix_maps[-1].copy()
                if (unstirred := self._unstirred) is not None:
                    whole[:, :-1] -= self.move[:, :-1] @ unstirred @ unstirred.T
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
        if len(rounds) and (span := int(np.ptp(rounds))) < _DENSE * len(rounds):
            first = int(rounds.min())
            return self.orbit(self.after(start, first), span + 1)[rounds - first]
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

    @quietly
    def every_round(self, start: Floats, count: int) -> Floats:
        """The weights of a state and its successors: `orbit`, made for a million of them."""
        traits = len(start) - 1
        # One row of a product holds the weights of 2 ** abreast rounds, side by side.
        abreast = max(_WIDE // traits, 1).bit_length() - 1
        maps = self.orbit(np.eye(traits + 1), 2**abreast)
        wide = np.hstack(list(maps[..., :-1]))
        deep = max(_ONE_THREAD // wide.size, 256).bit_length() - 1
        weights = np.empty((-(-count // 2**abreast), wide.shape[1]))
        block = self.orbit(start, min(len(weights), 2**deep), abreast)
        for first in range(0, len(weights), len(block)):
            if first:
                wide = _flushed(self.power(abreast + deep) @ wide)
            rows = weights[first : first + len(block)]
            np.matmul(block[: len(rows)], wide, out=rows)
        return weights.reshape(-1, traits)[:count]

    @cached_property
    def idle(self) -> Floats:
        """Projects onto the directions in which no round moves the weights."""
        fit = self.lesson.bottles.fit
        if self.rates[fit.squared_norms > 0].all():
            return fit.null_projector
        moved = self.lesson.units[self.rates > 0].any(axis=0)
        return np.where(np.outer(moved, moved), fit.null_projector, np.diag(1.0 - moved))

    @cached_property
    def _gram(self) -> Floats:
        """The traits' Gram matrix, with each bottle weighted by its rate."""
        units = self.lesson.units
        if len(self.rates) and (self.rates == self.rates[0]).all():
            return self.lesson.bottles.fit.gram * float(self.rates[0])
        return (units.T * self.rates) @ units

    @cached_property
    def gentle(self) -> bool:
        """Whether each correction leaves a smaller error than it met, which proves stability."""
        pushes = self.rates * self.lesson.bottles.fit.squared_norms
        push = pushes.sum() if self.lesson.rule.is_batch else pushes.max(initial=0)
        return bool(push < 2 * (1 - NOISE))

    @cached_property
    def stability(self) -> Stability:
        return analyse(self.move[:-1, :-1], self._gram, round(np.trace(self.idle)))

    @cached_property
    def _unstirred(self) -> Floats | None:
        """The unstable directions, if the start's errors cancel exactly along every one."""
        if self.gentle or not self._from_start or (runaways := self.stability.runaways) is None:
            return None
        if self.stability.growth > -np.log(NOISE):  # a round's rounding would hide a real error
            return None
        start, move = state(self.lesson.start), self.move[:, :-1]
        noise = NOISE * np.abs(start) @ np.abs(move) @ np.abs(runaways)
        return runaways if (np.abs(start @ move @ runaways) <= noise).all() else None

    @property
    def unstable(self) -> bool:
        return not self.gentle and self.stability.unstable and self._unstirred is None

    @quietly
    def fixed_point(self, near: Floats) -> Floats:
        """The weights that a round leaves as they are, found from some that are `near` them."""
        moved = np.diag(self._gram) > _TINY
        # Each trait is put on its own scale, or the quiet ones would be taken for rounding.
        sizes = np.sqrt(np.diag(self._gram)[moved])
        scaled = self.move[:-1, :-1][np.ix_(moved, moved)] / np.outer(sizes, sizes)
        first_move = (state(near) @ self.move)[:-1][moved] / sizes
        shift = np.zeros(len(near))
        shift[moved] = np.linalg.lstsq(scaled.T, -first_move, rcond=NOISE)[0] / sizes
        return near + shift - shift @ self.idle
