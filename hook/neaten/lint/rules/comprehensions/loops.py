"""Comprehensions that a call says better, and calls that a comprehension does."""

from neaten.lint.editing import at_level
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.inference import type_of
from neaten.lint.questions.values import has_effects, is_none, is_same
from neaten.lint.registry import rule
from neaten.lint.rules.comprehensions.displays import rebracketed, sole_loop
from neaten.syntax.view import (
    Attribute,
    Await,
    Call,
    Comprehension,
    Dict,
    DictComprehension,
    Lambda,
    List,
    ListComprehension,
    Name,
    Named,
    Node,
    Set,
    SetComprehension,
    Span,
    Starred,
    Tuple,
    Yield,
)

FROM_MAP = {
    "": "($BODY for $NAME in $ITEMS)",
    "list": "[$BODY for $NAME in $ITEMS]",
    "set": "{$BODY for $NAME in $ITEMS}",
    "dict": "{$KEY: $BODY for $NAME in $ITEMS}",
}
# Each time that one of these is evaluated, it may give another object.
FRESH = (Await, Call, Comprehension, Dict, Lambda, List, Named, Set, Yield)


@rule("unnecessary-comprehension", "C416", fix=UNSAFE,
      on=(ListComprehension, SetComprehension, DictComprehension))  # fmt: skip
def unnecessary_comprehension(file: File, comprehension: Comprehension) -> None:
    """The comprehension changes nothing, so `list`, `set` or `dict` does it faster.

    The fix is unsafe because `dict` takes a mapping's items, and a loop its keys.

    Flagged:
        jobs, ports = [job for job in queue], {name: port for name, port in pairs}
    Fixed:
        jobs, ports = list(queue), dict(pairs)
    Fine:
        jobs = [job for job in queue if job]
    """
    if not (loop := sole_loop(comprehension)):
        return
    element, target, items = comprehension.element, loop.target, loop.iterable
    unpacked = [each.text for each in target.children if isinstance(each, Name)]
    is_pair = isinstance(target, Tuple | List) and len(target.elements) == 2 == len(
        unpacked
    )
    if isinstance(comprehension, DictComprehension):
        name, value = "dict", comprehension.value
        is_repeat = is_pair and value and unpacked == [element.text, value.text]
    else:
        name = "list" if isinstance(comprehension, ListComprehension) else "set"
        is_repeat = isinstance(target, Name) and element.text == target.text
        # Only those of a dict are sure to be tuples already.
        if is_pair and isinstance(element, Tuple) and _is_items_of_dict(file, items):
            is_repeat = unpacked == [each.text for each in element.elements]
    if is_repeat:
        fix = rewrite(file, comprehension, f"{name}($ITEMS)", items=items)
        is_mapping = name == "dict" == type_of(file, items)
        file.report(comprehension, f"call '{name}'", None if is_mapping else fix)


def _is_items_of_dict(file: File, call: Node) -> bool:
    method = call.function if isinstance(call, Call) else None
    if not isinstance(method, Attribute) or method.name != "items":
        return False
    return isinstance(method.value, Name) and type_of(file, method.value) == "dict"


@rule("unnecessary-map", "C417", match="map($FUNCTION, $ITEMS)", fix=UNSAFE)
def unnecessary_map(file: File, call: Call, function: Node, items: Node) -> None:
    """A comprehension reads better than `map` with a lambda, and makes fewer calls.

    The fix is unsafe because a generator, unlike `map`, ends at its first exception.

    Flagged:
        names = list(map(lambda user: user.name, users))
    Fixed:
        names = [user.name for user in users]
    Fine:
        names = list(map(str.title, users))
    """
    if not isinstance(function, Lambda) or items.find(Named):
        return
    parameters, body = function.parameters, function.body
    if len(parameters) != 1 or parameters[0].stars or parameters[0].default:
        return
    if body.find(Yield, is_local=True) or _is_captured(file, function):
        return
    whole, kind = call, ""
    if isinstance(outer := call.parent, Call):
        name = file.resolve(outer.function)
        if name and name in FROM_MAP and outer.children[1:] == [call]:
            whole, kind = outer, name
    key = body
    if kind == "dict":
        if not isinstance(body, Tuple | List) or len(body.elements) != 2:
            return
        key, body = body.elements
    fix = None
    if not isinstance(key, Starred) and not isinstance(body, Starred):
        fix = rewrite(
            file,
            whole,
            FROM_MAP[kind],
            name=parameters[0].name,
            key=key,
            body=body,
            items=items,
        )
    file.report(whole, "write a comprehension, not 'map' with a lambda", fix)


def _is_captured(file: File, function: Lambda) -> bool:
    """Does an inner lambda keep its parameter? In a loop, all would share the last."""
    binding = file.binding(function.parameters[0])
    reads = file.reads(binding) if binding else []
    return any(read.enclosing(Lambda) != function for read in reads)


@rule("unnecessary-comprehension-in-any-or-all", "C419",
      match=("any($INNER)", "all($INNER)"), fix=UNSAFE)  # fmt: skip
def unnecessary_comprehension_in_any_or_all(
    file: File, call: Call, inner: Node
) -> None:
    """With a generator, `any` and `all` stop at the first item that decides.

    The fix is unsafe because the later items are then not evaluated.

    Flagged:
        is_ready = all([job.is_done for job in jobs])
    Fixed:
        is_ready = all(job.is_done for job in jobs)
    Fine:
        is_ready = all([await job for job in jobs])
    """
    if not isinstance(inner, ListComprehension | SetComprehension):
        return
    loops = inner.loops
    first = loops[0].iterable  # it is evaluated outside the generator
    if any(loop.is_async for loop in loops) or inner.find(Await) != first.find(Await):
        return
    function = file.text(Span(call.start, call.parentheses.start))
    fix = rebracketed(file, call, inner, function + "(", ")")
    file.report(inner, "a generator would stop at the first answer", fix)


@rule("unnecessary-dict-comprehension-for-iterable", "C420", on=DictComprehension,
      fix=SAFE)  # fmt: skip
def unnecessary_dict_comprehension_for_iterable(
    file: File, comprehension: DictComprehension
) -> None:
    """`dict.fromkeys` gives every key the same value.

    The fix is unsafe where the value is computed, which then happens even with no keys.

    Flagged:
        counts = {word: 0 for word in words}
    Fixed:
        counts = dict.fromkeys(words, 0)
    Fine:
        places = {word: [] for word in words}
    """
    loop, value = sole_loop(comprehension), comprehension.value
    if not loop or not value or not is_same(comprehension.element, loop.target):
        return
    variables = loop.target.find(Name)
    if any(each.is_read for each in variables):
        return  # it assigns to an attribute or an item
    names = {each.name for each in variables}
    for part in value.find(Node):
        if isinstance(part, FRESH) or (isinstance(part, Name) and part.name in names):
            return
    template = (
        "dict.fromkeys($KEYS)" if is_none(value) else "dict.fromkeys($KEYS, $VALUE)"
    )
    fix = rewrite(file, comprehension, template, keys=loop.iterable, value=value)
    is_plain = isinstance(loop.target, Name) and not has_effects(file, value)
    fix = at_level(fix, SAFE if is_plain else UNSAFE)
    file.report(comprehension, "call 'dict.fromkeys'", fix)
