"""The engine works on LF. This takes its results back to the text as it was given."""

from typing import final

from mypy_extensions import i64

from neaten.text.characters import CR, LF
from neaten.text.columns import Stack
from neaten.text.edits import Cause, Edit, merge_edits


def with_lf(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if CR in text else text


def first_ending(text: bytes) -> bytes:
    lf = text.find(b"\n")
    cr = text.find(b"\r", 0, len(text) if lf < 0 else lf)
    return b"\n" if cr < 0 else b"\r\n" if cr + 1 == lf else b"\r"


@final
class Restorer:
    def __init__(self, text: bytes, skipped: i64) -> None:
        """The engine saw `with_lf(text[skipped:])`."""
        self.text = text
        self.skipped = skipped
        self.pairs = Stack()  # where each CRLF stands in the engine's text
        for position in range(skipped, len(text) - 1):
            if text[position] == CR and text[position + 1] == LF:
                self.pairs.push(position - skipped - self.pairs.count)

    def position(self, position: i64) -> i64:
        return position + self.pairs.rank(position) + self.skipped

    def restore(self, edits: list[Edit], causes: list[Cause], ending: bytes) -> None:
        for cause in causes:
            cause.start = self.position(cause.start)
            cause.end = self.position(cause.end)
        for edit in edits:
            edit.start = self.position(edit.start)
            edit.end = self.position(edit.end)
            edit.text = edit.text.replace(b"\n", ending)

    def unify(self, edits: list[Edit], ending: bytes) -> list[Edit]:
        """Add edits for the other line ends, wherever no edit covers them."""
        text = self.text
        name = "LF" if ending == b"\n" else "CR" if ending == b"\r" else "CRLF"
        message = f"end lines with {name}"
        cause: Cause | None = None
        added: list[Edit] = []
        index = 0
        position = self.skipped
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
