"""Definitions, branches and loops."""

from typing import cast

from mypy_extensions import i64

from neaten.lint.file import File
from neaten.lint.patterns.parts import is_same
from neaten.semantic import scopes
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.view.base import Node
from neaten.syntax.view.statements import (
    Class,
    For,
    Function,
    If,
)
from neaten.syntax.view.viewer import kinds_of
from neaten.text.columns import NONE


def classes_with_empty_parentheses(file: File) -> list[Class]:
    tree = file.tree
    return [
        cast(Class, file.node(node))
        for node in file.indexes_of(nk.CLASS)
        if tree.tokens.kind(tree.first(node) + 3) == tk.RPAR
    ]


def functions_with_blocks(file: File, least: i64) -> list[Function]:
    """Those with at least so many blocks, their own and inner functions' included."""
    tree = file.tree
    return [
        cast(Function, file.node(node))
        for node in file.indexes_of(nk.FUNCTION)
        if len(file.kinds.between(nk.BLOCK, tree.subtree_start(node), node)) >= least
    ]


def ending_in_constant_return(file: File) -> list[Function]:
    """The functions whose last statement returns nothing, None, True or False."""
    tree = file.tree
    found: list[Function] = []
    for node in file.indexes_of(nk.FUNCTION):
        last = tree.last_child(tree.last_child(node))
        if tree.kind(last) == nk.RETURN:
            value = tree.last_child(last)
            if (
                value == NONE
                or tree.kind(tree.without_parentheses(value)) == nk.CONSTANT
            ):
                found.append(Function(file.viewer, node))
    return found


def guarded_assignments(file: File) -> list[Node]:
    """Each `if` with one branch, which tests a comparison and is one assignment."""
    tree = file.tree
    found: list[Node] = []
    for node in file.indexes_of(nk.IF):
        block = tree.last_child(node)
        last = tree.last_child(block)
        if tree.kind(last) == nk.ASSIGNMENT and tree.child_before(block, last) == NONE:
            test = tree.child_before(node, block)
            if tree.child_before(node, test) == NONE:
                if tree.kind(tree.without_parentheses(test)) == nk.COMPARISON:
                    found.append(file.node(node))
    return found


def waiting_outside_async(file: File) -> list[Node]:
    """Each `await`, `async for` and `async with` whose scope is no `async def`."""
    tree, tokens = file.tree, file.tree.tokens
    found: list[Node] = []
    for kind in [nk.AWAIT, nk.FOR, nk.FOR_CLAUSE, nk.WITH]:
        for node in file.indexes_of(kind):
            if kind == nk.AWAIT or tokens.kind(tree.first(node)) == tk.ASYNC:
                owner = file.model.scope(node).node
                is_function = tree.kind(owner) == nk.FUNCTION
                if not is_function or tokens.kind(tree.first(owner)) != tk.ASYNC:
                    found.append(file.node(node))
    return found


def ifs_with_like_branches(file: File) -> list[If]:
    """Those in which an `elif` has the same block as the branch before it."""
    tree = file.tree
    found: list[If] = []
    for node in file.indexes_of(nk.IF):
        children = tree.children(node)
        for index in range(3, len(children), 2):
            earlier, block = children[index - 2], children[index]
            size = block - tree.subtree_start(block)
            if size == earlier - tree.subtree_start(earlier):
                if is_same(file.node(earlier), file.node(block)):
                    found.append(If(file.viewer, node))
                    break
    return found


def class_fields(
    file: File, values: tuple[type, ...], calls: frozenset[str]
) -> list[Node]:
    """Assignments in a class's own scope, of one of these values or of such a call."""
    tree, model = file.tree, file.model
    wanted = kinds_of(values)
    found: list[Node] = []
    for kind in (nk.ASSIGNMENT, nk.ANNOTATED_ASSIGNMENT):
        for node in file.indexes_of(kind):
            if model.scope(node).kind == scopes.CLASS:
                value = tree.without_parentheses(node - 1)
                if wanted[tree.kind(value)] or (
                    tree.kind(value) == nk.CALL
                    and model.resolve(tree.first_child(value)) in calls
                ):
                    found.append(file.node(node))
    return found


def ifs_returning_booleans(file: File) -> list[If]:
    """Each `if` with a block that ends by returning True or False."""
    tree = file.tree
    found: list[If] = []
    for node in file.indexes_of(nk.IF):
        child = node - 1
        while child != NONE:
            if tree.kind(child) == nk.BLOCK and tree.kind(child - 1) == nk.RETURN:
                value = tree.without_parentheses(child - 2)
                if tree.kind(value) == nk.CONSTANT and tree.text_of(value) != b"None":
                    found.append(If(file.viewer, node))
                    break
            child = tree.child_before(node, child)
    return found


def loops_indexing_their_iterable(file: File) -> list[For]:
    """Each `for` in which the name that its iterable starts with is subscripted."""
    tree, model = file.tree, file.model
    found: list[For] = []
    for loop in file.indexes_of(nk.FOR):
        iterable = tree.next_sibling(tree.first_child(loop))
        binding = model.binding(tree.subtree_start(iterable))
        for node in range(iterable + 1, loop if binding is not None else 0):
            if (
                tree.kind(node) == nk.SUBSCRIPT
                and model.binding(tree.first_child(node)) is binding
            ):
                found.append(cast(For, file.node(loop)))
                break
    return found


def with_annotated_receiver(file: File) -> list[Function]:
    """The methods whose first parameter has an annotation, or else a default."""
    tree = file.tree
    found: list[Function] = []
    for node in file.indexes_of(nk.FUNCTION):
        if file.model.scope(node).kind == scopes.CLASS:
            for child in tree.children(node):
                if tree.kind(child) == nk.PARAMETER:
                    if tree.last_child(child) != NONE:
                        found.append(cast(Function, file.node(node)))
                    break
    return found
