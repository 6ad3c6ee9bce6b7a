"""Nodes by their kinds and those of their children."""

from typing import cast

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from neaten.lint.file import File
from neaten.semantic import contexts, scopes
from neaten.syntax import node_kinds as nk
from neaten.syntax.tree import Tree
from neaten.syntax.view.base import N, Node
from neaten.syntax.view.viewer import Classes, kinds_for, kinds_of
from neaten.text.columns import NONE


def indexes_of_any(file: File, classes: Classes) -> vec[i64]:
    """Of the nodes that may be of these classes, kind by kind."""
    kinds = kinds_for(classes).listed
    if len(kinds) == 1:
        return file.indexes_of(kinds[0])
    found = vec[i64]()
    for kind in kinds:
        found = extend(found, file.indexes_of(kind))
    return found


def count_of(file: File, classes: Classes) -> i64:
    count: i64 = 0
    for kind in kinds_for(classes).listed:
        count += file.kinds.count(kind)
    return count


def parents_among(file: File, parent: type, children: Classes) -> vec[i64]:
    """The nodes that may be a `parent` of such a child. The rarer side leads."""
    if count_of(file, parent) <= count_of(file, children):
        return indexes_of_any(file, parent)
    tree, wanted = file.tree, kinds_of(parent)
    found: list[int] = []
    for child in indexes_of_any(file, children):
        node = tree.parent(child)
        while node != NONE and tree.kind(node) == nk.PARENTHESES:
            node = tree.parent(node)
        if node != NONE and wanted[tree.kind(node)]:
            found.append(node)
    return vec[i64](sorted(set(found)) if len(found) > 1 else found)


def having(
    file: File, parent: type[N], children: tuple[type, ...], operator: i64 = NONE
) -> list[N]:
    """Each `parent` with one of these children, and with this token after any child."""
    tree = file.tree
    child_kinds = kinds_of(children)
    found: list[Node] = []
    for node in parents_among(file, parent, children):
        has_child = False
        has_operator = operator == NONE
        child = tree.last_child(node)
        while child != NONE:
            if child_kinds[tree.kind(tree.without_parentheses(child))]:
                has_child = True
            has_operator = has_operator or tree.kind_after(child) == operator
            child = tree.child_before(node, child)
        if has_child and has_operator:
            found += file.viewer.views_at(node)
    return [each for each in found if isinstance(each, parent)]


def outside_functions(file: File, kinds: tuple[type, ...]) -> list[Node]:
    """Those whose nearest scope is no function and no lambda."""
    found: list[Node] = []
    for node in indexes_of_any(file, kinds):
        scope = file.model.scope(node).kind
        if scope != scopes.FUNCTION and scope != scopes.LAMBDA:
            found.append(file.node(node))
    return found


def holding(file: File, outer: type[N], inner: type) -> list[N]:
    """Each `outer` with an `inner` at any depth inside it."""
    tree = file.tree
    inner_kinds = kinds_for(inner).listed
    found: list[Node] = []
    for node in indexes_of_any(file, outer):
        start = tree.subtree_start(node)
        for kind in inner_kinds:
            if start < node and len(file.kinds.between(kind, start, node - 1)):
                found.append(file.node(node))
                break
    return [each for each in found if isinstance(each, outer)]


def in_annotations(file: File, kind: type[N]) -> list[N]:
    """Each of this class in an annotation, quoted or not, outside `Literal`."""
    tree = file.tree
    wanted = kinds_of(cast(type, kind))
    found: list[N] = []
    nodes = extend(vec[i64](), indexes_of_any(file, kind))
    for grafted in range(tree.count, tree.total()):
        nodes = append(nodes, grafted)
    for node in nodes:
        if wanted[tree.kind(node)]:
            place = file.model.context(node) & (contexts.ANNOTATION | contexts.LITERAL)
            if place == contexts.ANNOTATION:
                for view in file.viewer.views_at(node):
                    if isinstance(view, kind):
                        found.append(view)
    return found


def starting_with(file: File, parent: type[N], classes: tuple[type, ...]) -> list[N]:
    """Each `parent` whose first child may be of one of these classes."""
    tree = file.tree
    wanted = kinds_of(classes)
    found: list[Node] = []
    for node in indexes_of_any(file, parent):
        if tree.last_child(node) != NONE:
            if wanted[tree.kind(tree.without_parentheses(tree.first_child(node)))]:
                found.append(file.node(node))
    return [each for each in found if isinstance(each, parent)]


def with_neighbours(file: File, parent: type[N], neighbour: type) -> list[N]:
    """Each `parent` with two children in a row that may be of this class."""
    tree = file.tree
    wanted = kinds_of(neighbour)
    found: list[Node] = []
    for node in indexes_of_any(file, parent):
        run: i64 = 0
        child = tree.last_child(node)
        while child != NONE and run < 2:
            run = run + 1 if wanted[tree.kind(tree.without_parentheses(child))] else 0
            child = tree.child_before(node, child)
        if run == 2:
            found.append(file.node(node))
    return [each for each in found if isinstance(each, parent)]


def with_repeats(file: File, parent: type[N]) -> list[N]:
    """Each `parent` with one name or call twice among its children or their items."""
    tree = file.tree
    found: list[Node] = []
    items: list[int] = []
    for node in indexes_of_any(file, parent):
        items.clear()
        add_items(tree, node, items)
        if len(items) == 2:  # as a rule, their lengths tell them apart
            size = tree.end(items[0]) - tree.start(items[0])
            if size != tree.end(items[1]) - tree.start(items[1]):
                continue
        if len(items) > 1 and len({tree.text_of(each) for each in items}) < len(items):
            found.append(file.node(node))
    return [each for each in found if isinstance(each, parent)]


def add_items(tree: Tree, node: i64, items: list[int]) -> None:
    child = tree.last_child(node)
    while child != NONE:
        kind = tree.kind(child)
        if nk.is_name(kind) or kind == nk.CALL:
            items.append(child)
        elif kind in (nk.PARENTHESES, nk.TUPLE, nk.LIST, nk.STARRED):
            add_items(tree, child, items)
        child = tree.child_before(node, child)


def ending_in_only(file: File, outer: type[N], inner: type) -> list[N]:
    """Each `outer` whose last block has one statement, an `inner`."""
    tree = file.tree
    inner_kinds = kinds_of(inner)
    found: list[Node] = []
    for node in indexes_of_any(file, outer):
        block, last = node - 1, node - 2
        if inner_kinds[tree.kind(last)] and tree.child_before(block, last) == NONE:
            found.append(file.node(node))
    return [each for each in found if isinstance(each, outer)]
