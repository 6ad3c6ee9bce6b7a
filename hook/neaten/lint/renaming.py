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
    model = file.model
    is_alone = (
        model.scopes[binding.scope].bindings.get(binding.name) is binding
        and binding.previous is None
        and not binding.is_declared
    )
    if not is_alone or binding.kind == bk.SUBMODULE_IMPORT or file.facts.cells:
        return None
    if name in model.builtin_names or model.bindings_named(frozenset([name])):
        return None
    alias, _ = import_of(file, binding)
    fix = replace(alias, name if name == alias.name else f"{alias.name} as {name}")
    for read in set(file.reads(binding)):
        if not isinstance(read, Name):
            return None  # it is in `__all__`, or in a string that we cannot edit
        if file.binding(read) is binding:
            fix.replacements += replace(read, name).replacements
    return fix
