"""The real start script and launchers, around a miniature app that installs without a network."""

import json
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and shell scripts")
LAUNCHERS = Path(__file__).parents[1] / "resources/launchers"
PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
[project]
name = "wine-gui"
version = "1"
dependencies = {dependencies}
scripts = {{}}
"""
BACKEND = """
import os, signal, zipfile
def build_editable(folder, config_settings=None, metadata_directory=None):
    if os.path.exists("pull-the-plug"):
        os.remove("pull-the-plug")
        os.killpg(0, signal.SIGKILL)
    if os.path.exists("offline"):
        raise OSError("The read operation timed out")
    name = "wine_gui-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("_wine_gui.pth", os.getcwd())
        info = "wine_gui-1.dist-info/"
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: wine-gui\\nVersion: 1\\n")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr(info + "RECORD", "")
    return name
"""
NEEDS_NEW = "Version: 1\\nRequires-Dist: brand-new\\n"
APP = """
import json, sys
print(json.dumps(sys.argv[1:]))
sys.exit("It went wrong." if "fail" in sys.argv else 0)
"""


@pytest.fixture
def download(tmp_path):
    root = tmp_path / "Мои уроки 酒 (1)"
    shutil.copytree(LAUNCHERS, root / "resources/launchers")
    (root / "pyproject.toml").write_text(PROJECT.format(dependencies=[]))
    (root / "backend.py").write_text(BACKEND)
    (root / "wine_gui").mkdir()
    (root / "wine_gui/__main__.py").write_text(APP)
    (root / "wine_gui/system_libraries.py").write_text("def provide(for_tests): pass")
    return root


def run(*command, **environment):
    plain = {name: text for name, text in os.environ.items() if "DISPLAY" not in name}
    return subprocess.run(
        command,
        env=plain | {"PYTHONPATH": ""} | environment,
        input="\n",
        capture_output=True,
        text=True,
        start_new_session=True,
    )


def test_a_download_from_its_first_start_to_an_update(download):
    """One story, because making an environment takes seconds."""
    launchers = download / "resources/launchers"
    start = (sys.executable, launchers / "start.py")

    (download / "pull-the-plug").touch()
    assert run(*start).returncode == -signal.SIGKILL
    debris = download / ".venv-start/env/half-written"
    debris.touch()

    recovered = run(*start, "trace", "a b")
    assert json.loads(recovered.stdout) == ["trace", "a b"]
    assert "Step 1 of 2" in recovered.stderr
    assert not debris.exists()

    again = run(*start, LC_ALL="C")
    assert (again.returncode, again.stdout, again.stderr) == (0, "[]\n", "")

    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    for launcher in ("Wine Weights (Linux).sh", "Wine Weights (macOS).command"):
        assert run(launchers / launcher, PATH=path).returncode == 0
        failed = run(launchers / launcher, "fail", PATH=path)
        assert failed.returncode == 1
        assert "It went wrong." in failed.stderr
        assert "Press Enter" in failed.stdout

    (download / "pyproject.toml").write_text(PROJECT.format(dependencies=["pip"]))
    (download / "offline").touch()
    offline = run(*start)
    assert offline.returncode == 1
    assert "Check the internet connection" in offline.stderr

    (download / "offline").unlink()
    updated = run(*start)
    assert updated.stdout == "[]\n"
    assert "Step 2 of 2" in updated.stderr
    assert "Step 1 of 2" not in updated.stderr


def test_a_library_is_never_compiled_and_the_cause_is_named(tmp_path, monkeypatch):
    """pip is offered a library's source alone, as on a Python that is too new for it."""
    start = runpy.run_path(str(LAUNCHERS / "start.py"))
    with tarfile.open(tmp_path / "brand_new-1.tar.gz", "w:gz"):
        pass
    project = tmp_path / "project"
    project.mkdir()
    (project / "pyproject.toml").write_text(PROJECT.format(dependencies=[]))
    (project / "backend.py").write_text(BACKEND.replace("Version: 1\\n", NEEDS_NEW))
    for name, value in {"NO_INDEX": "1", "FIND_LINKS": str(tmp_path), "DRY_RUN": "1"}.items():
        monkeypatch.setenv(f"PIP_{name}", value)
    status, complaints = start["install"](sys.executable, str(project))
    assert status == 1
    assert re.search(r"No matching distribution found for brand.new", complaints)
    advice = start["cause_of"](complaints)
    assert f"not made for Python 3.{sys.version_info.minor}" in advice
    assert "internet" not in advice
    assert "disk is full" in start["cause_of"]("OSError: [Errno 28] No space left on device")


def test_a_missing_python_is_explained(download, tmp_path):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    result = run(download / "resources/launchers/Wine Weights (Linux).sh", PATH=str(tmp_path))
    assert result.returncode == 1
    assert "needs Python 3.11 or newer" in result.stdout
    assert "Press Enter" in result.stdout


def test_the_script_alone_asks_for_the_rest(download):
    (download / "pyproject.toml").unlink()
    assert "whole archive" in run(sys.executable, download / "resources/launchers/start.py").stderr


def test_the_windows_launcher_keeps_its_line_endings():
    text = (LAUNCHERS / "Wine Weights (Windows).bat").read_bytes()
    assert text.count(b"\n") == text.count(b"\r\n")
