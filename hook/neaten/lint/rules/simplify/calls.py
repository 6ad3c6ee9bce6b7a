"""Files, environment variables and strings."""

from neaten.lint.editing import replace, string_literal
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.definitions import last_name
from neaten.lint.questions.flow import statement_around
from neaten.lint.questions.values import constant_value
from neaten.lint.registry import rule
from neaten.syntax.view import (
    Attribute,
    Call,
    Function,
    Name,
    Node,
    Return,
    String,
    Subscript,
    With,
)

OPENERS = tuple("""
    open bz2.open codecs.open dbm.open dbm.dumb.open dbm.gnu.open dbm.ndbm.open
    dbm.sqlite3.open fileinput.FileInput fileinput.input gzip.open io.open io.open_code
    lzma.LZMAFile lzma.open shelve.open tarfile.open tarfile.TarFile.taropen
    tempfile.NamedTemporaryFile tempfile.SpooledTemporaryFile tempfile.TemporaryFile
    tokenize.open wave.open
    """.split())
WITH_OPEN_METHOD = (
    "pathlib.Path",
    "tarfile.TarFile",
    "zipfile.ZipFile",
    "lzma.LZMAFile",
)
# Methods that close their argument later.
ENTERING = (
    "enter_context", "enter_async_context", "enterContext", "enterAsyncContext",
    "enterClassContext",
)  # fmt: skip
LOWER_CASE_VARIABLES = ("http_proxy", "https_proxy", "no_proxy")


@rule("uncapitalized-environment-variables", "SIM112", fix=UNSAFE,
      match=("os.environ[$NAME]", "os.environ.get($NAME, $$$)",
             "os.getenv($NAME, $$$)"))  # fmt: skip
def uncapitalized_environment_variable(file: File, access: Node, name: Node) -> None:
    """Windows turns these names into capitals, so only such names act alike everywhere.

    The fix is unsafe because elsewhere it reads another variable.

    Flagged:
        import os
        token = os.environ["api_token"]
    Fixed:
        import os
        token = os.environ["API_TOKEN"]
    Fine:
        import os
        proxy = os.getenv("no_proxy")
    """
    if isinstance(access, Subscript) and isinstance(access.value, Name):
        return  # as in Ruff
    if isinstance(name, String) and name.value not in LOWER_CASE_VARIABLES:
        if (capitals := name.value.upper()) != name.value:
            literal = string_literal(capitals)
            fix = replace(name, literal) if isinstance(access, Subscript) else None
            file.report(name, f"name this variable {literal}", fix)


@rule("open-file-without-context-manager", "SIM115", calls=OPENERS,
      match=tuple(f"{each}($$$).open($$$)" for each in WITH_OPEN_METHOD))  # fmt: skip
def open_without_context_manager(file: File, call: Call) -> None:
    """Without `with`, an exception leaves the file open, and its data unwritten.

    Unlike Ruff, we let pass any `enter_context`, wherever its stack was made.

    Flagged:
        text = open(path).read()
    Fine:
        with open(path) as file:
            text = file.read()
        log = stack.enter_context(open(path))
    """
    user = call.parent
    if isinstance(user, Attribute) and user.name == "close":
        return
    function = file.node(file.scope(call).node)
    if isinstance(function, Function) and function.name == "__enter__":
        return
    if isinstance(user, Call) and last_name(user.function) in ENTERING:
        file.is_silenced(call)
    elif not isinstance(statement_around(call), With | Return):
        file.report(call.function, "open this in a `with` statement")


@rule("split-static-string", "SIM905", methods=("split", "rsplit"), fix=SAFE)
def split_static_string(file: File, call: Call) -> None:
    """A list shows its items, and needs no work when the code runs.

    Flagged:
        units = "B kB MB".split()
    Fixed:
        units = ["B", "kB", "MB"]
    Fine:
        units = "B kB MB".split(separator)
    """
    text = call.function.first_part()
    if not isinstance(text, String) or call.unpacks:
        return
    given, count = call.argument("sep", 0), call.argument("maxsplit", 1)
    separator = constant_value(given) if given else None
    limit = constant_value(count) if count else -1
    if not isinstance(separator, str | None) or not isinstance(limit, int):
        return
    fix = None
    if separator != "" and limit.bit_length() < 32:
        split = str.split if last_name(call.function) == "split" else str.rsplit
        items = ", ".join(map(string_literal, split(text.value, separator, limit)))
        fix = replace(call, f"[{items}]")
    file.report(call, "write this as a list", fix)
