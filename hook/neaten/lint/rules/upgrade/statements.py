"""Loops, branches and parentheses that can go."""

from operator import eq, ge, gt, le, lt, ne

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete, delete_statement, replace, siblings, whole_lines
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.values import constant_value
from neaten.lint.registry import rule
from neaten.lint.sieves.text import doubled_parentheses
from neaten.syntax.view import (
    Attribute,
    Block,
    Comparison,
    ExpressionStatement,
    For,
    Function,
    If,
    List,
    Name,
    Node,
    Slice,
    Span,
    Subscript,
    Tuple,
    Yield,
)

OPERATORS = {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}


@rule("yield-in-for-loop", "UP028", on=Yield, fix=UNSAFE)
def yield_in_for_loop(file: File, expression: Yield) -> None:
    """`yield from` hands on every item, with no loop.

    The fix is unsafe because it hands on `send` and `close` too.

    Flagged:
        def walk(tree):
            for name, child in tree.items():
                yield name, child
    Fixed:
        def walk(tree):
            yield from tree.items()
    Fine:
        def walk(tree):
            for name, child in tree.items():
                yield child, name
    """
    statement = expression.parent
    if not isinstance(statement, ExpressionStatement):
        return
    loop = statement.parent
    if (
        not isinstance(loop, For)
        or loop.else_block
        or len(siblings(file, statement)) > 1
    ):
        return
    value, function = expression.value, loop.enclosing(Function)
    if not value or expression.is_from or not function or function.is_async:
        return
    if not _rebuilds(value, loop.target):
        return
    bindings = [file.scope(loop).bindings.get(each.name) for each in value.find(Name)]
    is_shared = False
    for binding in bindings:
        if binding is None or binding.is_declared:
            is_shared = True
        elif len(file.model.reads_of(binding)) > 1:
            return
    fix = rewrite(file, loop, "yield from $ITEMS", items=loop.iterable)
    file.report(loop, "write 'yield from'", None if is_shared else fix)


def _rebuilds(value: Node, target: Node) -> bool:
    """Does it put together just what the target took apart?"""
    if isinstance(value, Tuple) and isinstance(target, Tuple | List):
        values, targets = value.elements, target.elements
        return len(values) == len(targets) and all(map(_rebuilds, values, targets))
    return isinstance(value, Name) and value.name == target.text


@rule("extraneous-parentheses", "UP034", fix=SAFE)
def extraneous_parentheses(file: File) -> None:
    """One pair of parentheses directly inside another does nothing.

    Flagged:
        print(("ready"))
    Fixed:
        print("ready")
    Fine:
        print(("ready", "steady"))
    """
    tokens = file.tree.tokens
    reported = -1
    for opener in doubled_parentheses(file):
        closer = tokens.partner(opener)
        token = opener + 1
        # Those of a tuple or a `yield` are needed.
        while token < closer and tokens.text_of(token) not in (b",", b"yield"):
            token = tokens.after(token)
        if token == closer and opener + 1 < closer and opener > reported:
            reported = closer
            span = Span(tokens.start(opener), tokens.end(closer))
            fix = delete(Span(span.start, span.start + 1))
            fix += delete(Span(span.end - 1, span.end))
            file.report(span, "these parentheses are needless", fix)


@rule("outdated-version-block", "UP036", names="sys.version_info", fix=UNSAFE)
def outdated_version_block(file: File, version: Node) -> None:
    """The test has the same answer in every Python from the target version on, so one
    branch never runs. The fix removes that branch, unless it has comments.

    Flagged:
        import sys
        if sys.version_info >= (3, 11):
            import tomllib
        else:
            import tomli as tomllib
    Fixed:
        import sys
        import tomllib
    Fine [target=10]:
        import sys
        if sys.version_info >= (3, 11):
            import tomllib
    """
    part = version.parent
    if not isinstance(part, Attribute | Subscript):
        part = version
    test = part.parent
    if not isinstance(test, Comparison) or not isinstance(statement := test.parent, If):
        return
    (left, operator, right), *others = test.pairs
    if others or left != part or operator not in OPERATORS:
        return
    verdict = _verdict(file, part, operator, constant_value(right))
    if verdict is not None:
        message = (
            f"this is {str(verdict).lower()} from Python 3.{file.target_version} on"
        )
        file.report(test, message, _decided(file, statement, test, verdict))


def _verdict(file: File, part: Node, operator: str, wanted: object) -> bool | None:
    """What `part operator wanted` gives in all targeted Pythons, if they agree."""
    oldest: tuple[int, ...] = (3, file.target_version, 0)
    name = file.resolve(part)
    if name.endswith(".major") or (
        isinstance(part, Subscript) and part.key.text == "0"
    ):
        return bool(OPERATORS[operator](3, wanted)) if wanted in (2, 3) else None
    if isinstance(part, Subscript) and isinstance(part.key, Slice):
        start, stop, step = part.key.bounds
        size = stop and constant_value(stop)
        if step or (start and start.text != "0") or not isinstance(size, int):
            return None
        oldest = oldest[:size]
    elif name != "sys.version_info":
        return None
    if not isinstance(wanted, tuple) or not wanted or operator in ("==", "!="):
        return None
    if not all(isinstance(each, int) for each in wanted):
        return None
    if operator in ("<", ">="):
        is_past = oldest >= wanted
    else:  # whoever writes `> (3, 10)` means 3.11, though 3.10.0 is greater too
        is_past = oldest > (*wanted, 0, 0)[: len(oldest)]
    return operator.startswith(">") if is_past else None


def _decided(file: File, statement: If, test: Node, verdict: bool) -> Fix | None:
    """The statement without the branches that can never run."""
    branches = statement.branches
    index = [each for each, _ in branches].index(test)
    block, later = branches[index][1], branches[index + 1 :]
    start = block.keyword.start
    if verdict and not index:
        return _in_place_of(file, statement, block)
    if verdict:
        fix = replace(Span(start, test.outer.end), "else")
        return fix + _delete_clauses(file, later[0][1], statement) if later else fix
    if not later:
        if index:
            return _delete_clauses(file, block, statement)
        return delete_statement(file, statement)
    next_test, next_block = later[0]
    if index:
        return delete(Span(start, next_block.keyword.start))
    if next_test:
        return replace(Span(start, next_block.keyword.end), "if")
    return _in_place_of(file, statement, next_block)


def _in_place_of(file: File, statement: If, block: Block) -> Fix | None:
    return rewrite(file, statement, "$BODY", body=block.statements)


def _delete_clauses(file: File, first: Block, statement: If) -> Fix:
    return delete(whole_lines(file, Span(first.keyword.start, statement.end)))
