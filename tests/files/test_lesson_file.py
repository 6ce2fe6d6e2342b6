import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wine_gui import Lesson, Refusal, limits
from wine_gui.files.lesson_file import Saved, load, save
from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import Words
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule
from wine_gui.model.values import tidy
from wine_gui.resources import resource

# Files like this one are on teachers' disks. Never change it.
VERSION_1 = Path(__file__).with_name("version-1.winelesson")
TEXT = VERSION_1.read_text(encoding="utf-8")

numbers = st.floats(-1e15, 1e15)
units = numbers.map(lambda unit: unit if abs(unit) >= 1e-30 else 0.0)
lines = st.text(max_size=8).map(tidy)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons") / "mine.winelesson"


@st.composite
def lessons(draw):
    count, traits = draw(st.integers(0, 4)), draw(st.integers(1, 3))

    def some(values, size):
        return draw(st.lists(values, min_size=size, max_size=size))

    return Lesson(
        Bottles(
            np.reshape(some(units, count * traits), (count, traits)),
            some(numbers, count),
            some(lines, count),
            some(st.booleans(), count),
        ),
        traits=tuple(f"{index} {name}" for index, name in enumerate(some(lines, traits))),
        start=some(numbers, traits),
        rate=draw(st.floats(0, limits.RATE)),
        rounds=draw(st.integers(1, limits.ROUNDS)),
        rule=draw(st.sampled_from(Rule)),
        scaled=some(st.none() | st.tuples(numbers, numbers), traits),
        title=draw(lines),
        notes="\n".join(some(lines, 2)),
        words=Words(*some(lines.map("a{}".format), 3), draw(lines)[:5]),
    )


@settings(derandomize=True, deadline=None, max_examples=60)
@given(lesson=lessons(), others=st.lists(lessons(), max_size=2), position=st.integers(0, 10**11))
def test_generated_lessons_come_back_unchanged(path, lesson, others, position):
    saved = Saved(lesson, (lesson.but(rate=0.5), *others), position)
    save(path, saved)
    assert load(path) == saved


def test_a_lesson_made_of_numpy_values_comes_back(path):
    lesson = Lesson.from_arrays(
        [[1]], [2], traits=np.array(["oak"]), names=np.array(["red"]), base_price=np.True_
    )
    save(path, Saved(lesson, position=np.int64(3)))
    assert load(path) == Saved(lesson, position=3)


def test_version_1_opens_whole_and_is_saved_as_version_2(path):
    saved = load(VERSION_1)
    lesson, (sharing, other) = saved.lesson, saved.pins
    assert (lesson.title, lesson.words.currency, saved.position) == ("Maisons à vendre", "€", 7)
    assert (lesson.rule, lesson.rate, lesson.rounds) == ("once-a-round", 0.25, 40)
    assert (lesson.start.tolist(), lesson.prices.tolist()) == ([100, -2.5], [150, 420.5])
    assert lesson.scaled == (None, (45, 180))
    assert sharing.bottles is lesson.bottles
    assert (sharing.rate, other.names) == (0.5, ("Barn",))
    save(path, saved)
    assert path.read_text(encoding="utf-8") == TEXT.replace('"version": 1', '"version": 2')
    assert (len(lesson.unseen), lesson.references) == (0, (None, None))


def test_the_built_in_lesson_is_a_lesson_file():
    assert load(resource("lessons", "six-bottles.winelesson")) == Saved(built_in())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_text_editors_copy_opens(path, encoding):
    path.write_text(TEXT, encoding=encoding, newline="\r\n")
    assert load(path) == load(VERSION_1)


@pytest.mark.parametrize("spelt", ["40.0", '"40"'])
def test_a_number_as_other_programs_write_it_opens(path, spelt):
    path.write_text(TEXT.replace('"rounds": 40', f'"rounds": {spelt}'), encoding="utf-8")
    assert spelt in path.read_text(encoding="utf-8") and load(path) == load(VERSION_1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("name,price\n", "not a lesson file"),
        ('{"cells": []}', "not a lesson file"),
        (TEXT[:500], "damaged.*truncated"),
        ('{"a": ' + "[" * 100_000, "nested too deeply"),
        ('{"format": "winelesson", "version": 3, "lesson": 5}', "newer.*version 3"),
        (TEXT.replace('"rate": 0.25,', '"rate": 0.25'), r"damaged.*line 10\)"),
        (TEXT.replace('"rate": 0.25', '"rat": 0.25'), "unknown field `rat`"),
        (TEXT.replace("420.5", '"dear"'), r"lesson\.bottles\[1\]\.price"),
        (TEXT.replace("420.5", "1e300"), "Prices must be between.*row 2"),
        (TEXT.replace("[1.0, 1.0]", "[1.0]"), "Bottle 2 has 1 units for 2 traits"),
        (TEXT.replace('"rate": 0.5', '"rate": -1'), "Pinned run 1: The learning rate"),
        (TEXT.replace('"position": 7', '"position": -7'), "position"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_the_reason(path, text, reason):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(Refusal, match=rf"mine\.winelesson.*{reason}"):
        load(path)


def test_missing_oversized_and_non_unicode_files_are_refused(tmp_path):
    path = tmp_path / "odd.winelesson"
    with pytest.raises(Refusal, match=r"No such file|cannot find|not found"):
        load(path)
    path.write_text(TEXT, encoding="cp1252")
    with pytest.raises(Refusal, match=r"Line 5 .* UTF-8"):
        load(path)
    os.truncate(path, limits.LESSON_BYTES + 1)
    with pytest.raises(Refusal, match="1,000 MB"):
        load(path)


def test_a_lesson_may_be_larger_than_a_table(tmp_path):
    path = tmp_path / "big.winelesson"
    path.write_bytes(TEXT.encode() + b" " * limits.FILE_BYTES)
    assert load(path) == load(VERSION_1)
    path.unlink()


def test_the_longest_lines_fit_the_limit(path):
    traits, longest = limits.UNITS // limits.BOTTLES, -1.2345678901234567e-5
    sizes = []
    for count in (1, 2):
        units, names = np.full((count, traits), longest), ["🍷" * limits.NAME_LENGTH] * count
        lesson = Lesson.from_arrays(units[:1], [1])
        pin = lesson.but(bottles=Bottles(units, units[:, 0], names, [True] * count))
        save(path, Saved(lesson, (pin,)))
        sizes.append(path.stat().st_size)
    assert (1 + limits.PINS) * (
        sizes[0] + (sizes[1] - sizes[0]) * limits.BOTTLES
    ) < limits.LESSON_BYTES


@pytest.fixture(scope="module")
def long(path):
    units = np.random.default_rng(0).random((120, 10))
    lesson = Lesson.from_arrays(units, range(120), names=['é}, {"name": '] * 120)
    backwards = lesson.but(bottles=lesson.bottles.take(np.arange(120)[::-1]))
    saved = Saved(lesson, (backwards, lesson.but(rate=0.5), built_in()), 5)
    save(path, saved)
    return saved, path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "rewrite",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(', "price"', ',\n"price"'),
        lambda text: json.dumps(json.loads(text), indent=1, sort_keys=True),
    ],
)
def test_a_long_file_opens_however_it_is_laid_out(path, long, rewrite):
    saved, text = long
    path.write_bytes(rewrite(text).encode())
    assert load(path) == saved


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"price": 90.0', '"price":"dear"', r"lesson\.bottles\[90\]\.price"),
        ('"price": 90.0', '"price":1e300', "row 91"),
        ('"price": 119.0}', '"price":11999.0},', "trailing comma"),
        ('"position": 5', '"position" 5', r"\(line {last}\)"),
    ],
)
def test_a_fault_in_a_long_file_is_named_by_its_place(path, long, old, new, reason):
    text = long[1]
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(Refusal, match=reason.format(last=text.count("\n") - 1)):
        load(path)


def places(value):
    """Every (container, key) in parsed JSON."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutants():
    random = np.random.default_rng(1)
    for _ in range(600):
        data = bytearray(TEXT.encode())
        at = random.integers(len(data))
        data[at : at + random.integers(4)] = random.bytes(random.integers(3))
        yield bytes(data)
    file = json.loads(TEXT)
    for container, key in list(places(file)):
        kept = container[key]
        for odd in (None, True, -1, 10**30, 1e308, "", "a\nb", "\ud800", [], [[]], {"\n": 1}):
            container[key] = odd
            yield json.dumps(file).encode()
        container[key] = kept


def test_any_damage_is_read_or_refused_in_one_line(path):
    for data in mutants():
        path.write_bytes(data)
        try:
            load(path)
        except Refusal as refusal:
            assert len(str(refusal).splitlines()) == 1


# The system stops the write at 4,000 bytes: with a fatal signal, or else as a full disk does.
CUT_SHORT = """
import pathlib, resource, signal, sys
from wine_gui import Lesson
from wine_gui.files.lesson_file import Saved, save
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[2]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
save(pathlib.Path(sys.argv[1]), Saved(Lesson.from_arrays([[1]] * 200, [2] * 200)))
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits")
@pytest.mark.parametrize("killed", [True, False])
def test_a_save_stopped_half_way_leaves_the_old_file_whole(tmp_path, killed):
    path = tmp_path / "mine.winelesson"
    save(path, Saved(built_in()))
    child = subprocess.run(
        [sys.executable, "-B", "-c", CUT_SHORT, path, "SIG_DFL" if killed else "SIG_IGN"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
    )
    drafts = [other.stat().st_size for other in tmp_path.iterdir() if other != path]
    if killed:
        assert (child.returncode, drafts) == (-signal.SIGXFSZ, [4000])
    else:
        assert b"Refusal: Cannot write" in child.stderr
        assert not drafts
    assert load(path) == Saved(built_in())
