"""Refusing a node by the kinds and the number of its children, before any match.

`return None` wants a constant, so most returns are passed over with no view made.
"""

from typing import Final

from mypy_extensions import i64

from neaten.lint.patterns.matcher import NODE, Part
from neaten.syntax import node_kinds as nk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE

# An outline is a bit for each of these kinds, and above them the number of children.
# To a pattern, each of them matches no other kind.
TELLING: Final = [
    nk.ATTRIBUTE,
    nk.CALL,
    nk.COMPARISON,
    nk.CONSTANT,
    nk.LIST,
    nk.NOT,
    nk.NUMBER,
    nk.SUBSCRIPT,
    nk.UNARY,
]
BITS: Final = [
    1 << TELLING.index(kind) if kind in TELLING else 0 for kind in range(nk.COUNT)
]
ONE_CHILD: Final[i64] = 1 << 16
# Their parts are not just their children.
IRREGULAR: Final = [nk.FSTRING, nk.JOINED_STRINGS, nk.WITH]


def wanted_outline(root: Part) -> i64:
    outline: i64 = 0
    for part in root.parts:
        if part.role == NODE and root.kind not in IRREGULAR:
            outline = (outline | BITS[part.kind]) + ONE_CHILD
    return outline


def outline_of(tree: Tree, node: i64) -> i64:
    outline: i64 = 0
    child = tree.last_child(node)
    while child != NONE:
        outline = (
            outline | BITS[tree.kind(tree.without_parentheses(child))]
        ) + ONE_CHILD
        child = tree.child_before(node, child)
    return outline


def covers(found: i64, wanted: i64) -> bool:
    return found >= wanted and not wanted & ~found & (ONE_CHILD - 1)
