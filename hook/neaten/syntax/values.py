"""What literals are worth."""

import re
from typing import Final

from neaten.syntax.literals import BYTES, RAW, first_quote, prefix_flags, quote_size

ESCAPE: Final = r"(?s)\\(?:[0-7]{1,3}|x..|u....|U........|N\{[^}]*\}|.)"
BYTES_ESCAPE: Final = r"(?s)\\(?:[0-7]{1,3}|x..|.)"
SIMPLE_ESCAPES: Final = {
    "\n": "", "\\": "\\", "'": "'", '"': '"',
    "a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v",
}  # fmt: skip


def body_of(string: bytes) -> bytes:
    """What stands between the quotes."""
    opening = first_quote(string, 0)
    size = quote_size(string, opening) if len(string) - opening > 2 else 1
    return string[opening + size : len(string) - size]


def string_value(string: bytes) -> str:
    """Of a whole literal. That of bytes has one character for each byte."""
    return unescaped(body_of(string).decode(), prefix_flags(string, 0))


def unescaped(body: str, flags: int) -> str:
    if flags & RAW or "\\" not in body:
        return body
    return re.sub(BYTES_ESCAPE if flags & BYTES else ESCAPE, escape_value, body)


def escape_value(match: re.Match[str]) -> str:
    escape = match[0]
    if escape[1] in "01234567":
        return chr(int(escape[1:], 8))
    if len(escape) == 2:
        return SIMPLE_ESCAPES.get(escape[1], escape)
    if escape[1] != "N":
        return chr(int(escape[2:], 16))
    from unicodedata import lookup

    try:
        return lookup(escape[3:-1])
    except KeyError:  # the code's Unicode may be newer than the host's
        return escape


def number_value(number: str) -> int | float | complex:
    number = number.lower()
    if number.startswith(("0x", "0o", "0b")):
        return int(number, 0)
    if number.endswith("j"):
        return complex(number)
    # `int` refuses thousands of digits, which take it quadratic time.
    is_whole = "." not in number and "e" not in number and len(number) < 4000
    return int(number) if is_whole else float(number)
