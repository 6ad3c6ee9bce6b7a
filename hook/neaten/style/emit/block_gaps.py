"""The gaps between lines in Ruff's style, and the regions where they are kept."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.emit.gaps import Gaps
from neaten.style.emit.indentation import Indentation
from neaten.style.emit.pending_lines import PendingLine
from neaten.style.emit.printer import Printer
from neaten.style.emit.statement_spacing import StatementSpacing
from neaten.style.line.gathering import Gatherer
from neaten.style.options import Options
from neaten.style.prepare.statement_directives import Region
from neaten.style.prepare.statements import (
    after_decorators,
    docstring_end,
    end_of_part,
    holds_docstring,
    joins_inline_block,
)
from neaten.style.prepare.token_flags import VERBATIM
from neaten.style.prepare.verbatim import OUT_OF_RANGE, VerbatimSpan
from neaten.style.spelling.comments import Comment
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE


@final
class BlockGaps(Gaps):
    def __init__(
        self,
        gatherer: Gatherer,
        printer: Printer,
        indentation: Indentation,
        options: Options,
        regions: list[Region],
    ) -> None:
        super().__init__(gatherer, printer, indentation, options)
        self.module_docstring: Final = options.module_docstring
        self.spacing: Final = StatementSpacing(
            self.tokens, options.pyi, options.module_docstring
        )
        self.regions: Final = regions[::-1]  # those not yet left, the next one last
        self.region_break = b"\n"  # a line break, and the indent of that one's block
        # The held comments whose blank lines no rule may change, with their counts.
        self.fixed: list[tuple[PendingLine, int]] = []

    def is_docstring(self, first: i64, starts_block: bool) -> bool:
        """One in several parts, or with a comment inside, is laid out as code is."""
        tokens = self.tokens
        if self.indentation.depth <= self.spacing.depth:
            return False
        if not holds_docstring(tokens, first, self.module_docstring):
            return False
        last = docstring_end(tokens, first)
        strings = 0
        for token in range(first, last + 1):
            strings += tk.is_string(tokens.kind(token))
        return (
            strings == 1
            and (first == last or not tokens.has_comments(first + 1, last))
            and not self.gatherer.flags.has(first, VERBATIM)
        )

    def hold_comments(self, token: i64) -> None:
        indentation = self.indentation
        while (comment := self.gatherer.take_comment(token)) is not None:
            start = comment.start
            if self.tokens.kind(token) == tk.NEWLINE:
                self.print_after_semicolon(comment)
                self.previous_end = comment.end
                continue
            extra = 1 if self.is_in_inline_block(start, token) else 0
            pending = PendingLine(start, start, indentation.deeper(extra), comment)
            pending.depth = indentation.depth + extra
            pending.blank_lines = self.count_blank_lines(start, False)
            kept = self.kept_gap(start)
            if kept is not None:
                pending.indent = kept
                self.fixed.append((pending, 0))
                if start < self.regions[-1].end:
                    comment.respelled = None
            elif self.is_unselected(token, comment):
                pending.indent = self.keep_comment(comment)
                self.fixed.append((pending, pending.blank_lines))
            self.previous_end = comment.end
            self.pending.append(pending)

    def is_in_inline_block(self, comment: i64, token: i64) -> bool:
        depth = self.indentation.depth
        if self.spacing.depth != depth + 1:
            return False
        if len(self.pending) and self.pending[-1].depth <= depth:
            return False
        latest = self.spacing.latest
        return latest[depth + 1].is_inline and joins_inline_block(
            self.tokens, latest[depth].first, comment, token
        )

    def print_after_semicolon(self, comment: Comment) -> None:
        """`x;  # why` loses its semicolon, and keeps its comment."""
        printer = self.printer
        message = "drop this semicolon"
        printer.causes.add(
            printer.position, comment.start, b"  ", "one-statement", message
        )
        printer.position = comment.start
        printer.print_comment(comment)
        printer.end(comment.end)

    def kept_gap(self, start: i64) -> bytes | None:
        """In a region: the gap before the line at `start`, moved with its block."""
        regions = self.regions
        while len(regions) and regions[-1].end < start:
            regions.pop()
        if not len(regions) or start < regions[-1].start:
            return None
        region = regions[-1]
        if start == region.start:
            self.region_break = self.indentation.line_break
            return None
        text = self.tokens.text
        lines = text[self.previous_end : start].split(b"\n")[1:]
        gap = b"".join(
            [
                self.region_break + line[region.indent :] if len(line) else b"\n"
                for line in lines[:-1]
            ]
        )
        return gap + self.region_break + lines[-1].rpartition(b"\f")[2][region.indent :]

    def begin_code(self, first: i64, last_kind: i64, is_docstring: bool) -> None:
        start = self.tokens.start(first)
        count = self.settle(first, self.count_blank_lines(start, False))
        self.begin(start, count, False, self.indentation.line_break)

    def begin_verbatim(self, span: VerbatimSpan, last_kind: i64) -> bool:
        found = self.count_blank_lines(span.start, False)
        kept = self.kept_gap(span.start)
        is_first = self.indentation.depth > self.spacing.depth
        if is_first and span.reason != OUT_OF_RANGE:
            # A function may start with a blank line, but not before a kept statement.
            end = end_of_part(self.tokens, after_decorators(self.tokens, span.first))
            if kept is not None or self.tokens.kind(end) != tk.BLOCK_COLON:
                if len(self.pending):
                    self.pending[0].blank_lines = 0
                else:
                    found = 0
        count = self.settle(span.first, found)
        if kept is not None:
            self.begin(span.start, 0, False, kept)
        else:
            count = found if span.reason == OUT_OF_RANGE else count
            self.begin(span.start, count, False, self.indentation.line_break)
        return True

    def settle(self, first: i64, found: i64) -> i64:
        """Print the comments above a line, and return the blank lines below them."""
        count = self.spacing.before(first, self.indentation.depth, found, self.pending)
        if len(self.pending):
            self.print_comments()
        return count

    def print_comments(self) -> None:
        for pending, count in self.fixed:
            pending.blank_lines = count
        self.fixed.clear()
        self.print_pending()

    def finish(self) -> None:
        self.spacing.at_end(self.pending)
        has_only_comments = self.spacing.depth == NONE and len(self.pending) > 0
        self.print_comments()
        count: i64 = 0
        if has_only_comments and not self.ranges:
            count = self.spacing.capped(
                self.count_blank_lines(self.tokens.size, False), 0
            )
        self.printer.begin(self.tokens.size, count, self.file_ending())
