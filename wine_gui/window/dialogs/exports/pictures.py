"""The dialog for a picture, a sequence, an animation or the whole window, with a preview."""

from typing import Any

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from wine_gui import limits
from wine_gui.export import animation, formats
from wine_gui.export.choices import PICTURES, SIZE, Asked
from wine_gui.export.layout import Look
from wine_gui.export.sequence import Stretch
from wine_gui.model.lesson import capital
from wine_gui.model.line import line_traits
from wine_gui.refusal import Refusal
from wine_gui.teaching.working import Stage, place
from wine_gui.view_table import VIEW_KINDS
from wine_gui.views.plots.line_layout import trait_of
from wine_gui.views.scene import Scene
from wine_gui.views.theme import THEMES
from wine_gui.views.view import chart_title
from wine_gui.window.dialogs.exports.form import Form, Order
from wine_gui.window.dialogs.exports.preview import Preview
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
_TICKS = {
    "best_fit": "Best fit",
    "log_error": "Log axis",
    "textbook": "The textbook’s way",
    "r_squared": "R²",
}
_KINDS = {
    "picture": "One picture",
    "sequence": "A sequence of pictures",
    "animation": "An animation",
    "window": "The whole window",
}


class PictureDialog(Form):
    def __init__(self, parent: QWidget, scene: Scene, chart: str, window: QImage) -> None:
        super().__init__(parent, "picture")
        self._scene, self._chart, self._parent, self._grab = scene, chart, parent, window
        self._kind = self.choice("Make", _KINDS)
        views = {name: chart_title(name, scene.lesson) for name in VIEW_KINDS}
        slide = {"slide": f"Slide: step and {views[chart].lower()}"}
        self._view = self.choice("Show", slide | views)
        # These belong to the lesson, or start as the window has them, so none is remembered.
        self._at_end = self.tick("At the end of the run", keep=False)
        traits = {str(trait): scene.lesson.traits[trait] for trait in line_traits(scene.lesson)}
        across = str(trait_of(scene)) if traits else ""
        self._across = self.choice("Trait across", traits, across, keep=False)
        self._ticks = {
            name: self.tick(_TICKS[name], getattr(scene, name), keep=False)
            for name in formats.TICKS
        }
        self._every = self.choice("Count in", {"step": "Steps", "round": "Rounds"}, keep=False)
        self._first = self.number("From", 0, keep=False)
        self._last = self.number("To", min(scene.run.count, scene.run.end, 24), keep=False)
        self._stages = self.tick("A picture for each stage")
        self._stages.setToolTip("Guess, error, change, new weight")
        self._rounds = self.number("Rounds", scene.lesson.rounds, keep=False)
        self._title = self.line("Title", limits.NAME_LENGTH)
        self._title.setPlaceholderText("None")
        self._preset = self.choice("Size", {name: name for name in (*_SIZES, _CUSTOM)}, keep=False)
        self._width, self._height = self.number("Width", SIZE[0]), self.number("Height", SIZE[1])
        self._theme = self.choice("Colours", {name: capital(name) for name in THEMES})
        self._transparent = self.tick("Transparent background")
        self._format = self.choice("Format", {suffix: suffix[1:].upper() for suffix in PICTURES})
        self.preview = Preview()
        self.beside.addWidget(self.preview, 1)
        self._size_typed()
        self._preset.currentTextChanged.connect(self._size_picked)
        for side in (self._width, self._height):
            side.entered.connect(self._size_typed)

    def order(self) -> Order:
        kind = self._kind.currentData()
        if kind == "window":
            return Order(kind, formats.named(kind))
        look, view = self._look(), self._view_changes()
        if kind == "animation":
            return Order(kind, formats.named(kind), Asked(look, last=self._animation_end()), view)
        still = formats.BY_SUFFIX[self._format.currentData()]
        if kind == "sequence":
            return Order(kind, still, Asked(look, self._stretch()), view)
        return Order(look.view, still, Asked(look), view)

    def sum_up(self) -> str:
        kind = self._kind.currentData()
        self._offer_rows(kind)
        if kind == "window":
            self.preview.present_window(self._grab)
            return "The window as it stands, controls included, as a PNG."
        if kind == "animation":
            return self._sum_up_animation()
        if kind == "sequence":
            return self._sum_up_sequence()
        self._show()
        if self._format.currentData() == ".png":
            return "{:,} × {:,} pixels.".format(*self._size())
        return "Real text and vector lines, sharp at any size."

    def _offer_rows(self, kind: str) -> None:
        drawn, view = kind != "window", self._view.currentData()
        chart = self._chart if view == "slide" else view
        self.offer(drawn, self._view, self._title, self._theme)
        self.offer(drawn, self._preset, self._width, self._height)
        controls = VIEW_KINDS[chart].controls if drawn else ()
        self.offer("best_fit" in controls, self._ticks["best_fit"])
        self.offer("log" in controls, self._ticks["log_error"])
        self.offer("trait" in controls and self._across.count() > 1, self._across)
        self.offer(drawn and view in ("slide", "step"), self._ticks["textbook"])
        self.offer(drawn and view == "learned", self._ticks["r_squared"])
        self.offer(kind == "picture" and self._scene.position < self._scene.run.end, self._at_end)
        self.offer(kind in ("picture", "sequence"), self._transparent, self._format)
        self.offer(kind == "sequence", self._every, self._first, self._last, self._stages)
        self.offer(kind == "animation", self._rounds)

    def _sum_up_sequence(self) -> str:
        frames = self._stretch().frames(self._scene.run)
        self._show_end(frames[-1][0])
        unit = "page" if self._format.currentData() == ".pdf" else "numbered file"
        if len(frames) > 1:
            unit += "s"
        return f"{len(frames):,} {unit}, with the same axes throughout. This is the last."

    def _sum_up_animation(self) -> str:
        lesson = self._scene.lesson
        animation.check(self._look())
        if not 1 <= self._rounds.value <= lesson.rounds:
            raise Refusal(f"Rounds must be from 1 to the run’s {lesson.rounds:,}.")
        last = self._animation_end()
        self._show_end(last)
        seconds = sum(time for _, time in animation.storyboard(self._scene, last)) / 1000
        return f"A looping GIF of {seconds:.0f} seconds. It ends here, at {place(lesson, last)}."

    def _animation_end(self) -> int:
        return min(int(self._rounds.value) * self._scene.run.count, self._scene.run.end)

    def _stretch(self) -> Stretch:
        first, last = int(self._first.value), int(self._last.value)
        return Stretch(first, last, self._every.currentData(), self._stages.isChecked())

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

    def _look(self) -> Look:
        clear = self._transparent.isChecked() and self._kind.currentData() != "animation"
        theme, view = THEMES[self._theme.currentData()], self._view.currentData()
        return Look(view, self._size(), theme, clear, self._title.text(), self._chart)

    def _view_changes(self) -> dict[str, Any]:
        """Only those that differ from the window, which a repeated export otherwise follows."""
        scene = self._scene
        changes: dict[str, Any] = {
            name: tick.isChecked()
            for name, tick in self._ticks.items()
            if tick.isChecked() != getattr(scene, name)
        }
        if self._across.count() and int(self._across.currentData()) != trait_of(scene):
            changes["trait"] = int(self._across.currentData())
        if self._at_end.isChecked() and self._kind.currentData() == "picture":
            changes |= {"position": scene.run.end, "stage": Stage.NEW_WEIGHT, "zoom": None}
        return changes

    def _show(self, **changes: object) -> None:
        look = self._look()
        if look.needs_rates and self._scene.trials is None:
            owner = self if self.isVisible() else self._parent
            tried = wait_for(owner, "Trying learning rates…", self._scene.with_rates)
            if tried is None:
                raise Refusal("Trying the learning rates was cancelled. Choose what to show.")
            self._scene = tried
        self.preview.present(self._scene.but(**self._view_changes(), **changes), look)

    def _show_end(self, position: int) -> None:
        self._show(position=position, stage=Stage.NEW_WEIGHT, zoom=None)
