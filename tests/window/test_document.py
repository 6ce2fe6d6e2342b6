"""Undo's bound, playback's stops, and work that fails or is cancelled."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from wine_gui import Lesson, WineModel
from wine_gui.files import atomic
from wine_gui.files.lesson_file import Saved, load, save
from wine_gui.model import edits, wine_model
from wine_gui.model.record import built_in
from wine_gui.teaching.shelf import shipped_guides
from wine_gui.window.state import history
from wine_gui.window.state.history import Entry, History


def table(bottles, traits):
    units = np.random.default_rng(1).random((bottles, traits))
    return Lesson.from_arrays(units, units.sum(axis=1), rate=0.001, rounds=2)


def test_undo_keeps_the_latest_edits_within_its_bound(monkeypatch):
    monkeypatch.setattr(history, "_MOST_BYTES", 500_000)
    model, random = WineModel(table(1000, 10)), np.random.default_rng(0)
    kept = History(model, lambda: None)

    def edit(lesson):
        before, model.lesson = model.lesson, lesson
        kept.record(Entry("Edit", before))
        return before

    for _ in range(30):
        before = edit(edits.shuffle(model.lesson, random))
    assert len(kept.past) == 4 and kept.past[-1].lesson is before  # 120,000 bytes each
    for rate in range(100):  # these share their bottles
        edit(model.lesson.but(rate=rate))
    assert len(kept.past) == 104
    for _ in range(100):
        kept.undo()
    assert model.lesson.rate == 0.001


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda window: window.files.open_example("wine-shop"),
        lambda window: window.action("Predict, then reveal").trigger(),
        lambda window: window.guide.start(shipped_guides()[1]),
    ],
)
def test_playback_stops_for_other_material_and_for_questions(window, user, interrupt):
    user.click("Run")
    interrupt(window)
    assert not window.playback.running


def test_run_does_not_play_through_predictions(window, user):
    user.press("Ctrl+D")
    user.click("Run")
    assert window.playback.running and not window.document.predicting


@pytest.mark.parametrize("bottles", [5, 20_000])
@pytest.mark.parametrize("opened", [False, True])
def test_a_lesson_that_cannot_be_run_is_taken_back(
    window, user, monkeypatch, tmp_path, bottles, opened
):
    def fail(*_):
        raise MemoryError

    document, mine, lesson = window.document, built_in().but(rate=0.5), table(bottles, 4)
    document.edit(mine, "Rate")
    with monkeypatch.context() as patch:
        patch.setattr(wine_model, "Run", fail)
        if opened:
            document.load(Saved(lesson), tmp_path / "other.winelesson")
        else:
            document.edit(lesson, "Paste")
        document.settle()
    assert document.lesson is document.scene.lesson is mine
    assert (document.path, document.modified) == (None, True)
    assert user.find("Verdict").text().startswith("Settles")
    assert "not enough memory" in window.notices.message.text()
    user.press("Ctrl+Y")
    document.settle()
    assert document.scene.lesson is (mine if opened else lesson)


@pytest.mark.parametrize("slow", ["touch", "replace"])
def test_cancel_on_a_slow_save_tells_the_truth(window, qtbot, monkeypatch, tmp_path, slow):
    """Before the file is replaced the save stops; after that it counts."""
    path, cancelled = tmp_path / "mine.winelesson", threading.Event()
    save(path, Saved(built_in()))
    window.files.open_path(path)
    window.document.edit(built_in().but(rate=0.5), "Rate")
    quick, stayed = getattr(atomic.Path, slow), []

    def wait_then_act(file, *more, **named):
        if file.parent == tmp_path:
            cancelled.wait(30)
        return quick(file, *more, **named)

    def cancel():
        if isinstance(box := QApplication.activeModalWidget(), QProgressDialog):
            qtbot.keyClick(box, Qt.Key.Key_Escape)
            stayed.append(box.isVisible())
            window.document.edit(built_in().but(rate=0.7), "Rate")  # no user could
            timer.stop()
            cancelled.set()

    monkeypatch.setattr(atomic.Path, slow, wait_then_act)
    timer = QTimer(window, interval=10)
    timer.timeout.connect(cancel)
    timer.start()
    assert window.files.save() == (slow == "replace")
    assert stayed == [True] and window.isWindowModified()
    assert load(path).lesson.rate == (0.5 if slow == "replace" else 0.1)


@pytest.mark.parametrize(("button", "closes"), [("Cancel", False), ("Discard", True)])
def test_quitting_asks_about_edits_in_a_guide(window, user, answer, button, closes):
    window.guide.start(shipped_guides()[1])
    user.type("Price", "99")
    answer(button)
    assert window.close() == closes
    assert "in the guide" in answer.asked[0] and window.guide.active


def test_a_guides_edits_and_the_parked_work_are_both_saved(window, user, answer, tmp_path):
    user.type("Learning rate", "0.3")
    window.guide.start(shipped_guides()[1])
    user.type("Price", "99")
    answer("Save", tmp_path / "guided", "Save", tmp_path / "own")
    assert window.close()
    assert 99 in load(tmp_path / "guided.winelesson").lesson.prices
    assert load(tmp_path / "own.winelesson").lesson == built_in().but(rate=0.3)


def test_a_guide_opens_as_a_guide(window):
    window.files.open_path(shipped_guides()[1])
    assert window.guide.active


@pytest.mark.parametrize(
    "bring",
    [
        lambda window: window.files.open_example("wine-shop"),
        lambda window: window.guide.open_set_up(shipped_guides()[1]),
    ],
)
def test_examples_and_set_ups_ask_before_replacing_edits(window, user, answer, bring):
    user.type("Learning rate", "0.3")
    answer("Cancel")
    bring(window)
    assert window.document.lesson == built_in().but(rate=0.3) and window.isWindowModified()


def test_predicting_and_by_hand_never_share_the_screen(window, user):
    document = window.document
    user.press("Ctrl+J")
    user.type("cabernet weight", "12")
    user.click("Race the rule")
    window.action("Predict, then reveal").trigger()
    assert document.predicting and document.scene.hand is None
    window.guide.start(shipped_guides()[0])
    window.action("Predict, then reveal").trigger()
    window.guide.next.click()
    assert document.scene.hand and not document.predicting


def test_a_message_follows_the_text_size_and_the_window(window):
    message = window.notices.message
    window.document.say("Saved mine.winelesson")
    window.document.appearance.choose(scale=2)
    assert message.width() > message.fontMetrics().horizontalAdvance(message.text())
    window.resize(800, 600)
    assert window.rect().contains(message.geometry())


def test_keeping_a_guides_changes_does_not_leave_space_on_reset(window, user, answer):
    user.type("Price", "30")
    window.guide.start(shipped_guides()[1])
    user.type("Price", "50")
    answer("Discard")
    user.click("Keep my changes")
    QApplication.processEvents()
    assert window.focusWidget().accessibleName() == "Step"


def test_the_fields_of_a_case_to_try_go_with_their_lesson(window, user):
    user.press("Ctrl+T")
    field = user.find("Try apricotty")
    window.document.load(Saved(table(5, 2)))
    field.setText("3")  # keys can still reach it, if it had the focus behind a dialog
    field.editingFinished.emit()
    window.action("Try a bottle").trigger()
    assert user.find("Guess").accessibleDescription().startswith("price")


def test_weights_that_have_blown_past_the_limit_are_not_continued_from(window):
    document, lesson = window.document, built_in().but(start=1e14, rate=5)
    document.edit(lesson, "Rate")
    document.seek(document.model.end)
    window.action("Continue from here").trigger()
    assert document.lesson is lesson and "too large" in window.notices.message.text()
