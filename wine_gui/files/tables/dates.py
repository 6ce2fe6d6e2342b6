"""A column of dates as a trait: the days, months or years since the first."""

import re
from datetime import datetime, timedelta
from math import nan

import numpy as np

from wine_gui.files.tables.cells import MONTHS, Holds
from wine_gui.files.tables.columns import Column, Kind
from wine_gui.files.tables.grid import as_text, quoted
from wine_gui.model.values import Floats
from wine_gui.refusal import Refusal

_CLOCK = re.compile(r"[ t,]+(\d\d?):(\d\d)[\d:.]* ?([ap]m)?.*")
_PACKED = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")  # 20260301
_PART = re.compile(rf"\d+|\b(?:{'|'.join(MONTHS)})[a-z]*")
_MONTH_ALONE = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|(nov|dec)(ember)?"
)
_ORDERS = ("ymd", "dmy", "mdy", "ym", "my")  # of year, month and day
_DAY_0 = datetime(1899, 12, 30)  # of a spreadsheet's day numbers
_CENTURY = 50  # a two-digit year below this is in the 2000s


def has_dates(column: Column) -> bool:
    """Other numbers under a header such as “date”, as years are, count time already."""
    if column.kind is Kind.DATES:
        is_packed = _PACKED.fullmatch(as_text(column.cells[0])) is not None
        return not column.takes_numbers or is_packed or column.has_day_numbers
    return column.kind is Kind.TEXT and all(
        _MONTH_ALONE.fullmatch(as_text(cell).lower()) for cell in column.cells
    )


def counted(column: Column) -> tuple[str, Floats]:
    """A name such as “days since 2026-03-01”, and that count; nan where a row has no date."""
    texts = [text.lower() for text in column.texts]
    if column.kind is Kind.TEXT:
        months = np.array([MONTHS.index(text[:3]) for text in texts], float)
        return f"months since {column.texts[0]}", (months - months[0]) % 12
    if column.takes_numbers and column.has_day_numbers:
        days = zip(texts, column.numbers(min(column.marks, default=".")).tolist(), strict=True)
        dates = {text: _DAY_0 + timedelta(day) for text, day in days if day > 0}
    else:
        dates = _dates(column, texts)
    first = min(dates.values())
    if any(date.day != first.day or date.time() != first.time() for date in dates.values()):
        midnight = first.replace(hour=0, minute=0)
        name = f"days since {first.date()}"
        counts = {text: (date - midnight) / timedelta(1) for text, date in dates.items()}
    elif any(date.month != first.month for date in dates.values()):
        name = f"months since {first:%Y-%m}"
        counts = {
            text: 12 * (date.year - first.year) + date.month - first.month
            for text, date in dates.items()
        }
    else:
        name = f"years since {first.year}"
        counts = {text: date.year - first.year for text, date in dates.items()}
    return name, np.array([counts.get(text, nan) for text in texts], float)


def _dates(column: Column, texts: list[str]) -> dict[str, datetime]:
    """By the order of year, month and day that fits the most cells."""
    readings = [
        {text: date for text in dict.fromkeys(texts) if (date := _date(text, order))}
        for order in _ORDERS
    ]
    best = max(readings, key=len)
    fix = "Write dates as 2026-03-14."
    if not best:
        cell = column.cells[column.where(Holds.BLANK).argmin()]
        raise Refusal(f"In {column}, {quoted(cell)} is not a whole date. {fix}")
    for other in readings:
        if len(other) == len(best) and other != best:
            text = next(text for text in best if other.get(text) != best[text])
            raise Refusal(f"In {column}, {quoted(text)} could have its day or month first. {fix}")
    return best


def _date(text: str, order: str) -> datetime | None:
    hour = minute = 0
    if clock := _CLOCK.search(text):
        hour, minute, text = int(clock[1]), int(clock[2]), text[: clock.start()]
        if clock[3]:
            hour = hour % 12 + (12 if clock[3] == "pm" else 0)
    packed = _PACKED.fullmatch(text)
    found = packed.groups() if packed else _PART.findall(text)
    if len(found) != len(order):
        return None
    parts = dict(zip(order, found, strict=True))
    year, month, day = parts["y"], parts["m"], parts.get("d", "1")
    if order == "mdy" and month.isdigit() and "." in text:  # nobody writes 3.14.2026
        return None
    # "Jan-26" is a spreadsheet's January 2026, but "Jan 26" is a day.
    may_be_short = order in ("dmy", "mdy") or (order == "my" and "-" in text)
    try:
        if len(year) == 2 and may_be_short:
            year = ("20" if int(year) < _CENTURY else "19") + year
        number = int(month) if month.isdigit() else MONTHS.index(month[:3]) + 1
        return datetime(int(year), number, int(day), hour, minute) if len(year) == 4 else None
    except (ValueError, OverflowError):
        return None
