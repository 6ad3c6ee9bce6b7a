"""Which code runs when."""

import re
from collections.abc import Iterator

from neaten.lint.file import File
from neaten.lint.questions.values import is_same
from neaten.semantic import scopes
from neaten.semantic.scopes import Scope
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.syntax.view import (
    AnnotatedAssignment,
    As,
    Assignment,
    AugmentedAssignment,
    Block,
    Branching,
    Class,
    Collection,
    Comparison,
    Delete,
    For,
    ForClause,
    Function,
    Generator,
    Handler,
    If,
    Loop,
    Match,
    Node,
    Raise,
    Starred,
    Try,
    Tuple,
    With,
)
from neaten.text.columns import NONE

CATCHING = rb"suppress|[rR]aises"  # context managers that swallow an exception


def branches_around(tree: Tree, node: int) -> list[int]:
    """The blocks around it that may be passed over. A `try` and its `else` are one."""
    branches = []
    while (parent := tree.parent(node)) != NONE:
        kind = tree.kind(parent)
        may_end_early = kind == nk.WITH and re.search(
            CATCHING, tree.tokens.text[tree.start(parent) : tree.start(node)]
        )
        if tree.kind(node) == nk.BLOCK and (
            kind in (nk.IF, nk.CASE, nk.TRY) or may_end_early
        ):
            keyword = tree.tokens.kind(tree.first(node) - 2)
            is_main = kind == nk.TRY and keyword in (tk.TRY, tk.ELSE)
            branches.append(parent if is_main else node)
        node = parent
    return branches


def on_same_branch(tree: Tree, first: int, second: int) -> bool:
    return branches_around(tree, first) == branches_around(tree, second)


def blocks_of(statement: Node) -> list[list[Node]]:
    """The statements of each of its clauses. A definition's do not run in its place."""
    if isinstance(statement, Match):
        return [case.body for case in statement.cases]
    if not isinstance(statement, Branching | With):
        return []
    return [
        child.statements for child in statement.children if isinstance(child, Block)
    ]


def raises_in(body: list[Node]) -> Iterator[Raise]:
    """As in Ruff, not those in a `try`, a definition or a loop's `else`."""
    for statement in body:
        if isinstance(statement, Raise):
            yield statement
        elif not isinstance(statement, Try):
            blocks = blocks_of(statement)
            for block in blocks[:1] if isinstance(statement, Loop) else blocks:
                yield from raises_in(block)


def is_cell_output(file: File, statement: Node) -> bool:
    """A notebook shows the value of a cell's last statement."""
    return file.facts.cells is not None and statement == file.module.body[-1]


def caught_by(handler: Handler) -> list[Node]:
    """The classes that an `except` clause lists."""
    types = handler.types
    return types.elements if isinstance(types, Tuple) else [types] if types else []


def catches_all(file: File, handler: Handler) -> Node | None:
    """Where the clause names `Exception` or `BaseException`, if it does."""
    waiting = caught_by(handler)
    for each in waiting:
        if isinstance(each, Tuple):
            waiting += each.elements
        elif file.resolve(each) in ("Exception", "BaseException"):
            return each
    return None


def always_raises(body: list[Node]) -> bool:
    """Does each path through these statements plainly end in `raise`?"""
    for statement in body:
        is_total = isinstance(statement, With | Try | Match) or (
            isinstance(statement, If) and statement.else_block
        )
        if isinstance(statement, Raise) or (
            is_total and all(map(always_raises, blocks_of(statement)))
        ):
            return True
    return False


def running_scope(file: File, node: Node) -> Scope:
    """Its scope, past the comprehensions that run at once. A generator waits."""
    scope = file.scope(node)
    while scope.kind == scopes.COMPREHENSION and scope.parent:
        if isinstance(file.node(scope.node), Generator):
            break
        scope = scope.parent
    return scope


def is_in_async(file: File, node: Node) -> bool:
    """Is its nearest scope, other than a comprehension, an `async def`?"""
    scope = file.scope(node)
    while scope.kind == scopes.COMPREHENSION and scope.parent:
        scope = scope.parent
    function = file.node(scope.node) if scope.kind == scopes.FUNCTION else None
    return isinstance(function, Function) and function.is_async


def is_stored(node: Node) -> bool:
    """Is it assigned to or deleted, alone or in a tuple?"""
    while isinstance(parent := node.parent, Collection | Starred):
        node = parent
    if isinstance(parent, Assignment):
        return node != parent.value
    if isinstance(
        parent, AnnotatedAssignment | As | AugmentedAssignment | For | ForClause
    ):
        return node == parent.target
    return isinstance(parent, Delete)


def statement_around(node: Node) -> Node | None:
    statement: Node | None = node
    while statement and not nk.is_statement(node.tree.kind(statement.index)):
        statement = statement.parent
    return statement


def membership_guard(statement: Node, item: Node, items: Node) -> If | None:
    """The `if item in items:` that has this statement, and nothing else."""
    guard = statement.parent
    if not isinstance(guard, If) or guard.end != statement.end:
        return None
    if not isinstance(test := guard.test, Comparison):
        return None
    is_alone = [block.statements for _, block in guard.branches] == [[statement]]
    is_alike = test.operators == ["in"] and all(
        map(is_same, test.operands, [item, items])
    )
    return guard if is_alone and is_alike else None


def loop_of(jump: Node) -> Loop | None:
    """That which a `break` or a `continue` is about. A loop's `else` is not in it."""
    around = jump.parent
    while around is not None and not isinstance(around, Function | Class):
        if isinstance(around, Loop):
            otherwise = around.else_block
            if otherwise is None or jump.start < otherwise.start:
                return around
        around = around.parent
    return None
