"""What is known about an import."""

from neaten.lint.file import File
from neaten.lint.registry import Option
from neaten.semantic import binding_kinds as bk
from neaten.semantic.scopes import Binding
from neaten.syntax.view import Alias, AnyImport, Span

BANNED_AT_TOP = Option[tuple[str, ...]](
    "flake8-tidy-imports.banned-module-level-imports", ()
)


def import_of(file: File, binding: Binding) -> tuple[Alias, AnyImport]:
    alias = file.node(binding.node)
    statement = alias.parent
    assert isinstance(alias, Alias) and isinstance(statement, AnyImport)
    return alias, statement


def full_name(alias: Alias, binding: Binding) -> str:
    return alias.name if binding.kind != bk.FROM_IMPORT else binding.origin


def bound_span(file: File, binding: Binding) -> Span:
    """All of `a.b` in `import a.b`; else the name that is bound."""
    is_dotted = binding.kind == bk.SUBMODULE_IMPORT
    return file.node(binding.node) if is_dotted else file.name_span(binding)


def is_required(file: File, name: str, as_name: str | None) -> bool:
    """Does the config ask for this import, by its full name, in every file?"""
    imports = file.options.imports
    return imports is not None and any(
        (required.full_name(), required.alias) == (name, as_name or "")
        for required in imports.required_imports
    )


def is_banned_at_top(file: File, name: str) -> bool:
    """Does the config keep this, or a package of it, out of the module's scope?"""
    return any(f"{name}.".startswith(f"{each}.") for each in file.option(BANNED_AT_TOP))
