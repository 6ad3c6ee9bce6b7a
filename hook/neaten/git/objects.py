"""Reading files of the index and of commits one at a time, through one process."""

import os
from functools import cached_property

from neaten.git.repository import GitError, start_git

TYPE_CHECKING = False
if TYPE_CHECKING:
    from subprocess import Popen

INDEX = ":0"  # stands where a commit does


class Objects:
    def __init__(self, root: str) -> None:
        self.root = root

    @cached_property
    def process(self) -> "Popen[bytes]":
        return start_git(self.root, "cat-file", "--batch")

    def read(self, commit: str, name: str) -> bytes | None:
        """None if there is no such file."""
        requests, answers = self.process.stdin, self.process.stdout
        assert requests and answers
        if "\n" in name:
            return None
        requests.write(os.fsencode(f"{commit}:{name}\n"))
        requests.flush()
        header = answers.readline()
        if not header:
            raise GitError(f"git failed to read {name}")
        *_, kind, size = header.split()
        if not size.isdigit():
            return None
        content = answers.read(int(size) + 1)[:-1]
        return content if kind == b"blob" else None

    def __enter__(self) -> "Objects":
        return self

    def __exit__(self, *_: object) -> None:
        if "process" in vars(self):
            self.process.communicate()
