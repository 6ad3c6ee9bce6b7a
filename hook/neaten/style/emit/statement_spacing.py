"""Ruff's blank lines, which follow from the statements of a block, not from lines."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from neaten.style.emit.pending_lines import PendingLine
from neaten.style.prepare.statements import (
    after_decorators,
    end_of_part,
    holds_docstring,
    is_definition,
    is_later_clause,
    keyword_of,
    lone_ellipsis,
)
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import Tokens
from neaten.text.columns import NONE


def is_import(kind: i64) -> bool:
    return kind == tk.IMPORT or kind == tk.FROM or kind == tk.LAZY


def starts_definition(kind: i64) -> bool:
    return is_definition(kind) or kind == tk.DECORATOR_AT


@final
@mypyc_attr(acyclic=True)
class Statement:
    """The latest one in a block, or its latest clause or decorator."""

    def __init__(self) -> None:
        self.first: i64 = NONE
        self.kind: i64 = tk.END
        self.is_decorated = False
        self.is_docstring = False
        self.is_inline = False  # its block is on the line of the header
        self.has_trailer = False  # a comment on a line below it that belongs to it


@final
class StatementSpacing:
    """A comment line either leads the statement below it or trails the one above:

    x = 1
    # This trails `x`, since a blank line parts it from what follows.

    # This leads `f`, so the blank lines that `f` wants go above it.
    def f(): ...
    """

    def __init__(self, tokens: Tokens, is_stub_file: bool, has_docstring: bool) -> None:
        self.tokens: Final = tokens
        self.is_stub_file: Final = is_stub_file
        self.has_docstring: Final = has_docstring  # the module may have one
        self.latest: Final = [Statement()]  # for each depth
        self.depth: i64 = NONE  # of the last line of code

    def before(
        self, token: i64, depth: i64, found: i64, comments: list[PendingLine]
    ) -> i64:
        """How many blank lines precede the line at `token`. The source has `found`.

        Each of the `comments` above it comes with the count that the source has, and
        is given its own.
        """
        kind = keyword_of(self.tokens, token)
        is_first = depth > self.depth
        while depth >= len(self.latest):
            self.latest.append(Statement())
        statement = self.latest[depth]
        is_decorated = not is_first and statement.kind == tk.DECORATOR_AT
        is_docstring = is_first and holds_docstring(
            self.tokens, token, self.has_docstring
        )
        lead: i64 = 0  # the first comment that leads this line
        if len(comments) and not is_first and not is_decorated:
            lead = self.place_trailers(comments, kind, depth, found)
        is_led = lead < len(comments)
        above = comments[lead].blank_lines if is_led else found
        if is_first:
            statement.is_inline = depth > 0 and self.tokens.kind(token - 1) != tk.INDENT
            above = self.at_block_start(kind, depth, above, is_led, is_docstring)
        elif is_decorated:
            above = min(above, 1) if is_led and kind != tk.DECORATOR_AT else 0
        elif is_later_clause(kind):
            above = self.before_clause(depth, above)
        else:
            first_found = comments[0].blank_lines if len(comments) else found
            above = self.between(token, kind, depth, above, is_led, first_found)
        statement.first = token
        statement.kind = kind
        statement.is_decorated = is_decorated
        statement.is_docstring = is_docstring
        statement.has_trailer = False
        self.depth = depth
        if not is_led:
            return above
        for comment in comments[lead:]:
            comment.blank_lines = self.capped(comment.blank_lines, depth)
        comments[lead].blank_lines = above
        if found and starts_definition(kind) and not is_decorated:
            return self.around_definition(depth)
        return self.capped(found, depth)

    def at_end(self, comments: list[PendingLine]) -> None:
        if self.depth != NONE:
            self.place_trailers(comments, tk.END, 0, 1)
        elif len(comments):
            for comment in comments:
                comment.blank_lines = self.capped(comment.blank_lines, 0)
            comments[0].blank_lines = 0

    def capped(self, found: i64, depth: i64) -> i64:
        return min(found, 1 if depth or self.is_stub_file else 2)

    def around_definition(self, depth: i64) -> i64:
        return self.capped(2, depth)

    def place_trailers(
        self, comments: list[PendingLine], kind: i64, depth: i64, found: i64
    ) -> i64:
        """Give their blank lines to the comments that trail, and say how many do."""
        lead: i64 = len(comments)
        is_parted = found > 0
        while lead and comments[lead - 1].depth == depth:
            if is_parted and not is_later_clause(kind):
                break
            lead -= 1
            is_parted = comments[lead].blank_lines > 0
        for comment in comments[:lead]:
            count = self.capped(comment.blank_lines, comment.depth)
            if comment.depth <= self.depth:
                statement = self.latest[comment.depth]
                if not statement.has_trailer:
                    count = max(count, self.before_trailer(statement, comment.depth))
                statement.has_trailer = True
            comment.blank_lines = count
        return lead

    def before_trailer(self, statement: Statement, depth: i64) -> i64:
        if statement.kind == tk.DEF and depth and self.is_stub_file:
            return 0
        if is_definition(statement.kind):
            return self.around_definition(depth)
        return 1 if statement.is_docstring and self.owner(depth) == tk.CLASS else 0

    def owner(self, depth: i64) -> i64:
        """The keyword whose block is at `depth`; END for the module."""
        return self.latest[depth - 1].kind if depth else tk.END

    def at_block_start(
        self, kind: i64, depth: i64, found: i64, is_led: bool, is_docstring: bool
    ) -> i64:
        if self.owner(depth) == tk.DEF:
            return 0 if is_docstring else min(found, 1)
        if not depth or self.owner(depth) == tk.CLASS or is_led or self.is_stub_file:
            return 0
        return 1 if starts_definition(kind) else 0

    def ended_definition(self, depth: i64, is_class: bool = False) -> i64:
        """The outermost that the latest statement at `depth` ends with, or NONE."""
        for inner in range(depth, self.depth + 1):
            statement = self.latest[inner]
            if statement.has_trailer:
                return NONE
            if statement.kind == tk.CLASS or (
                statement.kind == tk.DEF and not is_class
            ):
                return statement.kind
        return NONE

    def before_clause(self, depth: i64, found: i64) -> i64:
        count = self.capped(found, depth)
        if self.is_stub_file and self.ended_definition(depth + 1) == tk.CLASS:
            return 1
        return count

    def between(
        self,
        token: i64,
        kind: i64,
        depth: i64,
        found: i64,
        is_led: bool,
        first_found: i64,
    ) -> i64:
        """Before a statement and the comments that lead it, after another."""
        previous = self.latest[depth]
        if starts_definition(kind) or self.ended_definition(depth) != NONE:
            if self.is_stub_file:
                return self.in_stub_file(token, depth, first_found, is_led)
            if previous.kind == tk.DEF and not first_found and not previous.has_trailer:
                following = after_decorators(self.tokens, token)
                if keyword_of(self.tokens, following) == tk.DEF:
                    if self.is_empty(previous.first):
                        return 0  # overloads may stay together
            return self.around_definition(depth)
        if (
            self.depth == depth
            and self.follows_semicolon(token)
            and not previous.has_trailer
        ):
            found = 0
        if is_import(previous.kind) and (is_led or not is_import(kind)):
            return max(self.capped(found, depth), 1)
        if previous.is_docstring and self.owner(depth) != tk.DEF:
            return 1
        return self.capped(found, depth)

    def follows_semicolon(self, token: i64) -> bool:
        """Ruff does not see the blank lines below `x = 1;`."""
        tokens = self.tokens
        return tokens.kind(token - 2) == tk.SEMICOLON and not tokens.has_comments(
            token - 1, token - 1
        )

    def in_stub_file(self, token: i64, depth: i64, found: i64, is_led: bool) -> i64:
        """Next to a definition. Empty ones of the same sort stay together."""
        previous = self.latest[depth]
        following = after_decorators(self.tokens, token)
        kind = keyword_of(self.tokens, following)
        is_empty = is_definition(previous.kind) and self.is_empty(previous.first)
        are_alike = is_empty and kind == previous.kind
        if previous.kind == tk.CLASS:
            if kind == tk.CLASS and (following > token or not self.is_empty(following)):
                return 1
            if not is_empty or previous.is_decorated or kind == tk.DEF:
                return 1
        elif self.ended_definition(depth + 1, is_class=True) != NONE:
            return 1
        if are_alike and not is_led and not previous.has_trailer:
            return 0
        return min(found, 1) if depth else 1

    def is_empty(self, definition: i64) -> bool:
        tokens = self.tokens
        return lone_ellipsis(tokens, end_of_part(tokens, definition)) != NONE
