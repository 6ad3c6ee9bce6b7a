"""A line is a range of items. A trial split makes new ranges and copies nothing."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from neaten.style.line.items import Items
from neaten.style.line.spacing import COMMA_PRIORITY, NO_BREAK, break_priority
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE

# Where a line stands.
OUTSIDE: Final[i64] = 0  # a whole statement, or what precedes an opening bracket
INSIDE: Final[i64] = 1
TAIL: Final[i64] = 2  # from a closing bracket on

# Why a line begins. Any other reason is the item of a magic trailing comma.
TOO_LONG: Final[i64] = -1
FOR_COMMENT: Final[i64] = -2
FOR_NEWLINE: Final[i64] = -3  # that ends one of several joined strings

UNKNOWN: Final[i64] = -1


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Line:
    """Items `start` up to `stop`, then a like range of comments."""

    def __init__(
        self, items: Items, start: i64, stop: i64, depth: i64, place: i64
    ) -> None:
        self.items: Final = items
        self.start = start
        self.stop = stop
        self.depth = depth
        self.place = place
        self.first_comment: i64 = 0
        self.stop_comment: i64 = 0
        self.added_comma: i64 = NONE  # the item that it follows
        self.reason: i64 = TOO_LONG
        self.must_split = False  # even if it fits
        self.keeps_space = False  # the one before its first item
        self.keeps_optional = False  # split at optional parentheses, never past them
        self.revealed_before: i64 = items.revealed.count  # when the line was made
        self.tried_closer: i64 = NONE  # a bracket that delimiters gave way to
        self.known_priority: i64 = UNKNOWN
        self.priority_count: i64 = 0  # how many delimiters have that priority

    def part(self, start: i64, stop: i64, depth: i64, place: i64) -> "Line":
        part = Line(self.items, start, stop, depth, place)
        if self.first_comment < self.stop_comment:
            part.first_comment = self.comment_from(start)
            part.stop_comment = self.comment_from(stop)
        if start <= self.added_comma < stop:
            part.added_comma = self.added_comma
        part.reason = self.reason
        part.keeps_optional = self.keeps_optional
        return part

    def piece(self, start: i64, stop: i64) -> "Line":
        """A part that stays at this line's depth."""
        return self.part(start, stop, self.depth, self.place)

    def comment_from(self, item: i64) -> i64:
        """The first comment of the line that follows `item` or a later one."""
        if item >= self.stop:
            return self.stop_comment
        comment = self.items.comment_owners.rank(item)
        return min(max(comment, self.first_comment), self.stop_comment)

    def owner_of(self, comment: i64) -> i64:
        """A comment that was moved up from the next line follows the last item."""
        return min(self.items.comment_owners.values[comment], self.stop - 1)

    def has_comments(self) -> bool:
        return self.first_comment < self.stop_comment

    def has_comment_after(self, item: i64) -> bool:
        return self.comment_from(item) < self.comment_from(item + 1)

    def has_own_lines(self) -> bool:
        return self.items.own_lines.has_any(self.start, self.stop)

    def has_magic_comma(self) -> bool:
        magic_commas = self.items.magic_commas
        return self.place != TAIL and magic_commas.has_any(self.start + 1, self.stop)

    def first_kind(self) -> i64:
        return self.items.kind(self.start)

    def last_kind(self) -> i64:
        last = self.stop - 1
        return tk.COMMA if self.added_comma == last else self.items.kind(last)

    def is_def(self) -> bool:
        first = self.first_kind()
        return first == tk.DEF or (
            first == tk.ASYNC and self.items.kind(self.start + 1) == tk.DEF
        )

    def is_import(self) -> bool:
        return self.start == 0 and self.first_kind() in (tk.IMPORT, tk.FROM, tk.LAZY)

    def priority_before(self, item: i64) -> i64:
        if item - 1 == self.added_comma:
            return COMMA_PRIORITY
        return break_priority(self.items.kind(item - 1), self.items.kind(item))

    def forget_priority(self) -> None:
        self.known_priority = UNKNOWN

    def priority(self) -> i64:
        """The best place to break outside brackets. A last comma does not count."""
        if self.known_priority == UNKNOWN:
            self.known_priority = NO_BREAK
            item = self.items.after(self.start)
            while item < self.stop:
                priority = self.priority_before(item)
                if priority > self.known_priority:
                    self.known_priority = priority
                    self.priority_count = 1
                elif priority == self.known_priority:
                    self.priority_count += 1
                item = self.items.after(item)
        return self.known_priority


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Split:
    """A line cut at a pair of brackets: head `call(`, body `a, b` and tail `)`.

    Brackets that hug that pair, as in `call([` and `])`, end at `inner_closer`.
    """

    def __init__(self, line: Line, closer: i64, inner_closer: i64) -> None:
        self.opener = line.items.partner(closer)
        self.closer = closer
        start = line.items.partner(inner_closer) + 1
        self.head = line.part(line.start, start, line.depth, OUTSIDE)
        self.body = line.part(start, inner_closer, line.depth + 1, INSIDE)
        self.tail = line.part(inner_closer, line.stop, line.depth, TAIL)


@final
class LineStack:
    """A stack that never shrinks its list, to save reallocating it at each step."""

    def __init__(self) -> None:
        self.lines: Final[list[Line]] = []
        self.count: i64 = 0

    def at(self, index: i64) -> Line:
        return self.lines[index]

    def push(self, line: Line) -> None:
        if self.count == len(self.lines):
            self.lines.append(line)
        else:
            self.lines[self.count] = line
        self.count += 1

    def push_all(self, lines: list[Line]) -> None:
        for line in lines:
            self.push(line)

    def pop(self) -> Line:
        self.count -= 1
        return self.lines[self.count]

    def since(self, index: i64) -> list[Line]:
        return self.lines[index : self.count]
