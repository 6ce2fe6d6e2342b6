"""What a screen reader is told after an action: one message, once things have come to rest.

Orca before version 45 ignores Qt's announcements, but every version reads a new description on
the control that has the focus, and a notification that appears. So on Linux those are used.
"""

import sys
from functools import cache
from typing import cast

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
from shiboken6 import isValid

_FOR_ORCA = sys.platform.startswith("linux")
_REST = 200  # ms: longer than a key's repeat
# ms after the focus moves. A description that changed sooner would be read twice.
_INTRODUCTION = 700
_READABLE = "readable"
# A screen reader's focus is on one of these controls' items, and not on the control.
_HAVE_ITEMS = (QAbstractItemView, QTabBar, QComboBox)


class _Notification(QWidget):
    """Takes no room, and is there only to be read out as it appears."""

    def __init__(self, window: QWidget, text: str) -> None:
        _register()
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFixedSize(1, 1)
        self.setAccessibleName(text)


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
    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._waiting: dict[QWidget, str] = {}  # the latest message of each source
        self._held = False
        # A control whose description is ours for now: what it says, and what it said before.
        self._lent: tuple[QWidget, str, str] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._speak)
        self._introducing = QTimer(self, singleShot=True, interval=_INTRODUCTION)
        self._introducing.timeout.connect(self._give_back)
        application.focusChanged.connect(lambda: self._introducing.start())

    def say(self, source: QWidget, text: str) -> None:
        """An empty text takes back what the source was about to say."""
        self._waiting[source] = text.strip()
        self._timer.start(_REST)

    def hold(self, held: bool) -> None:
        """While a run plays, steps come faster than speech: only the last is said."""
        self._held = held
        self._timer.start(_REST)

    def _speak(self) -> None:
        if self._held:
            return
        if self._introducing.isActive():
            self._timer.start(self._introducing.remainingTime() + 1)
            return
        # What has been closed or covered since has nothing more to say.
        shown = (text for by, text in self._waiting.items() if isValid(by) and by.isVisible())
        messages = filter(None, dict.fromkeys(shown))
        text = " ".join(each if each[-1] in ".?!" else f"{each}." for each in messages)
        self._waiting.clear()
        window, focus = QApplication.activeWindow(), QApplication.focusWidget()
        if not (text and window):
            return
        if not _FOR_ORCA:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(window, text))
        elif focus and not isinstance(focus, _HAVE_ITEMS):
            self._describe(focus, text)
        else:  # second best: Orca says "notification" first, and drops one when it is busy
            for old in window.findChildren(_Notification):
                old.deleteLater()
            _Notification(window, text).show()

    def _describe(self, focus: QWidget, text: str) -> None:
        now = own = focus.accessibleDescription()
        if self._lent and self._lent[:2] == (focus, now):
            own = self._lent[2]
        if text == now:  # the same description twice would not count as a change
            text += " "
        self._lent = focus, text, own
        focus.setAccessibleDescription(text)

    def _give_back(self) -> None:
        """Not as the focus leaves, since Orca would then read the old description too."""
        if self._lent:
            control, text, own = self._lent
            if isValid(control) and control.accessibleDescription() == text:
                control.setAccessibleDescription(own)
        self._lent = None


@cache
def speaker() -> Speaker:
    return Speaker(cast(QApplication, QApplication.instance()))
