"""One version of a worksheet on paper, in black and greys. Its key is the same, filled in."""

from decimal import Decimal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPdfWriter

from wine_gui.teaching.exercises import Decimals, Exercise, PencilStep, rate_text
from wine_gui.teaching.numbers import listed, scaling_of, write
from wine_gui.teaching.questions import ask
from wine_gui.teaching.step_form import captions
from wine_gui.views.canvas import CENTRE, RIGHT, Canvas, width, wrap
from wine_gui.views.theme import LIGHT

INK, QUIET, RULE, WASH = "#000000", "#444444", "#777777", "#eeeeee"
MARGIN, ROW = 52, 30  # in pixels, 96 to the inch
BODY, LEADING = 13, 18
WRITING = 27  # between the lines for an answer: narrow-ruled paper
GRID = 262  # from the margin to the traits' columns


class Pages:
    def __init__(
        self, writer: QPdfWriter, painter: QPainter, exercise: Exercise, key: bool, version: str
    ) -> None:
        self.writer, self.canvas = writer, Canvas(painter, LIGHT)
        self.exercise, self.lesson, self.key, self.version = exercise, exercise.lesson, key, version
        self.wide = writer.width() - 2 * MARGIN
        self.right, self.bottom = writer.width() - MARGIN, writer.height() - MARGIN - 8
        self.column = min((self.wide - GRID) / len(self.lesson.traits), 150)
        self.number, self.y = 1, float(MARGIN - 8)
        # A name too long for its column gets a letter, explained above the table.
        self.heads = [
            trait if self._heads_a_column(trait) else f"({chr(ord('A') + index)})"
            for index, trait in enumerate(self.lesson.traits)
        ]

    def draw(self) -> None:
        self._footer()
        self._heading()
        self._instructions()
        self._trait_heads()
        self._label(self.y, "starting weight")
        self._given(self.y, self.exercise.steps[0].before)
        self.y += ROW
        for step in self.exercise.steps:
            self._step(step)
            if step.totals and step.means:
                self._round_end(step.totals, step.means, step.after)
        self._questions()
        if self.key and self.exercise.is_own:
            self.y += 24
            self._text(
                "This key rounds as the sheet instructs. The app keeps every digit, so its numbers "
                "can differ a little from these.",
                12,
            )

    def turn(self) -> None:
        self.writer.newPage()
        self.number, self.y = self.number + 1, MARGIN
        self._footer()

    def _footer(self) -> None:
        y = self.bottom + 24
        kind = "Answer key" if self.key else "Worksheet"
        self.canvas.text(MARGIN, y, " · ".join(filter(None, (kind, self.version))), 11, QUIET)
        self.canvas.text(self.right, y, f"Page {self.number}", 11, QUIET, align=RIGHT)

    def _text(self, text: str, size: int = BODY, bold: bool = False, indent: float = 0) -> None:
        leading = round(size * LEADING / BODY)
        for line in wrap(text, self.wide - indent, size, bold):
            if self.y + leading > self.bottom:
                self.turn()
            self.canvas.text(MARGIN + indent, self.y + leading / 2, line, size, INK, bold)
            self.y += leading

    def _rule(self, y: float, left: float = MARGIN, right: float = 0) -> None:
        self.canvas.line(left, y, right or self.right, y, RULE, 0.7)

    def _heading(self) -> None:
        y = self.y + 10
        if self.key:
            self.canvas.text(MARGIN, y, "ANSWER KEY", BODY, INK, bold=True)
        else:
            self.canvas.text(MARGIN, y, "Name", BODY, QUIET)
            self._rule(y + 8, MARGIN + 44, MARGIN + 310)
            self.canvas.text(MARGIN + 326, y, "Date", BODY, QUIET)
            self._rule(y + 8, MARGIN + 362, MARGIN + 470)
        self.canvas.text(self.right, y, self.version.split(" of ")[0], 15, INK, True, RIGHT)
        self.y += 28
        title = self.lesson.title or "Learning the weights by hand"
        self._text(title, 22 if width(title, 22, True) < self.wide else 15, bold=True)

    def _instructions(self) -> None:
        lesson, places = self.lesson, self.exercise.places
        carry = (
            "The weights stay as they are until the round ends."
            if lesson.rule.is_batch
            else "Each step uses the weights from the step before."
        )
        self._text(f"Fill in the boxes, one {lesson.words.bottle} at a time. {carry}")
        if self.exercise.origin:
            self._text(self.exercise.origin)
        if scalings := [
            scaling_of(lesson, trait, name)
            for trait, name in enumerate(lesson.traits)
            if lesson.scaled[trait]
        ]:
            self._text(f"The units are scaled: {listed(scalings, len(scalings))}.")
        self.y += 6
        stages = [f"{each.name} = {each.how}" for each in captions(lesson)]
        halves = ((0, 270), (270, self.wide - 282))
        columns = [
            [
                (f"{number + 1}" if not index else "", line)
                for number in (2 * side, 2 * side + 1)
                for index, line in enumerate(wrap(stages[number], room - 32, BODY))
            ]
            for side, (_, room) in enumerate(halves)
        ]
        tall = max(map(len, columns)) * 20 + 12
        self.canvas.box(QRectF(MARGIN, self.y, self.wide, tall), WASH, 6)
        for (left, _), lines in zip(halves, columns, strict=True):
            for index, (number, line) in enumerate(lines):
                y = self.y + 16 + index * 20
                self.canvas.text(MARGIN + left + 12, y, number, BODY, INK, bold=True)
                self.canvas.text(MARGIN + left + 28, y, line, BODY, INK)
        self.y += tall + 6
        half = Decimal("0.5").scaleb(-places) + Decimal("1." + "2345"[:places])
        whole = write(half + Decimal("0.5").scaleb(-places))
        to = {0: "a whole number", 1: "1 decimal place"}.get(places, f"{places} decimal places")
        self._text(
            f"Round each answer to {to} as you write it in its box, and carry "
            f"on with the rounded number. Halves go away from zero: {write(half)} becomes {whole}, "
            f"and {write(-half)} becomes −{whole}."
        )
        for head, trait in zip(self.heads, lesson.traits, strict=True):
            if head != trait:
                self._text(f"{head} is {trait}", 12)
        self.y += 10

    def _heads_a_column(self, trait: str) -> bool:
        lines = wrap(trait, self.column - 4, 12, True)
        return len(lines) <= 2 and " ".join(lines) == trait

    def _trait_heads(self) -> None:
        heads = [wrap(head, self.column - 4, 12, True) for head in self.heads]
        self.y += max(map(len, heads)) * 15 + 4
        if self.lesson.rule.has_rate:
            rate = f"Learning rate: {rate_text(self.lesson.rate)}"
            self.canvas.text(MARGIN, self.y - 7, rate, 14, INK, bold=True)
        for trait, lines in enumerate(heads):
            for up, line in zip(range(len(lines) - 1, -1, -1), lines, strict=True):
                x = self._cell(trait, 0).center().x()
                self.canvas.text(x, self.y - 7 - up * 15, line, 12, INK, True, CENTRE)

    def _cell(self, trait: int, y: float) -> QRectF:
        return QRectF(MARGIN + GRID + trait * self.column + 3, y + 1.5, self.column - 6, ROW - 3)

    def _label(self, y: float, text: str) -> None:
        self.canvas.text(MARGIN + GRID - 6, y + ROW / 2, text, 12, QUIET, align=RIGHT)

    def _given(self, y: float, values: Decimals) -> None:
        for trait, value in enumerate(values):
            centre = self._cell(trait, y).center()
            self.canvas.text(centre.x(), centre.y(), write(value), 14, INK, align=CENTRE)

    def _blank(self, box: QRectF, answer: Decimal) -> None:
        self.canvas.box(box, "", 3, RULE)
        if self.key:
            text = write(answer)
            size = 14 if width(text, 14, True) < box.width() - 4 else 12
            self.canvas.text(box.center().x(), box.center().y(), text, size, INK, True, CENTRE)

    def _blanks(self, y: float, label: str, answers: Decimals) -> None:
        self._label(y, label)
        for trait, answer in enumerate(answers):
            self._blank(self._cell(trait, y), answer)

    def _band(self, title: str, rows: float) -> None:
        """Begin a block of rows, which is never split between pages."""
        lines = wrap(title, self.wide - 16, BODY, True)
        tall = len(lines) * LEADING + 2
        if self.y + tall + rows * ROW > self.bottom:
            self.turn()
            self._trait_heads()
            self.y += 4
        self.canvas.box(QRectF(MARGIN, self.y, self.wide, tall), WASH, 3)
        for index, line in enumerate(lines):
            self.canvas.text(MARGIN + 8, self.y + 10 + index * LEADING, line, BODY, INK, True)
        self.y += tall

    def _step(self, step: PencilStep) -> None:
        lesson, words = self.lesson, self.lesson.words
        price = self.exercise.cost(step.price)
        title = f"Step {step.number}  ·  {lesson.name(step.bottle)}  ·  {words.price} {price}"
        is_batch = lesson.rule.is_batch
        self._band(title, 2 if is_batch else 3)
        # Once a round there is no row of new weights, so the guess moves up beside the units.
        top = self.y + (3 if is_batch else ROW - 4)
        if not lesson.rule.has_rate:
            squares = f"sum of squared units: {write(step.squares)}"
            self.canvas.text(MARGIN + 8, self.y + 12, squares, 12, QUIET)
        for row, (label, answer) in enumerate((("guess", step.guess), ("error", step.error))):
            y = top + row * ROW
            self.canvas.text(MARGIN + 8, y + ROW / 2, label, 12, QUIET)
            self._blank(QRectF(MARGIN + 52, y + 1.5, 104, ROW - 3), answer)
        units = top if is_batch else self.y - 1
        self._label(units, "unit")
        self._given(units, step.units)
        self._blanks(top + ROW if is_batch else top, "change", step.changes)
        if not is_batch:
            self._blanks(top + ROW, "new weight", step.after)
        self.y = top + 2 * ROW + 5

    def _round_end(self, totals: Decimals, means: Decimals, weights: Decimals) -> None:
        self._band("End of the round", 3)
        self.y += 3
        for label, answers in (
            ("changes added up", totals),
            (f"mean change: ÷ {len(self.lesson.bottles)}", means),
            ("new weight", weights),
        ):
            self._blanks(self.y, label, answers)
            self.y += ROW
        self.y += 5

    def _questions(self) -> None:
        if self.number == 1 or self.y > self.bottom - 220:
            self.turn()
        else:
            self.y += 14
        self._text("Think it through", 20, bold=True)
        questions = ask(self.exercise)
        # The writing lines share out what is left of the page.
        talls = [
            len(wrap(each.asked, self.wide - 24, BODY, self.key)) * LEADING for each in questions
        ]
        spare = (self.bottom - self.y - sum(talls)) / len(questions) - 14
        lines = max(2, min(5, int(spare / WRITING)))
        for number, (question, tall) in enumerate(zip(questions, talls, strict=True), 1):
            self.y += 14
            if self.y + tall + lines * WRITING > self.bottom:
                self.turn()
            self.canvas.text(MARGIN, self.y + LEADING / 2, f"{number}.", BODY, INK, bold=True)
            self._text(question.asked, bold=self.key, indent=24)
            if self.key:
                self.y += 4
                self._text(question.answer, indent=24)
                continue
            for _ in range(lines):
                self.y += WRITING
                self._rule(self.y, MARGIN + 24)
