"""Getting at the code that is to be checked."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from typing import Any

from neaten.action.event import fetch_merge_base, is_test_merge
from neaten.git.repository import current_root, git, git_line, own_root

# A pull request's files are only data: no hook runs, and no link leads out of them.
INERT = ("-c", f"core.hooksPath={os.devnull}", "-c", "core.symlinks=false")


def trust_checkout(scratch: str) -> None:
    """In a `container:` job the checkout is another user's, and git would refuse it.

    Some gits take `safe.directory` only from the global config, so ours gets a
    global config of its own, which includes the user's.
    """
    root = own_root()
    if root is None:
        return
    usual = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    chosen = os.environ.get("GIT_CONFIG_GLOBAL")
    included = [chosen] if chosen else [f"{usual}/git/config", "~/.gitconfig"]
    paths = [os.path.abspath(os.path.expanduser(path)) for path in included]
    values = [("include.path", path) for path in paths]
    values += [("safe.directory", root + end) for end in ("", "/*")]
    config = os.path.join(scratch, "gitconfig")
    with open(config, "wb") as file:
        for name, value in values:
            section, key = name.split(".")
            text = value.replace(os.sep, "/").replace("\\", "\\\\").replace('"', '\\"')
            file.write(os.fsencode(f'[{section}]\n{key} = "{text}"\n'))
    os.environ["GIT_CONFIG_GLOBAL"] = config


def lacks_the_change(pull: dict[str, Any]) -> bool:
    """Under `pull_request_target`, what is checked out by default is the base."""
    is_target = os.environ.get("GITHUB_EVENT_NAME") == "pull_request_target"
    if not is_target and own_root() is None:
        return False  # a job without git gets the test merge as an archive
    root, head = current_root(), pull["head"]["sha"]
    current = git_line(root, "rev-parse", "HEAD")
    if current == head or is_test_merge(root, pull):
        return False
    if not is_target:
        return bool(current == pull["base"]["sha"])
    return bool(fetch_merge_base(root, current, head) != head)


@contextmanager
def inside_copy_of(pull: dict[str, Any], scratch: str) -> Iterator[None]:
    """Work in a checkout of the head, outside the workspace that later steps trust."""
    root, head = current_root(), pull["head"]["sha"]
    fetch_merge_base(root, pull["base"]["sha"], head)
    copy = os.path.realpath(tempfile.mkdtemp(dir=scratch))
    command = (*INERT, "worktree", "add", "--quiet", "--detach", copy, head)
    git(root, *command, variables={"GIT_LFS_SKIP_SMUDGE": "1"})
    try:
        with chdir(os.path.join(copy, os.path.relpath(os.getcwd(), root))):
            yield
    finally:
        git(root, "worktree", "remove", "--force", copy)
