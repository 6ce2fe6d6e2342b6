"""The form that a worked step takes wherever it is shown: its captions, columns and cells."""

from typing import NamedTuple

from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.rule import Rule
from wine_gui.teaching.working import Row, Stage, Working


class Caption(NamedTuple):
    stage: Stage
    name: str  # such as "error"
    how: str  # such as "price − guess"

    @property
    def title(self) -> str:
        """Such as "2 ERROR"."""
        return f"{self.stage.value} {self.name.upper()}"


def formula(lesson: Lesson) -> str:
    return {
        Rule.NUDGE: "weight change = error × unit × learning rate",
        Rule.CLOSE_THE_GAP: "weight change = error × unit ÷ sum of squared units",
        Rule.ONCE_A_ROUND: "weight change = the round’s mean of error × unit × learning rate",
    }[lesson.rule]


def last_factor(lesson: Lesson) -> str:
    """What follows error × unit."""
    return "× learning rate" if lesson.rule.has_rate else "÷ sum of squared units"


def captions(lesson: Lesson, working: Working | None = None) -> tuple[Caption, ...]:
    """The four stages. A working names the last, which differs while changes are saved up."""
    taken = "the round’s mean change" if lesson.rule.is_batch else "change"
    outcome = working.outcome_name if working else "new weight"
    return (
        Caption(Stage.GUESS, "guess", "unit × weight, added up"),
        Caption(Stage.ERROR, "error", f"{lesson.words.price} − guess"),
        Caption(Stage.CHANGE, "change", f"error × unit {last_factor(lesson)}"),
        Caption(Stage.NEW_WEIGHT, outcome, f"weight + {taken}"),
    )


class Cells(NamedTuple):
    """A trait's row from left to right. Column heads have the same shape."""

    error: str = ""
    times: str = ""
    unit: str = ""
    operator: str = ""
    rate: str = ""
    equals: str = ""
    change: str = ""
    before: str = ""
    arrow: str = ""
    after: str = ""
    mark: str = ""


def heads(working: Working, stage: Stage = Stage.NEW_WEIGHT) -> Cells:
    before = "weight" if stage < Stage.NEW_WEIGHT else ""
    return Cells(error="error", unit="unit", rate=working.rate_name, change="change", before=before)


def cells(
    working: Working, row: Row, stage: Stage = Stage.NEW_WEIGHT, answered: bool = False
) -> Cells:
    """As far as the stage reveals; `answered` uncovers a change that a student has given."""
    if stage < Stage.ERROR:
        return Cells(unit=row.unit, before=row.weight)
    product = (working.error, "×", row.unit, working.operator, working.rate)
    if stage is Stage.ERROR and not answered:
        return Cells(*product, "=", "?", row.weight)
    if stage < Stage.NEW_WEIGHT:
        after = "?" if stage is Stage.CHANGE else ""
        return Cells(*product, row.equals, row.change, row.weight, after=after)
    if not row.direction:
        return Cells(*product, row.equals, row.change, row.before, after=row.stays)
    mark = "▲" if row.direction > 0 else "▼"
    return Cells(*product, row.equals, row.change, row.before, "→", row.becomes, mark)


def left_out(working: Working) -> str:
    """Says which traits have no row; empty if all have one."""
    if not working.hidden:
        return ""
    return f"and {working.hidden} more traits"


def prompt(lesson: Lesson, working: Working, stage: Stage) -> str:
    """The sentence under the step: the next question, or at the end what happened."""
    price = f"Its {lesson.words.price} is {working.price}."
    return (
        f"{price} What do the weights guess?",
        f"{price} How far off is the guess?",
        "Which weights should change, and by how much?",
        "Where does that leave each weight?",
        working.sentence,
    )[stage]


def spoken(lesson: Lesson, working: Working, stage: Stage = Stage.NEW_WEIGHT) -> str:
    """The working as plain text, as far as it has been revealed."""
    lines = [f"{working.heading}. {capital(lesson.words.price)} {working.price}."]
    lines += [
        f"{lesson.traits[row.trait]}: the unit {row.unit} is {row.origin}."
        for row in working.rows
        if row.origin
    ]
    if stage < Stage.GUESS:
        lines += [
            f"{lesson.traits[row.trait]}: unit {row.unit}, weight {row.weight}."
            for row in working.rows
        ]
    else:
        terms = " + ".join(text for _, text in working.terms)
        lines.append(f"Guess: {terms} {working.guess_equals} {working.guess}.")
    if stage >= Stage.ERROR:
        lines.append(f"Error: {working.subtraction} {working.error_equals} {working.error}.")
    for row in working.rows if stage >= Stage.CHANGE else ():
        line = (
            f"{lesson.traits[row.trait]}: change {working.error} × {row.unit} "
            f"{working.operator} {working.rate} {row.equals} {row.change}"
        )
        if stage is Stage.NEW_WEIGHT:
            moved = f"{row.before} → {row.becomes}"
            if not row.direction:
                moved = f"stays {row.before}" if row.stays == "stays" else f"is still {row.before}"
            line += f"; {working.outcome_name} {moved}"
        lines.append(line + ".")
    if stage is Stage.NEW_WEIGHT:
        lines.append(working.sentence)
    return "\n".join(lines)


def said(lesson: Lesson, working: Working, stage: Stage, staged: bool) -> str:
    """One short message for a screen reader: what the last click added, without silent traits."""
    speaking = [row for row in working.rows if not row.silent]
    if stage is Stage.BOTTLE:
        given = [f"{lesson.traits[row.trait]} {row.unit} and {row.weight}" for row in speaking]
        return (
            f"{working.heading}. {capital(lesson.words.price)} {working.price}. "
            f"Units and weights: {', '.join(given) or 'none'}."
        )
    if stage is Stage.GUESS:
        return f"Guess {working.guess}."
    if stage is Stage.ERROR:
        return f"Error {working.error}."
    if stage is Stage.CHANGE:
        changes = [f"{lesson.traits[row.trait]} {row.change}" for row in speaking]
        return f"Changes: {', '.join(changes) or 'none'}."
    moved = [f"{lesson.traits[row.trait]} {row.after}" for row in working.rows if row.direction]
    outcome = "Saved so far" if working.saving else "New weights"
    result = f"{outcome}: {', '.join(moved)}." if moved else working.sentence
    if working.overshoots:
        result += " That overshoots."
    if staged:
        return result
    return f"{working.heading}. Guess {working.guess}, error {working.error}. {result}"
