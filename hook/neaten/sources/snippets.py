"""Python inside another text, where each of its lines stands behind a prefix."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from neaten.engine.checks import Checks
from neaten.engine.findings import PassedOver
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import Review, review
from neaten.sources.cells import review_cell
from neaten.sources.embedded import (
    LeftAlone,
    does_not_parse,
    indent_as_one,
    keeping_tool_comments,
)
from neaten.style.options import Options, for_embedded_code
from neaten.syntax import node_kinds as nk
from neaten.syntax.tree import Tree
from neaten.text.edits import Edit, causes_of
from neaten.text.errors import SourceError
from neaten.text.line_endings import first_ending
from neaten.text.mapping import PositionMap
from neaten.text.positions import LineTable

# A block is a module. An example is a doctest's one statement. A cell is IPython's.
Kind = Literal["block", "example", "cell"]

PYTHON = {"python", "python3", "py", "py3"}
IPYTHON = {"ipython", "ipython3"}
CONSOLE = {"pycon", "pycon3", "python-console", "python-repl"}
PROMPT = rb"([ \t]*)>>> (?=\S)"
STARTS_WITH_PROMPT = rb"(?:\s|#.*)*+>>>"
# What parses as a statement and is none: `In [1]: x` is an annotation, for one.
MARKUP = {
    rb"-+8<-+": "it includes a file",
    rb"(?:In|Out) ?\[\d+\]:": "it is an IPython session",
    rb"(?<![^\n])[-+][ \t]": "it is a diff",
}


class Row(NamedTuple):
    """One line of the enclosing text, without its line end."""

    start: int
    prefix: bytes
    code: bytes

    def code_start(self) -> int:
        return self.start + len(self.prefix)


class Snippet(NamedTuple):
    rows: list[Row]
    end: int  # where the line after the last row starts
    prefix: bytes  # for lines that are added
    kind: Kind = "block"
    obstacle: str | None = None  # why it is left alone, if that is known already

    def code(self) -> bytes:
        return joined(self.rows)


def joined(rows: list[Row]) -> bytes:
    return b"".join(row.code + b"\n" for row in rows)


def left_alone(row: Row, obstacle: str) -> Snippet:
    return Snippet([row], row.start, b"", obstacle=obstacle)


def minding_tabs(snippets: Iterable[Snippet], split: set[int]) -> Iterator[Snippet]:
    """`split` has the starts of the rows where the margin ends inside a tab."""
    for snippet in snippets:
        if split and any(row.start in split for row in snippet.rows):
            obstacle = "a tab is partly its margin and partly its code"
            snippet = snippet._replace(obstacle=obstacle)
        yield snippet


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


# In the lists of rows that these take, the last only marks the end.


def snippets_in(rows: list[Row], language: str) -> Iterator[Snippet]:
    """The Python in a code block that is marked with this language."""
    first = next((row for row in rows[:-1] if row.code.strip()), None)
    if first is None or language not in PYTHON | IPYTHON | CONSOLE:
        return
    if language in CONSOLE or starts_with_prompt(rows):
        yield from examples_in(rows)
    else:
        kind: Kind = "cell" if language in IPYTHON else "block"
        # Markdown takes a space after `>` for part of the mark, not for indentation.
        prefix = first.prefix + b" " * first.prefix.endswith(b">")
        yield Snippet(rows[:-1], rows[-1].start, prefix, kind)


def starts_with_prompt(rows: list[Row]) -> bool:
    return bool(re.match(STARTS_WITH_PROMPT, joined(rows[:-1])))


def examples_in(rows: list[Row]) -> Iterator[Snippet]:
    for index, row in enumerate(rows[:-1]):
        if prompt := re.match(PROMPT, row.code):
            more = prompt[1] + b"..."
            stop = index + 1
            while stop < len(rows) - 1 and _has_prompt(rows[stop], more):
                stop += 1
            while rows[stop - 1].code.rstrip() == more:
                stop -= 1
            own = [behind(line, prompt.end()) for line in rows[index:stop]]
            yield Snippet(own, rows[stop].start, row.prefix + more + b" ", "example")


def _has_prompt(row: Row, prompt: bytes) -> bool:
    return row.code == prompt or row.code.startswith(prompt + b" ")


def review_snippets(
    formatter: Formatter, text: bytes, snippets: Iterable[Snippet], options: Options
) -> Review:
    """Edits to the enclosing text, and the snippets that were left alone."""
    result = Review([], [])
    lines = LineTable(text)
    ending = first_ending(text)
    for snippet in snippets:
        try:
            result.edits += format_snippet(formatter, snippet, options, ending)
        except LeftAlone as reason:
            result.passed_over.append(passed_over(lines, snippet, reason))
    return result


def passed_over(lines: LineTable, snippet: Snippet, reason: LeftAlone) -> PassedOver:
    line, column = lines.locate(snippet.rows[0].code_start())
    return PassedOver(line, column, "code block", str(reason))


def format_snippet(
    formatter: Formatter, snippet: Snippet, options: Options, ending: bytes
) -> list[Edit]:
    """Edits to the enclosing text, whose lines end in `ending`. Raises LeftAlone."""
    if snippet.obstacle:
        raise LeftAlone(snippet.obstacle)
    code = snippet.code()
    options = for_embedded_code(options)
    try:
        _check_for_markup(formatter.parse(code))
    except SourceError as error:
        if snippet.kind != "cell":
            raise does_not_parse(error) from None
    try:
        if snippet.kind == "cell":
            edits = review_cell(formatter, code[:-1], options, Checks(), ()).edits
        elif snippet.kind == "example":
            edits = _example_edits(formatter, code, options)
        else:
            edits = review(formatter, code, options, Checks()).edits
    except SourceError as error:
        raise LeftAlone(f"on its line {error.line}, {error.message}") from None
    edits = keeping_tool_comments(code, edits)
    indent_as_one(edits)
    _move_into_text(edits, snippet, ending)
    return edits


def _check_for_markup(tree: Tree) -> None:
    text = tree.tokens.text
    if b"{{" in text:
        # A set in a set cannot be hashed, so `{{ name }}` is never meant as Python.
        for node in range(1, tree.count):
            if tree.kind(node) == nk.SET and tree.kind(node - 1) in (nk.SET, nk.DICT):
                if tree.start(node - 1) == tree.start(node) + 1:
                    raise LeftAlone("it is a template")
    for pattern, reason in MARKUP.items():
        if places := {match.start() for match in re.finditer(pattern, text)}:
            if any(tree.start(node) in places for node in range(tree.count - 1)):
                raise LeftAlone(reason)


def _example_edits(formatter: Formatter, code: bytes, options: Options) -> list[Edit]:
    """The console shows the value of each expression, so no string may change."""
    tree = formatter.parse(code)
    statements = tree.children(tree.count - 1)
    if len(statements) > 1:
        raise LeftAlone("an example of several statements would not run once split")
    has_docstrings = re.search(rb"\b(?:def|class)\b", code)
    options = options._replace(module_docstring=False)
    edits = review(formatter, code, options, Checks()).edits
    # Black also tidies the first string of an `if` or a `for`, as if it were one.
    return [
        edit
        for edit in edits
        if has_docstrings
        or edit.cause.code not in ("docstring", "quotes", "string-prefix")
        or _whitespace(edit.text) == _whitespace(code[edit.start : edit.end])
    ]


def _whitespace(text: bytes) -> bytes:
    return re.sub(rb"\S", b"", text)


def _move_into_text(edits: list[Edit], snippet: Snippet, ending: bytes) -> None:
    rows = [*snippet.rows, Row(snippet.end, b"", b"")]
    positions = PositionMap()
    positions.replace(0, rows[0].code_start(), 0)
    for row, following in pairwise(rows):
        positions.replace(row.code_start() + len(row.code), following.code_start(), 1)
    line_starts = {row.code_start(): row.start for row in rows}
    positions.move_back(causes_of(edits))
    for edit in edits:
        start, end = positions.backward(edit.start), positions.backward(edit.end)
        ends_line = edit.text.endswith(b"\n") if edit.text else start in line_starts
        keeps_next_prefix = ends_line and end in line_starts
        whole_lines = keeps_next_prefix and start in line_starts
        lines = edit.text.split(b"\n")
        for index in range(0 if whole_lines else 1, len(lines) - keeps_next_prefix):
            is_blank = not lines[index] and index < len(lines) - 1
            prefix = snippet.prefix.rstrip() if is_blank else snippet.prefix
            lines[index] = prefix + lines[index]
        edit.start = line_starts[start] if whole_lines else start
        edit.end = line_starts[end] if keeps_next_prefix else end
        edit.text = ending.join(lines)
