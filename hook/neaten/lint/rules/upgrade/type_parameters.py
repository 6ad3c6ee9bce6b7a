"""The syntax of Python 3.12 for generics and aliases, in place of `TypeVar`."""

from keyword import iskeyword

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete_base, insert, parentheses_of, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.generics import subscript_of
from neaten.lint.questions.type_variables import (
    STARS,
    Variable,
    declared,
    type_variable,
    unpacked,
    variables_in,
)
from neaten.lint.questions.types import type_arguments, typing, typing_member
from neaten.lint.registry import rule, since
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.semantic.scopes import Binding
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    Attribute,
    Call,
    Class,
    Function,
    Name,
    Node,
    Span,
    String,
    Tuple,
)


@rule("non-pep695-type-alias", "UP040", names=typing("TypeAlias"),
      calls=typing("TypeAliasType"), fix=UNSAFE, only=since(12))  # fmt: skip
def non_pep695_type_alias(file: File, form: Node) -> None:
    """Since Python 3.12, `type` declares an alias, which can name what comes later.

    The fix is unsafe because such an alias cannot be called, inherited from or given to
    `isinstance`.

    Flagged:
        from typing import TypeAlias, TypeVar
        T = TypeVar("T")
        Pair: TypeAlias = tuple[T, T]
    Fixed:
        from typing import TypeAlias, TypeVar
        T = TypeVar("T")
        type Pair[T] = tuple[T, T]
    Fine [target=11]:
        from typing import TypeAlias
        Pair: TypeAlias = tuple[int, int]
    """
    statement = form.parent
    if isinstance(statement, AnnotatedAssignment) and form == statement.annotation:
        if not isinstance(form, Call) and (value := statement.value):
            variables = variables_in(file, value)
            _report_alias(file, statement, statement.target, variables, value)
    elif isinstance(statement, Assignment) and isinstance(form, Call):
        target, *others = statement.targets
        name, value = form.argument("name", 0), form.argument("value", 1)
        if (
            others
            or not value
            or not isinstance(name, String)
            or name.value != target.text
        ):
            return
        listed = form.argument("type_params")
        if listed is None or isinstance(listed, Tuple):
            variables = [
                type_variable(file, each) or Variable(each.text)
                for each in (listed.elements if listed else [])
            ]
            _report_alias(file, statement, target, variables, value)


def _report_alias(
    file: File, statement: Node, target: Node, variables: list[Variable], value: Node
) -> None:
    parameters = declared(variables)
    if isinstance(target, Name) and parameters is not None:
        text = f"type {target.name}{parameters} = {value.outer_text}"
        fix = replace(statement, text)
        file.report(statement, f"declare '{target.name}' with 'type'", fix)


@rule("non-pep695-generic-class", "UP046", names=typing("Generic"), fix=UNSAFE,
      only=since(12))  # fmt: skip
def non_pep695_generic_class(file: File, name: Node) -> None:
    """Since Python 3.12, a class declares its own type parameters.

    The fix is unsafe because type checkers then infer their variance.

    Flagged:
        from typing import Generic, TypeVar
        T = TypeVar("T", bound=int)
        class Stack(Base, Generic[T]): ...
    Fixed:
        from typing import Generic, TypeVar
        T = TypeVar("T", bound=int)
        class Stack[T: int](Base): ...
    Fine:
        from typing import Generic, TypeVar
        T = TypeVar("T", default=int)
        class Stack(Generic[T]): ...
    """
    generic = subscript_of(name)
    definition = generic and generic.parent
    if not generic or not isinstance(definition, Class) or definition.type_parameters:
        return
    if file.scope(definition).kind != scopes.MODULE:
        return  # it may use the variables of what is around it
    names = [unpacked(file, each) for each in type_arguments(generic)]
    variables = variables_in(file, *names)
    parameters = declared(variables)
    if parameters is None or len({each.text for each in names}) < len(names):
        return
    fix = None
    if len(variables) == len(names) and [generic] == definition.bases[-1:]:
        fix = insert(definition.name_span.end, parameters)
        fix += delete_base(file, definition, generic)
    file.report(generic, f"give '{definition.name}' type parameters", fix)


@rule("non-pep695-generic-function", "UP047", calls=typing(*STARS),
      names=typing("AnyStr"), fix=UNSAFE, only=since(12))  # fmt: skip
def non_pep695_generic_function(file: File, _: Node) -> None:
    """Since Python 3.12, a function declares its own type parameters.

    The fix is unsafe because it cannot see type variables of other modules.

    Flagged:
        from typing import TypeVar
        T = TypeVar("T")
        def first(items: list[T]) -> T: ...
    Fixed:
        from typing import TypeVar
        T = TypeVar("T")
        def first[T](items: list[T]) -> T: ...
    Fine:
        from typing import TypeVar
        T = TypeVar("T")
        class Stack:
            def push(self, item: T): ...
    """
    if Variable in file.memo:
        return  # the file's first type variable has had all functions looked at
    file.memo[Variable] = True
    for function in file.module.find(Function):
        if file.scope(function).kind != scopes.MODULE or function.type_parameters:
            continue
        annotations = [
            note for each in function.parameters if (note := each.annotation)
        ]
        parameters = declared(variables_in(file, *annotations))
        # A type parameter would not take the place of `typing.AnyStr`.
        is_dotted = any(
            typing_member(file, part) == "AnyStr"
            for annotation in annotations
            for part in annotation.find(Attribute)
        )
        if parameters is not None and (parameters or is_dotted):
            name, parentheses = function.name_span, parentheses_of(file, function)
            assert parentheses
            message = f"give '{function.name}' type parameters"
            fix = None if is_dotted else insert(name.end, parameters)
            file.report(Span(name.start, parentheses.end), message, fix)


@rule("private-type-parameter", "UP049", fix=SAFE, only=since(12))
def private_type_parameter(file: File) -> None:
    """A type parameter is seen only in its class or function, so an underscore hides it
    from nobody.

    Flagged:
        def first[_T](items: list[_T]) -> _T: ...
    Fixed:
        def first[T](items: list[T]) -> T: ...
    Fine:
        def first[T](items: list[T]) -> T: ...
    """
    for binding in file.model.bindings_of(bk.TYPE_PARAMETER):
        name = binding.name
        if name.startswith("_") and not name.endswith("_"):
            if isinstance(owner := file.node(binding.node).parent, Class | Function):
                fix = _renamed(file, owner, binding, name.lstrip("_"))
                file.report(
                    file.name_span(binding), f"'{name}' needs no underscore", fix
                )


def _renamed(
    file: File, owner: Class | Function, binding: Binding, name: str
) -> Fix | None:
    reads = file.reads(binding)
    rivals = [each.name.lstrip("_") for each in owner.type_parameters].count(name) > 1
    if rivals or not name.isidentifier() or iskeyword(name):
        return None
    if any(file.lookup(name, each) for each in [owner, *reads]):
        return None
    fix = replace(file.name_span(binding), name)
    for read in reads:
        if not isinstance(read, Name):
            return None  # it stands in a string with escapes
        fix += replace(read, name)
    return fix
