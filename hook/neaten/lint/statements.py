"""Rules about statements and parameters."""

from typing import Final

from mypy_extensions import i64

from neaten.lint.diagnostics import Diagnostics
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE
from neaten.text.edits import Cause

MUTABLE_TYPES: Final = b"""
    dict list set ChainMap Counter OrderedDict UserDict UserList defaultdict deque
    WeakKeyDictionary WeakSet WeakValueDictionary
""".split()
IMMUTABLE_TYPES: Final = b"""
    AbstractSet ByteString Callable Collection Container FrozenSet Hashable Iterable
    Literal LiteralString Mapping Never NoReturn None Reversible Sequence Sized Tuple
    Type bool bytes complex float frozenset int object range str tuple type
""".split()


def bare_tuple(diagnostics: Diagnostics, node: i64) -> None:
    tree = diagnostics.tree
    ends_in_comma = tk.is_comma(tree.tokens.kind(tree.last(node)))
    if ends_in_comma and tree.kind_after(node) == tk.NEWLINE:
        end = tree.end(node)
        message = "this comma makes a tuple: drop it, or add parentheses"
        diagnostics.report(Cause("bare-tuple", message, end - 1, end), [])


def assert_tuple(diagnostics: Diagnostics, node: i64) -> None:
    tree = diagnostics.tree
    if tree.kind(tree.without_parentheses(tree.first_child(node))) == nk.TUPLE:
        diagnostics.flag(
            node, "assert-tuple", "a tuple is always true, so this cannot fail"
        )


def bare_except(diagnostics: Diagnostics, node: i64) -> None:
    """One that raises again hides nothing."""
    tree = diagnostics.tree
    if tree.first(node) != tree.last(node):
        return
    block = tree.children(tree.parent(node))
    for statement in tree.children(block[block.index(node) + 1]):
        if tree.kind(statement) == nk.RAISE and tree.last_child(statement) == NONE:
            return
    diagnostics.flag(
        node, "bare-except", "this also catches Ctrl-C: name the exceptions"
    )


def last_name(tree: Tree, node: i64) -> bytes:
    is_name = tree.kind(node) in (nk.NAME, nk.ATTRIBUTE, nk.CONSTANT)
    return tree.tokens.text_of(tree.last(node)) if is_name else b""


def is_mutable(tree: Tree, node: i64) -> bool:
    if tree.kind(node) != nk.CALL:
        return nk.is_display(tree.kind(node))
    name = tree.text_of(tree.first_child(node))
    return name.removeprefix(b"collections.").removeprefix(b"weakref.") in MUTABLE_TYPES


def promises_no_change(tree: Tree, annotation: i64) -> bool:
    """Is the annotation a type, such as Sequence, that has no mutating methods?"""
    node = tree.without_parentheses(annotation)
    if tree.kind(node) == nk.BIT_OR or tree.kind(node) == nk.TUPLE:
        return all([promises_no_change(tree, child) for child in tree.children(node)])
    if tree.kind(node) != nk.SUBSCRIPT:
        return last_name(tree, node) in IMMUTABLE_TYPES
    name = last_name(tree, tree.first_child(node))
    if name == b"Annotated" and tree.kind(node - 1) == nk.TUPLE:
        return promises_no_change(tree, tree.first_child(node - 1))
    if name in (b"Optional", b"Union"):
        return promises_no_change(tree, node - 1)
    return name in IMMUTABLE_TYPES


def mutable_default(diagnostics: Diagnostics, node: i64) -> None:
    tree = diagnostics.tree
    default = tree.last_child(node)
    if default == NONE or tree.kind_before(default) not in (tk.EQUAL, tk.KEYWORD_EQUAL):
        return
    value = tree.without_parentheses(default)
    if not is_mutable(tree, value) or tree.kind(tree.parent(node)) != nk.FUNCTION:
        return
    annotation = tree.child_before(node, default)
    if annotation == NONE or not promises_no_change(tree, annotation):
        diagnostics.flag(
            value, "mutable-default", "all calls share this default: use None"
        )
