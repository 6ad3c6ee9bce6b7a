"""Finding the Python in Markdown, reStructuredText and docstrings."""

import re
from collections.abc import Iterator

from neaten.engine.changed import Region
from neaten.engine.formatter import Formatter
from neaten.lint.diagnostics import Diagnostics
from neaten.sources.snippets import (
    Row,
    Snippet,
    behind,
    examples_in,
    format_snippets,
    rows_of,
)
from neaten.style.options import Options
from neaten.style.prepare.directives import Directives
from neaten.syntax import node_kinds as nk
from neaten.syntax.literals import RAW, first_quote, prefix_flags, quote_size
from neaten.text.edits import Cause, Edit

PYTHON = {"python", "python3", "py", "py3"}
CONSOLE = {"pycon", "python-console"}
DIRECTIVE = (
    rb"( *)\.\. +(?:(?:code|code-block|sourcecode):: *(\S*)"
    rb"|(testcode|testsetup|testcleanup)::.*) *$"
)
SWITCH = rb"^[ \t]*(?:<!--|\.\.) *(?:fmt|blacken-docs): *"
SWITCHED_OFF = rb"(?ms)%boff\b.*?(?:%bon\b|\Z)" % (SWITCH, SWITCH)


def doc_snippets(text: bytes, is_markdown: bool) -> Iterator[Snippet]:
    off = Region([match.span() for match in re.finditer(SWITCHED_OFF, text)])
    for snippet in markdown_snippets(text) if is_markdown else rst_snippets(text):
        if not off.covers(snippet.rows[0].start, snippet.rows[0].start):
            yield snippet


def markdown_snippets(text: bytes) -> Iterator[Snippet]:
    from markdown_it import MarkdownIt

    rows = rows_of(text)
    for token in MarkdownIt().disable("inline").parse(text.decode()):
        if token.type != "fence" or not token.map:
            continue
        language = re.split(r"[\s,{]", token.info.strip().lower())[0]
        content = token.content.encode().split(b"\n")[:-1]
        first = token.map[0] + 1
        own = rows[first : first + len(content)]
        if not any(content):
            continue
        pairs = list(zip(own, content, strict=True))
        if not all(row.code.endswith(code) for row, code in pairs):
            continue  # a tab was split between the list's indent and the code
        own = [behind(row, len(row.code) - len(code)) for row, code in pairs]
        yield from _block(language, own, rows[first + len(content)])


def rst_snippets(text: bytes) -> Iterator[Snippet]:
    rows = rows_of(text)
    prose = index = 0
    while index < len(rows) - 1:
        directive = re.match(DIRECTIVE, rows[index].code)
        index += 1
        if not directive:
            continue
        yield from examples_in(rows[prose:index])
        while re.match(rb" +:[\w-]+:", rows[index].code):
            index += 1
        filled = []
        depth = len(directive[1])
        while index < len(rows) - 1 and _indent(rows[index], len(text)) > depth:
            if rows[index].code.strip():
                filled.append(index)
            index += 1
        prose = index
        if filled:
            body = rows[filled[0] : filled[-1] + 1]
            margin = min(_indent(row, len(text)) for row in body)
            language = "python" if directive[3] else directive[2].decode().lower()
            own = [behind(row, margin) for row in body]
            yield from _block(language, own, rows[filled[-1] + 1])
    yield from examples_in(rows[prose:])


def _indent(row: Row, if_blank: int) -> int:
    return len(row.code) - len(row.code.lstrip(b" ")) if row.code.strip() else if_blank


def _block(language: str, rows: list[Row], after: Row) -> Iterator[Snippet]:
    first = next(row for row in rows if row.code)
    last = rows[-1]
    has_line_end = after.start > last.start + len(last.prefix + last.code)
    if language in CONSOLE or (language in PYTHON and first.code.startswith(b">>>")):
        yield from examples_in([*rows, after])
    elif language in PYTHON and has_line_end:
        yield Snippet(rows, after.start, first.prefix)


def _has_triple_quote(code: bytes) -> bool:
    return b'"""' in code or b"'''" in code


def fix_doctests(diagnostics: Diagnostics, options: Options) -> None:
    """Propose fixes for the examples in a Python file's docstrings."""
    tree = diagnostics.tree
    text = tree.tokens.text
    if b">>> " not in text:
        return
    formatter = Formatter()
    options = options._replace(indent_style="space")
    kept = Region([(span.start, span.end) for span in Directives(tree).find_spans()])
    fixes: dict[Cause, list[Edit]] = {}
    for node in range(1, tree.count):
        if tree.kind(node) != nk.EXPRESSION or tree.kind(node - 1) != nk.STRING:
            continue
        start, end = tree.start(node), tree.end(node)
        if quote_size(text, first_quote(text, start)) != 3 or kept.covers(start, end):
            continue
        is_raw = prefix_flags(text, start) & RAW
        # The first and last lines hold the quotes, so no example may take them in.
        for example in examples_in(rows_of(text[start:end], start)[1:]):
            code = example.code()
            has_escapes = not is_raw and b"\\" in code
            if example.end >= end or has_escapes or _has_triple_quote(code):
                continue
            edits = format_snippets(formatter, text, [example], options)
            if not any(_has_triple_quote(edit.text) for edit in edits):
                for edit in edits:
                    fixes.setdefault(edit.cause, []).append(edit)
    for cause, fix in fixes.items():
        diagnostics.report(cause, fix)
