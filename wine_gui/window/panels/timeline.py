"""The timeline: scrub through the run, jump to a moment, or add rounds at its end.

It always spans the whole run, where a chart's axis grows with the position. So it has a strip of
its own, and its marks name their rounds.
"""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wine_gui import limits
from wine_gui.teaching.moments import Kind, Moment
from wine_gui.teaching.numbers import rounds
from wine_gui.teaching.working import place
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, width
from wine_gui.views.spread import spread
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import button, guarded, label, row, tip
from wine_gui.window.widgets.track import GROOVE, Track

_MARKS = GROOVE + 18
_DIAMOND = np.array([0.0, 5, 0, -5]), np.array([-6.0, 0, 6, 0])


class TimeSlider(Track):
    marks_top = GROOVE + 10

    def __init__(self, document: Document) -> None:
        super().__init__(document.appearance, "Timeline", 1_000_000)
        self.document = document
        self._shown: tuple[object, int] = (None, 0)  # the marks, and the handle
        self.setMouseTracking(True)
        self.sliderPressed.connect(lambda: document.pace.hurry("timeline", True))
        self.sliderReleased.connect(lambda: document.pace.hurry("timeline", False))

    def move_to(self, share: float) -> None:
        self.document.seek(round(share * self.document.scene.run.end))

    def show_handle(self) -> None:
        """A step leaves the marks alone, and in a long run seldom moves the handle."""
        scene, now = self.document.scene, self.handle
        moments = [(moment.kind, moment.position) for moment in scene.told_moments]
        marks = (moments, scene.run.end, scene.run.count, self.span)
        (before, was), self._shown = self._shown, (marks, now)
        if marks != before:
            self.update()
        elif now != was:
            left, wide = (min(was, now) - 11) * self.zoom, (abs(now - was) + 22) * self.zoom
            self.update(QRect(int(left), 0, int(wide), int(self.marks_top * self.zoom)))

    def _moments(self) -> list[tuple[Moment, float]]:
        """Each moment and its place, moved apart where they crowd."""
        scene = self.document.scene
        moments = scene.told_moments
        wanted = [self.x_of(moment.position / scene.run.end) for moment in moments]
        return list(zip(moments, spread(wanted, 14, self.x_of(0), self.x_of(1)), strict=True))

    def _moment_at(self, point: QPointF) -> Moment | None:
        point = point / self.document.appearance.scale
        near = (moment for moment, x in self._moments() if abs(x - point.x()) <= 7)
        return next(near, None) if point.y() > GROOVE + 9 else None

    def draw_marks(self, canvas: Canvas) -> None:
        theme, moments, taken = canvas.theme, self._moments(), 0.0
        for moment, x in moments:
            ink = {Kind.BLOWS_UP: theme.bad, Kind.SETTLED: theme.good}.get(moment.kind)
            canvas.shape(_DIAMOND[0] + x, _DIAMOND[1] + _MARKS, ink or theme.tint(theme.warn, 0.7))
            if ink:
                in_round = -(-moment.position // self.document.scene.run.count)
                text = f"{moment.kind} in round {in_round:,}"
                room = width(text, SMALL) + 20
                if x - taken > room:
                    canvas.text(x - 10, _MARKS, text, SMALL, theme.quiet, align=RIGHT)
                elif moment is moments[-1][0] and self.span - x > room:
                    canvas.text(x + 10, _MARKS, text, SMALL, theme.quiet)
            taken = x

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if moment := self._moment_at(event.position()):
            self.document.seek(moment.position)
        else:
            super().mousePressEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moment = None if self.isSliderDown() else self._moment_at(event.position())
        self.setToolTip(tip(f"{moment.title}\n{moment.sentence}") if moment else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if moment else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, run = Qt.Key, self.document.scene.run
        moves = {
            key.Key_Left: -1,
            key.Key_Right: 1,
            key.Key_Down: -run.count,
            key.Key_Up: run.count,
        }
        if steps := moves.get(key(event.key())):
            self.document.seek(self.document.scene.position + steps)
        else:
            super().keyPressEvent(event)


class Timeline(QWidget):
    rounds_clicked = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.slider = TimeSlider(document)
        self.counter = button("", self.rounds_clicked.emit, "Rounds and starting weights", "flat")
        self.counter.setToolTip("Change the rounds, the starting weights or the rule")
        self.more = button("More rounds", self._add_rounds)
        name = label("Whole run", "quiet")
        name.setContentsMargins(0, 4, 0, 0)
        layout = row(name, self.slider, self.counter, self.more)
        for widget in (name, self.counter, self.more):
            layout.setAlignment(widget, Qt.AlignmentFlag.AlignTop)
        layout.setContentsMargins(10, 2, 4, 0)
        self.setLayout(layout)
        document.scene_changed.connect(self._refresh)
        self.slider.sliderReleased.connect(self._refresh)
        document.appearance.changed.connect(self._refresh)
        self._refresh()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._document.appearance.theme
        with QPainter(self) as painter:
            strip = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            edge = theme.grid if theme.page == theme.card else ""
            Canvas(painter, theme).box(strip, theme.page, 8, edge)

    def _extra(self) -> int:
        so_far = self._document.lesson.rounds
        return min(so_far, limits.ROUNDS - so_far)

    def _add_rounds(self) -> None:
        lesson = self._document.lesson
        self._document.seek(self._document.scene.position)
        self._document.edit(lesson.but(rounds=lesson.rounds + self._extra()), "More rounds")

    def _refresh(self) -> None:
        scene = self._document.scene
        run, total = scene.run, scene.lesson.rounds
        self.slider.show_reading(scene.position, place(scene.lesson, scene.position), (0, run.end))
        self.slider.show_share(scene.position / max(run.end, 1))
        now = -(-scene.position // max(run.count, 1))
        text = f"round {now:,} of {total:,}" if now else rounds(total)
        if text != self.counter.text():
            self.counter.setText(text)
            self.slider.setAccessibleDescription(text)
        self.counter.setFixedWidth(self._document.appearance.px(84 + 17 * len(f"{total:,}")))
        # Appearing in mid-drag would move the track under the pointer.
        over = 0 < run.end == scene.position and not run.blew_up and self._extra() > 0
        if not self.slider.isSliderDown():
            self.more.setVisible(over)
        self.more.setText(f"Add {rounds(self._extra())}")
