"""From FILE and the options to the lesson that a command works on."""

import sys
from argparse import Namespace
from dataclasses import fields
from typing import Any

from wine_gui.files.lesson_file import Saved, is_lesson_file, load
from wine_gui.model.options import Options, apply
from wine_gui.model.preparing import Prepared
from wine_gui.model.record import built_in
from wine_gui.model.values import tidy
from wine_gui.refusal import Refusal
from wine_gui.teaching.shelf import is_guide_file

_FOR_LESSONS = tuple(field.name for field in fields(Options))
_FOR_TABLES = ("price", "traits", "categories", "sheet", "decimal", "encoding")


def note(text: str) -> None:
    """One line beside the results."""
    print(tidy(text), file=sys.stderr)


def names_table(args: Namespace) -> bool:
    return args.file is not None and not is_lesson_file(args.file)


def has_options(args: Namespace) -> bool:
    return bool(_given(args, _FOR_LESSONS + _FOR_TABLES))


def _given(args: Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    values = {name: getattr(args, name) for name in names}
    # A rate of 0 is given, though it equals False.
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def read(args: Namespace) -> Saved:
    if args.file and is_guide_file(args.file):
        raise Refusal(
            f"“{args.file.name}” is a guide. Open it with no command or options, "
            "or put it on a page for students with export -o OUT.html --guide."
        )
    if names_table(args):
        from wine_gui.files.tables import read_lesson

        imported = read_lesson(args.file, **_given(args, _FOR_LESSONS + _FOR_TABLES))
        _report(imported.notes, imported.prepared)
        return Saved(imported.lesson)
    for name in _given(args, _FOR_TABLES):
        raise Refusal(f"--{name} is for tables (CSV, TSV, XLSX, XLS, ODS), not for lessons.")
    saved = load(args.file) if args.file else Saved(built_in())
    changed = apply(Options(**_given(args, _FOR_LESSONS)), saved.lesson, is_table=False)
    _report(changed.notes, changed.prepared)
    return Saved(changed.lesson, saved.pins, saved.position)


def _report(notes: list[str], prepared: Prepared | None) -> None:
    if prepared:
        from wine_gui.teaching.preparation import summary

        notes = [*notes, f"{summary(prepared)} --as-is leaves a table as it is."]
    for each in notes:
        note(each)
