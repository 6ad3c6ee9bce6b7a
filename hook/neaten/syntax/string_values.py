"""What adjacent strings say, in one spelling, so that two runs of them compare."""

import re
from typing import Final

from mypy_extensions import i64

from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import (
    BYTES,
    RAW,
    TEMPLATE,
    UNICODE,
    first_quote,
    prefix_flags,
    quote_size,
)
from neaten.syntax.tokens import Tokens

ESCAPE: Final = rb"(?s)\\(?:[0-7]{1,3}|x..|u....|U........|N\{[^}]*\}|.)"
BYTES_ESCAPE: Final = rb"(?s)\\(?:[0-7]{1,3}|x..|.)"
MARK: Final = b"\0"  # no source holds it


def body_span(tokens: Tokens, string: i64) -> tuple[i64, i64]:
    """What stands between the quotes of a string that is one token."""
    opening = first_quote(tokens.text, tokens.start(string))
    size = quote_size(tokens.text, opening)
    return opening + size, tokens.end(string) - size


def body_of(tokens: Tokens, string: i64) -> bytes:
    start, end = body_span(tokens, string)
    return tokens.text[start:end]


def last_of_run(tokens: Tokens, token: i64) -> i64:
    """The last token of the adjacent strings that start at `token`."""
    while tk.is_string(tokens.kind(token)):
        token = tokens.after(token)
    return token - 1


def run_flags(tokens: Tokens, token: i64) -> i64:
    """What the prefixes of the run say, taken together."""
    flags: i64 = 0
    while tk.is_string(tokens.kind(token)):
        flags |= prefix_flags(tokens.text, tokens.start(token))
        token = tokens.after(token)
    return flags & ~UNICODE


def run_value(tokens: Tokens, token: i64) -> bytes:
    """Its text, with a mark at each end of a field. The fields' code is left out."""
    text = tokens.text
    value = b""
    parts: list[bytes] = []
    while tk.is_string(tokens.kind(token)):
        flags = prefix_flags(text, tokens.start(token))
        if tokens.kind(token) == tk.FSTRING_START:
            shows_source = flags & TEMPLATE != 0
            value = fstring_value(tokens, token + 1, flags, shows_source)
        else:
            value = plain_escapes(body_of(tokens, token), flags)
        parts.append(value)
        token = tokens.after(token)
    return value if len(parts) == 1 else b"".join(parts)


def fstring_value(tokens: Tokens, token: i64, flags: i64, shows_source: bool) -> bytes:
    """From `token` to the end of the f-string, or of the format spec, that it is in."""
    parts: list[bytes] = []
    while tokens.kind(token) not in (tk.FSTRING_END, tk.RBRACE):
        if tokens.kind(token) == tk.FSTRING_TEXT:
            text = tokens.text_of(token).replace(b"{{", b"{").replace(b"}}", b"}")
            parts.append(plain_escapes(text, flags))
        else:
            end = token + 1
            while tokens.kind(end) not in (tk.BANG, tk.COLON, tk.RBRACE):
                end = tokens.after(end)
            parts.append(MARK + b"{")
            # `f"{x = }"` prints its source, and a t-string hands it to its reader.
            if shows_source or tokens.kind(end - 1) == tk.EQUAL:
                parts.append(
                    tokens.text[tokens.start(token) : tokens.start(end)] + MARK
                )
            if tokens.kind(end) == tk.BANG:
                end += 2
            if tokens.kind(end) == tk.COLON:
                parts.append(fstring_value(tokens, end + 1, flags, shows_source))
            parts.append(MARK + b"}")
        token = tokens.after(token)
    return b"".join(parts)


def plain_escapes(text: bytes, flags: i64) -> bytes:
    if b"\\" not in text:
        return text
    if flags & RAW:
        return text.replace(b"\\", b"\\" + MARK)
    return re.sub(BYTES_ESCAPE if flags & BYTES else ESCAPE, plain_escape, text)


def plain_escape(match: re.Match[bytes]) -> bytes:
    escape = match[0]
    if escape[1:2].isdigit():  # `"\1" "2"` is not `"\12"`
        return escape + MARK
    return escape[1:] if escape[1:] in b"'\"" else escape[:2] + escape[2:].lower()
