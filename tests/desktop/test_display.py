import re
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from wine_gui import Refusal, system_libraries
from wine_gui.desktop import check_display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def test_no_display_is_said_in_words():
    with pytest.raises(Refusal, match="DISPLAY is not set"):
        check_display()


def test_a_display_that_does_not_answer_is_named(monkeypatch):
    if system_libraries.missing_libraries(system_libraries.X11):
        pytest.skip("the missing libraries would be named first")
    monkeypatch.setenv("DISPLAY", "not a display")
    with pytest.raises(Refusal, match="not a display"):
        check_display()


def test_offscreen_needs_no_display(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    check_display()


@pytest.mark.skipif(not shutil.which("apt-get"), reason="the command is Debian's")
def test_a_missing_library_is_named_with_its_command():
    missing = system_libraries.missing_libraries({"libc.so.6": "libc6", "libno.so.1": "libno1"})
    assert re.search(r"lacks libno\.so\.1\. .*apt-get .* libno1$", system_libraries.advice(missing))


@pytest.mark.parametrize("for_tests", [False, True])
def test_root_installs_unasked_only_for_the_tests(tmp_path, monkeypatch, capfd, for_tests):
    manager = tmp_path / "apt-get"
    manager.write_text("#!/bin/sh\necho the package manager ran")
    manager.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("os.geteuid", lambda: 0)
    monkeypatch.setitem(system_libraries.DRAWING, "libno.so.1", "libno1")
    system_libraries.provide(for_tests)
    said = capfd.readouterr().err
    assert "libno1" in said
    assert ("the package manager ran" in said) == for_tests


@pytest.mark.parametrize(("system", "tries"), [("debian", 1), ("ubuntu", 0)])
def test_a_browser_that_cannot_be_had_spoils_no_other_install(
    tmp_path, monkeypatch, capfd, system, tries
):
    for name, script in {
        "apt-get": 'case "$*" in *chromium*) echo none such; exit 100;; esac; echo "did $*"',
        "chromium": "echo Chromium 140 snap",
        "chromium-browser": "exit 1",  # Ubuntu's stand-in for a snap that is not installed
    }.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("os.geteuid", lambda: 0)
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"ID": system})
    assert system_libraries.find_browser() is None
    system_libraries.provide(for_tests=True)
    said = capfd.readouterr().err
    assert re.search("did install .*poppler-utils", said) and said.count("none such") == tries


def test_every_xcb_library_that_qt_links_is_listed():
    plugin = Path(PySide6.__file__).parent / "Qt/plugins/platforms/libqxcb.so"
    linked = re.findall(rb"lib(?:xcb|xkb|X11)[\w-]*\.so\.\d+", plugin.read_bytes())
    assert linked
    assert {name.decode() for name in linked} <= {*system_libraries.DRAWING, *system_libraries.X11}


def test_the_check_loads_no_qt():
    code = "import sys, wine_gui.desktop; sys.exit('PySide6' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)
