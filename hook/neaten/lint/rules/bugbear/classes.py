"""Classes and their methods."""

from neaten.lint.file import File
from neaten.lint.questions.definitions import (
    METHOD,
    class_of,
    function_kind,
    is_abstract,
    is_enum,
    is_overload,
    is_placeholder,
)
from neaten.lint.registry import outside_stubs, rule
from neaten.syntax.view import (
    AnnotatedAssignment,
    Call,
    Class,
    Function,
    Keyword,
    Node,
    Span,
)

ABSTRACT_BASES = ("abc.ABC", "abc.ABCMeta")


@rule(
    "cached-instance-method", "B019", names=("functools.cache", "functools.lru_cache")
)
def cached_method(file: File, name: Node) -> None:
    """The cache holds `self` as a key, so no instance that it has seen is ever freed.

    Use `functools.cached_property`, or cache a function of just the values needed.

    Flagged:
        import functools
        class Page:
            @functools.lru_cache(maxsize=None)
            def words(self): ...
    Fine:
        import functools
        class Page:
            @staticmethod
            @functools.cache
            def pattern(language): ...
    """
    parent = name.parent
    decorator = parent if isinstance(parent, Call) and parent.function == name else name
    function = decorator.parent
    if isinstance(function, Function) and decorator in function.decorators:
        owner = class_of(file, function)
        if (
            owner
            and function_kind(file, function) == METHOD
            and not is_enum(file, owner)
        ):
            at_sign = file.source.rindex(b"@", 0, decorator.start)
            file.report(
                Span(at_sign, decorator.end), "this cache keeps every instance alive"
            )


def _abstract_class(file: File, name: Node) -> Class | None:
    """The class of which this is the one base, or else the metaclass."""
    parent = name.parent
    if file.resolve(name) == "abc.ABCMeta":
        is_metaclass = isinstance(parent, Keyword) and parent.name == "metaclass"
        parent = name.enclosing(Class) if is_metaclass else None
    is_sole = (
        isinstance(parent, Class) and len(parent.bases) + len(parent.keywords) == 1
    )
    return parent if is_sole and isinstance(parent, Class) else None


@rule(
    "abstract-base-class-without-abstract-method",
    "B024",
    names=ABSTRACT_BASES,
    only=outside_stubs,
)
def nothing_abstract(file: File, name: Node) -> None:
    """With no abstract method, `ABC` stops nobody from making an instance.

    Mark the methods that subclasses must have, or drop the base.

    Flagged:
        from abc import ABC
        class Store(ABC):
            def save(self): raise NotImplementedError
    Fine:
        from abc import ABC, abstractmethod
        class Store(ABC):
            @abstractmethod
            def save(self): ...
    """
    definition = _abstract_class(file, name)
    if definition and not any(
        _is_left_to_heirs(file, each) for each in definition.body
    ):
        file.report(
            definition.name_span,
            f"{definition.name} is an abstract class with nothing abstract in it",
        )


def _is_left_to_heirs(file: File, member: Node) -> bool:
    if isinstance(member, AnnotatedAssignment):
        return not member.value
    return isinstance(member, Function) and is_abstract(file, member)


@rule(
    "empty-method-without-abstract-decorator",
    "B027",
    names=ABSTRACT_BASES,
    only=outside_stubs,
)
def empty_but_not_abstract(file: File, name: Node) -> None:
    """A subclass that forgets this method silently does nothing. Mark it abstract.

    Flagged:
        from abc import ABC
        class Store(ABC):
            def save(self): ...
    Fine:
        from abc import ABC, abstractmethod
        class Store(ABC):
            @abstractmethod
            def save(self): ...
    """
    definition = _abstract_class(file, name)
    for method in definition.body if definition else ():
        if isinstance(method, Function) and all(map(is_placeholder, method.body)):
            if not is_abstract(file, method) and not is_overload(file, method):
                file.report(method, f"{method.name} is empty, but is no abstractmethod")
