"""Statements, and their clauses."""

from typing import final

from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.view.base import Node, Span
from neaten.syntax.view.expressions import (
    As,
    Callable,
    Keyword,
    Parameter,
    Tuple,
    parameters_of,
)
from neaten.syntax.view.literals import String
from neaten.text.columns import NONE

# Simple statements.


@final
class ExpressionStatement(Node):
    @property
    def value(self) -> Node:
        return self.last_part()


@final
class Assignment(Node):
    @property
    def targets(self) -> list[Node]:
        return self.children[:-1]

    @property
    def value(self) -> Node:
        return self.last_part()


@final
class AugmentedAssignment(Node):
    @property
    def target(self) -> Node:
        return self.first_part()

    @property
    def operator(self) -> str:
        """Such as `+=`."""
        return self.token_text(self.tree.first(self.index - 1) - 1)

    @property
    def value(self) -> Node:
        return self.last_part()


@final
class AnnotatedAssignment(Node):
    @property
    def target(self) -> Node:
        return self.first_part()

    @property
    def annotation(self) -> Node:
        return self.children[1]

    @property
    def value(self) -> Node | None:
        return self.part_after(tk.EQUAL)


@final
class TypeAlias(Node):
    @property
    def name(self) -> str:
        return self.token_text(self.tree.name_token(self.index))

    @property
    def type_parameters(self) -> list[Parameter]:
        return parameters_of(self, nk.TYPE_PARAMETER)

    @property
    def value(self) -> Node:
        return self.last_part()


@final
class Return(Node):
    @property
    def value(self) -> Node | None:
        return self.part_after(tk.RETURN)


@final
class Delete(Node):
    @property
    def targets(self) -> list[Node]:
        target = self.last_part()
        is_list = isinstance(target, Tuple) and target.index == self.index - 1
        return target.children if is_list else [target]


@final
class Assert(Node):
    @property
    def test(self) -> Node:
        return self.first_part()

    @property
    def message(self) -> Node | None:
        return self.part_after(tk.COMMA)


@final
class Raise(Node):
    @property
    def exception(self) -> Node | None:
        return self.part_after(tk.RAISE)

    @property
    def cause(self) -> Node | None:
        return self.part_after(tk.RAISE_FROM)


@final
class Alias(Node):
    """`name` or `name as as_name`, in an import."""

    @property
    def name(self) -> str:
        return self.tree.imported_name(self.index)

    @property
    def as_name(self) -> str | None:
        last = self.tree.last(self.index)
        return (
            self.token_text(last) if self.tree.tokens.kind(last - 1) == tk.AS else None
        )


class AnyImport(Node):
    @property
    def aliases(self) -> list[Alias]:
        return [Alias(self.viewer, child) for child in self.tree.children(self.index)]

    @property
    def is_lazy(self) -> bool:
        return self.starts_with(tk.LAZY)


@final
class Import(AnyImport):
    pass


@final
class ImportFrom(AnyImport):
    @property
    def module(self) -> str:
        """With any leading dots."""
        return self.tree.imported_module(self.index)

    @property
    def is_star(self) -> bool:
        return self.tree.tokens.kind(self.tree.last(self.index)) == tk.STAR


@final
class Declaration(Node):
    """`global` or `nonlocal`."""

    @property
    def keyword(self) -> str:
        return self.token_text(self.tree.first(self.index))

    @property
    def names(self) -> list[tuple[str, Span]]:
        tokens = range(
            self.tree.first(self.index) + 1, self.tree.last(self.index) + 1, 2
        )
        return [(self.token_text(token), self.token_span(token)) for token in tokens]


@final
class Pass(Node):
    pass


@final
class Break(Node):
    pass


@final
class Continue(Node):
    pass


# Compound statements. Each ends with its last code, before any comment.


@final
class Block(Node):
    """The statements after a colon. It is nobody's `parent`."""

    @property
    def statements(self) -> list[Node]:
        return self.children

    @property
    def keyword(self) -> Span:
        """The first word of its clause, such as `else`."""
        tokens = self.tree.tokens
        token = self.tree.first(self.index) - 1
        while token and tokens.kind(token - 1) > tk.DEDENT:
            token -= 1
        return self.token_span(token)


def block_after(statement: Node, keyword: i64) -> Block | None:
    """That of its `else` or its `finally`."""
    tree = statement.tree
    child = statement.index - 1
    for _ in range(2):
        if child == NONE or tree.kind(child) != nk.BLOCK:
            break
        if tree.tokens.kind(tree.first(child) - 2) == keyword:
            block = statement.viewer.view(child)
            assert isinstance(block, Block)
            return block
        child = tree.child_before(statement.index, child)
    return None


def first_block(statement: Node) -> list[Node]:
    for child in statement.tree.children(statement.index):
        if statement.tree.kind(child) == nk.BLOCK:
            return statement.viewer.view(child).children
    return []


class Branching(Node):
    """A statement that may have an `else`."""

    @property
    def body(self) -> list[Node]:
        return first_block(self)

    @property
    def else_block(self) -> Block | None:
        return block_after(self, tk.ELSE)

    @property
    def otherwise(self) -> list[Node]:
        """The statements under `else`."""
        block = self.else_block
        return [] if block is None else block.statements


@final
class If(Branching):
    @property
    def test(self) -> Node:
        return self.first_part()

    @property
    def branches(self) -> list[tuple[Node | None, Block]]:
        """The `if`, each `elif`, and then any `else`, which has no test."""
        branches: list[tuple[Node | None, Block]] = []
        test: Node | None = None
        for child in self.children:
            if isinstance(child, Block):
                branches.append((test, child))
                test = None
            else:
                test = child
        return branches


class Loop(Branching):
    pass


@final
class While(Loop):
    @property
    def test(self) -> Node:
        return self.first_part()


@final
class For(Loop):
    @property
    def target(self) -> Node:
        return self.first_part()

    @property
    def iterable(self) -> Node:
        return self.children[1]

    @property
    def is_async(self) -> bool:
        return self.starts_with(tk.ASYNC)


@final
class Handler(Node):
    """An `except` clause, with its body."""

    @property
    def types(self) -> Node | None:
        return None if self.tree.last_child(self.index) == NONE else self.first_part()

    @property
    def target(self) -> Node | None:
        return self.part_after(tk.AS)

    @property
    def body(self) -> list[Node]:
        return self.viewer.view(self.last_index()).children

    @property
    def is_star(self) -> bool:
        return self.tree.tokens.kind(self.tree.first(self.index) + 1) == tk.EXCEPT_STAR

    def last_index(self) -> i64:
        return self.tree.next_sibling(self.index)


@final
class Try(Branching):
    @property
    def handlers(self) -> list[Handler]:
        return [child for child in self.children if isinstance(child, Handler)]

    @property
    def finally_block(self) -> Block | None:
        return block_after(self, tk.FINALLY)


@final
class With(Node):
    @property
    def items(self) -> list[tuple[Node, Node | None]]:
        """Each context manager, and its target."""
        tree = self.tree
        children = tree.children(self.index)[:-1]
        inner = tree.without_parentheses(children[0])
        if tree.kind(inner) == nk.WITH_ITEMS:
            children = tree.children(inner)
        items: list[tuple[Node, Node | None]] = []
        for child in children:
            item = self.viewer.view(child)
            items.append(
                (item.value, item.target) if isinstance(item, As) else (item, None)
            )
        return items

    @property
    def body(self) -> list[Node]:
        return self.last_part().children

    @property
    def is_async(self) -> bool:
        return self.starts_with(tk.ASYNC)


@final
class Case(Node):
    """Its pattern has the nodes of the expression that it looks like."""

    @property
    def pattern(self) -> Node:
        return self.first_part()

    @property
    def guard(self) -> Node | None:
        children = self.children
        return children[1] if len(children) == 3 else None

    @property
    def body(self) -> list[Node]:
        return self.last_part().children


@final
class Match(Node):
    @property
    def subject(self) -> Node:
        return self.first_part()

    @property
    def cases(self) -> list[Case]:
        return [child for child in self.children if isinstance(child, Case)]


def decorators_of(definition: Node) -> list[Node]:
    tree = definition.tree
    if tree.kind(definition.index + 1) != nk.DECORATED:
        return []
    return [
        definition.viewer.view(child)
        for child in tree.children(definition.index + 1)[:-1]
    ]


def docstring_in(owner: Node, block: i64) -> String | None:
    tree = owner.tree
    if tree.last_child(block) == NONE:
        return None
    statement = owner.viewer.view(tree.first_child(block))
    value = statement.value if isinstance(statement, ExpressionStatement) else None
    return value if isinstance(value, String) else None


@final
class Function(Callable):
    """It spans its decorators."""

    @property
    def name(self) -> str:
        return self.token_text(self.tree.name_token(self.index))

    @property
    def name_span(self) -> Span:
        return self.token_span(self.tree.name_token(self.index))

    @property
    def decorators(self) -> list[Node]:
        return decorators_of(self)

    @property
    def type_parameters(self) -> list[Parameter]:
        return parameters_of(self, nk.TYPE_PARAMETER)

    @property
    def returns(self) -> Node | None:
        return self.part_after(tk.ARROW)

    @property
    def body(self) -> list[Node]:
        return self.last_part().children

    @property
    def docstring(self) -> String | None:
        return docstring_in(self, self.index - 1)

    @property
    def is_async(self) -> bool:
        return self.starts_with(tk.ASYNC)


@final
class Class(Node):
    """It spans its decorators."""

    @property
    def name(self) -> str:
        return self.token_text(self.tree.name_token(self.index))

    @property
    def name_span(self) -> Span:
        return self.token_span(self.tree.name_token(self.index))

    @property
    def decorators(self) -> list[Node]:
        return decorators_of(self)

    @property
    def type_parameters(self) -> list[Parameter]:
        return parameters_of(self, nk.TYPE_PARAMETER)

    @property
    def bases(self) -> list[Node]:
        return [
            child
            for child in self.children[:-1]
            if not isinstance(child, (Keyword, Parameter))
        ]

    @property
    def keywords(self) -> list[Keyword]:
        return [child for child in self.children if isinstance(child, Keyword)]

    @property
    def body(self) -> list[Node]:
        return self.last_part().children

    @property
    def docstring(self) -> String | None:
        return docstring_in(self, self.index - 1)


@final
class Module(Node):
    @property
    def body(self) -> list[Node]:
        return self.children

    @property
    def docstring(self) -> String | None:
        return docstring_in(self, self.index)
