"""Unions and literals that say something twice."""

from collections.abc import Iterable

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import one_line, rewrite
from neaten.lint.questions.definitions import decorator_names
from neaten.lint.questions.generics import is_evaluated, subscript_of
from neaten.lint.questions.inference import type_of_expression
from neaten.lint.questions.types import type_arguments, typing
from neaten.lint.questions.unions import (
    UNIONS,
    WITH_OPTIONAL,
    Union,
    form_of,
    is_pipe,
    literal_members,
    possible_unions,
    union_members,
    unions_in,
    with_changes,
)
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.semantic import contexts
from neaten.syntax.view import (
    Bytes,
    Function,
    Literal,
    Name,
    Node,
    Number,
    Parameter,
    String,
    Subscript,
)

# The types that each type of number takes in, as a parameter.
NARROWER = {"float": ("int",), "complex": ("int", "float")}
INERT_DECORATORS = ("abc", "classmethod", "staticmethod", "typing", "typing_extensions")


def _meaning(file: File, node: Node) -> object:
    """Equal for two spellings of one member. `1`, `1.0` and `True` differ."""
    if isinstance(node, Name):
        return node.name
    if isinstance(node, String | Bytes | Number):
        return type(node.value), node.value
    if form_of(file, node) == "Optional":
        return (b"None",)
    tree = node.tree
    tokens = range(tree.first(node.index), tree.last(node.index) + 1)
    return tuple(map(tree.tokens.text_of, tokens))


def _repeated(file: File, members: Iterable[Node]) -> list[Node]:
    first: dict[object, Node] = {}
    return [
        each for each in members if first.setdefault(_meaning(file, each), each) != each
    ]


def _merged(file: File, union: Union, members: list[Subscript], key: str) -> Fix | None:
    """The first of these members gets this key, and the others go."""
    new: dict[Node, str] = dict.fromkeys(members, "")
    new[members[0]] = f"{members[0].value.text}[{key}]"
    return with_changes(file, union, new)


def _literals(file: File, union: Union) -> list[Subscript]:
    return [
        each
        for each in union.members
        if isinstance(each, Subscript) and form_of(file, each) == "Literal"
    ]


def _outermost_literal(file: File, name: Node) -> Subscript | None:
    return None if file.is_in(name, contexts.LITERAL) else subscript_of(name)


@rule("duplicate-union-member", "PYI016", needs=possible_unions, fix=SAFE)
def duplicate_union_member(file: File) -> None:
    """A second mention adds nothing to a union. Perhaps another type was meant.

    Flagged:
        from typing import Optional
        key: int | str | int
        name: Optional[str | None]
    Fixed:
        from typing import Optional
        key: int | str
        name: Optional[str]
    Fine:
        key: list[int] | list[str]
    """
    for union in unions_in(file, WITH_OPTIONAL):
        repeated = _repeated(file, union.members)
        is_type = isinstance(union.node, Subscript) or file.is_in(
            union.node, contexts.TYPE
        )
        if repeated and is_type:
            fix = with_changes(file, union, dict.fromkeys(repeated, ""))
            for member in repeated:
                is_optional = form_of(file, member) == "Optional"
                text = "None" if is_optional else one_line(file, member)
                file.report(member, f"this union already has {text}", fix)


@rule("unnecessary-literal-union", "PYI030", needs=possible_unions, fix=SAFE)
def unnecessary_literal_union(file: File) -> None:
    """One `Literal` takes any number of values, and shows them side by side.

    Flagged:
        from typing import Literal
        mode: Literal["r"] | None | Literal["w"]
    Fixed:
        from typing import Literal
        mode: Literal["r", "w"] | None
    Fine:
        from typing import Literal
        mode: Literal["r"] | list[Literal["w"]]
    """
    for union in unions_in(file, UNIONS):
        if len(literals := _literals(file, union)) > 1:
            values = [value.text for each in literals for value in type_arguments(each)]
            fix = _merged(file, union, literals, ", ".join(values))
            file.report(union.node, "put these values in one 'Literal'", fix)


@rule("redundant-numeric-union", "PYI041", needs=possible_unions, fix=SAFE)
def redundant_numeric_union(file: File) -> None:
    """To a type checker, a parameter of type `float` takes an `int` too, and one of
    type `complex` takes both.

    Unlike Ruff's, the fix is unsafe under a decorator that may read the annotation: a
    validator would then turn each `int` into a `float`.

    Flagged:
        def wait(seconds: int | float | None): ...
    Fixed:
        def wait(seconds: float | None): ...
    Fine:
        def elapsed() -> int | float: ...
    """
    for union in unions_in(file, UNIONS):
        parameter = union.node.parent
        if not isinstance(parameter, Parameter) or parameter.annotation != union.node:
            continue
        names = {each: file.resolve(each) for each in union.members}
        covered = {each for name in names.values() for each in NARROWER.get(name, ())}
        needless = {member: "" for member, name in names.items() if name in covered}
        function = parameter.parent
        if needless and isinstance(function, Function):
            is_inert = file.is_stub or all(
                name.partition(".")[0] in INERT_DECORATORS
                for name in decorator_names(file, function)
            )
            widest = "complex" if "float" in covered else "float"
            fix = at_level(
                with_changes(file, union, needless), SAFE if is_inert else UNSAFE
            )
            file.report(union.node, f"'{widest}' takes the narrower numbers too", fix)


@rule("literal-union-with-supertype", "PYI051", needs=possible_unions)
def literal_union_with_supertype(file: File) -> None:
    """Beside `str`, a literal string narrows nothing: any string passes. So too with
    the other builtin types.

    Flagged:
        from typing import Literal
        colour: Literal["red"] | str
    Fine:
        from typing import Literal
        colour: Literal["red"] | int
    """
    for union in unions_in(file, UNIONS):
        literals = _literals(file, union)
        names = set(map(file.resolve, union.members)) if literals else set()
        for value in (value for each in literals for value in type_arguments(each)):
            kind = type_of_expression(file, value) if isinstance(value, Literal) else ""
            if kind and kind in names:
                file.report(value, f"'{kind}' already takes this value")


@rule("unnecessary-type-union", "PYI055", needs=possible_unions, fix=SAFE)
def unnecessary_type_union(file: File) -> None:
    """`type[A | B]` says the same as `type[A] | type[B]`, and says `type` once.

    A type that Python evaluates is let be, since some classes have no `|`.

    Flagged [path="a.pyi"]:
        parser: type[Json] | type[Yaml] | None
    Fixed:
        parser: type[Json | Yaml] | None
    Fine:
        parser: type[Json] | type[Yaml] | None
    """
    for union in unions_in(file, UNIONS):
        classes = [
            each
            for each in union.members
            if isinstance(each, Subscript)
            and file.resolve(each.value) == "type"
            and len(type_arguments(each)) == 1
        ]
        if len(classes) > 1 and (file.is_stub or not is_evaluated(file, union.node)):
            keys = [type_arguments(each)[0] for each in classes]
            key = " | ".join(each.text for each in keys)
            fix = None
            if isinstance(union.node, Subscript):
                key = (
                    f"{union.node.value.text}[{', '.join(each.text for each in keys)}]"
                )
            if "|" not in key or not any(isinstance(each, String) for each in keys):
                fix = _merged(file, union, classes, key)
            file.report(union.node, "put these classes in one 'type[…]'", fix)


@rule("redundant-none-literal", "PYI061", names=typing("Literal"), fix=UNSAFE)
def redundant_none_literal(file: File, name: Node) -> None:
    """`None` is its own type, and readers look for it outside the `Literal`.

    The fix is safe only in a stub, since code can list a literal's values.

    Flagged:
        from typing import Literal
        order: Literal["up", "down", None]
    Fixed:
        from typing import Literal
        order: Literal["up", "down"] | None
    Fine:
        from typing import Literal
        order: Literal["None"]
    """
    literal = _outermost_literal(file, name)
    if not literal or "None" not in literal.text:
        return
    values = literal_members(file, literal)
    fix = _without_none(file, literal, [each for each in values if not is_none(each)])
    for value in filter(is_none, values):
        fix = at_level(fix, SAFE if file.is_stub else UNSAFE)
        file.report(value, "write 'None' outside the 'Literal'", fix)


def _without_none(file: File, literal: Subscript, others: list[Node]) -> Fix | None:
    if not others:
        union: Node = literal
        while is_pipe(parent := union.parent) and parent:
            union = parent
        has_none = any(map(is_none, union_members(file, union, ())))
        return None if has_none else replace(literal, "None")  # `None | None` fails
    text = f"{literal.value.text}[{', '.join(each.text for each in others)}]"
    if file.target_version >= 10 or file.is_stub:
        return rewrite(file, literal, "$TYPE | None", type=text)
    return rewrite(
        file, literal, "typing.Optional[$TYPE]", from_imports=True, type=text
    )


@rule("duplicate-literal-member", "PYI062", names=typing("Literal"), fix=SAFE)
def duplicate_literal_member(file: File, name: Node) -> None:
    """A value that a `Literal` lists twice may stand where another was meant.

    Flagged:
        from typing import Literal
        mode: Literal["r", "w", 'r']
    Fixed:
        from typing import Literal
        mode: Literal["r", "w"]
    Fine:
        from typing import Literal
        flag: Literal[1, True, "1"]
    """
    literal = _outermost_literal(file, name)
    values = literal_members(file, literal) if literal else []
    if literal and len(values) > 1 and (repeated := _repeated(file, values)):
        gone = set(repeated)
        text = ", ".join(each.text for each in values if each not in gone)
        fix = replace(literal, f"{name.text}[{text}]")
        for value in repeated:
            file.report(
                value, f"this 'Literal' already has {one_line(file, value)}", fix
            )
