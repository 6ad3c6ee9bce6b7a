"""The edits inside single tokens: numbers, strings and docstrings."""

from typing import final

from mypy_extensions import i64

from neaten.style.docstrings import has_continued_line, tidy_docstring
from neaten.style.edits import Cause, Edit
from neaten.style.numbers import respell_number
from neaten.style.options import Options
from neaten.style.strings import (
    field_text,
    last_token_of_string,
    recased_string,
    requote,
    split_string,
)
from neaten.syntax import token_kinds as tk
from neaten.syntax.characters import is_digit
from neaten.syntax.tokens import Tokens


@final
class Respeller:
    """Each method returns the token's new text, or None if it has nothing to say."""

    def __init__(self, tokens: Tokens, options: Options) -> None:
        self.tokens = tokens
        self.line_length: i64 = options.line_length
        self.keeps_quotes = options.quote_style == "preserve"
        self.quote = b"'" if options.quote_style == "single" else b'"'
        self.edits: list[Edit] = []

    def number(self, token: i64) -> bytes | None:
        tokens = self.tokens
        position = tokens.start[token]
        while is_digit(tokens.text[position]):
            position += 1
        if position == tokens.end[token]:
            return None
        old = tokens.text_of(token)
        new = respell_number(old)
        if new != old:
            self.record(token, new, "number", f"write this number as {new[:40].decode()}")
        return new

    def string(self, token: i64) -> bytes | None:
        tokens = self.tokens
        if tokens.kind[token] == tk.STRING and tokens.text[tokens.start[token]] == self.quote[0]:
            return None  # no prefix and no escapes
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

    def explain_string(self, token: i64, recased: bytes, requoted: bytes, new: bytes) -> None:
        """Name the most visible of the steps that changed the string."""
        tokens = self.tokens
        old = tokens.text[tokens.start[token] : tokens.end[last_token_of_string(tokens, token)]]
        if new == old:
            return
        old_prefix, old_quote, _ = split_string(old)
        prefix, quote, _ = split_string(requoted)
        if quote != old_quote:
            name = "double" if quote.startswith(b'"') else "single"
            is_preferred = quote.startswith(self.quote) or len(quote) == 3
            message = f"prefer {name} quotes" if is_preferred else f"{name} quotes need fewer escapes"
            self.record(token, new, "quotes", message)
        elif new != requoted:
            self.record(token, new, "docstring", "tidy this docstring's whitespace")
        elif prefix != old_prefix:
            message = f"write this prefix as {prefix.decode()}" if prefix else "drop the u prefix"
            self.record(token, new, "string-prefix", message)
        elif requoted != recased:
            self.record(token, new, "quotes", "these quotes need no backslash")
        else:
            self.record(token, new, "escape-case", "hex escapes take lower case, names upper")

    def record(self, token: i64, text: bytes, code: str, message: str) -> None:
        start = self.tokens.start[token]
        end = self.tokens.end[last_token_of_string(self.tokens, token)]
        self.edits.append(Edit(start, end, text, Cause(code, message, start, end)))
