"""What the command line's and `read_lesson`'s options do to a lesson."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from wine_gui.model import edits, preparing
from wine_gui.model.lesson import Lesson
from wine_gui.model.preparing import Part, Prepared
from wine_gui.model.unseen import choose_unseen, count_of
from wine_gui.progress import Progress, unwatched
from wine_gui.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Options:
    rate: float | None = None
    rounds: float | None = None
    start: ArrayLike | None = None
    rule: str | None = None
    base_price: bool = False
    scale: bool = False
    shuffle: bool = False
    unseen: str | float | None = None
    prepare: bool = False
    as_is: bool = False

    def __post_init__(self) -> None:
        if self.prepare and self.as_is:
            raise Refusal("Give either --prepare or --as-is, not both.")

    def chosen(self, *names: str) -> dict[str, object]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}


@dataclass(frozen=True)
class Changed:
    lesson: Lesson
    notes: list[str]
    prepared: Prepared | None  # None if it was left as it is


def apply(
    options: Options, lesson: Lesson, is_table: bool, progress: Progress = unwatched
) -> Changed:
    """Only a table is prepared unasked, and not if its rate or start were chosen for it."""
    left = options.as_is or bool(options.chosen("rate", "start"))
    whole = options.prepare or (is_table and not left and preparing.needs_preparing(lesson))
    lesson = preparing.with_chosen(lesson, options.chosen("rule"))
    if options.unseen is not None:
        try:
            lesson = choose_unseen(lesson, count_of(lesson, options.unseen))
        except Refusal as refusal:
            raise Refusal(f"--unseen: {refusal}") from None
    if options.base_price:  # before --start, which counts it among the traits
        lesson = edits.with_base_price(lesson)
    notes, numbers = [], options.chosen("rate", "rounds", "start")
    if options.rate is not None and not lesson.rule.has_rate:
        notes.append(f"The rule {lesson.rule} has no learning rate, so --rate changes nothing.")
    if whole:
        prepared = preparing.prepare(lesson, chosen=numbers, progress=progress)
        if prepared.shortfall:
            notes.append(prepared.shortfall.value)
        return Changed(prepared.lesson, notes, prepared)

    asked = {Part.SCALE: options.scale, Part.SHUFFLE: options.shuffle}
    lesson, _ = preparing.reshape(lesson, [each for each, wanted in asked.items() if wanted])
    lesson = preparing.with_chosen(lesson, numbers)
    if (
        is_table
        and options.rate is None
        and (safe := preparing.with_safe_rate(lesson)) is not lesson
    ):
        notes.append(
            f"A learning rate of {lesson.rate:g} would blow up on these {lesson.words.bottles}, "
            f"so the rate is {safe.rate:g}."
        )
        lesson = safe
    return Changed(lesson, notes, None)
