"""The gaps between lines in Black's style, where each line has a role."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.emit import blank_lines as role
from neaten.style.emit.blank_lines import BlankLines
from neaten.style.emit.gaps import Gaps
from neaten.style.emit.indentation import Indentation
from neaten.style.emit.pending_lines import PendingLine
from neaten.style.emit.printer import Printer
from neaten.style.line.gathering import Gatherer
from neaten.style.options import Options
from neaten.style.prepare.token_flags import VERBATIM
from neaten.style.prepare.verbatim import OUT_OF_RANGE, VerbatimSpan
from neaten.style.spelling.comments import FMT_ON, Comment
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import BYTES, prefix_flags
from neaten.text.columns import NONE


@final
class LineGaps(Gaps):
    def __init__(
        self,
        gatherer: Gatherer,
        printer: Printer,
        indentation: Indentation,
        options: Options,
    ) -> None:
        super().__init__(gatherer, printer, indentation, options)
        self.blank_lines: Final = BlankLines(gatherer.tree, options)
        self.version: Final[i64] = options.target_version or gatherer.tree.minor_version

    def is_docstring(self, first: i64, starts_block: bool) -> bool:
        tokens = self.tokens
        return (
            starts_block
            and tk.is_whole_string(tokens.kind(first))
            and tokens.kind(first + 1) in (tk.NEWLINE, tk.SEMICOLON)
            and not self.gatherer.flags.has(first, VERBATIM)
            and not prefix_flags(tokens.text, tokens.start(first)) & BYTES
        )

    def hold_comments(self, token: i64) -> None:
        comments: list[Comment] = []
        regions = 0
        while (comment := self.gatherer.take_comment(token)) is not None:
            if comment.is_region:
                self.hold_region(token, comments, comment, regions)
                comments = []
                regions += 1
            else:
                comments.append(comment)
        for comment in comments:
            self.hold_comment(token, comment, NONE)

    def hold_region(
        self, token: i64, before: list[Comment], region: Comment, index: int
    ) -> None:
        """`region` is all comments, from a `# fmt: off` to a `# fmt: on`.

        Black loses count of the blank lines around the comments `before` one. These
        are the counts that it arrives at. `index` says which region of the gap it is.
        """
        if len(before) == 1 and before[0].text() == "# fmt: on":
            gap = self.tokens.text[before[0].end : region.start]
            self.hold_comment(token, region, gap.count(b"\n"))
            return
        is_in_with = (
            index == 1 and self.tokens.kind(token) == tk.WITH and self.version >= 9
        )
        found: i64 = 1 if is_in_with else 0
        for comment in before:
            self.hold_comment(token, comment, found)
            found = NONE
        self.hold_comment(token, region, 0 if before else NONE)

    def hold_comment(self, token: i64, comment: Comment, found: i64) -> None:
        """`found` overrides the count of blank lines before it, unless it is NONE."""
        line: i64 = role.COMMENT | (
            role.SWITCHES_ON if comment.directives & FMT_ON else 0
        )
        indent = self.indentation.line_break
        if self.is_unselected(token, comment):
            line |= role.UNSELECTED
            indent = self.keep_comment(comment)
        self.hold(
            PendingLine(comment.start, comment.start, indent, comment), line, found
        )

    def hold(self, pending: PendingLine, line: i64, found: i64) -> None:
        depth = self.indentation.depth
        counted = self.count_blank_lines(pending.start, pending.end == pending.start)
        pending.has_form_feed = self.has_form_feed and not depth
        pending.blank_lines = self.blank_lines.before(
            line,
            NONE,
            depth,
            counted if found == NONE else found,
            pending.has_form_feed,
        )
        self.previous_end = (
            pending.end if pending.comment is None else pending.comment.end
        )
        self.pending.append(pending)

    def verbatim_role(self, span: VerbatimSpan) -> i64:
        line: i64 = role.COMMENT | role.VERBATIM
        if self.tokens.kind(span.first) in (tk.IMPORT, tk.FROM, tk.LAZY):
            line |= role.VERBATIM_IMPORT
        elif self.tokens.kind(span.first) == tk.CLASS:
            line |= role.VERBATIM_CLASS
        return line | role.UNSELECTED if span.reason == OUT_OF_RANGE else line

    def begin_code(self, first: i64, last_kind: i64, is_docstring: bool) -> None:
        line_role = role.DOCSTRING if is_docstring else self.role_of(first, last_kind)
        self.begin_line(first, self.tokens.start(first), line_role)

    def begin_verbatim(self, span: VerbatimSpan, last_kind: i64) -> bool:
        """A line that is all verbatim counts as a comment."""
        items = self.gatherer.items
        if items.count > 1:
            line_role = self.role_of(span.first, last_kind) & role.OPENS_BLOCK
            self.begin_line(span.first, span.start, line_role)
            return True
        comment = items.comments[0] if items.comments else None
        pending = PendingLine(
            span.start, span.end, self.indentation.line_break, comment
        )
        self.hold(pending, self.verbatim_role(span), NONE)
        return False

    def begin_line(self, token: i64, start: i64, line_role: i64) -> None:
        blank_lines = self.blank_lines
        depth = self.indentation.depth
        found = self.count_blank_lines(start, False)
        if found and self.is_stub_body(token):
            found = 0
        has_form_feed = self.has_form_feed and not depth
        count = blank_lines.before(line_role, token, depth, found, has_form_feed)
        if len(self.pending):
            if blank_lines.moved_comment != NONE:
                self.pending[blank_lines.moved_comment].blank_lines = (
                    blank_lines.comment_lines
                )
            self.print_pending()
        self.begin(start, count, has_form_feed, self.indentation.line_break)

    def is_stub_body(self, token: i64) -> bool:
        """A definition's lone `...`, kept off its header by the comment there."""
        tokens = self.tokens
        return (
            tokens.kind(token) == tk.ELLIPSIS
            and token > 0
            and tokens.kind(token - 1) == tk.INDENT
            and tokens.kind(token + 2) == tk.DEDENT
            and self.blank_lines.previous & (role.DEF | role.CLASS) != 0
            and not self.tokens.has_comments(token + 2, token + 2)
        )

    def role_of(self, token: i64, last: i64) -> i64:
        """The line starts at `token`, and ends in a token of kind `last`."""
        first = self.tokens.kind(token)
        result = role.OPENS_BLOCK if last == tk.BLOCK_COLON else role.PLAIN
        if first == tk.NAME:
            return result
        if first == tk.ASYNC and self.tokens.kind(token + 1) == tk.DEF:
            first = tk.DEF
        if first == tk.DEF or first == tk.CLASS:
            result |= role.CLASS if first == tk.CLASS else role.DEF
            return result | role.STUB if last == tk.ELLIPSIS else result
        if first in (tk.IF, tk.FOR, tk.WHILE, tk.TRY, tk.WITH, tk.MATCH):
            return result | role.STARTS_COMPOUND
        if first in (tk.IMPORT, tk.FROM, tk.LAZY):
            return role.IMPORT
        return role.DECORATOR if first == tk.DECORATOR_AT else result
