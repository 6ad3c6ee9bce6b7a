"""Formatting the Python in Markdown, reStructuredText and docstrings."""

import re
from collections.abc import Iterator

from neaten.engine.changed import Region
from neaten.engine.checks import Checks
from neaten.engine.findings import PassedOver
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import Review, review
from neaten.lint.diagnostics import Diagnostics
from neaten.sources.embedded import LeftAlone
from neaten.sources.snippets import (
    Snippet,
    examples_in,
    format_snippet,
    passed_over,
    review_snippets,
    rows_of,
)
from neaten.style.options import Options
from neaten.style.prepare.directives import Directives
from neaten.syntax import node_kinds as nk
from neaten.syntax.literals import RAW, first_quote, prefix_flags, quote_size
from neaten.syntax.tree import Tree
from neaten.text.edits import Cause, Edit
from neaten.text.line_endings import first_ending
from neaten.text.positions import LineTable

SWITCH = rb"(?<![^\r\n])[ \t]*(?:<!--|\.\.|%) *(?:fmt|blacken-docs): *"
SWITCHED_OFF = rb"(?s)%boff\b.*?(?:%bon\b|\Z)" % (SWITCH, SWITCH)


def review_docs(
    formatter: Formatter, text: bytes, is_markdown: bool, options: Options
) -> Review:
    size = len(text)
    ending = first_ending(text)
    if not text.endswith((b"\n", b"\r")):
        text += ending  # lent to the last line, and taken back below
    result = review_snippets(formatter, text, _snippets(text, is_markdown), options)
    if result.edits and result.edits[-1].end > size:
        last = result.edits[-1]
        last.end, last.text = size, last.text.removesuffix(ending)
        last.cause.end = min(last.cause.end, size)
    return result


def _snippets(text: bytes, is_markdown: bool) -> Iterator[Snippet]:
    if is_markdown:
        from neaten.sources.markdown import markdown_snippets as snippets_of
    else:
        from neaten.sources.rst import rst_snippets as snippets_of

    off = Region([match.span() for match in re.finditer(SWITCHED_OFF, text)])
    for snippet in snippets_of(rows_of(text)):
        start = snippet.rows[0].start
        is_off = off.covers(start, start)
        yield snippet._replace(obstacle="formatting is off here") if is_off else snippet


def review_with_doctests(
    formatter: Formatter, text: bytes, options: Options, checks: Checks
) -> Review:
    """`review` of a Python file, with the examples in its docstrings."""
    if b">>> " not in text:
        return review(formatter, text, options, checks)
    doctests = Doctests(options)
    checks = checks._replace(extra_rules=(*checks.extra_rules, doctests))
    result = review(formatter, text, options, checks)
    result.passed_over = doctests.passed_over
    return result


class Doctests:
    """A lint rule for one Python file, which fixes the examples in its docstrings."""

    def __init__(self, options: Options) -> None:
        self.options = options._replace(indent_style="space")
        self.passed_over: list[PassedOver] = []
        self.has_run = False  # later rounds see the text with fixes made

    def __call__(self, diagnostics: Diagnostics) -> None:
        formatter = Formatter()
        lines = LineTable(diagnostics.tree.tokens.text)
        fixes: dict[Cause, list[Edit]] = {}
        for example in docstring_examples(diagnostics.tree):
            try:
                for edit in _example_edits(formatter, example, self.options):
                    fixes.setdefault(edit.cause, []).append(edit)
            except LeftAlone as reason:
                if not self.has_run:
                    passed = passed_over(lines, example, reason)
                    line = passed.line + self.options.skip_source_first_line
                    self.passed_over.append(passed._replace(line=line))
        self.has_run = True
        for cause, fix in fixes.items():
            diagnostics.report(cause, fix)


def docstring_examples(tree: Tree) -> Iterator[Snippet]:
    text = tree.tokens.text
    kept = Region([(span.start, span.end) for span in Directives(tree).find_spans()])
    for node in range(1, tree.count):
        if tree.kind(node) != nk.EXPRESSION or tree.kind(node - 1) != nk.STRING:
            continue
        start, end = tree.start(node - 1), tree.end(node - 1)
        quote = first_quote(text, start)
        if quote_size(text, quote) != 3:
            continue
        is_raw = prefix_flags(text, start) & RAW
        for example in examples_in(rows_of(text[quote + 3 : end], quote + 3)):
            obstacle = None
            if kept.covers(start, end):
                obstacle = "formatting is off here"
            elif example.rows[0].start == quote + 3 or example.end >= end:
                obstacle = "it shares a line with the docstring's quotes"
            elif not is_raw and b"\\" in example.code():
                obstacle = "the docstring would interpret its backslash"
            yield example._replace(obstacle=obstacle)


def _example_edits(
    formatter: Formatter, example: Snippet, options: Options
) -> list[Edit]:
    edits = format_snippet(formatter, example, options, b"\n")
    for code in (example.code(), *(edit.text for edit in edits)):
        if b'"""' in code or b"'''" in code:
            raise LeftAlone("its triple quotes could end the docstring")
    return edits
