"""The tokens that are spaced by the code around them, and not by their kinds alone."""

from mypy_extensions import i64

from neaten.style.prepare.token_flags import RESPACED, TokenFlags
from neaten.style.spelling.strings import split_string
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
            flags.add(token, RESPACED)
        token = tree.tokens.after(token)


def space_starred_targets(tree: Tree, flags: TokenFlags, targets: i64) -> None:
    """Black writes `for * (a, b), c in`, with a space."""
    child = targets - 1 if tree.kind(targets) == nk.TUPLE else NONE
    while child != NONE:
        if tree.kind(child) == nk.STARRED and not nk.is_leaf(tree.kind(child - 1)):
            flags.add(tree.first(child), RESPACED)
        child = tree.child_before(targets, child)


def space_decorator(tree: Tree, flags: TokenFlags, decorator: i64) -> None:
    """Black writes `@ (a).b`, with a space."""
    if first_token_depth(tree, decorator - 1) > 1:
        flags.add(tree.first(decorator), RESPACED)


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


def hug_powers(tree: Tree, flags: TokenFlags, node: i64) -> None:
    """`a.b**-c**2`: a `**` is hugged if its base and all that follows are simple.

    A chain nests to the right. It is taken once, from its last power outwards.
    """
    exponent = node - 1
    while tree.kind(exponent) == nk.UNARY:
        exponent -= 1
    if not is_simple_operand(tree, exponent):
        return
    while tree.kind(node) == nk.POWER:
        base = tree.child_before(node, node - 1)
        if not is_simple_operand(tree, base):
            return
        flags.add(tree.last(base) + 1, RESPACED)
        node += 1
        # A sign puts parentheses around the power, unless the base is an attribute.
        while tree.kind(node) == nk.UNARY and tree.kind(base) == nk.ATTRIBUTE:
            node += 1


def is_simple_operand(tree: Tree, node: i64) -> bool:
    while tree.kind(node) == nk.ATTRIBUTE:
        node -= 1
    return nk.is_leaf(tree.kind(node)) and tree.kind(node) != nk.STRING


def break_after_newlines(tree: Tree, flags: TokenFlags, joined: i64) -> None:
    r"""In `"one\n" "two"`, the second string starts a line.

    A comment or a verbatim span between them does that already.
    """
    part = joined - 1
    while (before := tree.child_before(joined, part)) != NONE:
        token = tree.first(part)
        if (
            ends_in_newline(tree.text_of(before))
            and flags.are_formatted(token - 1, token)
            and not tree.tokens.has_comments(token, token)
        ):
            flags.add(token, RESPACED)
        part = before


def ends_in_newline(string: bytes) -> bool:
    prefix, _, body = split_string(string)
    if b"r" in prefix.lower():
        return False
    return body.endswith(b"\n") or body.replace(b"\\\\", b"").endswith(b"\\n")
