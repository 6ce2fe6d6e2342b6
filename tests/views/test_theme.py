from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wine_gui.views.spread import spread
from wine_gui.views.theme import CONTRAST, THEMES

# Machado, Oliveira and Fernandes (2009): full protanopia and deuteranopia, on linear RGB.
BLIND = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
]


def linear(colour):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(one, other):
    dark, light = sorted(linear(each) @ [0.2126, 0.7152, 0.0722] for each in (one, other))
    return (light + 0.05) / (dark + 0.05)


def lab(rgb):
    matrix = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]
    x, y, z = np.cbrt(matrix @ np.clip(rgb, 0.01, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_meets_wcag_aa_on_every_ground(theme):
    inks = (theme.ink, theme.quiet, theme.accent, theme.good, theme.warn, theme.bad, *theme.traits)
    pairs = [(ink, ground) for ink in inks for ground in (theme.card, theme.page, theme.chosen)]
    pairs += [(ink, theme.tint(trait)) for trait in theme.traits for ink in (trait, theme.quiet)]
    pairs += [(ink, theme.tint(ink, 0.12)) for ink in (theme.good, theme.warn, theme.bad)]
    pairs.append((theme.on_accent, theme.accent))
    least = 6 if theme is CONTRAST else 4.5
    assert [pair for pair in pairs if contrast(*pair) < least] == []


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("eye", BLIND)
def test_the_first_four_traits_differ_for_colour_blind_viewers(theme, eye):
    seen = [lab(eye @ linear(trait)) for trait in theme.traits[:4]]
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 15


@settings(derandomize=True)
@given(st.lists(st.floats(-50, 350), max_size=16))
def test_labels_never_overlap_or_leave_the_plot(wanted):
    places = np.sort(spread(wanted, 18, 0, 300))
    assert (np.diff(places) > 17.999).all()
    assert ((places >= 0) & (places <= 300.001)).all()
