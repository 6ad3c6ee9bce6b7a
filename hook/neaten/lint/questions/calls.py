"""What a call is passed and gives, and whether an option lists what it calls."""

from neaten.lint.file import File
from neaten.lint.questions.definitions import class_named, unsubscripted
from neaten.lint.questions.inference import only_binding, truth_of, value_of
from neaten.lint.questions.types import is_immutable_type, typing_member
from neaten.lint.registry import Option
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import Call, Class, Name, Node

IMMUTABLE_CALLS = Option[tuple[str, ...]]("flake8-bugbear.extend-immutable-calls", ())
IMMUTABLE_MAKERS = frozenset("""
    bool bytes complex float frozendict frozenset int range slice str tuple
    datetime.date datetime.datetime datetime.time datetime.timedelta datetime.timezone
    datetime.tzinfo decimal.Decimal fractions.Fraction
    operator.attrgetter operator.itemgetter operator.methodcaller
    pathlib.Path pathlib.PosixPath pathlib.PurePath pathlib.PurePosixPath
    pathlib.PureWindowsPath pathlib.WindowsPath re.compile types.MappingProxyType
    """.split())


def is_listed(file: File, node: Node, names: tuple[str, ...]) -> bool:
    """Is it one of an option's dotted names?

    Of what this file defines or imports relatively, we know only how its name ends.
    """
    if not names:
        return False
    dotted = file.resolve(node)
    binding = file.binding(node) if isinstance(node, Name) else None
    if binding and binding.kind & bk.DEFINITION:
        dotted = f".{binding.name}"
    if not dotted.startswith("."):
        return dotted in names
    return any(f".{name}".endswith("." + dotted.lstrip(".")) for name in names)


def gives_immutable(file: File, call: Call) -> bool:
    """Is its value one that can be shared, since nothing can change it?"""
    function, also = unsubscripted(call.function), file.option(IMMUTABLE_CALLS)
    if file.resolve(function) in IMMUTABLE_MAKERS or is_listed(file, function, also):
        return True
    if definition := class_named(file, function):
        return _is_frozen(file, definition)
    binding = only_binding(file, function)
    maker = value_of(file, binding) if binding else None
    if not isinstance(maker, Call) or typing_member(file, maker.function) != "NewType":
        return False
    original = maker.argument("tp", 1)
    return original is not None and is_immutable_type(file, original, also)


def _is_frozen(file: File, definition: Class) -> bool:
    for decorator in definition.decorators:
        if isinstance(decorator, Call):
            name, frozen = file.resolve(decorator.function), decorator.argument(
                "frozen"
            )
            if name == "dataclasses.dataclass" and frozen and truth_of(file, frozen):
                return True
    return False


def named_arguments(call: Call, parameters: list[str]) -> dict[str, Node] | None:
    """Each argument by its parameter. None if the call unpacks, or passes any other."""
    given = {
        name: value
        for position, name in enumerate(parameters)
        if (value := call.argument(name, position))
    }
    is_complete = len(given) == len(call.children) - 1 and not call.unpacks
    return given if is_complete else None
