"""The parentheses inside expressions: which are redundant, and where some may come."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.line.operands import is_decimal
from neaten.style.line.spacing import (
    COMMA_PRIORITY,
    DOT_PRIORITY,
    NO_BREAK,
    break_priority,
)
from neaten.style.prepare.pairs import (
    GENERATOR,
    ONE_TUPLE,
    PLAIN,
    TIGHT_ONLY,
    TUPLE,
    WALRUS,
    Pairs,
)
from neaten.style.prepare.spaced_operators import (
    break_after_newlines,
    hug_powers,
    space_slice,
    space_starred_targets,
)
from neaten.style.prepare.token_flags import DROPPED, KEPT
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE

# Each link of a chain would nest once more, and Python takes only 200 brackets.
LONGEST_NESTED_CHAIN: Final[i64] = 100


@final
class ExpressionParentheses:
    def __init__(self, pairs: Pairs, version: i64) -> None:
        self.pairs: Final = pairs
        self.tree: Final = pairs.tree
        self.flags: Final = pairs.flags
        self.style: Final = pairs.style
        self.version = version
        self.flat_chain_end: i64 = NONE  # the last token of a chain too long to nest

    def mark(self, node: i64, kind: i64) -> None:
        tree = self.tree
        style = self.style
        child = node - 1
        if kind == nk.SUBSCRIPT:
            if style.drops_subscript_parentheses:
                self.index(child)
        elif kind == nk.COMPARISON:
            if style.drops_comparison_parentheses:
                self.compared_operands(node)
        elif kind == nk.UNARY:
            if tree.kind(child) == nk.POWER:
                base = tree.kind(tree.first_child(child))
                if not nk.is_trailer(base) and base != nk.AWAIT:
                    self.pairs.wrap(child, is_optional=False)
        elif nk.is_display(kind):
            self.display(node, kind)
        elif kind == nk.CONDITIONAL:
            self.conditional(node)
        elif kind == nk.SLICE:
            space_slice(tree, self.flags, node)
        elif kind == nk.FOR_CLAUSE:
            self.for_clause(node)
        elif kind == nk.AWAIT:
            self.awaited(child)
        elif kind == nk.GENERATOR:
            if style.drops_generator_parentheses:
                self.generator(node)
        elif kind == nk.YIELD:
            if style.wraps_yielded_values and tree.last_child(node) != NONE:
                if tree.kind_before(child) == tk.YIELD:
                    self.pairs.make_optional(child, PLAIN)
        elif kind == nk.POWER:
            if style.hugs_powers_by_operands:
                hug_powers(tree, self.flags, node)
        elif kind == nk.JOINED_STRINGS and style.splits_strings_at_newlines:
            break_after_newlines(tree, self.flags, node)

    def number_before_dot(self, number: i64) -> None:
        """`1 .real` becomes `(1).real`."""
        if is_decimal(self.tree.text_of(number)):
            self.pairs.wrap(number, is_optional=False)

    def display(self, node: i64, kind: i64) -> None:
        tree = self.tree
        if kind == nk.LIST or kind == nk.LIST_COMPREHENSION:
            if self.style.drops_list_parentheses:
                self.loosen_around(node)
        if kind == nk.LIST or kind == nk.SET:
            self.lone_element(node)
        elif self.style.wraps_dict_values and kind in (nk.DICT, nk.DICT_COMPREHENSION):
            child = tree.last_child(node)
            while child != NONE:
                before = tree.child_before(node, child)
                if tree.kind_before(child) == tk.COLON:
                    self.dict_value(before, child)
                child = before

    def lone_element(self, display: i64) -> None:
        """`[(a)]` loses its parentheses."""
        tree = self.tree
        child = display - 1
        if (
            tree.kind(child) == nk.PARENTHESES
            and tree.first(child) == tree.first(display) + 1
            and tree.last(child) == tree.last(display) - 1
        ):
            is_old_set = tree.kind(display) == nk.SET and self.version < 10
            self.pairs.loosen(child, PLAIN if is_old_set else WALRUS)

    def loosen_around(self, node: i64) -> None:
        """Loosen the pairs around the node, but for those that are dropped already."""
        self.pairs.loosen(self.pairs.past_dropped(self.outermost_pair(node)), PLAIN)

    def outermost_pair(self, node: i64) -> i64:
        """The node itself, if it stands in no parentheses."""
        while self.tree.kind(node + 1) == nk.PARENTHESES:
            node += 1
        return node

    def dict_value(self, key: i64, value: i64) -> None:
        """It may be wrapped, rather than have it or its key split at an operator."""
        pairs = self.pairs
        pairs.loosen(value, PLAIN)
        if not pairs.is_optional(value) and (
            loosest_break(self.tree, value) != NO_BREAK
            or loosest_break(self.tree, key) != NO_BREAK
        ):
            pairs.wrap(value, is_optional=True)

    def for_clause(self, node: i64) -> None:
        targets = self.tree.first_child(node)
        space_starred_targets(self.tree, self.flags, targets)
        self.pairs.loosen_targets(targets)
        if self.style.wraps_comprehension_iterables:
            self.iterable(node - 1)

    def iterable(self, node: i64) -> None:
        """It may be wrapped. In `for x in (a + b)`, the author's parentheses stay."""
        tree = self.tree
        pairs = self.pairs
        core = tree.without_parentheses(node)
        is_loose = tree.kind(core) in (nk.CONDITIONAL, nk.LAMBDA, nk.YIELD, nk.NAMED)
        if pairs.touches_comment(node):
            if not is_loose:
                pairs.loosen(node, PLAIN)
        elif core == node:
            pairs.wrap(node, is_optional=True)
        elif is_loose or loosest_break(tree, core) > DOT_PRIORITY:
            for outer in range(core + 2, node + 1):
                pairs.set_state(outer, DROPPED)
        else:
            pairs.loosen(node, PLAIN)

    def generator(self, node: i64) -> None:
        """`f((x for x in y))` needs no pair of its own, and any other just one."""
        tree = self.tree
        outer = self.outermost_pair(node)
        is_sole_argument = (
            tree.kind(outer + 1) == nk.CALL
            and tree.kind_before(outer) == tk.CALL_LPAR
            and tree.kind_after(outer) == tk.RPAR
        )
        if is_sole_argument:
            self.pairs.loosen(outer, GENERATOR)
            self.pairs.drop_unless_commented(outer)
        else:
            self.loosen_around(node)

    def index(self, node: i64) -> None:
        """`x[(a)]` and `x[(a, b)]` lose their parentheses."""
        tree = self.tree
        if tree.kind(node) == nk.PARENTHESES:
            walrus: i64 = WALRUS
            if self.version < 10:
                walrus = PLAIN
            self.pairs.loosen(node, TUPLE | ONE_TUPLE | walrus)
            if self.pairs.is_optional(node):
                self.pairs.set_state(node, DROPPED)

    def compared_operands(self, comparison: i64) -> None:
        """`(a) == (f(x))` loses its parentheses, and `(a + b) == c` keeps them."""
        tree = self.tree
        pairs = self.pairs
        child = comparison - 1
        while child != NONE:
            if tree.kind(child) == nk.PARENTHESES and not pairs.spans_lines(child):
                pairs.loosen(child, TIGHT_ONLY)
                pairs.drop_unless_commented(child)
            child = tree.child_before(comparison, child)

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
        if not self.is_enclosed(node) and not self.flags.is_wrapped(first, last):
            self.pairs.wrap(node, is_optional=True)

    def is_enclosed(self, node: i64) -> bool:
        """Does it fill a pair of parentheses, other than one that is dropped?"""
        tree = self.tree
        outer = self.outermost_pair(node)
        if outer != node:
            return self.pairs.past_dropped(outer) != node
        opening = tree.kind_before(node)
        return tree.kind_after(node) == tk.RPAR and opening in (tk.LPAR, tk.CALL_LPAR)

    def awaited(self, node: i64) -> None:
        """`await (a)` loses its parentheses, and `await (a + b)` needs them."""
        tree = self.tree
        has_trailers = nk.is_trailer(tree.kind(node))
        while nk.is_trailer(tree.kind(node)):
            node = tree.first_child(node)
        if tree.kind(node) != nk.PARENTHESES:
            return
        self.pairs.loosen(node, WALRUS | TUPLE)
        inner = self.pairs.past_dropped(node - 1)
        kind = tree.kind(inner)
        binds_tightly = nk.is_trailer(kind) or (
            nk.is_leaf(kind) and kind != nk.ELLIPSIS
        )
        if not binds_tightly or (has_trailers and kind == nk.NUMBER):
            self.pairs.set_state(node, KEPT)


def loosest_break(tree: Tree, node: i64) -> i64:
    """The highest priority of a delimiter in the node, outside its brackets."""
    tokens = tree.tokens
    highest = NO_BREAK
    lambdas: i64 = 0  # whose parameters are being passed
    previous = tk.END
    token = tree.first(node)
    while token <= tree.last(node):
        kind = tokens.kind(token)
        if not lambdas:
            highest = max(highest, break_priority(previous, kind))
        if kind == tk.LAMBDA:
            lambdas += 1
        elif kind == tk.LAMBDA_COLON:
            lambdas -= 1
        token = tokens.after(token)
        previous = tokens.kind(token - 1) if tk.is_opener(kind) else kind
    return COMMA_PRIORITY if tk.is_comma(previous) else highest
