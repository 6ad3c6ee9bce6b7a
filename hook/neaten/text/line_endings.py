"""The engine works on LF. This takes its results back to the text as it was given."""

from mypy_extensions import i64

from neaten.text.characters import CR, LF
from neaten.text.edits import Cause, Edit, merge_edits
from neaten.text.mapping import PositionMap


def with_lf(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if CR in text else text


def first_ending(text: bytes) -> bytes:
    lf = text.find(b"\n")
    cr = text.find(b"\r", 0, len(text) if lf < 0 else lf)
    return b"\n" if cr < 0 else b"\r\n" if cr + 1 == lf else b"\r"


def lf_map(text: bytes, skipped: i64) -> PositionMap:
    """From the text to `with_lf(text[skipped:])`."""
    positions = PositionMap()
    positions.replace(0, skipped, 0)
    for position in range(skipped, len(text) - 1):
        if text[position] == CR and text[position + 1] == LF:
            positions.replace(position, position + 2, 1)
    return positions


def unify_endings(
    text: bytes, skipped: i64, edits: list[Edit], ending: bytes
) -> list[Edit]:
    """Add an edit for each other line end that no edit covers."""
    name = "LF" if ending == b"\n" else "CR" if ending == b"\r" else "CRLF"
    message = f"end lines with {name}"
    cause: Cause | None = None
    added: list[Edit] = []
    index = 0
    position = skipped
    size: i64 = len(text)
    while position < size:
        byte: i64 = text[position]
        end = position + 1
        if byte == CR and end < size and text[end] == LF:
            end += 1
        if (byte == CR or byte == LF) and text[position:end] != ending:
            while index < len(edits) and edits[index].end <= position:
                index += 1
            if index == len(edits) or edits[index].start > position:
                cause = cause or Cause("line-ending", message, position, end)
                added.append(Edit(position, end, ending, cause))
        position = end
    return merge_edits(edits, added)
