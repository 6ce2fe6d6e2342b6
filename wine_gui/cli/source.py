"""From FILE and the options to the lesson that a command works on."""

import sys
from argparse import Namespace

from wine_gui.files.lesson_file import Saved, is_lesson_file, load
from wine_gui.model.edits import with_base_price
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import built_in
from wine_gui.model.values import tidy
from wine_gui.refusal import Refusal

_FIELDS = ("rate", "rounds", "start", "rule")
_FOR_TABLES = ("price", "traits", "scale", "sheet", "decimal")


def note(text: str) -> None:
    """One line beside the results."""
    print(tidy(text), file=sys.stderr)


def names_table(args: Namespace) -> bool:
    return args.file is not None and not is_lesson_file(args.file)


def has_options(args: Namespace) -> bool:
    return bool(_given(args, (*_FIELDS, "base_price", *_FOR_TABLES)))


def _given(args: Namespace, names: tuple[str, ...]) -> dict[str, object]:
    values = {name: getattr(args, name) for name in names}
    # A rate of 0 is given, though it equals False.
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def read(args: Namespace) -> Saved:
    if names_table(args):
        return Saved(_from_table(args))
    for name in _given(args, _FOR_TABLES):
        raise Refusal(f"--{name} is for tables (CSV, TSV, XLSX, ODS), not for lessons.")
    saved = load(args.file) if args.file else Saved(built_in())
    return Saved(_changed(saved.lesson, args), saved.pins, saved.position)


def _from_table(args: Namespace) -> Lesson:
    from wine_gui.files.tables import read_lesson, with_safe_rate

    imported = read_lesson(args.file, **{name: getattr(args, name) for name in _FOR_TABLES})
    lesson, notes = _changed(imported.lesson, args), list(imported.notes)
    if args.rate is None:
        lesson, why = with_safe_rate(lesson)
        notes += [why] if why else []
    for each in notes:
        note(each)
    return lesson


def _changed(lesson: Lesson, args: Namespace) -> Lesson:
    if args.base_price:  # first, since --start counts it among the traits
        lesson = with_base_price(lesson)
    for name, value in _given(args, _FIELDS).items():
        try:
            lesson = lesson.but(**{name: value})
        except Refusal as refusal:
            raise Refusal(f"--{name}: {refusal}") from None
    if args.rate is not None and not lesson.rule.has_rate:
        note(f"The rule {lesson.rule} has no learning rate, so --rate changes nothing.")
    return lesson
