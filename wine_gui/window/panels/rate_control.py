"""The learning rate's field and slider, and the verdict beside them."""

from math import ceil, floor

import numpy as np
from PySide6.QtWidgets import QToolTip, QWidget

from wine_gui.model.rates import Marks, stops
from wine_gui.teaching.endings import explain, headline
from wine_gui.teaching.numbers import precise
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, width
from wine_gui.window.state.document import Document
from wine_gui.window.state.history import new_gesture
from wine_gui.window.widgets.controls import announce, button, label, restyle, row, tip
from wine_gui.window.widgets.number_field import NumberField
from wine_gui.window.widgets.track import GROOVE, Track

_NOTCHES = 100  # from one stop to the next, so that a typed rate can stand between them


class RateSlider(Track):
    """Stops at round rates, evenly spaced so that each is as easy to hit as the next."""

    def __init__(self, document: Document) -> None:
        super().__init__(document.appearance, "Learning rate slider", _NOTCHES)
        self.document = document
        self.setPageStep(4 * _NOTCHES)
        self._stops = [0.1, 1.0]
        self._drag = 0
        self.sliderPressed.connect(self._begin_drag)
        self.sliderReleased.connect(self._end_drag)

    def _begin_drag(self) -> None:
        self._drag = new_gesture()
        self.document.pace.hurry("rate", True)

    def _end_drag(self) -> None:
        self.document.pace.hurry("rate", False)
        self.refresh()

    @property
    def _marks(self) -> Marks | None:
        scene = self.document.scene
        return None if scene.hides_verdict else scene.marks

    def share_of(self, rate: float) -> float:
        """How far along the track a rate is."""
        count = len(self._stops)
        return float(np.interp(rate, self._stops, range(count))) / max(count - 1, 1)

    def refresh(self) -> None:
        scene, rate = self.document.scene, self.document.lesson.rate
        if not self.isSliderDown():  # the stops must not shift under the pointer
            fastest = [self._marks.fastest] if self._marks else []
            self._stops = sorted({*stops(scene.lesson, scene.marks), *fastest})
        self.show_reading(rate, precise(rate), (self._stops[0], self._stops[-1]))
        self.show_share(self.share_of(rate), _NOTCHES * (len(self._stops) - 1))

    def move_to(self, share: float) -> None:
        lesson, place = self.document.lesson, share * (len(self._stops) - 1)
        if self.isSliderDown():
            stop, gesture = round(place), self._drag
        else:  # a key moves the handle by a notch, which means the next stop that way
            place = round(place * _NOTCHES) / _NOTCHES
            stop, gesture = (
                ceil(place) if share > self.share_of(lesson.rate) else floor(place),
                None,
            )
        self.document.edit(lesson.but(rate=self._stops[stop]), "Learning rate", gesture)

    def draw_marks(self, canvas: Canvas) -> None:
        theme, marks = canvas.theme, self._marks
        if marks is None:
            return
        limit, fastest = (self.x_of(self.share_of(rate)) for rate in (marks.limit, marks.fastest))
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
        self.name = label("Learning rate", "quiet")
        layout = row(self.name, self.field, self.slider, self.verdict, spacing=8)
        self.setLayout(layout)
        self._shown: tuple[object, ...] = ()
        self._spoken = ""
        document.lesson_changed.connect(self._refresh)
        document.scene_changed.connect(self._refresh)
        document.appearance.changed.connect(self._resize)
        self.slider.sliderReleased.connect(self._refresh)
        self._resize()
        self._refresh()

    def _resize(self) -> None:
        # Wide enough for every verdict, so that the slider holds still in a drag.
        self.verdict.setMinimumWidth(self._document.appearance.px(200))

    def _set_rate(self, rate: float) -> None:
        self._document.edit(self._document.lesson.but(rate=rate), "Learning rate")

    def _refresh(self) -> None:
        lesson, scene = self._document.lesson, self._document.scene
        behind, dragged = self._document.behind, self.slider.isSliderDown()
        shown = (id(lesson), scene.run, scene.marks, scene.hides_verdict, behind, dragged)
        if shown == self._shown:
            return
        self._shown = shown
        self.field.set_value(lesson.rate)
        for control in (self.field, self.slider):
            control.setEnabled(lesson.rule.has_rate)
        self.slider.setToolTip("" if lesson.rule.has_rate else "Closing the gap uses no rate.")
        self.slider.refresh()
        if scene.hides_verdict:
            self._show("How will it end?", "unknown", "Run it to find out.")
        elif behind:
            self._show("Working it out…", "unknown", "")
        else:
            # No tooltip can be asked for in a drag.
            why = [] if dragged else explain(scene.lesson, scene.verdict, scene.marks)
            self._show(headline(scene.verdict), scene.verdict.ending, "\n".join(why))
        self._speak()

    def _show(self, words: str, role: str, why: str) -> None:
        lines = words.replace(": ", "\n")  # the rounds that it needs go on a line of their own
        self.verdict.setText(lines)
        self.verdict.setToolTip(tip(why))
        self.verdict.setAccessibleDescription(f"{words.rstrip('?…')}. {why}")
        restyle(self.verdict, "role", str(role))
        restyle(self.verdict, "tight", lines != words)

    def _speak(self) -> None:
        """Says a changed verdict, once it is known and the handle is let go."""
        document = self._document
        if document.behind or document.scene.hides_verdict or self.slider.isSliderDown():
            return
        before, self._spoken = self._spoken, headline(document.scene.verdict)
        if before and before != self._spoken:
            announce(self.verdict, self._spoken)

    def _explain(self) -> None:
        below = self.verdict.mapToGlobal(self.verdict.rect().bottomLeft())
        QToolTip.showText(below, self.verdict.toolTip(), self.verdict, msecShowTime=60_000)
