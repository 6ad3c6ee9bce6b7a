"""Expressions, and their parts."""

from typing import final

from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.view.base import Node, Span, Viewer
from neaten.text.columns import NONE

# Displays and comprehensions.


class Collection(Node):
    @property
    def elements(self) -> list[Node]:
        return self.children


@final
class Tuple(Collection):
    """It spans its own parentheses, if it has any."""


@final
class List(Collection):
    pass


@final
class Set(Collection):
    pass


@final
class Starred(Node):
    @property
    def value(self) -> Node:
        return self.last_part()


@final
class Dict(Node):
    @property
    def entries(self) -> list[tuple[Node | None, Node]]:
        """Each key and its value. `**other` has no key."""
        entries: list[tuple[Node | None, Node]] = []
        children = iter(self.children)
        for child in children:
            if isinstance(child, Starred):
                entries.append((None, child.value))
            else:
                entries.append((child, next(children)))
        return entries


@final
class ForClause(Node):
    @property
    def target(self) -> Node:
        return self.first_part()

    @property
    def iterable(self) -> Node:
        return self.last_part()

    @property
    def is_async(self) -> bool:
        return self.starts_with(tk.ASYNC)


@final
class IfClause(Node):
    @property
    def test(self) -> Node:
        return self.last_part()


class Comprehension(Node):
    @property
    def element(self) -> Node:
        """Of a dict, the key."""
        return self.first_part()

    @property
    def loops(self) -> list[ForClause]:
        return [child for child in self.children if isinstance(child, ForClause)]

    @property
    def conditions(self) -> list[Node]:
        return [child.test for child in self.children if isinstance(child, IfClause)]


@final
class ListComprehension(Comprehension):
    pass


@final
class SetComprehension(Comprehension):
    pass


@final
class DictComprehension(Comprehension):
    @property
    def value(self) -> Node | None:
        """None in `{**each for each in mappings}`."""
        return self.part_after(tk.COLON)


@final
class Generator(Comprehension):
    """It spans its own parentheses, but not those of a call."""


# Attributes, calls and subscripts.


@final
class Attribute(Node):
    @property
    def value(self) -> Node:
        return self.last_part()

    @property
    def name(self) -> str:
        return self.token_text(self.tree.last(self.index))

    @property
    def name_span(self) -> Span:
        return self.token_span(self.tree.last(self.index))


@final
class Keyword(Node):
    @property
    def name(self) -> str | None:
        """None for `**options`."""
        if not self.starts_with(tk.NAME):
            return None
        return self.token_text(self.tree.first(self.index))

    @property
    def value(self) -> Node:
        return self.last_part()


@final
class Call(Node):
    @property
    def function(self) -> Node:
        return self.first_part()

    @property
    def arguments(self) -> list[Node]:
        """The positional ones, `*starred` included."""
        return [child for child in self.children[1:] if not isinstance(child, Keyword)]

    @property
    def keywords(self) -> list[Keyword]:
        return [child for child in self.children if isinstance(child, Keyword)]

    @property
    def parentheses(self) -> Span:
        opener = self.tree.tokens.partner(self.tree.last(self.index))
        return Span(self.tree.tokens.start(opener), self.end)

    @property
    def unpacks(self) -> bool:
        """Has it a `*` or `**` argument, which may stand for any other?"""
        return self.tree.has_child(self.index, nk.STARRED)

    def keyword(self, name: str) -> Keyword | None:
        for keyword in self.keywords:
            if keyword.name == name:
                return keyword
        return None

    def argument(self, name: str, position: int = -1) -> Node | None:
        """The value passed by this name, or at this position from 0."""
        if keyword := self.keyword(name):
            return keyword.value
        for index, argument in enumerate(self.arguments):
            if isinstance(argument, Starred):
                break
            if index == position:
                return argument
        return None


@final
class Subscript(Node):
    @property
    def value(self) -> Node:
        return self.first_part()

    @property
    def key(self) -> Node:
        return self.last_part()


@final
class Slice(Node):
    @property
    def bounds(self) -> list[Node | None]:
        """The start, the stop and the step."""
        tree = self.tree
        bounds: list[Node | None] = [None, None, None]
        place = 0
        token = tree.first(self.index)
        for child in tree.children(self.index):
            place += tree.first(child) - token  # the colons before it
            bounds[place] = self.viewer.view(child)
            token = tree.last(child) + 1
        return bounds


# Operations.


@final
class Unary(Node):
    """`not` too."""

    @property
    def operator(self) -> str:
        return self.token_text(self.tree.first(self.index))

    @property
    def operand(self) -> Node:
        return self.last_part()


@final
class Binary(Node):
    """The tree has `a + b - c` as one run. The view has `(a + b) - c`."""

    def __init__(self, viewer: Viewer, index: i64, right: i64) -> None:
        super().__init__(viewer, index)
        self.right_index = right
        self.end = self.tree.end(right)

    @property
    def left(self) -> Node:
        left = self.tree.child_before(self.index, self.right_index)
        if self.tree.child_before(self.index, left) == NONE:
            return self.viewer.view(left)
        return Binary(self.viewer, self.index, left)

    @property
    def operator(self) -> str:
        return self.token_text(self.tree.first(self.right_index) - 1)

    @property
    def right(self) -> Node:
        return self.viewer.view(self.right_index)

    @property
    def children(self) -> list[Node]:
        return [self.left, self.right]

    @property
    def parent(self) -> Node | None:
        if self.right_index == self.index - 1:
            return super().parent
        return Binary(self.viewer, self.index, self.tree.next_sibling(self.right_index))

    def last_index(self) -> i64:
        return self.index if self.right_index == self.index - 1 else self.right_index


@final
class Boolean(Node):
    def __init__(self, viewer: Viewer, index: i64) -> None:
        super().__init__(viewer, index)
        self.last_operand = index - 1

    @property
    def operator(self) -> str:
        return "or" if self.tree.kind(self.index) == nk.OR else "and"

    @property
    def operands(self) -> list[Node]:
        return self.children

    # Patterns take `a or b or c` for `(a or b) or c`, so they need a view of `a or b`.

    def up_to(self, operand: i64) -> "Boolean":
        leading = Boolean(self.viewer, self.index)
        leading.end = self.tree.end(operand)
        leading.last_operand = operand
        return leading

    def halves(self) -> tuple[Node, Node]:
        """All but the last operand, and that one."""
        before = self.tree.child_before(self.index, self.last_operand)
        is_first = self.tree.child_before(self.index, before) == NONE
        left = self.viewer.view(before) if is_first else self.up_to(before)
        return left, self.viewer.view(self.last_operand)

    def is_whole(self) -> bool:
        return self.last_operand == self.index - 1


@final
class Comparison(Node):
    @property
    def operands(self) -> list[Node]:
        return self.children

    @property
    def operators(self) -> list[str]:
        """Such as `<`, `is not` and `not in`."""
        tree = self.tree
        operators: list[str] = []
        for child in tree.children(self.index)[1:]:
            token = tree.first(child) - 1
            operator = self.token_text(token)
            if tree.tokens.kind(token) == tk.SECOND_WORD:
                operator = f"{self.token_text(token - 1)} {operator}"
            operators.append(operator)
        return operators

    @property
    def pairs(self) -> list[tuple[Node, str, Node]]:
        """`a < b <= c` has `(a, "<", b)` and `(b, "<=", c)`."""
        operands = self.children
        return [
            (operands[index], operator, operands[index + 1])
            for index, operator in enumerate(self.operators)
        ]


@final
class Conditional(Node):
    """`body if test else otherwise`."""

    @property
    def body(self) -> Node:
        return self.first_part()

    @property
    def test(self) -> Node:
        return self.children[1]

    @property
    def otherwise(self) -> Node:
        return self.last_part()


@final
class Named(Node):
    """`target := value`."""

    @property
    def target(self) -> Node:
        return self.first_part()

    @property
    def value(self) -> Node:
        return self.last_part()


@final
class Await(Node):
    @property
    def value(self) -> Node:
        return self.last_part()


@final
class Yield(Node):
    @property
    def value(self) -> Node | None:
        return None if self.tree.last_child(self.index) == NONE else self.last_part()

    @property
    def is_from(self) -> bool:
        return self.tree.tokens.kind(self.tree.first(self.index) + 1) == tk.RAISE_FROM


@final
class As(Node):
    """`value as target`, in a `with` statement or a `case` pattern."""

    @property
    def value(self) -> Node:
        return self.first_part()

    @property
    def target(self) -> Node:
        return self.last_part()


# Parameters.


@final
class Parameter(Node):
    """Of a function or a lambda; or a type parameter, with its bound as annotation."""

    @property
    def stars(self) -> str:
        """`*`, `**` or none."""
        if self.starts_with(tk.NAME):
            return ""
        return self.token_text(self.tree.first(self.index))

    @property
    def name(self) -> str:
        return self.token_text(self.tree.name_token(self.index))

    @property
    def name_span(self) -> Span:
        return self.token_span(self.tree.name_token(self.index))

    @property
    def annotation(self) -> Node | None:
        return self.part_after(tk.COLON)

    @property
    def default(self) -> Node | None:
        return self.part_after(tk.EQUAL) or self.part_after(tk.KEYWORD_EQUAL)


def parameters_of(owner: Node, kind: i64) -> list[Parameter]:
    tree = owner.tree
    return [
        Parameter(owner.viewer, child)
        for child in tree.children(owner.index)
        if tree.kind(child) == kind
    ]


def parameters_before(owner: Node, marker: bytes) -> list[Parameter] | None:
    """Those before the first `/` or `*`; None if there is no such marker."""
    tokens = owner.tree.tokens
    parameters = parameters_of(owner, nk.PARAMETER)
    for count, parameter in enumerate(parameters):
        first = owner.tree.first(parameter.index)
        after = owner.tree.last(parameter.index) + 2
        if (
            tokens.text_of(first).startswith(marker)
            or tokens.text_of(first - 2) == marker
        ):
            return parameters[:count]
        if tk.is_comma(tokens.kind(after - 1)) and tokens.text_of(after) == marker:
            return parameters[: count + 1]
    return None


class Callable(Node):
    """A function or a lambda."""

    @property
    def parameters(self) -> list[Parameter]:
        return parameters_of(self, nk.PARAMETER)

    @property
    def positional(self) -> list[Parameter]:
        """The parameters before any `*`."""
        parameters = parameters_before(self, b"*")
        return self.parameters if parameters is None else parameters

    @property
    def positional_only(self) -> list[Parameter]:
        return parameters_before(self, b"/") or []


@final
class Lambda(Callable):
    @property
    def body(self) -> Node:
        return self.last_part()
