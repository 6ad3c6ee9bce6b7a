"""Ruff's `# fmt: off` and `# fmt: skip`, which work on whole statements only."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.prepare.statements import (
    end_of_part,
    indent_at,
    is_later_clause,
    is_layout,
    joins_inline_block,
    start_of_logical_line,
    starts_line,
)
from neaten.style.prepare.verbatim import VerbatimSpan
from neaten.style.spelling.comments import FMT_OFF, FMT_ON, FMT_SKIP
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import Tokens
from neaten.text.characters import LF
from neaten.text.columns import NONE
from neaten.text.searching import find_byte

SWITCHES: Final = {
    (b"fmt", b"off"): FMT_OFF,
    (b"fmt", b"on"): FMT_ON,
    (b"yapf", b"disable"): FMT_OFF,
    (b"yapf", b"enable"): FMT_ON,
}


def directive_in(comment: bytes) -> i64:
    """Only `# fmt: skip` may share its comment, as in `# noqa # fmt: skip`."""
    if b"fmt:" not in comment and b"yapf:" not in comment:
        return 0
    for part in comment.split(b"#"):
        if setting_in(part) == (b"fmt", b"skip"):
            return FMT_SKIP
    return SWITCHES.get(setting_in(comment[1:]), 0)


def setting_in(text: bytes) -> tuple[bytes, bytes]:
    tool, _, value = text.strip().partition(b":")
    return tool, value.lstrip()


@final
class Region:
    """From a `# fmt: off` to the `# fmt: on` in its block, or else to the block's end.

    Its lines stay as they are, but that they move with their block.
    """

    def __init__(self, start: i64, end: i64, indent: i64) -> None:
        self.start: Final = start
        self.end: Final = (
            end  # where the `# fmt: on` starts, or else the last line ends
        )
        self.indent: Final = indent  # the size of its block's in the source


@final
class StatementDirectives:
    """Each logical line that is kept becomes a span."""

    def __init__(self, tokens: Tokens, regions: list[Region]) -> None:
        """The regions that are switched off are added to `regions`."""
        self.tokens: Final = tokens
        self.spans: Final[list[VerbatimSpan]] = []
        self.regions: Final = regions
        # The first tokens of the lines around the gap last looked at.
        self.below: i64 = NONE
        self.above: i64 = NONE
        self.is_inline = False  # the line above is like `if x: y`

    def find_spans(self) -> list[VerbatimSpan]:
        tokens = self.tokens
        has_code = tokens.count > 1
        for comment in range(tokens.comment_start.count if has_code else 0):
            found = self.directive(comment)
            if not found & (FMT_OFF | FMT_SKIP):
                continue
            start = tokens.comment_start.values[comment]
            if self.regions and start < self.regions[-1].end:
                continue
            owner = tokens.comment_owner.values[comment]
            if tokens.kind(owner) == tk.NEWLINE:
                self.skip_line(owner)
            elif found == FMT_OFF and self.is_between_statements(comment):
                self.switch_off(comment, owner)
        return self.spans

    def directive(self, comment: i64) -> i64:
        tokens = self.tokens
        start = tokens.comment_start.values[comment]
        end = tokens.comment_end.values[comment]
        if find_byte(tokens.text, ord(":"), start, end) == end:
            return 0
        return directive_in(tokens.text[start:end])

    def is_between_statements(self, comment: i64) -> bool:
        """It is not before `else`, after a decorator, or indented below `if x: y`."""
        tokens = self.tokens
        token = tokens.comment_owner.values[comment]
        if not starts_line(tokens, token) or is_later_clause(tokens.kind(token)):
            return False
        if token == 0 or tokens.kind(token - 1) != tk.NEWLINE:
            return True
        if token != self.below:
            self.below = token
            self.above = start_of_logical_line(tokens, token - 1)
            self.is_inline = (
                tokens.kind(end_of_part(tokens, self.above)) == tk.BLOCK_COLON
            )
        if self.is_inline:
            start = tokens.comment_start.values[comment]
            return not joins_inline_block(tokens, self.above, start, token)
        return tokens.kind(self.above) != tk.DECORATOR_AT

    def skip_line(self, newline: i64) -> None:
        """The comment at the end of this line keeps it, but is itself tidied."""
        tokens = self.tokens
        first = start_of_logical_line(tokens, newline)
        last = newline - 1
        if first == last and tokens.kind(first) == tk.ELLIPSIS:
            return  # it may still join its header
        end = tokens.end(last)
        colon = end_of_part(tokens, first)
        if colon < last and tokens.kind(colon) == tk.BLOCK_COLON:
            if find_byte(tokens.text, LF, tokens.end(colon), end) < end:
                first = colon + 1  # a body of several lines leaves its header's line
        self.spans.append(VerbatimSpan(first, last, tokens.start(first), end, FMT_SKIP))

    def switch_off(self, comment: i64, token: i64) -> None:
        tokens = self.tokens
        start = tokens.comment_start.values[comment]
        is_last = is_layout(tokens.kind(token))
        indent = len(indent_at(tokens.text, start if is_last else tokens.start(token)))
        depth: i64 = 0
        while True:
            kind = tokens.kind(token)
            if depth == 0:
                end = self.switch_on(comment, token)
                if end == NONE and (kind == tk.DEDENT or kind == tk.END):
                    end = tokens.start(token) - 1
                if end != NONE:
                    self.regions.append(Region(start, end, indent))
                    return
            if is_layout(kind):
                depth += 1 if kind == tk.INDENT else -1
            else:
                token = self.keep_line(token)
            token += 1

    def switch_on(self, off: i64, token: i64) -> i64:
        """Where a `# fmt: on` starts between the comment `off` and `token`, or NONE."""
        owners = self.tokens.comment_owner
        for comment in range(max(owners.rank(token), off), owners.rank(token + 1)):
            if self.directive(comment) == FMT_ON and self.is_between_statements(
                comment
            ):
                return self.tokens.comment_start.values[comment]
        return NONE

    def keep_line(self, first: i64) -> i64:
        """Keep the logical line with any comment after it, and return its NEWLINE."""
        tokens = self.tokens
        newline = first
        while tokens.kind(newline) != tk.NEWLINE:
            newline += 1
        start = tokens.start(first)
        self.spans.append(
            VerbatimSpan(first, newline - 1, start, tokens.start(newline), FMT_SKIP)
        )
        return newline
