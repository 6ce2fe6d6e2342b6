"""A freedesktop.org menu entry, a desktop icon, and the lesson file type."""

import os
import re
from pathlib import Path

from wine_gui.desktop.common import APP_ID, LESSON_SUFFIX, NAME, SUMMARY, delete, system_tool, write
from wine_gui.resources import resource

_ENTRY = f"{APP_ID}.desktop"
_TYPE = f"application/x-{LESSON_SUFFIX}"
_TYPE_DEFINITION = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_TYPE}">
    <comment>{NAME} lesson</comment>
    <icon name="{APP_ID}"/>
    <glob pattern="*.{LESSON_SUFFIX}"/>
  </mime-type>
</mime-info>
"""
_DEFAULTS = b"[Default Applications]\n"
_OUR_DEFAULT = f"{_TYPE}={_ENTRY}".encode()


def add(command: list[str]) -> list[str]:
    menu, icon, file_type = _files()
    entry = os.fsencode(_desktop_entry(command, icon))
    write(icon, resource("icons", "app.png").read_bytes())
    write(file_type, _TYPE_DEFINITION.encode())
    write(menu, entry, executable=True)
    done = [f"Added {NAME} to the menu ({menu})."]
    if (desktop := _desktop()) is not None:
        write(desktop / _ENTRY, entry, executable=True)
        # GNOME starts a desktop icon only once it is marked as trusted.
        system_tool("gio", "set", desktop / _ENTRY, "metadata::trusted", "true")
        done.append(f"Added {NAME} to the desktop ({desktop / _ENTRY}).")
    _set_default(True)
    if _refresh():
        return [*done, f"Lessons (.{LESSON_SUFFIX}) now open with {NAME}."]
    return [*done, "To open lessons by double-click, install shared-mime-info and do this again."]


def remove() -> list[str]:
    desktop = _desktop()
    done = delete([*_files(), *([desktop / _ENTRY] if desktop else [])])
    _set_default(False)
    if done:
        _refresh()
    return done


def _desktop_entry(command: list[str], icon: Path) -> str:
    # GLib looks for the program before it has turned %% back into %.
    command = ["env", *command] if "%" in command[0] else command
    keys = {
        "Type": "Application",
        "Name": NAME,
        "Comment": SUMMARY,
        "Exec": " ".join(map(_argument, command)) + " --from-desktop %f",
        "Icon": str(icon),
        "Terminal": "false",
        "Categories": "Education;Math;",
        "MimeType": f"{_TYPE};",
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
    lines = (f"{key}={value.translate(escapes)}\n" for key, value in keys.items())
    return "[Desktop Entry]\n" + "".join(lines)


def _argument(text: str) -> str:
    """Quoted by the Desktop Entry rules, which are not the shell's."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", text).replace("%", "%%") + '"'


def _folder(variable: str, usual: str) -> Path:
    chosen = Path(os.environ.get(variable, ""))
    return chosen if chosen.is_absolute() else Path.home() / usual


def _data() -> Path:
    return _folder("XDG_DATA_HOME", ".local/share")


def _files() -> tuple[Path, Path, Path]:
    return (
        _data() / "applications" / _ENTRY,
        _data() / "icons/hicolor/256x256/apps" / f"{APP_ID}.png",
        _data() / "mime/packages" / f"{APP_ID}.xml",
    )


def _desktop() -> Path | None:
    folder = Path(system_tool("xdg-user-dir", "DESKTOP") or Path.home() / "Desktop")
    # Naming the home folder is how a user says that they have no desktop.
    return None if folder == Path.home() else folder


def _set_default(wanted: bool) -> None:
    """Add or drop our one line in the user's choices; xdg-mime can only add."""
    path = _folder("XDG_CONFIG_HOME", ".config") / "mimeapps.list"
    before = path.read_bytes() if path.exists() else b""
    after = re.sub(rb"(?m)^" + re.escape(_OUR_DEFAULT) + rb";?$\n?", b"", before)
    if wanted and _DEFAULTS not in after:
        after += (b"\n" if after else b"") + _DEFAULTS
    if wanted:
        after = after.replace(_DEFAULTS, _DEFAULTS + _OUR_DEFAULT + b"\n", 1)
    if after != before:
        write(path, after)


def _refresh() -> bool:
    system_tool("update-desktop-database", _data() / "applications")
    return system_tool("update-mime-database", _data() / "mime") is not None
