"""Formatting one cell of a notebook, around what IPython adds to Python."""

import re

from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import Review, Scope, review
from neaten.sources.snippets import indent_as_one
from neaten.style.options import Options
from neaten.syntax import token_kinds as tk
from neaten.text.composing import compose
from neaten.text.edits import Cause, Edit, apply_edits, causes_of
from neaten.text.errors import SourceError
from neaten.text.positions import LineTable

PYTHON_CELL_MAGICS = {"capture", "prun", "pypy", "python", "python3", "time", "timeit"}
CELL_MAGIC = rb"\s*%%(\w+).*\n{0,3}"
# `%magic`, `!shell`, `?help` and `help?`; the first two may be assigned.
MAGIC = (
    rb"[ \t]*+(?!%%)(?:([%!?].*?)"
    rb"|[\w.,*()\[\] ]+=[ \t]*((?:%\w|!).*?)"
    rb"|([\w.*\[\]]+\?\??))[ \t]*\r?$"
)


def review_cell(
    formatter: Formatter,
    source: bytes,
    options: Options,
    scope: Scope,
    magics: set[str],
) -> Review | None:
    """None for a cell that is not Python."""
    header = re.match(CELL_MAGIC, source)
    if header and header[1].decode() not in magics | PYTHON_CELL_MAGICS:
        return None
    skipped = header.end() if header else 0
    body = source[skipped:]
    masked = _masked(formatter, body)
    if masked is None or not body:
        return None
    code, masks = masked
    semicolon = _last_semicolon(formatter)
    # A last semicolon comes off first, so that a comment after it stays on its line.
    spacing = Cause("spacing", "expected no space here", semicolon or 0, semicolon or 0)
    before = [] if semicolon is None else [Edit(semicolon, semicolon + 1, b"", spacing)]
    opened = apply_edits(code, before)
    result = review(formatter, opened, options, scope)
    wraps_magic = {
        edit.cause
        for edit in result.edits
        if edit.cause.adds_parentheses and edit.end in masks
    }
    edits = [edit for edit in result.edits if edit.cause not in wraps_magic]
    formatted = apply_edits(opened, edits)
    size = len(formatted)
    message = "a cell ends with its last line"
    ending = Cause("blank-lines", message, max(size - 1, 0), size)
    after = [Edit(len(formatted.rstrip(b"\r\n")), size, b"", ending)]
    if semicolon is not None:
        formatter.parse(formatted)
        end = formatter.tree.tokens.end(_last_code_token(formatter))
        after.insert(0, Edit(end, end, b";", spacing))
    edits = compose(code, before, opened, compose(opened, edits, formatted, after))
    indent_as_one(edits)
    spans: list[Edit | Cause] = [*edits, *causes_of(edits), *result.unfixed]
    for span in spans:
        span.start = min(span.start, len(body)) + skipped
        span.end = min(span.end, len(body)) + skipped
    return Review(edits, result.unfixed)


def _masked(formatter: Formatter, code: bytes) -> tuple[bytes, set[int]] | None:
    """The code with each magic turned into a name of its length, and their starts.

    Only lines that fail to parse are masked: one in a string or a bracket is Python.
    """
    masks: set[int] = set()
    while True:
        try:
            formatter.parse(code)
            return code, masks
        except SourceError as error:
            line_start = LineTable(code).start_of(error.line)
            magic = re.compile(MAGIC, re.MULTILINE).match(code, line_start)
            if not magic or magic[0].rstrip().endswith(b"\\"):
                return None
            start, end = magic.span(magic.lastindex or 0)
            code = code[:start] + b"_" * (end - start) + code[end:]
            masks.add(start)


def _last_code_token(formatter: Formatter) -> int:
    tokens = formatter.tree.tokens
    token = tokens.count - 1
    while token > 0 and tokens.kind(token) <= tk.DEDENT:
        token -= 1
    return token


def _last_semicolon(formatter: Formatter) -> int | None:
    """It keeps IPython from showing the cell's value."""
    token = _last_code_token(formatter)
    tokens = formatter.tree.tokens
    return tokens.start(token) if tokens.kind(token) == tk.SEMICOLON else None
