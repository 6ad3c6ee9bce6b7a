"""Notebooks: a cell's edits become edits to its JSON strings; nothing else moves."""

import json
import re
from collections.abc import Collection, Iterator

from neaten.engine.checks import Checks
from neaten.engine.findings import PassedOver
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import Review
from neaten.sources.cells import Cell, review_cells
from neaten.sources.embedded import LeftAlone
from neaten.style.options import Options
from neaten.text.edits import apply_edits, causes_of
from neaten.text.errors import SourceError
from neaten.text.mapping import PositionMap
from neaten.text.positions import LineTable

STRING = rb'"(?:[^"\\]++|\\.)*+"'
ESCAPE = rb"(?i)\\u(?:d[89ab]..\\ud[c-f]..|[0-9a-f]{4})|\\."


def review_notebook(
    formatter: Formatter,
    text: bytes,
    options: Options,
    checks: Checks,
    magics: Collection[str],
) -> Review:
    cells, metadata = _read(text)
    checks = checks._replace(changed_lines=None)
    results = review_cells(
        formatter, list(cells.values()), metadata, options, checks, magics
    )
    whole = Review([], [])
    lines = LineTable(text)
    spans: dict[int, tuple[int, int]] = {}
    for (index, cell), result in zip(list(cells.items()), results, strict=True):
        if isinstance(result, Review) and not result.edits and not result.unfixed:
            continue
        spans = spans or dict(_source_spans(text))
        start, end = spans[index]
        label = f"cell {index + 1}: "
        if isinstance(result, SourceError):
            raise SourceError(result.code, label + result.message, *lines.locate(start))
        if isinstance(result, LeftAlone):
            passed = PassedOver(*lines.locate(start), "cell", f"{label}{result}")
            whole.passed_over.append(passed)
            continue
        cells[index] = cell._replace(source=apply_edits(cell.source, result.edits))
        _move_into_file(result, label, text, start, end)
        whole.edits += result.edits
        whole.unfixed += result.unfixed
    if whole.edits and _sources(_read(apply_edits(text, whole.edits))[0]) != _sources(
        cells
    ):
        raise SourceError("unsafe", "the cells could not be edited in place", 1, 1)
    return whole


def _read(text: bytes) -> tuple[dict[int, Cell], object]:
    """The code cells by their index, and the notebook's metadata."""
    try:
        notebook = json.loads(text)
        cells = {
            index: Cell("".join(cell["source"]).encode(), cell.get("metadata"))
            for index, cell in enumerate(notebook["cells"])
            if cell["cell_type"] == "code"
        }
        return cells, notebook.get("metadata")
    except json.JSONDecodeError as error:
        is_conflict = error.doc.startswith("<<<<<<< ", error.pos)
        code = "merge-conflict" if is_conflict else "syntax-error"
        message = f"this is not JSON: {error.msg}"
        raise SourceError(code, message, error.lineno, error.colno) from None
    except UnicodeEncodeError:
        raise SourceError("encoding", "a cell holds a lone surrogate", 1, 1) from None
    except (AttributeError, KeyError, TypeError, RecursionError, ValueError):
        message = "this is not a notebook of format 4"
        raise SourceError("syntax-error", message, 1, 1) from None


def _sources(cells: dict[int, Cell]) -> list[bytes]:
    return [cell.source for cell in cells.values()]


def _move_into_file(
    result: Review, label: str, text: bytes, start: int, end: int
) -> None:
    """The cell's source stands between `start` and `end`, as JSON."""
    positions = _decoding_map(text, start, end)
    positions.move_edits_back(result.edits)
    positions.move_back(result.unfixed)
    for cause in causes_of(result.edits) + result.unfixed:
        cause.message = label + cause.message
    joint = _joint(text, start, end)
    for edit in result.edits:
        edit.text = _escaped(edit.text, joint)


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


def _decoding_map(text: bytes, start: int, end: int) -> PositionMap:
    """From the file to the source that the strings between `start` and `end` spell."""
    positions = PositionMap()
    seen = 0
    for string in re.compile(STRING).finditer(text, start, end):
        positions.replace(seen, string.start() + 1, 0)
        seen = string.end() - 1
        for escape in re.compile(ESCAPE).finditer(text, string.start(), seen):
            size = len(json.loads(b'"%b"' % escape[0]).encode())
            positions.replace(*escape.span(), size)
    return positions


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
