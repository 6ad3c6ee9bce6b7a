"""The values of `return`, written or implied."""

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
from neaten.lint.questions.definitions import is_property, uncalled
from neaten.lint.questions.flow import blocks_of
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.types import typing_member
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.lint.rules.returns.results import results_around, results_of
from neaten.lint.sieves.shapes import having
from neaten.semantic import binding_kinds as bk
from neaten.semantic.scopes import Binding
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assert,
    Assignment,
    Call,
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
)

NEVER_RETURN = frozenset("""
    exit quit _thread.exit _winapi.ExitProcess os._exit os.abort posix._exit posix.abort
    pytest.exit pytest.fail pytest.skip pytest.xfail sys.exit
    """.split())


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
    results = results_around(file, statement)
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
    results = results_around(file, statement)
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
    results = results_of(file, function)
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
        if _leads_to(file, assignment, statement) and results_around(file, statement):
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


@remembered
def _annotated_in(file: File, scope: int) -> set[str]:
    declared = file.node(file.model.scopes[scope].node).find(
        AnnotatedAssignment, is_local=True
    )
    return {each.target.text for each in declared if not each.value}


@remembered
def _is_read_within(file: File, scope: int, name: str) -> bool:
    reads = file.reads(file.model.scopes[scope].bindings[name])
    return any(file.scope(read).number != scope for read in reads)


def _is_needed(file: File, binding: Binding, statement: Return) -> bool:
    """For its annotation, by an inner function, or by a `finally` yet to run."""
    name, scope = binding.name, binding.scope
    if name in _annotated_in(file, scope) or _is_read_within(file, scope, name):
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
