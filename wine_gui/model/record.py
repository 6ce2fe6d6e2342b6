"""A lesson as plain data, as lesson files and guides hold it."""

from dataclasses import asdict
from functools import cache

import msgspec
import numpy as np

from wine_gui import limits
from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import RATE, ROUNDS, Lesson, Words
from wine_gui.model.rule import Rule
from wine_gui.refusal import Refusal
from wine_gui.resources import resource


class _Record(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    pass


class TraitRecord(_Record):
    name: str
    start: float
    scaled_from: tuple[float, float] | None = None
    against: str | None = None


class BottleRecord(_Record):
    name: str
    units: list[float]
    price: float
    example: bool = False


class WordsRecord(_Record, omit_defaults=False):
    bottle: str = Words.bottle
    bottles: str = Words.bottles
    price: str = Words.price
    currency: str = Words.currency


class LessonRecord(_Record, kw_only=True, omit_defaults=False):
    title: str = ""
    notes: str = ""
    words: WordsRecord = msgspec.field(default_factory=WordsRecord)
    rule: Rule = Rule.NUDGE
    rate: float = RATE
    rounds: int = ROUNDS
    base_price: bool = False
    traits: list[TraitRecord]
    bottles: list[BottleRecord]
    unseen: list[BottleRecord] = []


def _bottle_records(bottles: Bottles) -> list[BottleRecord]:
    arrays = (bottles.units, bottles.prices, bottles.examples)
    return list(map(BottleRecord, bottles.names, *(each.tolist() for each in arrays)))


def _bottles_of(rows: list[BottleRecord], traits: int) -> Bottles:
    limits.check_size(len(rows), traits)
    for number, row in enumerate(rows, 1):
        if len(row.units) != traits:
            raise Refusal(f"Bottle {number} has {len(row.units)} units for {traits} traits.")
    return Bottles(
        [row.units for row in rows] or np.empty((0, traits)),
        [row.price for row in rows],
        [row.name for row in rows],
        [row.example for row in rows],
    )


def to_record(lesson: Lesson) -> LessonRecord:
    return LessonRecord(
        title=lesson.title,
        notes=lesson.notes,
        words=WordsRecord(**asdict(lesson.words)),
        rule=lesson.rule,
        rate=lesson.rate,
        rounds=lesson.rounds,
        base_price=lesson.base_price,
        traits=list(
            map(TraitRecord, lesson.traits, lesson.start.tolist(), lesson.scaled, lesson.references)
        ),
        bottles=_bottle_records(lesson.bottles),
        unseen=_bottle_records(lesson.unseen),
    )


def from_record(record: LessonRecord, bottles: Bottles | None = None) -> Lesson:
    """`bottles` take the place of the record's own."""
    return Lesson(
        _bottles_of(record.bottles, len(record.traits)) if bottles is None else bottles,
        traits=tuple(trait.name for trait in record.traits),
        start=np.array([trait.start for trait in record.traits]),
        rate=record.rate,
        rounds=record.rounds,
        rule=record.rule,
        base_price=record.base_price,
        scaled=tuple(trait.scaled_from for trait in record.traits),
        references=tuple(trait.against for trait in record.traits),
        unseen=_bottles_of(record.unseen, len(record.traits)),
        title=record.title,
        notes=record.notes,
        words=Words(**msgspec.structs.asdict(record.words)),
    )


class _Shipped(msgspec.Struct):
    lesson: LessonRecord


@cache
def built_in(name: str = "six-bottles") -> Lesson:
    """One of the lessons that come with the app."""
    data = resource("lessons", f"{name}.winelesson").read_bytes()
    return from_record(msgspec.json.decode(data, type=_Shipped).lesson)
