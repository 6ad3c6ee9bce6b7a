"""Edits as changes to whole lines, from which a patch is made."""

from typing import Final, final

from mypy_extensions import i64

from neaten.text.characters import LF
from neaten.text.edits import Cause, Edit, apply_edits
from neaten.text.positions import start_of_line
from neaten.text.searching import find_byte

CONTEXT: Final[i64] = 3
MARK: Final = b"\0"  # stands on both sides of a changed span, if asked for


@final
class Hunk:
    """Its lines are as a patch has them: behind a space, a minus or a plus."""

    def __init__(self, old_start: i64, new_start: i64, cause: Cause) -> None:
        self.old_start = old_start
        self.new_start = new_start
        self.old_count: i64 = 0
        self.new_count: i64 = 0
        self.cause = cause
        self.lines: list[bytes] = []
        # As in git, a run of changed lines shows all the old and then all the new.
        self.added: list[bytes] = []

    def replace(self, old: list[bytes], new: list[bytes]) -> None:
        for line in old:
            self.lines.append(b"-" + line)
        for line in new:
            self.added.append(b"+" + line)
        self.old_count += len(old)
        self.new_count += len(new)

    def keep(self, lines: list[bytes]) -> None:
        """End the run of changed lines."""
        self.lines.extend(self.added)
        self.added.clear()
        for line in lines:
            self.lines.append(b" " + line)
        self.old_count += len(lines)
        self.new_count += len(lines)


def split_lines(text: bytes) -> list[bytes]:
    """At LF alone, as git does."""
    lines: list[bytes] = []
    add_lines(text, 0, len(text), lines)
    return lines


def add_lines(text: bytes, start: i64, end: i64, lines: list[bytes]) -> None:
    while start < end:
        stop: i64 = min(find_byte(text, LF, start, end) + 1, end)
        lines.append(text[start:stop])
        start = stop


def marking(edit: Edit, text: bytes) -> Edit:
    """An edit of the same span, to `text` with marks around each of its lines."""
    parts = [MARK + part + MARK if part else part for part in text.split(b"\n")]
    return Edit(edit.start, edit.end, b"\n".join(parts), edit.cause)


@final
class HunkBuilder:
    def __init__(self, text: bytes, with_marks: bool) -> None:
        self.text = text
        self.with_marks = with_marks
        self.hunks: list[Hunk] = []
        self.kept: list[bytes] = []  # the unchanged lines since the last change
        self.old_line: i64 = 1  # of the first of those
        self.new_line: i64 = 1

    def build(self, edits: list[Edit]) -> list[Hunk]:
        text = self.text
        size: i64 = len(text)
        position: i64 = 0
        index = 0
        while index < len(edits):
            start = end = start_of_line(text, edits[index].start)
            group: list[Edit] = []
            while index < len(edits) and (edits[index].start <= end or not group):
                edit = edits[index]
                if edit.end >= end:
                    end = min(find_byte(text, LF, edit.end, size) + 1, size)
                group.append(
                    Edit(edit.start - start, edit.end - start, edit.text, edit.cause)
                )
                index += 1
            self.keep(position, start)
            self.add_group(text[start:end], group)
            position = end
        if self.hunks:
            add_lines(text, position, self.lines_on(position), self.kept)
            self.hunks[-1].keep(self.kept[:CONTEXT])
        return self.hunks

    def lines_on(self, position: i64) -> i64:
        """Where the context that starts at `position` ends, with a line to spare."""
        size: i64 = len(self.text)
        for _ in range(CONTEXT + 1):
            position = min(find_byte(self.text, LF, position, size) + 1, size)
        return position

    def keep(self, start: i64, end: i64) -> None:
        """Of a long unchanged stretch, only the lines at its ends are needed."""
        text = self.text
        head = tail = min(self.lines_on(start), end)
        if head < end:
            tail = end
            for _ in range(CONTEXT):
                tail = max(start_of_line(text, tail - 1), head)
            skipped: i64 = text.count(b"\n", head, tail)
            self.old_line += skipped
            self.new_line += skipped
        add_lines(text, start, head, self.kept)
        add_lines(text, tail, end, self.kept)

    def add_group(self, text: bytes, edits: list[Edit]) -> None:
        """Lines that the edits leave as they were, at either end, are context."""
        old = shown_old = split_lines(text)
        new = shown_new = split_lines(apply_edits(text, edits))
        if self.with_marks:
            before = [marking(edit, text[edit.start : edit.end]) for edit in edits]
            after = [marking(edit, edit.text) for edit in edits]
            shown_old = split_lines(apply_edits(text, before))
            shown_new = split_lines(apply_edits(text, after))
        shared = min(len(old), len(new))
        tail = 0
        while tail < shared and old[-1 - tail] == new[-1 - tail]:
            tail += 1
        begin = 0
        for index in range(shared - tail):
            if old[index] == new[index] and (index == begin or len(old) == len(new)):
                self.change(
                    shown_old[begin:index], shown_new[begin:index], edits[0].cause
                )
                self.kept.append(old[index])
                begin = index + 1
        if begin or tail:
            shown_old = shown_old[begin : len(old) - tail]
            shown_new = shown_new[begin : len(new) - tail]
        self.change(shown_old, shown_new, edits[0].cause)
        for index in range(len(old) - tail, len(old)):
            self.kept.append(old[index])

    def change(self, old: list[bytes], new: list[bytes], cause: Cause) -> None:
        if not old and not new:
            return
        kept = self.kept
        self.old_line += len(kept)
        self.new_line += len(kept)
        if not self.hunks or len(kept) > 2 * CONTEXT:
            if self.hunks:
                self.hunks[-1].keep(kept[:CONTEXT])
            kept = kept[-CONTEXT:]
            self.hunks.append(
                Hunk(self.old_line - len(kept), self.new_line - len(kept), cause)
            )
        hunk = self.hunks[-1]
        if kept:
            hunk.keep(kept)
        hunk.replace(old, new)
        self.old_line += len(old)
        self.new_line += len(new)
        self.kept.clear()
