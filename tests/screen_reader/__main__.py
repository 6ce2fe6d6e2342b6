"""Does a step, an edit and a guide by keyboard under a real Orca, and checks what it spoke.

python -m tests.screen_reader [path of orca]
"""

import os
import subprocess
import sys
import tempfile

_INSIDE = "WINE_WEIGHTS_PRIVATE_DESKTOP"


def main():
    orca = sys.argv[1] if sys.argv[1:] else "orca"
    if _INSIDE in os.environ:
        from tests.screen_reader.desktop import desktop
        from tests.screen_reader.journey import journey

        with desktop(orca) as listener:
            journey(listener)
        print("Orca said all that it should.")
        return 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        kept = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("XDG_", "WAYLAND_", "AT_SPI"))
        }
        private = kept | {
            _INSIDE: "1",
            "HOME": home,
            "XDG_RUNTIME_DIR": home,
            "GSETTINGS_BACKEND": "memory",
            "LC_ALL": "C.UTF-8",
            "QT_QPA_PLATFORM": "xcb",
            "QT_LOGGING_RULES": "qt.accessibility.atspi=false",
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        }
        inside = [sys.executable, "-m", "tests.screen_reader", orca]
        screen = ["xvfb-run", "-a", "-s", "-screen 0 1440x900x24"]
        return subprocess.run([*screen, "dbus-run-session", *inside], env=private).returncode


sys.exit(main())
