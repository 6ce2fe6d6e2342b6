"""What an export can be asked for. Free of Qt, so that the command line's help is quick."""

from wine_gui import limits
from wine_gui.refusal import Refusal

SIZE = (1920, 1080)
PICTURES = (".png", ".svg", ".pdf")
VIEWS = ("slide", "step", "weights", "error", "bottles", "rate", "landscape", "network")
PAPERS = ("a4", "letter")
SMALLEST_SIDE = 16


def check_size(size: tuple[int, int]) -> None:
    named = f"A picture of {size[0]:,} × {size[1]:,}"
    if max(size) > limits.PICTURE_SIDE:
        raise Refusal(f"{named} is past the limit of {limits.PICTURE_SIDE:,} pixels a side.")
    if min(size) < SMALLEST_SIDE:
        raise Refusal(f"{named} is too small: it needs {SMALLEST_SIDE} pixels a side.")
