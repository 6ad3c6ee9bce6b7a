"""Finding the Python in reStructuredText."""

import re
from collections.abc import Iterator

from neaten.sources.snippets import (
    CONSOLE,
    PYTHON,
    Row,
    Snippet,
    behind,
    examples_in,
    joined,
    left_alone,
    minding_tabs,
    snippets_in,
    starts_with_prompt,
)

# Directives that hold code. For some the argument is the language, for others not.
NAMING_THE_LANGUAGE = {"code", "code-block", "sourcecode", "code-tab"}
LANGUAGES = {
    "testcode": "python",
    "testsetup": "python",
    "testcleanup": "python",
    "doctest": "pycon",
    "jupyter-execute": "ipython",
    "testoutput": "text",
    "parsed-literal": "text",
    "raw": "text",
}
# Indentation, and the markers of any list items that open on the line.
MARGIN = rb"[ \t]*+(?:(?:[-*+]|\(?(?:\d+|#|[a-zA-Z]|[ivx]+)[.)])[ \t]++)*+"
FIELD = rb":[^:\s][^:]*+:(?!\S)"
DIRECTIVE = rb"(%b(?:%b[ \t]++)?)\.\.[ \t]+([\w:.+-]+?) ?::[ \t]*(\S*)" % (
    MARGIN,
    FIELD,
)
COMMENT = rb"([ \t]*)\.\.(?:[ \t]+[^\s\[_|]|\s*$)"
# A paragraph that ends in `::` says that what is indented below is to be shown as is.
BEFORE_LITERAL = rb"(%b).*::\s*$" % MARGIN
ANY_CODE_BLOCK = rb"\.\. +(?:code|code-block|sourcecode):: *(?:%b)(?!\S)" % (
    "|".join(sorted(PYTHON | CONSOLE)).encode()
)


def language_of(directive: str, argument: str) -> str | None:
    """None for a directive whose body is markup. MyST has the same directives."""
    if directive in NAMING_THE_LANGUAGE:
        return argument
    return LANGUAGES.get(directive)


def rst_snippets(rows: list[Row]) -> Iterator[Snippet]:
    """The last row only marks the end."""
    prose = index = 0
    while index < len(rows) - 1:
        row = rows[index]
        index += 1
        language = None
        if opener := re.match(DIRECTIVE, row.code):
            language = language_of(
                *(word.decode().lower() for word in opener.groups()[1:])
            )
            if language is None:
                continue
        elif not (opener := _literal_opener(row, rows[index])):
            if row.code.lstrip().startswith(b"|") and re.search(
                ANY_CODE_BLOCK, row.code
            ):
                yield left_alone(
                    row, "it is in a table, whose columns would not line up"
                )
            continue
        yield from examples_in(rows[prose : index + 1])
        stop = _end_of_body(rows, index, len(opener[1].expandtabs()))
        if language is None:
            yield from _literal(rows[index : stop + 1])
        else:
            yield from _code(
                rows[after_options(rows, index, stop) : stop + 1], language
            )
        prose = index = stop
    yield from examples_in(rows[prose:])


def _literal_opener(row: Row, following: Row) -> re.Match[bytes] | None:
    """A bare `..` with a blank line below it is no comment: it only ends a block."""
    if not following.code.strip():
        if row.code.strip() == b"..":
            return None
        return re.match(COMMENT, row.code) or re.match(BEFORE_LITERAL, row.code)
    return re.match(COMMENT, row.code)


def _indent(row: Row) -> bytes:
    return row.code[: len(row.code) - len(row.code.lstrip(b" \t"))]


def _depth(row: Row) -> int:
    return len(_indent(row).expandtabs())


def _end_of_body(rows: list[Row], start: int, depth: int) -> int:
    """The index after the last row that is indented further than `depth`."""
    stop = start
    for index in range(start, len(rows) - 1):
        if rows[index].code.strip():
            if _depth(rows[index]) <= depth:
                break
            stop = index + 1
    return stop


def after_options(rows: list[Row], index: int, stop: int) -> int:
    """Where a directive's content starts. An option can go on, indented further."""
    while index < stop and re.match(rb"[ \t]*:[\w-]+:", rows[index].code):
        depth = _depth(rows[index])
        index += 1
        while index < stop and rows[index].code.strip() and _depth(rows[index]) > depth:
            index += 1
    while index < stop and not rows[index].code.strip():
        index += 1
    return index


def _literal(rows: list[Row]) -> Iterator[Snippet]:
    """A literal block or a comment is Python only if it is a console session."""
    if starts_with_prompt(rows) or re.match(rb"\s*\$ ", joined(rows[:-1])):
        yield from examples_in(rows)
        return
    for row in rows[:-1]:
        if re.search(ANY_CODE_BLOCK, row.code) or row.code.lstrip().startswith(b">>> "):
            yield left_alone(row, "it is quoted in a literal block or a comment")
            return


def _code(rows: list[Row], language: str) -> Iterator[Snippet]:
    *body, after = rows
    margin = min((_depth(row) for row in body if row.code.strip()), default=0)
    own = [behind(row, _size_of_margin(row, margin)) for row in body]
    split = {
        row.start
        for row, new in zip(body, own, strict=True)
        if new.code.strip() and len(new.prefix[len(row.prefix) :].expandtabs()) > margin
    }
    return minding_tabs(snippets_in([*own, after], language), split)


def _size_of_margin(row: Row, margin: int) -> int:
    """How many bytes reach that column. Tabs stop at every eighth."""
    column = 0
    for size, byte in enumerate(_indent(row)):
        if column >= margin:
            return size
        column += 8 - column % 8 if byte == ord("\t") else 1
    return len(_indent(row))
