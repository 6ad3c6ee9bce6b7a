"""The members of unions and of literals."""

from neaten.lint.file import File
from neaten.lint.questions.types import type_arguments, typing_member
from neaten.syntax.view import Binary, Node, Subscript, Tuple


def _own_members(file: File, node: Node) -> list[Node] | None:
    """Of `A | B` or `Union[A, B]`; None for all else."""
    if isinstance(node, Binary) and node.operator == "|":
        return node.children
    if isinstance(node, Subscript) and typing_member(file, node.value) == "Union":
        return type_arguments(node)
    return None


def union_members(file: File, node: Node) -> list[Node]:
    """In order, those of nested unions included. What is no union is its only one."""
    members, waiting = [], [node]
    while waiting:
        each = waiting.pop()
        if (inner := _own_members(file, each)) is None:
            members.append(each)
        else:
            waiting += reversed(inner)
    return members


def subscript_around(file: File, node: Node, form: str) -> Subscript | None:
    """The `Union[…]`, or other form of `typing`, of which it is an argument."""
    parent = node.parent
    if isinstance(parent, Tuple):
        node, parent = parent, parent.parent
    if isinstance(parent, Subscript) and parent.key == node:
        return parent if typing_member(file, parent.value) == form else None
    return None


def union_around(file: File, node: Node) -> Node | None:
    """The union of which it is a direct member."""
    parent = node.parent
    if isinstance(parent, Binary) and parent.operator == "|":
        return parent
    return subscript_around(file, node, "Union")


def literal_members(file: File, literal: Subscript) -> list[Node]:
    """In order, those of nested literals included."""
    members = []
    for each in type_arguments(literal):
        if isinstance(each, Subscript) and typing_member(file, each.value) == "Literal":
            members += literal_members(file, each)
        else:
            members.append(each)
    return members
