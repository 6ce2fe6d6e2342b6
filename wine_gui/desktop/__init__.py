"""The app's place on the computer: its launcher, and the display it needs. Knows no Qt."""

from wine_gui.desktop.display import check_display
from wine_gui.desktop.launcher import install

__all__ = ["check_display", "install"]
