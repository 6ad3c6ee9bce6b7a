"""COM: stray commas."""

from neaten.lint.file import File
from neaten.lint.registry import rule
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import Span, Tuple


@rule("bare-tuple", "COM818", on=Tuple)
def bare_tuple(file: File, node: Tuple) -> None:
    """A stray comma at the end of a statement makes a tuple.

    The formatter leaves such a tuple bare, since parentheses would hide it.

    Flagged:
        timeout = 30,
    Fine:
        timeouts = (30,)
    """
    if (
        file.source[node.end - 1] == ord(",")
        and file.tree.kind_after(node.index) == tk.NEWLINE
    ):
        message = "this comma makes a tuple: drop it, or add parentheses"
        file.report(Span(node.end - 1, node.end), message)
