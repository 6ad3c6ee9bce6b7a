"""What a change touches: its files, and the lines in them."""

import codecs
import os
import re

from neaten.project.git import GitError, git, git_line, is_shallow, split_names
from neaten.project.keys import UsageError

LineRanges = tuple[tuple[int, int], ...]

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
HEADER = rb'(?m)^(?:\+\+\+ (?:"b/(.*)"|b/(.*?))\t?|@@ -\S+ \+(\d+)(?:,(\d+))? @@.*)$'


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
        raise UsageError(_no_base(root, since)) from None


def _no_base(root: str, since: str) -> str:
    branch = since.removeprefix("origin/")
    is_known = git(root, *VERIFY, "--end-of-options", since + "^{commit}", allow=1)
    refspec = ""
    if branch != since and not is_known:
        refspec = f" origin {branch}:refs/remotes/{since}"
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


def changed_lines(root: str, *revisions: str) -> dict[str, LineRanges]:
    """For each file, the first and last line of each change, on the new side.

    `(n, n - 1)` is a deletion before line n.
    """
    shape = (
        "--unified=0",
        "--inter-hunk-context=0",
        "--text",
        "--dst-prefix=b/",
        "--output-indicator-new=>",
    )
    patch = git(root, *PLAIN_DIFF, *shape, *revisions, "--")
    ranges: dict[str, list[tuple[int, int]]] = {}
    current: list[tuple[int, int]] = []
    for match in re.finditer(HEADER, patch):
        quoted, plain, start, count = match.groups()
        if start is None:
            name = plain or codecs.decode(quoted, "unicode_escape").encode("latin-1")
            current = ranges.setdefault(os.fsdecode(name), [])
        elif count != b"0":
            current.append((int(start), int(start) + int(count or 1) - 1))
        elif start != b"0":
            current.append((int(start) + 1, int(start)))
    return {name: tuple(found) for name, found in ranges.items()}
