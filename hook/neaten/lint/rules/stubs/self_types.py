"""Methods whose annotations should say `Self`."""

from bisect import bisect_left

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete, delete_items, parentheses_of, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.definitions import (
    METHOD,
    STATIC_METHOD,
    class_of,
    function_kind,
    has_typing_decorator,
    is_abstract,
    is_metaclass,
    is_overload,
    lineage,
    unsubscripted,
)
from neaten.lint.questions.inference import value_of
from neaten.lint.questions.quoted_types import through_quotes
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.types import abstract_type, typing_member
from neaten.lint.registry import rule
from neaten.lint.rules.stubs.backports import is_available, typing_name
from neaten.lint.sieves.statements import with_annotated_receiver
from neaten.semantic import binding_kinds as bk
from neaten.semantic.scopes import Binding
from neaten.syntax.view import (
    Call,
    Class,
    Function,
    Name,
    Node,
    Parameter,
    Span,
    Subscript,
)

IN_PLACE = frozenset("""
    __iadd__ __iand__ __ifloordiv__ __ilshift__ __imatmul__ __imod__ __imul__ __ior__
    __ipow__ __irshift__ __isub__ __itruediv__ __ixor__
    """.split())
ITERATORS = {"__iter__": "Iterator", "__aiter__": "AsyncIterator"}
RETURNING_SELF = (*IN_PLACE, *ITERATORS, "__aenter__", "__enter__", "__new__")


def _receiver(file: File, method: Function) -> Node | None:
    """`X` in `self: X`, or in `cls: type[X]`."""
    parameters, kind = method.positional, function_kind(file, method)
    annotation = parameters[0].annotation if parameters else None
    if not annotation or kind == STATIC_METHOD:
        return None
    annotation = through_quotes(file, annotation)
    if kind == METHOD:
        return annotation
    if isinstance(annotation, Subscript) and annotation.value.text == "type":
        return annotation.key if file.resolve(annotation.value) == "type" else None
    return None


def _annotation_span(parameter: Parameter) -> Span:
    """With its colon."""
    assert parameter.annotation
    return Span(parameter.name_span.end, parameter.annotation.outer.end)


@rule("custom-type-var-for-self", "PYI019", fix=SAFE, needs=with_annotated_receiver)
def custom_type_var_for_self(file: File) -> None:
    """`Self` says what a type variable on `self` or `cls` does, in one word.

    Before Python 3.11 it comes from `typing_extensions`. There the rule is off if
    `typing-extensions` is false, and unlike Ruff's, a fix that adds that import is safe
    only in a stub: the package may not be installed.

    Flagged:
        class Query:
            def merge[Q](self: Q, other: Q) -> Q: ...
    Fixed:
        from typing import Self
        class Query:
            def merge(self, other: Self) -> Self: ...
    Fine:
        class Query:
            def first[Q](self, rows: list[Q]) -> Q: ...
    """
    for method in with_annotated_receiver(file):
        name = _receiver(file, method)
        variable = file.binding(name) if isinstance(name, Name) else None
        if not variable or not _is_type_variable(file, variable, method):
            continue
        if is_abstract(file, method) or is_overload(file, method):
            continue
        owner = class_of(file, method)
        if owner and not is_metaclass(file, owner) and is_available(file, "Self"):
            end = (method.returns or parentheses_of(file, method) or method).end
            message = f"write 'Self', not the type variable {variable.name}"
            fix = _with_self(file, method, variable)
            file.report(Span(method.name_span.end, end), message, fix)


def _is_type_variable(file: File, binding: Binding, method: Function) -> bool:
    if binding.kind == bk.TYPE_PARAMETER:
        return file.node(binding.node).parent == method
    value = value_of(file, binding)
    return isinstance(value, Call) and typing_member(file, value.function) == "TypeVar"


@remembered
def _reads_in_order(file: File, binding: Binding) -> list[Node]:
    return sorted(set(file.reads(binding)), key=lambda read: read.start)


def _with_self(file: File, method: Function, variable: Binding) -> Fix | None:
    if not (found := typing_name(file, method, "Self")):
        return None
    name, fix = found
    dropped = _annotation_span(method.positional[0])
    fix += delete(dropped)
    reads = _reads_in_order(file, variable)
    first, stop = (
        bisect_left(reads, position, key=lambda read: read.start)
        for position in (method.name_span.end, method.end)
    )
    for read in reads[first:stop]:
        if not isinstance(read, Name) or read.start < dropped.start:
            return None
        if read.start >= dropped.end:
            fix += replace(read, name)
    if variable.kind != bk.TYPE_PARAMETER:
        return fix
    if len(parameters := method.type_parameters) > 1:
        return fix + delete_items(file, parameters, [file.node(variable.node)])
    parentheses = parentheses_of(file, method)
    assert parentheses
    return fix + delete(Span(method.name_span.end, parentheses.start))


@rule("non-self-return-type", "PYI034", binds=RETURNING_SELF, fix=UNSAFE)
def non_self_return_type(file: File, method: Node) -> None:
    """`__new__`, `__enter__`, `+=` and an iterator's `__iter__` give an object of the
    caller's own class. If they name their class, a subclass's members are lost to type
    checkers.

    The rule needs `Self`, as PYI019 does. The fix is unsafe because it promises more.

    Flagged:
        class Session:
            def __enter__(self) -> "Session": ...
    Fixed:
        from typing import Self
        class Session:
            def __enter__(self) -> Self: ...
    Fine:
        from typing import final
        @final
        class Session:
            def __enter__(self) -> "Session": ...
    """
    if not isinstance(method, Function):
        return
    returns, owner = method.returns, class_of(file, method)
    if not returns or not owner or not _hides_self(file, owner, method, returns):
        return
    if is_abstract(file, method) or is_overload(file, method):
        return
    if is_available(file, "Self") and not _may_be_metaclass(file, owner):
        fix = _returning_self(file, owner, method, returns)
        file.report(method.name_span, f"{method.name} returns 'Self'", fix)


def _hides_self(file: File, owner: Class, method: Function, returns: Node) -> bool:
    name = method.name
    if not method.positional or method.is_async != (name == "__aenter__"):
        return False
    if iterator := ITERATORS.get(name):
        given = abstract_type(file, unsubscripted(returns))
        return given in (iterator, iterator.replace("tor", "ble")) and any(
            abstract_type(file, unsubscripted(base)) == iterator
            for each in lineage(file, owner)
            for base in each.bases
        )
    return through_quotes(file, returns).text == owner.name and (
        name in IN_PLACE or not has_typing_decorator(file, owner, "final")
    )


def _may_be_metaclass(file: File, owner: Class) -> bool:
    """`Self` is not allowed in one. A `__new__` like that of `type` gives it away."""
    for method in owner.body if owner.bases else ():
        if isinstance(method, Function) and method.name == "__new__":
            parameters = method.parameters
            types = [
                each.stars
                or each.annotation
                and file.resolve(unsubscripted(each.annotation))
                for each in parameters[1:]
            ]
            if types == ["str", "tuple", "dict", "**"]:
                return True
    return is_metaclass(file, owner)


def _returning_self(
    file: File, owner: Class, method: Function, returns: Node
) -> Fix | None:
    if not (found := typing_name(file, method, "Self")):
        return None
    fix = found[1] + replace(returns, found[0])
    receiver = _receiver(file, method)
    if receiver is None or receiver.text != owner.name:
        return None if method.positional[0].annotation else fix
    # In a generic class, `self: Box` takes any box, which a bare `self` may not.
    if owner.type_parameters or any(
        isinstance(each, Subscript) for each in owner.bases
    ):
        return None
    return fix + delete(_annotation_span(method.positional[0]))
