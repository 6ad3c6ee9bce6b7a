"""RSE: how `raise` is written."""

from neaten.lint.editing import at_level, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.definitions import last_name
from neaten.lint.registry import rule
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import Call, Name, Raise


@rule(
    "unnecessary-paren-on-raise-exception",
    "RSE102",
    match=("raise $_()", "raise $_() from $_"),
    fix=SAFE,
)
def empty_parentheses(file: File, statement: Raise) -> None:
    """`raise` makes an instance of a class by itself.

    The fix is unsafe where the name may be that of a function.

    Flagged:
        raise NotImplementedError()
    Fixed:
        raise NotImplementedError
    Fine:
        raise future.exception()
    """
    call = statement.exception
    assert isinstance(call, Call)
    function = call.function
    binding = file.binding(function) if isinstance(function, Name) else None
    kind = binding.kind if binding else 0
    is_class = kind == bk.CLASS or (kind == bk.BUILTIN and function.text[0].isupper())
    is_function = (
        kind == bk.FUNCTION
        or last_name(function).lstrip("_")[:1].islower()
        or file.resolve(function) == "ctypes.WinError"
    )
    if is_class or not is_function:
        touches_from = file.source[call.end : call.end + 1].isalpha()
        fix = replace(call.parentheses, " " if touches_from else "")
        file.report(
            call.parentheses,
            "a class can be raised without parentheses",
            at_level(fix, SAFE if is_class else UNSAFE),
        )
