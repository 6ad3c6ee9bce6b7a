"""A kind and a span in one integer, so a token, a node or an item is one load."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from neaten.text.columns import (
    column,
    first_at_least,
    grown,
    narrow_column,
    narrow_grown,
)

KIND_BITS: Final[i64] = 7
BOUND_BITS: Final[i64] = 28  # enough for the largest source
KIND_MASK: Final[i64] = (1 << KIND_BITS) - 1
BOUND_MASK: Final[i64] = (1 << BOUND_BITS) - 1


def pack_entry(kind: i64, low: i64, high: i64) -> i64:
    return kind | (low << KIND_BITS) | (high << (KIND_BITS + BOUND_BITS))


def kind_of(entry: i64) -> i64:
    return entry & KIND_MASK


def low_of(entry: i64) -> i64:
    return (entry >> KIND_BITS) & BOUND_MASK


def high_of(entry: i64) -> i64:
    return (entry >> (KIND_BITS + BOUND_BITS)) & BOUND_MASK


def first_reaching(entries: vec[i64], count: i64, high: i64) -> i64:
    """Of `count` entries in order of their ends, the first to reach `high`."""
    return first_at_least(entries, count, pack_entry(0, 0, high))


class PieceTable:
    """Pieces of the source in order, some of them paired: the tokens, or the items."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self.entries = column(256)
        self.partners = narrow_column(256)

    def kind(self, index: i64) -> i64:
        return kind_of(self.entries[index])

    def start(self, index: i64) -> i64:
        return low_of(self.entries[index])

    def end(self, index: i64) -> i64:
        return high_of(self.entries[index])

    def partner(self, index: i64) -> i64:
        """The other end of a group or an f-string."""
        return i64(self.partners[index])

    def set_kind(self, index: i64, kind: i64) -> None:
        entries = self.entries
        entries[index] = entries[index] & ~KIND_MASK | kind

    def set_partner(self, index: i64, partner: i64) -> None:
        self.partners[index] = i32(partner)

    def pair(self, opener: i64, closer: i64) -> None:
        partners = self.partners
        partners[opener] = i32(closer)
        partners[closer] = i32(opener)

    def has_kind(self, kind: i64, start: i64, stop: i64) -> bool:
        while start < stop and self.kind(start) != kind:
            start += 1
        return start < stop

    def grow_entries(self) -> None:
        self.entries = grown(self.entries)
        self.partners = narrow_grown(self.partners)
