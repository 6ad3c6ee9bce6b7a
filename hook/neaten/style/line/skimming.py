"""Passing the lines that need no edit, without gathering them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from neaten.style.line.gathering import Gatherer
from neaten.style.line.spacing import ROW, SPACES
from neaten.style.spelling.strings import last_token_of_string
from neaten.syntax import token_kinds as tk
from neaten.text.characters import SPACE, TAB
from neaten.text.columns import NONE

UNSURE: Final = 2  # in place of a count of spaces: these neighbours need a closer look
# In Ruff's style, parentheses after these are never dropped.
KEEP_PARENTHESES: Final = [
    *range(tk.PLUS, tk.COMPARATOR + 1),
    *(tk.CALL_LPAR, tk.INDEX_LSQB, tk.LSQB, tk.KEYWORD_EQUAL),
    *(tk.AND, tk.OR, tk.NOT, tk.IN, tk.SECOND_WORD, tk.TERNARY),
]


def skimming_table(splits_by_groups: bool) -> vec[u8]:
    """The spaces between two kinds of token, where the two settle that alone.

    Black's style flags most other cases beforehand. Ruff's has no such pass.
    """
    table = bytearray(memoryview(SPACES))
    kinds = [tk.TRAILING_COMMA, tk.POWER]
    if splits_by_groups:
        kinds += [tk.LONE_COMMA, tk.SLICE_COLON, tk.LPAR]
    for kind in kinds:
        table[kind::ROW] = bytes([UNSURE]) * tk.COUNT
    if splits_by_groups:
        for previous in KEEP_PARENTHESES:
            table[previous * ROW + tk.LPAR] = SPACES[previous * ROW + tk.LPAR]
        for previous in range(tk.FSTRING_START, tk.COMPLEX_STRING + 1):
            for kind in range(tk.FSTRING_START, tk.COMPLEX_STRING + 1):
                table[previous * ROW + kind] = UNSURE
        table[tk.NUMBER * ROW + tk.DOT] = UNSURE
        table[tk.INNER_COMMA * ROW + tk.TARGET_IN] = UNSURE
    return vec[u8](table)


LINE_SPACES: Final = skimming_table(splits_by_groups=False)
GROUP_SPACES: Final = skimming_table(splits_by_groups=True)


@final
class Skimmer:
    """Each method returns the token after the line, or NONE: it must be gathered."""

    def __init__(self, gatherer: Gatherer) -> None:
        self.gatherer: Final = gatherer
        self.tokens: Final = gatherer.tokens
        self.flags: Final = gatherer.flags
        self.respeller: Final = gatherer.respeller
        self.spaces = GROUP_SPACES if gatherer.style.splits_by_groups else LINE_SPACES

    def skim(self, first: i64, room: i64) -> i64:
        """Pass a line that is on one source line, fits, and needs no edit."""
        tokens = self.tokens
        token = self.pass_tidy(tk.END, first, tokens.count)
        if token == NONE:
            return NONE
        if tokens.kind(token) == tk.BLOCK_COLON:
            if tokens.start(token) != tokens.end(token - 1) or self.flags.has_any(
                token
            ):
                return NONE
            if (
                tokens.kind(first) == tk.CLASS
                and tokens.kind(token - 2) == tk.CALL_LPAR
            ):
                return NONE  # `class A():`
            token += 1
        start = tokens.start(first)
        end = tokens.end(token - 1)
        if end - start > room or tokens.kind(token) != tk.NEWLINE:
            return NONE
        if self.gatherer.commented_token <= token or self.opens_stub(token):
            return NONE
        return token if self.gatherer.is_narrow(start, end) else NONE

    def skim_item(self, first: i64, stop: i64) -> i64:
        """Pass an item of a bracket that is on one source line and needs no edit."""
        tokens = self.tokens
        if not self.gatherer.is_narrow(tokens.start(first), tokens.end(stop - 1)):
            return NONE
        return self.pass_tidy(tk.CALL_LPAR, first, stop)

    def pass_tidy(self, previous: i64, token: i64, stop: i64) -> i64:
        """Go on to `stop` or the line's end, if nothing on the way needs an edit."""
        tokens = self.tokens
        text = tokens.text
        flags = self.flags
        spaces = self.spaces
        position = tokens.start(token)
        while token < stop:
            kind = tokens.kind(token)
            if tk.ends_line(kind):
                break
            space = i64(spaces[previous * ROW + kind])
            if tokens.start(token) != position + space:
                return NONE
            if (text[position] == SPACE) != space:  # a tab, a line break, or UNSURE
                return NONE
            position = tokens.end(token)
            if flags.has_any(token) and not flags.changes_nothing(token):
                return NONE
            if tk.NUMBER <= kind <= tk.COMPLEX_STRING:
                if not self.respeller.is_plain(token, kind):
                    return NONE
                token = last_token_of_string(tokens, token)
                position = tokens.end(token)
            previous = kind
            token += 1
        return token

    def skim_docstring(self, token: i64, line_break: bytes) -> i64:
        tokens = self.tokens
        if (
            tokens.kind(token + 1) != tk.NEWLINE
            or self.gatherer.commented_token <= token + 1
        ):
            return NONE
        indent: i64 = len(line_break) - 1
        if TAB in line_break or not self.respeller.is_plain_docstring(token, indent):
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
        return tokens.kind(newline - 1) == tk.BLOCK_COLON and tokens.kind(
            newline + 2
        ) in (tk.ELLIPSIS, tk.LPAR)
