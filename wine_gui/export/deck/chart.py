"""Native line charts, whose numbers open as a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil, floor, log10
from typing import Any

import numpy as np
from pptx.chart.data import XyChartData
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_LINE
from pptx.util import Pt
from xlsxwriter import Workbook

from wine_gui.export.cells import write_text
from wine_gui.export.deck.slide import Slide, set_alt_text
from wine_gui.export.deck.template import Box, element, paint
from wine_gui.model.round_numbers import round_up
from wine_gui.model.values import Floats
from wine_gui.teaching.direction import in_order
from wine_gui.views.canvas import width
from wine_gui.views.plots.axis import NARROWEST
from wine_gui.views.spread import spread
from wine_gui.views.theme import LIGHT

_TEXT = 14
_LONGEST_LABEL = 340  # points; with a longer one, a legend takes the labels' place


@dataclass(frozen=True)
class Line:
    name: str
    reading: str  # written after the name, where the line ends
    colour: str
    xs: Floats
    ys: Floats
    dash: MSO_LINE = MSO_LINE.SOLID
    dotted: bool = False  # a dot on every point

    @property
    def label(self) -> str:
        return f"{self.name} {self.reading}".strip()


class _Numbers(XyChartData):
    @property
    def xlsx_blob(self) -> bytes:
        """As python-pptx lays it out, but a name such as "=1+1" stays text."""
        memory, row = BytesIO(), 0
        with Workbook(memory, {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for series in self:
                write_text(sheet, row, 1, series.name)
                sheet.write_column(row + 1, 0, series.x_values)
                sheet.write_column(row + 1, 1, series.y_values)
                row += len(series) + 2
        return memory.getvalue()


def add_chart(
    slide: Slide,
    box: Box,
    lines: Sequence[Line],
    across: str,
    up: str,
    log: bool = False,
    log_across: bool = False,
) -> None:
    # LibreOffice loses the lines that come before a longer one.
    lines = sorted(lines, key=lambda line: -len(line.xs))
    numbers: Any = _Numbers()  # type: ignore[no-untyped-call]
    for line in lines:
        series = numbers.add_series(line.name)
        for x, y in zip(line.xs.tolist(), line.ys.tolist(), strict=True):
            series.add_data_point(x, y)
    frame = slide.shapes.add_chart(XL_CHART_TYPE.XY_SCATTER_LINES, *box.lengths, numbers)
    ends = "; ".join(line.label for line in lines)
    set_alt_text(frame, "Chart", f"Line chart of {up} by {across}. At the end: {ends}.")
    chart = frame.chart
    chart.has_title = False
    # python-pptx gives the axes negative ids, which the standard forbids.
    for axis_id in chart._chartSpace.xpath(".//c:axId | .//c:crossAx"):
        axis_id.set("val", axis_id.get("val").lstrip("-"))
    chart.font.size = Pt(_TEXT)
    paint(chart.font.color, LIGHT.quiet)

    first, last = float(lines[0].xs[0]), max(float(line.xs[-1]) for line in lines)
    pace = round_up(max((last - first) / 10, min(last, 1)))
    if log_across:  # LibreOffice drops the label of a point on the very end of such an axis
        pace, last = 10, last * 1.02
    _axis(chart.category_axis, across, first, last, pace)
    values = np.concatenate([line.ys for line in lines])
    low, high, stride = _decades(values) if log else _range(values)
    _axis(chart.value_axis, up, low, high, stride, grid=True)
    for axis, is_log in ((chart.category_axis, log_across), (chart.value_axis, log)):
        if is_log:
            axis._element.scaling.insert(0, element('<c:logBase val="10"/>'))
    for series, line in zip(chart.series, lines, strict=True):
        _style(series, line)

    room = max(width(line.label, _TEXT, True) for line in lines) + 20
    chart.has_legend = room > _LONGEST_LABEL
    if chart.has_legend:
        chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
        chart.legend.font.size = Pt(12)
        return
    left = width(f"{-max(abs(low), abs(high)):,.0f}" if stride >= 1 else "−0.0001", _TEXT) + 44
    plot = Box(min(left, 160), 12, box.wide - min(left, 160) - room, box.high - 66)
    _fix_plot(chart, plot, box)
    scale = np.log10 if log else np.asarray
    shares = (scale([line.ys[-1] for line in lines]) - scale(low)) / (scale(high) - scale(low))
    wanted = (plot.high * (1 - shares)).tolist()
    placed = spread(wanted, _TEXT * 1.3, 0, plot.high)
    for series, line, was, now in zip(chart.series, lines, wanted, placed, strict=True):
        _label_end(series, line, (now - was) / box.high)


def _range(values: Floats) -> tuple[float, float, float]:
    low, high = float(values.min()), float(values.max())
    if 0 < low < high / 3:
        low = 0
    span = high - low if high - low > NARROWEST * abs(high) else abs(high) or 1.0
    stride = round_up(span / 7)
    bottom = floor(low / stride) * stride
    return bottom, max(ceil(high / stride) * stride, bottom + stride), stride


def _decades(values: Floats) -> tuple[float, float, float]:
    low, high = floor(log10(values.min())), floor(log10(values.max())) + 1
    return 10.0**low, 10.0**high, 10.0 ** ceil((high - low) / 9)


def _axis(
    axis: Any, title: str, low: float, high: float, stride: float, grid: bool = False
) -> None:
    axis.minimum_scale, axis.maximum_scale, axis.major_unit = low, high, stride
    axis.tick_label_position, axis.major_tick_mark = XL_TICK_LABEL_POSITION.LOW, XL_TICK_MARK.NONE
    whole = stride >= 1 and low % 1 == 0 and max(high, -low) < 1e15
    axis.tick_labels.number_format = "#,##0;−#,##0" if whole else "General"
    axis.has_major_gridlines = grid
    if grid:
        paint(axis.major_gridlines.format.line.color, LIGHT.grid)
        axis.format.line.fill.background()
    else:
        paint(axis.format.line.color, LIGHT.edge)
    _run(axis.axis_title.text_frame, title, LIGHT.quiet, bold=False)


def _run(frame: Any, text: str, colour: str, bold: bool) -> None:
    run = frame.paragraphs[0].add_run()
    run.text, run.font.size, run.font.bold = in_order(text), Pt(_TEXT), bold
    paint(run.font.color, colour)


def _style(series: Any, line: Line) -> None:
    series.smooth = False
    # A thick line that swings in every round would be a blot.
    swings = np.abs(np.diff(line.ys)).sum() > 25 * np.ptp(line.ys)
    series.format.line.width = Pt(1 if swings else 2.5)
    paint(series.format.line.color, line.colour)
    series.format.line.dash_style = line.dash
    series.marker.style = XL_MARKER_STYLE.NONE
    if line.dotted:
        series.marker.style, series.marker.size = XL_MARKER_STYLE.CIRCLE, 7
        series.marker.format.fill.solid()
        paint(series.marker.format.fill.fore_color, line.colour)
        paint(series.marker.format.line.color, line.colour)


def _fix_plot(chart: Any, plot: Box, box: Box) -> None:
    """Leave room on the right for the labels."""
    area = chart._chartSpace.plotArea
    for layout in area.xpath("c:layout"):
        area.remove(layout)
    area.insert(
        0,
        element(
            '<c:layout><c:manualLayout><c:layoutTarget val="inner"/>'
            '<c:xMode val="edge"/><c:yMode val="edge"/>'
            f'<c:x val="{plot.left / box.wide}"/><c:y val="{plot.top / box.high}"/>'
            f'<c:w val="{plot.wide / box.wide}"/><c:h val="{plot.high / box.high}"/>'
            "</c:manualLayout></c:layout>"
        ),
    )


def _label_end(series: Any, line: Line, down: float) -> None:
    label = series.points[len(line.xs) - 1].data_label
    _run(label.text_frame, line.label, line.colour, bold=True)
    label.text_frame.word_wrap = False
    label.position = XL_LABEL_POSITION.RIGHT
    # python-pptx turns every other point's label on as well.
    for shown in series._element.xpath("c:dLbls/c:showVal | c:dLbls/c:showLeaderLines"):
        shown.set("val", "0")
    label._dLbl.insert(
        1,
        element(
            f'<c:layout><c:manualLayout><c:x val="0"/><c:y val="{down:.4f}"/>'
            "</c:manualLayout></c:layout>"
        ),
    )
