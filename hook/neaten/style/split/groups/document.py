"""One statement as a row of elements, in columns that the next one reuses."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.line.lines import TOO_LONG
from neaten.style.spelling.comments import Comment
from neaten.style.split.groups import elements as el
from neaten.syntax.packing import high_of, low_of, pack_entry
from neaten.text.characters import SPACE
from neaten.text.columns import NONE, Stack, column, grown
from neaten.text.edits import Edit


@final
class Document:
    """A frame is known by the index of the element that opens it."""

    def __init__(self, source: bytes) -> None:
        self.source: Final = source
        self.count: i64 = 0
        self.entries = column(64)
        self.details = column(64)
        self.states = column(64)
        self.comments: Final[list[Comment]] = []
        self.edits: Final[dict[int, Edit]] = {}  # by the element that they respell
        self.variants: Final[dict[int, int]] = {}  # of each choice, the first lowest

        # While it is written.
        self.frame: i64 = el.ROOT
        # The frame whose parentheses let operators break: ROOT inside real brackets,
        # and NONE where there are neither.
        self.enclosure: i64 = NONE
        self.outer: Final = Stack()  # both of those, for each frame that is open
        self.most_indents: i64 = 0  # if all of them were expanded
        self.forcings: i64 = 0  # how often `force` was called
        # Tokens that are spaced as they should be become one element.
        self.run_start: i64 = 0
        self.run_end: i64 = NONE
        self.run_space: i64 = 0

    def reset(self) -> None:
        self.count = 0
        self.enclosure = NONE
        self.add(el.OPEN, el.ROOT, 0, TOO_LONG << el.REASON_SHIFT)
        self.states[el.ROOT] = el.EXPANDED
        if len(self.edits):
            self.edits.clear()

    def add(self, kind: i64, low: i64, high: i64, detail: i64) -> i64:
        self.end_run()
        return self.append(pack_entry(kind, low, high), detail)

    def append(self, entry: i64, detail: i64) -> i64:
        element = self.count
        if element == len(self.entries):
            self.grow()
        self.entries[element] = entry
        self.details[element] = detail
        self.count = element + 1
        return element

    def grow(self) -> None:
        self.entries = grown(self.entries)
        self.details = grown(self.details)
        self.states = grown(self.states)

    def add_plain(self, start: i64, end: i64, space: i64) -> None:
        """Add source text that stays as it is, and takes one column for each byte."""
        if start != self.run_end + space or (space and self.source[start - 1] != SPACE):
            self.end_run()
        if self.run_end == NONE:
            self.run_start = start
            self.run_space = space
        self.run_end = end

    def end_run(self) -> None:
        if self.run_end != NONE:
            self.append(
                pack_entry(el.TEXT, self.run_start, self.run_end),
                pack_entry(self.run_space, self.run_end - self.run_start, 0),
            )
            self.run_end = NONE

    def add_character(self, character: i64, space: i64) -> None:
        self.add(el.ADDED, character, 0, pack_entry(space, 1, 0))

    def add_break(self) -> None:
        self.add(el.BREAK, el.ROOT, 0, 0)

    # Frames.

    def depth(self) -> i64:
        return self.outer.count

    def open(
        self, flags: i64, depends_on: i64 = el.ROOT, parenthesis: i64 = NONE
    ) -> i64:
        self.outer.push(pack_entry(0, self.frame, self.enclosure + 1))
        if flags & (el.INDENTS | el.VALUE):
            self.most_indents += 1
        detail = flags | TOO_LONG << el.REASON_SHIFT
        self.frame = self.add(el.OPEN, depends_on, parenthesis + 1, detail)
        return self.frame

    def close(self) -> None:
        frame = self.frame
        outer = self.outer.pop()
        self.frame = low_of(outer)
        self.enclosure = high_of(outer) - 1
        self.add(el.CLOSE, frame, self.frame, 0)
        detail = self.details[frame]
        if detail & (el.INDENTS | el.VALUE):
            self.most_indents -= 1
        if detail & el.FORCED and not detail & (el.YIELDING | el.BEST_FIT | el.CHOICE):
            self.force(detail >> el.REASON_SHIFT)

    def close_to(self, depth: i64) -> None:
        while self.outer.count > depth:
            self.close()

    def force(self, reason: i64) -> None:
        """The open groups cannot be flat."""
        self.forcings += 1
        detail = self.details[self.frame]
        if not detail & el.FORCED:
            flags = detail & ((1 << el.REASON_SHIFT) - 1)
            self.details[self.frame] = flags | el.FORCED | reason << el.REASON_SHIFT

    def begin_when(self, frame: i64, bit: i64, is_set: bool) -> i64:
        """What is added before `end_when` counts only if the frame's state is so."""
        return self.add(el.WHEN, frame, 0, bit << 1 | int(is_set))

    def end_when(self, when: i64) -> None:
        self.end_run()
        self.entries[when] = pack_entry(el.WHEN, low_of(self.entries[when]), self.count)

    # For measuring and printing alike.

    def after_when(self, when: i64) -> i64:
        entry = self.entries[when]
        detail = self.details[when]
        is_set = self.states[low_of(entry)] & (detail >> 1) != 0
        return when + 1 if is_set == (detail & 1 != 0) else high_of(entry)

    def flags_now(self, frame: i64) -> i64:
        """What the frame does, given the state of the one that it depends on."""
        flags = self.details[frame]
        if not flags & (el.YIELDING | el.DEPENDENT | el.TARGET | el.VALUE):
            return flags
        depends_on = low_of(self.entries[frame])
        state = self.states[depends_on]
        if flags & el.YIELDING:
            if depends_on != el.ROOT and state & el.EXPANDED:
                return flags & ~el.YIELDING
        elif flags & el.DEPENDENT:
            if not state & el.EXPANDED:
                return 0
        elif flags & el.TARGET:
            if state & el.SPLIT_TARGET:
                return el.GROUP | el.FORCED
        else:
            if state & el.AS_WRITTEN:
                flags &= ~el.FREEZES
            if state & el.ENCLOSE_VALUE:
                return flags | el.OPTIONAL_PARENTHESES | el.FORCED
            if state & el.SPLIT_VALUE:
                return flags | el.GROUP | el.FORCED
        return flags

    def enter(self, frame: i64, flags: i64, state: i64) -> i64:
        """Give the frame its state, once `state` says whether it is expanded."""
        if state & el.FROZEN:
            state &= ~el.EXPANDED
        elif state & el.EXPANDED and flags & el.INDENTS:
            state += 1 << el.INDENT_SHIFT | el.INDENTED
            if flags & el.ENCLOSES:
                state |= el.ENCLOSED
        if flags & el.FREEZES:
            state = state & ~el.EXPANDED | el.FROZEN
        self.states[frame] = state
        return state
