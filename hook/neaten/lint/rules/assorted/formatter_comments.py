"""Comments to the formatter that stand where it does not look for them."""

from neaten.lint.editing import delete_comment, starts_line, token_after
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.registry import rule
from neaten.style.prepare.statement_directives import directive_in
from neaten.style.prepare.statements import start_of_logical_line
from neaten.style.spelling.comments import FMT_OFF, FMT_ON, FMT_SKIP
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import Class, Function, Node, Span


@rule("invalid-formatter-suppression-comment", "RUF028", fix=UNSAFE)
def invalid_formatter_suppression_comment(file: File) -> None:
    """Ruff's style heeds `fmt: off` only between statements, and `fmt: skip` after one.

    Black's heeds them in brackets too: with that style, leave this rule off.

    Flagged:
        identity = [
            # fmt: off
            1, 0,
            0, 1,
        ]
    Fixed:
        identity = [
            1, 0,
            0, 1,
        ]
    Fine:
        identity = [
            1, 0,
            0, 1,
        ]  # fmt: skip
    """
    for comment in file.comments(b"fmt:") + file.comments(b"yapf:"):
        directive = directive_in(file.source[comment.start : comment.end])
        if directive and (place := _bad_place(file, comment, directive)):
            says_more = file.text(comment).count("#") > 1
            fix = None if says_more else delete_comment(file, comment)
            file.report(comment, f"this has no effect {place}", fix)


def _bad_place(file: File, comment: Span, directive: int) -> str:
    tokens = file.tree.tokens
    token = token_after(file, comment.end)
    if (
        token
        and tokens.kind(token - 1) > tk.DEDENT
        and tokens.kind(token) != tk.NEWLINE
    ):
        return "inside an expression" if _is_in_expression(file, token) else ""
    if not starts_line(file, comment):
        return "at the end of a line" if directive == FMT_ON else ""
    if directive == FMT_SKIP:
        return "on a line of its own"
    if (
        token
        and tokens.kind(start_of_logical_line(tokens, token - 1)) == tk.DECORATOR_AT
    ):
        return "after a decorator"
    if directive == FMT_OFF and tokens.kind(token) in (tk.ELIF, tk.ELSE, tk.EXCEPT):
        return "between the clauses of a statement"
    return ""


def _is_in_expression(file: File, token: int) -> bool:
    """Of the gap before the token. Ruff lets be those that belong to the statement."""
    around: Node | None = file.node(file.tree.smallest_around(token))
    gap = file.tree.tokens.gap_start(token)
    while around and not around.start < gap < around.end:
        around = around.parent
    return isinstance(around, Function | Class) or (
        around is not None and file.tree.kind(around.index) < nk.AS
    )
