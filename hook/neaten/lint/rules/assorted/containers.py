"""Building collections, and looking into them."""

from neaten.lint.editing import at_level, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite, span_of
from neaten.lint.questions.flow import membership_guard
from neaten.lint.questions.inference import (
    is_empty,
    is_tested,
    type_of,
    type_of_expression,
)
from neaten.lint.questions.types import is_mutable
from neaten.lint.questions.values import has_effects
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having, starting_with
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import (
    Attribute,
    Await,
    Binary,
    Bytes,
    Call,
    Collection,
    Comprehension,
    Dict,
    FString,
    Generator,
    Lambda,
    List,
    ListComprehension,
    Literal,
    Name,
    Node,
    Slice,
    Starred,
    String,
    Subscript,
    Tuple,
)

DISPLAYS = (List, Tuple)
SEQUENCES = (List, ListComprehension, Tuple, String, Bytes, FString)


@rule("collection-literal-concatenation", "RUF005", fix=UNSAFE)
def collection_literal_concatenation(file: File) -> None:
    """Unpacking builds one list where `+` builds several, and takes any iterable.

    The fix is unsafe because `+` means something else to an array, for one.

    Flagged:
        command = ["git"] + options + ["--", path]
    Fixed:
        command = ["git", *options, "--", path]
    Fine:
        command = program + options
    """
    seen: set[Node] = set()
    node: Node
    for node in having(file, Binary, DISPLAYS, tk.PLUS):
        while node not in seen:
            seen.add(node)
            if _is_sum(parent := node.parent) and parent:
                node = parent
            elif joined := _joined(node):
                kind, items = joined
                text = ", ".join(items) + "," * (kind is Tuple and len(items) == 1)
                text = f"[{text}]" if kind is List else f"({text})"
                fix = rewrite(file, node, "$NEW", new=text)
                file.report(node, "unpack into one display in place of `+`", fix)


def _is_sum(node: Node | None) -> bool:
    return isinstance(node, Binary) and node.operator == "+"


def _joined(total: Node) -> tuple[type, list[str]] | None:
    """The class and the items of one display that is worth as much as a sum."""
    operands = []
    while isinstance(total, Binary) and _is_sum(total):
        operands.append(total.right)
        total = total.left
    kind: type = Node
    items: list[str] = []
    for count, operand in enumerate([total, *reversed(operands)]):
        if isinstance(operand, DISPLAYS):
            own = type(operand), [each.outer_text for each in operand.elements]
            inner: tuple[type, list[str]] | None = own
        elif _is_sum(operand):
            inner = _joined(operand)
        else:
            is_slice = isinstance(operand, Subscript) and isinstance(operand.key, Slice)
            is_plain = is_slice or isinstance(operand, Name | Attribute | Call)
            inner = (Node, [f"*{operand.outer_text}"]) if is_plain else None
        if not inner or {kind, inner[0]} == {List, Tuple}:
            return None
        kind = inner[0] if kind is Node else kind
        if kind is Node and count:
            return None  # what `a + b` does is unknown
        items += inner[1]
    return (kind, items) if operands else None


@rule("unnecessary-iterable-allocation-for-first-element", "RUF015", once=True,
      match=("list($_)[0]", "tuple($_)[0]", "$_.pop(0)"), fix=UNSAFE)  # fmt: skip
def allocation_for_first_element(file: File, access: Node | None = None) -> None:
    """`next` takes the first item and leaves the others alone.

    The fix is unsafe because, with no items, it raises StopIteration, not IndexError.

    Flagged:
        first = list(users)[0]
        name = [user.name for user in users][0]
    Fixed:
        first = next(iter(users))
        name = next(user.name for user in users)
    Fine:
        last = list(users)[-1]
    """
    if access is None:
        for subscript in starting_with(file, Subscript, (List, ListComprehension)):
            if subscript.key.text == "0":
                _report_first(file, subscript, subscript.value)
    else:
        holder = access.first_part() if isinstance(access, Call) else access
        _report_first(file, access, holder.first_part())


def _report_first(file: File, access: Node, built: Node) -> None:
    items: Node | None = built if isinstance(built, ListComprehension) else None
    if isinstance(built, Call) and file.resolve(built.function) in ("list", "tuple"):
        items = built.argument("", 0) if len(built.children) == 2 else None
    elif isinstance(built, List) and len(built.elements) == 1:
        items = only.value if isinstance(only := built.elements[0], Starred) else None
    if items is None:
        return
    if isinstance(items, Generator | ListComprehension):
        fix = rewrite(file, access, "next($ITEMS)", items=span_of(items.children))
        if items.find(Await) or any(loop.is_async for loop in items.loops):
            fix = None
    elif type_of_expression(file, items) in (
        "zip",
        "map",
        "filter",
        "enumerate",
        "iter",
    ):
        fix = rewrite(file, access, "next($ITEMS)", items=items)
    else:
        fix = rewrite(file, access, "next(iter($ITEMS))", items=items)
    file.report(access, "take the first item with `next`", fix)


@rule("invalid-index-type", "RUF016")
def invalid_index_type(file: File) -> None:
    """A sequence takes only integers and slices of them. This raises TypeError.

    Flagged:
        unit = ["B", "kB"]["kB"]
    Fine:
        unit = ["B", "kB"][size > 1000]
    """
    never_integers = Literal | FString | Collection | Dict | Comprehension | Lambda
    for subscript in starting_with(file, Subscript, SEQUENCES):
        key = subscript.key
        for index in key.bounds if isinstance(key, Slice) else [key]:
            if isinstance(index, never_integers):
                kind = type_of_expression(file, index)
                if kind not in ("int", "bool") and (kind != "None" or index == key):
                    file.report(index, "this index is no integer")


@rule("quadratic-list-summation", "RUF017", match=("sum($LISTS, [])",
      "sum($LISTS, start=[])", "sum($LISTS, list())", "sum($LISTS, start=list())"),
      fix=UNSAFE)  # fmt: skip
def quadratic_list_summation(file: File, call: Call, lists: Node) -> None:
    """`sum` copies all that it has so far for each list, so it takes quadratic time.

    Flagged:
        import functools, operator
        words = sum(lines, [])
    Fixed:
        import functools, operator
        words = functools.reduce(operator.iadd, lines, [])
    Fine:
        total = sum(sizes, 0)
    """
    template = "functools.reduce(operator.iadd, $LISTS, [])"
    if file.target_version >= 15:
        template = "[*sublist for sublist in $LISTS]"
    fix = rewrite(file, call, template, lists=lists)
    file.report(call, "joining lists with `sum` takes quadratic time", fix)


@rule(
    "unnecessary-key-check", "RUF019", match="$KEY in $TABLE and $TABLE[$KEY]", fix=SAFE
)
def unnecessary_key_check(file: File, test: Node, key: Node, table: Node) -> None:
    """`get` looks the key up once, and gives None, which is false, if it is missing.

    The fix is safe only for what is plainly a dict: another container may lack `get`.

    Flagged:
        if "debug" in options and options["debug"]: ...
    Fixed:
        if options.get("debug"): ...
    Fine:
        debug = "debug" in options and options["debug"]
    """
    if (
        len(test.children) == 2
        and is_tested(file, test)
        and not has_effects(file, key)
        and not has_effects(file, table)
    ):
        fix = rewrite(file, test, "$TABLE.get($KEY)", table=table, key=key)
        level = SAFE if type_of(file, table) == "dict" else UNSAFE
        file.report(test, "look the key up once, with `get`", at_level(fix, level))


@rule("mutable-fromkeys-value", "RUF024", match="dict.fromkeys($KEYS, $VALUE)",
      fix=UNSAFE)  # fmt: skip
def mutable_fromkeys_value(file: File, call: Call, keys: Node, value: Node) -> None:
    """Every key gets the very same object, so a change under one shows under all.

    Flagged:
        groups = dict.fromkeys(names, [])
    Fixed:
        groups = {key: [] for key in names}
    Fine:
        counts = dict.fromkeys(names, 0)
    """
    if is_mutable(file, value):
        key, taken = "key", {name.name for name in value.find(Name)}
        while key in taken:
            key += "_"
        template = f"{{{key}: $VALUE for {key} in $KEYS}}"
        fix = rewrite(file, call, template, keys=keys, value=value)
        file.report(call, "all keys share this mutable value", fix)


@rule("default-factory-kwarg", "RUF026", calls="collections.defaultdict", fix=UNSAFE)
def default_factory_keyword(file: File, call: Call) -> None:
    """`defaultdict` takes a keyword for an entry, so this one has no factory at all.

    Flagged:
        from collections import defaultdict
        groups = defaultdict(default_factory=list)
    Fixed:
        from collections import defaultdict
        groups = defaultdict(list)
    Fine:
        from collections import defaultdict
        options = defaultdict(default_factory="none")
    """
    keyword = call.keyword("default_factory")
    if keyword and not call.arguments:
        factory = keyword.value
        if not isinstance(
            factory, Literal | FString | Collection | Dict | Comprehension
        ):
            others = [each.text for each in call.keywords if each != keyword]
            text = ", ".join([factory.outer_text, *others])
            fix = replace(span_of(call.keywords), text)
            file.report(call, "pass the factory first, with no keyword", fix)


@rule("unnecessary-empty-iterable-within-deque-call", "RUF037",
      calls="collections.deque", fix=SAFE)  # fmt: skip
def empty_iterable_in_deque(file: File, call: Call) -> None:
    """A deque starts empty anyway.

    Flagged:
        from collections import deque
        recent = deque([], 10)
    Fixed:
        from collections import deque
        recent = deque(maxlen=10)
    Fine:
        from collections import deque
        waiting = deque([root])
    """
    items, limit = call.argument("iterable", 0), call.argument("maxlen", 1)
    count = len(call.children) - 1
    if items and count <= 2 and is_empty(file, items):
        text = f"(maxlen={limit.outer_text})" if limit else "()"
        fix = replace(call.parentheses, text) if limit or count == 1 else None
        file.report(call, "a deque needs no empty iterable", fix)


@rule("if-key-in-dict-del", "RUF051", match="del $TABLE[$KEY]", fix=SAFE)
def if_key_in_dict_del(file: File, deletion: Node, table: Node, key: Node) -> None:
    """`pop` with a default removes a key that may be missing, in one step.

    Flagged:
        cache = {}
        if path in cache:
            del cache[path]
    Fixed:
        cache = {}
        cache.pop(path, None)
    Fine:
        if path in registry:
            del registry[path]
    """
    if isinstance(key, Name | Literal) and type_of(file, table) == "dict":
        if isinstance(table, Name) and (
            guard := membership_guard(deletion, key, table)
        ):
            fix = rewrite(file, guard, "$TABLE.pop($KEY, None)", table=table, key=key)
            file.report(deletion, "use `pop` with a default, and no `if`", fix)


@rule("in-empty-collection", "RUF060", match=("$_ in $ITEMS", "$_ not in $ITEMS"),
      message="nothing is in $ITEMS")  # fmt: skip
def in_empty_collection(file: File, test: Node, items: Node) -> bool:
    """The outcome of this test is known beforehand. The items were probably forgotten.

    Flagged:
        is_known = name in []
    Fine:
        is_known = name in ["a"]
    """
    return not isinstance(items, Name | Attribute) and is_empty(file, items)
