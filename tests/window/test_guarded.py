"""An exception that leaves an event handler can crash PySide, so every handler is guarded."""

import pkgutil
import re
from importlib import import_module

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

import wine_gui.window
from wine_gui.window.widgets.controls import guarded


def descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


def test_every_event_handler_is_guarded():
    for module in pkgutil.walk_packages(wine_gui.window.__path__, "wine_gui.window."):
        import_module(module.name)
    handlers = {
        f"{kind.__qualname__}.{name}": method
        for kind in descendants(QObject)
        if kind.__module__.startswith("wine_gui.window.")
        for name, method in vars(kind).items()
        if re.fullmatch(r"event|eventFilter|\w+Event", name)
    }
    guard = guarded(print).__code__
    assert len(handlers) > 30
    assert [name for name, method in handlers.items() if method.__code__ is not guard] == []


def test_a_handlers_exception_reaches_the_hook_and_no_further(qtbot):
    class Faulty(QObject):
        @guarded
        def event(self, event):
            raise ZeroDivisionError

    with qtbot.capture_exceptions() as raised:
        assert not QApplication.sendEvent(Faulty(), QEvent(QEvent.Type.User))
    assert [kind for kind, _, _ in raised] == [ZeroDivisionError]
