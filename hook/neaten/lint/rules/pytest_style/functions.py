"""The parameters of tests, and what tests import and patch."""

from neaten.lint.file import File
from neaten.lint.patterns.matcher import dotted_name
from neaten.lint.questions.definitions import class_of
from neaten.lint.registry import rule
from neaten.lint.rules.pytest_style.cases import PARAMETRIZE, names_in
from neaten.semantic import scopes
from neaten.syntax.view import (
    AnyImport,
    Call,
    Function,
    ImportFrom,
    Lambda,
    List,
    Name,
    String,
    Tuple,
)

PATCHERS = frozenset("""
    mock.patch unittest.mock.patch mocker.patch class_mocker.patch module_mocker.patch
    package_mocker.patch session_mocker.patch
    """.split())


@rule("pytest-patch-with-lambda", "PT008", methods=("patch", "object"))
def patch_with_lambda(file: File, call: Call) -> None:
    """`return_value` says the same as a lambda that ignores its arguments, and the mock
    records its calls too.

    Flagged:
        mocker.patch.object(clock, "now", lambda zone: NOON)
    Fine:
        mocker.patch.object(clock, "now", lambda zone: NOON.astimezone(zone))
    """
    patcher = dotted_name(call.function)
    if patcher.removesuffix(".object") not in PATCHERS or call.keyword("return_value"):
        return
    new = call.argument("new", 2 if patcher.endswith(".object") else 1)
    if isinstance(new, Lambda):
        used = {name.name for name in new.body.find(Name)}
        if not any(parameter.name in used for parameter in new.parameters):
            file.report(call.function, "pass return_value= in place of this lambda")


@rule("pytest-incorrect-pytest-import", "PT013", on=AnyImport)
def import_form(file: File, statement: AnyImport) -> None:
    """Written in full, `pytest.raises` and `pytest.mark` are known to every reader.

    Flagged:
        from pytest import raises
    Flagged:
        import pytest as testing
    Fine:
        from pytest_mock import MockerFixture
    """
    if isinstance(statement, ImportFrom):
        modules = [statement.module]
    else:
        modules = [
            each.name
            for each in statement.aliases
            if each.as_name not in (None, each.name)
        ]
    if any(module.partition(".")[0] == "pytest" for module in modules):
        file.report(statement, "write `import pytest`")


@rule("pytest-fixture-parameter-without-value", "PT019", on=Function)
def fixture_without_value(file: File, function: Function) -> None:
    """An underscore says that the fixture's value is not used. `usefixtures` sets it up
    with no parameter.

    Flagged:
        def test_login(_database): ...
    Fine:
        import pytest
        @pytest.mark.parametrize("user, _note", CASES)
        def test_login(user, _note): ...
    """
    for parameter in function.parameters if function.name.startswith("test_") else ():
        if parameter.name.startswith("_") and not parameter.stars:
            if not _may_be_parametrized(file, function, parameter.name):
                file.report(
                    parameter, "ask for this fixture by pytest.mark.usefixtures"
                )


def _may_be_parametrized(file: File, test: Function, name: str) -> bool:
    for mark in test.decorators:
        if isinstance(mark, Call):
            if PARAMETRIZE in (file.resolve(mark.function), dotted_name(mark.function)):
                names = mark.argument("argnames", 0)
                for each in (
                    names.elements if isinstance(names, Tuple | List) else [names]
                ):
                    if not isinstance(each, String) or name in names_in(each):
                        return True
    return False


@rule("pytest-parameter-with-default-value", "PT028", on=Function)
def default_in_test(file: File, function: Function) -> None:
    """Pytest passes no fixture to a parameter that has a default.

    Flagged:
        def test_login(database=None): ...
    Fine:
        class Probe:
            def test_connection(self, timeout=5): ...
    """
    if function.name.startswith("test") and _is_collected(file, function):
        for parameter in function.parameters:
            if default := parameter.default:
                file.report(
                    default, f"with a default, {parameter.name} gets no fixture"
                )


def _is_collected(file: File, test: Function) -> bool:
    """By pytest's default settings."""
    owner = class_of(file, test)
    if owner is None:
        return file.scope(test).kind == scopes.MODULE
    return owner.name.startswith("Test") and "__init__" not in file.scope(test).bindings
