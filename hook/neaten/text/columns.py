"""Columns of integers, which hold tokens, nodes and items in place of objects."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i32, i64

NONE: Final[i64] = -1  # no token, node or item


def column(size: i64) -> vec[i64]:
    return vec[i64]([0] * size)


def grown(values: vec[i64]) -> vec[i64]:
    """Half as much room again. What the new part holds is of no meaning."""
    size = len(values)
    bigger = extend(vec[i64](capacity=size + size // 2), values)
    return extend(bigger, values[: size // 2])


# Half the memory, for indexes that are read less often.


def narrow_column(size: i64) -> vec[i32]:
    return vec[i32]([0] * size)


def narrow_grown(values: vec[i32]) -> vec[i32]:
    size = len(values)
    bigger = extend(vec[i32](capacity=size + size // 2), values)
    return extend(bigger, values[: size // 2])


def first_at_least(values: vec[i64], count: i64, wanted: i64, low: i64 = 0) -> i64:
    """Search the sorted `values` from `low` up to `count`; `count` if all are less."""
    while low < count:
        middle = (low + count) >> 1
        if values[middle] < wanted:
            low = middle + 1
        else:
            count = middle
    return low


@final
class Stack:
    def __init__(self) -> None:
        self.values = column(16)
        self.count: i64 = 0

    def push(self, value: i64) -> None:
        count = self.count
        if count == len(self.values):
            self.values = grown(self.values)
        self.values[count] = value
        self.count = count + 1

    def pop(self) -> i64:
        self.count -= 1
        return self.values[self.count]

    def top(self) -> i64:
        return self.values[self.count - 1] if self.count else NONE

    # The rest is for a stack that was pushed in rising order.

    def rank(self, value: i64) -> i64:
        """How many entries are less than `value`."""
        return first_at_least(self.values, self.count, value)

    def has_any(self, low: i64, high: i64) -> bool:
        return self.count != 0 and self.last_below(high) >= low

    def last_below(self, high: i64) -> i64:
        rank = self.rank(high)
        return self.values[rank - 1] if rank else NONE
