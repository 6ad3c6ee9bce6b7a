"""What annotations say."""

from neaten.lint.file import File
from neaten.lint.questions.values import is_none
from neaten.lint.registry import Option
from neaten.semantic.typing_forms import TYPING_MODULES
from neaten.syntax.view import (
    Binary,
    Call,
    Comprehension,
    Dict,
    Generator,
    List,
    Node,
    Set,
    Subscript,
    Tuple,
)

HAS_TYPING_EXTENSIONS = Option("typing-extensions", True)
MUTABLE_MAKERS = frozenset("""
    dict list set collections.ChainMap collections.Counter collections.OrderedDict
    collections.UserDict collections.UserList collections.defaultdict collections.deque
    weakref.WeakKeyDictionary weakref.WeakSet weakref.WeakValueDictionary
    """.split())
CHANGING_METHODS = frozenset("""
    add append appendleft clear difference_update discard extend insert
    intersection_update pop popitem popleft remove reverse setdefault sort
    symmetric_difference_update update
    """.split())
IMMUTABLE_BUILTINS = frozenset(
    "bool bytes complex float frozenset int object range str tuple".split()
)
IMMUTABLE_TYPES = frozenset("""
    AbstractSet ByteString Callable Collection Container FrozenSet Iterable
    Literal LiteralString Mapping Never NoReturn Reversible Sequence Sized Tuple
    """.split())


def typing(*members: str) -> tuple[str, ...]:
    """Each dotted name of these members of `typing`, for a rule's triggers."""
    modules = ("typing", "typing_extensions")
    return tuple(f"{module}.{member}" for module in modules for member in members)


def typing_member(file: File, node: Node | None) -> str:
    """`Optional` for `typing.Optional`, from any module that offers it; else ``."""
    module, _, member = file.resolve(node).rpartition(".")
    is_typing = module in TYPING_MODULES or module in file.options.typing_modules
    return member if is_typing else ""


def abstract_type(file: File, node: Node) -> str:
    """`Iterator`, be it from `collections.abc` or from `typing`; else ``."""
    module, _, member = file.resolve(node).rpartition(".")
    return member if module == "collections.abc" else typing_member(file, node)


def type_arguments(generic: Subscript) -> list[Node]:
    return generic.key.elements if isinstance(generic.key, Tuple) else [generic.key]


def is_mutable(file: File, node: Node) -> bool:
    if isinstance(node, Call):
        function = node.function
        return (
            file.resolve(
                function.value if isinstance(function, Subscript) else function
            )
            in MUTABLE_MAKERS
        )
    return isinstance(node, List | Set | Dict | Comprehension) and not isinstance(
        node, Generator
    )


def is_immutable_type(file: File, annotation: Node, also: tuple[str, ...] = ()) -> bool:
    """Is it a type, such as Sequence, that has no methods to change a value with?"""
    if isinstance(annotation, Binary) and annotation.operator == "|":
        return all(is_immutable_type(file, side, also) for side in annotation.children)
    name = annotation.value if isinstance(annotation, Subscript) else annotation
    dotted, member = file.resolve(name), typing_member(file, name)
    if isinstance(annotation, Subscript) and member in (
        "Optional",
        "Union",
        "Annotated",
    ):
        inner = type_arguments(annotation)[: 1 if member == "Annotated" else None]
        return all(is_immutable_type(file, each, also) for each in inner)
    if dotted == "collections.abc.Callable":
        return dotted in also  # Ruff trusts only `typing`'s, and `noqa` comments follow
    if dotted.startswith("collections.abc."):
        member = dotted.rpartition(".")[2].replace(
            "Set", "AbstractSet", dotted.endswith(".Set")
        )
    return (
        is_none(annotation)
        or dotted in IMMUTABLE_BUILTINS
        or dotted in also
        or member in IMMUTABLE_TYPES
    )
