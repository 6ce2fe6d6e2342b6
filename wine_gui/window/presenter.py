"""Presenter mode: the card and the chart fill the screen, and the rest comes when it is wanted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QMainWindow, QMenu, QWidget

from wine_gui import limits
from wine_gui.model.lesson import capital
from wine_gui.model.record import built_in
from wine_gui.model.round_numbers import round_index, round_number
from wine_gui.view_table import CHARTS
from wine_gui.views.view import chart_title
from wine_gui.window.state.document import Document
from wine_gui.window.state.playback import Playback
from wine_gui.window.toolbar import Toolbar
from wine_gui.window.widgets.controls import button, finish_typing, guarded, literal, row
from wine_gui.window.workspace import Workspace

# While presenting, these commands have keys of one stroke too. A field keeps what is typed in it.
KEYS = {
    "Run": "R",
    "Pin this run": "P",
    "Unpin": "U",
    "What it learned": "W",
    "The textbook’s way": "T",
    "By hand": "H",
    "Side panel": "B",
    "Chart only": "F",
    "Keys": "?",
    **{chart_title(name, built_in()): str(number) for number, name in enumerate(CHARTS, 1)},
}
_SCREEN = 1060, 600  # in logical pixels: the text grows until the screen is no larger than this
_LINGER = 3000  # milliseconds


class Presenter(QObject):
    def __init__(
        self,
        window: QMainWindow,
        document: Document,
        playback: Playback,
        toolbar: Toolbar,
        panels: Workspace,
        action: Callable[[str], QAction],
    ) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._toolbar, self._panels = toolbar, panels
        self._before: tuple[Qt.WindowState, list[int | None]] | None = None
        self._rate = document.lesson.rate
        self._action = action
        self._own = [
            self._command("Controls", "C", self.toggle_controls),
            self._command("Type a rate", "L", self._type_rate),
            self._command("Raise the rate", "+=", partial(self._shift_rate, 1)),
            self._command("Lower the rate", "-", partial(self._shift_rate, -1)),
            self._command("Explain the verdict", "V", self._explain),
            self._command("Faster", "]", partial(playback.shift, 1)),
            self._command("Slower", "[", partial(playback.shift, -1)),
        ]
        self._remote = self._make_remote()
        self._fade = QTimer(self, singleShot=True, interval=_LINGER)
        self._fade.timeout.connect(self._hide_remote)
        document.mode_changed.connect(self._follow_mode)
        document.lesson_changed.connect(self._follow_rate)
        document.opened.connect(self._opened)
        document.wanted.connect(self._bring)
        playback.changed.connect(lambda: self._free_keys() if playback.running else None)
        panels.card_divider.moved.connect(self._follow_card)
        toolbar.rate.field.returnPressed.connect(self._take_keys)

    def _command(self, name: str, keys: str, act: Callable[[], object]) -> QAction:
        action = QAction(name, self._window, visible=False)
        action.setObjectName(name)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: act())
        self._window.addAction(action)
        return action

    def _make_remote(self) -> QFrame:
        """The few buttons that come up when the mouse moves."""
        panels, window = self._panels, self._window
        self._controls = button("Controls", self.toggle_controls)
        self._bottles = button("", panels.side_divider.toggle, "Side panel")
        self._chart = button("Chart only", panels.card_divider.toggle)
        more, menu = button("Menus ▾", lambda: None, "Menus"), QMenu(window)
        menu.addActions(window.menuBar().actions())
        more.setMenu(menu)
        leave = button("Leave", lambda: self._document.set_presenting(False))
        buttons = (self._controls, self._bottles, self._chart, more, leave)
        for each, key in zip(buttons, ("C", "B", "F", "", "Escape"), strict=True):
            each.setToolTip(key)
            each.setCheckable(len(key) == 1)
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the clicker's keys stay with the window
        remote = QFrame(window)
        remote.setProperty("role", "card")
        layout = row(*buttons)
        layout.setContentsMargins(6, 6, 6, 6)
        remote.setLayout(layout)
        remote.hide()
        return remote

    def _follow_mode(self) -> None:
        on, window, dividers = self._document.presenting, self._window, self._panels.dividers
        if on == (self._before is not None):
            return
        state, sizes = self._before or (Qt.WindowState.WindowFullScreen, [0, None, None, None])
        self._before = (window.windowState(), [each.wanted for each in dividers]) if on else None
        screen = window.screen().size()
        room = min(screen.width() / _SCREEN[0], screen.height() / _SCREEN[1])
        self._document.appearance.enlarge(room if on else 1)
        window.menuBar().setVisible(not on)
        self._toolbar.show_way_out(not on)
        for divider, size in zip(dividers, sizes, strict=True):
            divider.wanted = size
        for action in self._own:
            action.setVisible(on)
        for name, keys in KEYS.items():
            usual = self._action(name).shortcuts()[0 if on else len(keys) :]
            self._action(name).setShortcuts([*map(QKeySequence, keys if on else ""), *usual])
        self._show_controls(not on)
        window.setWindowState(state)
        if on:
            window.windowHandle().installEventFilter(self)
            self._show_remote()
        else:
            window.windowHandle().removeEventFilter(self)
            self._remote.hide()
            self._toolbar.buttons["Step"].setFocus()

    # What is on the screen

    @property
    def _parts(self) -> tuple[QWidget, ...]:
        return self._toolbar, self._panels.charts.head, self._panels.charts.timeline

    @property
    def _all_shown(self) -> bool:
        return not any(map(QWidget.isHidden, self._parts))

    def toggle_controls(self) -> None:
        self._show_controls(not self._all_shown)

    def _show_controls(self, shown: bool) -> None:
        finish_typing()
        for part in self._parts:
            part.setVisible(shown)
        self._panels.fit()
        self._take_keys()

    def _opened(self) -> None:
        self._rate = self._document.lesson.rate
        QTimer.singleShot(0, self, self._free_keys)

    def _follow_rate(self) -> None:
        """The class should see a new rate and its verdict. A guide tells of them itself."""
        before, self._rate = self._rate, self._document.lesson.rate
        if self._rate != before and not self._document.aside:
            self._toolbar.show()

    def _bring(self, name: str) -> None:
        for part in self._parts:
            if any(each.accessibleName() == name for each in part.findChildren(QWidget)):
                part.show()

    def _follow_card(self) -> None:
        """With no worked step to show them on, stages would be clicks that do nothing."""
        document = self._document
        if document.presenting and document.staging == self._panels.card_divider.shut:
            document.set_staging(not document.staging)

    # Keys and the mouse

    def _type_rate(self) -> None:
        self._toolbar.show()
        self._toolbar.rate.field.setFocus()
        self._toolbar.rate.field.selectAll()

    def _explain(self) -> None:
        self._toolbar.show()
        QTimer.singleShot(0, self, self._toolbar.rate.verdict.click)  # once it has its place

    def _shift_rate(self, notches: int) -> None:
        """To the next round rate: 0.1, 0.2, 0.5, 1 and so on."""
        lesson = self._document.lesson
        self._toolbar.show()
        if lesson.rule.has_rate:
            index = round_index(max(lesson.rate, limits.SMALLEST_UNIT))
            if notches > 0 or round_number(index) == lesson.rate:
                index += notches
            rate = min(round_number(index), limits.RATE)
            self._document.edit(lesson.but(rate=rate), "Learning rate")

    def _take_keys(self) -> None:
        if self._document.presenting and not self._document.predicting:
            self._window.setFocus()

    def _free_keys(self) -> None:
        """A slider or a button that was clicked would keep the clicker's arrows, or its space."""
        hand = self._document.scene.hand
        in_use = isinstance(QApplication.focusWidget(), QLineEdit) or (hand and not hand.racing)
        if not (in_use or QApplication.activePopupWidget()) and self._window.isActiveWindow():
            self._take_keys()

    def escape(self) -> None:
        """Out of a field first, so that a slip does not end the class."""
        if isinstance(QApplication.focusWidget(), QLineEdit) and not self._document.predicting:
            self._window.setFocus()
        else:
            self._document.set_presenting(False)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove and not QApplication.mouseButtons():
            self._show_remote()
        elif event.type() == QEvent.Type.MouseButtonRelease:
            QTimer.singleShot(0, self, self._free_keys)
        elif event.type() == QEvent.Type.Resize:  # the screen has been filled
            QTimer.singleShot(0, self, self._show_remote)
        elif event.type() == QEvent.Type.ShortcutOverride:  # any key going down
            self._remote.hide()
        return False

    def _show_remote(self) -> None:
        remote, window = self._remote, self._window
        self._controls.setChecked(self._all_shown)
        self._bottles.setText(literal(capital(self._document.lesson.words.bottles[:24])))
        self._bottles.setChecked(not self._panels.side_divider.shut)
        self._chart.setChecked(self._panels.card_divider.shut)
        remote.adjustSize()
        page = self._panels.page  # over the chart, and clear of a guide's buttons
        middle = page.mapTo(window, page.rect().center()).x()
        remote.move(middle - remote.width() // 2, window.height() - remote.height() - 4)
        remote.setVisible(self._document.presenting)
        remote.raise_()
        self._fade.start()

    def _hide_remote(self) -> None:
        if self._remote.underMouse() or QApplication.activePopupWidget():
            self._fade.start()
        else:
            self._remote.hide()
