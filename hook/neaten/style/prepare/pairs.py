"""The steps that the rules about parentheses are made of.

Optional parentheses are printed only if the line is split at them. `if (a):` has its
own pair loosened into optional ones, and `if a:` is wrapped in a new optional pair.
"""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.gates import Style
from neaten.style.prepare.token_flags import DROPPED, OPTIONAL, TokenFlags
from neaten.style.spelling.comments import is_type_ignore
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import TEMPLATE, first_quote, prefix_flags, quote_size
from neaten.syntax.tree import Tree
from neaten.text.characters import LF
from neaten.text.columns import NONE
from neaten.text.searching import find_byte

# What may go without parentheses in a given place.
PLAIN: Final[i64] = 0
WALRUS: Final[i64] = 1
YIELD: Final[i64] = 2
TUPLE: Final[i64] = 4
STARRED_TUPLE: Final[i64] = 8
OUTER_TUPLE: Final[i64] = 16  # only if no second pair is around it
ONE_TUPLE: Final[i64] = 32
GENERATOR: Final[i64] = 64
TIGHT_ONLY: Final[i64] = 128  # less than PLAIN: nothing with an operator between parts
JOINED_STRINGS_STAY: Final[i64] = 256


@final
class Pairs:
    def __init__(self, tree: Tree, flags: TokenFlags, style: Style) -> None:
        self.tree: Final = tree
        self.tokens: Final = tree.tokens
        self.flags: Final = flags
        self.style: Final = style

    def wrap(self, node: i64, is_optional: bool) -> None:
        self.flags.wrap(self.tree.first(node), self.tree.last(node), is_optional)

    def set_state(self, node: i64, state: i64) -> None:
        self.flags.set_pair(self.tree.first(node), self.tree.last(node), state)

    def is_optional(self, node: i64) -> bool:
        is_pair = self.tree.kind(node) == nk.PARENTHESES
        return is_pair and self.flags.has(self.tree.first(node), OPTIONAL)

    def past_dropped(self, node: i64) -> i64:
        tree = self.tree
        flags = self.flags
        while tree.kind(node) == nk.PARENTHESES and flags.has(
            tree.first(node), DROPPED
        ):
            node -= 1
        return node

    def make_optional(self, node: i64, allowed: i64) -> None:
        """See that the node has optional parentheses, or ones that it needs."""
        kind = self.tree.kind(node)
        if kind == nk.PARENTHESES:
            self.loosen(node, allowed)
        elif kind not in (nk.EMPTY_TUPLE, nk.STARRED):
            if not self.is_multiline_string(node):
                self.wrap(node, is_optional=not self.is_one_tuple(node))

    def loosen_or_wrap_atom(self, node: i64, allowed: i64) -> None:
        kind = self.tree.kind(node)
        if kind == nk.PARENTHESES:
            self.loosen(node, allowed)
        elif kind == nk.BIT_OR or is_bare_atom(kind):
            self.wrap(node, is_optional=True)

    def loosen(self, node: i64, allowed: i64) -> None:
        """Make the outermost redundant pair optional, and drop those inside it."""
        state: i64 = OPTIONAL
        tree = self.tree
        while tree.kind(node) == nk.PARENTHESES and self.is_redundant(node, allowed):
            if not self.opens_with_type_ignore(node):
                self.set_state(node, state)
            state = DROPPED
            allowed &= ~(OUTER_TUPLE | STARRED_TUPLE)
            node -= 1

    def is_redundant(self, node: i64, allowed: i64) -> bool:
        tree = self.tree
        inner = node - 1
        kind = tree.kind(inner)
        if kind == nk.TUPLE or kind == nk.WITH_ITEMS:
            return (
                allowed & (TUPLE | OUTER_TUPLE) != 0
                and (allowed & ONE_TUPLE != 0 or not self.is_one_tuple(inner))
                and not tree.has_child(inner, nk.NAMED)
                and (
                    allowed & STARRED_TUPLE != 0
                    or not tree.has_child(inner, nk.STARRED)
                )
            )
        if tree.kind(tree.without_parentheses(inner)) == nk.YIELD:
            is_tuple = (
                kind == nk.YIELD
                and tree.last_child(inner) != NONE
                and tree.kind(inner - 1) == nk.TUPLE
            )
            return allowed & YIELD != 0 and (
                not is_tuple or self.style.wraps_yielded_values
            )
        if kind == nk.GENERATOR:
            return allowed & GENERATOR != 0
        if kind == nk.NAMED:
            return allowed & WALRUS != 0
        if kind == nk.JOINED_STRINGS:
            return not allowed & JOINED_STRINGS_STAY
        return allowed & TIGHT_ONLY == 0 or not nk.POWER <= kind <= nk.LAMBDA

    def drop_unless_commented(self, node: i64) -> None:
        """Drop an optional pair, so that the code splits as if it never had one."""
        if self.is_optional(node) and not self.touches_comment(node):
            self.set_state(node, DROPPED)

    def loosen_targets(self, targets: i64) -> None:
        """`(a), [(b), *(c)]` loses its parentheses."""
        if not self.style.drops_target_parentheses:
            return
        tree = self.tree
        node = tree.without_parentheses(targets)
        if tree.kind(node) in (nk.TUPLE, nk.LIST, nk.STARRED):
            for child in tree.children(node):
                if not self.holds_comment(child):
                    self.loosen(child, PLAIN)
                self.loosen_targets(child)

    def holds_comment(self, node: i64) -> bool:
        return self.tokens.has_comments(self.tree.first(node) + 1, self.tree.last(node))

    def touches_comment(self, node: i64) -> bool:
        """Is there a comment in the node, or right before it?"""
        return self.tokens.has_comments(self.tree.first(node), self.tree.last(node))

    def is_one_tuple(self, node: i64) -> bool:
        is_tuple = self.tree.kind(node) in (nk.TUPLE, nk.WITH_ITEMS)
        return is_tuple and self.tokens.kind(self.tree.last(node)) == tk.LONE_COMMA

    def is_multiline_string(self, node: i64) -> bool:
        tree = self.tree
        if tree.kind(node) != nk.STRING and tree.kind(node) != nk.FSTRING:
            return False
        text = self.tokens.text
        start = tree.start(node)
        return (
            quote_size(text, first_quote(text, start)) == 3
            and find_byte(text, LF, start, tree.end(node)) < tree.end(node)
            and not prefix_flags(text, start) & TEMPLATE
        )

    def opens_with_type_ignore(self, node: i64) -> bool:
        inside = self.tree.first(node) + 1
        if not self.tokens.has_comments(inside, inside):
            return False
        comment = self.tokens.comment_owner.rank(inside)
        return is_type_ignore(self.tokens.comment_text(comment).decode())

    def spans_lines(self, node: i64) -> bool:
        """A line break before the closing bracket does not count."""
        for token in range(self.tree.first(node) + 1, self.tree.last(node)):
            if self.tokens.follows_line_break(token):
                return True
        return False


def is_bare_atom(kind: i64) -> bool:
    return nk.is_display(kind) or kind == nk.JOINED_STRINGS or kind == nk.ELLIPSIS
