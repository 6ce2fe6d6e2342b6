"""The words that give a column or a row a meaning, and the apostrophe that takes it away."""

import re
import unicodedata
from bisect import bisect
from itertools import accumulate

from wine_gui import limits
from wine_gui.files.tables.cells import CURRENCY

NAME = re.compile(r"names?|(bottle|wine) ?name")
NAME_LIKE = re.compile(r"bottles?|wines?|label|title|item|nom|nombre|nome|.* name")
ID = re.compile(r"(.* )?(id|uuid|identifier)|(wine|bottle|row|sample)id|unnamed: \d+|rownames")
COUNTER = re.compile(
    r"#|n°?|x|i|idx|index|rows?|obs|observation|case|sample|record|serial|line|s/n"
    r"|(.*[ .])?(#|no|nr|num|number)\.?|pos|rank|rk"
)
CODE = re.compile(r"(?!.*\bof )(.* )?((zip|post)?code|zip|plz|phone|isbn|sku|key)")
GROUP = re.compile(r"(.* )?(region|zone|district|group|type|category|section|team)")
DATE = re.compile(r"(.* )?(date|datum|timestamp)|date .*")
DAY = re.compile(r"(.* )?(day|when|bought|purchased|born|opened|listed|created|updated|on)")
NOTES = re.compile(r"(.* )?(notes?|comments?|remarks?|description)")
UNSEEN = re.compile(r"unseen")
YEAR = re.compile(r"(.* )?(years?|yr|vintage|built|jahr|année|año|anno)")
MAGNITUDE = re.compile(r"k|mn|bn|thousand|million|billion|lakh|lac|cr|crore")
_STATISTICS = {
    "full": r"points possible|out of(?! \w)|(?:full|possible|max\w*\.?) (?:point|mark|score)",
    "mean": "average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|media|média",
    "median": "median|médiane|mediana",
    "spread": r"st(?:an)?d(?:ard)?\.? ?dev(?:iation)?|std|s\.?d|standardabweichung|écart.type",
    "variance": "variance|var",
    "range": "range",
    "min": "min|minimum|lowest|smallest",
    "max": "max|maximum|highest|largest",
    "count": "count|anzahl",
    "sum": "(?:sub|grand)?total|sum|summe|gesamt|ergebnis|somme|suma|totale|totaal|overall|σ",
}
_SUMMARY = re.compile(
    r"\b(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _STATISTICS.items()) + r")s?\b"
)
_ANY_SUMMARY = re.compile(rf"\b(?:{'|'.join(_STATISTICS.values())})s?\b")
# Dollars are assumed only in English.
DOLLARS = re.compile(r"\b((sale)?prices?|costs?|rent|salary|wages?|income|revenue|fare|fee)\b")
MONEY = re.compile(rf"{DOLLARS.pattern}|\b(preis|prix|precio|prezzo|preço|cena|цена)\b|价格")
# A figure worked out from money is not itself money.
DERIVED = re.compile(
    r"\b(ln|log\d*|sqrt|index|ratio|rank|score|level|class|band|range|category|share|growth"
    r"|percent|pct|elasticity)\b|%"
)

_UNIT = re.compile(
    rf"[ _]*(?:\([^()]*\)|\[[^\[\]]*\]|(?:[ _,/](?:in )?|(?=\W))(?i:{CURRENCY}|dollars|euros))$"
)
_CODES = {"USD": "$", "DOLLARS": "$", "EUR": "€", "EUROS": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_RESERVED = (NAME, NAME_LIKE, ID, COUNTER, CODE, GROUP, DATE, DAY, NOTES, UNSEEN)
# How an exported table says that its lesson has another word for the price.
OWN_WORD = "price: "


def value_trait(column: str, value: str) -> str:
    """The trait for one value of a category. All before its first colon names the category."""
    return f"{column.replace(': ', ' – ').removesuffix(':')}: {value}"[: limits.NAME_LENGTH]


def key(text: str) -> str:
    """Text without its case and spacing."""
    text = unicodedata.normalize("NFKC", text[:1000]).replace("_", " ").replace("\ufeff", "")
    return " ".join(text.casefold().split())


def summary_named(label: str) -> str:
    """The statistic that a row's label names, as "mean" for “Overall average”; "" if none."""
    if label.startswith("'"):
        return ""
    named = {match.lastgroup for match in _SUMMARY.finditer(key(label))}
    return next((name for name in _STATISTICS if name in named), "")


def summary_labels(texts: list[str]) -> set[str]:
    """Those that name a statistic. A column of names is searched as one text."""
    whole = "\0".join(texts).lower().replace("_", " ")
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    if len(whole) != starts[-1] - 1:  # a few letters grow in lower case
        return set(filter(summary_named, texts))
    found = {texts[bisect(starts, match.start()) - 1] for match in _ANY_SUMMARY.finditer(whole)}
    return set(filter(summary_named, found))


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
    if not header:
        return bool(summary_named(bare))
    return is_price(bare) or any(pattern.fullmatch(key(bare)) for pattern in _RESERVED)


def as_written(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _is_formula(text) else text


def guard(text: str, header: bool = False) -> str:
    """Text that neither a spreadsheet nor this reader will take for anything else."""
    return f"'{text}" if _is_special(text, header) else as_written(text)


def unguard(text: str, header: bool = False) -> str:
    """Undoes `guard`, and leaves the apostrophe of “'t Hof” alone."""
    return text[1:] if text.startswith("'") and guard(text[1:], header) == text else text
