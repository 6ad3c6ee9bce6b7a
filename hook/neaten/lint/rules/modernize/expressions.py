"""Conditional expressions, and tests for None."""

from neaten.lint.editing import at_level
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.unions import union_members
from neaten.lint.questions.values import has_effects, is_none, is_same
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having
from neaten.syntax.view import (
    Await,
    Call,
    Comparison,
    Conditional,
    Node,
    Tuple,
)


@rule("if-expr-with-body-as-condition", "FURB110", match="$A if $A else $B", fix=SAFE)
def if_expression_instead_of_or(file: File, choice: Node, a: Node, b: Node) -> None:
    """`or` names the value once, and works it out once.

    Flagged:
        shown = name if name else "anonymous"
    Fixed:
        shown = name or "anonymous"
    Fine:
        shown = name if name is not None else "anonymous"
    """
    fix = rewrite(file, choice, "$A or $B", a=a, b=b)
    level = UNSAFE if has_effects(file, a) else SAFE
    file.report(choice, "write this with `or`", at_level(fix, level))


@rule("if-expr-min-max", "FURB136", fix=SAFE)
def if_expression_min_max(file: File) -> None:
    """`min` and `max` say which of the two is wanted, and name each once.

    Flagged:
        width = size if size < limit else limit
    Fixed:
        width = min(limit, size)
    Fine:
        width = size if size < limit else 0
    """
    for choice in having(file, Conditional, (Comparison,)):
        test = choice.test
        if not isinstance(test, Comparison) or len(operators := test.operators) > 1:
            continue
        if operators[0] not in ("<", "<=", ">", ">="):
            continue
        values = [choice.body, choice.otherwise]
        takes_left = all(map(is_same, test.operands, values))
        if takes_left or all(map(is_same, test.operands, values[::-1])):
            function = "min" if takes_left == operators[0].startswith("<") else "max"
            # Of two equal values, both functions give the first.
            first, second = values if operators[0].endswith("=") else values[::-1]
            fix = rewrite(file, choice, f"{function}($A, $B)", a=first, b=second)
            level = UNSAFE if any(map(test.find, (Call, Await))) else SAFE
            file.report(choice, f"write this with `{function}`", at_level(fix, level))


@rule("isinstance-type-none", "FURB168", match="type(None)", fix=SAFE)
def isinstance_type_none(file: File, kind: Call) -> None:
    """None is the only value of its type.

    Flagged:
        is_missing = isinstance(port, type(None))
    Fixed:
        is_missing = port is None
    Fine:
        is_valid = isinstance(port, (int, type(None)))
    """
    call = kind.enclosing(Call)
    if not call or file.resolve(call.function) != "isinstance":
        return
    value, kinds = call.argument("", 0), call.argument("", 1)
    if not value or not kinds or kinds.find(Call)[:1] != [kind]:
        return
    members = kinds.elements if isinstance(kinds, Tuple) else union_members(file, kinds)
    if all(is_none(each) or is_same(each, kind) for each in members):
        fix = rewrite(file, call, "$VALUE is None", value=value)
        file.report(call, "write `is None`", fix)


@rule("type-none-comparison", "FURB169", match="type(None)", fix=SAFE)
def type_none_comparison(file: File, call: Call) -> None:
    """None is the only value of its type.

    Flagged:
        is_given = type(port) != type(None)
    Fixed:
        is_given = port is not None
    Fine:
        is_optional = kind is type(None)
    """
    test = call.parent
    if not isinstance(test, Comparison) or len(test.pairs) > 1:
        return
    left, operator, right = test.pairs[0]
    other = left if call == right else right
    if not isinstance(other, Call) or file.resolve(other.function) != "type":
        return
    value = other.argument("", 0)
    if not value or len(other.children) > 2 or (is_none(value) and call == left):
        return
    if operator in ("is", "==", "is not", "!="):
        wanted = "is None" if operator in ("is", "==") else "is not None"
        fix = rewrite(file, test, f"$VALUE {wanted}", value=value)
        file.report(test, f"write `{wanted}`", fix)
