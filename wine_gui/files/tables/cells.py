"""What one cell holds: a number in some notation, a yes or a no, a gap, a date or a word."""

import re
from collections.abc import Sequence
from enum import IntEnum
from math import nan
from typing import NamedTuple

from wine_gui.files.tables.grid import Cell


class Holds(IntEnum):
    BLANK = 0
    MISSING = 1
    NUMBER = 2
    YES = 3
    NO = 4
    DATE = 5
    WORD = 6


class Reading(NamedTuple):
    holds: Holds
    by_point: float = nan  # its number if the decimal mark is a point
    by_comma: float = nan
    proves: str = ""  # the only decimal mark under which it is a number
    currency: str = ""
    unit: str = ""  # "%", TIME, or what follows the number in "750 ml"

    def number(self, mark: str) -> float:
        return self.by_comma if mark == "," else self.by_point

    @property
    def is_doubtful(self) -> bool:
        """Whether the two marks give different numbers, as in 1,250."""
        return self.holds is Holds.NUMBER and self.by_point != self.by_comma


CURRENCY = (
    r"(?:(?:US|AU|NZ|CA|HK|[ACRS])?\$|[¢-¥֏฿\u20a0-\u20c0￥円元]|zł|Kč|Ft|kr\.?|Fr\.|Rs\.?"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|AUD|CAD|NZD|SEK|NOK|DKK|PLN|CZK|ZAR|BRL|MXN)"
)
_GAP = "'’ \u00a0\u202f\u2009"  # between thousands, whatever the decimal mark
_LETTERS = r"[^\W\d_]{1,12}+"
_UNIT = (
    rf"%|[\"″°]|(?!(?:st|nd|rd|th)\b)(?:°|sq\.? ?|cu\.? ?|fl\.? ?)?{_LETTERS}"
    rf"(?:(?<=[mt])[23])?(?:/\d*+ ?{_LETTERS}[23]?)?\.?"
)
_NUMBER = re.compile(
    rf"'?(?P<open>\()?(?P<minus>[-−–+])?\s*+(?P<before>{CURRENCY})?\s*+(?P<inner>[-−–(])?"
    rf"(?P<digits>[.,]?[0-9](?:[0-9.,]|[{_GAP}](?=[0-9]))*+(?:[eE][-+]?[0-9]++)?)"
    rf"(?:(?<=[.,])[-–]|(?P<late>[-−]))?\s*+"
    rf"(?:(?P<after>{CURRENCY})|(?P<unit>{_UNIT}))?(?P<close>\))?"
    r"(?:\[\w{1,2}\]|[*†])*+"  # footnotes
)
TIME, OUT_OF = ":", "out of"  # as units
_DURATION = re.compile(r"(?:(\d+):(?=\d\d:))?(\d{1,3}):([0-5]\d(?:\.\d+)?)")
_MARK = re.compile(r"(\d+(?:\.\d+)?) ?/ ?([5-9]|[1-9]\d\d?)")  # in a test
_FEET = re.compile(r"(\d) ?(?:['’′]|ft) ?(\d\d?) ?(?:[\"”″]|''|in)?")
# After a currency sign, where m is no metre.
_MAGNITUDES = {"k": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_NOTATIONS = {
    mark: re.compile(
        rf"(?:\d*+|[1-9]\d{{0,2}}+(?P<gap>[{group}{_GAP}])(?:\d{{3}}(?P=gap))*\d{{3}}"
        rf"|[1-9]\d?(?P<lakh>[{group}])(?:\d\d[{group}])+\d{{3}})(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|utc|[-+]\d\d:?\d\d)?"
_DATE = re.compile(
    rf"(?:[a-z]{{3,9}}, )?(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d{{4}}-\d\d|\d\d?/\d{{4}}"
    rf"|\d\d?\.?[- ]{_MONTH}(?:[- ]\d{{2,4}})?|{_MONTH}[- ]\d{{1,4}}(?:,? \d{{4}})?)"
    rf"(?:,?[ t]{_TIME})?|{_TIME}"
)
_ERROR = re.compile(r"#[\w/ ]+[!?]|#n/?[avd]|#{3,}|#getting_data|err:\d+|:?-{3,}:?")
_WORDS = {
    word: holds
    for holds, words in {
        Holds.BLANK: "|-|–|—|$-|$ -",
        Holds.MISSING: "n/a|na|n.a.|n.a|nan|null|<na>|?|.|..|--|missing|abs|absent|excused|tbd|dnf",
        Holds.YES: "yes|y|true|x|×|✓|✔|☑|☒|✅|√|●|•|ja|oui|sí|si|sì|sim|wahr|vrai|verdadero",
        Holds.NO: "no|n|false|✗|✘|❌|☐|○|nein|non|não|nee|falsch|faux|falso",
    }.items()
    for word in words.split("|")
}
# Other fractions are more often days of a month.
_SHARES = {"½": 0.5, "¼": 0.25, "¾": 0.75, "1/2": 0.5, "1/4": 0.25, "3/4": 0.75}
_WIDE = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_LONGEST = 400  # characters in anything but free text
_PLAIN = {holds: Reading(holds) for holds in Holds} | {
    Holds.YES: Reading(Holds.YES, 1, 1),
    Holds.NO: Reading(Holds.NO, 0, 0),
}
VALUES = (Holds.NUMBER, Holds.YES, Holds.NO)


def read_cell(cell: Cell) -> Reading:
    if not isinstance(cell, str):
        return Reading(Holds.NUMBER, cell, cell)
    text = cell.strip()
    if len(text) > _LONGEST:
        return _PLAIN[Holds.WORD]
    # Most names: no sum of money or date begins so.
    if text[:4].isalpha() and text[:3].lower() not in MONTHS and "," not in text:
        return _PLAIN[_WORDS.get(text.casefold(), Holds.WORD)]
    match = _NUMBER.fullmatch(text if text.isascii() else text.translate(_WIDE))
    number = _number(match) if match else None
    if number and not number.unit:
        return number
    word = " ".join(text.split()).casefold().rstrip("\ufe0f")
    if share := _SHARES.get(word):
        return Reading(Holds.NUMBER, share, share)
    if word in _WORDS:
        return _PLAIN[_WORDS[word]]
    if _ERROR.fullmatch(word):
        return _PLAIN[Holds.MISSING]
    if measure := _in_two_parts(word):
        return Reading(Holds.NUMBER, measure[0], measure[0], unit=measure[1])
    if _DATE.fullmatch(word):  # "5 Jan" is not five of anything
        return _PLAIN[Holds.DATE]
    return number or _PLAIN[Holds.WORD]


def _in_two_parts(word: str) -> tuple[float, str] | None:
    """The number and the unit of 21:30, 8/10 or 5'6"."""
    if found := _DURATION.fullmatch(word):
        hours, minutes, seconds = map(float, found.groups("0"))
        return round(60 * hours + minutes + seconds / 60, 4), TIME
    if (found := _MARK.fullmatch(word)) and float(found[1]) <= float(found[2]):
        return float(found[1]), f"{OUT_OF} {found[2]}"
    if found := _FEET.fullmatch(word):
        return 12 * float(found[1]) + float(found[2]), "in"
    return None


def _number(match: re.Match[str]) -> Reading | None:
    opened, minus, before, inner, digits, late, after, unit, closed = match.groups("")
    signs = opened + minus + inner + late
    if len(signs) > 1 or (signs == "(") != bool(closed):
        return None
    scale = (1 if signs in ("", "+") else -1) * (100 if unit == "%" else 1)
    by_point, by_comma = _under(".", digits), _under(",", digits)
    proves = ""
    if by_comma is None:
        by_comma, proves = by_point, "."
    elif by_point is None:
        by_point, proves = by_comma, ","
    if by_point is None or by_comma is None:
        return None
    # Adding 0 turns −0 into 0.
    numbers = by_point / scale + 0.0, by_comma / scale + 0.0
    if before and (power := _MAGNITUDES.get(unit.lower())):
        numbers, unit = (round(numbers[0] * 10**power, 2), round(numbers[1] * 10**power, 2)), ""
    return Reading(Holds.NUMBER, *numbers, proves, before or after, unit)


def _under(mark: str, digits: str) -> float | None:
    """The number, if the digits can be written so with this decimal mark."""
    found = _NOTATIONS[mark].fullmatch(digits)
    if not found:
        return None
    return float(digits.replace(found["gap"] or found["lakh"] or " ", "").replace(",", "."))


def holdings(cells: Sequence[Cell]) -> list[Holds]:
    return [read_cell(cell).holds for cell in cells]
