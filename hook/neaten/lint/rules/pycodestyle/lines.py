"""Lines that are too long."""

import re

from neaten.lint.file import File
from neaten.lint.registry import Option, rule
from neaten.lint.sieves.shapes import having
from neaten.syntax.view import ExpressionStatement, Span, String
from neaten.text.pragmas import without_pragma
from neaten.text.width import display_width

MAX_DOC_LENGTH = Option("pycodestyle.max-doc-length", 0)
IGNORES_TASKS = Option("pycodestyle.ignore-overlong-task-comments", False)
TASK_TAGS = Option[tuple[str, ...]]("task-tags", ("TODO", "FIXME", "XXX"))
LICENCE_TAGS = ("SPDX-License-Identifier:", "SPDX-FileCopyrightText:")


@rule("line-too-long", "E501")
def line_too_long(file: File) -> None:
    """A line is still too long after formatting.

    A pragma does not count, and a single word or a last URL cannot be wrapped.

    Flagged [line-length=20]:
        # a comment that goes on and on
    Fine [line-length=20]:
        # see https://example.com/a/long/path
    Fine [line-length=20, pycodestyle.ignore-overlong-task-comments=True]:
        # TODO: a comment that goes on and on
    """
    for line in file.long_lines(file.options.line_length):
        _check_width(file, line, file.options.line_length)


@rule("doc-line-too-long", "W505")
def doc_line_too_long(file: File) -> None:
    """Prose reads best in shorter lines than code. This needs `max-doc-length`.

    It covers comments and strings that stand alone, with the exceptions of E501.

    Flagged [pycodestyle.max-doc-length=20]:
        # a comment that goes on and on
    Fine [pycodestyle.max-doc-length=20]:
        total = first + second  # a remark
    """
    if not (limit := file.option(MAX_DOC_LENGTH)):
        return
    in_strings = {
        number
        for statement in having(file, ExpressionStatement, (String,))
        if isinstance(statement.value, String)
        for number in range(
            file.line_of(statement), file.lines.line_of(statement.end) + 1
        )
    }
    for line in file.long_lines(limit):
        is_comment = file.has_comments(line) and file.text(line).lstrip()[0] == "#"
        if is_comment or file.line_of(line) in in_strings:
            _check_width(file, line, limit)


def _check_width(file: File, line: Span, limit: int) -> None:
    text = _without_exempt_comment(file, line)
    width = _width(file, text)
    words = text.split()
    if width <= limit or len(words) < 2:
        return
    if words[0] == "#" and (
        words[1] in LICENCE_TAGS or (file.options.follows_flake8 and len(words) == 2)
    ):
        return
    if "://" not in words[-1] or width - _width(file, words[-1]) > limit:
        size = min(len(text), limit)
        while _width(file, text[:size]) > limit:
            size -= 1
        over = Span(line.start + len(text[:size].encode()), line.end)
        file.report(over, f"this line has {width} columns; the limit is {limit}")


def _width(file: File, text: str) -> int:
    if file.options.follows_flake8:
        return len(text.rstrip())
    return display_width(text.expandtabs(file.options.tab_width))


def _without_exempt_comment(file: File, line: Span) -> str:
    start = file.tree.tokens.comment_start.last_below(line.end)
    if start < line.start:
        return file.text(line)
    code, comment = file.text(Span(line.start, start)), file.text(Span(start, line.end))
    first_word = re.split(r"[:(\s]", comment[1:].lstrip())[0]
    is_task = file.option(IGNORES_TASKS) and first_word in file.option(TASK_TAGS)
    kept = "" if is_task else without_pragma(comment)
    return code + kept if kept else code.rstrip()
