"""The one error that users are meant to read."""


class Refusal(ValueError):
    """Input that cannot be used, or a write that failed. One line: the cause and the place."""
