"""Carrying the staged text's fixes over to a work tree that has other edits."""

from collections.abc import Callable
from difflib import SequenceMatcher

from neaten.codes import BLOCKWISE
from neaten.engine.changed import LineRanges
from neaten.engine.line_endings import first_ending, with_lf
from neaten.style.edits import Edit, apply_edits
from neaten.syntax.errors import SourceError
from neaten.syntax.positions import LineTable

# The edits that format a text, or only some of its lines. Raises SourceError.
Fixer = Callable[[bytes, LineRanges | None], list[Edit]]


def transfer(
    staged: bytes, edits: list[Edit], lines: LineRanges | None, work: bytes, fix: Fixer
) -> list[Edit]:
    """The edits for `work`, of each cause that touches no line with an unstaged edit.

    Each is one that `work` needs too, and together they leave it meaning the same.
    """
    places = _matching_lines(staged.splitlines(), work.splitlines())
    old, new = LineTable(staged), LineTable(work)
    ending = first_ending(work)
    moved = []
    blocked = set()
    for edit in edits:
        if span := _moved_span(edit, old, new, places):
            text = with_lf(edit.text).replace(b"\n", ending)
            moved.append(Edit(*span, text, edit.cause))
        else:
            blocked.add(edit.cause)
    try:
        all_fixes = fix(work, None)
    except SourceError:  # half-written code has no meaning to keep
        return _level([edit for edit in moved if edit.cause not in blocked])
    fixes = all_fixes if lines is None else fix(work, _moved_lines(lines, places))
    needed = set(map(_effect, fixes))
    blocked.update(edit.cause for edit in moved if _effect(edit) not in needed)
    moved = [edit for edit in moved if edit.cause not in blocked]
    formatted = apply_edits(work, all_fixes)
    for candidate in (moved, _level(moved)):
        if candidate and _formatted(apply_edits(work, candidate), fix) == formatted:
            return candidate
    return []


def _level(edits: list[Edit]) -> list[Edit]:
    """An unstaged line in a block may still depend on the block's old indentation."""
    return [edit for edit in edits if edit.cause.code not in BLOCKWISE]


def _effect(edit: Edit) -> tuple[int, int, bytes]:
    return edit.start, edit.end, with_lf(edit.text)


def _formatted(text: bytes, fix: Fixer) -> bytes | None:
    try:
        return apply_edits(text, fix(text, None))
    except SourceError:
        return None


def _moved_lines(lines: LineRanges, places: dict[int, int]) -> LineRanges:
    """A deletion, `(n, n - 1)`, goes with line n."""
    return tuple(
        (places[line], places[line] - (last < first))
        for first, last in lines
        for line in range(first, max(first, last) + 1)
        if line in places
    )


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


def _gap(lines: LineTable, line: int) -> int:
    """How many blank lines stand together here."""

    def is_blank(number: int) -> bool:
        return lines.text[lines.start_of(number) : lines.start_of(number + 1)].isspace()

    above = below = line
    while above > 1 and is_blank(above - 1):
        above -= 1
    while is_blank(below):
        below += 1
    return below - above
