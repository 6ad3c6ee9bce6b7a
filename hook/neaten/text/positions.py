"""A position is a byte offset in UTF-8 text. Lines and columns are looked up here."""

from typing import final

from mypy_extensions import i64

from neaten.text.characters import CR, LF
from neaten.text.columns import Stack
from neaten.text.searching import find_line_break


def count_code_points(text: bytes, start: i64, end: i64) -> i64:
    count: i64 = 0
    for position in range(start, end):
        byte: i64 = text[position]
        if byte & 0xC0 != 0x80:
            count += 1
    return count


def start_of_line(text: bytes, position: i64) -> i64:
    while position and text[position - 1] != LF:
        position -= 1
    return position


@final
class LineTable:
    """LF, CRLF and CR end a line. Lines and columns start at 1."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        self.starts = Stack()
        self.starts.push(0)
        self.scanned: i64 = 0  # lines are found only as far as they are asked for
        # The last answer, so that many positions on one long line cost one pass.
        self.known_position: i64 = 0
        self.known_column: i64 = 1

    def scan_line(self) -> bool:
        text = self.text
        size: i64 = len(text)
        end = find_line_break(text, self.scanned)
        if end + 1 < size and text[end] == CR and text[end + 1] == LF:
            end += 1
        if end < size:
            self.starts.push(end + 1)
        self.scanned = min(end + 1, size)
        return self.scanned < size

    def line_count(self) -> i64:
        return self.line_of(len(self.text) - 1)

    def line_of(self, position: i64) -> i64:
        while self.scanned <= position and self.scan_line():
            pass
        return self.starts.rank(position + 1)

    def start_of(self, line: i64) -> i64:
        while line > self.starts.count and self.scan_line():
            pass
        if line > self.starts.count:
            return len(self.text)
        return self.starts.values[line - 1]

    def locate(self, position: i64) -> tuple[i64, i64]:
        """The line, and the column in code points."""
        line = self.line_of(position)
        start = self.start_of(line)
        known = self.known_position
        if start <= known <= position:
            column = self.known_column + count_code_points(self.text, known, position)
        elif start <= position <= known < self.start_of(line + 1):
            column = self.known_column - count_code_points(self.text, position, known)
        else:
            column = 1 + count_code_points(self.text, start, position)
        self.known_position = position
        self.known_column = column
        return line, column
