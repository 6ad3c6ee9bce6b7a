"""`if` statements and loops that one expression or one branch can replace."""

from bisect import bisect_left
from itertools import pairwise

from neaten.lint.editing import (
    delete,
    indentation,
    replace,
    siblings,
    starts_line,
    whole_lines,
)
from neaten.lint.file import File
from neaten.lint.importing import name_for
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.precedence import OR, operand_text
from neaten.lint.questions.inference import value_of
from neaten.lint.questions.values import constant_value, has_effects, is_same
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import ending_in_only
from neaten.lint.sieves.statements import ifs_returning_booleans, ifs_with_like_branches
from neaten.semantic import scopes
from neaten.syntax.view import (
    Assignment,
    Await,
    Block,
    Comparison,
    Continue,
    For,
    If,
    Literal,
    Name,
    Node,
    Return,
    Span,
    Yield,
)

from .conditions import (
    boolean_value,
    gives_boolean,
    is_for_type_checkers,
    negated_part,
    negation_of,
    only_value,
)
from .measuring import fits_line


def _next_statement(file: File, statement: Node) -> list[Node]:
    """The one after it in its block, or none."""
    statements = siblings(file, statement)
    index = bisect_left(statements, statement.end, key=lambda each: each.start)
    return statements[index : index + 1]


def _are_opposite(found: list[Node], otherwise: list[Node]) -> bool:
    """Does one block return True, and the other False?"""
    values = {boolean_value(only_value(each, Return)) for each in (found, otherwise)}
    return values == {True, False}


@rule("needless-bool", "SIM103", fix=UNSAFE)
def needless_bool(file: File) -> None:
    """The test is the answer already: return it.

    The fix is unsafe because a comparison, as of arrays, may give more than a bool.

    Flagged:
        def is_known(name):
            if name not in users:
                return False
            return True
    Fixed:
        def is_known(name):
            return name in users
    Fine:
        def is_known(name):
            if name in users:
                return True
            return None
    """
    for choice in ifs_returning_booleans(file):
        branches = choice.branches
        otherwise = _next_statement(file, choice) if len(branches) == 1 else []
        if choice.else_block:
            otherwise = branches.pop()[1].statements
        test, block = branches[-1]
        if not test or not _are_opposite(block.statements, otherwise):
            continue
        if is_for_type_checkers(file, choice.test):
            continue
        span = Span(block.keyword.start, otherwise[0].end)
        fix = None
        if value := _truth_text(file, test, only_value(block.statements, Return)):
            text = f"return {value}"
            if len(branches) > 1:
                is_below = starts_line(file, otherwise[0])
                gap = "\n" + indentation(file, otherwise[0]) if is_below else " "
                text = f"else:{gap}{text}"
            fix = replace(span, text)
        file.report(span, "return the test itself", fix)


def _truth_text(file: File, test: Node, result: Node | None) -> str:
    """The bool that is `result` where the test holds; `` if `bool` is taken."""
    if not boolean_value(result):
        if not (inner := negated_part(test)):
            text = negation_of(test)
            return f"({text})" if "\n" in text else text
        test = inner
    if gives_boolean(test):
        return f"({test.text})" if "\n" in test.text else test.text
    return f"bool({test.text})" if name_for(file, test, "bool") else ""


@rule("if-else-assignment-to-same-variable", "SIM108", fix=UNSAFE)
def if_else_assignment(file: File) -> None:
    """One assignment shows that the name always gets a value, if it fits on one line.

    Flagged:
        if is_short:
            limit = 10
        else:
            limit = 100
    Fixed:
        limit = 10 if is_short else 100
    Fine:
        import sys
        if sys.platform == "win32":
            separator = ";"
        else:
            separator = ":"
    """
    for choice in ending_in_only(file, If, Assignment):
        if len(choice.children) != 3:
            continue
        test, body, otherwise = choice.test, choice.body, choice.otherwise
        first, second = only_value(body, Assignment), only_value(otherwise, Assignment)
        if not first or not second or is_for_type_checkers(file, test):
            continue
        target, *more = body[0].children[:-1] + otherwise[0].children[:-1]
        if not isinstance(target, Name) or [target.name] != [
            each.text for each in more
        ]:
            continue
        if isinstance(first, Yield | Await) or isinstance(second, Yield | Await):
            continue
        template = "$TARGET = " + _choice_template(file, test, first)
        holes = {"target": target, "test": test, "first": first, "second": second}
        if fits_line(file, choice, template, **holes):
            fix = rewrite(file, choice, template, from_imports=False, **holes)
            file.report(choice, f"assign {target.name} once, by one expression", fix)


def _choice_template(file: File, test: Node, first: Node) -> str:
    if not has_effects(file, test):
        if is_same(test, first):
            return "$FIRST or $SECOND"
        for negation, other in ((test, first), (first, test)):
            if (inner := negated_part(negation)) and is_same(inner, other):
                return "$FIRST and $SECOND"
    return "$FIRST if $TEST else $SECOND"


@rule("reimplemented-builtin", "SIM110", fix=UNSAFE)
def reimplemented_builtin(file: File) -> None:
    """`any` and `all` say what such a loop is for, if the call fits on one line.

    Flagged:
        def are_valid(rows):
            for row in rows:
                if not row.key:
                    return False
            return True
    Fixed:
        def are_valid(rows):
            return all(row.key for row in rows)
    Fine:
        async def are_valid(rows):
            for row in rows:
                if not await check(row):
                    return False
            return True
    """
    for choice in ifs_returning_booleans(file):
        loop, test = choice.parent, choice.test
        if not isinstance(loop, For) or loop.is_async:
            continue
        if len(siblings(file, choice)) > 1 or loop.otherwise == [choice]:
            continue
        following = [] if loop.else_block else _next_statement(file, loop)
        if len(choice.branches) > 1 or any(map(test.find, (Await, Yield))):
            continue
        if not _are_opposite(choice.body, loop.otherwise or following):
            continue
        is_any = boolean_value(only_value(choice.body, Return))
        function = "any" if is_any else "all"
        template = f"return {function}($TEST for $TARGET in $ITEMS)"
        holes: dict[str, Node | str] = {"target": loop.target, "items": loop.iterable}
        holes["test"] = test if is_any else negation_of(test)
        if fits_line(file, loop, template, **holes):
            fix = rewrite(
                file, [loop, *following], template, from_imports=False, **holes
            )
            span = Span(loop.start, (following or [loop])[0].end)
            file.report(span, f"use `{function}` in place of this loop", fix)


@rule("manual-loop-counter", "SIM113", match="$COUNTER += 1",
      message="count $COUNTER with `enumerate`")  # fmt: skip
def manual_loop_counter(file: File, step: Node, counter: Node) -> bool:
    """`enumerate` keeps the count in step, even if a `continue` is added later.

    Flagged:
        def show(rows):
            number = 0
            for row in rows:
                print(number, row)
                number += 1
    Fine:
        def count(rows):
            number = 0
            for row in rows:
                number += 1
            return number
    """
    loop = step.parent
    if not isinstance(loop, For) or loop.is_async or not isinstance(counter, Name):
        return False
    binding = file.binding(counter)
    start = binding and binding.previous
    zero = start and value_of(file, start)
    if not binding or not zero or zero.text != "0" or binding.is_declared:
        return False
    scope, setup = file.scope(step), zero.enclosing(Assignment) or zero.parent
    if scope.kind != scopes.FUNCTION or not setup or setup.parent != loop.parent:
        return False
    if loop.find(Continue):
        return False
    # The count matters until the name is bound anew.
    last = later = scope.bindings[binding.name]
    end = file.node(scope.node).end
    while later is not binding and later.previous:
        end, later = file.node(later.node).start, later.previous
    return end >= loop.end and not any(
        setup.end <= read.start <= end and not loop.start < read.start < loop.end
        for read in file.reads(last)
    )


@rule("if-with-identical-branches", "SIM114", fix=SAFE)
def if_with_identical_branches(file: File) -> None:
    """Two branches that do the same are one, and then cannot drift apart.

    Branches whose comments differ pass.

    Flagged:
        if size < 0:
            reject()
        elif size > limit:
            reject()
    Fixed:
        if size < 0 or size > limit:
            reject()
    Fine:
        if size < 0:
            reject()  # corrupt
        elif size > limit:
            reject()  # too big
    """
    for choice in ifs_with_like_branches(file):
        for (test, block), (next_test, next_block) in pairwise(choice.branches):
            if not test or not next_test or not is_same(block, next_block):
                continue
            comments = _comments_in(file, _body_span(file, next_test, next_block))
            if comments != _comments_in(file, _body_span(file, test, block)):
                continue
            gone = Span(whole_lines(file, block).end, whole_lines(file, next_block).end)
            either = f"{operand_text(test, OR)} or {operand_text(next_test, OR)}"
            fix = replace(test.outer, either) + delete(gone)
            fix.drops_comments = _comments_in(file, gone) == comments  # each has a twin
            span = Span(block.keyword.start, next_block.end)
            file.report(span, "join these branches with `or`", fix)


def _body_span(file: File, test: Node, block: Block) -> Span:
    """The lines after that of the test."""
    return Span(whole_lines(file, test).end, whole_lines(file, block).end)


def _comments_in(file: File, span: Span) -> list[bytes]:
    tokens = file.tree.tokens
    numbers = range(
        tokens.comment_start.rank(span.start), tokens.comment_start.rank(span.end)
    )
    return [tokens.comment_text(number) for number in numbers]


@rule("if-else-block-instead-of-dict-lookup", "SIM116")
def if_chain_instead_of_lookup(file: File) -> None:
    """A dict shows three or more cases as the table that they are.

    Flagged:
        def factor(unit):
            if unit == "k": return 1000
            elif unit == "h": return 100
            elif unit == "da": return 10
    Fine:
        def factor(unit):
            if unit == "k": return 1000
            elif unit == "h": return 100
            elif unit == "da": return look_up(unit)
    """
    for choice in ending_in_only(file, If, Return):
        if len(choice.children) < 6:
            continue
        names, keys = set(), set()
        for test, block in choice.branches:
            value = only_value(block.statements, Return)
            if not value or has_effects(file, value):
                break
            if test:
                if not isinstance(test, Comparison) or test.operators != ["=="]:
                    break
                name, key = test.operands
                if not isinstance(name, Name) or not isinstance(key, Literal):
                    break
                names.add(name.name)
                keys.add(constant_value(key))
        else:
            if len(names) == 1 and len(keys) > 2:
                file.report(choice, "look the value up in a dict")
