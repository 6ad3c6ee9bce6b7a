"""PERF: loops that do needless work."""

from neaten.lint.editing import at_level, replace, siblings
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.inference import only_binding, type_of_binding, value_of
from neaten.lint.questions.types import CHANGING_METHODS
from neaten.lint.questions.values import is_same
from neaten.lint.registry import rule
from neaten.semantic import scopes
from neaten.semantic.scopes import Binding
from neaten.syntax.view import (
    Assignment,
    Attribute,
    AugmentedAssignment,
    Break,
    Call,
    Collection,
    Continue,
    Delete,
    ExpressionStatement,
    For,
    If,
    Loop,
    Name,
    Node,
    Subscript,
    Try,
    Tuple,
)


def _loop_over(call: Call) -> For | None:
    loop = call.parent
    return loop if isinstance(loop, For) and loop.iterable == call else None


@rule("unnecessary-list-cast", "PERF101", match="list($ITEMS)", fix=SAFE)
def unnecessary_list_cast(file: File, call: Call, items: Node) -> None:
    """A loop needs no copy of a tuple, a list or a set that it does not change.

    The fix is unsafe where other code could change the list or the set meanwhile.

    Flagged:
        ports = (80, 443)
        for port in list(ports): listen(port)
    Fixed:
        ports = (80, 443)
        for port in ports: listen(port)
    Fine:
        ports = [80, 443]
        for port in list(ports): ports.remove(port)
    """
    if not (loop := _loop_over(call)):
        return
    binding = file.binding(items) if isinstance(items, Name) else None
    display = value_of(file, binding) if binding else items
    if not isinstance(display, Collection):
        return
    level = SAFE
    if binding:
        reads = file.reads(binding)
        if any(loop.start < each.start < loop.end and _changes(each) for each in reads):
            return
        is_local = file.model.scopes[binding.scope].kind == scopes.FUNCTION
        is_private = is_local and all(
            each == items
            or isinstance(each.parent, Attribute | Subscript)
            and file.scope(each) is file.scope(items)
            for each in reads
        )
        if not only_binding(file, items) or not (
            is_private or isinstance(display, Tuple)
        ):
            level = UNSAFE
    fix = at_level(rewrite(file, call, "$ITEMS", items=items), level)
    file.report(call, "this loop needs no copy", fix)


def _changes(name: Node) -> bool:
    """As in `name.pop()`, `name[0] = 1` or `del name[0]`."""
    part = name.parent
    if isinstance(part, Attribute):
        return part.name in CHANGING_METHODS
    if not isinstance(part, Subscript):
        return isinstance(part, AugmentedAssignment) and name == part.target
    statement = part.parent
    if isinstance(statement, Assignment | AugmentedAssignment):
        return part != statement.value
    return isinstance(statement, Delete)


@rule("incorrect-dict-iterator", "PERF102", match="$_.items()", fix=UNSAFE)
def incorrect_dict_iterator(file: File, call: Call) -> None:
    """The loop uses only the keys or only the values, so it need not make pairs.

    The fix is unsafe because the object may be no dict.

    Flagged:
        for _, stock in shelves.items(): restock(stock)
    Fixed:
        for stock in shelves.values(): restock(stock)
    Fine:
        for name, stock in shelves.items(): restock(name, stock)
    """
    loop = _loop_over(call)
    if (
        not loop
        or not isinstance(pair := loop.target, Tuple)
        or len(pair.elements) != 2
    ):
        return
    key, value = pair.elements
    uses_keys = _is_used(file, key)
    if uses_keys != _is_used(file, value):
        used, name = (key, "keys") if uses_keys else (value, "values")
        method = call.function
        assert isinstance(method, Attribute)
        fix = rewrite(file, pair, "$USED", used=used)
        fix = fix and fix + replace(method.name_span, name)
        file.report(method, f"only the {name} are used; call '{name}()'", fix)


def _is_used(file: File, target: Node) -> bool:
    if isinstance(target, Tuple):
        return any(_is_used(file, each) for each in target.elements)
    last = file.scope(target).bindings.get(target.text)
    return last is None or last.is_read or last.is_declared


@rule("try-except-in-loop", "PERF203", on=Try,
      only=lambda file: file.target_version < 11)  # fmt: skip
def try_except_in_loop(file: File, statement: Try) -> None:
    """Before Python 3.11, entering a `try` takes time in every round. Put it around the
    loop, or test for the problem first.

    Flagged [target=10]:
        for text in column:
            try: total += int(text)
            except ValueError: return None
    Fine [target=10]:
        while True:
            try:
                connect()
                break
            except OSError: wait()
    """
    loop = statement.parent
    if not isinstance(loop, Loop) or not _is_whole_body(file, statement, loop):
        return
    handlers = statement.handlers
    if not handlers or (isinstance(loop, For) and loop.is_async):
        return
    jumps = [*statement.find(Break), *statement.find(Continue)]
    if all(each.start > handlers[0].start for each in jumps):
        file.report(handlers[0], "this 'try' is entered in every round of the loop")


def _is_whole_body(file: File, statement: Node, owner: Loop | If) -> bool:
    return len(siblings(file, statement)) == 1 and owner.body == [statement]


def _filling_loop(file: File, statement: Node, collection: Node) -> For | None:
    """The loop that does nothing else, under one `if` at most. It must not look at the
    collection, and its variables must not be wanted later.
    """
    loop = statement.parent
    tests = []
    if isinstance(loop, If) and _is_whole_body(file, statement, loop):
        tests = [test for test, _ in loop.branches]
        statement, loop = loop, loop.parent
    if (
        not isinstance(loop, For)
        or len(tests) > 1
        or not _is_whole_body(file, statement, loop)
    ):
        return None
    if [each.name for each in statement.find(Name)].count(collection.text) > 1:
        return None
    for name in loop.target.find(Name):
        binding = file.binding(name)
        if binding is None or binding.is_declared or name.is_read:
            return None
        if binding.is_read and _is_wanted_later(file, binding, loop):
            return None
    return loop


def _is_wanted_later(file: File, binding: Binding, loop: For) -> bool:
    """After the loop, or by an earlier function, whose reads are counted last."""
    reader = file.node(file.model.last_reader(binding))
    scope = file.scope(reader)
    is_deferred = scope.kind == scopes.FUNCTION and scope.number != binding.scope
    return reader.start >= loop.end or (is_deferred and reader.start < loop.start)


def _is_plainly(file: File, name: Node, kind: str) -> bool:
    """A name that was bound before may hold either value."""
    binding = file.binding(name) if isinstance(name, Name) else None
    if binding is None or binding.previous:
        return False
    return type_of_binding(file, binding) == kind


@rule("manual-list-comprehension", "PERF401", match="$ITEMS.append($ITEM)")
def manual_list_comprehension(file: File, call: Call, items: Node, item: Node) -> None:
    """A comprehension builds the list faster, and says at once what it holds. To add to
    a list, give one to `extend`.

    Flagged:
        names = []
        for user in users:
            if user.is_active:
                names.append(user.name)
    Fine:
        names = []
        for user in users:
            if user.name not in names:
                names.append(user.name)
    """
    statement = call.parent
    if not isinstance(statement, ExpressionStatement):
        return
    loop = _filling_loop(file, statement, items)
    if (
        not loop
        or not isinstance(loop.target, Name)
        or not _is_plainly(file, items, "list")
    ):
        return
    is_copy = statement.parent == loop and item.text == loop.target.text
    if not is_copy or loop.is_async:
        file.report(call, "build this list with a comprehension")


@rule("manual-list-copy", "PERF402", match="for $ITEM in $_:\n    $COPY.append($ITEM)")
def manual_list_copy(file: File, loop: For, item: Node, copy: Node) -> None:
    """`list(items)` or `extend(items)` does this in one step.

    Flagged:
        queue = []
        for job in jobs:
            queue.append(job)
    Fine:
        queue = []
        for job in jobs:
            queue.append(job.name)
    """
    if isinstance(item, Name) and _is_plainly(file, copy, "list"):
        file.report(loop.body[0], "copy the items with 'list' or 'extend'")


@rule("manual-dict-comprehension", "PERF403", match="$TABLE[$KEY] = $VALUE")
def manual_dict_comprehension(
    file: File, statement: Assignment, table: Node, key: Node, value: Node
) -> None:
    """A comprehension builds the dict faster, and says at once what it holds. To add to
    a dict, give one to `update`.

    Flagged:
        places = {}
        for place, name in enumerate(ranking):
            places[name] = place
    Fine:
        places = {}
        for place, name in enumerate(ranking):
            if name not in places:
                places[name] = place
    """
    loop = _filling_loop(file, statement, table)
    if loop and _is_plainly(file, table, "dict"):
        target = loop.target
        parts = target.elements if isinstance(target, Tuple) else [target]
        if all(any(is_same(each, part) for part in parts) for each in (key, value)):
            file.report(statement, "build this dict with a comprehension")
