"""One number as a person types it, whatever the machine's locale."""

import math
import re
import unicodedata

from wine_gui.refusal import Refusal

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII)
_GROUPED = re.compile(
    r"[+-]?[1-9]\d{0,2}(?P<group>[,.' ])\d{3}(?P<more>(?P=group)\d{3})*"
    r"(?P<fraction>(?!(?P=group))[.,]\d*)?"
)
_SIGNS = str.maketrans("−–⁄’", "--/'")


def read_number(text: str, currency: str = "") -> float:
    """Read `0.05`, `0,05`, `1e-3`, `1/35`, `$22` or `1,250.50`; refuse anything else."""
    if not text.strip():
        raise Refusal("Type a number.")
    # Folding would turn 1½ into 11/2 and 10² into 102.
    if len(text) > 100 or (len(text) > 1 and any(unicodedata.category(c) == "No" for c in text)):
        raise _unreadable(text)
    bare = unicodedata.normalize("NFKC", _without(currency.strip(), text))
    bare = bare.translate(_SIGNS).lower()
    top, slash, bottom = bare.partition("/")
    number = _decimal(top, text)
    if slash:
        divisor = _decimal(bottom, text)
        if divisor == 0:
            raise Refusal(f"{_quoted(text)} divides by zero.")
        number /= divisor
    if not math.isfinite(number):
        raise Refusal(f"{_quoted(text)} is too large.")
    return number + 0.0


def _without(currency: str, text: str) -> str:
    """The lesson's own sign may stand before or after the digits, but not among them."""
    if not currency or _PLAIN.search(currency) or not currency.strip("+-−–.,"):
        return text
    sign = re.escape(currency)
    return re.sub(rf"^([\s+−–-]*){sign}|{sign}\s*$", r"\1", text, count=1)


def _decimal(part: str, text: str) -> float:
    signs = "".join(c for c in part if unicodedata.category(c) == "Sc")
    sign, digits = re.findall(r"^([+-]?)(.*)", part.strip(signs + " \t\r\n"), re.DOTALL)[0]
    part = sign + digits.strip(signs + " ")
    if (match := _GROUPED.fullmatch(part)) is not None:
        alone = not match["more"] and not match["fraction"]
        if alone and match["group"] == ",":
            raise Refusal(
                f"{_quoted(text)} could be {part.replace(',', '')} or "
                f"{part.replace(',', '.')}. Type one of those."
            )
        if not (alone and match["group"] == "."):
            part = part.replace(match["group"], "")
    part = part.replace(",", ".")
    if not _PLAIN.fullmatch(part):
        raise _unreadable(text)
    return float(part)


def _unreadable(text: str) -> Refusal:
    return Refusal(f"{_quoted(text)} is not a number. Try a form like 0.05, 1e-3 or 1/35.")


def _quoted(text: str) -> str:
    return f"“{' '.join(text.split())[:30]}”"
