"""Cut, Copy, Paste and Select All, without which macOS's file dialogs have no such keys.

Qt hands a key to a native dialog only through a menu item with exactly one of these names.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

_Key = QKeySequence.StandardKey
_ITEMS = {"Cut": _Key.Cut, "Copy": _Key.Copy, "Paste": _Key.Paste, "Select All": _Key.SelectAll}


def add_clipboard_items(menu: QMenu, paste_elsewhere: Callable[[], object]) -> None:
    """Each goes to the control that has the focus; a paste that none takes goes elsewhere."""

    def act(key: QKeySequence.StandardKey) -> None:
        if not _taken(key) and key == _Key.Paste:
            paste_elsewhere()

    for name, key in _ITEMS.items():
        menu.addAction(name, QKeySequence(key), partial(act, key))


def _taken(key: QKeySequence.StandardKey) -> bool:
    keys, widget = QKeySequence(key)[0], QApplication.focusWidget()  # type: ignore[index]
    press = QKeyEvent(QEvent.Type.KeyPress, keys.key(), keys.keyboardModifiers())
    # Sent through the application, the press would only set the menu item off again.
    return widget is not None and widget.event(press) and press.isAccepted()
