"""Keeps right-to-left names from reordering the numbers beside them."""

import re

_MARK = "\u200e"  # invisible, and counts as a left-to-right letter in every program
_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_OVERRIDE = re.compile("[\u202d\u202e]")
_LONGEST_NAMES = 40  # letters; more than this is taken for sentences
# The blocks that Unicode keeps for Hebrew, Arabic and other scripts written from the right.
_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_DIRECTED = re.compile(f"{_CONTROLS.pattern}|[{_LETTERS}]")
_PHRASE = re.compile(f"[{_LETTERS}]+(?:[ '\"\u200c\u200d-]+[{_LETTERS}]+)*")


def in_order(text: str) -> str:
    """A name, or a whole line with names in it, for showing beside numbers.

    Direction controls are dropped. Each right-to-left phrase still reads from the right, but is
    fenced off so that it cannot pull in what follows it. Applying this twice changes nothing.
    """
    if not _DIRECTED.search(text):
        return text
    return _PHRASE.sub(f"{_MARK}\\g<0>{_MARK}", _CONTROLS.sub("", text))


def is_prose(text: str) -> bool:
    """Whether this is someone's own right-to-left writing, whose order must be left alone."""
    from_the_right = sum(map(len, _PHRASE.findall(text)))
    return from_the_right > max(len(text) / 2, _LONGEST_NAMES) and not _OVERRIDE.search(text)
