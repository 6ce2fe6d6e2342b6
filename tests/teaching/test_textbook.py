import ast

import numpy as np
import pytest

from wine_gui import Lesson
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule
from wine_gui.model.run import Run
from wine_gui.teaching.as_python import as_python
from wine_gui.teaching.textbook import lines, remark
from wine_gui.teaching.working import work_out


def update(rule, position, most=12):
    run = Run(built_in().but(rule=rule))
    return lines(run.lesson, work_out(run.lesson, run.step(position)), most)[-1].text()


def test_each_rule_has_its_own_update():
    assert update("close-the-gap", 1) == (
        "w ← w + (y − ŷ)x ÷ (x·x) = (8, 8, 8, 8) + 10 × (1, 0, 0.5, 0) ÷ 1.25 = (16, 8, 12, 8)"
    )
    assert update("once-a-round", 2) == (
        "g ← g + η(y − ŷ)x = (1, 0, 0.5, 0) + 0.1 × 21 × (0, 1, 0.5, 1) = (1, 2.1, 1.55, 2.1)"
    )
    assert update("once-a-round", 6) == (
        "w ← w + (g + η(y − ŷ)x) ÷ n = (8, 8, 8, 8) + ((3, 4.1, 2.65, 4.1) + (0, −0.2, 0, 0)) ÷ 6 "
        "= (8.5, 8.65, 8.44, 8.68)"
    )
    assert update("nudge", 1, most=2).endswith("× (1, 0.5, …) = (9, 8.5, …)")
    assert "half" not in remark(built_in().but(rule="close-the-gap"))


def printed_by(code):
    printed = []
    exec(code, {"print": lambda *values: printed.append(values)})
    return dict(printed)


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("seed", range(4))
def test_the_python_reaches_the_run_s_weights(rule, seed):
    random = np.random.default_rng(seed)
    units = random.uniform(-1, 1, (7, 3)) * (random.random((7, 3)) < 0.5)
    lesson = Lesson.from_arrays(units, random.normal(0, 1e3, 7), 0.5, 1 / 35, 30, rule=rule)
    run = Run(lesson)
    weights = list(printed_by(as_python(run)).values())
    assert weights == pytest.approx(run.weights(run.end), rel=1e-9)


def test_names_stay_text_in_the_python():
    traits = ("']; raise SystemExit #", '"""\\', "{rate}\u202e", "יין")
    code = as_python(Run(built_in().but(traits=traits, title='"""', rounds=1)))
    assert tuple(printed_by(code)) == traits
    assert not any(isinstance(node, ast.Raise) for node in ast.walk(ast.parse(code)))
    assert "\u202e" not in code
