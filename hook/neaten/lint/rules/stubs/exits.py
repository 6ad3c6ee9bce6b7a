"""The signature of `__exit__` and `__aexit__`."""

from neaten.lint.editing import parentheses_of, siblings
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.definitions import class_of, is_overload
from neaten.lint.questions.quoted_types import through_quotes
from neaten.lint.questions.types import typing_member
from neaten.lint.questions.unions import WITH_OPTIONAL, form_of, union_members
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.syntax.view import Function, Node, String, Subscript

PASSED = ("type[BaseException]", "BaseException", "types.TracebackType")


@rule("bad-exit-annotation", "PYI036", binds=("__aexit__", "__exit__"), fix=SAFE)
def bad_exit_annotation(file: File, method: Node) -> None:
    """`with` passes an exception's class, the exception and its traceback; or `None`
    three times. A signature that does not take all that misleads type checkers.

    Two overloads may take one case each. Unlike Ruff, we read a quoted name in a union.

    Flagged:
        class Lock:
            def __exit__(self, kind: type, error: Exception, traceback): ...
    Flagged:
        class Lock:
            def __exit__(self, *details: str): ...
    Fixed:
        class Lock:
            def __exit__(self, *details: object): ...
    Fine:
        class Lock:
            def __exit__(self, kind: type[BaseException] | None, *rest: object): ...
    Fine:
        class Socket:
            type = 1
            def __exit__(self, kind: type[BaseException] | None, *rest: object): ...
    """
    if not isinstance(method, Function) or not class_of(file, method):
        return
    if method.is_async != (method.name == "__aexit__"):
        return
    if not is_overload(file, method):
        _check_parameters(file, method)
        _check_annotations(file, method)
    elif _is_one_of_two(file, method):
        _check_overload(file, method)


def _is_one_of_two(file: File, method: Function) -> bool:
    """Of overloads that take just what `with` passes."""
    overloads = [
        each
        for each in siblings(file, method)
        if isinstance(each, Function)
        and each.name == method.name
        and is_overload(file, each)
    ]
    return len(overloads) == 2 and all(
        each.is_async == method.is_async
        and len(each.parameters) == len(each.positional) == 1 + len(PASSED)
        for each in overloads
    )


def _check_parameters(file: File, method: Function) -> None:
    parameters, count = method.parameters, len(method.positional)
    for extra in parameters[min(count, 1 + len(PASSED)) :]:
        if not extra.stars and not extra.default:
            file.report(extra, f"'with' passes no {extra.name}: give it a default")
    if count > len(PASSED):
        return
    rest = next((each for each in parameters if each.stars == "*"), None)
    if not rest:
        file.report(
            parentheses_of(file, method) or method,
            f"{method.name} is passed three arguments",
        )
    elif (annotation := rest.annotation) and not _takes_all(file, annotation):
        fix = rewrite(file, annotation, "object")
        file.report(annotation, f"annotate *{rest.name} with 'object'", fix)


def _check_annotations(file: File, method: Function) -> None:
    for parameter, passed in zip(method.positional[1:], PASSED, strict=False):
        annotation = parameter.annotation
        if not annotation or _takes_all(file, annotation):
            continue
        members = union_members(file, through_quotes(file, annotation), WITH_OPTIONAL)
        if sorted(_spelling(file, each) for each in members) != sorted(
            [passed, "None"]
        ):
            file.report(annotation, f"write '{passed} | None', or 'object'")
        elif any(isinstance(each, String) for each in members):
            file.is_silenced(annotation)


def _check_overload(file: File, method: Function) -> None:
    annotations = [each.annotation for each in method.positional[1:]]
    for case in (PASSED, ("None",) * len(PASSED)):
        if all(
            not each or _takes_all(file, each) or _spelling(file, each) == passed
            for each, passed in zip(annotations, case, strict=True)
        ):
            return
    message = f"one overload takes three 'None's, and the other {', '.join(PASSED)}"
    file.report(parentheses_of(file, method) or method, message)


def _takes_all(file: File, annotation: Node) -> bool:
    return _spelling(file, annotation) in ("object", "_typeshed.Unused")


def _spelling(file: File, node: Node) -> str:
    """Of one member of a union, as in `PASSED`."""
    node = through_quotes(file, node)
    if is_none(node) or form_of(file, node) == "Optional":
        return "None"
    if not isinstance(node, Subscript):
        return file.resolve(node)
    head = typing_member(file, node.value).lower() or file.resolve(node.value)
    head = head or node.value.text  # a socket's class has a `type` of its own
    return f"{head}[{file.resolve(through_quotes(file, node.key))}]"
