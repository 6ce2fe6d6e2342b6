import csv
from pathlib import Path

import numpy as np
import pytest
from openpyxl import load_workbook
from PIL import Image
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
    QPushButton,
)

from wine_gui.export import formats
from wine_gui.export.picture import Look, render

ODD = 'R&D <b>"é"</b> 甲州'


@pytest.fixture
def out(tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    return folder


@pytest.fixture
def answering(window):
    """Run an export, and give each dialog that it opens to the next answer."""

    def run(export, *answers):
        left, failures = list(answers), []

        def look():
            dialog = QApplication.activeModalWidget()
            if dialog is None or (isinstance(dialog, QProgressDialog) and left[:1] != [stop]):
                return
            if isinstance(dialog, QMessageBox) and not left:
                return
            try:
                left.pop(0)(dialog)
            except Exception as failure:
                failures.append(failure)
                dialog.reject()

        timer = QTimer(interval=10)
        timer.timeout.connect(look)
        timer.start()
        export()
        timer.stop()
        if failures:
            raise failures[0]
        assert not left

    return run


def save_as(path):
    def answer(dialog):
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer


def press(text):
    def answer(dialog):
        buttons = dialog.findChildren(QPushButton)
        next(each for each in buttons if each.text().replace("&", "") == text).click()

    return answer


stop = press("Cancel")


def pick(user, name, text):
    box = user.find(name)
    box.setCurrentIndex(box.findText(text))
    assert box.currentText() == text


def entry(window, name):
    return window.action(name).trigger


def pictures(window):
    return entry(window, "Pictures and animations")


def making(user, kind, *more):
    def answer(dialog):
        pick(user, "Make", kind)
        for each in more:
            each(dialog)

    return answer


def long_sequence(user):
    return making(user, "A sequence of pictures", lambda _: user.type("To", "1200"))


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_slide_is_1080p_whatever_the_window_s_size(window, user, answering, out, qtbot):
    user.click("Step", 6)
    window.document.show_chart("error")
    with qtbot.waitSignal(window.document.said) as said:
        answering(window.exports.slide, save_as(out / "class 1.5"))
    assert said.args == ["Saved class 1.5.png"]
    assert QImage(str(out / "class 1.5.png")) == render(window.document.scene, Look(chart="error"))


def test_the_slide_goes_to_the_clipboard(window, user):
    user.click("Step")
    window.exports.copy_slide()
    assert QApplication.clipboard().image() == render(window.document.scene, Look())
    QApplication.clipboard().clear()


def test_the_whole_window_is_captured(window, user, answering, out):
    choose = making(user, "The whole window", press("Export…"))
    answering(pictures(window), choose, save_as(out / "a.png"))
    assert QImage(str(out / "a.png")).size() == window.size()


def test_repeat_takes_the_next_free_name_and_the_present_step(window, user, answering, out):
    (out / "a-2.png").write_text("mine")
    answering(window.exports.repeat, save_as(out / "a.png"))
    for _ in range(2):
        user.click("Step")
        window.exports.repeat()
    assert names(out) == ["a-2.png", "a-3.png", "a-4.png", "a.png"]
    assert (out / "a-2.png").read_text() == "mine"
    assert QImage(str(out / "a-4.png")) == render(window.document.scene, Look())


def test_a_failed_write_says_so(window, answering, out):
    answering(window.exports.slide, save_as(out / "a.png"))
    out.rename(out.with_name("unplugged"))
    window.exports.repeat()
    box = window.findChild(QMessageBox)
    assert "a-2.png" in box.text() and "folder does not exist" in box.text()
    box.close()


def test_the_picture_dialog_previews_the_output_and_remembers(window, user, answering, out):
    user.click("Step", 2)
    previews = []

    def choose(dialog):
        pick(user, "Show", "Weights")
        pick(user, "Colours", "Dark")
        pick(user, "Size", "16:9, 4K")
        user.find("Title").setText(ODD)
        user.find("Preview").setFixedSize(960, 540)
        user.find("Preview").grab().save(str(out / "preview.png"))
        user.click("Export…")

    def recall(dialog):
        previews.extend(user.find(name).currentText() for name in ("Show", "Colours", "Size"))
        previews.append(user.find("Title").text())
        user.click("Cancel")

    answering(pictures(window), choose, save_as(out / "a.png"))
    with Image.open(out / "a.png") as real, Image.open(out / "preview.png") as preview:
        assert real.size == (3840, 2160)
        seen = np.asarray(preview.convert("RGB").reduce(4), int)
        assert np.abs(np.asarray(real.reduce(16)) - seen)[1:-1, 1:-1].max() < 40
    answering(pictures(window), recall)
    assert previews == ["Weights", "Dark", "16:9, 4K", ODD]


def test_a_bad_size_is_refused_in_place(window, user, answering, out):
    def choose(dialog):
        user.type("Width", "9000")
        assert "8,192" in dialog.problem.text() and not user.find("Export…").isEnabled()
        user.type("Width", "800\t", enter=False)
        user.type("Height", "tall", enter=False)
        user.click("Export…")
        assert dialog.isVisible() and "Height: “tall” is not a number" in dialog.problem.text()
        assert user.find("Size").currentText() == "Custom"
        user.type("Height", "600", enter=False)
        user.click("Export…")

    answering(pictures(window), choose, save_as(out / "a.png"))
    assert QImage(str(out / "a.png")).size().toTuple() == (800, 600)


def test_damaged_settings_do_not_stop_the_dialog(window, user, answering, out):
    for name in ("Show", "Width", "Colours", "Format"):
        QSettings().setValue(f"export/picture/{name}", ["no", "such"])
    answering(pictures(window), press("Export…"), save_as(out / "a"))
    assert names(out) == ["a.png"]


def test_the_rate_view_is_worked_out_for_the_preview(window, user, answering, out):
    def choose(dialog):
        pick(user, "Show", "Learning rate")
        pick(user, "Format", "SVG")
        user.click("Export…")

    answering(pictures(window), choose, save_as(out / "a"))
    assert "0.764" in (out / "a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("reply", ["Cancel", "Replace"])
@pytest.mark.parametrize(
    ("export", "taken"), [("slide", "a.png"), ("sequence", "a-02.png"), ("worksheet", "a-key.pdf")]
)
def test_a_file_that_was_not_named_is_asked_about(
    window, user, answering, out, export, taken, reply
):
    def asked(box):
        assert taken in box.text()
        press(reply)(box)

    (out / taken).write_bytes(b"mine")
    route = {
        "slide": [window.exports.slide],
        "sequence": [pictures(window), making(user, "A sequence of pictures", press("Export…"))],
        "worksheet": [entry(window, "Worksheet and key"), press("Export…")],
    }
    answering(*route[export], save_as(out / "a"), asked)
    assert ((out / taken).read_bytes() == b"mine") == (reply == "Cancel")
    assert reply == "Replace" or names(out) == [taken]


def test_a_sequence_of_stages_and_its_repeat(window, user, answering, out):
    def choose(dialog):
        pick(user, "Format", "SVG")
        user.type("From", "1\t", enter=False)
        user.type("To", "2\t", enter=False)
        user.qtbot.keyClick(user.find("A picture for each stage"), Qt.Key.Key_Space)
        assert dialog.summary.text().startswith("8 numbered files")
        user.click("Export…")

    answering(
        pictures(window), making(user, "A sequence of pictures", choose), save_as(out / "a.svg")
    )
    window.exports.repeat()
    assert set(names(out)) == {f"{stem}-0{n}.svg" for stem in ("a", "a-2") for n in range(1, 9)}


def test_a_long_export_can_be_cancelled(window, user, answering, out):
    answering(pictures(window), long_sequence(user), save_as(out / "a.png"), stop)
    assert names(out) == []


def test_closing_the_window_during_an_export_leaves_no_file(window, user, answering, out):
    closing = QTimer(interval=10)
    closing.timeout.connect(lambda: names(out) and window.close())
    closing.start()
    answering(pictures(window), long_sequence(user), save_as(out / "a.png"))
    closing.stop()
    assert not window.isVisible()
    assert names(out) == []


def test_an_animation(window, user, answering, out):
    def choose(dialog):
        pick(user, "Size", "16:9, 720p")
        user.type("Rounds", "1")

    answering(pictures(window), making(user, "An animation", choose), save_as(out / "a"))
    with Image.open(out / "a.gif") as gif:
        assert (gif.n_frames, gif.size) == (7, (1280, 720))


def test_the_deck_the_bottles_and_the_trace(window, user, answering, out):
    def by_round(dialog):
        pick(user, "A row for", "Every round")
        user.click("Export…")

    def suggested(dialog):
        assert Path(dialog.selectedFiles()[0]) == out / "wine-weights-table.csv"
        dialog.accept()

    answering(
        entry(window, "Spreadsheet"),
        making(user, "CSV trace of the run", by_round),
        save_as(out / "trace"),
    )
    answering(entry(window, "Spreadsheet"), making(user, "CSV table", press("Export…")), suggested)
    answering(entry(window, "PowerPoint deck"), save_as(out / "a"))
    bottles, trace = (
        list(csv.reader((out / name).read_text(encoding="utf-8-sig").splitlines()))
        for name in ("wine-weights-table.csv", "trace.csv")
    )
    assert bottles[1][0] == "Plummy cabernet" and len(bottles) == 7
    assert trace[-1][0] == "200" and float(trace[-1][2]) == pytest.approx(16.99858968)
    assert (out / "a.pptx").read_bytes().startswith(b"PK")


def test_the_buttons_stay_on_screen_with_large_text(window, answering):
    def look(dialog):
        assert dialog.height() <= dialog.screen().availableSize().height()
        assert dialog.rect().contains(dialog.go.geometry())
        dialog.reject()

    window.document.appearance.choose(scale=2.0)
    answering(pictures(window), look)


def test_the_menu_is_short_and_reaches_every_format(window):
    entries = [action.text() for action in window.menus.export_menu.actions() if action.text()]
    assert len(entries) == 8 and entries[3:] == list(formats.MENU)
    assert [each.name for each in formats.FORMATS if not each.menu] == ["lesson"]  # File ▸ Save
    keys = [text[text.index("&") + 1].lower() for text in entries]
    assert len(set(keys)) == len(keys)


def test_the_live_spreadsheet_is_the_first_offered(window, answering, out):
    answering(entry(window, "Spreadsheet"), press("Export…"), save_as(out / "a"))
    assert "learning_rate" in load_workbook(out / "a.xlsx").defined_names


def test_what_it_learned_and_the_line_have_their_options(window, user, answering, out):
    def choose(show, *ticks):
        def answer(dialog):
            pick(user, "Show", show)
            pick(user, "Format", "SVG")
            for name in ("At the end of the run", *ticks):
                (box,) = (each for each in dialog.findChildren(QCheckBox) if each.text() == name)
                assert box.isVisible()
                user.qtbot.keyClick(box, Qt.Key.Key_Space)
            if show == "Line":
                pick(user, "Trait across", "viognier")
            user.click("Export…")

        return answer

    answering(pictures(window), choose("What it learned", "R²"), save_as(out / "a"))
    answering(pictures(window), choose("Line", "Best fit"), save_as(out / "b"))
    learned, line = ((out / name).read_text(encoding="utf-8") for name in ("a.svg", "b.svg"))
    assert "cabernet at $17" in learned and "R²" in learned
    assert ">viognier<" in line and "best fit" in line
    assert window.document.scene.position == 0


@pytest.mark.parametrize("scale", [1.0, 2.0])
def test_the_worksheet_s_help_stays_clear_of_its_choices(window, user, answering, scale):
    def look(dialog):
        assert dialog.focusWidget() is user.find("Versions")
        user.type("Versions", "30\t", enter=False)
        QApplication.processEvents()
        paper, said = user.find("Paper"), dialog.summary
        assert "Each version" in said.text() and said.height() >= said.heightForWidth(said.width())
        assert paper.mapTo(dialog, paper.rect().bottomLeft()).y() < said.y()
        dialog.reject()

    window.document.appearance.choose(scale=scale)
    answering(entry(window, "Worksheet and key"), look)


def test_a_page_for_students_carries_the_chosen_guide(window, user, answering, out):
    def choose(dialog):
        pick(user, "Guide", "The full correction overshoots")
        dialog.accept()

    window.document.edit(window.document.lesson.but(rule="close-the-gap", rounds=1), "Short")
    answering(entry(window, "Page for students"), choose, save_as(out / "class.html"))
    page = (out / "class.html").read_text(encoding="utf-8")
    assert "The correction overshot." in page and "What it learned in 1 round" in page
