"""The `export` and `worksheet` commands. Qt is loaded only to draw."""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from wine_gui import system_libraries
from wine_gui.export.choices import PAPERS, PICTURES, SIZE, VIEWS, check_size
from wine_gui.files.lesson_file import SUFFIX, Saved, is_lesson_file, save
from wine_gui.model.run import Run
from wine_gui.model.values import tidy
from wine_gui.refusal import Refusal

if TYPE_CHECKING:
    from wine_gui.export.layout import Look
    from wine_gui.views.scene import Scene

_LOOK = ("view", "chart", "size", "theme", "title", "best_fit", "log_error")
_STILL = (*_LOOK, "step", "transparent", "sequence", "every", "stages")
# What each kind of file has a use for.
_OPTIONS = dict.fromkeys(PICTURES, _STILL) | {
    ".gif": (*_LOOK, "step", "transparent"),
    ".pptx": (),
    ".csv": (),
    SUFFIX: ("step",),
}


def add_export_options(parser: ArgumentParser) -> None:
    kinds = f"the file to write: {', '.join(_OPTIONS)}"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=kinds)
    add = parser.add_argument_group("pictures and animations").add_argument
    add(
        "--view",
        choices=VIEWS,
        metavar="NAME",
        help=f"{', '.join(VIEWS)}; a slide (the default) is the step above a chart",
    )
    add("--chart", choices=VIEWS[2:], metavar="NAME", help="the slide's chart (default: weights)")
    add(
        "--step",
        type=_count,
        metavar="N",
        help="steps taken (default: where the file was saved; or else one round for the "
        "worked step and the network, and the whole run for the rest)",
    )
    add("--size", type=_size, metavar="WxH", help="in pixels (default: {}x{})".format(*SIZE))
    add("--theme", choices=("light", "dark", "high-contrast"), help="default: light")
    add("--transparent", action="store_true", help="leave out the background")
    add("--title", metavar="TEXT", help="a heading above the picture")
    add("--best-fit", action="store_true", help="show the best fit in the chart")
    add("--log-error", action="store_true", help="give the error chart a log axis")
    add = parser.add_argument_group(
        "sequences: numbered pictures, or the pages of one PDF"
    ).add_argument
    add("--sequence", type=_range, metavar="FIRST-LAST", help="such as 1-6; 0 is the start")
    add("--every", choices=("step", "round"), help="what the range counts (default: step)")
    add(
        "--stages",
        action="store_true",
        help="four pictures a step: guess, error, change, new weight",
    )


def add_worksheet_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT.pdf", help="the exercises")
    add("--answers", type=Path, metavar="KEY.pdf", help="also write their key")
    add("--versions", type=_count, default=1, metavar="N", help="a different sheet for N students")
    add("--seed", type=_count, default=0, metavar="S", help="the same seed gives the same sheets")
    add("--paper", type=str.lower, choices=PAPERS, default=PAPERS[0], help="default: a4")


def _count(text: str) -> int:
    if not re.fullmatch(r"\d{1,18}", text):
        raise ArgumentTypeError(f"“{text[:30]}” is not a whole number from 0 up")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,18}) ?[xX×] ?(\d{1,18})", text)):
        raise ArgumentTypeError(f"“{text[:30]}” is not a size like 1920x1080")
    size = int(match[1]), int(match[2])
    try:
        check_size(size)
    except Refusal as refusal:
        raise ArgumentTypeError(str(refusal)) from None
    return size


def _range(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,18})[-–:](\d{1,18})", text)):
        raise ArgumentTypeError(f"“{text[:30]}” is not a range like 1-6")
    return int(match[1]), int(match[2])


def export(saved: Saved, args: Namespace) -> None:
    path: Path = args.output
    suffix = path.suffix.lower()
    if suffix not in _OPTIONS:
        raise Refusal(f"Cannot write “{path}”: its name must end in one of {', '.join(_OPTIONS)}.")
    if not (suffix == SUFFIX and args.file and is_lesson_file(args.file)):
        _spare(args.file, path)
    for name in _STILL:
        value = getattr(args, name)
        if name not in _OPTIONS[suffix] and value is not None and value is not False:
            _note(f"--{name.replace('_', '-')} changes nothing in a {suffix} file.")
    if suffix == SUFFIX:
        step = saved.position if args.step is None else _reached(Run(saved.lesson), args.step)
        save(path, replace(saved, position=step))
    elif suffix == ".csv":
        from wine_gui.export.tables import save_bottles

        save_bottles(path, saved.lesson)
    else:
        _draw(path, saved, args)


def worksheet(saved: Saved, args: Namespace) -> None:
    for path in filter(None, (args.output, args.answers)):
        if path.suffix.lower() != ".pdf":
            raise Refusal(f"Cannot write “{path}”: a worksheet and its key end in .pdf.")
        _spare(args.file, path)
    _start_qt()
    from wine_gui.export.worksheet import write_worksheet

    write_worksheet(
        args.output,
        args.answers,
        saved.lesson,
        versions=args.versions,
        seed=args.seed,
        paper=args.paper,
    )


def _note(text: str) -> None:
    print(tidy(text), file=sys.stderr)


def _spare(source: Path | None, path: Path) -> None:
    if source and os.path.exists(path) and path.samefile(source):  # noqa: PTH110 (never raises)
        raise Refusal(f"Cannot write “{path}”: it is the file being read. Choose another name.")


def _start_qt() -> None:
    if sys.platform == "linux" and (
        missing := system_libraries.missing_libraries(system_libraries.DRAWING)
    ):
        raise Refusal(system_libraries.advice(missing))
    from wine_gui.export.picture import ensure_app

    ensure_app()


def _reached(run: Run, step: int) -> int:
    if step > run.end and not run.blew_up:
        raise Refusal(f"--step: The run ends at step {run.end:,}. Give --rounds for a longer one.")
    return min(step, run.end)


def _draw(path: Path, saved: Saved, args: Namespace) -> None:
    _start_qt()
    from wine_gui.teaching.endings import stopped
    from wine_gui.views.scene import Scene

    scene = Scene.of(saved.lesson, saved.position).but(pins=tuple(map(Run, saved.pins)))
    if path.suffix.lower() == ".pptx":
        from wine_gui.export.deck import write_deck

        write_deck(path, scene)
    else:
        _draw_look(path, scene.but(best_fit=args.best_fit, log_error=args.log_error), args)
    if scene.run.blew_up:
        _note(stopped(scene.run))


def _look(args: Namespace) -> "Look":
    from wine_gui.export.layout import Look
    from wine_gui.views.theme import THEMES

    given = {
        name: getattr(args, name) for name in ("view", "chart", "size", "title", "transparent")
    }
    given["theme"] = args.theme and THEMES[args.theme.replace("-", " ")]
    return Look(**{name: value for name, value in given.items() if value})


def _draw_look(path: Path, scene: "Scene", args: Namespace) -> None:
    from wine_gui.export.picture import write_picture
    from wine_gui.export.sequence import Stretch, write_sequence

    look, run = _look(args), scene.run
    step = None if args.step is None else _reached(run, args.step)
    if path.suffix.lower() == ".gif":
        from wine_gui.export.animation import write_animation

        write_animation(path, scene, look, step)
        return
    if args.sequence and step is not None:
        raise Refusal("Give either --step or --sequence, not both.")
    if args.every and not args.sequence:
        raise Refusal("--every needs a range, such as --sequence 1-6.")
    if step is None:
        # Late in a run the errors are too small to make a worked step worth showing.
        early = look.view in ("slide", "step", "network")
        step = scene.position or (min(run.count, run.end) if early else run.end)
    if args.sequence or args.stages:
        first, last = args.sequence or (step, step)
        stretch = Stretch(first, last, args.every or "step", args.stages)
        print(*write_sequence(path, scene, look, stretch), sep="\n")
    else:
        write_picture(path, scene.but(position=step), look)
