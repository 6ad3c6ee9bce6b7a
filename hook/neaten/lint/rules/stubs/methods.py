"""The signatures of special methods, and of positional-only parameters."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level, delete_statement, replace
from neaten.lint.file import File
from neaten.lint.importing import name_for
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.definitions import (
    FUNCTION,
    STATIC_METHOD,
    class_of,
    function_kind,
    is_abstract,
    is_placeholder,
    unsubscripted,
)
from neaten.lint.questions.quoted_types import through_quotes
from neaten.lint.questions.types import abstract_type, type_arguments, typing_member
from neaten.lint.questions.values import is_none
from neaten.lint.registry import in_stubs, rule, since
from neaten.lint.sieves.names import bindings_starting
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import (
    ExpressionStatement,
    Function,
    Node,
    Return,
    Subscript,
    Yield,
)

PREFIXES = {"__iter__": "", "__aiter__": "Async"}  # of the names of their types


def _iterated(file: File, method: Function) -> Node | None:
    """What it says that it returns, if it is a method that a loop can call."""
    return method.returns if class_of(file, method) and not method.is_async else None


@rule(
    "str-or-repr-defined-in-stub",
    "PYI029",
    binds=("__repr__", "__str__"),
    fix=SAFE,
    only=in_stubs,
)
def str_or_repr_defined_in_stub(file: File, method: Node) -> None:
    """Every class has these from `object`, with this very signature.

    Flagged [path="a.pyi"]:
        class Point:
            x: int
            def __str__(self) -> str: ...
    Fixed:
        class Point:
            x: int
    Fine [path="a.pyi"]:
        class Point:
            def __str__(self, digits: int = 2) -> str: ...
    """
    if not isinstance(method, Function) or not class_of(file, method):
        return
    is_usual = len(method.parameters) == 1 and file.resolve(method.returns) == "str"
    if is_usual and not is_abstract(file, method):
        message = f"'object' already declares {method.name}"
        file.report(method.name_span, message, delete_statement(file, method))


@rule("any-eq-ne-annotation", "PYI032", binds=("__eq__", "__ne__"), fix=SAFE)
def any_eq_ne_annotation(file: File, method: Node) -> None:
    """Anything can be compared. `object` says so, and makes a checker insist on a test
    before an attribute is read. `Any` turns the checks off.

    Flagged:
        from typing import Any
        class Point:
            def __eq__(self, other: Any) -> bool: ...
    Fixed:
        from typing import Any
        class Point:
            def __eq__(self, other: object) -> bool: ...
    Fine:
        from typing import Any
        class Point:
            def __lt__(self, other: Any) -> bool: ...
    """
    if not isinstance(method, Function) or not class_of(file, method):
        return
    parameters = method.positional
    annotation = parameters[1].annotation if len(parameters) == 2 else None
    if annotation and typing_member(file, through_quotes(file, annotation)) == "Any":
        fix = rewrite(file, annotation, "object")
        file.report(annotation, f"in {method.name}, write 'object', not 'Any'", fix)


@rule("iter-method-return-iterable", "PYI045", binds=tuple(PREFIXES))
def iter_method_return_iterable(file: File, method: Node) -> None:
    """A loop calls `next` on what `__iter__` returns, and an `Iterable` may lack that.

    Flagged:
        from collections.abc import Iterable
        class Shelf:
            def __iter__(self) -> Iterable[Book]: ...
    Fine:
        from collections.abc import Iterator
        class Shelf:
            def __iter__(self) -> Iterator[Book]: ...
    """
    if not isinstance(method, Function) or not (returns := _iterated(file, method)):
        return
    prefix = PREFIXES[method.name]
    if abstract_type(file, unsubscripted(returns)) == f"{prefix}Iterable":
        file.report(returns, f"{method.name} returns an '{prefix}Iterator'")


@rule(
    "iter-method-with-generator-return-annotation",
    "PYI058",
    binds=tuple(PREFIXES),
    fix=SAFE,
)
def iter_method_with_generator_return_annotation(file: File, method: Node) -> None:
    """Callers need only an iterator. To promise a generator ties the method to `yield`.

    Outside a stub, the fix is unsafe for a body of more than two statements.

    Flagged:
        from collections.abc import Generator
        class Shelf:
            def __iter__(self) -> Generator[Book, None, None]:
                yield from self.books
    Fixed:
        from collections.abc import Generator, Iterator
        class Shelf:
            def __iter__(self) -> Iterator[Book]:
                yield from self.books
    Fine:
        from collections.abc import Generator
        class Shelf:
            def __iter__(self) -> Generator[Book, str, None]: ...
    """
    if not isinstance(method, Function) or not (returns := _iterated(file, method)):
        return
    prefix = PREFIXES[method.name]
    if abstract_type(file, unsubscripted(returns)) != f"{prefix}Generator":
        return
    if isinstance(returns, Subscript):
        _, *others = type_arguments(returns)
        if len(others) != (1 if prefix else 2) or not all(
            is_none(each) or typing_member(file, each) == "Any" for each in others
        ):
            return
    body = [] if file.is_stub else method.body
    if len(method.parameters) == 1 and all(map(_only_yields, body)):
        fix = _as_iterator(file, returns, f"{prefix}Iterator")
        message = f"say that {method.name} returns an '{prefix}Iterator'"
        file.report(
            method.name_span,
            message,
            at_level(fix, UNSAFE if len(body) > 2 else SAFE),
        )


def _only_yields(statement: Node) -> bool:
    if isinstance(statement, Return):
        return statement.value is None or is_none(statement.value)
    is_expression = isinstance(statement, ExpressionStatement)
    return is_placeholder(statement) or (
        is_expression and isinstance(statement.children[0], Yield)
    )


def _as_iterator(file: File, generator: Node, member: str) -> Fix | None:
    module = file.resolve(unsubscripted(generator)).rpartition(".")[0]
    found = name_for(file, generator, f"{module}.{member}", as_member=True)
    if not found:
        return None
    text, fix = found
    if isinstance(generator, Subscript):
        text += f"[{type_arguments(generator)[0].text}]"
    return fix + replace(generator, text)


@rule("pep484-style-positional-only-parameter", "PYI063", only=since(8))
def pep484_style_positional_only_parameter(file: File) -> None:
    """Two underscores made a parameter positional-only, but only to type checkers.
    Python itself knows `/`.

    Flagged:
        def size(__path): ...
    Fine:
        def size(path, /): ...
    """
    for binding in bindings_starting(file, bk.PARAMETER, "__"):
        parameter = file.node(binding.node)
        function = parameter.parent
        if binding.name.endswith("__") or not isinstance(function, Function):
            continue
        first = 0 if function_kind(file, function) in (FUNCTION, STATIC_METHOD) else 1
        is_first = function.positional[first : first + 1] == [parameter]
        if is_first and not function.positional_only:
            message = "mark positional-only parameters with '/', not with '__'"
            file.report(file.name_span(binding), message)
