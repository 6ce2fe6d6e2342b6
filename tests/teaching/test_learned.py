import re

import numpy as np
import pytest

from wine_gui import Lesson
from wine_gui.model.lesson import Words
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in
from wine_gui.model.run import Run
from wine_gui.model.scaling import own_units
from wine_gui.model.unseen import choose_unseen
from wine_gui.teaching import trying
from wine_gui.teaching.learned import Whose, what_it_learned


def at_the_end(lesson):
    run = Run(lesson)
    return what_it_learned(run, run.end)


def sentences(learned):
    return [finding.sentence for finding in learned.findings]


@pytest.fixture(scope="module")
def markets():
    """sales = 7 + 0.05 × TV + 3 in the north − 2 in the south, with noise; paper does nothing."""
    random = np.random.default_rng(1)
    tv, paper = random.uniform(0, 300, (2, 300)).round(1)
    region = np.eye(3)[np.arange(300) % 3]
    sales = 7 + 0.05 * tv + region @ [0, 3, -2] + random.normal(0, 0.5, 300)
    fit = np.c_[np.ones(300), tv, region[:, 1:]]
    paper -= fit @ np.linalg.lstsq(fit, paper)[0]
    noise = sales - fit @ np.linalg.lstsq(fit, sales)[0]
    sales -= paper * (paper @ noise) / (paper @ paper)
    traits = ["TV", "paper", "region: east", "region: north", "region: south"]
    words = Words("market", "markets", "sales", "")
    lesson = Lesson.from_arrays(np.c_[tv, paper + 150, region], sales, traits=traits, words=words)
    return prepare(lesson).lesson


def test_the_six_bottles():
    learned = at_the_end(built_in())
    assert learned.heading == "What it learned in 200 rounds"
    assert learned.equation() == (
        "price = 17 × cabernet + 6 × viognier + 10 × plummy + 30 × apricotty"
    )
    assert sentences(learned)[:2] == ["It values cabernet at $17.", "It values viognier at $6."]
    assert not learned.doubts
    assert [miss.text for miss in learned.misses] == ["$11.65", "$0.00", "$0"]


def test_a_table_reads_back_in_its_own_units(markets):
    learned = at_the_end(markets)
    tv, paper, north, south = sentences(learned)[:4]
    more = re.fullmatch(r"Each 100 more TV goes with ([\d.]+) more sales\.", tv)
    assert float(more[1]) == pytest.approx(5, abs=0.15)
    assert paper == "Paper makes next to no difference to the guess."
    assert re.fullmatch(r"Region “north” goes with [23]\.?\d* more sales than “east”\.", north)
    assert re.fullmatch(r"Region “south” goes with [12]\.?\d* less sales than “east”\.", south)
    assert "not proof of a cause" in learned.caution
    best = next(miss for miss in learned.misses if miss.whose is Whose.BEST)
    assert float(best.r_squared) == pytest.approx(
        1 - best.value**2 / markets.prices.var(), abs=1e-3
    )


def test_unseen_bottles_have_their_own_miss(markets):
    lesson = choose_unseen(markets, 40, 0)
    run = Run(lesson)
    unseen = what_it_learned(run, run.end).misses[-1]
    errors = lesson.unseen.prices - lesson.unseen.units @ run.weights(run.end)
    assert unseen.name == "on 40 unseen markets"
    assert unseen.value == pytest.approx(np.sqrt(np.mean(errors**2)))


def test_only_weights_that_can_be_trusted_are_findings():
    wine = built_in()
    slow = at_the_end(wine.but(rate=0.01))
    assert not slow.findings
    assert slow.doubts[0].startswith("No weight has reached the best fit")
    units = np.c_[wine.units, wine.units[:, 0], np.zeros(6)]
    twins = at_the_end(Lesson.from_arrays(units, wine.prices, traits=[*wine.traits, "red", "oak"]))
    assert twins.sure == {1, 2, 3}
    assert "cannot tell cabernet and red apart" in twins.doubts[0]
    assert twins.doubts[1].startswith("No bottle has oak")
    wild = at_the_end(wine.but(rate=1.2))
    assert (wild.equation(), wild.findings) == ("", ())
    assert not what_it_learned(Run(wine.but(start=[17, 6, 10, 30])), 0).findings


@pytest.mark.parametrize("seed", range(6))
def test_the_shown_equation_gives_the_run_s_guesses(seed):
    random = np.random.default_rng(seed)
    own = random.random((40, 3)) * 10.0 ** random.integers(-2, 5, 3) + [0, 1990, -5]
    prices = (own / own.std(axis=0)) @ random.normal(size=3) + random.normal(size=40)
    lesson = prepare(Lesson.from_arrays(own, prices * 10.0 ** (seed - 2))).lesson
    run = Run(lesson)
    weights, terms = run.weights(run.end), what_it_learned(run, run.end).terms
    by_pencil = own_units(lesson, lesson.units) @ [float(term.value) for term in terms]
    off = np.abs(by_pencil - lesson.units @ weights).max()
    assert off < 0.05 * lesson.bottles.fit.miss(weights) + 0.01


def test_a_case_is_tried_in_own_units_with_categories_as_a_choice(markets):
    inputs = trying.inputs_of(markets)
    assert [(each.name, each.choices) for each in inputs] == [
        *(("TV", ()), ("paper", ()), ("region", ("east", "north", "south")))
    ]
    best = markets.bottles.fit.best(markets.start)
    for region, sales in enumerate((12, 15, 10)):
        units = trying.units_for(markets, inputs, [100, 150, region])
        assert float(trying.guess_for(markets, units, best)[6:]) == pytest.approx(sales, abs=0.2)
        assert not trying.beyond(markets, units)
    assert "this much TV" in trying.beyond(
        markets, trying.units_for(markets, inputs, [900, 150, 0])
    )


def test_weights_that_only_pass_through_the_best_fit_are_no_findings():
    learned = at_the_end(built_in().but(rate=1))  # each round ends on 17, 6, 10, 8.75
    assert (learned.findings, learned.sure) == ((), frozenset())
    assert learned.doubts == (
        "No weight has come to rest at the best fit, so read nothing into them.",
    )
