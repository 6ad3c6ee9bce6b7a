"""A: names that hide builtins."""

import os
from collections.abc import Iterator
from functools import cache

from neaten.lint.file import File
from neaten.lint.imports.standard_library import standard_modules
from neaten.lint.questions.definitions import is_overload, is_override
from neaten.lint.questions.modules import module_path
from neaten.lint.registry import Option, outside_stubs, rule
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.semantic.builtin_names import IN_NOTEBOOKS, builtin_names
from neaten.semantic.scopes import Binding
from neaten.syntax.view import Declaration, Function, Span

IGNORED = Option[tuple[str, ...]]("flake8-builtins.ignorelist", ())
ALLOWED_MODULES = Option[tuple[str, ...]]("flake8-builtins.allowed-modules", ())
IS_STRICT = Option("flake8-builtins.strict-checking", False)

VARIABLES = (
    bk.ASSIGNMENT | bk.NAMED | bk.LOOP_TARGET | bk.WITH_TARGET | bk.EXCEPTION
    | bk.DEFINITION | bk.ANNOTATION
)  # fmt: skip


@cache
def _protected(version: int, is_cell: bool, ignored: tuple[str, ...]) -> frozenset[str]:
    """A module's own dunders are its to set, and so is what only Windows has."""
    names = builtin_names(version, IN_NOTEBOOKS if is_cell else ())
    own = {name for name in names if name.startswith("__")} - {
        "__build_class__",
        "__debug__",
        "__import__",
    }
    return names.difference(own, ignored, ["WindowsError"])


def _hiding(file: File, kinds: int) -> Iterator[tuple[Binding, int]]:
    """Those of these kinds that have a builtin's name, and their scopes' kinds."""
    names = _protected(
        file.target_version, file.facts.cells is not None, file.option(IGNORED)
    )
    for binding in file.model.bindings_named(names):
        if binding.kind & kinds:
            yield binding, file.model.scopes[binding.scope].kind


def _report(file: File, binding: Binding) -> None:
    file.report(file.name_span(binding), f"this hides the builtin {binding.name}")


@rule("builtin-variable-shadowing", "A001")
def variable_hides_builtin(file: File) -> None:
    """Once a name such as `list` is yours, a later `list(…)` fails in a puzzling way.

    Flagged:
        list = ["a", "b"]
    Fine [flake8-builtins.ignorelist=["id"]]:
        id = 7
    """
    for binding, scope in _hiding(file, VARIABLES):
        node = file.node(binding.node)
        is_capture = file.is_in(node, contexts.PATTERN)
        if (
            scope != scopes.CLASS
            and not is_capture
            and not isinstance(node, Declaration)
        ):
            _report(file, binding)


@rule("builtin-parameter-shadowing", "A002")
def parameter_hides_builtin(file: File) -> None:
    """The function cannot use the builtin that its parameter is named after.

    Flagged:
        def find(type): ...
    Fine:
        from typing import override
        class Quiet(Handler):
            @override
            def log_message(self, format): ...
    """
    for binding, _ in _hiding(file, bk.PARAMETER):
        function = file.node(binding.node).parent
        if isinstance(function, Function):
            if not is_override(file, function) and not is_overload(file, function):
                _report(file, binding)


@rule("builtin-attribute-shadowing", "A003")
def member_hides_builtin(file: File) -> None:
    """In a class's own body, a member named like a builtin is what that name means.

    Flagged:
        class Shelf:
            def list(self): ...
            def titles(self) -> list[str]: ...
    Fine:
        class Shelf:
            def list(self): ...
            def titles(self):
                return list(self.books)
    """
    for binding, scope in _hiding(file, VARIABLES):
        if scope != scopes.CLASS:
            continue
        member = file.node(binding.node)
        if isinstance(member, Function) and (
            is_override(file, member) or is_overload(file, member)
        ):
            continue
        for read in file.reads(binding):
            is_own = (
                file.binding(read) is binding
                and file.scope(read).number == binding.scope
            )
            if is_own and not file.is_in(read, contexts.POSTPONED | contexts.QUOTED):
                file.report(
                    read,
                    f"here {binding.name} is the class's member, not the builtin",
                )


@rule("builtin-import-shadowing", "A004")
def import_hides_builtin(file: File) -> None:
    """Readers will take the name for the builtin. Import its module, or use `as`.

    Flagged:
        from gzip import open
    Fine:
        from gzip import open as open_gzip
    """
    for binding, _ in _hiding(file, bk.IMPORT | bk.FROM_IMPORT):
        if binding.origin != f"builtins.{binding.name}":
            _report(file, binding)


@rule("stdlib-module-shadowing", "A005", only=outside_stubs)
def module_hides_standard_one(file: File) -> None:
    """A module named like one of Python's is imported in its place, even by libraries.

    Flagged [path="random.py", flake8-builtins.strict-checking=True]:
        SEED = 1
    Fine [path="dice/random.py"]:
        SEED = 1
    """
    folder, name = os.path.split(module_path(file))
    roots = file.options.imports.source_roots if file.options.imports else ()
    is_private = name.startswith("_") and not name.startswith("__")
    if (folder in roots or file.option(IS_STRICT)) and not is_private:
        if name in standard_modules(file.target_version) and name not in file.option(
            ALLOWED_MODULES
        ):
            file.report(Span(0, 0), f"this module hides {name} of the standard library")


@rule("builtin-lambda-parameter-shadowing", "A006")
def lambda_parameter_hides_builtin(file: File) -> None:
    """The lambda cannot use the builtin that its parameter is named after.

    Flagged:
        users = map(lambda id: load(id), ids)
    Fine:
        users = map(lambda key: load(key), ids)
    """
    for binding, scope in _hiding(file, bk.PARAMETER):
        if scope == scopes.LAMBDA:
            _report(file, binding)
