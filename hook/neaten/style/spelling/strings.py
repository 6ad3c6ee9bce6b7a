"""The spelling of strings: prefix, quotes and the case of escapes."""

import re
from typing import Final

from mypy_extensions import i64

from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import (
    BYTES,
    RAW,
    first_quote,
    prefix_flags,
    quote_size,
)
from neaten.syntax.tokens import Tokens
from neaten.text.characters import BACKSLASH, LF
from neaten.text.searching import find_byte

BYTES_ESCAPE: Final = rb"\\(?:\\|x..)"
TEXT_ESCAPE: Final = rb"\\(?:\\|x..|u....|U........|N\{[^}]*\})"


def split_string(string: bytes) -> tuple[bytes, bytes, bytes]:
    """The prefix, the quote and the body."""
    opening = first_quote(string, 0)
    size: i64 = 1
    if len(string) - opening > 2:
        size = quote_size(string, opening)
    body = opening + size
    return string[:opening], string[opening:body], string[body : len(string) - size]


def recase_escape(match: re.Match[bytes]) -> bytes:
    escape = match[0]
    return escape[:2] + (
        escape[2:].upper() if escape[1] == ord("N") else escape[2:].lower()
    )


def recase_escapes(text: bytes, flags: i64) -> bytes:
    """Hex digits go to lower case, and characters' names to upper."""
    if flags & RAW or BACKSLASH not in text:
        return text
    if not (b"\\x" in text or b"\\u" in text or b"\\U" in text or b"\\N" in text):
        return text
    return re.sub(BYTES_ESCAPE if flags & BYTES else TEXT_ESCAPE, recase_escape, text)


def recased_string(tokens: Tokens, first: i64) -> bytes:
    """The text of the string that starts at token `first`, with escapes recased."""
    text = tokens.text
    position = tokens.start(first)
    flags = prefix_flags(text, position)
    if tokens.kind(first) != tk.FSTRING_START:
        return recase_escapes(tokens.text_of(first), flags)
    last = tokens.partner(first)
    whole = text[position : tokens.end(last)]
    if b"\\" not in whole:
        return whole
    parts: list[bytes] = []
    token = first + 1
    level: i64 = 0
    while token < last:
        kind = tokens.kind(token)
        recased: bytes | None = None
        start = tokens.start(token)
        if kind == tk.FIELD_LBRACE and is_recorded_field(tokens, token):
            token = tokens.partner(token)  # Python keeps this field's source as a value
        elif tk.is_bracket(kind):
            level += 1 if tk.is_opener(kind) else -1
        elif kind == tk.FSTRING_TEXT and level == 0:
            recased = recase_escapes(tokens.text_of(token), flags)
        elif tk.is_string(kind):
            recased = recased_string(tokens, token)
            token = last_token_of_string(tokens, token)
        if recased is not None:
            parts += [text[position:start], recased]
            position = tokens.end(token)
        token += 1
    return b"".join(parts) + text[position : tokens.end(last)]


def last_token_of_string(tokens: Tokens, first: i64) -> i64:
    return tokens.partner(first) if tokens.kind(first) == tk.FSTRING_START else first


def end_of_field_code(tokens: Tokens, opener: i64) -> i64:
    """The field's `!`, the `:` before its format spec, or else its `}`."""
    token = opener + 1
    while tokens.kind(token) not in (tk.BANG, tk.COLON, tk.RBRACE):
        token = tokens.after(token)
    return token


def is_recorded_field(tokens: Tokens, opener: i64) -> bool:
    """Is its source part of the value, as in `f"{x = }"` and in any t-string?"""
    if tokens.template_fields.has_any(opener, opener + 1):
        return True
    return tokens.kind(end_of_field_code(tokens, opener) - 1) == tk.EQUAL


def has_broken_field(tokens: Tokens, fstring: i64) -> bool:
    """Is there a line break between the braces of one of its fields?"""
    token = fstring + 1
    while token < tokens.partner(fstring):
        if tokens.kind(token) == tk.FIELD_LBRACE:
            end = tokens.end(tokens.partner(token))
            if find_byte(tokens.text, LF, tokens.start(token), end) < end:
                return True
        token = tokens.after(token)
    return False


def field_text(tokens: Tokens, first: i64) -> bytes:
    """All the replacement fields of a string, end to end."""
    if tokens.kind(first) != tk.FSTRING_START:
        return b""
    fields: list[bytes] = []
    token = first
    while token < tokens.partner(first):
        if tokens.kind(token) == tk.FIELD_LBRACE:
            start = tokens.start(token)
            token = tokens.partner(token)
            fields.append(tokens.text[start : tokens.end(token)])
        token += 1
    return b"".join(fields)


def respell_prefix(prefix: bytes) -> bytes:
    """No `u`; `r` first. `R` keeps its case, since highlighters tell it from `r`."""
    if not len(prefix):
        return prefix
    if len(prefix) == 2 and prefix[:1] not in b"rR":
        prefix = prefix[1:] + prefix[:1]
    return prefix.replace(b"F", b"f").replace(b"B", b"b").strip(b"uU")


def unescape(body: bytes, quote: bytes) -> bytes:
    if BACKSLASH not in body or b"\\" + quote not in body:
        return body

    def bare(run: re.Match[bytes]) -> bytes:
        # Before triple quotes, dropping a backslash makes the one before it needless.
        before, last, after = run[0].rpartition(quote)
        return before.replace(b"\\", b"") + last + after

    runs = rb"(?:\\?" + quote[:1] + b")+"
    return b"\\\\".join([re.sub(runs, bare, part) for part in body.split(b"\\\\")])


def without_escapes(body: bytes) -> bytes:
    return body.replace(b"\\\\", b"__").replace(b'\\"', b"__").replace(b"\\'", b"__")


def requote(string: bytes, preferred: bytes, fields: bytes) -> bytes:
    """Use the preferred quote unless that takes more backslashes than the other.

    `fields` is the code inside the string, where nothing can be escaped.
    """
    if string.startswith(b'"""') or string.startswith(b'r"""'):
        return string
    prefix, quote, body = split_string(string)
    prefix = respell_prefix(prefix)
    if len(quote) == 3:
        preferred = b'"""'
        if quote == preferred:
            return prefix + quote + body + quote
    other = preferred if quote != preferred else b"'" if quote == b'"' else b'"'
    is_raw = ord("r") in prefix or ord("R") in prefix
    if not is_raw:
        body = unescape(body, other)
    new_body = body if is_raw else unescape(body, quote)
    if is_raw:
        can_switch = other not in without_escapes(body)
    else:
        can_switch = other not in fields
        if other[0] in new_body:
            new_body = new_body.replace(other, b"\\" + other)
    if len(other) == 3 and without_escapes(new_body).endswith(b'"'):
        new_body = new_body[:-1] + b'\\"'
    saved = len(body) - len(new_body)
    if can_switch and (saved > 0 or (saved == 0 and other == preferred)):
        return prefix + other + new_body + other
    return prefix + quote + body + quote
