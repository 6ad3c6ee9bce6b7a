"""Giving each changed gap its cause, so that one cause makes one finding."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.line.lines import FOR_COMMENT, FOR_NEWLINE, TOO_LONG
from neaten.text.characters import BACKSLASH, HASH, LF, SPACE
from neaten.text.edits import Cause, Edit
from neaten.text.positions import start_of_line
from neaten.text.searching import find_byte, is_ascii
from neaten.text.width import display_width

WHITESPACE: Final = b" \t\f\n\\"
TRAILING_WHITESPACE: Final = "remove this whitespace"
WRONG_SPLIT: Final = "the split belongs here"
NEEDS_SPLIT: Final = "once it is formatted, this line needs a split here"
ADD_COMMA: Final = "add a comma after the last item"
DROP_COMMA: Final = "drop this last comma"
DROP_SEMICOLON: Final = "drop this semicolon"
SPACING_MESSAGES: Final = [
    f"expected {count} here" for count in ("no space", "one space", "two spaces")
]

# Changes that a split or a join accounts for, if the statement has one.
JOIN: Final = "fits-on-line"
FOLLOWING_MESSAGES: Final = {
    JOIN: "this fits on fewer lines",
    "backslash": "this needs no backslash",
    "comment": "this comment belongs at the end of its line",
    "final-comma": "the last item's comma should match the layout",
    "indentation": "indent this line to match its bracket",
    "parentheses": "these parentheses are redundant",
}


def plural(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def code_in(gap: bytes) -> bytes:
    """The parentheses, commas and comments in a gap. Most have none."""
    position: i64 = 0
    while position < len(gap) and gap[position] <= SPACE:
        position += 1
    return b"" if position == len(gap) else gap.translate(None, WHITESPACE)


def count_of(text: bytes, wanted: i64) -> int:
    count = 0
    for byte in text:
        if byte == wanted:
            count += 1
    return count


def opened_in(code: bytes) -> int:
    return count_of(code, ord("(")) - count_of(code, ord(")"))


@final
class Causes:
    def __init__(self, source: bytes, line_length: i64) -> None:
        self.source: Final = source
        self.line_length = line_length
        self.too_long = f"split this to fit in {line_length} columns"
        self.edits: list[Edit] = []
        # About the current statement. A split or a join is one finding, and so it takes
        # over the edits that only follow from it, such as a comma or an indent.
        self.start: i64 = 0
        self.end: i64 = 0
        self.first_edit = 0
        self.splits: dict[int, Cause] = {}  # by the reason of the line that begins
        self.following: dict[str, Cause] = {}  # by their code
        self.enclosing: list[Edit] = []  # the edits that write a parenthesis
        self.moved_parentheses = False  # they cannot change without the line breaks
        self.moved_comment = False  # so its splits and joins work only together
        self.dropped_parentheses = 0  # that are still open
        self.added_parentheses = 0
        self.tied: list[Edit] = []  # changed parentheses, and the breaks between them

    def add(self, start: i64, end: i64, text: bytes, code: str, message: str) -> None:
        self.edits.append(Edit(start, end, text, Cause(code, message, start, end)))

    def between_lines(self, start: i64, end: i64, new: bytes) -> None:
        """A gap between statements or comments, or at either end of the file."""
        old = self.source[start:end]
        unbroken = old.replace(b"\\\n", b"") if BACKSLASH in old else old
        if start and LF not in unbroken:
            self.add(start, end, new, "one-statement", "start a new line here")
        else:
            self.line_break(start, old, new, False)
        self.first_edit = len(self.edits)

    def line_break(self, start: i64, old: bytes, new: bytes, is_inside: bool) -> None:
        """Take a gap as the end of one line, blank lines, and the next one's indent."""
        blanks_at = self.line_end(start, old) if start else 0
        indent_at = start_of_line(old, len(old))
        new_indent_at = start_of_line(new, len(new))
        new_blanks = new[1 if start else 0 : new_indent_at]
        self.blank_lines(start + blanks_at, old[blanks_at:indent_at], new_blanks)
        indent = new[new_indent_at:]
        if old[indent_at:] == indent:
            return
        end = start + len(old)
        if is_inside:
            self.follow(start + indent_at, end, indent, "indentation")
        else:
            unit = "tab" if indent.startswith(b"\t") else "space"
            message = f"indent this line by {plural(len(indent), unit)}"
            self.add(start + indent_at, end, indent, "indentation", message)
            self.edits[-1].cause.moves_statement = True

    def line_end(self, start: i64, gap: bytes) -> i64:
        """Drop what stands before the gap's line break, and say where that ends."""
        size = find_byte(gap, LF, 0, len(gap))
        if size and gap[size - 1] == BACKSLASH:
            size = start_of_line(gap, len(gap)) - 1
        if b";" in gap[:size]:
            self.add(start, start + size, b"", "one-statement", DROP_SEMICOLON)
        elif size:
            self.drop_whitespace(start, start + size, b"")
        return size + 1

    def blank_lines(self, start: i64, old: bytes, new: bytes) -> None:
        wanted = count_of(new, LF)
        found = count_of(old, LF)
        if wanted != found:
            message = f"expected {plural(wanted, 'blank line')}, found {found}"
            self.add(start, start + len(old), new, "blank-lines", message)
        elif old != new:
            self.drop_whitespace(start, start + len(old), new)

    def drop_whitespace(self, start: i64, end: i64, rest: bytes) -> None:
        self.add(start, end, rest, "trailing-whitespace", TRAILING_WHITESPACE)

    def begin_statement(self, start: i64, end: i64) -> None:
        self.start = start
        self.end = end

    def inside_statement(self, start: i64, end: i64, new: bytes, reason: i64) -> None:
        old = self.source[start:end]
        old_code = code_in(old)
        new_code = code_in(new)
        had_break = LF in old
        has_break = LF in new
        is_continued = had_break and b"\\\n" in old and b"#" not in old
        is_recoded = old_code != new_code
        has_parenthesis = is_recoded and old_code.strip(b",") != new_code.strip(b",")
        if has_break and (is_continued or not had_break):
            cause = self.split_cause(start, end, reason)
            self.edits.append(Edit(start, end, new, cause))
        elif had_break and not has_break:
            self.follow(start, end, new, "backslash" if is_continued else JOIN)
        elif old_code == b";":  # before a comment
            self.add(start, end, new, "one-statement", DROP_SEMICOLON)
        elif b"#" in old_code or b"#" in new_code:
            self.follow(start, end, new, "comment")
        elif has_parenthesis:
            self.follow(start, end, new, "parentheses")
            if b"(" in new_code:
                self.following["parentheses"].message = "this needs parentheses"
            has_parenthesis = has_break
        elif is_recoded:
            self.follow(start, end, new, "final-comma")
            self.following["final-comma"].message = (
                ADD_COMMA if new_code else DROP_COMMA
            )
        elif len(old_code) and has_break:
            self.follow(start, end, new, "indentation")
        elif has_break:
            self.line_break(start, old, new, True)
        else:
            message = SPACING_MESSAGES[min(count_of(new, SPACE), 2)]
            self.add(start, end, new, "spacing", message)
        # Without its parentheses, a line that is still broken would not parse.
        if has_parenthesis or (had_break and self.dropped_parentheses):
            self.moved_parentheses = True
        was_open = self.dropped_parentheses or self.added_parentheses
        if is_recoded:
            self.dropped_parentheses += opened_in(old_code)
            self.added_parentheses += opened_in(new_code)
            if HASH in old_code or HASH in new_code:
                self.moved_comment = True
            if b"(" in new_code or b")" in new_code:
                self.enclosing.append(self.edits[-1])
        if was_open or self.dropped_parentheses or self.added_parentheses:
            if is_recoded or had_break != has_break:
                self.tied.append(self.edits[-1])

    def respell(self, edit: Edit) -> None:
        """Take an edit of the statement's own text, such as strings that are joined."""
        had_break = find_byte(self.source, LF, edit.start, edit.end) < edit.end
        if had_break and self.dropped_parentheses and LF not in edit.text:
            self.moved_parentheses = True
            self.follow(edit.start, edit.end, edit.text, JOIN)
        else:
            self.edits.append(edit)

    def split_cause(self, start: i64, end: i64, reason: i64) -> Cause:
        """A `reason` that has no name is the position of a magic trailing comma."""
        cause = self.splits.get(reason)
        if cause is None:
            if reason == TOO_LONG:
                cause = self.length_cause(start, end)
            elif reason == FOR_COMMENT:
                message = "a comment here needs the line split"
                cause = Cause("comment", message, start, end)
            elif reason == FOR_NEWLINE:
                message = "a string that ends in a newline ends its line too"
                cause = Cause("line-break", message, start, end)
            else:
                message = "this comma asks for one item per line"
                cause = Cause("trailing-comma", message, reason, reason + 1)
            self.splits[reason] = cause
        return cause

    def length_cause(self, start: i64, end: i64) -> Cause:
        """Only a line that overflows as it stands is called too long."""
        if self.overflows(start_of_line(self.source, start)):
            return Cause("too-long", self.too_long, start, end)
        lines = 0
        line = start_of_line(self.source, self.start)
        while line < self.end:
            line_end = find_byte(self.source, LF, line, len(self.source))
            if self.overflows(line):
                return Cause("too-long", self.too_long, line, line_end)
            line = line_end + 1
            lines += 1
        message = WRONG_SPLIT if lines > 1 else NEEDS_SPLIT
        return Cause("line-break", message, start, end)

    def overflows(self, line: i64) -> bool:
        end = find_byte(self.source, LF, line, len(self.source))
        return end - line > self.line_length and (
            is_ascii(self.source, line, end)
            or display_width(self.source[line:end].decode()) > self.line_length
        )

    def follow(self, start: i64, end: i64, text: bytes, code: str) -> None:
        cause = self.following.get(code)
        if cause is None:
            cause = Cause(code, FOLLOWING_MESSAGES[code], start, end)
            self.following[code] = cause
        self.edits.append(Edit(start, end, text, cause))

    def merge_tied_causes(self) -> None:
        """A fix may be applied alone, so none writes a `(` and leaves out its `)`."""
        first = self.tied[0].cause
        causes = {edit.cause for edit in self.tied}
        for edit in self.edits[self.first_edit :]:
            if edit.cause in causes:
                edit.cause = first
        self.tied.clear()

    def end_statement(self) -> None:
        """Hand the changes that follow from a split or a join to the nearest one."""
        if not len(self.splits) and not len(self.following):
            return
        leader = self.following.get(JOIN) or self.following.get("backslash")
        if self.splits:
            leader = list(self.splits.values())[0]
        for index in range(self.first_edit, len(self.edits)):
            edit = self.edits[index]
            code = edit.cause.code
            if self.following.get(code) is not edit.cause:
                if code in ("too-long", "line-break", "trailing-comma"):
                    leader = edit.cause
            elif leader is not None and (
                code != "parentheses" or self.moved_parentheses
            ):
                edit.cause = leader
        if len(self.tied):
            self.merge_tied_causes()
        if self.moved_comment:
            self.merge_causes()
        while len(self.enclosing):
            self.enclosing.pop().cause.adds_parentheses = True
        self.first_edit = len(self.edits)
        self.splits.clear()
        self.following.clear()
        self.dropped_parentheses = self.added_parentheses = 0
        self.moved_parentheses = False
        self.moved_comment = False

    def merge_causes(self) -> None:
        """Give one cause to all that moves the statement's line breaks and comments."""
        causes = [*self.splits.values(), *self.following.values()]
        merged = set(causes)
        for index in range(self.first_edit, len(self.edits)):
            if self.edits[index].cause in merged:
                self.edits[index].cause = causes[0]
