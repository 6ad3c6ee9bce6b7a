"""Carrying the staged text's fixes over to a work tree that has other edits."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

from neaten.codes import BLOCKWISE, STYLE
from neaten.style.options import LineRanges
from neaten.text.edits import Edit, apply_edits
from neaten.text.errors import SourceError
from neaten.text.line_endings import first_ending, with_lf
from neaten.text.line_matching import matching_lines
from neaten.text.positions import LineTable

PROTECTS = rb"\"\"\"|'''|# ?(?:fmt|yapf):"
# The edits that format a text, or only some of its lines. Raises SourceError.
Fixer = Callable[[bytes, LineRanges | None], list[Edit]]


def transfer(
    staged: bytes, edits: list[Edit], lines: LineRanges | None, work: bytes, fix: Fixer
) -> list[Edit]:
    """The edits for `work`, of each cause that touches no line with an unstaged edit.

    Each is one that `work` needs too, and together they leave it meaning the same.
    """
    places = matching_lines(staged.splitlines(), work.splitlines())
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
    moved = [edit for edit in moved if edit.cause not in blocked]
    unstaged = set(range(1, new.line_count() + 1)).difference(places.values())
    try:
        all_fixes = fix(work, None)
    except SourceError:
        return _for_half_written(moved, new, unstaged)
    fixes = all_fixes
    if lines is not None:
        changed = {
            places.get(n) for first, last in lines for n in range(first, last + 1)
        }
        changed.update(new.line_of(edit.start) for edit in moved)
        fixes = fix(work, tuple((line, line) for line in changed if line))
    needed = set(map(_effect, fixes))
    moved = _all_or_none(moved, lambda edit: _effect(edit) in needed)
    formatted = apply_edits(work, all_fixes)
    for candidate in _ever_fewer(moved, new, unstaged):
        if candidate and _formatted(apply_edits(work, candidate), fix) == formatted:
            return candidate
    return []


def _all_or_none(edits: list[Edit], is_fine: Callable[[Edit], bool]) -> list[Edit]:
    dropped = {edit.cause for edit in edits if not is_fine(edit)}
    return [edit for edit in edits if edit.cause not in dropped]


def _keeps_indentation(edit: Edit) -> bool:
    return edit.cause.code not in BLOCKWISE


def _ever_fewer(
    edits: list[Edit], work: LineTable, unstaged: set[int]
) -> Iterator[list[Edit]]:
    """An unstaged line in a block may still depend on the block's old indentation."""
    yield edits
    tops = [match.start() for match in re.finditer(rb"(?m)^[^\s#]", work.text)]
    edited = {bisect_right(tops, work.start_of(line)) for line in unstaged}
    yield _all_or_none(
        edits,
        lambda edit: _keeps_indentation(edit)
        or bisect_right(tops, edit.start) not in edited,
    )
    yield _all_or_none(edits, _keeps_indentation)


def _for_half_written(
    edits: list[Edit], work: LineTable, unstaged: set[int]
) -> list[Edit]:
    """Nothing can be checked, so stop where a string or a directive may have begun.

    No lint fix is made: the unstaged code may use the import that it would remove.
    """
    marks = (match.start() for match in re.finditer(PROTECTS, work.text))
    end = next((at for at in marks if work.line_of(at) in unstaged), len(work.text))
    return _all_or_none(
        edits,
        lambda edit: edit.cause.code in STYLE
        and _keeps_indentation(edit)
        and edit.end <= end,
    )


def _effect(edit: Edit) -> tuple[int, int, bytes]:
    return edit.start, edit.end, with_lf(edit.text)


def _formatted(text: bytes, fix: Fixer) -> bytes | None:
    try:
        return apply_edits(text, fix(text, None))
    except SourceError:
        return None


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
