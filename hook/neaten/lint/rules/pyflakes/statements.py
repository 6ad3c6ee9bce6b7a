"""Statements that cannot work."""

from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.flow import is_stored, loop_of
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having, outside_functions
from neaten.semantic import scopes
from neaten.semantic.scopes import Scope
from neaten.syntax.view import (
    Assert,
    Await,
    Break,
    Call,
    Collection,
    Continue,
    Generator,
    Handler,
    If,
    Node,
    Raise,
    Return,
    Starred,
    Try,
    Tuple,
    Yield,
)

MOST_BEFORE_STAR = 255  # Python's bytecode counts them in one byte


def _starred_targets(file: File) -> list[tuple[Collection, list[int]]]:
    """Each tuple or list that is assigned to, with the positions of its stars."""
    found = []
    for display in having(file, Collection, (Starred,)):
        if is_stored(display):
            stars = [isinstance(each, Starred) for each in display.children]
            found.append((display, [at for at, is_star in enumerate(stars) if is_star]))
    return found


@rule("expressions-in-star-assignment", "F621", needs=_starred_targets)
def expressions_in_star_assignment(file: File) -> None:
    for target, stars in _starred_targets(file):
        if stars[0] > MOST_BEFORE_STAR:
            file.report(target, f"at most {MOST_BEFORE_STAR} targets may precede a '*'")


# Its example is too long to write out.
expressions_in_star_assignment.__doc__ = f"""\
Python cannot compile an assignment with over 255 targets before a starred one.

Flagged:
    {"_, " * (MOST_BEFORE_STAR + 1)}*rest = row
Fine:
    rest = row[256:]
"""


@rule("multiple-starred-expressions", "F622", needs=_starred_targets)
def multiple_starred_expressions(file: File) -> None:
    """Two starred targets could share the values in many ways, so Python refuses.

    Flagged:
        *before, middle, *after = row
    Fine:
        row = *before, middle, *after
    """
    for target, stars in _starred_targets(file):
        if len(stars) > 1:
            file.report(target, "only one target may have a '*'")


@rule("assert-tuple", "F631")
def assert_tuple(file: File) -> None:
    """`assert (x, "why")` tests a tuple, which is always true.

    Flagged:
        assert (ready, "not ready")
    Fine:
        assert ready, "not ready"
    """
    for statement in having(file, Assert, (Tuple,)):
        if isinstance(statement.test, Tuple) and statement.test.elements:
            file.report(statement, "a tuple is always true, so this cannot fail")


@rule("if-tuple", "F634")
def if_tuple(file: File) -> None:
    """A stray comma makes a test a tuple, which is always true.

    Flagged:
        if (ready,): start()
    Fine:
        if (ready): start()
    """
    for statement in having(file, If, (Tuple,)):
        for test, _ in statement.branches:
            if isinstance(test, Tuple) and test.elements:
                file.report(test, "a tuple is always true", noqa_at=statement)


@rule("break-outside-loop", "F701", on=Break)
def break_outside_loop(file: File, jump: Break) -> None:
    """Python cannot compile a `break` that has no loop to leave.

    Flagged:
        for job in jobs: run(job)
        else: break
    Fine:
        for job in jobs: break
    """
    if not loop_of(jump):
        file.report(jump, "this 'break' is in no loop")


@rule("continue-outside-loop", "F702", on=Continue)
def continue_outside_loop(file: File, jump: Continue) -> None:
    """Python cannot compile a `continue` that has no loop to go on with.

    Flagged:
        if job.is_done: continue
    Fine:
        while wait(): continue
    """
    if not loop_of(jump):
        file.report(jump, "this 'continue' is in no loop")


@rule("yield-outside-function", "F704")
def yield_outside_function(file: File) -> None:
    """Only a function can be suspended by `yield` or `await`. A notebook may `await`.

    Flagged:
        page = await fetch(url)
    Fine:
        pages = (await fetch(url) for url in urls)
    """
    for node in outside_functions(file, (Yield, Await)):
        is_await = isinstance(node, Await)
        scope: Scope | None = file.scope(node)
        while scope and scope.kind in (scopes.COMPREHENSION, scopes.TYPE_PARAMETERS):
            is_lazy = is_await and isinstance(file.node(scope.node), Generator)
            scope = None if is_lazy else scope.parent
        if scope is None or (
            is_await and file.facts.cells and scope.kind == scopes.MODULE
        ):
            continue
        if scope.kind in (scopes.MODULE, scopes.CLASS):
            file.report(node, f"this '{node.text[:5]}' is in no function")


@rule("return-outside-function", "F706")
def return_outside_function(file: File) -> None:
    """Python cannot compile a `return` in a module or in the body of a class.

    Flagged:
        if not jobs: return
    Fine:
        def main(): return
    """
    for statement in outside_functions(file, (Return,)):
        file.report(statement, "this 'return' is in no function")


@rule("default-except-not-last", "F707", on=Handler)
def default_except_not_last(file: File, handler: Handler) -> None:
    """`except:` leaves nothing for a later clause, so Python refuses one.

    Flagged:
        try: save()
        except: undo()
        except OSError: retry()
    Fine:
        try: save()
        except OSError: retry()
        except: undo()
    """
    if handler.types is None and isinstance(statement := handler.parent, Try):
        if handler != statement.handlers[-1]:
            file.report(handler, "a bare 'except' must be the last")


@rule("raise-not-implemented", "F901", names="NotImplemented", fix=SAFE)
def raise_not_implemented(file: File, name: Node) -> None:
    """`NotImplemented` is a value for operators to return. To raise it is a TypeError.

    Flagged:
        raise NotImplemented("soon")
    Fixed:
        raise NotImplementedError("soon")
    Fine:
        def __eq__(self, other): return NotImplemented
    """
    call = name.parent
    raised = call if isinstance(call, Call) and call.function == name else name
    if isinstance(raised.parent, Raise) and raised.parent.exception == raised:
        fix = rewrite(file, name, "NotImplementedError")
        file.report(name, "the exception is NotImplementedError", fix)
