"""Numbers as people read them: rounded half up, with a true minus sign."""

from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, lru_cache
from math import floor, log10

MINUS = "−"
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@cache
def _last_place(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)


def rounded(value: float | Decimal, places: int = 2) -> Decimal:
    """Half up as on paper, so 10.075 gives 10.08 on whichever side of it the float fell."""
    if not isinstance(value, Decimal):
        value = _WIDE.quantize(Decimal(f"{value:.15g}"), _last_place(places + 7))
    return _WIDE.quantize(value, _last_place(places))


def places_for(value: float, digits: int) -> int:
    """The decimal places that show this many significant digits."""
    return digits - 1 - floor(log10(abs(value))) if value else 0


@lru_cache(maxsize=2048)
def write(value: Decimal, cents: bool = False) -> str:
    """Without trailing zeros, except that `cents` writes 24.5 as 24.50."""
    size = _WIDE.normalize(value.copy_abs())
    if not size:
        return "0"
    if -7 <= size.adjusted() < 15:
        text = f"{size:,f}" if size >= 10_000 else f"{size:f}"
        if cents and text[-2:-1] == ".":
            text += "0"
    else:
        power = size.adjusted()
        text = f"{size.scaleb(-power):f}×10{str(power).translate(_RAISED)}"
    return MINUS + text if value < 0 else text


def brief(value: float) -> Decimal:
    """To the cent, with fewer digits for the very large and more for the very small."""
    size = abs(value)
    if size >= 1e15 or 0 < size < 0.095:
        return rounded(value, places_for(value, 4 if size > 1 else 2))
    return rounded(value, 0 if size >= 1e5 else 2)


@lru_cache(maxsize=2048)
def number(value: float) -> str:
    return write(brief(value))


def signed(value: float) -> str:
    return ("+" if value > 0 else "") + write(brief(value), cents=True)


@lru_cache(maxsize=2048)
def precise(value: float, digits: int = 6) -> str:
    """A number that someone chose, such as a rate or a unit."""
    return write(rounded(value, places_for(value, digits)))


def priced(text: str, currency: str) -> str:
    """A written number with its currency sign: −$5.66, or CHF 12."""
    sign, digits = (MINUS, text[1:]) if text.startswith(MINUS) else ("", text)
    gap = "\u00a0" if currency[-1:].isalpha() else ""
    return f"{sign}{currency}{gap}{digits}"


@lru_cache(maxsize=2048)
def money(value: float, currency: str) -> str:
    return priced(write(brief(value), cents=True), currency)


def listed(names: list[str], most: int = 4) -> str:
    """ "a, b and c", or "a, b, c and 7 more"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def rounds(count: int) -> str:
    return f"{count:,} round{'' if count == 1 else 's'}"
