"""RET: how functions return."""

import re
from typing import NamedTuple, cast

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import (
    block_of,
    delete_statement,
    indentation,
    insert,
    replace,
    siblings,
    starts_line,
    token_after,
    whole_lines,
)
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import reindented
from neaten.lint.questions.definitions import is_property, uncalled
from neaten.lint.questions.flow import blocks_of
from neaten.lint.questions.types import typing_member
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.lint.sieves import having
from neaten.semantic import binding_kinds as bk
from neaten.semantic.scopes import Binding
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assert,
    Assignment,
    Block,
    Break,
    Call,
    Continue,
    ExpressionStatement,
    Function,
    If,
    Loop,
    Name,
    Node,
    Raise,
    Return,
    Span,
    Try,
    While,
    With,
    Yield,
)

NEVER_RETURN = frozenset("""
    exit quit _thread.exit _winapi.ExitProcess os._exit os.abort posix._exit posix.abort
    pytest.exit pytest.fail pytest.skip pytest.xfail sys.exit
    """.split())


class Results(NamedTuple):
    """What a function gives back."""

    function: Function
    has_value: bool  # some `return` has one other than None
    is_generator: bool


def _results_of(file: File, function: Function) -> Results:
    key = ("results", function)
    if key not in file.memo:
        values = (each.value for each in function.find(Return, is_local=True))
        has_value = any(value and not is_none(value) for value in values)
        file.memo[key] = Results(
            function, has_value, bool(function.find(Yield, is_local=True))
        )
    return cast(Results, file.memo[key])


def _results_around(file: File, statement: Node) -> Results | None:
    """None outside a function, and in a generator."""
    function = file.node(file.scope(statement).node)
    results = _results_of(file, function) if isinstance(function, Function) else None
    return results if results and not results.is_generator else None


@rule("unnecessary-return-none", "RET501", match="return None", fix=SAFE)
def needless_none(file: File, statement: Return) -> None:
    """In a function that never gives a value, `return None` suggests that it might.

    Flagged:
        def save(row):
            if not row:
                return None
            store(row)
    Fixed:
        def save(row):
            if not row:
                return
            store(row)
    Fine:
        def first(rows):
            if not rows:
                return None
            return rows[0]
    """
    results = _results_around(file, statement)
    if not results or results.has_value:
        return
    function = results.function
    promises_value = function.returns and not is_none(function.returns)
    is_whole_body = statement.parent == function and len(siblings(file, statement)) == 1
    if not (promises_value or is_whole_body or is_property(file, function)):
        file.report(
            statement,
            "this function gives no value: write a bare return",
            replace(statement, "return"),
        )


@rule("implicit-return-value", "RET502", match="return", fix=SAFE)
def bare_return(file: File, statement: Return) -> None:
    """Where other paths give a value, a bare `return` looks like an oversight.

    Flagged:
        def first(rows):
            if not rows:
                return
            return rows[0]
    Fixed:
        def first(rows):
            if not rows:
                return None
            return rows[0]
    Fine:
        def save(row):
            if not row:
                return
            store(row)
    """
    results = _results_around(file, statement)
    if results and results.has_value:
        file.report(
            statement,
            "other paths give a value: write return None",
            replace(statement, "return None"),
        )


@rule("implicit-return", "RET503", on=Function, fix=UNSAFE)
def falls_off_the_end(file: File, function: Function) -> None:
    """Some paths give a value, and one ends without `return`. Say if `None` is meant.

    Flagged:
        def first(rows):
            if rows:
                return rows[0]
    Fixed:
        def first(rows):
            if rows:
                return rows[0]
            return None
    Fine:
        def first(rows):
            if rows:
                return rows[0]
            raise LookupError
    """
    last = function.body[-1]
    if not _may_end(file, last):
        return
    results = _results_of(file, function)
    if results.has_value and not results.is_generator:
        line = f"{indentation(file, last)}return None\n"
        lines = whole_lines(file, last)
        is_plain = starts_line(file, last) and not file.text(lines).endswith("\\\n")
        fix = insert(lines.end, line) if is_plain else None
        file.report(function, f"{function.name} may end without a return", fix)


def _may_end(file: File, statement: Node) -> bool:
    """May the code after it run? A `try` gets the benefit of the doubt."""
    if isinstance(statement, Return | Raise | Try):
        return False
    if isinstance(statement, Assert):
        return statement.test.text != "False"
    if isinstance(statement, While) and statement.test.text == "True":
        return False
    if isinstance(statement, ExpressionStatement):
        return not _never_returns(file, statement.value)
    blocks = blocks_of(statement)
    if isinstance(statement, If | Loop) and not statement.else_block:
        return True
    if isinstance(statement, Loop):
        blocks = blocks[1:]
    return not blocks or any(_may_end(file, block[-1]) for block in blocks)


def _never_returns(file: File, call: Node) -> bool:
    if not isinstance(call, Call):
        return False
    name = call.function
    binding = file.binding(name) if isinstance(name, Name) else None
    if (
        binding
        and binding.kind == bk.FUNCTION
        and isinstance(callee := file.node(binding.node), Function)
    ):
        return typing_member(file, callee.returns) in ("Never", "NoReturn")
    return (
        file.resolve(name) in NEVER_RETURN
        or typing_member(file, name) == "assert_never"
    )


@rule("unnecessary-assign", "RET504", fix=UNSAFE)
def assigned_then_returned(file: File) -> None:
    """A name that is assigned only to be returned on the next line adds a step.

    Flagged:
        def area(box):
            result = box.width * box.height
            return result
    Fixed:
        def area(box):
            return box.width * box.height
    Fine:
        def area(box):
            result: float = box.width * box.height
            return result
    """
    for statement in having(file, Return, (Name,)):
        name = statement.value
        binding = file.binding(name) if name else None
        if (
            not name
            or not binding
            or binding.kind != bk.ASSIGNMENT
            or binding.is_declared
        ):
            continue
        assignment = file.node(binding.node).parent
        if not isinstance(assignment, Assignment) or len(assignment.targets) > 1:
            continue
        if _leads_to(file, assignment, statement) and _results_around(file, statement):
            if not _is_needed(file, binding, statement):
                fix = replace(
                    Span(assignment.start, assignment.value.outer.start), "return "
                ) + delete_statement(file, statement)
                file.report(
                    name, f"return the value, with no {binding.name} between", fix
                )


def _leads_to(file: File, assignment: Assignment, statement: Return) -> bool:
    """Is it right before the `return`, or at the end of a `with` that is?"""
    kind_of = file.tree.tokens.kind
    gap = range(token_after(file, assignment.end), token_after(file, statement.start))
    if any(kind_of(token) > tk.SEMICOLON for token in gap):
        return False
    block, holder = block_of(file, statement), assignment.parent
    if isinstance(holder, With) and block_of(file, holder) == block:
        managers = [uncalled(manager) for manager, _ in holder.items]
        return "contextlib.suppress" not in map(file.resolve, managers)
    return block_of(file, assignment) == block


def _is_needed(file: File, binding: Binding, statement: Return) -> bool:
    """For its annotation, by an inner function, or by a `finally` yet to run."""
    function = statement.enclosing(Function)
    key = ("annotated", function)
    if function and key not in file.memo:
        declared = function.find(AnnotatedAssignment, is_local=True)
        file.memo[key] = {each.target.text for each in declared if not each.value}
    if binding.name in cast(set[str], file.memo.get(key, ())):
        return True
    if any(file.scope(read).number != binding.scope for read in file.reads(binding)):
        return True
    attempt = statement.enclosing(Try)
    while attempt:
        cleanup = attempt.finally_block
        if (
            cleanup
            and cleanup.start > statement.start
            and any(name.name == binding.name for name in cleanup.find(Name))
        ):
            return True
        attempt = attempt.enclosing(Try)
    return False


def _report_else_after(file: File, jump: Node, word: str) -> None:
    choice = jump.parent
    if not isinstance(choice, If):
        return
    branches = choice.branches
    if (
        len(branches) < 2
        or jump.start > branches[0][1].end
        or not _results_around(file, jump)
    ):
        return
    if jump != branches[0][1].statements[-1]:
        return
    test, block = branches[1]
    keyword = block.keyword
    fix = replace(keyword, "if") if test else _dedented(file, choice, block)
    file.report(keyword, f"after `{word}`, this needs no `{file.text(keyword)}`", fix)


def _dedented(file: File, choice: If, block: Block) -> Fix | None:
    """The block in place of its `else`, and any comment of that line above it."""
    keyword, first = block.keyword, block.statements[0]
    if not starts_line(file, first):
        return replace(Span(keyword.start, first.start), "")
    margin, header = indentation(file, choice), whole_lines(file, keyword)
    code, mark, comment = file.text(header).partition("#")
    if "\\" in code:
        return None
    lines = Span(header.end, block.end)
    # `reindented` starts at the first statement: the comments above it move alike.
    above = re.sub(
        rf"(?m)^{indentation(file, first)}",
        margin,
        file.text(Span(lines.start, first.start)),
    )
    body = reindented(
        file.text(Span(first.start, lines.end)), indentation(file, first), margin
    )
    kept = margin + mark + comment if mark else ""
    return replace(Span(header.start, lines.end), kept + above + body)


@rule("unnecessary-else-after-return", "RET505", on=Return, fix=SAFE)
def else_after_return(file: File, statement: Return) -> None:
    """The code after an `if` that returns is its `else` already, one level less deep.

    Flagged:
        def first(rows):
            if not rows:
                return None
            else:
                return rows[0]
    Fixed:
        def first(rows):
            if not rows:
                return None
            return rows[0]
    Fine:
        def first(rows):
            if not rows:
                warn()
            else:
                return None
    """
    _report_else_after(file, statement, "return")


@rule("unnecessary-else-after-raise", "RET506", on=Raise, fix=SAFE)
def else_after_raise(file: File, statement: Raise) -> None:
    """An `if` that raises is a guard: the usual path reads best with no `else`.

    Flagged:
        def first(rows):
            if not rows:
                raise LookupError
            else:
                return rows[0]
    Fixed:
        def first(rows):
            if not rows:
                raise LookupError
            return rows[0]
    Fine:
        def first(rows):
            if not rows:
                warn()
            else:
                raise LookupError
    """
    _report_else_after(file, statement, "raise")


@rule("unnecessary-else-after-continue", "RET507", on=Continue, fix=SAFE)
def else_after_continue(file: File, statement: Continue) -> None:
    """After `continue`, the rest of the loop's body is the `else`.

    Flagged:
        def show(rows):
            for row in rows:
                if not row:
                    continue
                else:
                    print(row)
    Fixed:
        def show(rows):
            for row in rows:
                if not row:
                    continue
                print(row)
    Fine:
        def show(rows):
            for row in rows:
                if not row:
                    warn()
                else:
                    continue
    """
    _report_else_after(file, statement, "continue")


@rule("unnecessary-else-after-break", "RET508", on=Break, fix=SAFE)
def else_after_break(file: File, statement: Break) -> None:
    """After `break`, the rest of the loop's body runs only if the test failed.

    Flagged:
        def show(rows):
            for row in rows:
                if not row:
                    break
                else:
                    print(row)
    Fixed:
        def show(rows):
            for row in rows:
                if not row:
                    break
                print(row)
    Fine:
        def show(rows):
            for row in rows:
                if not row:
                    warn()
                else:
                    break
    """
    _report_else_after(file, statement, "break")
