"""The dialogs for a picture, a sequence and an animation, each with a preview."""

from dataclasses import replace

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from wine_gui import limits
from wine_gui.export import animation
from wine_gui.export.choices import PICTURES, SIZE
from wine_gui.export.layout import Look, describe, draw, footnote_lines
from wine_gui.export.sequence import Stretch
from wine_gui.model.lesson import capital
from wine_gui.refusal import Refusal
from wine_gui.teaching.working import Stage, place
from wine_gui.views.scene import Scene
from wine_gui.views.theme import THEMES, colour
from wine_gui.views.view import CHARTS, chart_title
from wine_gui.window.dialogs.export_form import Form
from wine_gui.window.state.jobs import wait_for

_SIZES = {
    "16:9, 720p": (1280, 720),
    "16:9, 1080p": SIZE,
    "16:9, 4K": (3840, 2160),
    "16:9, 8K": (7680, 4320),
    "4:3": (1920, 1440),
    "4:3, large": (3840, 2880),
}
_CUSTOM = "Custom"


class Preview(QWidget):
    """Draws with the export's own code, at the size there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(384, 216)
        self._shown: tuple[Scene, Look, int] | None = None

    def sizeHint(self) -> QSize:
        return QSize(704, 396)

    def present(self, scene: Scene, look: Look) -> None:
        self._shown = scene, look, footnote_lines([scene], look)
        self.setAccessibleDescription(describe(scene, look))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        look = self._shown[1]
        size = look.page.scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        page = QRectF(0, 0, size.width(), size.height())
        with QPainter(self) as painter:
            painter.translate(
                (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
            )
            painter.setClipRect(page)
            if look.transparent:  # the usual chequers, in shades that suit the ink
                chequers = QBrush(colour(look.theme.grid), Qt.BrushStyle.Dense4Pattern)
                chequers.setTransform(QTransform.fromScale(8, 8))
                painter.fillRect(page, colour(look.theme.card))
                painter.setRenderHint(QPainter.RenderHint.NonCosmeticBrushPatterns)
                painter.fillRect(page, chequers)
            painter.save()
            painter.scale(*[size.width() / look.page.width()] * 2)
            draw(painter, *self._shown)
            painter.restore()
            painter.setPen(self.palette().mid().color())
            painter.drawRect(page.adjusted(0, 0, -1, -1))


class LookDialog(Form):
    """What pictures, sequences and animations all ask."""

    def __init__(self, parent: QWidget, kind: str, scene: Scene, chart: str) -> None:
        super().__init__(parent, kind)
        self.scene, self._chart, self._parent = scene, chart, parent
        charts = {name: chart_title(name, scene.lesson) for name in CHARTS}
        slide = {"slide": f"Slide: step and {charts[chart].lower()}", "step": "Worked step"}
        self._view = self.choice("Show", slide | charts)
        self._title = self.line("Title", limits.NAME_LENGTH)
        self._title.setPlaceholderText("None")
        self._preset = self.choice("Size", {name: name for name in (*_SIZES, _CUSTOM)}, keep=False)
        self._width, self._height = self.number("Width", SIZE[0]), self.number("Height", SIZE[1])
        self._theme = self.choice("Colours", {name: capital(name) for name in THEMES})
        self.preview = Preview()
        self.beside.addWidget(self.preview, 1)
        self._size_typed()
        self._preset.currentTextChanged.connect(self._size_picked)
        for side in (self._width, self._height):
            side.entered.connect(self._size_typed)

    def _size(self) -> tuple[int, int]:
        return int(self._width.value), int(self._height.value)

    def _size_typed(self) -> None:
        named = (name for name, size in _SIZES.items() if size == self._size())
        self._preset.blockSignals(True)
        self._preset.setCurrentText(next(named, _CUSTOM))
        self._preset.blockSignals(False)

    def _size_picked(self, name: str) -> None:
        if name in _SIZES:
            self._width.set_value(_SIZES[name][0])
            self._height.set_value(_SIZES[name][1])
            self.refresh()

    def look(self) -> Look:
        theme = THEMES[self._theme.currentData()]
        view, title = self._view.currentData(), self._title.text()
        return Look(view, self._size(), theme, title=title, chart=self._chart)

    def show_preview(self, **changes: object) -> None:
        look = self.look()
        if "rate" in look.views and self.scene.trials is None:
            owner = self if self.isVisible() else self._parent
            tried = wait_for(owner, "Trying learning rates…", self.scene.with_rates)
            if tried is None:
                raise Refusal("Trying the learning rates was cancelled. Choose what to show.")
            self.scene = tried
        self.preview.present(self.scene.but(**changes), look)

    def show_end(self, position: int) -> None:
        self.show_preview(position=position, stage=Stage.NEW_WEIGHT, zoom=None)


class PictureDialog(LookDialog):
    def __init__(self, parent: QWidget, scene: Scene, chart: str, kind: str = "picture") -> None:
        super().__init__(parent, kind, scene, chart)
        self._transparent = self.tick("Transparent background")
        self._format = self.choice("Format", {suffix: suffix[1:].upper() for suffix in PICTURES})

    @property
    def suffix(self) -> str:
        return str(self._format.currentData())

    def look(self) -> Look:
        return replace(super().look(), transparent=self._transparent.isChecked())

    def sum_up(self) -> str:
        self.show_preview()
        if self.suffix == ".png":
            return "{:,} × {:,} pixels.".format(*self._size())
        return "Real text and vector lines, sharp at any size."


class SequenceDialog(PictureDialog):
    def __init__(self, parent: QWidget, scene: Scene, chart: str) -> None:
        super().__init__(parent, scene, chart, "sequence")
        # The range belongs to the lesson, so it is not remembered.
        self._every = self.choice("Count in", {"step": "Steps", "round": "Rounds"}, keep=False)
        self._first = self.number("From", 0, keep=False)
        self._last = self.number("To", min(scene.run.count, scene.run.end, 24), keep=False)
        self._stages = self.tick("A picture for each stage")
        self._stages.setToolTip("Guess, error, change, new weight")

    def stretch(self) -> Stretch:
        first, last = int(self._first.value), int(self._last.value)
        return Stretch(first, last, self._every.currentData(), self._stages.isChecked())

    def sum_up(self) -> str:
        frames = self.stretch().frames(self.scene.run)
        self.show_end(frames[-1][0])
        unit = "page" if self.suffix == ".pdf" else "numbered file"
        plural = "s" * (len(frames) > 1)
        return f"{len(frames):,} {unit}{plural}, with the same axes throughout. This is the last."


class AnimationDialog(LookDialog):
    def __init__(self, parent: QWidget, scene: Scene, chart: str) -> None:
        super().__init__(parent, "animation", scene, chart)
        self._rounds = self.number("Rounds", scene.lesson.rounds, keep=False)

    def rounds(self) -> int:
        return int(self._rounds.value)

    def sum_up(self) -> str:
        lesson = self.scene.lesson
        animation.check(self.look())
        if not 1 <= self._rounds.value <= lesson.rounds:
            raise Refusal(f"Rounds must be from 1 to the run's {lesson.rounds:,}.")
        last = min(self.rounds() * self.scene.run.count, self.scene.run.end)
        self.show_end(last)
        seconds = sum(time for _, time in animation.storyboard(self.scene, last)) / 1000
        return f"A looping GIF of {seconds:.0f} seconds. It ends here, at {place(lesson, last)}."
