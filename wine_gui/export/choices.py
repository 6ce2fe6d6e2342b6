"""What an export can be asked for. Free of Qt, so that the command line's help is quick."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from wine_gui import limits
from wine_gui.refusal import Refusal
from wine_gui.view_table import VIEW_KINDS

if TYPE_CHECKING:
    from PySide6.QtGui import QImage

    from wine_gui.export.layout import Look
    from wine_gui.export.sequence import Stretch

SIZE = (1920, 1080)
PICTURES = (".png", ".svg", ".pdf")
VIEWS = ("slide", *VIEW_KINDS)
PAPERS = {"a4": "A4", "letter": "Letter"}  # as Qt and people name them
SMALLEST_SIDE = 16


@dataclass(frozen=True)
class Asked:
    """The choices made for one export. Each format reads those that it has a use for."""

    look: "Look | None" = None
    stretch: "Stretch | None" = None  # makes a picture a sequence
    last: int | None = None  # the position at which an animation ends, if not the run's last
    window: "QImage | None" = None  # as it stood when the export was asked for
    every: Literal["step", "round"] = "step"
    guide: str = ""  # a name or a file
    versions: int = 1
    seed: int = 0
    paper: str = ""  # without one, the usual paper


def usual_paper() -> str:
    """What this computer's region prints on."""
    from PySide6.QtCore import QLocale

    letter = (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    return "letter" if QLocale().territory() in letter else "a4"


def check_size(size: tuple[int, int]) -> None:
    named = f"A picture of {size[0]:,} × {size[1]:,}"
    if max(size) > limits.PICTURE_SIDE:
        raise Refusal(f"{named} is past the limit of {limits.PICTURE_SIDE:,} pixels a side.")
    if min(size) < SMALLEST_SIDE:
        raise Refusal(f"{named} is too small: it needs {SMALLEST_SIDE} pixels a side.")
