"""The whitespace of docstrings."""

from librt.strings import isspace
from mypy_extensions import i64

from neaten.style.strings import split_string
from neaten.syntax.columns import NONE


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
    margin, is_even = measure_margin(body, len(indent))
    if is_even and margin == len(indent) and "\t" not in indent:
        return body
    is_doctest = ">>>" in body
    lines = body.split("\n")
    lines[0] = lines[0].lstrip() if is_doctest else lines[0].strip()
    if margin == NONE:
        return lines[0]
    for index in range(1, len(lines)):
        line = lines[index][margin:]
        if not is_doctest:
            line = line.rstrip()
        lines[index] = indent + line if line or index == len(lines) - 1 else line
    return "\n".join(lines)


def measure_margin(body: str, indent: i64) -> tuple[i64, bool]:
    """The least indent of the text after the first line, or NONE if there is none.

    Also whether no whitespace stands anywhere else at either end of a line.
    """
    size: i64 = len(body)
    margin = NONE
    is_even = True
    start: i64 = 0
    while start <= size:
        end: i64 = body.find("\n", start)
        if end < 0:
            end = size
        text = start
        while text < end and isspace(ord(body[text])):
            is_even = is_even and start > 0 and ord(body[text]) == ord(" ")
            text += 1
        if text == end:
            is_even = is_even and (
                end - start == indent if end == size else start == end
            )
        else:
            is_even = is_even and not isspace(ord(body[end - 1]))
            if start and (margin == NONE or text - start < margin):
                margin = text - start
        start = end + 1
    return margin, is_even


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
    ends_in_escape = (
        body.endswith("\\") and (len(body) - len(body.rstrip("\\"))) % 2 == 1
    )
    if body.startswith(mark):
        body = " " + body
    if not body or body.endswith(mark) or ends_in_escape:
        body += " "
    if len(quote) == 3 and not ends_in_escape and not original.endswith("\n"):
        if quotes_overflow(body, line_length) and len(indent) + 3 <= line_length:
            body += "\n" + indent
    return string if body is original else prefix + quote + body.encode() + quote


def quotes_overflow(body: str, line_length: i64) -> bool:
    """Would the closing quotes make the last of several lines too long?"""
    if len(body) - body.rfind("\n") + 2 <= line_length or body.endswith("\n"):
        return False
    lines = body.splitlines()
    return len(lines) > 1 and len(lines[-1]) + 3 > line_length
