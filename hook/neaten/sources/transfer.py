"""Carrying the staged text's fixes over to a work tree that has other edits."""

from difflib import SequenceMatcher

from neaten.codes import BLOCKWISE, STYLE
from neaten.engine.formatter import Formatter
from neaten.engine.line_endings import first_ending, with_lf
from neaten.style.edits import Edit
from neaten.syntax.errors import SourceError
from neaten.syntax.positions import LineTable


def transfer(
    staged: bytes, edits: list[Edit], work: bytes, formatter: Formatter | None
) -> list[Edit]:
    """The edits for `work`, of each cause that touches no line with an unstaged edit.

    With a formatter, `work` is Python, and must go on meaning what it does.
    """
    old = LineTable(staged)
    new = LineTable(work)
    places = _matching_lines(staged.splitlines(), work.splitlines())
    ending = first_ending(work)
    moved = []
    blocked = set()
    for edit in edits:
        span = _moved_span(edit, old, new, places)
        if span is None:
            blocked.add(edit.cause)
        else:
            text = with_lf(edit.text).replace(b"\n", ending)
            moved.append(Edit(*span, text, edit.cause))
    moved = [edit for edit in moved if edit.cause not in blocked]
    if formatter is None:
        return moved
    # An unstaged line in a block may still depend on the block's old indentation.
    level = [edit for edit in moved if edit.cause.code not in BLOCKWISE]
    try:
        formatter.parse(with_lf(work))
    except SourceError:
        return level  # half-written code has no meaning to keep
    for candidate in (moved, level):
        layout = [edit for edit in candidate if edit.cause.code in STYLE]
        if formatter.keeps_meaning(work, layout):
            return candidate
    return []


def _matching_lines(old: list[bytes], new: list[bytes]) -> dict[int, int]:
    """From each unchanged line's number to its number in the new text."""
    head = tail = 0
    shared = min(len(old), len(new))
    while head < shared and old[head] == new[head]:
        head += 1
    while tail < shared - head and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    old_end, new_end = len(old) - tail, len(new) - tail
    matcher = SequenceMatcher(None, old[head:old_end], new[head:new_end])
    blocks = [(0, 0, head), (old_end, new_end, tail)]
    for a, b, size in matcher.get_matching_blocks():
        blocks.append((a + head, b + head, size))
    return {a + step + 1: b + step + 1 for a, b, size in blocks for step in range(size)}


def _moved_span(
    edit: Edit, old: LineTable, new: LineTable, places: dict[int, int]
) -> tuple[int, int] | None:
    first = old.line_of(edit.start)
    last = old.line_of(edit.end)
    start = edit.start - old.start_of(first)
    end = edit.end - old.start_of(last)
    is_whole_lines = not start and not end and edit.text[-1:] in (b"", b"\n", b"\r")
    if not is_whole_lines:
        touched = range(first, last + 1)
    elif first < last:
        touched = range(first, last)
    else:  # new blank lines hang on the line after them, or else on the one before
        anchor = first if first in places else first - 1
        touched = range(anchor, anchor + 1)
    shifts = {places[line] - line if line in places else None for line in touched}
    shift = shifts.pop()
    if shifts or shift is None:
        return None
    span = new.start_of(first + shift) + start, new.start_of(last + shift) + end
    if edit.cause.code == "line-ending":  # git may be converting the work tree's
        adds_last = span[0] == len(new.text) and not new.text.endswith((b"\n", b"\r"))
        return span if adds_last else None
    if is_whole_lines and _gap(old, first) != _gap(new, first + shift):
        return None
    return span


def _gap(lines: LineTable, line: int) -> tuple[int, bool]:
    """How many blank lines stand here, and do they follow a comment or a decorator?"""

    def stripped(number: int) -> bytes:
        return lines.text[lines.start_of(number) : lines.start_of(number + 1)].strip()

    above = below = line
    while above > 1 and not stripped(above - 1):
        above -= 1
    while lines.start_of(below) < len(lines.text) and not stripped(below):
        below += 1
    is_attached = below == above > 1 and stripped(above - 1).startswith((b"#", b"@"))
    return below - above, is_attached
