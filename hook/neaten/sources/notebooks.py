"""Notebooks: a cell's edits become edits to its JSON strings; nothing else moves."""

import json
import re
from collections.abc import Iterator
from typing import Any

from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import Review, Scope
from neaten.sources.cells import review_cell
from neaten.sources.documents import error_at
from neaten.style.options import Options, for_embedded_code
from neaten.text.edits import Edit, apply_edits, causes_of
from neaten.text.errors import SourceError

STRING = rb'"(?:[^"\\]++|\\.)*+"'
PIECE = rb"\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|[^\\]+"


def review_notebook(
    formatter: Formatter, text: bytes, options: Options, scope: Scope, magics: set[str]
) -> Review:
    cells = _python_cells(text)
    options = for_embedded_code(options)
    scope = scope._replace(changed_lines=None)
    spans = dict(_source_spans(text))
    edits = []
    unfixed = []
    for index, source in cells.items():
        start, end = spans[index]
        try:
            result = review_cell(formatter, source, options, scope, magics)
        except SourceError as error:
            message = f"cell {index + 1}: {error.message}"
            raise error_at(text, start, error.code, message) from None
        if result is None or not (result.edits or result.unfixed):
            continue
        places = _places(text, start, end)
        for cause in causes_of(result.edits) + result.unfixed:
            cause.start, cause.end = places[cause.start], places[cause.end]
            cause.message = f"cell {index + 1}: {cause.message}"
        joint = _joint(text, start, end)
        for edit in result.edits:
            span = places[edit.start], places[edit.end]
            edits.append(Edit(*span, _escaped(edit.text, joint), edit.cause))
        unfixed += result.unfixed
        cells[index] = apply_edits(source, result.edits)
    if edits and _python_cells(apply_edits(text, edits)) != cells:
        raise SourceError("unsafe", "the cells could not be edited in place", 1, 1)
    return Review(edits, unfixed)


def _python_cells(text: bytes) -> dict[int, bytes]:
    try:
        notebook: dict[str, Any] = json.loads(text)
        is_python = _is_python(notebook.get("metadata", {}))
        return {
            index: "".join(cell["source"]).encode()
            for index, cell in enumerate(notebook["cells"])
            if cell["cell_type"] == "code" and is_python
        }
    except json.JSONDecodeError as error:
        is_conflict = error.doc.startswith("<<<<<<< ", error.pos)
        code = "merge-conflict" if is_conflict else "syntax-error"
        message = f"this is not JSON: {error.msg}"
        raise SourceError(code, message, error.lineno, error.colno) from None
    except (AttributeError, KeyError, TypeError, RecursionError, ValueError):
        message = "this is not a notebook of format 4"
        raise SourceError("syntax-error", message, 1, 1) from None


def _is_python(metadata: dict[str, Any]) -> bool:
    """A notebook that names no language counts as Python."""
    language = metadata.get("language_info", {}).get("name")
    language = language or metadata.get("kernelspec", {}).get("language")
    return str(language).lower() in ("python", "none")


def _source_spans(text: bytes) -> Iterator[tuple[int, tuple[int, int]]]:
    """Each cell's index, and where the value of its "source" stands."""
    path: list[bytes] = []  # the key under which each open bracket stands
    key = b""
    cell = -1
    start = 0
    for match in re.finditer(rb"(%b)(\s*:)?|[\[\]{}]" % STRING, text):
        is_in_cell = len(path) == 3 and path[1] == b'"cells"'
        if match[2]:
            key = match[1]
            continue
        if match[1]:
            if is_in_cell and key == b'"source"':
                yield cell, match.span()
        elif match[0] in b"[{":
            cell += len(path) == 2 and path[1] == b'"cells"'
            start = match.start() if is_in_cell else start
            path.append(key)
        elif path.pop() == b'"source"' and len(path) == 3 and path[1] == b'"cells"':
            yield cell, (start, match.end())
        key = b""


def _places(text: bytes, start: int, end: int) -> list[int]:
    """Where each byte of the cell's source stands in the file, and where it ends."""
    places: list[int] = []
    last = start
    pieces = re.compile(PIECE, re.IGNORECASE)
    for string in re.compile(STRING).finditer(text, start, end):
        last = string.end() - 1
        for piece in pieces.finditer(text, string.start() + 1, last):
            if piece[0].startswith(b"\\"):
                places += [piece.start()] * len(json.loads(b'"%b"' % piece[0]).encode())
            else:
                places += range(*piece.span())
    return [*places, last]


def _joint(text: bytes, start: int, end: int) -> bytes:
    """What stands between two lines of the source, as the file has it."""
    opening = re.compile(rb"\[(\s*)").match(text, start, end)
    return b'",%b"' % (opening[1] or b" ") if opening else b""


def _escaped(text: bytes, joint: bytes) -> bytes:
    lines = [
        json.dumps(line, ensure_ascii=False)[1:-1].encode()
        for line in text.decode().split("\n")
    ]
    return (b"\\n" + joint).join(lines)
