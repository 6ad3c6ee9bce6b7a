"""Passing the lines that need no edit, without gathering them."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.line.gathering import Gatherer
from neaten.style.line.spacing import spaces_between
from neaten.style.spelling.docstrings import is_tidy
from neaten.style.spelling.strings import last_token_of_string
from neaten.syntax import token_kinds as tk
from neaten.text.characters import SPACE, TAB
from neaten.text.columns import NONE
from neaten.text.searching import is_ascii


@final
class Skimmer:
    """Each method returns the token after the line, or NONE: it must be gathered."""

    def __init__(self, gatherer: Gatherer) -> None:
        self.gatherer: Final = gatherer
        self.tokens: Final = gatherer.tokens
        self.flags: Final = gatherer.flags
        self.respeller: Final = gatherer.respeller

    def skim(self, token: i64, room: i64) -> i64:
        """Pass a line that is on one source line, fits, and needs no edit."""
        tokens = self.tokens
        text = tokens.text
        flags = self.flags
        previous = tk.END
        position = line_start = tokens.start(token)
        while True:
            kind = tokens.kind(token)
            if kind < tk.BLOCK_COLON or previous == tk.BLOCK_COLON:
                break
            space = spaces_between(previous, kind)
            if tokens.start(token) != position + space:
                return NONE
            if (text[position] == SPACE) != space:  # a tab or a line break
                return NONE
            position = tokens.end(token)
            if flags.has_any(token) and not flags.changes_nothing(token):
                return NONE
            if tk.NUMBER <= kind <= tk.COMPLEX_STRING:
                if not self.respeller.is_plain(token, kind):
                    return NONE
                token = last_token_of_string(tokens, token)
                position = tokens.end(token)
            elif kind == tk.TRAILING_COMMA or kind == tk.POWER:
                return NONE
            previous = kind
            token += 1
        if position - line_start > room or kind != tk.NEWLINE:
            return NONE
        if self.gatherer.commented_token <= token or self.opens_stub(token):
            return NONE
        is_narrow = self.gatherer.is_ascii or is_ascii(text, line_start, position)
        return token if is_narrow else NONE

    def skim_docstring(self, token: i64, line_break: bytes) -> i64:
        tokens = self.tokens
        if (
            tokens.kind(token + 1) != tk.NEWLINE
            or self.gatherer.commented_token <= token + 1
        ):
            return NONE
        start = tokens.start(token)
        end = tokens.end(token)
        indent: i64 = len(line_break) - 1
        limit = self.respeller.line_length
        if TAB in line_break or not is_tidy(tokens.text, start, end, indent, limit):
            return NONE
        return token + 1

    def pass_over(self, token: i64, limit: i64) -> i64:
        """Pass a line that ends before `limit`, as `skim` does but without a look."""
        tokens = self.tokens
        while not tk.ends_line(tokens.kind(token)):
            token += 1
        if tokens.kind(token) == tk.BLOCK_COLON:
            token += 1
        if (
            tokens.kind(token) != tk.NEWLINE
            or tokens.end(token) >= limit
            or self.opens_stub(token)
        ):
            return NONE
        self.gatherer.pass_comments(tokens.start(token))
        return token

    def opens_stub(self, newline: i64) -> bool:
        tokens = self.tokens
        return (
            tokens.kind(newline - 1) == tk.BLOCK_COLON
            and tokens.kind(newline + 2) == tk.ELLIPSIS
        )
