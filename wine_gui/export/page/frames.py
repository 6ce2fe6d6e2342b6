"""What the page shows after each click. Its script only swaps these in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, takewhile

import numpy as np

from wine_gui.export.page import cards
from wine_gui.export.page.charts import Charts
from wine_gui.export.page.markup import Html, join, line, tag
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.round_numbers import round_number
from wine_gui.model.wine_model import WineModel
from wine_gui.teaching import predict, quiz, step_form
from wine_gui.teaching.direction import in_order
from wine_gui.teaching.moments import FIRSTS
from wine_gui.teaching.numbers import precise
from wine_gui.teaching.pages import Card, Guide, Page, Quiz, SetUp, Wait
from wine_gui.teaching.placeholders import fill
from wine_gui.teaching.working import Stage, place, work_out
from wine_gui.view_table import VIEW_KINDS
from wine_gui.views.scene import Scene
from wine_gui.views.weak_cache import WeakCache

_STAGED_A_ROUND = 6  # of a long round, only so many steps are shown a stage at a time
_ROUND_ENDS = 6  # at most so many are shown on the way to the end, since their charts are large
_FOR_A_WAIT = "Think what will happen, then choose Show me to see it done."


@dataclass(frozen=True)
class Asking:
    prompt: str
    bands: list[predict.Band]
    method: str
    shown: str
    reply: str
    currency: str


@dataclass
class Frame:
    """Its whole numbers, but for `position` and `bottle`, are places in `Album.pieces`."""

    card: int
    chart: list[int]  # for a phone, and for anything wider
    bottles: int
    status: int
    position: int
    bottle: int | None  # the one in play
    stop: str = ""  # names it, and the frames after it that have none, under "Go to"
    arrive: str = "Next"  # on the button that leads here
    said: str = ""  # to a screen reader
    guide: int | None = None
    about_chart: bool = False  # so that on a phone the chart comes straight after the guide
    asks: list[Asking] = field(default_factory=list)


def _reply(hint: str | None) -> str:
    """Empty for a right answer."""
    return in_order(predict.not_yet(hint)) if hint else ""


def _asking(question: predict.Question, lesson: Lesson) -> Asking:
    return Asking(
        in_order(question.prompt),
        [band._replace(hint=_reply(band.hint)) for band in question.bands],
        _reply(question.method),
        question.shown,
        in_order(question.reply),
        lesson.words.currency,
    )


class Album:
    """Makes frames, and keeps one copy of each piece of markup that they show."""

    def __init__(self) -> None:
        self.pieces: dict[Html, int] = {}
        self.charts = Charts()
        self._lists: WeakCache[int] = WeakCache()

    def _keep(self, piece: Html) -> int:
        return self.pieces.setdefault(piece, len(self.pieces))

    def _chart(self, name: str, scene: Scene) -> list[int]:
        if VIEW_KINDS[name].needs_rates:
            scene = scene.with_rates()
        return [*map(self._keep, self.charts.draw(name, scene))]

    def _list(self, lesson: Lesson) -> int:
        return self._lists.get(lesson.bottles.fit, None, lambda: self._keep(cards.bottles(lesson)))

    def _frame(self, scene: Scene, chart: list[int], card: Card = Card.STEP) -> Frame:
        lesson, step = scene.lesson, scene.step
        if card is Card.LEARNED:
            piece, said, step = cards.learned(scene), "What it learned.", None
        elif card is Card.BY_HAND:
            piece, said = cards.by_hand(scene), ""
        elif step is None:
            piece, said = cards.start(lesson), "The start."
        else:
            working = work_out(lesson, step, cards.ROWS)
            piece = cards.step(scene, working)
            said = step_form.said(lesson, working, scene.stage, staged=True)
        return Frame(
            self._keep(piece),
            chart,
            self._list(lesson),
            self._keep(_badge(scene)),
            step.position if step else scene.position,
            step.bottle if step else None,
            said=in_order(said),
        )

    def run(self, scene: Scene, chart_name: str, rounds: int) -> Iterator[Frame]:
        """From the start to what it learned: the first `rounds` and the moments stage by stage."""
        lesson, last = scene.lesson, 0
        chart = self._chart(chart_name, scene)
        start = self._frame(scene, chart)
        start.stop = "The start"
        yield start
        for position, staged in _places(scene, rounds).items():
            done = scene.but(position=position)
            if staged and position - 1 != last:
                chart = self._chart(chart_name, scene.but(position=position - 1))
            frames = [*self._stages(done, chart)] if staged else []
            chart = self._chart(chart_name, done)
            frames.append(self._frame(done, chart))
            frames[-1].arrive = "New weights"
            where = place(lesson, position)
            frames[0].stop = capital(f"{where}: {done.moment.title}" if done.moment else where)
            frames[0].arrive = _leap(scene, last, position)
            if not staged:
                frames[0].said = in_order(f"{frames[0].stop}. {frames[0].said}")
            last = position
            yield from frames
        end = self._frame(scene.but(position=scene.run.end), chart, Card.LEARNED)
        end.stop = end.arrive = "What it learned"
        yield end

    def _stages(self, done: Scene, chart: list[int]) -> Iterator[Frame]:
        lesson, step = done.lesson, done.run.step(done.position)
        names = {caption.stage: capital(caption.name) for caption in step_form.captions(lesson)}
        for stage in tuple(Stage)[:-1]:
            frame = self._frame(done.but(position=done.position - 1, stage=stage), chart)
            frame.arrive = names.get(stage, "")
            # A guess cannot be worked out from a card that leaves out some of its terms.
            if stage is not Stage.BOTTLE or np.count_nonzero(step.units) <= cards.ROWS:
                questions = predict.questions(lesson, step, stage, cards.ROWS)
                frame.asks = [_asking(question, lesson) for question in questions]
            yield frame

    def comparison(self, own: Scene, scenes: list[Scene]) -> Frame:
        pins = tuple(scene.run for scene in scenes if scene is not own)
        end = own.but(position=own.run.end, pins=pins)
        return Frame(
            self._keep(cards.comparison(own.lesson, scenes)),
            self._chart("error", end),
            self._list(own.lesson),
            self._keep(Html()),
            0,
            None,
            said="The rates side by side.",
        )

    def guide(self, guide: Guide) -> Iterator[Frame]:
        for number, page in enumerate(guide.pages, 1):
            where, task = f"Page {number} of {len(guide.pages)}", page.task
            head = join(tag("p.note", where), tag("h2", guide.title))
            text, ask = fill(page.text, page.set_up), fill(task.ask, task.goal) if task else ""
            choices = quiz.choices(task) if isinstance(task, Quiz) else []
            buttons = [tag("button.choice", name, data_hint=_reply(hint)) for name, hint in choices]
            how = _FOR_A_WAIT if isinstance(task, Wait) else ""
            words = join(
                head, tag("p.prose", text), line("p.task", ask), line("p.note", how), *buttons
            )
            frame = self._page(page, None, words)
            frame.stop, frame.said = where, in_order(f"{text} {ask} {how}")
            if isinstance(task, Quiz) and not choices:
                frame.asks = [_asking(quiz.question(task), task.goal.lesson)]
            yield frame
            if task:
                then = fill(task.then, task.goal)
                frame = self._page(page, task.goal, join(head, tag("p.prose", then)))
                frame.arrive, frame.said = "Show me", in_order(then)
                yield frame

    def _page(self, page: Page, done: SetUp | None, words: Html) -> Frame:
        set_up = done or page.set_up
        lesson, asking = set_up.lesson, page.withholds(done, set_up.stage)
        scene = Scene.of(WineModel(lesson, set_up.pins, set_up.position))
        scene = scene.but(**set_up.view, asking=asking, hides_verdict=page.hides_verdict)
        if scene.position < scene.run.end:
            scene = scene.but(stage=set_up.stage)
        frame = self._frame(scene, self._chart(set_up.chart, scene), set_up.card)
        setting = f"Learning rate {precise(lesson.rate)}" if lesson.rule.has_rate else ""
        frame.status = self._keep(
            join(tag("span", setting or lesson.rule.label, " "), _badge(scene))
        )
        frame.guide, frame.about_chart = self._keep(words), set_up.is_about_chart
        return frame


def _badge(scene: Scene) -> Html:
    return Html() if scene.hides_verdict else cards.badge(scene.verdict)


def _places(scene: Scene, rounds: int) -> dict[int, bool]:
    """The positions to show, in order, and whether each is shown stage by stage."""
    bottles, end = scene.run.count, scene.run.end
    ends = takewhile(lambda at: at < end, (int(round_number(index)) * bottles for index in count()))
    along = [*ends]
    along = along[:: len(along) // _ROUND_ENDS + 1]
    places = dict.fromkeys([*along, *(moment.position for moment in scene.moments), end], False)
    staged = [*range(1, min(rounds * min(bottles, _STAGED_A_ROUND), end) + 1)]
    staged += [moment.position for moment in scene.moments if moment.kind in FIRSTS]
    return dict(sorted((places | dict.fromkeys(staged, True)).items()))


def _leap(scene: Scene, last: int, position: int) -> str:
    bottles, word = scene.run.count, scene.lesson.words.bottle
    if position == last + 1:
        return f"Next {word}" if last else f"First {word}"
    rounds = (position - 1) // bottles + 1
    if position % bottles == 0 and rounds > (last - 1) // bottles + 1:
        return f"Skip to round {rounds:,}"
    return "Skip ahead"
