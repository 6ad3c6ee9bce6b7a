"""Edits: the engine's one product."""

from typing import Final, final

from librt.strings import BytesWriter, read_i64_le, write_i64_le
from mypy_extensions import i64, mypyc_attr

SHORT: Final[i64] = 128


@final
@mypyc_attr(acyclic=True)
class Cause:
    """Why some edits are made, and the span to point at. One cause is one finding."""

    def __init__(self, code: str, message: str, start: i64, end: i64) -> None:
        self.code = code
        self.message = message
        self.start = start
        self.end = end
        self.alias: str | None = None  # a lint rule's short code, such as F401
        self.fix_level: i64 = 0  # of a lint finding: one of `lint.options`' levels
        self.needs_others = False  # its fix is right only after another finding's
        # Applied without the others of its block, this changes what the code does.
        self.moves_statement = False
        self.adds_parentheses = False
        self.is_listed = False  # while `causes_of` runs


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
    result = BytesWriter()
    position: i64 = 0
    for edit in edits:
        copy(source, position, edit.start, result)
        result.write(edit.text)
        position = edit.end
    result.write(source[position:])
    return result.getvalue()


def copy(source: bytes, start: i64, end: i64, result: BytesWriter) -> None:
    """Between close edits, a slice would cost more than the copying."""
    if not 0 <= end - start <= SHORT or end + 8 > len(source):
        result.write(source[start:end])
        return
    size = len(result) + end - start
    for position in range(start, end, 8):
        write_i64_le(result, read_i64_le(source, position))
    result.truncate(size)


def causes_of(edits: list[Edit]) -> list[Cause]:
    """Each once, in order."""
    causes: list[Cause] = []
    for edit in edits:
        if not edit.cause.is_listed:
            edit.cause.is_listed = True
            causes.append(edit.cause)
    for cause in causes:
        cause.is_listed = False
    return causes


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
