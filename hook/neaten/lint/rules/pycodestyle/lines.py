"""Rules about physical lines."""

import re

from neaten.lint.file import File
from neaten.lint.registry import rule
from neaten.syntax.view import Span
from neaten.text.width import display_width

PRAGMA = r"(?i)\s*#\s*(?:noqa|nosec|(?:flake8|isort|pylint|pyright|ruff|ty|type):).*"


@rule("line-too-long", "E501")
def line_too_long(file: File) -> None:
    """A line is still too long after formatting.

    A pragma does not count, and a single word or a last URL cannot be wrapped.

    Flagged [line-length=20]:
        # a comment that goes on and on
    Fine [line-length=20]:
        # see https://example.com/a/long/path
    """
    limit, tab_width = file.options.line_length, file.options.tab_width
    for span in file.long_lines(limit):
        line = file.text(span)
        code = re.sub(PRAGMA, "", line) if file.has_comments(span) else line
        width = display_width(code.expandtabs(tab_width))
        words = code.split()
        if width <= limit or len(words) < 2 or words[1].startswith("SPDX-"):
            continue
        if "://" not in words[-1] or width - display_width(words[-1]) > limit:
            over = Span(span.start + _bytes_that_fit(line, limit, tab_width), span.end)
            file.report(over, f"this line has {width} columns; the limit is {limit}")


def _bytes_that_fit(line: str, limit: int, tab_width: int) -> int:
    size = min(len(line), limit)
    while display_width(line[:size].expandtabs(tab_width)) > limit:
        size -= 1
    return len(line[:size].encode())
