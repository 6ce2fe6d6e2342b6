"""The window's cards as real text: the opening, the worked step, what it learned, the bottles."""

import numpy as np

from wine_gui.export.page.markup import Html, join, line, tag
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.scaling import own_units
from wine_gui.model.verdict import Ending, Verdict
from wine_gui.teaching import opening, step_form, textbook
from wine_gui.teaching.endings import headline, why
from wine_gui.teaching.learned import Miss, what_it_learned
from wine_gui.teaching.moments import Kind
from wine_gui.teaching.numbers import amount, precise, rounds, weight
from wine_gui.teaching.step_form import formula
from wine_gui.teaching.working import Row, Stage, Working
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

ROWS = 8  # traits in the worked step
BOTTLES = 200  # in the list
_TERMS = 14  # in the equation, and the sentences about them
_LONG_ROW = 46  # letters: a longer row of the table leaves no room for the sums beside it
_TONES = {Ending.LEARNING: "warn", Ending.SWINGS: "warn", Ending.BLOWS_UP: "bad"}


def _coloured(kind: str, text: str, lesson: Lesson, trait: int | None, **more: str) -> Html:
    if trait is None:
        return tag(kind, text, **more)
    return tag(kind, text, style=f"color:{LIGHT.trait(lesson, trait)}", **more)


def _spaced(parts: list[Html]) -> Html:
    return Html(" ".join(parts))


def badge(verdict: Verdict) -> Html:
    return tag(f"span.pill.{_TONES.get(verdict.ending, 'good')}", headline(verdict))


def start(lesson: Lesson) -> Html:
    stages = [
        tag("li", tag("h3", caption.title), caption.how) for caption in step_form.captions(lesson)
    ]
    return join(
        tag("h2", opening.heading(lesson)),
        tag("p.lead", " ".join(opening.introduction(lesson))),
        tag("p.formula", formula(lesson)),
        tag("ol.stages", *stages),
        tag("p.sentence", opening.start(lesson)),
    )


def step(scene: Scene, working: Working) -> Html:
    lesson, stage, moment = scene.lesson, scene.stage, scene.moment
    pill, sentence, reason = Html(), step_form.prompt(lesson, working, stage), ""
    if moment and not scene.hides_verdict:
        pill = tag(f"span.pill.{moment.kind.tone}", moment.title)
        if moment.kind is Kind.BLOWS_UP:
            sentence = moment.sentence
        else:
            reason = moment.sentence  # a tooltip in the window, which a touch screen has not got
    rows = [(lesson.traits[row.trait], *step_form.cells(working, row)) for row in working.rows]
    longest = sum(max(map(len, column)) for column in zip(*rows, strict=True))
    return join(
        tag("header", tag("h2", working.heading), pill),
        tag(
            "div.working.long" if longest > _LONG_ROW else "div.working",
            _sums(lesson, working, stage),
            _table(lesson, working, stage),
        ),
        _symbols(lesson, working, stage) if scene.textbook else "",
        tag("p.sentence", sentence),
        line("p.note", reason),
    )


def _sums(lesson: Lesson, working: Working, stage: Stage) -> Html:
    guess = [
        _coloured("span", f"+ {text}" if index else text, lesson, trait)
        for index, (trait, text) in enumerate(working.terms)
    ]
    guess.append(tag("b", f"{working.guess_equals} {working.guess}"))
    error = [tag("span", working.subtraction), tag("b", f"{working.error_equals} {working.error}")]
    blocks = []
    for caption, parts in zip(step_form.captions(lesson), (guess, error), strict=False):
        if stage < caption.stage:
            parts = [tag("b.next", "?")] if stage == caption.stage - 1 else []
        head = (tag("h3", caption.title), tag("p.how", caption.how))
        blocks.append(tag("div", *head, tag("p.sum", _spaced(parts))))
    return tag("div.sums", *blocks)


def _table(lesson: Lesson, working: Working, stage: Stage) -> Html:
    change, outcome = step_form.captions(lesson, working)[2:]
    names = [tag("th", name) if name else tag("td") for name in step_form.heads(working, stage)]
    return tag(
        "div.changes",
        tag("div.titles", tag("h3", change.title), tag("h3", outcome.title)),
        tag("p.how", change.how),
        tag(
            "table",
            tag("thead", tag("tr", tag("td"), *names)),
            tag("tbody", *(_row(lesson, working, row, stage) for row in working.rows)),
        ),
        line("p.note", working.note if stage >= Stage.ERROR else ""),
        line("p.note", step_form.left_out(working)),
    )


def _row(lesson: Lesson, working: Working, row: Row, stage: Stage) -> Html:
    cells = step_form.cells(working, row, stage)._asdict()
    origin = line("small", f" {row.origin}" if row.origin and not row.silent else "")
    kind = "tr.silent" if row.silent else "tr.speaks"
    return tag(
        f"{kind}.bare" if stage < Stage.ERROR else kind,
        tag("th", lesson.traits[row.trait], origin, scope="row"),
        *(tag(f"td.{name}", text) for name, text in cells.items()),
        style=f"--trait:{(ink := LIGHT.trait(lesson, row.trait))};--wash:{LIGHT.tint(ink)}",
    )


def _symbols(lesson: Lesson, working: Working, stage: Stage) -> Html:
    rows = []
    for each in textbook.lines(lesson, working, ROWS):
        pieces = (*each.numbers, textbook.Piece(" "), *each.result) if stage >= each.stage else ()
        numbers = [_coloured("span", text, lesson, trait) for text, trait in pieces]
        rows += [tag("dt", each.name), tag("dd", tag("b", each.symbols), " ", *numbers)]
    notes = f"{textbook.legend(lesson)}. {textbook.remark(lesson)}"
    return tag("div.symbols", tag("dl", *rows), tag("p.note", notes))


def by_hand(scene: Scene) -> Html:
    lesson = scene.lesson
    weights = [
        _coloured("b", f"{lesson.traits[trait]} {weight(value, lesson, trait)}", lesson, trait)
        for trait, value in enumerate(scene.weights.tolist()[:_TERMS])
    ]
    miss = amount(float(lesson.bottles.fit.miss(scene.weights)), lesson)
    return join(
        tag("h2", "Weights set by hand"),
        tag("p.equation", _spaced(weights)),
        tag("p.sentence", f"Their typical miss is {miss}."),
    )


def learned(scene: Scene) -> Html:
    lesson, found = scene.lesson, what_it_learned(scene.run, scene.position)
    terms, tail = found.shortened(_TERMS)
    equation = [tag("span", f"{found.target} =")] if terms else []
    for index, term in enumerate(terms):
        sure = term.trait if term.trait in found.sure else None
        equation.append(_coloured("span.term", term.text(first=not index), lesson, sure))
    findings = [tag("li", finding.sentence) for finding in found.findings[:_TERMS]]
    longest = max((miss.value for miss in found.misses), default=0) or 1
    return join(
        tag("h2", found.heading),
        tag(
            "div.learned",
            tag(
                "div",
                line("p.equation.long" if len(terms) > 4 else "p.equation", _spaced(equation)),
                line("p.note", tail),
                line("ul.findings", join(*findings)),
                *(tag("p.doubt", doubt) for doubt in found.doubts),
                line("p.note", found.caution),
            ),
            tag("div", tag("h3", "TYPICAL MISS"), *(_bar(miss, longest) for miss in found.misses)),
        ),
        tag("p.sentence", why(lesson, scene.verdict)) if scene.position == scene.run.end else "",
    )


def _bar(miss: Miss, longest: float) -> Html:
    return tag(
        f"p.miss.{miss.whose.name.lower()}",
        tag("span", f"{miss.name} "),
        tag("b", miss.text),
        tag("i", style=f"width:{miss.value / longest:.1%}"),
    )


def comparison(lesson: Lesson, scenes: list[Scene]) -> Html:
    rows = []
    for scene in scenes:
        rate = tag("b", f"Rate {precise(scene.lesson.rate)} ")
        rows.append(
            tag("li", rate, badge(scene.verdict), tag("p", why(scene.lesson, scene.verdict)))
        )
    heading = f"The same {lesson.words.bottles} for {rounds(lesson.rounds)}, at each rate"
    below = (
        f"The chart follows their typical misses. The solid line is rate {precise(lesson.rate)}."
    )
    return join(tag("h2", heading), tag("ul.rates", *rows), tag("p.sentence", below))


def bottles(lesson: Lesson) -> Html:
    """In the table's own units. Those kept unseen follow the rest."""
    words, count, every = lesson.words, len(lesson.bottles), lesson.all_bottles
    parts = [tag("header", tag("h2", capital(words.bottles)), tag("span.note", words.price))]
    for first, end in ((0, count), (count, len(every))):
        if first and end > first:
            parts.append(tag("h3.unseen", f"{end - first:,} kept unseen"))
        shown = range(first, min(end, first + BOTTLES))
        parts.append(line("ol", join(*(_bottle(lesson, bottle) for bottle in shown))))
        if more := end - first - len(shown):
            parts.append(tag("p.note", f"and {more:,} more"))
    if every.examples[:BOTTLES].any():
        parts.append(tag("p.note", "* example values"))
    return join(*parts)


def _bottle(lesson: Lesson, bottle: int) -> Html:
    every = lesson.all_bottles
    own = own_units(lesson, every.units[bottle])
    traits = [trait for trait in np.flatnonzero(own).tolist() if trait >= lesson.base_price]
    units = [
        _coloured("span", _unit(lesson, trait, own[trait]), lesson, trait)
        for trait in traits[:_TERMS]
    ]
    if len(traits) > _TERMS:
        units.append(tag("span", f"and {len(traits) - _TERMS} more"))
    return tag(
        "li",
        tag("span.name", lesson.name(bottle), " *" if every.examples[bottle] else "", " "),
        tag("b", amount(float(every.prices[bottle]), lesson), " "),
        tag("span.units", _spaced(units)),
    )


def _unit(lesson: Lesson, trait: int, own: float) -> str:
    if lesson.references[trait] is not None and own == 1:
        return lesson.traits[trait]
    return f"{lesson.traits[trait]} {precise(own, 9)}"
