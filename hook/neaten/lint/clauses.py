"""Fixes that take a clause away, and keep its statements."""

import re

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import indentation, replace, starts_line, whole_lines
from neaten.lint.file import File
from neaten.lint.patterns.templates import reindented
from neaten.syntax.view import Block, Span


def without_else(file: File, block: Block, prefix: str = "") -> Fix | None:
    """The block in place of its `else`, and any comment of that line above it.

    With the `prefix` "el", an `if` in it becomes an `elif`.
    """
    keyword, first = block.keyword, block.statements[0]
    if not starts_line(file, first):
        return replace(Span(keyword.start, first.start), "")
    margin, header = indentation(file, keyword), whole_lines(file, keyword)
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
    text = kept + moved(Span(header.end, first.start)) + prefix + body + moved(after)
    return replace(Span(header.start, after.end), text)
