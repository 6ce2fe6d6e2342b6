"""The spreadsheet's own chart of the weights, which follows its formulas."""

from typing import Any

import numpy as np

from wine_gui.export.handout import in_currency, line_colours, movers
from wine_gui.export.spreadsheet.plan import CHART_ROWS, STEPS, Plan
from wine_gui.model.round_numbers import round_up
from wine_gui.views.theme import LIGHT

_ROW = 20  # pixels


def add_chart(book: Any, sheet: Any, plan: Plan) -> None:
    lesson, first, last = plan.lesson, plan.zero_row, plan.zero_row + plan.steps
    chart = book.add_chart({"type": "scatter", "subtype": "straight"})
    # Previews draw from a copy of the numbers, which can hold only finite ones.
    finite = plan.history[np.logical_and.accumulate(np.isfinite(plan.history).all(axis=1))]
    shown = movers(lesson, finite[-1])
    for trait, colour in zip(shown, line_colours(lesson, shown), strict=True):
        column = plan.weights + trait
        chart.add_series(
            {
                "name": [STEPS, 1, column],
                "name_data": [lesson.traits[trait]],
                "categories": [STEPS, first, 0, last, 0],
                "categories_data": list(range(len(finite))),
                "values": [STEPS, first, column, last, column],
                "values_data": finite[:, trait].tolist(),
                "line": {"color": colour, "width": 1.75},
            }
        )
    title = "The weights, step by step"
    if len(shown) < plan.traits:
        title = f"The {len(shown)} weights that move most, of {plan.traits}"
    digits = "#,##0" if 100 < np.ptp(finite) < 1e10 else "General"
    grid = {"visible": True, "line": {"color": LIGHT.grid}}
    chart.set_title({"name": title, "name_font": {"size": 12, "color": LIGHT.accent}})
    chart.set_x_axis(
        {
            "name": "step",
            "min": 0,
            "max": plan.steps,
            "major_unit": round_up(max(plan.steps / 6, 1)),
            "label_position": "low",
            "num_format": "#,##0",
        }
    )
    chart.set_y_axis(
        {"name": in_currency("weight", lesson), "major_gridlines": grid, "num_format": digits}
    )
    chart.set_legend({"position": "bottom" if plan.chart_beside else "right"})
    chart.set_size({"width": 480 if plan.chart_beside else 760, "height": (CHART_ROWS - 2) * _ROW})
    column = plan.first_trait + plan.traits + 2 if plan.chart_beside else plan.first_trait
    about = {"description": f"Line chart. {title}.", "x_offset": 16}
    sheet.insert_chart(plan.rate_row, column, chart, about)
