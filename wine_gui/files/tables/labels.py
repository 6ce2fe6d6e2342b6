"""The words that give a column or a row a meaning, and the apostrophe that takes it away."""

import re
import unicodedata

from wine_gui.files.tables.cells import CURRENCY

NAME = re.compile(r"names?|(bottle|wine) ?name")
NAME_LIKE = re.compile(r"bottles?|wines?|label|title|item|nom|nombre|nome|.* name")
ID = re.compile(r"(.* )?(id|uuid)|(wine|bottle|row|sample)id|unnamed: \d+|rownames")
COUNTER = re.compile(
    r"#|n°?|x|i|idx|index|rows?|obs|observation|case|sample|record|serial|line|s/n"
    r"|(.*[ .])?(#|no|nr|num|number)\.?"
)
DATE = re.compile(r"(.* )?(date|datum|timestamp)|date .*")
NOTES = re.compile(r"(.* )?(notes?|comments?|remarks?|description)")
TOTAL = re.compile(r"((grand |sub ?)?totals?|sum|summe|gesamt|somme|suma|totale|totaal|σ)( ?:)?")
_MEAN = "average|avg|mean|mittelwert|durchschnitt|moyenne|promedio"
SUMMARY = re.compile(rf"({_MEAN}|median|min(imum)?|max(imum)?|highest|lowest|count)( ?:)?")
# "Class average" is no bottle, but "Mean Streak" may be one, so the numbers must agree.
SUMMARY_LIKE = re.compile(
    rf"(?!').*\b(?:(?P<mean>{_MEAN})|(?P<median>median)|(?P<sum>total|sum))s?\b.*"
)
MONEY = re.compile(
    r"\b(prices?|costs?|rent|salary|wages?|income|revenue|fare|fee|preis|prix|precio|prezzo)\b"
)

_UNIT = re.compile(
    rf"[ _]*(?:\([^()]*\)|\[[^\[\]]*\]|(?:[ _,/](?:in )?|(?=\W))(?i:{CURRENCY}|dollars|euros))$"
)
_CODES = {"USD": "$", "DOLLARS": "$", "EUR": "€", "EUROS": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_RESERVED = (NAME, NAME_LIKE, ID, COUNTER, DATE, NOTES)
# How an exported table says that its lesson has another word for the price.
OWN_WORD = "price: "


def key(text: str) -> str:
    """Text without its case and spacing."""
    text = unicodedata.normalize("NFKC", text[:1000]).replace("_", " ").replace("\ufeff", "")
    return " ".join(text.casefold().split())


def without_unit(header: str) -> str:
    """`Price (€)` is `Price`."""
    return _UNIT.sub("", header[:1000]) or header


def is_price(header: str) -> bool:
    return key(without_unit(header)).rstrip(":") in ("price", "prices") or header.startswith(
        OWN_WORD
    )


def currency_in(text: str) -> str:
    found = re.search(rf"(?<![A-Za-z])(?:{CURRENCY}|(?i:{'|'.join(_CODES)}))(?![A-Za-z])", text)
    return _CODES.get(found[0].upper(), found[0]) if found else ""


def _is_formula(text: str) -> bool:
    return text.lstrip("' ").startswith(("=", "+", "-", "@"))


def _is_special(text: str, header: bool) -> bool:
    bare = text.lstrip("'")
    patterns = _RESERVED if header else (TOTAL, SUMMARY, SUMMARY_LIKE)
    word = key(bare)
    return (header and is_price(bare)) or any(pattern.fullmatch(word) for pattern in patterns)


def as_written(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _is_formula(text) else text


def guard(text: str, header: bool = False) -> str:
    """Text that neither a spreadsheet nor this reader will take for anything else."""
    return f"'{text}" if _is_special(text, header) else as_written(text)


def unguard(text: str, header: bool = False) -> str:
    """Undoes `guard`, and leaves the apostrophe of “'t Hof” alone."""
    return text[1:] if text.startswith("'") and guard(text[1:], header) == text else text
