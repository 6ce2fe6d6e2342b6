import numpy as np
import pytest

from wine_gui import Lesson
from wine_gui.model.record import built_in
from wine_gui.model.run import Run
from wine_gui.model.samples import sample


@pytest.mark.parametrize("last", [60, 1200, 60_000, 6_000_000])
def test_the_swing_inside_a_round_shows_at_any_zoom(last):
    samples = sample(Run(built_in().but(rate=1, rounds=1_000_000)), last // 2, last, 400)
    assert samples.high[-8:, 1].max() == pytest.approx(27.25, abs=0.005)
    assert samples.low[-8:, 1].min() == pytest.approx(6, abs=0.005)
    assert len(samples.positions) < 700


def test_a_band_keeps_its_width_up_to_the_position():
    run = Run(built_in().but(rate=1, rounds=1_000_000))
    so_far = sample(run, 0, run.end, 300).upto(3_000_001, run.weights(3_000_001))
    assert so_far.positions[-1] == 3_000_001
    assert (so_far.low[-1, 1], so_far.high[-1, 1]) == pytest.approx((6, 27.25))


def test_the_first_rounds_climb_does_not_smear_into_later_ones():
    units = np.random.default_rng(0).random((500, 12))
    run = Run(Lesson.from_arrays(units, units.sum(axis=1) * 500))
    samples = sample(run, 0, run.end, 300)
    assert samples.positions[:3].tolist() == [0, 500, 1000]
    assert samples.low[2:].min() > 450


@pytest.mark.parametrize("rule", ["nudge", "once-a-round"])
@pytest.mark.parametrize(("bottles", "rounds"), [(7, 3), (7, 30_000), (300, 400), (2000, 30)])
def test_samples_stay_within_the_true_run_and_cover_most_of_it(rule, bottles, rounds):
    random = np.random.default_rng(bottles)
    units = random.random((bottles, 5))
    lesson = Lesson.from_arrays(units, units.sum(1) * 20 + random.normal(size=bottles), rule=rule)
    run = Run(lesson.but(rounds=rounds))
    truth, samples = run.trace(0, run.end), sample(run, 0, run.end, 400)
    assert (np.diff(samples.positions) > 0).all()
    assert (samples.positions[0], samples.positions[-1]) == (0, run.end)
    assert (samples.high.max(0) <= truth.max(0) + 1e-9).all()
    assert (samples.low.min(0) >= truth.min(0) - 1e-9).all()
    assert (samples.high.max(0) - samples.low.min(0) > 0.85 * np.ptp(truth, axis=0)).all()
