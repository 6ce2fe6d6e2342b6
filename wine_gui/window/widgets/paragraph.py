"""Wrapped text for the strips beside the worked step."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from wine_gui.window.widgets.controls import PlainLabel, guarded


class Paragraph(PlainLabel):
    """Plain text that takes any width, and is as tall as it then needs to be.

    A stock wrapping label would make the window's scroll area give every panel its preferred
    height, which pushes the chart off the screen.
    """

    def __init__(self, role: str = "", lines: int = 1) -> None:
        super().__init__()
        self.setWordWrap(True)
        self._lines = lines  # kept even when empty, so that what lies below stays still
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        least = self.fontMetrics().lineSpacing() * self._lines
        wide = self.fontMetrics().averageCharWidth() * 16
        return QSize(wide, max(least, self.heightForWidth(max(self.width(), wide))))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()
