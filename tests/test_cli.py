import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

from wine_gui.cli import main
from wine_gui.files.lesson_file import Saved, load, save
from wine_gui.model.record import built_in

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "wine_gui"]
HOUSES = "name,area,garden,value\nA,50,0,110\nB,80,1,200\nC,120,0,250\nD,65,1,170\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("houses.csv").write_text(HOUSES)
    return lambda line: (main(line.split()), *capsys.readouterr())


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def test_trace(run):
    status, out, err = run("trace")
    header, first, *rest = rows(out)
    assert (status, err, len(rest)) == (0, "", 1199)
    assert header == ["round", "bottle", "name", "price", "guess", "error", *built_in().traits]
    assert first[:3] == ["1", "1", "Plummy cabernet"]
    assert list(map(float, first[3:])) == [22, 12, 10, 9, 8, 8.5, 8]


def test_trace_by_round(run):
    header, *_, last = rows(run("trace --every round --rounds 1,000")[1])
    assert header == ["round", "rms_error", *built_in().traits]
    assert list(map(float, last)) == approx([1000, 0, 17, 6, 10, 30], abs=1e-9)


@pytest.mark.parametrize(
    ("options", "weights"),
    [
        ("--rate 0", [8, 8, 8, 8]),
        ("--rate 0,05", [8.5, 8, 8.25, 8]),
        ("--rate 1/2 --start 0", [11, 0, 5.5, 0]),
        ("--start -1,2,6,4", [1, 2, 7, 4]),
        ("--rule close-the-gap", [16, 8, 12, 8]),
        ("--base-price --start 2,0,0,0,0", [4, 2, 0, 1, 0]),
    ],
)
def test_options_change_the_first_step(run, options, weights):
    first = rows(run(f"trace --rounds 1 {options}")[1])[1]
    assert list(map(float, first[6:])) == approx(weights)


def test_blowing_up_is_a_result_with_a_note(run):
    status, out, err = run("trace --rate 1.5")
    assert status == 0
    assert 1e6 < max(abs(float(cell)) for cell in rows(out)[-1][6:]) < 1e12
    assert "blow" in err


def test_verdict(run):
    assert "179 rounds" in run("verdict")[1]
    assert json.loads(run("verdict --json")[1]) == {
        "outcome": "settles",
        "settles_in": 179,
        "rate_limit": 1,
        "fastest_rate": 0.764,
        "best_fit": approx({"cabernet": 17, "viognier": 6, "plummy": 10, "apricotty": 30}),
        "learned": approx(
            {"cabernet": 16.99859, "viognier": 6.002051, "plummy": 10.00249, "apricotty": 29.99664}
        ),
        "miss": approx({"end": 0.0013, "best_fit": 0, "average": 11.653, "unseen": None}, abs=1e-3),
        "bottles": 6,
    }
    assert json.loads(run("verdict --json --rate 1")[1])["settles_in"] is None
    _, out, err = run("verdict --json --rule close-the-gap --rate 5")
    assert json.loads(out)["rate_limit"] is None
    assert "no learning rate" in err


def test_a_lesson_file_and_options_on_top_of_it(run):
    save(Path("Mine.WINELESSON"), Saved(built_in().but(rate=0.5)))
    assert "26 rounds" in run("verdict Mine.WINELESSON")[1]
    assert "33 rounds" in run("verdict --rate 0.9 Mine.WINELESSON")[1]


def test_a_table_gets_a_safe_rate_unless_one_is_given(run):
    _, out, err = run("verdict houses.csv --price value --base-price --json")
    facts = json.loads(out)
    assert facts["best_fit"] == approx({"base price": 10, "area": 2, "garden": 30})
    assert (facts["outcome"], facts["bottles"]) == ("settles", 4)
    assert "rate" in err
    assert "Blows up" in run("verdict houses.csv --price value --rate 0.1")[1]


def test_chosen_and_scaled_traits(run):
    out = run("verdict houses.csv --price value --traits area --scale --base-price --json")[1]
    best = json.loads(out)["best_fit"]
    assert list(best) == ["base price", "area"]
    assert best["area"] == approx(1.862069)  # a unit of area, not of the scaled span


def test_a_table_learns_with_nothing_but_the_target_named(run):
    _, out, err = run("verdict houses.csv --price value --json")
    assert json.loads(out)["learned"] == approx({"base price": 10, "area": 2, "garden": 30}, 1e-4)
    assert "area − 50" in err or "area ÷" in err
    assert "--as-is" in err
    header, first, *_ = rows(run("trace houses.csv --price value")[1])
    assert (header[6:], float(first[4])) == (["base price", "area", "garden"], 0)
    assert rows(run("trace houses.csv --price value --as-is")[1])[1][2:5] == ["A", "110.0", "400.0"]


def test_unseen_bottles_are_counted_but_not_traced(run):
    facts = json.loads(run("verdict --unseen 2 --json")[1])
    assert facts["bottles"] == 6
    assert facts["miss"]["unseen"] >= 0
    assert len(rows(run("trace --unseen 50% --rounds 1")[1])) == 1 + 3


@pytest.mark.parametrize(("mark", "weight"), [(".", 1250), (",", 1.25)])
def test_the_decimal_mark_settles_a_doubtful_column(run, mark, weight):
    Path("doubt.tsv").write_text("oak\tprice\n1\t1,250\n2\t2,500\n")
    assert run("verdict doubt.tsv")[0] == 1
    facts = json.loads(run(f"verdict doubt.tsv --decimal {mark} --as-is --json")[1])
    assert facts["best_fit"] == approx({"oak": weight})


def test_export_writes_the_changed_lesson(run):
    assert run("export --rate 0.5 -o out.winelesson")[0] == 0
    assert load(Path("out.winelesson")).lesson == built_in().but(rate=0.5)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("trace --rate fast", "--rate: “fast” is not a number"),
        ("trace --rate -1e-3", "--rate: The learning rate"),
        ("trace --rounds 2.5", "--rounds: Rounds must be a whole number"),
        ("trace --rounds 1000001", "1,000,000"),
        ("trace --start 1,2", "--start: Give one starting weight or 4"),
        ("trace --rule adam", "close-the-gap"),
        ("trace --every week", "--every"),
        ("trace --sheet one", "--sheet is for tables"),
        ("trace --unseen 6", "--unseen: Of the 6 bottles"),
        ("trace --as-is --prepare", "not allowed with"),
        ("trace --colour red", "--colour"),
        ("trace houses.csv", "--price"),
        ("trace houses.csv --price cost", "cost"),
        ("trace houses.csv --traits ,", "at least one column"),
        ("trace gone.csv", "gone.csv"),
        ("verdict gone.winelesson", "gone.winelesson"),
        ("gone.winelesson", "gone.winelesson"),
        ("gone.csv", "gone.csv"),
        ("trac houses.csv", "no file or command “trac”"),
        ("--rate 1 trace", "must come first"),
        ("export", "-o"),
        ("export -o gone/out.winelesson", "does not exist"),
    ],
)
def test_bad_input_gives_one_line(run, line, reason):
    status, out, err = run(line)
    assert status != 0
    assert (out, len(err.splitlines())) == ("", 1)
    assert reason in err
    assert [path.name for path in Path().iterdir()] == ["houses.csv"]


@pytest.mark.parametrize(
    "command", ["", "trace", "verdict", "export", "worksheet", "install-launcher"]
)
def test_help(run, command):
    status, out, _ = run(f"{command} --help")
    assert status == 0
    assert out.startswith(f"usage: wine-gui {command}")


def test_version(run):
    assert run("--version")[1].startswith("Wine Weights")


def test_a_reader_that_leaves_early_is_no_error():
    command = [*COMMAND, "trace", "--rounds", "1e6"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        assert child.stdout.readline().startswith(b"round,bottle")
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_gives_one_line():
    with Path("/dev/full").open("w") as full:
        child = subprocess.run([*COMMAND, "verdict"], cwd=ROOT, stdout=full, stderr=subprocess.PIPE)
    assert (child.returncode, len(child.stderr.splitlines())) == (1, 1)


def test_a_trace_is_utf_8_in_any_locale_and_loads_no_qt(tmp_path):
    path = tmp_path / "rosé.winelesson"
    save(path, Saved(built_in().but(traits=("rosé", "b", "c", "酒"), rounds=1)))
    child = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "trace", path],
        cwd=ROOT,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert "rosé,b,c,酒" in child.stdout.decode()
    assert b"PySide6" not in child.stderr
