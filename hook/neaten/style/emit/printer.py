"""Printing lines against the source: where the two differ, an edit is made."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.emit.causes import Causes
from neaten.style.line.items import Items
from neaten.style.line.lines import TOO_LONG, Line
from neaten.style.line.power_hugging import is_hugged
from neaten.style.spelling.comments import Comment
from neaten.syntax import token_kinds as tk
from neaten.text.characters import LF, SPACE
from neaten.text.columns import NONE
from neaten.text.searching import same_bytes


@final
class Printer:
    """Text that stays in place is matched, not copied: a clean file builds nothing."""

    def __init__(self, source: bytes, items: Items, line_length: i64) -> None:
        self.source: Final = source
        self.items: Final = items
        self.causes: Final = Causes(source, line_length)
        self.position: i64 = 0  # the source is accounted for up to here
        self.pending = b""  # what is to stand before the next text that stays
        self.reason: i64 = TOO_LONG  # for the line break in `pending`

    def source_matches(self, start: i64, end: i64, text: bytes) -> bool:
        size: i64 = len(text)
        return end - start == size and same_bytes(self.source, start, text, 0, size)

    def begin(self, start: i64, blank_lines: i64, gap: bytes) -> None:
        """Go on to the statement or comment at `start`, after blank lines and `gap`."""
        position = self.position
        blanks_end = position + blank_lines
        while position < blanks_end and self.source[position] == LF:
            position += 1
        if position < blanks_end or not self.source_matches(position, start, gap):
            self.causes.between_lines(self.position, start, b"\n" * blank_lines + gap)
        self.position = start

    def keep(self, start: i64, end: i64) -> None:
        if not self.source_matches(self.position, start, self.pending):
            self.causes.inside_statement(
                self.position, start, self.pending, self.reason
            )
        self.pending = b""
        self.position = end

    def write(self, text: bytes) -> None:
        self.pending = self.pending + text if len(self.pending) else text

    def break_line(self, gap: bytes, reason: i64) -> None:
        self.write(gap)
        self.reason = reason

    def end(self, end: i64) -> None:
        """Finish the statement whose code ends at `end`."""
        end = max(end, self.position)
        self.keep(end, end)
        self.causes.end_statement()

    def print_line(self, line: Line) -> None:
        items = self.items
        source = self.source
        hugged: i64 = NONE
        if line.start == line.stop and line.added_comma != NONE:
            self.write(b",")
        for item in range(line.start, line.stop):
            kind = items.kind(item)
            space = items.space(item)
            if kind == tk.POWER and items.powers.count and is_hugged(line, item):
                hugged = item + 1
            if (item == line.start and not line.keeps_space) or item <= hugged:
                space = 0
            start = items.start(item)
            if kind in (tk.OPTIONAL_LPAR, tk.OPTIONAL_RPAR) or items.is_added(item):
                self.print_added(kind, space)
            elif kind == tk.COMMENT:
                comment = items.own_line_comments[items.own_lines.rank(item)]
                assert comment is not None
                self.print_comment(comment)
            else:
                if kind == tk.VERBATIM and item > line.start:
                    self.write(source[self.position : start])
                self.print_text(start, items.end(item), space)
            if item == line.added_comma:
                self.write(b",")
        if line.has_comments():
            self.print_trailing_comments(line)

    def print_text(self, start: i64, end: i64, space: i64) -> None:
        """Print a span of the source that stays, after one space or none."""
        if (
            len(self.pending)
            or start - self.position != space
            or (space and self.source[start - 1] != SPACE)
        ):
            if space:
                self.write(b" ")
            self.keep(start, start)
        self.position = end

    def print_added(self, kind: i64, space: i64) -> None:
        if space:
            self.write(b" ")
        if kind != tk.OPTIONAL_LPAR and kind != tk.OPTIONAL_RPAR:
            self.write(b"(" if tk.is_opener(kind) else b")")

    def print_trailing_comments(self, line: Line) -> None:
        """Python sees `# type: ignore` only at a comment's start, so it goes first."""
        items = self.items
        gap = b"  " if line.start < line.stop else b""
        for turn in range(2):
            for index in range(line.first_comment, line.stop_comment):
                comment = items.comments[index]
                if comment.is_ignore != (turn == 0):
                    continue
                self.write(gap)
                if (
                    comment.start >= self.position
                    and items.comment_owners.values[index] < line.stop
                ):
                    self.print_comment(comment)
                else:
                    self.write(comment.text().encode())

    def print_comment(self, comment: Comment) -> None:
        """Print a comment that stays where it is."""
        self.keep(comment.start, comment.end)
        if comment.respelled is None:
            return
        text = comment.respelled.encode()
        if comment.original().startswith(comment.respelled):
            self.causes.drop_whitespace(comment.start + len(text), comment.end, b"")
        else:
            message = "write '# type: '" if comment.is_type else "put a space after '#'"
            self.causes.add(comment.start, comment.end, text, "comment", message)
