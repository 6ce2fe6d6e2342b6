"""The By hand card: a slider and a field a weight, the score, and the ways to hand over."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QGridLayout,
    QLabel,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from wine_gui.model.by_hand import Dial
from wine_gui.model.round_numbers import significant
from wine_gui.model.values import Floats, numbers
from wine_gui.teaching.by_hand import base_note, equation, heading
from wine_gui.teaching.direction import in_order
from wine_gui.teaching.numbers import precise
from wine_gui.views.canvas import Canvas, width
from wine_gui.views.hand_card import dials_of, draw_dial, draw_score, score
from wine_gui.views.plots.line_layout import trait_of
from wine_gui.views.scene import Scene
from wine_gui.views.strokes import metrics
from wine_gui.views.theme import colour
from wine_gui.window.state.document import Document
from wine_gui.window.state.history import new_gesture
from wine_gui.window.widgets.controls import (
    announce,
    button,
    guarded,
    label,
    replace_page,
    row,
    scrolling,
    tip,
)
from wine_gui.window.widgets.number_field import NumberField
from wine_gui.window.widgets.track import Track

_ROW, _ROWS = 31, 5  # a row's height, and how many the card shows in one column
_TWO_COLUMNS, _SHORT_NAME = 900, 80  # the card's least width for them, and the widest name


def _with(document: Document, trait: int, weight: float) -> Floats:
    weights = document.scene.weights.copy()
    weights[trait] = weight
    return weights


def _order(scene: Scene) -> list[int]:
    """In a long list, the base and the Line view's trait come first, and categories last."""
    lesson = scene.lesson
    traits = list(range(len(lesson.traits)))
    if len(traits) <= 2 * _ROWS:
        return traits
    first = {trait_of(scene), *range(lesson.base_price)}
    return sorted(traits, key=lambda each: (each not in first, lesson.references[each] is not None))


class WeightSlider(Track):
    """A drag is one undo entry, and so are the keys pressed in one visit."""

    def __init__(self, document: Document, trait: int, dial: Dial, zoom: float) -> None:
        name = f"{document.scene.lesson.traits[trait]} slider"
        notches = round((dial.high - dial.low) / dial.notch)
        super().__init__(document.appearance, name, notches)
        self.document, self._zoom = document, zoom
        self.trait, self.dial, self._visit = trait, dial, new_gesture()
        self.sliderReleased.connect(document.by_hand.let_go)

    @property
    def zoom(self) -> float:
        return self._zoom

    def minimumSizeHint(self) -> QSize:
        return QSize(round(60 * self.zoom), round(24 * self.zoom))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def move_to(self, share: float) -> None:
        weights = _with(self.document, self.trait, self.dial.at(share))
        if self.isSliderDown():
            self.document.by_hand.hold(weights)
        else:
            self.document.by_hand.set(weights, self._visit)

    @guarded
    def focusInEvent(self, event: QFocusEvent) -> None:
        self._visit = new_gesture()
        super().focusInEvent(event)

    @guarded
    def hideEvent(self, event: QHideEvent) -> None:
        self.setSliderDown(False)  # no release will reach it now

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scene = self.document.appearance.theme, self.document.scene
        ink, high = theme.trait(scene.lesson, self.trait), self.height() / self.zoom
        with QPainter(self) as painter:
            painter.scale(self.zoom, self.zoom)
            canvas = Canvas(painter, theme)
            groove = QRectF(self.x_of(0), 0, self.x_of(1) - self.x_of(0), high)
            x = draw_dial(canvas, groove, scene, self.trait, ink)
            if self.hasFocus():
                canvas.dot(x, high / 2, 4.5, ink)


class _Score(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.zoom = document, 1.0
        self.setAccessibleName("Typical miss")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._document.appearance.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(theme.card))
            painter.scale(self.zoom, self.zoom)
            canvas = Canvas(painter, theme)
            box = QRectF(0, 0, self.width() / self.zoom, self.height() / self.zoom)
            if self.hasFocus():
                canvas.box(box.adjusted(1, 1, -1, -1), "", 6, theme.accent)
            else:
                canvas.line(0, 0, 0, box.bottom(), theme.grid)
            draw_score(canvas, box.adjusted(16, 0, -4, 0), self._document.scene)


class HandPanel(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._zoom = document, document.appearance.scale
        self._rows: list[tuple[WeightSlider, NumberField]] = []
        self._built: tuple[object, ...] = ()
        self._spoken = ""
        self.setProperty("role", "card")
        by_hand = document.by_hand
        self.heading, self.note = label("", "heading"), label("", "small")
        self.equation = label("", "equation")
        for text in (self.heading, self.equation, self.note):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.over = button("Start over", by_hand.start_over, role="flat")
        self.best = button("My best", by_hand.back_to_best, role="flat")
        self.go_on = button("Let the rule go on", by_hand.go_on)
        self.race = button("Race the rule", by_hand.race)
        self.go_on.setToolTip(tip("The rule learns on from your weights."))
        self.race.setToolTip(tip("The rule starts where you did, and tries to beat your best."))
        self.weights, self.score = scrolling(QWidget()), _Score(document)
        self.weights.setProperty("role", "bare")
        self.weights.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.weights.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        left = QVBoxLayout()
        left.setSpacing(0)
        left.addWidget(self.weights, 1)
        left.addWidget(self.equation)
        left.addWidget(self.note)
        head = row(self.heading, self.over, self.best, self.go_on, self.race)
        head.setStretch(0, 1)
        self._body = row(left, self.score, spacing=10)
        self._body.setStretch(0, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(17, 7, 12, 6)
        layout.addLayout(head)
        layout.addLayout(self._body, 1)
        by_hand.asked_for.connect(lambda: self._rows[0][0].setFocus())
        document.scene_changed.connect(self._refresh)
        document.appearance.changed.connect(self._refresh)
        self._refresh()

    def set_zoom(self, zoom: float) -> None:
        if zoom != self._zoom or not self.styleSheet():
            self._zoom = self.score.zoom = zoom
            self.setStyleSheet(
                f"QLabel, QLineEdit, QPushButton {{ font-size: {round(14 * zoom)}px; }}"
                f'QLabel[role="heading"] {{ font-size: {round(18 * zoom)}px; }}'
                f'QLabel[role="equation"] {{ font-size: {round(20 * zoom)}px; font-weight: 600;'
                f" padding-bottom: {round(8 * zoom)}px; }}"
                f'QLabel[role="small"] {{ font-size: {round(12 * zoom)}px; }}'
                "QLineEdit, QLineEdit:focus { padding-top: 0; padding-bottom: 0; }"
            )
            self._refresh()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.score.setFixedWidth(round(max(self.width() * 0.39, 290 * self._zoom)))
        self._refresh()

    def _build(self, dials: list[Dial], order: list[int], columns: int) -> None:
        document, zoom = self._document, self._zoom
        lesson, theme = document.scene.lesson, document.appearance.theme
        page, rows = QWidget(), -(-len(dials) // columns)
        page.setProperty("role", "bare")
        grid = QGridLayout(page)
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setVerticalSpacing(round(3 * zoom))
        grid.setRowStretch(rows, 1)
        had_focus = [stop.hasFocus() for pair in self._rows for stop in pair]
        self._rows = []
        middle, room = Qt.TextElideMode.ElideMiddle, 160
        for index, trait in enumerate(order):
            dial = dials[trait]
            name = label(metrics(14, True).elidedText(lesson.traits[trait], middle, room))
            name.setToolTip(tip(lesson.traits[trait]))
            name.setStyleSheet(f"color: {theme.trait(lesson, trait)}; font-weight: 600;")
            slider = WeightSlider(document, trait, dial, zoom)

            def use(own: float, trait: int = trait, dial: Dial = dial) -> None:
                weights = _with(document, trait, dial.weight(own))
                document.by_hand.set(numbers(weights, "Weights"))

            field = NumberField(f"{lesson.traits[trait]} weight", use=use, digits=8)
            field.setFixedHeight(round((_ROW - 3) * zoom))
            column, line = divmod(index, rows)
            for place, widget in enumerate((name, slider, field)):
                grid.addWidget(widget, line, 3 * column + place)
            self._rows.append((slider, field))
        replace_page(self.weights, page)
        stops = [*(stop for pair in self._rows for stop in pair), self.score]
        for first, second in zip([self.race, *stops], stops, strict=False):
            self.setTabOrder(first, second)
        for stop, focused in zip(stops, had_focus, strict=False):
            if focused:
                stop.setFocus()

    def _refresh(self) -> None:
        scene = self._document.scene
        lesson, hand = scene.lesson, scene.hand
        if hand is None:
            return
        dials, order = dials_of(scene), _order(scene)
        crowded = len(dials) > _ROWS and self.width() >= _TWO_COLUMNS * self._zoom
        crowded &= max(width(name, 14, True) for name in lesson.traits) <= _SHORT_NAME
        built = (lesson.traits, dials, order, crowded, self._zoom, self._document.appearance.theme)
        # A press takes the focus first, which may finish an edit that was being typed elsewhere.
        pressed = bool(QApplication.mouseButtons())
        dragging = any(
            each.isSliderDown() or (pressed and each.hasFocus()) for each, _ in self._rows
        )
        other_traits = built[:1] != self._built[:1]  # whose sliders cannot wait
        if built != self._built and (other_traits or not dragging):
            self._built = built
            self._build(dials, order, 2 if crowded else 1)
        for slider, field in self._rows:
            weight = float(scene.weights[slider.trait])
            own = slider.dial.own(weight)
            shown = significant(own, 3 if hand.racing else 6)
            if shown != field.value or hand.held is None:
                field.set_value(shown)
                slider.show_reading(shown, precise(own, 5), (slider.dial.low, slider.dial.high))
                slider.show_share(slider.dial.share(weight))
        self._write_heading(heading(hand))
        self._write(self.equation, equation(lesson, scene.weights))
        self._write(self.note, base_note(lesson))
        for control in (self.over, self.best, self.race):
            control.setEnabled(hand.best is not None)
        self.score.update()
        if hand.held is None:
            self.score.setAccessibleDescription(score(scene))
            if (said := score(scene, 1)) != self._spoken:
                self._spoken = said
                announce(self.score, said)

    def _write_heading(self, text: str) -> None:
        buttons = (self.over, self.best, self.go_on, self.race)
        room = self.width() - sum(each.sizeHint().width() for each in buttons) - 56  # the gaps
        self.heading.setText(text if width(text, 18, True) * self._zoom <= room else "By hand")

    def _write(self, line: QLabel, text: str) -> None:
        line.setVisible(bool(text))
        room = self.width() - self.score.width() - 44
        line.setText(
            line.fontMetrics().elidedText(in_order(text), Qt.TextElideMode.ElideRight, room)
        )
