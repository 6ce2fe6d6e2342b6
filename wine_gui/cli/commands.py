"""What each command does. Each imports what only it needs, to keep the others quick to start."""

import gc
import json
import sys
from argparse import Namespace

from wine_gui.cli import source
from wine_gui.cli.qt import load_qt
from wine_gui.model.scaling import own_table
from wine_gui.model.unseen import unseen_miss
from wine_gui.model.wine_model import WineModel


def window(args: Namespace) -> int:
    plain = not source.has_options(args)
    # The window opens these itself: a table for its preview, a double-click for its messages.
    handed_on = plain and (args.from_desktop or source.names_table(args))
    if handed_on and not args.from_desktop:
        args.file.stat()  # a mistyped name is reported where it was typed
    saved = None if handed_on or (plain and args.file is None) else source.read(args)

    from wine_gui.desktop import check_display

    check_display()  # before Qt is imported, which a missing library would stop
    gc.disable()  # until the window is up: starting makes many objects and little garbage
    load_qt()
    from wine_gui.window.app import launch

    if handed_on:
        return launch(None, None, unread=args.file)
    # Save must not write a changed lesson over its file unasked.
    return launch(saved, args.file if plain else None)


def trace(args: Namespace) -> None:
    from wine_gui.files.csv_out import write_trace

    run = WineModel(source.read(args).lesson).course
    write_trace(run, sys.stdout, args.every)
    if run.blew_up:
        from wine_gui.teaching.endings import stopped

        sys.stdout.flush()
        source.note(stopped(run))


def verdict(args: Namespace) -> None:
    from wine_gui.model.rates import find_marks

    model = WineModel(source.read(args).lesson)
    model.run()
    lesson = model.lesson
    ending, marks = model.verdict(), find_marks(lesson)
    if not args.json:
        from wine_gui.teaching.endings import explain, headline

        print(headline(ending), *explain(lesson, ending, marks), sep="\n")
        return
    fit, end, learns = lesson.bottles.fit, model.weights, len(lesson.bottles) > 0
    misses = {
        "end": float(fit.miss(end)),
        "best_fit": fit.min_rmse,
        "average": lesson.bottles.average_miss,
        "unseen": unseen_miss(lesson, end),
    }
    facts = {
        "outcome": ending.outcome,
        "settles_in": ending.settles_in,
        "rate_limit": marks.limit if marks else None,
        "fastest_rate": marks.fastest if marks else None,
        "best_fit": own_table(lesson, model.best_fit()) if learns else None,
        "learned": own_table(lesson, end) if learns else None,
        "miss": misses if learns else dict.fromkeys(misses),
        "bottles": len(lesson.all_bottles),
    }
    print(json.dumps(facts, indent=2, ensure_ascii=False))


def export(args: Namespace) -> None:
    from wine_gui.cli import exporting

    exporting.export(source.read(args), args)


def worksheet(args: Namespace) -> None:
    from wine_gui.cli import exporting

    exporting.worksheet(source.read(args), args)


def install_launcher(args: Namespace) -> None:
    from wine_gui.desktop import install

    print(*install(args.remove), sep="\n")
