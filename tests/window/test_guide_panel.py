import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox

from wine_gui.files.lesson_file import Saved
from wine_gui.model.record import built_in
from wine_gui.model.scaling import own_table
from wine_gui.teaching.pages import Quiz
from wine_gui.teaching.placeholders import fill
from wine_gui.teaching.shelf import find_guide, shipped_guides
from wine_gui.window.widgets.in_view import share_in_view

GUIDES = shipped_guides()


def start(window, name, page=1):
    window.guide.start(find_guide(name))
    while not window.guide.count.text().startswith(f"Page {page} "):
        window.guide.next.click()
    return window.guide


def enter(user, text):
    """To wherever the focus is."""
    user.qtbot.keyClicks(user.window.focusWidget(), text)
    user.press("Return")


def lessons_menu(window):
    (menu,) = (m for m in window.menuBar().findChildren(QMenu) if m.title() == "&Lessons")
    menu.aboutToShow.emit()
    return menu


def do_as_asked(user, guide):
    """A question's answer, or else only what the words on screen say."""
    task, ask, how = guide._tour.open_task, guide.ask.text(), guide.how.text()
    if isinstance(task, Quiz):
        answer = fill(task.answer, task.goal).replace("−", "-")
        user.click(answer) if task.choices else enter(user, answer)
    elif "Learning rate" in how:
        rate = re.search(r"rate to ([\d.]+)\.", ask)
        user.type("Learning rate", rate[1] if rate else "1.5")
    elif "weight’s slider" in how:
        lesson = task.goal.lesson
        for name, own in own_table(lesson, lesson.start).items():
            user.type(f"{name} weight", f"{own:g}")
    elif "Click Run" in how:  # which takes seconds, and has a test of its own
        user.qtbot.keyClick(user.find("Timeline"), Qt.Key.Key_End)
    else:
        user.click(re.match(r"Click (\w+)", how)[1])


def test_a_student_walks_every_guide_one_after_another(window, user):
    lessons_menu(window).actions()[0].trigger()
    guide, seen, titles = window.guide, [], set()
    while guide.active:
        assert guide.isVisible() and not guide.keep.isVisible()
        assert guide.text.text() not in seen and "{" not in guide.accessibleDescription()
        seen.append(guide.text.text())
        titles.add(guide.title.text())
        if guide.waiting:
            assert not guide.restore.isVisible()
            do_as_asked(user, guide)
            assert not guide.waiting and not guide.ask.text(), seen[-1]
        elif guide.onward.isVisible():
            assert "Up next" in guide.how.text()
            user.click("Next guide")
        else:
            user.click(guide.next.accessibleName())
    assert len(titles) == len(GUIDES) and not guide.isVisible()
    scene = window.document.scene
    assert scene.lesson == built_in() and not window.document.modified
    assert not scene.withholds and not scene.hides_verdict


def test_enter_alone_goes_through_a_guide_written_for_version_0_1(window, user, request):
    window.files.open_path(request.config.rootpath / "tests/teaching/released/3-take-a-tenth.toml")
    user.press("Return")
    assert "now guessed at $24.50" in window.guide.text.text()
    user.press("Return", 4)
    assert not window.guide.active


def test_the_lessons_menu_is_full_before_it_is_opened(window):
    (menu,) = (m for m in window.menuBar().findChildren(QMenu) if m.title() == "&Lessons")
    assert len(menu.actions()) > len(GUIDES)
    (examples,) = (m for m in menu.findChildren(QMenu) if "Example" in m.title())
    assert examples.actions()[0].text() == built_in().title
    examples.actions()[-1].trigger()
    assert window.document.lesson == built_in("wine-shop") and not window.document.aside


def test_a_typed_question_hints_and_withholds_until_it_is_answered(window, user):
    guide = start(window, "one-bottle", 2)
    enter(user, "16")
    assert "units are missing" in guide.hint.text() and "$12" not in user.worked
    assert window.document.scene.withholds
    enter(user, "12")
    assert guide.text.text().startswith("Right. The guess comes to $12") and "$12" in user.worked
    assert not guide.hint.isVisible()


def test_a_wrong_choice_gets_its_own_hint(window, user):
    guide = start(window, "one-bottle", 4)
    user.click("All four alike")
    assert guide.waiting and "no part in this guess" in guide.hint.text()
    user.click("Cabernet most, plummy less")
    assert not guide.waiting and not guide.answers.isVisible()


def test_stepping_past_a_question_closes_it_without_praise(window, user):
    guide = start(window, "the-other-way", 2)
    user.click("Step")
    assert guide.text.text().startswith("The error is −5.66")
    assert not window.document.scene.withholds


@pytest.mark.parametrize(
    ("page", "rate", "hint"),
    [
        (2, "0.47", "Nearly: that is 0.47. Typing 0.5"),
        (2, "0.9", "Go lower, to 0.5"),
        (4, "0.9", "At 0.9 the run still settles. Go higher."),
    ],
)
def test_a_near_miss_gets_a_hint(window, user, page, rate, hint):
    guide = start(window, "choosing-the-rate", page)
    user.type("Learning rate", rate)
    assert guide.waiting and hint in guide.remark.text() and not guide.keep.isVisible()
    assert window.document.scene.hides_verdict


def test_weights_set_by_hand_are_coached_and_then_spoken_of(window, user):
    guide = start(window, "by-hand")
    user.type("cabernet weight", "15")
    assert guide.remark.text() == "Not yet: cabernet needs to go higher."
    user.type("cabernet weight", "17")
    user.click("Next page")
    user.type("apricotty weight", "12")
    assert guide.waiting and "Your typical miss is $9.61" in guide.remark.text()
    user.type("apricotty weight", "28")
    assert "Weights of 17, 8, 8 and 28" in guide.text.text() and not guide.keep.isVisible()
    user.click("Close guide")
    assert window.document.scene.hand is None and window.document.lesson == built_in()


def test_an_edit_is_explained_and_can_be_kept(window, user):
    guide = start(window, "one-bottle")
    user.type("Price", "30")
    assert "at $22" in guide.text.text()
    assert "You changed the price of Plummy cabernet" in guide.remark.text()
    assert "temporary" in guide.remark.text()
    user.click("Keep my changes")
    document = window.document
    assert not guide.active and document.lesson.prices[0] == 30 and document.modified


def test_a_presenter_is_told_the_keys(window, user):
    guide = start(window, "round-after-round", 2)
    keys = window.action("Round").shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    keys = keys.replace("Right", "→")
    assert guide.how.text() == f"Click Round, or press {keys}."
    user.press("F5")
    assert guide.how.text() == f"Press {keys}."
    user.press("Shift+Right")
    assert "down to $9.03" in guide.text.text()
    guide = start(window, "choosing-the-rate", 2)
    assert guide.how.text() == "Press L, type a rate and press Enter."
    user.press("L")
    enter(user, "0.5")
    assert "settles in 26 rounds" in guide.text.text()


def test_large_text_keeps_the_page_in_view_with_what_it_speaks_of(window, user, qtbot):
    window.document.appearance.choose(scale=2.0)
    guide = start(window, "the-other-way", 2)
    qtbot.waitUntil(lambda: share_in_view(window.worked) > 0.5)
    start(window, "gradient-descent", 2)
    foot = window.worked.height() - 1
    qtbot.waitUntil(lambda: window.worked.visibleRegion().boundingRect().bottom() >= foot)
    for name, page in (("choosing-the-rate", 2), ("a-line", 3)):
        guide = start(window, name, page)
        qtbot.waitUntil(lambda: share_in_view(window.charts.chart.viewport()) > 0.98)
        parts = [part for part in (guide.text, guide.ask, guide.previous) if part.isVisible()]
        assert {share_in_view(part) for part in parts} == {1}


def test_a_tall_page_does_not_crush_the_list(window, user, qtbot):
    window.resize(1024, 700)
    start(window, "by-hand")
    user.type("Learning rate", "0.3")
    qtbot.wait(20)
    bottles = window.workspace.bottles
    assert bottles.height() >= bottles.minimumSizeHint().height()


def test_run_plays_to_the_step_that_is_asked_for_and_stops(window, user, qtbot, monkeypatch):
    monkeypatch.setattr("wine_gui.window.state.playback._RACE_SECONDS", 0.1)
    guide = start(window, "round-after-round", 4)
    assert guide.how.text().startswith("Click Run")
    user.click("Run")
    qtbot.waitUntil(lambda: not window.playback.running)
    assert window.document.scene.position == 30 * 6 and "After 30 rounds" in guide.text.text()
    assert window.document.scene.goal is None


def test_the_opening_card_leaves_the_orders_to_a_guide(window, user):
    start(window, "round-after-round")
    assert "starts at 8" in user.worked and "Click Step" not in user.worked
    user.click("Close guide")
    assert "Click Step" in user.worked


def test_the_text_is_a_tab_stop(window, user):
    guide = start(window, "one-bottle")
    for _ in range(4):
        user.press("Shift+Tab")
        if guide.text.hasFocus():
            break
    assert guide.text.hasFocus() and "one weight for each" in guide.text.accessibleDescription()


def test_a_guide_gives_back_unsaved_work(window, user, answer):
    document = window.document
    user.click("Step", 3)
    document.pin()
    document.show_chart("error")
    document.set_view(log_error=True, best_fit=True)
    user.type("Learning rate", "0.3", enter=False)
    window.guide.start(find_guide("real-prices"))
    assert not window.action("Undo").isEnabled() and not document.scene.pins
    window.guide.start(find_guide("choosing-the-rate"))
    user.type("Learning rate", "0.7")
    answer("Discard")
    user.click("Close guide")
    scene = document.scene
    assert (scene.lesson, scene.position, len(scene.pins)) == (built_in().but(rate=0.3), 3, 1)
    assert document.modified and document.chart == "error" and scene.log_error and scene.best_fit
    window.action("Undo").trigger()
    assert document.lesson == built_in()


def test_previous_and_restore_set_the_page_up_again(window, user):
    guide = window.guide
    guide.start(find_guide("the-other-way"))
    assert not guide.previous.isEnabled()
    user.click("Next page")
    assert "Guess: 1 × 11.66" in user.worked and "Error" not in user.worked
    user.type("Learning rate", "0.9")
    user.click("Restore page")
    assert window.document.lesson == built_in() and not guide.restore.isVisible()
    user.click("Previous page")
    assert window.document.scene.position == 5 and guide.count.text() == "Page 1 of 4"


def test_the_wrong_deed_does_not_end_a_wait(window, user):
    window.guide.start(find_guide("closing-the-gap"))
    user.type("Price", "30")
    user.click("Step")
    assert window.guide.waiting and window.guide.restore.isVisible()
    user.click("Show me this task")
    assert "guessed at $22" in window.guide.text.text()


def test_turning_a_page_stops_playback(window, user):
    window.guide.start(find_guide("the-other-way"))
    user.click("Run")
    user.click("Close guide")
    assert not window.playback.running and window.document.scene.position == 0


def test_opening_a_lesson_ends_the_guide(window):
    window.guide.start(find_guide("one-bottle"))
    window.document.load(Saved(built_in("wine-shop"), position=7))
    assert not window.guide.active and not window.guide.isVisible()
    assert window.document.scene.position == 7


def test_a_set_up_alone_is_a_new_document(window):
    window.guide.start(find_guide("one-bottle"))
    (alone,) = (m for m in lessons_menu(window).findChildren(QMenu) if "set-up" in m.title())
    alone.actions()[GUIDES.index(find_guide("real-prices"))].trigger()
    assert window.document.lesson == built_in("wine-shop") and not window.guide.active
    assert not window.action("Undo").isEnabled() and not window.document.modified


def test_a_bad_file_changes_nothing(window, tmp_path):
    (tmp_path / "bad.toml").write_text('title = "T"\n[[page]]\ntext = "{gess}"')
    window.guide.start(find_guide("take-a-tenth"))
    window.guide.start(tmp_path / "bad.toml")
    assert "Page 1: There is no placeholder {gess}" in window.findChild(QMessageBox).text()
    assert "overshoots" in window.guide.title.text() and window.document.lesson.rate == 1


def test_a_teachers_file_opens_and_its_text_stays_text(window, tmp_path, request):
    manual = (request.config.rootpath / "docs" / "writing-guides.md").read_text(encoding="utf-8")
    example = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
    (tmp_path / "mine.toml").write_text(example.replace("A bolder", "<b>" + "W" * 90))
    (action,) = (a for a in lessons_menu(window).actions() if "guide file" in a.text())
    action.trigger()
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "mine.toml"))
    dialog.close()
    guide = window.guide
    assert "guessed at $30" in guide.text.text()
    assert guide.title.textFormat() == guide.text.textFormat() == Qt.TextFormat.PlainText
    assert guide.minimumSizeHint().width() < 600
