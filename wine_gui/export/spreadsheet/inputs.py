"""The first sheet: what a student may change, and what the run makes of it."""

from typing import Any

import numpy as np

from wine_gui.export.cells import write_text
from wine_gui.export.handout import in_currency, lesson_title
from wine_gui.export.spreadsheet.plan import INPUTS, RATE, STEPS, Plan, cell, fixed
from wine_gui.export.spreadsheet.styles import Styles, stored
from wine_gui.model import rule
from wine_gui.model.lesson import capital
from wine_gui.model.scaling import origins_and_spans, own_units, own_weights
from wine_gui.model.values import quietly
from wine_gui.teaching.numbers import amount
from wine_gui.teaching.step_form import formula

_NUMBERS_ONLY = {
    "validate": "decimal",
    "criteria": "between",
    "minimum": -1e15,
    "maximum": 1e15,
    "error_message": "This cell needs a number.",
}


@quietly
def write_inputs(book: Any, sheet: Any, plan: Plan, styles: Styles) -> None:
    lesson = plan.lesson
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    longest = max(len(lesson.name(bottle)) for bottle in plan.bottles)
    sheet.set_column(0, 0, min(max(longest + 2, 30), 48))
    sheet.set_column(1, plan.first_trait + plan.traits + 1, styles.number_width)

    sheet.set_row(0, 26)
    write_text(sheet, 0, 0, lesson_title(lesson), styles.title)
    write_text(sheet, 1, 0, capital(formula(lesson)), styles.bold)
    how = f"Change any yellow cell. On the sheet “{STEPS}”, click a number to read its formula."
    write_text(sheet, 2, 0, how, styles.quiet)
    write_text(sheet, 3, 0, f"{plan.extent} {_rest(plan)}".strip(), styles.quiet)
    if plan.rate_note:
        write_text(sheet, 4, 0, plan.rate_note, styles.quiet)

    label = "learning rate" if lesson.rule.has_rate else "learning rate (unused by this rule)"
    write_text(sheet, plan.rate_row, 0, label, styles.bold)
    rate_style = styles.input if lesson.rule.has_rate else styles.quiet
    sheet.write_number(plan.rate_row, 1, lesson.rate, rate_style)
    sheet.data_validation(plan.rate_row, 1, plan.rate_row, 1, dict(_NUMBERS_ONLY))
    book.define_name(RATE, f"={INPUTS}!{fixed(plan.rate_row, 1)}")

    results = plan.first_trait + plan.traits  # the column of guesses, with the errors beside it
    styles.shorten_huge(sheet, plan.miss_row, 1, plan.slope_row, results)
    styles.shorten_huge(
        sheet, plan.bottles_row, results, plan.bottle_row(len(plan.bottles) - 1), results + 1
    )
    _weights(sheet, plan, styles)
    if plan.scaled:
        _scaling(sheet, plan, styles)
    seen = min(plan.run.count, plan.steps)
    words = lesson.words
    _bottles(sheet, plan, styles, range(seen), capital(words.bottles), "typical miss at the end")
    if len(plan.bottles) > seen:
        title = f"Unseen {words.bottles}, which the rule never learns from"
        unseen = range(seen, len(plan.bottles))
        _bottles(sheet, plan, styles, unseen, title, "typical miss on the unseen")


def _rest(plan: Plan) -> str:
    """So that a run cut short is not taken for the lesson's result."""
    run, lesson = plan.whole_run, plan.lesson
    if plan.steps >= run.end or run.blew_up:
        return ""
    at_end = float(lesson.bottles.fit.miss(run.weights(run.end)))
    return f"The whole run ends with a typical miss of {amount(at_end, lesson)}."


def _trait_heads(sheet: Any, plan: Plan, styles: Styles, row: int, more: list[str]) -> None:
    sheet.set_row(row, styles.head_height([*plan.lesson.traits, *more]))
    for trait, name in enumerate(plan.lesson.traits):
        write_text(sheet, row, plan.first_trait + trait, name, styles.heads[trait])


def _weights(sheet: Any, plan: Plan, styles: Styles) -> None:
    _trait_heads(sheet, plan, styles, plan.traits_row, [])
    write_text(sheet, plan.traits_row, 0, "Weights", styles.left_head)
    sheet.write_blank(plan.traits_row, 1, None, styles.head)
    write_text(sheet, plan.start_row, 0, "starting weight")
    write_text(sheet, plan.end_row, 0, f"weight at the end (step {plan.steps:,})")
    for trait, (start, end) in enumerate(plan.history[[0, -1]].T.tolist()):
        column, last = (
            plan.first_trait + trait,
            cell(plan.zero_row + plan.steps, plan.weights + trait),
        )
        sheet.write_number(plan.start_row, column, start, styles.input)
        sheet.write_formula(
            plan.end_row, column, f"={STEPS}!{last}", styles.weights[trait], stored(end)
        )
    last_trait = plan.first_trait + plan.traits - 1
    sheet.data_validation(
        plan.start_row, plan.first_trait, plan.start_row, last_trait, dict(_NUMBERS_ONLY)
    )


def _across(plan: Plan, row: int, skipped: int = 0) -> str:
    """The traits' cells in one row."""
    first, last = plan.first_trait + skipped, plan.first_trait + plan.traits - 1
    return f"{fixed(row, first)}:{fixed(row, last)}"


def _scaling(sheet: Any, plan: Plan, styles: Styles) -> None:
    lesson = plan.lesson
    write_text(sheet, plan.slope_row, 0, "the same, in the table’s own units")
    write_text(sheet, plan.origin_row, 0, "to scale a number, subtract", styles.quiet)
    write_text(sheet, plan.span_row, 0, "and divide by", styles.quiet)
    equation, (origins, spans) = own_weights(lesson, plan.history[-1]), origins_and_spans(lesson)
    for trait in range(plan.traits):
        column = plan.first_trait + trait
        style = styles.input if lesson.scaled[trait] else styles.quiet
        sheet.write_number(plan.origin_row, column, origins[trait], style)
        sheet.write_number(plan.span_row, column, spans[trait], style)
        weight = cell(plan.end_row, column)
        own, value = f"={weight}/{cell(plan.span_row, column)}", equation.slopes[trait]
        if lesson.base_price and trait == 0:
            others = f"{_across(plan, plan.slope_row, 1)},{_across(plan, plan.origin_row, 1)}"
            own, value = f"={weight}-SUMPRODUCT({others})", equation.base
        sheet.write_formula(plan.slope_row, column, own, styles.about(value), stored(float(value)))


def _bottles(sheet: Any, plan: Plan, styles: Styles, listed: range, title: str, miss: str) -> None:
    """A table of them with their last guesses, and their typical miss at the top of the sheet."""
    lesson, first_row = plan.lesson, plan.bottle_row(listed[0])
    guess_column, head_row = plan.first_trait + plan.traits, first_row - 1
    heads = {
        1: in_currency(lesson.words.price, lesson),
        guess_column: "guess at the end",
        guess_column + 1: "error",
    }
    _trait_heads(sheet, plan, styles, head_row, list(heads.values()))
    write_text(sheet, head_row, 0, title, styles.left_head)
    for column, head in heads.items():
        write_text(sheet, head_row, column, head, styles.head)

    numbers = [plan.bottles[each] for each in listed]
    units, prices = lesson.all_bottles.units[numbers], lesson.all_bottles.prices[numbers]
    guesses = rule.guess(units, plan.history[-1])
    errors = rule.error(prices, guesses)
    rows = zip(numbers, own_units(lesson, units).tolist(), prices, guesses, errors, strict=True)
    for row, (bottle, own, price, guess, error) in enumerate(rows, first_row):
        write_text(sheet, row, 0, lesson.name(bottle))
        sheet.write_number(row, 1, price, styles.input)
        for trait, number in enumerate(own):
            style = styles.quiet if lesson.base_price and trait == 0 else styles.input
            sheet.write_number(row, plan.first_trait + trait, number, style)
        terms = f"{cell(row, plan.first_trait)}:{cell(row, guess_column - 1)}"
        if plan.scaled:
            terms = f"({terms}-{_across(plan, plan.origin_row)})/{_across(plan, plan.span_row)}"
        guessed = f"=SUMPRODUCT({terms},{_across(plan, plan.end_row)})"
        sheet.write_formula(row, guess_column, guessed, styles.amount, stored(guess))
        missed = f"={cell(row, 1)}-{cell(row, guess_column)}"
        sheet.write_formula(row, guess_column + 1, missed, styles.amount, stored(error))

    last_row = first_row + len(listed) - 1
    sheet.data_validation(first_row, 1, last_row, guess_column - 1, dict(_NUMBERS_ONLY))
    all_errors = f"{cell(first_row, guess_column + 1)}:{cell(last_row, guess_column + 1)}"
    miss_row = plan.miss_row + bool(listed[0])
    write_text(sheet, miss_row, 0, miss, styles.bold)
    typical = float(np.sqrt(np.mean(errors**2)))
    sheet.write_formula(
        miss_row, 1, f"=SQRT(SUMSQ({all_errors})/{len(listed)})", styles.result, stored(typical)
    )
