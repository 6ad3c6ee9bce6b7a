"""Exceptions that have become other names of a builtin one."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete_items
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.registry import rule, since
from neaten.syntax.view import Call, Handler, Node, Raise, Tuple

OS_ERRORS = (
    "EnvironmentError", "IOError", "WindowsError", "mmap.error", "os.error",
    "resource.error", "select.error", "socket.error",
)  # fmt: skip
TIMEOUTS = {"socket.timeout": 10, "asyncio.TimeoutError": 11}  # each since 3.N


@rule("os-error-alias", "UP024", names=OS_ERRORS, fix=SAFE)
def os_error_alias(file: File, name: Node) -> None:
    """`IOError`, `socket.error` and their kin are all `OSError`. Their names suggest a
    difference that is gone.

    Flagged:
        try: save()
        except (IOError, ValueError, OSError): raise IOError("not saved")
    Fixed:
        try: save()
        except (OSError, ValueError): raise OSError("not saved")
    Fine:
        try: save()
        except (OSError, EOFError): pass
    """
    _report_alias(file, name, OS_ERRORS, "OSError")


@rule("timeout-error-alias", "UP041", names=tuple(TIMEOUTS), fix=SAFE, only=since(10))
def timeout_error_alias(file: File, name: Node) -> None:
    """`socket.timeout` is the builtin `TimeoutError` since Python 3.10, and
    `asyncio.TimeoutError` since 3.11.

    Flagged:
        import asyncio
        try: await reply
        except asyncio.TimeoutError: pass
    Fixed:
        import asyncio
        try: await reply
        except TimeoutError: pass
    Fine [target=10]:
        import asyncio
        try: await reply
        except asyncio.TimeoutError: pass
    """
    aliases = tuple(each for each in TIMEOUTS if TIMEOUTS[each] <= file.target_version)
    if file.resolve(name) in aliases:
        _report_alias(file, name, aliases, "TimeoutError")


def _report_alias(
    file: File, name: Node, aliases: tuple[str, ...], builtin: str
) -> None:
    """Where it is raised, made or caught. A tuple is reported once."""
    parent = name.parent
    message = f"'{name.text}' is another name of '{builtin}'"
    if isinstance(parent, Tuple) and isinstance(parent.parent, Handler):
        caught = parent.elements
        if name == next(each for each in caught if file.resolve(each) in aliases):
            file.report(parent, message, _merged(file, parent, aliases, builtin))
    elif (
        isinstance(parent, Handler)
        or (isinstance(parent, Raise) and name == parent.exception)
        or (isinstance(parent, Call) and name == parent.function)
    ):
        file.report(name, message, rewrite(file, name, builtin))


def _merged(
    file: File, caught: Tuple, aliases: tuple[str, ...], builtin: str
) -> Fix | None:
    elements = caught.elements
    same = [each for each in elements if file.resolve(each) in (*aliases, builtin)]
    if same == elements:
        return rewrite(file, caught, builtin)
    fix = rewrite(file, same[0], builtin)
    return fix and fix + delete_items(file, elements, same[1:])
