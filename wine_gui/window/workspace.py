"""Where the panels go: a guide and the bottles at the side, a card over the chart.

Where large text leaves no room side by side, they make one page that scrolls, under any guide.
"""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from wine_gui.window.dialogs.lesson_files import LessonFiles
from wine_gui.window.panels.bottle_editor import BottleEditor
from wine_gui.window.panels.bottle_list import BottleList
from wine_gui.window.panels.chart_panel import ChartPanel
from wine_gui.window.panels.step_panel import StepPanel
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import guarded, row, scrolling
from wine_gui.window.widgets.divider import GAP, Divider
from wine_gui.window.widgets.in_view import Scroller, share_in_view

if TYPE_CHECKING:
    from wine_gui.window.panels.guide_panel import GuidePanel
    from wine_gui.window.panels.hand_panel import HandPanel
    from wine_gui.window.panels.predict_bar import PredictBar

# In logical pixels, which grow with the text.
_SIDE, _WIDE_SIDE = 316, 340
_CARD_WIDTH = 600  # the narrowest that a card is drawn
_LEAST_MAIN = 520  # beside the side
_LEAST_PLOT, _GOOD_CHART = 200, 380  # the latter is its whole panel
_SQUAT_PLOT = 160  # in less height than this, a plot is drawn smaller
_TRIM, _TALL_TRIM = 95, 130  # the tabs and the timeline; and with the controls on a second line
_WIDE_CHART = 900  # which has them on one
_LEAST_LIST, _GOOD_LIST = 150, 390  # the latter shows six bottles
_GUIDE_SHARE = 0.62  # of the height, at most, where it stands above the rest
_SQUEEZE = 0.8  # a card may be drawn this much smaller than the text, to leave the chart its room


def _column(*widgets: QWidget, stretch: QWidget | None = None) -> tuple[QWidget, QVBoxLayout]:
    column = QWidget()
    layout = QVBoxLayout(column)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for widget in widgets:
        layout.addWidget(widget, int(widget is stretch))
    return column, layout


def _upright(page: QWidget) -> QScrollArea:
    area = scrolling(page)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    page.setAutoFillBackground(False)  # or Qt scrolls it over a message that floats above
    page.setMinimumWidth(1)  # so that it keeps to the area's width
    return area


class Workspace(QWidget):
    def __init__(self, document: Document, files: LessonFiles) -> None:
        super().__init__()
        self._document, self._files = document, files
        self.bottles, self.editor = BottleList(document), BottleEditor(document)
        self.worked, self.charts = StepPanel(document), ChartPanel(document)
        # One place of one size for both cards, so that the chart stays put when a drag swaps them.
        self._cards = QStackedWidget()
        self._cards.addWidget(self.worked)
        self._guide_page, self._guide_place = _column()
        self._guide_area = _upright(self._guide_page)
        self._question, self._question_place = _column()
        self._question_place.setContentsMargins(0, 0, 0, GAP)
        self._side, self._side_column = _column()

        look, edge = document.appearance, Qt.Edge
        self.side_divider = Divider(look, "Side divider", self._side, edge.RightEdge)
        self.card_divider = Divider(look, "Chart divider", self._cards, edge.BottomEdge)
        self.guide_divider = Divider(look, "Guide divider", self._guide_area, edge.BottomEdge)
        self.editor_divider = Divider(look, "Editor divider", self.editor, edge.TopEdge)
        self.dividers = [self.side_divider, self.card_divider]
        self.dividers += [self.guide_divider, self.editor_divider]

        shelf, _ = _column(self.bottles, self.editor_divider, self.editor, stretch=self.bottles)
        self._shelf = _upright(shelf)
        main, self._main_column = _column(
            self._cards, self.card_divider, self._question, self.charts, stretch=self.charts
        )
        self.page = _upright(main)
        self._side_column.addWidget(self._guide_area)
        self._side_column.addWidget(self.guide_divider)
        self._side_column.addWidget(self._shelf, 1)
        self._stacked = False
        self._parts = layout = row(self._side, self.side_divider, self.page, spacing=0)
        layout.setContentsMargins(12, GAP, 12, GAP)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

        self._zoom = look.scale  # the card's
        self._card_height = self._guide_height = 0
        self._guide_text = ""
        self._called: tuple[bool | None, ...] = (False, None, False)  # the cards asked for
        self._scroller = Scroller(self)
        for signal in (look.changed, *(divider.moved for divider in self.dividers)):
            signal.connect(self.fit)
        self.card_divider.moved.connect(self._show_top)
        self.side_divider.moved.connect(self._show_side)
        document.opened.connect(self._opened)
        document.scene_changed.connect(self._show_card)
        document.position_changed.connect(self._show_step)
        document.mode_changed.connect(self._show_mode)
        document.chart_changed.connect(lambda: self.reveal(self.charts))
        document.guide_wanted.connect(lambda path: self.guide.start(path))
        document.wanted.connect(self._reveal_named)

    # These load when first wanted, to keep start-up short.

    @cached_property
    def guide(self) -> "GuidePanel":
        from wine_gui.window.panels.guide_panel import GuidePanel

        guide = GuidePanel(self._document, self._files)
        self._guide_place.addWidget(guide)
        guide.installEventFilter(self)
        return guide

    @cached_property
    def predict(self) -> "PredictBar":
        from wine_gui.window.panels.predict_bar import PredictBar

        bar = PredictBar(self._document)
        self._question_place.addWidget(bar)
        return bar

    @cached_property
    def hand(self) -> "HandPanel":
        from wine_gui.window.panels.hand_panel import HandPanel

        hand = HandPanel(self._document)
        self._cards.addWidget(hand)
        return hand

    # Following the document

    def _opened(self) -> None:
        self._guide_height = 0
        if self._document.aside:
            self.card_divider.open()
            self.guide_divider.want(None)
        self.fit()

    def _show_card(self) -> None:
        card = self.hand if self._document.scene.hand else self.worked
        if card is not self._cards.currentWidget():
            self._cards.setCurrentWidget(card)
            self.fit()
        elif self.worked.sizeHint().height() != self._card_height:
            self.fit()
        scene = self._document.scene
        before, self._called = self._called, (bool(scene.hand), scene.learned, scene.textbook)
        called = any(now and not then for now, then in zip(self._called, before, strict=True))
        if called and not QApplication.mouseButtons():  # a drag in the chart keeps the chart
            self.reveal(self._cards)

    def _show_step(self) -> None:
        """A step must be seen to happen. A guide decides for itself what is in view."""
        scrolls = self.page.verticalScrollBar().maximum() > 0 and not self._document.aside
        if scrolls and max(map(share_in_view, (self._cards, self.charts))) < 0.5:
            self._show_top()

    def _show_top(self) -> None:
        self.reveal(self.charts if self.card_divider.shut else self._cards)

    def _show_side(self) -> None:
        if self._stacked and not self.side_divider.shut:
            self.reveal(self.bottles)

    def _show_mode(self) -> None:
        if self._document.predicting:
            self.predict.show()
            self.reveal(self._cards, self.predict)
        self.fit()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The guide has more to say, or something else."""
        if event.type() == QEvent.Type.LayoutRequest and self._document.aside:
            self.guide.updateGeometry()  # or its height would be that of what it said before
            self.fit()
            if self._guide_text != self.guide.accessibleDescription():
                self._guide_text = self.guide.accessibleDescription()
                self._show_guided()
        return False

    def _show_guided(self) -> None:
        if self.guide.of_chart:
            self.reveal(self.guide, self.charts.chart)
        elif self._document.scene.textbook:  # which is along the card's foot
            self.reveal(self.guide, self._cards, self.card_divider)
        else:
            self.reveal(self.guide, self._cards)

    # Bringing into view

    def reveal(self, *widgets: QWidget) -> None:
        """Open whatever hides them, and scroll to each in turn once the layout has settled."""
        for divider, pane in (
            (self.card_divider, self._cards),
            (self.side_divider, self._shelf),
            (self.editor_divider, self.editor),
        ):
            if any(map(pane.isAncestorOf, widgets)):
                divider.open()
        self._scroller.bring(*widgets)

    def _reveal_named(self, name: str) -> None:
        named = [each for each in self.findChildren(QWidget) if each.accessibleName() == name]
        if named:
            self.reveal(max(named, key=QWidget.isVisible))

    # Sizes

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        document, px = self._document, self._document.appearance.px
        self._arrange(stacked=self.width() < px(_SIDE + _LEAST_MAIN) + 3 * GAP)
        self._question.setVisible(document.predicting)
        self._cards.setVisible(not self.card_divider.shut)
        self.card_divider.setVisible(not (document.presenting and self.card_divider.shut))
        self._fit_side()
        beside = 0 if self._stacked or self._side.isHidden() else self._side.maximumWidth() + GAP
        self._fit_main(self.width() - 24 - beside, self._room)

    @property
    def _room(self) -> int:
        return self.height() - 2 * GAP

    def _arrange(self, stacked: bool) -> None:
        if stacked != self._stacked:
            self._stacked = stacked
            column = self._main_column if stacked else self._side_column
            ways = QBoxLayout.Direction
            self._parts.setDirection(ways.TopToBottom if stacked else ways.LeftToRight)
            self._parts.setStretchFactor(self.page, 1)
            column.addWidget(self._shelf, 0 if stacked else 1)
            self._shelf.setViewportMargins(0, GAP if stacked else 0, 0, 0)

    def _fit_side(self) -> None:
        document, px, room = self._document, self._document.appearance.px, self._room
        guided, shelved = document.aside, not self.side_divider.shut
        usual = px(_WIDE_SIDE if self.width() >= px(1200) else _SIDE)
        width = min(self.side_divider.wanted or usual, self.width() - px(_LEAST_MAIN) - 3 * GAP)
        width = self.width() - 24 if self._stacked else max(width, px(_SIDE))
        self._side.setFixedWidth(width)
        self._side.setVisible(guided or (shelved and not self._stacked))
        self.side_divider.setVisible(
            not self._stacked and (guided or shelved or not document.presenting)
        )
        self._guide_area.setVisible(guided)
        self.guide_divider.setVisible(guided and (shelved or self._stacked))
        self._shelf.setVisible(shelved)
        self.editor.setVisible(not self.editor_divider.shut)
        self.editor.setMinimumHeight(0)
        if tall := self.editor_divider.wanted:
            tall = min(tall, room - px(_LEAST_LIST) - GAP)
            self.editor.setMinimumHeight(max(tall, self.editor.minimumSizeHint().height()))
        if guided:
            room -= self._fit_guide(width)
        # Where both do not fit, the list is kept whole, and the editor is scrolled to.
        cramped = guided or self._stacked or document.presenting
        good = max(self.bottles.minimumSizeHint().height(), min(room - GAP, px(_GOOD_LIST)))
        self.bottles.setMinimumHeight(good if cramped else 0)
        shelf = self._shelf.widget()
        whole = shelf.minimumSizeHint().height() + GAP if self._stacked and shelf else 0
        self._shelf.setMinimumHeight(whole)

    def _fit_guide(self, width: int) -> int:
        document, sheet = self._document, ""
        if document.presenting and self.side_divider.shut and not self._stacked:
            roles = ", ".join(f'QLabel[role="{role}"]' for role in ("heading", "prose", "task"))
            sheet = f"{roles} {{ font-size: {document.appearance.px(19)}px; }}"  # it has the room
        if sheet != self._guide_page.styleSheet():
            self._guide_page.setStyleSheet(sheet)
        needed = max(self._guide_place.totalHeightForWidth(width), 0)
        if self._stacked:
            height = min(self.guide_divider.wanted or needed, round(self._room * _GUIDE_SHARE))
        elif self.side_divider.shut:
            height = self._room
        else:
            # It never shrinks from page to page, so that Next and the bottles hold still.
            self._guide_height = max(self._guide_height, needed)
            most = self._room - self._document.appearance.px(_LEAST_LIST) - GAP
            height = min(self.guide_divider.wanted or self._guide_height, most)
        # A scroll bar that came for an instant would narrow the text, and so be needed for good.
        bar = Qt.ScrollBarPolicy
        fits = bar.ScrollBarAlwaysOff if height >= needed else bar.ScrollBarAsNeeded
        self._guide_area.setVerticalScrollBarPolicy(fits)
        self._guide_area.setFixedHeight(max(height, 0))
        return height

    def _fit_main(self, width: int, room: int) -> None:
        """The drawings grow with the window, since a large window is usually a projector."""
        document, scale = self._document, self._document.appearance.scale
        if document.predicting:
            room -= self._question.sizeHint().height()
        natural = self.worked.sizeHint().height() / self._zoom
        if document.presenting:
            zoom = max(1.0, min(width / 800, self.height() / 520))
        else:
            zoom = max(scale, min(width / 990, self.height() / 690))
        trim = (_TRIM if width >= _WIDE_CHART * scale else _TALL_TRIM) * scale
        if self.charts.head.isHidden():
            trim = 0
        least = trim + _LEAST_PLOT * (zoom if document.presenting else scale)
        # The card gives way to the chart a little. Past that, each gets a screenful.
        sharing, smallest = (room - GAP - least) / natural, _SQUEEZE * min(scale, zoom)
        if self.card_divider.wanted:
            card = max(smallest, min(self.card_divider.wanted / natural, sharing))
        elif document.presenting:  # it must be read from the back of the room, and never scroll
            legible = min(max(1.0, 0.9 * scale), (room - _LEAST_PLOT) / natural)
            card = max(min(zoom, sharing), legible, _SQUEEZE)
        elif self._stacked and document.aside:  # the guide leaves it half a screen
            card = smallest
        elif sharing >= smallest:
            card = min(zoom, sharing)
        else:
            card = max(smallest, min(zoom, room / natural))
        scroll_bar = 16 if self._stacked else 0
        self._zoom = min(card, (width - scroll_bar) / _CARD_WIDTH)
        self.worked.set_zoom(self._zoom)
        if document.scene.hand:
            self.hand.set_zoom(self._zoom)
        self._card_height = self.worked.sizeHint().height()
        self._cards.setFixedHeight(self._card_height)
        left = room - GAP - (0 if self.card_divider.shut else self._card_height)
        if left < least - 2 and not document.presenting:
            left = min(self._room, round(_GOOD_CHART * scale))
        if self._stacked and document.aside:  # the whole plot must show under the guide
            trim = self.charts.height() - self.charts.chart.height()
            under = self._room - self._guide_area.maximumHeight() - GAP
            left = min(left, round(trim + max(under, _SQUAT_PLOT)))
        self.charts.setMinimumHeight(max(left, 1))
        self.charts.set_zoom(max(1.0, min(zoom, width / _LEAST_MAIN, (left - trim) / _SQUAT_PLOT)))
