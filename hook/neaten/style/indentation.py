"""The indentation of the line being laid out."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.options import Options
from neaten.syntax import token_kinds as tk
from neaten.syntax.positions import start_of_line
from neaten.syntax.tokens import Tokens


@final
class Indentation:
    def __init__(
        self, tokens: Tokens, options: Options, kept: list[tuple[int, int]]
    ) -> None:
        """Blocks that open within a span of `kept` stay indented as they are."""
        self.tokens: Final = tokens
        self.kept = kept
        self.next_kept = 0
        self.width: i64 = options.indent_width
        self.unit = (
            b"\t" if options.indent_style == "tab" else b" " * options.indent_width
        )
        self.regular = [b"\n"]  # a line break and the indent, for each depth
        self.outer: list[bytes] = []  # the same, for each block around the current one
        self.line_break = b"\n"  # and for the current one
        self.depth: i64 = 0
        self.is_inline = False  # in a block that follows its colon
        self.is_regular = True
        self.margin: i64 = 0  # columns more than its depth would give

    def deeper(self, extra: i64) -> bytes:
        """A line break, and the indent `extra` levels below the current block."""
        if not self.is_regular:
            return self.line_break + self.unit * extra
        depth = self.depth + extra
        while depth >= len(self.regular):
            self.regular.append(self.regular[-1] + self.unit)
        return self.regular[depth]

    def enter_block(self, indent: i64) -> None:
        line_break = self.deeper(1)
        start = self.tokens.start[indent + 1]
        if len(self.kept) and self.is_kept(start):
            text = self.tokens.text
            line_break = (
                b"\n" + text[start_of_line(text, start) : start].rpartition(b"\f")[2]
            )
        self.outer.append(self.line_break)
        self.move(line_break)

    def is_kept(self, position: i64) -> bool:
        while (
            self.next_kept + 1 < len(self.kept)
            and self.kept[self.next_kept][1] <= position
        ):
            self.next_kept += 1
        low, high = self.kept[self.next_kept]
        return low <= position < high

    def enter_inline_block(self) -> None:
        line_break = self.deeper(1)
        self.outer.append(self.line_break)
        self.move(line_break)
        self.is_inline = True

    def leave_block(self) -> None:
        self.move(self.outer.pop())

    def end_line(self) -> None:
        if self.is_inline:
            self.is_inline = False
            self.leave_block()

    def follow(self, first: i64, stop: i64) -> None:
        """Take note of the blocks that open and close inside one printed line."""
        for token in range(first, stop):
            if self.tokens.kind[token] == tk.INDENT:
                self.enter_block(token)
            elif self.tokens.kind[token] == tk.DEDENT:
                self.leave_block()

    def move(self, line_break: bytes) -> None:
        self.line_break = line_break
        self.depth = len(self.outer)
        if len(self.kept):
            self.is_regular = line_break == b"\n" + self.unit * self.depth
            self.margin = (
                len(line_break[1:].expandtabs(self.width)) - self.depth * self.width
            )
