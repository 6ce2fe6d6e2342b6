"""The app's names, and the steps that the three systems' launchers share."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from wine_gui.files.atomic import replacing

NAME = "Wine Weights"
APP_ID = "wine-weights"
SUMMARY = "Watch a model learn, one bottle at a time"
LESSON_SUFFIX = "winelesson"


def write(path: Path, content: bytes, executable: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(content)
        if executable:
            draft.chmod(0o755)


def delete(paths: Iterable[Path]) -> list[str]:
    present = [path for path in paths if os.path.lexists(path)]
    for path in present:
        path.unlink()
    return [f"Removed {path}" for path in present]


def system_tool(*command: str | Path) -> str | None:
    """What one of the system's programs printed, or None if it is absent or failed."""
    if not shutil.which(command[0]):
        return None
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        # The self-contained app's own libraries would break the system's programs.
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    result = subprocess.run(command, capture_output=True, env=environment)
    return None if result.returncode else os.fsdecode(result.stdout).rstrip("\n")
