"""Imports of what is built in now, or has moved."""

from functools import cache

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import (
    at_level,
    delete_items,
    delete_statement,
    indentation,
    insert,
    replace,
    starts_line,
    whole_lines,
)
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.imports import is_required
from neaten.lint.registry import rule
from neaten.lint.rules.upgrade.moves import (
    BUILTIN_IN,
    MOVES,
    NEEDLESS_FUTURES,
    RENAMED,
    moved_to,
)
from neaten.lint.sieves.names import imports_of
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import (
    Alias,
    AnyImport,
    Attribute,
    Import,
    ImportFrom,
    Node,
    Span,
)

OLD_PACKAGES = frozenset(["builtins", "io", "mock", "six", "xml"])


@cache
def _packages(modules: tuple[str, ...]) -> frozenset[str]:
    return frozenset(module.partition(".")[0] for module in modules)


def _imports(file: File, *modules: str) -> list[AnyImport]:
    """Those of these modules, and those from them."""
    return [
        each
        for each in imports_of(file, _packages(modules))
        if (
            each.module in modules
            if isinstance(each, ImportFrom)
            else any(alias.name in modules for alias in each.aliases)
        )
    ]


def _has_old_imports(file: File) -> bool:
    return bool(imports_of(file, OLD_PACKAGES))


def _from_imports(file: File, *modules: str) -> list[ImportFrom]:
    return [each for each in _imports(file, *modules) if isinstance(each, ImportFrom)]


def _listed(aliases: list[Alias]) -> str:
    return ", ".join(f"'{alias.name}'" for alias in aliases)


def _spelled(name: str, as_name: str | None) -> str:
    return f"{name} as {as_name}" if as_name else name


def _delete_aliases(file: File, statement: AnyImport, aliases: list[Alias]) -> Fix:
    if aliases == statement.aliases:
        return delete_statement(file, statement)
    return delete_items(file, statement.aliases, aliases)


def _with_module(file: File, statement: ImportFrom, module: str) -> Fix | None:
    start = file.source.find(statement.module.encode(), statement.start, statement.end)
    if start < 0:
        return None  # it has spaces around its dots
    return replace(Span(start, start + len(statement.module)), module)


def _moved_out(
    file: File, statement: AnyImport, aliases: list[Alias], new: str
) -> Fix | None:
    """A new statement takes over some of the aliases."""
    new = "lazy " * statement.is_lazy + new
    if aliases == statement.aliases:
        return replace(statement, new)
    lines = whole_lines(file, statement)
    rest = file.text(Span(statement.end, lines.end)).strip()
    if not starts_line(file, statement) or rest.startswith(";"):
        return None
    fix = delete_items(file, statement.aliases, aliases)
    fix += insert(lines.end, f"{indentation(file, statement)}{new}\n")
    # A `noqa` would no longer cover those names.
    return at_level(fix, UNSAFE if file.has_comments(lines) else SAFE)


@rule("unnecessary-future-import", "UP010", fix=SAFE)
def unnecessary_future_import(file: File) -> None:
    """Every Python 3 that is still in use has these features.

    Flagged:
        from __future__ import annotations, division, print_function
    Fixed:
        from __future__ import annotations
    Fine:
        from __future__ import annotations
    """
    for statement in _from_imports(file, "__future__"):
        needless = [
            alias
            for alias in statement.aliases
            if alias.name in NEEDLESS_FUTURES
            and not alias.as_name
            and not is_required(file, f"__future__.{alias.name}", None)
            and not ((binding := file.binding(alias)) and binding.is_read)
        ]
        if needless:
            fix = _delete_aliases(file, statement, needless)
            file.report(statement, f"no need to import {_listed(needless)}", fix)


@rule("unnecessary-builtin-import", "UP029", fix=UNSAFE, needs=_has_old_imports)
def unnecessary_builtin_import(file: File) -> None:
    """Such an import gave Python 2 the builtins of Python 3, which has them anyway.

    Flagged:
        from six.moves import range, reduce
    Fixed:
        from six.moves import reduce
    Fine:
        from numpy import max
        from builtins import max
    """
    for statement in _from_imports(file, *BUILTIN_IN):
        module = statement.module
        names = BUILTIN_IN[module].split()
        needless = [
            alias
            for alias in statement.aliases
            if alias.name in names
            and not alias.as_name
            and not is_required(file, f"{module}.{alias.name}", None)
            and not _hides_another(file, alias)
        ]
        if needless or (statement.is_star and "*" in names):
            fix = _delete_aliases(file, statement, needless)
            message = f"no need to import {_listed(needless) or 'the builtins'}"
            file.report(statement, message, fix)


def _hides_another(file: File, alias: Alias) -> bool:
    binding = file.binding(alias)
    hidden = binding and (binding.previous or binding.outer)
    return hidden is not None and hidden.kind != bk.BUILTIN


@rule("deprecated-c-element-tree", "UP023", fix=SAFE, needs=_has_old_imports)
def deprecated_c_element_tree(file: File) -> None:
    """`ElementTree` uses the fast implementation by itself.

    Flagged:
        import xml.etree.cElementTree as etree
    Fixed:
        import xml.etree.ElementTree as etree
    Fine:
        from xml.etree import ElementTree
    """
    old, new = "xml.etree.cElementTree", "xml.etree.ElementTree"
    message = "import 'ElementTree', not 'cElementTree'"
    for statement in _imports(file, "xml.etree", old):
        if isinstance(statement, ImportFrom) and statement.module == old:
            file.report(statement, message, _with_module(file, statement, new))
            continue
        for alias in statement.aliases:
            if alias.name in (old, "cElementTree") and alias.as_name:
                name = alias.name.replace("cElementTree", "ElementTree")
                file.report(
                    alias, message, replace(alias, f"{name} as {alias.as_name}")
                )


@rule(
    "deprecated-mock-import",
    "UP026",
    names="mock.mock",
    once=True,
    fix=SAFE,
    needs=_has_old_imports,
)
def deprecated_mock_import(file: File, name: Node | None = None) -> None:
    """The standard library has `unittest.mock`, so the package is one less to install.

    Flagged:
        import mock
        from mock import patch
    Fixed:
        from unittest import mock
        from unittest.mock import patch
    Fine:
        from . import mock
    """
    message = "use 'unittest.mock'"
    if name:
        if isinstance(name, Attribute) and isinstance(name.parent, Attribute):
            file.report(name, message, replace(name, name.value.text))
        return
    for statement in _imports(file, "mock", "mock.mock"):
        is_plain = isinstance(statement, Import)
        prefix = "" if is_plain else "mock."
        aliases = [
            alias
            for alias in statement.aliases
            if not is_required(file, prefix + alias.name, alias.as_name)
        ]
        modules = [each for each in aliases if each.name in ("mock", "mock.mock")]
        fix = None
        if modules:
            names = ", ".join(_spelled("mock", alias.as_name) for alias in modules)
            fix = _moved_out(file, statement, modules, f"from unittest import {names}")
        if not isinstance(statement, ImportFrom):
            for alias in modules:
                file.report(alias, message, fix)
        elif statement.module == "mock" and (aliases or statement.is_star):
            fix = fix if modules else _with_module(file, statement, "unittest.mock")
            file.report(statement, message, fix)


@rule("deprecated-import", "UP035", fix=SAFE)
def deprecated_import(file: File) -> None:
    """In the target version these names have a new home, and the old one is deprecated
    or a backport. An alias such as `typing.List` has no fix: UP006 replaces its uses.

    Flagged:
        from typing import Any, Iterator
    Fixed:
        from typing import Any
        from collections.abc import Iterator
    Flagged:
        from typing import List
    Fine [target=10]:
        from typing_extensions import Self
    """
    version = file.target_version
    for statement in _from_imports(file, *MOVES):
        module = statement.module
        homes = moved_to(module, version)
        moving: dict[str, list[Alias]] = {}
        for alias in statement.aliases:
            name = alias.name
            if is_required(file, f"{module}.{name}", alias.as_name):
                continue
            if name in homes:
                moving.setdefault(homes[name], []).append(alias)
            elif module == "typing" and version >= 9 and name in RENAMED:
                file.report(statement, f"'{name}' is an old name of '{RENAMED[name]}'")
        for home, aliases in moving.items():
            if aliases == statement.aliases:
                fix = _with_module(file, statement, home)
            else:
                names = ", ".join(_spelled(each.name, each.as_name) for each in aliases)
                fix = _moved_out(
                    file, statement, aliases, f"from {home} import {names}"
                )
            file.report(statement, f"import {_listed(aliases)} from '{home}'", fix)
