"""What the layout has decided about single tokens, before it builds lines."""

from typing import Final, final

from mypy_extensions import i32, i64

from neaten.syntax.packing import high_of, kind_of, low_of, pack_entry
from neaten.text.columns import NONE, Stack, narrow_column

KEPT: Final[i64] = 0
OPTIONAL: Final[i64] = 1  # a parenthesis that is printed only if a split needs it
DROPPED: Final[i64] = 2  # a parenthesis that is never printed
RESPACED: Final[i64] = 4  # spaced by the code around it: see spaced_operators.py
VERBATIM: Final[i64] = 8
# column[token] = (the innermost wrapper that starts here + 1) << FLAG_BITS | flags
FLAG_BITS: Final[i64] = 4
FLAGS: Final[i64] = (1 << FLAG_BITS) - 1


@final
class TokenFlags:
    """A wrapper is a pair of parentheses that the source does not have."""

    def __init__(self, token_count: i64) -> None:
        self.column: Final = narrow_column(token_count)
        # Each is packed: (KEPT or OPTIONAL, `outside` plus one, its last token).
        self.wrappers: Final = Stack()

    def of(self, token: i64) -> i64:
        return i64(self.column[token])

    def set(self, token: i64, marks: i64) -> None:
        self.column[token] = i32(marks)

    def has_any(self, token: i64) -> bool:
        return self.column[token] != 0

    def has(self, token: i64, flag: i64) -> bool:
        return self.of(token) & flag != 0

    def add(self, token: i64, flag: i64) -> None:
        self.set(token, self.of(token) | flag)

    def are_formatted(self, first: i64, last: i64) -> bool:
        return (self.of(first) | self.of(last)) & VERBATIM == 0

    def set_pair(self, opener: i64, closer: i64, state: i64) -> None:
        """`state` is KEPT, OPTIONAL or DROPPED."""
        if self.are_formatted(opener, closer):
            self.set(opener, self.of(opener) & ~(OPTIONAL | DROPPED) | state)
            self.set(closer, self.of(closer) & ~(OPTIONAL | DROPPED) | state)

    def changes_nothing(self, token: i64) -> bool:
        """On a line that fits, is the token printed as if it had no flags?"""
        if self.of(token) & FLAGS:
            return False
        wrapper = self.wrapper_at(token)
        while wrapper != NONE and self.is_optional(wrapper):
            wrapper = self.outside(wrapper)
        return wrapper == NONE

    def wrapper_at(self, token: i64) -> i64:
        return (self.of(token) >> FLAG_BITS) - 1

    def is_optional(self, wrapper: i64) -> bool:
        return kind_of(self.wrappers.values[wrapper]) == OPTIONAL

    def outside(self, wrapper: i64) -> i64:
        """The next wrapper that starts at the same token."""
        return low_of(self.wrappers.values[wrapper]) - 1

    def last_token(self, wrapper: i64) -> i64:
        return high_of(self.wrappers.values[wrapper])

    def is_wrapped(self, first: i64, last: i64) -> bool:
        wrapper = self.wrapper_at(first)
        return wrapper != NONE and self.last_token(wrapper) == last

    def wrap(self, first: i64, last: i64, is_optional: bool) -> None:
        """Outer wrappers are added before inner ones."""
        if self.are_formatted(first, last):
            state: i64 = OPTIONAL if is_optional else KEPT
            self.wrappers.push(pack_entry(state, self.wrapper_at(first) + 1, last))
            flags = self.of(first) & FLAGS
            self.set(first, flags | (self.wrappers.count << FLAG_BITS))
