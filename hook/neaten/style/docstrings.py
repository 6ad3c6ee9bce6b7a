"""The whitespace of docstrings."""

import re

from mypy_extensions import i64

from neaten.style.strings import split_string


def has_continued_line(string: bytes) -> bool:
    """The indentation after such a line is part of the value, so it must stay."""
    return b"\\" in string and re.search(r"\\\s*\n", string.decode()) is not None


def reindent(body: str, indent: str) -> str:
    """Give the least indented line `indent`, and strip the ends of lines.

    Trailing spaces and tab stops matter to a doctest, so it keeps them.
    """
    is_doctest = ">>>" in body
    lines = body.split("\n")
    if "\t" in body:
        if is_doctest:
            return body
        lines = [expand_leading_tabs(line) for line in lines]
    margin: i64 = len(body) * 8
    has_text = False
    for index in range(1, len(lines)):
        text_size: i64 = len(lines[index].lstrip())
        if text_size:
            has_text = True
            margin = min(margin, len(lines[index]) - text_size)
    lines[0] = lines[0].lstrip() if is_doctest else lines[0].strip()
    if not has_text:
        return lines[0]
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
    if not raw_body:
        return prefix + quote[:1] * 6
    original = raw_body.decode()
    body = reindent(original, indent) if "\n" in original else original.strip()
    mark = chr(quote[0])
    ends_in_escape = body.endswith("\\") and (len(body) - len(body.rstrip("\\"))) % 2 == 1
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
