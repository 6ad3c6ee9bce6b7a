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
        self.blocks = [b"\n"]  # the same, for each block that is open
        self.is_inline = False  # in a block that follows its colon
        self.is_regular = True
        self.margin: i64 = 0  # columns more than its depth would give

    def depth(self) -> i64:
        return len(self.blocks) - 1

    def line_break(self, extra: i64) -> bytes:
        """A line break, and the indent `extra` levels below the current block."""
        if not self.is_regular:
            return self.blocks[-1] + self.unit * extra
        depth = self.depth() + extra
        while len(self.regular) <= depth:
            self.regular.append(self.regular[-1] + self.unit)
        return self.regular[depth]

    def enter_block(self, indent: i64) -> None:
        line_break = self.line_break(1)
        if self.kept:
            text = self.tokens.text
            start = self.tokens.start[indent + 1]
            while (
                len(self.kept) > self.next_kept + 1
                and self.kept[self.next_kept][1] <= start
            ):
                self.next_kept += 1
            low, high = self.kept[self.next_kept]
            if low <= start < high:
                line_break = (
                    b"\n"
                    + text[start_of_line(text, start) : start].rpartition(b"\f")[2]
                )
        self.blocks.append(line_break)
        self.measure()

    def enter_inline_block(self) -> None:
        self.blocks.append(self.line_break(1))
        self.is_inline = True

    def leave_block(self) -> None:
        self.blocks.pop()
        self.measure()

    def end_line(self) -> None:
        if self.is_inline:
            self.is_inline = False
            self.blocks.pop()

    def follow(self, first: i64, stop: i64) -> None:
        """Take note of the blocks that open and close inside one printed line."""
        for token in range(first, stop):
            if self.tokens.kind[token] == tk.INDENT:
                self.enter_block(token)
            elif self.tokens.kind[token] == tk.DEDENT:
                self.leave_block()

    def measure(self) -> None:
        if self.kept:
            self.is_regular = self.blocks[-1] == b"\n" + self.unit * self.depth()
            columns = len(self.blocks[-1][1:].expandtabs(self.width))
            self.margin = columns - self.depth() * self.width
