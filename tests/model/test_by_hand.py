import numpy as np
import pytest

from wine_gui.model.by_hand import Hand, dials, passing
from wine_gui.model.lesson import Lesson
from wine_gui.model.line import Line, line_traits, telling_trait
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in
from wine_gui.model.run import Run
from wine_gui.model.scaling import own_units, own_weights

WINE = built_in()


def generated(seed):
    """Offset, skewed and yes-or-no columns, as they are or prepared."""
    random = np.random.default_rng(seed)
    own = random.random((25, 3)) * 10.0 ** random.integers(-2, 4, 3) + random.choice([0, 1990], 3)
    own[:, 2] = random.integers(0, 2, 25)
    prices = own @ (random.normal(0, 9, 3) / np.ptp(own, axis=0)) + random.normal(40, 2, 25)
    lesson = Lesson.from_arrays(own, prices, rate=0)
    return prepare(lesson).lesson if seed % 3 else lesson


def test_the_six_bottles_sliders_are_alike_and_can_be_set_to_the_answer():
    made = dials(WINE, WINE.start)
    assert {(dial.low, dial.high, dial.notch) for dial in made} == {(0, 50, 0.5)}
    assert [made[0].at(weight / 50 + 0.001) for weight in (17, 6, 10, 30)] == [17, 6, 10, 30]


@pytest.mark.parametrize("seed", range(9))
def test_sliders_reach_the_start_and_the_best_fit_in_own_units(seed):
    lesson = generated(seed)
    best = lesson.bottles.fit.best(lesson.start)
    slopes = own_weights(lesson, best).slopes
    for trait, dial in enumerate(dials(lesson, lesson.start)):
        assert dial.low <= dial.own(lesson.start[trait]) <= dial.high
        assert dial.low < dial.own(best[trait]) < dial.high
        assert dial.own(dial.at(dial.share(best[trait]))) == pytest.approx(
            dial.own(best[trait]), abs=dial.notch / 2
        )
        if trait in line_traits(lesson):
            assert dial.own(best[trait]) == pytest.approx(slopes[trait])


@pytest.mark.parametrize("seed", range(9))
def test_a_dots_height_above_the_line_is_its_error(seed):
    lesson = generated(seed)
    weights = np.random.default_rng(seed).normal(0, 20, len(lesson.traits))
    for trait in line_traits(lesson):
        line, across = Line(lesson, trait), own_units(lesson, lesson.units)[:, trait]
        assert line.across(lesson.units[:, trait]) == pytest.approx(across)
        sticks = line.heights(np.arange(25), weights) - line.guesses(across, weights)
        assert sticks == pytest.approx(lesson.prices - lesson.units @ weights)


def test_the_line_is_first_shown_for_a_measurement():
    assert WINE.traits[telling_trait(WINE)] == "plummy"


def test_only_a_better_try_becomes_the_best():
    hand = Hand(WINE.start)
    assert hand.best_miss(WINE) is None
    for weights in ([9, 9, 9, 9], [17, 6, 10, 29], [0, 0, 0, 0]):
        hand = hand.holding(WINE, np.array(weights, float))
    assert hand.held.tolist() == [0, 0, 0, 0]
    assert hand.best_miss(WINE) == pytest.approx(np.sqrt(2 / 6))


def test_the_rule_passes_a_miss_between_two_steps_or_never():
    run = Run(WINE)
    misses = WINE.bottles.fit.miss(run.trace(0, run.end))
    for goal in (12, 5, 1, 0.01):
        at = passing(run, goal, run.end)
        assert misses[at] < goal <= misses[at - 1]
    assert passing(run, 99, run.end) == 0
    assert passing(run, 1e-9, run.end) is None
