"""Ruff's way with quotes: the one that the text holds less often, and its escapes."""

import re
from typing import Final

from mypy_extensions import i64

from neaten.style.spelling.strings import without_escapes
from neaten.syntax.literals import BYTES, FORMATTED, RAW, TEMPLATE
from neaten.text.characters import BACKSLASH, DOUBLE_QUOTE

PREFIX_LETTERS: Final = {0: b"", BYTES: b"b", FORMATTED: b"f", TEMPLATE: b"t"}


def other_quote(quote: bytes) -> bytes:
    return b"'" if quote[0] == DOUBLE_QUOTE else b'"'


def plain_prefix(old: bytes, flags: i64) -> bytes:
    """Lower case, no `u`, and `r` first. `R` stays: highlighters tell it from `r`."""
    letter = PREFIX_LETTERS[flags & (BYTES | FORMATTED | TEMPLATE)]
    if not flags & RAW:
        return letter
    return (b"R" if ord("R") in old else b"r") + letter


def rarer_quote(text: bytes, preferred: bytes) -> bytes:
    """The quote that takes fewer backslashes around `text`."""
    if preferred[0] not in text:
        return preferred
    other = other_quote(preferred)
    return other if text.count(preferred) > text.count(other) else preferred


def can_enclose(text: bytes, quote: bytes) -> bool:
    """Would `quote`, single or triple, do around `text` without a new backslash?"""
    if quote[0] not in text:
        return True
    bare = without_escapes(text)
    return quote not in bare and bare[-1] != quote[0]


def escape_for(text: bytes, quote: bytes) -> bytes:
    """Put a backslash before each `quote` in `text`, and before no other quote."""
    if BACKSLASH not in text:
        return text.replace(quote, b"\\" + quote) if quote[0] in text else text
    if ord('"') not in text and ord("'") not in text:
        return text
    parts = [
        part.replace(b"\\'", b"'").replace(b'\\"', b'"').replace(quote, b"\\" + quote)
        for part in text.split(b"\\\\")
    ]
    return b"\\\\".join(parts)


def double_braces(text: bytes) -> bytes:
    """Make a plain string's text fit for an f-string."""
    if ord("{") not in text and ord("}") not in text:
        return text
    return re.sub(rb"(\\\\|\\N\{[^}]*\})|([{}])", rb"\1\2\2", text)


def would_fuse(left: bytes, right: bytes) -> bool:
    r"""Side by side, `"\1"` and `"2"` would become the one character `\12`."""
    return (
        BACKSLASH in left[-3:]
        and right[:1].isdigit()
        and right[0] < ord("8")
        and re.search(rb"\\[0-7]{1,2}\Z", without_escapes(left)) is not None
    )
