"""Edits, closing and a full disk, in the middle of other work."""

import signal

import numpy as np
import pytest
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from wine_gui import Lesson, WineModel
from wine_gui.files.lesson_file import Saved, load, save
from wine_gui.model.record import built_in


def large(bottles, traits):
    units = np.random.default_rng(1).random((bottles, traits))
    return Lesson.from_arrays(units, units.sum(axis=1), rate=0.001)


def test_edits_during_run_are_played_on(user, window, qtbot):
    document = window.document
    window.action("Sixty a second").trigger()
    user.click("Run")
    qtbot.waitUntil(lambda: document.model.position > 3)
    user.type("Price", "30")
    user.click("Remove")
    reached = document.model.position
    qtbot.waitUntil(lambda: document.model.position > reached + 3)
    expected = WineModel(document.lesson)
    expected.seek(document.model.position)
    assert len(document.lesson.bottles) == 5
    assert document.scene.weights == pytest.approx(expected.weights)
    user.click("Remove", 5)
    qtbot.waitUntil(lambda: not window.playback.running)
    assert "No bottles yet" in user.worked


def test_closing_during_run_and_long_work_stops_both(user, window, qtbot):
    user.click("Run")
    window.document.load(Saved(large(50_000, 20)))
    assert window.document.behind and window.close()
    assert not window.playback.running
    user.wait()
    assert window.document.scene.lesson == built_in()


def test_closing_during_an_import_leaves_the_lesson_alone(window, tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("oak,price\n" + "0.5,12\n1,20\n" * 40_000)

    def close():
        if dialog := QApplication.activeModalWidget():
            dialog.close()

    timer = QTimer(interval=0)
    timer.timeout.connect(close)
    timer.start()
    window.files.open_path(path)
    timer.stop()
    assert window.document.lesson == built_in()
    assert window.close()


def test_a_full_disk_keeps_the_old_file_and_the_changes(user, window, tmp_path):
    resource = pytest.importorskip("resource")
    path = tmp_path / "lessons" / "mine.winelesson"
    path.parent.mkdir()
    save(path, Saved(built_in()))
    window.files.open_path(path)
    window.document.edit(large(2000, 4), "Import")
    room = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, room[1]))
    try:
        assert not window.files.save()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, room)
        signal.signal(signal.SIGXFSZ, handler)
    assert "mine.winelesson" in window.findChild(QMessageBox).text()
    assert window.isWindowModified()
    assert list(path.parent.iterdir()) == [path] and load(path).lesson == built_in()


def test_the_last_of_200_traits_can_be_edited_after_a_change_of_mind(user, window, qtbot):
    ticks = window.editor.traits.ticks
    for traits in (200, 3, 120, 200):
        window.document.load(Saved(large(20, traits)))
        qtbot.wait(5)
    qtbot.waitUntil(lambda: len(ticks) == 200 and ticks[-1].isVisible())
    user.type("trait 200 unit", "0,25")
    assert window.document.lesson.units[0, 199] == 0.25


def test_no_progress_box_comes_back_over_a_preview(window, tmp_path):
    """Qt shows a progress dialog by itself, four seconds after it is first given a value."""
    path = tmp_path / "short.csv"
    path.write_text("oak,price\n0.5,12\n1,20\n")
    loop, on_top = QEventLoop(), []

    def look():
        while dialog := QApplication.activeModalWidget():
            on_top.append(dialog.windowTitle())
            dialog.close()

    QTimer.singleShot(0, lambda: (window.files.open_path(path), loop.quit()))
    QTimer.singleShot(5000, look)
    loop.exec()
    assert on_top == ["Import a table"]
