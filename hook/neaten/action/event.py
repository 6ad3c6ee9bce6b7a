"""The event that started the workflow, and the commit that its change begins at."""

import json
import os
import re
from contextlib import suppress
from typing import Any

from neaten.git.repository import GitError, git, git_line, is_shallow
from neaten.settings.keys import UsageError


def load_event() -> dict[str, Any]:
    if not os.environ.get("GITHUB_EVENT_PATH"):
        return {}
    with open(os.environ["GITHUB_EVENT_PATH"], encoding="utf-8") as file:
        event: dict[str, Any] = json.load(file)
    return event


def parents_of_head(root: str) -> list[str]:
    """From the commit itself: a shallow clone hides them from `rev-parse`."""
    header = git_line(root, "cat-file", "commit", "HEAD").partition("\n\n")[0]
    return re.findall(r"(?m)^parent (\w+)$", header)


def is_test_merge(root: str, pull: dict[str, Any]) -> bool:
    return parents_of_head(root)[1:] == [pull["head"]["sha"]]


def fetch_base(root: str, event: dict[str, Any]) -> str | None:
    """The commit that the change is measured from; None if the event has none."""
    head = git_line(root, "rev-parse", "HEAD")
    if pull := event.get("pull_request"):
        # A test merge's first parent can be newer than the base that the event names.
        is_merge = is_test_merge(root, pull)
        base = parents_of_head(root)[0] if is_merge else pull["base"]["sha"]
        try:
            fetch_merge_base(root, base, head)
        except GitError as error:
            message = f"cannot fetch the base; check out with fetch-depth: 0 ({error})"
            raise UsageError(message) from None
        return str(base)
    base = event.get("merge_group", {}).get("base_sha") or event.get("before") or ""
    if re.fullmatch("[0-9a-f]{40,64}", base) and base.strip("0"):
        with suppress(GitError):  # a forced push can leave the old commit unreachable
            fetch_merge_base(root, base, head)
            return str(base)
    with suppress(GitError):
        if "before" in event and (base := _default_branch(root, event)):
            return fetch_merge_base(root, base, head)
    return None


def _default_branch(root: str, event: dict[str, Any]) -> str | None:
    """Its commit, if another branch was pushed: a new one is measured from there."""
    pushed = event.get("ref") or os.environ.get("GITHUB_REF", "")
    name = event.get("repository", {}).get("default_branch")
    default = f"refs/heads/{name}"
    if not name or pushed == default or pushed.startswith("refs/tags/"):
        return None
    lines = git_line(root, "ls-remote", "origin", default).splitlines()
    return {ref: commit for commit, ref in map(str.split, lines)}.get(default)


def fetch_merge_base(root: str, base: str, head: str) -> str:
    """Fetch ever more history, until the two commits meet."""
    for depth in (2, 100, 5000, 2**31 - 1):
        if git(root, "merge-base", base, head, allow=128):
            break
        deepen = [f"--depth={depth}"] if is_shallow(root) else []
        git(root, "fetch", "--no-tags", *deepen, "origin", base, head)
    return git_line(root, "merge-base", base, head)
