"""Binary, comparison and boolean operators, which break before the loosest first."""

from typing import Final

from mypy_extensions import i64

from neaten.style.line.operands import is_simple_factor
from neaten.style.line.skimming import Skimmer
from neaten.style.line.spacing import PRIORITIES
from neaten.style.options import Options
from neaten.style.split.groups import elements as el
from neaten.style.split.groups.shapes import is_operator_run
from neaten.style.split.groups.strings import StringWriter
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE, Stack


class OperationWriter(StringWriter):
    """Operands are known by their place in `operands`; an operator by its left one's.

    The last operand is left to the caller, so that a long chain is a loop.
    """

    def __init__(self, skimmer: Skimmer, options: Options) -> None:
        super().__init__(skimmer, options)
        self.operands: Final = Stack()

    def operation(self, node: i64) -> i64:
        """Returns the operand that is still to be written, or NONE."""
        operands = self.operands
        low = operands.count
        has_strings = self.push_operands(node)
        high = operands.count - 1
        self.open_operand_group()
        last = operands.values[high]
        is_boolean = self.tree.kind(node) in (nk.OR, nk.AND) or self.is_in_pattern
        if has_strings and not is_boolean:
            self.around_strings(low, high)
            last = NONE
        else:
            self.up_to_last(low, high)
        operands.count = low
        return last

    def push_operands(self, node: i64) -> bool:
        """Returns whether one of them is a string in several parts."""
        nodes = self.nodes
        mark = nodes.count
        has_strings = False
        nodes.push(node)
        while nodes.count > mark:
            node = nodes.pop()
            kind = self.tree.kind(node)
            if is_operator_run(kind):
                self.push_children(node)
            else:
                self.operands.push(node)
                has_strings = has_strings or kind == nk.JOINED_STRINGS
        return has_strings

    def operator_after(self, operand: i64) -> i64:
        return self.tree.last(self.operands.values[operand]) + 1

    def priority_after(self, operand: i64) -> i64:
        return PRIORITIES[self.tokens.kind(self.operator_after(operand))]

    def up_to_last(self, low: i64, high: i64) -> None:
        """Leaves open the groups that operand `high` belongs in."""
        while low < high:
            loosest: i64 = 0
            for operand in range(low, high):
                loosest = max(loosest, self.priority_after(operand))
            start = low
            for operand in range(start, high):
                if self.priority_after(operand) == loosest:
                    self.run_of_operands(low, operand, is_grouped=True)
                    self.operator(operand, may_break=True)
                    low = operand + 1
            if low < high:
                self.open_operand_group()

    def run_of_operands(self, low: i64, high: i64, is_grouped: bool) -> None:
        depth = self.document.depth()
        if is_grouped and low < high:
            self.open_operand_group()
        self.up_to_last(low, high)
        self.expression(self.operands.values[high])
        self.document.close_to(depth)

    def operator(self, left: i64, may_break: bool) -> None:
        self.operator_alone(left, may_break)
        self.before_operand(left + 1)

    def operator_alone(self, left: i64, may_break: bool) -> None:
        token = self.operator_after(left)
        right = self.tree.first(self.operands.values[left + 1])
        if self.commented <= right:
            self.trail_all(token)
            if not self.stands_alone(token):
                self.trail(right)
        if may_break:
            self.add_operator_break()
        if self.tokens.kind(token) == tk.POWER and self.is_hugged(left):
            self.hugged_power(token)
        else:
            self.words(token, right)
        if self.commented <= right and not self.is_on_own_line(self.comment):
            self.trail(right)
            self.hard_break()

    def before_operand(self, operand: i64) -> None:
        self.break_for_comments(self.tree.first(self.operands.values[operand]))

    def stands_alone(self, operator: i64) -> bool:
        """An arithmetic operator on a line of its own keeps the comment after it."""
        is_arithmetic = tk.POWER <= self.tokens.kind(operator) <= tk.BAR
        return is_arithmetic and self.tokens.follows_line_break(operator)

    def is_hugged(self, left: i64) -> bool:
        values = self.operands.values
        return is_simple_factor(self.tree, values[left]) and is_simple_factor(
            self.tree, values[left + 1]
        )

    def hugged_power(self, token: i64) -> None:
        """It takes a space after it where it starts a line.

        In optional parentheses, Ruff adds that space whenever these are printed.
        """
        document = self.document
        self.word_as(token, tk.DOT)
        if document.enclosure != NONE and self.commented > token + 1:
            frame = (
                document.frame if document.enclosure == el.ROOT else document.enclosure
            )
            when = document.begin_when(frame, el.EXPANDED, True)
            document.add_character(ord(" "), 0)
            document.end_when(when)

    def around_strings(self, low: i64, high: i64) -> None:
        """Strings split between their parts before the operators beside them break.

        So all that stands between two of them is a group of its own.
        """
        tree = self.tree
        document = self.document
        start = low
        for operand in range(low, high + 1):
            node = self.operands.values[operand]
            if tree.kind(node) != nk.JOINED_STRINGS:
                continue
            if operand > start:
                if start == low:
                    self.open_operand_group()
                self.run_of_operands(start, operand - 1, is_grouped=False)
                self.operator_alone(operand - 1, may_break=True)
            if operand > low:
                self.close_operand_group()
                self.before_operand(operand)
            self.joined_strings(node)
            start = operand + 1
            if operand < high:
                right = tree.first(self.operands.values[start])
                self.trail_all(right - 1)
                if not self.stands_alone(tree.last(node) + 1):
                    self.trail(right)
                if operand > low:
                    document.add(el.AFTER_COMMENT, 0, 0, 0)
                self.open_operand_group()
                self.operator(operand, not self.has_comment_line(right - 1, right))
        if start <= high:
            self.run_of_operands(start, high, is_grouped=False)
            self.close_operand_group()

    def close_operand_group(self) -> None:
        if self.document.enclosure != NONE:
            self.document.close()
