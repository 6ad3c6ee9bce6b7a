"""Rules about comparisons and dicts."""

from mypy_extensions import i64

from neaten.lint.notes import Notes
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.characters import is_quote
from neaten.syntax.tree import Tree


def is_constant(tree: Tree, node: i64) -> bool:
    node = tree.without_parentheses(node)
    kind = tree.kind(node)
    if kind == nk.TUPLE or kind == nk.JOINED_STRINGS:
        return all([is_constant(tree, child) for child in tree.children(node)])
    return kind != nk.NAME and (nk.is_leaf(kind) or kind == nk.EMPTY_TUPLE)


def has_no_identity(tree: Tree, node: i64) -> bool:
    """A constant other than None, True, False and `...`, which exist only once."""
    kind = tree.kind(tree.without_parentheses(node))
    return kind != nk.CONSTANT and kind != nk.ELLIPSIS and is_constant(tree, node)


def is_display(tree: Tree, node: i64) -> bool:
    return nk.LIST <= tree.kind(tree.without_parentheses(node)) <= nk.DICT


def is_literal(notes: Notes, comparison: i64, left: i64, right: i64) -> None:
    tree = notes.tree
    if tree.kind_after(left) == tk.IS:
        for operand in (left, right):
            if has_no_identity(tree, operand) or is_display(tree, operand):
                notes.flag(
                    comparison, "is-literal", "compare with a literal by '==' or '!='"
                )
                return


def none_comparison(notes: Notes, left: i64, right: i64) -> None:
    tree = notes.tree
    for operand, other in ((left, right), (right, left)):
        node = tree.without_parentheses(operand)
        if tree.kind(node) == nk.CONSTANT and tree.kind_after(left) == tk.COMPARATOR:
            operator = tree.tokens.text_of(tree.last(left) + 1)
            is_once = operand == right or tree.oldest(left) == tree.oldest(
                tree.parent(left)
            )
            if tree.text_of(node) == b"None" and operator in (b"==", b"!=") and is_once:
                if not has_no_identity(tree, other):
                    advice = "is" if operator == b"==" else "is not"
                    notes.flag(
                        node, "none-comparison", f"compare with None by '{advice}'"
                    )


def is_signed_number(tree: Tree, node: i64) -> bool:
    return tree.kind(node) == nk.UNARY and tree.kind(node - 1) == nk.NUMBER


def key_of(tree: Tree, node: i64) -> object:
    """Equal for keys that a dict takes for one; a tuple may hold anything."""
    node = tree.without_parentheses(node)
    kind = tree.kind(node)
    text = tree.text_of(node)
    if (
        kind == nk.STRING
        and is_quote(text[0])
        and tree.tokens.kind(tree.first(node)) == tk.STRING
    ):
        if text[1:3] != text[:1] * 2:
            return text[1:-1].decode()
    if kind == nk.TUPLE:
        return tuple([key_of(tree, child) for child in tree.children(node)])
    if text.isdigit() and len(text) < 100:
        return int(text)
    if is_constant(tree, node) or is_signed_number(tree, node):
        return constant_value(text)
    return Ellipsis, tuple(
        [
            tree.tokens.text_of(token)
            for token in range(tree.first(node), tree.last(node) + 1)
        ]
    )


def constant_value(text: bytes) -> object:
    import warnings
    from ast import literal_eval

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return literal_eval(f"({text.decode()})")
        except (SyntaxError, ValueError):
            return Ellipsis, text


def duplicate_key(notes: Notes, node: i64) -> None:
    tree = notes.tree
    if node - tree.oldest(node) < 4:
        return
    seen: set[object] = set()
    for child in tree.children(node):
        kind = tree.kind(tree.without_parentheses(child))
        is_literal = (
            nk.NAME < kind <= nk.EMPTY_TUPLE
            or kind == nk.TUPLE
            or is_signed_number(tree, child)
        )
        if is_literal and tree.kind_after(child) == tk.COLON:
            key = key_of(tree, child)
            if key in seen:
                inner = tree.without_parentheses(child)
                notes.flag(
                    inner + 1 if kind == nk.TUPLE else inner,
                    "duplicate-key",
                    "this key is already in the dict",
                )
            seen.add(key)
