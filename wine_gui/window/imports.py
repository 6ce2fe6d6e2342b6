"""Makes the window's modules quicker to import. Call it before any other that uses Qt."""

import builtins


def skip_feature_checks() -> None:
    """PySide reads the source of every module imported after it, looking for `__feature__`.

    Nothing here uses that, and it is a fourteenth of the time to the first paint.
    """
    import PySide6.QtCore  # noqa: F401 (which installs the check)

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
