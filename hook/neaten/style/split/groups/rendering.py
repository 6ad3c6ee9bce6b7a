"""Going through a document once: deciding each frame, and printing the result."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.emit.indentation import Indentation
from neaten.style.emit.printer import Printer
from neaten.style.line.lines import FOR_COMMENT
from neaten.style.split.groups import elements as el
from neaten.style.split.groups.document import Document
from neaten.style.split.groups.measuring import Measurer, choice_state
from neaten.syntax.packing import high_of, kind_of, low_of, pack_entry
from neaten.text.columns import NONE, Stack


@final
class Renderer(Measurer):
    def __init__(
        self,
        document: Document,
        printer: Printer,
        indentation: Indentation,
        line_length: i64,
    ) -> None:
        super().__init__(document, line_length, indentation.width)
        self.printer: Final = printer
        self.indentation: Final = indentation
        self.tokens: Final = indentation.tokens
        self.is_measured = False  # what is flat from here on is known to fit
        # A break is printed only with the next text, so two in a row make one.
        self.owed_indent: i64 = NONE
        self.owed_reason: i64 = 0
        self.keeps_space = False  # as Ruff does after the break of an AFTER_COMMENT
        self.waiting: Final = Stack()  # each late comment's element, and its indent
        self.next_text: i64 = 0  # the element that `next_start` last found

    def render(self) -> None:
        document = self.document
        indentation = self.indentation
        self.margin = indentation.depth * self.indent_width + indentation.margin
        self.column = self.margin
        self.is_line_empty = True
        self.known_frame = NONE
        self.next_text = 0
        frame = el.ROOT
        state = el.EXPANDED
        element: i64 = 1
        while element < document.count:
            entry = document.entries[element]
            kind = kind_of(entry)
            if kind == el.TEXT:
                self.print_text(element, low_of(entry), high_of(entry))
            elif kind == el.OPEN:
                frame = element
                state = self.open_frame(frame, state & el.INHERITED)
            elif kind == el.CLOSE:
                inner = state
                frame = high_of(entry)
                state = document.states[frame]
                if (
                    inner & el.INDENTED
                    and not document.details[low_of(entry)] & el.HANGS
                ):
                    self.close_indented(element, low_of(entry), inner, state)
            elif kind == el.BREAK:
                if state & document.states[low_of(entry)] & el.EXPANDED:
                    self.break_line(element, state, self.reason_of(frame))
            elif kind == el.LAST_COMMA:
                if state & el.EXPANDED:
                    self.print_character(b",", 0, low_of(entry))
            elif kind == el.WHEN:
                element = document.after_when(element) - 1
            else:
                self.render_rare(element, kind, state)
            element += 1
        self.print_waiting(element)

    def render_rare(self, element: i64, kind: i64, state: i64) -> None:
        document = self.document
        low = low_of(document.entries[element])
        detail = document.details[element]
        if kind == el.ADDED:
            self.print_character(chr(low).encode(), detail & el.SPACED, 0)
        elif kind == el.COMMENT:
            spaces = high_of(document.entries[element])
            self.print_comment(low, spaces, self.next_start(element))
        elif kind == el.LATE_COMMENT:
            self.column += detail
            self.waiting.push(pack_entry(0, element, state >> el.INDENT_SHIFT))
            self.is_comment_waiting = True
        elif kind == el.HARD_BREAK or self.is_comment_waiting:
            self.break_line(element, state, FOR_COMMENT)
            self.keeps_space = kind != el.HARD_BREAK

    # Frames.

    def open_frame(self, frame: i64, state: i64) -> i64:
        document = self.document
        flags = document.flags_now(frame)
        if flags & el.YIELDING:
            self.is_measured = False
        if flags & el.CHOICE:
            state = self.choose(frame, flags, state)
        elif flags & el.BEST_FIT:
            state = self.best_fit(frame, flags, state)
        elif flags & el.GROUP:
            is_flat = not flags & el.FORCED and self.is_flat(frame, flags, state)
            state = state & ~el.EXPANDED if is_flat else state | el.EXPANDED
        state = document.enter(frame, flags, state)
        if state & el.INDENTED:
            if state & el.ENCLOSED:
                opener = high_of(document.entries[frame])
                start = self.tokens.start(opener - 1) if opener else opener
                self.print_character(b"(", flags & el.SPACED, start)
            self.break_line(frame, state, self.reason_of(frame))
        return state

    def close_indented(self, element: i64, frame: i64, inner: i64, outer: i64) -> None:
        self.break_line(element, outer, self.reason_of(frame))
        if inner & el.ENCLOSED:
            tokens = self.tokens
            opener = high_of(self.document.entries[frame])
            start = tokens.start(tokens.partner(opener - 1)) if opener else opener
            self.print_character(b")", 0, start)

    def is_flat(self, frame: i64, flags: i64, state: i64) -> bool:
        if state & el.FROZEN or (self.is_measured and not state & el.EXPANDED):
            return True
        self.is_measured = True
        return self.fits(frame, flags, state & ~el.EXPANDED)

    def best_fit(self, frame: i64, flags: i64, state: i64) -> i64:
        if not self.is_flat(frame, flags, state):
            if self.fits(frame, flags, state | el.EXPANDED | el.ALL_LINES):
                return state | el.EXPANDED
            self.is_measured = False
        return state & ~el.EXPANDED

    def choose(self, frame: i64, flags: i64, state: i64) -> i64:
        """The last variant is taken unmeasured, with its groups free to expand."""
        variants: i64 = self.document.variants[frame]
        if state & el.FROZEN or (self.is_measured and not state & el.EXPANDED):
            return state | variants & el.VARIANT
        self.is_measured = True
        while variants > el.VARIANT:
            if self.fits(
                frame, flags, choice_state(flags, state) | variants & el.VARIANT
            ):
                return state & ~el.EXPANDED | variants & el.VARIANT
            variants >>= el.VARIANT_BITS
        return state | el.EXPANDED | variants

    def reason_of(self, frame: i64) -> i64:
        return self.document.details[frame] >> el.REASON_SHIFT

    # Lines.

    def break_line(self, element: i64, state: i64, reason: i64) -> None:
        if self.is_comment_waiting:
            self.print_waiting(element)
        self.owe_break(state >> el.INDENT_SHIFT, reason)
        self.column = self.indent_of(state)
        self.is_measured = False

    def owe_break(self, indent: i64, reason: i64) -> None:
        self.owed_indent = indent
        self.owed_reason = reason
        self.keeps_space = False
        self.is_line_empty = True

    def begin_text(self, space: i64) -> i64:
        """Print the break that is owed. Returns how much of `space` is left."""
        if not self.is_line_empty:
            return space
        self.is_line_empty = False
        if self.owed_indent != NONE:
            gap = self.indentation.deeper(self.owed_indent)
            self.printer.break_line(gap, self.owed_reason)
            self.owed_indent = NONE
            if self.keeps_space:
                return space
        return 0

    def print_text(self, element: i64, start: i64, end: i64) -> None:
        detail = self.document.details[element]
        space = self.begin_text(detail & el.SPACED)
        self.printer.print_text(start, end, space)
        self.column += space + low_of(detail)
        if detail & el.MULTILINE:
            self.column = high_of(detail)
            self.is_measured = False
        if detail & el.EDITED:
            self.printer.causes.respell(self.document.edits[element])

    def print_character(self, character: bytes, space: i64, start: i64) -> None:
        """`start` is where the source has it, or else 0."""
        printer = self.printer
        space = self.begin_text(space)
        self.column += space + 1
        if start and start >= printer.position:
            printer.print_text(start, start + 1, space)
        else:
            printer.write(b" " + character if space else character)

    # Comments.

    def next_start(self, element: i64) -> i64:
        """Where the first text from `element` on stands in the source."""
        document = self.document
        element = max(element, self.next_text)
        while (
            element < document.count and kind_of(document.entries[element]) != el.TEXT
        ):
            element += 1
        self.next_text = element
        if element == document.count:
            return self.tokens.size
        return low_of(document.entries[element])

    def print_waiting(self, element: i64) -> None:
        if not self.is_comment_waiting:
            return
        document = self.document
        limit = self.next_start(element)
        for index in range(self.waiting.count):
            waiting = self.waiting.values[index]
            entry = document.entries[low_of(waiting)]
            if high_of(entry):
                self.owe_break(high_of(waiting), FOR_COMMENT)
            self.print_comment(low_of(entry), 2, limit)
        self.waiting.count = 0
        self.is_comment_waiting = False

    def print_comment(self, index: i64, spaces: i64, limit: i64) -> None:
        """It stays in place, unless it has changed places with the text at `limit`."""
        printer = self.printer
        comment = self.document.comments[index]
        printer.write(b" " * self.begin_text(spaces))
        if printer.position <= comment.start < limit:
            printer.print_comment(comment)
        else:
            printer.write(comment.text().encode())
