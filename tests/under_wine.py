"""Try the Windows version on Linux: python3 tests/under_wine.py [--work DIR] [pytest's arguments]

It starts a copy of this checkout from its .bat file on a Windows Python, steps and exports in the
real window, and then runs the tests.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ("wine", "wineserver", "micromamba", "xvfb-run", "xdotool", "openbox", "ld", "git")
PYTHON = "3.11"  # later ones call functions that Wine 8 lacks
QT = "PySide6-Essentials==6.9.3"  # later ones need Windows' own icuuc.dll
# pip picks wheels for another system, but still reads the markers for this one.
ONLY_ON_WINDOWS = ["colorama", "editables"]
# Wine 8 has no WinRT, and Qt aborts when it asks for the desktop's theme.
NO_THEME = """
import sys

class BeforeWidgets:
    def find_spec(name, path=None, target=None):
        if name == "PySide6.QtWidgets":
            from PySide6.QtGui import QGuiApplication
            QGuiApplication.setDesktopSettingsAware(False)

sys.meta_path.insert(0, BeforeWidgets)
"""
# Libraries written in Rust get their random numbers here; Wine 8 has only the older function.
RANDOM_DLL = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def run(*command: str | Path, **options: object) -> None:
    subprocess.run(command, check=True, **options)


class Windows:
    """A Wine prefix of our own, with Python in C:\\Python and the app in C:\\app."""

    def __init__(self, work: Path) -> None:
        self.work, self.drive = work, work / "prefix/drive_c"
        self.app = self.drive / "app"
        self.python = self.app / ".venv-start/env/Scripts/python.exe"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHON"))}
        self.environment = inherited | {
            "WINEPREFIX": str(work / "prefix"),
            "WINEDEBUG": "-all",
            "WINEPATH": r"C:\Python;C:\Python\Library\bin",
            # NumPy needs Microsoft's C library, which comes with Python. A crash must not wait.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
            "LANG": "C.UTF-8",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": f"Z:{work / 'wheels'}",
            "WINE_WEIGHTS_HOME": r"C:\home",
        }
        # Python under Wine can write to a pipe, but not to a file.
        self._relay = subprocess.Popen(["cat"], stdin=subprocess.PIPE)

    def wine(self, *command: str | Path) -> int:
        output = self._relay.stdin
        return subprocess.run(
            ["wine", *command],
            cwd=self.app,
            env=self.environment,
            input=b"\n",
            stdout=output,
            stderr=output,
        ).returncode

    def boot(self) -> None:
        (self.work / "prefix").mkdir(parents=True, exist_ok=True)
        for command in (
            ["wineserver", "-p"],
            ["wine", "wineboot"],
            ["wine", "winecfg", "-v", "win10"],
        ):
            silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
            subprocess.run(command, env=self.environment, **silent)
        if not (self.drive / "Python").exists():
            self._install_python()
        (self.drive / "Python/Lib/sitecustomize.py").write_text(NO_THEME)

    def shut_down(self) -> None:
        subprocess.run(["wineserver", "-k"], env=self.environment)  # this prefix's only
        self._relay.communicate()

    def _install_python(self) -> None:
        folder = self.work / "python"
        shutil.rmtree(folder, ignore_errors=True)
        create = ["micromamba", "create", "-y", "-q", "--platform", "win-64", "-c", "conda-forge"]
        run(*create, "-p", folder, f"python={PYTHON}")
        for clashing in ("lib", "bin"):  # Linux's folders, beside Windows' Lib
            shutil.rmtree(folder / clashing, ignore_errors=True)
        exports = self.work / "random.def"
        exports.write_text(RANDOM_DLL)
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            run("ld", "-m", "i386pep", "--shared", "--entry=0", "-o", library, exports)
        folder.rename(self.drive / "Python")

    def fetch_wheels(self) -> None:
        settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
        project = settings["project"]
        wanted = [
            *settings["build-system"]["requires"],
            *project["dependencies"],
            *project["optional-dependencies"]["test"],
            *ONLY_ON_WINDOWS,
            QT,
        ]
        target = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
        run(
            sys.executable,
            "-m",
            "pip",
            "download",
            "-q",
            "-d",
            self.work / "wheels",
            *target,
            *wanted,
        )

    def copy_checkout(self) -> None:
        """As it stands, uncommitted changes included. The app's environment is kept."""
        self.app.mkdir(exist_ok=True)
        for old in self.app.iterdir():
            if old.is_file():
                old.unlink()
            elif old.name != ".venv-start":
                shutil.rmtree(old)
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
            if (ROOT / name).is_file():
                (self.app / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, self.app / name)


def wait_for(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.5)


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


def try_the_window(windows: Windows) -> None:
    """Start it as a double-click does, take a step, and export a slide through Windows' dialog."""

    def find(title: str) -> str:
        return xdotool("search", "--onlyvisible", "--name", title).partition("\n")[0]

    def press(title: str, *keys: str) -> None:
        wait_for(f"a window called {title}", lambda: find(title))
        xdotool("sleep", "2", "windowactivate", find(title), "sleep", "1", "key", *keys)

    if windows.wine("cmd", "/c", "call", r"resources\launchers\Wine Weights (Windows).bat"):
        sys.exit("The launcher failed.")
    slides = [windows.drive / f"{name}.png" for name in ("start", "step")]
    for slide in slides:
        slide.unlink(missing_ok=True)
        press("Wine Weights$", "ctrl+shift+e")
        press("^Export", "Home", "shift+End")
        xdotool("type", f"C:\\{slide.name}")
        xdotool("key", "Return")
        wait_for("the slide", slide.exists)
        for _ in range(2):  # Wine can lose the first key after a dialog
            press("Wine Weights$", "Right")
    if slides[0].read_bytes() == slides[1].read_bytes():
        sys.exit("The step changed nothing.")
    press("Wine Weights$", "ctrl+q")
    wait_for("the window to close", lambda: not find("Wine Weights$"))
    print("The window opened, stepped and exported:", *slides, flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--work", type=Path, default=ROOT / ".venv-wine", help="about 2 GB, kept")
    parser.add_argument("--no-window", action="store_true", help="only run the tests")
    parser.add_argument("--on-screen", action="store_true", help=argparse.SUPPRESS)
    args, for_pytest = parser.parse_known_args()
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        sys.exit(f"This needs {', '.join(missing)}.")
    if not args.on_screen:  # keys are pressed on a screen of its own, never on the user's
        again = [sys.executable, __file__, "--on-screen", *sys.argv[1:]]
        return subprocess.call(["xvfb-run", "-a", "-s", "-screen 0 1440x900x24", *again])

    manager = subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
    windows = Windows(args.work.resolve())
    try:
        windows.boot()
        windows.fetch_wheels()
        windows.copy_checkout()
        if windows.wine("python", "resources/launchers/start.py", "--version"):
            return 1
        if not args.no_window:
            try_the_window(windows)
        if windows.wine(windows.python, "-m", "pip", "install", "-q", "--editable", ".[test]"):
            return 1
        return windows.wine(windows.python, "-m", "pytest", "-rsfE", *for_pytest)
    finally:
        windows.shut_down()
        manager.terminate()


if __name__ == "__main__":
    sys.exit(main())
