"""One logical line as items: tokens, optional parentheses and own-line comments."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.spelling.comments import Comment
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import PieceTable, pack_entry
from neaten.text.columns import NONE, Stack, column, grown

NOWHERE: Final[i64] = 0  # the start and the end of an added parenthesis


@final
class Multiline:
    """An item that holds line breaks. Only its first and last lines are measured."""

    def __init__(self, first_width: i64, last_width: i64) -> None:
        self.first_width = first_width
        self.last_width = last_width
        self.is_triple_quoted = False
        self.stands_apart = False  # as an operand of a conditional, or in a dict


@final
class Items(PieceTable):
    """A rare property is a sorted stack of the items that have it.

    So "is there a comment between these two items" is a binary search.
    """

    def __init__(self) -> None:
        super().__init__()
        # measures[i + 1] = (length through item i) << 1 | (a space precedes it)
        self.measures = column(256)
        # Each search for a bracket to split at has a number. A bracket holds that of
        # the last search that ruled it out, so nothing has to be cleared in between.
        self.omitted_in = column(256)
        self.searches: i64 = 0

        self.honours_magic_commas = True
        self.magic_commas: Final = Stack()  # the closing bracket after each of them
        self.optional: Final = Stack()  # closing parentheses that began as optional
        self.revealed: Final = Stack()  # those of them that are printed; unsorted
        self.own_lines: Final = Stack()  # comments and verbatim spans
        self.own_line_comments: list[Comment | None] = []
        self.powers: Final = Stack()  # each `**`, which may lose its spaces
        self.after_newlines: Final = Stack()  # strings like the second in `"a\n" "b"`
        self.multiline: Final = Stack()
        self.multiline_shapes: list[Multiline] = []
        self.wide: Final = Stack()  # an item, once for each two-column character
        self.comments: list[Comment] = []  # those that end a line
        self.comment_owners: Final = Stack()  # the item that each of them follows

    def reset(self) -> None:
        self.count = 0
        self.magic_commas.count = 0
        self.optional.count = 0
        self.revealed.count = 0
        self.powers.count = 0
        self.after_newlines.count = 0
        self.wide.count = 0
        if self.own_lines.count:
            self.own_lines.count = 0
            self.own_line_comments = []
        if self.multiline.count:
            self.multiline.count = 0
            self.multiline_shapes = []
        if self.comment_owners.count:
            self.comment_owners.count = 0
            self.comments = []

    def add(self, kind: i64, start: i64, end: i64, space: i64, length: i64) -> None:
        item = self.count
        if item + 1 == len(self.entries):
            self.grow()
        self.entries[item] = pack_entry(kind, start, end)
        measures = self.measures
        measures[item + 1] = ((measures[item] >> 1) + space + length) << 1 | space
        self.count = item + 1

    def grow(self) -> None:
        self.grow_entries()
        self.measures = grown(self.measures)
        self.omitted_in = grown(self.omitted_in)

    def offset(self, item: i64) -> i64:
        """The code points before the item and its space."""
        return self.measures[item] >> 1

    def space(self, item: i64) -> i64:
        """What stands before the item, unless it starts a line."""
        return self.measures[item + 1] & 1

    def is_added(self, item: i64) -> bool:
        """Is it a parenthesis that the source lacks?"""
        return self.end(item) == NOWHERE

    def length(self, item: i64) -> i64:
        """In code points, with the space before it."""
        length = self.offset(item + 1) - self.offset(item)
        return length + 1 if is_revealed(self.kind(item)) else length

    def after(self, item: i64) -> i64:
        """The next item on the same level: a group is passed whole."""
        return self.partner(item) + 1 if tk.starts_group(self.kind(item)) else item + 1

    def natural_owner(self, item: i64, comment: Comment) -> i64:
        """The item that a comment after `item` moves with, if the line is split.

        In `x = (a)  # why`, that is `a` rather than the optional parenthesis.
        """
        wraps_one_token = (
            self.kind(item) == tk.OPTIONAL_RPAR
            and self.partner(item) == item - 2
            and self.kind(item - 1) != tk.ELLIPSIS
            and (item == 2 or self.kind(item - 3) != tk.IMPORT)
        )
        return item - 1 if wraps_one_token and not comment.is_type else item

    def new_search(self) -> i64:
        self.searches += 1
        return self.searches

    def reveal(self, closer: i64) -> None:
        """Have a pair of optional parentheses printed."""
        if self.kind(closer) == tk.OPTIONAL_RPAR:
            self.set_kind(closer, tk.REVEALED_RPAR)
            self.set_kind(self.partner(closer), tk.REVEALED_LPAR)
            self.revealed.push(closer)

    def conceal_since(self, mark: i64) -> None:
        """Undo `reveal` for a trial split that was not taken."""
        while self.revealed.count > mark:
            closer = self.revealed.pop()
            self.set_kind(closer, tk.OPTIONAL_RPAR)
            self.set_kind(self.partner(closer), tk.OPTIONAL_LPAR)

    def has_triple_quoted(self, start: i64, stop: i64) -> bool:
        """Is there a string of several lines among these items?"""
        for index in range(self.multiline.rank(start), self.multiline.rank(stop)):
            if self.multiline_shapes[index].is_triple_quoted:
                return True
        return False

    def has_comment_line(self, start: i64, stop: i64) -> bool:
        for index in range(self.own_lines.rank(start), self.own_lines.rank(stop)):
            if self.own_line_comments[index] is not None:
                return True
        return False

    def count_of(self, kind: i64, other: i64, start: i64, stop: i64) -> i64:
        count: i64 = 0
        for item in range(start, stop):
            if self.kind(item) == kind or self.kind(item) == other:
                count += 1
        return count

    def last_before_comments(self, start: i64, stop: i64) -> i64:
        item = stop - 1
        while item >= start and self.kind(item) == tk.COMMENT:
            item -= 1
        return item if item >= start else NONE


def is_revealed(kind: i64) -> bool:
    return kind == tk.REVEALED_LPAR or kind == tk.REVEALED_RPAR


def needs_own_line(kind: i64) -> bool:
    return kind == tk.COMMENT or kind == tk.VERBATIM
