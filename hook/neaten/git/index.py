"""Reading and updating what is staged, with a fixed number of git processes."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from neaten.git.blobs import Blobs
from neaten.git.changes import LONGEST_COMMAND, PLAIN_DIFF
from neaten.git.repository import (
    GitError,
    Meanwhile,
    git,
    git_folder,
    is_merging,
    join_names,
    split_names,
)
from neaten.signals import signals_deferred

FILE_MODES = ("100644", "100755")
# Given a name inside a folded folder, `update-index` corrupts a sparse index.
UNFOLDED = ("-c", "index.sparse=false")
# A new entry lacks its file's size and times, so plumbing would see it as modified.
REFRESH = ("-q", "--unmerged", "--ignore-missing", "--ignore-submodules", "--refresh")
LOCK_PATIENCE = 2  # seconds


class Entry(NamedTuple):
    name: str
    mode: str
    blob: str
    committed: tuple[str, str] | None  # the mode and blob that HEAD has at this name


class Index:
    def __init__(self, root: str, meanwhile: Meanwhile = None) -> None:
        self.root = root
        self.blobs = Blobs(root)
        self.is_merging = is_merging(root)
        self.entries = self._staged(meanwhile=meanwhile)
        self.filtered: set[str] = set()  # the files that git converts for us
        self.checked_out: dict[str, bytes] = {}  # those whose way back is in doubt

    def _staged(self, *revision: str, meanwhile: Meanwhile = None) -> list[Entry]:
        shape = ("--no-renames", "--cached", "--raw", "-z", "--no-abbrev")
        raw = git(self.root, *PLAIN_DIFF, *shape, *revision, "--", meanwhile=meanwhile)
        fields = iter(split_names(raw))
        entries = []
        for header, name in zip(fields, fields, strict=True):
            old_mode, mode, old_blob, blob, status = header[1:].split()
            committed = (old_mode, old_blob) if status == "M" else None
            entries.append(Entry(name, mode, blob, committed))
        return entries

    def files(self) -> list[Entry]:
        """In a merge, what comes unchanged from the other side is not ours to fix."""
        files = [entry for entry in self.entries if entry.mode in FILE_MODES]
        if self.is_merging:
            ours = {entry.name for entry in self._staged("MERGE_HEAD")}
            return [entry for entry in files if entry.name in ours]
        return files

    def unfilter(self, suspects: list[str], certain: list[str]) -> dict[str, bytes]:
        """The checked-out form of the files that git stores as something else."""
        if not suspects and not certain:
            return {}
        with_filter = self.blobs.find_filtered(list({*suspects, *certain}))
        self.filtered = with_filter | set(certain)
        if not self.filtered:
            return {}
        # Git refuses entries with this flag unless told, and an old git knows neither.
        is_sparse = "--skip-worktree" in _flags(self._listed(self.filtered))
        flags = ["--ignore-skip-worktree-bits"] if is_sparse else []
        contents = self.blobs.check_out(list(self.filtered), *flags)
        self.checked_out = {name: contents[name] for name in with_filter}
        return contents

    def irreversible(self, entries: list[Entry]) -> set[Entry]:
        """Those whose filter fails, or does not lead back to what is staged."""
        entries = [entry for entry in entries if entry.name in self.checked_out]
        if not entries:
            return set()
        files = {entry.name: self.checked_out[entry.name] for entry in entries}
        blobs = zip(entries, self.blobs.check_in(files), strict=True)
        return {entry for entry, blob in blobs if blob != entry.blob}

    @contextmanager
    def replacing(self, contents: dict[Entry, bytes]) -> Iterator[set[Entry]]:
        """Stage these contents, after the caller has updated the work tree.

        Yields the entries that will be replaced: those that nobody has staged anew
        since we read them. From then on the index is locked, so nobody can.
        """
        blobs = self._store(contents)
        with signals_deferred(), ExitStack() as locks:
            copies = [locks.enter_context(_locked(path)) for path in self._paths()]
            now = self._listed({entry.name for entry in contents})
            blobs = {
                entry: blob
                for entry, blob in blobs.items()
                if now.get(entry.name, "")[2:] == f"{entry.mode} {entry.blob} 0"
            }
            yield set(blobs)
            for copy in copies:
                self._update(copy, blobs, _flags(now))
        self.entries = [
            entry._replace(blob=blobs.get(entry, entry.blob)) for entry in self.entries
        ]

    def _update(
        self, path: str, blobs: dict[Entry, str], flags: dict[str, list[str]]
    ) -> None:
        def update(*arguments: str, items: list[str]) -> None:
            command = (*UNFOLDED, "update-index", "-z", *arguments)
            variables = {"GIT_INDEX_FILE": path}
            git(self.root, *command, stdin=join_names(items), variables=variables)

        # Only entries that come as arguments can share a process with the refresh.
        arguments = [
            word
            for entry, blob in blobs.items()
            for word in ("--cacheinfo", f"{entry.mode},{blob},{entry.name}")
        ]
        if len(" ".join(arguments)) > LONGEST_COMMAND:
            lines = [f"{old.mode} {blob}\t{old.name}" for old, blob in blobs.items()]
            update("--index-info", items=lines)
            arguments = []
        update("--add", *arguments, *REFRESH, items=[])
        # Replacing an entry clears its flags, so they are set again.
        for flag, names in flags.items():
            update(flag, "--stdin", items=names)

    def _listed(self, names: set[str]) -> dict[str, str]:
        """What the index now has for each name, as "TAG MODE BLOB STAGE"."""
        lines = split_names(git(self.root, "ls-files", "-z", "-v", "--stage"))
        fields = (line.partition("\t") for line in lines)
        return {name: state for state, _, name in fields if name in names}

    def _paths(self) -> list[str]:
        """`git commit PATH` commits a temporary index, and then installs another."""
        usual = os.path.join(git_folder(self.root), "index")
        path = os.path.join(self.root, os.environ.get("GIT_INDEX_FILE") or usual)
        folder, name = os.path.split(path)
        other = os.path.join(folder, "index.lock")
        if name.startswith("next-index-") and os.path.exists(other):
            return [path, other]
        return [os.path.realpath(path)]

    def _store(self, contents: dict[Entry, bytes]) -> dict[Entry, str]:
        plain = [entry for entry in contents if entry.name not in self.filtered]
        filtered = [entry for entry in contents if entry.name in self.filtered]
        blobs = self.blobs.store([contents[entry] for entry in plain]) if plain else []
        if filtered:
            files = {entry.name: contents[entry] for entry in filtered}
            blobs += self.blobs.check_in(files, "-w")
        return dict(zip(plain + filtered, blobs, strict=True))

    def is_empty_commit(self) -> bool:
        if self.is_merging:
            return False
        return all(
            entry.committed == (entry.mode, entry.blob) for entry in self.entries
        )


def _flags(listed: dict[str, str]) -> dict[str, list[str]]:
    """From each flag of `update-index` to those of the files that have it."""
    flags: dict[str, list[str]] = {}
    for name, state in listed.items():
        if state[0] in "Ss":
            flags.setdefault("--skip-worktree", []).append(name)
        if state[0].islower():
            flags.setdefault("--assume-unchanged", []).append(name)
    return flags


@contextmanager
def _locked(index: str) -> Iterator[str]:
    """Lock an index as git does: the lock is a copy, which replaces it in the end."""
    from shutil import copy2

    lock = index + ".lock"
    _create_lock(lock)
    try:
        copy2(index, lock)  # with its time, by which git knows which entries to doubt
        yield lock
        os.replace(lock, index)
    except BaseException:
        os.unlink(lock)
        raise


def _create_lock(lock: str) -> None:
    """An editor's `git status` holds the lock now and then, for a moment."""
    deadline = time.monotonic() + LOCK_PATIENCE
    while time.monotonic() < deadline:
        try:
            open(lock, "xb").close()
            return
        except FileExistsError:
            time.sleep(0.02)
    raise GitError(f"the index is locked; if no other git is running, delete {lock}")
