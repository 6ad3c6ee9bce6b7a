"""Chains of attributes, calls and subscripts."""

from mypy_extensions import i64

from neaten.style.line.operands import is_decimal, is_spaced_slice
from neaten.style.line.spacing import spaced_colon
from neaten.style.split.groups import elements as el
from neaten.style.split.groups.operations import OperationWriter
from neaten.style.split.groups.shapes import (
    core_of,
    dot_may_break,
    is_multiline_string,
    is_parenthesized,
    with_one_pair,
)
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE


class TrailerWriter(OperationWriter):
    def chain(self, node: i64) -> None:
        """With two dots after brackets, it is split before each such dot."""
        tree = self.tree
        nodes = self.nodes
        document = self.document
        mark = nodes.count
        dots: i64 = 0
        # Each trailer is stacked over its arguments, so the innermost comes out first.
        # It is negated there, so that `next_node` takes it for nobody's child.
        while nk.is_trailer(tree.kind(node)):
            self.push_children(node)
            inner = nodes.pop()
            nodes.push(-node)
            if tree.kind(node) == nk.ATTRIBUTE and dot_may_break(tree, inner):
                dots += 1
            node = inner
        is_fluent = dots >= 2 and document.enclosure != NONE
        if is_fluent:
            document.open(el.GROUP)
        self.chain_start(node)
        while nodes.count > mark:
            inner = node
            node = -nodes.pop()
            token = tree.last(inner) + 1
            if tree.kind(node) == nk.ATTRIBUTE:
                self.attribute(inner, token, is_fluent)
                continue
            self.trail(token)
            if tree.kind(node) == nk.CALL:
                self.before(token)
                self.arguments(token)
            else:
                self.subscript(token, nodes.pop())
        if is_fluent:
            document.close()

    def chain_start(self, node: i64) -> None:
        tree = self.tree
        is_number = tree.kind(node) == nk.NUMBER and tree.kind_after(node) == tk.DOT
        if is_number and is_decimal(tree.text_of(node)):
            self.with_added_parentheses(node)
        else:
            self.expression(node)

    def with_added_parentheses(self, node: i64) -> None:
        self.open_added_parentheses(NONE)
        self.expression(node)
        self.close_added_parentheses()

    def attribute(self, inner: i64, dot: i64, is_fluent: bool) -> None:
        if self.commented <= dot + 1:
            ends_line = self.commented == dot and not self.is_on_own_line(self.comment)
            self.trail(dot)
            if ends_line and is_parenthesized(self.tree, inner):
                self.hard_break()
            self.break_for_comments(dot)
        if is_fluent and self.breaks_before_dot(inner):
            self.document.add_break()
        self.word(dot)
        self.interrupt(dot + 1)
        self.word(dot + 1)

    def breaks_before_dot(self, inner: i64) -> bool:
        if self.tree.kind(inner) == nk.NUMBER:
            return is_decimal(self.tree.text_of(inner))
        return dot_may_break(self.tree, inner)

    def arguments(self, opener: i64) -> None:
        """Their nodes are waiting in `nodes`."""
        closer = self.tokens.partner(opener)
        if closer == opener + 1:
            self.empty_brackets(opener)
            return
        node = self.nodes.top()
        is_hugged = self.is_hugged_string(node)
        self.open_brackets(opener, 0 if is_hugged else el.BRACKETS)
        if is_hugged:
            self.expression(self.nodes.pop())
        elif self.tree.kind(node) == nk.GENERATOR:
            self.comprehension(self.nodes.pop(), closer)
        elif is_parenthesized(self.tree, node) and self.tree.last(node) == closer - 1:
            self.lone_parenthesized_argument(self.nodes.pop())
        else:
            self.shared_items(opener + 1, closer, False)
        self.close_brackets(closer)

    def lone_parenthesized_argument(self, node: i64) -> None:
        """It takes in the comments beside it. A generator keeps only its own pair."""
        core = core_of(self.tree, node)
        is_generator = self.tree.kind(core - 1) == nk.GENERATOR and (
            self.tree.kind(core) == nk.PARENTHESES
        )
        self.parenthesized(core if is_generator else node, self.tree.last(node) + 1)

    def is_hugged_string(self, argument: i64) -> bool:
        """A lone multi-line string stays on the line of its call, if it is there."""
        tree = self.tree
        tokens = self.tokens
        node = core_of(tree, argument)
        if not is_multiline_string(tree, node):
            return False
        opener = tree.first(argument) - 1
        closer = tree.last(argument) + 1
        if not self.honours_magic_commas and tokens.kind(closer) == tk.TRAILING_COMMA:
            closer += 1
        return (
            closer == tokens.partner(opener)
            and not tokens.follows_line_break(tree.first(node))
            and not self.has_comments(opener, tree.first(node))
            and not self.has_comments(tree.last(node), closer)
        )

    def subscript(self, opener: i64, node: i64) -> None:
        self.open_brackets(opener)
        if self.tree.kind(node) == nk.TUPLE:
            self.before(opener + 1)
            self.document.open(0 if self.one_per_line else el.GROUP)
            self.tuple_items(node)
            self.document.close()
        else:
            self.expression(with_one_pair(self.tree, node))
        self.close_brackets(self.tokens.partner(opener))

    def slice(self, node: i64) -> None:
        tree = self.tree
        tokens = self.tokens
        is_spaced = is_spaced_slice(tree, node)
        self.push_children(node)
        token = tree.first(node)
        colons: i64 = 0
        while token <= tree.last(node):
            bound = self.next_node(token + 1)
            if bound != NONE:
                self.expression(bound)
                token = tree.last(bound) + 1
                if token <= tree.last(node) or tree.kind(node + 1) == nk.SUBSCRIPT:
                    self.trail_all(token)
                if colons < 2 and self.owners.count:
                    self.document.add(el.AFTER_COMMENT, 0, 0, 0)
                continue
            colons += 1
            kind = tk.SLICE_COLON
            if is_spaced:
                kind = spaced_colon(self.previous, tokens.kind(token + 1))
            self.word_as(token, kind)
            token += 1
            if token <= tree.last(node):
                self.interrupt(token)
