"""Running git."""

import os
from collections.abc import Callable
from functools import cache

from neaten.paths import path_from
from neaten.settings.keys import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from subprocess import Popen

# A hook's environment names its own repository, and would mislead git about another.
HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
# These would change what our pathspecs mean. Magit, for one, sets the first.
PATHSPEC_VARIABLES = [
    f"GIT_{kind}_PATHSPECS" for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")
]
MISUSED = 129  # git's exit status

# Work of ours, such as a slow import, that takes no time if it is done while git runs.
Meanwhile = Callable[[], object] | None


class GitError(UsageError):
    pass


class GitMissingError(GitError):
    """Git is not installed."""


@cache
def _named_repository() -> dict[str, str]:
    """GIT_DIR and GIT_WORK_TREE, made absolute, where they name the repository."""
    git_dir, work_tree = os.environ.get("GIT_DIR"), os.environ.get("GIT_WORK_TREE")
    if not git_dir and not work_tree:
        return {}
    # A hook gets them, and may have changed its folder since.
    marker = _nearest_marker(os.getcwd())
    if marker and os.path.isfile(marker) and not work_tree:
        return {}  # a linked worktree or a submodule
    if marker and git_dir and work_tree in (None, os.curdir):
        if os.path.realpath(git_dir) == os.path.realpath(marker):
            return {"GIT_WORK_TREE": os.path.dirname(marker), "GIT_DIR": marker}
    question = ("rev-parse", "--show-toplevel", "--absolute-git-dir")
    answer = os.fsdecode(_run(os.curdir, question, allow=128)).splitlines()
    paths = map(os.path.normpath, answer)
    return dict(zip(("GIT_WORK_TREE", "GIT_DIR"), paths, strict=False))


def _nearest_marker(folder: str) -> str | None:
    while not os.path.lexists(marker := os.path.join(folder, ".git")):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return marker


_roots: dict[str, str | None] = {}  # by folder


def repository_root(folder: str) -> str | None:
    """`folder` is absolute."""
    below = []
    while folder not in _roots:
        is_named = folder == _named_repository().get("GIT_WORK_TREE")
        if is_named or os.path.lexists(os.path.join(folder, ".git")):
            _roots[folder] = folder
        elif folder == os.path.dirname(folder):
            _roots[folder] = None
        else:
            below.append(folder)
            folder = os.path.dirname(folder)
    _roots.update(dict.fromkeys(below, _roots[folder]))
    return _roots[folder]


def own_root() -> str | None:
    """That of the repository which git itself would use here."""
    return _named_repository().get("GIT_WORK_TREE") or repository_root(os.getcwd())


def current_root() -> str:
    root = own_root()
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
    meanwhile: Meanwhile = None,
    warnings: list[str] | None = None,
) -> bytes:
    """What git prints. An exit status above `allow` raises GitError.

    The lines of its stderr are added to `warnings`.
    """
    environment = _environment(root, variables or {})
    return _run(root, arguments, stdin, allow, environment, meanwhile, warnings)


def start_git(root: str, *arguments: str) -> "Popen[bytes]":
    """For a git that answers one request after another."""
    from subprocess import DEVNULL

    return _start(root, arguments, _environment(root, {}), DEVNULL)


def _environment(root: str, added: dict[str, str]) -> dict[str, str] | None:
    """None if ours will do."""
    dropped = [*PATHSPEC_VARIABLES]
    if root == own_root():
        added = _named_repository() | added
    else:
        dropped += HOOK_VARIABLES
    if not added and not any(name in os.environ for name in dropped):
        return None
    return {name: os.environ[name] for name in os.environ.keys() - dropped} | added


def _start(
    folder: str,
    arguments: tuple[str, ...],
    environment: dict[str, str] | None,
    stderr: int,
) -> "Popen[bytes]":
    from subprocess import PIPE, Popen

    command = ["git", *arguments]
    try:
        return Popen(
            command, cwd=folder, env=environment, stdin=PIPE, stdout=PIPE, stderr=stderr
        )
    except OSError as error:
        kind = GitMissingError if isinstance(error, FileNotFoundError) else GitError
        raise kind(f"cannot run git: {error.strerror}") from None


def _run(
    folder: str,
    arguments: tuple[str, ...],
    stdin: bytes = b"",
    allow: int = 0,
    environment: dict[str, str] | None = None,
    meanwhile: Meanwhile = None,
    warnings: list[str] | None = None,
) -> bytes:
    from subprocess import PIPE

    with _start(folder, arguments, environment, PIPE) as process:
        if meanwhile:
            meanwhile()
        output, complaint = process.communicate(stdin)
    if not 0 <= process.returncode <= allow:
        if process.returncode == MISUSED and arguments[0] == "diff":
            # Where git refuses the repository, `git diff` only prints its usage.
            _run(folder, ("rev-parse", "--git-dir"), environment=environment)
        raise GitError(f"git failed: {' '.join(os.fsdecode(complaint).split())}")
    if warnings is not None:
        warnings += os.fsdecode(complaint).splitlines()
    return output


def git_line(root: str, *arguments: str, allow: int = 0) -> str:
    return os.fsdecode(git(root, *arguments, allow=allow)).removesuffix("\n")


@cache
def git_folder(root: str) -> str:
    folder = os.path.join(root, ".git")
    if "GIT_DIR" in os.environ or not os.path.isdir(folder):
        return git_line(root, "rev-parse", "--absolute-git-dir")
    return folder


def is_merging(root: str) -> bool:
    return os.path.exists(os.path.join(git_folder(root), "MERGE_HEAD"))


def is_shallow(root: str) -> bool:
    return git_line(root, "rev-parse", "--is-shallow-repository") == "true"


@cache
def tracked_links(root: str) -> set[str]:
    """Under `core.symlinks=false`, each is a plain file that holds its target."""
    entries = split_names(git(root, "ls-files", "-z", "--stage", allow=128))
    return {line.partition("\t")[2] for line in entries if line.startswith("120000")}


def split_names(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def join_names(names: list[str]) -> bytes:
    return b"".join(os.fsencode(name) + b"\0" for name in names)


def relative(path: str, root: str) -> str:
    """With forward slashes, as git and patterns have them."""
    prefix = root if root.endswith(os.sep) else root + os.sep
    if path.startswith(prefix):
        return path[len(prefix) :].replace(os.sep, "/")
    return path_from(path, root).replace(os.sep, "/")


def absolute(name: str, root: str) -> str:
    return os.path.join(root, name.replace("/", os.sep))
