"""An `else` after a branch that never reaches it."""

from neaten.lint.clauses import without_else
from neaten.lint.editing import (
    block_of,
    replace,
)
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.registry import rule
from neaten.lint.rules.returns.results import results_around
from neaten.syntax.view import (
    Block,
    Break,
    Continue,
    If,
    Node,
    Raise,
    Return,
)


def _report_else_after(file: File, jump: Node, word: str) -> None:
    choice = jump.parent
    if not isinstance(choice, If):
        return
    own = block_of(file, jump)
    if (
        not isinstance(own, Block)
        or own.end != jump.end
        or own.keyword.start != choice.start
    ):
        return
    branches = choice.branches
    if len(branches) < 2 or not results_around(file, jump):
        return
    test, block = branches[1]
    keyword = block.keyword
    fix = replace(keyword, "if") if test else without_else(file, block)
    file.report(keyword, f"after `{word}`, this needs no `{file.text(keyword)}`", fix)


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
