"""The top strip: time's buttons, the learning rate, Present and Export."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QMenu, QPushButton, QWidget

from wine_gui.window.panels.rate_control import RateControl
from wine_gui.window.state.document import Document
from wine_gui.window.state.playback import Playback
from wine_gui.window.widgets.controls import button, guarded, row

_DOWN = " ▾"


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
        self._grid.setColumnStretch(1, 1)
        self.setTabOrder(self._speed, self.rate.field)
        self.setTabOrder(self.rate.field, self.rate.slider)
        self.setTabOrder(self.rate.slider, self.rate.verdict)
        self._wrapped = False
        playback.changed.connect(self._refresh)
        document.appearance.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        run = self.buttons["Run"]
        run.setText("Pause" if self._playback.running else "Run")
        run.setMinimumWidth(self._document.appearance.px(76))
        run.setAccessibleDescription("Running; press to pause" if self._playback.running else "")
        self._speed.setText(self._playback.speed + _DOWN)
        self._wrap()

    def minimumSizeHint(self) -> QSize:
        buttons = self._time.sizeHint().width() + self._out.sizeHint().width() + 56
        return QSize(buttons, self._grid.minimumSize().height())

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def _wrap(self) -> None:
        """In a narrow window, the rate gets a line of its own."""
        wrapped = self.width() < self.minimumSizeHint().width() + self._document.appearance.px(540)
        if wrapped != self._wrapped:
            self._wrapped = wrapped
            self._grid.removeWidget(self.rate)
            self._grid.addWidget(self.rate, *((1, 0, 1, 3) if wrapped else (0, 1, 1, 1)))
