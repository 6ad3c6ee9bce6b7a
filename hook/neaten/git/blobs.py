"""Moving contents into and out of git's store, many in one process."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from neaten.git.repository import absolute, git, git_folder, join_names, split_names
from neaten.signals import signals_deferred

# With one of these, a blob is not the file's text. The others only change line ends.
FILTERS = ("filter", "ident", "working-tree-encoding")
LINE_ENDS = ("text", "eol", "crlf")
STATES = {"set": "{}", "unset": "-{}", "unspecified": "!{}"}
WORTH_A_PACK = 100  # blobs; git would unpack fewer
BACK_TO_ROOT = 'GIT_WORK_TREE=$NEATEN_ROOT; cd "$NEATEN_ROOT" || exit\n'


class Blobs:
    def __init__(self, root: str) -> None:
        self.root = root
        self.attributes: dict[str, list[str]] = {}  # as a `.gitattributes` has them

    def read(self, blobs: list[str]) -> list[bytes]:
        request = "".join(blob + "\n" for blob in blobs).encode()
        command = ("cat-file", "--batch", "--buffer")
        output = git(self.root, *command, stdin=request) if blobs else b""
        contents = []
        position = 0
        for _ in blobs:
            start = output.index(b"\n", position) + 1
            position = start + int(output[position:start].split()[2]) + 1
            contents.append(output[start : position - 1])
        return contents

    def store(self, contents: list[bytes]) -> list[str]:
        if len(contents) >= WORTH_A_PACK:
            return self._pack(contents)
        with self._scratch() as folder:
            files = {str(number): content for number, content in enumerate(contents)}
            return self._hash(folder, files, "hash-object", "-w", "--no-filters")

    def _pack(self, contents: list[bytes]) -> list[str]:
        """One file in the store, where `hash-object` would make one for each."""
        stream = b"".join(
            b"blob\nmark :1\ndata %d\n%b\nget-mark :1\n" % (len(content), content)
            for content in contents
        )
        command = ("fast-import", "--quiet", "--depth=0", "--done")
        return git(self.root, *command, stdin=stream + b"done\n").decode().split()

    # Files that git converts.

    def find_filtered(
        self, names: list[str], by: tuple[str, ...] = FILTERS
    ) -> set[str]:
        """This comes before the methods below, and takes all the names they get."""
        question = ("check-attr", "-z", "--stdin", *FILTERS, *LINE_ENDS)
        fields = iter(split_names(git(self.root, *question, stdin=join_names(names))))
        filtered = set()
        for name, key, value in zip(fields, fields, fields, strict=True):
            setting = STATES[value].format(key) if value in STATES else f"{key}={value}"
            self.attributes.setdefault(name, []).append(setting)
            if key in by and value not in ("unspecified", "unset"):
                filtered.add(name)
        return filtered

    def check_out(
        self, names: list[str], *flags: str, commit: str | None = None
    ) -> dict[str, bytes]:
        """What the work tree would get for these files, from the index or a commit."""
        contents = {}
        with self._scratch() as folder:
            variables = {"GIT_INDEX_FILE": f"{folder}/index"} if commit else None
            if commit:
                git(self.root, "read-tree", commit, variables=variables)
                listed = git(self.root, "ls-files", "-z", variables=variables)
                names = list(set(names).intersection(split_names(listed)))
            tree = os.path.join(folder, "tree")
            command = ("checkout-index", f"--prefix={tree}/", *flags, "-z", "--stdin")
            git(self.root, *command, stdin=join_names(names), variables=variables)
            for name in names:
                with open(absolute(name, tree), "rb") as file:
                    contents[name] = file.read()
        return contents

    def check_in(self, contents: dict[str, bytes], *flags: str) -> list[str]:
        """The blobs that `git add` would make, if the work tree held these.

        In a batch, git converts only files that stand at their own paths. So they go
        into a scratch work tree, with their attributes. Filters still run in the real
        one, since their commands may name its files.
        """
        attributes = b"".join(
            _quoted("/" + glob_escaped(name))
            + os.fsencode(f" {' '.join(self.attributes[name])}\n")
            for name in contents
        )
        pattern = r"^filter\..*\.(clean|process)$"
        filters = git(self.root, "config", "-z", "--get-regexp", pattern, allow=1)
        options = []
        for entry in split_names(filters):
            key, _, command = entry.partition("\n")
            moved = command and BACK_TO_ROOT + command
            options += ["-c", f"{key}={moved}"]
        with self._scratch() as folder:
            _create(folder, ".gitattributes", attributes)
            return self._hash(folder, contents, *options, "hash-object", *flags)

    def _hash(self, folder: str, files: dict[str, bytes], *command: str) -> list[str]:
        for name, content in files.items():
            _create(folder, name, content)
        place = (
            "-C",
            folder,
            f"--git-dir={git_folder(self.root)}",
            f"--work-tree={folder}",
        )
        stored = git(
            self.root,
            *(*place, *command, "--stdin-paths"),
            stdin=b"".join(_quoted(name) + b"\n" for name in files),
            variables={"NEATEN_ROOT": self.root},
        )
        return stored.decode().split()

    @contextmanager
    def _scratch(self) -> Iterator[str]:
        from shutil import rmtree

        folder = os.path.join(git_folder(self.root), f"neaten-{os.urandom(6).hex()}")
        with signals_deferred():
            os.mkdir(folder, 0o700)
            try:
                yield folder
            finally:
                rmtree(folder)


def glob_escaped(name: str) -> str:
    return re.sub(r"[*?[\\]", r"\\\g<0>", name)


def _create(folder: str, name: str, content: bytes) -> None:
    path = absolute(name, folder)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "xb") as file:
        file.write(content)


def _quoted(name: str) -> bytes:
    raw = os.fsencode(name)
    return b'"%b"' % re.sub(rb'[\0- "\\]', lambda byte: b"\\%03o" % byte[0][0], raw)
