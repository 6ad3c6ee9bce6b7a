"""Escapes in strings."""

import re

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import insert, replace
from neaten.lint.file import File
from neaten.lint.options import ALWAYS
from neaten.lint.registry import rule
from neaten.syntax.view import Bytes, FString, Span, String
from neaten.text.characters import is_name_byte

BYTES_ESCAPES = b"\n\\'\"abfnrtv01234567x"
TEXT_ESCAPES = BYTES_ESCAPES + b"NuU"
# In an f-string, a backslash may be the last of the text before a field.
ESCAPE = rb"(?s)\\(?:.[\x80-\xbf]*|$)"
UNUSUAL_ESCAPE = rb"\\[^%b]" % re.escape(BYTES_ESCAPES)


@rule("invalid-escape", "W605", fix=ALWAYS)
def invalid_escape(file: File) -> None:
    r"""A backslash starts no escape sequence, which Python warns of.

    The fix keeps the string's value.

    Flagged:
        pattern = "\d+\w"
        line = "\d\n"
    Fixed:
        pattern = r"\d+\w"
        line = "\\d\n"
    Fine:
        pattern = r"\d+", "\\d"
    """
    for string in file.strings_with(b"\\"):
        assert isinstance(string, String | Bytes | FString)
        if "r" not in string.prefix.lower() and re.search(
            UNUSUAL_ESCAPE, file.source[string.start : string.end]
        ):
            _check_escapes(file, string)


def _check_escapes(file: File, string: String | Bytes | FString) -> None:
    source = file.source
    valid = BYTES_ESCAPES if isinstance(string, Bytes) else TEXT_ESCAPES
    texts = string.text_spans if isinstance(string, FString) else [string]
    escapes = [
        found
        for text in texts
        for found in re.compile(ESCAPE).finditer(source, text.start, text.end)
    ]
    invalid = [found for found in escapes if source[found.start() + 1] not in valid]
    # A raw string reads best, if it means the same and `r` joins no word before it.
    may_be_raw = (
        len(invalid) == len(escapes)
        and not isinstance(string, FString)
        and not is_name_byte(source[string.start - 1])
    )
    for found in invalid:
        fix: Fix | None = insert(found.start(), "\\")
        if file.tree.is_in_field(string.index):
            fix = None  # a field's source can be part of the value
        elif may_be_raw:
            fix = replace(
                Span(string.start, string.start + (string.prefix.lower() == "u")), "r"
            )
        escape = Span(found.start(), max(found.end(), found.start() + 2))
        file.report(escape, f"'{file.text(escape)}' is not an escape sequence", fix)
