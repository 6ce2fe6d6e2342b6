"""The Lessons menu: the guides, and the example lessons."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from wine_gui.model.record import built_in
from wine_gui.teaching.shelf import examples, number_of, shipped_guides, title_of
from wine_gui.window.dialogs.lesson_files import LessonFiles
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import literal

if TYPE_CHECKING:
    from wine_gui.window.panels.guide_panel import GuidePanel


def fill_lessons_menu(
    menu: QMenu, document: Document, files: LessonFiles, panel: Callable[[], "GuidePanel"]
) -> None:
    """At once, since macOS hides an empty menu. The guides' panel loads when first wanted."""

    def open_set_up(path: Path) -> None:
        panel().open_set_up(path)

    def open_example(name: str) -> None:
        files.bring_in(built_in(name))

    alone = QMenu("A guide’s &set-up only", menu)
    for path in shipped_guides():
        menu.addAction(_entry(path), partial(document.guide_wanted.emit, path))
        alone.addAction(_entry(path), partial(open_set_up, path))
    menu.addSeparator()
    lessons = menu.addMenu("&Example lessons")
    for name, title in examples().items():
        lessons.addAction(literal(title), partial(open_example, name))
    menu.addMenu(alone)
    menu.addSeparator()
    menu.addAction("&Open a guide file…", lambda: panel().choose_file())
    close = menu.addAction("&Close the guide", lambda: panel().finish())
    menu.aboutToShow.connect(lambda: close.setEnabled(document.aside))


def _entry(path: Path) -> str:
    number, title = number_of(path), literal(title_of(path))
    if not number:
        return f"Start &here: {title}"
    return f"&{number}  {title}" if number < 10 else f"{number}  {title}"
