"""The stated limits, and the refusals that name them."""

from wine_gui.refusal import Refusal

BOTTLES = 100_000
TRAITS = 200
UNITS = 5_000_000
ROUNDS = 1_000_000
FILE_BYTES = 100_000_000
LESSON_BYTES = 1_000_000_000  # room for a lesson and its pins, each at every other limit
PICTURE_SIDE = 8_192
PINS = 3
NAME_LENGTH = 200
NOTES_LENGTH = 20_000
# Within these, no product in a step can overflow.
LARGEST = 1e15
SMALLEST_UNIT = 1e-30
RATE = 1e9


def check_size(bottles: int, traits: int) -> None:
    for count, limit, what in (
        (bottles, BOTTLES, "bottles"),
        (traits, TRAITS, "traits"),
        (bottles * traits, UNITS, "units (bottles × traits)"),
    ):
        if count > limit:
            raise Refusal(f"{count:,} {what} is past the limit of {limit:,}.")
