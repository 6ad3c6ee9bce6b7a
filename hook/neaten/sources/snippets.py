"""Python inside another text, where each of its lines stands behind a prefix."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from neaten.codes import BLOCKWISE
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import Scope, review
from neaten.style.options import Options, for_embedded_code
from neaten.text.edits import Edit, causes_of
from neaten.text.errors import SourceError
from neaten.text.line_endings import first_ending

PROMPT = rb"([ \t>]*?)>>> (?=\S)"


class Row(NamedTuple):
    """One line of the enclosing text, without its line end."""

    start: int
    prefix: bytes
    code: bytes


class Snippet(NamedTuple):
    rows: list[Row]
    end: int  # where the line after the last row starts
    prefix: bytes  # for lines that are added
    is_example: bool = False  # a doctest's, which must stay one statement

    def code(self) -> bytes:
        return b"".join(row.code + b"\n" for row in self.rows)


def rows_of(text: bytes, start: int = 0) -> list[Row]:
    """The lines, and then an empty row where the text ends."""
    lines = [*text.splitlines(keepends=True), b""]
    starts = accumulate(map(len, lines), initial=start)
    return [
        Row(at, b"", line.rstrip(b"\r\n"))
        for at, line in zip(starts, lines, strict=False)
    ]


def behind(row: Row, size: int) -> Row:
    """The row, with `size` more bytes taken as its prefix."""
    return Row(row.start, row.prefix + row.code[:size], row.code[size:])


def examples_in(rows: list[Row]) -> Iterator[Snippet]:
    """The doctest examples. The last row only marks the end."""
    for index, row in enumerate(rows[:-1]):
        if prompt := re.match(PROMPT, row.code):
            more = prompt[1] + b"..."
            stop = index + 1
            while stop < len(rows) - 1 and _has_prompt(rows[stop], more):
                stop += 1
            while rows[stop - 1].code.rstrip() == more:
                stop -= 1
            own = [behind(line, prompt.end()) for line in rows[index:stop]]
            prefix = row.prefix + more + b" "
            yield Snippet(own, rows[stop].start, prefix, is_example=True)


def _has_prompt(row: Row, prompt: bytes) -> bool:
    return row.code == prompt or row.code.startswith(prompt + b" ")


def format_snippets(
    formatter: Formatter, text: bytes, snippets: Iterable[Snippet], options: Options
) -> list[Edit]:
    """Edits to the enclosing text. A snippet that does not parse is left alone."""
    options = for_embedded_code(options)
    ending = first_ending(text)
    result = []
    for snippet in snippets:
        code = snippet.code()
        try:
            edits = review(formatter, code, options, Scope()).edits
        except SourceError:
            continue
        if not edits or not code.strip():
            continue
        tree = formatter.tree
        if not snippet.is_example or len(tree.children(tree.count - 1)) == 1:
            indent_as_one(edits)
            result += _placed(snippet, code, edits, ending)
    return result


def indent_as_one(edits: list[Edit]) -> None:
    """Give a block's indentation one cause, so that no filter keeps only a part."""
    causes = causes_of(edits)
    moving = [cause for cause in causes if cause.moves_statement]
    for edit in edits:
        if moving and edit.cause.code in BLOCKWISE:
            edit.cause = moving[0]


def _placed(
    snippet: Snippet, code: bytes, edits: list[Edit], ending: bytes
) -> list[Edit]:
    rows = [*snippet.rows, Row(snippet.end, b"", b"")]
    starts = list(accumulate((len(row.code) + 1 for row in snippet.rows), initial=0))

    def place(position: int, before_prefix: bool = False) -> int:
        index = bisect_right(starts, position) - 1
        row = rows[index]
        if before_prefix:
            return row.start
        return row.start + len(row.prefix) + position - starts[index]

    def starts_line(position: int) -> bool:
        return position == 0 or code[position - 1] == ord("\n")

    for cause in causes_of(edits):
        cause.start, cause.end = place(cause.start), place(cause.end)
    placed = []
    for edit in edits:
        ends_line = edit.text.endswith(b"\n") if edit.text else starts_line(edit.start)
        keeps_next_prefix = ends_line and starts_line(edit.end)
        whole_lines = keeps_next_prefix and starts_line(edit.start)
        lines = edit.text.split(b"\n")
        for index in range(0 if whole_lines else 1, len(lines) - keeps_next_prefix):
            is_blank = not lines[index] and index < len(lines) - 1
            prefix = snippet.prefix.rstrip() if is_blank else snippet.prefix
            lines[index] = prefix + lines[index]
        start, end = place(edit.start, whole_lines), place(edit.end, keeps_next_prefix)
        placed.append(Edit(start, end, ending.join(lines), edit.cause))
    return placed
