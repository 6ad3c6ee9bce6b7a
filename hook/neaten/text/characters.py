"""The bytes that Python's syntax gives a meaning to."""

from typing import Final

from mypy_extensions import i64

NUL: Final[i64] = 0
TAB: Final[i64] = 9
LF: Final[i64] = 10
FORM_FEED: Final[i64] = 12
CR: Final[i64] = 13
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
