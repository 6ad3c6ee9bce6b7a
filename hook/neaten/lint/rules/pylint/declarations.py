"""`global` and `nonlocal`."""

from collections.abc import Iterator

from neaten.lint.file import File
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import rule
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.semantic.scopes import Binding, Scope
from neaten.syntax import node_kinds as nk
from neaten.syntax.view import (
    As,
    Collection,
    Declaration,
    For,
    Name,
    Named,
    Node,
    Span,
    Starred,
)


@remembered
def _declared(file: File, keyword: str) -> dict[Scope, dict[str, Span]]:
    """Where each scope last declares each name."""
    found: dict[Scope, dict[str, Span]] = {}
    for statement in file.nodes_of_kind(nk.DECLARATION):
        if isinstance(statement, Declaration) and statement.keyword == keyword:
            found.setdefault(file.scope(statement), {}).update(statement.names)
    return found


def _last_declared(
    file: File, statement: Declaration, keyword: str
) -> Iterator[tuple[Scope, str, Span]]:
    """Its names, less those that its scope declares again further down."""
    scope = file.scope(statement)
    for name, place in statement.names if statement.keyword == keyword else ():
        if _declared(file, keyword)[scope][name].start == place.start:
            yield scope, name, place


@remembered
def _uses(file: File, scope: Scope) -> dict[str, list[Name]]:
    uses: dict[str, list[Name]] = {}
    for name in file.node(scope.node).find(Name, is_local=True):
        uses.setdefault(name.name, []).append(name)
    return uses


def _changes(file: File, scope: Scope, name: str) -> set[Node]:
    """What binds or deletes the name in this scope."""
    changes: set[Node] = set()
    binding: Binding | None = scope.bindings[name]
    has_unseen_reads = True  # a binding takes over the reads of those before it
    while binding:
        if has_unseen_reads or binding.kind == bk.DELETION:
            reads = file.reads(binding)
            changes.update(
                each for each in reads if isinstance(each, Name) and each.is_deleted
            )
        if not binding.kind & (bk.GLOBAL | bk.NONLOCAL | bk.DELETION):
            changes.add(file.node(binding.node))
        binding, has_unseen_reads = binding.previous, False
    return changes


@rule("nonlocal-and-global", "PLE0115", on=Declaration)
def nonlocal_and_global(file: File, statement: Declaration) -> None:
    """A name belongs to the module or to an outer function. Python refuses both.

    Flagged:
        def count():
            global total
            nonlocal total
    Fine:
        def count():
            global total
            nonlocal step
    """
    for scope, name, place in _last_declared(file, statement, "global"):
        if name in _declared(file, "nonlocal").get(scope, ()):
            file.report(place, f"{name} cannot be both global and nonlocal")


@rule("nonlocal-without-binding", "PLE0117", on=Declaration)
def nonlocal_without_binding(file: File, statement: Declaration) -> None:
    """Python cannot compile a `nonlocal` for a name that no outer function has.

    Flagged:
        total = 0
        def count():
            nonlocal total
    Fine:
        def counter():
            def count():
                nonlocal total
            total = 0
    """
    for scope, name, place in _last_declared(file, statement, "nonlocal"):
        if scope.kind != scopes.MODULE and not _is_bound_around(scope, name):
            file.report(place, f"no outer function binds {name}")


def _is_bound_around(scope: Scope, name: str) -> bool:
    while scope.parent and scope.parent.kind != scopes.MODULE:
        scope = scope.parent
        if name in (["__class__"] if scope.kind == scopes.CLASS else scope.bindings):
            return True
    return False


@rule("load-before-global-declaration", "PLE0118", on=Declaration)
def use_before_global(file: File, statement: Declaration) -> None:
    """Python cannot compile a scope that uses a name above its `global`.

    Flagged:
        def reset():
            print(total)
            global total
    Fine:
        def reset():
            global total
            print(total)
    """
    for scope, name, place in _last_declared(file, statement, "global"):
        for use in _uses(file, scope).get(name, ()):
            if use.start < place.start and file.scope(use) is scope:
                file.report(use, f"{name} is used above its 'global'")


@rule("global-variable-not-assigned", "PLW0602", on=Declaration)
def global_not_assigned(file: File, statement: Declaration) -> None:
    """Only rebinding a name needs `global`. Reading it, or changing its value, does
    not.

    Flagged:
        def remember(key):
            global seen
            seen.add(key)
    Fine:
        def forget():
            global seen
            seen = set()
    """
    for scope, name, place in _last_declared(file, statement, "global"):
        if scope.kind != scopes.MODULE and not _changes(file, scope, name):
            file.report(place, f"nothing here rebinds {name}, so it needs no 'global'")


@rule("global-statement", "PLW0603", on=Declaration)
def global_statement(file: File, statement: Declaration) -> None:
    """A function that rebinds a global affects code that never calls it, and tests that
    run after it. Return the value, or keep it in an object.

    Flagged:
        def connect():
            global pool
            pool = Pool()
    Fine:
        def connect():
            return Pool()
    """
    for scope, name, place in _last_declared(file, statement, "global"):
        for change in (
            _changes(file, scope, name) if scope.kind != scopes.MODULE else ()
        ):
            # As in Ruff, only a plain statement counts.
            is_part = isinstance(change.parent, As | Collection | For | Named | Starred)
            if not isinstance(change, Name) or not is_part or change.is_deleted:
                file.report(
                    place, f"line {file.line_of(change)} rebinds the global {name}"
                )


@rule("global-at-module-level", "PLW0604", on=Declaration)
def global_at_module_level(file: File, statement: Declaration) -> None:
    """A module's names are global already. Here `global` does nothing, not even for the
    functions below.

    Flagged:
        global pool
    Fine:
        def connect():
            global pool
    """
    if statement.keyword == "global" and file.scope(statement).kind == scopes.MODULE:
        file.report(statement, "'global' does nothing outside a function")
