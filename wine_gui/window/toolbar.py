"""The top strip: time's buttons, the learning rate, Present and Export."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QMenu, QPushButton, QWidget

from wine_gui.window.panels.rate_control import RateControl
from wine_gui.window.state.document import Document
from wine_gui.window.state.playback import Playback
from wine_gui.window.widgets.controls import button, guarded, row
from wine_gui.window.widgets.speech import speaker

_DOWN = " ▾"
# Widths in logical pixels: one line at ease, one snug line, and Present and Export.
_EASY, _ONE_LINE, _OUT = 1060, 990, 150
_GAPS = 32  # the margins, and the spaces on the top line once the rate has left it
_RATE = 600  # the rate with its whole name


def _button_for(action: QAction, role: str = "") -> QPushButton:
    made = button(action.iconText(), action.trigger, role=role)
    made.setToolTip(action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made


def _menu_button(text: str, name: str, menu: QMenu) -> QPushButton:
    made = button(text + _DOWN, lambda: None, name)
    made.setMenu(menu)
    return made


class Toolbar(QFrame):
    def __init__(
        self,
        document: Document,
        playback: Playback,
        action: Callable[[str], QAction],
        speeds: QMenu,
        exports: QMenu,
    ) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._document, self._playback = document, playback
        self.buttons = {
            name: _button_for(action(name), "main" if name == "Step" else "")
            for name in ("Reset", "Back", "Step", "Round", "Run")
        }
        self._speed = _menu_button(playback.speed, "Speed", speeds)
        self._time, self._out = QWidget(self), QWidget(self)
        self._time.setLayout(row(*self.buttons.values(), self._speed))
        self.rate = RateControl(document)
        self._out.setLayout(
            row(_button_for(action("Present")), _menu_button("Export", "Export", exports))
        )
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(12, 8, 12, 8)
        self._grid.setHorizontalSpacing(16)
        self._grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self._grid.addWidget(self._time, 0, 0)
        self._grid.addWidget(self.rate, 0, 1)
        self._grid.addWidget(self._out, 0, 2)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(1, 1)
        self.setTabOrder(self._speed, self.rate.field)
        self.setTabOrder(self.rate.field, self.rate.slider)
        self.setTabOrder(self.rate.slider, self.rate.verdict)
        self._wrapped = self._tight = False
        self._way_out = True
        self.setMinimumWidth(1)  # it fits itself to the window, and not the window to itself
        playback.changed.connect(self._refresh)
        document.appearance.changed.connect(self._refresh)
        self._refresh()

    def show_way_out(self, shown: bool) -> None:
        """Present and Export, which a class has no use for."""
        self._way_out = shown
        self._wrap()

    def _refresh(self) -> None:
        run = self.buttons["Run"]
        run.setText("Pause" if self._playback.running else "Run")
        run.setAccessibleDescription("Running; press to pause" if self._playback.running else "")
        speaker().hold(self._playback.running)
        self._speed.setText(self._playback.speed + _DOWN)
        self._wrap()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def _wrap(self) -> None:
        """As room runs out: snug buttons, then a second line for the rate, then no way out.

        Present and Export are in the menus too.
        """
        px = self._document.appearance.px
        width = self.width() / self._document.appearance.scale
        out = _OUT if self._way_out else 0
        tight, wrapped = width < _EASY + out, width < _ONE_LINE + out
        self.rate.name.setText("Learning rate" if width >= _RATE else "Rate")
        self.buttons["Run"].setMinimumWidth(px(60 if tight else 76))
        if tight != self._tight:
            self._tight = tight
            self.setProperty("tight", tight)
            for each in self.findChildren(QPushButton):
                each.setStyleSheet("/**/" if tight else "")  # so that it is measured again
            self._grid.setContentsMargins(*((12, 5, 12, 3) if tight else (12, 8, 12, 8)))
        needed = self._time.sizeHint().width() + self._out.sizeHint().width() + _GAPS
        self._out.setVisible(self._way_out and self.width() >= needed)
        if wrapped != self._wrapped:
            self._wrapped = wrapped
            self._grid.setHorizontalSpacing(4 if wrapped else 16)
            self._grid.removeWidget(self.rate)
            self._grid.addWidget(self.rate, *((1, 0, 1, 3) if wrapped else (0, 1, 1, 1)))
