"""A project's files as they stand at one time: in a commit, the index or a folder."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

from neaten.modules.exports import OPAQUE, Exports, exports_of
from neaten.modules.references import Reference, references_in
from neaten.semantic.model import Model

# The names in a file's bytes; None if it does not parse. The model is soon reused.
Binder = Callable[[bytes], Model | None]


class Snapshot:
    """Files go by their paths from the root, with slashes. Each is read once."""

    def __init__(
        self,
        listing: Callable[[], list[str]],
        reader: Callable[[str], bytes | None],
        binder: Binder,
    ) -> None:
        self.listing = listing
        self.reader = reader
        self.binder = binder
        self.contents: dict[str, bytes | None] = {}
        self.known_exports: dict[str, Exports] = {}

    @cached_property
    def files(self) -> list[str]:
        return sorted(self.listing())

    def starting(self, prefix: str) -> list[str]:
        start = bisect_left(self.files, prefix)
        return self.files[start : bisect_left(self.files, prefix + "\U0010ffff", start)]

    def lists(self, path: str) -> bool:
        at = bisect_left(self.files, path)
        return self.files[at : at + 1] == [path]

    def has(self, path: str) -> bool:
        """A listed file may be deleted from the disk, or only meant to be added."""
        return self.lists(path) and self.read(path) is not None

    def read(self, path: str) -> bytes | None:
        if path not in self.contents:
            self.contents[path] = self.reader(path)
        return self.contents[path]

    def exports(self, path: str) -> Exports:
        if path not in self.known_exports:
            self._bind(path)
        return self.known_exports[path]

    def references(self, path: str) -> set[Reference]:
        model = self._bind(path)
        return set(references_in(model)) if model else set()

    def _bind(self, path: str) -> Model | None:
        content = self.read(path) or b""
        is_link = content.endswith(b".py") and b"\n" not in content  # as git stores one
        model = None if is_link else self.binder(content)
        self.known_exports[path] = exports_of(model) if model else OPAQUE
        return model
