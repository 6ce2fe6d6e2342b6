"""Build the self-contained app, try it, and pack it into dist/. `start.py --build` runs this."""

import platform
import shutil
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path

from smoke import smoke_test

from wine_gui.desktop.common import APP_ID, NAME

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DIST = ROOT / "dist"
LINUX_MEGABYTES = 80


def build() -> Path:
    """Returns the program."""
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", str(HERE / "app.spec")]
    subprocess.run(command, cwd=ROOT, check=True)
    if sys.platform == "darwin":
        return DIST / f"{NAME}.app" / "Contents" / "MacOS" / APP_ID
    # Beside the program, where they will be found.
    (DIST / NAME / "_internal" / "licences").rename(DIST / NAME / "licences")
    return DIST / NAME / (f"{APP_ID}.exe" if sys.platform == "win32" else APP_ID)


def pack() -> Path:
    parts = (APP_ID, metadata.version("wine-gui"), platform.system(), platform.machine())
    stem = str(DIST / "-".join(parts).lower())
    if sys.platform == "darwin":
        # Python's zip would lose the bundle's links.
        bundle = DIST / f"{NAME}.app"
        subprocess.run(["ditto", "-c", "-k", "--keepParent", bundle, f"{stem}.zip"], check=True)
        return Path(f"{stem}.zip")
    if sys.platform == "win32":
        return Path(shutil.make_archive(stem, "zip", DIST, NAME))
    # The default preset takes several times as long, to save a few megabytes.
    with tarfile.open(f"{stem}.tar.xz", "w:xz", preset=3) as archive:
        archive.add(DIST / NAME, NAME)
    return Path(f"{stem}.tar.xz")


def main() -> None:
    smoke_test([str(build())])
    print("Packing...", flush=True)
    archive = pack()
    megabytes = archive.stat().st_size / 1e6
    print(f"{archive}: {megabytes:.1f} MB")
    if sys.platform == "linux" and megabytes > LINUX_MEGABYTES:
        sys.exit(f"That is over {LINUX_MEGABYTES} MB: look for unused libraries in app.spec.")


if __name__ == "__main__":
    main()
