from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from wine_gui import Lesson, Refusal, WineModel
from wine_gui.files.lesson_file import Saved, load, save
from wine_gui.files.tables import read_lesson
from wine_gui.model import edits, scaling
from wine_gui.model.lesson import Words
from wine_gui.model.options import Options, apply
from wine_gui.model.preparing import ALL, Part, Shortfall, needs_preparing, prepare, tune_for_me
from wine_gui.model.record import built_in
from wine_gui.model.unseen import choose_unseen, count_of, mark_unseen, unseen_miss

TABLES = Path(__file__).with_name("tables")
ROUND = {float(f"{step}e{power}") for step in (1, 2, 5) for power in range(-30, 16)}


def table(seed):
    """Sorted by price, with offset, skewed, tiny and related columns, ticks and a category."""
    random = np.random.default_rng(seed)
    count = int(random.choice([12, 30, 100, 600]))
    kinds = [
        lambda: random.integers(1950, 2025, count),
        lambda: random.lognormal(5, 1.2, count).round(1),
        lambda: random.normal(0.996, 0.002, count).round(5),
        lambda: random.normal(0, 40, count).round(2),
        lambda: random.uniform(0, 3e-4, count).round(7),
        lambda: np.arange(count) % 3 == 0,
        lambda: random.uniform(2e5, 9e5, count).round(),
    ]
    columns = [kinds[kind]() * 1.0 for kind in random.permutation(7)[: random.integers(1, 5)]]
    if random.random() < 0.4:
        columns.append(columns[0] + random.normal(0, 0.4 * columns[0].std(), count))
    traits = [f"x{number}" for number in range(len(columns))]
    if random.random() < 0.5:
        region = random.permutation(count) % 3
        columns += [region == code for code in range(3)]
        traits += ["region: west", "region: East", "region: north"]
    units = np.column_stack(columns)
    prices = (units - units.mean(axis=0)) / units.std(axis=0) @ random.normal(0, 1, len(traits))
    prices += random.normal(random.choice([0, 30]), random.choice([0.05, 0.5, 2]), count)
    prices *= 10.0 ** random.integers(-3, 6)
    order = np.argsort(prices)
    return Lesson.from_arrays(units[order], prices[order], traits=traits)


def least_squares_miss(lesson):
    units = (lesson.units - lesson.units.mean(axis=0)) / lesson.units.std(axis=0)
    units = np.column_stack([np.ones(len(units)), units])
    errors = lesson.prices - units @ np.linalg.lstsq(units, lesson.prices)[0]
    return np.sqrt(np.mean(errors**2))


def learned(lesson):
    model = WineModel(lesson)
    model.run()
    return scaling.own_table(lesson, model.weights)


@pytest.mark.parametrize("seed", range(40))
def test_a_prepared_table_ends_within_5_percent_of_least_squares(seed):
    raw = table(seed)
    prepared = prepare(raw)
    lesson, best = prepared.lesson, least_squares_miss(raw)
    # Judged in the table's own numbers, as a teacher would check it.
    equation = learned(lesson)
    guesses = equation["base price"] + raw.units @ [equation.get(t, 0) for t in raw.traits]
    miss = np.sqrt(np.mean((raw.prices - guesses) ** 2))
    assert best * 0.9999 <= miss <= best * 1.05
    assert (prepared.miss, prepared.best_miss) == approx((miss, best))
    assert prepared.average_miss == approx(raw.prices.std())
    assert prepared.shortfall is None

    assert 0 <= lesson.units.min() <= lesson.units.max() <= 1
    assert not lesson.start.any()
    spans = scaling.origins_and_spans(lesson)[1]
    assert {lesson.rate, *(float(f"{span:.9g}") for span in spans)} <= ROUND
    # The learning fills the chart: a fiftieth of the way in, it has not arrived.
    early = WineModel(lesson)
    early.seek(early.end // 50)
    start, soon = lesson.bottles.fit.miss(np.array([lesson.start, early.weights]))
    assert soon > min(best * 1.05, (best + start) / 2)
    assert prepare(lesson).lesson == lesson


@pytest.mark.parametrize("seed", range(10))
def test_own_numbers_come_back_exactly(seed):
    raw = edits.with_base_price(table(seed))
    typed = np.array([[float(f"{number:.9g}") for number in row] for row in raw.units])
    lesson = scaling.scale(raw.but(bottles=raw.bottles.with_units(typed)))
    assert scaling.own_units(lesson, lesson.units).tolist() == typed.tolist()
    weights = np.random.default_rng(seed).normal(0, 5, len(lesson.traits))
    equation = scaling.own_weights(lesson, weights)
    assert equation.base + typed @ equation.slopes == approx(lesson.units @ weights, abs=1e-6)


@pytest.mark.parametrize(
    ("numbers", "span"),
    [
        ([0.7, 230.1, 296.4], (0, 500)),
        ([1952, 1980], (1950, 2000)),
        ([0.99007, 1.00369], (0.99, 1.01)),
        ([-7, 12], (-8, 12)),
        ([0.00005, 0.0003], (0, 0.0005)),
        ([0, 0.5, 1], None),
        ([7e14, 1e15], (5e14, 1e15)),
    ],
)
def test_scaling_is_by_round_numbers(numbers, span):
    lesson = edits.with_base_price(Lesson.from_arrays(np.c_[numbers], numbers))
    assert scaling.scale(lesson).scaled == (None, span)


def test_a_falling_line_far_from_zero():
    prepared = read_lesson(TABLES / "needs-base-price.csv").prepared
    assert learned(prepared.lesson) == approx({"base price": 957.1, "hours_used": -0.0972}, 1e-3)
    assert prepared.miss == approx(6.08, abs=0.01)


def test_units_of_very_different_sizes():
    assert read_lesson(TABLES / "wide-units.csv").prepared.miss < 0.314 * 1.05


def test_an_exact_table_reads_back_in_its_own_units():
    lesson = read_lesson(TABLES / "own-units.csv").lesson
    assert learned(lesson) == approx({"base price": 10, "length_cm": 0.5}, 1e-5)


def test_a_category_is_measured_against_its_first_value():
    units = [[1, 0, 0], [0, 1, 0], [0, 0, 1]] * 2
    traits = ["grape: syrah", "grape: Merlot", "grape: pinot"]
    lesson = prepare(Lesson.from_arrays(units, [30, 20, 25, 32, 22, 27], traits=traits)).lesson
    assert lesson.references == (None, "Merlot", "Merlot")
    assert learned(lesson) == approx(
        {"base price": 21, "grape: syrah": 10, "grape: pinot": 5}, 0.02
    )
    assert lesson.category_of(1) == [1, 2]


def test_ticks_that_cover_every_bottle_get_no_twin_for_a_base_price():
    lesson = built_in()
    noisy = edits.change_bottle(lesson, 0, price=25)
    assert not prepare(noisy).lesson.base_price
    assert not prepare(noisy).lesson.bottles.fit.twins()


def test_names_made_from_the_words_follow_them():
    lesson = prepare(table(1).but(words=Words("row", "rows", "sales", ""))).lesson
    assert (lesson.traits[0], lesson.keys[0]) == ("base sales", "base price")
    place = int(lesson.name(0).removeprefix("Row "))
    assert lesson.prices[0] == table(1).prices[place - 1]
    renamed = edits.with_words(lesson, Words("market", "markets", "takings", ""))
    assert (renamed.traits[0], renamed.name(0)) == ("base takings", f"Market {place}")


def test_a_column_called_base_price_keeps_its_numbers():
    raw = Lesson.from_arrays([[100], [200], [300]], [130, 250, 370], traits=["Base price"])
    assert learned(prepare(raw).lesson) == approx(
        {"base price": 10, "Base price (column)": 1.2}, 1e-3
    )


@pytest.mark.parametrize(
    ("off", "reason"),
    [
        ({Part.BASE_PRICE}, Shortfall.NO_BASE_PRICE),
        ({Part.SCALE}, Shortfall.UNSCALED),
        ({Part.SCALE, Part.RATE}, Shortfall.BLOWS_UP),
    ],
)
def test_a_step_turned_off_says_what_it_costs(off, reason):
    raw = read_lesson(TABLES / "needs-base-price.csv", as_is=True).lesson
    prepared = prepare(raw.but(rate=0.1), ALL - off)
    assert prepared.shortfall is reason
    assert prepared.best_miss == approx(6.08, abs=0.01)
    assert not off & set(prepared.done)


def test_near_twins_are_named_as_the_reason():
    x = np.linspace(1, 100, 20)
    wobble = np.arange(20) % 2 * 1e-5
    raw = Lesson.from_arrays(np.c_[x, x + wobble], x + 1e6 * wobble + np.arange(20) % 3 * 0.01)
    assert prepare(raw).shortfall is Shortfall.TOO_SLOW


def test_when_a_table_is_prepared():
    raw = table(3)

    def changed(lesson=raw, is_table=True, **options):
        return apply(Options(**options), lesson, is_table).lesson

    assert changed() == prepare(raw).lesson == changed(is_table=False, prepare=True)
    assert changed(is_table=False) == raw
    assert changed(rate=0.5) == raw.but(rate=0.5)
    assert changed(start=0).bottles == changed(as_is=True).bottles == raw.bottles
    assert WineModel(changed(as_is=True)).verdict().outcome != "blows-up"
    assert (changed(rounds=77).rounds, changed(rate=0.003, prepare=True).rate) == (77, 0.003)
    single = changed(rate=0.01, shuffle=True)
    assert not single.base_price
    assert single.prices.tolist() != sorted(single.prices) == raw.prices.tolist()
    assert not needs_preparing(built_in())
    assert changed(built_in()) == built_in()


@pytest.mark.parametrize("seed", range(4))
def test_once_a_round_is_tuned_too(seed):
    raw = table(seed).but(rule="once-a-round")
    assert prepare(raw).miss <= least_squares_miss(raw) * 1.05


def test_tuning_the_six_bottles_changes_only_the_rate_and_the_rounds():
    tuned = tune_for_me(built_in().but(rate=5)).lesson
    assert tuned == built_in().but(rate=tuned.rate, rounds=tuned.rounds)
    assert list(learned(tuned).values()) == approx([17, 6, 10, 30], abs=1e-3)


def test_unseen_bottles_have_no_say():
    raw = Lesson.from_arrays([[10], [20], [30], [40], [9000]], [1, 2.5, 3, 4, 77])
    marked = mark_unseen(prepare(raw).lesson, prepare(raw).lesson.names.index("Bottle 5"))
    alone = prepare(edits.remove_bottle(raw, 4)).lesson
    assert marked.scaled == alone.scaled == (None, (0, 50))
    assert WineModel(marked).best_fit() == approx(WineModel(alone).best_fit())
    assert scaling.own_units(marked, marked.unseen.units).tolist() == [[1, 9000]]
    assert unseen_miss(marked, np.array([7.0, 0.0])) == approx(70)
    assert len(mark_unseen(marked, 4, False).unseen) == 0


def test_a_share_is_chosen_by_its_seed(tmp_path):
    lesson = prepare(table(2)).lesson
    total = len(lesson.bottles)
    count = count_of(lesson, "25%")
    assert count == round(total / 4) == count_of(lesson, 0.25) == count_of(lesson, str(count))
    one, other = (choose_unseen(lesson, count, seed) for seed in (1, 2))
    assert one == choose_unseen(lesson, count, 1)
    assert set(one.unseen.names) == set(choose_unseen(other, count, 1).unseen.names)
    assert set(one.unseen.names) != set(other.unseen.names)
    assert sorted(one.all_bottles.names) == sorted(lesson.names)
    save(tmp_path / "a.winelesson", Saved(one, (other, one.but(rate=1))))
    assert load(tmp_path / "a.winelesson") == Saved(one, (other, one.but(rate=1)))
    for bad in ("100%", total, "-1", "some", "2.5"):
        with pytest.raises(Refusal):
            count_of(lesson, bad)


def test_edits_reach_unseen_bottles():
    lesson = choose_unseen(built_in(), 2)
    assert edits.change_bottle(lesson, 5, price=99).unseen.prices[1] == 99
    assert len(edits.duplicate_bottle(lesson, 4).unseen) == 3
    assert edits.remove_bottle(lesson, 4).unseen.names == lesson.unseen.names[1:]
    assert edits.add_bottle(lesson, 4).unseen == lesson.unseen
    assert edits.with_base_price(lesson).unseen.units[:, 0].tolist() == [1, 1]


def test_too_many_traits_fit_exactly_and_then_miss():
    lesson = built_in("too-many-traits")
    misses = []
    for each in (lesson, edits.pick_traits(lesson, [0, 1])):
        model = WineModel(each)
        model.run()
        misses.append((each.bottles.fit.miss(model.weights), unseen_miss(each, model.weights)))
    (seen, unseen), (plain_seen, plain_unseen) = misses
    assert seen < 0.005 < plain_seen
    assert unseen > lesson.bottles.average_miss > 2 * plain_unseen
