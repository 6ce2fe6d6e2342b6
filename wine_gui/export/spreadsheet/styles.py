"""How the spreadsheet's cells look."""

from math import isfinite
from typing import Any

from wine_gui.model.lesson import Lesson
from wine_gui.teaching.numbers import DIGITS, cent_places, places_for, weight_places
from wine_gui.views.theme import LIGHT

_YELLOW = "#fff6cc"


def stored(value: float) -> float | str:
    """A formula's result, as previews show it."""
    return value if isfinite(value) else "#NUM!"


def _pattern(places: int) -> str:
    """One section only: in a pattern with conditions, LibreOffice drops the minus sign."""
    return f"#,##0.{'0' * min(places, 12)}" if places else "#,##0"


class Styles:
    def __init__(self, book: Any, lesson: Lesson) -> None:
        self._book = book
        size = max(lesson.bottles.largest_price, float(abs(lesson.start).max()), 1)
        huge = self._huge = min(10 ** (len(f"{size:.0f}") + 3), 1e15)
        cents = 0 if size >= 1e5 else cent_places(lesson)
        self.number_width = max(11, len(f"{-huge / 10:,.{cents}f}"))
        self.title = self._style(bold=True, font_size=16, font_color=LIGHT.accent)
        self.bold = self._style(bold=True)
        self.quiet = self._style(font_color=LIGHT.quiet)
        self.count = self._style(font_color=LIGHT.quiet, align="center")
        self.input = self._style(bg_color=_YELLOW, border=1, border_color=LIGHT.edge)
        self.amount = self._style(num_format=_pattern(cents))
        self.result = self._style(num_format=_pattern(cents), bold=True)
        self.unit = self._style(num_format="General")
        self.band = self._style(
            bold=True, font_color=LIGHT.on_accent, bg_color=LIGHT.accent, align="right"
        )
        self.count_head = self._head(LIGHT.ink, "center")
        self.left_head, self.head = self._head(LIGHT.ink, "left"), self._head(LIGHT.ink)
        self.heads, self.changes, self.weights = [], [], []
        for trait in range(len(lesson.traits)):
            colour = LIGHT.trait(lesson, trait)
            places = weight_places(lesson, trait) - cent_places(lesson) + cents
            self.heads.append(self._head(colour))
            self.changes.append(self._style(num_format=_pattern(places + 1)))
            self.weights.append(self._style(num_format=_pattern(places), font_color=colour))

    def about(self, value: float) -> Any:
        """For a number of this size, which no cent measures."""
        places = places_for(value, DIGITS - 1) if isfinite(value) else 0
        return self._style(num_format=_pattern(max(places, 0)))

    def shorten_huge(self, sheet: Any, top: int, left: int, bottom: int, right: int) -> None:
        """A run that blows up gets powers of ten, which fit a column where its digits would not."""
        beyond = {"criteria": "not between", "minimum": -self._huge, "maximum": self._huge}
        look = {"type": "cell", "format": self._style(num_format="0.00E+00")}
        sheet.conditional_format(top, left, bottom, right, beyond | look)

    def _style(self, **properties: object) -> Any:
        return self._book.add_format(properties)

    def _head(self, colour: str, align: str = "right") -> Any:
        return self._style(
            bold=True, font_color=colour, align=align, valign="bottom", text_wrap=True, bottom=1
        )

    def head_height(self, texts: list[str]) -> float:
        """Points. Not every program makes a row taller for its wrapped text."""
        lines = max(len(text) // (self.number_width - 2) + 1 for text in texts)
        return 15 * min(lines, 6) + 3
