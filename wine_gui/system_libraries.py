"""What Qt and the tests need from a Linux system, and the command that installs it.

The start script reads this file before anything is installed: standard library only.
Run by itself, it installs what the window needs, and with --test what the tests need too.
"""

import ctypes
import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys

# Each need, with Debian's and Ubuntu's package for it. Even off-screen drawing needs these.
DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
TEST_PROGRAMS = {
    "rsvg-convert": "librsvg2-bin",
    "pdftoppm": "poppler-utils",
    "pdftotext": "poppler-utils",
    "localc": "libreoffice-calc",
    "fc-list": "fontconfig",
    "desktop-file-validate": "desktop-file-utils",
    "update-mime-database": "shared-mime-info",
    "gio": "libglib2.0-bin",
}
CJK_FONT = "a CJK font"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def on_wayland() -> bool:
    asked = os.environ.get("QT_QPA_PLATFORM", "")
    return asked.startswith("wayland") if asked else bool(os.environ.get("WAYLAND_DISPLAY"))


def missing_libraries(libraries: dict[str, str]) -> dict[str, str]:
    return {name: package for name, package in libraries.items() if not _loads(name)}


def find_browser() -> str | None:
    """One that the tests can drive. Ubuntu's own is a snap, which cannot read their files."""
    for path in filter(None, map(shutil.which, BROWSERS)):
        asked = subprocess.run([path, "--version"], capture_output=True, check=False)
        if not asked.returncode and b"snap" not in asked.stdout:
            return path
    return None


def install_command(missing: dict[str, str]) -> list[str]:
    """The command for this system's package manager, or [] if it is not a known one."""
    sudo = [] if _is_root() else ["sudo"]
    if shutil.which("apt-get"):
        packages = sorted(set(missing.values()))
        return [*sudo, "apt-get", "install", "-y", "--no-install-recommends", *packages]
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):
            return [*sudo, manager, "install", "-y", *map(_rpm_capability, missing)]
    return []


def advice(missing: dict[str, str]) -> str:
    command = install_command(missing)
    remedy = f"Run: {shlex.join(command)}" if command else "Use the system's package manager."
    return f"This computer lacks {', '.join(missing)}. {remedy}"


def provide(for_tests: bool, asked_to: bool = False) -> None:
    """Offer the command that installs what is missing. Only root's tests go ahead unasked."""
    missing = missing_libraries(DRAWING if on_wayland() else DRAWING | X11)
    if importlib.util.find_spec("ensurepip") is None:
        missing["Python's venv module"] = f"python3.{sys.version_info.minor}-venv"
    if for_tests:
        missing |= _missing_for_tests()
    unasked = asked_to or (for_tests and _is_root())
    if missing:
        _install(missing, unasked)
    if for_tests and not find_browser():
        if _is_ubuntu():
            print("The browser tests will be skipped: they need Google Chrome.", file=sys.stderr)
        else:  # by itself, so that a system with no such package still gets the rest
            _install({"chromium": "chromium"}, unasked)


def _install(missing: dict[str, str], unasked: bool) -> None:
    command = install_command(missing)
    if command and unasked:
        print(f"Installing what this computer lacks: {shlex.join(command)}", file=sys.stderr)
    else:
        print(advice(missing), file=sys.stderr)
        if not (command and _agreed()):
            return
    steps = [command]
    if "apt-get" in command:
        # A new system has no package lists yet.
        steps.insert(0, [*command[: command.index("install")], "update", "-qq"])
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    statuses = [subprocess.call(step, stdout=sys.stderr, env=unattended) for step in steps]
    if statuses[-1]:
        print(f"That did not work. {advice(missing)}", file=sys.stderr)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _missing_for_tests() -> dict[str, str]:
    missing = {name: package for name, package in TEST_PROGRAMS.items() if not shutil.which(name)}
    if "fc-list" in missing or not subprocess.check_output(["fc-list", ":lang=ja"]):
        missing[CJK_FONT] = "fonts-wqy-microhei"
    return missing


def _rpm_capability(need: str) -> str:
    if need == CJK_FONT:
        return "font(:lang=ja)"
    if need in BROWSERS:
        return need
    return f"/usr/bin/{need}" if need in TEST_PROGRAMS else f"{need}()(64bit)"


def _is_ubuntu() -> bool:
    try:
        return platform.freedesktop_os_release()["ID"] == "ubuntu"
    except OSError:
        return False


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _agreed() -> bool:
    if not (sys.stdin.isatty() and sys.stdout.isatty() and (_is_root() or shutil.which("sudo"))):
        return False
    print("Run it now? It may ask for your password. [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


if __name__ == "__main__":
    provide(for_tests="--test" in sys.argv, asked_to=True)
