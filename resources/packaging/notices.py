"""Gather the licence notices of whatever went into the self-contained app."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from wine_gui.resources import resource

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|\.spdx$", re.IGNORECASE)


def gather_notices(folder: Path, sources: list[str]) -> None:
    """Fill `folder`, given the paths that the app's modules and libraries were taken from."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(Path(__file__).with_name("licences"), folder)
    _copy(resource("fonts", "OFL.txt"), folder / "Inter" / "OFL.txt")
    for home in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for licence in Path(home).glob("LICENSE.txt"):
            _copy(licence, folder / f"Python-{sys.version.split()[0]}" / licence.name)

    bundled = {Path(source) for source in sources}
    for library in metadata.distributions():
        files = {file: Path(str(file.locate())) for file in library.files or []}
        if library.name == "wine-gui":
            continue
        # PyInstaller's own part of the app is the program that starts it.
        if library.name == "pyinstaller" or bundled & set(files.values()):
            own = folder / f"{library.name}-{library.version}"
            for file, path in files.items():
                inside = Path(*file.parts[1:])
                if file.parts[0].endswith(".dist-info") and (
                    file.name == "METADATA" or _NOTICE.search(inside.as_posix())
                ):
                    _copy(path, own / inside)
    if sys.platform == "linux":
        shared = [path for path in bundled if path.name.startswith("lib") and ".so" in path.name]
        _system_notices(folder, sorted(p for p in shared if not p.is_relative_to(sys.prefix)))


def _system_notices(folder: Path, libraries: list[Path]) -> None:
    (folder / "system-libraries.txt").write_text("".join(f"{path.name}\n" for path in libraries))
    if not shutil.which("dpkg"):
        print("Only Debian and Ubuntu builds gather the system libraries' notices.")
        return
    patterns = [f"*/{path.name}" for path in libraries]
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True)
    for package in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
        for notice in Path("/usr/share/doc", package).glob("copyright"):
            _copy(notice, folder / "system" / f"{package}.txt")
    # Debian's notices refer to these by name.
    shutil.copytree("/usr/share/common-licenses", folder / "system" / "common-licenses")


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
