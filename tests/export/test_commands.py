import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtGui import QImage

from wine_gui.cli import main
from wine_gui.files.lesson_file import load
from wine_gui.model.record import built_in

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(line):
        return main(line.split()), *capsys.readouterr()

    return run


def read(name):
    return Path(name).read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_a_slide_needs_no_display(tmp_path):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    done = subprocess.run(
        [sys.executable, "-m", "wine_gui", "export", "-o", tmp_path / "a.PNG"],
        env=bare | {"QT_QPA_PLATFORM": "xcb", "QT_QPA_PLATFORMTHEME": "gtk3"},
        cwd=ROOT,
        capture_output=True,
    )
    assert (done.returncode, done.stdout) == (0, b"")
    with Image.open(tmp_path / "a.PNG") as image:
        assert image.size == (1920, 1080)


def test_a_table_is_written_without_qt_s_drawing(tmp_path):
    code = "import sys; from wine_gui.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, "export", "-o", tmp_path / "a.csv"]
    assert b"QtGui" not in subprocess.check_output(command, cwd=ROOT)
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfname,cabernet")


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("", "Round 1, bottle 6"),
        ("--step 0", "Every weight starts at 8"),
        ("--step 1 --rate 1", "24.50"),
        ("--view weights", "round 200, bottle 6"),
        ("--chart error --title Tuesday --theme high-contrast --size 800x600", "Tuesday"),
        ("--view line --across VIOGNIER", "viognier"),
        ("--view weights --best-fit", "best fit 17"),
    ],
)
def test_options_choose_what_is_shown(run, options, shown):
    assert run(f"export -o a.svg {options}") == (0, "", "")
    assert shown in read("a.svg")


def test_a_lesson_file_keeps_its_step_and_may_be_rewritten(run):
    run("export -o a.winelesson --step 3")
    assert run("export a.winelesson -o a.winelesson --rate 0.5 --force")[0] == 0
    saved = load(Path("a.winelesson"))
    assert (saved.lesson, saved.position) == (built_in().but(rate=0.5), 3)
    run("export a.winelesson -o a.svg")
    assert "Round 1, bottle 3" in read("a.svg")


@pytest.mark.parametrize("line", ["export", "export a.winelesson --rate 0.5"])
def test_a_lesson_file_is_not_replaced_unasked(run, line):
    run("export -o a.winelesson --rate 0.25")
    mine = read("a.winelesson")
    status, _, said = run(f"{line} -o a.winelesson")
    assert status == 1 and "--force" in said and read("a.winelesson") == mine


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_a_terminated_sequence_leaves_no_drafts(tmp_path):
    command = ["export", "-o", tmp_path / "a.png", "--sequence", "1-1000"]
    with subprocess.Popen([sys.executable, "-m", "wine_gui", *command], cwd=ROOT) as process:
        while process.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.02)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert not any(tmp_path.iterdir())


def test_the_table_being_read_is_never_overwritten(run, tmp_path):
    table = "name,oak,price,remark\nA,1,10,good\nB,2,20,dear\n"
    Path("a.csv").write_text(table)
    status, _, said = run(f"export a.csv -o ../{tmp_path.name}/a.csv")
    assert status == 1 and "it is the file being read" in said
    assert read("a.csv") == table


def test_a_sequence_lists_its_files(run):
    status, listed, _ = run("export -o a.svg --sequence 1-2 --every round")
    assert (status, listed.split()) == (0, ["a-01.svg", "a-02.svg"])
    assert "Round 2, bottle 6" in read("a-02.svg")
    assert len(run("export -o b.svg --step 1 --stages")[1].split()) == 4


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_a_shorter_sequence_clears_its_own_stale_frames_and_no_others(run, tmp_path, suffix):
    def name(number):
        return Path(f"a-{number:02}.{suffix}")

    run(f"export -o a.{suffix} --sequence 1-5 --view step --size 160x90")
    name(4).write_bytes(name(4).read_bytes().replace(b"0", b"1", 1))  # edited
    name(6).write_bytes(name(5).read_bytes())  # copied
    name(7).write_text("mine")
    run(f"export -o a.{suffix} --sequence 1-2 --view step --size 160x90")
    assert sorted(each.name for each in tmp_path.iterdir()) == [
        name(number).name for number in (1, 2, 4, 6, 7)
    ]
    assert not QImage(str(name(1))).isNull()


def test_a_blow_up_is_a_result_with_a_note(run):
    status, _, said = run("export -o a.svg --rate 5 --step 1000")
    assert status == 0 and said.count("\n") == 1 and "Blown up" in read("a.svg")


def test_an_option_that_does_nothing_gets_a_note(run):
    assert run("export -o a.csv --step 0") == (0, "", "--step changes nothing in a .csv file.\n")


def test_the_animation_the_deck_and_the_worksheet(run):
    assert run("export -o a.gif --step 3 --size 320x180")[0] == 0
    with Image.open("a.gif") as gif:
        assert (gif.n_frames, gif.size) == (4, (320, 180))
    assert run("export -o a.pptx")[0] == 0 and Path("a.pptx").read_bytes().startswith(b"PK")
    assert run("worksheet -o a.pdf --answers b.pdf --versions 2 --seed 7 --paper Letter")[0] == 0
    assert b"612" in Path("a.pdf").read_bytes() and Path("b.pdf").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("export", "--output"),
        ("export -o a.jpg", ".png, .svg"),
        ("export -o gone/a.png", "folder does not exist"),
        ("export -o a.png --size 9000x100", "8,192"),
        ("export -o a.png --size 0x0", "too small"),
        ("export -o a.png --size big", "1920x1080"),
        ("export -o a.png --step -1", "whole number"),
        ("export -o a.png --step 1201", "ends at step 1,200"),
        ("export -o a.png --across oak", "cabernet, viognier"),
        ("export -o a.png --view pie", "--view"),
        ("export -o a.png --sequence 6", "range like"),
        ("export -o a.png --sequence 1-6 --step 2", "not both"),
        ("export -o a.png --every round", "needs a range"),
        ("export -o a.gif --transparent", "cannot be transparent"),
        ("worksheet -o a.docx", "end in .pdf"),
        ("worksheet -o a.pdf --answers a.pdf", "both"),
        ("worksheet -o a.pdf --versions 0", "versions"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(run, tmp_path, line, cause):
    status, out, said = run(line)
    assert status and not out and cause in said and said.count("\n") == 1
    assert not any(tmp_path.iterdir())
