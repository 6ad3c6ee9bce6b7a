"""Imports that are unused, hidden, or hide what they bind."""

from itertools import takewhile

from neaten.lint.editing import remove_aliases
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.questions.flow import on_same_branch
from neaten.lint.questions.imports import bound_span, full_name, import_of, is_required
from neaten.lint.registry import Option, rule
from neaten.lint.sieves.names import imports_of, star_imports
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.semantic.scopes import Binding
from neaten.syntax.view import (
    Alias,
    AnyImport,
    ImportFrom,
    Node,
)

MAY_BE_UNUSED = Option[tuple[str, ...]]("pyflakes.allowed-unused-imports", ())
FUTURE = frozenset(["__future__"])
FUTURE_FEATURES = """
    absolute_import annotations barry_as_FLUFL division generator_stop generators
    nested_scopes print_function unicode_literals with_statement
    """.split()


@rule("unused-import", "F401", fix=SAFE)
def unused_import(file: File) -> None:
    """Nothing reads this import, so it only costs time and hides what a module needs.

    To pass a name on, list it in `__all__` or write `import a as a`. The fix leaves
    `__init__.py` alone, and a `try` that tests whether the import works.

    Flagged:
        import json, os
        print(os.sep)
    Fixed:
        import os
        print(os.sep)
    Flagged:
        if ready:
            from os import sep
    Fixed:
        if ready:
            pass
    Fine:
        from decimal import Decimal
        from os import sep as sep
        from pathlib import Path
        __all__ = ["Path"]
        def total() -> "Decimal": ...
    Fine:
        import xml as markup
        import xml.dom.minidom
        register(markup)
    """
    by_statement: dict[AnyImport, list[tuple[Alias, Binding]]] = {}
    for binding in file.model.unread(bk.ANY_IMPORT):
        alias, statement = import_of(file, binding)
        if not _is_meant(file, alias, binding):
            by_statement.setdefault(statement, []).append((alias, binding))
    for statement, unused in by_statement.items():
        # One fix serves the whole statement, so that no finding waits for another.
        unwanted = [
            alias
            for alias, binding in unused
            if not file.is_silenced(bound_span(file, binding), statement)
        ]
        is_export = (
            file.facts.path.endswith("__init__.py")
            and file.scope(statement).kind == scopes.MODULE
        )
        is_kept = is_export or file.is_in(statement, contexts.CATCHES_IMPORT_ERROR)
        fix = (
            remove_aliases(file, statement, unwanted)
            if unwanted and not is_kept
            else None
        )
        for alias, binding in unused:
            message = f"{full_name(alias, binding)} is imported, but nothing reads it"
            if is_export:
                message += "; to export it, list it in __all__"
            file.report(bound_span(file, binding), message, fix, noqa_at=statement)


def _is_meant(file: File, alias: Alias, binding: Binding) -> bool:
    cells, name = file.facts.cells, full_name(alias, binding)
    return (
        alias.as_name == alias.name
        or binding.is_declared
        or (binding.kind == bk.SUBMODULE_IMPORT and _is_read_by_other_name(file, name))
        or is_required(file, name, alias.as_name)
        or file.scope(alias).kind == scopes.CLASS  # it is an attribute of the class
        or (
            cells is not None
            and binding.name in cells.read
            and file.scope(alias).kind == scopes.MODULE
        )
        or any(
            f"{name}.".startswith(f"{allowed}.")
            for allowed in file.option(MAY_BE_UNUSED)
        )
    )


def _is_read_by_other_name(file: File, module: str) -> bool:
    """`import a.b` may be needed for `c.b`, after `import a as c`."""
    return any(
        binding.is_read and module.startswith(f"{binding.origin}.")
        for binding in file.model.imports_from(frozenset([module.partition(".")[0]]))
        if binding.kind == bk.IMPORT and binding.name != binding.origin
    )


@rule("import-shadowed-by-loop-var", "F402")
def import_shadowed_by_loop(file: File) -> None:
    """A loop's variable takes the name of an import, which is then out of reach.

    Flagged:
        from os import path
        for path in paths: ...
    Fine:
        from os import path
        for each in paths: ...
    """
    for binding, earlier in file.model.shadowing(bk.ANY_IMPORT, by=bk.LOOP_TARGET):
        name = file.node(binding.node)
        if file.scope(name).kind == scopes.COMPREHENSION:
            continue
        is_inner = binding.scope != earlier.scope
        if is_inner or on_same_branch(file.tree, binding.node, earlier.node):
            file.report(name, f"this loop hides the import of {binding.name}")


@rule("star-import", "F403")
def star_import(file: File) -> None:
    """After `import *`, nobody can tell where a name comes from, or if it exists.

    Flagged:
        from math import *
    Fine:
        from math import pi
    """
    for statement in star_imports(file):
        file.report(statement, f"name what you take from {statement.module}")


@rule("late-future-import", "F404")
def late_future_import(file: File) -> None:
    """Python refuses a `__future__` import that follows anything but the docstring.

    Flagged:
        import os
        from __future__ import annotations
    Fine:
        "The docstring."
        from __future__ import annotations
    """
    futures = [each for each in imports_of(file, FUTURE) if _is_future(each)]
    if not futures:
        return
    module = file.module
    leading = set(takewhile(_is_future, module.body[bool(module.docstring) :]))
    for statement in futures:
        if statement not in leading:
            file.report(statement, "move this import to the top of the file")


def _is_future(statement: Node) -> bool:
    return isinstance(statement, ImportFrom) and statement.module == "__future__"


@rule("non-module-level-star-import", "F406")
def nested_star_import(file: File) -> None:
    """Python refuses `import *` inside a function or a class.

    Flagged:
        def area():
            from math import *
    Fine:
        from math import *
    """
    for statement in star_imports(file):
        if file.scope(statement).kind != scopes.MODULE:
            file.report(statement, "`import *` works only at the top level of a module")


@rule("future-feature-not-defined", "F407")
def unknown_future_feature(file: File) -> None:
    """`__future__` has no such feature, so the module does not compile.

    Flagged:
        from __future__ import annotation
    Fine:
        from __future__ import annotations
    """
    for binding in file.model.bindings_of(bk.FUTURE_IMPORT):
        if binding.word not in FUTURE_FEATURES:
            file.report(file.node(binding.node), f"__future__ has no {binding.word}")
