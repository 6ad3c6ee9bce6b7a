"""The whitespace of docstrings."""

from librt.strings import isspace
from mypy_extensions import i64

from neaten.style.spelling.strings import split_string
from neaten.syntax.literals import quote_size
from neaten.text.characters import BACKSLASH, DOUBLE_QUOTE, LF, SPACE, TAB
from neaten.text.columns import NONE
from neaten.text.searching import skip_spaces, skip_text


def is_tidy(text: bytes, start: i64, end: i64, indent: i64, line_length: i64) -> bool:
    """Does the docstring have the usual shape, which none of the steps below change?

    That is: triple double quotes, its least indent `indent` spaces, and no whitespace
    or escape to attend to.
    """
    is_raw = text[start] == ord("r")
    line = start + 4 if is_raw else start + 3
    stop = end - 3
    if not is_triple_quote(text, line - 3) or line == stop:
        return False
    if text[line] == DOUBLE_QUOTE or text[stop - 1] in b'"\\':
        return False
    is_first = True
    margin = NONE
    while True:
        first = skip_spaces(text, line)
        line_end = end_of_plain_line(text, first, stop, is_raw)
        if line_end == NONE or (is_first and first > line):
            return False
        if first == line_end:
            if first - line != (indent if line_end == stop else 0):
                return False
        elif not (is_visible(text[first]) and is_visible(text[line_end - 1])):
            return False
        elif not is_first and (margin == NONE or first - line < margin):
            margin = first - line
        if line_end == stop:
            return is_first or (margin == indent and end - line <= line_length)
        is_first = False
        line = line_end + 1


def is_triple_quote(text: bytes, position: i64) -> bool:
    return text[position] == DOUBLE_QUOTE and quote_size(text, position) == 3


def is_visible(byte: i64) -> bool:
    return SPACE < byte < 128


def end_of_plain_line(text: bytes, position: i64, stop: i64, is_raw: bool) -> i64:
    """NONE if the line has a tab, or an escape that may be respelled."""
    while True:
        position = skip_text(text, position, DOUBLE_QUOTE)
        byte: i64 = text[position]
        if position >= stop or byte == LF:
            return min(position, stop)
        position += 1
        if byte < LF or (
            byte == BACKSLASH and not is_raw and text[position] in b"xuUN"
        ):
            return NONE


def has_continued_line(string: bytes) -> bool:
    """The indentation after such a line is part of the value, so it must stay."""
    if b"\\" not in string:
        return False
    text = string.decode()
    position: i64 = text.find("\\") + 1
    while position:
        while isspace(ord(text[position])):
            if ord(text[position]) == ord("\n"):
                return True
            position += 1
        position = text.find("\\", position) + 1
    return False


def reindent(body: str, indent: str) -> str:
    """Give the least indented line `indent`, and strip the ends of lines.

    Trailing spaces and tab stops matter to a doctest, so it keeps them.
    """
    if "\t" in body:
        if ">>>" in body:
            return body
        body = "\n".join([expand_leading_tabs(line) for line in body.split("\n")])
    is_doctest = ">>>" in body
    lines = body.split("\n")
    lines[0] = lines[0].lstrip() if is_doctest else lines[0].strip()
    margins = [len(line) - len(line.lstrip()) for line in lines[1:] if line.strip()]
    if not margins:
        return lines[0]
    margin = min(margins)
    for index in range(1, len(lines)):
        line = lines[index][margin:]
        if not is_doctest:
            line = line.rstrip()
        lines[index] = indent + line if line or index == len(lines) - 1 else line
    return "\n".join(lines)


def expand_leading_tabs(line: str) -> str:
    text = line.lstrip()
    return line[: len(line) - len(text)].expandtabs(4) + text if text else line


def tidy_docstring(string: bytes, indent: str, line_length: i64) -> bytes:
    prefix, quote, raw_body = split_string(string)
    if not len(raw_body):
        return prefix + quote[:1] * 6
    original = raw_body.decode()
    body = reindent(original, indent) if "\n" in original else original.strip()
    mark = '"' if quote[0] == ord('"') else "'"
    ends_in_escape = ends_in_backslash(body)
    if body.startswith(mark):
        body = " " + body
    if not body or body.endswith(mark) or ends_in_escape:
        body += " "
    if len(quote) == 3 and not ends_in_escape and not original.endswith("\n"):
        if quotes_overflow(body, line_length) and len(indent) + 3 <= line_length:
            body += "\n" + indent
    return prefix + quote + body.encode() + quote


def quotes_overflow(body: str, line_length: i64) -> bool:
    """Would the closing quotes make the last of several lines too long?"""
    if len(body) - body.rfind("\n") + 2 <= line_length or body.endswith("\n"):
        return False
    lines = body.splitlines()
    return len(lines) > 1 and len(lines[-1]) + 3 > line_length


# Ruff's style. It has no exception for doctests, counts a tab as up to eight columns,
# and never moves the closing quotes to a line of their own.


def align_docstring(string: bytes, indent: str, keeps_tabs: bool) -> bytes:
    """With `keeps_tabs`, a tab that indents beyond the margin stays a tab."""
    prefix, quote, raw_body = split_string(string)
    if not len(raw_body):
        return string
    first, _, rest = raw_body.decode().partition("\n")
    body = first.strip()
    if rest.strip():
        lines = without_margin(rest.split("\n"), keeps_tabs)
        lines = [indent + line if line else line for line in lines]
        body += "\n" + "\n".join(lines) + ("" if lines[-1] else indent)
    return prefix + quote + (guard_ends(body, quote) or " ").encode() + quote


def guard_ends(body: str, quote: bytes) -> str:
    """Put a space between the quotes and a quote or backslash that would touch them."""
    mark = chr(quote[0])
    if body.startswith(mark):
        body = " " + body
    if body.endswith(mark):
        return body if ends_in_backslash(body[:-1]) else body + " "
    return body + " " if ends_in_backslash(body) else body


def ends_in_backslash(text: str) -> bool:
    """One that no other backslash escapes."""
    return text.endswith("\\") and (len(text) - len(text.rstrip("\\"))) % 2 == 1


def indent_size(line: str) -> i64:
    size: i64 = 0
    while size < len(line) and isspace(ord(line[size])):
        size += 1
    return size


def columns_of(line: str, size: i64) -> i64:
    """How many its first `size` characters take."""
    columns: i64 = 0
    for index in range(size):
        columns = (columns | 7) + 1 if ord(line[index]) == TAB else columns + 1
    return columns


def depth_of(line: str) -> i64:
    """The columns of its indent; NONE if it is blank."""
    size = indent_size(line)
    return columns_of(line, size) if size < len(line) else NONE


def margin_of(lines: list[str]) -> str:
    """The least indent among the lines that are not blank."""
    margin = ""
    least = NONE
    for line in lines:
        depth = depth_of(line)
        if depth != NONE and (least == NONE or depth < least):
            margin = line[: indent_size(line)]
            least = depth
    return margin


def without_margin(lines: list[str], keeps_tabs: bool) -> list[str]:
    """Move the lines left until one of them starts at once, and strip their ends."""
    margin = margin_of(lines)
    width = columns_of(margin, len(margin))
    moved: list[str] = []
    for line in lines:
        size = indent_size(line)
        extra = line[len(margin) : size]
        if not (keeps_tabs and line.startswith(margin) and is_tabs_then_spaces(extra)):
            extra = " " * (columns_of(line, size) - width)
        moved.append((extra + line[size:]).rstrip())
    return moved


def is_tabs_then_spaces(indent: str) -> bool:
    return not indent.lstrip("\t").lstrip(" ")


def may_hold_example(docstring: bytes) -> bool:
    return (
        b">>> " in docstring
        or b"::" in docstring
        or b"```" in docstring
        or b"~~~" in docstring
    )
