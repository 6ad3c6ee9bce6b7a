"""The patch that `--diff` prints."""

import os

from neaten.report.terminal import (
    BOLD,
    CYAN,
    GREEN,
    RED,
    REVERSE,
    paint,
    printable,
    source_line,
    visible,
)
from neaten.sources.documents import Document
from neaten.text.edits import Edit
from neaten.text.hunks import MARK, Hunk, HunkBuilder
from neaten.text.positions import LineTable

NO_NEWLINE = b"\n\\ No newline at end of file\n"


def patch_bytes(
    path: str, document: Document, edits: list[Edit], in_subfolder: bool
) -> bytes:
    """In the file's own bytes, for `git apply`."""
    lines = LineTable(document.text)
    old, new = _quoted("a/" + path), _quoted("b/" + path)
    parts = [b"--- %b\n+++ %b\n" % (old, new)]
    if in_subfolder:  # git would guess where the path starts, and can hit another file
        parts.insert(0, b"diff --git %b %b\n" % (old.rstrip(b"\t"), new.rstrip(b"\t")))
    hunks = HunkBuilder(document.raw, False).build(document.raw_edits(edits))
    for last in hunks[-1:]:  # no other can reach the end of the file
        last.lines = [
            line if line.endswith(b"\n") else line + NO_NEWLINE for line in last.lines
        ]
    for hunk in hunks:
        parts.append(_header(path, hunk, lines).encode() + b"\n")
        parts += hunk.lines
    return b"".join(parts)


def patch_for_people(
    path: str, document: Document, edits: list[Edit], color: bool
) -> bytes:
    """For a terminal: control characters escaped, and changed spans set off."""
    lines = LineTable(document.text)
    parts = [
        paint(printable(f"{side}/{path}"), BOLD, color) for side in ("--- a", "+++ b")
    ]
    shows_cr = any(edit.cause.code == "line-ending" for edit in edits)
    for hunk in HunkBuilder(document.text, color).build(edits):
        parts.append(paint(_header(path, hunk, lines), CYAN, color))
        for line in hunk.lines:
            text = line.removesuffix(b"\n")
            parts.append(
                _painted(text if shows_cr else text.removesuffix(b"\r"), color)
            )
            if not line.endswith(b"\n"):
                parts.append(NO_NEWLINE.decode().strip())
    return "".join(part + "\n" for part in parts).encode()


def _painted(line: bytes, color: bool) -> str:
    """Marks enclose what changed, so that is every second span."""
    style = {b"-": RED, b"+": GREEN}.get(line[:1])
    parts = []
    for index, span in enumerate(line.decode().split(MARK.decode())):
        if style is None:
            parts.append(source_line(span))
        elif index % 2:
            parts.append(paint(visible(span), f"{style};{REVERSE}", color))
        else:
            parts.append(paint(source_line(span), style, color))
    return "".join(parts)


def _header(path: str, hunk: Hunk, lines: LineTable) -> str:
    line, column = lines.locate(hunk.cause.start)
    old = f"{hunk.old_start - (not hunk.old_count)},{hunk.old_count}"
    new = f"{hunk.new_start - (not hunk.new_count)},{hunk.new_count}"
    reason = printable(f"{path}:{line}:{column}: {hunk.cause.code}")
    return f"@@ -{old} +{new} @@ {reason}"


def _quoted(path: str) -> bytes:
    """As git writes a name: quoted if need be, and with a tab after any space."""
    raw = os.fsencode(path)
    if path.isprintable() and '"' not in path and "\\" not in path:
        return raw + b"\t" if " " in path else raw
    plain = set(range(32, 127)) - set(b'"\\')
    return b'"%b"' % b"".join(
        bytes([byte]) if byte in plain else b"\\%03o" % byte for byte in raw
    )
