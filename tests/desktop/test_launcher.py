import json
import os
import plistlib
import shutil
import subprocess
import sys

import pytest

from wine_gui import Refusal
from wine_gui.desktop import install, linux, macos
from wine_gui.desktop.launcher import app_command

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's folders and tools")
AWKWARD = 'Мои уроки 酒 100% $HOME `id` "it\'s" a\\b;&'


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {programs}")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "дом 家"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture
def echo(tmp_path):
    """A program in an awkward folder that prints its arguments."""
    program = tmp_path / AWKWARD / "echo"
    program.parent.mkdir()
    program.symlink_to(sys.executable)
    return [str(program), "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", AWKWARD]


def test_install_adds_menu_and_desktop_and_remove_takes_them_away(home):
    said = install(False)
    for entry in (home / ".local/share/applications", home / "Desktop"):
        entry /= "wine-weights.desktop"
        assert os.access(entry, os.X_OK)
        assert any(str(entry) in line for line in said)
    assert len(install(True)) == 4
    assert not [path for path in home.rglob("*wine*") if path.is_file()]
    assert install(True) == ["There was no launcher to remove."]


def test_removing_what_was_never_installed_writes_nothing(home):
    install(True)
    assert not list(home.iterdir())


def test_the_users_other_choices_survive(home):
    choices = home / ".config/mimeapps.list"
    choices.parent.mkdir()
    before = "# mine\n[Default Applications]\ntext/plain=editor.desktop\n"
    choices.write_text(before)
    install(False)
    install(False)
    assert choices.read_text().count("winelesson") == 1
    install(True)
    assert choices.read_text() == before


@needs("xdg-user-dir")
def test_the_desktop_may_have_another_name(home):
    (home / ".config").mkdir()
    (home / ".config/user-dirs.dirs").write_text('XDG_DESKTOP_DIR="$HOME/Рабочий стол"\n')
    install(False)
    assert (home / "Рабочий стол/wine-weights.desktop").exists()


@needs("desktop-file-validate", "gio", "update-mime-database")
def test_opening_a_lesson_passes_awkward_paths_unchanged(home, echo):
    linux.add(echo)
    subprocess.run(["desktop-file-validate", home / "Desktop/wine-weights.desktop"], check=True)
    lesson = home / f"{AWKWARD}.winelesson"
    lesson.write_text("{}")
    assert json.loads(subprocess.check_output(["gio", "open", lesson])) == [
        AWKWARD,
        "--from-desktop",
        str(lesson),
    ]


def test_the_command_ignores_python_files_beside_a_lesson(home):
    (home / "numpy.py").write_text("raise SystemExit('imported')")
    assert b"Wine Weights" in subprocess.check_output([*app_command(), "--version"], cwd=home)


def test_a_failed_write_is_refused_in_words(home):
    (home / ".local").write_text("in the way")
    with pytest.raises(Refusal, match=r"could not be added.*\.local"):
        install(False)


def test_the_macos_bundle_runs_its_command_and_is_removed(home, echo):
    macos.add(echo)
    contents = home / "Desktop/Wine Weights.app/Contents"
    details = plistlib.loads((contents / "Info.plist").read_bytes())
    assert (contents / "Resources" / details["CFBundleIconFile"]).exists()
    assert details["LSArchitecturePriority"] == [os.uname().machine]
    printed = subprocess.check_output([contents / "MacOS" / details["CFBundleExecutable"], "a b"])
    assert json.loads(printed) == [AWKWARD, "a b"]
    macos.remove()
    assert not list(home.glob("*/*"))


def test_a_self_contained_macos_app_is_left_alone(home, echo):
    app = home / "Applications/Wine Weights.app"
    app.mkdir(parents=True)
    with pytest.raises(Refusal, match="left alone"):
        macos.add(echo)
    assert macos.remove() == []
    assert app.exists()
