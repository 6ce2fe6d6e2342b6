import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox

from wine_gui.files.lesson_file import Saved
from wine_gui.model.record import built_in
from wine_gui.teaching.guides import shipped_guides

GUIDES = shipped_guides()


def lessons_menu(window):
    (menu,) = (m for m in window.menuBar().findChildren(QMenu) if m.title() == "&Lessons")
    menu.aboutToShow.emit()
    return menu


def do_as_asked(user, ask):
    """Only what the words on screen say."""
    if "Click Step" in ask:
        user.click("Step")
    elif "Click Round" in ask:
        user.click("Round", 5 if "five" in ask else 1)
    elif "Time slider" in ask:
        user.qtbot.keyClick(user.find("Timeline"), Qt.Key.Key_End)
    else:
        rate = re.search(r"rate to ([\d.]+)\.", ask)
        user.type("Learning rate", rate[1] if rate else "1.5")


@pytest.mark.parametrize("number", range(8), ids=[path.stem for path in GUIDES])
def test_a_student_walks_the_guide_to_its_end(window, user, number):
    lessons_menu(window).actions()[number].trigger()
    guide, seen = window.guide, []
    while guide.active:
        assert guide.isVisible() and not guide.restore.isVisible()
        assert guide.text.text() not in seen and "{" not in guide.accessibleDescription()
        seen.append(guide.text.text())
        assert not window.grab().isNull()
        user.qtbot.waitUntil(lambda: guide.height() <= 120)
        if guide.waiting:
            do_as_asked(user, guide.ask.text())
            assert not guide.waiting and not guide.ask.text()
        else:
            user.click(guide.next.accessibleName())
    assert len(seen) >= 5 and not guide.isVisible()
    assert window.document.lesson == built_in() and not window.document.modified


@pytest.mark.parametrize("path", GUIDES, ids=lambda path: path.stem)
def test_enter_alone_goes_through_a_guide(window, user, path):
    window.guide.start(path)
    for _ in range(9):
        if window.guide.active:
            user.press("Return")
    assert not window.guide.active


def test_the_chart_stays_on_screen_under_a_guide(window, qtbot):
    window.guide.start(GUIDES[0])
    qtbot.waitUntil(lambda: 90 < window.guide.height() <= 120)
    qtbot.waitUntil(
        lambda: window.workspace.page.widget().height() <= window.workspace.page.height()
    )


def test_a_guide_gives_back_unsaved_work(window, user, answer):
    document = window.document
    user.click("Step", 3)
    document.pin()
    document.show_chart("error")
    document.set_view(log_error=True, best_fit=True)
    user.type("Learning rate", "0.3", enter=False)
    window.guide.start(GUIDES[6])
    assert not window.action("Undo").isEnabled() and not document.scene.pins
    window.guide.start(GUIDES[5])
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
    guide.start(GUIDES[3])
    assert not guide.previous.isEnabled()
    user.click("Next page")
    assert "Guess: 1 × 11.66" in user.worked and "Error" not in user.worked
    user.type("Learning rate", "0.9")
    user.click("Restore page")
    assert window.document.lesson == built_in() and not guide.restore.isVisible()
    user.click("Previous page")
    assert window.document.scene.position == 5 and guide.count.text() == "page 1 of 4"


def test_the_wrong_deed_does_not_end_a_wait(window, user):
    window.guide.start(GUIDES[1])
    user.type("Price", "30")
    user.click("Step")
    assert window.guide.waiting and window.guide.restore.isVisible()
    user.click("Show me this task")
    assert "guessed at $22" in window.guide.text.text()


def test_turning_a_page_stops_playback(window, user):
    window.guide.start(GUIDES[3])
    user.click("Run")
    user.click("Close guide")
    assert not window.playback.running and window.document.scene.position == 0


def test_opening_a_lesson_ends_the_guide(window):
    window.guide.start(GUIDES[0])
    window.document.load(Saved(built_in("wine-shop"), position=7))
    assert not window.guide.active and not window.guide.isVisible()
    assert window.document.scene.position == 7


def test_a_set_up_alone_is_a_new_document(window):
    window.guide.start(GUIDES[0])
    lessons_menu(window).findChildren(QMenu)[-1].actions()[6].trigger()
    assert window.document.lesson == built_in("wine-shop") and not window.guide.active
    assert not window.action("Undo").isEnabled() and not window.document.modified


def test_a_bad_file_changes_nothing(window, tmp_path):
    (tmp_path / "bad.toml").write_text('title = "T"\n[[page]]\ntext = "{gess}"')
    window.guide.start(GUIDES[2])
    window.guide.start(tmp_path / "bad.toml")
    assert "Page 1: There is no placeholder {gess}" in window.findChild(QMessageBox).text()
    assert "overshoots" in window.guide.title.text() and window.document.lesson.rate == 1


def test_a_teachers_file_opens_and_its_text_stays_text(window, tmp_path, request):
    manual = (request.config.rootpath / "docs" / "guides.md").read_text(encoding="utf-8")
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
