"""Classes: their bases, their slots and their kinds of method."""

from collections.abc import Iterator

from neaten.lint.editing import delete_items, insert
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.definitions import (
    FUNCTION,
    NEW_METHOD,
    PROPERTIES,
    PROPERTY_DECORATORS,
    STATIC_DECORATORS,
    STATIC_METHOD,
    class_of,
    function_kind,
    is_property,
)
from neaten.lint.questions.inference import only_binding, type_of_expression
from neaten.lint.registry import Option, rule
from neaten.lint.rules.pylint.assignments import assigned_value
from neaten.lint.sieves.names import decorators_named
from neaten.lint.sieves.shapes import with_repeats
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    Attribute,
    AugmentedAssignment,
    Class,
    Collection,
    Dict,
    Function,
    Name,
    Node,
    Span,
    String,
)


def _decorated(
    file: File, name: Node | None, option: Option[tuple[str, ...]]
) -> list[Function]:
    """The function that a name decorates; with none, those of an option's names."""
    if name:
        owners = {name.parent}
    elif names := file.option(option):
        owners = {each.parent for each in decorators_named(file, frozenset(names))}
    else:
        return []
    return [each for each in owners if isinstance(each, Function)]


@rule("single-string-slots", "PLC0205", binds="__slots__")
def single_string_slots(file: File, target: Node) -> None:
    """Python takes a lone string as one slot, but code that loops over `__slots__` gets
    its letters. Write a tuple.

    Flagged:
        class Box:
            __slots__ = "value"
    Fine:
        class Box:
            __slots__ = ("value",)
    """
    value = assigned_value(target)
    if value and type_of_expression(file, value) == "str" and class_of(file, target):
        file.report(target.parent or target, "make __slots__ a tuple, not a string")


@rule("non-slot-assignment", "PLE0237", binds="__slots__")
def non_slot_assignment(file: File, target: Node) -> None:
    """An instance of a class with `__slots__` has room for those attributes only. To
    set another is an AttributeError. Only the `__init__` of a class with no base is
    judged.

    Flagged:
        class Point:
            __slots__ = ("x",)
            def __init__(self, x, y):
                self.y = y
    Fine:
        class Point(Shape):
            __slots__ = ("x",)
            def __init__(self, x, y):
                self.y = y
    """
    owner, value = class_of(file, target), assigned_value(target)
    if (
        not owner
        or not isinstance(value, Collection | Dict)
        or not only_binding(file, target)
    ):
        return
    items = (
        [key for key, _ in value.entries] if isinstance(value, Dict) else value.elements
    )
    slots = [each.value for each in items if isinstance(each, String)]
    is_known = slots and len(slots) == len(items) and "__dict__" not in slots
    if not is_known or any(file.resolve(base) != "object" for base in owner.bases):
        return
    methods = {each.name: each for each in owner.body if isinstance(each, Function)}
    if "__init__" in methods and "__setattr__" not in methods:
        allowed = {*slots, *(name for name in methods if methods[name].decorators)}
        for attribute in _own_attributes_set(methods["__init__"]):
            if attribute.name not in allowed:
                file.report(attribute, f"{attribute.name} is not in __slots__")


def _own_attributes_set(method: Function) -> Iterator[Attribute]:
    for statement in method.body:
        if isinstance(
            statement, Assignment | AnnotatedAssignment | AugmentedAssignment
        ):
            targets = (
                statement.targets
                if isinstance(statement, Assignment)
                else [statement.target]
            )
            for target in targets if statement.value else ():
                if isinstance(target, Attribute) and target.value.text == "self":
                    yield target


@rule("duplicate-bases", "PLE0241", fix=SAFE)
def duplicate_bases(file: File) -> None:
    """A class that lists a base twice is a TypeError.

    Flagged:
        class Admin(User, Audited, User): pass
    Fixed:
        class Admin(User, Audited): pass
    Fine:
        class Admin(User, legacy.User): pass
    """
    for definition in with_repeats(file, Class):
        seen, bases = set(), definition.bases
        for base in bases:
            if isinstance(base, Name) and base.name in seen:
                fix = delete_items(file, [*bases, *definition.keywords], [base])
                file.report(base, f"{base.name} is a base already", fix)
            seen.add(base.text)


@rule("property-with-parameters", "PLR0206", names=tuple(PROPERTIES), once=True)
def property_with_parameters(file: File, decorator: Node | None = None) -> None:
    """A property is read, not called, so nothing can pass it arguments. Make it a
    method.

    Flagged:
        class Order:
            @property
            def total(self, tax): return self.net + tax
    Fine:
        class Order:
            @total.setter
            def total(self, value): self.net = value
    Flagged [pydocstyle.property-decorators=["django.utils.functional.classproperty"]]:
        from django.utils.functional import classproperty
        class Order:
            @classproperty
            def table(cls, schema): return schema + ".orders"
    """
    for method in _decorated(file, decorator, PROPERTY_DECORATORS):
        if len(method.parameters) > 1 and is_property(file, method):
            file.report(method.name_span, "a property takes only self")


@rule(
    "bad-staticmethod-parameter",
    "PLW0211",
    names=("staticmethod", "abc.abstractstaticmethod"),
    binds="__new__",
    once=True,
)
def static_method_with_receiver(file: File, node: Node | None = None) -> None:
    """A static method gets no instance and no class, and `__new__` gets no instance. A
    first parameter with such a name holds something else than it says.

    Flagged:
        class Money:
            @staticmethod
            def parse(cls, text): return cls(text)
    Fine:
        class Money:
            @classmethod
            def parse(cls, text): return cls(text)
    """
    if isinstance(node, Function):
        # If it is marked as static, that decorator brings it here.
        methods = [node] if function_kind(file, node) == NEW_METHOD else []
    else:
        methods = _decorated(file, node, STATIC_DECORATORS)
    for method in methods:
        if positional := method.positional:
            name = positional[0].name
            is_wrong = name == "self" or (name == "cls" and method.name != "__new__")
            if is_wrong and function_kind(file, method) in (STATIC_METHOD, NEW_METHOD):
                file.report(positional[0], f"nothing passes {name} to this method")


@rule("super-without-brackets", "PLW0245", match="super.$NAME", fix=SAFE)
def super_not_called(file: File, attribute: Attribute) -> None:
    """`super` is a class. Only calling it gives the proxy for the base's methods.

    Flagged:
        class Page(View):
            def close(self): super.close()
    Fixed:
        class Page(View):
            def close(self): super().close()
    Fine:
        class Page(View):
            def close(self): super(Page, self).close()
    """
    name, method = attribute.value, file.node(file.scope(attribute).node)
    if isinstance(method, Function) and class_of(file, method):
        file.report(name, "call it: super()", insert(name.end, "()"))


def _check_dispatch(
    file: File, decorator: Node, is_for_methods: bool, other: str
) -> None:
    function = decorator.parent
    if isinstance(function, Function) and decorator in function.decorators:
        if (function_kind(file, function) != FUNCTION) != is_for_methods:
            binding = file.binding(decorator)
            is_member = binding is not None and binding.kind == bk.FROM_IMPORT
            fix = rewrite(file, decorator, f"functools.{other}", from_imports=is_member)
            at_sign = file.source.rindex(b"@", 0, decorator.start)
            file.report(Span(at_sign, decorator.end), f"this needs {other}", fix)


@rule("singledispatch-method", "PLE1519", names="functools.singledispatch", fix=UNSAFE)
def singledispatch_on_method(file: File, decorator: Node) -> None:
    """`singledispatch` goes by the first argument, which in a method is always `self`.

    Flagged:
        import functools
        class Writer:
            @functools.singledispatch
            def write(self, value): pass
    Fixed:
        import functools
        class Writer:
            @functools.singledispatchmethod
            def write(self, value): pass
    Fine:
        import functools
        @functools.singledispatch
        def write(value): pass
    """
    _check_dispatch(file, decorator, False, "singledispatchmethod")


@rule(
    "singledispatchmethod-function",
    "PLE1520",
    names="functools.singledispatchmethod",
    fix=UNSAFE,
)
def singledispatchmethod_on_function(file: File, decorator: Node) -> None:
    """`singledispatchmethod` makes a descriptor, which outside a class cannot be
    called.

    Flagged:
        import functools
        @functools.singledispatchmethod
        def write(value): pass
    Fixed:
        import functools
        @functools.singledispatch
        def write(value): pass
    Fine:
        import functools
        class Writer:
            @functools.singledispatchmethod
            def write(self, value): pass
    """
    _check_dispatch(file, decorator, True, "singledispatch")
