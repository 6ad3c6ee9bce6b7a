"""Fixtures and marks."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import (
    delete,
    delete_items,
    insert,
    replace,
    token_after,
    whole_lines,
)
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.matcher import dotted_name
from neaten.lint.questions.definitions import decorator_names, is_abstract, last_name
from neaten.lint.questions.types import type_arguments
from neaten.lint.questions.values import constant_value
from neaten.lint.registry import Option, rule
from neaten.syntax.view import (
    Attribute,
    Call,
    Class,
    ExpressionStatement,
    Function,
    Node,
    Span,
    Subscript,
    Yield,
)

FIXTURE_PARENTHESES = Option("flake8-pytest-style.fixture-parentheses", False)
MARK_PARENTHESES = Option("flake8-pytest-style.mark-parentheses", False)
FIXTURE = ("pytest.fixture", "pytest.yield_fixture")
GENERATOR_TYPES = ("Generator", "Iterator", "Iterable")


def _decorator(name: Node) -> Node | None:
    """The name or the call of it, if that is a decorator."""
    parent = name.parent
    node = parent if isinstance(parent, Call) and parent.function == name else name
    owner = node.parent
    return (
        node
        if isinstance(owner, Function | Class) and node in owner.decorators
        else None
    )


def _decorated(name: Node) -> Function | None:
    decorator = _decorator(name)
    owner = decorator.parent if decorator else None
    return owner if isinstance(owner, Function) else None


def _with_sign(file: File, decorator: Node) -> Span:
    """From its `@` on."""
    outer = decorator.outer
    return Span(file.tree.tokens.start(token_after(file, outer.start) - 1), outer.end)


def _check_parentheses(file: File, name: Node, are_wanted: bool) -> None:
    decorator = _decorator(name)
    if decorator == name and are_wanted:
        fix = insert(name.end, "()")
        file.report(_with_sign(file, name), "write () after this decorator", fix)
    elif (
        isinstance(decorator, Call) and len(decorator.children) == 1 and not are_wanted
    ):
        fix = delete(decorator.parentheses)
        file.report(_with_sign(file, decorator), "this decorator needs no ()", fix)


def _report_useless(file: File, decorator: Node, message: str) -> None:
    span = _with_sign(file, decorator)
    file.report(span, message, delete(whole_lines(file, span)))


def _check_on_fixture(file: File, mark: Node, message: str) -> None:
    decorator, function = _decorator(mark), _decorated(mark)
    if decorator and function and set(decorator_names(file, function)) & set(FIXTURE):
        _report_useless(file, decorator, message)


@rule("pytest-fixture-incorrect-parentheses-style", "PT001", names=FIXTURE, fix=SAFE)
def fixture_parentheses(file: File, name: Node) -> None:
    """With no arguments, `fixture` and `fixture()` are the same. Keep to one of them.

    Flagged:
        import pytest
        @pytest.fixture()
        def cart(): ...
    Fixed:
        import pytest
        @pytest.fixture
        def cart(): ...
    Fine [flake8-pytest-style.fixture-parentheses=True]:
        import pytest
        @pytest.fixture()
        def cart(): ...
    """
    if _decorated(name):
        _check_parentheses(file, name, file.option(FIXTURE_PARENTHESES))


@rule("pytest-fixture-positional-arguments", "PT002", calls=FIXTURE)
def fixture_positional(file: File, call: Call) -> None:
    """`fixture` takes its settings by keyword only.

    Flagged:
        import pytest
        @pytest.fixture("session")
        def database(): ...
    Fine:
        import pytest
        @pytest.fixture(scope="session")
        def database(): ...
    """
    if call.arguments and _decorated(call.function):
        file.report(_with_sign(file, call), "pass a fixture's settings by keyword")


@rule("pytest-extraneous-scope-function", "PT003", calls=FIXTURE, fix=UNSAFE)
def default_scope(file: File, call: Call) -> None:
    """A fixture is made anew for each test unless it says otherwise.

    Flagged:
        import pytest
        @pytest.fixture(scope="function", autouse=True)
        def cart(): ...
    Fixed:
        import pytest
        @pytest.fixture(autouse=True)
        def cart(): ...
    Fine:
        import pytest
        @pytest.fixture(scope="class")
        def cart(): ...
    """
    scope = call.keyword("scope")
    if (
        scope
        and constant_value(scope.value) == "function"
        and _decorated(call.function)
    ):
        fix = delete_items(file, call.children[1:], [scope])
        file.report(scope, "this scope is the default", fix)


@rule("pytest-deprecated-yield-fixture", "PT020", names="pytest.yield_fixture")
def yield_fixture(file: File, name: Node) -> None:
    """`yield_fixture` is deprecated, since any fixture may yield.

    Flagged:
        import pytest
        @pytest.yield_fixture
        def server(): ...
    Fine:
        import pytest
        @pytest.fixture
        def server(): ...
    """
    if decorator := _decorator(name):
        file.report(
            _with_sign(file, decorator), "write fixture in place of yield_fixture"
        )


@rule("pytest-fixture-finalizer-callback", "PT021", names=FIXTURE)
def finalizer(file: File, name: Node) -> None:
    """After a `yield`, a fixture's teardown reads in the order in which it runs.

    Flagged:
        import pytest
        @pytest.fixture
        def server(request):
            request.addfinalizer(stop)
    Fine:
        import pytest
        @pytest.fixture
        def starter(request):
            return lambda: request.addfinalizer(stop)
    """
    fixture = _decorated(name)
    if fixture and any(each.name == "request" for each in fixture.parameters):
        for call in reversed(fixture.find(Call, is_local=True)):
            if dotted_name(call.function) == "request.addfinalizer":
                file.report(call, "yield, and put the teardown after that")
                break


@rule("pytest-useless-yield-fixture", "PT022", names=FIXTURE, fix=UNSAFE)
def yield_without_teardown(file: File, name: Node) -> None:
    """A `yield` makes the reader look for a teardown. With none, return the value.

    The fix is unsafe, since the fixture's other variables are then freed earlier.

    Flagged:
        import pytest
        @pytest.fixture
        def cart() -> Iterator[Cart]:
            yield Cart()
    Fixed:
        import pytest
        @pytest.fixture
        def cart() -> Cart:
            return Cart()
    Fine:
        import pytest
        @pytest.fixture
        def cart():
            with Cart() as cart:
                yield cart
    """
    fixture = _decorated(name)
    last = fixture.body[-1] if fixture else None
    if not fixture or not isinstance(last, ExpressionStatement):
        return
    value = last.value
    if (
        isinstance(value, Yield)
        and not value.is_from
        and not is_abstract(file, fixture)
    ):
        if fixture.find(Yield, is_local=True) == [value]:
            fix = _return_instead(fixture, value)
            file.report(last, "no teardown follows: write return", fix)


def _return_instead(fixture: Function, value: Yield) -> Fix | None:
    if value.outer is not value:
        return None
    fix = replace(Span(value.start, value.start + len("yield")), "return")
    returns = fixture.returns
    if isinstance(returns, Subscript):
        if last_name(returns.value).removeprefix("Async") in GENERATOR_TYPES:
            fix += replace(returns, type_arguments(returns)[0].text)
    return fix


@rule("pytest-incorrect-mark-parentheses-style", "PT023", names="pytest.mark", fix=SAFE)
def mark_parentheses(file: File, marks: Node) -> None:
    """With no arguments, a mark means the same called or not. Keep to one of the two.

    Flagged:
        import pytest
        @pytest.mark.slow()
        def test_backup(): ...
    Fixed:
        import pytest
        @pytest.mark.slow
        def test_backup(): ...
    Flagged [flake8-pytest-style.mark-parentheses=True]:
        import pytest
        @pytest.mark.slow
        class TestBackup: ...
    Fixed:
        import pytest
        @pytest.mark.slow()
        class TestBackup: ...
    Fine:
        import pytest
        @pytest.mark.timeout(5)
        def test_backup(): ...
    """
    if isinstance(mark := marks.parent, Attribute):
        _check_parentheses(file, mark, file.option(MARK_PARENTHESES))


@rule(
    "pytest-unnecessary-asyncio-mark-on-fixture",
    "PT024",
    names="pytest.mark.asyncio",
    fix=SAFE,
)
def asyncio_mark_on_fixture(file: File, mark: Node) -> None:
    """Marks apply to tests. On a fixture, `asyncio` does nothing.

    Flagged:
        import pytest
        @pytest.mark.asyncio
        @pytest.fixture
        async def client(): ...
    Fixed:
        import pytest
        @pytest.fixture
        async def client(): ...
    Fine:
        import pytest
        @pytest.mark.asyncio
        async def test_client(): ...
    """
    _check_on_fixture(file, mark, "this mark does nothing on a fixture")


@rule(
    "pytest-erroneous-use-fixtures-on-fixture",
    "PT025",
    names="pytest.mark.usefixtures",
    fix=SAFE,
)
def usefixtures_on_fixture(file: File, mark: Node) -> None:
    """On a fixture, `usefixtures` sets nothing up. A fixture asks for another by a
    parameter.

    Flagged:
        import pytest
        @pytest.fixture
        @pytest.mark.usefixtures("database")
        def user(): ...
    Fixed:
        import pytest
        @pytest.fixture
        def user(): ...
    Fine:
        import pytest
        @pytest.mark.usefixtures("database")
        def test_user(): ...
    """
    _check_on_fixture(file, mark, "this does nothing on a fixture: add a parameter")


@rule(
    "pytest-use-fixtures-without-arguments",
    "PT026",
    names="pytest.mark.usefixtures",
    fix=UNSAFE,
)
def usefixtures_of_nothing(file: File, mark: Node) -> None:
    """`usefixtures` sets up the fixtures that it names, and this one names none.

    Flagged:
        import pytest
        @pytest.mark.usefixtures()
        def test_user(): ...
    Fixed:
        import pytest
        def test_user(): ...
    Fine:
        import pytest
        @pytest.mark.usefixtures(*NEEDED)
        def test_user(): ...
    """
    decorator = _decorator(mark)
    if decorator and not (isinstance(decorator, Call) and len(decorator.children) > 1):
        _report_useless(file, decorator, "this names no fixture")
