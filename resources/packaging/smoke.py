"""Try an installed copy of the app from an empty folder: python smoke.py COMMAND..."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

# Each export, and what only a real file of its kind holds.
EXPORTS = {
    "png": b"\x89PNG",
    "svg": b"</svg>",
    "pdf": b"%%EOF",
    "gif": b"GIF89a",
    "pptx": b"ppt/slides/slide1.xml",
    "xlsx": b"xl/charts/chart1.xml",
    "html": b"Plummy cabernet",
    "csv": b"Plummy cabernet",
    "winelesson": b"Plummy cabernet",
}
TABLE = "name;fruity;price\nRosé;1;9,5\nCôtes;2;19\n"


def try_files(command: list[str], folder: Path, environment: dict[str, str]) -> None:
    """Write every kind of file. The app may have no console, so only files are looked at."""

    def check(name: str, mark: bytes, *arguments: str) -> None:
        full = [*command, *arguments, "--rounds", "2", "-o", name]
        subprocess.run(full, cwd=folder, env=environment, check=True, timeout=120)
        if mark not in (folder / name).read_bytes():
            raise RuntimeError(f"{name} does not hold {mark!r}")

    for suffix, mark in EXPORTS.items():
        check(f"lesson.{suffix}", mark, "export")
    check("sheet.pdf", b"%%EOF", "worksheet", "--answers", "key.pdf")
    (folder / "table.csv").write_text(TABLE, encoding="cp1252")
    check("trace.csv", "Côtes".encode(), "export", "table.csv")


def try_window(command: list[str], folder: Path, environment: dict[str, str]) -> None:
    """Open the lesson that was exported, and see that the app stays up without complaint."""
    opening = [*command, "lesson.winelesson"]
    try:
        ended = subprocess.run(opening, cwd=folder, env=environment, capture_output=True, timeout=8)
    except subprocess.TimeoutExpired as still_open:
        if b"Traceback" in (still_open.stderr or b""):
            raise RuntimeError(f"The window complained: {still_open.stderr!r}") from None
    else:
        raise RuntimeError(f"The window closed by itself: {ended.stderr!r}")


def smoke_test(command: list[str]) -> None:
    with tempfile.TemporaryDirectory(suffix=" урок", ignore_cleanup_errors=True) as folder:
        # No Python on the PATH, and none of the user's settings or recovery files.
        environment = os.environ | dict.fromkeys(("PATH", "HOME", "WINE_WEIGHTS_HOME"), folder)
        environment = {name: text for name, text in environment.items() if "XDG_" not in name}
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            environment["QT_QPA_PLATFORM"] = "offscreen"
        try_files(command, Path(folder), environment)
        try_window(command, Path(folder), environment)
    print("The app wrote every kind of file and opened a saved lesson.")


if __name__ == "__main__":
    smoke_test(sys.argv[1:])
