"""What a module asks of others: its imports, and `module.name` after one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from neaten.modules.exports import sole_origin, star_imports
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts
from neaten.semantic.model import Model
from neaten.semantic.scopes import Binding
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.view.base import Node
from neaten.syntax.view.statements import Try, With
from neaten.syntax.view.viewer import TreeViewer

MOST_ATTRIBUTES = 5
CHANGES_PATH = (
    rb"sys\.path(?:\.(?:insert|append|extend)|(?:\[.*\])? *\+?=[^=])|addsitedir"
)
MAY_FAIL = r"\b(?:(?:Import|ModuleNotFound|Attribute)Error|(?:Base)?Exception)\b"


class Reference(NamedTuple):
    """`from .a import b` and then `b.c` is `Reference(".a", ("b", "c"))`."""

    module: str
    names: tuple[str, ...] = ()

    def last_word(self) -> str:
        return self.names[-1] if self.names else self.module.rpartition(".")[2]


class Broken(NamedTuple):
    reference: Reference
    message: str
    was_there: bool  # before the change


def references_in(model: Model) -> dict[Reference, list[int]]:
    """Each with its nodes.

    Absolute ones may mean anything in a file that changes `sys.path`, and in a script
    that declares its own dependencies.
    """
    source = model.tree.tokens.text
    is_lost = b"# /// script\n" in source or (
        (b"sys.path" in source or b"addsitedir" in source)
        and re.search(CHANGES_PATH, source)
    )
    found: dict[Reference, list[int]] = {}
    for reference, node in _all(model):
        if not is_lost or reference.module.startswith("."):
            nodes = found.setdefault(reference, [])
            if node not in nodes[-1:]:
                nodes.append(node)
    return found


def _all(model: Model) -> Iterator[tuple[Reference, int]]:
    tree = model.tree
    for node in star_imports(model):
        yield Reference(tree.imported_module(node)), node
    for binding in model.bindings_of(bk.ANY_IMPORT):
        name = tree.imported_name(binding.node)
        if binding.kind == bk.FROM_IMPORT:
            module = tree.imported_module(tree.parent(binding.node))
            yield Reference(module), binding.node
            bound = Reference(module, (name,))
            yield bound, binding.node
        else:
            yield Reference(name), binding.node
            bound = Reference(binding.origin)
        last = model.scopes[binding.scope].bindings.get(binding.name)
        if last is binding and sole_origin(binding):
            yield from _attributes(model, binding, bound)


def _attributes(
    model: Model, binding: Binding, bound: Reference
) -> Iterator[tuple[Reference, int]]:
    """In post-order, the node after `a` in `a.b` is that attribute."""
    tree = model.tree
    for read in model.reads_of(binding):
        names = bound.names
        if read >= tree.count or tree.kind(read) != nk.NAME:
            continue  # it is in a string
        for node in range(read + 1, read + MOST_ATTRIBUTES):
            if tree.kind(node) != nk.ATTRIBUTE:
                break
            names += (model.name_at(tree.last(node)),)
            yield Reference(bound.module, names), node


def where_it_must_hold(
    model: Model, reference: Reference, nodes: list[int]
) -> list[Node]:
    """The places where the code does not reckon with the reference's failing."""
    viewer, tree = TreeViewer(model.tree), model.tree
    word = re.escape(reference.last_word()).encode()
    is_probed = re.search(
        rb"(?:hasattr|getattr|find_spec|importorskip)\(.*\b%b[\"']" % word,
        tree.tokens.text,
    )
    places: dict[Node, None] = {}
    for index in () if is_probed else nodes:
        node = viewer.view(index)
        if tree.kind(index) == nk.ALIAS and not reference.names:
            statement = tree.parent(index)
            if tree.kind(statement) == nk.IMPORT_FROM:
                node = viewer.view(statement)
        is_set = tree.kind(index) == nk.ATTRIBUTE and tree.kind_after(index) == tk.EQUAL
        if not is_set and not model.context(index) & contexts.CATCHES_IMPORT_ERROR:
            if not _is_guarded(node):
                places[node] = None
    return list(places)


def _is_guarded(node: Node) -> bool:
    """By a `try` or a `with` that expects the failure; or in such a `try`'s fallback.

    `except Exception` around much code is not there for the sake of one attribute.
    """
    is_import = node.tree.kind(node.index) != nk.ATTRIBUTE
    parent = node.parent
    while parent is not None:
        expected: list[str] = []
        if isinstance(parent, Try):
            expected = [
                each.types.text if each.types else "Exception"
                for each in parent.handlers
            ]
        elif isinstance(parent, With):
            expected = [manager.text for manager, _ in parent.items]
        for caught in re.findall(MAY_FAIL, " ".join(expected)):
            if is_import or caught.endswith("Error"):
                return True
        parent = parent.parent
    return False
