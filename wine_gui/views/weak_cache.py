"""Results that a view keeps between frames, for as long as what they describe is alive."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

Value = TypeVar("Value")
_MOST = 3  # the window and an export may ask in turn


class WeakCache(Generic[Value]):
    """The owner is a Run, or a Fit for its bottles. No key or value may refer back to it."""

    def __init__(self) -> None:
        self._values: WeakKeyDictionary[object, dict[Hashable, Value]] = WeakKeyDictionary()

    def get(self, owner: object, key: Hashable, make: Callable[[], Value]) -> Value:
        values = self._values.get(owner, {})
        if key not in values:
            # A new dict, since another thread may be reading the old one.
            values = dict([*list(values.items())[1 - _MOST :], (key, make())])
            self._values[owner] = values
        return values[key]
