"""The table of what can be exported, which the command line and the Export menu both read.

A new format is a module with `write(path, scene, asked, progress)`, and a line in FORMATS.
The module may also have `files` and `about`, as below.
"""

import os
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from wine_gui.export.choices import Asked
from wine_gui.progress import Progress, unwatched
from wine_gui.refusal import Refusal

if TYPE_CHECKING:
    from wine_gui.views.scene import Scene

# The Export menu's entries. Formats that share one are told apart in its dialog.
PICTURES, SPREADSHEET = "&Pictures and animations…", "Spreads&heet…"


@dataclass(frozen=True)
class Format:
    name: str  # ends the suggested file name
    suffix: str
    kind: str  # as the dialogs call it
    module: str  # in this package, loaded when first used
    menu: str = ""  # the entry that offers it; without one, only the command line does
    options: tuple[str, ...] = ()  # those that it has a use for, by their command-line names
    draws: bool = True  # with Qt, which needs an application, and its thread
    themed: bool = False  # it draws nothing, but the theme's colours load Qt's libraries
    by_suffix: bool = True  # whether `export -o` chooses it

    def write(
        self, path: Path, scene: "Scene", asked: Asked, progress: Progress = unwatched
    ) -> None:
        self._loaded().write(path, scene, asked, progress)

    def files(self, path: Path, scene: "Scene", asked: Asked) -> list[Path]:
        """What writing to `path` makes. A module that makes several has its own `files`."""
        module = self._loaded()
        return module.files(path, scene, asked) if hasattr(module, "files") else [path]

    def touches(self, path: Path, scene: "Scene", asked: Asked) -> list[Path]:
        """The files that writing would replace or, being stale frames, clear away."""
        from wine_gui.export.frames import stale_frames

        files = self.files(path, scene, asked)
        stale = stale_frames(path, files) if asked.stretch else []
        return [each for each in files if os.path.lexists(each)] + stale

    def about(self, scene: "Scene", asked: Asked) -> str:
        """What the choices come to, for a dialog. Refuses those that cannot be written."""
        module = self._loaded()
        return module.about(scene, asked) if hasattr(module, "about") else ""

    def _loaded(self) -> ModuleType:
        return import_module(f"{__package__}.{self.module}")


TICKS = ("best_fit", "log_error", "textbook", "r_squared")  # each is a field of the scene
_LOOK = ("view", "chart", "size", "theme", "title", "transparent", "step", "across", *TICKS)
_STILL = (*_LOOK, "sequence", "every", "stages")
_SHEET = ("versions", "seed", "paper")

# fmt: off
FORMATS = (
    Format("picture", ".png", "PNG picture", "stills", PICTURES, _STILL),
    Format("picture", ".svg", "SVG picture", "stills", PICTURES, _STILL),
    Format("picture", ".pdf", "PDF document", "stills", PICTURES, _STILL),
    Format("animation", ".gif", "GIF animation", "gif", PICTURES, _LOOK),
    Format("window", ".png", "PNG picture", "screenshot", PICTURES, by_suffix=False),
    Format("deck", ".pptx", "PowerPoint deck", "deck", "PowerPoint &deck…"),
    Format("worksheet", ".pdf", "PDF document", "worksheet", "&Worksheet and key…", _SHEET,
           by_suffix=False),
    Format("page", ".html", "Web page", "page", "Page for s&tudents…", ("guide",)),
    Format("spreadsheet", ".xlsx", "Live spreadsheet", "spreadsheet", SPREADSHEET, draws=False,
           themed=True),
    Format("table", ".csv", "CSV table", "tables", SPREADSHEET, draws=False),
    Format("trace", ".csv", "CSV trace of the run", "trace", SPREADSHEET, ("every",), draws=False,
           by_suffix=False),
    Format("lesson", ".winelesson", "Lesson", "lesson", "", ("step", "force"), draws=False),
)
# fmt: on

BY_SUFFIX = {each.suffix: each for each in FORMATS if each.by_suffix}
MENU = tuple(dict.fromkeys(each.menu for each in FORMATS if each.menu))


def for_file(path: Path) -> Format:
    if path.suffix.lower() not in BY_SUFFIX:
        raise Refusal(f"Cannot write “{path}”: its name must end in one of {', '.join(BY_SUFFIX)}.")
    return BY_SUFFIX[path.suffix.lower()]


def named(name: str) -> Format:
    return next(each for each in FORMATS if each.name == name)
