"""The edits inside single tokens: numbers, strings and docstrings."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.options import Options
from neaten.style.spelling.docstrings import has_continued_line, tidy_docstring
from neaten.style.spelling.numbers import respell_number
from neaten.style.spelling.strings import (
    field_text,
    last_token_of_string,
    recased_string,
    requote,
    split_string,
)
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import first_quote, quote_size
from neaten.syntax.tokens import Tokens
from neaten.text.characters import BACKSLASH, DOUBLE_QUOTE, LF, is_digit
from neaten.text.edits import Cause, Edit

RESPELLED_ESCAPES: Final = b"'\"xuUN"


@final
class Respeller:
    """Records the edits, and returns each token's text; None for a plain one."""

    def __init__(self, tokens: Tokens, options: Options) -> None:
        self.tokens: Final = tokens
        self.line_length: i64 = options.line_length
        self.keeps_quotes = options.quote_style == "preserve"
        self.quote = b"'" if options.quote_style == "single" else b'"'
        self.quote_byte: i64 = self.quote[0]
        self.edits: list[Edit] = []

    def is_plain(self, token: i64, kind: i64) -> bool:
        if kind == tk.NUMBER:
            return self.is_plain_number(token)
        return self.is_plain_string(token)

    def is_plain_number(self, token: i64) -> bool:
        """Digits, perhaps with a point or a small `e` between them."""
        text = self.tokens.text
        for position in range(self.tokens.start(token), self.tokens.end(token)):
            byte: i64 = text[position]
            if byte == ord("."):
                is_first = position == self.tokens.start(token)
                if is_first or not is_digit(text[position + 1]):
                    return False
            elif not is_digit(byte) and byte != ord("e") and byte != ord("-"):
                return False
        return True

    def is_plain_string(self, token: i64) -> bool:
        """On one line, with the usual prefix and quotes, and no escape to respell."""
        text = self.tokens.text
        start = self.tokens.start(token)
        byte: i64 = text[start]
        if byte == ord("f") or byte == ord("r") or byte == ord("b"):
            byte = text[start + 1]
        if byte != self.quote_byte or (
            byte != DOUBLE_QUOTE and quote_size(text, first_quote(text, start)) == 3
        ):
            return False
        if self.tokens.kind(token) == tk.STRING:
            return True
        end = self.tokens.end(last_token_of_string(self.tokens, token))
        for position in range(start, end):
            byte = text[position]
            if byte == LF or (
                byte == BACKSLASH and text[position + 1] in RESPELLED_ESCAPES
            ):
                return False
        return True

    def number(self, token: i64) -> bytes | None:
        if self.is_plain_number(token):
            return None
        old = self.tokens.text_of(token)
        new = respell_number(old)
        if new != old:
            self.record(
                token, new, "number", f"write this number as {new[:40].decode()}"
            )
        return new

    def string(self, token: i64) -> bytes | None:
        if self.is_plain_string(token):
            return None
        tokens = self.tokens
        recased = new = recased_string(tokens, token)
        if not self.keeps_quotes:
            fields = field_text(tokens, token)
            if b"\\" not in fields:
                new = requote(recased, self.quote, fields)
        self.explain_string(token, recased, new, new)
        return new

    def docstring(self, token: i64, indent: str) -> bytes:
        recased = requoted = recased_string(self.tokens, token)
        if not self.keeps_quotes:
            requoted = requote(recased, b'"', b"")
        new = requoted
        if not has_continued_line(new):
            new = tidy_docstring(new, indent, self.line_length)
            if new != requoted and not self.keeps_quotes:
                new = requote(new, b'"', b"")
        self.explain_string(token, recased, requoted, new)
        return new

    def explain_string(
        self, token: i64, recased: bytes, requoted: bytes, new: bytes
    ) -> None:
        """Name the most visible of the steps that changed the string."""
        tokens = self.tokens
        old = tokens.text[
            tokens.start(token) : tokens.end(last_token_of_string(tokens, token))
        ]
        if new == old:
            return
        old_opening = first_quote(old, 0)
        opening = first_quote(requoted, 0)
        quote: i64 = requoted[opening]
        if quote != old[old_opening]:
            is_double = quote == DOUBLE_QUOTE
            message = "prefer double quotes" if is_double else "prefer single quotes"
            if quote != self.quote_byte and len(split_string(requoted)[1]) == 1:
                message = (
                    f"{'double' if is_double else 'single'} quotes need fewer escapes"
                )
            self.record(token, new, "quotes", message)
        elif new != requoted:
            self.record(token, new, "docstring", "tidy this docstring's whitespace")
        elif requoted[:opening] != old[:old_opening]:
            prefix = requoted[:opening].decode()
            message = (
                f"write this prefix as {prefix}" if prefix else "drop the u prefix"
            )
            self.record(token, new, "string-prefix", message)
        elif requoted != recased:
            self.record(token, new, "quotes", "these quotes need no backslash")
        else:
            self.record(
                token, new, "escape-case", "hex escapes take lower case, names upper"
            )

    def record(self, token: i64, text: bytes, code: str, message: str) -> None:
        start = self.tokens.start(token)
        end = self.tokens.end(last_token_of_string(self.tokens, token))
        self.edits.append(Edit(start, end, text, Cause(code, message, start, end)))
