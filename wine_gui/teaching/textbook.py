"""The worked step again, in the symbols that a textbook uses for gradient descent."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from wine_gui.model.lesson import Lesson
from wine_gui.model.rule import Rule
from wine_gui.teaching import pencil
from wine_gui.teaching.numbers import MINUS, bracketed, calm, places_for, precise, write
from wine_gui.teaching.working import Row, Stage, Working, sign_for


class Piece(NamedTuple):
    text: str
    trait: int | None = None  # whose colour it takes


@dataclass(frozen=True)
class Line:
    stage: Stage  # at which its numbers are revealed
    name: str
    symbols: str
    numbers: tuple[Piece, ...]  # the symbols with this bottle's numbers put in
    result: tuple[Piece, ...]

    def text(self, stage: Stage = Stage.NEW_WEIGHT) -> str:
        pieces = (*self.numbers, Piece(" "), *self.result) if stage >= self.stage else ()
        return f"{self.symbols} {''.join(piece.text for piece in pieces)}".strip()


def legend(lesson: Lesson) -> str:
    symbols = ["x: units", "w: weights", f"y: {lesson.words.price}", "ŷ: guess"]
    if lesson.rule.has_rate:
        symbols.append("η: learning rate")
    if lesson.rule.is_batch:
        symbols += ["g: saved so far", f"n: {lesson.words.bottles}"]
    return ",  ".join(symbols)


def remark(lesson: Lesson) -> str:
    if not lesson.rule.has_rate:
        return "Closing the gap is the step with η = 1 ÷ (x·x)."
    return (
        "Courses that do not halve the squared error need half our rate: "
        f"{precise(lesson.rate / 2, 4)}."
    )


def lines(lesson: Lesson, working: Working, most: int = 12) -> tuple[Line, ...]:
    """Lists of more than `most` traits leave out the silent ones first, and end in "…"."""
    kept = sorted(working.rows, key=lambda row: row.silent)[:most]
    rows = [row for row in working.rows if row in kept]
    cut = len(rows) < len(lesson.traits)

    def vector(entry: Callable[[Row], str]) -> list[Piece]:
        if len(lesson.traits) == 1:
            return [Piece(bracketed(entry(rows[0])), rows[0].trait)]
        pieces = [Piece("(")]
        for row in rows:
            pieces += [Piece(entry(row), row.trait), Piece(", ")]
        return [*pieces[:-1], Piece(", …)" if cut else ")")]

    units, weights = vector(lambda row: row.unit), vector(lambda row: row.weight)
    error = working.error_value
    loss = error * error / 2
    loss_sign = _all(working.error_equals, sign_for(loss, _calm(loss)))
    slopes = {row.trait: -pencil.change(error, row.unit_value) for row in rows}
    slope_signs = [sign_for(slope, _calm(slope)) for slope in slopes.values()]
    return (
        Line(
            Stage.GUESS,
            "prediction",
            "ŷ = w·x",
            (Piece("= "), *weights, Piece(" · "), *units),
            (Piece(f"{working.guess_equals} {write(working.guess_value, _pads(working))}"),),
        ),
        Line(
            Stage.ERROR,
            "squared error, halved",
            f"L = ½(y {MINUS} ŷ)²",
            (Piece(f"= ½({working.subtraction})²"),),
            (Piece(f"{loss_sign} {write(_calm(loss))}"),),
        ),
        Line(
            Stage.CHANGE,
            "its slope",
            f"dL/dw = {MINUS}(y {MINUS} ŷ)x",
            (Piece(f"= {MINUS}{bracketed(working.error)} × "), *units),
            (Piece(f"{_all(*slope_signs)} "), *vector(lambda row: write(_calm(slopes[row.trait])))),
        ),
        _update(lesson, working, rows, vector),
    )


def _update(
    lesson: Lesson,
    working: Working,
    rows: list[Row],
    vector: Callable[[Callable[[Row], str]], list[Piece]],
) -> Line:
    units, error = vector(lambda row: row.unit), bracketed(working.error)
    equals = _all(*(sign for row in rows for sign in (row.equals, row.arrow)))
    result = (Piece(f"{equals} "), *vector(lambda row: row.after))
    name, symbols = "a step downhill", f"w ← w + η(y {MINUS} ŷ)x"
    step = [Piece(f" + {working.rate} × {error} × "), *units]
    start = vector(lambda row: row.weight)
    if lesson.rule is Rule.CLOSE_THE_GAP:
        symbols = f"w ← w + (y {MINUS} ŷ)x ÷ (x·x)"
        step = [Piece(f" + {error} × "), *units, Piece(f" {working.operator} {working.rate}")]
    elif working.saving:
        name, symbols = "saved for later", f"g ← g + η(y {MINUS} ŷ)x"
        start = vector(lambda row: row.before)
    elif lesson.rule.is_batch:
        symbols = f"w ← w + (g + η(y {MINUS} ŷ)x) ÷ n"
        earlier, changes = vector(lambda row: row.saved), vector(lambda row: row.change)
        step = [
            Piece(" + ("),
            *earlier,
            Piece(" + "),
            *changes,
            Piece(f") ÷ {len(lesson.bottles)}"),
        ]
    return Line(Stage.NEW_WEIGHT, name, symbols, (Piece("= "), *start, *step), result)


def _pads(working: Working) -> bool:
    return int(working.guess_value.as_tuple().exponent) <= -2


def _calm(value: Decimal) -> Decimal:
    return calm(float(value), max(2, places_for(float(value), 3)))


def _all(*signs: str) -> str:
    return "≈" if "≈" in signs else "="


def spoken(lesson: Lesson, working: Working, stage: Stage = Stage.NEW_WEIGHT) -> str:
    said = [f"{line.name}: {line.text(stage)}." for line in lines(lesson, working)]
    return "\n".join([f"The textbook’s way, with {legend(lesson)}.", *said, remark(lesson)])
