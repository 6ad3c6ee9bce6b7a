"""What an expression is worth, and what evaluating it does."""

from keyword import iskeyword

from neaten.lint.file import File
from neaten.lint.patterns.parts import is_same
from neaten.syntax.view import (
    Await,
    Binary,
    Bytes,
    Call,
    Collection,
    Comprehension,
    Constant,
    Dict,
    FString,
    Literal,
    Named,
    Node,
    Number,
    String,
    Subscript,
    Tuple,
    Unary,
    Yield,
)

__all__ = [
    "UNKNOWN",
    "constant_value",
    "has_effects",
    "is_constant",
    "is_none",
    "is_same",
    "plain_identifier",
]

UNKNOWN = object()
CONSTANTS = {"None": None, "True": True, "False": False, "...": ...}
EMPTY_MAKERS = ("dict", "frozenset", "list", "set", "tuple")
PLAIN = (Literal, FString, Collection, Dict, Comprehension)


def is_none(node: Node | None) -> bool:
    return isinstance(node, Constant) and node.text == "None"


def constant_value(node: Node) -> object:
    """Of a literal, a signed number or a tuple of those; else UNKNOWN."""
    if isinstance(node, String | Bytes | Number):
        return node.value
    if isinstance(node, Constant):
        return CONSTANTS[node.text]
    if (
        isinstance(node, Unary)
        and isinstance(node.operand, Number)
        and node.operator in "+-"
    ):
        return -node.operand.value if node.operator == "-" else node.operand.value
    if isinstance(node, Tuple):
        values = tuple(map(constant_value, node.elements))
        return UNKNOWN if UNKNOWN in values else values
    return UNKNOWN


def plain_identifier(node: Node | None) -> str:
    """A string's value, if code could spell it as a name and mean the same; else ``."""
    name = node.value if isinstance(node, String) else ""
    if not name.isidentifier() or iskeyword(name) or name == "__debug__":
        return ""
    if name.isascii():
        return name
    from unicodedata import is_normalized

    return name if is_normalized("NFKC", name) else ""


def is_constant(node: Node) -> bool:
    """A literal, or a tuple of such."""
    if isinstance(node, Tuple):
        return all(map(is_constant, node.elements))
    return isinstance(node, Literal)


def has_effects(file: File, node: Node) -> bool:
    """May evaluating it do more than give a value? Reading an attribute does not."""
    for inner in node.find(Node):
        if isinstance(inner, Call):
            if (
                len(inner.children) > 1
                or file.resolve(inner.function) not in EMPTY_MAKERS
            ):
                return True
        elif isinstance(inner, Binary):  # it may be overloaded
            if not all(isinstance(operand, PLAIN) for operand in inner.children):
                return True
        elif isinstance(inner, Await | Yield | Comprehension | Subscript | Named):
            return True
    return False
