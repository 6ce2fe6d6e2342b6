"""A sum in several colours, broken into lines only between its terms."""

from typing import NamedTuple

from wine_gui.views.canvas import width


class Piece(NamedTuple):
    text: str
    ink: str
    bold: bool


def flow(pieces: list[Piece], room: float, size: int) -> list[tuple[float, int]]:
    """Where each piece starts, and on which line."""
    places, x, line = [], 0.0, 0
    for text, _, bold in pieces:
        wide = width(text, size, bold)
        if x and x + wide > room:
            x, line = 0.0, line + 1
        places.append((x, line))
        x += wide + size * 0.3
    return places
