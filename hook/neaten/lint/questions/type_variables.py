"""Type variables, and how they are declared as type parameters."""

from typing import NamedTuple

from neaten.lint.file import File
from neaten.lint.importing import name_for
from neaten.lint.questions.inference import value_of
from neaten.lint.questions.types import typing_member
from neaten.syntax.view import Call, Name, Node, Starred, String, Subscript

STARS = {"TypeVar": "", "TypeVarTuple": "*", "ParamSpec": "**"}


class Variable(NamedTuple):
    declaration: str  # as a type parameter: `T: int`
    has_default: bool = False


def type_variable(file: File, name: Node) -> Variable | None:
    """The type variable that a name reads, if this file shows what it is."""
    if not isinstance(name, Name):
        return None
    if typing_member(file, name) == "AnyStr":
        can_be_said = name_for(file, name, "bytes") and name_for(file, name, "str")
        return Variable(f"{name.name}: (bytes, str)") if can_be_said else None
    binding = file.binding(name)
    call = binding and value_of(file, binding)
    if not isinstance(call, Call) or typing_member(file, call.function) not in STARS:
        return None
    arguments = call.arguments
    if call.start > name.start or not arguments or not isinstance(arguments[0], String):
        return None
    declaration = STARS[typing_member(file, call.function)] + name.name
    if bound := call.argument("bound"):
        declaration += f": {bound.outer_text}"
    elif constraints := arguments[1:]:
        declaration += f": ({', '.join(each.text for each in constraints)})"
    return Variable(declaration, call.keyword("default") is not None)


def variables_in(file: File, *nodes: Node) -> list[Variable]:
    found = (type_variable(file, name) for node in nodes for name in node.find(Name))
    return list(dict.fromkeys(filter(None, found)))


def declared(variables: list[Variable]) -> str | None:
    """The list of type parameters; None if one has a default."""
    if any(each.has_default for each in variables):
        return None
    return f"[{', '.join(each.declaration for each in variables)}]" if variables else ""


def unpacked(file: File, node: Node) -> Node:
    """`Ts` for `*Ts` and for `Unpack[Ts]`."""
    if isinstance(node, Subscript) and typing_member(file, node.value) == "Unpack":
        return node.key
    return node.value if isinstance(node, Starred) else node
