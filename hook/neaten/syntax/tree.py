"""The parse tree, held as columns in post-order: children, then their parent."""

from typing import Final, final

from mypy_extensions import i32, i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import first_reaching, high_of, kind_of, low_of, pack_entry
from neaten.syntax.tokens import Tokens
from neaten.text.columns import NONE, column, grown, narrow_column, narrow_grown

NEARBY: Final[i64] = 200


@final
class Tree:
    """A node spans the tokens from `first` to `last`; the root is the last node.

    So `node - 1` is the last child of a node that has any, and `node + 1` is the
    parent of a last child. Keywords, punctuation and the names that are no
    expressions have no node.
    """

    def __init__(self) -> None:
        self.tokens: Final = Tokens()
        self.count: i64 = 0
        self.entries = column(256)
        self.subtrees = narrow_column(256)
        self.parents = column(0)  # filled on first use
        # Quoted annotations, once parsed, stand after the root: see `graft`.
        self.grafted_parents: list[int] = []
        self.grafted_tokens: i64 = 0
        self.minor_version: i64 = 3  # the oldest Python 3 that has all its syntax

    def reset(self, source: bytes) -> None:
        self.tokens.reset(source)
        self.count = 0
        self.minor_version = 3
        if self.grafted_tokens:
            self.grafted_parents = []
            self.grafted_tokens = 0
        if len(self.parents):
            self.parents = column(0)

    def add(self, kind: i64, first: i64, last: i64, subtree_start: i64) -> None:
        """Add the parent of all the nodes from `subtree_start` on."""
        node = self.count
        if node == len(self.entries):
            self.grow()
        self.entries[node] = pack_entry(kind, first, last)
        self.subtrees[node] = i32(subtree_start)
        self.count = node + 1

    def grow(self) -> None:
        self.entries = grown(self.entries)
        self.subtrees = narrow_grown(self.subtrees)

    def first_node_from(self, token: i64) -> i64:
        """The first of the nodes that start at `token` or later."""
        node = self.count
        while node and self.first(node - 1) >= token:
            node = self.subtree_start(node - 1)
        return node

    def kind(self, node: i64) -> i64:
        return kind_of(self.entries[node])

    def set_kind(self, node: i64, kind: i64) -> None:
        self.entries[node] = pack_entry(kind, self.first(node), self.last(node))

    def first(self, node: i64) -> i64:
        return low_of(self.entries[node])

    def last(self, node: i64) -> i64:
        return high_of(self.entries[node])

    def subtree_start(self, node: i64) -> i64:
        """The first node of its subtree."""
        return i64(self.subtrees[node])

    def last_child(self, node: i64) -> i64:
        return node - 1 if self.subtree_start(node) < node else NONE

    def child_before(self, node: i64, child: i64) -> i64:
        sibling = self.subtree_start(child) - 1
        return sibling if sibling >= self.subtree_start(node) else NONE

    def first_child(self, node: i64) -> i64:
        child = node - 1
        while self.subtree_start(child) > self.subtree_start(node):
            child = self.subtree_start(child) - 1
        return child

    def next_sibling(self, node: i64) -> i64:
        parent = self.parent(node)
        sibling = node + 1
        while sibling != parent and self.parent(sibling) != parent:
            sibling = self.parent(sibling)
        return NONE if sibling == parent else sibling

    def children(self, node: i64) -> list[int]:
        children: list[int] = []
        child = self.last_child(node)
        while child != NONE:
            children.append(child)
            child = self.child_before(node, child)
        children.reverse()
        return children

    def has_child(self, node: i64, kind: i64) -> bool:
        child = self.last_child(node)
        while child != NONE and self.kind(child) != kind:
            child = self.child_before(node, child)
        return child != NONE

    def parent(self, node: i64) -> i64:
        """Most parents are close by. For the others, all parents are listed once."""
        if node >= self.count:
            return self.grafted_parents[node - self.count]
        if not len(self.parents):
            for later in range(node + 1, min(node + NEARBY, self.count)):
                if self.subtree_start(later) <= node:
                    return later
            self.find_parents()
        return self.parents[node]

    def find_parents(self) -> None:
        self.parents = column(self.count)
        self.parents[self.count - 1] = NONE
        for node in range(self.count):
            child = self.last_child(node)
            while child != NONE:
                self.parents[child] = node
                child = self.child_before(node, child)

    def total(self) -> i64:
        """How many nodes there are, with the grafted ones."""
        return self.count + len(self.grafted_parents)

    def graft(self, other: "Tree", root: i64, string: i64, shift: i64) -> i64:
        """Add `other` up to `root` as the child of a string that holds its text.

        Its tokens move by `shift`, to where they stand in the string. The counts stay,
        so that nothing meets a graft unless it looks for one. Returns the new root.
        """
        tokens, theirs = self.tokens, other.tokens
        count, token_count = self.count, tokens.count
        node_base = self.count = self.total()
        base = tokens.count = token_count + self.grafted_tokens
        tokens.reserve(theirs.count)
        for token in range(theirs.count):
            kind = theirs.kind(token)
            tokens.add(kind, theirs.start(token) + shift, theirs.end(token) + shift)
            tokens.set_partner(base + token, base + theirs.partner(token))
        for node in range(root + 1):
            first, last = base + other.first(node), base + other.last(node)
            self.add(
                other.kind(node), first, last, node_base + other.subtree_start(node)
            )
            self.grafted_parents.append(node_base + other.parent(node))
        self.grafted_parents[-1] = string
        self.grafted_tokens += theirs.count
        self.count, tokens.count = count, token_count
        return node_base + root

    def name_token(self, node: i64) -> i64:
        """Of a definition, a type alias or a parameter."""
        token = self.first(node)
        if self.kind(node) == nk.TYPE_ALIAS:
            return token + 1
        while self.tokens.kind(token) != tk.NAME:
            token += 1
        return token

    def imported_name(self, alias: i64) -> str:
        last = self.last(alias)
        is_renamed = self.tokens.kind(last - 1) == tk.AS
        return self.tokens.joined(
            self.first(alias), last - 1 if is_renamed else last + 1
        )

    def imported_module(self, statement: i64) -> str:
        """What follows `from`, with any leading dots."""
        first = self.first(statement) + 1
        stop = first
        while self.tokens.kind(stop) != tk.IMPORT:
            stop += 1
        is_lazy = self.tokens.kind(first) == tk.FROM
        return self.tokens.joined(first + 1 if is_lazy else first, stop)

    def without_parentheses(self, node: i64) -> i64:
        while self.kind(node) == nk.PARENTHESES:
            node -= 1
        return node

    def is_in_field(self, node: i64) -> bool:
        """The source of an f-string's field can be part of its value."""
        while self.kind(node) < nk.BLOCK and self.kind(node) != nk.FIELD:
            node = self.parent(node)
        return self.kind(node) == nk.FIELD

    def smallest_around(self, token: i64) -> i64:
        node = first_reaching(self.entries, self.count, token)
        while self.first(node) > token:
            node = self.parent(node)
        return node

    def largest_ending_at(self, token: i64) -> i64:
        node = first_reaching(self.entries, self.count, token + 1) - 1
        return node if node != NONE and self.last(node) == token else NONE

    def kind_before(self, node: i64) -> i64:
        """The kind of the token before the node."""
        first = self.first(node)
        return self.tokens.kind(first - 1) if first else NONE

    def kind_after(self, node: i64) -> i64:
        return self.tokens.kind(self.last(node) + 1)

    def start(self, node: i64) -> i64:
        return self.tokens.start(self.first(node))

    def end(self, node: i64) -> i64:
        return self.tokens.end(self.last(node))

    def text_of(self, node: i64) -> bytes:
        return self.tokens.text[self.start(node) : self.end(node)]
