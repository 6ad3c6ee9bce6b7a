"""Annotations that a library, such as Pydantic, reads as the program runs."""

from neaten.lint.file import File
from neaten.lint.questions.definitions import base_names, class_of, uncalled
from neaten.lint.questions.inference import only_binding, type_of
from neaten.lint.registry import Option
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import AnnotatedAssignment, Attribute, Class, Function, Node

BASE_CLASSES = Option[tuple[str, ...]](
    "flake8-type-checking.runtime-evaluated-base-classes", ()
)
DECORATORS = Option[tuple[str, ...]](
    "flake8-type-checking.runtime-evaluated-decorators", ()
)


def is_read_at_run_time(file: File, node: Node) -> bool:
    """Of a part of an annotation: by the config's word, or by `singledispatch`."""
    owner = node.parent
    while owner and not isinstance(owner, AnnotatedAssignment | Function):
        owner = owner.parent
    if isinstance(owner, Function):
        return _has_reading_decorator(file, owner) or _is_dispatched(file, owner)
    if not owner or not (definition := class_of(file, owner)):
        return False
    bases = file.option(BASE_CLASSES)
    if bases and not base_names(file, definition).isdisjoint(bases):
        return True
    return _has_reading_decorator(file, definition)


def _has_reading_decorator(file: File, definition: Function | Class) -> bool:
    """`app.get` counts as `fastapi.FastAPI.get`, after `app = FastAPI()`."""
    wanted = file.option(DECORATORS)
    for decorator in map(uncalled, definition.decorators if wanted else ()):
        name = file.resolve(decorator)
        if not name and isinstance(decorator, Attribute):
            name = f"{type_of(file, decorator.value)}.{decorator.name}"
        if name in wanted:
            return True
    return False


def _is_dispatched(file: File, function: Function) -> bool:
    """Is it under `@generic.register`, which goes by its annotations?"""
    for decorator in function.decorators:
        if isinstance(decorator, Attribute) and decorator.name == "register":
            binding = only_binding(file, decorator.value)
            if binding and binding.kind == bk.FUNCTION:
                generic = file.node(binding.node)
                assert isinstance(generic, Function)
                if "functools.singledispatch" in map(file.resolve, generic.decorators):
                    return True
    return False
