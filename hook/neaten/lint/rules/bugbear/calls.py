"""Calls that do not do what they seem to."""

from neaten.lint.editing import add_keyword
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.values import is_none, plain_identifier
from neaten.lint.registry import rule, since
from neaten.syntax.view import (
    Attribute,
    Call,
    ExpressionStatement,
    Node,
    Starred,
    String,
    Tuple,
    With,
)

# The position of the first parameter that is easily mistaken for `flags`.
RE_COUNTS = {
    "re.split": (2, "maxsplit"),
    "re.sub": (3, "count"),
    "re.subn": (3, "count"),
}


@rule("unreliable-callable-check", "B004", calls=("getattr", "hasattr"), fix=UNSAFE)
def callable_check(file: File, call: Call) -> None:
    """An object can have `__call__` and yet not be callable. Ask `callable`.

    Flagged:
        if hasattr(hook, "__call__"): hook()
    Fixed:
        if callable(hook): hook()
    Fine:
        if hasattr(hook, "run"): hook.run()
    """
    name = call.argument("", 1)
    if (
        isinstance(name, String)
        and "__call__" in name.text
        and name.value == "__call__"
    ):
        is_test = file.resolve(call.function) == "hasattr"
        arguments = call.arguments
        if not call.keywords and len(arguments) <= (2 if is_test else 3):
            fix = (
                rewrite(file, call, "callable($X)", x=arguments[0]) if is_test else None
            )
            file.report(call, "use callable() to ask whether this can be called", fix)


@rule("strip-with-duplicate-characters", "B005", methods=("strip", "lstrip", "rstrip"))
def strip_with_word(file: File, call: Call) -> None:
    """`strip` takes a set of characters, so one that is there twice hints at a word.

    To take off a word, use `removeprefix` or `removesuffix`.

    Flagged:
        host = url.lstrip("https://")
    Fine:
        word = word.strip(".,")
    """
    arguments = call.arguments
    if len(arguments) == 1 and isinstance(characters := arguments[0], String):
        if len(set(characters.value)) < len(characters.value):
            file.report(call, "this strips any of these characters, and not the word")


def _attribute_name(node: Node) -> str:
    """After a dot in a class, `__name` would be mangled."""
    name = plain_identifier(node)
    return "" if name.startswith("__") and not name.endswith("__") else name


@rule("getattr-with-constant", "B009", match="getattr($OWNER, $NAME)", fix=SAFE)
def constant_getattr(file: File, call: Call, owner: Node, name: Node) -> None:
    """With a fixed name and no default, `getattr` is a dot that tools cannot follow.

    Flagged:
        size = getattr(left or right, "size")
    Fixed:
        size = (left or right).size
    Fine:
        size = getattr(box, "size", 0) or getattr(box, "max-size")
    """
    if attribute := _attribute_name(name):
        fix = rewrite(file, call, "$OWNER.$NAME", owner=owner, name=attribute)
        file.report(call, f"write .{attribute} in place of getattr", fix)


@rule("setattr-with-constant", "B010", match="setattr($OWNER, $NAME, $VALUE)", fix=SAFE)
def constant_setattr(
    file: File, call: Call, owner: Node, name: Node, value: Node
) -> None:
    """With a fixed name, `setattr` is an assignment that tools cannot follow.

    Flagged:
        setattr(box, "size", 3)
    Fixed:
        box.size = 3
    Fine:
        reset = lambda box: setattr(box, "size", 0)
    """
    attribute = _attribute_name(name)
    if attribute and isinstance(statement := call.parent, ExpressionStatement):
        fix = rewrite(
            file,
            statement,
            "$OWNER.$NAME = $VALUE",
            owner=owner,
            name=attribute,
            value=value,
        )
        file.report(call, f"assign to .{attribute} in place of setattr", fix)


@rule(
    "assert-raises-exception-or-base-exception",
    "B017",
    calls="pytest.raises",
    methods="assertRaises",
)
def expects_any_exception(file: File, call: Call) -> None:
    """A test that expects any exception passes on a typo too. Name a narrower class.

    Flagged:
        import pytest
        with pytest.raises(Exception):
            parse("")
    Flagged:
        self.assertRaises(Exception, parse, "")
    Fine:
        import pytest
        with pytest.raises(Exception, match="empty"):
            parse("")
    """
    function = call.function
    is_unittest = isinstance(function, Attribute) and function.name == "assertRaises"
    expected = file.resolve(
        call.argument("exception" if is_unittest else "expected_exception", 0)
    )
    if expected not in ("Exception", "BaseException"):
        return
    if not is_unittest and (call.keyword("match") or call.keyword("check")):
        return
    parent = call.parent
    calls_it = len(call.arguments) > 1 or call.keyword("func")
    if isinstance(parent, ExpressionStatement if calls_it else With):
        file.report(call, f"any mistake raises {expected}: expect a narrower class")


@rule("useless-contextlib-suppress", "B022", match="contextlib.suppress()",
      message="this suppresses nothing: name the exceptions")  # fmt: skip
def empty_suppress(file: File, call: Call) -> None:
    """With no arguments, `suppress` lets every exception through.

    Flagged:
        from contextlib import suppress
        with suppress():
            path.unlink()
    Fine:
        from contextlib import suppress
        with suppress(FileNotFoundError):
            path.unlink()
    """


@rule("star-arg-after-keyword", "B026", on=Starred)
def star_after_keyword(file: File, starred: Starred) -> None:
    """`*items` fills the first parameters even when it stands after a keyword.

    Flagged:
        draw(color="red", *point)
    Fine:
        draw(*point, color="red")
    """
    call = starred.parent
    if isinstance(call, Call) and _first_keyword_at(file, call) < starred.start:
        file.report(starred, "put this before the keywords: it is passed before them")


@remembered
def _first_keyword_at(file: File, call: Call) -> int:
    keywords = call.keywords
    return keywords[0].start if keywords else call.end


@rule("no-explicit-stacklevel", "B028", calls="warnings.warn", fix=UNSAFE)
def no_stacklevel(file: File, call: Call) -> None:
    """Without `stacklevel`, a warning points at itself, and not at the caller to blame.

    Flagged:
        import warnings
        warnings.warn("use load()")
    Fixed:
        import warnings
        warnings.warn("use load()", stacklevel=2)
    Fine:
        import warnings
        warnings.warn("use load()", DeprecationWarning, 2)
    """
    skipped = call.argument("skip_file_prefixes")
    skips = skipped and not (isinstance(skipped, Tuple) and not skipped.elements)
    if not (skips or call.unpacks or call.argument("stacklevel", 2)):
        file.report(
            call.function,
            "give this warning a stacklevel",
            add_keyword(call, "stacklevel=2"),
        )


@rule("re-sub-positional-arguments", "B034", calls=tuple(RE_COUNTS))
def positional_count(file: File, call: Call) -> None:
    """Flags are numbers, so one passed by position is silently taken for a count.

    Flagged:
        import re
        re.sub("colour", "color", text, re.IGNORECASE)
    Fine:
        import re
        re.sub("colour", "color", text, flags=re.IGNORECASE)
    """
    position, name = RE_COUNTS[file.resolve(call.function)]
    if len(call.arguments) > position:
        file.report(call, f"pass {name} and flags by keyword")


def _is_endless(file: File, iterable: Node) -> bool:
    if not isinstance(iterable, Call):
        return False
    name = file.resolve(iterable.function)
    if name == "itertools.repeat":
        times = iterable.argument("times", 1)
        return not iterable.unpacks and (times is None or is_none(times))
    return name in ("itertools.count", "itertools.cycle")


def _require_strict(file: File, call: Call, iterables: list[Node]) -> None:
    are_several = len(iterables) > 1 or any(
        isinstance(each, Starred) for each in iterables
    )
    if (
        are_several
        and not call.keyword("strict")
        and not any(_is_endless(file, each) for each in iterables)
    ):
        may_have_it = any(keyword.name is None for keyword in call.keywords)
        fix = None if may_have_it else add_keyword(call, "strict=False")
        file.report(call, "say with strict= whether the lengths may differ", fix)


@rule("zip-without-explicit-strict", "B905", calls="zip", fix=UNSAFE, only=since(10))
def lax_zip(file: File, call: Call) -> None:
    """`zip` stops at the shortest iterable, and silently drops the rest of the others.

    Pass `strict=True` to make that an error, or `strict=False` if it is meant.

    Flagged:
        pairs = zip(names, ages)
    Fixed:
        pairs = zip(names, ages, strict=False)
    Fine:
        from itertools import count
        pairs = zip(count(), names)
    """
    _require_strict(file, call, call.arguments)


@rule(
    "batched-without-explicit-strict", "B911", calls="itertools.batched", only=since(13)
)
def lax_batched(file: File, call: Call) -> None:
    """The last batch may be short. Say with `strict` whether that is an error.

    Flagged:
        from itertools import batched
        points = batched(numbers, 2)
    Fine:
        from itertools import batched
        points = batched(numbers, 2, strict=True)
    """
    arguments = call.arguments
    if arguments and not call.keyword("strict") and not _is_endless(file, arguments[0]):
        file.report(call, "say with strict= whether the last batch may be short")


@rule("map-without-explicit-strict", "B912", calls="map", fix=UNSAFE, only=since(14))
def lax_map(file: File, call: Call) -> None:
    """Over several iterables, `map` stops at the shortest. Say with `strict` if it may.

    Flagged [target=14]:
        areas = map(mul, widths, heights)
    Fixed:
        areas = map(mul, widths, heights, strict=False)
    Fine [target=14]:
        sizes = map(len, names)
    """
    _require_strict(file, call, call.arguments[1:])
