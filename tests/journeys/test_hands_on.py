"""The Line view and By hand, with real drags and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from wine_gui.export.layout import Look
from wine_gui.export.picture import write_picture
from wine_gui.files.lesson_file import Saved
from wine_gui.model import edits
from wine_gui.model.edits import pick_traits
from wine_gui.model.lesson import Lesson
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in
from wine_gui.model.scaling import own_units, own_weights
from wine_gui.window.panels.hand_panel import WeightSlider

LEFT = Qt.MouseButton.LeftButton
WINE = built_in()


def markets(count=40):
    """Sales of about 7 + 0.05 × TV."""
    random = np.random.default_rng(5)
    tv = np.linspace(10, 290, count).round(1)
    sales = (7 + 0.05 * tv + random.normal(0, 1, count)).round(1)
    return prepare(Lesson.from_arrays(tv[:, None], sales, traits=["TV"])).lesson


class Hands:
    def __init__(self, user):
        self.user, self.document = user, user.window.document
        self.chart = user.window.charts.chart

    def open(self, lesson):
        self.document.load(Saved(lesson))
        self.user.wait()

    def at(self, x, y):
        QTest.qWait(1)  # for the layout
        plot, zoom = self.chart.sheet.plots[0], self.chart.zoom
        return QPoint(round(plot.x(x) * zoom), round(plot.y(y) * zoom))

    def drag(self, start, end, widget=None, meanwhile=lambda: None):
        widget = widget or self.chart.viewport()
        QTest.mousePress(widget, LEFT, pos=start)
        for share in (0.3, 0.7, 1):
            QTest.mouseMove(widget, start + (end - start) * share)
        meanwhile()
        QTest.mouseRelease(widget, LEFT, pos=end)

    def slide(self, trait, share, **more):
        slider = self.user.find(f"{trait} slider")
        QTest.qWait(1)
        end = QPoint(round(slider.x_of(share) * slider.zoom), slider.height() // 2)
        self.drag(slider.rect().center(), end, slider, **more)

    @property
    def score(self):
        return self.user.find("Typical miss").accessibleDescription()

    @property
    def equation(self):
        found = own_weights(self.document.scene.lesson, self.document.scene.weights)
        return found.base, found.slopes[1]


@pytest.fixture
def hands(user):
    return Hands(user)


def test_sliders_fields_and_keys_find_the_six_bottles_weights(user, hands):
    document = hands.document
    user.press("Right", 3)
    user.click("By hand")
    assert document.scene.position == 0
    assert "your weights $13.83" in hands.score

    def follows():
        assert document.scene.weights.tolist() == [8, 8, 8, 30]
        assert "apricotty 30" in hands.chart.accessibleDescription()

    hands.slide("apricotty", 0.6, meanwhile=follows)
    assert document.lesson.start.tolist() == [8, 8, 8, 30]
    user.press("Ctrl+Z")
    assert document.lesson == WINE and document.scene.weights.tolist() == [8] * 4
    user.click("My best")
    user.type("apricotty weight", "30")
    user.type("cabernet weight", "17")
    user.find("viognier slider").setFocus()
    user.press("Left", 4)
    user.press("Tab", 2)
    user.press("Right", 4)
    assert document.lesson.start.tolist() == [17, 6, 10, 30]
    assert "your weights $0, your best so far $0" in hands.score
    assert hands.score.endswith("Every guess meets its price.")
    user.press("Ctrl+Z")
    assert document.lesson.start.tolist() == [17, 6, 8, 30]
    assert "your best so far $0" in hands.score
    user.click("Start over")
    assert document.lesson == WINE and "your best" not in hands.score


def test_the_rule_goes_on_from_a_students_weights(user, hands):
    user.press("Ctrl+J")
    user.type("cabernet weight", "12")
    user.click("Let the rule go on")
    assert user.window.playback.running
    assert hands.document.scene.run.step(1).guess == 16
    assert "$16" in user.worked
    user.click("By hand")
    assert not user.window.playback.running
    assert "your best so far" in hands.score


def test_the_rule_races_from_the_start_until_it_passes(user, hands, qtbot):
    user.click("By hand")
    user.type("apricotty weight", "11")
    user.click("Race the rule")
    assert hands.document.lesson == WINE
    qtbot.waitUntil(lambda: not user.window.playback.running)
    assert hands.document.scene.position == 2
    assert hands.score.endswith("The rule passed you at round 1, bottle 2.")
    user.press("Ctrl+Z")
    assert "your weights" in hands.score and hands.document.scene.weights[3] == 11


def test_a_table_with_one_trait_opens_on_a_line_that_can_be_dragged(user, hands):
    hands.open(lesson := markets())
    assert hands.document.chart == "line"
    hands.drag(hands.at(150, 0), hands.at(150, 8.5))
    assert hands.equation == pytest.approx((8.5, 0), abs=0.3)
    hands.drag(hands.at(262, 8.5), hands.at(262, 20))
    base, slope = hands.equation
    assert (base, base + 262 * slope) == pytest.approx((6.7, 20), abs=0.5)
    assert user.find("TV weight").value == pytest.approx(slope)
    hands.chart.setFocus()
    user.press("Up")
    assert hands.equation[0] > base and hands.equation[1] == slope
    user.press("Ctrl+Z", 3)
    assert hands.document.lesson == lesson
    hands.open(WINE)
    assert hands.document.chart == "weights"


@pytest.mark.parametrize("count", [40, 2500])
def test_a_dot_is_dragged_in_one_undo_step_and_a_click_adds_one(user, hands, count):
    lesson = edits.change_bottle(markets(count), 0, price=3, units=np.array([1, 0.5]))
    hands.open(lesson)
    hands.document.seek(1)
    hands.drag(hands.at(250, 3), hands.at(100, 20))
    moved = hands.document.lesson
    assert own_units(moved, moved.units[0])[1] == pytest.approx(100, abs=2)
    assert moved.prices[0] == pytest.approx(20, abs=0.3)
    assert np.array_equal(moved.prices[1:], lesson.prices[1:])
    user.press("Ctrl+Z")
    assert hands.document.lesson == lesson
    QTest.mouseClick(hands.chart.viewport(), LEFT, pos=hands.at(50, 19))
    added = hands.document.lesson
    assert hands.document.selected == count == len(added.bottles) - 1
    assert own_units(added, added.units[-1])[1] == pytest.approx(50, abs=2)
    assert added.prices[-1] == pytest.approx(19, abs=0.3)


def test_among_several_traits_a_dot_keeps_the_others_share(user, hands):
    user.press("Ctrl+2")
    QTest.keyClick(user.find("Trait across"), Qt.Key.Key_Up)
    assert "price against viognier" in hands.chart.accessibleDescription()
    hands.drag(hands.at(1, 28), hands.at(1, 20))  # Apricot viognier: $36 less 8 for apricotty
    assert hands.document.lesson.prices[2] == pytest.approx(28, abs=0.3)
    assert np.array_equal(hands.document.lesson.units, WINE.units)


def test_a_starting_dot_and_the_landscapes_point_are_dragged(user, hands):
    user.press("Right", 2)
    hands.drag(hands.at(0, 8), hands.at(0, 11))
    assert hands.document.lesson.start == pytest.approx([8, 8, 8, 11], abs=0.05)
    hands.document.show_chart("landscape")
    hands.drag(hands.at(11, 8), hands.at(30, 6))
    assert hands.document.lesson.start == pytest.approx([8, 6, 8, 30], abs=0.2)
    user.press("Ctrl+Z", 2)
    assert hands.document.lesson == WINE


def test_a_long_table_follows_a_drag_without_a_new_run(user, hands):
    hands.open(markets(40_000))
    user.click("By hand")
    run = hands.document.scene.run

    def follows():
        assert hands.document.scene.run is run and hands.equation[1] > 0

    hands.slide("TV", 0.75, meanwhile=follows)
    slope = hands.equation[1]
    assert slope > 0
    user.wait()
    assert hands.equation[1] == slope and hands.document.scene.run is not run


@pytest.mark.parametrize("chart", ["line", "landscape"])
def test_nothing_is_left_behind_on_the_screen(user, hands, chart):
    def on_screen():
        QApplication.processEvents()  # the scene gathers what has changed,
        QApplication.processEvents()  # and the view repaints it
        image = user.window.screen().grabWindow(user.window.winId()).toImage()
        return np.array(image.constBits(), int)

    def left_behind():
        piecemeal = on_screen()
        hands.chart.viewport().repaint()
        return np.count_nonzero(np.abs(piecemeal - on_screen()) > 100)

    hands.open(markets())
    hands.document.show_chart(chart)
    for position in range(300, 306):
        hands.document.seek(position)
        on_screen()
    assert left_behind() < 30
    for height in (0, 4, 8, 12, 16):
        hands.document.by_hand.hold(np.array([height, 0.0]))
        on_screen()
    assert left_behind() < 30


def test_among_many_weights_the_lines_own_is_in_sight(user, hands):
    units = np.random.default_rng(1).random((50, 30))
    hands.open(Lesson.from_arrays(units, 40 * units[:, 27], rate=0.01))
    user.click("By hand")
    user.press("Right")
    assert np.flatnonzero(hands.document.lesson.start != 8).tolist() == [27]
    assert not user.find("trait 28 slider").visibleRegion().isEmpty()


def test_other_traits_or_another_lesson_put_the_card_away(user, hands):
    for change in (
        lambda: hands.document.edit(edits.with_base_price(hands.document.lesson), "Base price"),
        lambda: hands.open(WINE),
    ):
        user.click("By hand")
        user.type("cabernet weight", "12.5")
        change()
        assert hands.document.scene.hand is None and user.worked


def test_presenter_mode_and_a_slide_show_the_students_try(user, hands, tmp_path):
    user.press("F5")
    user.press("H")
    user.press("Right", 2)
    assert hands.document.scene.weights.tolist() == [9, 8, 8, 8]
    write_picture(tmp_path / "try.svg", hands.document.scene, Look(chart="line"))
    picture = (tmp_path / "try.svg").read_text(encoding="utf-8")
    assert all(f">{text}<" in picture for text in ("your best so far", "your line", "9"))
    user.press("Space")
    assert hands.document.scene.hand is None


def test_the_card_is_laid_out_anew_under_a_half_typed_weight(user, hands):
    user.click("By hand")
    user.type("cabernet weight", "12")
    field = user.type("viognier weight", "what")
    user.window.document.appearance.resize_text(1)
    assert not field.isVisible()  # and not yet destroyed, since an event of its own may be running
    assert user.find("viognier weight").hasFocus()
    user.press("F5")
    assert hands.document.lesson.start.tolist() == [12, 8, 8, 8]


def test_large_text_on_a_small_screen_cuts_off_neither_heading_nor_toolbar(user, hands):
    hands.open(markets())
    user.window.resize(1024, 768)
    hands.document.appearance.choose(scale=2)
    user.press("Ctrl+J")
    QTest.qWait(1)
    for shown in (user.window.workspace.hand.heading, user.find("Present"), user.find("Export")):
        assert shown.visibleRegion().boundingRect().width() >= shown.sizeHint().width()


def test_a_unit_too_small_to_count_shows_as_0(user):
    assert user.type("apricotty unit", "1e-40").text() == "0"


def test_a_slider_can_be_dragged_straight_from_a_half_typed_number(user, window):
    """Taking the focus finishes the edit, which changes the slider's range under the pointer."""
    hands = Hands(user)
    hands.open(markets())
    user.click("By hand")
    user.type("Price", "900", enter=False)
    slider = user.find("TV slider")
    hands.drag(QPoint(slider.width() // 2, 8), QPoint(slider.width() - 30, 8), slider)
    assert 900 in window.document.lesson.prices
    assert window.document.scene.hand.held is None
    assert window.document.lesson.start[1] > 0


def test_a_held_slider_gives_way_when_its_trait_is_gone(window, qtbot):
    document = window.document
    document.by_hand.begin()
    slider = window.workspace.hand.findChildren(WeightSlider)[-1]
    qtbot.mousePress(slider, Qt.MouseButton.LeftButton)
    document.edit(pick_traits(document.lesson, [0, 1]), "Traits")
    document.by_hand.begin()
    shown = window.workspace.hand.weights.widget().findChildren(WeightSlider)
    qtbot.mouseRelease(window, Qt.MouseButton.LeftButton)
    assert [each.trait for each in shown] == [0, 1]
