"""Comparisons that have a plainer form."""

from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.questions.values import is_constant, is_none
from neaten.lint.registry import rule
from neaten.syntax.view import Comparison, Constant, Span


@rule("none-comparison", "E711", on=Comparison, fix=UNSAFE)
def none_comparison(file: File, comparison: Comparison) -> None:
    """`== None` asks the other operand, which may say anything. Use `is None`.

    The fix is unsafe since arrays and query builders rely on just that.

    Flagged:
        if result != None: ...
    Fixed:
        if result is not None: ...
    Fine:
        if result is None: ...
    """
    for index, (left, operator, right) in enumerate(comparison.pairs):
        # An operand in the middle of a chain is in two pairs, and is reported once.
        for none, other in ((right, left), (left, right))[: 1 if index else 2]:
            is_other_literal = is_constant(other) and not isinstance(other, Constant)
            if operator in ("==", "!=") and is_none(none) and not is_other_literal:
                advice = "is" if operator == "==" else "is not"
                fix = replace(Span(left.outer.end, right.outer.start), f" {advice} ")
                file.report(none, f"compare with None by '{advice}'", fix)
