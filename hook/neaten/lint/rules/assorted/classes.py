"""Fields of classes and dataclasses."""

from collections.abc import Iterator

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete, indentation, insert, starts_line
from neaten.lint.file import File
from neaten.lint.importing import name_for
from neaten.lint.options import UNSAFE
from neaten.lint.patterns.templates import one_line
from neaten.lint.questions.calls import IMMUTABLE_CALLS, gives_immutable
from neaten.lint.questions.definitions import (
    base_names,
    class_named,
    decorator_names,
    is_enum,
    uncalled,
    unsubscripted,
)
from neaten.lint.questions.inference import annotation_of, truth_of, type_of
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.types import (
    HAS_TYPING_EXTENSIONS,
    MUTABLE_MAKERS,
    is_immutable_type,
    is_mutable,
    typing_member,
)
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.lint.sieves.statements import class_fields
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    Call,
    Class,
    Comprehension,
    Dict,
    Function,
    List,
    Name,
    Node,
    Set,
    Span,
)

DATACLASS = "dataclasses.dataclass"
FROZEN_ATTRS = ("attr.frozen", "attrs.frozen")
ATTRS = (*FROZEN_ATTRS, "attr.define", "attr.mutable", "attrs.define", "attrs.mutable")
OLD_ATTRS = ("attr.s", "attr.attrs", "attr.attributes")  # annotations make no fields
RECORDS = (DATACLASS, *ATTRS, *OLD_ATTRS)
FIELD_MAKERS = frozenset("""
    dataclasses.field attr.Factory attr.attr attr.attrib attr.field attr.ib
    attrs.Factory attrs.field
    """.split())
# Each instance of these gets its own copy of a default.
COPYING_BASES = frozenset("""
    msgspec.Struct pydantic.BaseConfig pydantic.BaseModel pydantic.BaseSettings
    pydantic.RootModel pydantic.generics.GenericModel pydantic.v1.BaseConfig
    pydantic.v1.BaseModel pydantic.v1.BaseSettings pydantic.v1.generics.GenericModel
    pydantic_settings.BaseSettings sqlmodel.SQLModel
    """.split())
SPECIAL_ATTRIBUTES = ("__annotations__", "__dict__", "__slots__", "__weakref__")


def _decorated_by(name: Node) -> tuple[Class, Node] | None:
    """The class, and the decorator: the name itself, or a call of it."""
    parent = name.parent
    decorator = parent if isinstance(parent, Call) and parent.function == name else name
    owner = decorator.parent
    is_decorated = isinstance(owner, Class) and decorator in owner.decorators
    return (owner, decorator) if is_decorated and isinstance(owner, Class) else None


def _qualifier(file: File, annotation: Node | None) -> str:
    """Such as `ClassVar`."""
    return typing_member(file, annotation and unsubscripted(annotation))


def _changeable_defaults(file: File, definition: Class) -> Iterator[Node]:
    """Those of the fields whose type has methods to change a value with."""
    also = file.option(IMMUTABLE_CALLS)
    for field in definition.body:
        if isinstance(field, AnnotatedAssignment) and (default := field.value):
            if _qualifier(file, field.annotation) != "ClassVar":
                if not is_immutable_type(file, field.annotation, also):
                    yield default


@rule("mutable-dataclass-field-default", "RUF008", names=RECORDS)
def mutable_dataclass_field_default(file: File, name: Node) -> None:
    """All instances would share this default, so `dataclass` refuses most such.

    Flagged:
        from dataclasses import dataclass
        @dataclass
        class Order:
            items: list[str] = []
    Fine:
        from dataclasses import dataclass, field
        @dataclass
        class Order:
            items: list[str] = field(default_factory=list)
    """
    if found := _decorated_by(name):
        for default in _changeable_defaults(file, found[0]):
            if is_mutable(file, default):
                file.report(default, "make this mutable default with a factory")


@rule("function-call-in-dataclass-field-default", "RUF009", names=RECORDS)
def call_in_dataclass_field_default(file: File, name: Node) -> None:
    """A default is worked out once, when the class is made, and then shared.

    Calls that give something immutable pass; `extend-immutable-calls` lists more.

    Flagged:
        from dataclasses import dataclass
        @dataclass
        class Order:
            key: UUID = uuid4()
    Fine:
        from dataclasses import dataclass, field
        @dataclass
        class Order:
            key: UUID = field(default_factory=uuid4)
    """
    found = _decorated_by(name)
    if not found or not _has_annotated_fields(file, *found):
        return
    for default in _changeable_defaults(file, found[0]):
        if isinstance(default, Call) and not _can_be_shared(file, default):
            called = one_line(file, default.function)
            file.report(default, f"{called} is called once, for all instances")


def _has_annotated_fields(file: File, definition: Class, decorator: Node) -> bool:
    """attrs may take only what is assigned a `field()` for a field."""
    choice = decorator.argument("auto_attribs") if isinstance(decorator, Call) else None
    if choice and not is_none(choice):
        return truth_of(file, choice) is True
    name = file.resolve(uncalled(decorator))
    if name not in ATTRS:
        return name == DATACLASS
    return not any(
        isinstance(each, Assignment) and type_of(file, each.value) in FIELD_MAKERS
        for each in definition.body
    )


def _can_be_shared(file: File, call: Call) -> bool:
    if file.resolve(call.function) in FIELD_MAKERS or gives_immutable(file, call):
        return True
    made = class_named(file, call.function)
    return made is not None and _is_frozen_or_descriptor(file, made)


@remembered
def _is_frozen_or_descriptor(file: File, definition: Class) -> bool:
    return any(
        each in FROZEN_ATTRS for each in decorator_names(file, definition)
    ) or any(
        isinstance(each, Function) and each.name in ("__get__", "__set__", "__delete__")
        for each in definition.body
    )


@rule("mutable-class-default", "RUF012")
def mutable_class_default(file: File) -> None:
    """All instances share what a class's body assigns, so a change by one shows in all.

    Set it in `__init__`, or say with `ClassVar` that it is meant to be shared.

    Flagged:
        class Order:
            items = []
    Fine:
        from typing import ClassVar
        class Order:
            registry: ClassVar[list[str]] = []
    """
    for field in class_fields(file, (List, Set, Dict, Comprehension), MUTABLE_MAKERS):
        assert isinstance(field, Assignment | AnnotatedAssignment)
        definition, value = field.parent, field.value
        if value and isinstance(definition, Class) and is_mutable(file, value):
            if _is_shared(file, definition, field):
                file.report(value, "all instances share this mutable value")


def _is_shared(
    file: File, definition: Class, field: Assignment | AnnotatedAssignment
) -> bool:
    """And not meant to be."""
    targets = field.targets if isinstance(field, Assignment) else [field.target]
    if all(_is_of_the_class(file, target) for target in targets):
        return False
    if isinstance(field, AnnotatedAssignment):
        is_record = any(each in RECORDS for each in decorator_names(file, definition))
        if is_record or is_immutable_type(file, field.annotation):
            return False
    bases = base_names(file, definition)
    if targets[0].text == "_fields_" and any(
        base.startswith("ctypes.") for base in bases
    ):
        return False
    return COPYING_BASES.isdisjoint(bases)


def _is_of_the_class(file: File, target: Node) -> bool:
    """By its name, or by its annotation, here or where it was bound before."""
    binding = file.binding(target) if isinstance(target, Name) else None
    return target.text in SPECIAL_ATTRIBUTES or any(
        _qualifier(file, annotation_of(file, each)) in ("ClassVar", "Final")
        for each in (binding, binding and binding.previous)
        if each
    )


@rule("post-init-default", "RUF033", names=DATACLASS, fix=UNSAFE)
def post_init_default(file: File, name: Node) -> None:
    """`__init__` passes every `InitVar` to `__post_init__`, so give the default there.

    Flagged:
        from dataclasses import InitVar, dataclass
        @dataclass
        class Order:
            def __post_init__(self, rate: float = 0.2): ...
    Fixed:
        from dataclasses import InitVar, dataclass
        @dataclass
        class Order:
            rate: InitVar[float] = 0.2
            def __post_init__(self, rate: float): ...
    Fine:
        class Order:
            def __post_init__(self, rate: float = 0.2): ...
    """
    found = _decorated_by(name)
    for method in found[0].body if found else ():
        if isinstance(method, Function) and method.name == "__post_init__":
            fix = _as_init_vars(file, method)
            for parameter in method.parameters:
                if default := parameter.default:
                    message = f"give this default to the InitVar '{parameter.name}'"
                    file.report(default, message, fix)


def _as_init_vars(file: File, method: Function) -> Fix | None:
    """All at once, since the fields must be in the order of the parameters."""
    found = name_for(file, method, "dataclasses.InitVar", as_member=True)
    if not found or method.type_parameters or not starts_line(file, method):
        return None
    init_var, fix = found
    fields = ""
    for parameter in method.parameters:
        if default := parameter.default:
            if parameter.name in file.scope(method).bindings:
                return None
            annotation = parameter.annotation
            kind = f"{init_var}[{annotation.text}]" if annotation else init_var
            fields += f"{parameter.name}: {kind} = {default.outer_text}\n"
            fields += indentation(file, method)
            before = annotation.outer if annotation else parameter.name_span
            fix += delete(Span(before.end, parameter.end))
    return fix + insert(method.start, fields)


@rule("dataclass-enum", "RUF049", names=DATACLASS)
def dataclass_enum(file: File, name: Node) -> None:
    """`dataclass` compares fields, and an enum has none: all its members become equal.

    Flagged:
        import dataclasses, enum
        @dataclasses.dataclass
        class Colour(enum.Enum): ...
    Fine:
        import enum
        class Colour(enum.Enum): ...
    """
    found = _decorated_by(name)
    if found and is_enum(file, found[0]):
        definition, decorator = found
        start = file.source.rindex(b"@", definition.start, decorator.start)
        file.report(Span(start, decorator.end), "an enum cannot be a dataclass")


@rule("access-annotations-from-class-dict", "RUF063",
      match=('$_.__dict__["__annotations__"]',
             '$_.__dict__.get("__annotations__", $$$)'),
      message="ask `get_annotations` for these")  # fmt: skip
def annotations_from_class_dict(file: File, access: Node) -> bool:
    """Since Python 3.14, annotations are worked out on demand, and not in `__dict__`.

    `inspect` has `get_annotations` since 3.10, and `typing_extensions` before that.

    Flagged:
        hints = cls.__dict__.get("__annotations__", {})
    Fine:
        hints = inspect.get_annotations(cls)
    """
    return file.target_version >= 10 or file.option(HAS_TYPING_EXTENSIONS)
