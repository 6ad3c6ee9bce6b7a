"""What a module imports, and what it exports."""

import os
from collections.abc import Iterator

from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.definitions import last_name, unsubscripted
from neaten.lint.questions.imports import is_banned_at_top, is_required
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import outside_stubs, rule
from neaten.lint.rules.pylint.assignments import assigned_value
from neaten.lint.sieves.names import aliases_with
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.syntax.view import (
    Alias,
    AnyImport,
    Binary,
    Call,
    Collection,
    Import,
    ImportFrom,
    List,
    ListComprehension,
    Named,
    Node,
    String,
    Tuple,
)


@remembered
def _renamings(file: File) -> list[Alias]:
    return [each for each in aliases_with(file, b"as") if isinstance(each, Alias)]


def _full_name(alias: Alias) -> str:
    statement = alias.parent
    module = statement.module if isinstance(statement, ImportFrom) else ""
    return f"{module}.{alias.name}" if module.strip(".") else module + alias.name


@rule("useless-import-alias", "PLC0414", fix=UNSAFE, only=outside_stubs)
def useless_import_alias(file: File) -> None:
    """This `as` gives the name that the import has anyway. In a stub or an
    `__init__.py` it tells type checkers that the name is exported, so there it may
    stay.

    Flagged:
        from json import loads as loads
    Fixed:
        from json import loads
    Fine [path="__init__.py"]:
        from json import loads as loads
    """
    if file.facts.path.endswith(os.sep + "__init__.py"):
        return
    for alias in _renamings(file):
        if (name := alias.name) == alias.as_name:
            fix = (
                None
                if is_required(file, _full_name(alias), name)
                else replace(alias, name)
            )
            file.report(alias, f"'as {name}' renames nothing", fix)


@rule("manual-from-import", "PLR0402", fix=SAFE)
def manual_from_import(file: File) -> None:
    """`from a import b` says what `import a.b as b` does, and names it once.

    Flagged:
        import urllib.parse as parse
    Fixed:
        from urllib import parse
    Fine:
        import urllib.parse as urls
    """
    for alias in _renamings(file):
        package, _, name = alias.name.rpartition(".")
        if (
            package
            and name == alias.as_name
            and not is_required(file, alias.name, name)
        ):
            statement, text = alias.parent, f"from {package} import {name}"
            assert isinstance(statement, Import)
            is_alone = len(statement.aliases) == 1
            fix = (
                replace(statement, "lazy " * statement.is_lazy + text)
                if is_alone
                else None
            )
            file.report(alias, f"write '{text}'", fix)


@rule("import-outside-top-level", "PLC0415", on=AnyImport)
def import_outside_top_level(file: File, statement: AnyImport) -> None:
    """An import in a function or a class hides a dependency, and fails only when that
    code runs. Move it to the top, unless it breaks a cycle or saves time at start.

    Flagged:
        def load(text):
            import json
    Fine:
        if sys.platform == "win32":
            import msvcrt
    Fine [beside="TID253", flake8-tidy-imports.banned-module-level-imports=["torch"]]:
        def train():
            from torch import nn
    """
    if file.scope(statement).kind == scopes.MODULE:
        return
    names = map(_full_name, statement.aliases)
    if "TID253" not in file.options.rules or not all(
        is_banned_at_top(file, name) for name in names
    ):
        file.report(statement, "move this import to the top of the file")


@rule("import-self", "PLW0406")
def import_self(file: File) -> None:
    """A module that imports itself gets a half-made copy. Use its names directly.

    Flagged [path="shop/cart.py", package="shop"]:
        from shop import cart
    Fine [path="shop/cart.py", package="shop"]:
        from legacy import cart
    """
    package, path = file.facts.package, file.facts.path.rpartition(".")[0]
    # A folder above the package, such as the project's, often has the same name.
    _, is_inside, rest = path.rpartition(f"{os.sep}{package}{os.sep}")
    if not package or not is_inside:
        return
    name = rest.rpartition(os.sep)[2]
    own_names = (f"{package}.{rest.replace(os.sep, '.')}", f".{name}")
    places: set[Node] = set()
    for binding in file.model.imports_from(frozenset([package, ""])):
        if name in binding.origin or binding.kind == bk.SUBMODULE_IMPORT:
            alias = file.node(binding.node)
            assert isinstance(alias, Alias)
            statement = alias.parent
            if _full_name(alias) in own_names:
                places.add(alias)
            elif isinstance(statement, ImportFrom) and statement.module in own_names:
                places.add(statement)
    for place in places:
        file.report(place, "the module imports itself")


def _terms(file: File, target: Node) -> Iterator[Node]:
    """What a module adds up to give `__all__` its value."""
    value = assigned_value(target)
    waiting = [value] if value and file.scope(target).kind == scopes.MODULE else []
    for each in waiting:
        if isinstance(each, Binary | Named):
            waiting += each.children if isinstance(each, Binary) else [each.value]
        else:
            yield each


def _is_conversion(file: File, term: Node) -> bool:
    return isinstance(term, Call) and file.resolve(unsubscripted(term.function)) in (
        "list",
        "tuple",
    )


@rule("invalid-all-object", "PLE0604", binds="__all__")
def invalid_all_object(file: File, target: Node) -> None:
    """`__all__` lists names, as strings. An object there breaks `import *`, and type
    checkers cannot read a name that is worked out.

    Flagged:
        __all__ = [connect]
    Fine:
        __all__ = ["connect"] + errors.__all__
    """
    for term in _terms(file, target):
        display = term.children[-1] if _is_conversion(file, term) else term
        if isinstance(display, Collection) and not all(
            isinstance(each, String) for each in display.elements
        ):
            file.report(target, "each item of __all__ must be a plain string")
            return


@rule("invalid-all-format", "PLE0605", binds="__all__")
def invalid_all_format(file: File, target: Node) -> None:
    """`import *` needs `__all__` to be a sequence, and tools need to see that it is.

    Flagged:
        __all__ = ("connect")
    Fine:
        __all__ = ("connect",)
    """
    if not all(
        isinstance(term, List | Tuple | ListComprehension)
        or last_name(term) == "__all__"
        or _is_conversion(file, term)
        for term in _terms(file, target)
    ):
        file.report(target, "__all__ must plainly be a list or a tuple")
