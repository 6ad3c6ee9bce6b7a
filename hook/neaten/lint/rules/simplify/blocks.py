"""Blocks that are nested for nothing, and `try` statements."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete, indentation, replace, starts_line, whole_lines
from neaten.lint.file import File
from neaten.lint.importing import name_for
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.matcher import dotted_name
from neaten.lint.patterns.templates import reindented
from neaten.lint.precedence import AND, LAMBDA, operand_text
from neaten.lint.questions.flow import caught_by
from neaten.lint.questions.inference import type_of_expression
from neaten.lint.questions.values import constant_value
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import ending_in_only
from neaten.syntax.view import (
    AnnotatedAssignment,
    AnyImport,
    Assert,
    Assignment,
    AugmentedAssignment,
    Comparison,
    Delete,
    ExpressionStatement,
    If,
    Node,
    Pass,
    Return,
    Span,
    Try,
    With,
)

from .conditions import boolean_value, is_for_type_checkers
from .measuring import is_narrow

# A timeout reads best on a line of its own.
TIMEOUTS = frozenset("""
    asyncio.timeout asyncio.timeout_at anyio.CancelScope anyio.fail_after
    anyio.move_on_after trio.fail_after trio.fail_at trio.move_on_after trio.move_on_at
    """.split())
SUPPRESSIBLE = (
    AnnotatedAssignment, AnyImport, Assert, Assignment, AugmentedAssignment, Delete,
    ExpressionStatement, Pass,
)  # fmt: skip


def _flattened(file: File, outer: Span, header: str, inner: Node) -> Fix | None:
    """The inner statement's block under a new header, in place of the outer clause."""
    colon = file.tree.tokens.start(file.tree.first(inner.last_part().index) - 1)
    text = header + file.text(Span(colon, inner.end))
    if not is_narrow(file, outer, header + ":") or not starts_line(file, inner):
        return None
    # An `elif` does not parse by itself.
    keyword = "el" if header.startswith("elif") else ""
    text = reindented(
        text.removeprefix(keyword), indentation(file, inner), indentation(file, outer)
    )
    return replace(Span(outer.start, inner.end), keyword + text)


@rule("collapsible-if", "SIM102", fix=UNSAFE)
def collapsible_if(file: File) -> None:
    """Two tests in one `if` save a level of indentation.

    There is a fix if they fit on a line.

    Flagged:
        if user:
            if user.is_admin or is_forced:
                delete()
    Fixed:
        if user and (user.is_admin or is_forced):
            delete()
    Fine:
        if user:
            if user.is_admin:
                delete()
        else:
            log_in()
    """
    for outer in ending_in_only(file, If, If):
        inner = outer.last_part().last_part()
        if not isinstance(inner, If) or len(inner.children) > 2:
            continue
        test, block = outer.branches[-1]
        if not test or boolean_value(test) is not None or _is_main_guard(test):
            continue
        if is_for_type_checkers(file, outer.test):
            continue
        keyword = block.keyword
        both = f"{operand_text(test, AND)} and {operand_text(inner.test, AND)}"
        fix = _flattened(file, keyword, f"{file.text(keyword)} {both}", inner)
        span = Span(keyword.start, inner.test.outer.end)
        file.report(span, "join these two tests with `and`", fix)


def _is_main_guard(test: Node) -> bool:
    if not isinstance(test, Comparison):
        return False
    name, *others = test.operands
    return name.text == "__name__" and list(map(constant_value, others)) == ["__main__"]


@rule("multiple-with-statements", "SIM117", fix=SAFE)
def multiple_with_statements(file: File) -> None:
    """One `with` takes several context managers, and saves a level of indentation.

    There is a fix if they fit on a line.

    Flagged:
        with open(old) as source:
            with open(new, "w") as target:
                copy(source, target)
    Fixed:
        with open(old) as source, open(new, "w") as target:
            copy(source, target)
    Fine:
        with lock:
            with open(new, "w") as target:
                save(target)
            notify()
    """
    nested = {
        outer: inner
        for outer in ending_in_only(file, With, With)
        if isinstance(inner := outer.body[0], With) and outer.is_async == inner.is_async
    }
    for outer, inner in nested.items():
        if (
            outer.parent in nested
            or _is_timeout(file, outer)
            or _is_timeout(file, inner)
        ):
            continue
        items = [
            (
                f"{manager.outer_text} as {target.outer_text}"
                if target
                else operand_text(manager, LAMBDA)
            )
            for manager, target in outer.items + inner.items
        ]
        keywords = "async with" if outer.is_async else "with"
        fix = _flattened(file, outer, f"{keywords} {', '.join(items)}", inner)
        span = Span(outer.start, inner.items[-1][0].end)
        file.report(span, "join these `with` statements", fix)


def _is_timeout(file: File, statement: With) -> bool:
    (manager, _), *others = statement.items
    return not others and type_of_expression(file, manager) in TIMEOUTS


@rule("suppressible-exception", "SIM105", on=Try, fix=UNSAFE)
def suppressible_exception(file: File, statement: Try) -> None:
    """`contextlib.suppress` says in one line that an exception is expected.

    Flagged:
        import contextlib
        try:
            os.remove(path)
        except FileNotFoundError:
            pass
    Fixed:
        import contextlib
        with contextlib.suppress(FileNotFoundError):
            os.remove(path)
    Fine:
        try:
            os.remove(path)
        except FileNotFoundError:
            warn(path)
    """
    body, handlers = statement.body, statement.handlers
    if len(handlers) != 1 or len(statement.children) > 3 or len(body) > 1:
        return
    handler, (reaction, *more) = handlers[0], handlers[0].body
    if (
        more
        or not isinstance(body[0], SUPPRESSIBLE)
        or reaction.text not in ("pass", "...")
    ):
        return
    caught = caught_by(handler)
    if not all(map(dotted_name, caught)) or (
        handler.is_star and file.target_version < 12
    ):
        return
    fix = None
    if found := name_for(file, statement, "contextlib.suppress"):
        suppress, fix = found
        classes = (
            ", ".join(each.text for each in caught)
            if handler.types
            else "BaseException"
        )
        keyword = Span(statement.start, statement.start + len("try"))
        fix += replace(keyword, f"with {suppress}({classes})")
        fix += delete(whole_lines(file, handler))
    file.report(statement, "ignore this with `contextlib.suppress`", fix)


@rule("return-in-try-except-finally", "SIM107", on=Try)
def return_in_try_and_finally(file: File, statement: Try) -> None:
    """`finally` always runs last, so its `return` overrides the earlier one.

    Flagged:
        def load():
            try:
                return read()
            finally:
                return None
    Fine:
        def load():
            try:
                return read()
            finally:
                close()
    """
    if block := statement.finally_block:
        last = [each for each in block.statements if isinstance(each, Return)]
        bodies = [statement.body, *(handler.body for handler in statement.handlers)]
        if last and any(isinstance(each, Return) for body in bodies for each in body):
            file.report(last[0], "this overrides the `return` before it")
