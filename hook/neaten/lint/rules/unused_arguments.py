"""ARG: parameters that nothing reads."""

from typing import cast

from neaten.lint.file import File
from neaten.lint.questions.definitions import (
    CLASS_METHOD,
    FUNCTION,
    METHOD,
    NEW_METHOD,
    STATIC_METHOD,
    decorator_names,
    function_kind,
    has_stub_body,
    is_abstract,
    is_dunder,
    is_overload,
    is_override,
    is_unimplemented,
)
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import Option, rule
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import Assignment, FString, Function, Parameter, String

IGNORES_VARIADIC = Option("flake8-unused-arguments.ignore-variadic-names", False)
LAMBDA = "lambda"


def _report_unused(file: File, *kinds: str) -> None:
    for kind, parameter in _unused_parameters(file):
        if kind in kinds:
            file.report(
                parameter.name_span, f"nothing reads the parameter {parameter.name}"
            )


@remembered
def _unused_parameters(file: File) -> list[tuple[str, Parameter]]:
    """Each with the kind of its function."""
    unread: dict[int, list[Parameter]] = {}
    for binding in file.model.unread(bk.PARAMETER):
        parameter = cast(Parameter, file.node(binding.node))
        if not file.is_dummy(binding.name) and not (
            parameter.stars and file.option(IGNORES_VARIADIC)
        ):
            unread.setdefault(binding.scope, []).append(parameter)
    found = []
    for number, parameters in unread.items():
        scope = file.model.scopes[number]
        function = file.node(scope.node)
        if scope.calls_locals:
            continue
        kind = LAMBDA
        if isinstance(function, Function):
            kind = function_kind(file, function)
            if (
                kind not in (FUNCTION, STATIC_METHOD)
                and parameters[:1] == function.positional[:1]
            ):
                parameters = parameters[1:]
            if not parameters or _has_fixed_signature(file, function, kind):
                continue
        found += [(kind, parameter) for parameter in parameters]
    return found


def _has_fixed_signature(file: File, function: Function, kind: str) -> bool:
    """Does it only declare its parameters, or take those that something else set?"""
    if has_stub_body(file, function) or is_overload(file, function):
        return True
    if kind == FUNCTION:
        return "functools.singledispatch" in decorator_names(file, function)
    name = function.name
    return (
        (is_dunder(name) and name not in ("__call__", "__init__", "__new__"))
        or is_abstract(file, function)
        or is_override(file, function)
        or _only_says_unimplemented(file, function)
    )


def _only_says_unimplemented(file: File, function: Function) -> bool:
    """`message = "…"`, then `raise NotImplementedError(message)`."""
    body = function.body[1 if function.docstring else 0 :]
    if len(body) != 2 or not isinstance(assignment := body[0], Assignment):
        return False
    name = assignment.targets[0]
    return (
        isinstance(assignment.value, String | FString)
        and is_unimplemented(file, body[1])
        and body[1].text.endswith(f"({name.text})")
    )


@rule("unused-function-parameter", "ARG001")
def unused_in_function(file: File) -> None:
    """Callers pass a value that has no effect. If they must, start its name with `_`.

    Flagged:
        def area(width, height):
            return width * width
    Fine:
        def on_signal(number, _frame):
            stop(number)
    """
    _report_unused(file, FUNCTION)


@rule("unused-method-parameter", "ARG002")
def unused_in_method(file: File) -> None:
    """A method ignores a parameter. If its base class demands it, mark it `@override`.

    Flagged:
        class Cache:
            def get(self, key, default):
                return self.values[key]
    Fine:
        from typing import override
        class NoCache(Cache):
            @override
            def get(self, key, default):
                return default
    """
    _report_unused(file, METHOD)


@rule("unused-class-method-parameter", "ARG003")
def unused_in_class_method(file: File) -> None:
    """A class method ignores a parameter, and so perhaps a setting of what it makes.

    Flagged:
        class Page:
            @classmethod
            def load(cls, path, encoding):
                return cls(path.read_text())
    Fine:
        class Page:
            @classmethod
            def load(cls, path):
                return Page(path.read_text())
    """
    _report_unused(file, CLASS_METHOD)


@rule("unused-static-method-parameter", "ARG004")
def unused_in_static_method(file: File) -> None:
    """A static method ignores a parameter. It gets no `self`, so the first counts too.

    Flagged:
        class Page:
            @staticmethod
            def clean(self, text):
                return text.strip()
    Fine:
        class Page:
            @staticmethod
            def clean(text):
                return text.strip()
    """
    _report_unused(file, STATIC_METHOD, NEW_METHOD)


@rule("unused-lambda-parameter", "ARG005")
def unused_in_lambda(file: File) -> None:
    """A lambda ignores a parameter, and may read an outer name in its place.

    Flagged:
        rows.sort(key=lambda row: rows[0])
    Fine:
        button.on_click(lambda _event: close())
    """
    _report_unused(file, LAMBDA)
