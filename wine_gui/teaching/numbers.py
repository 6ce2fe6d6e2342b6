"""Numbers as people read them: about five digits, rounded half up, with a true minus sign.

Where there is a lesson, `amount` and `weight` know how small is too small to matter in it.
"""

from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, lru_cache
from math import floor, log10

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Floats

MINUS = "−"
DIGITS = 5  # significant ones: more are noise to a class
SMALLEST_PLAIN = 9  # decimal places; anything smaller is written with a power of ten
_JUST_UNDER = 0.999  # so that units of up to 10 count as having one digit, not two
_SAMPLE = 256  # rows enough to tell the size of a column's numbers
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
    if -SMALLEST_PLAIN <= size.adjusted() < 15:
        text = f"{size:,f}" if size >= 10_000 else f"{size:f}"
        if cents and text[-2:-1] == ".":
            text += "0"
    else:
        power = size.adjusted()
        text = f"{size.scaleb(-power):f}×10{str(power).translate(_RAISED)}"
    return MINUS + text if value < 0 else text


def calm_places(value: float, places: int, money: bool = False) -> int:
    """No more of these places than five digits need; money under 10,000 keeps its cents."""
    most = places_for(value, DIGITS) if value else places
    if money and abs(value) < 10_000:
        most = max(most, 2)
    return min(places, most)


@lru_cache(maxsize=256)  # a step's new weights are on the chart too, and are the next step's old
def calm(value: float, places: int, money: bool = False) -> Decimal:
    return rounded(value, calm_places(value, places, money))


def given(value: float, places: int, money: bool = False) -> Decimal:
    """Like `calm`, but a value that ends at the cent is somebody's own, and stays whole."""
    cents = rounded(value, 2)
    if abs(value) < 1e12 and float(cents) == value:
        return rounded(value, max(2, calm_places(value, places)))
    return calm(value, places, money)


def brief(value: float, money: bool = False) -> Decimal:
    """To the cent, with fewer digits for the large and two for the very small."""
    return given(value, max(2, places_for(value, 2)) if abs(value) < 0.095 else 2, money)


@lru_cache(maxsize=2048)
def number(value: float) -> str:
    return write(brief(value))


def sample(rows: Floats) -> Floats:
    """A few hundred rows at most, evenly spread, the first among them."""
    return rows[:: len(rows) // _SAMPLE + 1]


def cent_places(lesson: Lesson) -> int:
    """The lesson's "cent": two decimal places, or more where all its prices are small."""
    return max(2, places_for(lesson.bottles.largest_price, 3))


def weight_places(lesson: Lesson, trait: int) -> int:
    """The places at which this weight still moves a guess by the lesson's cent."""
    extents = lesson.bottles.extents
    largest = float(max(-extents.lows[trait], extents.highs[trait]))
    more = max(0, -places_for(largest * _JUST_UNDER, 0)) if largest > 2 else 0
    return cent_places(lesson) + more


def _nothing(value: float, places: int) -> str:
    """Zero; or, for what only rounds to zero, zero to so many places."""
    return f"{0:.{min(places, SMALLEST_PLAIN)}f}" if value else "0"


def amount(value: float, lesson: Lesson, sign: bool = False) -> str:
    """A price, guess, error or miss, to the lesson's cent. `sign` gives +6.25, and no currency."""
    return _amount(float(value), cent_places(lesson), lesson.words.currency, sign)


@lru_cache(maxsize=256)
def _amount(value: float, places: int, currency: str, sign: bool) -> str:
    shown = given(value, places, bool(currency))
    padded = calm_places(value, places, bool(currency)) >= 2 or float(shown) == value
    text = write(shown, padded) if shown else _nothing(value, places)
    if sign:
        return f"+{text}" if shown > 0 else text
    return priced(text, currency)


def weight(value: float, lesson: Lesson, trait: int) -> str:
    """A weight as the rule holds it, without the digits that move no guess."""
    return write(calm(value, weight_places(lesson, trait)))


def to_the_cent(lesson: Lesson) -> str:
    """Ends a sentence such as "The guess is right …"."""
    places = cent_places(lesson)
    coin = {"$": "cent", "€": "cent", "£": "penny"}.get(lesson.words.currency)
    return f"to the {coin}" if coin and places == 2 else f"to {places} decimal places"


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
    """For a number that has no lesson to measure it by; see `amount`."""
    shown = brief(value, bool(currency))
    padded = bool(currency) or abs(value) < 1000 or float(shown) == value
    return priced(write(shown, padded), currency)


def bracketed(text: str) -> str:
    """A written number, fit to follow × or −."""
    return f"({text})" if text.startswith(MINUS) else text


def scaling_of(lesson: Lesson, trait: int, own: str) -> str:
    """How a trait's own number becomes its unit: “230.1 ÷ 500”, or “(year − 1950) ÷ 50”."""
    origin, top = lesson.scaled[trait] or (0, 1)
    shifted = f"{own} {MINUS if origin > 0 else '+'} {precise(abs(origin), 12)}" if origin else own
    divisor = bracketed(precise(top - origin or 1, 9))
    if divisor == "1":
        return shifted
    return f"({shifted}) ÷ {divisor}" if origin else f"{own} ÷ {divisor}"


def scaled_from(lesson: Lesson, trait: int, unit: float) -> str:
    """Where a scaled unit came from, such as "230.1 ÷ 500". Empty for one that is not scaled."""
    low, high = lesson.scaled[trait] or (0, 1)
    if (low, high) == (0, 1):
        return ""
    span = high - low or 1
    # The digits that scaling there and back leaves alone.
    own = float(rounded(low + unit * span, places_for(max(abs(low), abs(high), abs(span)), 12)))
    # Five digits of the number, or of its distance from the origin, which is what the unit shows.
    places = max(0, places_for(own, DIGITS), places_for(span, DIGITS) if low else 0)
    return scaling_of(lesson, trait, write(rounded(own, places)))


def listed(names: list[str], most: int = 4) -> str:
    """ "a, b and c", or "a, b, c and 7 more"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def rounds(count: int) -> str:
    return f"{count:,} round{'' if count == 1 else 's'}"
