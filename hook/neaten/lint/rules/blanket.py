"""PGH: blanket suppressions, and mistyped mocks."""

import re

from neaten.lint.editing import insert
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.registry import rule
from neaten.syntax.view import Assert, Attribute, Call, ExpressionStatement, Span

BLANKET_IGNORE = rb"#\s*(?:type|pyright):\s*ignore\s*(?=#|$)"
ASSERTIONS = """
    any_await any_call awaited awaited_once awaited_once_with awaited_with called
    called_once called_once_with called_with has_awaits has_calls not_awaited not_called
    """.split()


@rule("blanket-type-ignore", "PGH003")
def blanket_type_ignore(file: File) -> None:
    """Without codes, `type: ignore` also hides the errors that a later edit brings.

    Flagged:
        size = measure(name)  # type: ignore
    Fine:
        size = measure(name)  # type: ignore[arg-type]
    """
    for comment in file.comments(b"ignore"):
        for found in re.compile(BLANKET_IGNORE).finditer(
            file.source, comment.start, comment.end
        ):
            file.report(Span(*found.span()), "name the errors to ignore, in brackets")


@rule("blanket-noqa", "PGH004", fix=UNSAFE)
def blanket_noqa(file: File) -> None:
    """Without codes, `noqa` also hides the findings that a later edit brings.

    The fix adds a forgotten colon, which may bring such findings to light.

    Flagged:
        import json  # noqa F401
    Fixed:
        import json  # noqa: F401
    Fine:
        import json  # noqa: F401
    """
    for noqa in file.diagnostics.suppressions.well_formed():
        if not noqa.codes:
            span = Span(noqa.start, noqa.end)
            if re.compile(rb"[ \t]+[A-Z]+[0-9]").match(file.source, span.end):
                file.report(span, "put a colon before the codes", insert(span.end, ":"))
            else:
                file.report(span, "name the rules to silence")


@rule(
    "invalid-mock-access",
    "PGH005",
    match=(
        *(f"$_.assert_{name}" for name in ASSERTIONS),
        *(f"$_.{name}" for name in ASSERTIONS if name != "called"),
    ),
)
def invalid_mock_access(file: File, method: Attribute) -> None:
    """A mock makes up any attribute, so a mistyped assertion always passes.

    Flagged:
        send.assert_called_once
    Flagged:
        assert send.called_once_with("hello")
    Fine:
        send.assert_called_once_with("hello")
    """
    call = method.parent
    if method.name.startswith("assert_"):
        if isinstance(call, ExpressionStatement):
            file.report(method, "this checks nothing until it is called")
        return
    test = call if isinstance(call, Call) and call.function == method else method
    if isinstance(test.parent, Assert) and test.parent.test == test:
        file.report(test, f"this is always true: call 'assert_{method.name}'")
