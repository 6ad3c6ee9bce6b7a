"""What the rules of this family ask about tests, and how they write them anew."""

from neaten.lint.file import File
from neaten.lint.precedence import NOT, operand_text
from neaten.lint.questions.definitions import last_name
from neaten.syntax.view import (
    Assignment,
    Attribute,
    Boolean,
    Comparison,
    Constant,
    Name,
    Node,
    Return,
    Unary,
)

OPPOSITES = {
    "==": "!=", "!=": "==", "in": "not in", "not in": "in", "is": "is not",
    "is not": "is",
}  # fmt: skip


def boolean_value(node: Node | None) -> bool | None:
    """Of `True` or `False`."""
    text = node.text if isinstance(node, Constant) else ""
    return {"True": True, "False": False}.get(text)


def negated_part(node: Node) -> Node | None:
    """`a` for `not a`."""
    return node.operand if isinstance(node, Unary) and node.operator == "not" else None


def is_for_type_checkers(file: File, test: Node) -> bool:
    """They understand a test of the version or the platform only as a statement."""
    return last_name(test) == "TYPE_CHECKING" or any(
        file.resolve(each) in ("sys.version_info", "sys.platform")
        for each in [*test.find(Attribute), *test.find(Name)]
    )


def negation_of(test: Node) -> str:
    """It keeps `not a < b`, since `a >= b` differs for sets and for NaN."""
    if inner := negated_part(test):
        return inner.outer_text
    if isinstance(test, Comparison) and len(pairs := test.pairs) == 1:
        left, operator, right = pairs[0]
        if operator in OPPOSITES:
            return f"{left.outer_text} {OPPOSITES[operator]} {right.outer_text}"
    return f"not {operand_text(test, NOT)}"


def gives_boolean(node: Node) -> bool:
    if isinstance(node, Boolean):
        return all(map(gives_boolean, node.operands))
    return isinstance(node, Comparison) or negated_part(node) is not None


def as_boolean(node: Node) -> str:
    """A template for the truth of `$TEST`, which is this node."""
    return "$TEST" if gives_boolean(node) else "bool($TEST)"


def only_value(statements: list[Node], kind: type[Return | Assignment]) -> Node | None:
    """What the one statement of a block returns or assigns."""
    statement = statements[0] if len(statements) == 1 else None
    return statement.value if isinstance(statement, kind) else None
