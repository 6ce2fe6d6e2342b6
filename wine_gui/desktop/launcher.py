"""Put the app in the system's menu and on the desktop, for this user only."""

import sys
from pathlib import Path
from types import ModuleType

from wine_gui.refusal import Refusal


def install(remove: bool = False) -> list[str]:
    """Add the launcher, or remove it. Returns lines that say what was done."""
    system = _system()
    try:
        done: list[str] = system.remove() if remove else system.add(app_command())
    except OSError as error:
        cause = f"{error.strerror}: {error.filename}" if error.filename else str(error)
        verb = "removed" if remove else "added"
        raise Refusal(f"The launcher could not be {verb}. {cause}") from error
    return done or ["There was no launcher to remove."]


def _system() -> ModuleType:
    from wine_gui.desktop import linux, macos, windows

    return {"win32": windows, "darwin": macos}.get(sys.platform, linux)


def app_command() -> list[str]:
    """What starts this very copy of the app, from any folder."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    # -P: Python files that lie beside a double-clicked lesson must never be imported.
    module = ["-P", "-m", "wine_gui"]
    if sys.platform == "win32":
        return [str(Path(sys.executable).with_name("pythonw.exe")), *module]
    above = Path(__file__).parents[2]
    checkout = ["env", f"PYTHONPATH={above}"] if (above / "pyproject.toml").exists() else []
    return [*checkout, sys.executable, *module]
