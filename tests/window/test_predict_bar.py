import pytest
from PySide6.QtCore import Qt

from wine_gui.model.record import built_in
from wine_gui.teaching.working import Stage


def enter(user, *answers):
    """By keyboard alone: to wherever the focus is."""
    for answer in answers:
        user.qtbot.keyClicks(user.window.focusWidget(), answer)
        user.press("Return")


@pytest.mark.parametrize(
    ("rule", "changes", "weights"),
    [
        ("nudge", ["1", "0", "1/2", "0"], [9, 8, 8.5, 8]),
        ("close-the-gap", ["8", "0", "4", "0"], [16, 8, 12, 8]),
        ("once-a-round", ["1", "0", "0,5", "0"], [8, 8, 8, 8]),
    ],
)
def test_a_step_by_keyboard_alone(window, user, rule, changes, weights):
    window.document.edit(built_in().but(rule=rule), "Rule")
    user.press("Ctrl+D")
    assert "$12" not in user.worked
    enter(user, "$12")
    assert "$12" in user.worked and "Error" not in user.worked
    enter(user, "10", *changes)
    assert window.document.scene.stage is Stage.CHANGE
    enter(user, "")
    assert window.document.scene.weights.tolist() == weights
    enter(user, "")
    assert "bottle 2" in user.worked and window.predict.answer.hasFocus()


def test_an_answer_can_be_typed_after_a_click_on_step(window, user):
    user.press("Ctrl+D")
    user.find("Step").setFocus()
    user.click("Step")
    enter(user, "10")
    assert window.predict.reply.text() == "Right. The error is 10."


def test_a_wrong_answer_gets_its_hint_and_reveals_nothing(window, user):
    user.press("Ctrl+D")
    reply = window.predict.reply
    for answer, said, stage in (
        ("", "Type a number", Stage.BOTTLE),
        ("twelve", "not a number", Stage.BOTTLE),
        ("16", "units are missing", Stage.BOTTLE),
        ("12", "Right. The guess is $12.", Stage.GUESS),
        ("-10", "reversed", Stage.GUESS),
        ("10", "Right", Stage.ERROR),
        ("10", "learning rate", Stage.ERROR),
        ("1", "cabernet is 1", Stage.ERROR),
        ("1", "silent", Stage.ERROR),
    ):
        enter(user, answer)
        assert said in reply.text() and window.document.scene.stage is stage


def test_show_me_gives_each_answer(window, user):
    window.document.seek(5)
    user.press("Ctrl+D")
    user.click("Show me the answer", 4)
    assert window.predict.reply.text() == "The change for viognier is −0.566."
    user.click("Stop predicting")
    assert not window.predict.isVisible() and window.document.scene.position == 5
    user.press("Ctrl+D")
    assert window.predict.prompt.text() == "What is the guess?"
    assert window.predict.answer.hasFocus()


def test_an_edit_asks_again_with_the_new_numbers(window, user):
    user.press("Ctrl+D")
    enter(user, "12", "10", "1")
    field = user.type("Learning rate", "0.2")
    assert "cabernet" in window.predict.prompt.text() and field.hasFocus()
    user.type("Your answer", "2")
    assert window.predict.reply.text().startswith("Right")


def test_with_no_steps_left_there_is_nothing_to_answer(window, user):
    window.action("Go to the end").trigger()
    user.press("Ctrl+D")
    assert "no steps left" in window.predict.prompt.text()
    window.document.edit(built_in().but(bottles=built_in().bottles.take([])), "Remove")
    user.press("Return")
    assert not window.predict.answer.isVisible() and not window.predict.go_on.isVisible()


def test_each_change_is_uncovered_as_it_is_answered(window, user):
    user.press("Ctrl+D")
    enter(user, "12", "10")
    covered = window.worked.step.grab().toImage()
    enter(user, "1", "0")
    assert window.document.scene.answered == 2
    assert window.worked.step.grab().toImage() != covered
    user.type("Learning rate", "0.2")
    assert window.document.scene.answered == 0


def test_show_me_does_nothing_if_its_press_finishes_an_edit_that_ends_the_run(window, user):
    window.document.seek(600)
    user.press("Ctrl+D")
    rate, show_me = window.toolbar.rate.field, window.predict.show_me
    rate.setFocus()
    user.qtbot.keyClicks(rate, "50")
    user.qtbot.mouseClick(show_me, Qt.MouseButton.LeftButton)
    assert window.document.scene.run.blew_up
    assert window.predict.prompt.text() == "There are no steps left to predict."
