"""An `else` after a branch that never reaches it."""

import re

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import (
    block_of,
    indentation,
    replace,
    starts_line,
    whole_lines,
)
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.patterns.templates import reindented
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
    Span,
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
    inner = indentation(file, first)
    comments_after = re.compile(rf"(?:\n*{inner}[ \t]*#.*\n)*".encode())
    end = whole_lines(file, block).end
    trailing = comments_after.match(file.source, end)
    after = Span(end, trailing.end() if trailing else end)

    def moved(comments: Span) -> str:
        return re.sub(rf"(?m)^{inner}", margin, file.text(comments))

    body = reindented(file.text(Span(first.start, end)), inner, margin)
    kept = margin + mark + comment if mark else ""
    text = kept + moved(Span(header.end, first.start)) + body + moved(after)
    return replace(Span(header.start, after.end), text)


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
