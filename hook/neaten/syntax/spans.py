"""A kind and a span in one integer, so a token, a node or an item is one load."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from neaten.syntax.columns import (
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


def pack_span(kind: i64, low: i64, high: i64) -> i64:
    return kind | (low << KIND_BITS) | (high << (KIND_BITS + BOUND_BITS))


def kind_of(span: i64) -> i64:
    return span & KIND_MASK


def low_of(span: i64) -> i64:
    return (span >> KIND_BITS) & BOUND_MASK


def high_of(span: i64) -> i64:
    return (span >> (KIND_BITS + BOUND_BITS)) & BOUND_MASK


def first_reaching(spans: vec[i64], count: i64, high: i64) -> i64:
    """The first of `count` spans, in order of their ends, to end at `high` or later."""
    return first_at_least(spans, count, pack_span(0, 0, high))


class SpanTable:
    """Pieces of the source in order, some of them paired: the tokens, or the items."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self.spans = column(256)
        self.partners = narrow_column(256)

    def kind(self, index: i64) -> i64:
        return kind_of(self.spans[index])

    def start(self, index: i64) -> i64:
        return low_of(self.spans[index])

    def end(self, index: i64) -> i64:
        return high_of(self.spans[index])

    def partner(self, index: i64) -> i64:
        """The other end of a group or an f-string."""
        return i64(self.partners[index])

    def set_kind(self, index: i64, kind: i64) -> None:
        spans = self.spans
        spans[index] = spans[index] & ~KIND_MASK | kind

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

    def grow_spans(self) -> None:
        self.spans = grown(self.spans)
        self.partners = narrow_grown(self.partners)
