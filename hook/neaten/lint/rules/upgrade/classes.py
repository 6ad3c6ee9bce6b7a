"""Classes that are written as older Pythons needed them."""

from collections.abc import Sequence
from keyword import iskeyword

from neaten.lint.editing import (
    at_level,
    delete,
    delete_base,
    delete_statement,
    parentheses_of,
    replace,
)
from neaten.lint.file import File
from neaten.lint.importing import name_for
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.definitions import class_of, decorator_names
from neaten.lint.questions.types import typing
from neaten.lint.registry import rule, since
from neaten.lint.sieves.statements import classes_with_empty_parentheses
from neaten.semantic import scopes
from neaten.syntax.view import (
    Assignment,
    Attribute,
    Call,
    Callable,
    Class,
    Dict,
    Keyword,
    List,
    Name,
    Node,
    Span,
    Starred,
    String,
    Subscript,
    Tuple,
)

# These give back the class that they were given, or one that `super()` works in.
PLAIN_DECORATORS = frozenset(
    ["dataclasses.dataclass", "functools.total_ordering", *typing("final")]
)
Field = tuple[str, Node]  # its name and its type


@rule("useless-metaclass-type", "UP001", match="$TARGET = type", fix=SAFE)
def useless_metaclass_type(file: File, assignment: Assignment, target: Node) -> None:
    """`__metaclass__ = type` made new-style classes in Python 2. Python 3 ignores it.

    Flagged:
        __metaclass__ = type
        class Task: ...
    Fixed:
        class Task: ...
    Fine:
        __metaclass__ = Registry
    """
    if target.text == "__metaclass__":
        fix = delete_statement(file, assignment)
        file.report(assignment, "Python 3 ignores '__metaclass__'", fix)


@rule("useless-object-inheritance", "UP004", names="object", fix=SAFE)
def useless_object_inheritance(file: File, base: Node) -> None:
    """Every class inherits from `object`.

    Flagged:
        class Task(object): ...
    Fixed:
        class Task: ...
    Fine:
        class Task(list[object]): ...
    """
    definition = base.parent
    if isinstance(definition, Class) and base in definition.bases:
        fix = delete_base(file, definition, base)
        file.report(base, f"'{definition.name}' need not name 'object'", fix)


@rule("unnecessary-class-parentheses", "UP039", fix=SAFE)
def unnecessary_parentheses_of(file: File) -> None:
    """A class with no bases needs no parentheses.

    Flagged:
        class Task(): ...
    Fixed:
        class Task: ...
    Fine:
        class Task(metaclass=Registry): ...
    """
    for definition in classes_with_empty_parentheses(file):
        if parentheses := parentheses_of(file, definition):
            file.report(parentheses, "these parentheses are empty", delete(parentheses))


@rule("useless-class-metaclass-type", "UP050", names="type", fix=SAFE)
def useless_class_metaclass_type(file: File, name: Node) -> None:
    """`type` is the metaclass of every class that asks for no other.

    Flagged:
        class Task(Base, metaclass=type): ...
    Fixed:
        class Task(Base): ...
    Fine:
        class Registry(type): ...
    """
    keyword = name.parent
    if isinstance(keyword, Keyword) and keyword.name == "metaclass":
        if isinstance(definition := keyword.parent, Class):
            fix = delete_base(file, definition, keyword)
            file.report(keyword, "'type' is the default metaclass", fix)


@rule("redundant-super-arguments", "UP008", calls="super", fix=SAFE)
def redundant_super_arguments(file: File, call: Call) -> None:
    """`super()` knows its class and its instance, and stays right when the class is
    renamed.

    The fix is unsafe under a class decorator, which may have replaced the class.

    Flagged:
        class Task(Base):
            def run(self):
                super(Task, self).run()
    Fixed:
        class Task(Base):
            def run(self):
                super().run()
    Fine:
        class Task(Base):
            def run(self):
                super(Base, self).run()
    """
    arguments, scope = call.arguments, file.scope(call)
    if len(arguments) != 2 or scope.kind not in (scopes.FUNCTION, scopes.LAMBDA):
        return
    owner, instance = arguments
    method = file.node(scope.node)
    if call.function.text != "super" and not any(
        name.name in ("super", "__class__") for name in method.find(Name)
    ):
        return  # only those words make Python pass the class to a method
    definition = method.enclosing(Class)
    assert isinstance(method, Callable)
    if not definition or not _names_class(file, owner, definition):
        return
    first = [each.name for each in method.parameters[:1]]
    if first != [instance.text] or method.positional_only:
        return
    for decorator in definition.decorators:
        if isinstance(decorator, Call) and (slots := decorator.argument("slots")):
            is_dataclass = file.resolve(decorator.function) == "dataclasses.dataclass"
            if is_dataclass and slots.text != "False":
                return  # it makes a new class, in which `super()` fails
    is_plain = PLAIN_DECORATORS.issuperset(decorator_names(file, definition))
    fix = at_level(replace(call.parentheses, "()"), SAFE if is_plain else UNSAFE)
    message = "'super()' needs no arguments here"
    file.report(call.parentheses, message, None if call.keywords else fix)


def _names_class(file: File, name: Node, definition: Class) -> bool:
    """As `Task`, `Outer.Task` or `__class__` may."""
    if name.text == "__class__":
        return "__class__" not in file.scope(name).bindings
    while isinstance(name, Attribute):
        outer = class_of(file, definition)
        if name.name != definition.name or not outer:
            return False
        name, definition = name.value, outer
    binding = file.binding(name) if isinstance(name, Name) else None
    if binding is None or definition.enclosing(Class):
        return False
    return (binding.name, binding.scope) == (
        definition.name,
        file.scope(definition).number,
    )


@rule("manual-str-enum", "UP042", names="enum.Enum", fix=UNSAFE, only=since(11))
def manual_str_enum(file: File, enum: Node) -> None:
    """Since Python 3.11, `enum.StrEnum` is the enum whose members are strings.

    After the fix, `str()` and f-strings give a member's value, not its name.

    Flagged:
        import enum
        class Mood(str, enum.Enum): ...
    Fixed:
        import enum
        class Mood(enum.StrEnum): ...
    Fine:
        import enum
        class Level(int, enum.Enum): ...
    """
    definition = enum.parent
    if not isinstance(definition, Class):
        return
    bases = definition.bases
    if enum in bases and "str" in map(file.resolve, bases):
        fix = None
        found = name_for(file, enum, "enum.StrEnum", isinstance(enum, Name))
        if found and len(bases) == 2:
            both = Span(bases[0].outer.start, bases[1].outer.end)
            fix = found[1] + replace(both, found[0])
        file.report(definition.name_span, "inherit from 'enum.StrEnum'", fix)


@rule("functional-typed-dict", "UP013", calls=typing("TypedDict"), fix=SAFE)
def functional_typed_dict(file: File, call: Call) -> None:
    """A class is easier to read, and can have a docstring.

    The fix is unsafe where it renames the type, or where postponed annotations would
    hide `Required` and `NotRequired` from it.

    Flagged:
        from typing import TypedDict
        Book = TypedDict("Book", {"title": str, "year": int}, total=False)
    Fixed:
        from typing import TypedDict
        class Book(TypedDict, total=False):
            title: str
            year: int
    Fine:
        from typing import TypedDict
        Headers = TypedDict("Headers", {"content-type": str})
    """
    given, keywords = call.arguments[1:], call.keywords
    if not given:
        _report_as_class(file, call, _keyword_fields(keywords), [])
    elif isinstance(given[0], Dict):
        _report_as_class(file, call, _named_fields(given[0].entries), keywords)
    elif isinstance(given[0], Call) and file.resolve(given[0].function) == "dict":
        if not given[0].arguments:
            _report_as_class(file, call, _keyword_fields(given[0].keywords), keywords)


@rule("functional-named-tuple", "UP014", calls=typing("NamedTuple"), fix=SAFE)
def functional_named_tuple(file: File, call: Call) -> None:
    """A class is easier to read, and can have defaults and methods.

    The fix is unsafe where it renames the type.

    Flagged:
        from typing import NamedTuple
        Size = NamedTuple("Size", [("width", int), ("height", int)])
    Fixed:
        from typing import NamedTuple
        class Size(NamedTuple):
            width: int
            height: int
    Fine:
        from typing import NamedTuple
        Row = NamedTuple("Row", columns)
    """
    given, keywords = call.arguments[1:], call.keywords
    if not given:
        _report_as_class(file, call, _keyword_fields(keywords), [])
    elif isinstance(given[0], List) and not keywords:
        pairs = given[0].elements
        if all(isinstance(each, Tuple) and len(each.elements) == 2 for each in pairs):
            entries = [(each.first_part(), each.last_part()) for each in pairs]
            _report_as_class(file, call, _named_fields(entries), [])


def _keyword_fields(keywords: list[Keyword]) -> list[Field]:
    return [(keyword.name or "", keyword.value) for keyword in keywords]


def _named_fields(entries: Sequence[tuple[Node | None, Node]]) -> list[Field]:
    return [
        (key.value if isinstance(key, String) else "", value) for key, value in entries
    ]


def _report_as_class(
    file: File, call: Call, fields: list[Field], options: list[Keyword]
) -> None:
    assignment, arguments = call.parent, call.arguments
    if not isinstance(assignment, Assignment) or not 0 < len(arguments) <= 2:
        return
    target, *others = assignment.targets
    if others or not isinstance(target, Name):
        return
    if any(isinstance(value, Starred) for _, value in fields):
        return
    for name, _ in fields:
        if not name.isidentifier() or iskeyword(name) or name.startswith("__"):
            return  # a class cannot have it, or would mangle it
    header = ", ".join(each.text for each in [call.function, *options])
    body = [f"    {name}: {_on_its_own(value)}" for name, value in fields]
    text = "\n".join([f"class {target.name}({header}):", *(body or ["    pass"])])
    is_renamed = (
        not isinstance(arguments[0], String) or arguments[0].value != target.name
    )
    hides_qualifiers = file.model.postpones_annotations and "Required[" in call.text
    fix = rewrite(file, assignment, "$NEW", new=text)
    level = UNSAFE if is_renamed or hides_qualifiers else SAFE
    file.report(assignment, f"declare '{target.name}' as a class", at_level(fix, level))


def _on_its_own(value: Node) -> str:
    """Outside the call, only its own brackets let it span lines."""
    is_loose = "\n" in value.text and not isinstance(value, Subscript)
    return f"({value.text})" if is_loose else value.text
