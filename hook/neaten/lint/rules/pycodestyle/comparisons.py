"""Comparisons that have a plainer form."""

import re
from collections.abc import Iterator

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.values import is_constant, is_none
from neaten.lint.registry import rule
from neaten.lint.sieves.names import comparisons_of
from neaten.lint.sieves.shapes import having
from neaten.semantic.builtin_names import builtin_names
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import (
    Attribute,
    Call,
    Comparison,
    Constant,
    Name,
    Node,
    Span,
    Unary,
)

BY_IDENTITY = {"==": "is", "!=": "is not"}
TYPES = frozenset("""
    bool bytearray bytes classmethod complex dict enumerate filter float frozenset int
    list map memoryview object property range reversed set slice staticmethod str super
    tuple type zip
    BaseException BaseExceptionGroup Exception ExceptionGroup GeneratorExit
    KeyboardInterrupt StopAsyncIteration StopIteration SystemExit
    """.split()).union(
    name for name in builtin_names(11) if name.endswith(("Error", "Warning"))
)


def _equalities(file: File) -> Iterator[tuple[Comparison, Node, str, Node, Fix]]:
    """Each constant beside `==` or `!=`, with the other operand and a fix to `is`."""
    for comparison in having(file, Comparison, (Constant,), tk.COMPARATOR):
        for index, (left, operator, right) in enumerate(comparison.pairs):
            # An operand in the middle of a chain is in two pairs, and counts once.
            for constant, other in ((left, right), (right, left))[bool(index) :]:
                is_other_literal = is_constant(other) and not isinstance(
                    other, Constant
                )
                if (
                    operator in BY_IDENTITY
                    and isinstance(constant, Constant)
                    and not is_other_literal
                ):
                    gap = Span(left.outer.end, right.outer.start)
                    fix = replace(gap, f" {BY_IDENTITY[operator]} ")
                    yield comparison, constant, operator, other, fix


@rule("none-comparison", "E711", fix=UNSAFE)
def none_comparison(file: File) -> None:
    """`== None` asks the other operand, which may say anything. Use `is None`.

    The fix is unsafe since arrays and query builders rely on just that.

    Flagged:
        if result != None: ...
    Fixed:
        if result is not None: ...
    Fine:
        if result is None: ...
    """
    for _, constant, operator, _, fix in _equalities(file):
        if is_none(constant):
            file.report(
                constant, f"compare with None by '{BY_IDENTITY[operator]}'", fix
            )


@rule("true-false-comparison", "E712", fix=UNSAFE)
def true_false_comparison(file: File) -> None:
    """A condition needs no `== True`, which also fails for a true value such as 2.

    That makes the fix unsafe, as do arrays and query builders, which overload `==`.

    Flagged:
        if ready == True and failed == False: ...
    Fixed:
        if ready and not failed: ...
    Fine:
        if ready is True: ...
    """
    reported = None
    for comparison, constant, operator, other, to_identity in _equalities(file):
        pair = constant.outer, other.outer
        ends = {at for side in pair for at in (side.start, side.end)}
        is_chain = not ends >= {comparison.start, comparison.end}
        if constant.text not in ("True", "False") or (
            comparison == reported and not is_chain
        ):
            continue
        reported = comparison
        plain = "$X" if (constant.text == "True") == (operator == "==") else "not $X"
        fix = to_identity if is_chain else rewrite(file, comparison, plain, x=other)
        noqa_at = constant if file.options.follows_flake8 else None
        message = f"test the value itself, or compare by '{BY_IDENTITY[operator]}'"
        file.report(comparison, message, fix, noqa_at)


def _report_negation(file: File, negation: Unary, operator: str) -> None:
    comparison = negation.operand
    left, right = comparison.children
    # flake8 knows these only where `not` is followed by a single plain word.
    is_plain = re.fullmatch(
        r"not\s+[^][(){} ]+", file.text(Span(negation.start, left.end))
    )
    if is_plain or not file.options.follows_flake8:
        fix = rewrite(file, negation, f"$A {operator} $B", a=left, b=right)
        file.report(comparison, f"write '{operator}'", fix)


@rule("not-in-test", "E713", match="not $_ in $_", fix=SAFE)
def not_in_test(file: File, negation: Unary) -> None:
    """`not a in b` can be misread as `(not a) in b`. `a not in b` cannot.

    Flagged:
        if not name in seen: ...
    Fixed:
        if name not in seen: ...
    Fine:
        if not (name in seen or name in taken): ...
    """
    _report_negation(file, negation, "not in")


@rule("not-is-test", "E714", match="not $_ is $_", fix=SAFE)
def not_is_test(file: File, negation: Unary) -> None:
    """`not a is b` can be misread as `(not a) is b`. `a is not b` cannot.

    Flagged:
        if not parent is None: ...
    Fixed:
        if parent is not None: ...
    Fine:
        if not first is second is third: ...
    """
    _report_negation(file, negation, "is not")


@rule("type-comparison", "E721")
def type_comparison(file: File) -> None:
    """`==` between types leaves in doubt whether subclasses were forgotten.

    Use `isinstance`, or `is` for the exact type. NumPy's dtypes are meant for `==`.

    Flagged:
        if type(size) == int: ...
    Fine:
        if type(size) is int or column.dtype == float: ...
    """
    for comparison in comparisons_of(file, TYPES):
        for left, operator, right in comparison.pairs:
            if (
                operator in BY_IDENTITY
                and (_is_type(file, left) or _is_type(file, right))
                and not (_is_dtype(file, left) or _is_dtype(file, right))
                and (not file.options.follows_flake8 or _flake8_sees(file, left, right))
            ):
                file.report(comparison, "compare types by 'is', or use isinstance()")


def _is_type(file: File, node: Node) -> bool:
    if isinstance(node, Call):
        return file.resolve(node.function) == "type"
    return isinstance(node, Name) and file.resolve(node) in TYPES


def _is_dtype(file: File, node: Node) -> bool:
    if isinstance(node, Call):
        return file.resolve(node.function) == "numpy.dtype"
    return isinstance(node, Attribute) and node.name == "dtype"


def _flake8_sees(file: File, left: Node, right: Node) -> bool:
    """It knows only calls of `type`; on the left, only those with no call inside."""
    return bool(
        re.fullmatch(r"type\([^)]+\)", left.outer_text)
        or right.outer_text.startswith("type(")
    )
