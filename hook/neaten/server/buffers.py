"""An editor's text, and positions in it as the editor counts them."""

from codecs import BOM_UTF8
from collections.abc import Sequence

from lsprotocol import types

from neaten.engine.findings import Finding, TextEdit
from neaten.report.model import edits_of
from neaten.text.positions import LineTable


class Buffer:
    def __init__(self, text: str, language: str, unit: str) -> None:
        self.lines = LineTable(_encoded(text))
        self.language = language
        self.unit = unit  # what the editor's columns count

    def source(self) -> bytes:
        return self.lines.text.removeprefix(BOM_UTF8)

    def change(self, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        for change in changes:
            text = self.lines.text
            start, end = 0, len(text)
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = map(self._offset, (change.range.start, change.range.end))
            self.lines = LineTable(text[:start] + _encoded(change.text) + text[end:])

    def _offset(self, position: types.Position) -> int:
        """A column past the end of its line means that end."""
        line = position.line + 1
        offset = self.lines.position_in(self.unit, line, position.character + 1)
        return min(offset, self.lines.end_of(line))

    def _position(self, line: int, column: int) -> types.Position:
        column += line == 1 and self.lines.text.startswith(BOM_UTF8)
        character = self.lines.column_in(self.unit, line, column) - 1
        return types.Position(line - 1, character)

    def range_of(self, span: Finding | TextEdit) -> types.Range:
        start = self._position(span.line, span.column)
        return types.Range(start, self._position(span.end_line, span.end_column))

    def text_edits(self, findings: list[Finding]) -> list[types.TextEdit]:
        edits = edits_of(findings)
        return [types.TextEdit(self.range_of(edit), edit.text) for edit in edits]


def lines_of(span: types.Range) -> tuple[int, int]:
    """The first and the last, from 1. A line that it only reaches does not count."""
    first, last = span.start.line + 1, span.end.line + 1
    return first, last - (span.end.character == 0 and first != last)


def on_lines(findings: list[Finding], span: types.Range) -> list[Finding]:
    first, last = lines_of(span)
    return [each for each in findings if each.line <= last and first <= each.end_line]


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
