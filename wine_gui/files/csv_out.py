"""The bottles, or the trace of a run, as CSV for a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, TextIO

import msgspec
import numpy as np

from wine_gui.files.tables import labels
from wine_gui.files.tables.subject import price_words
from wine_gui.model import edits, rule, scaling
from wine_gui.model.lesson import Lesson, Words, column_and_value
from wine_gui.model.run import Run
from wine_gui.model.values import Floats
from wine_gui.progress import Progress, unwatched
from wine_gui.refusal import Refusal

_BLOCK = 50_000  # numbers formatted between two reports of progress
# A spreadsheet set to split at semicolons must not find a formula after one.
_NEEDS_QUOTES = re.compile(r'[,;|"]|^ ')


def write_bottles(lesson: Lesson, out: TextIO, progress: Progress = unwatched) -> None:
    """A row a bottle, in its own units, in a form that the table reader takes back unchanged."""
    lesson = _with_every_value(lesson)
    bottles = lesson.all_bottles
    marks = ["unseen"] if len(lesson.unseen) else []
    traits = (labels.guard(trait, header=True) for trait in lesson.keys)
    _write_header(out, ["name", *marks, *traits, _price_header(lesson.words)])
    for first, end in _blocks(len(bottles), lesson, progress):
        heads = [_cell(labels.guard(name)) for name in bottles.names[first:end]]
        if marks:
            answers = ("yes" if lesson.is_unseen(bottle) else "no" for bottle in range(first, end))
            heads = [f"{name},{answer}" for name, answer in zip(heads, answers, strict=True)]
        own = scaling.own_units(lesson, bottles.units[first:end])
        _write_rows(out, heads, own, bottles.prices[first:end])


def _with_every_value(lesson: Lesson) -> Lesson:
    """Each category's reference value gets its column back, as the table had it."""
    groups = defaultdict(list)
    for trait, reference in zip(lesson.traits, lesson.references, strict=True):
        if reference is not None:
            groups[f"{column_and_value(trait)[0]}: {reference}"].append(trait)
    for name, traits in groups.items():
        places = [lesson.traits.index(trait) for trait in traits]
        rest = 1 - lesson.all_bottles.units[:, places].sum(axis=1)
        with suppress(Refusal):  # the name is taken, or the lesson is at its limits
            if np.isin(rest, (0, 1)).all():
                wider = edits.add_trait(lesson, name, places[0])
                units = np.insert(lesson.all_bottles.units, places[0], rest, axis=1)
                seen, unseen = np.split(units, [len(lesson.bottles)])
                lesson = wider.but(
                    bottles=wider.bottles.with_units(seen), unseen=wider.unseen.with_units(unseen)
                )
    return lesson


def write_trace(
    run: Run, out: TextIO, every: Literal["step", "round"] = "step", progress: Progress = unwatched
) -> None:
    """A row a step or a round, up to the run's end. Rounds and bottles count from 1."""
    traits = map(labels.as_written, run.lesson.keys)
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
            guesses = rule.paired_guesses(lesson.units[bottles], weights[:-1])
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
