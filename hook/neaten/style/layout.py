"""One pass over a parsed file, from its first line to its last."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.emit import blank_lines as role
from neaten.style.emit.blank_lines import BlankLines
from neaten.style.emit.indentation import Indentation
from neaten.style.emit.pending_lines import PendingLine, keep_declaration_inert
from neaten.style.emit.printer import Printer
from neaten.style.gates import style_of
from neaten.style.line.fitting import Fitter
from neaten.style.line.gathering import Gatherer
from neaten.style.line.items import Items
from neaten.style.line.lines import OUTSIDE, Line
from neaten.style.line.skimming import Skimmer
from neaten.style.options import Options
from neaten.style.prepare.directives import Directives
from neaten.style.prepare.line_ranges import add_unselected, is_selected
from neaten.style.prepare.parentheses import Parentheses
from neaten.style.prepare.token_flags import VERBATIM, TokenFlags
from neaten.style.prepare.verbatim import OUT_OF_RANGE, VerbatimSpan
from neaten.style.spelling.comments import FMT_ON, Comment
from neaten.style.split.splitter import Splitter
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import BYTES, prefix_flags
from neaten.syntax.tree import Tree
from neaten.text.characters import BACKSLASH, FORM_FEED, LF
from neaten.text.columns import NONE, Stack
from neaten.text.edits import Edit, merge_edits
from neaten.text.positions import LineTable
from neaten.text.searching import find_byte, skip_spaces


@final
class Layout:
    def __init__(
        self,
        tree: Tree,
        items: Items,
        options: Options,
        kept_indents: list[tuple[int, int]],
    ) -> None:
        """Statements that start in `kept_indents` keep the indentation they have."""
        tokens = tree.tokens
        self.tokens: Final = tokens
        self.style: Final = style_of(options)
        flags = TokenFlags(tokens.count)
        self.flags: Final = flags
        self.items: Final = items
        self.has_module_docstring: Final = options.module_docstring
        self.ranges = options.line_ranges
        self.lines = LineTable(tokens.text[: tokens.size] if self.ranges else b"")
        spans = Directives(tree).find_spans()
        if self.ranges:
            spans = add_unselected(tree, spans, self.ranges, self.lines)
        for span in spans:
            for token in range(span.first, span.last + 1):
                flags.add(token, VERBATIM)
        version: i64 = options.target_version or tree.minor_version
        self.version = version
        Parentheses(tree, flags, version, options).mark_all()

        self.gatherer: Final = Gatherer(tree, flags, spans, items, options)
        self.skimmer: Final = Skimmer(self.gatherer)
        self.fitter: Final = Fitter(options)
        self.splitter: Final = Splitter(items, self.fitter, tree, version, options)
        self.printer: Final = Printer(tokens.text, items, options.line_length)
        self.blank_lines: Final = BlankLines(tree, options)
        self.indentation: Final = Indentation(tokens, options, kept_indents)
        self.pending: list[PendingLine] = []
        self.previous_end: i64 = 0  # of the last line seen, printed or pending
        self.has_form_feed = False  # among the blank lines last counted
        self.is_at_start = True
        self.edited_starts: Final = Stack()
        self.edited_ends: Final = Stack()

    def keep_to(self, earlier: list[Edit]) -> None:
        """This text is an earlier pass's result, so what that left alone is settled."""
        if self.gatherer.spans:
            return
        shift: i64 = 0
        for edit in earlier:
            self.edited_starts.push(edit.start + shift)
            shift += edit.growth()
            self.edited_ends.push(edit.end + shift)
        self.edited_starts.push(self.tokens.size + 1)

    def edits(self) -> list[Edit]:
        tokens = self.tokens
        indentation = self.indentation
        may_be_docstring = self.has_module_docstring
        token: i64 = 0
        while True:
            if token == self.gatherer.commented_token:
                self.hold_comments(token)
            kind = tokens.kind(token)
            if kind == tk.END:
                break
            if not tk.ends_line(kind):
                following = self.logical_line(token, may_be_docstring)
                if (
                    tokens.kind(following - 1) == tk.BLOCK_COLON
                    and tokens.kind(following) != tk.NEWLINE
                ):
                    indentation.enter_inline_block()
                    may_be_docstring = self.ends_with_parameters()
                token = following
                continue
            if kind == tk.NEWLINE:
                indentation.end_line()
                may_be_docstring = False
            elif kind == tk.INDENT:
                indentation.enter_block(token)
                may_be_docstring = True
            elif kind == tk.DEDENT:
                indentation.leave_block()
            token += 1
        self.print_pending()
        self.printer.begin(tokens.size, 0, self.file_ending())
        return merge_edits(self.printer.causes.edits, self.gatherer.respeller.edits)

    def ends_with_parameters(self) -> bool:
        items = self.items
        if items.count < 5 or items.kind(items.count - 2) != tk.RPAR:
            return False
        name = items.partner(items.count - 2) - 1
        if items.kind(name) == tk.RSQB:
            name = items.partner(name) - 1
        return name > 0 and items.kind(name - 1) == tk.DEF

    def file_ending(self) -> bytes:
        """One line break, and any blank lines that are outside the line ranges."""
        tokens = self.tokens
        rest = tokens.text[self.printer.position : tokens.size]
        if self.ranges and not rest.strip():
            line = self.lines.line_of(self.printer.position)
            if not is_selected(self.ranges, line + 1, self.lines.line_count()):
                return rest[rest.find(b"\n") :]
        return b"\n" if tokens.size else b""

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

    # Comments and verbatim lines.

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
        """Black rebuilds the lines before a region of comments, and so must we."""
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
        span = self.gatherer.upcoming_span()
        if span is not None and span.first == token and span.reason == OUT_OF_RANGE:
            number = self.lines.line_of(comment.start)
            if not is_selected(self.ranges, number, number):
                line |= role.UNSELECTED
                comment.respelled = None
                own = self.tokens.text[self.lines.start_of(number) : comment.start]
                indent += own.removeprefix(indent[1:])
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

    # Code.

    def logical_line(self, first: i64, may_be_docstring: bool) -> i64:
        """Lay out the line that starts at token `first`; return the token after it."""
        tokens = self.tokens
        self.fitter.margin = self.indentation.margin
        is_docstring = may_be_docstring and self.is_lone_string(first)
        end = NONE
        following = self.pass_settled(first)
        if following != NONE:
            end = tokens.start(following)
        elif is_docstring:
            following = self.skimmer.skim_docstring(first, self.indentation.line_break)
        else:
            following = self.skimmer.skim(
                first, self.fitter.room(self.indentation.depth)
            )
        if following == NONE:
            return self.rebuild_line(first, is_docstring)
        last = tokens.kind(following - 1)
        line_role = role.DOCSTRING if is_docstring else self.role_of(first, last)
        self.begin_code(first, tokens.start(first), line_role)
        self.printer.position = self.previous_end = max(end, tokens.end(following - 1))
        return following

    def pass_settled(self, first: i64) -> i64:
        """If an earlier pass left the line alone, the token after it; else NONE."""
        if not self.edited_ends.count:
            return NONE
        line_start = self.tokens.start(first) - len(self.indentation.line_break)
        next_edit = self.edited_starts.values[self.edited_ends.rank(line_start)]
        return self.skimmer.pass_over(first, next_edit)

    def rebuild_line(self, first: i64, is_docstring: bool) -> i64:
        tokens = self.tokens
        items = self.items
        line_break = self.indentation.line_break
        is_verbatim = self.flags.has(first, VERBATIM)
        span = self.gatherer.upcoming_span() if is_verbatim else None
        indent = line_break[1:].decode() if is_docstring else None
        following = self.gatherer.gather(first, indent)
        if span is not None and items.count == 1:
            comment = items.comments[0] if items.comments else None
            pending = PendingLine(span.start, span.end, line_break, comment)
            self.hold(pending, self.verbatim_role(span), NONE)
        else:
            line = Line(items, 0, items.count, self.indentation.depth, OUTSIDE)
            line.stop_comment = items.comment_owners.count
            line_role = self.role_of(first, line.last_kind())
            if span is not None:
                self.begin_code(first, span.start, line_role & role.OPENS_BLOCK)
            else:
                line_role = role.DOCSTRING if is_docstring else line_role
                self.begin_code(first, tokens.start(first), line_role)
            self.print_code(line)
            self.printer.end(tokens.end(following - 1))
            self.previous_end = self.printer.position
        if self.gatherer.crosses_blocks:
            self.indentation.follow(first, following)
        return following

    def is_lone_string(self, token: i64) -> bool:
        tokens = self.tokens
        return (
            tokens.kind(token) in (tk.STRING, tk.COMPLEX_STRING)
            and tokens.kind(token + 1) in (tk.NEWLINE, tk.SEMICOLON)
            and not self.flags.has(token, VERBATIM)
            and not prefix_flags(tokens.text, tokens.start(token)) & BYTES
        )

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

    def verbatim_role(self, span: VerbatimSpan) -> i64:
        line: i64 = role.COMMENT | role.VERBATIM
        if self.tokens.kind(span.first) in (tk.IMPORT, tk.FROM, tk.LAZY):
            line |= role.VERBATIM_IMPORT
        elif self.tokens.kind(span.first) == tk.CLASS:
            line |= role.VERBATIM_CLASS
        return line | role.UNSELECTED if span.reason == OUT_OF_RANGE else line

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

    def begin_code(self, token: i64, start: i64, line_role: i64) -> None:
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

    def print_code(self, whole: Line) -> None:
        printer = self.printer
        if self.splitter.stays_whole(whole):
            printer.print_line(whole)
            return
        lines = self.splitter.split(whole)
        for index in range(lines.count):
            line = lines.at(index)
            if line.start:
                printer.break_line(
                    self.indentation.deeper(line.depth - whole.depth), line.reason
                )
            printer.print_line(line)
