"""Putting annotations on the head's lines, where GitHub shows them.

What was checked is the test merge, whose lines differ once the base has moved on.
"""

import os
import re

from neaten.git.blobs import Blobs
from neaten.git.changes import PLAIN_DIFF
from neaten.git.index import FILE_MODES
from neaten.git.repository import absolute, current_root, git, is_shallow, split_names
from neaten.sources.files import read_file
from neaten.text.line_matching import matching_lines

PLACE = r",line=(\d+),endLine=\d+(,col=(\d+),endColumn=\d+)"


def lines_at_head(head: str, names: set[str]) -> dict[str, dict[int, int]]:
    """For those of the files that differ there, where each line stands in the head."""
    root = current_root()
    if not git(root, "rev-parse", "--quiet", "--verify", f"{head}^{{commit}}", allow=1):
        shallow = ["--depth=1"] if is_shallow(root) else []
        git(root, "fetch", "--no-tags", *shallow, "origin", head)
    shape = ("--no-renames", "--raw", "-z", "--no-abbrev")
    fields = iter(split_names(git(root, *PLAIN_DIFF, *shape, head, "--")))
    places: dict[str, dict[int, int]] = {}
    blobs = {}
    for header, name in zip(fields, fields, strict=True):
        mode, _, blob, *_ = header[1:].split()
        if name in names:
            places[name] = {}
            if mode in FILE_MODES and os.path.isfile(absolute(name, root)):
                blobs[name] = blob
    contents = Blobs(root).read(list(blobs.values()))
    for name, content in zip(blobs, contents, strict=True):
        checked = read_file(absolute(name, root))
        places[name] = matching_lines(checked.splitlines(), content.splitlines())
    return places


def moved(annotation: str, places: dict[int, int]) -> str:
    """One on a line that came from the base is left with its file alone."""
    place = re.search(PLACE, annotation)
    if not place:
        return annotation
    before, after = annotation[: place.start()], annotation[place.end() :]
    old, columns, column = place.groups()
    line = places.get(int(old))
    if line is None:
        return f"{before}{after.rstrip()} (in the test merge only)\n"
    after = after.replace(f":{old}:{column}: ", f":{line}:{column}: ", 1)
    return f"{before},line={line},endLine={line}{columns}{after}"
