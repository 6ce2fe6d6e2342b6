"""A small application bundle in ~/Applications, and a link to it on the desktop."""

import os
import platform
import plistlib
import shlex
import shutil
from pathlib import Path

from wine_gui.desktop.common import APP_ID, NAME, delete, write
from wine_gui.refusal import Refusal
from wine_gui.resources import resource

_SCRIPT = "Contents/MacOS/launcher"


def add(command: list[str]) -> list[str]:
    bundle, link = _places()
    if bundle.exists() and not (bundle / _SCRIPT).exists():
        raise Refusal(f"{bundle} is already there, and is not a launcher. It was left alone.")
    details = {
        "CFBundleName": NAME,
        "CFBundleIdentifier": f"{APP_ID}.launcher",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": Path(_SCRIPT).name,
        "CFBundleIconFile": "app.icns",
        # A script has no architecture of its own, and macOS would ask for Rosetta to run it.
        "LSArchitecturePriority": [platform.machine()],
    }
    script = f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'
    write(bundle / _SCRIPT, os.fsencode(script), executable=True)
    write(bundle / "Contents/Info.plist", plistlib.dumps(details))
    write(bundle / "Contents/Resources/app.icns", resource("icons", "app.icns").read_bytes())
    done = [f"Added {NAME} to Applications ({bundle})."]
    if not os.path.lexists(link):
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(bundle)
        done.append(f"Added {NAME} to the desktop ({link}).")
    return done


def remove() -> list[str]:
    bundle, link = _places()
    # The self-contained app has the same name, and is never ours to delete.
    if not (bundle / _SCRIPT).exists():
        return []
    done = delete([link] if link.is_symlink() and link.readlink() == bundle else [])
    shutil.rmtree(bundle)
    return [*done, f"Removed {bundle}"]


def _places() -> tuple[Path, Path]:
    return Path.home() / "Applications" / f"{NAME}.app", Path.home() / "Desktop" / f"{NAME}.app"
