"""Whether a simpler form would fit on one line. If not, it is seldom simpler."""

import re

from neaten.lint.editing import indentation, token_after
from neaten.lint.file import File
from neaten.lint.precedence import OR, precedence
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import Binary, Node, Slice, Span
from neaten.text.width import display_width


def _on_one_line(file: File, span: Span) -> str:
    """Its code less line breaks, comments and trailing commas: only to measure."""
    if b"\n" not in file.source[span.start : span.end]:
        return file.text(span)
    tokens = file.tree.tokens
    text, token = "", token_after(file, span.start)
    while tokens.end(token) <= span.end and tokens.kind(token) != tk.NEWLINE:
        word = tokens.text_of(token).decode()
        if tk.is_closer(tokens.kind(token)):
            text = text.removesuffix(",")
        elif tokens.gap_start(token) < tokens.start(token) and word != ".":
            text += "" if text[-1:] in "([{" else " "
        text += word
        token += 1
    return text


def fits_line(file: File, place: Span, template: str, **holes: Node | str) -> bool:
    """Would the statement, with its holes filled, be short enough at this place?"""

    def filled(hole: re.Match[str]) -> str:
        filling = holes[hole[1].lower()]
        if isinstance(filling, str):
            return " ".join(filling.split())
        # As in Ruff, every operator counts with spaces, and no slice does.
        text = _on_one_line(file, filling).replace("\n", "\\n") + "".join(
            "  " * (each.right.outer.start - each.left.outer.end == len(each.operator))
            for each in filling.find(Binary)
        )
        for each in filling.find(Slice):
            text = text.replace(each.text, re.sub(" ?: ?", ":", each.text))
        is_last = hole.end() == len(template)
        return f"({text})" if precedence(filling) < OR and not is_last else text

    return is_narrow(file, place, re.sub(r"\$(\w+)", filled, template))


def is_narrow(file: File, place: Span, text: str) -> bool:
    """Is each of its lines short enough, if it starts where the place's line does?"""
    lines = (indentation(file, place) + text).expandtabs(file.options.tab_width)
    return max(map(display_width, lines.split("\n"))) <= file.options.line_length
