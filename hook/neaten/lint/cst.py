"""The bridge to LibCST: running users' rules, and taking edits from their fixes."""

import os
import sys
from collections import Counter
from contextlib import redirect_stdout

import libcst as cst
from libcst.metadata import (
    CodePosition,
    MetadataWrapper,
    ParentNodeProvider,
    PositionProvider,
    WhitespaceInclusivePositionProvider,
)

from neaten.lint.cst_rule import Replacement, Report, Rule
from neaten.lint.diagnostics import Diagnostics
from neaten.text.edits import Cause, Edit
from neaten.text.errors import SourceError

LOOSEST = (cst.Tuple, cst.NamedExpr, cst.Yield, cst.GeneratorExp)
OPERATIONS = (
    cst.Await,
    cst.BinaryOperation,
    cst.BooleanOperation,
    cst.Comparison,
    cst.IfExp,
    cst.Lambda,
    cst.UnaryOperation,
)
OPERAND_HOLDERS = (
    cst.BaseExpression,
    cst.ComparisonTarget,
    cst.CompFor,
    cst.CompIf,
    cst.FormattedStringExpression,
    cst.StarredDictElement,
)


def run_rules(diagnostics: Diagnostics, rules: list[type[Rule]]) -> None:
    tokens = diagnostics.tree.tokens
    source = tokens.text[: tokens.size].decode()
    try:
        wrapper = MetadataWrapper(cst.parse_module(source), unsafe_skip_copy=True)
    except (cst.ParserSyntaxError, cst.CSTValidationError, RecursionError):
        message = "LibCST cannot read this file, so no rule ran"
        raise SourceError("rule-error", message, 1, 1) from None
    printed = None
    for rule in rules:
        try:
            with redirect_stdout(sys.stderr):  # stdout may be carrying the source
                visitor = rule()
                wrapper.visit(visitor)
            for report in visitor.reports:
                printed = printed or Printed(wrapper, source)
                printed.note(diagnostics, rule.code, report)
        except (Exception, SystemExit) as error:
            message = f"{rule.code} ({rule.__name__}) raised {error!r}"
            raise SourceError("rule-error", message, 1, 1) from None


class Printed:
    """LibCST's positions are in the text as it would print it, which may lack bytes."""

    def __init__(self, wrapper: MetadataWrapper, source: str) -> None:
        self.wrapper = wrapper
        self.module = wrapper.module
        self.code = self.module.code
        self.source = source
        line_ends = [index + 1 for index, char in enumerate(self.code) if char == "\n"]
        self.line_starts = [0, *line_ends, len(self.code)]

    def offset(self, position: CodePosition) -> int:
        offset = self.line_starts[position.line - 1] + position.column
        return min(offset, len(self.code))

    def in_source(self, offset: int) -> int:
        """The byte position in the source of an offset in the printed code."""
        index = offset
        if not self.source.startswith(self.code[: offset + 1]):
            index = -1
            for char in self.code[: offset + 1]:
                index = self.source.index(char, index + 1)
            index += offset == len(self.code)
        return len(self.source[:index].encode())

    def note(self, diagnostics: Diagnostics, code: str, report: Report) -> None:
        span = self.wrapper.resolve(PositionProvider)[report.node]
        start = self.in_source(self.offset(span.start))
        end = self.in_source(self.offset(span.end))
        cause = Cause(code, report.message, start, end)
        if report.replacement is None:
            diagnostics.report(cause, [])
        else:
            diagnostics.report(cause, self.fix(report.node, report.replacement, cause))

    def statement_around(self, node: cst.CSTNode) -> tuple[cst.Module, int]:
        """The top-level statement as a module, or else the whole; and its offset."""
        parents = self.wrapper.resolve(ParentNodeProvider)
        top = node
        while top is not self.module and parents[top] is not self.module:
            top = parents[top]
        if not isinstance(top, cst.BaseStatement):
            return self.module, 0
        alone = self.module.with_changes(
            header=(), body=[top], footer=(), has_trailing_newline=True
        )
        span = self.wrapper.resolve(WhitespaceInclusivePositionProvider)[top]
        return alone, self.offset(span.start)

    def fix(
        self, node: cst.CSTNode, replacement: Replacement, cause: Cause
    ) -> list[Edit]:
        """Print the statement around the node both ways, and keep what differs."""
        if isinstance(node, cst.BaseExpression):
            parent = self.wrapper.resolve(ParentNodeProvider)[node]
            replacement = _enclosed(replacement, node, parent)
        old, base = self.statement_around(node)
        new = old.visit(Replacer(node, replacement))
        assert isinstance(new, cst.Module)
        before = old.code
        after = new.code if new.body or old is self.module else ""
        if before == after:
            return []
        if _comments(old) - _comments(new) and not isinstance(node, cst.Comment):
            return []  # no fix is better than one that loses a comment
        head = len(os.path.commonprefix([before, after]))
        tail = len(os.path.commonprefix([before[head:][::-1], after[head:][::-1]]))
        start = self.in_source(base + head)
        end = self.in_source(base + len(before) - tail)
        return [Edit(start, end, after[head : len(after) - tail].encode(), cause)]


def _operation(node: cst.BaseExpression) -> tuple[type, type]:
    return type(node), type(getattr(node, "operator", None))


def _enclosed(
    new: Replacement, old: cst.BaseExpression, parent: cst.CSTNode
) -> Replacement:
    """Keep the old parentheses, and add some where the new code could bind wrongly."""
    if not isinstance(new, cst.BaseExpression):
        return new
    if old.lpar and not new.lpar:
        return new.with_changes(lpar=old.lpar, rpar=old.rpar)
    is_operand = isinstance(new, OPERATIONS) and isinstance(parent, OPERAND_HOLDERS)
    is_exposed = is_operand or isinstance(new, LOOSEST)
    if new.lpar or not is_exposed or _operation(new) == _operation(old):
        return new
    return new.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])


class Replacer(cst.CSTTransformer):
    def __init__(self, node: cst.CSTNode, replacement: Replacement) -> None:
        super().__init__()
        self.node = node
        self.replacement = replacement

    def on_leave(  # type: ignore[override]
        self, original_node: cst.CSTNode, updated_node: cst.CSTNode
    ) -> Replacement:
        return self.replacement if original_node is self.node else updated_node


def _comments(module: cst.Module) -> Counter[str]:
    found: Counter[str] = Counter()
    waiting: list[cst.CSTNode] = [module]
    while waiting:
        node = waiting.pop()
        if isinstance(node, cst.Comment):
            found[node.value] += 1
        waiting += node.children
    return found
