"""A lesson's words, from its table's headers and its file's name."""

import re
from collections.abc import Sequence

from wine_gui import limits
from wine_gui.files.tables import labels
from wine_gui.model.lesson import Words
from wine_gui.model.record import built_in
from wine_gui.model.values import tidy

ROW = "row"
# Things that classes' tables list. A file's name is too often something else to trust any word.
_THINGS = re.findall(
    r"\w+",
    """apartment athlete baby beer bike bird book bottle cake car cat cereal cheese child city
    coffee college company computer country county course customer day diamond district dog
    employee farm film fish flat flight flower game home hotel house item laptop market meal
    month movie neighborhood neighbourhood order patient penguin person phone pizza planet plant
    player plot product pupil region restaurant ride sandwich school shop song state
    station store student team town tree trip truck vehicle week whisky wine""",
)
_ALSO = {"housing": "house", "auto": "car", "mtcars": "car", "cellar": "bottle", "iris": "flower"}
_IRREGULAR = {"person": "people", "child": "children", "man": "men", "woman": "women"}
_UNCHANGED = ("fish", "sheep", "deer", "species", "series", "aircraft")
_NO_THINGS = re.compile(r"(first|last|full|row|short|common|user|file|sur)|names?|label|title|id")
_THOUSANDS = re.compile(r"000|\b(k|m|mn|bn|thousands?|millions?|billions?)\b", re.IGNORECASE)


def plural(word: str) -> str:
    if word in _UNCHANGED or re.search(r"[^sua]s$", word):  # "scarves" was typed in the plural
        return word
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    if re.search(r"(s|x|z|ch|sh|[ai]to)$", word):
        return word + "es"
    return _IRREGULAR.get(word, word + "s")


def typed_word(text: str) -> str:
    """The word for one row, as someone types it: “A House” and “houses” mean house."""
    word = tidy(text)[: limits.NAME_LENGTH // 2]
    if word[1:].islower() or word.istitle():  # an SUV stays one
        word = word.lower()
    word = word.removeprefix("a ").removeprefix("an ").strip()
    return next((thing for thing in _THINGS if plural(thing) == word), word)


def with_row_word(words: Words, word: str) -> Words:
    return Words(word, plural(word), words.price, words.currency)


def row_word(names_header: str, title: str, traits: Sequence[str]) -> str:
    """What one row is, as far as the table says."""
    wines = built_in()
    if 2 * len({labels.key(trait) for trait in traits} & set(wines.traits)) >= len(wines.traits):
        return wines.words.bottle
    header = re.sub(r" ?names?$", "", labels.key(_spaced(names_header)))
    found = _thing_in(header) or _thing_in(title)
    # A file called "by region" has a column of regions, and rows of something else.
    if found and not any(labels.key(trait).partition(":")[0] == found for trait in traits):
        return found
    # "brewery name" says what it names, where "model" or "brand" may not.
    is_named = header != labels.key(_spaced(names_header)) and not _NO_THINGS.fullmatch(header)
    return header if is_named and re.fullmatch(r"[a-z]{3,20}", header) else ROW


def _spaced(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)


def _thing_in(text: str) -> str:
    known = {form: thing for thing in _THINGS for form in (thing, plural(thing))} | _ALSO
    for word in re.findall(r"[a-z]+", _spaced(text).lower()):
        bare = re.sub(r"(data(set)?|prices?|quality|sales|list)$", "", word)
        if bare in known:
            return str(known[bare])
    return ""


def price_words(header: str, caption: str = "", currencies: Sequence[str] = ()) -> Words:
    """The word for the price and its sign, from its header, its cell of units and its cells."""
    word = labels.without_unit(header)
    unit = header[len(word) :]
    currency = labels.currency_in(" ".join([*currencies, unit, caption]))
    key = labels.key(_spaced(word))
    if header.startswith(labels.OWN_WORD):
        word = (word if currency else header).removeprefix(labels.OWN_WORD)
        return Words(price=word.strip()[: limits.NAME_LENGTH] or "price", currency=currency)
    if unit and (not currency or _THOUSANDS.search(unit)):
        word, currency = header, ""  # 24 in "price ($1000s)" is no $24, and "mass (g)" needs its g
    elif not currency and labels.DOLLARS.search(key) and not labels.DERIVED.search(key):
        currency = Words().currency
    if labels.is_price(word) and word == labels.without_unit(word):
        word = "price"
    elif word.istitle() and labels.MONEY.search(key):
        word = word.lower()
    return Words(price=word.strip()[: limits.NAME_LENGTH] or "price", currency=currency)
