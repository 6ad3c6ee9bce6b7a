"""The parse tree, held as columns in post-order: children, then their parent."""

from typing import Final, final

from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax.columns import NONE, column, first_at_least, grown
from neaten.syntax.tokens import Tokens

NEARBY: Final[i64] = 200


@final
class Tree:
    """A node spans the tokens from `first` to `last`; the root is the last node.

    Keywords, punctuation and the names that are no expressions have no node.
    """

    def __init__(self) -> None:
        self.tokens: Final = Tokens()
        self.count: i64 = 0
        self.kind = column(256)
        self.first = column(256)
        self.last = column(256)
        self.oldest = column(256)  # the first node of its subtree
        self.parents = column(0)  # filled on first use
        self.minor_version: i64 = 3  # the oldest Python 3 that has all its syntax

    def reset(self, source: bytes) -> None:
        self.tokens.reset(source)
        self.count = 0
        self.minor_version = 3
        if len(self.parents):
            self.parents = column(0)

    def add(self, kind: i64, first: i64, last: i64) -> None:
        """Add the parent of all the finished nodes from token `first` on."""
        oldest = self.count
        while oldest and self.first[oldest - 1] >= first:
            oldest = self.oldest[oldest - 1]
        self.store(kind, first, last, oldest)

    def add_leaf(self, kind: i64, token: i64) -> None:
        self.store(kind, token, token, self.count)

    def store(self, kind: i64, first: i64, last: i64, oldest: i64) -> None:
        node = self.count
        if node == len(self.kind):
            self.grow()
        self.kind[node] = kind
        self.first[node] = first
        self.last[node] = last
        self.oldest[node] = oldest
        self.count = node + 1

    def grow(self) -> None:
        self.kind = grown(self.kind)
        self.first = grown(self.first)
        self.last = grown(self.last)
        self.oldest = grown(self.oldest)

    def last_child(self, node: i64) -> i64:
        return node - 1 if self.oldest[node] < node else NONE

    def child_before(self, node: i64, child: i64) -> i64:
        sibling = self.oldest[child] - 1
        return sibling if sibling >= self.oldest[node] else NONE

    def first_child(self, node: i64) -> i64:
        child = node - 1
        while self.oldest[child] > self.oldest[node]:
            child = self.oldest[child] - 1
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
        while child != NONE and self.kind[child] != kind:
            child = self.child_before(node, child)
        return child != NONE

    def parent(self, node: i64) -> i64:
        """Most parents are close by. For the others, all parents are listed once."""
        if not len(self.parents):
            for later in range(node + 1, min(node + NEARBY, self.count)):
                if self.oldest[later] <= node:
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

    def without_parentheses(self, node: i64) -> i64:
        while self.kind[node] == nk.PARENTHESES:
            node -= 1
        return node

    def smallest_around(self, token: i64) -> i64:
        node = first_at_least(self.last, self.count, token)
        while self.first[node] > token:
            node = self.parent(node)
        return node

    def largest_ending_at(self, token: i64) -> i64:
        node = first_at_least(self.last, self.count, token + 1) - 1
        return node if node != NONE and self.last[node] == token else NONE

    def kind_before(self, node: i64) -> i64:
        """The kind of the token before the node."""
        first = self.first[node]
        return self.tokens.kind[first - 1] if first else NONE

    def kind_after(self, node: i64) -> i64:
        return self.tokens.kind[self.last[node] + 1]

    def start(self, node: i64) -> i64:
        return self.tokens.start[self.first[node]]

    def end(self, node: i64) -> i64:
        return self.tokens.end[self.last[node]]

    def text_of(self, node: i64) -> bytes:
        return self.tokens.text[self.start(node) : self.end(node)]
