"""Scrolling a control onto the screen."""

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget
from shiboken6 import isValid

_MARGIN = 8


class Scroller(QObject):
    """Scrolls to what has the focus, and to what is asked for, once the layout has settled."""

    def __init__(self, within: QWidget) -> None:
        super().__init__(within)
        self._within = within
        self._asked: tuple[QWidget, ...] = ()
        self._focused: tuple[QWidget, ...] = ()
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._scroll)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    def bring(self, *widgets: QWidget) -> None:
        """Each in turn, so the last has the last word."""
        self._asked = widgets
        self._soon.start()

    def _follow_focus(self, _: QWidget | None, now: QWidget | None) -> None:
        # What is clicked must not move from under the pointer.
        if now and self._within.isAncestorOf(now) and not QApplication.mouseButtons():
            self._focused = (now,)
            self._soon.start()  # not now: the focus also moves while a panel is half rebuilt

    def _scroll(self) -> None:
        wanted, self._focused, self._asked = self._focused + self._asked, (), ()
        for widget in filter(isValid, wanted):  # it may have gone since
            scroll_to(widget)


def scroll_to(widget: QWidget) -> None:
    """As little as will show it whole, or else its top; through every area that it is in."""
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # it may only just have come
    area = widget.parentWidget()
    while area is not None:
        if isinstance(area, QScrollArea) and (page := area.widget()) and page.isAncestorOf(widget):
            top, bar = widget.mapTo(page, QPoint()).y(), area.verticalScrollBar()
            spare = area.viewport().height() - widget.height()
            margin = max(0, min(_MARGIN, spare // 2))
            bar.setValue(min(top - margin, max(bar.value(), top - spare + margin)))
        area = area.parentWidget()


def share_in_view(widget: QWidget) -> float:
    """How much of its height is on screen."""
    return widget.visibleRegion().boundingRect().height() / max(widget.height(), 1)
