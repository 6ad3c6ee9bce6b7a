"""Tabs and trailing blanks. Formatting settles these, but for those in strings."""

import re
from collections.abc import Iterator

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level, delete, insert, token_after
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.registry import rule
from neaten.lint.sieves.text import trailing_blanks
from neaten.syntax.view import Span
from neaten.text.characters import LF, TAB


def _indents_with_tabs(file: File) -> Iterator[Span]:
    if TAB in file.source:
        for found in re.finditer(rb"(?m)^ *\t[ \t]*", file.source):
            yield Span(*found.span())


def _is_in_string(file: File, blanks: Span) -> bool:
    return file.tree.tokens.start(token_after(file, blanks.start)) <= blanks.start


def _starts_line(file: File, blanks: Span) -> bool:
    return not blanks.start or file.source[blanks.start - 1] == LF


def _removal(file: File, blanks: Span) -> Fix | None:
    """In a string they are part of its value."""
    return at_level(delete(blanks), UNSAFE if _is_in_string(file, blanks) else SAFE)


@rule("mixed-spaces-and-tabs", "E101")
def mixed_spaces_and_tabs(file: File) -> None:
    """An indentation of both tabs and spaces lines up only at one width of tab.

    Flagged:
        total = (first +
        ⇥  second)
    Fine:
        total = (first +
        ⇥⇥second)
    """
    for indent in _indents_with_tabs(file):
        if " " in file.text(indent):
            file.report(indent, "this indentation has both tabs and spaces")


@rule("tab-indentation", "W191")
def tab_indentation(file: File) -> None:
    """PEP 8 indents with spaces, which look the same in every editor.

    Flagged:
        if ready:
        ⇥start()
    Fine:
        if ready:
            start()
    """
    for indent in _indents_with_tabs(file):
        if not _is_in_string(file, indent):
            file.report(indent, "indent with spaces")


@rule("trailing-whitespace", "W291", fix=SAFE)
def trailing_whitespace(file: File) -> None:
    """Blanks at the end of a line cannot be seen, yet they show up in diffs.

    In a string the fix is unsafe, since it changes the value.

    Flagged:
        total = 1␣
    Fixed:
        total = 1
    Fine:
        total = 1
    """
    for blanks in trailing_blanks(file):
        if not _starts_line(file, blanks):
            file.report(blanks, "this line ends in blanks", _removal(file, blanks))


@rule("missing-newline-at-end-of-file", "W292", fix=SAFE)
def missing_newline_at_end_of_file(file: File) -> None:
    """Many tools miss, or join to what follows, a last line that has no line break.

    Flagged:
        total = 1∎
    Fixed:
        total = 1
    Fine:
        total = 1
    """
    if file.tree.tokens.lacked_last_break and not file.facts.cells:
        end = file.tree.tokens.size - 1
        file.report(
            Span(end, end), "the last line has no line break", insert(end, "\n")
        )


@rule("blank-line-with-whitespace", "W293", fix=SAFE)
def blank_line_with_whitespace(file: File) -> None:
    """Blanks on an empty line cannot be seen, yet they show up in diffs.

    In a string the fix is unsafe, since it changes the value.

    Flagged:
        first = 1
        ␣␣
        second = 2
    Fixed:
        first = 1

        second = 2
    Fine:
        first = 1

        second = 2
    """
    for blanks in trailing_blanks(file):
        if _starts_line(file, blanks):
            file.report(blanks, "this empty line has blanks", _removal(file, blanks))
