"""Type variables, aliases, protocols and the like: their names, and their use."""

import re

from neaten.lint.editing import (
    delete_items,
    delete_statement,
    insert,
    parentheses_of,
    replace,
)
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.definitions import unsubscripted
from neaten.lint.questions.generics import subscript_of
from neaten.lint.questions.types import typing, typing_member
from neaten.lint.questions.unions import form_of
from neaten.lint.questions.values import is_same
from neaten.lint.registry import in_stubs, rule
from neaten.semantic import scopes
from neaten.semantic.scopes import Binding
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    Call,
    Class,
    Literal,
    Name,
    Node,
    Starred,
    Subscript,
    TypeAlias,
)

TYPE_VARIABLES = typing("ParamSpec", "TypeVar", "TypeVarTuple")


def _assigned(file: File, call: Node | None) -> Binding | None:
    """The one name that gets its value."""
    statement = call.parent if isinstance(call, Call) else None
    targets = statement.targets if isinstance(statement, Assignment) else []
    is_one_name = len(targets) == 1 and isinstance(targets[0], Name)
    return file.binding(targets[0]) if is_one_name else None


def _alias(file: File, node: Node) -> Binding | None:
    """That of a `type` statement, or of the assignment that this `TypeAlias` is in."""
    if isinstance(node, TypeAlias):
        return file.binding(node)
    statement = node.parent
    if not isinstance(statement, AnnotatedAssignment) or statement.annotation != node:
        return None
    return (
        file.binding(statement.target) if isinstance(statement.target, Name) else None
    )


def _heir(file: File, base: Node) -> Binding | None:
    """The class that lists it as a base."""
    definition = (subscript_of(base) or base).parent
    return file.binding(definition) if isinstance(definition, Class) else None


def _is_unused(file: File, binding: Binding) -> bool:
    """Is it private, and never read? Running code may read a class's attribute."""
    scope, cells = file.model.scopes[binding.scope], file.facts.cells
    return (
        binding.name.startswith("_")
        and not binding.is_read
        and (file.is_stub or scope.kind != scopes.CLASS)
        and scope.bindings.get(binding.name) is binding
        and not (cells and binding.name in cells.read)
    )


def _report_unused(file: File, binding: Binding | None, kind: str) -> None:
    if binding and _is_unused(file, binding):
        message = f"nothing uses the private {kind} {binding.name}"
        file.report(file.name_span(binding), message)


@rule("public-type-var-in-stub", "PYI001", calls=TYPE_VARIABLES, only=in_stubs)
def public_type_var_in_stub(file: File, call: Call) -> None:
    """A stub exports each public name, so users could import a type variable that the
    real module lacks.

    Flagged [path="a.pyi"]:
        from typing import TypeVar
        Item = TypeVar("Item")
    Fine [path="a.pyi"]:
        from typing import TypeVar
        _Item = TypeVar("_Item")
    """
    binding = _assigned(file, call)
    is_local = file.scope(call).kind == scopes.FUNCTION
    if binding and not binding.name.startswith("_") and not is_local:
        file.report(call, f"make this type variable private: _{binding.name}")


@rule("unused-private-type-var", "PYI018", calls=TYPE_VARIABLES, fix=UNSAFE)
def unused_private_type_var(file: File, call: Call) -> None:
    """A private type variable that its module never uses is left over from a change.

    The fix is unsafe because another module may import it all the same.

    Flagged:
        from typing import TypeVar
        _Item = TypeVar("_Item")
    Fixed:
        from typing import TypeVar
    Fine:
        from typing import TypeVar
        _Item = TypeVar("_Item")
        def first(items: list[_Item]) -> _Item: ...
    """
    binding = _assigned(file, call)
    if binding and _is_unused(file, binding) and (statement := call.parent):
        message = f"nothing uses the private type variable {binding.name}"
        file.report(file.name_span(binding), message, delete_statement(file, statement))


@rule("unused-private-protocol", "PYI046", names=typing("Protocol"))
def unused_private_protocol(file: File, base: Node) -> None:
    """A protocol does nothing until an annotation names it. Use it, or remove it.

    Flagged:
        from typing import Protocol
        class _Closable(Protocol): ...
    Fine:
        from typing import Protocol
        class _Closable(Protocol): ...
        def finish(stream: _Closable): ...
    """
    _report_unused(file, _heir(file, base), "protocol")


@rule("unused-private-type-alias", "PYI047", names=typing("TypeAlias"), on=TypeAlias)
def unused_private_type_alias(file: File, node: Node) -> None:
    """A private alias that its module never uses is dead code, or a slip of the name.

    Flagged:
        type _Key = int | str
    Fine:
        from typing import TypeAlias
        _Key: TypeAlias = int | str
        def find(key: _Key): ...
    """
    binding = _alias(file, node)
    if not isinstance(statement := node.parent, AnnotatedAssignment) or statement.value:
        _report_unused(file, binding, "alias")


@rule("unused-private-typed-dict", "PYI049", names=typing("TypedDict"))
def unused_private_typed_dict(file: File, name: Node) -> None:
    """A `TypedDict` checks no dict until something names it. Use it, or remove it.

    Flagged:
        from typing import TypedDict
        _Row = TypedDict("_Row", {"id": int})
    Fine:
        from typing import TypedDict
        class _Row(TypedDict):
            id: int
        def save(row: _Row): ...
    """
    _report_unused(file, _heir(file, name) or _assigned(file, name.parent), "TypedDict")


def _check_alias(file: File, node: Node, wrong: str, advice: str) -> None:
    binding = _alias(file, node)
    if binding and re.match(wrong, binding.name):
        file.report(file.name_span(binding), f"{binding.name} is an alias: {advice}")


@rule("snake-case-type-alias", "PYI042", names=typing("TypeAlias"), on=TypeAlias)
def snake_case_type_alias(file: File, node: Node) -> None:
    """An alias stands where a class does, so it is named like one.

    Flagged:
        type row_id = int
    Fine:
        type RowId = int
    """
    _check_alias(file, node, r"_?[a-z]", "name it in CamelCase")


@rule("t-suffixed-type-alias", "PYI043", names=typing("TypeAlias"), on=TypeAlias)
def t_suffixed_type_alias(file: File, node: Node) -> None:
    """A private name that ends in `T` reads as a type variable, which an alias is not.

    Flagged:
        type _KeyT = int | str
    Fine:
        type _Key = int | str
    """
    _check_alias(
        file, node, r"_.*[a-z]T\d?$", "drop the T, which marks a type variable"
    )


@rule("generic-not-last-base-class", "PYI059", names=typing("Generic"), fix=UNSAFE)
def generic_not_last_base_class(file: File, name: Node) -> None:
    """A generic base inherits from `Generic` itself, so with `Generic` before it,
    Python may find no order for the methods.

    The fix is unsafe because it changes that order.

    Flagged:
        from typing import Generic
        class Stack(Generic[T], Container): ...
    Fixed:
        from typing import Generic
        class Stack(Container, Generic[T]): ...
    Fine:
        from typing import Generic
        class Stack(Generic[T], metaclass=Registry): ...
    """
    generic = subscript_of(name) or name
    definition = generic.parent
    if not isinstance(definition, Class) or generic == (bases := definition.bases)[-1]:
        return
    generics = [
        base for base in bases if typing_member(file, unsubscripted(base)) == "Generic"
    ]
    if generic != generics[0]:
        return
    fix = None
    if len(generics) == 1 and not any(isinstance(base, Starred) for base in bases):
        moved = insert(bases[-1].outer.end, f", {generic.text}")
        fix = delete_items(file, bases, [generic]) + moved
    file.report(parentheses_of(file, definition) or generic, "list 'Generic' last", fix)


@rule("redundant-final-literal", "PYI064", names=typing("Final"), fix=SAFE)
def redundant_final_literal(file: File, name: Node) -> None:
    """A checker takes a `Final` literal value for its own type. Write it once.

    The fix is unsafe where it gives a variable its first value, outside a stub.

    Flagged:
        from typing import Final, Literal
        PORT: Final[Literal[443]] = 443
    Fixed:
        from typing import Final, Literal
        PORT: Final = 443
    Fine:
        from typing import Final, Literal
        PORT: Final[Literal[80, 443]] = 443
    """
    final = subscript_of(name)
    if not final or form_of(file, literal := final.key) != "Literal":
        return
    assert isinstance(literal, Subscript)
    statement, value = final.parent, literal.key
    if not isinstance(statement, AnnotatedAssignment) or not isinstance(value, Literal):
        return
    fix = None
    if statement.value is None:
        fix = replace(final.outer, f"{name.text} = {value.text}")
        fix.level = SAFE if file.is_stub else UNSAFE
    elif is_same(statement.value, value):
        fix = replace(final, name.text)
    file.report(statement, "'Final' alone says this", fix)
