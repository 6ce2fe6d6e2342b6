"""The commands and their options. Only the chosen command's are built."""

import argparse
import csv
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from wine_gui.cli import commands
from wine_gui.cli.source import note
from wine_gui.model.lesson import capital
from wine_gui.model.rule import Rule
from wine_gui.model.values import tidy
from wine_gui.refusal import Refusal
from wine_gui.typed import read_number

_COMMANDS = {
    "trace": (commands.trace, "print every step of the run as CSV"),
    "verdict": (commands.verdict, "say how the run ends, and why"),
    "export": (commands.export, "write a picture, an animation, a deck, a table or a lesson"),
    "worksheet": (commands.worksheet, "write exercises and their key as PDF"),
    "install-launcher": (commands.install_launcher, "put the app in the menu and on the desktop"),
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        # So that `--start -1,2` is a value; argparse does the same from Python 3.14.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        note(f"{self.prog}: {message.rstrip('.')}. See {self.prog} --help.")
        self.exit(2)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib import metadata

        try:
            print(f"Wine Weights {metadata.version('wine-gui')}")
        except metadata.PackageNotFoundError:
            print("Wine Weights, run from source")
        parser.exit()


def parse(argv: list[str]) -> argparse.Namespace:
    """The options, with the command to call as `run`."""
    if argv and argv[0] in _COMMANDS:
        return _command_parser(argv[0]).parse_args(argv[1:])
    parser = _window_parser()
    args, extra = parser.parse_known_args(argv)
    if args.file and not args.file.suffix and not os.path.lexists(args.file):
        parser.error(
            f"the command “{args.file}” must come first"
            if str(args.file) in _COMMANDS
            else f"there is no file or command “{args.file}”; commands are {', '.join(_COMMANDS)}"
        )
    return parser.parse_args(argv) if extra else args


def _window_parser() -> _Parser:
    parser = _Parser(
        "wine-gui",
        "Wine Weights: weight change = error × unit × learning rate.\n"
        "Without a command, this opens the window.",
        "commands (each has its own --help):\n"
        + "\n".join(f"  wine-gui {name:17} {about}" for name, (_, about) in _COMMANDS.items()),
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    parser.add_argument(
        "--from-desktop",
        action="store_true",
        help="show FILE's faults in the window, not on stderr",
    )
    parser.set_defaults(run=commands.window)
    _add_lesson_options(parser)
    return parser


def _command_parser(name: str) -> _Parser:
    run, about = _COMMANDS[name]
    parser = _Parser(f"wine-gui {name}", f"{capital(about)}.")
    parser.set_defaults(run=run)
    match name:
        case "trace":
            parser.add_argument(
                "--every",
                choices=("step", "round"),
                default="step",
                help="a row a step (the default), or a row a round",
            )
        case "verdict":
            parser.add_argument("--json", action="store_true", help="print JSON, not sentences")
        case "export":
            from wine_gui.cli.export_options import add_export_options

            add_export_options(parser)
        case "worksheet":
            from wine_gui.cli.export_options import add_worksheet_options

            add_worksheet_options(parser)
        case "install-launcher":
            parser.add_argument("--remove", action="store_true", help="take it out again")
            return parser
    _add_lesson_options(parser)
    return parser


def _add_lesson_options(parser: _Parser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a .winelesson, or a table (CSV, TSV, XLSX, XLS, ODS); otherwise the built-in lesson",
    )
    add = parser.add_argument_group("changing the lesson").add_argument
    add("--rate", type=_reading(read_number), metavar="R", help="learning rate: 0.05, 1e-3, 1/35")
    add("--rounds", type=_reading(_whole), metavar="N", help="times through all the bottles")
    add(
        "--start",
        type=_reading(_weights),
        metavar="W[,W...]",
        help="starting weights: one for all traits, or one a trait",
    )
    add("--rule", type=_reading(Rule.named), metavar="NAME", help=", ".join(Rule))
    add("--base-price", action="store_true", help="add a first trait with unit 1 on every bottle")
    add("--scale", action="store_true", help="bring each trait into 0 to 1, by round numbers")
    add("--shuffle", action="store_true", help="put the bottles in a fixed random order")
    add("--unseen", metavar="N", help="keep N bottles, or a share such as 20%%, out of learning")
    add = (
        parser.add_argument_group(
            "preparing: a table is prepared for learning, unless it is given a rate or a start"
        )
        .add_mutually_exclusive_group()
        .add_argument
    )
    add("--prepare", action="store_true", help="prepare it in any case, also a lesson file")
    add("--as-is", action="store_true", help="leave the table as it is")
    add = parser.add_argument_group("reading a table").add_argument
    add("--price", metavar="COLUMN", help="the column to learn, if it is not called price")
    add("--traits", type=_reading(_names), metavar="A,B,...", help="use only these columns")
    add("--categories", type=_reading(_names), metavar="A,B,...", help="numbers that are codes")
    add("--sheet", metavar="NAME", help="which sheet of a workbook")
    add("--decimal", metavar="MARK", help="the decimal mark, . or , where 1,250 could be either")
    add("--encoding", metavar="NAME", help="a text table's encoding, such as cp1251 or gb18030")


def _reading(read: Callable[[str], object]) -> Callable[[str], object]:
    """Makes argparse show a refusal's own words, after the option's name."""

    def convert(text: str) -> object:
        try:
            return read(text)
        except Refusal as refusal:
            raise argparse.ArgumentTypeError(str(refusal)) from None

    return convert


def _whole(text: str) -> float:
    # In a count, 1,000 and 1.000 can only be a thousand.
    grouped = re.fullmatch(r"[1-9]\d{0,2}([,._]\d{3})+", text)
    return read_number(re.sub(r"\D", "", text) if grouped else text)


def _weights(text: str) -> list[float]:
    return [read_number(weight) for weight in text.split(",")]


def _names(text: str) -> list[str]:
    """A name that holds a comma goes in double quotes."""
    row = next(csv.reader([tidy(text)], skipinitialspace=True))
    if not (names := [name.strip() for name in row if name.strip()]):
        raise Refusal("Name at least one column.")
    return names
