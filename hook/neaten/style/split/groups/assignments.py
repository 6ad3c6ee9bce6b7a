"""Assignments, which split their value before their target."""

from typing import Final

from mypy_extensions import i64

from neaten.style.split.groups import elements as el
from neaten.style.split.groups.expressions import ExpressionWriter
from neaten.style.split.groups.parentheses import WILLING
from neaten.style.split.groups.shapes import (
    IN_ANNOTATION,
    IN_VALUE,
    TO_FIT,
    can_split,
    core_of,
    ends_in_brackets,
    is_broken_fstring,
    is_multiline_string,
    prefers_own_brackets,
)
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE

# What is tried in turn, by the kind of value, if the target can be split as well.
ATOM_VARIANTS: Final[i64] = el.in_order([el.UNSPLIT, el.ENCLOSE_VALUE, el.SPLIT_TARGET])
CHAIN_VARIANTS: Final[i64] = el.in_order(
    [el.UNSPLIT, el.SPLIT_VALUE, el.ENCLOSE_VALUE, el.SPLIT_TARGET]
)


class AssignmentWriter(ExpressionWriter):
    def assignment(self) -> None:
        """Its children are waiting in `nodes`."""
        tree = self.tree
        target = self.nodes.pop()
        is_first = True
        while self.nodes.count > 1:
            if is_first or self.has_comments_around(target):
                self.expression(target)
            else:
                self.target(target, may_prefer_brackets=False)
            self.word(tree.last(target) + 1)
            target = self.nodes.pop()
            is_first = False
        value = self.nodes.pop()
        if not is_first or (
            core_of(tree, target) == target and has_own_brackets(tree.kind(target))
        ):
            self.target_and_value(target, value, IN_VALUE)
        else:
            self.expression(target)
            self.word(tree.last(target) + 1)
            self.value(value, IN_VALUE)

    def annotated_assignment(self) -> None:
        tree = self.tree
        target = self.nodes.pop()
        annotation = self.nodes.pop()
        self.expression(target)
        self.word(tree.last(target) + 1)
        if not self.nodes.count:
            self.value(annotation, IN_ANNOTATION)
            return
        value = self.nodes.pop()
        is_enclosed = self.must_enclose(annotation, IN_ANNOTATION)
        if not is_enclosed and can_split(tree, core_of(tree, annotation)):
            self.target_and_value(annotation, value, IN_VALUE)
            return
        if is_enclosed or self.has_comments_around(annotation):
            self.enclosed(annotation)
        else:
            self.bare(annotation)
        self.word(tree.last(annotation) + 1)
        self.value(value, IN_VALUE)

    def type_alias(self, first: i64) -> None:
        self.words(first, first + 2)
        if self.tokens.kind(first + 2) == tk.TYPE_LSQB:
            value = self.nodes.values[0]
            self.nodes.values[0] = NONE  # under the type parameters
            self.target_and_value(NONE, value, IN_ANNOTATION)
            self.nodes.count = 0
        else:
            self.word(first + 2)
            self.value(self.nodes.pop(), IN_ANNOTATION)

    def has_comments_around(self, node: i64) -> bool:
        tree = self.tree
        core = core_of(tree, node)
        return self.has_comments(
            tree.first(node), tree.first(core)
        ) or self.has_comments(tree.last(core), tree.last(node))

    def target(self, node: i64, may_prefer_brackets: bool) -> None:
        """It gets parentheses to split in, unless it has brackets for that."""
        tree = self.tree
        inner = core = core_of(tree, node)
        while tree.kind(inner) == nk.ATTRIBUTE:
            inner -= 1
        if has_own_brackets(tree.kind(inner)):
            self.bare(node)
            return
        self.open_optional(
            node, may_prefer_brackets and prefers_own_brackets(tree, core)
        )
        self.bare(node)
        self.document.close()

    def last_target(self, node: i64, value: i64) -> None:
        """`node` is NONE for the type parameters of an alias."""
        if node == NONE:
            self.bracketed_items(self.tokens.partner(self.tree.first(value) - 2))
        elif self.has_comments_around(node):
            self.expression(node)
        else:
            self.target(node, may_prefer_brackets=True)

    # Values.

    def value(self, node: i64, place: i64) -> None:
        """Write the expression that ends a statement, with nothing to split before."""
        tree = self.tree
        document = self.document
        core = core_of(tree, node)
        if self.is_flexible_string(node):
            choice = document.open(el.CHOICE | el.CHOICE_OF_LINES)
            self.flexible_string(node, choice, el.UNSPLIT, 0)
        elif tree.kind(core) <= nk.FSTRING and self.takes_comments_in(node, place):
            frame = self.open_frame_around(node, el.BEST_FIT_PARENTHESES)
            self.expression(core)
            self.comments_inside_or_after(frame, el.EXPANDED, True)
        elif tree.kind(core) == nk.LAMBDA and self.commented > tree.first(core):
            self.assigned_lambda(node, core)
        else:
            self.optionally_enclosed(node, WILLING, place)

    def takes_comments_in(self, node: i64, place: i64) -> bool:
        """Does the comment after it go into the parentheses that it may get?"""
        kind = self.tree.kind(core_of(self.tree, node))
        return kind != nk.ELLIPSIS and self.need_of(node, place) == TO_FIT

    def comments_inside_or_after(self, frame: i64, bit: i64, inside_if: bool) -> None:
        """Close the open frame, with the statement's last comments in it or after."""
        document = self.document
        comment = self.comment
        if comment == self.owners.count:
            document.close()
            return
        when = document.begin_when(frame, bit, inside_if)
        self.trail_all(self.owners.top())
        document.end_when(when)
        document.close()
        self.go_to_comment(comment)
        when = document.begin_when(frame, bit, not inside_if)
        self.trail_all(self.owners.top())
        document.end_when(when)

    def assigned_lambda(self, node: i64, core: i64) -> None:
        """Its body is split before the whole of it is enclosed."""
        document = self.document
        depth = document.depth()
        self.open_optional(node, brackets_first=False)
        body = self.lambda_(core, is_assigned=True)
        if body != NONE:
            self.expression(body)
        document.close_to(depth + 1)
        self.trail_all(self.tree.last(node))
        document.close()

    def target_and_value(self, target: i64, node: i64, place: i64) -> None:
        """The value is enclosed, if that spares the target a split."""
        tree = self.tree
        document = self.document
        core = core_of(tree, node)
        kind = tree.kind(core)
        is_string = self.is_flexible_string(node)
        is_chain = nk.is_trailer(kind)
        operator = tree.first(node) - 1
        if not is_string and not (
            (is_chain or kind <= nk.FSTRING) and self.takes_comments_in(node, place)
        ):
            self.last_target(target, node)
            self.word(operator)
            self.value(node, place)
            return
        choice = document.open(el.CHOICE | (el.CHOICE_OF_LINES if is_string else 0))
        forcings = document.forcings
        document.open(el.TARGET, choice)
        self.last_target(target, node)
        document.close()
        self.word(operator)
        is_split = document.forcings > forcings
        if is_string:
            self.flexible_string(
                node,
                choice,
                el.SPLIT_TARGET if is_split else el.UNSPLIT,
                el.SPLIT_TARGET,
            )
            return
        variants = CHAIN_VARIANTS if is_chain else ATOM_VARIANTS
        document.variants[choice] = el.UNSPLIT if is_split else variants
        self.open_frame_around(node, el.VALUE, choice)
        self.bare(node)
        if not is_chain:
            self.trail_all(self.owners.top())
        document.close()
        document.close()

    # Strings that can be joined, or whose fields can.

    def is_flexible_string(self, node: i64) -> bool:
        tree = self.tree
        core = core_of(tree, node)
        kind = tree.kind(core)
        if kind != nk.JOINED_STRINGS and kind != nk.FSTRING:
            return False
        if self.has_outer_comments(node):
            return False
        if kind == nk.JOINED_STRINGS:
            return self.joined_text(core) is not None
        return (
            is_broken_fstring(tree, core)
            and not is_multiline_string(tree, core)
            and not self.has_comments(tree.first(core), tree.last(core))
            and not self.has_magic_comma_in_field(core)
        )

    def flexible_string(self, node: i64, choice: i64, first: i64, second: i64) -> None:
        """On one line, then on one line in parentheses, then as it is written.

        Those are tried with the target as in `first`, and then as in `second`.
        """
        tree = self.tree
        document = self.document
        core = core_of(tree, node)
        as_written = el.AS_WRITTEN
        text = self.joined_text(core) if tree.kind(core) == nk.JOINED_STRINGS else None
        if text is None:
            self.open_frame_around(node, el.VALUE | el.FREEZES, choice)
            self.literal(core)
        else:
            as_written |= el.ENCLOSE_VALUE
            self.open_frame_around(node, el.VALUE, choice)
            document.enclosure = el.ROOT
            previous = self.previous
            when = document.begin_when(choice, el.AS_WRITTEN, False)
            self.join(core, text)
            document.end_when(when)
            self.previous = previous
            when = document.begin_when(choice, el.AS_WRITTEN, True)
            self.string_parts(core, keeps_breaks=False)
            document.end_when(when)
        variants = el.in_order([first, first | el.ENCLOSE_VALUE, first | as_written])
        if second and second != first:
            later = el.in_order(
                [second, second | el.ENCLOSE_VALUE, second | as_written]
            )
            variants |= later << 3 * el.VARIANT_BITS
        document.variants[choice] = variants
        self.comments_inside_or_after(choice, el.AS_WRITTEN, False)
        document.close()


def has_own_brackets(kind: i64) -> bool:
    return ends_in_brackets(kind) or kind == nk.TUPLE
