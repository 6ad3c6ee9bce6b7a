"""ISC: strings that stand side by side."""

from neaten.lint.editing import insert
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.registry import rule
from neaten.syntax import node_kinds as nk
from neaten.syntax.view import Collection


@rule("missing-comma", "ISC004", fix=UNSAFE)
def missing_comma(file: File) -> None:
    """Strings in a list, a tuple or a set are joined, perhaps for want of a comma.

    If that is meant, parentheses say so, and the fix adds them.

    Flagged:
        colours = ["red" "green", "blue"]
    Fixed:
        colours = [("red" "green"), "blue"]
    Fine:
        print("red" "green", "blue")
    """
    for string in file.nodes_of_kind(nk.JOINED_STRINGS):
        if isinstance(string.parent, Collection) and string.outer is string:
            fix = insert(string.start, "(") + insert(string.end, ")")
            file.report(
                string, "these strings are joined: add a comma, or parentheses", fix
            )
