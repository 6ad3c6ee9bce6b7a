"""Expressions and targets that mislead."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import insert
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.variables import is_unpacked, unread_locals
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having
from neaten.semantic.scopes import Binding
from neaten.syntax.view import Boolean, Node


@rule("unclear-boolean-precedence", "RUF021", fix=SAFE)
def unclear_boolean_precedence(file: File) -> None:
    """`and` binds tighter than `or`. With parentheses, no reader has to know that.

    Flagged:
        may_edit = is_admin or is_owner and is_active
    Fixed:
        may_edit = is_admin or (is_owner and is_active)
    Fine:
        may_edit = (is_admin or is_owner) and is_active
    """
    for outer in having(file, Boolean, (Boolean,)):
        for operand in outer.operands:
            if isinstance(operand, Boolean) and operand.outer is operand:
                fix = insert(operand.start, "(") + insert(operand.end, ")")
                file.report(operand, "put this `and` in parentheses", fix)


@rule("if-expr-with-identical-branches", "RUF034", match="$VALUE if $_ else $VALUE",
      message="this is $VALUE either way")  # fmt: skip
def identical_branches(file: File, choice: Node) -> None:
    """The test decides nothing. One of the two values is probably a slip.

    Flagged:
        unit = "file" if count == 1 else "file"
    Fine:
        unit = "file" if count == 1 else "files"
    """


@rule("unused-unpacked-variable", "RUF059", fix=UNSAFE)
def unused_unpacked_variable(file: File) -> None:
    """Nothing reads this part. An underscore before its name says that this is meant.

    Flagged:
        def folder_of(path):
            folder, name = split(path)
            return folder
    Fixed:
        def folder_of(path):
            folder, _name = split(path)
            return folder
    Fine:
        def folder_of(path):
            folder, _ = split(path)
            return folder
    """
    for binding in unread_locals(file):
        name = file.node(binding.node)
        if is_unpacked(file, name):
            fix = _with_underscore(file, binding, name)
            file.report(name, f"{binding.name} is unpacked, but nothing reads it", fix)


def _with_underscore(file: File, last: Binding, name: Node) -> Fix | None:
    """Wherever it is unpacked, since only the last such place is reported."""
    new = f"_{last.name}"
    if file.lookup(new, name) or not file.is_dummy(new):
        return None
    fix = Fix([])
    binding: Binding | None = last
    while binding and not binding.is_read:
        if is_unpacked(file, target := file.node(binding.node)):
            fix += insert(target.start, "_")
        binding = binding.previous
    return fix
