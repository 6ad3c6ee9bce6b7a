"""Giving an import another name, wherever it is read."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.questions.imports import import_of
from neaten.semantic import binding_kinds as bk
from neaten.semantic.scopes import Binding
from neaten.syntax.view import Name


def import_as(file: File, binding: Binding, name: str) -> Fix | None:
    """None if the new name is taken, or if the old one is more than this import."""
    scope = file.model.scopes[binding.scope]
    is_alone = (
        scope.bindings.get(binding.name) is binding
        and binding.previous is None
        and not binding.is_declared
    )
    if not is_alone or binding.kind == bk.SUBMODULE_IMPORT or file.facts.cells:
        return None
    alias, _ = import_of(file, binding)
    reads = set(file.reads(binding))
    if name in scope.bindings or any(
        file.lookup(name, each) for each in (alias, *reads)
    ):
        return None
    fix = replace(alias, name if name == alias.name else f"{alias.name} as {name}")
    for read in reads:
        if not isinstance(read, Name):
            return None  # it is in `__all__`, or in a string that we cannot edit
        if file.binding(read) is binding:
            fix.replacements += replace(read, name).replacements
    return fix
