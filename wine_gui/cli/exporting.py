"""The `export` and `worksheet` commands. Qt is loaded only to draw."""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from wine_gui import system_libraries
from wine_gui.cli.source import note
from wine_gui.export import formats
from wine_gui.export.choices import Asked
from wine_gui.export.formats import Format
from wine_gui.export.signals import stopping_tidily
from wine_gui.files.lesson_file import Saved, is_lesson_file
from wine_gui.model.run import Run
from wine_gui.progress import unwatched
from wine_gui.refusal import Refusal
from wine_gui.teaching.endings import stopped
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
    if chosen.draws:
        _start_qt()
    scene = Scene.of(saved.lesson, saved.position).but(
        pins=tuple(map(Run, saved.pins)),
        best_fit=bool(args.best_fit),
        log_error=bool(args.log_error),
    )
    scene, asked = _asked(chosen, scene, args)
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
    from wine_gui.export.picture import ensure_app

    ensure_app()


def _asked(chosen: Format, scene: Scene, args: Namespace) -> tuple[Scene, Asked]:
    """The scene at the step to show, and the other choices."""
    run = scene.run
    step = None if args.step is None else _reached(run, args.step)
    look = _look(args) if "view" in chosen.options else None
    if look is None or "sequence" not in chosen.options:
        asked = Asked(look, last=step, guide=getattr(args, "guide", None) or "")
        return (scene if step is None else scene.but(position=step)), asked

    from wine_gui.export.sequence import Stretch

    if args.sequence and step is not None:
        raise Refusal("Give either --step or --sequence, not both.")
    if args.every and not args.sequence:
        raise Refusal("--every needs a range, such as --sequence 1-6.")
    if step is None:
        step = scene.position or (min(run.count, run.end) if look.view in _SHOWN_EARLY else run.end)
    stretch = None
    if args.sequence or args.stages:
        first, last = args.sequence or (step, step)
        stretch = Stretch(first, last, args.every or "step", args.stages)
    return scene.but(position=step), Asked(look, stretch)


def _reached(run: Run, step: int) -> int:
    if step > run.end and not run.blew_up:
        raise Refusal(f"--step: The run ends at step {run.end:,}. Give --rounds for a longer one.")
    return min(step, run.end)


def _look(args: Namespace) -> "Look":
    from wine_gui.export.layout import Look
    from wine_gui.views.theme import THEMES

    given = {
        name: getattr(args, name) for name in ("view", "chart", "size", "title", "transparent")
    }
    given["theme"] = args.theme and THEMES[args.theme.replace("-", " ")]
    return Look(**{name: value for name, value in given.items() if value})
