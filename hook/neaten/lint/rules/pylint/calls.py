"""Calls of builtins, of strings' methods and of lambdas."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import add_keyword, at_level, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import one_line, rewrite, span_of
from neaten.lint.questions.definitions import class_named
from neaten.lint.questions.inference import (
    is_tested,
    only_binding,
    type_of_binding,
    value_of,
)
from neaten.lint.questions.values import constant_value
from neaten.lint.registry import rule
from neaten.lint.rules.pylint.plain_types import plain_types
from neaten.lint.sieves.shapes import starting_with
from neaten.semantic import binding_kinds as bk
from neaten.syntax import node_kinds as nk
from neaten.syntax.view import (
    Assignment,
    Attribute,
    Boolean,
    Bytes,
    Call,
    Collection,
    Dict,
    IfClause,
    Keyword,
    Lambda,
    List,
    ListComprehension,
    Name,
    Node,
    Starred,
    String,
    Subscript,
    Tuple,
)

CONTAINERS = frozenset("bytes dict list set str tuple".split())
CONTAINER_MAKERS = CONTAINERS | frozenset("""
    ascii bin bytearray chr dir format frozenset globals hex input locals memoryview oct
    range repr sorted vars
    """.split())
SPLITS = ("split", "rsplit")


def _text_type(file: File, node: Node) -> str:
    """`str` or `bytes`, for a literal or for a name's first value; else ``."""
    binding = file.binding(node) if isinstance(node, Name) else None
    if not binding or binding.previous:
        return type(node.value).__name__ if isinstance(node, String | Bytes) else ""
    kind = type_of_binding(file, binding)
    return kind if kind in ("str", "bytes") else ""


@rule("bad-str-strip-call", "PLE1310", methods=("strip", "lstrip", "rstrip"))
def strip_with_repeats(file: File, call: Call) -> None:
    """`strip` takes a set of characters. One that repeats suggests that a prefix or a
    suffix was meant: use `removeprefix` or `removesuffix`.

    Flagged:
        def host(url: str): return url.lstrip("https://")
    Fine:
        def host(url: str): return url.rstrip("/?")
    """
    method, *arguments = call.children
    if len(arguments) == 1 and isinstance(characters := arguments[0], String | Bytes):
        if len(set(characters.value)) < len(characters.value) and isinstance(
            method, Attribute
        ):
            if _text_type(file, method.value) == _text_type(file, characters):
                file.report(
                    characters, f"{method.name} takes characters, and these repeat"
                )


@rule("missing-maxsplit-arg", "PLC0207", methods=SPLITS, fix=SAFE)
def missing_maxsplit(file: File, call: Call) -> None:
    """The first or the last piece needs one cut, not all. Unlike Ruff's, the fix is
    unsafe where a separator may overlap itself, so that the other end would give
    another piece.

    Flagged:
        def suffix(name: str): return name.split(".")[-1]
    Fixed:
        def suffix(name: str): return name.rsplit(".", maxsplit=1)[-1]
    Fine:
        def minor(version: str): return version.split(".")[1]
    """
    piece, method = call.parent, call.function
    if (
        not isinstance(piece, Subscript)
        or piece.value != call
        or not isinstance(method, Attribute)
    ):
        return
    wanted = {"0": "split", "-1": "rsplit"}.get(piece.key.text)
    if not wanted or call.argument("maxsplit", 1) or not _is_str(file, method.value):
        return
    if any(
        key.value == "maxsplit"
        for each in call.keywords
        for key in _unpacked_keys(each)
    ):
        return
    fix = replace(method.name_span, wanted) + add_keyword(call, "maxsplit=1")
    is_safe = not call.unpacks and (
        wanted == method.name or not _may_overlap(call.argument("sep", 0))
    )
    file.report(
        piece,
        f"cut once: {wanted}(…, maxsplit=1)",
        at_level(fix, SAFE if is_safe else UNSAFE),
    )


def _is_str(file: File, node: Node) -> bool:
    """Slices of one count, and so do the pieces that splitting it gives."""
    while isinstance(node, Subscript):
        node = node.value
        if (
            isinstance(node, Call)
            and isinstance(method := node.function, Attribute)
            and method.name in SPLITS
        ):
            node = method.value
    if isinstance(node, Attribute) and (owner := class_named(file, node.value)):
        return any(
            isinstance(each, Assignment)
            and each.targets[0].text == node.name
            and isinstance(each.value, String)
            for each in owner.body
        )
    return _text_type(file, node) == "str"


def _may_overlap(separator: Node | None) -> bool:
    """As `::` does in `a:::b`."""
    if isinstance(separator, String):
        text = separator.value
        return bool(text) and text[0] in text[1:]
    return separator is not None


@rule("len-test", "PLC1802", match="len($ITEMS)", fix=SAFE)
def len_as_test(file: File, call: Call, items: Node) -> None:
    """An empty container is false, so a test needs no `len`. Unlike Ruff's, the fix is
    unsafe for a name that is also bound to something else.

    Flagged:
        def run(*jobs):
            if not len(jobs): return
    Fixed:
        def run(*jobs):
            if not jobs: return
    Fine:
        def show(frame):
            if not len(frame): return
    """
    whole: Node = call
    while isinstance(parent := whole.parent, Boolean):
        whole = parent
    if isinstance(parent, IfClause) or not is_tested(file, whole):
        return
    binding = file.binding(items) if isinstance(items, Name) else None
    if binding and binding.kind == bk.PARAMETER:
        is_container = file.node(binding.node).text.startswith("*")
    else:
        value = binding and value_of(file, binding) or items
        types = (
            {file.resolve(value.function)}
            if isinstance(value, Call)
            else plain_types(file, value)
        )
        is_container = bool(types) and types <= CONTAINER_MAKERS
    if is_container:
        level = UNSAFE if binding and not only_binding(file, items) else SAFE
        fix = at_level(rewrite(file, call, "$ITEMS", items=items), level)
        file.report(call, f"test {one_line(file, items)} itself", fix)


@rule("nested-min-max", "PLW3301", calls=("min", "max"), fix=UNSAFE)
def nested_min_max(file: File, call: Call) -> None:
    """`min` and `max` take any number of values, so one call will do.

    Flagged:
        width = max(least, max(len(title), len(text)))
    Fixed:
        width = max(least, len(title), len(text))
    Fine:
        width = max(least, min(most, len(text)))
    """
    name, arguments = file.resolve(call.function), call.arguments
    if len(arguments) < 2 or call.keywords:
        return
    nested = [
        each
        for each in arguments
        if isinstance(each, Call)
        and file.resolve(each.function) == name
        and not each.keywords
        and each.arguments
    ]
    fix = Fix([])
    for inner in nested:
        first, *others = values = inner.arguments
        text = file.text(span_of(values))
        if not others and not isinstance(first, Starred):
            is_whole = isinstance(
                first,
                Name | Attribute | Call | Subscript | Collection | ListComprehension,
            )
            text = f"*{text}" if is_whole else f"*({text})"
        fix += replace(inner.outer, text)
    if nested:
        file.report(call, f"one call of {name} will do", fix)


@rule("sys-exit-alias", "PLR1722", calls=("exit", "quit"), fix=UNSAFE)
def exit_from_site(file: File, call: Call) -> None:
    """`exit` and `quit` are meant for the prompt. A frozen program, or one run with
    `-S`, does not have them.

    Flagged:
        exit(1)
    Fixed:
        import sys
        sys.exit(1)
    Fine:
        from sys import exit
        exit(1)
    """
    name, *arguments = call.children
    fix = rewrite(file, name, "sys.exit") if len(arguments) < 2 else None
    for keyword in call.keywords:  # `sys.exit` takes none
        fix = (
            fix + replace(keyword, keyword.value.outer_text)
            if fix and keyword.name
            else None
        )
    file.report(name, "call sys.exit", fix)


def _unpacked_keys(keyword: Keyword) -> list[String]:
    """Those of `**{"key": value}`."""
    display = keyword.value
    entries = (
        display.entries if keyword.name is None and isinstance(display, Dict) else []
    )
    return [key for key, _ in entries if isinstance(key, String)]


@rule("repeated-keyword-argument", "PLE1132")
def repeated_keyword(file: File) -> None:
    """To pass a keyword both by name and through `**` is a TypeError.

    Flagged:
        connect(port=80, **{"port": 8080})
    Fine:
        connect(port=80, **{"host": "::1"})
    """
    calls = {
        each.parent
        for each in file.nodes_of_kind(nk.STARRED)
        if isinstance(each, Keyword) and isinstance(each.value, Dict)
    }
    for call in calls:
        seen = set()
        for keyword in call.keywords if isinstance(call, Call) else ():
            places: list[tuple[str, Node]] = (
                [(keyword.name, keyword)] if keyword.name else []
            )
            for name, place in places + [
                (key.value, key) for key in _unpacked_keys(keyword)
            ]:
                if name in seen:
                    file.report(place, f"{name} is passed twice")
                seen.add(name)


@rule("potential-index-error", "PLE0643")
def index_out_of_range(file: File) -> None:
    """This display has no item at that index, so the lookup is an IndexError.

    Flagged:
        last = ("a", "b", "c")[3]
    Fine:
        last = ("a", "b", "c")[-1]
    """
    for lookup in starting_with(file, Subscript, (List, Tuple)):
        items, index = lookup.value.children, constant_value(lookup.key)
        if isinstance(index, int) and not -len(items) <= index < len(items):
            if not any(isinstance(each, Starred) for each in items):
                file.report(lookup.key, "there is no item at this index")


@rule("unnecessary-direct-lambda-call", "PLC3002", on=Lambda)
def lambda_called_at_once(file: File, function: Lambda) -> None:
    """A lambda that is called where it stands is its body, made harder to read.

    Flagged:
        area = (lambda side: side * side)(width)
    Fine:
        areas = map(lambda side: side * side, widths)
    """
    if isinstance(call := function.parent, Call) and call.function == function:
        file.report(call, "write the lambda's body in its place")


@rule("unnecessary-lambda", "PLW0108", on=Lambda, fix=UNSAFE)
def unnecessary_lambda(file: File, function: Lambda) -> None:
    """A lambda that only passes its arguments on can be the function that it calls.
    That is then looked up at once, not at each call. So unlike in Ruff, it may stay if
    the function is defined further down.

    Flagged:
        names.sort(key=lambda name: len(name))
    Fixed:
        names.sort(key=len)
    Fine:
        names.sort(key=lambda name: name.lower())
    """
    call, parameters = function.body, function.parameters
    if not isinstance(call, Call):
        return
    callee, *arguments = call.children
    if [each.text for each in parameters] != [each.text for each in arguments]:
        return
    if sum(not each.stars for each in parameters) > len(function.positional) or any(
        each.default for each in parameters
    ):
        return
    if isinstance(callee, Attribute) and isinstance(callee.value, Call):
        return
    own = {each.index for each in parameters}
    bindings = [
        binding for name in callee.find(Name) if (binding := file.binding(name))
    ]
    if any(each.node in own for each in bindings):
        return
    scope = file.scope(function).number
    if any(
        each.scope == scope and not file.lookup(each.name, function)
        for each in bindings
    ):
        file.is_silenced(function)  # the function is defined further down
    else:
        fix = rewrite(file, function, "$CALLEE", callee=callee)
        file.report(function, f"pass {one_line(file, callee)} itself", fix)
