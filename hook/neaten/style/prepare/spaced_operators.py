"""The colons, stars and `@`s that take a space because of the code around them."""

from mypy_extensions import i64

from neaten.style.prepare.token_flags import WIDE, TokenFlags
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE


def space_slice(tree: Tree, flags: TokenFlags, node: i64) -> None:
    """`x[a:b]`, but `x[a + 1 : b]` and `x[: f()]`, where a bound is an operation."""
    inner = tree.subtree_start(node)
    while inner < node and not nk.is_operation(tree.kind(inner)):
        inner += 1
    if inner == node:
        return
    token = tree.first(node)
    while token <= tree.last(node):
        if tree.tokens.kind(token) == tk.SLICE_COLON:
            flags.add(token, WIDE)
        token = tree.tokens.after(token)


def space_starred_targets(tree: Tree, flags: TokenFlags, targets: i64) -> None:
    """Black writes `for * (a, b), c in`, with a space."""
    child = targets - 1 if tree.kind(targets) == nk.TUPLE else NONE
    while child != NONE:
        if tree.kind(child) == nk.STARRED and not nk.is_leaf(tree.kind(child - 1)):
            flags.add(tree.first(child), WIDE)
        child = tree.child_before(targets, child)


def space_decorator(tree: Tree, flags: TokenFlags, decorator: i64) -> None:
    """Black writes `@ (a).b`, with a space."""
    if first_token_depth(tree, decorator - 1) > 1:
        flags.add(tree.first(decorator), WIDE)


def first_token_depth(tree: Tree, node: i64) -> i64:
    """How deep the node's first token stands in it. `a.b(c)[d]` is one level."""
    first = tree.first(node)
    depth: i64 = 0
    in_chain = False
    while tree.first(node) == first and not nk.is_leaf(tree.kind(node)):
        is_chain = nk.is_trailer(tree.kind(node)) or tree.kind(node) == nk.POWER
        if not (in_chain and is_chain):
            depth += 1
        if tree.kind(node) == nk.CONDITIONAL or tree.last_child(node) == NONE:
            break
        in_chain = is_chain
        node = tree.first_child(node)
    return depth
