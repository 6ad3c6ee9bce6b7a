"""The bytes that Python's syntax gives a meaning to."""

from typing import Final

from librt.strings import read_i64_le
from mypy_extensions import i64

from neaten.syntax.positions import LF

NUL: Final[i64] = 0
TAB: Final[i64] = 9
FORM_FEED: Final[i64] = 12
SPACE: Final[i64] = 32
DOUBLE_QUOTE: Final[i64] = 34
HASH: Final[i64] = 35
SINGLE_QUOTE: Final[i64] = 39
BACKSLASH: Final[i64] = 92
LOWER_CASE_BIT: Final[i64] = 32

# Every byte of a non-ASCII character counts: the whole name is checked afterwards.
NAME_BYTES: Final = bytes(
    [byte >= 128 or chr(byte).isalnum() or byte == ord("_") for byte in range(256)]
)


def is_name_byte(byte: i64) -> bool:
    return NAME_BYTES[byte] != 0


def is_quote(byte: i64) -> bool:
    return byte == DOUBLE_QUOTE or byte == SINGLE_QUOTE


def is_blank(byte: i64) -> bool:
    return byte == SPACE or byte == TAB or byte == FORM_FEED


def is_digit(byte: i64, base: i64 = 10) -> bool:
    if base == 16 and ord("a") <= byte | LOWER_CASE_BIT <= ord("f"):
        return True
    return ord("0") <= byte <= ord("9") and byte - ord("0") < base


# Long runs are passed eight bytes at a time. The text must end in NUL padding.

EACH_BYTE: Final[i64] = 0x0101010101010101
EIGHT_SPACES: Final[i64] = 0x2020202020202020
TOP_BITS: Final[i64] = -0x7F7F7F7F7F7F7F80  # 0x80 in each byte


def skip_spaces(text: bytes, position: i64) -> i64:
    while read_i64_le(text, position) == EIGHT_SPACES:
        position += 8
    while text[position] == SPACE:
        position += 1
    return position


def skip_text(text: bytes, position: i64, quote: i64) -> i64:
    """Go on to the next `quote`, backslash, line break, tab or NUL."""
    while True:
        word = read_i64_le(text, position)
        quotes = word ^ (EACH_BYTE * quote)
        backslashes = word ^ (EACH_BYTE * BACKSLASH)
        # A subtraction borrows a byte's top bit only if the byte is too small.
        borrowed = (
            (quotes - EACH_BYTE)
            | (backslashes - EACH_BYTE)
            | (word - EACH_BYTE * (LF + 1))
        )
        if borrowed & ~word & TOP_BITS:
            break
        position += 8
    byte: i64 = text[position]
    while byte != quote and byte != BACKSLASH and byte > LF:
        position += 1
        byte = text[position]
    return position
