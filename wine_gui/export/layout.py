"""Where the title, the views and the footnote go on a picture, in logical pixels."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from wine_gui.export.choices import SIZE, check_size
from wine_gui.model.values import tidy
from wine_gui.progress import Progress, unwatched
from wine_gui.view_table import VIEW_KINDS
from wine_gui.views.canvas import SMALL, Canvas, width, wrap
from wine_gui.views.recording import Recording
from wine_gui.views.scene import Scene
from wine_gui.views.step import natural_height
from wine_gui.views.theme import LIGHT, Theme
from wine_gui.views.view import view

_WIDE, _HIGH = 960, 540  # so that the views' 12 px text is 24 px at 1080p
_SIDE, _EDGE, _GAP = 24, 10, 8
_TITLE, _LINE = 38, 15
_LEAST = 200  # the height that every view can count on


@dataclass(frozen=True)
class Look:
    view: str = "slide"  # the worked step above `chart`; or "step", or a chart alone
    size: tuple[int, int] = SIZE
    theme: Theme = LIGHT
    transparent: bool = False
    title: str = ""
    chart: str = "weights"

    def __post_init__(self) -> None:
        check_size(self.size)
        object.__setattr__(self, "title", tidy(self.title))

    @property
    def views(self) -> tuple[str, ...]:
        return ("step", self.chart) if self.view == "slide" else (self.view,)

    @property
    def needs_rates(self) -> bool:
        return any(VIEW_KINDS[name].needs_rates for name in self.views)

    @property
    def page(self) -> QSizeF:
        """The logical size. It depends on the shape alone, and so does the layout."""
        scale = min(self.size[0] / _WIDE, self.size[1] / _HIGH)
        return QSizeF(round(self.size[0] / scale, 6), round(self.size[1] / scale, 6))


def prepared(scene: Scene, look: Look, progress: Progress = unwatched) -> Scene:
    """With whatever the look's views need that takes time to work out."""
    return scene.with_rates(progress) if look.needs_rates else scene


def describe(scene: Scene, look: Look) -> str:
    names = (_card(scene), look.chart) if look.view == "slide" else look.views
    return "\n".join(view(name).describe(scene) for name in names)


def _card(scene: Scene) -> str:
    """What stands above a slide's chart: the same as in the window."""
    if scene.hand and (scene.hand.racing or not scene.position):
        return "by-hand"
    return "learned" if scene.shows_learned else "step"


def footnote_lines(scenes: Iterable[Scene], look: Look) -> int:
    """The room that any of the scenes needs for names in full, found by drawing it unseen."""
    lines = 0
    for scene in scenes:
        while True:  # a footnote takes room, which may cut more names
            canvas = Recording(look.theme)
            _draw_views(canvas, scene, look, lines)
            needed = len(_footnote(canvas.shortened, look))
            if needed <= lines:
                break
            lines = needed
    return lines


def draw(painter: QPainter, scene: Scene, look: Look, lines: int) -> None:
    """Fill the look's page, keeping so many lines for the footnote."""
    if not look.transparent:
        painter.fillRect(
            QRectF(-1, -1, look.page.width() + 2, look.page.height() + 2), look.theme.card
        )
    canvas = Canvas(painter, look.theme)
    body = _draw_views(canvas, scene, look, lines)
    for index, line in enumerate(_footnote(canvas.shortened, look)):
        y = body.bottom() + _LINE * (index + 0.7)
        canvas.text(body.left(), y, line, SMALL, look.theme.quiet)


def _body(look: Look) -> QRectF:
    """What the margins and the title leave. A very long strip is used only in its middle."""
    page = look.page
    wide, high = min(page.width(), 4 * _WIDE), min(page.height(), 4 * _HIGH)
    body = QRectF((page.width() - wide) / 2, (page.height() - high) / 2, wide, high)
    return body.adjusted(_SIDE, _EDGE + (_TITLE if look.title else 0), -_SIDE, -_EDGE)


def _draw_views(canvas: Canvas, scene: Scene, look: Look, lines: int) -> QRectF:
    body = _body(look).adjusted(0, 0, 0, -_LINE * lines)
    left, top, wide, high = body.left(), body.top(), body.width(), body.height()
    if look.title:
        heading = QRectF(left, top - _TITLE, wide, _TITLE)
        canvas.paragraph(heading, look.title, 24, look.theme.accent, True)
    if look.view == "slide":
        share = 1 if scene.textbook else 0.55  # the band needs all that the chart can spare
        tall = natural_height(scene.lesson, 12, scene.textbook)
        step = min(tall, max(high * share, _LEAST), high - _GAP - _LEAST)
        view(_card(scene)).draw(canvas, QRectF(left, top, wide, step), scene)
        view(look.chart).draw(canvas, body.adjusted(0, step + _GAP, 0, 0), scene)
    elif not VIEW_KINDS[look.view].is_chart:
        tall = natural_height(scene.lesson, 40, scene.textbook and look.view == "step")
        step = min(high, tall * 1.2)
        view(look.view).draw(canvas, QRectF(left, top + (high - step) / 2, wide, step), scene)
    else:
        view(look.view).draw(canvas, body.adjusted(0, _GAP, 0, 0), scene)
    return body


def _footnote(shortened: list[str], look: Look) -> list[str]:
    """The cut texts in full, each on one line if it can be, as far as the views can spare room."""
    # Shortest first, so that a long sentence cannot crowd out the names.
    body, names = _body(look), sorted(dict.fromkeys(shortened), key=len)
    most = int((body.height() - (_LEAST + _GAP) * len(look.views) + _GAP) // _LINE)
    for kept in range(min(len(names), 6 * most), 0, -1):
        lines = ["In full:"]
        more = [f"and {len(names) - kept} more"] if kept < len(names) else []
        for index, name in enumerate(names[:kept] + more):
            longer = f"{lines[-1]}{' · ' if index else ' '}{name}"
            if width(longer, SMALL) <= body.width():
                lines[-1] = longer
            else:
                lines += wrap(name, body.width(), SMALL)
        if len(lines) <= most:
            return lines
    return []
