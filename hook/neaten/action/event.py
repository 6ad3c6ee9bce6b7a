"""The event that started the workflow, and the commit that its change begins at."""

import json
import os
import re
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


def fetch_base(root: str, event: dict[str, Any]) -> str | None:
    """The commit that the change is measured from; None if the event has none."""
    pull = event.get("pull_request")
    if pull:
        parents = parents_of_head(root)
        # A test merge's first parent can be newer than the base that the event names.
        is_test_merge = parents[1:] == [pull["head"]["sha"]]
        base = parents[0] if is_test_merge else pull["base"]["sha"]
    else:
        base = event.get("merge_group", {}).get("base_sha") or event.get("before") or ""
    if not re.fullmatch("[0-9a-f]{40,64}", base) or not base.strip("0"):
        return None
    try:
        fetch_merge_base(root, base, git_line(root, "rev-parse", "HEAD"))
    except GitError as error:
        if not pull:
            return None  # a forced push can leave the old commit unreachable
        message = f"cannot fetch the base; check out with fetch-depth: 0 ({error})"
        raise UsageError(message) from None
    return str(base)


def fetch_merge_base(root: str, base: str, head: str) -> str:
    """Fetch ever more history, until the two commits meet."""
    for depth in (2, 100, 5000, 2**31 - 1):
        if git(root, "merge-base", base, head, allow=128):
            break
        deepen = [f"--depth={depth}"] if is_shallow(root) else []
        git(root, "fetch", "--no-tags", *deepen, "origin", base, head)
    return git_line(root, "merge-base", base, head)
