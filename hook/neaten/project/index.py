"""Reading and updating what is staged, with a fixed number of git processes."""

import os
from typing import NamedTuple

from neaten.project.changes import PLAIN_DIFF
from neaten.project.git import git, git_line, join_names, split_names

FILTERS = ("filter", "ident", "working-tree-encoding")
FILE_MODES = ("100644", "100755")


class Entry(NamedTuple):
    name: str
    mode: str
    blob: str
    committed: tuple[str, str] | None  # the mode and blob that HEAD has at this name


class Index:
    def __init__(self, root: str) -> None:
        self.root = root
        self.git_dir = os.path.join(root, ".git")
        if "GIT_DIR" in os.environ or not os.path.isdir(self.git_dir):
            self.git_dir = git_line(root, "rev-parse", "--absolute-git-dir")
        self.is_merging = os.path.exists(os.path.join(self.git_dir, "MERGE_HEAD"))
        self.entries = self._staged()
        self.filtered: set[str] = set()

    def _staged(self, *revision: str) -> list[Entry]:
        raw = git(
            self.root,
            *PLAIN_DIFF,
            "--no-renames",
            "--cached",
            "--raw",
            "-z",
            "--no-abbrev",
            *revision,
            "--",
        )
        fields = iter(split_names(raw))
        entries = []
        for header, name in zip(fields, fields, strict=True):
            old_mode, mode, old_blob, blob, status = header[1:].split()
            entries.append(
                Entry(name, mode, blob, (old_mode, old_blob) if status == "M" else None)
            )
        return entries

    def files(self) -> list[Entry]:
        """In a merge, what comes unchanged from the other side is not ours to fix."""
        files = [entry for entry in self.entries if entry.mode in FILE_MODES]
        if self.is_merging:
            ours = {entry.name for entry in self._staged("MERGE_HEAD")}
            return [entry for entry in files if entry.name in ours]
        return files

    def read(self, entries: list[Entry]) -> list[bytes]:
        request = "".join(entry.blob + "\n" for entry in entries).encode()
        output = self._git("cat-file", "--batch", stdin=request) if entries else b""
        contents = []
        position = 0
        for _ in entries:
            start = output.index(b"\n", position) + 1
            position = start + int(output[position:start].split()[2]) + 1
            contents.append(output[start : position - 1])
        return contents

    def unfilter(self, suspects: list[Entry], certain: list[Entry]) -> dict[str, bytes]:
        """The checked-out form of blobs that git stores as something else.

        Git has no batch form of this, nor of the way back, that takes the path.
        """
        self.filtered = {entry.name for entry in certain}
        if suspects:
            names = join_names([entry.name for entry in suspects])
            answer = self._git("check-attr", "-z", "--stdin", *FILTERS, stdin=names)
            fields = split_names(answer)
            for name, value in zip(fields[::3], fields[2::3], strict=True):
                if value not in ("unspecified", "unset"):
                    self.filtered.add(name)
        return {
            name: self._git("cat-file", "--filters", f"--path={name}", blob)
            for name, _, blob, _ in {*suspects, *certain}
            if name in self.filtered
        }

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return git(self.root, *arguments, stdin=stdin)

    def write(self, contents: dict[Entry, bytes]) -> None:
        blobs = self._store(contents)
        lines = [f"{entry.mode} {blob}\t{entry.name}" for entry, blob in blobs.items()]
        updates = {"--index-info": lines}
        # Replacing an entry clears its flags, so they are set again.
        names = {entry.name for entry in contents}
        for line in split_names(self._git("ls-files", "-z", "-v")):
            if line[0] in "Ss" and line[2:] in names:
                updates.setdefault("--skip-worktree", []).append(line[2:])
            if line[0].islower() and line[2:] in names:
                updates.setdefault("--assume-unchanged", []).append(line[2:])
        for variables in self._indexes():
            for flag, items in updates.items():
                source = [] if flag == "--index-info" else ["--stdin"]
                command = ["update-index", "-z", flag, *source]
                git(self.root, *command, stdin=join_names(items), variables=variables)
        self.entries = [
            entry._replace(blob=blobs.get(entry, entry.blob)) for entry in self.entries
        ]

    def _indexes(self) -> list[dict[str, str]]:
        """`git commit PATH` commits a temporary index, and then installs another."""
        folder, name = os.path.split(os.environ.get("GIT_INDEX_FILE", ""))
        other = os.path.join(folder, "index.lock")
        if name.startswith("next-index-") and os.path.exists(other):
            return [{}, {"GIT_INDEX_FILE": other}]
        return [{}]

    def _store(self, contents: dict[Entry, bytes]) -> dict[Entry, str]:
        store = ("hash-object", "-w")
        blobs = {
            entry: git(
                self.root, *store, "--stdin", f"--path={entry.name}", stdin=content
            )
            .decode()
            .strip()
            for entry, content in contents.items()
            if entry.name in self.filtered
        }
        plain = [entry for entry in contents if entry not in blobs]
        paths = [
            os.path.join(self.git_dir, f"neaten-{os.getpid()}-{number}")
            for number in range(len(plain))
        ]
        try:
            for entry, path in zip(plain, paths, strict=True):
                with open(path, "wb") as file:
                    file.write(contents[entry])
            request = os.fsencode("".join(path + "\n" for path in paths))
            stored = git(
                self.root, *store, "--no-filters", "--stdin-paths", stdin=request
            )
        finally:
            for path in filter(os.path.exists, paths):
                os.unlink(path)
        return blobs | dict(zip(plain, stored.decode().split(), strict=True))

    def is_empty_commit(self) -> bool:
        return not self.is_merging and all(
            entry.committed == (entry.mode, entry.blob) for entry in self.entries
        )
