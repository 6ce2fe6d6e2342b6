import html
import json
import re

import pytest

from wine_gui import Lesson, Refusal
from wine_gui.cli import main
from wine_gui.export import formats
from wine_gui.export.choices import Asked
from wine_gui.export.page.charts import _path
from wine_gui.export.page.frames import Album
from wine_gui.model.lesson import Words
from wine_gui.model.record import built_in
from wine_gui.resources import resource
from wine_gui.teaching.guides import read_guide
from wine_gui.teaching.shelf import find_guide
from wine_gui.views.scene import Scene

PAGE = formats.named("page")
PHONE = (360, 640, True)
NASTY = '</script></template><img src=x onerror=alert(1)>"$title&amp;'


@pytest.fixture(scope="module")
def six(tmp_path_factory, qapp):
    path = tmp_path_factory.mktemp("page") / "six.html"
    assert main(["export", "-o", str(path), "--guide", "one-bottle"]) == 0
    return path


@pytest.fixture(scope="module")
def nasty(tmp_path_factory, qapp):
    path = tmp_path_factory.mktemp("page") / "nasty.html"
    lesson = Lesson.from_arrays(
        [[1, 0.5], [0, 1]],
        [1250.5, 6],
        rounds=1,
        rule="close-the-gap",
        traits=[NASTY, "W" * 80],
        names=[NASTY, "\u202eleft"],
        title=NASTY,
        notes="For the teacher alone",
        words=Words("<b>", "<i>", "<u>", "<s>"),
    )
    guide = path.with_suffix(".toml")
    guide.write_text(
        'title = "T"\n[[page]]\ntext = "a"\n[page.wait]\nask = "b"\nthen = "c"\nstep = 1\n'
        '[[page]]\ntext = "d"\nchart = "error"\nabout = "card"'
    )
    PAGE.write(path, Scene.of(lesson), Asked(guide=str(guide)))
    return path


def test_it_is_one_small_file_that_names_no_address(six):
    text = six.read_text(encoding="utf-8")
    assert six.stat().st_size < 3_000_000
    assert "://" not in text and "default-src 'none'" in text


def test_the_script_knows_nothing_of_the_rule():
    script = re.sub(r"//.*", "", resource("page", "page.js").read_text(encoding="utf-8"))
    assert not re.search(r"weight|unit|price|guess|error| \* ", script)


def test_without_a_script_it_shows_how_the_lesson_begins_and_ends(six):
    still = six.read_text(encoding="utf-8").split('<div id="still">')[1].split("<footer>")[0]
    assert "now be guessed at $13.25" in still and "It values apricotty at $30" in still


def test_every_moment_can_be_gone_to_and_is_explained(six):
    text = six.read_text(encoding="utf-8")
    data = re.search(r'id="tracks">(.*?)</script>', text)[1]
    runs = {track["rate"]: track["frames"] for track in json.loads(data) if track["rate"]}
    assert list(runs) == ["0.01", "0.1", "0.5", "1.2"]
    for rate, frames in runs.items():
        moments = Scene.of(built_in().but(rate=float(rate))).moments
        assert {moment.position for moment in moments} <= {each["position"] for each in frames}
        assert all(html.escape(moment.sentence) in text for moment in moments)


def test_a_student_clicks_through_a_step_and_on_to_the_end(browser, six):
    browser.open(six)
    browser.click("Step by step")
    for button, shown, hidden in (
        ("First bottle", "Plummy cabernet", "$12"),
        ("Guess", "1 × 8 + 0.5 × 8 = $12", "= 10"),
        ("Error", "22 − 12 = 10", "8.5"),
        ("Change", "10 × 0.5 × 0.1 = 0.5", "8.5"),
        ("New weights", "8 → 8.5", "?"),
    ):
        browser.click(button)
        assert shown in browser.text("#card") and hidden not in browser.text("#card")
    assert "plummy 8.5" in browser.ask("document.querySelector('#chart svg').ariaLabel")
    assert browser.text("[aria-current]").startswith("Plummy cabernet")
    assert browser.text("#said") == "New weights: cabernet 9, plummy 8.5."
    browser.click("0.5")
    assert "8 → 13" in browser.text("#card") and "26 rounds" in browser.text("#status")
    browser.click("0.1")
    browser.ask("document.getElementById('next').focus()")
    browser.press("Tab")  # to the list of places
    browser.press("ArrowDown", 6)
    browser.press("Tab")
    browser.press("ArrowLeft")
    assert "11.66 → 11.09" in browser.text("#card") and "too high" in browser.text(".pill.warn")
    browser.press("ArrowLeft")
    assert "11.09" not in browser.text("#card")
    browser.ask("document.getElementById('stops').focus()")
    browser.press("End")
    assert "price = 17 × cabernet + 6 × viognier" in browser.text("#card")
    browser.click("1.2")
    assert "blew up" in browser.text("#card")
    browser.click("Compare rates")
    assert "Rate 0.5 Settles in 26 rounds" in browser.text("#card")


def test_a_student_predicts_by_keyboard(browser, six):
    browser.open(six)
    for button in ("Step by step", "Predict first", "First bottle"):
        browser.click(button)
    for typed, reply in (
        ("twelve", "Type a number"),
        ("16", "Not yet. The units are missing"),
        ("$12.00", "Right. The guess is $12."),
        ("−10", "subtraction is reversed"),
        ("10", "Right."),
        ("1/0", "Type a number"),
        ("1", "The change for cabernet is 1."),
        ("1", "silent"),
        ("0", "Right."),
        ("0,05", "decimal point"),
        ("1/2", "The change for plummy is 0.5."),
    ):
        browser.enter(typed)
        assert reply in browser.text("#reply") and reply in browser.text("#said")
    assert browser.text("#card").count("= ?") == 1
    browser.enter("0")
    browser.press("Enter")
    assert "8 → 9" in browser.text("#card")


def test_a_student_takes_the_guide_by_touch_on_a_phone(browser, six):
    browser.open(six, *PHONE)
    browser.click("Next")
    assert "What is the guess?" in browser.text("#guide") and "$12" not in browser.text("#card")
    for button in ("Show me", "Next", "Show me", "Next", "All four alike"):
        browser.click(button)
        assert browser.ask("document.documentElement.scrollWidth") == 360
    assert "no part in this guess" in browser.text("#reply")
    browser.click("Cabernet most, plummy less")
    assert "louder voice" in browser.text("#guide") and browser.text("#reply") == "Right."
    assert browser.ask("document.querySelector('#chart svg').viewBox.baseVal.width") < 400


IN_SIGHT = """(() => {{
    const box = document.querySelector("{}").getBoundingClientRect();
    const buttons = document.getElementById("moves").getBoundingClientRect();
    return box.top >= 0 && box.bottom <= buttons.top;
}})()"""


def test_on_a_phone_the_question_is_in_sight_and_no_label_is_cut_short(browser, six):
    browser.open(six, 360, 480, True)
    for button in ("Step by step", "Predict first", "First bottle", "Show me", "Show me"):
        browser.click(button)
    assert "change for cabernet" in browser.text("#prompt")
    browser.ask("document.getElementById('working').scrollIntoView()")
    assert browser.ask(IN_SIGHT.format("#answer")) and browser.ask(IN_SIGHT.format("tbody tr"))
    browser.click("Compare rates")
    labels = browser.ask("document.getElementById('chart').textContent")
    assert "rate 0.01" in labels and "…" not in labels


def test_on_a_phone_a_guide_is_followed_by_what_it_speaks_of(browser, nasty):
    browser.open(nasty, *PHONE)
    top = "document.getElementById('{}').offsetTop".format
    assert browser.ask(f"{top('guiding')} < {top('chart')} && {top('chart')} < {top('working')}")
    assert "Show me to see it done" in browser.text("#guide")
    for button in ("Show me", "Next"):
        browser.click(button)
    assert browser.ask(f"{top('working')} < {top('chart')}")


def test_users_text_stays_text_and_stays_on_a_phone(browser, nasty):
    browser.open(nasty, *PHONE)
    assert browser.ask("document.title") == browser.text("h1") == NASTY
    browser.click("Step by step")
    browser.click("Predict first")
    seen = ""
    while browser.text("#next") != "Start again":
        browser.press("ArrowRight")
        seen += browser.text()
        assert browser.ask("document.querySelectorAll('img, u, s').length") == 0
        assert browser.ask("document.documentElement.scrollWidth") == 360
    assert f"change for {NASTY}?" in seen and "\u202e" not in seen
    assert "teacher alone" not in nasty.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["by-hand", "gradient-descent"])
def test_a_guide_keeps_its_cards(qapp, name):
    album = Album()
    frames = list(album.guide(read_guide(find_guide(name), None)))
    cards = "".join([*album.pieces][frame.card] for frame in frames)
    assert ("Their typical miss is $1.91" if name == "by-hand" else "dL/dw") in cards


@pytest.mark.parametrize(("traits", "asked"), [(8, ["What is the guess?"]), (9, [])])
def test_a_guess_is_asked_for_only_if_the_card_shows_all_its_terms(qapp, traits, asked):
    lesson = Lesson.from_arrays([[1] * traits], [20], rounds=1)
    _, bottle, guess, *_ = Album().run(Scene.of(lesson), "weights", rounds=1)
    assert [each.prompt for each in bottle.asks] == asked and guess.asks


def test_a_line_keeps_its_points_in_fewer_digits():
    assert _path("10.04,20.5 10.56,20 110.6,120.03 ", closed=False) == "m10 20.5 .6-.5 100 100"


def test_a_refusal_leaves_no_file(tmp_path, qapp):
    path, lesson = tmp_path / "page.html", built_in()
    with pytest.raises(Refusal, match="no guide “nothing”"):
        PAGE.write(path, Scene.of(lesson), Asked(guide="nothing"))
    with pytest.raises(Refusal, match="no bottles"):
        PAGE.write(path, Scene.of(lesson.but(bottles=lesson.bottles.take([]))), Asked())
    assert list(tmp_path.iterdir()) == []
