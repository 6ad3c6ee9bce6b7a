"""The indentation of the line being laid out."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.options import Options
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import Tokens
from neaten.text.positions import start_of_line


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
        self.line_breaks = [b"\n"]  # a line break and the indent, for each depth
        self.line_break = b"\n"  # that of the current block
        self.depth: i64 = 0
        self.is_inline = False  # in a block that follows its colon
        self.margin: i64 = 0  # columns more than its depth would give

    def deeper(self, extra: i64) -> bytes:
        """A line break, and the indent `extra` levels below the current block."""
        depth = self.depth + extra
        while depth >= len(self.line_breaks):
            self.line_breaks.append(self.line_breaks[-1] + self.unit)
        return self.line_breaks[depth]

    def enter_block(self, indent: i64) -> None:
        start = self.tokens.start(indent + 1)
        if len(self.kept) and self.is_kept(start):
            text = self.tokens.text
            own = text[start_of_line(text, start) : start].rpartition(b"\f")[2]
            self.line_breaks[self.depth + 1 :] = [b"\n" + own]
        self.move(1)

    def is_kept(self, position: i64) -> bool:
        while (
            self.next_kept + 1 < len(self.kept)
            and self.kept[self.next_kept][1] <= position
        ):
            self.next_kept += 1
        low, high = self.kept[self.next_kept]
        return low <= position < high

    def enter_inline_block(self) -> None:
        self.move(1)
        self.is_inline = True

    def leave_block(self) -> None:
        if len(self.kept):
            del self.line_breaks[self.depth :]
        self.move(-1)

    def end_line(self) -> None:
        if self.is_inline:
            self.is_inline = False
            self.leave_block()

    def follow(self, first: i64, stop: i64) -> None:
        """Take note of the blocks that open and close inside one printed line."""
        for token in range(first, stop):
            if self.tokens.kind(token) == tk.INDENT:
                self.enter_block(token)
            elif self.tokens.kind(token) == tk.DEDENT:
                self.leave_block()

    def move(self, step: i64) -> None:
        self.line_break = self.deeper(step)
        self.depth += step
        if len(self.kept):
            columns = len(self.line_break[1:].expandtabs(self.width))
            self.margin = columns - self.depth * self.width
