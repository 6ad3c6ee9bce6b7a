"""Boolean expressions and comparisons."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import one_line, rewrite, span_of
from neaten.lint.questions.flow import statement_around
from neaten.lint.questions.inference import is_tested, truth_of
from neaten.lint.questions.values import has_effects, is_same
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having, with_neighbours
from neaten.semantic import contexts
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import (
    Attribute,
    Binary,
    Boolean,
    Call,
    Collection,
    Comparison,
    Dict,
    FString,
    Function,
    Generator,
    If,
    Lambda,
    List,
    Literal,
    Name,
    Node,
    Raise,
    Span,
    Tuple,
    Unary,
)

from .conditions import as_boolean, negated_part

COMPARING_METHODS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
VARIABLE, NAMED_CONSTANT, LITERAL = range(3)


@rule("duplicate-isinstance-call", "SIM101", fix=UNSAFE)
def duplicate_isinstance_call(file: File) -> None:
    """`isinstance` takes a tuple of classes, so one call is enough.

    Flagged:
        is_text = isinstance(value, str) or isinstance(value, (bytes, bytearray))
    Fixed:
        is_text = isinstance(value, (str, bytes, bytearray))
    Fine:
        is_text = isinstance(key, str) or isinstance(value, str)
    """
    for either in with_neighbours(file, Boolean, Call):
        if either.operator != "or":
            continue
        runs: list[list[Call]] = [[]]
        for operand in either.operands:
            if not isinstance(operand, Call) or not _is_instance_test(file, operand):
                runs.append([])
            elif runs[-1] and is_same(runs[-1][0].arguments[0], operand.arguments[0]):
                runs[-1].append(operand)
            else:
                runs.append([operand])
        for run in runs:
            if len(run) > 1:
                file.report(
                    either, "merge these `isinstance` calls", _merged(file, run)
                )


def _is_instance_test(file: File, call: Call) -> bool:
    is_builtin = file.resolve(call.function) == "isinstance"
    return is_builtin and len(call.arguments) == 2 and not call.unpacks


def _merged(file: File, calls: list[Call]) -> Fix | None:
    subject = calls[0].arguments[0]
    if has_effects(file, subject):
        return None
    kinds = [call.arguments[1] for call in calls]
    texts = [
        each.outer_text
        for kind in kinds
        for each in (kind.elements if isinstance(kind, Tuple) else [kind])
    ]
    classes = ", ".join(texts) + "," * (len(texts) == 1)
    text = f"{calls[0].function.outer_text}({subject.outer_text}, ({classes}))"
    return _with_operands(file, calls[0], calls[-1], text)


def _with_operands(file: File, first: Node, last: Node, text: str) -> Fix:
    """The text in place of a run of operands."""
    span = span_of([first, last])
    before = file.source[span.start - 1 : span.start]
    after = file.source[span.end : span.end + 1]
    return replace(span, " " * before.isalpha() + text + " " * after.isalpha())


@rule("compare-with-tuple", "SIM109", fix=UNSAFE)
def compare_with_tuple(file: File) -> None:
    """`in` says once what is being compared.

    Flagged:
        is_done = state == PASSED or state == FAILED
    Fixed:
        is_done = state in (PASSED, FAILED)
    Fine:
        is_done = state == PASSED or other == FAILED
    """
    for either in having(file, Boolean, (Comparison,), tk.OR):
        operands = either.operands
        groups: dict[str, list[Node]] = {}
        for operand in operands:
            if isinstance(operand, Comparison) and operand.operators == ["=="]:
                if all(isinstance(each, Name) for each in operand.operands):
                    groups.setdefault(operand.first_part().text, []).append(operand)
        for name, tests in groups.items():
            if len(tests) > 1 and not file.has_comments(either):
                values = ", ".join(test.last_part().text for test in tests)
                merged = set(tests)
                others = [
                    each.outer_text
                    for each in operands
                    if tests[0].start < each.start < tests[-1].start
                    and each not in merged
                ]
                text = " or ".join([f"{name} in ({values})", *others])
                fix = _with_operands(file, tests[0], tests[-1], text)
                file.report(either, f"compare {name} once, with `in`", fix)


def _is_meant_as_written(file: File, negation: Node) -> bool:
    """As in `if not a == b: raise`, or in a method that defines the other operator."""
    statement = statement_around(negation)
    if isinstance(statement, If) and [Raise] == list(map(type, statement.body)):
        return True
    function = file.node(file.scope(negation).node)
    return isinstance(function, Function) and function.name in COMPARING_METHODS


@rule("negate-equal-op", "SIM201", match="not $A == $B", replace="$A != $B", fix=UNSAFE,
      message="write `!=`")  # fmt: skip
def negate_equal(file: File, negation: Node) -> bool:
    """`!=` says it in one step. The fix is unsafe because a class may define it apart.

    Flagged:
        has_changed = not old == new
    Fixed:
        has_changed = old != new
    Fine:
        def __ne__(self, other):
            return not self == other
    """
    return not _is_meant_as_written(file, negation)


@rule("negate-not-equal-op", "SIM202", match="not $A != $B", replace="$A == $B",
      fix=UNSAFE, message="write `==`")  # fmt: skip
def negate_not_equal(file: File, negation: Node) -> bool:
    """Two negations cancel out. The fix is unsafe: a class may define `!=` apart.

    Flagged:
        is_same = not old != new
    Fixed:
        is_same = old == new
    Fine:
        def __eq__(self, other):
            return not self != other
    """
    return not _is_meant_as_written(file, negation)


@rule("double-negation", "SIM208", match="not not $TEST", fix=SAFE)
def double_negation(file: File, negation: Node, test: Node) -> None:
    """`bool` says what two negations are for, and a condition needs neither.

    Flagged:
        has_rows = not not rows
    Fixed:
        has_rows = bool(rows)
    Fine:
        is_empty = not rows
    """
    template = "$TEST" if is_tested(file, negation) else "bool($TEST)"
    fix = rewrite(file, negation, template, test=test)
    file.report(negation, "these two negations cancel out", fix)


@rule("if-expr-with-true-false", "SIM210", match="True if $TEST else False", fix=UNSAFE)
def if_expression_with_true_false(file: File, choice: Node, test: Node) -> None:
    """The test is the answer already, or `bool` makes it so.

    Flagged:
        is_adult = True if age >= 18 else False
    Fixed:
        is_adult = age >= 18
    Fine:
        is_adult = True if age >= 18 else None
    """
    fix = rewrite(file, choice, as_boolean(test), test=test)
    file.report(choice, "use the truth of the test itself", fix)


@rule("if-expr-with-false-true", "SIM211", match="False if $TEST else True",
      replace="not $TEST", fix=UNSAFE,
      message="negate the test with `not`")  # fmt: skip
def if_expression_with_false_true(file: File, choice: Node) -> None:
    """`not` gives just these two values.

    Flagged:
        is_empty = False if rows else True
    Fixed:
        is_empty = not rows
    Fine:
        is_empty = False if rows else None
    """


@rule("if-expr-with-negated-else-as-condition", "SIM212", match="$B if not $A else $A",
      replace="$A if $A else $B", fix=UNSAFE,
      message="put $A first, with no `not`")  # fmt: skip
def if_expression_with_negated_else(file: File, choice: Node, a: Node) -> bool:
    """A fallback reads best after the value that it stands in for.

    Flagged:
        shown = "anonymous" if not name else name
    Fixed:
        shown = name if name else "anonymous"
    Fine:
        shown = "anonymous" if not user else name
    """
    return isinstance(a, Name)


def _report_contradictions(file: File, operator: int, outcome: str) -> None:
    for whole in having(file, Boolean, (Unary,), operator):
        operands = whole.operands
        names = {each.name for each in operands if isinstance(each, Name)}
        for negated in map(negated_part, operands) if names else ():
            if isinstance(negated, Name) and negated.name in names:
                if not has_effects(file, whole):
                    fix = rewrite(file, whole, outcome)
                    file.report(
                        whole, f"this is {outcome} whatever {negated.name} is", fix
                    )
                break


@rule("expr-and-not-expr", "SIM220", fix=UNSAFE)
def expression_and_its_negation(file: File) -> None:
    """Nothing is both true and false. One of the names is probably a slip.

    Flagged:
        is_stale = is_cached and not is_cached
    Fixed:
        is_stale = False
    Fine:
        is_stale = is_cached and not is_fresh
    """
    _report_contradictions(file, tk.AND, "False")


@rule("expr-or-not-expr", "SIM221", fix=UNSAFE)
def expression_or_its_negation(file: File) -> None:
    """Everything is either true or false. One of the names is probably a slip.

    Flagged:
        may_run = is_forced or not is_forced
    Fixed:
        may_run = True
    Fine:
        may_run = is_forced or not is_done
    """
    _report_contradictions(file, tk.OR, "True")


def _report_decided(file: File, operator: int, deciding: bool) -> None:
    """An operand of this truth ends the evaluation: `True` for `or`."""
    plain = (Literal, FString, Collection, Dict, Lambda, Generator)
    for whole in having(file, Boolean, plain, operator):
        operands = whole.operands
        truths = [truth_of(file, operand) for operand in operands]
        if deciding not in truths or file.is_in(whole, contexts.QUOTED):
            continue
        decisive = first = truths.index(deciding)
        is_test = is_tested(file, whole)
        # The operands before it matter if they may be the value, or have effects.
        while first and (
            truths[first - 1] is not None
            or (is_test and not has_effects(file, operands[first - 1]))
        ):
            first -= 1
        if first < len(operands) - 1:
            text = str(deciding) if is_test else operands[decisive].outer_text
            fix = _with_operands(file, operands[first], operands[-1], text)
            span = Span(operands[first].start, whole.end) if first else whole
            shown = text if is_test else one_line(file, operands[decisive])
            file.report(span, f"this is always {shown}", fix)


@rule("expr-or-true", "SIM222", fix=UNSAFE)
def expression_or_true(file: File) -> None:
    """An operand that is always true settles an `or`, as in `mode == "r" or "w"`.

    Flagged:
        if is_verbose or True: ...
        name = given or "guest" or fallback
    Fixed:
        if True: ...
        name = given or "guest"
    Fine:
        name = given or "guest"
    """
    _report_decided(file, tk.OR, True)


@rule("expr-and-false", "SIM223", fix=UNSAFE)
def expression_and_false(file: File) -> None:
    """An operand that is always false settles an `and`. Debugging often leaves one.

    Flagged:
        if is_verbose and False: ...
    Fixed:
        if False: ...
    Fine:
        if flush() and False: ...
    """
    _report_decided(file, tk.AND, False)


@rule("yoda-conditions", "SIM300", on=Comparison, fix=SAFE)
def yoda_condition(file: File, comparison: Comparison) -> None:
    """A comparison reads best with what varies first, as in speech.

    Flagged:
        is_missing = 404 == status
        is_long = MAX_SIZE < size
    Fixed:
        is_missing = status == 404
        is_long = size > MAX_SIZE
    Fine:
        is_valid = 0 < size < MAX_SIZE
    """
    if not _constancy(comparison.first_part()):
        return
    (left, operator, right), *more = comparison.pairs
    if not more and operator in MIRRORED and _constancy(left) > _constancy(right):
        text = f"{right.outer_text} {MIRRORED[operator]} {left.outer_text}"
        fix = _with_operands(file, left, right, text)
        file.report(comparison, "put the constant on the right", fix)


def _constancy(node: Node) -> int:
    """That of its least constant part."""
    least, parts = LITERAL, [node]
    for part in parts:
        if isinstance(part, Name | Attribute) and part.name.isupper():
            least = NAMED_CONSTANT
        elif isinstance(
            part, List | Tuple | Dict | Binary | Unary
        ) and not negated_part(part):
            parts += part.children
        elif not isinstance(part, Literal):
            return VARIABLE
    return least
