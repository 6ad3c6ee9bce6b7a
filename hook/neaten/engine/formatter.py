"""Formatting a text with LF line ends: passes of layout, each one verified."""

from typing import final

from mypy_extensions import i64

from neaten.style.gates import style_of
from neaten.style.layout import Layout
from neaten.style.line.items import Items
from neaten.style.options import Options
from neaten.style.prepare.statements import docstring_end
from neaten.syntax import token_kinds as tk
from neaten.syntax.equivalence import (
    EXAMPLES,
    NO_LEEWAY,
    first_difference,
)
from neaten.syntax.parser import parse_into
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE
from neaten.text.composing import compose
from neaten.text.edits import Cause, Edit, apply_edits
from neaten.text.errors import SourceError
from neaten.text.mapping import PositionMap, map_of
from neaten.text.positions import LineTable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neaten.lint.linter import Linter

ByteSpans = list[tuple[int, int]]


@final
class Formatter:
    """Owns the buffers, which it reuses between texts. Give each thread its own."""

    def __init__(self) -> None:
        self.source = b""
        self.tree = Tree()  # always that of `source`
        self.result = Tree()  # of the edited text that was last verified
        self.items = Items()
        self.inner: Formatter | None = None  # for the code in docstrings
        self.leeway = NO_LEEWAY  # what the style last used may change
        self.known_linter: Linter | None = None

    def linter(self) -> "Linter":
        """Loaded on first use, since most runs only format."""
        if self.known_linter is None:
            from neaten.lint.linter import Linter

            self.known_linter = Linter()
        return self.known_linter

    def parse(self, source: bytes) -> Tree:
        """Take the text that the other methods work on. The next reuses its tree."""
        self.source = source
        parse_into(self.tree, source)
        return self.tree

    def format(self, options: Options, kept_indents: ByteSpans) -> list[Edit]:
        """Blocks that open within `kept_indents` stay indented as they are."""
        style = style_of(options)
        formats_examples = options.docstring_code_format and style.can_format_examples
        self.leeway = EXAMPLES if formats_examples else NO_LEEWAY
        try:
            return self.in_passes(options, kept_indents)
        except SourceError:
            # Verbatim lines cannot follow their block to a new indentation.
            return self.in_passes(options, [(0, len(self.source))])

    def in_passes(self, options: Options, kept_indents: ByteSpans) -> list[Edit]:
        """One pass can leave work for the next: a comma that it adds is then magic."""
        source = self.source
        latest = edits = self.layout(self.tree, options, kept_indents).edits()
        if len(source) < self.tree.tokens.size:
            end_last_line(source, edits)
        if not edits:
            return edits
        for _ in range(style_of(options).most_passes - 1):
            middle = self.verify(edits)
            layout = self.layout_of_result(options, kept_indents, edits, middle)
            if self.result.minor_version == self.tree.minor_version:
                layout.keep_to(latest)
            latest = layout.edits()
            if not latest:
                return edits
            edits = compose(source, edits, middle, latest)
        self.verify(edits)
        return edits

    def layout_of_result(
        self, options: Options, kept_indents: ByteSpans, edits: list[Edit], text: bytes
    ) -> Layout:
        """With the ranges and the kept indents moved to where `edits` put them."""
        if options.line_ranges or kept_indents:
            mapping = map_of(edits)
            options = options._replace(
                line_ranges=moved_ranges(options, self.source, text, mapping)
            )
            kept_indents = [
                (mapping.forward(low), mapping.forward(high))
                for low, high in kept_indents
            ]
        return self.layout(self.result, options, kept_indents)

    def layout(self, tree: Tree, options: Options, kept_indents: ByteSpans) -> Layout:
        layout = Layout(tree, self.items, options, kept_indents)
        if self.leeway & EXAMPLES:
            layout.gatherer.respeller.format_code = self.format_example
        return layout

    def format_example(
        self, code: bytes, options: Options, is_doctest: bool
    ) -> bytes | None:
        """Code from a docstring, formatted; None if it is to stay as it is."""
        inner = self.inner = self.inner or Formatter()
        try:
            tree = inner.parse(code)
            result = apply_edits(code, inner.format(options, []))
        except SourceError:
            return None
        if is_doctest and result != code and breaks_doctest(tree, result):
            return None
        return result

    def keeps_meaning(self, edits: list[Edit]) -> bool:
        try:
            parse_into(self.result, apply_edits(self.source, edits))
        except SourceError:
            return False
        return first_difference(self.tree, self.result, self.leeway) == NONE

    def verify(self, edits: list[Edit]) -> bytes:
        """The edited text, which is left parsed in `result`, if it means the same."""
        text = apply_edits(self.source, edits)
        try:
            parse_into(self.result, text)
            position = first_difference(self.tree, self.result, self.leeway)
        except SourceError as error:
            position = map_of(edits).backward(LineTable(text).start_of(error.line))
            if error.code == "limit":
                raise self.tree.tokens.error(position, error.message, "limit") from None
        if position != NONE:
            message = (
                "formatting would change the meaning here, so the file is left alone"
            )
            raise self.tree.tokens.error(position, message, "unsafe")
        return text


def breaks_doctest(example: Tree, result: bytes) -> bool:
    """The console takes one logical line, and shows a string as it is."""
    tokens = example.tokens
    if docstring_end(tokens, 0) != NONE:
        string = example.without_parentheses(example.first_child(example.count - 1) - 1)
        code = result.partition(b"  #")[0]
        return code.count(b" ") < example.text_of(string).count(b" ")
    statements = example.children(example.count - 1)
    return len(statements) > 1 and example.kind_before(statements[1]) == tk.SEMICOLON


def end_last_line(text: bytes, edits: list[Edit]) -> None:
    """The layout saw a last line break that the text lacks. Make it real."""
    size: i64 = len(text)
    ending = b"\n" if text.strip(b" \t\f") else b""
    if edits and edits[-1].end > size:
        last = edits.pop()
        last.cause.end = min(last.cause.end, size)
        # Unless the edit took the place of the break too, an earlier one ends the text.
        edits.append(Edit(last.start, size, last.text if ending else b"", last.cause))
    elif ending:
        cause = Cause("line-ending", "end the file with a line break", size, size)
        edits.append(Edit(size, size, ending, cause))


def moved_ranges(
    options: Options, source: bytes, result: bytes, mapping: PositionMap
) -> tuple[tuple[int, int], ...]:
    before = LineTable(source)
    after = LineTable(result)
    ranges: list[tuple[int, int]] = []
    for first, last in options.line_ranges:
        start = mapping.forward(before.start_of(first))
        end = mapping.forward(max(before.start_of(last + 1) - 1, 0))
        ranges.append((after.line_of(start), after.line_of(max(start, end))))
    return tuple(ranges)
