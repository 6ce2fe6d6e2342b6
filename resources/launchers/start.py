#!/usr/bin/env python3
"""Start Wine Weights from a downloaded folder, with nothing but Python 3.11 or newer.

start.py [ARGS]       run wine-gui with ARGS; with none, open the window
start.py --test       run the checks, then the tests (further arguments go to pytest)
start.py --benchmark  run the benchmarks
start.py --build      build the self-contained app into dist/
start.py --detach     open the window and let the terminal close, for the double-click files
"""

import sys

# An old Python must get as far as this message, so the file keeps to Python 3.6's syntax.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Wine Weights needs Python 3.11 or newer, and this is {sys.version.split()[0]}.\n"
        "Install it from https://www.python.org/downloads/ and start again."
    )

import contextlib
import hashlib
import json
import os
import re
import runpy
import subprocess
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXTRAS = {"--test": "test", "--benchmark": "peers", "--build": "app"}
CHECKS = (
    ["-m", "ruff", "check"],
    ["-m", "ruff", "format", "--check"],
    ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
)
# The libraries' type stubs differ from one Python and system to the next; ours are held to these.
CHECKS_TYPES = sys.platform == "linux" and sys.version_info[:2] == (3, 11)
# A window that is still there after this many seconds has started.
WATCH_SECONDS = 6
# Windows stops at paths of 260 characters, and the libraries' own take up to about 160 of them.
LONGEST_ON_WINDOWS = 90
# What pip writes when it fails, and what to do about it. The first that fits is the cause: with no
# network, pip also finds no versions.
CAUSES = {
    r"No space left|not enough space|Disk quota|Errno 28|WinError 112": (
        "The disk is full. Free about 600 MB, then start again."
    ),
    r"CERTIFICATE_VERIFY_FAILED|ProxyError|HTTP error 40[37]": (
        "This network does not let the download through, as a school's may not.\n"
        "Start once on another network; later starts need none."
    ),
    r"Retrying \(|NewConnectionError|timed out|incomplete-download": (
        "They could not be downloaded. Check the internet connection, then start again."
    ),
    r"No matching distribution|ResolutionImpossible|requires a different Python": (
        "One of them is not made for Python {version} on this kind of computer; the lines\n"
        "above name it. Install Python {other} from https://www.python.org/downloads/\n"
        "and run this once:\n"
        '    {command} "{script}"'
    ),
}


def say(text: str) -> None:
    # Standard output is kept for the app's results.
    print(text, file=sys.stderr, flush=True)


def digest(*things: object) -> str:
    return hashlib.sha256(ascii(things).encode()).hexdigest()[:16]


def own_folder() -> Path:
    """Beside the download, or among the user's files if it would not work there."""
    beside = ROOT / ".venv-start"
    if sys.platform != "win32" or len(str(beside)) <= LONGEST_ON_WINDOWS:
        with contextlib.suppress(OSError):
            beside.mkdir(exist_ok=True)
            (beside / "lock").open("a").close()
            return beside
    cache = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME")
    folder = Path(cache or Path.home() / ".cache", "wine-weights", digest(ROOT))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextlib.contextmanager
def alone(folder: Path) -> Iterator[None]:
    """A second double-click waits for the first. The lock ends with the process that holds it."""
    with (folder / "lock").open("a") as lock:
        waiting = False
        while not take(lock.fileno()):
            if not waiting:
                say("Waiting for the set-up that is already running...")
            waiting = True
            time.sleep(0.2)
        yield


def take(lock: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def prepare(folder: Path, extra: str | None) -> Path:
    """The environment's Python, with the app and the extra installed."""
    environment = folder / "env"
    python = environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    base = digest(ROOT, project["version"], project["dependencies"], project["scripts"])
    wanted = {"": base}
    if extra:
        wanted[extra] = digest(base, project["optional-dependencies"][extra])

    # The receipt is absent while pip works, so an interrupted install is never trusted.
    receipt = folder / "installed.json"
    try:
        installed = dict(json.loads(receipt.read_text())) if python.exists() else {}
    except (OSError, ValueError):
        installed = {}
    if wanted.items() <= installed.items():
        return python

    receipt.unlink(missing_ok=True)
    say(f"Setting up Wine Weights in {folder}\nThis happens once, and needs the internet.")
    if not installed:
        say("Step 1 of 2: making a private Python environment...")
        if subprocess.call([sys.executable, "-m", "venv", "--clear", environment], stdout=2):
            sys.exit("Python could not make its environment. The lines above say why.")
    say("Step 2 of 2: installing the libraries...")
    failed, complaints = install(python, f".[{extra}]" if extra else ".")
    link_sources(environment)
    if failed:
        # pip downloads everything before it changes anything: what worked before still works.
        if failed > 0:
            receipt.write_text(json.dumps(installed))
        sys.exit(f"The libraries could not be installed.\n{cause_of(complaints)}")
    receipt.write_text(json.dumps(installed | wanted))
    return python


def install(python: Path, what: str) -> tuple[int, str]:
    """pip's status and complaints. It takes only ready-made wheels: teachers have no compiler."""
    options = ["--disable-pip-version-check", "--only-binary", ":all:", "--editable", what]
    command = [str(python), "-m", "pip", "install", *options]
    complaints = []
    with subprocess.Popen(
        command, cwd=ROOT, stdout=2, stderr=subprocess.PIPE, text=True, errors="replace"
    ) as pip:
        for line in pip.stderr or ():
            say(line.rstrip())
            complaints.append(line)
    return pip.returncode, "".join(complaints)


def cause_of(complaints: str) -> str:
    minor = sys.version_info.minor
    other = f"3.{minor - 1 if minor > 11 else 12}"
    for signs, advice in CAUSES.items():
        if re.search(signs, complaints):
            return advice.format(
                version=f"3.{minor}",
                other=other,
                command=f"py -{other}" if sys.platform == "win32" else f"python{other}",
                script=Path(__file__).resolve(),
            )
    return "The lines above say why."


def link_sources(environment: Path) -> None:
    """Python 3.11 reads a .pth file in the locale's encoding, so spell the folder in ASCII."""
    for layout in ("lib/*/site-packages", "Lib/site-packages"):
        for link in environment.glob(f"{layout}/*wine_gui*.pth"):
            link.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n")


def test(python: Path, arguments: list[str]) -> int:
    """Everything runs even after a failure, with pytest's closing line last."""
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    commands = list(CHECKS)
    if CHECKS_TYPES:
        commands.append(["-m", "mypy"])
    commands.append(["-m", "pytest", "-n", "2", *arguments])
    statuses = [subprocess.call([python, *each], cwd=ROOT, env=offscreen) for each in commands]
    return int(any(statuses))


def detach(command: list[str], log: Path) -> int:
    """Closing the terminal must not take the window, and an unsaved lesson, with it."""
    say("Opening Wine Weights...")
    if sys.platform == "win32":
        command = [str(Path(command[0]).with_name("pythonw.exe")), *command[1:]]
    with log.open("wb") as output:
        app = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
    with contextlib.suppress(subprocess.TimeoutExpired):
        if app.wait(WATCH_SECONDS):
            say(log.read_text(errors="replace"))
            return 1
    return 0


def main(arguments: list[str]) -> int:
    mode, rest = (arguments[0] if arguments else ""), arguments[1:]
    if not (ROOT / "pyproject.toml").exists():
        sys.exit("This script needs the rest of the download around it. Unpack the whole archive.")
    folder = own_folder()
    with alone(folder):
        if sys.platform == "linux":
            # Read by its path, because importing the package needs NumPy.
            system = runpy.run_path(str(ROOT / "wine_gui" / "system_libraries.py"))
            system["provide"](for_tests=mode == "--test")
        python = prepare(folder, EXTRAS.get(mode))

    if mode == "--test":
        return test(python, rest)
    if mode == "--benchmark":
        return subprocess.call([python, "-m", "tests.benchmarks", *rest], cwd=ROOT)
    if mode == "--build":
        return subprocess.call([python, "resources/packaging/build_app.py", *rest], cwd=ROOT)
    # -P: a Python file in the user's folder must not stand in for a library.
    app = [str(python), "-P", "-m", "wine_gui"]
    if mode == "--detach":
        return detach([*app, *rest], folder / "last-start.log")
    if sys.platform != "win32":
        os.execv(python, [*app, *arguments])
    return subprocess.call([*app, *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        say("Stopped. It is safe to start again.")
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Wine Weights could not be set up: {error}")
