"""Imports, bindings and the names that are read."""

from typing import cast

from mypy_extensions import i64

from neaten.lint.file import File
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.semantic.scopes import Binding
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.view.base import Node
from neaten.syntax.view.expressions import Comparison
from neaten.syntax.view.statements import (
    AnyImport,
    Class,
    ImportFrom,
)


def imports_of(file: File, packages: frozenset[str]) -> list[AnyImport]:
    """The statements that import one of these top-level packages, or from it."""
    tree = file.tree
    found: list[Node] = []
    for node in file.indexes_of(nk.IMPORT_FROM):
        token = tree.first(node) + 1
        if tree.tokens.kind(token) == tk.FROM:  # after `lazy`
            token += 1
        if file.model.name_at(token) in packages:
            found.append(file.node(node))
    for node in file.indexes_of(nk.IMPORT):
        for alias in tree.children(node):
            if file.model.name_at(tree.first(alias)) in packages:
                found.append(file.node(node))
                break
    return cast(list[AnyImport], found)


def star_imports(file: File) -> list[ImportFrom]:
    tree = file.tree
    return [
        ImportFrom(file.viewer, node)
        for node in file.indexes_of(nk.IMPORT_FROM)
        if tree.tokens.kind(tree.last(node)) == tk.STAR
    ]


def rebinding_classes(file: File) -> list[Class]:
    """Those that bind a name twice by assignments."""
    model, assigned = file.model, bk.ASSIGNMENT | bk.ANNOTATION
    found: set[int] = set()
    for binding in model.bindings:
        if binding.kind & assigned and model.scopes[binding.scope].kind == scopes.CLASS:
            scope = model.scopes[binding.scope]
            if scope.bindings.get(binding.name) is not binding:
                found.add(scope.node)
    return [cast(Class, file.node(node)) for node in sorted(found)]


def comparisons_of(file: File, names: frozenset[str]) -> list[Comparison]:
    """Those with an operand that resolves to one of these, or calls it."""
    tree = file.tree
    found: list[Comparison] = []
    for node in file.indexes_of(nk.COMPARISON):
        for child in tree.children(node):
            operand = tree.without_parentheses(child)
            if tree.kind(operand) == nk.CALL:
                operand = tree.first_child(operand)
            if file.model.resolve(operand) in names:
                found.append(Comparison(file.viewer, node))
                break
    return found


def aliases_with(file: File, word: bytes) -> list[Node]:
    """The names in imports that have this word in them: `as`, or a part of a name."""
    tree, tokens = file.tree, file.tree.tokens
    found: list[Node] = []
    for node in file.indexes_of(nk.ALIAS):
        for token in range(tree.first(node), tree.last(node) + 1):
            is_as_long = tokens.end(token) - tokens.start(token) == len(word)
            if is_as_long and tokens.text_of(token) == word:
                found.append(file.node(node))
                break
    return found


def decorators_named(file: File, names: frozenset[str]) -> list[Node]:
    """Those whose dotted name or last word is one of these, called or not."""
    tree, model = file.tree, file.model
    found: list[Node] = []
    for node in file.indexes_of(nk.DECORATOR):
        name = tree.without_parentheses(tree.last_child(node))
        if tree.kind(name) == nk.CALL:
            name = tree.first_child(name)
        if tree.kind(name) == nk.NAME or tree.kind(name) == nk.ATTRIBUTE:
            if model.name_at(tree.last(name)) in names or model.resolve(name) in names:
                found.append(file.node(node))
    return found


def rebinding(file: File, first: i64, by: i64) -> list[Binding]:
    """The bindings of kinds `by` that replace or hide one of kinds `first`, even with
    others between.
    """
    heirs: set[int] = set()
    found: list[Binding] = []
    for binding in file.model.bindings:
        earlier = binding.previous or binding.outer
        if earlier is not None and (earlier.kind & first or earlier.number in heirs):
            heirs.add(binding.number)
            if binding.kind & by:
                found.append(binding)
    return found


def reads_of_words(file: File, words: frozenset[str]) -> list[Node]:
    """Of these names, bound or not, and of imports of them under another name."""
    model = file.model
    found = [node for name, node in model.unresolved if name in words]
    for binding in model.bindings:
        if binding.is_read and (binding.name in words or binding.word in words):
            found += model.reads_of(binding)
    return [file.node(node) for node in sorted(set(found))] if found else []


def bindings_starting(file: File, kinds: i64, prefix: str) -> list[Binding]:
    return [
        binding
        for binding in file.model.bindings
        if binding.kind & kinds and binding.name.startswith(prefix)
    ]


def guarded_imports(file: File, skipped: i64) -> list[Binding]:
    """Those under `if TYPE_CHECKING:` with a read in none of these `contexts`."""
    model = file.model
    found: list[Binding] = []
    for binding in model.bindings_of(bk.ANY_IMPORT):
        if model.context(binding.node) & contexts.TYPE_CHECKING:
            for read in model.reads_of(binding):
                if not model.context(read) & skipped:
                    found.append(binding)
                    break
    return found
