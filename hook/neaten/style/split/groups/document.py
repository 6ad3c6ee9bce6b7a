"""One statement as a row of elements: text, chances to break, and frames around them.

A frame is flat or expanded, and the breaks directly inside it are taken only when
it is expanded. A group is a frame that decides this for itself, by whether it fits.
"""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.line.lines import TOO_LONG
from neaten.style.spelling.comments import Comment
from neaten.syntax.packing import high_of, low_of, pack_entry
from neaten.text.characters import SPACE
from neaten.text.columns import NONE, Stack, column, grown
from neaten.text.edits import Edit

# The kinds of element, and what each holds as its `low` and `high`.
TEXT: Final[i64] = 0  # a span of the source
OPEN: Final[i64] = 1  # the frame that it depends on; the token after its `(`, or 0
CLOSE: Final[i64] = 2  # its frame; the one around that
BREAK: Final[i64] = 3  # another frame that has to be expanded too
LAST_COMMA: Final[i64] = 4  # text of an expanded frame; its span, if the source has it
ADDED: Final[i64] = 5  # a character that the source lacks
HARD_BREAK: Final[i64] = 6
WHEN: Final[i64] = 7  # a frame; where to go on if that is not in the wanted state
COMMENT: Final[i64] = 8  # its index; it is printed where it stands
LATE_COMMENT: Final[i64] = 9  # its index; 1 for a line of its own. It waits for a break
AFTER_COMMENT: Final[i64] = 10  # a break, if a late comment is waiting

# A text's detail packs these flags, its width, and the width of its last line.
SPACED: Final[i64] = 1  # a space precedes it, unless it starts a line
EDITED: Final[i64] = 2
MULTILINE: Final[i64] = 4

# A frame's detail is these flags, with SPACED for its `(`, under the reason to split.
GROUP: Final[i64] = 2
FORCED: Final[i64] = 4  # it holds a comment, a magic trailing comma or a line break
INDENTS: Final[i64] = 8  # expanded, its content is indented between two breaks
ENCLOSES: Final[i64] = 16  # expanded, it is in parentheses
FREEZES: Final[i64] = 32  # nothing in it is ever expanded
YIELDING: Final[i64] = (
    64  # it counts as expanded while the frame it depends on is measured
)
DEPENDENT: Final[i64] = 128  # it is a group only if the frame it depends on is expanded
BEST_FIT: Final[i64] = 256  # it is expanded only if that makes every line fit
CHOICE: Final[i64] = 512  # it takes the first of several variants that fits
CHOICE_OF_LINES: Final[i64] = 1024  # judging each variant by all of its lines
TARGET: Final[i64] = 2048  # the variant of the frame that it depends on decides
VALUE: Final[i64] = 4096  # likewise
HANGS: Final[i64] = 8192  # it indents, but has no break at its end
REASON_SHIFT: Final[i64] = 16
BRACKETS: Final[i64] = GROUP | INDENTS
OPTIONAL_PARENTHESES: Final[i64] = GROUP | INDENTS | ENCLOSES

# A variant of a choice is some of these. UNSPLIT keeps every variant above zero.
UNSPLIT: Final[i64] = 1
SPLIT_TARGET: Final[i64] = 2
SPLIT_VALUE: Final[i64] = 4
ENCLOSE_VALUE: Final[i64] = 8
AS_WRITTEN: Final[i64] = 16  # strings are not joined, and their fields may split
VARIANT_BITS: Final[i64] = 5
VARIANT: Final[i64] = (1 << VARIANT_BITS) - 1

# A frame's state, while it is measured or printed: its variant, these, and its indent.
EXPANDED: Final[i64] = 32
FROZEN: Final[i64] = 64
ALL_LINES: Final[i64] = 128  # measuring goes on past its breaks
OVERFLOWS: Final[i64] = 256  # and takes text of any width
INDENTED: Final[i64] = 512
ENCLOSED: Final[i64] = 1024
INDENT_SHIFT: Final[i64] = 11
INHERITED: Final[i64] = ~(VARIANT | INDENTED | ENCLOSED)

ROOT: Final[i64] = 0  # the statement's own frame, which is always expanded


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
        self.frame: i64 = ROOT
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
        self.add(OPEN, ROOT, 0, TOO_LONG << REASON_SHIFT)
        self.states[ROOT] = EXPANDED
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
                pack_entry(TEXT, self.run_start, self.run_end),
                pack_entry(self.run_space, self.run_end - self.run_start, 0),
            )
            self.run_end = NONE

    def add_character(self, character: i64, space: i64) -> None:
        self.add(ADDED, character, 0, pack_entry(space, 1, 0))

    def add_break(self) -> None:
        self.add(BREAK, ROOT, 0, 0)

    # Frames.

    def depth(self) -> i64:
        return self.outer.count

    def open(self, flags: i64, depends_on: i64 = ROOT, parenthesis: i64 = NONE) -> i64:
        self.outer.push(pack_entry(0, self.frame, self.enclosure + 1))
        if flags & (INDENTS | VALUE):
            self.most_indents += 1
        detail = flags | TOO_LONG << REASON_SHIFT
        self.frame = self.add(OPEN, depends_on, parenthesis + 1, detail)
        return self.frame

    def close(self) -> None:
        frame = self.frame
        outer = self.outer.pop()
        self.frame = low_of(outer)
        self.enclosure = high_of(outer) - 1
        self.add(CLOSE, frame, self.frame, 0)
        detail = self.details[frame]
        if detail & (INDENTS | VALUE):
            self.most_indents -= 1
        if detail & FORCED and not detail & (YIELDING | BEST_FIT | CHOICE):
            self.force(detail >> REASON_SHIFT)

    def close_to(self, depth: i64) -> None:
        while self.outer.count > depth:
            self.close()

    def force(self, reason: i64) -> None:
        """The open groups cannot be flat."""
        self.forcings += 1
        detail = self.details[self.frame]
        if not detail & FORCED:
            flags = detail & ((1 << REASON_SHIFT) - 1)
            self.details[self.frame] = flags | FORCED | reason << REASON_SHIFT

    def begin_when(self, frame: i64, bit: i64, is_set: bool) -> i64:
        """What is added before `end_when` counts only if the frame's state is so."""
        return self.add(WHEN, frame, 0, bit << 1 | int(is_set))

    def end_when(self, when: i64) -> None:
        self.end_run()
        self.entries[when] = pack_entry(WHEN, low_of(self.entries[when]), self.count)

    # For measuring and printing alike.

    def after_when(self, when: i64) -> i64:
        entry = self.entries[when]
        detail = self.details[when]
        is_set = self.states[low_of(entry)] & (detail >> 1) != 0
        return when + 1 if is_set == (detail & 1 != 0) else high_of(entry)

    def flags_now(self, frame: i64) -> i64:
        """What the frame does, given the state of the one that it depends on."""
        flags = self.details[frame]
        if not flags & (YIELDING | DEPENDENT | TARGET | VALUE):
            return flags
        depends_on = low_of(self.entries[frame])
        state = self.states[depends_on]
        if flags & YIELDING:
            if depends_on != ROOT and state & EXPANDED:
                return flags & ~YIELDING
        elif flags & DEPENDENT:
            if not state & EXPANDED:
                return 0
        elif flags & TARGET:
            if state & SPLIT_TARGET:
                return GROUP | FORCED
        else:
            if state & AS_WRITTEN:
                flags &= ~FREEZES
            if state & ENCLOSE_VALUE:
                return flags | OPTIONAL_PARENTHESES | FORCED
            if state & SPLIT_VALUE:
                return flags | GROUP | FORCED
        return flags

    def enter(self, frame: i64, flags: i64, state: i64) -> i64:
        """Give the frame its state, once `state` says whether it is expanded."""
        if state & FROZEN:
            state &= ~EXPANDED
        elif state & EXPANDED and flags & INDENTS:
            state += 1 << INDENT_SHIFT | INDENTED
            if flags & ENCLOSES:
                state |= ENCLOSED
        if flags & FREEZES:
            state = state & ~EXPANDED | FROZEN
        self.states[frame] = state
        return state


def last_variant(variants: i64) -> i64:
    while variants > VARIANT:
        variants >>= VARIANT_BITS
    return variants


def in_order(variants: list[int]) -> i64:
    """The variants of a choice as one integer."""
    packed: i64 = 0
    for variant in reversed(variants):
        packed = packed << VARIANT_BITS | variant
    return packed
