"""Expressions by their kind."""

from typing import Final

from mypy_extensions import i64

from neaten.style.line.lines import FOR_COMMENT, TOO_LONG
from neaten.style.split.groups import elements as el
from neaten.style.split.groups.parentheses import (
    AS_IN_SOURCE,
    WILLING,
    ParenthesesWriter,
)
from neaten.style.split.groups.shapes import (
    AFTER_AWAIT,
    ALWAYS,
    ELSEWHERE,
    TO_SPLIT,
    core_of,
    ends_in_brackets,
    is_operator_run,
    is_parenthesized,
)
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE

LAMBDA_BODY_VARIANTS: Final[i64] = el.in_order(
    [el.UNSPLIT, el.SPLIT_VALUE, el.ENCLOSE_VALUE]
)
# Each link of a chain of lambdas or of signed powers would nest once more, and Python
# takes only 200 brackets.
MOST_INDENTS: Final[i64] = 100


class ExpressionWriter(ParenthesesWriter):
    def expression(self, node: i64) -> None:
        """Write it with the parentheses that it has, but only one pair of them."""
        tree = self.tree
        if self.commented <= tree.first(node):
            self.before(tree.first(node))
        if tree.kind(node) <= nk.CONSTANT:
            self.word(tree.first(node))
            return
        depth = self.document.depth()
        node = self.up_to_last_operand(node)
        while node != NONE:
            self.before(tree.first(node))
            node = self.up_to_last_operand(node)
        self.document.close_to(depth)

    def up_to_last_operand(self, node: i64) -> i64:
        """Returns the operand that ends the node, if that is still to be written.

        Chains such as `not not a` and `a if b else c if d else e` are loops this way.
        """
        tree = self.tree
        kind = tree.kind(node)
        if nk.is_trailer(kind):
            self.chain(node)
        elif kind <= nk.CONSTANT or kind == nk.ELLIPSIS:
            self.word(tree.first(node))
        elif kind <= nk.FSTRING:
            self.literal(node)
        elif kind <= nk.GENERATOR:
            self.atom(node, kind)
        elif is_operator_run(kind):
            return self.operation(node)
        elif kind == nk.KEYWORD or kind == nk.STARRED:
            self.lead(tree.first(node - 1))
            self.words(tree.first(node), tree.first(node - 1))
            return node - 1
        elif kind == nk.NOT or kind == nk.UNARY:
            self.word(tree.first(node))
            if tree.kind(node - 1) != nk.POWER:
                return node - 1
            self.before(tree.first(node - 1))
            return self.signed_power(node - 1)
        else:
            return self.rarer_expression(node, kind)
        return NONE

    def signed_power(self, power: i64) -> i64:
        """`-a**2` is written `-(a**2)`."""
        if self.document.most_indents > MOST_INDENTS:
            return power
        self.with_added_parentheses(power)
        return NONE

    def rarer_expression(self, node: i64, kind: i64) -> i64:
        if kind == nk.CONDITIONAL:
            return self.conditional(node)
        if kind == nk.LAMBDA:
            return self.lambda_(node, is_assigned=False)
        if kind == nk.NAMED:
            return self.named(node)
        if kind == nk.SLICE:
            self.slice(node)
        elif kind == nk.ALIAS:
            self.imported_name(node)
        else:
            self.words_and_children(node, kind)
        return NONE

    def imported_name(self, node: i64) -> None:
        """A comment in it stays where it is, and so does one above its comma."""
        stop = self.tree.last(node) + 1
        for token in range(self.tree.first(node), stop):
            self.interrupt(token)
            self.word(token)
        if tk.is_comma(self.tokens.kind(stop)) and self.has_comment_line(
            stop - 1, stop
        ):
            self.interrupt(stop)

    def words_and_children(self, node: i64, kind: i64) -> None:
        """`await`, `yield`, a parameter, or a pattern with `as`."""
        tree = self.tree
        token = tree.first(node)
        stop = tree.last(node) + 1
        self.push_children(node)
        if kind == nk.PARAMETER and self.commented < stop:
            # Comments up to its colon go above it.
            name = token if self.tokens.kind(token) == tk.NAME else token + 1
            self.lead(name + 1 if self.tokens.kind(name + 1) == tk.COLON else name)
        while (child := self.next_node(stop)) != NONE:
            self.words(token, tree.first(child))
            if kind == nk.TYPE_PARAMETER:
                self.lead(tree.first(child))
            elif kind == nk.PARAMETER and self.commented <= tree.first(child):
                self.comments_in_parameter(child)
            if kind == nk.AWAIT:
                self.optionally_enclosed(child, WILLING, AFTER_AWAIT)
            elif kind == nk.YIELD:
                self.optionally_enclosed(child, AS_IN_SOURCE, ELSEWHERE)
            else:
                self.expression(child)
            token = tree.last(child) + 1
        self.words(token, stop)

    def comments_in_parameter(self, child: i64) -> None:
        """Those before its default or its annotation."""
        first = self.tree.first(child)
        if self.tree.kind_before(child) != tk.COLON:
            self.break_for_comments(first)
        elif not is_parenthesized(self.tree, child):
            self.hard_break()
        self.lead(first)

    def atom(self, node: i64, kind: i64) -> None:
        tree = self.tree
        if kind == nk.JOINED_STRINGS:
            depth = self.document.depth()
            text = self.joined_text(node) if self.document.enclosure == NONE else None
            if text is None:
                self.open_operand_group()
                self.joined_strings(node)
            else:
                self.join(node, text)
            self.document.close_to(depth)
        elif kind == nk.PARENTHESES:
            self.parenthesized(node, tree.last(node))
        elif kind == nk.TUPLE:
            self.bare_tuple(node, brackets_first=False)
        elif kind <= nk.DICT:
            self.push_children(node)
            self.bracketed_items(tree.first(node))
        else:
            self.open_brackets(tree.first(node))
            self.comprehension(node, tree.last(node))
            self.close_brackets(tree.last(node))

    def conditional(self, node: i64) -> i64:
        """The links of a chain of them are split together."""
        tree = self.tree
        self.open_operand_group()
        while tree.kind(node) == nk.CONDITIONAL:
            test = tree.child_before(node, node - 1)
            self.expression(tree.child_before(node, test))
            self.conditional_keyword(test)
            self.expression(test)
            self.conditional_keyword(node - 1)
            node -= 1
        self.open_operand_group()
        return node

    def conditional_keyword(self, operand: i64) -> None:
        """Comments between it and the operand after it go above it."""
        token = self.tree.first(operand) - 1
        self.trail(token)
        self.add_operator_break()
        self.lead(self.tree.first(core_of(self.tree, operand)))
        self.word(token)

    def named(self, node: i64) -> i64:
        walrus = self.tree.first(node) + 1
        self.document.open(el.GROUP)
        self.word(walrus - 1)
        self.trail_all(walrus)
        if self.document.enclosure != NONE:
            self.document.add_break()
        self.document.close()
        self.word(walrus)
        self.interrupt(walrus + 1)
        return node - 1

    # Lambdas.

    def lambda_(self, node: i64, is_assigned: bool) -> i64:
        """Its parameters stay on one line, and its body is enclosed if too long."""
        tree = self.tree
        document = self.document
        keyword = tree.first(node)
        colon = self.tokens.partner(keyword)
        self.push_children(node)
        self.word(keyword)
        if colon > keyword + 1:
            self.break_for_comments(keyword + 1)
            if (
                self.commented == keyword + 2
                and self.tokens.kind(keyword + 1) != tk.NAME
            ):
                self.hard_break()
            if self.commented < colon:
                document.open(el.GROUP)
            else:
                document.open(el.FREEZES)
                document.enclosure = el.ROOT
            self.lambda_parameters(keyword + 1, colon)
            document.close()
        self.word(colon)
        body = self.nodes.pop()
        if is_assigned:
            document.open(el.YIELDING | el.SPACED)
        if self.commented <= colon + 1:
            self.commented_lambda_body(body)
            return NONE
        if document.most_indents > MOST_INDENTS:
            return body
        return self.lambda_body(body)

    def lambda_parameters(self, token: i64, colon: i64) -> None:
        while token < colon:
            token = self.item(token)
            if token < colon:
                self.word(token)
                token += 1
            if token < colon:
                self.trail(token)
                self.add_operator_break()

    def commented_lambda_body(self, body: i64) -> None:
        tree = self.tree
        core = core_of(tree, body)
        if self.has_comments(tree.first(body), tree.first(core)):
            self.before(tree.first(body))
            self.expression(body)
            return
        self.add_character(ord("("), tk.LPAR)
        self.trail_in_order(tree.first(body))
        self.open_content(NONE, el.BRACKETS)
        self.document.force(FOR_COMMENT)
        self.lead(tree.first(body))
        self.bare(body)
        self.close_added_parentheses()

    def lambda_body(self, body: i64) -> i64:
        tree = self.tree
        document = self.document
        core = core_of(tree, body)
        kind = tree.kind(core)
        need = self.need_of(body, ELSEWHERE)
        if need == ALWAYS:
            self.enclosed(body)
        elif (kind == nk.CALL or kind == nk.SUBSCRIPT) and need != TO_SPLIT:
            forcings = document.forcings
            choice = document.open(el.CHOICE)
            document.variants[choice] = LAMBDA_BODY_VARIANTS
            self.open_frame_around(body, el.VALUE, choice)
            self.bare(body)
            document.close()
            document.close()
            if document.forcings > forcings:
                document.force(TOO_LONG)
        elif ends_in_brackets(kind) and not nk.is_trailer(kind):
            return body
        else:
            self.open_optional(body, brackets_first=False)
            if body == core:
                return body
            self.bare(body)
        return NONE
