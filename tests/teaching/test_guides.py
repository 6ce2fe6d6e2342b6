import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wine_gui import Refusal, WineModel
from wine_gui.cli import main
from wine_gui.files.lesson_file import Saved, load, save
from wine_gui.model.record import built_in
from wine_gui.model.scaling import own_weights
from wine_gui.model.verdict import Outcome
from wine_gui.resources import resource
from wine_gui.teaching.guides import read_guide
from wine_gui.teaching.pages import Quiz, SetUp
from wine_gui.teaching.placeholders import NAMES, fill
from wine_gui.teaching.quiz import choices, question
from wine_gui.teaching.shelf import examples, find_guide, guide_after, shipped_guides
from wine_gui.view_table import CHARTS


def read(path):
    return read_guide(path, lambda beside: load(beside).lesson)


def texts(guide):
    for page in guide.pages:
        yield fill(page.text, page.set_up)
        if task := page.task:
            yield fill(task.ask, task.goal)
            yield fill(task.then, task.goal)
            if isinstance(task, Quiz) and task.choices:
                yield from (hint or text for text, hint in choices(task))
            elif isinstance(task, Quiz):
                yield question(task).method


def written(folder, text):
    path = folder / "mine.toml"
    path.write_text(text, encoding="utf-8")
    return path


RELEASED_FIGURES = [
    ["$22 − $12 leaves 10", "9, 8, 8.5 and 8", "$13.25"],
    ["Cabernet jumps to 16 and plummy to 12", "$22 to $24.11", "$44.11", "settles in 16 rounds"],
    ["now guessed at $24.50", "Set the learning rate to 0.1", "from $12 to $13.25"],
    ["−5.66 × 1 × 0.1 gives a change of −0.566", "from 11.66 to 11.09"],
    ["down to $9.03", "up, from $8.81", "17, 6, 10 and 30", "settles in 179 rounds"],
    ["1,899 rounds", "26 rounds", "between 6 and 27.25", "fastest is 0.764", "above 1."],
    ["24 bottles", "cost $24 and $19", "$2.55", "The run hovers"],
    ["13 and vanilla at 13", "end at 23 and 3", "as before: 26. "],
]


RELEASED = sorted(Path(__file__).with_name("released").glob("*.toml"))


@pytest.mark.parametrize(("path", "figures"), list(zip(RELEASED, RELEASED_FIGURES, strict=True)))
def test_guides_written_for_version_0_1_say_what_they_said(path, figures):
    said = " ".join(texts(read(path)))
    assert [figure for figure in figures if figure not in said] == []


FIGURES = {
    "by-hand": ["just that weight, $8", "by only $1.91", "down to $4.07", "17, 6, 10 and 30"],
    "one-bottle": ["$22 − $12 leaves 10", "9, 8, 8.5 and 8", "$13.25"],
    "closing-the-gap": ["$22 to $24.11", "$44.11", "up to 26.12", "between 18.93 and 19.61"],
    "take-a-tenth": ["now guessed at $24.50", "from $12 to $13.25"],
    "the-other-way": ["−5.66 × 1 × 0.1 gives a change of −0.566", "from 11.66 to 11.09"],
    "round-after-round": ["191.17", "$13.83", "down to $9.03", "17, 6, 10 and 30", "179 rounds"],
    "choosing-the-rate": ["1,899 rounds", "26 rounds", "between 6 and 27.25", "fastest is 0.764"],
    "real-prices": ["24 bottles", "cost $24 and $19", "$2.55"],
    "twin-traits": ["13 and vanilla at 13", "end at 23 and 3", "as before: 26. "],
    "a-line": ["climbs $2.20 a year", "gains 2.1", "gains 0.84", "Each year adds $2.45"],
    "never-seen": ["back to $14.77", "gold label at $9", "by $2.18", "ones by $2.09"],
    "gradient-descent": ["The error is 10, and plummy’s unit is 0.5"],
}


@pytest.mark.parametrize("name", FIGURES)
def test_each_guide_gives_the_lessons_figures(name):
    pages = list(texts(read(find_guide(name))))
    assert max(map(len, pages)) < 280
    assert [figure for figure in FIGURES[name] if figure not in " ".join(pages)] == []
    assert not re.search(r"\$\d", find_guide(name).read_text(encoding="utf-8"))


def test_the_shelf_is_in_order():
    guides = shipped_guides()
    assert guides == [find_guide(name) for name in FIGURES]
    assert [guide_after(path) for path in guides] == [*guides[1:], None]
    assert guide_after(RELEASED[0]) is None
    assert {find_guide(name) for name in ("1", "1-one-bottle", "One Bottle")} == {
        find_guide("one-bottle")
    }
    with pytest.raises(Refusal, match=r"no guide “one”.*one-bottle"):
        find_guide("one")
    assert next(iter(examples().items())) == ("six-bottles", built_in().title)


def test_what_the_guides_say_of_their_lessons_is_so():
    shop, twins = built_in("wine-shop"), built_in("twin-traits")
    assert np.array_equal(shop.units[0], shop.units[8])
    assert np.array_equal(twins.units[:, 2], twins.units[:, 3])
    overfitted = WineModel(built_in("too-many-traits"))
    overfitted.run()
    unseen = overfitted.lesson.unseen
    guessing_the_average = np.sqrt(np.mean((unseen.prices - overfitted.lesson.prices.mean()) ** 2))
    assert len(unseen) == 4 and unseen.fit.miss(overfitted.weights) > guessing_the_average
    line = WineModel(built_in("eight-vintages"))
    line.run()
    equation = own_weights(line.lesson, line.weights)
    assert (
        round(4 * equation.slopes[1]) == 10 and round(4 * equation.slopes[1] + equation.base) == 19
    )
    model = WineModel()
    first = model.course.step(1)
    assert (-first.error * first.units).tolist() == [-10, 0, -5, 0]  # the slopes, typed in a guide
    model.run()
    assert np.abs(model.course.errors(model.weights)).max() < 0.005


@pytest.mark.parametrize("chart", CHARTS)
def test_a_guide_can_show_every_chart(tmp_path, chart):
    guide = read(written(tmp_path, f'title="T"\n[[page]]\ntext="a"\nchart="{chart}"'))
    assert guide.pages[0].set_up.chart == chart


def test_the_numbers_follow_a_changed_copy(tmp_path):
    text = find_guide("one-bottle").read_text(encoding="utf-8")
    copy = written(tmp_path, text.replace("step = 1\n", "step = 1\nstart = 10\n", 1))
    assert "$22 − $15 leaves 7" in " ".join(texts(read(copy)))


def test_a_lesson_file_beside_the_guide(tmp_path):
    shutil.copy(resource("lessons", "twin-traits.winelesson"), tmp_path / "my class.winelesson")
    text = '\ufefftitle="T"\nlesson="my class.winelesson"\n[[page]]\ntext="{{{unit: OAKY}}}"'
    assert list(texts(read(written(tmp_path, text)))) == ["{1}"]
    empty = built_in().but(bottles=built_in().bottles.take([]))
    save(tmp_path / "my class.winelesson", Saved(empty))
    with pytest.raises(Refusal, match="has no bottles"):
        read(tmp_path / "mine.toml")


WAIT = 'text="a"\n[page.wait]\nask="b"\nthen="c"\n'
QUESTION = WAIT.replace("wait", "question")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ('text="{gess}"', "no placeholder {gess}"),
        ('text="{guess.__class__}"', "no placeholder"),
        ('text="{guess!r:>99}"', "no placeholder"),
        ('text="{weight}"', "as in {weight: cabernet}"),
        ('text="{weight: oak}"', "no trait “oak”"),
        ('text="{guess: 7}"', "from 1 to 6"),
        ('text="{guess"', "no partner"),
        ('text=" "', "Expected some text"),
        ('text="a"\nrat=1', "unknown field `rat`"),
        ('text="a"\nchart="pie"', "no chart “pie”"),
        ('text="a"\ncard="by-hand"\nstep=1', "step = 0"),
        ('text="a"\nrate=nan', "learning rate"),
        ('text="a"\nstart=[1,2]', "starting weight"),
        ('text="a"\nround=201', "ends at step 1,200"),
        ('text="a"\nstep=1\nround=1', "not both"),
        ('text="a"\nstage="guess"', "needs a step"),
        ('text="a"\npair=["plummy","plummy"]', "two different"),
        (WAIT, "something to do"),
        ("step=3\n" + WAIT + "step=2", "something to do"),
        (WAIT + 'outcome="blows-up"\nrate=0.2', "rate that ends so"),
        (WAIT + "miss=5\nstart=9", "comes that close"),
        ('text="a"\ntraits=["oak"]', "no trait “oak”"),
        ('text="a"\nprices={7=1}', "from 1 to 6"),
        ('text="{unseen miss}"', "with unseen bottles"),
        (QUESTION + 'answer="{name}"', "cannot be typed"),
        (QUESTION + 'answer=3\nhints={many="x"}', "“many” cannot be typed"),
        (QUESTION + 'answer="x"\nchoices=["x"]', "two or more"),
        (QUESTION + 'answer="x"\nchoices=["y","z"]', "not one of"),
        (QUESTION + 'answer=1\n[page.wait]\nask="b"\nthen="c"\nstep=1', "not both"),
    ],
)
def test_a_mistake_is_named_with_its_page(tmp_path, page, cause):
    with pytest.raises(Refusal, match=r"mine.toml”: Page 2.*" + re.escape(cause)):
        read(written(tmp_path, f'title="T"\n[[page]]\ntext="Fine."\n[[page]]\n{page}'))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "missing required field `title`"),
        (b'title="T"\npage=[]', "length >= 1"),
        (b'title="T"\n\noops\n', "line 3"),
        (b'title="caf\xe9"', "UTF-8"),
        (b"a=" + b"[" * 9000, "nested|limit|recursion"),
        (b"#" * 200_001, "200 kB"),
        (b'title="T"\nlesson="../x.winelesson"\n[[page]]\ntext="a"', "no lesson"),
        (b'title="T"\nlesson="x.winelesson"\n[[page]]\ntext="a"', "x.winelesson"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused(tmp_path, data, cause):
    (tmp_path / "bad.toml").write_bytes(data)
    with pytest.raises(Refusal, match=cause):
        read(tmp_path / "bad.toml")


@pytest.mark.parametrize("part", ["a.", "a . ", '"a".', "'a b'.", '"\\"".', "1\t.", '"".'])
@pytest.mark.parametrize("line", ["%sz = 1", "[%sz]", "[[%sz]]", "x = {%sz = 1}", "%s"])
def test_a_very_long_key_never_reaches_the_parser(tmp_path, part, line):
    with pytest.raises(Refusal, match="line 2 has too many dots"):
        read(written(tmp_path, 'title = "T"\n' + line % (part * 30_000)))


def test_text_may_be_full_of_dots(tmp_path):
    text = "Wait" + "." * 90 + " 1.5, 2.5 and www.example.org. " * 12
    guide = read(written(tmp_path, f'# {"." * 80}\ntitle="T"\n[[page]]\ntext="{text}"'))
    assert guide.pages[0].text == " ".join(text.split())


@pytest.mark.parametrize(
    ("settings", "typed", "reply"),
    [
        ('answer="{guess}"', "$12", None),
        ('answer="{guess}"', "16", "units are missing"),
        ('answer="{guess}"\nhints={16="Mine, {guess}."}', "16", "Mine, $12."),
        ('answer="{error}"\nstep=6', "5.66", "reversed"),
        ('answer="{change: plummy}"', "1/2", None),
        ('answer="{change: plummy}"', "5", "learning rate"),
        ('answer="{miss}"', "13.826", None),
        ('answer="{miss}"', "191.17", "square root"),
        ('answer="{miss}"', "11.5", "Square each"),
        ('answer="{price: 2}"\nhint="See the list."', "40", "See the list."),
        ('answer="{price: 2}"', "4.1", "decimal point"),
        ("answer=-1e-9", "-0.000000001", None),
        ('answer="1/3"', "0,33", None),
        ("answer=12500", "12,500.00", None),
        ("answer=2", "two", "not a number"),
    ],
)
def test_a_typed_answer_gets_predicts_hints(tmp_path, settings, typed, reply):
    guide = read(written(tmp_path, f'title="T"\n[[page]]\n{QUESTION}{settings}'))
    objection = question(guide.pages[0].task).objection(typed, "$")
    assert reply in objection if reply else objection is None


def test_a_command_that_needs_a_lesson_says_what_a_guide_is_for(capsys):
    assert main(["verdict", str(find_guide("one-bottle"))]) == 1
    assert "is a guide" in capsys.readouterr().err


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(Refusal, match=r"gone\.toml"):
        read(tmp_path / "gone.toml")


def test_a_wait_for_an_outcome_takes_the_students_own_rate():
    wait = read(find_guide("choosing-the-rate")).pages[3].task
    mine = replace(wait.goal, lesson=built_in().but(rate=3))
    assert "At 3," in fill(wait.then, wait.reached(mine, Outcome.BLOWS_UP, 36))
    assert wait.reached(SetUp(built_in()), Outcome.SETTLES, 1200) is None


def test_the_manual_lists_every_placeholder(request):
    manual = (request.config.rootpath / "docs" / "writing-guides.md").read_text(encoding="utf-8")
    assert [name for name in NAMES if not re.search(rf"`\{{{name}[:}}]", manual)] == []


KEYS = """rule rate rounds start step round stage chart pair compare_rates outcome lesson text then
prices miss answer choices hints hint hide card traits across"""
VALUES = [
    *["0", "1", "-1", "7", "1e9", "1e-320", "1e308", "inf", "nan", "9" * 30, "true", "1979-05-27"],
    *['""', '"once-a-round"', '"guess"', '"hovers"', '"\\u0000"', "[]", "[1e9, 0]", "{}", "[[1]]"],
    *(f'"{{{name}}}"' for name in sorted(NAMES)),
]
settings_lines = st.builds("{} = {}".format, st.sampled_from(KEYS.split()), st.sampled_from(VALUES))


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=HealthCheck)
@given(
    st.sampled_from(shipped_guides()),
    st.lists(st.tuples(st.integers(0, 60), settings_lines | st.text(max_size=8)), max_size=2),
)
def test_a_damaged_guide_is_refused_in_one_line_or_works(tmp_path, path, damage):
    lines = path.read_text(encoding="utf-8").splitlines()
    gaps = [index for index, line in enumerate(lines) if not line]
    for where, line in damage:
        lines[gaps[where % len(gaps)]] = line
    try:
        guide = read(written(tmp_path, "\n".join(lines)))
    except Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert all(texts(guide))


@pytest.mark.parametrize("rule", ["nudge", "close-the-gap", "once-a-round"])
@pytest.mark.parametrize("rate", [0, 1e-320, 1, 1e9])
@pytest.mark.parametrize("step", [0, 1200])
def test_every_placeholder_has_a_value_however_the_run_ends(rule, rate, step):
    of_a_trait = {"unit", "change", "before", "weight", "start", "lowest", "highest", "total"}
    names = [f"{name}: plummy" if name in {*of_a_trait, "slope"} else name for name in NAMES]
    text = " ".join(f"{{{name}}}" for name in names if name != "unseen miss")
    filled = fill(text + "{guess: 6}", SetUp(built_in().but(rule=rule, rate=rate), step))
    assert not re.search(r"[{}]|nan|inf", filled)
