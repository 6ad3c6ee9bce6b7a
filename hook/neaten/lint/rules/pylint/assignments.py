"""Assignments that do nothing, or that take a name which means something else."""

from collections.abc import Iterator

from neaten.lint.file import File
from neaten.lint.questions.definitions import (
    CLASS_METHOD,
    METHOD,
    NEW_METHOD,
    function_kind,
)
from neaten.lint.questions.flow import blocks_of
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.types import typing_member
from neaten.lint.questions.values import is_same
from neaten.lint.registry import rule
from neaten.lint.sieves.names import rebinding
from neaten.lint.sieves.shapes import with_repeats
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    AugmentedAssignment,
    Call,
    Collection,
    ExpressionStatement,
    For,
    Function,
    Name,
    Named,
    Node,
    Starred,
    Tuple,
    With,
)

RECEIVERS = {METHOD: "self", CLASS_METHOD: "cls", NEW_METHOD: "cls"}


def assigned_value(target: Node) -> Node | None:
    """What a statement assigns, or adds, to this whole target."""
    statement = target.parent
    if isinstance(statement, Assignment | AnnotatedAssignment | AugmentedAssignment):
        return statement.value
    return None


def _unpacked(targets: list[Node]) -> Iterator[Node]:
    """`a`, `b.c` and `d` for `a, (b.c, *d)`."""
    for target in targets:
        if isinstance(target, Collection | Starred):
            yield from _unpacked(target.children)
        else:
            yield target


def _placed_names(
    node: Node, place: tuple[int, ...] = ()
) -> Iterator[tuple[object, Name]]:
    """Each name in nested tuples, after a key for its spelling and its place there."""
    if isinstance(node, Name):
        yield (node.name, place), node
    elif isinstance(node, Tuple):
        elements = node.elements
        for index, element in enumerate(elements):
            yield from _placed_names(element, (*place, index, len(elements)))


@remembered
def _repetitive_assignments(file: File) -> list[Assignment]:
    return with_repeats(file, Assignment)


@rule("self-assigning-variable", "PLW0127")
def self_assignment(file: File) -> None:
    """To assign a name to itself changes nothing. Another name was probably meant.

    Flagged:
        def __init__(self, size):
            size = size
    Fine:
        class Settings:
            timeout = timeout
    """
    rows = [each.children for each in _repetitive_assignments(file)]
    rows += [
        [each.target, each.value]
        for each in with_repeats(file, AnnotatedAssignment)
        if each.value
    ]
    for row in rows:
        earlier: dict[object, Name] = {}
        for side in row if file.scope(row[0]).kind != scopes.CLASS else ():
            for key, name in _placed_names(side):
                if key in earlier:
                    file.report(earlier[key], f"{name.name} is assigned to itself")
                earlier[key] = name


@rule("redeclared-assigned-name", "PLW0128")
def assigned_twice(file: File) -> None:
    """Of two values that one statement gives to a name, the first is lost.

    Flagged:
        width, width = size
    Fine:
        _, _, depth = size
    """
    for statement in _repetitive_assignments(file):
        seen = set()
        for target in _unpacked(statement.targets):
            if isinstance(target, Name):
                if target.name in seen and not file.is_dummy(target.name):
                    file.report(target, f"this statement assigns {target.name} twice")
                seen.add(target.name)


@rule("named-expr-without-context", "PLW0131", on=Named)
def lone_walrus(file: File, node: Named) -> None:
    """`:=` is for assigning inside an expression. A statement uses `=`.

    Flagged:
        (size := len(rows))
    Fine:
        print(size := len(rows))
    """
    if isinstance(node.parent, ExpressionStatement):
        file.report(node, "nothing uses this value: assign with '='")


@rule("self-or-cls-assignment", "PLW0642")
def receiver_assigned(file: File) -> None:
    """Assigning to `self` or `cls` does not replace the object. It only makes the name
    mislead in the rest of the method.

    Flagged:
        class Page:
            def reset(self):
                self = Page()
    Fine:
        class Page:
            def __new__(cls):
                self = super().__new__(cls)
    """
    for binding in rebinding(file, bk.PARAMETER, bk.ASSIGNMENT):
        if binding.name not in ("self", "cls"):
            continue
        target = file.node(binding.node)
        method = file.node(file.scope(target).node)
        if (
            isinstance(method, Function)
            and RECEIVERS.get(function_kind(file, method)) == binding.name
            and [each.name for each in method.positional[:1]] == [binding.name]
            and not isinstance(target.parent, AugmentedAssignment)
        ):
            file.report(target, f"this rebinds {binding.name}: use another name")


@rule("redefined-parameter-from-local", "PLR1704")
def parameter_overwritten(file: File) -> None:
    """The target of a `for`, a `with` or an `except` outlives its block, so the code
    below no longer sees the argument.

    Flagged:
        def copy(path, others):
            for path in others: check(path)
    Fine:
        def copy(path, others):
            sizes = [size(path) for path in others]
    """
    kinds = bk.LOOP_TARGET | bk.WITH_TARGET | bk.EXCEPTION
    for binding, _ in file.model.shadowing(bk.PARAMETER, by=kinds):
        scope = file.model.scopes[binding.scope]
        if scope.kind == scopes.FUNCTION and not file.is_dummy(binding.name):
            file.report(
                file.name_span(binding), f"this hides the parameter {binding.name}"
            )


@rule("redefined-for-or-with-target", "PLW2901", on=(For, With))
def target_overwritten(file: File, statement: For | With) -> None:
    """After this the name means something other than its `for` or `with` says, and an
    inner loop does not give the old value back. Use a new name.

    Flagged:
        for line in lines:
            line = line.strip()
    Fine:
        for line in lines:
            text = line.strip()
    """
    targets = list(_unpacked(_targets_of(file, statement)))
    word = "for" if isinstance(statement, For) else "with"
    waiting = statement.body if targets else []
    for inner in waiting:
        for block in blocks_of(inner):
            waiting += block
        for target in _unpacked(_targets_of(file, inner)):
            if any(is_same(target, each) for each in targets) and not file.is_dummy(
                target.text
            ):
                file.report(
                    target, f"this overwrites {target.text}, which the '{word}' bound"
                )


def _targets_of(file: File, statement: Node) -> list[Node]:
    if isinstance(statement, For | AugmentedAssignment):
        return [statement.target]
    if isinstance(statement, With):
        return [target for _, target in statement.items if target]
    if not isinstance(statement, Assignment | AnnotatedAssignment) or not (
        value := statement.value
    ):
        return []
    targets = (
        statement.targets if isinstance(statement, Assignment) else [statement.target]
    )
    is_cast = isinstance(value, Call) and typing_member(file, value.function) == "cast"
    return [] if is_cast and is_same(value.children[-1], targets[0]) else targets
