"""The members of unions and of literals, however they are nested or spelled."""

from collections.abc import Mapping
from typing import NamedTuple

from neaten.lint.diagnostics import Fix
from neaten.lint.file import File
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.generics import is_evaluated
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.types import type_arguments, typing_member
from neaten.lint.sieves.values import telling_unions
from neaten.syntax.view import Binary, Node, String, Subscript, Tuple

UNIONS = ("Union",)
WITH_OPTIONAL = ("Union", "Optional")


class Union(NamedTuple):
    node: Node
    members: list[Node]


def form_of(file: File, node: Node | None) -> str:
    """`Literal` for `Literal[…]`, and so for each member of `typing`; else ``."""
    return typing_member(file, node.value) if isinstance(node, Subscript) else ""


def is_pipe(node: Node | None) -> bool:
    return isinstance(node, Binary) and node.operator == "|"


def _parts(file: File, node: Node, forms: tuple[str, ...]) -> list[Node]:
    """Those of `a | b | c`, or of one of these forms. Any other node has none."""
    if isinstance(node, Subscript):
        return type_arguments(node) if form_of(file, node) in forms else []
    if not is_pipe(node):
        return []
    operands = [file.node(child) for child in file.tree.children(node.index)]
    return [each for each in operands if each.start < node.end]


def union_members(
    file: File,
    node: Node,
    forms: tuple[str, ...] = UNIONS,
    passed: set[Node] | None = None,
) -> list[Node]:
    """In order, those of nested unions included. What is no union is its only one.

    Among `forms`, `Optional[X]` stands for its own `None`, before `X`.
    The unions on the way are added to `passed`.
    """
    members, waiting = [], [node]
    while waiting:
        each = waiting.pop()
        parts = _parts(file, each, forms)
        if not parts or form_of(file, each) == "Optional":
            members.append(each)
        if parts and passed is not None:
            passed.add(each)
        waiting += reversed(parts)
    return members


def subscript_around(file: File, node: Node, form: str) -> Subscript | None:
    """The `Union[…]`, or other form of `typing`, of which it is an argument."""
    parent = node.parent
    if isinstance(parent, Tuple):
        node, parent = parent, parent.parent
    if isinstance(parent, Subscript) and parent.key == node:
        return parent if form_of(file, parent) == form else None
    return None


def union_around(file: File, node: Node) -> Node | None:
    """The union of which it is a direct member."""
    parent = node.parent
    if is_pipe(parent):
        return parent
    return subscript_around(file, node, "Union")


possible_unions = remembered(telling_unions)  # what the rules about unions need


@remembered
def unions_in(file: File, forms: tuple[str, ...]) -> list[Union]:
    """Those that are part of no other, less the plain `X | None`."""
    unions = []
    passed: set[Node] = set()
    for node in reversed(possible_unions(file)):
        if node not in passed:
            members = union_members(file, node, forms, passed)
            if len(members) > 1:
                unions.append(Union(node, members))
    return unions


def literal_members(file: File, literal: Node) -> list[Node]:
    """Those of a `Literal[…]`, and of any inside it."""
    if not isinstance(literal, Subscript) or form_of(file, literal) != "Literal":
        return [literal]
    return [
        value
        for each in type_arguments(literal)
        for value in literal_members(file, each)
    ]


def with_changes(file: File, union: Union, new: Mapping[Node, str]) -> Fix | None:
    """Give some members a new text. An empty one drops the member."""
    text = _spelling(file, union.node, new)
    if is_evaluated(file, union.node):
        has_strings = any(isinstance(each, String) for each in union.members)
        if text.startswith("None | None") or (has_strings and "|" in text):
            return None  # neither has a `|` as the program runs
    return rewrite(file, union.node, "$TYPE", type=text)


def _spelling(file: File, node: Node, new: Mapping[Node, str]) -> str:
    parts = _parts(file, node, WITH_OPTIONAL)
    if not parts:
        return new.get(node, node.text)
    texts = [text for each in parts if (text := _spelling(file, each, new))]
    if not isinstance(node, Subscript):
        return " | ".join(texts)
    inside = ", ".join(texts)
    if form_of(file, node) == "Optional" and node not in new:
        return f"{node.value.text}[{inside}]" if texts else "None"
    is_needed = len(texts) > 1 or inside.startswith("*")
    return f"{node.value.text}[{inside}]" if is_needed else inside
