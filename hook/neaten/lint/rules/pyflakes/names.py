"""Names that are undefined, unused, or defined twice."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import (
    at_level,
    delete,
    delete_statement,
    remove_aliases,
    replace,
)
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.flow import on_same_branch
from neaten.lint.questions.imports import bound_span, full_name, import_of
from neaten.lint.questions.types import typing_member
from neaten.lint.questions.values import has_effects
from neaten.lint.questions.variables import is_unpacked, must_be_read, unread_locals
from neaten.lint.registry import rule
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.semantic.scopes import Binding, Scope
from neaten.syntax.view import (
    AnnotatedAssignment,
    As,
    Assignment,
    Collection,
    ExpressionStatement,
    Function,
    Handler,
    Name,
    Node,
    Span,
    Starred,
    With,
)

REDEFINING = bk.ANY & ~(
    bk.UNBOUND | bk.LOOP_TARGET | bk.FUTURE_IMPORT | bk.GLOBAL | bk.NONLOCAL
)


def _may_come_from_star(file: File, node: Node) -> bool:
    scope: Scope | None = file.scope(node)
    while scope and not scope.has_star_import:
        scope = scope.parent
    return scope is not None


def _missing_exports(file: File) -> list[tuple[str, Node]]:
    bound = file.model.module().bindings
    exports = [
        (name, file.node(node))
        for name, node in file.model.exports
        if name not in bound
    ]
    return [
        (name, node)
        for name, node in exports
        if name not in file.model.builtin_names
        and isinstance(node.parent, Collection)
        and not node.enclosing(ExpressionStatement)
    ]


@rule("undefined-name", "F821")
def undefined_name(file: File) -> None:
    """Nothing defines this name where it is read, so Python raises `NameError`.

    Flagged:
        def total(prices):
            return sum(price)
    Flagged:
        def load() -> "Config": ...
    Fine:
        def first():
            return second()
        def second(): ...
        try:
            unicode
            del leaked
        except NameError:
            pass
    Fine [path="a.pyi"]:
        Content = Message
        class Message: ...
    """
    for name, index in file.model.unresolved:
        node = file.node(index)
        if file.is_in(node, contexts.CATCHES_NAME_ERROR):
            continue
        is_deleted = isinstance(node, Name) and node.is_deleted
        if not is_deleted and (
            _may_come_from_star(file, node)
            or _is_assigned_from_within(file, name, node)
        ):
            continue
        if file.is_stub and not is_deleted and _is_defined_at_top(file, name):
            file.is_silenced(node)  # a stub never runs, so its order is free
        else:
            file.report(node, f"{name} is not defined")


def _is_defined_at_top(file: File, name: str) -> bool:
    binding = file.model.module().bindings.get(name)
    return binding is not None and not binding.kind & bk.UNBOUND


def _is_assigned_from_within(file: File, name: str, node: Node) -> bool:
    """A function that declares it `global` or `nonlocal` may give it its value."""
    if (outer := file.model.module().bindings.get(name)) and outer.is_declared:
        return True
    binding = file.lookup(name, node)
    if binding and binding.previous and binding.is_declared:
        binding = binding.previous
    return (
        binding is not None
        and binding.kind == bk.ANNOTATION
        and any(
            each.is_declared for each in file.model.bindings_named(frozenset([name]))
        )
    )


@rule("possibly-undefined-name-with-star-import", "F405")
def name_from_star(file: File) -> None:
    """This name either comes from an `import *` or is undefined: nobody can tell.

    Flagged:
        from math import *
        print(pi)
    Fine:
        from math import pi
        print(pi)
    """
    reads = [(name, file.node(node)) for name, node in file.model.unresolved]
    reads = [read for read in reads if not _is_assigned_from_within(file, *read)]
    for name, node in reads + _missing_exports(file):
        if _may_come_from_star(file, node) and not (
            isinstance(node, Name) and node.is_deleted
        ):
            file.report(
                node,
                f"{name} is undefined, unless an `import *` brings it",
                noqa_at=node.parent if file.is_in(node, contexts.EXPORT) else None,
            )


@rule("undefined-export", "F822")
def undefined_export(file: File) -> None:
    """`__all__` lists a name that the module lacks, so `import *` from it fails.

    A package may list its modules, so `__init__.py` is let be.

    Flagged:
        __all__ = ["parse"]
    Fine:
        __all__ = ["parse"]
        def parse(): ...
    """
    module = file.model.module()
    path = file.facts.path
    if module.has_star_import or path.endswith("__init__.py"):
        return
    for name, node in _missing_exports(file):
        if path.endswith("__init__.pyi"):
            file.is_silenced(node, node.parent)  # it may be a module of the package
        else:
            message = f"{name} is in __all__, but is not defined"
            file.report(node, message, noqa_at=node.parent)


@rule("undefined-local", "F823")
def undefined_local(file: File) -> None:
    """A function that assigns a name has it as a local, and cannot read the outer one.

    Declare it `global` or `nonlocal`, or give the local another name.

    Flagged:
        count = 0
        def tick():
            count += 1
    Fine:
        count = 0
        def tick():
            global count
            count += 1
    """
    for binding, read in file.model.read_too_early:
        file.report(
            file.node(read), f"the local {binding.name} is read before it has a value"
        )


@rule("forward-annotation-syntax-error", "F722")
def broken_quoted_type(file: File) -> None:
    """A string stands for a type here, but it is no expression.

    Flagged:
        def total(prices: "list[int"): ...
    Fine:
        from typing import Literal
        def open_as(mode: Literal["read only"]): ...
    """
    for node in file.model.bad_annotations:
        file.report(
            file.node(node), "this string stands for a type, but does not parse"
        )


@rule("redefined-while-unused", "F811", fix=SAFE)
def redefined_while_unused(file: File) -> None:
    """A definition or an import is replaced before anything reads it.

    Of two tests with one name, the first never runs. The fix drops a repeated import.

    Flagged:
        def test_sum(): ...
        def test_sum(): ...
    Flagged:
        import os
        import os
    Fixed:
        import os
    Fine:
        try:
            import tomllib
        except ImportError:
            import tomli as tomllib
    """
    model, named = file.model, bk.ANY_IMPORT | bk.DEFINITION
    pairs = model.shadowing(named, by=REDEFINING, unread=True)
    pairs += model.shadowing(bk.ASSIGNMENT | bk.NAMED, by=named, unread=True)
    for binding, earlier in pairs:
        if _redefines(file, binding, earlier) and on_same_branch(
            file.tree, binding.node, earlier.node
        ):
            line = file.line_of(file.name_span(earlier))
            message = (
                f"this replaces the {binding.name} of line {line}, which is unused"
            )
            fix, statement = None, None
            if binding.kind & bk.ANY_IMPORT:
                alias, statement = import_of(file, binding)
                if binding.origin == earlier.origin and binding.scope == earlier.scope:
                    fix = remove_aliases(file, statement, [alias])
            file.report(bound_span(file, binding), message, fix, noqa_at=statement)


def _redefines(file: File, binding: Binding, earlier: Binding) -> bool:
    if binding.scope != earlier.scope:
        if not earlier.kind & bk.ANY_IMPORT:
            return False
        hidden = import_of(file, earlier)[0]
        is_member = (
            binding.kind & bk.ANY_IMPORT
            and file.model.scopes[binding.scope].kind == scopes.CLASS
        )
        if hidden.as_name == hidden.name or is_member:
            return False
    if binding.kind & bk.ANY_IMPORT and earlier.kind & bk.ANY_IMPORT:
        alias, other = import_of(file, binding)[0], import_of(file, earlier)[0]
        if bk.SUBMODULE_IMPORT in (binding.kind, earlier.kind):  # `import a.b, a.c`
            return full_name(alias, binding) == full_name(other, earlier)
    definition = file.node(earlier.node)
    if isinstance(definition, Function):
        if any(
            typing_member(file, each) == "overload" for each in definition.decorators
        ):
            return False
    return not file.is_dummy(binding.name)


@rule("unused-variable", "F841", fix=UNSAFE)
def unused_variable(file: File) -> None:
    """A local is given a value that nothing reads: a leftover, or a mistyped name.

    A name that starts with `_` is meant to go unused.

    Flagged:
        def save(row):
            result = store(row)
            retries = 3
    Fixed:
        def save(row):
            store(row)
    Flagged:
        try: save()
        except OSError as error: pass
    Fixed:
        try: save()
        except OSError: pass
    Fine:
        def save(row):
            key, value = row
            _result = store(key)
    """
    for binding in unread_locals(file):
        name = file.node(binding.node)
        if not is_unpacked(file, name):
            message = f"{binding.name} is assigned, but nothing reads it"
            file.report(file.name_span(binding), message, _without_target(file, name))
    for binding in file.model.bindings_of(bk.EXCEPTION):
        if not binding.is_read and must_be_read(file, binding):
            name = file.node(binding.node)
            message = f"the exception is named {binding.name}, but nothing reads it"
            file.report(name, message, _without_target(file, name))


def _without_target(file: File, name: Node) -> Fix | None:
    parent = name.parent
    if isinstance(parent, Collection | Starred):
        renamed = f"_{name.text}"
        is_free = file.is_dummy(renamed) and not file.lookup(renamed, name)
        return replace(name, renamed) if is_free else None
    if isinstance(parent, Handler) and parent.types:
        return at_level(delete(Span(parent.types.outer.end, name.end)), SAFE)
    if isinstance(parent, As) and isinstance(parent.parent, With):
        return delete(Span(parent.value.outer.end, name.outer.end))
    if not isinstance(parent, Assignment | AnnotatedAssignment) or not parent.value:
        return None
    parts = parent.children if isinstance(parent, Assignment) else [name, parent.value]
    if len(parts) == 2 and not has_effects(file, parent.value):
        return delete_statement(file, parent)
    return delete(Span(name.outer.start, parts[parts.index(name) + 1].outer.start))


@rule("unused-annotation", "F842")
def unused_annotation(file: File) -> None:
    """A local is annotated, but never gets a value and is never read.

    Flagged:
        def load():
            size: int
    Fine:
        def load():
            size: int
            size = 1
    """
    for binding in file.model.unread(bk.ANNOTATION, scopes.FUNCTION):
        if not file.is_dummy(binding.name):
            file.report(
                file.name_span(binding), f"{binding.name} is annotated, but never used"
            )
