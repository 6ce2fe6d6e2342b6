import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.programs import output
from wine_gui.export.animation import storyboard, write_animation
from wine_gui.export.picture import Look, write_picture
from wine_gui.export.sequence import Stretch, write_sequence
from wine_gui.model.record import built_in
from wine_gui.progress import Cancelled
from wine_gui.refusal import Refusal
from wine_gui.views.scene import Scene

pytestmark = pytest.mark.usefixtures("qapp")
SMALL = Look(size=(480, 270))


@pytest.fixture(scope="module")
def scene():
    return Scene.of(built_in())


def axis_labels(path):
    return [
        (text.text, text.get("x"), text.get("y"))
        for text in ET.parse(path).iter("{http://www.w3.org/2000/svg}text")
        if text.text.startswith(("$", "round", "start"))
    ]


@pytest.mark.parametrize("rate", [0.1, 1, 1.5])
def test_the_axes_hold_still(tmp_path, rate):
    scene, stretch = Scene.of(built_in().but(rate=rate)), Stretch(0, 10, "round")
    paths = write_sequence(tmp_path / "a.svg", scene, Look("weights"), stretch)
    assert paths == sorted(tmp_path.iterdir()) and paths[-1].name == "a-11.svg"
    assert len(axis_labels(paths[0])) > 4
    assert all(axis_labels(path) == axis_labels(paths[0]) for path in paths)
    assert len({path.read_bytes() for path in paths}) == 11


def test_stages_reveal_a_step_a_page_at_a_time(tmp_path, scene):
    (path,) = write_sequence(tmp_path / "a.pdf", scene, Look("step"), Stretch(6, 6, stages=True))
    pages = output("pdftotext", path, "-").split("\f")[:-1]
    shown = [[each in page for each in ("$11.66", "−5.66", "−0.566", "11.09")] for page in pages]
    assert shown == np.tri(4, dtype=bool).tolist()


def test_a_run_that_blows_up_ends_its_sequence():
    run = Scene.of(built_in().but(rate=5)).run
    assert Stretch(1, 200, "round").frames(run)[-1][0] == run.end


@pytest.mark.parametrize(
    ("stretch", "cause"),
    [
        (Stretch(5, 2), "cannot go from step 5 to 2"),
        (Stretch(1, 2001, "round"), "ends at round 2,000"),
        (Stretch(1, 1251, stages=True), "5,004 pictures is past the limit of 5,000"),
    ],
)
def test_an_impossible_range_is_refused(stretch, cause):
    with pytest.raises(Refusal, match=cause):
        stretch.frames(Scene.of(built_in().but(rounds=2000)).run)


@pytest.mark.parametrize("name", ["a.png", "a.pdf", "a.gif"])
def test_cancelling_harms_no_file_and_leaves_none(tmp_path, scene, name):
    def progress(share):
        if share > 0.6:
            raise Cancelled

    old = [tmp_path / "a-01.png", tmp_path / name]
    for path in old:
        path.write_text("old")
    with pytest.raises(Cancelled):
        if name == "a.gif":
            write_animation(tmp_path / name, scene, SMALL, 6, progress)
        else:
            write_sequence(tmp_path / name, scene, SMALL, Stretch(1, 6), progress)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(old, "old")


def test_one_file_that_cannot_be_written_stops_them_all(tmp_path, scene):
    (tmp_path / "a-03.png").mkdir()
    with pytest.raises(Refusal, match=r"a-03\.png.*folder"):
        write_sequence(tmp_path / "a.png", scene, SMALL, Stretch(1, 6))
    assert [path.name for path in tmp_path.iterdir()] == ["a-03.png"]


def test_the_built_in_animation_loops_ends_on_the_run_s_end_and_is_small(tmp_path, scene):
    write_animation(tmp_path / "a.gif", scene, Look())
    write_picture(tmp_path / "end.png", scene.but(position=scene.run.end), Look())
    assert (tmp_path / "a.gif").stat().st_size < 5_000_000
    with Image.open(tmp_path / "a.gif") as gif, Image.open(tmp_path / "end.png") as end:
        assert gif.info["loop"] == 0 and gif.size == (1920, 1080)
        times = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
        assert len(times) > 30 and min(times[:7]) >= 1000
        last = np.asarray(gif.convert("RGB"), int)
        assert np.abs(last - np.asarray(end)).mean() < 0.5
        assert (last[0, 0] == 255).all()


@pytest.mark.parametrize("last", [0, 1, 6, 13, 50, 1199, 1200])
def test_an_animation_goes_forward_from_the_start_to_its_last_step(scene, last):
    positions = [each.position for each, _ in storyboard(scene, last)]
    assert positions == sorted(set(positions)) and (positions[0], positions[-1]) == (0, last)


@pytest.mark.parametrize("look", [Look(size=(8000, 8000)), Look(transparent=True)])
def test_what_a_gif_cannot_be_is_refused(tmp_path, scene, look):
    with pytest.raises(Refusal):
        write_animation(tmp_path / "a.gif", scene, look)
    assert not any(tmp_path.iterdir())
