"""Finding where a number or a string ends, and refusing malformed ones."""

from typing import Final

from mypy_extensions import i64

from neaten.syntax.tokens import Tokens
from neaten.text.characters import (
    BACKSLASH,
    LF,
    LOWER_CASE_BIT,
    is_digit,
    is_name_byte,
    is_quote,
)
from neaten.text.errors import SourceError
from neaten.text.searching import skip_text

# What a string's prefix says.
RAW: Final[i64] = 1
BYTES: Final[i64] = 2
FORMATTED: Final[i64] = 4
TEMPLATE: Final[i64] = 8
UNICODE: Final[i64] = 16
NOT_A_PREFIX: Final[i64] = 32

# `1if x else 2` is still allowed.
WORDS_AFTER_NUMBER: Final = tuple(b"and else for if in is not or".split())


def prefix_flags(text: bytes, position: i64) -> i64:
    """Read the letters from `position` up to the quote that follows them."""
    flags: i64 = 0
    while not is_quote(text[position]):
        letter: i64 = text[position] | LOWER_CASE_BIT
        flag: i64 = NOT_A_PREFIX
        if letter == ord("r"):
            flag = RAW
        elif letter == ord("b"):
            flag = BYTES
        elif letter == ord("f"):
            flag = FORMATTED
        elif letter == ord("t"):
            flag = TEMPLATE
        elif letter == ord("u"):
            flag = UNICODE
        both = flags | flag
        if flags and (flags & flag or not both & RAW or both & UNICODE):
            return NOT_A_PREFIX
        flags = both
        position += 1
    return flags


def first_quote(text: bytes, position: i64) -> i64:
    while not is_quote(text[position]):
        position += 1
    return position


def quote_size(text: bytes, position: i64) -> i64:
    quote: i64 = text[position]
    return 3 if text[position + 1] == quote and text[position + 2] == quote else 1


def skip_escape(tokens: Tokens, position: i64, flags: i64) -> i64:
    """Step over the backslash at `position` and over what it escapes."""
    text = tokens.text
    letter: i64 = text[position + 1]
    if letter == 0 or (flags & (FORMATTED | TEMPLATE) and letter in b"{}"):
        return position + 1
    if flags & RAW:
        return position + 2
    if letter == ord("x"):
        return skip_hex_escape(tokens, position, 2)
    if not flags & BYTES:
        if letter == ord("u"):
            return skip_hex_escape(tokens, position, 4)
        if letter == ord("U"):
            return skip_hex_escape(tokens, position, 8)
        if letter == ord("N"):
            return skip_named_escape(tokens, position)
    return position + 2


def skip_hex_escape(tokens: Tokens, start: i64, digits: i64) -> i64:
    end = start + 2 + digits
    for position in range(start + 2, end):
        if not is_digit(tokens.text[position], 16):
            escape = tokens.text[start : start + 2].decode()
            raise tokens.error(start, f"{escape} needs {digits} hexadecimal digits")
    if digits == 8 and int(tokens.text[start + 2 : end], 16) > 0x10FFFF:
        raise tokens.error(start, "there is no such Unicode character")
    return end


def skip_named_escape(tokens: Tokens, start: i64) -> i64:
    # The name is not looked up: the host's Unicode may be older than the code's.
    text = tokens.text
    position = start + 3
    while is_name_byte(text[position]) or text[position] in b" -":
        position += 1
    if (
        text[start + 2] != ord("{")
        or text[position] != ord("}")
        or position == start + 3
    ):
        raise tokens.error(start, "\\N needs a character's name in braces")
    return position + 1


def check_ascii(tokens: Tokens, start: i64, end: i64) -> None:
    for position in range(start, end):
        if tokens.text[position] >= 128:
            raise tokens.error(position, "bytes can only contain ASCII characters")


def unended_string(tokens: Tokens, start: i64, position: i64) -> SourceError:
    """The error for the NUL or line break at `position`."""
    if tokens.text[position] == LF:
        return tokens.error(start, "this string is not closed on its line")
    if position < tokens.size:
        return tokens.error(position, "source code cannot contain NUL bytes")
    return tokens.error(start, "this string is never closed")


def string_end(
    tokens: Tokens, start: i64, opening: i64, flags: i64
) -> tuple[i64, bool]:
    """The end of a string, and whether it holds a backslash or a line break."""
    text = tokens.text
    quote: i64 = text[opening]
    size = quote_size(text, opening)
    position = opening + size
    is_complex = False
    while True:
        position = skip_text(text, position, quote)
        byte: i64 = text[position]
        if byte == quote:
            if size == 1 or quote_size(text, position) == 3:
                return position + size, is_complex
        elif byte == BACKSLASH:
            is_complex = True
            position = skip_escape(tokens, position, flags) - 1
        elif byte == LF or byte == 0:
            is_complex = True
            if byte == 0 or size == 1:
                raise unended_string(tokens, start, position)
        position += 1


def skip_digits(text: bytes, position: i64, base: i64) -> i64:
    while is_digit(text[position], base) or (
        text[position] == ord("_") and is_digit(text[position + 1], base)
    ):
        position += 1
    return position


def number_end(tokens: Tokens, start: i64) -> i64:
    text = tokens.text
    marker: i64 = text[start + 1]
    marker |= LOWER_CASE_BIT
    if text[start] == ord("0") and (
        marker == ord("x") or marker == ord("o") or marker == ord("b")
    ):
        base: i64 = 16 if marker == ord("x") else 8 if marker == ord("o") else 2
        end = skip_digits(text, start + 2, base)
        if end == start + 2:
            raise tokens.error(start, "invalid number")
    else:
        end = decimal_end(tokens, start)
    if (
        text[end] < 128
        and is_name_byte(text[end])
        and not text[end : end + 4].startswith(WORDS_AFTER_NUMBER)
    ):
        raise tokens.error(start, "invalid number")
    return end


def decimal_end(tokens: Tokens, start: i64) -> i64:
    text = tokens.text
    whole = end = skip_digits(text, start, 10)
    if text[end] == ord("."):
        end = skip_digits(text, end + 1, 10) if is_digit(text[end + 1]) else end + 1
    if text[end] | LOWER_CASE_BIT == ord("e"):
        digit = end + 2 if text[end + 1] in b"+-" else end + 1
        if is_digit(text[digit]):
            end = skip_digits(text, digit, 10)
    if text[end] | LOWER_CASE_BIT == ord("j"):
        return end + 1
    if end == whole > start + 1 and text[start] == ord("0"):
        if text[start:end].strip(b"0_"):
            raise tokens.error(start, "a leading zero is not allowed; octal is 0o")
    return end
