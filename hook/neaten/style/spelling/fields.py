"""The code of an f-string's field, written on one line."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.line.operands import hugs_power, is_decimal, is_spaced_slice
from neaten.style.line.spacing import spaced_colon, spaces_between
from neaten.style.spelling.numbers import respell_number
from neaten.style.spelling.strings import last_token_of_string
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import Tokens
from neaten.syntax.tree import Tree
from neaten.text.characters import SPACE, is_quote


@final
class FlatField:
    """Is given the code's tokens in order, and each string in it already spelled."""

    def __init__(self, tree: Tree, opener: i64) -> None:
        self.tree: Final = tree
        self.parts: list[bytes] = []
        self.previous: i64 = tk.END  # the kind that decides the next space
        self.dropped: set[int] = set()
        # How many parentheses to add before a token, and after it.
        self.opened: dict[int, int] = {}
        self.closed: dict[int, int] = {}
        field = tree.smallest_around(opener)
        for node in range(tree.subtree_start(field), field):
            self.mark(node)

    def mark(self, node: i64) -> None:
        tree = self.tree
        kind = tree.kind(node)
        if kind == nk.PARENTHESES and is_redundant(tree, node):
            self.dropped.add(tree.first(node))
            self.dropped.add(tree.last(node))
        elif kind in (nk.UNARY, nk.NOT) and tree.kind(node - 1) == nk.POWER:
            self.wrap(node - 1)
        elif kind == nk.NUMBER and tree.kind_after(node) == tk.DOT:
            if is_decimal(tree.text_of(node)):
                self.wrap(node)
        elif kind == nk.TUPLE and tk.is_comma(tree.tokens.kind(tree.last(node))):
            if tree.first_child(node) != node - 1:
                self.dropped.add(tree.last(node))
            elif tree.kind_before(node) not in (tk.LPAR, tk.INDEX_LSQB):
                self.wrap(node)

    def wrap(self, node: i64) -> None:
        first = self.tree.first(node)
        last = self.tree.last(node)
        self.opened[first] = self.opened.get(first, 0) + 1
        self.closed[last] = self.closed.get(last, 0) + 1

    def text(self) -> bytes:
        return b"".join(self.parts)

    def add(self, first: i64, last: i64, kind: i64, text: bytes) -> None:
        for _ in range(self.opened.get(first, 0)):
            self.write(tk.LPAR, b"(")
        self.write(kind, text)
        for _ in range(self.closed.get(last, 0)):
            self.write(tk.RPAR, b")")

    def write(self, kind: i64, text: bytes) -> None:
        if len(text):
            if spaces_between(self.previous, kind):
                self.parts.append(b" ")
            self.parts.append(text)
            self.previous = kind

    def add_token(self, token: i64) -> None:
        tree = self.tree
        kind = tree.tokens.kind(token)
        text = tree.tokens.text_of(token)
        if kind == tk.TRAILING_COMMA or token in self.dropped:
            text = b""
        elif kind == tk.NUMBER:
            text = respell_number(text)
        elif kind == tk.POWER and hugs_power(tree, tree.smallest_around(token)):
            kind = tk.DOT  # which takes no space on either side
        elif kind == tk.SLICE_COLON and is_spaced_slice(
            tree, tree.smallest_around(token)
        ):
            kind = spaced_colon(self.previous, tree.tokens.kind(token + 1))
        self.add(token, token, kind, text)


def pads_field(tree: Tree, opener: i64) -> bool:
    """`f"{ {1, 2} }"` needs its spaces, since `{{` stands for a brace."""
    tokens = tree.tokens
    token = opener + 1
    while tokens.kind(token) == tk.LPAR:
        token += 1
    if tokens.kind(token) != tk.LBRACE:
        return False
    outer = tree.first_child(tree.smallest_around(opener))
    node = tree.without_parentheses(outer)
    if tree.kind(node) in (nk.TUPLE, nk.GENERATOR):
        return (
            node == outer and tree.first(node) == token and len(tree.children(node)) > 1
        )
    return tree.first(node) == token


def is_redundant(tree: Tree, node: i64) -> bool:
    if tree.kind(node) != nk.PARENTHESES:
        return False
    kind = tree.kind(node - 1)
    if kind == nk.PARENTHESES:
        return tree.kind(node - 2) not in (nk.TUPLE, nk.GENERATOR)
    if kind in (nk.TUPLE, nk.GENERATOR, nk.YIELD, nk.NAMED):
        return False
    if tree.kind(node + 1) == nk.AWAIT:
        return kind < nk.UNARY or nk.is_trailer(kind)
    return tree.kind(node + 1) == nk.LAMBDA


def has_plain_fields(tokens: Tokens, string: i64, alternates: bool) -> bool:
    """Are they all names, calls and the like, spaced and quoted as they should be?

    A string in one must have the other quote, and `alternates` says if that is wanted.
    """
    text = tokens.text
    previous = tk.END
    for token in range(string + 1, last_token_of_string(tokens, string)):
        kind = tokens.kind(token)
        start = tokens.start(token)
        if kind == tk.STRING:
            closing = tokens.end(tokens.partner(string)) - 1
            if not alternates or previous == tk.STRING:
                return False
            if not is_quote(text[start]) or text[start] == text[closing]:
                return False
            if text[closing - 1] == text[closing]:
                return False
        elif kind == tk.NUMBER:
            if tokens.end(token) > start + 1 or tokens.kind(token + 1) == tk.DOT:
                return False
        elif not is_plain_in_field(kind):
            return False
        space: i64 = 0
        if (
            kind not in (tk.FSTRING_TEXT, tk.FIELD_LBRACE, tk.BANG)
            and previous != tk.BANG
        ):
            space = spaces_between(previous, kind)
        if start != tokens.end(token - 1) + space or (
            space and text[start - 1] != SPACE
        ):
            return False
        previous = kind
    return True


def is_plain_in_field(kind: i64) -> bool:
    """Tokens that are never dropped, and whose spacing does not depend on the tree."""
    return (
        kind in (tk.NAME, tk.FSTRING_TEXT, tk.FIELD_LBRACE, tk.RBRACE, tk.DOT)
        or kind in (tk.CALL_LPAR, tk.RPAR, tk.INDEX_LSQB, tk.RSQB, tk.COMMA)
        or kind in (tk.BANG, tk.COLON, tk.KEYWORD_EQUAL)
        or tk.PLUS <= kind <= tk.COMPARATOR
    )
