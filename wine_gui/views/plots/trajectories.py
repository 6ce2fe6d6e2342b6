"""What to draw of a run over a span: a clear line for each value, and the swings about it.

Every point of a line is a true value of the run. Where the steps are too many to tell apart, the
line joins the ends of rounds, and what happens between them is a band.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from wine_gui.model.run import Run
from wine_gui.model.samples import Samples, sample, trail
from wine_gui.model.values import Floats, Ints, quietly
from wine_gui.views.plots.time_axis import Span

Measure = Callable[[Floats], Floats]  # from weights to the values drawn, each on the last axis
_COLUMNS = 300
_FEW_STEPS, _FEW_ROUNDS = 130, 8  # so few can be told apart, however they swing
_WHOLE = 5_000  # with up to this many weights in all, a calm run is drawn at every step
_CALM = 12  # the plot's heights that a line may travel and still be a line
_ROUNDS, _EARLY = 160, 24  # ends of rounds on a line, and more where it begins
_SEEN, _WIDE = 0.02, 0.05  # of the plot's height: a swing worth a band, and worth a close-up
_LONG = 0.04  # of the plot's width: a stretch of swings worth a band


@dataclass(frozen=True)
class Trajectories:
    line: Samples
    band: Samples | None = None
    swinging: tuple[int, ...] = ()  # the lines that have a band
    lasting: tuple[int, ...] = ()  # those that still swing widely at the end, too fast to see

    def upto(self, position: int, values: Floats) -> "Trajectories":
        band = self.band and self.band.upto(position, values)
        line = self.line.upto(position, values)
        return Trajectories(line, band, self.swinging, self.lasting)

    @cached_property
    def extremes(self) -> tuple[float, float]:
        parts = [self.line, self.band or self.line]
        low = min(float(np.fmin.reduce(each.low, None)) for each in parts)
        return low, max(float(np.fmax.reduce(each.high, None)) for each in parts)


def _is_calm(values: Floats, height: float) -> bool:
    return bool(np.abs(np.diff(values, axis=0)).sum(axis=0).max() <= _CALM * height)


@quietly
def trajectories(run: Run, span: Span, measure: Measure) -> Trajectories:
    first, last = min(span[0], run.end), min(span[1], run.end)
    steps = last - first
    rounds = steps // max(run.count, 1)
    if steps <= _FEW_STEPS or rounds < _FEW_ROUNDS:
        found = sample(run, first, last, _COLUMNS, measure)
        line = Samples.of(found.positions, found.values)
        return Trajectories(line) if found.exact else _banded(line, found, by_round=False)
    if steps * len(run.lesson.traits) <= _WHOLE:
        line = sample(run, first, last, steps + 1, measure)
        if _is_calm(line.values, float(np.ptp(line.values))):
            return Trajectories(line)
    # Two rounds or more to a column, so that a loop of two rounds gives a smooth edge.
    found = sample(run, first, last, min(rounds // 2, _COLUMNS // 3), measure)
    height = float(found.high.max() - found.low.min())
    return _banded(_by_round(run, (first, last), measure, height), found, by_round=True)


@lru_cache(maxsize=8)
def _some_rounds(low: int, high: int) -> Ints:
    stride = 1 << ((high - low) // _ROUNDS).bit_length()
    rounds = np.arange(high + 1, low - 1, -stride)[:0:-1]
    if stride == 1:
        return rounds
    # A run changes fastest at its start.
    early = np.geomspace(1, min(_EARLY * stride, high - low) / 2, _EARLY).astype(np.int64)
    return np.union1d(rounds, low + (high + 1 - low) % 2 + 2 * (early - 1))


def _by_round(run: Run, span: Span, measure: Measure, height: float) -> Samples:
    """The ends of rounds, ever fewer of them until they no longer zig-zag."""
    first, last = span
    low, high = first // run.count + 1, (last - 1) // run.count
    rounds = _some_rounds(low, high)
    values = measure(run.after_rounds(rounds))
    every = 1
    while not _is_calm(values, height) and len(rounds) > _FEW_ROUNDS:
        every *= 2
        kept = (high + 1 - rounds) % every == 0
        rounds, values = rounds[kept], values[kept]
    # A long first round that has some width is followed through.
    inside = run.count > _EARLY and high - low < _ROUNDS // 4
    opening = trail(run, first, low * run.count - 1 if inside else first, _EARLY)
    positions = np.concatenate([opening.positions, rounds * run.count, [last]])
    final = run.weights(last) if last % run.count else run.after_round(high + 1)
    ends = measure(opening.values), measure(final[None])
    return Samples.of(positions, np.vstack([ends[0], values, ends[1]]))


def read_off(line: Samples, positions: Ints | Floats) -> Floats:
    """Each line's height at these positions, a row each."""
    rows = np.interp(positions, line.positions, np.arange(len(line.positions)))
    before = rows.astype(int)
    after, share = np.minimum(before + 1, len(line.positions) - 1), (rows - before)[:, None]
    return np.asarray(line.values[before] * (1 - share) + line.values[after] * share)


def _banded(line: Samples, found: Samples, by_round: bool) -> Trajectories:
    """A swing is how far the run strays from its line, beyond the line's own rise or fall."""
    middle = read_off(line, found.positions)
    before = np.vstack([middle[:1], middle[:-1]])
    below = np.maximum(np.minimum(before, middle) - found.low, 0)
    above = np.maximum(found.high - np.maximum(before, middle), 0)
    share = (below + above) / (float(found.high.max() - found.low.min()) or 1.0)
    # A wide column or two is only a corner that the line cuts.
    seen, widths = share > _SEEN, np.diff(found.positions, prepend=found.positions[0])
    swinging = np.flatnonzero((seen.sum(axis=0) > 2) & (widths @ seen > _LONG * widths.sum()))
    if not len(swinging):
        return Trajectories(line)
    band = Samples(found.positions, middle, middle - below, middle + above)
    lasting = swinging[by_round & (share[-3:, swinging].max(axis=0) > _WIDE)]
    return Trajectories(line, band, tuple(swinging.tolist()), tuple(lasting.tolist()))


def last_rounds(run: Run, position: int) -> Span:
    """The span of a close-up: long enough to show a loop."""
    rounds = 3 if run.count <= 12 else 2 if run.count <= _COLUMNS else 1
    steps = rounds * run.count
    return max(position - steps, 0), max(position, steps)


@quietly
def close_up(run: Run, position: int, measure: Measure) -> Samples:
    return sample(run, last_rounds(run, position)[0], position, _FEW_STEPS, measure)
