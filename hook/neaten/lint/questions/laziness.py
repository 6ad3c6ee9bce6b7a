"""Which imports are lazy, and which the config wants to be."""

from typing import cast

from neaten.lint.file import File
from neaten.lint.questions.inference import value_of
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import Option
from neaten.semantic import scopes
from neaten.syntax.view import Alias, AnyImport, Collection, ImportFrom, String, Try

# Each is "all", a list of modules, or a table with `include` and `exclude`.
REQUIRE_LAZY = Option[object]("flake8-tidy-imports.require-lazy", None)
BAN_LAZY = Option[object]("flake8-tidy-imports.ban-lazy", None)


def is_within(name: str, module: str) -> bool:
    """Is it that module, or something in it?"""
    return f"{name}.".startswith(f"{module}.")


def selects(selector: object, name: str) -> bool:
    if not isinstance(selector, tuple):
        return selector == "all"
    if all(isinstance(each, str) for each in selector):
        return any(is_within(name, module) for module in selector)
    table = dict(cast(tuple[tuple[str, object], ...], selector))
    return selects(table.get("include"), name) and not selects(
        table.get("exclude"), name
    )


def may_be_lazy(file: File, statement: AnyImport) -> bool:
    if isinstance(statement, ImportFrom):
        if statement.is_star or statement.module == "__future__":
            return False
    return file.scope(statement).kind == scopes.MODULE and not statement.enclosing(Try)


@remembered
def declared_lazy(file: File) -> tuple[int, frozenset[str]]:
    """Where `__lazy_modules__` is set, and the modules that it lists."""
    binding = file.model.module().bindings.get("__lazy_modules__")
    value = value_of(file, binding) if binding else None
    if not isinstance(value, Collection):
        return 0, frozenset()
    strings = [each for each in value.elements if isinstance(each, String)]
    return value.end, frozenset(each.value for each in strings)


def is_lazy(file: File, statement: AnyImport, alias: Alias) -> bool:
    start, modules = declared_lazy(file)
    if statement.is_lazy or not modules:
        return statement.is_lazy
    module = statement.module if isinstance(statement, ImportFrom) else alias.name
    return (
        module in modules and start < statement.start and may_be_lazy(file, statement)
    )
