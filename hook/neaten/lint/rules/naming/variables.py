"""The names of variables."""

from collections.abc import Callable, Iterator

from neaten.lint.file import File
from neaten.lint.questions.definitions import class_of, has_typing_base, last_name
from neaten.lint.questions.types import typing_member
from neaten.lint.registry import rule
from neaten.lint.rules.naming.cases import has_capitals, is_mixed_case, report_name
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.syntax.view import AnnotatedAssignment, Assignment, Call, Name, String

VARIABLES = bk.ASSIGNMENT | bk.NAMED | bk.LOOP_TARGET | bk.WITH_TARGET | bk.ANNOTATION
TYPE_MAKERS = ("NamedTuple", "NewType", "TypeVar", "TypedDict")
MODEL_LOADERS = ("get_model", "import_string")  # Django's


def _variables(
    file: File, scope_kind: int, is_wrong: Callable[[str], bool]
) -> Iterator[Name]:
    """The targets in such scopes that have a wrong name, and are given no class."""
    declared_global = {
        (each.scope, each.name) for each in file.model.bindings_of(bk.GLOBAL)
    }
    for binding in file.model.bindings_of(VARIABLES):
        if (
            is_wrong(binding.name)
            and file.model.scopes[binding.scope].kind == scope_kind
        ):
            name = file.node(binding.node)
            if isinstance(name, Name) and not file.is_in(name, contexts.PATTERN):
                is_global = (binding.scope, binding.name) in declared_global
                if not is_global and not _is_given_a_type(file, name):
                    yield name


def _is_given_a_type(file: File, name: Name) -> bool:
    statement = name.parent
    if (
        isinstance(statement, AnnotatedAssignment)
        and typing_member(file, statement.annotation) == "TypeAlias"
    ):
        return True
    call = (
        statement.value
        if isinstance(statement, Assignment | AnnotatedAssignment)
        else None
    )
    if not isinstance(call, Call):
        return False
    maker = call.function
    if last_name(maker) in MODEL_LOADERS:
        return _may_load(call, name.name)
    return (
        file.resolve(maker) == "collections.namedtuple"
        or typing_member(file, maker) in TYPE_MAKERS
    )


def _may_load(call: Call, name: str) -> bool:
    """`User = get_model("auth", "User")` names a class as it is called."""
    arguments = call.arguments
    wanted = call.argument("model_name") or (arguments[-1] if arguments else None)
    if isinstance(wanted, String):
        return wanted.value.rpartition(".")[2] == name
    return wanted is not None


@rule("non-lowercase-variable-in-function", "N806")
def local_name(file: File) -> None:
    """A local with capitals reads as a class or as a constant of the module.

    Flagged:
        def area(box):
            Width = box.right - box.left
    Fine:
        from collections import namedtuple
        def corners(box):
            Point = namedtuple("Point", "x y")
    """
    for name in _variables(file, scopes.FUNCTION, has_capitals):
        report_name(file, name, name.name, "is a local: write it in lower case")


@rule("mixed-case-variable-in-class-scope", "N815")
def field_name(file: File) -> None:
    """Fields are named in `snake_case`. The keys of a `TypedDict` are let be.

    Flagged:
        class Page:
            wordCount = 0
    Fine:
        from typing import TypedDict
        class Reply(TypedDict):
            wordCount: int
    """
    for name in _variables(file, scopes.CLASS, is_mixed_case):
        owner = class_of(file, name)
        if not (owner and has_typing_base(file, owner, "TypedDict")):
            report_name(
                file, name, name.name, "is in mixedCase: write it in snake_case"
            )


@rule("mixed-case-variable-in-global-scope", "N816")
def global_name(file: File) -> None:
    """A module's variables are named in `snake_case`, and its constants in capitals.

    Flagged:
        pageSize = 50
    Fine:
        PAGE_SIZE = 50
    """
    for name in _variables(file, scopes.MODULE, is_mixed_case):
        report_name(file, name, name.name, "is in mixedCase: write it in snake_case")
