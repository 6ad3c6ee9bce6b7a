"""The map between the positions of two texts, one of which was made from the other."""

from typing import final

from mypy_extensions import i64

from neaten.text.columns import Stack
from neaten.text.edits import Cause, Edit, causes_of


@final
class PositionMap:
    """The new text is the old one with some spans replaced.

    A position inside such a span goes to the span's start on the other side. Where
    a span has no width, a position goes past what stands for it: with the prefix of
    `>>> x` deleted, the new position 0 is the old position 4.
    """

    def __init__(self) -> None:
        self.old_starts = Stack()
        self.old_ends = Stack()
        self.new_starts = Stack()
        self.new_ends = Stack()

    def replace(self, start: i64, end: i64, size: i64) -> None:
        """Old bytes `start` up to `end` became `size` bytes. Call it in order."""
        new_start = start + self.new_ends.top() - self.old_ends.top()
        self.old_starts.push(start)
        self.old_ends.push(end)
        self.new_starts.push(new_start)
        self.new_ends.push(new_start + size)

    def forward(self, position: i64) -> i64:
        index = self.old_starts.rank(position + 1) - 1
        return across(position, index, self.old_ends, self.new_starts, self.new_ends)

    def backward(self, position: i64) -> i64:
        index = self.new_starts.rank(position + 1) - 1
        return across(position, index, self.new_ends, self.old_starts, self.old_ends)

    def span_forward(self, start: i64, end: i64) -> tuple[int, int]:
        """The span that takes in all that became of this one."""
        first = self.old_ends.rank(start)
        low = self.forward(start)
        if first < self.old_starts.count and self.old_starts.values[first] == start:
            low = min(low, self.new_starts.values[first])
        last = self.old_starts.rank(end) - 1
        high = self.forward(end)
        return low, max(high, self.new_ends.values[last]) if last >= 0 else high

    def move_forward(self, causes: list[Cause]) -> None:
        for cause in causes:
            cause.start = self.forward(cause.start)
            cause.end = self.forward(cause.end)

    def move_back(self, causes: list[Cause]) -> None:
        for cause in causes:
            cause.start = self.backward(cause.start)
            cause.end = self.backward(cause.end)

    def move_edits_back(self, edits: list[Edit]) -> None:
        """Edits to the new text, and their causes, become edits to the old."""
        self.move_back(causes_of(edits))
        self.move_spans_back(edits)

    def move_spans_back(self, edits: list[Edit]) -> None:
        """The edits alone: their causes stay."""
        for edit in edits:
            edit.start = self.backward(edit.start)
            edit.end = self.backward(edit.end)


def across(
    position: i64, span: i64, ends: Stack, starts_there: Stack, ends_there: Stack
) -> i64:
    """`span` is the last replaced one to start at or before the position."""
    if span < 0:
        return position
    past = position - ends.values[span]
    return ends_there.values[span] + past if past >= 0 else starts_there.values[span]


def map_of(edits: list[Edit]) -> PositionMap:
    """From a text to what these edits make of it."""
    positions = PositionMap()
    for edit in edits:
        positions.replace(edit.start, edit.end, len(edit.text))
    return positions
