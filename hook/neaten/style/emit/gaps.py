"""What stands between lines of code: blank lines, comments and indentation."""

from abc import abstractmethod
from typing import Final

from mypy_extensions import i64

from neaten.style.emit.indentation import Indentation
from neaten.style.emit.pending_lines import PendingLine, keep_declaration_inert
from neaten.style.emit.printer import Printer
from neaten.style.line.gathering import Gatherer
from neaten.style.options import Options
from neaten.style.prepare.line_ranges import is_selected
from neaten.style.prepare.verbatim import OUT_OF_RANGE, VerbatimSpan
from neaten.style.spelling.comments import Comment
from neaten.text.characters import BACKSLASH, FORM_FEED, LF
from neaten.text.positions import LineTable, start_of_line
from neaten.text.searching import find_byte, skip_spaces


class Gaps:
    """Comment lines are held until the code below them settles their blank lines.

    The rules are in a subclass: `LineGaps` for Black's, and `BlockGaps` for Ruff's.
    """

    def __init__(
        self,
        gatherer: Gatherer,
        printer: Printer,
        indentation: Indentation,
        options: Options,
    ) -> None:
        tokens = gatherer.tokens
        self.tokens: Final = tokens
        self.gatherer: Final = gatherer
        self.printer: Final = printer
        self.indentation: Final = indentation
        self.ranges: Final = options.line_ranges
        self.lines: Final = LineTable(
            tokens.text[: tokens.size] if self.ranges else b""
        )
        self.pending: list[PendingLine] = []
        self.previous_end: i64 = 0  # of the last line seen, printed or pending
        self.has_form_feed = False  # among the blank lines last counted
        self.is_at_start = True

    @abstractmethod
    def is_docstring(self, first: i64, starts_block: bool) -> bool:
        """Is the statement at token `first` to be tidied as one?"""

    @abstractmethod
    def hold_comments(self, token: i64) -> None:
        """Take the comment lines before `token`."""

    @abstractmethod
    def begin_code(self, first: i64, last_kind: i64, is_docstring: bool) -> None:
        """Print all that precedes the line that starts at token `first`."""

    @abstractmethod
    def begin_verbatim(self, span: VerbatimSpan, last_kind: i64) -> bool:
        """The same for a gathered line that starts with `span`.

        False if the line itself is now held, and is not to be printed.
        """

    def finish(self) -> None:
        self.print_pending()
        self.printer.begin(self.tokens.size, 0, self.file_ending())

    def is_unselected(self, token: i64, comment: Comment) -> bool:
        """Are a comment, and the line at `token` below it, outside the line ranges?"""
        span = self.gatherer.upcoming_span()
        if span is None or span.first != token or span.reason != OUT_OF_RANGE:
            return False
        number = self.lines.line_of(comment.start)
        return not is_selected(self.ranges, number, number)

    def keep_comment(self, comment: Comment) -> bytes:
        """Leave its text alone. Returns a line break and its indent, or its block's."""
        comment.respelled = None
        line_break = self.indentation.line_break
        text = self.tokens.text
        own = text[start_of_line(text, comment.start) : comment.start]
        return line_break + own.removeprefix(line_break[1:])

    def count_blank_lines(self, start: i64, is_comment: bool) -> i64:
        """How many the source has between the last line and `start`."""
        text = self.tokens.text
        count: i64 = -1 if self.previous_end else 0
        self.has_form_feed = False
        position = self.previous_end - 1
        while (position := skip_spaces(text, position + 1)) < start:
            byte: i64 = text[position]
            if byte == LF:
                count += 1
            elif byte == FORM_FEED and count >= 0:
                line_end = find_byte(text, LF, position, start)
                if line_end < start and text[line_end - 1] != BACKSLASH:
                    self.has_form_feed = is_comment or text[start - 1] == LF
            elif byte == BACKSLASH and not is_comment and count < 0:
                return 0
        return max(count, 0)

    def begin(
        self, start: i64, blank_lines: i64, has_form_feed: bool, line_break: bytes
    ) -> None:
        """Print what precedes a line. `line_break` is one, with the line's indent."""
        if has_form_feed:
            blank_lines = max(blank_lines, 1)
            line_break = b"\f" + line_break
        if self.is_at_start:
            self.is_at_start = False
            line_break = (b"\n" * blank_lines + line_break)[1:]
            blank_lines = 0
        self.printer.begin(start, blank_lines, line_break)

    def print_pending(self) -> None:
        printer = self.printer
        if self.is_at_start:
            keep_declaration_inert(self.pending, self.tokens.text)
        for pending in self.pending:
            self.begin(
                pending.start,
                pending.blank_lines,
                pending.has_form_feed,
                pending.indent,
            )
            printer.position = pending.end
            if pending.comment is not None:
                if printer.position > pending.start:
                    printer.write(b"  ")
                printer.print_comment(pending.comment)
            printer.end(pending.end)
        self.pending.clear()

    def file_ending(self) -> bytes:
        """One line break, and any blank lines that are outside the line ranges."""
        tokens = self.tokens
        rest = tokens.text[self.printer.position : tokens.size]
        if self.ranges and not rest.strip():
            line = self.lines.line_of(self.printer.position)
            if not is_selected(self.ranges, line + 1, self.lines.line_count()):
                return rest[rest.find(b"\n") :]
        return b"\n" if tokens.size else b""
