"""Names from the standard library that typed code does better without."""

from neaten.lint.editing import at_level, remove_aliases
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.imports import import_of
from neaten.lint.questions.types import typing
from neaten.lint.registry import in_stubs, rule
from neaten.lint.renaming import import_as
from neaten.lint.sieves.names import aliases_with
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.syntax.view import Alias, Attribute, Call, Node, Parameter, String

BYTE_STRING = ("collections.abc.ByteString", "typing.ByteString")


@rule("collections-named-tuple", "PYI024", names="collections.namedtuple")
def collections_named_tuple(file: File, name: Node) -> None:
    """The fields of a `namedtuple` have no types. Those of a `NamedTuple` do.

    Flagged:
        import collections
        Point = collections.namedtuple("Point", "x y")
    Fine:
        import typing
        class Point(typing.NamedTuple):
            x: int
    """
    file.report(name, "use 'typing.NamedTuple', whose fields have types")


@rule("unaliased-collections-abc-set-import", "PYI025", fix=SAFE)
def unaliased_collections_abc_set_import(file: File) -> None:
    """`Set` reads as the builtin, but this one is any set-like object, with no `add`.

    The fix is unsafe where another module may import the name from this one.

    Flagged:
        from collections.abc import Set
        def count(tags: Set[str]): ...
    Fixed:
        from collections.abc import Set as AbstractSet
        def count(tags: AbstractSet[str]): ...
    Fine:
        from collections.abc import Set as AbstractSet
    """
    for alias in aliases_with(file, b"Set"):
        binding = file.binding(alias)
        if (
            binding
            and binding.origin == "collections.abc.Set"
            and binding.name != "AbstractSet"
        ):
            is_export = file.scope(alias).kind != scopes.FUNCTION and (
                not file.is_stub or alias.text.split() == ["Set", "as", "Set"]
            )
            fix = import_as(file, binding, "AbstractSet")
            fix = at_level(fix, UNSAFE if is_export else SAFE)
            file.report(file.name_span(binding), "import 'Set as AbstractSet'", fix)


@rule("future-annotations-in-stub", "PYI044", fix=SAFE, only=in_stubs)
def future_annotations_in_stub(file: File) -> None:
    """Nothing in a stub is evaluated, so this import has nothing to postpone.

    Flagged [path="a.pyi"]:
        from __future__ import annotations
        size: int
    Fixed:
        size: int
    Fine:
        from __future__ import annotations
    """
    for binding in file.model.bindings_of(bk.FUTURE_IMPORT):
        if binding.word == "annotations":
            alias, statement = import_of(file, binding)
            fix = remove_aliases(file, statement, [alias])
            file.report(statement, "a stub does not need this import", fix)


@rule("parameter-annotated-with-no-return", "PYI050", names=typing("NoReturn"))
def parameter_annotated_with_no_return(file: File, annotation: Node) -> None:
    """A parameter does not return. `Never` is the same type, and reads right there.

    Flagged:
        from typing import NoReturn
        def unreachable(value: NoReturn): ...
    Fine:
        from typing import Never, NoReturn
        def unreachable(value: Never) -> NoReturn: ...
    """
    if isinstance(string := annotation.parent, String):
        annotation = string
    parameter = annotation.parent
    if isinstance(parameter, Parameter) and parameter.annotation == annotation:
        file.report(annotation, "for a parameter, write 'Never'")


@rule("unsupported-method-call-on-all", "PYI056")
def unsupported_method_call_on_all(file: File) -> None:
    """Every type checker follows `__all__ += […]`. Not all follow the list's methods.

    Flagged:
        __all__ = ["load"]
        __all__.append("dump")
    Fine:
        __all__ = ["load"]
        __all__ += ["dump"]
    """
    binding = file.model.module().bindings.get("__all__")
    for name in file.reads(binding) if binding else ():
        method = name.parent
        if isinstance(method, Attribute) and isinstance(method.parent, Call):
            if method.name in ("append", "extend", "remove"):
                message = f"type checkers may miss '{method.name}': build it with '+='"
                file.report(method, message)


@rule("deprecated-byte-string-type", "PYI057", names=BYTE_STRING, binds="ByteString")
def deprecated_byte_string_type(file: File, name: Node) -> None:
    """`ByteString` leaves out `memoryview`, and Python 3.17 removes it.

    Flagged:
        from typing import ByteString
    Flagged:
        import typing
        def send(data: typing.ByteString): ...
    Fine:
        from collections.abc import Buffer
    """
    binding = file.binding(name) if isinstance(name, Alias) else None
    if isinstance(name, Attribute) or (binding and binding.origin in BYTE_STRING):
        file.report(name, "write 'Buffer' or 'bytes | bytearray', not 'ByteString'")
