"""The snapshots of a repository, and searching them."""

import os
import re
from collections.abc import Iterator
from functools import cached_property

from neaten.git.changes import PLAIN_DIFF
from neaten.git.objects import INDEX, Objects
from neaten.git.repository import (
    absolute,
    git,
    join_names,
    relative,
    repository_root,
    split_names,
)
from neaten.modules.snapshot import Binder, Snapshot
from neaten.sources.files import read_file
from neaten.text.errors import SourceError

# Users' own settings must not change what is printed.
GREP = """
    grep -azwFH --no-color --no-line-number --no-column --no-recurse-submodules
""".split()
MOST_WORDS = 20  # git searches for each in turn, so beyond this we are quicker


class Versions:
    """`current` is the index, or else the work tree. Outside git it is a folder."""

    def __init__(self, objects: Objects, binder: Binder, is_staged: bool) -> None:
        self.root = objects.root
        self.objects = objects
        self.binder = binder
        self.is_staged = is_staged
        self.has_git = is_staged or repository_root(self.root) == self.root
        self.work_tree = Snapshot(self._on_disk, self._read_from_disk, binder)
        self.current = self.work_tree
        self.staged: set[str] = set()  # the names whose entries differ from HEAD's
        if is_staged:
            self.current = Snapshot(self._listed, self._read_staged, binder)

    def _listed(self, *flags: str) -> list[str]:
        return split_names(git(self.root, "ls-files", "-z", *flags))

    def _on_disk(self) -> list[str]:
        if self.has_git:
            return self._listed("--cached", "--others", "--exclude-standard")
        found = []
        for folder, folders, files in os.walk(self.root):
            links = [name for name in folders if os.path.islink(f"{folder}/{name}")]
            folders[:] = [name for name in folders if name[0] != "."]
            found += [
                relative(f"{folder}{os.sep}{name}", self.root) for name in files + links
            ]
        return found

    def _read_from_disk(self, name: str) -> bytes | None:
        path = absolute(name, self.root)
        if not name.endswith((".py", ".pyi")):
            return b"" if os.path.lexists(path) else None
        try:
            return read_file(path)
        except FileNotFoundError:
            return self._read_if_sparse(name)
        except (OSError, SourceError):
            return b"\0"  # it does not parse, so it may hold anything

    def _read_if_sparse(self, name: str) -> bytes | None:
        is_sparse = self.has_git and name in self._sparse
        return self.objects.read(INDEX, name) if is_sparse else None

    @cached_property
    def _sparse(self) -> set[str]:
        """The files that a sparse checkout leaves off the disk."""
        return {line[2:] for line in self._listed("-t") if line[0] == "S"}

    def _read_staged(self, name: str) -> bytes | None:
        if not name.endswith((".py", ".pyi")):
            return b""
        content = self.objects.read(INDEX, name)
        if content == b"" and name not in self.staged:
            return self.objects.read("HEAD", name)  # `git add -N` commits nothing
        return content

    def is_on_disk(self, name: str) -> bool:
        return os.path.isfile(absolute(name, self.root))

    def text(self, name: str, commit: str | None = None) -> bytes:
        """Of any kind of file; by default the current one. Empty if there is none."""
        if commit or self.is_staged:
            return self.objects.read(commit or INDEX, name) or b""
        try:
            return read_file(absolute(name, self.root))
        except (OSError, SourceError):
            return b""

    def changed_since(self, commit: str | None) -> list[str]:
        if commit is None:
            return self.current.files
        shape = ["--no-renames", "--name-only", "-z", *["--cached"] * self.is_staged]
        names = split_names(git(self.root, *PLAIN_DIFF, *shape, commit, "--"))
        return (
            names
            if self.is_staged
            else names + self._listed("--others", "--exclude-standard")
        )

    def before(self, commit: str | None, changed: list[str]) -> Snapshot:
        """It is the same as `current`, but for the `changed` files."""
        differing = set(changed)

        def read(name: str) -> bytes | None:
            if name not in differing:
                return self.current.read(name)
            if commit is None:
                return None
            if name.endswith((".py", ".pyi")):
                return self.objects.read(commit, name)
            return (
                b""  # it may be huge, and to take it for present errs towards silence
            )

        def listing() -> list[str]:
            kept = [name for name in self.current.files if name not in differing]
            return kept + [name for name in changed if read(name) is not None]

        return Snapshot(listing, read, self.binder)

    def mentioning(self, words: set[str]) -> Iterator[tuple[str, bytes]]:
        """Each line of the current Python files that has one of the words, by file.

        Git searches the work tree several times as fast as the index, so it does that,
        and we search the few files that the disk has otherwise.
        """
        if self.has_git and len(words) <= MOST_WORDS:
            unlike = set(self._sparse)
            if self.is_staged:
                unlike.update(
                    split_names(git(self.root, "diff-files", "-z", "--name-only"))
                )
            where = [] if self.is_staged else ["--untracked"]
            patterns = [f"-e{word}" for word in sorted(words)]
            output = git(self.root, *GREP, *where, *patterns, "--", "*.py", allow=1)
            for raw_name, line in re.findall(rb"([^\0]*)\0(.*)\n", output):
                if (name := os.fsdecode(raw_name)) not in unlike:
                    yield name, line
        else:
            unlike = set(self.current.files)
        pattern = re.compile(b"|".join(word.encode() for word in words))
        for name in unlike:
            content = self.current.read(name) if name.endswith(".py") else None
            if content and pattern.search(content):
                yield from (
                    (name, line)
                    for line in filter(pattern.search, content.splitlines())
                )

    def ignored(self, names: list[str]) -> set[str]:
        if not self.has_git or not names:
            return set()
        command = ("check-ignore", "--no-index", "-z", "--stdin")
        return set(
            split_names(git(self.root, *command, stdin=join_names(names), allow=128))
        )
