"""A long list of cells, or of rows, in little more memory than its text."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Generic, TypeVar

from msgspec.msgpack import decode, encode

T = TypeVar("T")

BLOCK = 256


class Packed(Generic[T]):
    """As objects, five million cells take 400 MB, and every garbage collection visits them all.

    So whole blocks are kept as bytes.
    """

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._tail: list[T] = []

    def __len__(self) -> int:
        return len(self._blocks) * BLOCK + len(self._tail)

    def __iter__(self) -> Iterator[T]:
        return chain(chain.from_iterable(map(decode, self._blocks)), self._tail)

    def __getitem__(self, index: int) -> T:
        block, place = divmod(index, BLOCK)
        items = self._tail if block == len(self._blocks) else decode(self._blocks[block])
        return items[place]

    def extend(self, items: Iterable[T]) -> None:
        self._tail += items
        while len(self._tail) >= BLOCK:
            self._blocks.append(encode(self._tail[:BLOCK]))
            del self._tail[:BLOCK]

    def drain(self) -> Iterator[T]:
        """Its items, giving up their memory on the way."""
        while self._blocks:
            yield from decode(self._blocks.pop(0))
        yield from self._tail
        self._tail = []
