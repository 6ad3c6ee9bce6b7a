"""A file's tokens and comments, held as columns."""

from typing import Final, final

from librt.strings import read_i64_le
from mypy_extensions import i64

from neaten.syntax import token_kinds as tk
from neaten.syntax.limits import MAX_SIZE, TOO_LARGE
from neaten.syntax.packing import PieceTable, pack_entry
from neaten.text.characters import LF
from neaten.text.columns import Stack
from neaten.text.errors import SourceError
from neaten.text.positions import LineTable
from neaten.text.searching import find_byte, has_word

# Ends every scanning loop without a test for the end, and lets eight bytes be read.
PADDING: Final = bytes(16)


def pack(word: bytes) -> i64:
    """A word of up to eight ASCII letters as one integer."""
    return read_i64_le(word + PADDING, 0)


def packed_word(text: bytes, start: i64, end: i64) -> i64:
    size = end - start
    if size > 8:
        return 0
    if size == 8:
        return read_i64_le(text, start)
    one: i64 = 1
    return read_i64_le(text, start) & ((one << (size << 3)) - 1)


@final
class Tokens(PieceTable):
    """Comments are not in the stream: each stands in the gap before its owner.

    INDENT and DEDENT have no width. INDENT stands right after its NEWLINE, and
    DEDENT after the last comment that is indented as deep as the block it ends.
    """

    def __init__(self) -> None:
        super().__init__()
        self.text = PADDING
        self.size: i64 = 0
        self.lacked_last_break = False
        self.comment_start: Final = Stack()
        self.comment_end: Final = Stack()
        self.comment_owner: Final = Stack()
        self.template_fields: Final = Stack()  # the opening braces in t-strings

    def reset(self, source: bytes) -> None:
        """Take UTF-8 text with LF line ends. A missing last one is supplied."""
        if len(source) > MAX_SIZE:
            raise SourceError("limit", TOO_LARGE, 1, 1)
        self.lacked_last_break = len(source) > 0 and not source.endswith(b"\n")
        self.text = source + (b"\n" + PADDING if self.lacked_last_break else PADDING)
        self.size = len(self.text) - len(PADDING)
        self.count = 0
        self.comment_start.count = 0
        self.comment_end.count = 0
        self.comment_owner.count = 0
        self.template_fields.count = 0

    def add(self, kind: i64, start: i64, end: i64) -> None:
        """There must be room: see `reserve`."""
        token = self.count
        self.entries[token] = pack_entry(kind, start, end)
        self.count = token + 1

    def reserve(self, room: i64) -> None:
        while self.count + room > len(self.entries):
            self.grow_entries()

    def add_comment(self, start: i64, end: i64) -> None:
        self.comment_start.push(start)
        self.comment_end.push(end)
        self.comment_owner.push(self.count)

    def after(self, token: i64) -> i64:
        """The next token on the same level: brackets and f-strings are passed whole."""
        kind = self.kind(token)
        if tk.is_opener(kind) or kind == tk.FSTRING_START:
            return self.partner(token) + 1
        return token + 1

    def text_of(self, token: i64) -> bytes:
        return self.text[self.start(token) : self.end(token)]

    def joined(self, first: i64, stop: i64) -> str:
        """The text of these tokens, less any gaps between them."""
        for token in range(first + 1, stop):
            if self.start(token) != self.end(token - 1):
                return b"".join(
                    [self.text_of(each) for each in range(first, stop)]
                ).decode()
        return self.text[self.start(first) : self.end(stop - 1)].decode()

    def word(self, token: i64) -> i64:
        return packed_word(self.text, self.start(token), self.end(token))

    def gap_start(self, token: i64) -> i64:
        if token == 0:
            return 0
        return self.end(token - 1)

    def follows_line_break(self, token: i64) -> bool:
        start = self.start(token)
        return find_byte(self.text, LF, self.gap_start(token), start) < start

    def has_comments(self, first: i64, last: i64) -> bool:
        """Is there a comment in the gap before any token from `first` to `last`?"""
        return self.comment_owner.has_any(first, last + 1)

    def comment_text(self, comment: i64) -> bytes:
        start = self.comment_start.values[comment]
        return self.text[start : self.comment_end.values[comment]]

    def comments_with(self, word: bytes) -> list[tuple[int, int]]:
        """The span of each comment that holds this lower-case word, in any case."""
        return [
            (self.comment_start.values[comment], self.comment_end.values[comment])
            for comment in range(self.comment_start.count)
            if has_word(
                self.text,
                word,
                self.comment_start.values[comment],
                self.comment_end.values[comment],
            )
        ]

    def error(
        self, position: i64, message: str, code: str = "syntax-error"
    ) -> SourceError:
        if position >= self.size > 0:
            position = self.size - 1
        line, column = LineTable(self.text[:position]).locate(position)
        return SourceError(code, message, line, column)
