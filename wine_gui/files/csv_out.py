"""The bottles, or the trace of a run, as CSV for a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, TextIO

import msgspec
import numpy as np

from wine_gui.files.tables import labels
from wine_gui.files.tables.build import price_words
from wine_gui.model import rule
from wine_gui.model.lesson import Lesson, Words
from wine_gui.model.run import Run
from wine_gui.model.values import Floats
from wine_gui.progress import Progress, unwatched

_BLOCK = 50_000  # numbers formatted between two reports of progress
# A spreadsheet set to split at semicolons must not find a formula after one.
_NEEDS_QUOTES = re.compile(r'[,;|"]|^ ')


def write_bottles(lesson: Lesson, out: TextIO, progress: Progress = unwatched) -> None:
    """A row a bottle, in a form that the table reader takes back unchanged."""
    traits = (labels.guard(trait, header=True) for trait in lesson.traits)
    _write_header(out, ["name", *traits, _price_header(lesson.words)])
    for first, end in _blocks(len(lesson.bottles), lesson, progress):
        names = (_cell(labels.guard(name)) for name in lesson.names[first:end])
        _write_rows(out, names, lesson.units[first:end], lesson.prices[first:end])


def write_trace(
    run: Run, out: TextIO, every: Literal["step", "round"] = "step", progress: Progress = unwatched
) -> None:
    """A row a step or a round, up to the run's end. Rounds and bottles count from 1."""
    traits = map(labels.as_written, run.lesson.traits)
    if every == "round":
        _write_header(out, ["round", "rms_error", *traits])
        _write_rounds(run, out, progress)
    else:
        _write_header(out, ["round", "bottle", "name", "price", "guess", "error", *traits])
        _write_steps(run, out, progress)


def _write_steps(run: Run, out: TextIO, progress: Progress) -> None:
    lesson = run.lesson
    starts = [
        f"{bottle + 1},{_cell(labels.as_written(lesson.name(bottle)))}"
        for bottle in range(run.count)
    ]
    for first, end in _blocks(run.end, lesson, progress):
        with np.errstate(all="ignore"):
            weights = run.trace(first, end)
            rounds, bottles = np.divmod(np.arange(first, end), run.count)
            # Stacks of one bottle, each with its own set of weights.
            guesses = rule.guess(lesson.units[bottles, None], weights[:-1, None])[:, 0, 0]
            prices = lesson.prices[bottles]
            errors = rule.error(prices, guesses)
        places = zip(rounds.tolist(), bottles.tolist(), strict=True)
        heads = (f"{done + 1},{starts[bottle]}" for done, bottle in places)
        if not _write_rows(out, heads, prices, guesses, errors, weights[1:]):
            return


def _write_rounds(run: Run, out: TextIO, progress: Progress) -> None:
    """Only finished rounds, if the run blows up in the middle of one."""
    rounds = run.end // run.count if run.count else 0
    for first, end in _blocks(rounds, run.lesson, progress):
        weights = run.after_rounds(np.arange(first + 1, end + 1))
        heads = map(str, range(first + 1, end + 1))
        if not _write_rows(out, heads, run.lesson.bottles.fit.miss(weights), weights):
            return


def _price_header(words: Words) -> str:
    """The plainest header from which the reader gets the lesson's own words back."""
    plain = "price" if words.price == "price" else labels.OWN_WORD + words.price

    def faults(header: str) -> tuple[bool, bool]:
        read = price_words(header)
        return read.price != words.price, read.currency != words.currency

    return min([plain, f"{plain} ({words.currency})"] if words.currency else [plain], key=faults)


def _blocks(rows: int, lesson: Lesson, progress: Progress) -> Iterator[tuple[int, int]]:
    size = _BLOCK // (len(lesson.traits) + 3)
    for first in range(0, rows, size):
        progress(first / rows)
        yield first, min(first + size, rows)


def _cell(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _write_header(out: TextIO, headers: list[str]) -> None:
    out.write(",".join(map(_cell, headers)) + "\n")


def _write_rows(out: TextIO, heads: Iterable[str], *columns: Floats) -> bool:
    """Each head and its numbers in full. Stops with False at a row that has overflowed."""
    numbers = np.column_stack(columns) + 0.0
    finite = np.isfinite(numbers).all(axis=1)
    rows = numbers[np.logical_and.accumulate(finite)].tolist()
    # JSON's numbers are as exact as repr's, and several times quicker to write.
    lines = (msgspec.json.encode(row)[1:-1].decode() for row in rows)
    out.write("".join(f"{head},{line}\n" for head, line in zip(heads, lines, strict=False)))
    return bool(finite.all())
