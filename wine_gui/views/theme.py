"""Colours and the typeface, shared by the window and every export."""

from dataclasses import dataclass, replace
from functools import cache

from PySide6.QtGui import QColor, QFont, QFontDatabase

from wine_gui.model.lesson import Lesson
from wine_gui.resources import resource

FAMILY = "Inter"


@dataclass(frozen=True)
class Theme:
    name: str
    page: str
    card: str
    ink: str
    quiet: str  # text of second rank
    grid: str
    edge: str
    accent: str
    on_accent: str
    chosen: str  # the ground of a selected row
    good: str
    warn: str
    bad: str
    unseen: str  # bottles that the rule never learns from
    traits: tuple[str, ...]

    def trait(self, lesson: Lesson, trait: int) -> str:
        """A base price is neutral, so that adding one leaves the other colours alone."""
        index = trait - lesson.base_price
        return self.quiet if index < 0 else self.traits[index % len(self.traits)]

    def apart(self, inks: list[str]) -> list[str]:
        """For lines on one chart, since traits' colours repeat: a repeat gets one that none has."""
        spare = (ink for ink in self.traits if ink not in inks)
        return [next(spare) if ink in inks[:index] else ink for index, ink in enumerate(inks)]

    def tint(self, colour: str, strength: float = 0.09) -> str:
        """A wash of a colour, as a ground for text."""
        return _mix(self.card, colour, strength)


@cache
def _mix(ground: str, colour: str, strength: float) -> str:
    under, over = bytes.fromhex(ground[1:]), bytes.fromhex(colour[1:])
    mixed = (round(a + (b - a) * strength) for a, b in zip(under, over, strict=True))
    return "#" + bytes(mixed).hex()


LIGHT = Theme(
    "light",
    page="#f5f4f0",
    card="#ffffff",
    ink="#1f2430",
    quiet="#5d6577",
    grid="#ebe9e4",
    edge="#cbc7be",
    accent="#1f3a5f",
    on_accent="#ffffff",
    chosen="#e9eff8",
    good="#1b6040",
    warn="#7d5200",
    bad="#b02a20",
    unseen="#a85400",
    traits=("#8f1638", "#00736a", "#5847c4", "#a85400", "#0b62a4", "#a32d8c", "#55660a", "#4a3526"),
)
DARK = Theme(
    "dark",
    page="#14171d",
    card="#1e222b",
    ink="#eef0f4",
    quiet="#a6aebe",
    grid="#30363f",
    edge="#59616f",
    accent="#a5c6f5",
    on_accent="#10141b",
    chosen="#29344a",
    good="#7fd6a8",
    warn="#f0c36a",
    bad="#ff978c",
    unseen="#ffbd59",
    traits=("#ff86a0", "#55dcc8", "#aa9eff", "#ffbd59", "#74c0fa", "#f5a3e4", "#c2d868", "#dcc5b0"),
)
CONTRAST = replace(
    DARK,
    name="high contrast",
    page="#000000",
    card="#000000",
    ink="#ffffff",
    quiet="#dddddd",
    grid="#555555",
    edge="#ffffff",
    accent="#ffe14d",
    on_accent="#000000",
    chosen="#262626",
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK, CONTRAST)}


@cache
def colour(name: str, alpha: int = 255) -> QColor:
    made = QColor(name)
    made.setAlpha(alpha)
    return made


@cache
def _load_typeface() -> None:
    for weight in ("Regular", "SemiBold"):
        QFontDatabase.addApplicationFont(str(resource("fonts", f"Inter-{weight}.otf")))


@cache
def font(size: int, bold: bool = False) -> QFont:
    """Unhinted, so that text is equally wide at every resolution and in every format."""
    _load_typeface()
    made = QFont(FAMILY)
    made.setPixelSize(size)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made
