"""The `export` and `worksheet` commands. Qt is loaded only to draw."""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from wine_gui import system_libraries
from wine_gui.cli.qt import load_qt
from wine_gui.cli.source import note
from wine_gui.export import formats
from wine_gui.export.choices import Asked
from wine_gui.export.formats import Format
from wine_gui.export.signals import stopping_tidily
from wine_gui.files.lesson_file import Saved, is_lesson_file
from wine_gui.model.lesson import Lesson
from wine_gui.model.line import line_traits
from wine_gui.model.wine_model import WineModel
from wine_gui.progress import unwatched
from wine_gui.refusal import Refusal
from wine_gui.teaching.endings import stopped
from wine_gui.teaching.numbers import listed
from wine_gui.view_table import VIEW_KINDS
from wine_gui.views.scene import Scene

if TYPE_CHECKING:
    from wine_gui.export.layout import Look

# Late in a run the errors are too small to make a worked step worth showing.
_SHOWN_EARLY = ("slide", *(name for name, kind in VIEW_KINDS.items() if kind.early))


def export(saved: Saved, args: Namespace) -> None:
    path: Path = args.output
    chosen = formats.for_file(path)
    if not is_lesson_file(path):
        _spare(args.file, path)
    elif os.path.exists(path) and not args.force:  # noqa: PTH110 (never raises)
        raise Refusal(f"“{path}” is a lesson that exists already. Give --force to replace it.")
    _drop_unused(chosen, args)
    if chosen.draws or chosen.themed:
        _start_qt()
    model = WineModel(saved.lesson, saved.pins, saved.position)
    asked = _asked(chosen, model, args)
    scene = Scene.of(model).but(
        **{name: bool(getattr(args, name)) for name in formats.TICKS},
        trait=None if args.across is None else _line_trait(saved.lesson, args.across),
        learned=False,  # a slide keeps its worked step; `--view learned` asks for the card
    )
    with stopping_tidily() as stoppable:
        chosen.write(path, scene, asked, stoppable(unwatched))
    if asked.stretch:
        print(*chosen.files(path, scene, asked), sep="\n")
    if chosen.draws and scene.run.blew_up:
        note(stopped(scene.run))


def worksheet(saved: Saved, args: Namespace) -> None:
    for path in filter(None, (args.output, args.answers)):
        if path.suffix.lower() != ".pdf":
            raise Refusal(f"Cannot write “{path}”: a worksheet and its key end in .pdf.")
        _spare(args.file, path)
    _start_qt()
    from wine_gui.export.worksheet import write_worksheet

    with stopping_tidily() as stoppable:
        write_worksheet(
            args.output,
            args.answers,
            saved.lesson,
            versions=args.versions,
            seed=args.seed,
            paper=args.paper or "",
            progress=stoppable(unwatched),
        )


def _spare(source: Path | None, path: Path) -> None:
    if source and os.path.exists(path) and path.samefile(source):  # noqa: PTH110 (never raises)
        raise Refusal(f"Cannot write “{path}”: it is the file being read. Choose another name.")


def _drop_unused(chosen: Format, args: Namespace) -> None:
    offered = dict.fromkeys(name for each in formats.BY_SUFFIX.values() for name in each.options)
    for name in offered:
        value = getattr(args, name)
        # A step of 0 is given, though it equals False.
        if name not in chosen.options and value is not None and value is not False:
            note(f"--{name.replace('_', '-')} changes nothing in a {chosen.suffix} file.")
            setattr(args, name, None)


def _start_qt() -> None:
    if sys.platform == "linux" and (
        missing := system_libraries.missing_libraries(system_libraries.DRAWING)
    ):
        raise Refusal(system_libraries.advice(missing))
    load_qt()
    from wine_gui.export.picture import ensure_app

    ensure_app()


def _asked(chosen: Format, model: WineModel, args: Namespace) -> Asked:
    """Takes the model to the step to show, and gives the other choices."""
    step = args.step
    if step is not None:
        if step > model.end and not model.course.blew_up:
            raise Refusal(
                f"--step: The run ends at step {model.end:,}. Give --rounds for a longer one."
            )
        model.seek(step)
    look = _look(args) if "view" in chosen.options else None
    if look is None or "sequence" not in chosen.options:
        return Asked(look, last=step, guide=args.guide or "")

    from wine_gui.export.sequence import Stretch

    if args.sequence and step is not None:
        raise Refusal("Give either --step or --sequence, not both.")
    if args.every and not args.sequence:
        raise Refusal("--every needs a range, such as --sequence 1-6.")
    if step is None and not model.position:
        model.seek(model.course.count if look.view in _SHOWN_EARLY else model.end)
    if not (args.sequence or args.stages):
        return Asked(look)
    first, last = args.sequence or (model.position, model.position)
    return Asked(look, Stretch(first, last, args.every or "step", args.stages))


def _line_trait(lesson: Lesson, name: str) -> int:
    traits = {lesson.traits[trait].casefold(): trait for trait in line_traits(lesson)}
    if name.casefold() not in traits:
        known = listed([lesson.traits[trait] for trait in traits.values()], 12)
        raise Refusal(f"--across: No line can run along “{name}”. The traits are {known}.")
    return traits[name.casefold()]


def _look(args: Namespace) -> "Look":
    from wine_gui.export.layout import Look
    from wine_gui.views.theme import THEMES

    given = {
        name: getattr(args, name) for name in ("view", "chart", "size", "title", "transparent")
    }
    given["theme"] = args.theme and THEMES[args.theme.replace("-", " ")]
    return Look(**{name: value for name, value in given.items() if value})
