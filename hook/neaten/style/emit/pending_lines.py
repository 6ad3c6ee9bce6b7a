"""Lines that wait for the code below them before they are printed."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from neaten.style.spelling.comments import Comment


@final
@mypyc_attr(acyclic=True)
class PendingLine:
    """A comment or a verbatim line, waiting to learn its blank lines."""

    def __init__(
        self, start: i64, end: i64, indent: bytes, comment: Comment | None
    ) -> None:
        self.start = start
        self.end = end  # of the verbatim text; `start` if there is none
        self.indent = indent
        self.comment = comment
        self.blank_lines: i64 = 0
        self.has_form_feed = False
        self.depth: i64 = 0


def keep_declaration_inert(pending: list[PendingLine], source: bytes) -> None:
    """Python reads an encoding only from the first two lines: move none up there."""
    line: i64 = 0
    for entry in pending[:2]:
        line += entry.blank_lines + 1
        if line > 2 or entry.comment is None:
            continue
        if declares_encoding(source[entry.start : entry.comment.end]):
            if source[: entry.start].count(b"\n") >= 2:
                pending[0].blank_lines += 3 - line
                return


def declares_encoding(line: bytes) -> bool:
    """One other than the default."""
    if b"coding" not in line:
        return False
    from tokenize import detect_encoding

    try:
        return detect_encoding(iter([line]).__next__)[0] != "utf-8"
    except SyntaxError:
        return True
