"""The headers of functions, classes and `with` statements."""

from mypy_extensions import i64

from neaten.style.split.groups import elements as el
from neaten.style.split.groups.assignments import AssignmentWriter
from neaten.style.split.groups.parentheses import (
    EAGER,
    EAGER_IN_BRACKETS,
    UNWILLING,
    WILLING,
)
from neaten.style.split.groups.shapes import (
    ELSEWHERE,
    IN_ANNOTATION,
    TO_FIT,
    core_of,
    is_parenthesized,
    is_tuple,
    prefers_own_brackets,
)
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE


class HeaderWriter(AssignmentWriter):
    # Functions and classes.

    def definition(self, keyword: i64, stop: i64) -> None:
        tokens = self.tokens
        opener = keyword + 2
        if tokens.kind(opener) == tk.TYPE_LSQB:
            self.bracketed_items(opener)
            opener = tokens.partner(opener) + 1
        if tokens.kind(keyword) == tk.DEF:
            self.signature(opener)
        elif opener < stop:
            if opener + 2 < stop or self.has_comment_line(opener, opener + 1):
                self.arguments(opener)

    def signature(self, opener: i64) -> None:
        """The parameters are split whenever the return annotation does not fit."""
        document = self.document
        closer = self.tokens.partner(opener)
        is_empty = closer == opener + 1 and self.commented > closer
        document.open(el.GROUP)
        if closer == opener + 1:
            self.empty_brackets(opener)
        else:
            self.open_brackets(opener, el.INDENTS)
            if self.tree.last(self.nodes.top()) + 2 >= closer and (
                self.tree.first(self.nodes.top()) == opener + 1
            ):
                self.items(opener + 1, closer, True)
            else:
                self.shared_items(opener + 1, closer, True)
            self.close_brackets(closer)
        if self.nodes.count:
            self.word(closer + 1)
            self.return_annotation(self.nodes.pop(), is_empty)
        document.close()

    def return_annotation(self, node: i64, has_no_parameters: bool) -> None:
        tree = self.tree
        core = core_of(tree, node)
        is_subscript = (
            tree.kind(core) == nk.SUBSCRIPT
            and self.need_of(node, IN_ANNOTATION) == TO_FIT
        )
        if self.has_comments_around(node):
            self.expression(node)
        elif is_tuple(tree, node) or (is_subscript and not has_no_parameters):
            self.bare(node)
        else:
            willingness: i64 = EAGER if has_no_parameters else WILLING
            self.optionally_enclosed(node, willingness, IN_ANNOTATION)

    # `with`.

    def with_items(self, first: i64, stop: i64) -> None:
        tree = self.tree
        nodes = self.nodes
        pair = NONE  # the parentheses around all the items
        node = nodes.top()
        if nodes.count == 1 and tree.kind(node) == nk.PARENTHESES:
            if tree.kind(node - 1) == nk.WITH_ITEMS:
                pair = nodes.pop()
                self.push_children(node - 1)
            elif tree.kind(node - 1) == nk.AS or is_parenthesized(tree, node - 1):
                pair = nodes.pop()
                nodes.push(node - 1)
        node = nodes.top()
        has_comma = pair != NONE and tk.is_comma(self.tokens.kind(stop - 2))
        is_magic = has_comma and self.honours_magic_commas
        is_single = nodes.count == 1
        manager = self.manager_of(node)
        if pair != NONE and (
            (self.commented == first + 1 and not self.is_on_own_line(self.comment))
            or (is_single and not is_magic and self.has_item_comments(pair, node))
        ):
            self.open_brackets(first)
            self.enclosed_managers(stop - 2 if is_magic else NONE)
            self.close_brackets(stop - 1)
            return
        is_bare = self.version < 9 and not is_magic and (pair == NONE or is_single)
        if is_bare or (
            is_single
            and not is_magic
            and (manager == node or is_parenthesized(tree, manager))
        ):
            self.bare_managers(is_single)
            return
        brackets_first = is_single and not is_magic
        self.open_optional_at(
            NONE if pair == NONE else first,
            brackets_first and prefers_own_brackets(tree, manager),
        )
        self.enclosed_managers(stop - 2 if is_magic else NONE)
        self.trail_all(stop - 1)
        self.document.close()

    def has_item_comments(self, pair: i64, item: i64) -> bool:
        tree = self.tree
        return self.has_comments(
            tree.first(pair), tree.first(item)
        ) or self.has_comments(tree.last(item), tree.last(pair))

    def manager_of(self, item: i64) -> i64:
        return self.tree.first_child(item) if self.tree.kind(item) == nk.AS else item

    def bare_managers(self, is_single: bool) -> None:
        """Each is split by itself, with no parentheses around all of them."""
        while self.nodes.count:
            item = self.nodes.pop()
            manager = self.manager_of(item)
            is_willing = is_single or is_parenthesized(self.tree, manager)
            if is_single and item == manager and self.is_like_items(item):
                self.expression(item)
            else:
                willingness: i64 = WILLING if is_willing else UNWILLING
                self.optionally_enclosed(manager, willingness, ELSEWHERE)
            self.with_target(item)
            if self.nodes.count:
                self.word(self.tree.last(item) + 1)

    def is_like_items(self, node: i64) -> bool:
        """The tuple in `with ((a, b)):` would be two managers with one pair less."""
        tree = self.tree
        inner = tree.without_parentheses(node)
        return tree.kind(inner) == nk.TUPLE and not tree.has_child(inner, nk.NAMED)

    def enclosed_managers(self, magic_comma: i64) -> None:
        tree = self.tree
        is_single = self.nodes.count == 1
        while self.nodes.count:
            item = self.nodes.pop()
            manager = self.manager_of(item)
            self.before(tree.first(item))
            if is_parenthesized(tree, manager) and (item != manager or not is_single):
                self.optionally_enclosed(manager, EAGER_IN_BRACKETS, ELSEWHERE)
            elif self.must_enclose(manager, ELSEWHERE):
                self.expression(manager)
            else:
                self.bare(manager)
            self.with_target(item)
            if self.nodes.count:
                self.word(tree.last(item) + 1)
                self.separate(tree.last(item) + 2)
        self.last_comma(magic_comma, not is_single)

    def with_target(self, item: i64) -> None:
        if self.tree.kind(item) != nk.AS:
            return
        target = item - 1
        first = self.tree.first(target)
        self.trail_all(first - 1)
        self.word(first - 1)
        if self.commented <= first and not self.is_on_own_line(self.comment):
            self.open_added_parentheses(first)
            self.bare(target)
            self.close_added_parentheses()
        else:
            self.expression(target)
