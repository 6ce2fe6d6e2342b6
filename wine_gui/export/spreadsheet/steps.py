"""The second sheet: a row of formulas for each step, each with its result stored."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from wine_gui.export.cells import write_text
from wine_gui.export.handout import in_currency
from wine_gui.export.spreadsheet.plan import INPUTS, RATE, Plan, cell, fixed
from wine_gui.export.spreadsheet.styles import Styles, stored
from wine_gui.model import rule
from wine_gui.model.values import Floats, quietly
from wine_gui.progress import Progress
from wine_gui.teaching.step_form import captions

_SPELT_OUT = 6  # traits; with more, a guess is one SUMPRODUCT


def write_steps(sheet: Any, plan: Plan, styles: Styles, progress: Progress) -> None:
    lesson, count = plan.lesson, plan.run.count
    _headings(sheet, plan, styles)
    last_row, last_column = plan.zero_row + plan.steps, plan.weights + plan.traits - 1
    styles.shorten_huge(sheet, plan.zero_row, plan.guess, last_row, last_column)
    sheet.write_number(plan.zero_row, 0, 0, styles.count)
    write_text(sheet, plan.zero_row, 2, "the start", styles.quiet)
    for trait, weight in enumerate(lesson.start.tolist()):
        start = f"={INPUTS}!{fixed(plan.start_row, plan.first_trait + trait)}"
        sheet.write_formula(
            plan.zero_row, plan.weights + trait, start, styles.weights[trait], weight
        )

    looks = [styles.amount, *[styles.unit] * plan.traits, styles.amount, styles.amount]
    looks += [styles.unit] if plan.squares else []
    looks += [*styles.changes, *styles.weights]
    given = [list(_given(plan, bottle)) for bottle in range(min(count, plan.steps))]
    for index, values in enumerate(_values(plan).tolist()):
        progress(index / plan.steps)
        row, (done, bottle) = plan.zero_row + 1 + index, divmod(index, count)
        sheet.write_row(row, 0, (index + 1, done + 1), styles.count)
        write_text(sheet, row, 2, lesson.name(bottle))
        formulas = [*given[bottle], *_worked(plan, row, bottle)]
        cells = zip(formulas, looks, values, strict=True)
        for column, (formula, look, value) in enumerate(cells, plan.price):
            sheet.write_formula(row, column, formula, look, stored(value))


def _given(plan: Plan, bottle: int) -> Iterator[str]:
    """A bottle's price and units, from the inputs."""
    row = plan.bottle_row(bottle)
    yield f"={INPUTS}!{cell(row, 1)}"
    for column, span in enumerate(plan.lesson.scaled, plan.first_trait):
        own = f"{INPUTS}!{cell(row, column)}"
        if span:
            origin, divisor = fixed(plan.origin_row, column), fixed(plan.span_row, column)
            own = f"({own}-{INPUTS}!{origin})/{INPUTS}!{divisor}"
        yield f"={own}"


def _worked(plan: Plan, row: int, bottle: int) -> Iterator[str]:
    """The guess, the error, the changes and the new weights."""
    traits = range(plan.traits)
    units = [cell(row, plan.units + trait) for trait in traits]
    before = [cell(row - 1, plan.weights + trait) for trait in traits]
    changes = [cell(row, plan.changes + trait) for trait in traits]
    error = cell(row, plan.error)
    if plan.traits <= _SPELT_OUT:
        yield "=" + "+".join(map("*".join, zip(units, before, strict=True)))
    else:
        yield f"=SUMPRODUCT({units[0]}:{units[-1]},{before[0]}:{before[-1]})"
    yield f"={cell(row, plan.price)}-{cell(row, plan.guess)}"
    if plan.squares:
        squares = cell(row, plan.squares)
        yield f"=SUMSQ({units[0]}:{units[-1]})"
        yield from (f"=IF({squares}=0,0,{error}*{unit}/{squares})" for unit in units)
    else:
        yield from (f"={error}*{unit}*{RATE}" for unit in units)
    for trait, weight, change in zip(traits, before, changes, strict=True):
        if not plan.lesson.rule.is_batch:
            yield f"={weight}+{change}"
        elif bottle < plan.run.count - 1:
            yield f"={weight}"
        else:
            yield f"={weight}+AVERAGE({cell(row - bottle, plan.changes + trait)}:{change})"


@quietly
def _values(plan: Plan) -> Floats:
    """What the model makes of the same cells, a row a step."""
    lesson, bottles = plan.lesson, np.arange(plan.steps) % plan.run.count
    units, prices = lesson.units[bottles], lesson.prices[bottles]
    guesses = rule.paired_guesses(units, plan.history[:-1])
    errors = rule.error(prices, guesses)
    rates = lesson.rate if lesson.rule.has_rate else plan.run.rates[bottles, None]
    squares = [lesson.bottles.fit.squared_norms[bottles]] if plan.squares else []
    changes = rule.change(errors[:, None], units, rates)
    columns = [prices, units, guesses, errors, *squares, changes, plan.history[1:]]
    return np.column_stack(columns) + 0.0


def _headings(sheet: Any, plan: Plan, styles: Styles) -> None:
    lesson, last = plan.lesson, plan.weights + plan.traits - 1
    how = {caption.name: caption.how for caption in captions(lesson)}
    bands = {
        plan.units: "units, scaled" if plan.scaled else "units",
        plan.guess: "1  guess",
        plan.error: "2  error",
        plan.changes: "3  change",
        plan.weights: "4  new weight",
    }
    for column in range(last + 1):
        if column in bands:
            write_text(sheet, 0, column, bands[column], styles.band)
        else:
            sheet.write_blank(0, column, None, styles.band)
    heads = {
        plan.price: in_currency(lesson.words.price, lesson),
        plan.guess: how["guess"],
        plan.error: how["error"],
    }
    if plan.squares:
        heads[plan.squares] = "sum of squared units"
    for column, head in heads.items():
        write_text(sheet, 1, column, head, styles.head)
    sheet.write_row(1, 0, ("step", "round"), styles.count_head)
    write_text(sheet, 1, 2, lesson.words.bottle, styles.left_head)
    for first in (plan.units, plan.changes, plan.weights):
        for trait, name in enumerate(lesson.traits):
            write_text(sheet, 1, first + trait, name, styles.heads[trait])
    sheet.set_row(1, styles.head_height([*heads.values(), *lesson.traits]))
    longest = max(len(lesson.name(bottle)) for bottle in plan.bottles)
    sheet.set_column(0, 1, 6.5)
    sheet.set_column(2, 2, min(max(longest + 2, 10), 30))
    sheet.set_column(3, last, styles.number_width)
    sheet.freeze_panes(plan.zero_row, 3)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0, 1)
