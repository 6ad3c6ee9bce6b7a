"""Writing tokens and comments into the document: the steps that every rule takes.

No comment is attached to a node. They are taken in order, and a rule says how to
write those before some token. One that a rule passes over falls to the next.
"""

from typing import Final

from mypy_extensions import i64

from neaten.style.line.gathering import NEVER
from neaten.style.line.lines import FOR_COMMENT, TOO_LONG
from neaten.style.line.skimming import Skimmer
from neaten.style.line.spacing import spaces_between
from neaten.style.options import Options
from neaten.style.split.groups import elements as el
from neaten.style.split.groups.document import Document
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import pack_entry
from neaten.text.characters import LF, TAB
from neaten.text.columns import NONE, Stack
from neaten.text.pragmas import without_pragma
from neaten.text.searching import find_byte, is_ascii

DEFAULT_TARGET: Final[i64] = 11  # Ruff infers none from the syntax


class Writer:
    def __init__(self, skimmer: Skimmer, options: Options) -> None:
        gatherer = skimmer.gatherer
        self.skimmer: Final = skimmer
        self.gatherer: Final = gatherer
        self.tree: Final = gatherer.tree
        self.tokens: Final = gatherer.tokens
        self.respeller: Final = gatherer.respeller
        self.document: Final = Document(gatherer.tokens.text)
        self.honours_magic_commas = options.magic_trailing_comma
        self.version: i64 = options.target_version or DEFAULT_TARGET
        self.has_module_docstring: Final = options.module_docstring
        self.one_per_line: Final = options.one_per_line
        self.indent_width: i64 = options.indent_width
        self.room: i64 = 0  # on a line that is indented as the statement is
        self.previous: i64 = tk.END  # the kind that decides the next space
        self.is_in_pattern = False
        self.nodes: Final = Stack()  # those still to write, the next on top
        # The statement's comments are `document.comments`.
        self.owners: Final = Stack()  # the token after each of them
        self.comment: i64 = 0  # the next to write
        self.commented: i64 = NEVER  # its owner

    def expression(self, node: i64) -> None:
        raise NotImplementedError

    def push_children(self, node: i64) -> None:
        tree = self.tree
        start = tree.subtree_start(node)
        child = node - 1
        while child >= start:
            self.nodes.push(child)
            child = tree.subtree_start(child) - 1

    # Tokens.

    def word(self, token: i64) -> None:
        self.word_as(token, self.tokens.kind(token))

    def word_as(self, token: i64, kind: i64) -> None:
        """Write a token that is never respelled, spaced as one of `kind`."""
        self.source(self.tokens.start(token), self.tokens.end(token), kind)

    def words(self, token: i64, stop: i64) -> None:
        while token < stop:
            self.word(token)
            token += 1

    def source(self, start: i64, end: i64, kind: i64) -> None:
        if self.gatherer.is_narrow(start, end):
            self.document.add_plain(start, end, spaces_between(self.previous, kind))
            self.previous = kind
        else:
            self.spelled(start, end, kind, self.tokens.text[start:end])

    def spelled(self, start: i64, end: i64, kind: i64, text: bytes) -> None:
        """Write a span as `text`, taking over the edit that the respeller has made."""
        document = self.document
        flags = spaces_between(self.previous, kind)
        self.previous = kind
        first_end = find_byte(text, LF, 0, len(text))
        last_width: i64 = 0
        if first_end < len(text):
            flags |= el.MULTILINE
            last_width = self.width(text[text.rfind(b"\n") + 1 :])
            text = text[:first_end]
            document.force(TOO_LONG)
        edits = self.respeller.edits
        if len(edits) and edits[-1].start == start:
            flags |= el.EDITED
        detail = pack_entry(flags, self.width(text), last_width)
        element = document.add(el.TEXT, start, end, detail)
        if flags & el.EDITED:
            document.edits[element] = edits.pop()

    def width(self, text: bytes) -> i64:
        if is_ascii(text, 0, len(text)) and TAB not in text:
            return len(text)
        return self.respeller.width(text.decode())

    def add_character(self, character: i64, kind: i64) -> None:
        self.document.add_character(character, spaces_between(self.previous, kind))
        self.previous = kind

    # Comments. Each method takes those before `token`.

    def take_comments(self, first: i64, last: i64) -> None:
        """Begin a statement, whose comments stand before its tokens up to `last`."""
        gatherer = self.gatherer
        comments = self.document.comments
        if self.owners.count:
            self.owners.count = 0
            comments.clear()
        while first < gatherer.commented_token <= last:
            owner = gatherer.commented_token
            comment = gatherer.take_comment(owner)
            assert comment is not None
            self.owners.push(owner)
            comments.append(comment)
        self.go_to_comment(0)

    def go_to_comment(self, index: i64) -> None:
        self.comment = index
        self.commented = NEVER
        if index < self.owners.count:
            self.commented = self.owners.values[index]

    def skip_comments(self, token: i64) -> None:
        while self.commented <= token:
            self.go_to_comment(self.comment + 1)

    def has_comments(self, after: i64, token: i64) -> bool:
        return self.commented <= token and self.owners.has_any(after + 1, token + 1)

    def has_comment_line(self, after: i64, token: i64) -> bool:
        if self.commented <= token:
            owners = self.owners
            for index in range(owners.rank(after + 1), owners.rank(token + 1)):
                if self.is_on_own_line(index):
                    return True
        return False

    def is_on_own_line(self, index: i64) -> bool:
        text = self.tokens.text
        position = self.document.comments[index].start - 1
        while text[position] != LF and text[position] <= ord(" "):
            position -= 1
        return text[position] == LF

    def trail(self, token: i64) -> None:
        """Comments that end a line of the source end the line being written.

        They overtake any on lines of their own, which wait for what follows.
        """
        if self.commented > token:
            return
        comments = self.document.comments
        index = self.comment
        while index < self.owners.count and self.owners.values[index] <= token:
            if not self.is_on_own_line(index):
                if index > self.comment:
                    comments.insert(self.comment, comments.pop(index))
                self.add_late(False, self.room_for_comment())
            index += 1

    def room_for_comment(self) -> i64:
        """What the next one takes at the end of a line. A pragma takes nothing."""
        text = without_pragma(self.document.comments[self.comment].text())
        return self.respeller.width(text) + 2 if len(text) else 0

    def trail_in_order(self, token: i64) -> None:
        """Like `trail`, up to the first comment on a line of its own."""
        while self.commented <= token and not self.is_on_own_line(self.comment):
            self.add_late(False, self.room_for_comment())

    def trail_all(self, token: i64) -> None:
        """And the others go on lines of their own below it."""
        self.trail_in_order(token)
        while self.commented <= token:
            self.add_late(True, 0)

    def add_late(self, is_on_own_line: bool, width: i64) -> None:
        self.document.add(el.LATE_COMMENT, self.comment, int(is_on_own_line), width)
        self.document.force(FOR_COMMENT)
        self.go_to_comment(self.comment + 1)

    def lead(self, token: i64) -> None:
        """Every comment goes here, and ends its line."""
        if self.document.enclosure == NONE:  # no line can end here
            self.trail_all(token)
        while self.commented <= token:
            self.add_comment(spaces_between(self.previous, tk.NAME))

    def add_comment(self, spaces: i64) -> None:
        document = self.document
        width = self.respeller.width(document.comments[self.comment].text())
        detail = pack_entry(min(spaces, 1), width + (spaces >> 1), 0)
        document.add(el.COMMENT, self.comment, spaces, detail)
        self.hard_break()
        self.go_to_comment(self.comment + 1)

    def interrupt(self, token: i64) -> None:
        """Comments in mid-expression, as after a dict's key, are measured like code."""
        if self.commented <= token and self.document.enclosure != NONE:
            if not self.is_on_own_line(self.comment):
                self.add_comment(2)
            self.hard_break()
        self.lead(token)

    def before(self, token: i64) -> None:
        """Comments stay as they are: at the end of this line, or above `token`."""
        if self.commented <= token:
            self.trail(token)
            self.break_for_comments(token)

    def break_for_comments(self, token: i64) -> None:
        """Likewise, but `token` starts a line after any of them."""
        if self.commented <= token:
            self.trail(token)
            self.hard_break()
            self.lead(token)

    def hard_break(self) -> None:
        if self.document.enclosure != NONE:
            self.document.add(el.HARD_BREAK, 0, 0, 0)
            self.document.force(FOR_COMMENT)

    def separate(self, token: i64) -> None:
        """A chance to break before `token`."""
        if self.commented <= token:
            self.trail(token)
        self.document.add_break()

    def next_node(self, before: i64) -> i64:
        """Take the next node to write, if it starts before that token."""
        node = self.nodes.top()
        if node < 0 or self.tree.first(node) >= before:
            return NONE
        self.nodes.count -= 1
        return node
