"""Edits: the engine's one product."""

from typing import final

from mypy_extensions import i64, mypyc_attr


@final
@mypyc_attr(acyclic=True)
class Cause:
    """Why some edits are made, and the span to point at. One cause is one finding."""

    def __init__(self, code: str, message: str, start: i64, end: i64) -> None:
        self.code = code
        self.message = message
        self.start = start
        self.end = end


@final
@mypyc_attr(acyclic=True)
class Edit:
    """Replace the bytes from `start` up to `end` with `text`."""

    def __init__(self, start: i64, end: i64, text: bytes, cause: Cause) -> None:
        self.start = start
        self.end = end
        self.text = text
        self.cause = cause

    def growth(self) -> i64:
        return len(self.text) - (self.end - self.start)


def span_of(edit: Edit) -> tuple[int, int]:
    return edit.start, edit.end


def apply_edits(source: bytes, edits: list[Edit]) -> bytes:
    """The edits are in order and do not overlap."""
    parts: list[bytes] = []
    position: i64 = 0
    for edit in edits:
        parts.append(source[position : edit.start])
        parts.append(edit.text)
        position = edit.end
    parts.append(source[position:])
    return b"".join(parts)


def merge_edits(left: list[Edit], right: list[Edit]) -> list[Edit]:
    """Interleave two ordered lists. An insertion precedes what starts at its place."""
    merged: list[Edit] = []
    index = 0
    for edit in left:
        while index < len(right) and (
            right[index].start + right[index].end < edit.start + edit.end
        ):
            merged.append(right[index])
            index += 1
        merged.append(edit)
    return merged + right[index:]
