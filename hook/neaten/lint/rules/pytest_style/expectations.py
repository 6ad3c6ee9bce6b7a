"""Tests that expect an exception or a warning."""

from fnmatch import fnmatchcase

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.calls import is_listed, named_arguments
from neaten.lint.questions.definitions import is_placeholder
from neaten.lint.questions.values import is_none
from neaten.lint.registry import Option, rule
from neaten.syntax import node_kinds as nk
from neaten.syntax.view import (
    As,
    Assert,
    Attribute,
    Call,
    Class,
    For,
    FString,
    Function,
    Handler,
    Name,
    Node,
    String,
    With,
)

Names = Option[tuple[str, ...]]
BROAD_ERRORS = Names("flake8-pytest-style.raises-require-match-for", (
    "BaseException", "EnvironmentError", "Exception", "IOError", "OSError",
    "ValueError", "socket.error",
))  # fmt: skip
MORE_ERRORS = Names("flake8-pytest-style.raises-extend-require-match-for", ())
BROAD_WARNINGS = Names(
    "flake8-pytest-style.warns-require-match-for",
    ("DeprecationWarning", "UserWarning", "Warning"),
)
MORE_WARNINGS = Names("flake8-pytest-style.warns-extend-require-match-for", ())


def _is_blank(value: Node | None) -> bool:
    if isinstance(value, FString):
        return not value.is_template and not any(value.pieces)
    return (
        value is None
        or is_none(value)
        or (isinstance(value, String) and not value.value)
    )


def _report_lack(file: File, call: Call, place: Node, message: str) -> None:
    """What seems to be lacking may be in `*arguments` or `**options`."""
    if call.unpacks:
        file.is_silenced(place)
    else:
        file.report(place, message)


def _check_breadth(
    file: File, call: Call, expected: Node | None, broad: tuple[str, ...]
) -> None:
    if expected and _is_blank(call.argument("match")):
        dotted = file.resolve(expected)
        is_broad = dotted and any(fnmatchcase(dotted, pattern) for pattern in broad)
        if is_broad or is_listed(file, expected, broad):
            message = "this is too broad: add match=, or expect a narrower class"
            _report_lack(file, call, expected, message)


def _check_block(file: File, call: Call) -> None:
    """A statement that has several such items is reported for the first."""
    parent = call.parent
    statement = parent.parent if isinstance(parent, As) else parent
    if isinstance(statement, With) and not _is_one_step(statement.body):
        dotted = file.resolve(call.function)
        alike = [
            item
            for item, _ in statement.items
            if isinstance(item, Call) and file.resolve(item.function) == dotted
        ]
        if alike[:1] == [call]:
            file.report(statement, f"keep one simple statement under {dotted}")


def _is_one_step(body: list[Node]) -> bool:
    """It may be a definition, a `with` of one line, or a loop that only iterates."""
    if len(body) > 1:
        return False
    step = body[0]
    if isinstance(step, For):
        return all(map(is_placeholder, step.body))
    if isinstance(step, With):
        return len(step.body) == 1 and not _is_compound(step.body[0])
    return isinstance(step, Function | Class) or not _is_compound(step)


def _is_compound(statement: Node) -> bool:
    return nk.is_compound(statement.tree.kind(statement.index))


@rule("pytest-raises-without-exception", "PT010", calls="pytest.raises")
def raises_nothing(file: File, call: Call) -> None:
    """`raises` must be told what to expect, or it fails whatever the code does.

    Flagged:
        import pytest
        with pytest.raises(): parse("")
    Fine:
        import pytest
        with pytest.raises(match="empty"): parse("")
    """
    if not (
        call.argument("expected_exception", 0)
        or call.keyword("match")
        or call.keyword("check")
    ):
        _report_lack(file, call, call.function, "say which exception is expected")


@rule("pytest-raises-too-broad", "PT011", calls="pytest.raises")
def raises_too_much(file: File, call: Call) -> None:
    """So much raises this class that the test can pass for the wrong reason.

    `flake8-pytest-style.raises-require-match-for` and `raises-extend-require-match-for`
    list such classes. A name there may hold `*`.

    Flagged:
        import pytest
        with pytest.raises(OSError): load(path)
    Flagged [flake8-pytest-style.raises-extend-require-match-for=["app.*"]]:
        import app, pytest
        with pytest.raises(app.Error): load(path)
    Fine:
        import pytest
        with pytest.raises(OSError, match="locked"): load(path)
    """
    if _is_blank(call.argument("check")) and not call.argument("func", 1):
        broad = file.option(BROAD_ERRORS) + file.option(MORE_ERRORS)
        _check_breadth(file, call, call.argument("expected_exception", 0), broad)


@rule("pytest-raises-with-multiple-statements", "PT012", calls="pytest.raises")
def raises_block(file: File, call: Call) -> None:
    """Any of the statements may be the one that raises, and those after it never run.

    Flagged:
        import pytest
        with pytest.raises(KeyError):
            shelf = load(path)
            shelf.pop("gone")
    Fine:
        import pytest
        shelf = load(path)
        with pytest.raises(KeyError):
            shelf.pop("gone")
    """
    _check_block(file, call)


@rule("pytest-fail-without-message", "PT016", calls="pytest.fail")
def silent_failure(file: File, call: Call) -> None:
    """With no reason, whoever sees the failure must read the test to understand it.

    Flagged:
        import pytest
        if stale: pytest.fail()
    Fine:
        import pytest
        if stale: pytest.fail("the cache was not cleared")
    """
    if _is_blank(call.argument("reason", 0) or call.argument("msg")):
        _report_lack(file, call, call.function, "say why the test fails")


@rule("pytest-assert-in-except", "PT017", on=Handler)
def assert_in_handler(file: File, handler: Handler) -> None:
    """If nothing is raised, the assertion never runs, and the test passes.

    Flagged:
        try: load(path)
        except OSError as error: assert error.errno == 2
    Fine:
        try: load(path)
        except OSError as error: assert is_offline
    """
    target = handler.target
    for check in handler.find(Assert) if target else ():
        if target and any(name.name == target.text for name in check.find(Name)):
            file.report(
                check, "expect the exception with pytest.raises, and then assert"
            )


@rule(
    "pytest-unittest-raises-assertion",
    "PT027",
    methods=(
        "assertRaises",
        "assertRaisesRegex",
        "assertRaisesRegexp",
        "failUnlessRaises",
    ),
    fix=UNSAFE,
)
def unittest_raises(file: File, call: Call) -> None:
    """`pytest.raises` needs no `TestCase`, so all tests can say this in one way.

    Flagged:
        with self.assertRaisesRegex(OSError, "locked") as caught: load(path)
        assert caught.exception.errno
    Fixed:
        import pytest
        with pytest.raises(OSError, match="locked") as caught: load(path)
        assert caught.value.errno
    Fine:
        with self.assertLogs(): load(path)
    """
    method = call.function
    assert isinstance(method, Attribute)
    names, template = ["expected_exception"], "pytest.raises($EXPECTED_EXCEPTION)"
    if "Regex" in method.name:
        names.append("expected_regex")
        template = "pytest.raises($EXPECTED_EXCEPTION, match=$EXPECTED_REGEX)"
    given, fix = named_arguments(call, names), None
    if given and len(given) == len(names) and (uses := _fix_uses(file, call)):
        fix = rewrite(file, call, template, from_imports=False, **given)
        fix = fix and fix + uses
    file.report(method, f"write pytest.raises in place of {method.name}", fix)


def _fix_uses(file: File, call: Call) -> Fix | None:
    """`.exception` becomes `.value`. None if the context is used in any other way."""
    item, fix = call.parent, Fix([])
    if isinstance(item, With):
        return fix
    binding = file.binding(item.target) if isinstance(item, As) else None
    if binding is None:
        return None
    for name in file.reads(binding):
        use = name.parent
        if file.binding(name) is binding:
            if not isinstance(use, Attribute) or use.name != "exception":
                return None
            fix += replace(use.name_span, "value")
    return fix


@rule("pytest-warns-too-broad", "PT030", calls="pytest.warns")
def warns_too_much(file: File, call: Call) -> None:
    """So much warns with this class that the test can pass for the wrong reason.

    `flake8-pytest-style.warns-require-match-for` and `warns-extend-require-match-for`
    list such classes.

    Flagged:
        import pytest
        with pytest.warns(DeprecationWarning): load(path)
    Fine:
        import pytest
        with pytest.warns(DeprecationWarning, match="old format"): load(path)
    """
    broad = file.option(BROAD_WARNINGS) + file.option(MORE_WARNINGS)
    _check_breadth(file, call, call.argument("expected_warning", 0), broad)


@rule("pytest-warns-with-multiple-statements", "PT031", calls="pytest.warns")
def warns_block(file: File, call: Call) -> None:
    """Any of the statements may be the one that warns. Keep only that one in the block.

    Flagged:
        import pytest
        with pytest.warns(ResourceWarning):
            shelf = load(path)
            shelf.drop()
    Fine:
        import pytest
        with pytest.warns(ResourceWarning):
            for _ in load(path): pass
    """
    _check_block(file, call)
