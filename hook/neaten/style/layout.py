"""One pass over a parsed file, from its first line to its last."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from neaten.style.emit.block_gaps import BlockGaps
from neaten.style.emit.gaps import Gaps
from neaten.style.emit.indentation import Indentation
from neaten.style.emit.line_gaps import LineGaps
from neaten.style.emit.printer import Printer
from neaten.style.gates import style_of
from neaten.style.line.fitting import Fitter
from neaten.style.line.gathering import Gatherer
from neaten.style.line.items import Items
from neaten.style.line.lines import OUTSIDE, Line
from neaten.style.line.skimming import Skimmer
from neaten.style.options import Options
from neaten.style.prepare.directives import Directives
from neaten.style.prepare.line_ranges import add_unselected
from neaten.style.prepare.parentheses import Parentheses
from neaten.style.prepare.statement_directives import Region, StatementDirectives
from neaten.style.prepare.token_flags import VERBATIM, TokenFlags
from neaten.style.split.splitter import Splitter
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE, Stack
from neaten.text.edits import Edit, merge_edits

if TYPE_CHECKING:
    from neaten.style.split.groups.splitter import GroupSplitter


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
        regions: list[Region] = []
        if self.style.has_statement_directives:
            spans = StatementDirectives(tokens, regions).find_spans()
        else:
            spans = Directives(tree).find_spans()
        if options.line_ranges:
            spans = add_unselected(tree, spans, options.line_ranges)
        for span in spans:
            for token in range(span.first, span.last + 1):
                flags.add(token, VERBATIM)
        version: i64 = options.target_version or tree.minor_version
        if not self.style.splits_by_groups:
            Parentheses(tree, flags, version, options).mark_all()

        self.gatherer: Final = Gatherer(tree, flags, spans, items, options)
        self.skimmer: Final = Skimmer(self.gatherer)
        self.fitter: Final = Fitter(options)
        self.splitter: Final = Splitter(items, self.fitter, tree, version, options)
        self.printer: Final = Printer(tokens.text, items, options.line_length)
        self.indentation: Final = Indentation(tokens, options, kept_indents)
        self.gaps: Final[Gaps] = (
            BlockGaps(self.gatherer, self.printer, self.indentation, options, regions)
            if self.style.spaces_by_statements
            else LineGaps(self.gatherer, self.printer, self.indentation, options)
        )
        self.options: Final = options
        self.group_splitter: GroupSplitter | None = None  # made on first use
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
                self.gaps.hold_comments(token)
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
        self.gaps.finish()
        return merge_edits(self.printer.causes.edits, self.gatherer.respeller.edits)

    def ends_with_parameters(self) -> bool:
        items = self.items
        if items.count < 5 or items.kind(items.count - 2) != tk.RPAR:
            return False
        name = items.partner(items.count - 2) - 1
        if items.kind(name) == tk.RSQB:
            name = items.partner(name) - 1
        return name > 0 and items.kind(name - 1) == tk.DEF

    def logical_line(self, first: i64, may_be_docstring: bool) -> i64:
        """Lay out the line that starts at token `first`; return the token after it."""
        tokens = self.tokens
        self.fitter.margin = self.indentation.margin
        is_docstring = self.gaps.is_docstring(first, may_be_docstring)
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
            is_whole = is_docstring or self.flags.has(first, VERBATIM)
            if self.style.splits_by_groups and not is_whole:
                return self.split_by_groups(first)
            return self.rebuild_line(first, is_docstring)
        self.gaps.begin_code(first, tokens.kind(following - 1), is_docstring)
        end = max(end, tokens.end(following - 1))
        self.printer.position = self.gaps.previous_end = end
        return following

    def pass_settled(self, first: i64) -> i64:
        """If an earlier pass left the line alone, the token after it; else NONE."""
        if not self.edited_ends.count:
            return NONE
        line_start = self.tokens.start(first) - len(self.indentation.line_break)
        next_edit = self.edited_starts.values[self.edited_ends.rank(line_start)]
        return self.skimmer.pass_over(first, next_edit)

    def split_by_groups(self, first: i64) -> i64:
        splitter = self.group_splitter
        if splitter is None:
            # Black's style does not pay for this import.
            from neaten.style.split.groups.splitter import GroupSplitter

            splitter = self.group_splitter = GroupSplitter(
                self.skimmer, self.printer, self.indentation, self.options
            )
        following = splitter.write(first, self.fitter.room(self.indentation.depth))
        self.gaps.begin_code(first, self.tokens.kind(following - 1), False)
        self.begin_statement(first, following)
        splitter.print()
        self.end_statement(following)
        if self.gatherer.crosses_blocks:
            self.indentation.follow(first, following)
        return following

    def begin_statement(self, first: i64, following: i64) -> None:
        tokens = self.tokens
        end = tokens.end(following - 1)
        self.printer.causes.begin_statement(tokens.start(first), end)

    def end_statement(self, following: i64) -> None:
        self.printer.end(self.tokens.end(following - 1))
        self.gaps.previous_end = self.printer.position

    def rebuild_line(self, first: i64, is_docstring: bool) -> i64:
        items = self.items
        line_break = self.indentation.line_break
        is_verbatim = self.flags.has(first, VERBATIM)
        span = self.gatherer.upcoming_span() if is_verbatim else None
        indent = line_break[1:].decode() if is_docstring else None
        following = self.gatherer.gather(first, indent)
        line = Line(items, 0, items.count, self.indentation.depth, OUTSIDE)
        line.stop_comment = items.comment_owners.count
        if span is None:
            self.gaps.begin_code(first, line.last_kind(), is_docstring)
        if span is None or self.gaps.begin_verbatim(span, line.last_kind()):
            self.begin_statement(first, following)
            self.print_code(line)
            self.end_statement(following)
        if self.gatherer.crosses_blocks:
            self.indentation.follow(first, following)
        return following

    def print_code(self, whole: Line) -> None:
        printer = self.printer
        if self.style.splits_by_groups or self.splitter.stays_whole(whole):
            printer.print_line(whole)
            return
        lines = self.splitter.split(whole)
        for index in range(lines.count):
            line = lines.at(index)
            if line.start:
                reason = line.reason
                if reason >= 0:  # the item that is a magic trailing comma
                    reason = self.items.start(reason)
                gap = self.indentation.deeper(line.depth - whole.depth)
                printer.break_line(gap, reason)
            printer.print_line(line)
