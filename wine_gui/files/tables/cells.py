"""What one cell holds: a number in some notation, a yes or a no, a gap, a date or a word.

Cells are judged by their *shape*, in which every digit but a leading zero is 1. A column of
100,000 numbers has a handful of shapes, so each is judged once.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, cast

import msgspec

from wine_gui.files.tables.grid import Cell


class Holds(IntEnum):
    BLANK = 0
    MISSING = 1
    NUMBER = 2
    YES = 3
    NO = 4
    DATE = 5
    WORD = 6


class Form(NamedTuple):
    holds: Holds
    digits: slice = slice(0)  # where the number is in the cell
    marks: str = ""  # the decimal marks under which it is a number: ".", "," or both
    doubtful: bool = False  # the two marks give different numbers
    bare: bool = False  # digits, with at most a minus and one point or comma
    negative: bool = False
    sign: str = ""  # a currency sign, or %


CURRENCY = (
    r"(?:(?:US|AU|NZ|CA|HK|[ACRS])?\$|[¢-¥֏฿\u20a0-\u20c0￥円元]|zł|Kč|Ft|kr\.?|Fr\.|Rs\.?"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|AUD|CAD|NZD|SEK|NOK|DKK|PLN|CZK|ZAR|BRL|MXN)"
)
_GAP = "'’ \u00a0\u202f\u2009"  # between thousands, whatever the decimal mark
_NUMBER = re.compile(
    rf"\s*+'?(?P<open>\()?(?P<minus>[-−–+])?\s*+(?P<before>{CURRENCY})?\s*+(?P<inner>[-−–(])?"
    rf"(?P<digits>[.,]?[01](?:[01.,]|[{_GAP}](?=[01]))*+(?:[eE][-+]?[01]++)?)"
    rf"(?:(?<=[.,])[-–]|(?P<late>[-−]))?\s*+(?P<after>{CURRENCY}|%)?(?P<close>\))?\s*+"
)
_NOTATIONS = {
    mark: re.compile(
        rf"(?:\d*|1\d{{0,2}}(?P<gap>[{group}{_GAP}])(?:\d{{3}}(?P=gap))*\d{{3}}"
        rf"|1\d?[{group}](?:\d\d[{group}])+\d{{3}})(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|utc|[-+]\d\d:?\d\d)?"
_DATE = re.compile(
    rf"(?:[a-z]{{3,9}}, )?(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d{{4}}-\d\d|\d\d?/\d{{4}}"
    rf"|\d\d?\.?[- ]{_MONTH}(?:[- ]\d{{2,4}})?|{_MONTH}[- ]\d{{1,4}}(?:,? \d{{4}})?)"
    rf"(?:,?[ t]{_TIME})?|{_TIME}"
)
_ERROR = re.compile(r"#[\w/ ]+[!?]|#n/?[avd]|#{3,}|#getting_data|err:\d+")
_WORDS = {
    word: holds
    for holds, words in {
        Holds.BLANK: "|-|–|—|$-|$ -",
        Holds.MISSING: "n/a|na|n.a.|n.a|nan|null|<na>|?|.|..|--|missing",
        Holds.YES: "yes|y|true|x|×|✓|✔|☑|☒|✅|√|●|•|ja|oui|sí|si|sì|sim|wahr|vrai|verdadero",
        Holds.NO: "no|n|false|✗|✘|❌|☐|○|nein|non|não|nee|falsch|faux|falso",
    }.items()
    for word in words.split("|")
}
_WIDE = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_LEADING_ZERO = re.compile(rb"0(?<![0-9.,]0)")
_ONES = bytes.maketrans(b"023456789\xff", b"1111111110")


def shapes(cells: Sequence[Cell]) -> list[str]:
    kinds = set(map(type, cells))
    if str not in kinds:
        return ["1"] * len(cells)
    texts = cast(Sequence[str], cells)
    if float in kinds:
        texts = [cell if isinstance(cell, str) else "1" for cell in cells]
    text = "\0".join(texts)
    if text.count("\0") >= len(texts):
        text = "\0".join(cell.replace("\0", " ") for cell in texts)
    if not text.isascii() and re.search("[０-９]", text):
        text = text.translate(_WIDE)
    # No UTF-8 text has the byte FF, so it can keep a leading zero's place.
    return _LEADING_ZERO.sub(b"\xff", text.encode()).translate(_ONES).decode().split("\0")


def form_of(shape: str) -> Form:
    if len(shape) > 400:
        return Form(Holds.WORD if shape.strip() else Holds.BLANK)
    if (match := _NUMBER.fullmatch(shape)) and (form := _number(match)):
        return form
    word = " ".join(shape.split()).casefold().rstrip("\ufe0f")
    if word in _WORDS:
        return Form(_WORDS[word])
    if _ERROR.fullmatch(word):
        return Form(Holds.MISSING)
    return Form(Holds.DATE if _DATE.fullmatch(word) else Holds.WORD)


def _number(match: re.Match[str]) -> Form | None:
    digits = match["digits"]
    marks = "".join(mark for mark, notation in _NOTATIONS.items() if notation.fullmatch(digits))
    signs = "".join(match[place] or "" for place in ("open", "minus", "inner", "late"))
    if not marks or len(signs) > 1 or (signs == "(") != bool(match["close"]):
        return None
    return Form(
        Holds.NUMBER,
        slice(*match.span("digits")),
        marks,
        doubtful=len(marks) == 2 and not digits.isdigit() and ("." in digits or "," in digits),
        bare=re.fullmatch(r"[-+]?\d*[.,]?\d*(?:[eE][-+]?\d+)?", match.string) is not None,
        negative=signs not in ("", "+"),
        sign=match["before"] or match["after"] or "",
    )


def holdings(cells: Sequence[Cell]) -> list[Holds]:
    return [form_of(shape).holds for shape in shapes(cells)]


def bare_values(cells: Sequence[Cell]) -> list[float]:
    """A quicker `value` for many cells in which any point or comma is the decimal mark."""
    if all(isinstance(cell, float) for cell in cells):
        return cast(list[float], cells)
    text = " ".join(map(str, cells)).replace(",", ".")
    try:  # several times quicker than float(), and as exact
        return msgspec.json.decode(f"[{text.replace(' ', ',')}]", type=list[float])
    except msgspec.DecodeError:  # JSON has no .5, +5 or 05
        return list(map(float, text.translate(_WIDE).replace(",", ".").split()))


def value(cell: Cell, form: Form, mark: str) -> float:
    """The number in a cell; `mark` is the decimal mark to assume where the cell does not say."""
    if not isinstance(cell, str):
        return cell
    digits = cell[form.digits]
    if not digits.isascii() or " " in digits or "'" in digits:
        digits = re.sub(f"[{_GAP}]", "", digits.translate(_WIDE))
    if (form.marks if len(form.marks) == 1 else mark) == ",":
        digits = digits.replace(".", "").replace(",", ".")
    else:
        digits = digits.replace(",", "")
    number = float(digits) / 100 if form.sign == "%" else float(digits)
    return 0.0 - number if form.negative else number
