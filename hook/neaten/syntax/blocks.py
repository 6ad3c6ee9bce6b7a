"""Turning indentation into the tokens that open and close blocks."""

from typing import Final, final

from mypy_extensions import i64

from neaten.syntax import token_kinds as tk
from neaten.syntax.limits import MAX_INDENTS
from neaten.syntax.tokens import Tokens
from neaten.text.characters import (
    FORM_FEED,
)
from neaten.text.columns import Stack
from neaten.text.positions import start_of_line

MIXED: Final = "tabs and spaces are mixed inconsistently"


@final
class Blocks:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens: Final = tokens
        # Each open block's indent: with tabs to eight columns, and with tabs as one.
        self.indents: Final = Stack()
        self.narrow_indents: Final = Stack()
        self.indents.push(0)
        self.narrow_indents.push(0)

    def follow(
        self, indent: i64, narrow: i64, start: i64, first_comment: i64, position: i64
    ) -> None:
        """A line's code is at `position`. Its gap and comments begin at `start`."""
        current = self.indents.top()
        if indent > current:
            self.indent(indent, narrow, start, first_comment, position)
        elif indent < current:
            self.dedent(indent, start, first_comment, position)
        if narrow != self.narrow_indents.top():
            raise self.tokens.error(position, MIXED)

    def indent(
        self, indent: i64, narrow: i64, start: i64, first_comment: i64, position: i64
    ) -> None:
        if self.indents.count > MAX_INDENTS:
            message = f"more than {MAX_INDENTS} levels of indentation"
            raise self.tokens.error(position, message, "limit")
        if narrow <= self.narrow_indents.top():
            raise self.tokens.error(position, MIXED)
        self.indents.push(indent)
        self.narrow_indents.push(narrow)
        self.tokens.add(tk.INDENT, start, start)
        self.give_comments_to_next_token(first_comment)

    def dedent(self, indent: i64, start: i64, comment: i64, position: i64) -> None:
        tokens = self.tokens
        while indent < self.indents.top():
            self.indents.pop()
            block_indent = self.narrow_indents.pop()
            while comment < tokens.comment_start.count:
                if self.comment_indent(comment) < block_indent:
                    break
                tokens.comment_owner.values[comment] = tokens.count
                start = tokens.comment_end.values[comment] + 1
                comment += 1
            tokens.add(tk.DEDENT, start, start)
        self.give_comments_to_next_token(comment)
        if indent != self.indents.top():
            raise tokens.error(position, "this indentation matches no outer block")

    def comment_indent(self, comment: i64) -> i64:
        text = self.tokens.text
        start = self.tokens.comment_start.values[comment]
        indent: i64 = 0
        for position in range(start_of_line(text, start), start):
            indent = 0 if text[position] == FORM_FEED else indent + 1
        return indent

    def give_comments_to_next_token(self, first_comment: i64) -> None:
        owners = self.tokens.comment_owner
        for comment in range(first_comment, owners.count):
            owners.values[comment] = self.tokens.count
