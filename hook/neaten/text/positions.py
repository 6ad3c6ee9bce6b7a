"""A position is a byte offset in UTF-8 text. Lines and columns are looked up here."""

from typing import Final, final

from mypy_extensions import i64

from neaten.text.characters import CR, LF
from neaten.text.columns import Stack
from neaten.text.mapping import PositionMap
from neaten.text.searching import find_line_break, is_ascii

# What a column may count, under the names that the Language Server Protocol uses.
BYTES: Final = "utf-8"
UTF16_UNITS: Final = "utf-16"
CODE_POINTS: Final = "utf-32"


def start_of_line(text: bytes, position: i64) -> i64:
    while position and text[position - 1] != LF:
        position -= 1
    return position


def unit_map(text: bytes, unit: str) -> PositionMap:
    """From a position to the number of units before it."""
    units = PositionMap()
    size: i64 = 0 if unit == BYTES or text.isascii() else len(text)
    position: i64 = 0
    while position < size:
        byte: i64 = text[position]
        if byte >= 0xC0:
            width: i64 = 2 + int(byte >= 0xE0) + int(byte >= 0xF0)
            is_pair = width == 4 and unit == UTF16_UNITS
            units.replace(position, position + width, 1 + int(is_pair))
            position += width
        elif is_ascii(text, position, min(position + 32, size)):
            position += 32
        else:
            position += 1
    return units


@final
class LineTable:
    """LF, CRLF and CR end a line. Lines and columns start at 1.

    A look-up costs a binary search, however long the line is.
    """

    def __init__(self, text: bytes) -> None:
        self.text = text
        self.starts = Stack()
        self.starts.push(0)
        self.scanned: i64 = 0  # lines are found only as far as they are asked for
        self.unit_maps: dict[str, PositionMap] = {}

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

    def end_of(self, line: i64) -> i64:
        """Where its line break starts."""
        start, end = self.start_of(line), self.start_of(line + 1)
        while end > start and (self.text[end - 1] == LF or self.text[end - 1] == CR):
            end -= 1
        return end

    def units(self, unit: str) -> PositionMap:
        units = self.unit_maps.get(unit)
        if units is None:
            units = self.unit_maps[unit] = unit_map(self.text, unit)
        return units

    def column_of(self, line: i64, position: i64, unit: str) -> i64:
        units = self.units(unit)
        return 1 + units.forward(position) - units.forward(self.start_of(line))

    def locate(self, position: i64) -> tuple[i64, i64]:
        """The line, and the column in code points."""
        line = self.line_of(position)
        return line, self.column_of(line, position, CODE_POINTS)

    def position_of(self, line: i64, column: i64) -> i64:
        """The reverse of `locate`."""
        return self.position_in(CODE_POINTS, line, column)

    def position_in(self, unit: str, line: i64, column: i64) -> i64:
        units = self.units(unit)
        return units.backward(units.forward(self.start_of(line)) + column - 1)

    def column_in(self, unit: str, line: i64, column: i64) -> i64:
        """A column of code points, counted in another unit."""
        return self.column_of(line, self.position_of(line, column), unit)
