"""Which parentheses are redundant, and where a split may add some.

Optional parentheses are printed only if the line is split at them. `if (a):` has its
own pair loosened into optional ones, and `if a:` is wrapped in a new optional pair.
"""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.prepare.spaced_operators import (
    space_decorator,
    space_slice,
    space_starred_targets,
)
from neaten.style.prepare.token_flags import DROPPED, KEPT, OPTIONAL, TokenFlags
from neaten.style.spelling.comments import is_type_ignore
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import TEMPLATE, first_quote, prefix_flags, quote_size
from neaten.syntax.tree import Tree
from neaten.text.characters import LF
from neaten.text.columns import NONE
from neaten.text.positions import start_of_line
from neaten.text.searching import find_byte
from neaten.text.width import display_width

# What may go without parentheses in a given place.
PLAIN: Final[i64] = 0
WALRUS: Final[i64] = 1
YIELD: Final[i64] = 2
TUPLE: Final[i64] = 4
STARRED_TUPLE: Final[i64] = 8
OUTER_TUPLE: Final[i64] = 16  # only if no second pair is around it

# Each link of a chain would nest once more, and Python takes only 200 brackets.
LONGEST_NESTED_CHAIN: Final[i64] = 100


@final
class Parentheses:
    def __init__(
        self, tree: Tree, flags: TokenFlags, version: i64, line_length: i64
    ) -> None:
        self.tree: Final = tree
        self.tokens: Final = tree.tokens
        self.flags: Final = flags
        self.version = version
        self.line_length = line_length
        self.flat_chain_end: i64 = NONE  # the last token of a chain too long to nest

    def mark_all(self) -> None:
        """Parents go first, since what they decide holds for their children."""
        tree = self.tree
        node = self.tree.count - 1
        while node >= 0:
            kind = tree.kind(node)
            if kind >= nk.AS:
                self.statement(node, kind)
            elif kind > nk.PARENTHESES and kind != nk.CALL:
                self.expression(node, kind)
            node -= 1

    def expression(self, node: i64, kind: i64) -> None:
        tree = self.tree
        child = node - 1
        if kind == nk.ATTRIBUTE:
            if tree.kind(child) == nk.NUMBER and is_decimal(tree.text_of(child)):
                self.wrap(child, is_optional=False)
        elif kind == nk.UNARY:
            if tree.kind(child) == nk.POWER:
                base = tree.kind(tree.first_child(child))
                if not nk.is_trailer(base) and base != nk.AWAIT:
                    self.wrap(child, is_optional=False)
        elif kind == nk.LIST or kind == nk.SET:
            if (
                tree.kind(child) == nk.PARENTHESES
                and tree.first(child) == tree.first(node) + 1
            ):
                if tree.last(child) == tree.last(node) - 1:
                    is_old_set = kind == nk.SET and self.version < 10
                    self.loosen(child, PLAIN if is_old_set else WALRUS)
        elif kind == nk.CONDITIONAL:
            self.conditional(node)
        elif kind == nk.SLICE:
            space_slice(tree, self.flags, node)
        elif kind == nk.FOR_CLAUSE:
            space_starred_targets(tree, self.flags, tree.first_child(node))
        elif kind == nk.AWAIT:
            self.awaited(child)

    def statement(self, node: i64, kind: i64) -> None:
        tree = self.tree
        child = tree.last_child(node)
        if child == NONE or kind == nk.IMPORT:
            return
        if kind == nk.IMPORT_FROM:
            self.imported_names(tree.last(node), tree.first(node))
        elif kind == nk.EXPRESSION:
            if nk.BIT_XOR <= tree.kind(child) <= nk.SUM:
                self.wrap(child, is_optional=True)
        elif nk.ASSIGNMENT <= kind <= nk.ANNOTATED_ASSIGNMENT:
            self.assignment(node, kind)
        elif kind == nk.PARAMETER:
            annotation = tree.first_child(node)
            if tree.kind_before(annotation) == tk.COLON and not self.is_lone_star(node):
                self.loosen_or_wrap_atom(annotation, PLAIN)
        elif kind == nk.FUNCTION:
            annotation = tree.child_before(node, child)
            if annotation != NONE and tree.kind_before(annotation) == tk.ARROW:
                self.return_annotation(annotation)
        elif kind == nk.CLASS:
            self.empty_bases(tree.first(node) + 2)
        elif kind == nk.DECORATOR:
            space_decorator(tree, self.flags, node)
        elif kind == nk.WITH:
            self.context_managers(node)
        elif kind not in (nk.AS, nk.BLOCK, nk.TRY, nk.DECORATED, nk.MODULE):
            while child != NONE:
                self.after_keyword(child, kind)
                child = tree.child_before(node, child)

    def after_keyword(self, node: i64, statement: i64) -> None:
        tree = self.tree
        before = tree.kind_before(node)
        if before in (tk.IF, tk.ELIF, tk.WHILE):
            self.make_optional(node, WALRUS)
        elif before in (tk.RETURN, tk.DEL) or statement == nk.ASSERT:
            self.make_optional(node, PLAIN)
        elif before == tk.FOR:
            self.make_optional(node, TUPLE)
            space_starred_targets(tree, self.flags, node)
        elif before == tk.TARGET_IN:
            self.make_optional(node, PLAIN)
            if tree.kind(node) == nk.PARENTHESES:
                if tree.kind(tree.without_parentheses(node)) in (
                    nk.LAMBDA,
                    nk.CONDITIONAL,
                ):
                    self.set_state(node, KEPT)
        elif before == tk.EXCEPT or before == tk.EXCEPT_STAR:
            may_be_bare = self.version >= 14 and tree.kind_after(node) != tk.AS
            self.make_optional(node, OUTER_TUPLE if may_be_bare else PLAIN)
        elif before == tk.CASE:
            if tree.kind(node) == nk.TUPLE:
                self.wrap(node, is_optional=True)
            elif tree.kind_after(node) == tk.IF or tree.text_of(node) != b"case":
                self.make_optional(node, WALRUS)

    # The steps that the rules are made of.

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
                and not self.is_one_tuple(inner)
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
            return allowed & YIELD != 0 and not is_tuple
        return kind != nk.GENERATOR and (kind != nk.NAMED or allowed & WALRUS != 0)

    def is_one_tuple(self, node: i64) -> bool:
        is_tuple = self.tree.kind(node) in (nk.TUPLE, nk.WITH_ITEMS)
        return is_tuple and self.tokens.kind(self.tree.last(node)) == tk.LONE_COMMA

    def is_lone_star(self, parameter: i64) -> bool:
        first = self.tree.first(parameter)
        return self.tokens.end(first) - self.tokens.start(first) == 1 and (
            self.tokens.kind(first) == tk.PARAMETER_STAR
        )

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

    # The rules for single constructs.

    def conditional(self, node: i64) -> None:
        """`a if b else c` is split inside parentheses of its own."""
        tree = self.tree
        first = tree.first(node)
        last = tree.last(node)
        if last == self.flat_chain_end:
            return
        links: i64 = 0
        while tree.kind(node - links) in (nk.CONDITIONAL, nk.LAMBDA):
            links += 1
        if links > LONGEST_NESTED_CHAIN:
            self.flat_chain_end = last
        is_enclosed = tree.kind_after(node) == tk.RPAR and (
            tree.kind_before(node) in (tk.LPAR, tk.CALL_LPAR)
        )
        if not is_enclosed and not self.flags.is_wrapped(first, last):
            self.wrap(node, is_optional=True)

    def awaited(self, node: i64) -> None:
        """`await (a)` loses its parentheses, and `await (a + b)` needs them."""
        tree = self.tree
        has_trailers = nk.is_trailer(tree.kind(node))
        while nk.is_trailer(tree.kind(node)):
            node = tree.first_child(node)
        if tree.kind(node) != nk.PARENTHESES:
            return
        self.loosen(node, WALRUS | TUPLE)
        inner = self.past_dropped(node - 1)
        kind = tree.kind(inner)
        binds_tightly = nk.is_trailer(kind) or (
            nk.is_leaf(kind) and kind != nk.ELLIPSIS
        )
        if not binds_tightly or (has_trailers and kind == nk.NUMBER):
            self.set_state(node, KEPT)

    def assignment(self, node: i64, kind: i64) -> None:
        tree = self.tree
        child = node - 1
        while tree.subtree_start(child) > tree.subtree_start(node):
            self.make_optional(
                child, PLAIN if kind == nk.ANNOTATED_ASSIGNMENT else YIELD
            )
            child = tree.child_before(node, child)
        target = tree.kind(child)
        if target == nk.TUPLE:
            self.make_optional(child, PLAIN)
        elif target == nk.LIST or target == nk.PARENTHESES:
            if not self.spans_lines(child):
                self.enclosed_target(child, kind)

    def enclosed_target(self, node: i64, statement: i64) -> None:
        """`(a, b) = c` and `(a) = c` lose their parentheses."""
        tree = self.tree
        core = tree.kind(tree.without_parentheses(node))
        if statement == nk.ANNOTATED_ASSIGNMENT and core == nk.STORED_NAME:
            self.loosen(node - 1, PLAIN)  # `(x): int` is not `x: int`: one pair stays
            return
        self.loosen_or_wrap_atom(node, TUPLE | STARRED_TUPLE)
        if self.is_optional(node) and core != nk.TUPLE:
            if not self.tokens.has_comments(tree.first(node) + 1, tree.last(node)):
                self.set_state(node, DROPPED)

    def spans_lines(self, node: i64) -> bool:
        """A line break before the closing bracket does not count."""
        for token in range(self.tree.first(node) + 1, self.tree.last(node)):
            if self.tokens.follows_line_break(token):
                return True
        return False

    def return_annotation(self, node: i64) -> None:
        tree = self.tree
        if tree.kind(node) == nk.EMPTY_TUPLE:
            return
        if tree.kind(node) != nk.PARENTHESES:
            self.wrap(node, is_optional=True)
            return
        self.loosen(node, PLAIN)
        if tree.kind(node - 1) == nk.STRING:
            # A string that would overflow the arrow's line keeps its parentheses.
            text = self.tokens.text
            opener = tree.first(node)
            arrow_end = self.tokens.gap_start(opener)
            string = text[self.tokens.end(opener) : tree.end(node - 1)].strip()
            line = text[start_of_line(text, arrow_end) : tree.start(node)] + string
            if display_width(line.partition(b"\n")[0].decode()) > self.line_length:
                self.wrap(node, is_optional=False)

    def empty_bases(self, opener: i64) -> None:
        """`class A():` loses its parentheses, unless an own-line comment is in them."""
        tokens = self.tokens
        if tokens.kind(opener) == tk.CALL_LPAR and tokens.kind(opener + 1) == tk.RPAR:
            gap = tokens.text[tokens.end(opener) : tokens.start(opener + 1)]
            if b"#" not in gap.partition(b"\n")[2]:
                self.flags.set_pair(opener, opener + 1, DROPPED)

    def imported_names(self, last: i64, token: i64) -> None:
        tokens = self.tokens
        if tokens.kind(last) == tk.RPAR:
            self.flags.set_pair(tokens.partner(last), last, OPTIONAL)
        elif tokens.kind(last) != tk.STAR:
            while tokens.kind(token) != tk.IMPORT:
                token += 1
            self.flags.wrap(token + 1, last, is_optional=True)

    def context_managers(self, node: i64) -> None:
        """From Python 3.9, one optional pair can enclose all the items of a `with`."""
        tree = self.tree
        last = tree.child_before(node, node - 1)
        first = tree.first_child(node)
        kind = tree.kind(first)
        is_atom = kind in (nk.PARENTHESES, nk.EMPTY_TUPLE) or is_bare_atom(kind)
        is_enclosed = self.version >= 9 and not is_atom
        if is_enclosed:
            self.flags.wrap(tree.first(first), tree.last(last), is_optional=True)
        item = last
        while item != NONE:
            if is_enclosed:
                self.enclosed_manager(item)
            elif nk.is_leaf(tree.kind(item)):
                self.make_optional(item, PLAIN)
            else:
                self.manager(item, TUPLE if first == last else PLAIN)
            item = tree.child_before(node, item)

    def enclosed_manager(self, node: i64) -> None:
        if not self.is_plain_tuple(node):
            self.manager(node, TUPLE)

    def manager(self, node: i64, allowed: i64) -> None:
        tree = self.tree
        kind = tree.kind(node)
        if kind == nk.AS:
            if not self.holds_walrus(node):
                self.loosen_or_wrap_atom(tree.first_child(node), WALRUS)
        elif kind == nk.WITH_ITEMS or kind == nk.TUPLE:
            for child in tree.children(node):
                self.enclosed_manager(child)
        elif kind == nk.PARENTHESES:
            # Bare, the tuple in `with ((a, b)):` would be two managers.
            if not self.is_plain_tuple(node - 1):
                self.loosen(node, allowed)
                inner = self.past_dropped(node - 1)
                if tree.kind(tree.without_parentheses(inner)) != nk.NAMED:
                    self.manager(inner, TUPLE)
        elif is_bare_atom(kind):
            self.wrap(node, is_optional=True)

    def is_plain_tuple(self, node: i64) -> bool:
        tree = self.tree
        inner = tree.without_parentheses(node)
        return (
            inner != node
            and tree.kind(inner) == nk.TUPLE
            and not tree.has_child(inner, nk.STARRED)
            and not tree.has_child(inner, nk.NAMED)
        )

    def holds_walrus(self, node: i64) -> bool:
        for inner in range(self.tree.subtree_start(node), node):
            if self.tree.kind(inner) == nk.NAMED:
                return True
        return False


def is_bare_atom(kind: i64) -> bool:
    return nk.is_display(kind) or kind == nk.JOINED_STRINGS or kind == nk.ELLIPSIS


def is_decimal(number: bytes) -> bool:
    number = number.lower()
    return number[:2] not in (b"0x", b"0o", b"0b") and not number.endswith(b"j")
