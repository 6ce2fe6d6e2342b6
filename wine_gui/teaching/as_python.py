"""A lesson as a dozen plain lines of Python that print the run's last weights."""

from pathlib import Path

from wine_gui.model.lesson import Lesson
from wine_gui.model.rule import Rule
from wine_gui.model.run import Run
from wine_gui.model.scaling import origins_and_spans
from wine_gui.model.values import Floats

_MOST_NUMBERS = 1_000  # more would bury the rule, and go in a CSV

_CHANGE = {
    Rule.NUDGE: ["weights = [w + error * u * rate for u, w in zip(units, weights)]"],
    Rule.CLOSE_THE_GAP: [
        "squares = sum(u * u for u in units) or 1",
        "weights = [w + error * u / squares for u, w in zip(units, weights)]",
    ],
    Rule.ONCE_A_ROUND: ["saved = [s + error * u * rate for u, s in zip(units, saved)]"],
}


def needs_table(lesson: Lesson) -> bool:
    return lesson.units.size + len(lesson.bottles) > _MOST_NUMBERS


def _list(values: Floats) -> str:
    return f"[{', '.join(repr(value + 0.0).removesuffix('.0') for value in values.tolist())}]"


def _data(lesson: Lesson, table: Path | None) -> list[str]:
    if table:
        return [
            "import csv",
            "",
            f"with open({str(table)!r}, encoding='utf-8') as file:  # name, units, price",
            "    rows = [[float(cell) for cell in row[1:]] for row in list(csv.reader(file))[1:]]",
        ]
    rows = [
        f"    [{_list(units)[1:-1]}, {_list(price[None])[1:-1]}],"
        for units, price in zip(lesson.units, lesson.prices, strict=True)
    ]
    return ["rows = [  # the units, then the price", *rows, "]"]


def as_python(run: Run, table: Path | None = None) -> str:
    """`table` is a CSV of the rule's units to read. Users' text appears only inside strings."""
    lesson = run.lesson
    lines = _data(lesson, table)
    lines += [f"traits = {list(lesson.traits)!r}", f"weights = {_list(lesson.start)}"]
    if lesson.rule.has_rate:
        lines.append(f"rate = {lesson.rate!r}")
    if run.blew_up:
        lines += ["", f"for _ in range({run.end // run.count}):  # rounds; in the next it blows up"]
    else:
        lines += ["", f"for _ in range({lesson.rounds}):  # rounds"]
    if lesson.rule.is_batch:
        lines.append("    saved = [0] * len(weights)")
    lines += [
        "    for *units, price in rows:",
        "        guess = sum(u * w for u, w in zip(units, weights))",
        "        error = price - guess",
        *(f"        {line}" for line in _CHANGE[lesson.rule]),
    ]
    if lesson.rule.is_batch and run.count:
        lines.append("    weights = [w + s / len(rows) for s, w in zip(saved, weights)]")
    lines.append("")
    if any(lesson.scaled):
        origins, spans = origins_and_spans(lesson)
        lines += [
            "# The weights are for scaled units: unit = (own number - origin) / span, where",
            f"# origins = {_list(origins)} and spans = {_list(spans)}",
        ]
    lines += ["for trait, weight in zip(traits, weights):", "    print(trait, weight)"]
    return "\n".join(lines) + "\n"
