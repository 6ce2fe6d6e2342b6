import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QApplication,
    QMenu,
)

from wine_gui.files.atomic import File
from wine_gui.files.lesson_file import Saved, load, save
from wine_gui.model.record import built_in
from wine_gui.window.app import open_window
from wine_gui.window.state.recovery import Copy

HALF = built_in().but(rate=0.5)
TABLE = "name\toak\tprice\nRed\t1\t12\nWhite\t0.5\t6\n"


@pytest.fixture
def mine(tmp_path):
    path = tmp_path / "mine.winelesson"
    save(path, Saved(HALF, (built_in(),), 7))
    return path


def copies(home):
    return list(home.rglob("recovery/[!.]*.winelesson"))


def test_save_asks_for_a_name_once_and_clears_the_mark(window, user, answer, tmp_path):
    window.document.edit(HALF, "Rate")
    window.document.pin()
    user.click("Step", 3)
    assert window.isWindowModified()
    answer(tmp_path / "rate 0.5")
    user.press("Ctrl+S")
    path = tmp_path / "rate 0.5.winelesson"
    assert load(path) == Saved(HALF, (HALF,), 3)
    assert window.windowHandle().title() == "rate 0.5 — Wine Weights"
    window.document.history.undo()
    assert window.windowHandle().title() == "rate 0.5* — Wine Weights"
    assert window.files.save()
    assert load(path).lesson == built_in()


def test_save_takes_in_what_is_still_being_typed(window, user, answer, mine):
    window.files.open_path(mine)
    user.type("Learning rate", "0.25", enter=False)
    user.press("Ctrl+S")
    assert load(mine).lesson.rate == 0.25


def test_open_brings_back_pins_and_position(window, user, answer, mine):
    answer(mine)
    user.press("Ctrl+O")
    assert window.document.saved == load(mine)
    assert (window.document.model.position, window.isWindowModified()) == (7, False)


def test_a_damaged_file_is_refused_and_the_lesson_stays(window, answer, mine):
    mine.write_text(mine.read_text()[:200])
    answer("OK")
    window.files.open_path(mine)
    answer.wait()
    assert "damaged" in answer.asked[0]
    assert (window.document.lesson, window.document.path) == (built_in(), None)


@pytest.mark.parametrize(
    ("button", "shown", "on_disk"),
    [("Cancel", 0.7, 0.5), ("Discard", 0.1, 0.5), ("Save", 0.1, 0.7)],
)
def test_new_asks_before_discarding(window, answer, mine, button, shown, on_disk):
    window.files.open_path(mine)
    window.document.edit(HALF.but(rate=0.7), "Rate")
    answer(button)
    window.files.new()
    if button != "Cancel":
        answer("Done")  # the grid
        answer.wait()
    assert (window.document.lesson.rate, load(mine).lesson.rate) == (shown, on_disk)


def test_a_cancelled_or_failed_save_keeps_the_window_open(window, answer, tmp_path):
    window.document.edit(HALF, "Rate")
    answer("Save", "Cancel")
    assert not window.close()
    window.document.load(Saved(HALF), tmp_path / "unplugged" / "a.winelesson", modified=True)
    answer("Save", "OK")
    assert not window.close()
    answer.wait()
    assert "does not exist" in answer.asked[-1]
    assert window.isWindowModified()


def test_save_asks_before_replacing_anothers_changes(window, answer, mine):
    window.files.open_path(mine)
    before = mine.stat().st_mtime_ns
    save(mine, Saved(built_in()))
    os.utime(mine, ns=(before, before))  # as on a memory stick, within two seconds
    answer("Cancel", "Replace")
    assert not window.files.save()
    assert load(mine).lesson == built_in()
    assert window.files.save()
    assert load(mine).lesson == HALF


def test_recent_lessons(window, answer, mine):
    other = mine.with_name("R&D.winelesson")
    save(other, Saved(built_in()))
    for path in (mine, other, other):
        window.files.open_path(path)
    menu = QMenu(window)
    window.files.fill_recent(menu)
    first, second, _, clear = menu.actions()
    assert (first.text(), second.text()) == ("&1  R&&D.winelesson", "&2  mine.winelesson")
    second.trigger()
    assert window.document.path == mine
    clear.trigger()
    window.files.fill_recent(menu)
    assert [action.isEnabled() for action in menu.actions()] == [False]


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # older Qt has only this constructor
def test_a_dropped_lesson_opens_and_is_not_moved(qtbot, window, answer, mine):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(mine)])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    for kind in (QDragEnterEvent, QDropEvent):
        held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
        event = kind(QPoint(700, 400), actions, data, *held)
        QApplication.sendEvent(window.windowHandle(), event)
        assert (event.isAccepted(), event.dropAction()) == (True, Qt.DropAction.CopyAction)
    qtbot.waitUntil(lambda: window.document.path == mine)


@pytest.mark.parametrize("pasted", [False, True])
def test_an_import_is_a_new_document(window, answer, mine, tmp_path, pasted):
    window.files.open_path(mine)
    window.document.edit(HALF.but(rate=0.7), "Rate")
    window.document.set_aside()  # as a guide does
    answer("Import", "Save")
    if pasted:
        QApplication.clipboard().setText(TABLE)
        window.files.paste_table()
    else:
        (tmp_path / "wines.tsv").write_text(TABLE)
        window.files.open_path(tmp_path / "wines.tsv")
    assert window.document.saved.lesson.names == ("Red", "White")
    assert (window.document.path, window.document.scene.pins) == (None, ())
    assert window.isWindowModified() and not window.action("Undo").isEnabled()
    assert load(mine).lesson.rate == 0.7


def test_a_copy_is_kept_only_while_there_is_unsaved_work(qtbot, window, answer, home):
    window.document.edit(HALF, "Rate")
    qtbot.waitUntil(lambda: bool(copies(home)))
    assert load(*copies(home)).lesson == HALF
    window.document.history.undo()
    assert not copies(home)
    window.document.history.redo()
    qtbot.waitUntil(lambda: bool(copies(home)))
    second = open_window()
    second.files.offer_recovery()  # asks nothing: the work's window is still open
    second.close()
    second.deleteLater()
    answer("Discard")
    assert window.close()
    assert not list(home.rglob("recovery/*"))


TWO_WINDOWS = """
import pathlib, sys
from PySide6.QtWidgets import QApplication
from wine_gui.window.app import open_window
app = QApplication([])
first, second = open_window(), open_window()
first.files.open_path(pathlib.Path(sys.argv[1]))
first.document.edit(first.document.lesson.but(rate=0.3), "Rate")
second.document.edit(second.document.lesson.but(rate=0.4), "Rate")
app.exec()
"""


def test_the_work_of_two_killed_windows_is_offered_back(qtbot, window, answer, home, mine):
    command = [sys.executable, "-c", TWO_WINDOWS, mine]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2]) as child:
        try:
            qtbot.waitUntil(
                lambda: len(copies(home)) == 2 and any(home.rglob("[!.]*.origin")), timeout=60_000
            )
            window.files.offer_recovery()  # asks nothing while they run
        finally:
            child.kill()
    answer("Later", "Later")
    window.files.offer_recovery()
    assert not window.document.modified

    answer("Restore", "Restore")
    window.files.offer_recovery()
    second = window.others.pop()
    assert window.isWindowModified() and second.isWindowModified() and second.isVisible()
    restored = {each.document.lesson.rate: each for each in (window, second)}
    assert len(copies(home)) == 2
    assert (restored[0.3].document.path, restored[0.4].document.path) == (mine, None)
    assert restored[0.3].files.save()
    assert load(mine) == Saved(HALF.but(rate=0.3), (built_in(),), 7)
    answer("Discard")
    assert window.close() and second.close()
    second.deleteLater()
    assert not list(home.rglob("recovery/*"))


def test_save_after_a_restore_asks_if_the_file_changed_before_the_crash(window, answer, home, mine):
    opened = File.at(mine)
    save(mine, Saved(built_in()))  # by another window
    folder = home / "data" / "recovery"
    copy = Copy(folder / "a.winelesson")
    copy.write(Saved(HALF.but(rate=0.3)), opened)
    copy.release()
    answer("Restore", "Cancel")
    window.files.offer_recovery()
    assert not window.files.save() and "changed outside" in answer.asked[-1]
    assert load(mine).lesson == built_in()


def test_a_damaged_copy_is_kept_until_it_is_discarded(window, answer, home):
    folder = home / "data" / "recovery"
    folder.mkdir(parents=True)
    (folder / "a.winelesson").write_text("{")
    for button, left in (("Keep it", 1), ("Discard", 0)):
        answer(button)
        window.files.offer_recovery()
        assert len(list(folder.iterdir())) == left


def test_the_user_is_told_when_no_copy_can_be_kept(qtbot, window, home):
    home.mkdir(exist_ok=True)
    (home / "data").write_text("a file where the folder should be")
    with qtbot.waitSignal(window.document.said, check_params_cb=lambda text: "Save often" in text):
        window.document.edit(HALF, "Rate")
