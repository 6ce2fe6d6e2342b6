"""What a screen reader is told after an action: one message, once things have come to rest.

Orca before version 45 ignores Qt's announcements, but every version reads a new description on
the control that has the focus, and a notification that appears. So on Linux those are used.
"""

import sys
from functools import cache

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAccessibleWidget,
    QApplication,
    QComboBox,
    QTabBar,
    QWidget,
)

_REST = 200  # ms: longer than a key's repeat, and than the reading of a new focus takes to begin
_READABLE = "readable"
# A screen reader's focus is on one of these controls' items, and not on the control.
_HAVE_ITEMS = (QAbstractItemView, QTabBar, QComboBox)


class _Notification(QWidget):
    """Takes no room, and is there only to be read out as it appears."""

    def __init__(self, window: QWidget) -> None:
        _register()
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFixedSize(1, 1)


def _interface(name: str, widget: QObject) -> QAccessibleInterface | None:
    if isinstance(widget, _Notification):
        return QAccessibleWidget(widget, QAccessible.Role.Notification)
    if isinstance(widget, QWidget) and widget.property(_READABLE):
        return QAccessibleWidget(widget)
    return None


@cache
def _register() -> None:
    QAccessible.installFactory(_interface)


def make_readable(label: QWidget, name: str) -> None:
    """Make a label a Tab stop whose description is read, which Orca does for no plain label."""
    _register()
    label.setProperty(_READABLE, True)
    label.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    label.setAccessibleName(name)


class Speaker(QObject):
    """One for each window."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._waiting: dict[int, str] = {}  # the latest message of each source
        self._held = False
        self._lent: tuple[QWidget, str] | None = None  # a control whose description is ours
        self._blank = ""  # what that control had
        # A control that Orca is still introducing would have its description read twice.
        self._just_focused = QTimer(self, singleShot=True, interval=3 * _REST)
        self._notification: _Notification | None = None
        self._timer = QTimer(self, singleShot=True, interval=_REST)
        self._timer.timeout.connect(self._speak)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._give_back)

    @classmethod
    def of(cls, widget: QWidget) -> "Speaker":
        window = widget.window()
        found = window.findChild(cls, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return found or cls(window)

    def say(self, source: QWidget, text: str) -> None:
        """An empty text takes back what the source was about to say."""
        self._waiting[id(source)] = text.strip()
        self._timer.start()

    def hold(self, held: bool) -> None:
        """While a run plays, steps come faster than speech: only the last is said."""
        self._held = held
        self._timer.start()

    def _speak(self) -> None:
        if self._held:
            return
        messages = filter(None, dict.fromkeys(self._waiting.values()))
        text = " ".join(each if each[-1] in ".?!" else f"{each}." for each in messages)
        self._waiting.clear()
        if not text:
            return
        if sys.platform.startswith("linux"):
            self._speak_to_orca(text)
        else:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window, text))

    def _speak_to_orca(self, text: str) -> None:
        focus = QApplication.focusWidget()
        if focus and not isinstance(focus, _HAVE_ITEMS) and not self._just_focused.isActive():
            described = focus.accessibleDescription()
            if not described.strip():
                self._blank = described
            if not described.strip() or self._lent == (focus, described):
                # The same description twice would not count as a change.
                text = f"{text} " if text == described else text
                self._lent = focus, text
                focus.setAccessibleDescription(text)
                return
        # Orca puts the word "notification" first, so this is the second choice.
        if self._notification:
            self._notification.deleteLater()
        self._notification = _Notification(self._window)
        self._notification.setAccessibleName(text)
        self._notification.show()

    def _give_back(self, old: QWidget | None) -> None:
        if old and self._lent == (old, old.accessibleDescription()):
            old.setAccessibleDescription(self._blank)
        self._lent = None
        self._just_focused.start()


def hold_speech(widget: QWidget, held: bool) -> None:
    if QAccessible.isActive():
        Speaker.of(widget).hold(held)
