"""The names that a module offers to those that import it."""

import re

from neaten.records import Record
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.semantic.model import Model
from neaten.semantic.scopes import Binding
from neaten.syntax import node_kinds as nk

# With one of these, a module may come to have any submodule, and so any name.
MAKES_MODULES = (
    rb"__path__ *(?:[+:]?=[^=]|\.(?:append|extend|insert))|declare_namespace"
    rb"|def find_(?:spec|module)\("
    rb"|\bmodules(?:\[.*\] *=[^=]|\.(?:setdefault|update))"
)
MAKES_NAMES = (
    rb"\bmodules(?:\[|\.get\()__name__|import_module\(__name__"
    rb"|global_enum|\._convert_\("
)
# They are cheap to look for, and each match of the above has one.
HINTS = b"""
    __path__ _namespace find_spec find_module modules module(__ global_enum _convert_
""".split()


class Exports(Record):
    names: dict[str, str]  # each with the dotted name that it imports, if it only does
    stars: tuple[str, ...] = ()  # the modules of its `from … import *`
    listed: frozenset[str] = frozenset()  # in `__all__`
    lists_all: bool = False  # `__all__` is a plain list, so `listed` is all of it
    makes_names: bool = False  # at run time
    makes_modules: bool = False

    def gives_to_star(self, name: str) -> bool:
        if "__all__" not in self.names:
            return not name.startswith("_")
        return name in self.listed or not self.lists_all


OPAQUE = Exports({}, makes_names=True, makes_modules=True)


def exports_of(model: Model) -> Exports:
    module, source = model.module(), model.tree.tokens.text
    names = {name: sole_origin(binding) for name, binding in module.bindings.items()}
    names |= {binding.name: "" for binding in model.bindings_of(bk.GLOBAL)}
    has_hint = any(hint in source for hint in HINTS)
    makes_modules = has_hint and re.search(MAKES_MODULES, source) is not None
    return Exports(
        names,
        tuple(model.tree.imported_module(node) for node in star_imports(model)),
        frozenset(name for name, _ in model.exports),
        _is_plain_list(model, module.bindings.get("__all__")),
        makes_modules
        or "__getattr__" in names
        or _reaches_globals(model)
        or (has_hint and re.search(MAKES_NAMES, source) is not None),
        makes_modules,
    )


def sole_origin(binding: Binding) -> str:
    """Empty unless each binding of the name so far imports the same thing."""
    earlier = binding.previous
    while earlier is not None and earlier.origin == binding.origin:
        earlier = earlier.previous
    return binding.origin if earlier is None else ""


def star_imports(model: Model) -> list[int]:
    if not model.module().has_star_import:
        return []
    tree = model.tree
    return [
        node
        for node in range(tree.count)
        if tree.kind(node) == nk.IMPORT_FROM
        and tree.tokens.text_of(tree.last(node)) == b"*"
    ]


def _is_plain_list(model: Model, binding: Binding | None) -> bool:
    if binding is None or binding.previous is not None or binding.is_read:
        return False
    tree = model.tree
    statement = tree.parent(binding.node)
    value = tree.without_parentheses(tree.last_child(statement))
    return (
        binding.kind == bk.ASSIGNMENT
        and tree.kind(value) in (nk.LIST, nk.TUPLE)
        and all(tree.kind(item) == nk.STRING for item in tree.children(value))
    )


def _reaches_globals(model: Model) -> bool:
    used = model.scopes[0].bindings  # the builtins that the module names
    return "globals" in used or any(
        model.scope(node).kind != scopes.FUNCTION
        for name in ("exec", "locals", "vars")
        if name in used
        for node in model.reads_of(used[name])
    )
