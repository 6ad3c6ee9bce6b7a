"""Reading and updating what is staged, with a fixed number of git processes."""

import os
from typing import NamedTuple

from neaten.git.blobs import Blobs
from neaten.git.changes import PLAIN_DIFF
from neaten.git.repository import Meanwhile, git, is_merging, join_names, split_names

FILE_MODES = ("100644", "100755")
# Given a name inside a folded folder, `update-index` corrupts a sparse index.
UNFOLDED = ("-c", "index.sparse=false")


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
        is_sparse = "--skip-worktree" in self._flags(self.filtered)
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

    def write(self, contents: dict[Entry, bytes]) -> None:
        blobs = self._store(contents)
        lines = [f"{entry.mode} {blob}\t{entry.name}" for entry, blob in blobs.items()]
        # Replacing an entry clears its flags, so they are set again.
        flags = self._flags({entry.name for entry in contents})
        for variables in self._indexes():
            for flag, items in {"--index-info": lines, **flags}.items():
                source = [] if flag == "--index-info" else ["--stdin"]
                command = [*UNFOLDED, "update-index", "-z", flag, *source]
                git(self.root, *command, stdin=join_names(items), variables=variables)
        self.entries = [
            entry._replace(blob=blobs.get(entry, entry.blob)) for entry in self.entries
        ]

    def _flags(self, names: set[str]) -> dict[str, list[str]]:
        """From each flag of `update-index` to those of the files that have it."""
        flags: dict[str, list[str]] = {}
        for line in split_names(git(self.root, "ls-files", "-z", "-v")):
            if line[0] in "Ss" and line[2:] in names:
                flags.setdefault("--skip-worktree", []).append(line[2:])
            if line[0].islower() and line[2:] in names:
                flags.setdefault("--assume-unchanged", []).append(line[2:])
        return flags

    def _indexes(self) -> list[dict[str, str]]:
        """`git commit PATH` commits a temporary index, and then installs another."""
        folder, name = os.path.split(os.environ.get("GIT_INDEX_FILE", ""))
        other = os.path.join(folder, "index.lock")
        if name.startswith("next-index-") and os.path.exists(other):
            return [{}, {"GIT_INDEX_FILE": other}]
        return [{}]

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
