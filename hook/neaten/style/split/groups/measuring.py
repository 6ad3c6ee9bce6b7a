"""Whether a frame fits, together with what follows it up to the next break."""

from mypy_extensions import i64

from neaten.style.split.groups import elements as el
from neaten.style.split.groups.document import Document
from neaten.syntax.packing import high_of, kind_of, low_of
from neaten.text.columns import NONE


class Measurer:
    """Knows where on its line the printed text ends."""

    def __init__(self, document: Document, line_length: i64, indent_width: i64) -> None:
        self.document = document
        self.line_length = line_length
        self.indent_width = indent_width
        self.margin: i64 = 0  # the columns before the statement
        self.column: i64 = 0
        self.is_line_empty = True
        self.is_comment_waiting = False
        # In `f(a)(b)(c)…`, measuring each call goes on through all the later ones. So
        # the outcome is kept, for the brackets in one frame up to the last one passed.
        self.known_frame: i64 = NONE
        self.known_until: i64 = 0
        self.known_outcome = False
        self.is_learning = False

    def indent_of(self, state: i64) -> i64:
        return self.margin + (state >> el.INDENT_SHIFT) * self.indent_width

    def fits(self, frame: i64, flags: i64, state: i64) -> bool:
        """Try the frame in `state`. Groups further on take their parents' states."""
        outcome = self.measure(frame, flags, state)
        if self.is_learning:
            self.is_learning = False
            self.known_outcome = outcome
        return outcome

    def is_known(self, parent: i64, element: i64) -> bool:
        """Has measuring gone on from the end of this yielding frame before?"""
        if parent == self.known_frame and element <= self.known_until:
            return True
        self.known_frame = parent
        self.known_until = element
        self.is_learning = True
        return False

    def measure(self, frame: i64, flags: i64, state: i64) -> bool:
        document = self.document
        entries = document.entries
        details = document.details
        limit = self.line_length
        column = self.column
        spacing: i64 = 0 if self.is_line_empty else el.SPACED  # a mask for spaces
        is_comment_waiting = self.is_comment_waiting
        state = document.enter(frame, flags, state)
        if state & el.INDENTED:
            if column + (flags & spacing) + 1 > limit:
                return False
            column = self.indent_of(state)
            spacing = 0
        element = frame + 1
        while element < document.count:
            entry = entries[element]
            detail = details[element]
            kind = kind_of(entry)
            element += 1
            if kind == el.TEXT or kind == el.ADDED or kind == el.COMMENT:
                column += (detail & spacing) + low_of(detail)
                spacing = el.SPACED
                if column > limit and not state & el.OVERFLOWS:
                    return False
                if detail & el.MULTILINE:
                    if not state & el.ALL_LINES:
                        return True
                    column = high_of(detail)
                    if column > limit and not state & el.OVERFLOWS:
                        return False
                continue
            if kind == el.OPEN:
                flags = document.flags_now(element - 1)
                if flags & (el.CHOICE | el.YIELDING | el.FORCED):
                    if is_refused(flags, detail, state):
                        return False
                    if flags & spacing and flags & el.YIELDING and column >= limit:
                        return False  # the space before a lambda's body counts
                    state = self.special_state(element - 1, flags, state & el.INHERITED)
                else:
                    state &= el.INHERITED
                if flags & el.BEST_FIT:  # its parentheses are a last resort
                    flags = 0
                state = document.enter(element - 1, flags, state)
                if not state & el.INDENTED:
                    continue
                if state & el.ENCLOSED and not state & el.OVERFLOWS:
                    if column + (flags & spacing) + 1 > limit:
                        return False
            elif kind == el.CLOSE:
                inner = state
                state = document.states[high_of(entry)]
                if not inner & el.INDENTED or details[low_of(entry)] & el.HANGS:
                    continue
                if not inner & el.ALL_LINES:
                    return True
                parent = high_of(entry)
                if inner & ~state & el.OVERFLOWS and parent < frame:
                    if not is_comment_waiting and self.is_known(parent, element):
                        return self.known_outcome
                column = self.indent_of(state)
                spacing = 0
                if inner & el.ENCLOSED:
                    column += 1
                    spacing = el.SPACED
                continue
            elif kind == el.BREAK:
                if not state & document.states[low_of(entry)] & el.EXPANDED:
                    continue
            elif kind == el.HARD_BREAK:
                if not state & el.EXPANDED:
                    return True
            else:
                if kind == el.WHEN:
                    element = document.after_when(element - 1)
                elif kind == el.LAST_COMMA and state & el.EXPANDED:
                    column += 1
                    if column > limit and not state & el.OVERFLOWS:
                        return False
                elif kind == el.LATE_COMMENT:
                    is_comment_waiting = True
                    column += detail
                    if detail and column > limit:
                        return False
                elif kind == el.AFTER_COMMENT and is_comment_waiting:
                    return False
                continue
            # The line ends here.
            if not state & el.ALL_LINES:
                return True
            column = self.indent_of(state)
            spacing = 0
        return True

    def special_state(self, frame: i64, flags: i64, state: i64) -> i64:
        """The state that a choice, a yielding frame or a forced one is measured in."""
        if flags & el.CHOICE:
            variants: i64 = self.document.variants[frame]
            if state & el.EXPANDED:
                return state | el.last_variant(variants)
            return choice_state(flags, state) | variants & el.VARIANT
        if flags & el.YIELDING and not state & el.EXPANDED:
            return state | el.EXPANDED | el.ALL_LINES | el.OVERFLOWS
        return state | el.EXPANDED if flags & el.GROUP and flags & el.FORCED else state


def is_refused(flags: i64, written: i64, state: i64) -> bool:
    """A forced frame that has stopped yielding keeps its parent from being flat."""
    has_stopped = written & ~flags & el.YIELDING != 0
    return has_stopped and flags & el.FORCED != 0 and not state & el.EXPANDED


def choice_state(flags: i64, state: i64) -> i64:
    state &= ~(el.EXPANDED | el.ALL_LINES | el.OVERFLOWS)
    return state | el.ALL_LINES if flags & el.CHOICE_OF_LINES else state
