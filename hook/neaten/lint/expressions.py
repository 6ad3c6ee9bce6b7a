"""Rules about comparisons and dicts."""

from mypy_extensions import i64

from neaten.lint.diagnostics import Diagnostics
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.characters import is_quote


def is_constant(tree: Tree, node: i64) -> bool:
    node = tree.without_parentheses(node)
    kind = tree.kind(node)
    if kind == nk.TUPLE or kind == nk.JOINED_STRINGS:
        return all([is_constant(tree, child) for child in tree.children(node)])
    return not nk.is_name(kind) and (nk.is_leaf(kind) or kind == nk.EMPTY_TUPLE)


def has_no_identity(tree: Tree, node: i64) -> bool:
    """A constant other than None, True, False and `...`, which exist only once."""
    kind = tree.kind(tree.without_parentheses(node))
    return kind != nk.CONSTANT and kind != nk.ELLIPSIS and is_constant(tree, node)


def is_display(tree: Tree, node: i64) -> bool:
    return nk.is_display(tree.kind(tree.without_parentheses(node)))


def is_literal(
    diagnostics: Diagnostics, comparison: i64, left: i64, right: i64
) -> None:
    tree = diagnostics.tree
    if tree.kind_after(left) == tk.IS:
        for operand in (left, right):
            if has_no_identity(tree, operand) or is_display(tree, operand):
                message = "compare with a literal by '==' or '!='"
                diagnostics.flag(comparison, "is-literal", message)
                return


def none_comparison(diagnostics: Diagnostics, left: i64, right: i64) -> None:
    tree = diagnostics.tree
    if tree.kind_after(left) != tk.COMPARATOR:
        return
    operator = tree.last(left) + 1
    # An operand in the middle of a chain is in two pairs, and is reported once.
    if is_none(tree, left) and tree.subtree_start(left) == tree.subtree_start(
        tree.parent(left)
    ):
        flag_none(diagnostics, left, operator, right)
    if is_none(tree, right):
        flag_none(diagnostics, right, operator, left)


def is_none(tree: Tree, operand: i64) -> bool:
    node = tree.without_parentheses(operand)
    return tree.kind(node) == nk.CONSTANT and tree.text_of(node) == b"None"


def flag_none(diagnostics: Diagnostics, none: i64, operator: i64, other: i64) -> None:
    tree = diagnostics.tree
    sign = tree.tokens.text_of(operator)
    if sign in (b"==", b"!=") and not has_no_identity(tree, other):
        advice = "is" if sign == b"==" else "is not"
        message = f"compare with None by '{advice}'"
        diagnostics.flag(tree.without_parentheses(none), "none-comparison", message)


def is_signed_number(tree: Tree, node: i64) -> bool:
    return tree.kind(node) == nk.UNARY and tree.kind(node - 1) == nk.NUMBER


def key_of(tree: Tree, node: i64) -> object:
    """Equal for keys that a dict takes for one; a tuple may hold anything."""
    node = tree.without_parentheses(node)
    kind = tree.kind(node)
    text = tree.text_of(node)
    is_simple = kind == nk.STRING and tree.tokens.kind(tree.first(node)) == tk.STRING
    if is_simple and is_quote(text[0]) and text[1:3] != text[:1] * 2:
        return text[1:-1].decode()  # no prefix, escape or triple quote to interpret
    if kind == nk.TUPLE:
        return tuple([key_of(tree, child) for child in tree.children(node)])
    if text.isdigit() and len(text) < 100:
        return int(text)
    if is_constant(tree, node) or is_signed_number(tree, node):
        return constant_value(text)
    own = range(tree.first(node), tree.last(node) + 1)
    return Ellipsis, tuple([tree.tokens.text_of(token) for token in own])


def constant_value(text: bytes) -> object:
    import warnings
    from ast import literal_eval

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return literal_eval(f"({text.decode()})")
        except (SyntaxError, ValueError):
            return Ellipsis, text


def duplicate_key(diagnostics: Diagnostics, node: i64) -> None:
    tree = diagnostics.tree
    if node - tree.subtree_start(node) < 4:
        return
    seen: set[object] = set()
    for child in tree.children(node):
        inner = tree.without_parentheses(child)
        kind = tree.kind(inner)
        is_literal = nk.CONSTANT <= kind <= nk.EMPTY_TUPLE or kind == nk.TUPLE
        is_comparable = is_literal or is_signed_number(tree, child)
        if is_comparable and tree.kind_after(child) == tk.COLON:
            key = key_of(tree, child)
            if key in seen:
                shown = inner + 1 if kind == nk.TUPLE else inner  # with its parentheses
                diagnostics.flag(
                    shown, "duplicate-key", "this key is already in the dict"
                )
            seen.add(key)
