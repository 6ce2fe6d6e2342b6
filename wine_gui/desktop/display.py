"""Say in words why no window can open. Qt itself aborts, where Python cannot catch it."""

import ctypes
import os
import sys

from wine_gui import system_libraries
from wine_gui.refusal import Refusal

_WITHOUT = "The trace, verdict, export and worksheet commands work without one."


def check_display() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM") or "xcb"
    if sys.platform != "linux" or not platform.startswith(("xcb", "wayland")):
        return
    if system_libraries.on_wayland():
        _require(system_libraries.DRAWING)
        return
    display = os.environ.get("DISPLAY")
    if not display:
        raise Refusal(f"There is no display for the window: DISPLAY is not set. {_WITHOUT}")
    _require(system_libraries.DRAWING | system_libraries.X11)
    if not _answers():
        raise Refusal(
            f"There is no display for the window: {display!r} does not answer. {_WITHOUT}"
        )


def _require(libraries: dict[str, str]) -> None:
    if missing := system_libraries.missing_libraries(libraries):
        raise Refusal(system_libraries.advice(missing))


def _answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets when its last client leaves, just as Qt would be connecting.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
