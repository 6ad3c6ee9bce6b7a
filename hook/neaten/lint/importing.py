"""Giving a fix a name that it needs, by an import that is there or by a new one."""

import re
import sys

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import (
    insert,
    keep,
    replace,
    starts_line,
    statements_of,
    whole_lines,
)
from neaten.lint.file import File
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts
from neaten.semantic.scopes import Binding, Scope
from neaten.syntax.view import (
    AnyImport,
    ExpressionStatement,
    ImportFrom,
    Module,
    Node,
    Span,
    String,
)

HEADER = rb"(?:#.*\n)*"  # a shebang, an encoding or a licence stays first
# The packages of the standard library whose modules need an import of their own.
PACKAGES = frozenset("""
    asyncio collections compression concurrent ctypes curses dbm email encodings html
    http importlib json logging multiprocessing profiling tkinter unittest urllib
    wsgiref xml xmlrpc
    """.split())


def name_for(
    file: File, place: Node, dotted: str, as_member: bool = False
) -> tuple[str, Fix] | None:
    """How to write `dotted` at this place, and the fix that makes it so.

    A new import is `import a.b` for `a.b.c`; with `as_member`, `from a.b import c`.
    None if the name that it needs means something else there.
    """
    if "." not in dotted:
        binding = file.lookup(dotted, place)
        return (dotted, Fix([])) if binding and binding.origin == dotted else None
    for binding in imports_at(file, place):
        if f"{dotted}.".startswith(f"{binding.origin}.") and _reaches(
            file, binding, dotted
        ):
            alias = (
                Fix([])
                if binding.kind == bk.OTHER_CELL
                else keep(file, file.node(binding.node))
            )
            return binding.name + dotted[len(binding.origin) :], alias
    module, _, member = dotted.rpartition(".")
    # A class is no module: `datetime.date.today` needs `import datetime`.
    module = re.split(r"\.[A-Z]", module)[0]
    if not _may_be_package(root := module.partition(".")[0]) and not as_member:
        module = root  # `os.environ.get` needs `import os`
    if as_member:
        local, statement, spelling = member, f"from {module} import {member}", member
    else:
        local, statement, spelling = (
            module.partition(".")[0],
            f"import {module}",
            dotted,
        )
    taken = file.lookup(local, place) or file.model.module().bindings.get(local)
    if taken and (as_member or taken.origin != local):
        return None
    fix = _join_import(file, place, module, member) if as_member else None
    fix = fix or add_import(file, statement, place)
    return (spelling, fix) if fix else None


def _join_import(file: File, place: Node, module: str, member: str) -> Fix | None:
    """Add the member to a `from module import …` that has run by then."""
    for binding in imports_at(file, place):
        if binding.kind == bk.FROM_IMPORT and binding.origin.startswith(module):
            statement = file.node(binding.node).parent
            assert isinstance(statement, ImportFrom)
            if statement.module == module and isinstance(statement.parent, Module):
                # All of it is replaced, so that no other fix moves it meanwhile.
                names = Span(statement.start, statement.aliases[-1].end)
                return replace(names, f"{file.text(names)}, {member}")
    return None


def imports_at(file: File, place: Node) -> list[Binding]:
    """Those that have run by then, the closest to a member first."""
    may_be_typing_only = file.is_stub or file.is_in(place, contexts.NOT_AT_RUN_TIME)
    usable = []
    scope: Scope | None = file.scope(place)
    while scope:
        for binding in _imports_in(file, scope):
            if file.lookup(binding.name, place) is binding:
                if binding.kind == bk.OTHER_CELL:
                    usable.append(binding)
                    continue
                alias = file.node(binding.node)
                is_typing_only = file.is_in(alias, contexts.TYPE_CHECKING)
                if alias.start < place.start and (
                    may_be_typing_only or not is_typing_only
                ):
                    usable.append(binding)
        scope = scope.parent
    return sorted(usable, key=lambda binding: -len(binding.origin))


def _imports_in(file: File, scope: Scope) -> list[Binding]:
    imports = file.memo.get((_imports_in, scope))
    if not isinstance(imports, list):
        kinds = bk.ANY_IMPORT | bk.OTHER_CELL
        imports = [each for each in scope.bindings.values() if each.kind & kinds]
        file.memo[_imports_in, scope] = imports
    return imports


def _reaches(file: File, binding: Binding, dotted: str) -> bool:
    """`import urllib` does not load `urllib.parse`, but `import os` has `os.path`."""
    between = dotted[len(binding.origin) + 1 :].rpartition(".")[0]
    if (
        not between
        or between[0].isupper()
        or not _may_be_package(binding.origin.partition(".")[0])
    ):
        return True
    return (
        binding.kind == bk.SUBMODULE_IMPORT
        and file.node(binding.node).text == dotted.rpartition(".")[0]
    )


def _may_be_package(root: str) -> bool:
    return root in PACKAGES or root not in sys.stdlib_module_names


def add_import(file: File, statement: str, before: Node | None = None) -> Fix | None:
    """After the docstring and the first imports; one from `__future__` before those."""
    module = file.module
    last = None
    for index, node in enumerate(statements_of(file, module)):
        is_docstring = (
            not index
            and isinstance(node, ExpressionStatement)
            and isinstance(node.value, String)
        )
        is_import = isinstance(node, AnyImport) and "__future__" not in statement
        if not (is_docstring or is_import) or (before and node.end > before.start):
            if last and not starts_line(file, node):
                return None
            break
        last = node
    if last:
        return insert(whole_lines(file, last).end, statement + "\n")
    header = re.match(HEADER, file.source)
    return insert(header.end() if header else 0, statement + "\n")
