"""Posting fixes as one review of one-click suggestions."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from neaten.action.api import Api, ApiError
from neaten.action.summary import fenced
from neaten.engine.findings import Finding
from neaten.report.grouping import independent_groups
from neaten.report.model import FileReport, edits_of, message_of
from neaten.report.terminal import count, printable

MOST_COMMENTS = 30  # larger reviews run into GitHub's abuse limits
LONGEST_BODY = 60_000
MARKER = r"<!-- neaten:(\w+) -->"
HUNK_HEADER = r"(?m)^@@ -\S+ \+(\d+)(?:,(\d+))? @@"


class Suggestion(NamedTuple):
    path: str
    first: int
    last: int
    body: str
    marker: str

    def comment(self) -> dict[str, object]:
        comment: dict[str, object] = {
            "path": self.path,
            "body": f"{self.body}<!-- neaten:{self.marker} -->",
            "line": self.last,
            "side": "RIGHT",
        }
        if self.first < self.last:
            comment |= {"start_line": self.first, "start_side": "RIGHT"}
        return comment

    def is_within(self, hunks: list[range]) -> bool:
        after = bisect_right(hunks, self.first, key=lambda hunk: hunk.start)
        return after > 0 and self.last in hunks[after - 1]


def _body(group: list[Finding], lines: list[str]) -> str:
    reasons = dict.fromkeys(
        printable(f"{finding.code}: {message_of(finding)}") + "\n" for finding in group
    )
    code = "".join(line + "\n" for line in lines)
    return fenced("".join(reasons), "text") + fenced(code, "suggestion")


def suggestions_for(report: FileReport) -> Iterator[Suggestion]:
    seen: dict[str, int] = {}
    if re.search(rb"\r(?!\n)", report.text):
        return  # GitHub does not count those lines as we do
    for group in independent_groups(report):
        first, old, new = report.replacement(edits_of(group))
        while len(old) > 1 and new and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        is_at_end = first + len(old) > report.lines.line_of(len(report.text))
        if len(new) > 1 and not new[-1] and is_at_end:
            new = new[:-1]
        if old == new:
            continue  # only line ends differ, which a suggestion cannot change
        body = _body(group, new)
        # Not by line number, which moves with every push.
        key = ascii((report.project_path, old, new))
        seen[key] = seen.get(key, 0) + 1
        marker = hashlib.sha256(f"{key}{seen[key]}".encode()).hexdigest()[:20]
        if len(body) < LONGEST_BODY:
            last = first + len(old) - 1
            yield Suggestion(report.project_path, first, last, body, marker)


def _hunks_in(patch: str) -> list[range]:
    headers = re.findall(HUNK_HEADER, patch)
    return [range(int(start), int(start) + int(size or 1)) for start, size in headers]


def commentable(api: Api, number: int) -> dict[str, list[range]]:
    """For each file of the pull request, the lines of each hunk."""
    files = api.pages(f"/pulls/{number}/files")
    return {file["filename"]: _hunks_in(file.get("patch") or "") for file in files}


def post_review(
    api: Api,
    pull: dict[str, Any],
    reports: list[FileReport],
    hunks: dict[str, list[range]],
) -> int:
    """Returns how many suggestions were posted."""
    path = f"/pulls/{pull['number']}"
    posted = {
        marker
        for comment in api.pages(f"{path}/comments")
        for marker in re.findall(MARKER, comment["body"])
    }
    fresh = [
        suggestion
        for report in reports
        for suggestion in suggestions_for(report)
        if suggestion.marker not in posted
        and suggestion.is_within(hunks[suggestion.path])
    ]
    chosen = fresh[:MOST_COMMENTS]
    if not chosen:
        return 0
    body = f"neaten suggests {count(len(chosen), 'change')}."
    if left_out := len(fresh) - len(chosen):
        body += f" The job summary has {left_out} more."
    review = {
        "commit_id": pull["head"]["sha"],
        "event": "COMMENT",
        "body": body,
        "comments": [suggestion.comment() for suggestion in chosen],
    }
    api.call(f"{path}/reviews", review)
    return len(chosen)


def why_not_posted(error: ApiError) -> str:
    if error.status in (403, 404) and "rate limit" not in str(error):
        return f"the token cannot write to this pull request, as on a fork ({error})"
    return str(error)
