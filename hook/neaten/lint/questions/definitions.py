"""What kind of function or class a definition is."""

from neaten.lint.file import File
from neaten.lint.questions.types import typing_member
from neaten.lint.registry import Option
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.syntax.view import (
    Attribute,
    Call,
    Class,
    Constant,
    ExpressionStatement,
    Function,
    Name,
    Node,
    Pass,
    Raise,
    String,
    Subscript,
)

CLASS_DECORATORS = Option[tuple[str, ...]]("pep8-naming.classmethod-decorators", ())
STATIC_DECORATORS = Option[tuple[str, ...]]("pep8-naming.staticmethod-decorators", ())
PROPERTY_DECORATORS = Option[tuple[str, ...]]("pydocstyle.property-decorators", ())

# The kinds of function. `__new__` is static, but is passed its class.
FUNCTION = "function"
METHOD = "method"
CLASS_METHOD = "class method"
STATIC_METHOD = "static method"
NEW_METHOD = "__new__"

ABSTRACT = frozenset("""
    abc.abstractclassmethod abc.abstractmethod abc.abstractproperty
    abc.abstractstaticmethod
    """.split())
PROPERTIES = frozenset("""
    property abc.abstractproperty enum.property functools.cached_property
    types.DynamicClassAttribute
    """.split())
ENUMS = frozenset("""
    enum.Enum enum.Flag enum.IntEnum enum.IntFlag enum.ReprEnum enum.StrEnum
    """.split())
METACLASSES = frozenset(["type", "abc.ABCMeta", "enum.EnumMeta", "enum.EnumType"])
MOST_ANCESTORS = 50  # so that a long chain of classes costs linear time


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def uncalled(node: Node) -> Node:
    """`cache` for `cache(size=1)` or for `cache`."""
    return node.function if isinstance(node, Call) else node


def unsubscripted(node: Node) -> Node:
    """`Base` for `Base[T]` or for `Base`."""
    return node.value if isinstance(node, Subscript) else node


def last_name(node: Node) -> str:
    """`c` for `a.b.c` or for `c`; else ``."""
    return node.name if isinstance(node, Name | Attribute) else ""


def decorator_names(file: File, definition: Function | Class) -> list[str]:
    """What each resolves to, called or not; `` for one that is no import or builtin."""
    return [file.resolve(uncalled(each)) for each in definition.decorators]


def has_typing_decorator(file: File, definition: Function | Class, member: str) -> bool:
    return any(typing_member(file, each) == member for each in definition.decorators)


# Functions.


def class_of(file: File, node: Node) -> Class | None:
    """The class in whose own scope it stands: that of a method or a field."""
    scope = file.scope(node)
    owner = file.node(scope.node) if scope.kind == scopes.CLASS else None
    return owner if isinstance(owner, Class) else None


def function_kind(file: File, function: Function) -> str:
    if file.scope(function).kind != scopes.CLASS:
        return FUNCTION
    for decorator in map(uncalled, function.decorators):
        # An option may name one by its last word, as in `@total.expression`.
        names = {file.resolve(decorator), last_name(decorator)}
        if names & {
            "staticmethod",
            "abc.abstractstaticmethod",
            *file.option(STATIC_DECORATORS),
        }:
            return STATIC_METHOD
        if names & {
            "classmethod",
            "abc.abstractclassmethod",
            *file.option(CLASS_DECORATORS),
        }:
            return CLASS_METHOD
    if function.name in ("__init_subclass__", "__class_getitem__"):
        return CLASS_METHOD
    return NEW_METHOD if function.name == "__new__" else METHOD


def is_abstract(file: File, function: Function) -> bool:
    return not ABSTRACT.isdisjoint(decorator_names(file, function))


def is_overload(file: File, function: Function) -> bool:
    return has_typing_decorator(file, function, "overload")


def is_override(file: File, function: Function) -> bool:
    return has_typing_decorator(file, function, "override")


def is_property(file: File, function: Function) -> bool:
    """A getter; not a setter or a deleter."""
    return any(
        name in PROPERTIES or name in file.option(PROPERTY_DECORATORS)
        for name in decorator_names(file, function)
    )


def is_placeholder(statement: Node) -> bool:
    """`pass`, `...` or a string."""
    if not isinstance(statement, ExpressionStatement):
        return isinstance(statement, Pass)
    value = statement.value
    return isinstance(value, String) or (
        isinstance(value, Constant) and value.text == "..."
    )


def is_unimplemented(file: File, statement: Node) -> bool:
    """`raise NotImplementedError`."""
    exception = statement.exception if isinstance(statement, Raise) else None
    return exception is not None and file.resolve(uncalled(exception)) in (
        "NotImplementedError",
        "NotImplemented",
    )


def has_stub_body(file: File, function: Function) -> bool:
    """Nothing but placeholders and `raise NotImplementedError`."""
    return all(
        is_placeholder(each) or is_unimplemented(file, each) for each in function.body
    )


# Classes.


def class_named(file: File, name: Node) -> Class | None:
    """The class of this file that a name reads."""
    binding = file.binding(name) if isinstance(name, Name) else None
    definition = (
        file.node(binding.node) if binding and binding.kind == bk.CLASS else None
    )
    return definition if isinstance(definition, Class) else None


def lineage(file: File, definition: Class) -> list[Class]:
    """The class, and those of its ancestors that this file defines."""
    classes, seen = [definition], {definition}
    for each in classes:
        for base in each.bases:
            parent = class_named(file, unsubscripted(base))
            if parent and parent not in seen and len(classes) < MOST_ANCESTORS:
                seen.add(parent)
                classes.append(parent)
    return classes


def base_names(file: File, definition: Class) -> set[str]:
    """The dotted names of its ancestors that are imports or builtins."""
    return {
        file.resolve(unsubscripted(base))
        for each in lineage(file, definition)
        for base in each.bases
    } - {""}


def has_typing_base(file: File, definition: Class, member: str) -> bool:
    """Is a member of `typing`, such as TypedDict, among its ancestors?"""
    return any(
        typing_member(file, unsubscripted(base)) == member
        for each in lineage(file, definition)
        for base in each.bases
    )


def is_protocol(file: File, definition: Class) -> bool:
    """A protocol lists `Protocol` itself: its other heirs are plain classes."""
    return any(
        typing_member(file, unsubscripted(base)) == "Protocol"
        for base in definition.bases
    )


def is_enum(file: File, definition: Class) -> bool:
    return not ENUMS.isdisjoint(base_names(file, definition))


def is_metaclass(file: File, definition: Class) -> bool:
    return not METACLASSES.isdisjoint(base_names(file, definition))


def is_dataclass(file: File, definition: Class) -> bool:
    return "dataclasses.dataclass" in decorator_names(file, definition)
