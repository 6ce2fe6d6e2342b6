"""A private desktop with a real Orca on it, and the app. Run inside dbus-run-session and Xvfb."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
_SPOKEN = re.compile(r"SPEECH OUTPUT: '(.*)' ?(?:voice=\w+)? ?\{")
# Seconds without new speech, after which a Tab, or an action, has been dealt with.
_AFTER_TAB, _AFTER_ACTION = 1.2, 3.5
# Orca runs this as it starts: its log must not be buffered, nor be full of keys' names.
_CUSTOMISATIONS = """\
from orca import debug, settings
debug.debugFile.reconfigure(line_buffering=True)
settings.enableKeyEcho = False
"""


class Listener:
    def __init__(self, log):
        self._log, self._read = log, 0

    def heard(self, patience=8, quiet=_AFTER_ACTION):
        """What Orca has said since the last call."""
        said, began = [], time.monotonic()
        last = began
        while time.monotonic() - last < (quiet if said else patience):
            time.sleep(0.1)
            if new := self._new():
                said, last = said + new, time.monotonic()
        return said

    def _new(self):
        if not self._log.exists():
            return []
        with self._log.open("rb") as log:
            log.seek(self._read)
            whole_lines = log.read().rpartition(b"\n")[0]
        self._read += len(whole_lines)
        # A message may span lines, whose later ones are indented.
        text = re.sub(r"\n +", " ", whole_lines.decode(errors="replace"))
        return [found.strip() for found in _SPOKEN.findall(text)]

    def press(self, keys, patience=8):
        *modifiers, key = keys.split("+")
        for modifier in modifiers:  # Orca swallows a modifier that is not held for a moment
            _xdotool("keydown", modifier)
            time.sleep(0.3)
        _xdotool("key", key)
        for modifier in modifiers:
            time.sleep(0.1)
            _xdotool("keyup", modifier)
        said = self.heard(patience, _AFTER_TAB if key == "Tab" else _AFTER_ACTION)
        print(f"{keys:>12}  {' | '.join(said)}", flush=True)
        return " ".join(said)

    def type(self, text):
        _xdotool("type", "--delay", "120", text)
        self.heard(patience=1, quiet=1)

    def tab_to(self, words, keys="Tab", most=45):
        for _ in range(most):
            if words in (said := self.press(keys, patience=3)):
                return said
        raise AssertionError(f"{keys} never reached “{words}”")


def _xdotool(*arguments):
    subprocess.run(["xdotool", *arguments], check=True)


@contextmanager
def _running(*command, **more):
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, start_new_session=True, **{"stdout": quiet, "stderr": quiet, **more}
    ) as process:
        try:
            yield
        finally:
            # With all that it started. Orca 43 outlives a polite request.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def desktop(orca, *arguments):
    home = Path(os.environ["HOME"])
    for name, text in (
        (
            ".config/speech-dispatcher/speechd.conf",
            'AudioOutputMethod "alsa"\nAudioALSADevice "null"\n',
        ),
        (".local/share/orca/orca-customizations.py", _CUSTOMISATIONS),
    ):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    listener = Listener(home / "orca.log")
    with ExitStack() as stack:
        for command in (
            ["openbox"],
            ["/usr/libexec/at-spi-bus-launcher", "--launch-immediately"],
            ["speech-dispatcher", "-s", "-t", "0"],
        ):
            stack.enter_context(_running(*command))
            time.sleep(1)
        stack.enter_context(_running(orca, "--debug-file", home / "orca.log"))
        assert listener.heard(patience=40), "Orca did not start"
        app = [sys.executable, "-X", "faulthandler", "-m", "wine_gui", *arguments]
        stack.enter_context(_running(*app, cwd=ROOT, stderr=None))
        print(f"{'start':>12}  {' | '.join(listener.heard(patience=30))}")
        yield listener
