"""Where a string of several lines is not hugged by the code around it."""

from mypy_extensions import i64

from neaten.style.gates import Style
from neaten.style.prepare.token_flags import TokenFlags
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree


def stands_apart(tree: Tree, flags: TokenFlags, style: Style, string: i64) -> bool:
    """Is the string an operand of a conditional, or of an entry of a dict or set?"""
    node = tree.smallest_around(string)
    parent = tree.parent(node)
    if tree.kind(parent) == nk.CONDITIONAL:
        return True
    if style.wraps_dict_values and is_entry(tree, node):
        return True
    if tree.kind(parent) == nk.IF_CLAUSE or flags.is_wrapped(string, tree.last(node)):
        return False
    if nk.is_trailer(tree.kind(parent)):
        if tree.first(parent) != string:
            return False
        while (
            nk.is_trailer(tree.kind(tree.parent(parent)))
            and tree.first(tree.parent(parent)) == string
        ):
            parent = tree.parent(parent)
    elif nk.is_display(tree.kind(parent)) and not is_only_element(tree, node):
        return False
    is_wrapped = flags.is_wrapped(tree.first(parent), tree.last(parent))
    return is_entry(tree, parent) and not is_wrapped


def is_entry(tree: Tree, node: i64) -> bool:
    """A dict's key or value, or a set's element unless that is all of the set."""
    display = tree.kind(tree.parent(node))
    return display in (nk.DICT, nk.DICT_COMPREHENSION) or (
        display in (nk.SET, nk.SET_COMPREHENSION) and not is_only_element(tree, node)
    )


def is_only_element(tree: Tree, node: i64) -> bool:
    return tk.is_opener(tree.kind_before(node)) and tk.is_closer(tree.kind_after(node))
