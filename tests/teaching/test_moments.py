from wine_gui import Lesson, WineModel
from wine_gui.model.record import built_in
from wine_gui.teaching.endings import explain, headline
from wine_gui.teaching.moments import Kind, find_moments


def moments(**changes):
    model = WineModel(built_in().but(**changes))
    return {moment.kind: moment for moment in find_moments(model.course, model.verdict())}


def test_the_lessons_own_moments_are_found():
    found = moments()
    assert (found[Kind.OTHER_SIDE].position, found[Kind.SETTLED].position) == (6, 179 * 6)
    assert found[Kind.OTHER_SIDE].title == "First guess that is too high"
    overshoot = moments(rate=1)[Kind.OVERSHOOT]
    assert overshoot.position == 1
    assert "from $12 past $22, to $24.50" in overshoot.sentence
    undoing = moments(rule="close-the-gap")[Kind.UNDOES]
    assert undoing.position == 2
    assert "from $22 to $24.11" in undoing.sentence


def test_a_run_has_only_the_moments_that_happen_in_it():
    assert Kind.SETTLED not in moments(rounds=100) | moments(rate=1)
    assert "blow up" in moments(rate=1.2)[Kind.BLOWS_UP].sentence
    assert moments(rate=0).keys() == {Kind.OTHER_SIDE}


def test_the_verdict_says_what_the_bottles_leave_open():
    units = [[1, 1, 0], [1, 1, 0], [0, 0, 0]]
    model = WineModel(Lesson.from_arrays(units, [10, 20, 5], traits=["oak", "vanilla", "mint"]))
    text = " ".join(explain(model.lesson, model.verdict()))
    assert headline(model.verdict()) == "Ends close to the best fit"
    assert "No weights fit every bottle" in text
    assert "Bottle 3 has no traits" in text
    assert "No bottle has mint" in text
    assert "cannot tell oak and vanilla apart" in text
