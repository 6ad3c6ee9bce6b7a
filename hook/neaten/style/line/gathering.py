"""Gathering the tokens of one logical line into items."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.emit.causes import TRAILING_WHITESPACE
from neaten.style.gates import style_of
from neaten.style.line.items import NOWHERE, Items, Multiline
from neaten.style.line.multiline_strings import stands_apart
from neaten.style.line.spacing import spaced_colon, spaces_between
from neaten.style.options import Options
from neaten.style.prepare.statements import (
    end_of_part,
    is_definition,
    joins_inline_block,
    keyword_of,
    lone_ellipsis,
)
from neaten.style.prepare.token_flags import (
    DROPPED,
    OPTIONAL,
    RESPACED,
    VERBATIM,
    TokenFlags,
)
from neaten.style.prepare.verbatim import VerbatimSpan
from neaten.style.spelling.comments import FMT_OFF, Comment
from neaten.style.spelling.respelling import Respeller
from neaten.style.spelling.strings import last_token_of_string, split_string
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.characters import BACKSLASH, LF, TAB
from neaten.text.columns import NONE, Stack
from neaten.text.edits import Cause, Edit
from neaten.text.positions import start_of_line
from neaten.text.searching import find_byte, is_ascii
from neaten.text.width import display_width

NEVER: Final[i64] = 1 << 60


@final
class Gatherer:
    """Reads the tokens, comments and verbatim spans of a file once, in order."""

    def __init__(
        self,
        tree: Tree,
        flags: TokenFlags,
        spans: list[VerbatimSpan],
        items: Items,
        options: Options,
    ) -> None:
        self.tree: Final = tree
        self.tokens: Final = tree.tokens
        self.flags: Final = flags
        self.items: Final = items
        self.style: Final = style_of(options)
        self.respeller: Final = Respeller(tree, options)
        self.joins_any_ellipsis = options.pyi and self.style.joins_any_ellipsis_in_stubs
        items.honours_magic_commas = options.magic_trailing_comma
        self.is_ascii = tree.tokens.text.isascii()
        self.has_wide_tabs = self.style.has_zero_width_marks and TAB in tree.tokens.text
        self.spans = spans
        self.next_span: i64 = 0
        self.next_comment: i64 = 0
        self.commented_token: i64 = NEVER  # the token after the next comment
        self.pass_comments(0)
        # About the line being gathered.
        self.previous: i64 = tk.END  # the kind that decides the next space
        self.items_at_comment: i64 = NONE  # `items.count` after the last comment
        self.crosses_blocks = False  # it may have taken in an indent or a dedent
        self.groups: Final = Stack()  # items still waiting for their partner
        self.wrappers: Final = Stack()  # the added parentheses that are open
        self.wrapper_last: i64 = NONE  # the token that ends the innermost one

    def is_narrow(self, start: i64, end: i64) -> bool:
        """Does each byte of this span take one column?"""
        text = self.tokens.text
        if self.has_wide_tabs and find_byte(text, TAB, start, end) < end:
            return False
        return self.is_ascii or is_ascii(text, start, end)

    # Comments and spans.

    def pass_comments(self, position: i64) -> None:
        """Move on to the first comment from `position` on."""
        tokens = self.tokens
        self.commented_token = NEVER
        while self.next_comment < tokens.comment_start.count:
            if tokens.comment_start.values[self.next_comment] >= position:
                self.commented_token = tokens.comment_owner.values[self.next_comment]
                return
            self.next_comment += 1

    def upcoming_span(self) -> VerbatimSpan | None:
        return self.spans[self.next_span] if self.next_span < len(self.spans) else None

    def take_comment(self, token: i64) -> Comment | None:
        """The next comment before `token`, unless verbatim code begins with it.

        Comments alone between `# fmt: off` and `# fmt: on` come as one comment.
        """
        if self.commented_token != token:
            return None
        tokens = self.tokens
        start = tokens.comment_start.values[self.next_comment]
        end = tokens.comment_end.values[self.next_comment]
        span = self.upcoming_span()
        if span is None or span.start != start:
            comment = Comment(tokens.text, start, end, self.respeller.style)
        elif span.first <= span.last:
            return None
        else:
            self.next_span += 1
            comment = Comment(tokens.text, start, span.end, self.respeller.style)
            directive, _, rest = comment.original().partition("\n")
            comment.respell(f"{directive.rstrip()}\n{rest}")
            comment.directives = FMT_OFF
            comment.is_region = True
        self.pass_comments(comment.end)
        return comment

    def add_comments(self, token: i64) -> None:
        items = self.items
        while (comment := self.take_comment(token)) is not None:
            follows_code = self.items_at_comment != items.count
            if follows_code and self.is_trailing(token, comment.start):
                items.comments.append(comment)
                owner = items.count - 1
                if not items.own_lines.count:
                    owner = items.natural_owner(owner, comment)
                items.comment_owners.push(owner)
            else:
                items.own_lines.push(items.count)
                items.own_line_comments.append(comment)
                self.add_text(tk.COMMENT, comment.start, comment.end, 0, comment.text())
            self.items_at_comment = items.count

    def is_trailing(self, token: i64, start: i64) -> bool:
        """Is the comment at `start` on the line of the code before `token`?"""
        text = self.tokens.text
        line_break = find_byte(text, LF, self.tokens.gap_start(token), start)
        if line_break == start:
            return True
        is_continued = text[line_break - 1] == BACKSLASH and not self.groups.count
        return is_continued and find_byte(text, LF, line_break + 1, start) == start

    # Lines.

    def gather(self, token: i64, docstring_indent: str | None) -> i64:
        """Gather the line that starts at `token`, and return the token after it."""
        tokens = self.tokens
        first = token
        self.items.reset()
        self.groups.count = 0
        self.previous = tk.END
        self.items_at_comment = NONE
        self.crosses_blocks = False
        if docstring_indent is not None:
            # Nothing can be split off a docstring, so its length is of no use.
            while tokens.kind(token) == tk.LPAR:
                token += 1
            self.respeller.docstring(token, docstring_indent)
            self.add(tk.STRING, tokens.start(token), tokens.end(token), 0)
            token = end_of_part(tokens, first)
        else:
            token = self.add_tokens(token)
        if tokens.kind(token) == tk.BLOCK_COLON:
            self.add_plain(token, tk.BLOCK_COLON)
            token = self.add_stub_body(first, token)
        if tokens.kind(token) == tk.NEWLINE and self.commented_token == token:
            if self.is_trailing(token, tokens.comment_start.values[self.next_comment]):
                self.add_comments(token)
        return token

    def add_tokens(self, token: i64) -> i64:
        tokens = self.tokens
        flags = self.flags
        while True:
            kind = tokens.kind(token)
            if tk.ends_line(kind) and not flags.has_any(token):
                return token
            if token == self.commented_token:
                self.add_comments(token)
            if flags.has_any(token):
                token = self.add_marked(token, kind)
                if tokens.kind(token) == tk.BLOCK_COLON:
                    return token + 1
            else:
                token = self.add_token(token, kind)
            while token == self.wrapper_last:
                self.close_wrapper()
            token += 1

    def stub_body(self, first: i64, colon: i64) -> i64:
        """The lone `...` that goes on the line of the header at `first`, or NONE."""
        tokens = self.tokens
        body = lone_ellipsis(tokens, colon)
        if body == NONE or self.flags.has(body, VERBATIM):
            return NONE
        newline = tokens.after(body)
        if tokens.has_comments(colon + 1, newline - 1):
            return NONE
        if self.style.spaces_by_statements and body == colon + 1:
            below = tokens.comment_owner.rank(newline + 1)
            if tokens.has_comments(newline + 1, newline + 1):
                if joins_inline_block(
                    tokens, first, tokens.comment_start.values[below], newline + 1
                ):
                    return NONE
        is_joined = self.joins_any_ellipsis or is_definition(keyword_of(tokens, first))
        return body if is_joined else NONE

    def add_stub_body(self, first: i64, colon: i64) -> i64:
        """Returns the token after the line."""
        body = self.stub_body(first, colon)
        if body == NONE or self.tokens.kind(body) == tk.LPAR:
            return colon + 1
        self.crosses_blocks = self.crosses_blocks or body > colon + 1
        self.add_plain(body, tk.ELLIPSIS)
        return body + 1

    # Single items. Each method that takes a token returns the last one it used.

    def add(self, kind: i64, start: i64, end: i64, length: i64) -> None:
        self.items.add(kind, start, end, spaces_between(self.previous, kind), length)
        self.previous = kind

    def add_plain(self, token: i64, kind: i64) -> None:
        start = self.tokens.start(token)
        end = self.tokens.end(token)
        self.add(kind, start, end, end - start)

    def add_token(self, token: i64, kind: i64) -> i64:
        if kind > tk.POWER:
            if kind != tk.NAME or self.is_ascii:
                self.add_plain(token, kind)
            else:
                self.add_literal(token, token, None)
        elif tk.is_comma(kind):
            self.add_plain(token, kind)
        elif tk.starts_group(kind):
            self.open_group()
            self.add_plain(token, kind)
        elif tk.ends_group(kind):
            self.close_group(kind)
            self.add_plain(token, kind)
        elif kind == tk.NUMBER:
            self.add_literal(token, token, self.respeller.number(token))
        elif kind == tk.POWER:
            if not self.style.hugs_powers_by_operands:
                self.items.powers.push(self.items.count)
            self.add_plain(token, kind)
        else:
            last = last_token_of_string(self.tokens, token)
            self.add_literal(token, last, self.respeller.string(token))
            if self.commented_token <= last:
                self.pass_comments(self.tokens.end(last))
            return last
        return token

    def add_literal(self, first: i64, last: i64, spelling: bytes | None) -> None:
        tokens = self.tokens
        kind = tokens.kind(first)
        start = tokens.start(first)
        end = tokens.end(last)
        if spelling is None:
            if self.is_ascii or is_ascii(tokens.text, start, end):
                self.add(kind, start, end, end - start)
                return
            spelling = tokens.text[start:end]
        elif LF not in spelling and is_ascii(spelling, 0, len(spelling)):
            self.add(kind, start, end, len(spelling))
            return
        space = spaces_between(self.previous, kind)
        shape = self.add_text(kind, start, end, space, spelling.decode())
        self.previous = kind
        if shape is not None and len(split_string(spelling)[1]) == 3:
            shape.is_triple_quoted = True
            shape.stands_apart = stands_apart(self.tree, self.flags, self.style, first)

    def add_text(
        self, kind: i64, start: i64, end: i64, space: i64, text: str
    ) -> Multiline | None:
        """Add an item whose text may be wide, or have several lines."""
        items = self.items
        item = items.count
        items.add(kind, start, end, space, len(text))
        extra: i64 = display_width(text) - len(text)
        for _ in range(extra):
            items.wide.push(item)
        if text.find("\n") < 0:
            return None
        first_line = text[: text.find("\n")]
        last_line = text[text.rfind("\n") + 1 :]
        shape = Multiline(display_width(first_line), display_width(last_line))
        items.multiline.push(item)
        items.multiline_shapes.append(shape)
        return shape

    def add_marked(self, token: i64, kind: i64) -> i64:
        flags = self.flags
        if flags.has(token, VERBATIM):
            return self.add_verbatim()
        self.open_wrappers(flags.wrapper_at(token))
        if flags.has(token, OPTIONAL):
            start = self.tokens.start(token)
            self.add_optional(kind == tk.LPAR, start, start + 1)
        elif flags.has(token, RESPACED):
            return self.add_respaced(token, kind)
        elif not flags.has(token, DROPPED):
            return self.add_token(token, kind)
        return token

    def add_respaced(self, token: i64, kind: i64) -> i64:
        if tk.is_string(kind):
            self.items.after_newlines.push(self.items.count)
            return self.add_token(token, kind)
        if kind == tk.POWER:
            self.add_plain(token, tk.HUGGED_POWER)
        elif kind == tk.SLICE_COLON:
            following = self.tokens.kind(token + 1)
            self.add_plain(token, spaced_colon(self.previous, following))
        else:
            self.add_plain(token, tk.LOOSE_PREFIX)
        return token

    def add_verbatim(self) -> i64:
        tokens = self.tokens
        span = self.spans[self.next_span]
        self.next_span += 1
        text = tokens.text[span.start : span.end].decode()
        self.items.own_lines.push(self.items.count)
        self.items.own_line_comments.append(None)
        self.add_text(tk.VERBATIM, span.start, span.end, 0, text)
        self.previous = tokens.kind(span.last)
        if span.reason == FMT_OFF:
            self.strip_directive(span.start)
        for start in span.inner_regions:
            self.outdent_directive(start)
        self.pass_comments(span.end)
        self.crosses_blocks = True
        return span.last

    def outdent_directive(self, start: i64) -> None:
        """In a skipped statement, Black moves a `# fmt: off` to the margin."""
        margin = start_of_line(self.tokens.text, start)
        if margin < start:
            cause = Cause("indentation", "indent this line by no spaces", margin, start)
            cause.moves_statement = True
            self.respeller.edits.append(Edit(margin, start, b"", cause))

    def strip_directive(self, start: i64) -> None:
        text = self.tokens.text
        end = find_byte(text, LF, start, self.tokens.size)
        stripped = start + len(text[start:end].rstrip())
        if stripped < end:
            cause = Cause("trailing-whitespace", TRAILING_WHITESPACE, stripped, end)
            self.respeller.edits.append(Edit(stripped, end, b"", cause))

    # Groups. These are called just before the item is added.

    def open_group(self) -> None:
        item = self.items.count
        self.groups.push(item)
        self.items.set_partner(item, item)

    def close_group(self, kind: i64) -> None:
        """A `for` or a `lambda` may lack its partner, if that is in verbatim code."""
        items = self.items
        if tk.is_closer(kind):
            if self.previous == tk.TRAILING_COMMA:
                self.note_trailing_comma()
            while not tk.is_opener(items.kind(self.groups.top())):
                self.groups.pop()
        elif not self.groups.count or tk.is_opener(items.kind(self.groups.top())):
            items.set_partner(items.count, NONE)
            return
        items.pair(self.groups.pop(), items.count)

    def note_trailing_comma(self) -> None:
        """It is a magic trailing comma, or else it goes, and leaves its comments."""
        items = self.items
        comma = items.count - 1
        if items.kind(comma) != tk.TRAILING_COMMA:
            return
        if items.honours_magic_commas:
            items.magic_commas.push(comma + 1)
            return
        items.count = comma
        self.items_at_comment = NONE
        owners = items.comment_owners
        for comment in range(owners.rank(comma), owners.count):
            owners.values[comment] = comma - 1

    def add_optional(self, opens: bool, start: i64, end: i64) -> None:
        if opens:
            self.open_group()
            self.add(tk.OPTIONAL_LPAR, start, end, 0)
        else:
            self.close_group(tk.OPTIONAL_RPAR)
            self.items.optional.push(self.items.count)
            self.add(tk.OPTIONAL_RPAR, start, end, 0)

    def open_wrappers(self, wrapper: i64) -> None:
        if wrapper == NONE:
            return
        flags = self.flags
        self.open_wrappers(flags.outside(wrapper))
        self.wrappers.push(wrapper)
        self.wrapper_last = flags.last_token(wrapper)
        if flags.is_optional(wrapper):
            self.add_optional(True, NOWHERE, NOWHERE)
        else:
            self.open_group()
            self.add(tk.LPAR, NOWHERE, NOWHERE, 1)

    def close_wrapper(self) -> None:
        flags = self.flags
        if flags.is_optional(self.wrappers.pop()):
            self.add_optional(False, NOWHERE, NOWHERE)
        else:
            self.close_group(tk.RPAR)
            self.add(tk.RPAR, NOWHERE, NOWHERE, 1)
        outer = self.wrappers.top()
        self.wrapper_last = NONE if outer == NONE else flags.last_token(outer)
