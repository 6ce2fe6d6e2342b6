"""The learning rate's field and slider, and the verdict beside them."""

from itertools import count
from math import log

from PySide6.QtWidgets import QToolTip, QWidget

from wine_gui.model.rates import dial, significant
from wine_gui.teaching.endings import explain, headline
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, width
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import button, label, restyle, row, tip
from wine_gui.window.widgets.number_field import NumberField
from wine_gui.window.widgets.track import GROOVE, Track

_drags = count(1)


class RateSlider(Track):
    """Logarithmic, over a range that follows the lesson."""

    def __init__(self, document: Document) -> None:
        super().__init__(document.appearance, "Learning rate slider", 1000)
        self.document = document
        self.setSingleStep(15)
        self.setPageStep(100)
        self._low, self._high = 0.001, 2.5
        self._drag = 0
        self.sliderPressed.connect(self._begin_drag)
        self.sliderReleased.connect(self.refresh)

    def _begin_drag(self) -> None:
        self._drag = next(_drags)

    def _share(self, rate: float) -> float:
        return log(max(rate, self._low) / self._low) / log(self._high / self._low)

    def refresh(self) -> None:
        scene = self.document.scene
        if not self.isSliderDown():  # the range must not shift under the pointer
            self._low, self._high = dial(scene.lesson, scene.marks)
        self.show_share(self._share(self.document.lesson.rate))

    def move_to(self, share: float) -> None:
        rate = significant(self._low * (self._high / self._low) ** share, 2)
        gesture = self._drag if self.isSliderDown() else None
        if gesture and (marks := self.document.scene.marks):
            for mark in (marks.fastest, marks.limit):
                if abs(self.x_of(self._share(mark)) - self.x_of(share)) < 1.5:
                    rate = mark
        self.document.edit(self.document.lesson.but(rate=rate), "Learning rate", gesture)

    def draw_marks(self, canvas: Canvas) -> None:
        theme, marks = canvas.theme, self.document.scene.marks
        if marks is None:
            return
        limit, fastest = (self.x_of(self._share(rate)) for rate in (marks.limit, marks.fastest))
        canvas.line(limit, GROOVE, self.x_of(1), GROOVE, theme.tint(theme.bad, 0.5), 4)
        canvas.line(fastest, GROOVE + 5, fastest, GROOVE + 12, theme.quiet)
        left = min(limit + 2, self.span - width("blows up", SMALL))
        canvas.text(left, GROOVE + 19, "blows up", SMALL, theme.bad)
        canvas.text(
            min(fastest + 20, left - 8), GROOVE + 19, "fastest", SMALL, theme.quiet, align=RIGHT
        )


class RateControl(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.field = NumberField("Learning rate", use=self._set_rate, digits=7)
        self.slider = RateSlider(document)
        self.verdict = button("", self._explain, "Verdict", "settles")
        layout = row(
            label("Learning rate", "quiet"), self.field, self.slider, self.verdict, spacing=8
        )
        self.setLayout(layout)
        self._shown: tuple[object, ...] = ()
        document.lesson_changed.connect(self._refresh)
        document.scene_changed.connect(self._refresh)
        document.appearance.changed.connect(self._resize)
        self._resize()
        self._refresh()

    def _resize(self) -> None:
        # Wide enough for the usual verdicts, so that the slider holds still in a drag.
        self.verdict.setMinimumWidth(self._document.appearance.px(186))

    def _set_rate(self, rate: float) -> None:
        self._document.edit(self._document.lesson.but(rate=rate), "Learning rate")

    def _refresh(self) -> None:
        lesson, scene = self._document.lesson, self._document.scene
        shown = (id(lesson), scene.run, scene.marks)
        if shown == self._shown:
            return
        self._shown = shown
        self.field.set_value(lesson.rate)
        for control in (self.field, self.slider):
            control.setEnabled(lesson.rule.has_rate)
        self.slider.setToolTip("" if lesson.rule.has_rate else "Closing the gap uses no rate.")
        self.slider.refresh()
        why = "\n".join(explain(scene.lesson, scene.verdict, scene.marks))
        self.verdict.setText(
            "Working it out…" if self._document.behind else headline(scene.verdict)
        )
        self.verdict.setToolTip(tip(why))
        self.verdict.setAccessibleDescription(f"{self.verdict.text()}. {why}")
        restyle(self.verdict, "role", scene.verdict.outcome.value)

    def _explain(self) -> None:
        below = self.verdict.mapToGlobal(self.verdict.rect().bottomLeft())
        QToolTip.showText(below, self.verdict.toolTip(), self.verdict, msecShowTime=60_000)
