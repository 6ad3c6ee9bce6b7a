"""Types that need quotes, or need them elsewhere."""

from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.quoted_types import is_quoted_type, quoted
from neaten.lint.questions.types import typing
from neaten.lint.questions.unions import UNIONS, is_pipe, possible_unions, unions_in
from neaten.lint.registry import outside_stubs, rule
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts
from neaten.syntax.view import AnnotatedAssignment, Call, Name, Node, String


@rule(
    "cast-with-unquoted-type",
    "TC006",
    calls=typing("cast"),
    fix=SAFE,
    only=outside_stubs,
)
def cast_with_unquoted_type(file: File, call: Call) -> None:
    """`cast` never looks at its type. In quotes, that is not built at each call, and
    needs no import as the program runs.

    Flagged:
        from typing import Literal, cast
        modes = cast(list[Literal["r"]], found)
    Fixed:
        from typing import Literal, cast
        modes = cast("list[Literal['r']]", found)
    Fine:
        from typing import cast
        size = cast("int", found)
    """
    kind = call.argument("typ", 0)
    if kind and not isinstance(kind, String):
        text = quoted(file, kind)
        file.report(
            kind, "put this type in quotes", replace(kind, text) if text else None
        )


@rule("unquoted-type-alias", "TC007", names=typing("TypeAlias"), fix=UNSAFE,
      only=outside_stubs)  # fmt: skip
def unquoted_type_alias(file: File, annotation: Node) -> None:
    """Python evaluates this alias, and the name exists only for a type checker.

    Where TC004 is selected, that rule speaks instead. The fix is unsafe because code
    may use the alias, which is then a string.

    Flagged:
        from typing import TYPE_CHECKING, TypeAlias
        if TYPE_CHECKING:
            from decimal import Decimal
        Price: TypeAlias = Decimal | int
    Fixed:
        from typing import TYPE_CHECKING, TypeAlias
        if TYPE_CHECKING:
            from decimal import Decimal
        Price: TypeAlias = "Decimal | int"
    Fine:
        from decimal import Decimal
        from typing import TypeAlias
        Price: TypeAlias = Decimal | int
    """
    if "TC004" in file.options.rules or file.is_in(annotation, contexts.TYPE_CHECKING):
        return
    statement = annotation.parent
    value = statement.value if isinstance(statement, AnnotatedAssignment) else None
    if value and (
        names := [each for each in value.find(Name) if _is_missing(file, each)]
    ):
        fix = replace(value, text) if (text := quoted(file, value)) else None
        for name in names:
            message = f"{name.name} is not there as the program runs: quote the alias"
            file.report(name, message, fix, noqa_at=value)


def _is_missing(file: File, name: Name) -> bool:
    binding = file.binding(name)
    if binding is None:
        return False
    while binding and not binding.kind & (bk.BUILTIN | bk.OTHER_CELL):
        if not file.model.context(binding.node) & contexts.TYPE_CHECKING:
            return False
        binding = binding.previous
    return binding is None


@rule("runtime-string-union", "TC010", needs=possible_unions, only=outside_stubs)
def runtime_string_union(file: File) -> None:
    """A string has no `|`, so this raises `TypeError`. Quote the whole union.

    Flagged:
        def parent() -> "Node" | None: ...
    Fine:
        def parent() -> "Node | None": ...
    """
    for union in unions_in(file, UNIONS):
        for member in union.members:
            if isinstance(member, String) and is_quoted_type(file, member):
                is_run = not file.is_in(member, contexts.NOT_AT_RUN_TIME)
                if is_run and is_pipe(member.parent):
                    file.report(member, "a string has no '|': quote the whole union")
