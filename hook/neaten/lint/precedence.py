"""How tightly an expression binds, and how tightly one must to stand in a place."""

from neaten.syntax.view import (
    Assignment,
    Attribute,
    Await,
    Binary,
    Boolean,
    Call,
    Comparison,
    Conditional,
    ExpressionStatement,
    Field,
    For,
    ForClause,
    Generator,
    If,
    IfClause,
    Lambda,
    Named,
    Node,
    Number,
    Return,
    Starred,
    Subscript,
    Tuple,
    Unary,
    While,
    Yield,
)

(
    YIELD, TUPLE, NAMED, LAMBDA, CONDITIONAL, OR, AND, NOT, COMPARISON, BIT_OR, BIT_XOR,
    BIT_AND, SHIFT, SUM, PRODUCT, SIGN, POWER, AWAIT, INTEGER, ATOM,
) = range(20)  # fmt: skip
BARE_GENERATOR = -1
OPERATORS = {
    "or": OR, "and": AND, "|": BIT_OR, "^": BIT_XOR, "&": BIT_AND, "<<": SHIFT,
    ">>": SHIFT, "+": SUM, "-": SUM, "**": POWER,
}  # fmt: skip
BY_CLASS: dict[type, int] = {
    Yield: YIELD, Named: NAMED, Lambda: LAMBDA, Conditional: CONDITIONAL,
    Comparison: COMPARISON, Await: AWAIT,
}  # fmt: skip


def precedence(node: Node) -> int:
    if isinstance(node, Binary | Boolean):
        return OPERATORS.get(node.operator, PRODUCT)
    if isinstance(node, Unary):
        return NOT if node.operator == "not" else SIGN
    if isinstance(node, Tuple | Generator) and not has_own_parentheses(node):
        return TUPLE if isinstance(node, Tuple) else BARE_GENERATOR
    if isinstance(node, Number) and node.text.replace("_", "").isdigit():
        return INTEGER  # `1.real` does not parse
    return BY_CLASS.get(type(node), ATOM)


def has_own_parentheses(node: Tuple | Generator) -> bool:
    return node.start < node.tree.start(node.index) or not node.children


def needed_in_place_of(node: Node) -> int:
    """The loosest precedence that can take the node's place with no parentheses."""
    parent = node.parent
    if isinstance(parent, Binary):
        own = precedence(parent)
        if own == POWER:
            return AWAIT if node == parent.left else SIGN
        return own if node == parent.left else own + 1
    if isinstance(parent, Boolean | Unary):
        return precedence(parent)
    if isinstance(parent, Comparison | Starred):
        return BIT_OR
    if isinstance(parent, Conditional):
        return LAMBDA if node == parent.otherwise else OR
    if isinstance(parent, ForClause | IfClause | Field):
        return CONDITIONAL if isinstance(parent, Field) else OR
    if isinstance(parent, Attribute):
        return ATOM
    if isinstance(parent, Await | Call | Subscript) and node == parent.first_part():
        return INTEGER
    return LAMBDA


def fits(node: Node, place: Node) -> bool:
    """Can `node` stand where `place` does, with no parentheses?"""
    own = precedence(node)
    if isinstance(place, Boolean) and not place.is_whole():
        return own >= precedence(place)
    parent = place.parent
    if own == BARE_GENERATOR:
        return isinstance(parent, Call) and parent.children[1:] == [place]
    if own == TUPLE and isinstance(parent, Subscript | ForClause):
        return place == (parent.key if isinstance(parent, Subscript) else parent.target)
    if own == TUPLE:
        return isinstance(parent, Assignment | Return | ExpressionStatement | For)
    if own == YIELD:
        return isinstance(parent, Assignment | ExpressionStatement)
    if own == NAMED and isinstance(parent, If | While):
        return True
    return own >= needed_in_place_of(place)


def operand_text(node: Node, least: int) -> str:
    """With parentheses if it has some, or binds less tightly than `least`."""
    is_loose = precedence(node) < least and node.outer is node
    return f"({node.text})" if is_loose else node.outer_text
