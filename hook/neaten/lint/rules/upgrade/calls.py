"""Calls and names of the standard library that have a newer or a shorter form."""

from neaten.lint.editing import delete, delete_items, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.inference import type_of_expression
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule, since
from neaten.syntax.view import (
    Attribute,
    Call,
    Class,
    Field,
    Function,
    Keyword,
    Literal,
    Name,
    Node,
    Number,
    Span,
    String,
    Unary,
)

# What each type makes of no argument, and the keyword of its first.
EMPTY_VALUES = {
    "bool": ("False", ""), "bytes": ('b""', ""), "complex": ("0j", "real"),
    "float": ("0.0", ""), "int": ("0", ""), "str": ('""', "object"),
}  # fmt: skip
UNITTEST_ALIASES = {
    "assertAlmostEquals": "assertAlmostEqual",
    "assertEquals": "assertEqual",
    "assertNotAlmostEquals": "assertNotAlmostEqual",
    "assertNotEquals": "assertNotEqual",
    "assertNotRegexpMatches": "assertNotRegex",
    "assertRaisesRegexp": "assertRaisesRegex",
    "assertRegexpMatches": "assertRegex",
    "assert_": "assertTrue",
    "failIf": "assertFalse",
    "failIfAlmostEqual": "assertNotAlmostEqual",
    "failIfEqual": "assertNotEqual",
    "failUnless": "assertTrue",
    "failUnlessAlmostEqual": "assertAlmostEqual",
    "failUnlessEqual": "assertEqual",
    "failUnlessRaises": "assertRaises",
}


@rule("type-of-primitive", "UP003", calls="type", fix=SAFE)
def type_of_primitive(file: File, call: Call) -> None:
    """The type of a literal is known, and its name is easier to read.

    Flagged:
        text_types = (type(""), type(b""))
    Fixed:
        text_types = (str, bytes)
    Fine:
        NoneType = type(None)
    """
    _, *arguments = call.children
    if len(arguments) == 1 and isinstance(arguments[0], Literal):
        name = type_of_expression(file, arguments[0])
        if name in EMPTY_VALUES:
            file.report(call, f"this is just '{name}'", rewrite(file, call, name))


@rule("deprecated-unittest-alias", "UP005", methods=tuple(UNITTEST_ALIASES), fix=SAFE)
def deprecated_unittest_alias(file: File, call: Call) -> None:
    """Python 3.12 removed these old names of `TestCase`'s methods.

    Flagged:
        self.failUnless(cart.is_empty)
    Fixed:
        self.assertTrue(cart.is_empty)
    Fine:
        checker.failUnless(cart.is_empty)
    """
    method = call.function
    if isinstance(method, Attribute) and method.value.text == "self":
        name = UNITTEST_ALIASES[method.name]
        message = f"'{method.name}' is an old name of '{name}'"
        file.report(method, message, replace(method.name_span, name))


def _is_decorator(call: Call) -> bool:
    parent = call.parent
    return isinstance(parent, Function | Class) and call in parent.decorators


@rule("lru-cache-call-without-arguments", "UP011", match="functools.lru_cache()",
      fix=SAFE, only=since(8))  # fmt: skip
def lru_cache_call_without_arguments(file: File, call: Call) -> None:
    """Since Python 3.8, `lru_cache` is a decorator as it stands.

    Flagged:
        import functools
        @functools.lru_cache()
        def load(path): ...
    Fixed:
        import functools
        @functools.lru_cache
        def load(path): ...
    Fine:
        import functools
        load = functools.lru_cache()(read)
    """
    if _is_decorator(call):
        fix = delete(Span(call.function.outer.end, call.end))
        file.report(call.parentheses, "'lru_cache' needs no parentheses", fix)


@rule("lru-cache-with-maxsize-none", "UP033", calls="functools.lru_cache", fix=SAFE,
      only=since(9))  # fmt: skip
def lru_cache_with_maxsize_none(file: File, call: Call) -> None:
    """Since Python 3.9, a cache with no limit is called `functools.cache`.

    Flagged:
        import functools
        @functools.lru_cache(maxsize=None)
        def load(path): ...
    Fixed:
        import functools
        @functools.cache
        def load(path): ...
    Fine:
        import functools
        @functools.lru_cache(maxsize=None, typed=True)
        def load(path): ...
    """
    function, *arguments = call.children
    if len(arguments) == 1 and is_none(call.argument("maxsize")):
        if _is_decorator(call):
            is_member = isinstance(function, Name)
            fix = rewrite(file, call, "functools.cache", from_imports=is_member)
            file.report(call.parentheses, "write '@functools.cache'", fix)


@rule("redundant-open-modes", "UP015", calls=("open", "aiofiles.open"), fix=SAFE)
def redundant_open_modes(file: File, call: Call) -> None:
    """A file is opened for reading, as text and with universal newlines, unless the
    mode says otherwise.

    Flagged:
        source, target = open(old, "r"), open(new, "wt")
    Fixed:
        source, target = open(old), open(new, "w")
    Fine:
        source = open(old, "rb")
    """
    mode = call.argument("mode", 1)
    if not isinstance(mode, String) or not _is_valid_mode(letters := mode.value):
        return
    shortest = {"r" if each == "U" else each for each in letters} - {"t"}
    if shortest == {"r"}:
        arguments = call.children[1:]
        own = call.keyword("mode") or mode
        holds_a_place = own == mode and len(call.arguments) > 2
        fix = None if holds_a_place else delete_items(file, arguments, [own])
        file.report(mode, "this mode is the default", fix)
    elif shortest != set(letters):
        quote = mode.text[-1]
        text = quote + "".join(each for each in "rwaxb+" if each in shortest) + quote
        file.report(mode, f"this mode is the same as {text}", replace(mode, text))


def _is_valid_mode(mode: str) -> bool:
    letters = set(mode)
    if len(letters) < len(mode) or letters >= {"b", "t"} or letters >= {"U", "+"}:
        return False
    purposes = {"r" if each == "U" else each for each in letters - set("bt+")}
    return len(purposes) == 1 and purposes <= set("rwax")


@rule("datetime-timezone-utc", "UP017", names="datetime.timezone.utc", fix=SAFE,
      only=since(11))  # fmt: skip
def datetime_timezone_utc(file: File, name: Node) -> None:
    """Since Python 3.11, the same object has the shorter name `datetime.UTC`.

    Flagged:
        import datetime
        now = datetime.datetime.now(datetime.timezone.utc)
    Fixed:
        import datetime
        now = datetime.datetime.now(datetime.UTC)
    Flagged:
        from datetime import datetime, timezone
        now = datetime.now(timezone.utc)
    Fixed:
        from datetime import datetime, timezone, UTC
        now = datetime.now(UTC)
    Fine [target=10]:
        import datetime
        now = datetime.datetime.now(datetime.timezone.utc)
    """
    fix = rewrite(file, name, "datetime.UTC", from_imports=True)
    file.report(name, "write 'datetime.UTC'", fix)


@rule("unnecessary-literal-constructor", "UP018", calls=tuple(EMPTY_VALUES), fix=SAFE)
def unnecessary_literal_constructor(file: File, call: Call) -> None:
    """A literal has its type already, and each of these types has an empty literal.

    Flagged:
        name, count = str(), int(-1)
    Fixed:
        name, count = "", -1
    Fine:
        count = int("1")
    """
    function, *arguments = call.children
    if arguments and not isinstance(arguments[0], Literal | Unary | Keyword):
        return
    name = file.resolve(function)
    literal, keyword = EMPTY_VALUES[name]
    if arguments:
        value = call.argument(keyword, 0)
        if len(arguments) > 1 or not value or not _is_literal_of(file, value, name):
            return
        literal = value.text
    field = call.enclosing(Field)
    if not field or not field.enclosing(Field):  # there, the quotes may run out
        fix = rewrite(file, call, "$LITERAL", literal=literal)
        file.report(call, f"write the literal, without '{name}()'", fix)


def _is_literal_of(file: File, node: Node, name: str) -> bool:
    if isinstance(node, Unary):
        is_literal = node.operator in "+-" and isinstance(node.operand, Number)
        is_literal = is_literal and name != "complex"
    else:
        is_literal = isinstance(node, Literal)
    return is_literal and type_of_expression(file, node) == name


@rule("open-alias", "UP020", calls="io.open", fix=SAFE)
def open_alias(file: File, call: Call) -> None:
    """In Python 3, `io.open` is the builtin `open`.

    Flagged:
        import io
        log = io.open(path, encoding="utf-8")
    Fixed:
        import io
        log = open(path, encoding="utf-8")
    Fine:
        import gzip
        log = gzip.open(path)
    """
    file.report(call, "call the builtin 'open'", rewrite(file, call.function, "open"))


@rule("subprocess-run-with-universal-newlines", "UP021", calls="subprocess.run",
      fix=SAFE)  # fmt: skip
def subprocess_run_with_universal_newlines(file: File, call: Call) -> None:
    """`universal_newlines` is the old name of `text`, which says what it does.

    Flagged:
        import subprocess
        subprocess.run(command, universal_newlines=True)
    Fixed:
        import subprocess
        subprocess.run(command, text=True)
    Fine:
        import subprocess
        subprocess.run(command, text=True)
    """
    if keyword := call.keyword("universal_newlines"):
        name = Span(keyword.start, keyword.start + len("universal_newlines"))
        fix = replace(name, "text")
        if call.keyword("text"):
            fix = delete_items(file, call.children[1:], [keyword])
        file.report(name, "this argument is now called 'text'", fix)


@rule("subprocess-run-with-piped-stdout-and-stderr", "UP022", calls="subprocess.run",
      fix=UNSAFE)  # fmt: skip
def subprocess_run_with_piped_stdout_and_stderr(file: File, call: Call) -> None:
    """`capture_output=True` pipes both streams.

    Flagged:
        from subprocess import PIPE, run
        run(command, stdout=PIPE, check=True, stderr=PIPE)
    Fixed:
        from subprocess import PIPE, run
        run(command, capture_output=True, check=True)
    Fine:
        from subprocess import PIPE, STDOUT, run
        run(command, stdout=PIPE, stderr=STDOUT)
    """
    piped = [
        keyword
        for keyword in call.keywords
        if keyword.name in ("stdout", "stderr")
        and file.resolve(keyword.value) == "subprocess.PIPE"
    ]
    if len(piped) == 2:
        fix = replace(piped[0], "capture_output=True")
        fix += delete_items(file, call.children[1:], piped[1:])
        is_taken = call.keyword("capture_output")
        file.report(call, "write 'capture_output=True'", None if is_taken else fix)
