"""The defaults and the assigned values in a stub."""

from neaten.lint.editing import insert, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.questions.definitions import class_of, is_enum
from neaten.lint.questions.types import typing_member
from neaten.lint.questions.unions import union_members
from neaten.lint.questions.values import is_none
from neaten.lint.registry import in_stubs, rule
from neaten.lint.rules.stubs.backports import is_available, typing_name
from neaten.semantic import contexts, scopes
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    Attribute,
    Binary,
    Bytes,
    Call,
    Collection,
    Dict,
    ExpressionStatement,
    FString,
    Function,
    Literal,
    Name,
    Node,
    Number,
    Parameter,
    String,
    Subscript,
    Unary,
)

MOST_ITEMS = 10
LONGEST_NUMBER = 10
LONGEST_STRING = 50
SIGNED_CONSTANTS = ("math.e", "math.inf", "math.pi", "math.tau")
CONSTANTS = frozenset("""
    math.nan sys.base_exec_prefix sys.base_prefix sys.byteorder sys.exec_prefix
    sys.executable sys.hexversion sys.maxsize sys.platform sys.prefix sys.stderr
    sys.stdin sys.stdout sys.version sys.version_info sys.winver
    """.split()).union(SIGNED_CONSTANTS)
TYPE_MAKERS = ("NewType", "ParamSpec", "TypeVar", "TypeVarTuple")
# Type checkers read the values of these, by the kind of scope.
SPECIAL = {scopes.MODULE: ("__all__",), scopes.CLASS: ("__match_args__", "__slots__")}


def _is_simple(file: File, value: Node) -> bool:
    """A plain value, or a short and flat display of such."""
    if not isinstance(value, Collection | Dict):
        return _is_plain(file, value)
    items = value.children
    most = MOST_ITEMS * (2 if isinstance(value, Dict) else 1)
    return len(items) <= most and all(_is_plain(file, item) for item in items)


def _is_plain(file: File, value: Node) -> bool:
    if isinstance(value, Attribute):
        return file.resolve(value) in CONSTANTS
    if isinstance(value, Binary) and value.operator in ("+", "-"):  # as in `-1 + 2j`
        real = _unsigned(value.left)
        are_numbers = isinstance(real, Number) and isinstance(value.right, Number)
        return are_numbers and _is_imaginary(value.right) and not _is_imaginary(real)
    size = _unsigned(value)
    if size == value:
        return isinstance(value, Literal)
    return isinstance(size, Number) or file.resolve(size) in SIGNED_CONSTANTS


def _unsigned(value: Node) -> Node:
    is_negative = isinstance(value, Unary) and value.operator == "-"
    return value.children[0] if is_negative else value


def _is_imaginary(number: Node) -> bool:
    return number.text[-1] in "jJ"


def _may_be_type(file: File, value: Node) -> bool:
    return all(
        isinstance(member, Name | Attribute | Subscript) or is_none(member)
        for member in union_members(file, value, ())
    )


def _is_special(file: File, target: Node) -> bool:
    return target.text in SPECIAL.get(file.scope(target).kind, ())


def _variable(file: File, statement: Assignment) -> Name | None:
    """Its one target, unless that is special, or local to a function."""
    target, *others = statement.targets
    if others or not isinstance(target, Name) or _is_special(file, target):
        return None
    return None if file.scope(target).kind == scopes.FUNCTION else target


def _is_in_enum(file: File, node: Node) -> bool:
    owner = class_of(file, node)
    return owner is not None and is_enum(file, owner)


def _leave_out(file: File, value: Node, what: str) -> None:
    file.report(value, f"in a stub, write '...' for {what}", replace(value, "..."))


def _check_default(file: File, parameter: Parameter) -> None:
    default, owner = parameter.default, parameter.parent
    if default and isinstance(owner, Function) and not _is_simple(file, default):
        if parameter not in owner.type_parameters:
            _leave_out(file, default, "a default that is not simple")


@rule("complex-default-for-annotated-parameter-in-stub", "PYI011", on=Parameter,
      fix=SAFE, only=in_stubs)  # fmt: skip
def complex_default_for_annotated_parameter(file: File, parameter: Parameter) -> None:
    """A checker needs to know only that there is a default. A literal, or a flat
    display of up to ten, helps readers too; anything more is the module's own business.

    Flagged [path="a.pyi"]:
        def wait(seconds: int = 60 * 60) -> None: ...
    Fixed:
        def wait(seconds: int = ...) -> None: ...
    Fine [path="a.pyi"]:
        def wait(seconds: int = -1, codes: list[int] = [502, 503]) -> None: ...
    """
    if parameter.annotation:
        _check_default(file, parameter)


@rule("complex-default-for-unannotated-parameter-in-stub", "PYI014", on=Parameter,
      fix=SAFE, only=in_stubs)  # fmt: skip
def complex_default_for_unannotated_parameter(file: File, parameter: Parameter) -> None:
    """As PYI011, for a parameter with no annotation: a stub shows only simple defaults.

    Flagged [path="a.pyi"]:
        def log(clock=make_clock()) -> None: ...
    Fixed:
        def log(clock=...) -> None: ...
    Fine [path="a.pyi"]:
        def log(clock=None) -> None: ...
    """
    if not parameter.annotation:
        _check_default(file, parameter)


@rule("assignment-default-in-stub", "PYI015", on=(Assignment, AnnotatedAssignment),
      fix=SAFE, only=in_stubs)  # fmt: skip
def assignment_default_in_stub(
    file: File, statement: Assignment | AnnotatedAssignment
) -> None:
    """A stub says what type a variable has, not how its value is worked out.

    Flagged [path="a.pyi"]:
        TIMEOUT: int = 5 * 60
    Fixed:
        TIMEOUT: int = ...
    Fine [path="a.pyi"]:
        TIMEOUT: int = 300
        Key = int | str
    """
    value = statement.value
    if not value or _is_simple(file, value):
        return
    if isinstance(statement, Assignment):
        is_type = isinstance(value, Call) or _may_be_type(file, value)
        is_meant = is_type or not _variable(file, statement)
    else:
        form = typing_member(file, statement.annotation)
        is_meant = (
            form == "TypeAlias"
            or (form == "Final" and isinstance(value, Name | Attribute))
            or _is_special(file, statement.target)
            or file.scope(statement).kind == scopes.FUNCTION
        )
    maker = typing_member(file, value.function) if isinstance(value, Call) else ""
    if not is_meant and maker not in TYPE_MAKERS:
        _leave_out(file, value, "a value that is not simple")


@rule("complex-assignment-in-stub", "PYI017", on=Assignment, only=in_stubs)
def complex_assignment_in_stub(file: File, statement: Assignment) -> None:
    """Type checkers agree on what a stub declares only if each line has one name.

    Flagged [path="a.pyi"]:
        Width, Height = int, int
    Fine [path="a.pyi"]:
        Width = int
    """
    target, *others = statement.targets
    if others or not isinstance(target, Name):
        file.report(statement, "in a stub, assign to one plain name")


@rule("unannotated-type-alias-in-stub", "PYI026", on=Assignment, fix=SAFE,
      only=in_stubs)  # fmt: skip
def unannotated_type_alias(file: File, statement: Assignment) -> None:
    """Without `TypeAlias`, a reader has to guess if this is a type or a variable.

    Before Python 3.10 it comes from `typing_extensions`, so the rule is off there if
    `typing-extensions` is false.

    Flagged [path="a.pyi"]:
        Key = int | str
    Fixed:
        from typing import TypeAlias
        Key: TypeAlias = int | str
    Fine [path="a.pyi"]:
        Key = int
    Fine [path="a.pyi", target=9, typing-extensions=False]:
        Key = int | str
    """
    value, name = statement.value, _variable(file, statement)
    if isinstance(value, Name | Attribute):
        is_type = typing_member(file, value) == "Any"
    else:
        is_type = _may_be_type(file, value)
    if not name or not is_type or not is_available(file, "TypeAlias"):
        return
    if not _is_in_enum(file, name):
        found = typing_name(file, statement, "TypeAlias")
        fix = found[1] + insert(name.outer.end, f": {found[0]}") if found else None
        file.report(name, f"annotate {name.name} with 'TypeAlias'", fix)


@rule("unassigned-special-variable-in-stub", "PYI035", on=AnnotatedAssignment,
      only=in_stubs)  # fmt: skip
def unassigned_special_variable(file: File, statement: AnnotatedAssignment) -> None:
    """Type checkers read the names in `__all__`, `__match_args__` and `__slots__`.

    Flagged [path="a.pyi"]:
        class Point:
            __match_args__: tuple[str, str]
    Fine [path="a.pyi"]:
        class Point:
            __match_args__ = ("x", "y")
    """
    if not statement.value and _is_special(file, statement.target):
        file.report(statement, f"give {statement.target.text} its real value")


@rule("unannotated-assignment-in-stub", "PYI052", on=Assignment, only=in_stubs)
def unannotated_assignment_in_stub(file: File, statement: Assignment) -> None:
    """Each checker infers a type from a bare value in its own way. Say which it is.

    Flagged [path="a.pyi"]:
        RETRIES = 3
    Fine [path="a.pyi"]:
        import enum
        RETRIES: int = 3
        class Level(enum.Enum):
            LOW = 1
    """
    value, name = statement.value, _variable(file, statement)
    if name and _is_simple(file, value) and not _is_in_enum(file, name):
        if value.text != "..." and not _may_be_type(file, value):
            file.report(value, f"{name.name} needs an annotation")


@rule("string-or-bytes-too-long-in-stub", "PYI053", on=(String, Bytes, FString),
      fix=SAFE, only=in_stubs)  # fmt: skip
def string_or_bytes_too_long(file: File, string: String | Bytes | FString) -> None:
    """A text of over 50 characters tells a checker nothing, and is apt to change.

    Flagged [path="a.pyi"]:
        BANNER: str = "Welcome to the shop. Please wipe your feet on the mat."
    Fixed:
        BANNER: str = ...
    Fine [path="a.pyi"]:
        BANNER: str = "Welcome"
    """
    if isinstance(string, FString):
        length = sum(
            len(piece if isinstance(piece, str) else piece.value.text)
            for piece in string.pieces
        )
    else:
        length = len(string.value)
    if length > LONGEST_STRING and not _must_stay(file, string):
        _leave_out(file, string, "so long a text")


def _must_stay(file: File, string: Node) -> bool:
    if file.is_in(string, contexts.ANNOTATION | contexts.TYPE | contexts.EXPORT):
        return True
    parent = string.parent
    if isinstance(parent, Call):
        name = file.resolve(parent.function)
        return name in ("warnings.deprecated", "typing_extensions.deprecated")
    is_in_alias = file.is_in(string, contexts.POSTPONED)
    return is_in_alias or isinstance(parent, ExpressionStatement)


@rule("numeric-literal-too-long-in-stub", "PYI054", on=Number, fix=SAFE, only=in_stubs)
def numeric_literal_too_long(file: File, number: Number) -> None:
    """A number of over ten characters is most often a detail of one platform.

    Unlike Ruff, we let it stand in `Literal[…]`, where `...` is no valid type.

    Flagged [path="a.pyi"]:
        LARGEST: int = 9223372036854775807
    Fixed:
        LARGEST: int = ...
    Fine [path="a.pyi"]:
        from typing import Literal
        LARGEST: Literal[9223372036854775807]
    """
    if number.end - number.start <= LONGEST_NUMBER:
        return
    if file.is_in(number, contexts.LITERAL):
        file.is_silenced(number)
        return
    parent = number.parent
    whole = parent if isinstance(parent, Unary) else number
    fix = None if isinstance(parent, Binary) else replace(whole, "...")
    file.report(number, "in a stub, write '...' for so long a number", fix)
