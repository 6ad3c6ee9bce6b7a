"""Statements that cannot work."""

from neaten.lint.file import File
from neaten.lint.registry import rule
from neaten.syntax.view import Assert, Tuple


@rule("assert-tuple", "F631", on=Assert)
def assert_tuple(file: File, statement: Assert) -> None:
    """`assert (x, "why")` tests a tuple, which is always true.

    Flagged:
        assert (ready, "not ready")
    Fine:
        assert ready, "not ready"
    """
    if isinstance(statement.test, Tuple) and statement.test.elements:
        file.report(statement, "a tuple is always true, so this cannot fail")
