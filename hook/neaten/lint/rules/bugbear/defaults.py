"""Defaults, which are evaluated once."""

from collections.abc import Iterator

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import indentation, insert, replace, starts_line, whole_lines
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.patterns.templates import reindented
from neaten.lint.questions.calls import IMMUTABLE_CALLS, gives_immutable, is_listed
from neaten.lint.questions.definitions import has_stub_body, unsubscripted
from neaten.lint.questions.types import is_immutable_type, is_mutable
from neaten.lint.registry import outside_stubs, rule
from neaten.lint.sieves.shapes import having, holding
from neaten.semantic import scopes
from neaten.syntax.view import (
    AnyImport,
    Call,
    Comprehension,
    Dict,
    Function,
    Lambda,
    List,
    Name,
    Node,
    Parameter,
    Set,
)
from neaten.text.positions import start_of_line


def _changeable_defaults(
    file: File, parameters: list[Parameter]
) -> Iterator[tuple[Parameter, Node]]:
    """Less those whose annotation promises that nothing changes them."""
    also = file.option(IMMUTABLE_CALLS)
    for parameter in parameters:
        default, annotation = parameter.default, parameter.annotation
        is_promised = annotation and (
            is_immutable_type(file, annotation, also)
            or is_listed(file, annotation, also)
        )
        if default and not is_promised:
            yield parameter, default


@rule("mutable-default", "B006", fix=UNSAFE, only=outside_stubs)
def mutable_default(file: File) -> None:
    """A default such as `[]` is made once, and shared by all calls. Use `None`.

    Flagged:
        def collect(row, rows=[]):
            "Add a row."
            rows.append(row)
    Fixed:
        def collect(row, rows=None):
            "Add a row."
            if rows is None:
                rows = []
            rows.append(row)
    Flagged:
        from collections import OrderedDict as Ordered
        def collect(seen=Ordered()): ...
    Fine:
        from collections.abc import Sequence
        def collect(rows=(), names: Sequence[str] | None = []): ...
    """
    candidates = having(file, Parameter, (List, Set, Dict, Comprehension, Call))
    for parameter, default in _changeable_defaults(file, candidates):
        if is_mutable(file, default) and isinstance(
            function := parameter.parent, Function
        ):
            fix = _made_in_body(file, function, parameter.name, default)
            file.report(default, "all calls share this default: use None", fix)


def _made_in_body(
    file: File, function: Function, name: str, default: Node
) -> Fix | None:
    body = function.body
    if not starts_line(file, body[0]) or not _means_the_same(file, default, function):
        return None
    fix = replace(default.outer, "None")
    if has_stub_body(file, function):
        return fix
    preamble = 1 if function.docstring else 0
    while preamble < len(body) and isinstance(body[preamble], AnyImport):
        preamble += 1
    if preamble < len(body) and not starts_line(file, body[preamble]):
        return None
    position = (
        whole_lines(file, body[preamble - 1]).end
        if preamble
        else start_of_line(file.source, body[0].start)
    )
    margin = indentation(file, body[0])
    inner = margin + margin.removeprefix(indentation(file, function))
    value = reindented(default.outer_text, indentation(file, default), inner)
    return fix + insert(
        position, f"{margin}if {name} is None:\n{inner}{name} = {value}\n"
    )


def _means_the_same(file: File, default: Node, function: Function) -> bool:
    """In `def f(size, sizes=[size])`, the body would read another `size`."""
    inside = file.scope(function.body[0])
    for name in default.find(Name):
        binding = file.binding(name)
        scope = file.model.scopes[binding.scope].kind if binding else scopes.MODULE
        is_hidden = scope != scopes.COMPREHENSION and name.name in inside.bindings
        if is_hidden or scope == scopes.CLASS:
            return False
    return True


@rule("function-call-in-parameter-default", "B008")
def call_in_default(file: File) -> None:
    """A call in a default runs only once, when the function is defined.

    Call it in the body, or give its value a name in the module if sharing is meant.

    Flagged:
        import time
        def log(text, when=time.time()): ...
    Flagged:
        from collections.abc import Callable
        def retry(wait: Callable[[], None] | None = backoff()): ...
    Fine:
        import re
        def split(text, pattern=re.compile(","), key=lambda word: len(word)): ...
    Fine [flake8-bugbear.extend-immutable-calls=["fastapi.Depends"]]:
        from fastapi import Depends
        def show(user=Depends(current_user)): ...
    """
    for parameter, default in _changeable_defaults(
        file, holding(file, Parameter, Call)
    ):
        for call in default.find(Call):
            is_deferred = (
                body := call.enclosing(Lambda)
            ) and body.start > parameter.start
            if not (
                is_deferred or is_mutable(file, call) or gives_immutable(file, call)
            ):
                file.report(
                    call, "this call runs only once, when the function is defined"
                )


@rule("mutable-contextvar-default", "B039", names="contextvars.ContextVar")
def mutable_context_default(file: File, name: Node) -> None:
    """All contexts share a `ContextVar`'s default, so changes leak between tasks.

    Flagged:
        from contextvars import ContextVar
        tags = ContextVar[list]("tags", default=[])
    Fine:
        from contextvars import ContextVar
        tags = ContextVar("tags", default=())
    """
    call = name.enclosing(Call)
    if not call or unsubscripted(call.function) != name:
        return
    default = call.argument("default")
    is_unknown = isinstance(default, Call) and not gives_immutable(file, default)
    if default and (is_unknown or is_mutable(file, default)):
        file.report(
            default, "all contexts share this default: use None, and `set` a value"
        )
