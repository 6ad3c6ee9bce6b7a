"""`assert`, and pytest's ways to expect an exception."""

import re

from neaten.lint.editing import delete, replace, string_literal
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.values import constant_value, is_none
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having
from neaten.syntax.view import (
    Assert,
    Assignment,
    Bytes,
    Call,
    Constant,
    ExpressionStatement,
    FString,
    Named,
    Number,
    Span,
    String,
)

# In a pattern: a character that has a meaning, or an escape that stands for a class.
SPECIAL = r"[.^$*+?{[|()]|\\[AbBdDsSwWz]"
# Each has the argument that comes before the function to call, if any.
EXPECTERS = {
    "pytest.raises": "expected_exception",
    "pytest.warns": "expected_warning",
    "pytest.deprecated_call": "",
}


@rule("assignment-in-assert", "RUF018", on=Named)
def assignment_in_assert(file: File, named: Named) -> None:
    """`python -O` leaves out assertions, so the code after one would lack this name.

    Flagged:
        assert (user := find(name))
        greet(user)
    Fine:
        assert (user := find(name))
        assert user.is_active
    """
    if named.enclosing(Assert) and (binding := file.binding(named.target)):
        later = [read for read in file.reads(binding) if read.start > named.start]
        if not all(read.enclosing(Assert) for read in later):
            file.report(named.target, f"assign '{binding.name}' before the assertion")


@rule("assert-with-print-message", "RUF030", calls="print", fix=UNSAFE)
def assert_with_print_message(file: File, call: Call) -> None:
    """`print` gives None, so the AssertionError gets no message.

    Flagged:
        assert rows, print("no rows in", path)
    Fixed:
        assert rows, f"no rows in {path}"
    Fine:
        assert rows, "no rows"
    """
    statement = call.parent
    if isinstance(statement, Assert) and statement.message == call:
        fix = None
        if not call.arguments:
            fix = delete(Span(statement.test.outer.end, statement.end))
        elif text := _printed(call):
            fix = replace(call, text)
        file.report(call, "give the message itself, with no `print`", fix)


def _printed(call: Call) -> str:
    """A string for what the call prints, if a plain one can say it."""
    arguments, separator = call.arguments, call.argument("sep")
    if len(arguments) == 1 and isinstance(arguments[0], String | FString):
        return arguments[0].outer_text
    between = constant_value(separator) if separator and not is_none(separator) else " "
    if call.unpacks or not isinstance(between, str):
        return ""
    values = [each.value for each in arguments if isinstance(each, String)]
    if len(values) == len(arguments):
        return string_literal(between.join(values))
    pieces = []
    for argument in arguments:
        if isinstance(argument, String):
            pieces.append(argument.value.replace("{", "{{").replace("}", "}}"))
        elif re.fullmatch(r"[\w.]+", argument.text):
            pieces.append(f"{{{argument.text}}}")
        else:
            return ""
    between = between.replace("{", "{{").replace("}", "}}")
    return "f" + string_literal(between.join(pieces))


@rule("non-string-literal-as-assert-message", "RUF040")
def non_string_assert_message(file: File) -> None:
    """What follows the comma is only the message. It was probably meant to be compared.

    Flagged:
        assert len(rows), 3
    Fine:
        assert len(rows) == 3, "one for each user"
    """
    for statement in having(file, Assert, (Number, Constant, Bytes)):
        if isinstance(message := statement.message, Number | Constant | Bytes):
            file.report(
                message, "this is the assertion's message, and no part of its test"
            )


@rule("pytest-raises-ambiguous-pattern", "RUF043", calls="pytest.raises")
def ambiguous_raises_pattern(file: File, call: Call) -> None:
    """`match` is a regular expression. A raw string says that it is meant as one, and
    `re.escape` that it is not.

    Flagged:
        import pytest
        with pytest.raises(KeyError, match="no user (yet)"): ...
    Fine:
        import pytest
        with pytest.raises(KeyError, match=r"no users?"): ...
    """
    pattern = call.argument("match")
    if not isinstance(pattern, String):
        return
    if not any(re.match("[rR]", part.text) for part in pattern.parts):
        pieces = re.findall(r"(?s)\\?.", pattern.value)
        if any(re.fullmatch(SPECIAL, piece) for piece in pieces):
            file.report(pattern, "make this pattern a raw string, or escape it")


@rule("pytest-legacy-callable-form", "RUF061", calls=tuple(EXPECTERS), fix=UNSAFE)
def legacy_callable_form(file: File, call: Call) -> None:
    """In a `with` block, the call under test reads like any other call.

    Flagged:
        import pytest
        error = pytest.raises(ValueError, parse, "x", strict=True)
    Fixed:
        import pytest
        with pytest.raises(ValueError) as error:
            parse("x", strict=True)
    Fine:
        import pytest
        with pytest.raises(ValueError, match="x"):
            parse("x")
    """
    name = file.resolve(call.function)
    count = int(bool(EXPECTERS[name]))
    function = call.argument("func", count)
    if not function:
        return
    fix, statement = None, call.parent
    expected = call.argument(EXPECTERS[name], 0) if count else None
    rest = call.arguments[count + 1 :] + [
        each for each in call.keywords if each.name not in ("func", EXPECTERS[name])
    ]
    template, targets = "", []
    if isinstance(statement, ExpressionStatement):
        template = "with $EXPECT($$$EXPECTED):\n    $FUNCTION($$$REST)"
    elif isinstance(statement, Assignment) and len(targets := statement.targets) == 1:
        # Only `raises` gives what it caught; the others give the function's result.
        template = "with $EXPECT($$$EXPECTED):\n    $TARGET = $FUNCTION($$$REST)"
        if name == "pytest.raises":
            template = "with $EXPECT($$$EXPECTED) as $TARGET:\n    $FUNCTION($$$REST)"
    is_in_order = rest == call.children[len(call.children) - len(rest) :]
    if statement and template and is_in_order:
        fix = rewrite(
            file, statement, template, expect=call.function, function=function,
            expected=[expected] if expected else [], rest=rest, target=targets,
        )  # fmt: skip
    file.report(call, f"use `{name}` in a `with` statement", fix)
