"""The parser's place in the tokens, and the steps that every rule takes."""

from typing import Final, NoReturn

from mypy_extensions import i64

from neaten.syntax import token_kinds as tk
from neaten.syntax.limits import MAX_NESTING
from neaten.syntax.tree import Tree


class Cursor:
    def __init__(self, tree: Tree) -> None:
        self.tree: Final = tree
        self.tokens: Final = tree.tokens
        self.token: i64 = 0
        self.kind: i64 = tree.tokens.kind(0)
        self.nesting: i64 = 0

    def advance(self) -> None:
        self.token += 1
        self.kind = self.tokens.kind(self.token)

    def advance_as(self, kind: i64) -> None:
        """Pass the token, narrowing its kind to the role that it plays."""
        self.tokens.set_kind(self.token, kind)
        self.advance()

    def peek(self) -> i64:
        return tk.END if self.kind == tk.END else self.tokens.kind(self.token + 1)

    def accept(self, kind: i64) -> bool:
        if self.kind != kind:
            return False
        self.advance()
        return True

    def require(self, kind: i64, wanted: str) -> None:
        if self.kind != kind:
            self.expected(wanted)

    def expect(self, kind: i64, wanted: str) -> None:
        self.require(kind, wanted)
        self.advance()

    def close(self, opener: i64) -> None:
        closer = self.tokens.partner(opener)
        if self.token != closer:
            self.expected(f"',' or '{self.tokens.text_of(closer).decode()}'")
        self.advance()

    def finish(self, kind: i64, first: i64) -> None:
        """Make a node of all that was passed since token `first`."""
        self.finish_over(kind, first, self.tree.first_node_from(first))

    def finish_over(self, kind: i64, first: i64, subtree_start: i64) -> None:
        """Common rules spare the search: they note the tree's count at `first`."""
        self.tree.add(kind, first, self.token - 1, subtree_start)

    def leaf(self, kind: i64) -> None:
        self.tree.add(kind, self.token, self.token, self.tree.count)
        self.advance()

    def newest(self) -> i64:
        return self.tree.count - 1

    def newest_kind(self) -> i64:
        return self.tree.kind(self.tree.count - 1)

    def narrow_trailing_comma(self, kind: i64) -> bool:
        if self.tokens.kind(self.token - 1) != tk.COMMA:
            return False
        self.tokens.set_kind(self.token - 1, kind)
        return True

    def needs_python(self, minor_version: i64) -> None:
        if minor_version > self.tree.minor_version:
            self.tree.minor_version = minor_version

    def descend(self) -> None:
        """Compiled code has no recursion guard. The caller lowers the count again."""
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            message = f"expressions are nested more than {MAX_NESTING} deep"
            raise self.tokens.error(self.tokens.start(self.token), message, "limit")

    def fail(self, token: i64, message: str) -> NoReturn:
        while self.tokens.kind(token) in (tk.INDENT, tk.DEDENT):
            token += 1
        raise self.tokens.error(self.tokens.start(token), message)

    def expected(self, wanted: str) -> NoReturn:
        if self.kind == tk.INDENT:
            self.fail(self.token, "unexpected indent")
        if self.kind in (tk.END, tk.NEWLINE, tk.DEDENT):
            self.fail(self.token, f"expected {wanted}")
        if tk.is_string(self.kind):
            self.fail(self.token, f"expected {wanted}, not a string")
        found = self.tokens.text_of(self.token).decode()
        self.fail(self.token, f"expected {wanted}, not '{found[:40]}'")
