"""Comparisons that are settled in advance, or that have a shorter form."""

from collections.abc import Iterator
from itertools import pairwise

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level, delete, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.matcher import dotted_name
from neaten.lint.patterns.templates import one_line, rewrite, span_of
from neaten.lint.questions.values import constant_value, has_effects, is_same
from neaten.lint.registry import Option, rule
from neaten.lint.sieves.shapes import having, with_neighbours, with_repeats
from neaten.lint.sieves.statements import guarded_assignments
from neaten.syntax.view import (
    Assignment,
    Attribute,
    Await,
    Boolean,
    Bytes,
    Call,
    Case,
    Comparison,
    If,
    Literal,
    Name,
    Named,
    Node,
    Number,
    Span,
    String,
    Subscript,
    Unary,
)

PLAIN_TYPES = Option[tuple[str, ...]](
    "pylint.allow-magic-value-types", ("str", "bytes")
)
PLAIN_VALUES = Option[tuple[object, ...]](
    "pylint.allow-magic-values", (0, 1, -1, 0.0, 1.0, -1.0, "", "__main__")
)
MORE_PLAIN_VALUES = Option[tuple[object, ...]]("pylint.extend-allow-magic-values", ())

PURE_BUILTINS = ("bool", "bytes", "id", "int", "len", "repr", "str", "type")
NANS = ("math.nan", "numpy.NAN", "numpy.NaN", "numpy.nan")
VERSIONS = ("sys.implementation.version", "sys.version", "sys.version_info")
# Type checkers understand these only in a plain comparison.
CHECKED_BY_TYPE = ("sys.platform", "sys.version_info")


@rule("comparison-with-itself", "PLR0124")
def comparison_with_itself(file: File) -> None:
    """A name compared with itself is usually a slip for another name. To test for NaN,
    call `math.isnan`.

    Flagged:
        fits = len(keys) == len(keys)
    Fine:
        is_stable = next(keys) == next(keys)
    """
    for comparison in with_repeats(file, Comparison):
        for left, right in pairwise(comparison.operands):
            is_pure = (
                isinstance(left, Call) and file.resolve(left.function) in PURE_BUILTINS
            )
            inner = left.children[1:] if is_pure else [left]
            if len(inner) == 1 and isinstance(inner[0], Name) and is_same(left, right):
                file.report(left, f"{one_line(file, left)} is compared with itself")


@rule("comparison-of-constant", "PLR0133")
def comparison_of_constants(file: File) -> None:
    """Two literals always compare the same way. One was probably meant to be a name.

    Flagged:
        if "mode" == "debug": trace()
    Fine:
        if mode == "debug": trace()
    """
    for comparison in with_neighbours(file, Comparison, Literal):
        for left, right in pairwise(comparison.operands):
            if isinstance(left, Literal) and isinstance(right, Literal):
                file.report(left, "both sides are constants, so the result is one too")


@rule("nan-comparison", "PLW0177", names=NANS, calls="float", on=Case)
def nan_comparison(file: File, node: Node) -> None:
    """NaN is equal to nothing, not even to itself. Call `math.isnan`.

    Flagged:
        is_missing = value == float("nan")
    Fine:
        is_huge = value == float("inf")
    """
    if isinstance(node, Case):
        node = node.pattern
        is_wrong = isinstance(node, Attribute) and file.resolve(node) in NANS
    else:
        is_wrong = isinstance(node.parent, Comparison)
    if is_wrong and isinstance(node, Call):
        text = node.children[-1]
        is_wrong = isinstance(text, String) and text.value.strip().lower() in (
            "nan",
            "+nan",
            "-nan",
        )
    if is_wrong:
        file.report(node, "nothing is equal to NaN: call isnan")


@rule("magic-value-comparison", "PLR2004")
def magic_value(file: File) -> None:
    """A bare number in a comparison leaves readers to guess what it stands for. Name
    it.

    Flagged:
        if age > 86400: refresh()
    Fine:
        if age > SECONDS_A_DAY or count == 1: refresh()
    Fine [pylint.extend-allow-magic-values=[200]]:
        is_fine = status == 200
    """
    values = file.option(PLAIN_VALUES) + file.option(MORE_PLAIN_VALUES)
    allowed = {(type(value), value) for value in values}
    for comparison in having(file, Comparison, (Number, String, Bytes, Unary)):
        operands = comparison.operands
        literals = [
            each.operand if isinstance(each, Unary) else each for each in operands
        ]
        if any(
            isinstance(a, Literal) and isinstance(b, Literal)
            for a, b in pairwise(literals)
        ):
            continue
        for index, (operand, literal) in enumerate(
            zip(operands, literals, strict=True)
        ):
            if not isinstance(literal, Number | String | Bytes):
                continue
            kind = type(literal.value)
            if (
                kind.__name__ in file.option(PLAIN_TYPES)
                or (kind, constant_value(operand)) in allowed
            ):
                continue
            if not any(
                _is_version(file, each)
                for each in operands[max(index - 1, 0) : index + 2]
            ):
                file.report(operand, f"give {one_line(file, operand)} a name")


def _is_version(file: File, node: Node) -> bool:
    """Python's, or one part of it."""
    whole = node.value if isinstance(node, Subscript | Attribute) else node
    return file.resolve(node) in VERSIONS or file.resolve(whole) in VERSIONS


@rule("repeated-equality-comparison", "PLR1714", fix=UNSAFE)
def repeated_equality(file: File) -> None:
    """One `in` says that a value is one of several, and names it once. It evaluates all
    of them, and a set needs the value to be hashable.

    Flagged:
        is_safe = method == "GET" or method == "HEAD"
    Fixed:
        is_safe = method in {"GET", "HEAD"}
    Fine:
        is_safe = method == "GET" or path == "/"
    """
    for test in with_neighbours(file, Boolean, Comparison):
        operator, membership = (
            ("==", "in") if test.operator == "or" else ("!=", "not in")
        )
        for subject, run in _runs(file, test, operator):
            values = [value.outer_text for _, value in run]
            if len(set(values)) > 1:
                are_literals = all(isinstance(value, Literal) for _, value in run)
                display = ("{%s}" if are_literals else "(%s)") % ", ".join(values)
                fix = replace(
                    span_of([each for each, _ in run]),
                    f"{subject} {membership} {display}",
                )
                file.report(test, f"test {subject} once, with '{membership}'", fix)


def _runs(
    file: File, test: Boolean, operator: str
) -> Iterator[tuple[str, list[tuple[Node, Node]]]]:
    """Each dotted name, with a run of comparisons of it and their other sides."""
    runs: dict[str, list[tuple[Node, Node]]] = {}
    for operand in test.operands:
        sides = _compared_with(file, operand, operator)
        yield from ((name, runs.pop(name)) for name in list(runs) if name not in sides)
        for name, value in sides.items():
            runs.setdefault(name, []).append((operand, value))
    yield from runs.items()


def _compared_with(file: File, node: Node, operator: str) -> dict[str, Node]:
    if (
        not isinstance(node, Comparison)
        or node.operators != [operator]
        or has_effects(file, node)
    ):
        return {}
    left, right = node.operands
    if is_same(left, right) or any(
        file.resolve(each).startswith(CHECKED_BY_TYPE) for each in (left, right)
    ):
        return {}
    return {
        name: value
        for name, value in [(dotted_name(left), right), (dotted_name(right), left)]
        if name
    }


@rule("boolean-chained-comparison", "PLR1716", fix=SAFE)
def unchained_comparisons(file: File) -> None:
    """A chain shows at a glance that a value lies between two others.

    Flagged:
        fits = 0 <= index and index < size
    Fixed:
        fits = 0 <= index < size
    Fine:
        is_peak = before < value and value > after
    """
    for test in with_neighbours(file, Boolean, Comparison):
        for left, right in pairwise(test.operands) if test.operator == "and" else ():
            if isinstance(left, Comparison) and isinstance(right, Comparison):
                middle = right.operands[0]
                if not isinstance(middle, Name) or not is_same(
                    left.operands[-1], middle
                ):
                    continue
                operators = {*left.operators, *right.operators}
                if operators <= {"<", "<="} or operators <= {">", ">="}:
                    fix = _chained(file, left, right)
                    file.report(
                        Span(left.start, right.end), "chain these comparisons", fix
                    )


def _chained(file: File, left: Comparison, right: Comparison) -> Fix:
    both, rest = span_of([left, right]), Span(right.operands[0].outer.end, right.end)
    if left.outer is left and right.outer is right:
        return delete(Span(left.end, rest.start))
    text = left.text + file.text(rest)
    return replace(both, f"({text})" if "\n" in text else text)


@rule("if-stmt-min-max", "PLR1730", fix=SAFE)
def if_as_min_or_max(file: File) -> None:
    """`min` or `max` says in a word that a value is being kept within a bound.

    Unlike Ruff's, the fix is unsafe after `<=` or `>=`, where a NaN would give another
    result, and where it would leave out a call.

    Flagged:
        if delay > limit:
            delay = limit
    Fixed:
        delay = min(delay, limit)
    Fine:
        if delay > limit:
            delay = 0
    """
    for statement in guarded_assignments(file):
        assert isinstance(statement, If)
        test, [assignment] = statement.test, statement.body
        assert isinstance(test, Comparison) and isinstance(assignment, Assignment)
        operator, *more = test.operators
        if more or operator[0] not in "<>" or len(assignment.targets) > 1:
            continue
        (left, right), (target, value) = test.operands, assignment.children
        smaller, larger = (left, right) if operator[0] == "<" else (right, left)
        for name, old, new in ("max", smaller, larger), ("min", larger, smaller):
            if is_same(target, old) and is_same(value, new):
                is_strict = len(operator) == 1
                # Of equal values, both functions return the first.
                first, second = (old, new) if is_strict else (new, old)
                fix = rewrite(
                    file,
                    statement,
                    f"$TARGET = {name}($A, $B)",
                    target=target,
                    a=first,
                    b=second,
                )
                if not is_strict or any(
                    test.find(kind) for kind in (Call, Await, Named)
                ):
                    fix = at_level(fix, UNSAFE)
                file.report(statement, f"say this with {name}()", fix)
                break
