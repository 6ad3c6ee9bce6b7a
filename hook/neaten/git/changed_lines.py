"""The lines that a change touches."""

import codecs
import os
import re
from collections.abc import Callable
from itertools import accumulate, pairwise

from neaten.git.blobs import Blobs, glob_escaped
from neaten.git.changes import LONGEST_COMMAND, PLAIN_DIFF, base_commit
from neaten.git.objects import Objects
from neaten.git.repository import git, is_merging, split_names
from neaten.style.options import LineRanges
from neaten.text.line_matching import matching_lines

NO_CONTEXT = {"GIT_DIFF_OPTS": "-u0"}  # it would beat the flag
HEADER = rb'(?m)^(?:\+\+\+ (?:"b/(.*)"|b/(.*?))\t?|@@ -\S+ \+(\d+)(?:,(\d+))? @@.*)$'


def touched_lines(
    root: str, base: str | None, names: list[str], content_of: Callable[[str], bytes]
) -> dict[str, LineRanges]:
    """In the work tree since `base`; with none, in what is staged."""
    if not names:
        return {}
    blobs = Blobs(root)
    filtered = blobs.find_filtered(names, by=("filter",))

    def since(commit: str | None) -> dict[str, LineRanges]:
        revisions = ([] if base else ["--cached"]) + ([commit] if commit else [])
        lines = changed_lines(root, names, *revisions)
        if filtered:
            renamed = old_names(root, revisions)
            before = {name: renamed.get(name, name) for name in lines.keys() & filtered}
            start = commit or base_commit(root, None)
            old = blobs.check_out([*before.values()], commit=start) if start else {}
            for name, old_name in before.items():
                lines[name] = _compared(old.get(old_name, b""), content_of(name))
        return lines

    lines = since(base)
    if is_merging(root):  # what comes unchanged from the other side is not ours to fix
        theirs = since("MERGE_HEAD")
        return {name: _shared(lines[name], theirs.get(name, ())) for name in lines}
    return lines


def old_contents(root: str, base: str | None, names: list[str]) -> dict[str, bytes]:
    """What these files held before the change, under whatever name."""
    with Objects(root) as objects:
        commit = base or "HEAD"
        contents = {name: objects.read(commit, name) for name in names}
        if None in contents.values():
            for name, old_name in old_names(root, [base or "--cached"]).items():
                if name in contents:
                    contents[name] = objects.read(commit, old_name)
    return {name: content for name, content in contents.items() if content is not None}


def changed_lines(
    root: str, names: list[str], *revisions: str
) -> dict[str, LineRanges]:
    """For each of these files, the first and last line of each change, on the new side.

    `(n, n - 1)` is a deletion before line n.
    """
    patch = _patch(root, names, revisions)
    # A file may only seem new: git finds a rename only if asked about both names.
    if b"\nnew file mode " in patch:
        shape = ("--no-renames", "-z", "--name-only", "--diff-filter=D")
        if gone := split_names(git(root, *PLAIN_DIFF, *shape, *revisions, "--")):
            patch = _patch(root, names + gone, revisions)
    ranges: dict[str, list[tuple[int, int]]] = {}
    current: list[tuple[int, int]] = []
    for match in re.finditer(HEADER, patch):
        quoted, plain, start, count = match.groups()
        if start is None:
            name = plain or codecs.decode(quoted, "unicode_escape").encode("latin-1")
            current = ranges.setdefault(os.fsdecode(name), [])
        elif count != b"0":
            current.append((int(start), int(start) + int(count or 1) - 1))
        else:
            current.append((int(start) + 1, int(start)))
    return {name: tuple(found) for name, found in ranges.items()}


def _patch(root: str, names: list[str], revisions: tuple[str, ...]) -> bytes:
    """Git is asked about these files alone, since another may be a huge binary."""
    shape = (
        "--unified=0",
        "--inter-hunk-context=0",
        "--text",
        "--diff-filter=d",
        "--dst-prefix=b/",
        "--output-indicator-new=>",
    )
    paths = [f":(literal){name}" for name in names]
    if len(" ".join(paths)) > LONGEST_COMMAND:  # then ask for files of their kinds
        ends = {os.path.splitext(name)[1] or os.path.basename(name) for name in names}
        paths = ["*" + glob_escaped(end) for end in ends]
    command = (*PLAIN_DIFF, *shape, *revisions, "--", *paths)
    return git(root, *command, variables=NO_CONTEXT)


def old_names(root: str, revisions: list[str]) -> dict[str, str]:
    shape = ("-z", "--name-status", "--diff-filter=R")
    fields = split_names(git(root, *PLAIN_DIFF, *shape, *revisions, "--"))
    return dict(zip(fields[2::3], fields[1::3], strict=True))


def _compared(old: bytes, new: bytes) -> LineRanges:
    """Git would compare what the filter makes of the two."""
    before, after = re.split(rb"\r?\n", old), re.split(rb"\r?\n", new)
    kept = matching_lines(before, after).items()
    gaps = pairwise([(0, 0), *kept, (len(before) + 1, len(after) + 1)])
    return tuple((b + 1, z - 1) for (a, b), (y, z) in gaps if y > a + 1 or z > b + 1)


def _shared(ours: LineRanges, theirs: LineRanges) -> LineRanges:
    """Those that differ from both parents of a merge."""
    changed = {line for first, last in theirs for line in range(first, last + 1)}
    lines = (line for first, last in ours for line in range(first, last + 1))
    deletions = {(first, last) for first, last in ours if first > last} & set(theirs)
    return tuple(sorted([*deletions, *((n, n) for n in lines if n in changed)]))


def in_python_lines(ranges: LineRanges, text: bytes) -> LineRanges:
    """A lone CR ends a line for Python, but not for git."""
    if text.count(b"\r") == text.count(b"\r\n"):
        return ranges
    sizes = (len((line + b"\n").splitlines()) for line in text.split(b"\n"))
    ends = list(accumulate(sizes, initial=0))
    return tuple((ends[first - 1] + 1, ends[last]) for first, last in ranges)
