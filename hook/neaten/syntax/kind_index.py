"""A tree's nodes sorted by kind, so that a search for one kind meets no other."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax.tree import Tree
from neaten.text.columns import column, first_at_least, grown


@final
class KindIndex:
    """Its columns serve one tree after another. Grafted nodes are left out."""

    def __init__(self) -> None:
        self.nodes = column(256)
        self.starts: Final = column(nk.COUNT + 2)  # of each kind's run in `nodes`

    def fill(self, tree: Tree) -> None:
        """A counting sort."""
        while len(self.nodes) < tree.count:
            self.nodes = grown(self.nodes)
        nodes, starts = self.nodes, self.starts
        for kind in range(nk.COUNT + 2):
            starts[kind] = 0
        for node in range(tree.count):
            starts[tree.kind(node) + 2] += 1
        for kind in range(2, nk.COUNT + 2):
            starts[kind] += starts[kind - 1]
        for node in range(tree.count):
            after = tree.kind(node) + 1
            nodes[starts[after]] = node
            starts[after] += 1

    def count(self, kind: i64) -> i64:
        return self.starts[kind + 1] - self.starts[kind]

    def of_kind(self, kind: i64) -> vec[i64]:
        return self.nodes[self.starts[kind] : self.starts[kind + 1]]

    def between(self, kind: i64, first: i64, last: i64) -> vec[i64]:
        nodes, low, high = self.nodes, self.starts[kind], self.starts[kind + 1]
        low = first_at_least(nodes, high, first, low)
        return nodes[low : first_at_least(nodes, high, last + 1, low)]
