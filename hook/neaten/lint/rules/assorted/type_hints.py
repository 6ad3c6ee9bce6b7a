"""Annotations that say less than is true, or more than is needed."""

import sys

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete_base, delete_items, insert, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.precedence import BIT_OR, operand_text
from neaten.lint.questions.definitions import unsubscripted
from neaten.lint.questions.generics import subscript_of
from neaten.lint.questions.quoted_types import through_quotes
from neaten.lint.questions.type_variables import declared, unpacked, variables_in
from neaten.lint.questions.types import (
    type_arguments,
    typing,
    typing_member,
)
from neaten.lint.questions.unions import (
    literal_members,
    subscript_around,
    union_around,
    union_members,
)
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import in_annotations
from neaten.lint.sieves.values import doubtful_none_defaults
from neaten.semantic import contexts
from neaten.syntax import node_kinds as nk
from neaten.syntax.view import Class, Constant, Name, Node, Subscript

TAKE_NONE = ("Any", "Hashable", "Optional")  # of `typing`
ALSO_TAKE_NONE = ("object", "collections.abc.Hashable", "types.NoneType")


@rule("implicit-optional", "RUF013", fix=UNSAFE)
def implicit_optional(file: File) -> None:
    """The default is None, but the annotation rules None out: a type error.

    A type from outside the standard library passes: it may be an alias that has None.

    Flagged:
        def connect(port: int = None): ...
    Fixed:
        def connect(port: int | None = None): ...
    Flagged [target=9]:
        from typing import Optional
        def connect(port: "int" = None): ...
    Fixed:
        from typing import Optional
        def connect(port: "Optional[int]" = None): ...
    Fine:
        def connect(port: Port = None): ...
    Fine [path="a.pyi"]:
        from _typeshed import Unused
        def connect(port: Unused = None): ...
    """
    for parameter in doubtful_none_defaults(file):
        annotation = parameter.first_part()
        if not _may_be_none(file, annotation):
            annotation = _bare(file, annotation)
            template = (
                "$KIND | None"
                if file.target_version >= 10
                else "typing.Optional[$KIND]"
            )
            fix = rewrite(
                file, annotation, template, from_imports=True, kind=annotation
            )
            file.report(annotation, "this type lacks None, the default", fix)


def _bare(file: File, kind: Node) -> Node:
    """Out of any quotes and `Annotated`."""
    if (inner := through_quotes(file, kind)) != kind:
        return _bare(file, inner)
    if isinstance(kind, Subscript) and typing_member(file, kind.value) == "Annotated":
        return next((_bare(file, each) for each in type_arguments(kind)), kind)
    return kind


def _may_be_none(file: File, annotation: Node) -> bool:
    for member in union_members(file, annotation):
        name = unsubscripted(member)
        dotted, form = file.resolve(name), typing_member(file, name)
        if (bare := _bare(file, member)) != member:
            takes_none = _may_be_none(file, bare)
        elif form == "Literal" and isinstance(member, Subscript):
            values = literal_members(file, member)
            takes_none = any(is_none(each) or isinstance(each, Name) for each in values)
        elif dotted.startswith("_typeshed."):  # aliases, such as `Unused` for `object`
            takes_none = True
        elif dotted.partition(".")[0] in sys.stdlib_module_names or form:
            takes_none = form in TAKE_NONE or dotted in ALSO_TAKE_NONE
        else:
            takes_none = dotted not in file.model.builtin_names or dotted == "object"
        if takes_none:
            return True
    return False


@rule("never-union", "RUF020", names=typing("Never", "NoReturn"), fix=SAFE)
def never_union(file: File, never: Node) -> None:
    """`Never` has no values, so it adds nothing to a union.

    Flagged:
        from typing import NoReturn
        def load() -> bytes | NoReturn: ...
    Fixed:
        from typing import NoReturn
        def load() -> bytes: ...
    Fine:
        from typing import NoReturn
        def fail() -> NoReturn: ...
    """
    union = union_around(file, never)
    if not union:
        return
    members = type_arguments(union) if isinstance(union, Subscript) else union.children
    others = [each for each in members if each != never]
    fix = None
    if len(others) > 1:
        fix = delete_items(file, members, [never])
    elif not others:
        return
    elif not union_around(file, union) or not any(
        map(is_none, union_members(file, union))
    ):
        # Else what is left may be `None | None`, which raises.
        fix = rewrite(file, union, "$OTHER", other=others[0])
    file.report(never, f"{never.text} adds nothing to this union", fix)


@rule("none-not-at-end-of-union", "RUF036", fix=UNSAFE)
def none_not_at_end_of_union(file: File) -> None:
    """With None last, a union starts with the type that matters.

    Flagged:
        def find(name) -> None | User: ...
    Fixed:
        def find(name) -> User | None: ...
    Fine:
        def find(name) -> User | Group | None: ...
    """
    seen: set[Node] = set()
    for none in [*file.nodes_of_kind(nk.CONSTANT), *in_annotations(file, Constant)]:
        if not file.is_in(none, contexts.TYPE) or not is_none(none):
            continue
        union = union_around(file, none)
        while union and union not in seen:
            seen.add(union)
            if outer := union_around(file, union):
                union = outer
            elif file.is_in(union, contexts.TYPE):
                if not is_none(union_members(file, union)[-1]):
                    file.report(union, "put None last", _with_none_last(file, union))


def _with_none_last(file: File, union: Node) -> Fix | None:
    """Only in a flat union, whose members can change places."""
    members = union_members(file, union)
    if len(union.find(Subscript)) > isinstance(union, Subscript) + sum(
        len(each.find(Subscript)) for each in members
    ):
        return None
    fix = Fix([])
    for old, new in zip(members, sorted(members, key=is_none), strict=True):
        fix += replace(old, operand_text(new, BIT_OR + 1))
    return None if file.has_comments(union) else fix


@rule("unnecessary-nested-literal", "RUF041", names=typing("Literal"), fix=SAFE)
def unnecessary_nested_literal(file: File, name: Node) -> None:
    """A `Literal` inside another means the same as its values, which read better.

    Flagged:
        from typing import Literal
        Mode = Literal["r", Literal["w", "a"]]
    Fixed:
        from typing import Literal
        Mode = Literal["r", "w", "a"]
    Fine:
        from typing import Literal
        Mode = Literal["r", WriteMode]
    """
    literal = subscript_of(name)
    if not literal or subscript_around(file, literal, "Literal"):
        return
    members = literal_members(file, literal)
    if members != type_arguments(literal):
        text = ", ".join(each.text for each in members) or "()"
        file.report(
            literal, "list all the values in one `Literal`", replace(literal.key, text)
        )


@rule("class-with-mixed-type-vars", "RUF053", names=typing("Generic"), fix=UNSAFE)
def class_with_mixed_type_vars(file: File, name: Node) -> None:
    """A class with type parameters is generic already: this base raises TypeError.

    Flagged:
        from typing import Generic, TypeVar
        V = TypeVar("V", bound=int)
        class Table[K](Generic[V]): ...
    Fixed:
        from typing import Generic, TypeVar
        V = TypeVar("V", bound=int)
        class Table[K, V: int]: ...
    Fine:
        class Table[K, V]: ...
    """
    generic = subscript_of(name)
    definition = generic and generic.parent
    if (
        not generic
        or not isinstance(definition, Class)
        or not definition.type_parameters
    ):
        return
    own = definition.type_parameters
    names = [unpacked(file, each) for each in type_arguments(generic)]
    names = [each for each in names if each.text not in [known.name for known in own]]
    variables = variables_in(file, *filter(lambda each: isinstance(each, Name), names))
    fix = None
    is_known = len(variables) == len({each.text for each in names})
    if is_known and (added := declared(variables)) is not None:
        fix = delete_base(file, definition, generic)
        fix += insert(own[-1].end, added and f", {added[1:-1]}")
    file.report(generic, "declare these among the type parameters", fix)
