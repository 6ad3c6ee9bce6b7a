"""Ruff's rules for spaces and parentheses that depend on how simple an operand is."""

from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE


def hugs_power(tree: Tree, power: i64) -> bool:
    """`a.b**-2`, but `a[0] ** 2` and `(a) ** 2`."""
    exponent = power - 1
    if tree.kind(exponent) == nk.POWER:  # in `a**b**c`, only `b` counts
        exponent = tree.first_child(exponent)
    base = tree.first_child(power)
    return is_simple_factor(tree, base) and is_simple_factor(tree, exponent)


def is_simple_factor(tree: Tree, node: i64) -> bool:
    while tree.kind(node) == nk.UNARY or tree.kind(node) == nk.ATTRIBUTE:
        node = tree.without_parentheses(node - 1)
    return tree.kind(node) <= nk.NUMBER


def is_spaced_slice(tree: Tree, node: i64) -> bool:
    """`x[a.b : -1]`, but `x[a:-1]`."""
    bound = tree.last_child(node)
    while bound != NONE and is_simple_bound(tree, bound):
        bound = tree.child_before(node, bound)
    return bound != NONE


def is_simple_bound(tree: Tree, node: i64) -> bool:
    while tree.kind(node) == nk.UNARY or tree.kind(node) == nk.PARENTHESES:
        node -= 1
    if tree.kind(node) == nk.JOINED_STRINGS:
        return not tree.has_child(node, nk.FSTRING)
    return nk.is_leaf(tree.kind(node))


def is_decimal(number: bytes) -> bool:
    """Such a number takes parentheses before a dot, as in `(1).real`."""
    number = number.lower()
    return number[:2] not in (b"0x", b"0o", b"0b") and not number.endswith(b"j")
