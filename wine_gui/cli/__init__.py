"""The `wine-gui` command."""

import errno
import io
import os
import sys

from wine_gui.refusal import Refusal


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return the exit status."""
    # The matrices are small: extra threads gain nothing, and stall when a core is busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from wine_gui.cli.source import note

    if isinstance(sys.stdout, io.TextIOWrapper):
        # The same bytes on every system, whatever the names hold.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        if sys.stdout is not None:  # a launcher on Windows gives none
            sys.stdout.flush()
    except Refusal as refusal:
        note(f"wine-gui: {refusal}")
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.filename is not None:
            note(f"wine-gui: “{error.filename}”: {error.strerror}.")
            return 1
        # Python would try the same write again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _reader_has_gone(error):
            return 0
        note(f"wine-gui: Cannot write the output: {error.strerror or error}.")
        return 1
    return status


def _reader_has_gone(error: OSError) -> bool:
    """As after `| head`. Windows calls writing to a closed pipe an invalid argument."""
    return error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _run(argv: list[str]) -> int:
    from wine_gui.cli.arguments import parse

    try:
        args = parse(argv)
    except SystemExit as done:  # help, the version, or a mistake in the arguments
        return int(done.code or 0)
    return args.run(args) or 0
