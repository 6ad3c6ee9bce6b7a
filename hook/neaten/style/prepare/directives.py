"""Finding the spans that Black's `# fmt: off` and `# fmt: skip` keep.

A region takes what follows its `# fmt: off` on the same level, be it statements,
clauses, decorators or a bracket's items. It ends at a `# fmt: on` on that level, or
with the level.
"""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.prepare.statements import (
    is_layout,
    start_of_logical_line,
    starts_line,
)
from neaten.style.prepare.verbatim import VerbatimSpan, add_span
from neaten.style.spelling.comments import FMT_OFF, FMT_ON, FMT_SKIP, directives_in
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.characters import LF
from neaten.text.columns import NONE
from neaten.text.positions import start_of_line
from neaten.text.searching import find_byte


@final
class Directives:
    def __init__(self, tree: Tree) -> None:
        self.tree: Final = tree
        self.tokens: Final = tree.tokens
        self.spans: list[VerbatimSpan] = []

    def find_spans(self) -> list[VerbatimSpan]:
        tokens = self.tokens
        for comment in range(tokens.comment_start.count):
            found = self.directives(comment)
            if not found & (FMT_OFF | FMT_SKIP):
                continue
            if self.spans and tokens.comment_start.values[comment] < self.spans[-1].end:
                continue
            owner = tokens.comment_owner.values[comment]
            if self.tree.is_in_field(self.tree.smallest_around(owner)):
                continue
            if found & FMT_SKIP:
                if self.follows_code(comment, owner):
                    self.skip_line(comment, owner)
            elif not self.is_trailing(comment) and not tk.is_closer(tokens.kind(owner)):
                self.switch_off(comment, owner)
        return self.spans

    def directives(self, comment: i64) -> i64:
        """Most comments have no colon, and are not decoded."""
        tokens = self.tokens
        end = tokens.comment_end.values[comment]
        if (
            find_byte(tokens.text, ord(":"), tokens.comment_start.values[comment], end)
            == end
        ):
            return 0
        return directives_in(tokens.comment_text(comment).decode())

    def is_trailing(self, comment: i64) -> bool:
        text = self.tokens.text
        start = self.tokens.comment_start.values[comment]
        return bool(text[start_of_line(text, start) : start].strip())

    def follows_code(self, comment: i64, owner: i64) -> bool:
        """Is there code for this `# fmt: skip` to keep?

        Inside brackets, one on a line of its own keeps the line above it.
        """
        is_first_in_gap = comment == self.tokens.comment_owner.rank(owner)
        if starts_line(self.tokens, owner) or not is_first_in_gap:
            return False
        return (
            self.is_trailing(comment)
            or not self.spans
            or self.spans[-1].last < owner - 1
        )

    def comments_before(self, token: i64) -> range:
        owners = self.tokens.comment_owner
        return range(owners.rank(token), owners.rank(token + 1))

    def is_on(self, token: i64) -> bool:
        """Is the last directive before the token `# fmt: on`?"""
        is_on = False
        for comment in self.comments_before(token):
            found = self.directives(comment)
            if found & (FMT_ON | FMT_OFF):
                is_on = found & FMT_ON != 0
        return is_on

    def last_in_code(self, token: i64) -> i64:
        """Go back over line ends, indents and dedents."""
        while is_layout(self.tokens.kind(token)):
            token -= 1
        return token

    # Regions that are switched off.

    def switch_off(self, comment: i64, token: i64) -> None:
        tokens = self.tokens
        start = tokens.comment_start.values[comment]
        if is_layout(tokens.kind(token)) or self.is_on(token):
            # No code follows in the region, so only comments are kept.
            for later in range(comment + 1, tokens.comment_owner.rank(token + 1)):
                if self.directives(later) & FMT_ON:
                    end = tokens.comment_end.values[later]
                    add_span(
                        self.spans, VerbatimSpan(token, token - 1, start, end, FMT_OFF)
                    )
                    break
            return
        if starts_line(self.tokens, token):
            last = self.last_of_statements(token)
            end = self.end_of_statements(last)
        else:
            last = self.last_of_expressions(token)
            end = self.end_of_expressions(last)
        if last >= token:
            last = self.last_in_code(last)
            add_span(self.spans, VerbatimSpan(token, last, start, end, FMT_OFF))

    def last_of_statements(self, token: i64) -> i64:
        """The last token of a region that starts with the line at `token`.

        If that line is a decorator or an `else`, the region takes only more of those.
        """
        tree = self.tree
        node = tree.smallest_around(token)
        while tree.first(node) == token and tree.kind(node) != nk.MODULE:
            parent = tree.parent(node)
            if tree.first(parent) != token or tree.kind(parent) == nk.MODULE:
                break
            node = parent
        if tree.first(node) != token or tree.kind(node) == nk.EXCEPT:
            statement = tree.parent(node) if tree.first(node) == token else node
            return self.last_of_parts(statement, token, is_whole=False)
        last = token - 1
        is_decorator = tree.kind(node) == nk.DECORATOR
        while node != NONE and is_decorator == (tree.kind(node) == nk.DECORATOR):
            if self.is_on(tree.first(node)):
                break
            last = tree.last(node)
            if nk.is_compound(tree.kind(node)) or tree.kind(node) == nk.CASE:
                if self.has_part_on(node):
                    return self.last_of_parts(node, tree.first(node), is_whole=True)
            else:
                if self.tokens.kind(last + 1) == tk.SEMICOLON:
                    last += 1
                if self.tokens.kind(last + 1) == tk.NEWLINE:
                    if self.is_on(last + 1):
                        break
                    last += 1
            node = tree.next_sibling(node)
        return last

    def has_part_on(self, statement: i64) -> bool:
        """Does a `# fmt: on` end the region inside this compound statement?

        One does before a later clause, below the decorators, or on a header's line.
        """
        tree = self.tree
        for child in tree.children(statement):
            kind = tree.kind(child)
            if kind == nk.BLOCK:
                after = tree.last(child) + 1
                if self.is_on(tree.first(child)) or (
                    after <= tree.last(statement) and self.is_on(after)
                ):
                    return True
            elif kind in (nk.FUNCTION, nk.CLASS, nk.CASE):
                if self.is_on(tree.first(child)):
                    return True
        return False

    def last_of_parts(self, statement: i64, token: i64, is_whole: bool) -> i64:
        """The region's last token, if it ends among the statement's clauses.

        With `is_whole` it began above the statement, and a block is kept wholly or not
        at all. Otherwise it began at a later clause, and can end between the
        statements of a block.
        """
        tree = self.tree
        for child in tree.children(statement):
            first = tree.first(child)
            if first < token:
                continue
            if tree.kind(child) == nk.BLOCK:
                for inner in tree.children(child):
                    if self.is_on(first) or self.is_on(tree.first(inner)):
                        is_later = tree.kind_before(inner) in (tk.NEWLINE, tk.DEDENT)
                        return (
                            tree.first(inner if is_later and not is_whole else child)
                            - 1
                        )
                if self.is_on(tree.last(child) + 1):
                    return tree.last(child)
            elif first > token and self.is_on(first):
                if tree.kind_before(child) == tk.NEWLINE:
                    return self.last_in_code(first - 1) + 1
                return first - 1
        return tree.last(statement)

    def end_of_statements(self, last: i64) -> i64:
        """Where it ends. With no `# fmt: on`, it takes in a file's last comments."""
        tokens = self.tokens
        if not is_layout(tokens.kind(last)):
            return tokens.end(last)
        rest = last + 1
        while tokens.kind(rest) == tk.DEDENT:
            rest += 1
        if tokens.kind(rest) != tk.END:
            return tokens.end(last) - 1
        owners = tokens.comment_owner
        for comment in range(owners.rank(last + 1), owners.count):
            if self.directives(comment) & FMT_ON:
                return tokens.end(last) - 1
        return tokens.size - 1

    def last_of_expressions(self, token: i64) -> i64:
        """The last token of a region that starts inside brackets, at `token`.

        It runs to the end of the list, the operation or the chain that it is in.
        """
        tree = self.tree
        tokens = self.tokens
        node = tree.smallest_around(token)
        while tree.first(node) == token:
            node = tree.parent(node)
        while nk.is_trailer(tree.kind(node)):
            parent = tree.parent(node)
            is_chain = nk.is_trailer(tree.kind(parent)) or tree.kind(parent) == nk.POWER
            if not is_chain or tree.first(parent) != tree.first(node):
                break
            node = parent
        first = token
        while token <= tree.last(node) and not tk.is_closer(tokens.kind(token)):
            if token > first and self.is_on(token):
                break
            kind = tokens.kind(token)
            if tk.is_opener(kind) or kind == tk.FSTRING_START:
                token = tokens.partner(token)
                if self.is_on(token):
                    return token
            token += 1
        return token - 1

    def end_of_expressions(self, last: i64) -> i64:
        """Comments up to `# fmt: on` or the closing bracket are kept as well."""
        tokens = self.tokens
        end = tokens.end(last)
        for comment in self.comments_before(last + 1):
            if self.directives(comment) & FMT_ON:
                return end
            end = tokens.comment_end.values[comment]
        return end if tk.is_closer(tokens.kind(last + 1)) else tokens.end(last)

    # Lines that are skipped.

    def skip_line(self, comment: i64, token: i64) -> None:
        """Keep the comment's line, and all of any bracket or operand that it cuts.

        After `x = [  # fmt: skip`, for one, the whole list stays as it is.
        """
        tree = self.tree
        tokens = self.tokens
        last = first = token - 1
        before = tokens.kind(last)
        if before == tk.BLOCK_COLON:
            first = start_of_logical_line(tokens, last)
        elif before in (tk.LPAR, tk.LSQB, tk.LBRACE):
            last = tokens.partner(first)
        elif tk.is_closer(tokens.kind(token)):
            first = min(first, tokens.partner(token) + 1)
        elif tokens.kind(token) not in (tk.DOT, tk.CALL_LPAR, tk.INDEX_LSQB):
            operand = tree.largest_ending_at(last)
            if operand != NONE:
                first = tree.first(operand)
        first = self.start_of_physical_line(first)
        directive = tokens.comment_text(comment).rstrip()
        end = tokens.comment_start.values[comment] + len(directive)
        if self.leaves_bracket_open(first, last) or self.opens_import(token - 1):
            statement = tree.smallest_around(token - 1)
            while tree.kind(tree.parent(statement)) not in (nk.BLOCK, nk.MODULE):
                statement = tree.parent(statement)
            first = start_of_logical_line(tokens, tree.first(statement))
            last = tree.last(statement)
            while not is_layout(tokens.kind(last)):
                last += 1
            end = tokens.end(last) - 1
            last = self.last_in_code(last)
        elif last >= token:
            # The rest of a block that follows its colon cannot move to a new line.
            if tokens.has_kind(tk.BLOCK_COLON, first, last):
                while tokens.kind(last + 1) != tk.NEWLINE:
                    last += 1
            end = tokens.end(last)
        add_span(
            self.spans, VerbatimSpan(first, last, tokens.start(first), end, FMT_SKIP)
        )

    def start_of_physical_line(self, token: i64) -> i64:
        """Its first token. A bracket that closes on the line is taken whole."""
        tokens = self.tokens
        while True:
            if tk.is_closer(tokens.kind(token)) or tokens.kind(token) == tk.FSTRING_END:
                token = tokens.partner(token)
            gap = tokens.text[tokens.gap_start(token) : tokens.start(token)]
            if starts_line(self.tokens, token) or LF in gap.replace(b"\\\n", b""):
                return token
            token -= 1

    def leaves_bracket_open(self, first: i64, last: i64) -> bool:
        for token in range(first, last + 1):
            if (
                tk.is_opener(self.tokens.kind(token))
                and self.tokens.partner(token) > last
            ):
                return True
        return False

    def opens_import(self, token: i64) -> bool:
        """Is it the parenthesis of `from a import (`?"""
        tokens = self.tokens
        return (
            tokens.kind(token) == tk.LPAR
            and token > 0
            and tokens.kind(token - 1) == tk.IMPORT
        )
