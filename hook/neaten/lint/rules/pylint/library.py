"""Mistakes with files, the environment, processes and locks."""

from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.lint.rules.pylint.plain_types import plain_types
from neaten.syntax.view import As, Call, Node, String, With

LOCKS = tuple(
    f"threading.{name}"
    for name in "BoundedSemaphore Condition Lock RLock Semaphore".split()
)


@rule(
    "bad-open-mode", "PLW1501", match=("open($$$)", "pathlib.Path($$$PARTS).open($$$)")
)
def bad_open_mode(file: File, call: Call, parts: list[Node] | None = None) -> None:
    """A mode has one of `r`, `w`, `a` and `x`, and may add `+` and one of `b` and `t`.
    Any other is a ValueError.

    Flagged:
        stream = open(path, "rw")
    Fine:
        stream = open(path, "r+")
    """
    mode = call.argument("mode", 1 if parts is None else 0)
    if isinstance(mode, String) and not _is_mode(mode.value):
        file.report(mode, f"{mode.value!r} is not a mode")


def _is_mode(mode: str) -> bool:
    letters = set(
        mode.replace("U", "r")
    )  # before Python 3.11, `U` was a kind of reading
    return (
        len(set(mode)) == len(mode)
        and letters <= set("rwax+bt")
        and len(letters & set("rwax")) == 1
        and not letters >= set("bt")
    )


@rule("invalid-getenv-key", "PLE1507", calls="os.getenv")
def invalid_getenv_key(file: File, call: Call) -> None:
    """The name of an environment variable is a string. Anything else is a TypeError.

    Flagged:
        import os
        home = os.getenv(["HOME"])
    Fine:
        import os
        home = os.getenv("HOME")
    """
    if (key := call.argument("key", 0)) and plain_types(file, key) - {"str"}:
        file.report(key, "the variable's name must be a string")


@rule("invalid-envvar-default", "PLW1508", calls=("os.getenv", "os.environ.get"))
def invalid_envvar_default(file: File, call: Call) -> None:
    """A variable that is set gives a string. With a default of another type, the code
    works until somebody sets it.

    Flagged:
        import os
        port = os.getenv("PORT", 8000)
    Fine:
        import os
        port = int(os.getenv("PORT", "8000"))
    """
    default = call.argument("default", 1)
    if default and plain_types(file, default) - {"str", "None"}:
        file.report(default, "make the default a string or None")


@rule("shallow-copy-environ", "PLW1507", match="copy.copy(os.environ)", fix=UNSAFE)
def shallow_copy_of_environ(file: File, call: Call) -> None:
    """Such a copy shares its data with `os.environ`, so changing it changes the
    process.

    Flagged:
        import copy, os
        env = copy.copy(os.environ)
    Fixed:
        import copy, os
        env = os.environ.copy()
    Fine:
        import os
        env = dict(os.environ)
    """
    fix = rewrite(file, call, "$ENVIRON.copy()", environ=call.arguments[0])
    file.report(call, "this is still the real environment: call os.environ.copy()", fix)


@rule("subprocess-popen-preexec-fn", "PLW1509", calls="subprocess.Popen")
def preexec_fn(file: File, call: Call) -> None:
    """`preexec_fn` runs Python between fork and exec, and can deadlock if there are
    other threads. Options such as `start_new_session` and `umask` do its usual jobs.

    Flagged:
        import os, subprocess
        subprocess.Popen(command, preexec_fn=os.setsid)
    Fine:
        import subprocess
        subprocess.Popen(command, start_new_session=True)
    """
    if (keyword := call.keyword("preexec_fn")) and not is_none(keyword.value):
        file.report(keyword, "preexec_fn can deadlock a program that has threads")


@rule("subprocess-run-without-check", "PLW1510", calls="subprocess.run")
def run_without_check(file: File, call: Call) -> None:
    """By default `run` says nothing when the command fails. Pass `check=True`, or
    `check=False` to show that this is meant.

    Flagged:
        import subprocess
        subprocess.run(["make"])
    Fine:
        import subprocess
        subprocess.run(["make"], check=True)
    """
    if not call.keyword("check"):
        file.report(call.function, "say with check= whether a failure should raise")


@rule("useless-with-lock", "PLW2101", calls=LOCKS)
def lock_of_its_own(file: File, call: Call) -> None:
    """Each thread that gets here makes a new lock, so none waits. Share one.

    Flagged:
        import threading
        with threading.Lock(): total += 1
    Fine:
        import threading
        lock = threading.Lock()
        with lock: total += 1
    """
    item = call.parent if isinstance(call.parent, As) else call
    if item and isinstance(item.parent, With):
        file.report(call, "no other thread has this lock")
