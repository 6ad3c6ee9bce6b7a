"""Calls of the standard library that do too much, or not what they seem to."""

from typing import NamedTuple

from neaten.lint.editing import replace, token_after
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.precedence import fits
from neaten.lint.questions.definitions import last_name
from neaten.lint.questions.inference import PATHS, type_of, type_of_expression, value_of
from neaten.lint.questions.values import constant_value
from neaten.lint.registry import rule, since
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    Call,
    ExpressionStatement,
    Field,
    FString,
    Keyword,
    Name,
    Node,
    Number,
    Slice,
    Span,
    Starred,
    Subscript,
)

TASK_MAKERS = ("asyncio.create_task", "asyncio.ensure_future")
LOOP_MAKERS = (
    "asyncio.get_event_loop", "asyncio.get_running_loop", "asyncio.new_event_loop"
)  # fmt: skip
# Each function that takes permissions, and the position of that argument.
MODE_TAKERS = {
    "os.umask": 0, "os.chmod": 1, "os.fchmod": 1, "os.lchmod": 1, "os.makedirs": 1,
    "os.mkdir": 1, "os.mkfifo": 1, "os.mknod": 1, "os.open": 2, "dbm.open": 2,
    "dbm.gnu.open": 2, "dbm.ndbm.open": 2,
}  # fmt: skip
PATH_METHODS = ("chmod", "lchmod", "mkdir", "touch")
USUAL_MODES = "400 440 444 600 640 644 660 664 666 700 744 750 755 770 775 776 777"


@rule("asyncio-dangling-task", "RUF006", calls=TASK_MAKERS,
      match="$LOOP.create_task($$$)")  # fmt: skip
def dangling_task(file: File, call: Call, loop: Node | None = None) -> None:
    """The event loop holds a task only weakly: one that nobody keeps can vanish midway.

    Flagged:
        import asyncio
        asyncio.create_task(flush())
    Fine:
        import asyncio
        running.add(asyncio.create_task(flush()))
    """
    if loop:
        binding = file.binding(loop) if isinstance(loop, Name) else None
        maker = binding and value_of(file, binding)
        if not maker or type_of_expression(file, maker) not in LOOP_MAKERS:
            return
    if _is_dropped(file, call):
        file.report(call, "keep a reference to this task")


def _is_dropped(file: File, call: Call) -> bool:
    statement = call.parent
    if not isinstance(statement, Assignment | AnnotatedAssignment):
        return isinstance(statement, ExpressionStatement)
    target = statement.first_part()
    is_single = isinstance(statement, AnnotatedAssignment) or not statement.targets[1:]
    binding = file.binding(target) if isinstance(target, Name) and is_single else None
    if binding is None or binding.is_declared:
        return False
    last = file.model.scopes[binding.scope].bindings.get(binding.name, binding)
    return not binding.is_read and not last.is_read


@rule("zip-instead-of-pairwise", "RUF007", calls="zip", fix=UNSAFE, only=since(10))
def zip_instead_of_pairwise(file: File, call: Call) -> None:
    """`itertools.pairwise` says that these are neighbours, and copies nothing.

    Flagged:
        import itertools
        steps = zip(stops, stops[1:])
    Fixed:
        import itertools
        steps = itertools.pairwise(stops)
    Fine:
        steps = zip(stops, stops[2:])
    """
    arguments = call.arguments
    if len(arguments) != 2 or not isinstance(arguments[1], Subscript):
        return
    first, second = map(_window, arguments)
    if (
        first
        and second
        and (first.name, first.start + 1) == (second.name, second.start)
    ):
        fix = None
        if first.stop in ("", "-1") and not second.stop:
            items = f"{first.name}[{first.start}:]" if first.start else first.name
            fix = rewrite(file, call, "itertools.pairwise($ITEMS)", items=items)
        file.report(call.function, "pair neighbours with `itertools.pairwise`", fix)


class Window(NamedTuple):
    """`name[start:stop]`."""

    name: str
    start: int = 0
    stop: str = ""


def _window(node: Node) -> Window | None:
    if not isinstance(node, Subscript):
        return Window(node.name) if isinstance(node, Name) else None
    if not isinstance(node.value, Name) or not isinstance(node.key, Slice):
        return None
    start, stop, step = node.key.bounds
    first = constant_value(start) if start else 0
    if not isinstance(first, int) or first < 0 or (step and step.text != "1"):
        return None
    return Window(node.value.name, first, stop.text if stop else "")


@rule("explicit-f-string-type-conversion", "RUF010", calls=("ascii", "repr", "str"),
      fix=SAFE)  # fmt: skip
def explicit_conversion_in_f_string(file: File, call: Call) -> None:
    """An f-string has `!r`, `!s` and `!a` for this, which need no call.

    Flagged:
        message = f"no user {repr(name)}"
    Fixed:
        message = f"no user {name!r}"
    Fine:
        message = f"got {str(data, 'ascii')}"
    """
    field = call.parent
    if not isinstance(field, Field) or field.conversion or field.is_debug:
        return
    function = file.resolve(call.function)
    value = call.argument("object" if function == "str" else "", 0)
    string = field.enclosing(FString)
    if value and len(call.children) == 2 and string and not string.is_template:
        text = value.outer_text
        if not fits(value, call) and value.outer is value:
            text = f"({text})"
        text = " " * text.startswith("{") + f"{text}!{function[0]}"
        end = file.tree.tokens.start(token_after(file, call.outer.end))
        fix = replace(Span(call.outer.start, end), text)
        # The quotes inside were there before, so the string can hold them.
        file.report(Span(call.start, call.end), f"write `!{function[0]}`", fix)


@rule("map-int-version-parsing", "RUF048",
      message="not all parts of a version are numbers",
      match=('map(int, $VERSION.split("."))',
             'map(int, $VERSION.split(sep="."))'))  # fmt: skip
def map_int_version_parsing(file: File, call: Call, version: Node) -> bool:
    """This fails on `2.0rc1` or `1.4.post1`. `packaging.version.parse` knows them all.

    Flagged:
        release = tuple(map(int, library.__version__.split(".")))
    Fine:
        octets = tuple(map(int, address.split(".")))
    """
    return last_name(version) == "__version__"


@rule("starmap-zip", "RUF058", match="itertools.starmap($FUNCTION, zip($$$ITEMS))",
      fix=SAFE)  # fmt: skip
def starmap_zip(file: File, call: Call, function: Node, items: list[Node]) -> None:
    """`map` takes several iterables itself, so nothing need be packed and unpacked.

    Flagged:
        from itertools import starmap
        areas = starmap(multiply, zip(widths, heights))
    Fixed:
        from itertools import starmap
        areas = map(multiply, widths, heights)
    Fine [target=13]:
        from itertools import starmap
        areas = starmap(multiply, zip(widths, heights, strict=True))
    """
    for item in items:
        is_strict = isinstance(item, Keyword) and item.name == "strict"
        if isinstance(item, Keyword | Starred):
            if not is_strict or file.target_version < 14:
                return
    template = "map($FUNCTION, $$$ITEMS)"
    fix = (
        rewrite(file, call, template, function=function, items=items) if items else None
    )
    file.report(call, "pass the iterables to `map`", fix)


@rule("non-octal-permissions", "RUF064", calls=tuple(MODE_TAKERS), fix=UNSAFE,
      match=tuple(f"$PATH.{method}($$$)" for method in PATH_METHODS))  # fmt: skip
def non_octal_permissions(file: File, call: Call, path: Node | None = None) -> None:
    """Permissions are read in octal: `644` is `0o1204`, which its owner cannot read.

    There is a fix for the usual modes, whether the prefix is missing or not.

    Flagged:
        import os
        os.chmod(path, 644)
    Fixed:
        import os
        os.chmod(path, 0o644)
    Fine:
        import os
        os.umask(0)
    """
    if path and type_of(file, path) not in PATHS:
        return
    mode = call.argument("mode", MODE_TAKERS.get(file.resolve(call.function), 0))
    if not isinstance(mode, Number) or not isinstance(mode.value, int):
        return
    if mode.text != "0" and not mode.text.lower().startswith("0o"):
        usual = [*USUAL_MODES.split(), "0"]
        meant = [each for each in (mode.text, f"{mode.value:o}") if each in usual]
        fix = replace(mode, f"0o{meant[0]}") if meant and mode.text.isdigit() else None
        file.report(mode, "write permissions in octal", fix)


@rule("os-path-commonprefix", "RUF071", match="os.path.commonprefix($$$PATHS)",
      replace="os.path.commonpath($$$PATHS)", fix=UNSAFE,
      message="`commonprefix` may end in the middle of a name")  # fmt: skip
def os_path_commonprefix(file: File, call: Call) -> None:
    """It compares characters, so `/srv/app` and `/srv/api` have `/srv/ap` in common.

    The fix is unsafe because the strings may be no paths.

    Flagged:
        import os
        root = os.path.commonprefix(paths)
    Fixed:
        import os
        root = os.path.commonpath(paths)
    Fine:
        import os
        root = os.path.commonpath(paths)
    """
