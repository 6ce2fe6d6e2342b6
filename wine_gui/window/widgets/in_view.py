"""Scrolling a control onto the screen."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

_MARGIN = 8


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
