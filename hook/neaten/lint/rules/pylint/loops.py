"""Loops that look up what they have, or that say more than they do."""

from neaten.lint.clauses import without_else
from neaten.lint.editing import at_level, keep, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.flow import blocks_of, is_stored
from neaten.lint.questions.inference import type_of
from neaten.lint.questions.values import constant_value, is_same
from neaten.lint.registry import rule
from neaten.lint.sieves.statements import loops_indexing_their_iterable
from neaten.syntax.view import (
    Assignment,
    Attribute,
    Break,
    Call,
    Callable,
    For,
    ForClause,
    Generator,
    Literal,
    Loop,
    Name,
    Named,
    Node,
    Set,
    Span,
    Subscript,
    Tuple,
)


def _lookups(code: list[Node], container: Name, key: Node) -> list[Subscript]:
    return [
        lookup
        for part in code
        for lookup in part.find(Subscript)
        if is_same(lookup.value, container) and is_same(lookup.key, key)
    ]


@rule("dict-index-missing-items", "PLC0206")
def loop_without_items(file: File) -> None:
    """`items()` gives each key with its value, and saves looking that up.

    Flagged:
        def show(prices: dict):
            for name in prices: print(name, prices[name])
    Fine:
        def clear(prices: dict):
            for name in prices: prices[name] = 0
    """
    for loop in loops_indexing_their_iterable(file):
        _check_keys_loop(file, loop)


def _check_keys_loop(file: File, loop: For) -> None:
    key, mapping = loop.target, loop.iterable
    if (
        isinstance(mapping, Call)
        and isinstance(method := mapping.function, Attribute)
        and method.name == "keys"
    ):
        mapping = method.value
    value = mapping.value if isinstance(mapping, Named) else mapping
    name = mapping.target if isinstance(mapping, Named) else mapping
    if isinstance(name, Name) and type_of(file, value) == "dict":
        # As in Ruff, one that is part of a longer lookup does not count.
        if any(
            not is_stored(each)
            and (not (outer := each.enclosing(Subscript)) or is_stored(outer))
            for each in _lookups(loop.body, name, key)
        ):
            file.report(key.outer, f"loop over {name.name}.items()")


@rule("iteration-over-set", "PLC0208", on=Set, fix=SAFE)
def loop_over_set(file: File, display: Set) -> None:
    """A set gives its items in an order that can change from run to run. Use a tuple.

    Flagged:
        for suffix in {".py", ".pyi"}: scan(suffix)
    Fixed:
        for suffix in (".py", ".pyi"): scan(suffix)
    Fine:
        for folder in {home, current}: scan(folder)
    """
    items = display.elements if isinstance(display.parent, For | ForClause) else []
    if items and all(isinstance(each, Literal) for each in items):
        if len(set(map(constant_value, items))) == len(items):
            inner = file.text(Span(display.start + 1, display.end - 1))
            text = f"({items[0].text},)" if len(items) == 1 else f"({inner})"
            file.report(
                display, "loop over a tuple, which has an order", replace(display, text)
            )


def _check_lookups(file: File, pairs: Call, container: Node) -> None:
    """Report `container[key]` in the loop `for key, value in pairs`."""
    loop = pairs.parent
    if not isinstance(loop, For | ForClause) or not isinstance(container, Name):
        return
    if isinstance(loop, For) and not loop.find(Subscript):
        return
    targets = loop.target.children if isinstance(loop.target, Tuple) else []
    names = [
        each.name for each in targets if isinstance(each, Name) and each.name != "_"
    ]
    if not len(targets) == len(names) == 2:
        return
    key, value = names
    code = loop.body if isinstance(loop, For) else _run_by(loop)
    lookups = _lookups(code, container, targets[0])
    if not lookups or any(map(is_stored, lookups)):
        return
    mentions = [
        each
        for part in code
        for each in part.find(Name)
        if each.name in (key, value, container.name)
    ]
    if not all(each.is_read for each in mentions):
        return
    may_change = any(
        each.name == container.name and not _is_only_indexed(each) for each in mentions
    )
    for lookup in lookups:
        assignment = lookup.enclosing(Assignment)
        is_in_target = assignment and lookup.start < assignment.value.start
        if is_in_target or _is_parameter_between(
            lookup, loop, (key, value, container.name)
        ):
            continue
        later = lookup.enclosing(Callable) or lookup.enclosing(Generator)
        is_deferred = later is not None and later.start > loop.start
        fix = replace(lookup, value) + keep(file, loop.target)
        level = UNSAFE if may_change or is_deferred else SAFE
        file.report(lookup, f"the loop has this as {value}", at_level(fix, level))


def _is_parameter_between(node: Node, loop: Node, names: tuple[str, ...]) -> bool:
    """Does a function inside the loop give one of these names another meaning?"""
    function = node.enclosing(Callable)
    while function and not function.start < loop.start < function.end:
        if any(each.name in names for each in function.parameters):
            return True
        function = function.enclosing(Callable)
    return False


def _run_by(clause: ForClause) -> list[Node]:
    """The parts of its comprehension that run for each of its items."""
    parts = clause.parent.children if clause.parent else []
    first = next(
        index for index, part in enumerate(parts) if isinstance(part, ForClause)
    )
    return parts[:first] + parts[parts.index(clause) + 1 :]


def _is_only_indexed(name: Name) -> bool:
    parent = name.parent
    return (
        isinstance(parent, Subscript) and parent.value == name and not is_stored(parent)
    )


@rule("unnecessary-dict-index-lookup", "PLR1733", methods="items", fix=SAFE)
def lookup_beside_items(file: File, call: Call) -> None:
    """`items()` has given the value already. Unlike Ruff's, the fix is unsafe if the
    loop may change the dict.

    Flagged:
        for name, price in prices.items(): print(name, prices[name])
    Fixed:
        for name, price in prices.items(): print(name, price)
    Fine:
        for name, price in prices.items(): prices[name] = price * 2
    """
    method, *arguments = call.children
    if not arguments and isinstance(method, Attribute):
        _check_lookups(file, call, method.value)


@rule("unnecessary-list-index-lookup", "PLR1736", calls="enumerate", fix=SAFE)
def lookup_beside_enumerate(file: File, call: Call) -> None:
    """`enumerate` has given the item already. Unlike Ruff's, the fix is unsafe if the
    loop may change the list.

    Flagged:
        for index, row in enumerate(rows): print(index, rows[index])
    Fixed:
        for index, row in enumerate(rows): print(index, row)
    Fine:
        for index, row in enumerate(rows, 1): print(row, rows[index])
    """
    items, start = call.argument("iterable", 0), call.argument("start", 1)
    if items and not call.unpacks and (start is None or start.text == "0"):
        _check_lookups(file, call, items)


@rule("useless-else-on-loop", "PLW0120", on=Loop, fix=SAFE)
def useless_else_on_loop(file: File, loop: Loop) -> None:
    """A loop's `else` is skipped only by `break`. With none, it is just the code after
    the loop, though it looks like more.

    Flagged:
        def find(rows):
            for row in rows:
                if row: return row
            else:
                raise LookupError
    Fixed:
        def find(rows):
            for row in rows:
                if row: return row
            raise LookupError
    Fine:
        for row in rows:
            if row: break
        else:
            raise LookupError
    """
    if (block := loop.else_block) and not _breaks(loop):
        file.report(
            block.keyword,
            "the loop has no 'break', so it needs no 'else'",
            without_else(file, block),
        )


def _breaks(loop: Loop) -> bool:
    waiting = loop.body
    for statement in waiting:
        if isinstance(statement, Break):
            return True
        for block in (
            [statement.otherwise]
            if isinstance(statement, Loop)
            else blocks_of(statement)
        ):
            waiting += block
    return False
