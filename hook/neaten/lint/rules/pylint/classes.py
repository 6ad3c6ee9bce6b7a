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
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import rule
from neaten.lint.sieves import decorators_named, with_repeats
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    Attribute,
    AugmentedAssignment,
    Class,
    Collection,
    Dict,
    FString,
    Function,
    Name,
    Node,
    Span,
    String,
)


def _decorated(file: File, *names: str) -> Iterator[Function]:
    """The functions that may have one of these decorators."""
    owners = {each.parent for each in decorators_named(file, frozenset(names))}
    return (each for each in owners if isinstance(each, Function))


@remembered
def _slots(file: File) -> list[tuple[Class, Node, Node]]:
    """Each class that assigns `__slots__`, with the statement and the value."""
    found: list[tuple[Class, Node, Node]] = []
    for binding in file.model.bindings_named(frozenset(["__slots__"])):
        statement = file.node(binding.node).parent
        if isinstance(
            statement, Assignment | AnnotatedAssignment | AugmentedAssignment
        ):
            if statement.value and (owner := class_of(file, statement)):
                found.append((owner, statement, statement.value))
    return found


@rule("single-string-slots", "PLC0205")
def single_string_slots(file: File) -> None:
    """Python takes a lone string as one slot, but code that loops over `__slots__` gets
    its letters. Write a tuple.

    Flagged:
        class Box:
            __slots__ = "value"
    Fine:
        class Box:
            __slots__ = ("value",)
    """
    for _, statement, value in _slots(file):
        if isinstance(value, String | FString):
            file.report(statement, "make __slots__ a tuple, not a string")


@rule("non-slot-assignment", "PLE0237")
def non_slot_assignment(file: File) -> None:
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
    listed: dict[Class, list[Node | None]] = {}
    for owner, _, value in _slots(file):
        items = listed.setdefault(owner, [])
        if isinstance(value, Dict):
            items += [key for key, _ in value.entries]
        else:
            items += value.elements if isinstance(value, Collection) else [None]
    for owner, items in listed.items():
        slots = [each.value for each in items if isinstance(each, String)]
        is_known = slots and len(slots) == len(items) and "__dict__" not in slots
        if not is_known or any(file.resolve(base) != "object" for base in owner.bases):
            continue
        methods = {each.name: each for each in owner.body if isinstance(each, Function)}
        if "__init__" in methods and "__setattr__" not in methods:
            allowed = {*slots, *(name for name in methods if methods[name].decorators)}
            for target in _own_attributes_set(methods["__init__"]):
                if target.name not in allowed:
                    file.report(target, f"{target.name} is not in __slots__")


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


@rule("property-with-parameters", "PLR0206")
def property_with_parameters(file: File) -> None:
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
    """
    for method in _decorated(file, *PROPERTIES, *file.option(PROPERTY_DECORATORS)):
        if len(method.parameters) > 1 and is_property(file, method):
            file.report(method.name_span, "a property takes only self")


@rule("bad-staticmethod-parameter", "PLW0211")
def static_method_with_receiver(file: File) -> None:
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
    methods: set[Node] = {
        *_decorated(
            file,
            "staticmethod",
            "abc.abstractstaticmethod",
            *file.option(STATIC_DECORATORS),
        )
    }
    methods.update(
        file.node(each.node)
        for each in file.model.bindings_named(frozenset(["__new__"]))
    )
    for method in methods:
        if isinstance(method, Function) and (positional := method.positional):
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
