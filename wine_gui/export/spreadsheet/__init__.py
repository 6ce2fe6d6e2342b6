"""A live spreadsheet: the lesson as inputs, and a row of plain formulas for each step.

It uses only SUMPRODUCT, SUMSQ, AVERAGE, SQRT and IF, which every spreadsheet program has.
"""

from io import BytesIO
from pathlib import Path

from xlsxwriter import Workbook

from wine_gui.export.choices import Asked
from wine_gui.export.handout import TYPEFACE
from wine_gui.export.spreadsheet.chart import add_chart
from wine_gui.export.spreadsheet.inputs import write_inputs
from wine_gui.export.spreadsheet.plan import INPUTS, STEPS, Plan
from wine_gui.export.spreadsheet.steps import write_steps
from wine_gui.export.spreadsheet.styles import Styles
from wine_gui.files.atomic import replacing
from wine_gui.progress import Progress, part
from wine_gui.views.scene import Scene


def about(scene: Scene, asked: Asked) -> str:
    plan = Plan(scene.run)
    what = "A row of formulas for each step, and a chart that follows any change."
    return f"{what} {plan.extent} {plan.rate_note}".strip()


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    plan, memory = Plan(scene.run), BytesIO()
    with replacing(path) as draft:
        font = {"font_name": TYPEFACE, "font_size": 10}
        book = Workbook(memory, {"in_memory": True, "default_format_properties": font})
        book.set_properties({"title": scene.lesson.title, "comments": "Made by Wine Weights"})
        inputs, steps = book.add_worksheet(INPUTS), book.add_worksheet(STEPS)
        styles = Styles(book, scene.lesson)
        write_inputs(book, inputs, plan, styles)
        add_chart(book, inputs, plan)
        write_steps(steps, plan, styles, part(progress, 0, 0.5))
        book.close()
        draft.write_bytes(memory.getvalue())
        progress(1)
