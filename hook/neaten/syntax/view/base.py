"""What all the nodes of the view have in common."""

from typing import Final, TypeVar

from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE

N = TypeVar("N", bound="Node")


class Span:
    """The bytes of the source from `start` up to `end`."""

    def __init__(self, start: i64, end: i64) -> None:
        self.start = start
        self.end = end


class Viewer:
    """Makes the nodes of one tree. `TreeViewer` knows all their classes."""

    def __init__(self, tree: Tree) -> None:
        self.tree: Final = tree

    def view(self, index: i64) -> "Node":
        raise NotImplementedError

    def views_within(
        self, first: i64, last: i64, kind: type, is_local: bool
    ) -> "list[Node]":
        raise NotImplementedError


class Node(Span):
    """A node, less any parentheses around it. Two views of one node are equal."""

    def __init__(self, viewer: Viewer, index: i64) -> None:
        tree = viewer.tree
        self.viewer: Final = viewer
        self.tree: Final = tree
        self.index: Final = index
        self.start = tree.start(index)
        self.end = tree.end(index)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Node)
            and other.index == self.index
            and other.end == self.end
        )

    def __hash__(self) -> int:
        return self.index

    @property
    def text(self) -> str:
        return self.tree.tokens.text[self.start : self.end].decode()

    @property
    def outer(self) -> Span:
        """With the parentheses around it."""
        tree = self.tree
        index = self.index
        while self.is_enclosed(index) and self.end >= tree.end(self.index):
            index += 1
        if index == self.index:
            return self
        return Span(tree.start(index), tree.end(index))

    def is_enclosed(self, index: i64) -> bool:
        tree = self.tree
        return (
            tree.kind_before(index) == tk.LPAR
            and tree.kind_after(index) == tk.RPAR
            and tree.kind(tree.parent(index)) == nk.PARENTHESES
        )

    @property
    def outer_text(self) -> str:
        outer = self.outer
        return self.tree.tokens.text[outer.start : outer.end].decode()

    @property
    def parent(self) -> "Node | None":
        """The statements of an `except` clause have that as their parent."""
        tree = self.tree
        index = self.index
        while (parent := tree.parent(index)) != NONE:
            kind = tree.kind(parent)
            if kind == nk.DECORATED and tree.kind(index) == nk.DECORATOR:
                return self.viewer.view(parent)
            if kind == nk.BLOCK:
                clause = tree.subtree_start(parent) - 1
                if clause >= 0 and tree.kind(clause) == nk.EXCEPT:
                    # In `except: try: …`, two blocks start after the clause.
                    if tree.parent(clause) == tree.parent(parent):
                        return self.viewer.view(clause)
            elif not is_wrapper(kind):
                return self.viewer.view(parent)
            index = parent
        return None

    def enclosing(self, kind: type[N]) -> N | None:
        """The nearest ancestor of this class."""
        node = self.parent
        while node is not None and not isinstance(node, kind):
            node = node.parent
        return node

    def find(self, kind: type[N], is_local: bool = False) -> list[N]:
        """All of this class within the node, itself included, inner ones first.

        `is_local` keeps out of the functions, lambdas and classes inside it.
        """
        first = self.tree.subtree_start(self.index)
        found = self.viewer.views_within(first, self.last_index(), kind, is_local)
        return [node for node in found if isinstance(node, kind)]

    def last_index(self) -> i64:
        return self.index

    @property
    def children(self) -> "list[Node]":
        return [self.viewer.view(child) for child in self.tree.children(self.index)]

    # For the subclasses, which give their parts names.

    def first_part(self) -> "Node":
        return self.viewer.view(self.tree.first_child(self.index))

    def last_part(self) -> "Node":
        return self.viewer.view(self.index - 1)

    def part_after(self, token_kind: i64) -> "Node | None":
        """The last child that follows a token of this kind."""
        tree = self.tree
        child = tree.last_child(self.index)
        while child != NONE and tree.kind_before(child) != token_kind:
            child = tree.child_before(self.index, child)
        return None if child == NONE else self.viewer.view(child)

    def token_text(self, token: i64) -> str:
        return self.tree.tokens.text_of(token).decode()

    def token_span(self, token: i64) -> Span:
        return Span(self.tree.tokens.start(token), self.tree.tokens.end(token))

    def starts_with(self, token_kind: i64) -> bool:
        return self.tree.tokens.kind(self.tree.first(self.index)) == token_kind


def is_wrapper(kind: i64) -> bool:
    """The view shows such a node as its child, or passes over it."""
    return kind in (nk.PARENTHESES, nk.WITH_ITEMS, nk.DECORATED, nk.DECORATOR, nk.GUARD)
