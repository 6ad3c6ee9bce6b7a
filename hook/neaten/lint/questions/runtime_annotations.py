"""Annotations that a library, such as Pydantic, reads as the program runs."""

from neaten.lint.file import File
from neaten.lint.questions.calls import is_listed
from neaten.lint.questions.definitions import class_of, lineage, uncalled, unsubscripted
from neaten.lint.questions.inference import only_binding, type_of
from neaten.lint.registry import Option
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import AnnotatedAssignment, Attribute, Class, Function, Node

# Each is a list of names, or a table that calls each "required" or "ambiguous".
Readers = tuple[str | tuple[str, str], ...]

BASE_CLASSES = Option[Readers](
    "flake8-type-checking.runtime-evaluated-base-classes", ()
)
DECORATORS = Option[Readers]("flake8-type-checking.runtime-evaluated-decorators", ())
DISPATCHERS = frozenset(["functools.singledispatch", "functools.singledispatchmethod"])


def is_read_at_run_time(file: File, node: Node) -> bool:
    """Of a part of an annotation: by the config's word, or by `singledispatch`."""
    owner = _owner(node)
    if isinstance(owner, Function) and _is_dispatched(file, owner):
        return True
    return _has_reader(file, owner, "required")


def may_be_read_at_run_time(file: File, node: Node) -> bool:
    """By a library, such as SQLAlchemy, that looks up only some of the names."""
    return _has_reader(file, _owner(node), "ambiguous")


def _owner(node: Node) -> Node | None:
    owner = node.parent
    while owner and not isinstance(owner, AnnotatedAssignment | Function):
        owner = owner.parent
    return owner


def _listed(readers: Readers, manner: str) -> tuple[str, ...]:
    pairs = [(each, "required") if isinstance(each, str) else each for each in readers]
    return tuple(name for name, own in pairs if own == manner)


def _has_reader(file: File, owner: Node | None, manner: str) -> bool:
    bases, decorators = file.option(BASE_CLASSES), file.option(DECORATORS)
    if not owner or not (bases or decorators):
        return False
    if isinstance(owner, Function):
        return _has_decorator(file, owner, _listed(decorators, manner))
    if not (definition := class_of(file, owner)):
        return False
    wanted = _listed(bases, manner)
    for ancestor in lineage(file, definition) if wanted else ():
        if any(is_listed(file, unsubscripted(each), wanted) for each in ancestor.bases):
            return True
    return _has_decorator(file, definition, _listed(decorators, manner))


def _has_decorator(
    file: File, definition: Function | Class, wanted: tuple[str, ...]
) -> bool:
    """`app.get` counts as `fastapi.FastAPI.get`, after `app = FastAPI()`."""
    for decorator in map(uncalled, definition.decorators if wanted else ()):
        name = file.resolve(decorator)
        if not name and isinstance(decorator, Attribute):
            name = f"{type_of(file, decorator.value)}.{decorator.name}"
        if name in wanted or is_listed(file, decorator, wanted):
            return True
    return False


def _is_dispatched(file: File, function: Function) -> bool:
    """Is it generic, or under `@generic.register`, which goes by its annotations?"""
    for decorator in function.decorators:
        if file.resolve(decorator) in DISPATCHERS:
            return True
        if isinstance(decorator, Attribute) and decorator.name == "register":
            binding = only_binding(file, decorator.value)
            if binding and binding.kind == bk.FUNCTION:
                generic = file.node(binding.node)
                assert isinstance(generic, Function)
                if DISPATCHERS.intersection(map(file.resolve, generic.decorators)):
                    return True
    return False
