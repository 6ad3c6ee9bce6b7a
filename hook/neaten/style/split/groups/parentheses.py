"""The parentheses that come and go around a whole value, test or operand."""

from typing import Final

from mypy_extensions import i64

from neaten.style.split.groups import elements as el
from neaten.style.split.groups.shapes import (
    ALWAYS,
    IN_ANNOTATION,
    TO_FIT,
    TO_SPLIT,
    core_of,
    ends_in_brackets,
    is_parenthesized,
    need_for_parentheses,
    prefers_own_brackets,
)
from neaten.style.split.groups.trailers import TrailerWriter
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE

# How willing a place is to add parentheses to an expression that is too long.
UNWILLING: Final[i64] = 0
AS_IN_SOURCE: Final[i64] = 1  # those that are there stay; more only to split it
WILLING: Final[i64] = 2
EAGER: Final[i64] = 3  # even if it is then still too long
EAGER_IN_BRACKETS: Final[i64] = 4  # even inside others, as for an item of `with`


class ParenthesesWriter(TrailerWriter):
    def bare(self, node: i64) -> None:
        """Write it without its parentheses."""
        core = core_of(self.tree, node)
        self.expression(core)
        if core != node:
            self.trail_all(self.tree.last(node))

    def enclosed(self, node: i64) -> None:
        """Write it in parentheses: its own, or added ones."""
        if core_of(self.tree, node) != node:
            self.expression(node)
            return
        self.open_added_parentheses(self.tree.first(node))
        self.expression(node)
        self.close_added_parentheses()

    def has_outer_comments(self, node: i64) -> bool:
        """Are there any before it, or on a line after it, inside its parentheses?"""
        tree = self.tree
        if self.commented > tree.last(node):
            return False
        core = core_of(tree, node)
        return self.has_comments(
            tree.first(node) - 1, tree.first(core)
        ) or self.has_comment_line(tree.last(core), tree.last(node))

    def must_enclose(self, node: i64, place: i64) -> bool:
        return self.need_of(node, place) == ALWAYS

    def need_of(self, node: i64, place: i64) -> i64:
        if self.has_outer_comments(node):
            return ALWAYS
        core = core_of(self.tree, node)
        if place == IN_ANNOTATION and core != node and self.tree.kind(core) == nk.AWAIT:
            return ALWAYS
        need = need_for_parentheses(self.tree, core, place)
        if need != TO_SPLIT and self.commented <= self.tree.last(core):
            return ALWAYS if self.breaks_for_comment(core) else need
        return need

    def breaks_for_comment(self, node: i64) -> bool:
        """Is there one outside its brackets that cannot move to the end of the line?"""
        tokens = self.tokens
        has_prefix = self.tree.kind(node) in (nk.NOT, nk.UNARY)
        if has_prefix and self.opens_on_comment(node - 1):
            return True
        token = tokens.after(self.tree.first(node))
        while token <= self.tree.last(node):
            if self.has_comment_line(token - 1, token):
                return True
            if self.has_comments(token - 1, token):
                previous = tokens.kind(token - 1)
                if previous == tk.DOT or (
                    previous == tk.RPAR
                    and tokens.kind(tokens.partner(token - 1)) == tk.LPAR
                ):
                    return True
            token = tokens.after(token)
        return False

    def opens_on_comment(self, node: i64) -> bool:
        """As in `not [  # why`, which Ruff encloses. A call does not count."""
        kind = self.tree.kind(node)
        if not ends_in_brackets(kind) or kind == nk.CALL:
            return False
        opener = self.tokens.partner(self.tree.last(node))
        return (
            not is_parenthesized(self.tree, node)
            and self.has_comments(opener, opener + 1)
            and not self.is_on_own_line(self.owners.rank(opener + 1))
        )

    def optionally_enclosed(self, node: i64, willingness: i64, place: i64) -> None:
        """Drop its parentheses, and add them again if it needs them."""
        tree = self.tree
        core = core_of(tree, node)
        if willingness == AS_IN_SOURCE and core != node:
            self.expression(node)
            return
        need = self.need_of(node, place)
        if need == ALWAYS:
            self.enclosed(node)
            return
        is_eager = willingness >= EAGER
        depth = self.document.depth()
        if self.document.enclosure != NONE:
            if willingness == EAGER_IN_BRACKETS:
                self.open_optional(node, brackets_first=False)
        elif need == TO_SPLIT or (is_eager and need == TO_FIT):
            if willingness != UNWILLING:
                brackets_first = prefers_own_brackets(tree, core, self.is_in_pattern)
                self.open_optional(node, brackets_first)
        elif willingness == EAGER_IN_BRACKETS:
            self.open_optional(node, brackets_first=False)
        elif need == TO_FIT and willingness == WILLING:
            if self.has_comments(tree.last(core), tree.last(node)):
                self.expression(node)
                return
            self.document.enclosure = self.open_frame_around(
                node, el.BEST_FIT_PARENTHESES
            )
        self.bare(node)
        self.document.close_to(depth)
