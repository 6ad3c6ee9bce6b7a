"""Roundabout ways to read a dict."""

from neaten.lint.editing import at_level
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.inference import latest_type_of, type_of
from neaten.lint.questions.values import has_effects
from neaten.lint.registry import rule
from neaten.syntax.view import Call, Comparison, For, ForClause, Name, Node, Span

from .measuring import fits_line

LOOKUPS = (
    "$TABLE[$KEY] if $KEY in $TABLE else $DEFAULT",
    "$DEFAULT if $KEY not in $TABLE else $TABLE[$KEY]",
    "if $KEY in $TABLE:\n    $TARGET = $TABLE[$KEY]\nelse:\n    $TARGET = $DEFAULT",
    "if $KEY not in $TABLE:\n    $TARGET = $DEFAULT\nelse:\n    $TARGET = $TABLE[$KEY]",
)


@rule("in-dict-keys", "SIM118", match="$TABLE.keys()", fix=SAFE)
def in_dict_keys(file: File, call: Call, table: Node) -> None:
    """A dict is searched and looped over by its keys anyway.

    The fix is safe only for what is plainly a dict: `sqlite3.Row`, for one, differs.

    Flagged:
        has_port = "port" in options.keys()
    Fixed:
        has_port = "port" in options
    Fine:
        names = sorted(options.keys())
    """
    user = call.parent
    if isinstance(user, Comparison):
        if user.operators not in (["in"], ["not in"]) or user.last_part() != call:
            return
    elif not isinstance(user, For | ForClause) or user.iterable != call:
        return
    if table.text != "self":  # its own `__contains__` or `__iter__` may be what asks
        fix = rewrite(file, call, "$TABLE", table=table)
        level = SAFE if type_of(file, table) == "dict" else UNSAFE
        span = Span(user.first_part().outer.start, call.outer.end)
        file.report(span, "this needs no `.keys()`", at_level(fix, level))


@rule("if-else-block-instead-of-dict-get", "SIM401", match=LOOKUPS, fix=UNSAFE)
def if_else_instead_of_get(
    file: File,
    choice: Node,
    table: Node,
    key: Node,
    default: Node,
    target: Node | None = None,
) -> None:
    """`get` takes a default, and looks the key up once.

    Flagged:
        def connect(options: dict):
            if "port" in options:
                port = options["port"]
            else:
                port = 80
    Fixed:
        def connect(options: dict):
            port = options.get("port", 80)
    Fine:
        port = options["port"] if "port" in options else find_port()
    """
    if has_effects(file, default):
        return
    template, holes = "$TABLE.get($KEY, $DEFAULT)", {
        "table": table,
        "key": key,
        "default": default,
    }
    if target:
        template, holes["target"] = f"$TARGET = {template}", target
        if type_of(file, table) != "dict" or not fits_line(
            file, choice, template, **holes
        ):
            return
    fix = rewrite(file, choice, template, from_imports=False, **holes)
    file.report(choice, "use `get` with a default", fix)


@rule("dict-get-with-none-default", "SIM910", match="$TABLE.get($KEY, None)",
      replace="$TABLE.get($KEY)", fix=SAFE,
      message="`get` gives None anyway")  # fmt: skip
def get_with_none_default(file: File, call: Call, table: Node) -> bool:
    """None is what a dict's `get` gives when it has no other default.

    Flagged:
        def connect(**options):
            port = options.get("port", None)
    Fixed:
        def connect(**options):
            port = options.get("port")
    Fine:
        port = settings.get("port", None)
    """
    return not isinstance(table, Call) and latest_type_of(file, table) == "dict"


@rule("zip-dict-keys-and-values", "SIM911", fix=SAFE,
      match=("zip($TABLE.keys(), $TABLE.values())",
             "zip($TABLE.keys(), $TABLE.values(), strict=$_)"))  # fmt: skip
def zip_keys_and_values(file: File, call: Call, table: Node) -> None:
    """`items` gives these pairs directly.

    The fix is safe only in a loop: `zip` gives an iterator, and `items` does not.

    Flagged:
        def show(sizes: dict):
            for name, size in zip(sizes.keys(), sizes.values()): ...
    Fixed:
        def show(sizes: dict):
            for name, size in sizes.items(): ...
    Fine:
        def show(sizes: dict, ages: dict):
            for name, age in zip(sizes.keys(), ages.values()): ...
    """
    if isinstance(table, Name) and latest_type_of(file, table) == "dict":
        fix = rewrite(file, call, "$TABLE.items()", table=table)
        level = SAFE if isinstance(call.parent, For | ForClause) else UNSAFE
        file.report(call, f"use `{table.name}.items()`", at_level(fix, level))
