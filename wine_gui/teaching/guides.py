"""Guide files: a few pages of TOML, checked in full before anything is shown."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from wine_gui import limits
from wine_gui.model.edits import change_bottle, pick_traits
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule
from wine_gui.model.run import Run
from wine_gui.model.values import tidy
from wine_gui.model.verdict import Outcome, judge
from wine_gui.refusal import Refusal
from wine_gui.teaching.numbers import precise
from wine_gui.teaching.pages import About, Card, Guide, Page, Quiz, SetUp, Wait
from wine_gui.teaching.placeholders import check, find_bottle, find_trait, is_one_number
from wine_gui.teaching.quiz import would_show
from wine_gui.teaching.shelf import FIRST_EXAMPLE, examples
from wine_gui.teaching.working import Stage
from wine_gui.typed import read_number
from wine_gui.view_table import CHARTS

FILE_BYTES, PAGES, TEXT_LENGTH, CHOICES, HINTS = 200_000, 100, 600, 5, 12

# tomllib's time and memory grow with the square of a key's parts, before a value or in a
# [heading]. A guide's keys have four at most, and no sentence looks like this.
_LONG_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""", re.ASCII
)

_Count = Annotated[int, msgspec.Meta(ge=0)]
_Text = Annotated[str, msgspec.Meta(max_length=TEXT_LENGTH, pattern=r"\S")]
_Line = Annotated[str, msgspec.Meta(max_length=100, pattern=r"\S")]


class _Settings(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Whatever is left out stays as it was."""

    rule: Rule | None = None
    rate: float | None = None
    rounds: int | None = None
    start: float | list[float] | None = None
    traits: Annotated[list[_Line], msgspec.Meta(min_length=1)] | None = None
    prices: Annotated[dict[str, float], msgspec.Meta(max_length=PAGES)] = {}
    step: _Count | None = None
    round: _Count | None = None
    stage: Literal["bottle", "guess", "error", "change", "new-weight"] | None = None
    chart: _Line | None = None
    card: Card | None = None
    about: About | None = None  # for this text alone


class _Wait(_Settings, kw_only=True):
    ask: _Line
    then: _Text
    outcome: Outcome | None = None
    miss: Annotated[float, msgspec.Meta(gt=0)] | None = None


class _Question(_Settings, kw_only=True):
    ask: _Line
    then: _Text
    answer: _Line | float
    choices: Annotated[list[_Line], msgspec.Meta(max_length=CHOICES)] = []
    hints: Annotated[dict[_Line, _Text], msgspec.Meta(max_length=HINTS)] = {}
    hint: _Text | None = None


class _Page(_Settings, kw_only=True):
    text: _Text
    best_fit: bool | None = None
    log_error: bool | None = None
    across: _Line | None = None
    pair: tuple[str, str] | None = None
    compare_rates: Annotated[list[float], msgspec.Meta(max_length=limits.PINS)] = []
    hide: list[Literal["verdict", "answers"]] = []
    wait: _Wait | None = None
    question: _Question | None = None


class _File(msgspec.Struct, forbid_unknown_fields=True):
    title: _Line
    page: Annotated[list[_Page], msgspec.Meta(min_length=1, max_length=PAGES)]
    lesson: _Line = FIRST_EXAMPLE


def read_guide(path: Path, open_lesson: Callable[[Path], Lesson]) -> Guide:
    """`open_lesson` reads a lesson file that lies beside the guide."""
    try:
        file = _parse(path)
        set_up, pages = SetUp(_lesson(file.lesson, path.parent, open_lesson)), []
        for number, record in enumerate(file.page, 1):
            try:
                page = _page(record, set_up)
            except Refusal as refusal:
                raise Refusal(f"Page {number}: {refusal}") from None
            pages.append(page)
            set_up = page.task.goal if page.task else page.set_up
        return Guide(_prose(file.title), tuple(pages))
    except OSError as error:
        raise Refusal(tidy(f"Cannot open the guide “{path}”: {error.strerror}.")) from error
    except Refusal as refusal:
        raise Refusal(tidy(f"Cannot open the guide “{path}”: {refusal}")) from None


def _parse(path: Path) -> _File:
    with path.open("rb") as file:
        data = file.read(FILE_BYTES + 1)
    if len(data) > FILE_BYTES:
        raise Refusal(f"It is past the limit of {FILE_BYTES // 1000} kB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text. Save it as UTF-8.") from None
    if key := _LONG_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise Refusal(f"The name on line {line:,} has too many dots for a guide’s setting.")
    try:
        return msgspec.convert(tomllib.loads(text), _File)
    except RecursionError:
        raise Refusal("Its brackets are nested too deeply.") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise Refusal(f"{_in_pages(str(error))[:300]}.") from None


def _in_pages(message: str) -> str:
    """A teacher counts pages from 1, and reads no patterns."""
    message = re.sub(r"`str` matching regex \S+", "some text", message)
    found = re.fullmatch(r"(.*) - at `\$\.page\[(\d+)\]\.?(.*)`", message, re.DOTALL)
    if found is None:
        return message.replace("`$.", "`")
    fault, index, setting = found.groups()
    page = f"Page {int(index) + 1}"
    return f"{page}, {setting}: {fault}" if setting else f"{page}: {fault}"


def _lesson(name: str, folder: Path, open_lesson: Callable[[Path], Lesson]) -> Lesson:
    shipped = examples()
    if name in shipped:
        return built_in(name)
    # A bare name only: a guide from someone else must not reach into other folders or shares.
    if not re.fullmatch(r"[^/\\:\x00]+\.winelesson", name, re.IGNORECASE):
        raise Refusal(
            f"There is no lesson “{name}”. Choose {', '.join(shipped)}, "
            "or the name of a .winelesson file in the guide’s folder."
        )
    lesson = open_lesson(folder / name)
    if not len(lesson.bottles):
        raise Refusal(f"“{name}” has no {lesson.words.bottles}.")
    return lesson


def _prose(text: str) -> str:
    """Line breaks in the file are only for the person who edits it."""
    return " ".join(tidy(text).split())


def _checked(text: str, lesson: Lesson) -> str:
    check(text := _prose(text), lesson)
    return text


def _apply(settings: _Settings, old: SetUp) -> SetUp:
    given = msgspec.structs.asdict(settings)
    edits = {
        key: given[key] for key in ("rule", "rate", "rounds", "start") if given[key] is not None
    }
    if settings.traits:
        kept = sorted({find_trait(old.lesson, name) for name in settings.traits})
        old = replace(old, lesson=pick_traits(old.lesson, kept), pair=None, trait=None, pins=())
    lesson = old.lesson.but(**edits)
    for bottle, price in settings.prices.items():
        lesson = change_bottle(lesson, find_bottle(lesson, bottle), price=price)
    step, stage, count = old.step, old.stage, len(lesson.bottles)
    if settings.step is not None and settings.round is not None:
        raise Refusal("Give a step or a round, not both.")
    if settings.step is not None or settings.round is not None:
        step, stage = settings.step or (settings.round or 0) * count, Stage.NEW_WEIGHT
    if settings.stage:
        stage = Stage[settings.stage.upper().replace("-", "_")]
    if step > lesson.rounds * count:
        raise Refusal(
            f"The run ends at step {lesson.rounds * count:,}, in round {lesson.rounds:,}. "
            "Give an earlier step, or more rounds."
        )
    if not step and stage is not Stage.NEW_WEIGHT:
        raise Refusal("A stage needs a step, from 1.")
    chart, card = settings.chart or old.chart, settings.card or old.card
    if chart not in CHARTS:
        raise Refusal(f"There is no chart “{chart}”. Choose {', '.join(CHARTS)}.")
    if card is Card.BY_HAND and step:  # as in the window, where a step closes that card
        if settings.card:
            raise Refusal("Weights are set by hand at the start. Give step = 0.")
        card = Card.STEP
    return replace(
        old, lesson=lesson, step=step, stage=stage, chart=chart, card=card, about=settings.about
    )


def _page(record: _Page, old: SetUp) -> Page:
    set_up = _apply(record, old)
    lesson, pair = set_up.lesson, old.pair
    if record.pair:
        pair = find_trait(lesson, record.pair[0]), find_trait(lesson, record.pair[1])
        if pair[0] == pair[1]:
            raise Refusal("A pair needs two different traits.")
    set_up = replace(
        set_up,
        best_fit=old.best_fit if record.best_fit is None else record.best_fit,
        log_error=old.log_error if record.log_error is None else record.log_error,
        trait=find_trait(lesson, record.across) if record.across else old.trait,
        pair=pair,
        pins=tuple(lesson.but(rate=rate) for rate in record.compare_rates),
    )
    if record.wait and record.question:
        raise Refusal("Give a wait or a question, not both.")
    quiz = _quiz(record.question, set_up) if record.question else None
    return Page(
        _checked(record.text, lesson),
        set_up,
        _wait(record.wait, set_up) if record.wait else quiz,
        hides_verdict="verdict" in record.hide,
        hides_answers="answers" in record.hide or bool(quiz and would_show(quiz)),
    )


def _wait(record: _Wait, old: SetUp) -> Wait:
    goal = _apply(record, old)
    if replace(goal, card=old.card) == old or goal.moment < old.moment:
        raise Refusal("A wait needs something to do: a later step, another chart or a change.")
    lesson = goal.lesson
    if record.outcome and (
        lesson.rate == old.lesson.rate or judge(Run(lesson)).outcome != record.outcome
    ):
        raise Refusal(f"A wait for “{record.outcome}” needs a new rate that ends so, for Show me.")
    miss = lesson.bottles.fit.miss
    if record.miss and not miss(lesson.start) <= record.miss < miss(old.lesson.start):
        raise Refusal("A wait for a miss needs a new start that comes that close, for Show me.")
    return Wait(
        ask=_checked(record.ask, lesson),
        then=_checked(record.then, lesson),
        goal=goal,
        moves=goal.moment != old.moment,
        looks=goal.chart != old.chart,
        outcome=record.outcome,
        miss=record.miss,
    )


def _quiz(record: _Question, old: SetUp) -> Quiz:
    goal = _apply(record, old)
    lesson = goal.lesson
    choices = tuple(_checked(choice, lesson) for choice in record.choices)
    if choices and len(set(choices)) < max(2, len(choices)):
        raise Refusal("A question needs two or more choices, all different.")

    def answer(given: str | float) -> str:
        text = _checked(given, lesson) if isinstance(given, str) else f"{given:.15g}"
        if choices and text not in choices:
            raise Refusal(f"“{text}” is not one of the question’s choices.")
        if choices or is_one_number(text):
            return text
        try:
            return precise(read_number(text, lesson.words.currency), 15)
        except Refusal:
            raise Refusal(
                f"“{text}” cannot be typed as a number. Give a number, a placeholder for one, "
                "or choices."
            ) from None

    return Quiz(
        ask=_checked(record.ask, lesson),
        then=_checked(record.then, lesson),
        goal=goal,
        moves=goal.moment > old.moment,
        answer=answer(record.answer),
        choices=choices,
        hints=tuple((answer(key), _checked(hint, lesson)) for key, hint in record.hints.items()),
        hint=_checked(record.hint or "", lesson),
    )
