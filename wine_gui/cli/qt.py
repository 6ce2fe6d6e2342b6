"""Imports Qt and pyqtgraph without two slow habits of theirs. Call it before anything else does."""

import builtins
import sys


def load_qt() -> None:
    from PySide6 import QtCore, QtGui, QtWidgets

    # PySide reads the source of every module imported after it, looking for `__feature__`, which
    # nothing here uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

    # PySide builds a class when it is first named, and pyqtgraph names every one, to copy it into
    # modules of its own. So it is given Qt's modules as those, with nothing listed to copy.
    listings = {module: module.__dir__ for module in (QtCore, QtGui, QtWidgets)}
    for module in listings:
        sys.modules.setdefault(module.__name__.replace("PySide6", "pyqtgraph.Qt"), module)
        vars(module)["__dir__"] = list
    try:
        import pyqtgraph  # noqa: F401
    finally:
        for module, listing in listings.items():
            vars(module)["__dir__"] = listing
