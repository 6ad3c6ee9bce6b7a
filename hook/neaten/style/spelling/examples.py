"""The examples in a docstring that Ruff's `docstring-code-format` formats.

They are doctests, Markdown fences and reStructuredText blocks. Any of these that is
not Python stays as it is.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64

from neaten.style.options import Options, for_embedded_code
from neaten.style.spelling.docstrings import (
    columns_of,
    depth_of,
    indent_size,
    margin_of,
)
from neaten.style.spelling.quoting import can_enclose
from neaten.style.spelling.strings import split_string

# Takes code, and whether it is a doctest. Gives None if it must stay as it is.
CodeFormatter = Callable[[bytes, Options, bool], bytes | None]

PROMPT: Final = ">>> "
FENCE: Final = r"(?i)(`{3,})(?:\s*py[^`]*)?|(~{3,})(?:\s*py.*)?"
DIRECTIVE: Final = r"(?i)\.\. \s*(?:code-block|sourcecode)::\s*(?:python|py)3?"


def format_examples(
    docstring: bytes, indent: str, options: Options, format_code: CodeFormatter
) -> bytes:
    """`indent` is the one that the docstring is to get."""
    prefix, quote, body = split_string(docstring)
    lines = body.decode().split("\n")
    columns = len(indent.expandtabs(options.indent_width))
    examples = Examples(lines[1:], columns, chr(quote[0]), options, format_code)
    new = examples.formatted()
    if new == examples.lines:
        return docstring
    return prefix + quote + "\n".join([lines[0], *new]).encode() + quote


@lru_cache
def options_for_example(options: Options, quote: str, room: int) -> Options:
    return for_embedded_code(options)._replace(
        line_length=room,
        indent_style="space",
        docstring_code_format=False,
        module_docstring=True,
        enclosing_quote=quote,
    )


def dedented(line: str, columns: i64) -> str:
    """A tab that starts within `columns` goes whole."""
    size = min(columns, indent_size(line))
    while size and columns_of(line, size - 1) >= columns:
        size -= 1
    return line[size:]


@final
class Examples:
    """Rewrites the lines of one docstring, which are those after its first.

    Each method that reads an example returns the index of the line to go on from.
    """

    def __init__(
        self,
        lines: list[str],
        indent: i64,
        quote: str,
        options: Options,
        format_code: CodeFormatter,
    ) -> None:
        """The docstring is to be indented by `indent` columns."""
        self.lines: Final = lines
        self.options: Final = options
        self.quote: Final = quote
        self.format_code: Final = format_code
        margin = margin_of(lines)
        self.shift: Final[i64] = indent - columns_of(margin, len(margin))
        self.result: list[str] = []
        self.copied: i64 = 0  # the lines before this one are in `result`

    def formatted(self) -> list[str]:
        lines = self.lines
        index: i64 = 0
        while index < len(lines):
            text = lines[index].lstrip()
            if text.startswith(PROMPT):
                index = self.doctest(index)
            elif text.startswith(".. "):
                is_code = re.fullmatch(DIRECTIVE, text) is not None
                index = self.literal_block(index, True) if is_code else index + 1
            elif text.rstrip().endswith("::"):
                index = self.literal_block(index, False)
            elif text.startswith("```") or text.startswith("~~~"):
                index = self.fenced_block(index, text)
            else:
                index += 1
        return self.result + lines[self.copied :]

    def doctest(self, start: i64) -> i64:
        lines = self.lines
        indent = lines[start][: indent_size(lines[start])]
        more = indent + "... "
        stop = start + 1
        while stop < len(lines) and (lines[stop] + " ").startswith(more):
            stop += 1
        code = [line[len(more) :] for line in lines[start:stop]]
        new = self.format(code, depth_of(lines[start]) + len(PROMPT), True)
        if new is not None:
            first = [indent + PROMPT + line for line in new[:1]]
            self.replace(start, stop, first + [more + line for line in new[1:]])
        return stop

    def fenced_block(self, opening: i64, text: str) -> i64:
        found = re.fullmatch(FENCE, text)
        if found is None:
            return opening + 1
        fence: str = found[1] or found[2]
        lines = self.lines
        depth = depth_of(lines[opening])
        stop = opening + 1
        while stop < len(lines):
            text = lines[stop].strip()
            if text.startswith(fence) and not text.strip(fence):
                break
            if text and depth_of(lines[stop]) < depth:
                return stop + 1
            stop += 1
        if stop > opening + 1:
            self.block(opening + 1, stop, depth)
        return stop + 1

    def literal_block(self, opening: i64, has_options: bool) -> i64:
        """It is indented below its opening, and a blank line ends it."""
        lines = self.lines
        start = opening + 1
        while start < len(lines) and (
            not lines[start].strip() or (has_options and is_option(lines[start]))
        ):
            start += 1
        if start == len(lines):
            return start
        outer = depth_of(lines[opening])
        margin = depth_of(lines[start])
        stop = index = start
        while index < len(lines):
            if lines[index].strip():
                depth = depth_of(lines[index])
                if depth <= outer:
                    if index == stop:
                        return index
                    break
                margin = min(margin, depth)
                stop = index + 1
            index += 1
        self.block(start, stop, margin)
        return index

    def block(self, start: i64, stop: i64, margin: i64) -> None:
        code = [
            dedented(line, margin) if line.strip() else ""
            for line in self.lines[start:stop]
        ]
        new = self.format(code, margin, False)
        if new is not None:
            self.replace(start, stop, [" " * margin + line for line in new])

    def format(
        self, code: list[str], margin: i64, is_doctest: bool
    ) -> list[str] | None:
        options = self.options
        room = options.docstring_code_line_length
        if room is None:
            room = max(options.line_length - self.shift - margin, 1)
        source = "\n".join([*code, ""] if code[-1] else code).encode()
        result = self.format_code(
            source, options_for_example(options, self.quote, room), is_doctest
        )
        if result is None:
            return None
        text = result.decode()
        if self.quote * 3 in text and not can_enclose(result, self.quote.encode() * 3):
            return None  # it would end the docstring
        return text.split("\n")[:-1]

    def replace(self, start: i64, stop: i64, new: list[str]) -> None:
        self.result += self.lines[self.copied : start]
        # Where the last line vanishes, the closing quotes keep a line of their own.
        self.result += new if len(new) or stop < len(self.lines) else [""]
        self.copied = stop


def is_option(line: str) -> bool:
    """Such as `:linenos:`."""
    word = line.split()[0]
    return word.startswith(":") and word.count(":") > 1
