"""The options of the `export` and `worksheet` commands."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from wine_gui.export.choices import PAPERS, SIZE, VIEWS, check_size
from wine_gui.export.formats import BY_SUFFIX
from wine_gui.refusal import Refusal
from wine_gui.view_table import CHARTS


def add_export_options(parser: ArgumentParser) -> None:
    kinds = f"the file to write: {', '.join(BY_SUFFIX)}"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=kinds)
    parser.add_argument("--force", action="store_true", help="replace a lesson file that exists")
    parser.add_argument(
        "--guide", metavar="NAME-OR-FILE", help="a guide for an .html page to carry"
    )
    add = parser.add_argument_group("pictures and animations").add_argument
    add(
        "--view",
        choices=VIEWS,
        metavar="NAME",
        help=f"{', '.join(VIEWS)}; a slide (the default) is the step above a chart",
    )
    add("--chart", choices=CHARTS, metavar="NAME", help="the slide's chart (default: weights)")
    add(
        "--step",
        type=_count,
        metavar="N",
        help="steps taken (default: where the file was saved; or else one round for the "
        "worked step and the network, and the whole run for the rest)",
    )
    add("--size", type=_size, metavar="WxH", help="in pixels (default: {}x{})".format(*SIZE))
    add("--theme", choices=("light", "dark", "high-contrast"), help="default: light")
    add("--transparent", action="store_true", help="leave out the background")
    add("--title", metavar="TEXT", help="a heading above the picture")
    add("--across", metavar="TRAIT", help="the line's trait (default: the one that explains most)")
    add("--best-fit", action="store_true", help="show the best fit in the chart")
    add("--textbook", action="store_true", help="repeat the worked step in a textbook's symbols")
    add("--r-squared", action="store_true", help="add R² to what it learned")
    add("--log-error", action="store_true", help="give the error chart a log axis")
    add = parser.add_argument_group(
        "sequences: numbered pictures, or the pages of one PDF"
    ).add_argument
    add("--sequence", type=_range, metavar="FIRST-LAST", help="such as 1-6; 0 is the start")
    add("--every", choices=("step", "round"), help="what the range counts (default: step)")
    add(
        "--stages",
        action="store_true",
        help="four pictures a step: guess, error, change, new weight",
    )


def add_worksheet_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT.pdf", help="the exercises")
    add("--answers", type=Path, metavar="KEY.pdf", help="also write their key")
    add("--versions", type=_count, default=1, metavar="N", help="a different sheet for N students")
    add("--seed", type=_count, default=0, metavar="S", help="the same seed gives the same sheets")
    add("--paper", type=str.lower, choices=PAPERS, help="default: the usual one in your region")


def _count(text: str) -> int:
    if not re.fullmatch(r"\d{1,18}", text):
        raise ArgumentTypeError(f"“{text[:30]}” is not a whole number from 0 up")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,18}) ?[xX×] ?(\d{1,18})", text)):
        raise ArgumentTypeError(f"“{text[:30]}” is not a size like 1920x1080")
    size = int(match[1]), int(match[2])
    try:
        check_size(size)
    except Refusal as refusal:
        raise ArgumentTypeError(str(refusal)) from None
    return size


def _range(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,18})[-–:](\d{1,18})", text)):
        raise ArgumentTypeError(f"“{text[:30]}” is not a range like 1-6")
    return int(match[1]), int(match[2])
