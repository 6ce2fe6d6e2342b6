"""Wherever the pointer goes, even on a lesson at the limits, a chart offers nothing past them."""

from itertools import product

import numpy as np
import pytest

from tests.views.placed import Placed
from wine_gui import limits
from wine_gui.model.lesson import Bottles, Lesson
from wine_gui.view_table import CHARTS
from wine_gui.views.scene import Scene

SIZES = [1e-25, 1e-9, 1, 1e12, limits.LARGEST]


def extreme(seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(1, 4))
    units = random.integers(1, 5, (5, count)) / 4 * random.choice(SIZES, count)
    prices = random.integers(-4, 5, 5) / 4 * random.choice(SIZES)
    tops = random.choice(SIZES, count).tolist()
    spans = [(0.0, top) if random.random() < 0.6 else None for top in tops]
    start = random.choice([0, *SIZES], count)
    traits = tuple("abc"[:count])
    return Lesson(Bottles(units, prices, ("",) * 5), traits, start, rounds=5, scaled=tuple(spans))


@pytest.mark.parametrize("seed", range(14))
def test_pointing_and_dragging_stay_within_the_limits(qapp, seed):
    scene = Scene.of(extreme(seed)).with_rates()
    for name in set(CHARTS) - {"network"}:
        placed = Placed(name, scene)
        rect = placed.plot.rect.adjusted(1, 1, -1, -1)
        corners = [rect.topLeft(), rect.topRight(), rect.bottomLeft(), rect.bottomRight()]
        dots = [placed.at(*dot) for dot in placed.dots("learned from")]
        for began, ended in product([*corners, rect.center(), *dots[:2]], corners):
            spot = placed.pick(began)
            moves = [move(ended) for move in (spot.drag, spot.drop) if move] if spot else []
            for each in filter(None, [spot, *moves]):
                assert "nan" not in each.reading
                assert each.weights is None or abs(each.weights).max() <= limits.LARGEST
