"""Assertions."""

from neaten.lint.diagnostics import Fix
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.patterns.templates import fix_for, rewrite
from neaten.lint.questions.calls import named_arguments
from neaten.lint.questions.inference import truth_of
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having
from neaten.syntax.view import (
    Assert,
    Attribute,
    Boolean,
    Call,
    ExpressionStatement,
    Node,
    Unary,
)

# Methods of unittest, their parameters less `msg`, and the test that they make.
PLAIN_FORMS = (
    ("assertTrue assert_ failUnless", "expr", "$EXPR"),
    ("assertFalse failIf", "expr", "not $EXPR"),
    ("assertEqual assertEquals failUnlessEqual", "first second", "$FIRST == $SECOND"),
    ("assertNotEqual assertNotEquals failIfEqual", "first second", "$FIRST != $SECOND"),
    ("assertGreater", "a b", "$A > $B"),
    ("assertGreaterEqual", "a b", "$A >= $B"),
    ("assertLess", "a b", "$A < $B"),
    ("assertLessEqual", "a b", "$A <= $B"),
    ("assertIn", "member container", "$MEMBER in $CONTAINER"),
    ("assertNotIn", "member container", "$MEMBER not in $CONTAINER"),
    ("assertIs", "expr1 expr2", "$EXPR1 is $EXPR2"),
    ("assertIsNot", "expr1 expr2", "$EXPR1 is not $EXPR2"),
    ("assertIsNone", "obj", "$OBJ is None"),
    ("assertIsNotNone", "obj", "$OBJ is not None"),
    ("assertIsInstance", "obj cls", "isinstance($OBJ, $CLS)"),
    ("assertNotIsInstance", "obj cls", "not isinstance($OBJ, $CLS)"),
    ("assertRegex assertRegexpMatches", "text expected_regex",
     "re.search($EXPECTED_REGEX, $TEXT)"),
    ("assertNotRegex assertNotRegexpMatches", "text unexpected_regex",
     "not re.search($UNEXPECTED_REGEX, $TEXT)"),
)  # fmt: skip
FORMS = {
    method: (parameters.split(), test)
    for methods, parameters, test in PLAIN_FORMS
    for method in methods.split()
}
WITH_NO_PLAIN_FORM = """
    assertAlmostEqual assertAlmostEquals assertCountEqual assertDictContainsSubset
    assertDictEqual assertListEqual assertMultiLineEqual assertNotAlmostEqual
    assertNotAlmostEquals assertSequenceEqual assertSetEqual assertTupleEqual
    failIfAlmostEqual failUnlessAlmostEqual
    """.split()


@rule(
    "pytest-unittest-assertion",
    "PT009",
    methods=(*FORMS, *WITH_NO_PLAIN_FORM),
    fix=UNSAFE,
)
def unittest_assertion(file: File, call: Call) -> None:
    """Under pytest, a plain `assert` shows the values too, and reads as Python does.

    Flagged:
        self.assertEqual(total or 0, 12, msg="after tax")
    Fixed:
        assert (total or 0) == 12, "after tax"
    Fine:
        printer.assert_called_once()
    """
    method = call.function
    assert isinstance(method, Attribute)
    fix = _as_assert(file, call, *FORMS[method.name]) if method.name in FORMS else None
    file.report(method, f"write assert in place of {method.name}", fix)


def _as_assert(file: File, call: Call, parameters: list[str], test: str) -> Fix | None:
    statement, given = call.parent, named_arguments(call, [*parameters, "msg"])
    if not isinstance(statement, ExpressionStatement) or not given:
        return None
    if not all(name in given for name in parameters):
        return None
    template = f"assert {test}, $MSG" if "msg" in given else f"assert {test}"
    return rewrite(file, statement, template, from_imports=False, **given)


@rule("pytest-assert-always-false", "PT015", on=Assert)
def always_fails(file: File, check: Assert) -> None:
    """`pytest.fail` says that the failure is meant, and `python -O` does not remove it.

    Flagged:
        if stale: assert 0, "the cache was not cleared"
    Fine:
        assert not stale, "the cache was not cleared"
    """
    if truth_of(file, check.test) is False:
        file.report(check, "this always fails: call pytest.fail")


@rule("pytest-composite-assertion", "PT018", fix=UNSAFE)
def composite_assertion(file: File) -> None:
    """With one assertion for each condition, the failing line tells which it was.

    Flagged:
        assert cart and cart.is_paid
        assert not (late or not complete)
    Fixed:
        assert cart
        assert cart.is_paid
        assert not late
        assert complete
    Fine:
        assert not (late and complete)
    """
    for check in having(file, Assert, (Boolean, Unary)):
        test, is_negated = _without_not(check.test)
        if isinstance(test, Boolean) and test.operator == (
            "or" if is_negated else "and"
        ):
            fix = None if check.message else _split(file, check, test, is_negated)
            file.report(check, "assert each of these conditions on its own", fix)


def _without_not(test: Node) -> tuple[Node, bool]:
    """And whether there was one."""
    if isinstance(test, Unary) and test.operator == "not":
        return test.operand, True
    return test, False


def _split(file: File, check: Assert, test: Boolean, is_negated: bool) -> Fix | None:
    holes, lines = {}, []
    for number, operand in enumerate(test.operands):
        condition, cancels = _without_not(operand) if is_negated else (operand, False)
        holes[f"C{number}"] = condition
        lines.append(f"assert {'not ' * (is_negated and not cancels)}$C{number}")
    return fix_for(file, [check], holes, "\n".join(lines))
