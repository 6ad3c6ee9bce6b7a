"""Where a change begins, and the files that it touches."""

import os
import re

from neaten.git.repository import (
    GitError,
    git,
    git_line,
    is_shallow,
    own_root,
    split_names,
)
from neaten.settings.keys import UsageError

# Users' own diff settings must not change what is parsed here.
PLAIN_DIFF = (
    "diff",
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--no-relative",
    "--find-renames",
)
VERIFY = ("rev-parse", "--quiet", "--verify")
LONGEST_COMMAND = 24_000  # characters of arguments; Windows allows 32,767 in all


def base_commit(root: str, since: str | None) -> str | None:
    """Where the change begins; None before the first commit."""
    head = "HEAD"
    if since is None and os.environ.get("PRE_COMMIT_FROM_REF"):
        since = os.environ["PRE_COMMIT_FROM_REF"]
        head = os.environ.get("PRE_COMMIT_TO_REF") or head
    if since is None:
        return git_line(root, *VERIFY, "HEAD", allow=1) or None
    try:
        return git_line(root, "merge-base", "--end-of-options", since, head)
    except GitError:
        place = "" if root == own_root() else f"in {os.path.relpath(root)}, "
        raise UsageError(place + _no_base(root, since)) from None


def _no_base(root: str, since: str) -> str:
    branch = since.removeprefix("origin/")
    is_known = git(root, *VERIFY, "--end-of-options", since + "^{commit}", allow=1)
    refspec = ""
    if branch != since and not is_known:
        refspec = f" origin {branch}:refs/remotes/{since}"
    elif not is_known and is_shallow(root) and re.fullmatch(r"[\w./-]+", since):
        is_hash = re.fullmatch("[0-9a-f]{7,}", since)
        refspec = "" if is_hash else f" origin {since}:{since}"
    if is_shallow(root):
        return (
            f"this shallow clone lacks the merge base of {since} and HEAD;"
            f" run `git fetch --unshallow{refspec}` (in GitHub Actions: fetch-depth: 0)"
        )
    if is_known:
        return f"{since} and HEAD have no commit in common"
    advice = f"; try `git fetch{refspec}`" if refspec else ""
    return f"git knows no revision {since}{advice}"


def changed_files(root: str, base: str | None) -> tuple[set[str], set[str]]:
    """The work tree's files that differ from `base`, and those that are all new."""
    listed = ["--others"] if base else ["--others", "--cached"]
    new = set(split_names(git(root, "ls-files", "-z", "--exclude-standard", *listed)))
    if not base:
        return set(), new
    changed = split_names(git(root, *PLAIN_DIFF, "-z", "--name-only", base, "--"))
    return set(changed), new
