"""Running git."""

import os
from collections.abc import Callable
from functools import cache

from neaten.project.keys import UsageError

# A hook's environment names its own repository, and would mislead git about another.
HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")

# Jobs that take no time if done while git runs: one for each process, in order.
# A `Run` puts here what it is about to need. Each is safe to leave undone.
MEANWHILE: list[Callable[[], object]] = []


class GitError(UsageError):
    pass


@cache
def repository_root(folder: str) -> str | None:
    """`folder` is absolute."""
    if os.path.lexists(os.path.join(folder, ".git")):
        return folder
    parent = os.path.dirname(folder)
    return None if parent == folder else repository_root(parent)


def current_root() -> str:
    root = repository_root(os.getcwd())
    if root is None:
        raise UsageError(
            "this needs a git repository, and the current folder is in none"
        )
    return root


def git(
    root: str,
    *arguments: str,
    stdin: bytes = b"",
    allow: int = 0,
    variables: dict[str, str] | None = None,
) -> bytes:
    """What git prints. An exit status above `allow` raises GitError."""
    from subprocess import PIPE, Popen

    environment = os.environ | variables if variables else None
    if root != repository_root(os.getcwd()):
        environment = dict(os.environ)
        for name in HOOK_VARIABLES:
            environment.pop(name, None)
    command = ["git", *arguments]
    try:
        process = Popen(
            command, cwd=root, env=environment, stdin=PIPE, stdout=PIPE, stderr=PIPE
        )
    except OSError as error:
        raise GitError(f"cannot run git: {error.strerror}") from None
    with process:
        if MEANWHILE:
            MEANWHILE.pop(0)()
        output, complaint = process.communicate(stdin)
    if not 0 <= process.returncode <= allow:
        raise GitError(f"git failed: {' '.join(os.fsdecode(complaint).split())}")
    return output


def git_line(root: str, *arguments: str, allow: int = 0) -> str:
    return os.fsdecode(git(root, *arguments, allow=allow)).removesuffix("\n")


def is_shallow(root: str) -> bool:
    return git_line(root, "rev-parse", "--is-shallow-repository") == "true"


def split_names(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def join_names(names: list[str]) -> bytes:
    return b"".join(os.fsencode(name) + b"\0" for name in names)


def relative(path: str, root: str) -> str:
    """With forward slashes, as git and patterns have them."""
    prefix = root if root.endswith(os.sep) else root + os.sep
    if path.startswith(prefix):
        return path[len(prefix) :].replace(os.sep, "/")
    return os.path.relpath(path, root).replace(os.sep, "/")


def absolute(name: str, root: str) -> str:
    return os.path.join(root, name.replace("/", os.sep))
