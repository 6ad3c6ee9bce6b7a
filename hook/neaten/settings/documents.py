"""Reading a config file. One that cannot be read is an error, never an empty config."""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any

from neaten.paths import path_from
from neaten.records import Record
from neaten.settings.keys import UsageError

PYPROJECT = "pyproject.toml"
RUFF_FILES = (
    ".ruff.toml",
    "ruff.toml",
)  # the first beats the second, and both the above
REPOSITORY_MARKERS = (".git", ".hg")

Table = dict[str, Any]


class Document(Record):
    """A TOML file."""

    path: str  # absolute
    content: Table

    @property
    def folder(self) -> str:
        return os.path.dirname(self.path)

    def table(self, *names: str) -> Table | None:
        table: Table | None = self.content
        for name in names:
            table = table.get(name) if table else None
            if table is not None and not isinstance(table, dict):
                raise UsageError(f"{path_from(self.path)}: {name} must be a table")
        return table

    def ruff_table(self) -> Table | None:
        """It is the whole of any file that is not laid out as a pyproject."""
        if self.is_pyproject():
            return self.table("tool", "ruff")
        return self.content

    def is_pyproject(self) -> bool:
        name = os.path.basename(self.path)
        has_tables = "tool" in self.content or "project" in self.content
        is_unknown = name not in RUFF_FILES and (has_tables or not self.content)
        return name == PYPROJECT or is_unknown

    def origin(self, tool: str) -> str:
        table = f" [tool.{tool}]" if self.is_pyproject() else ""
        return path_from(self.path) + table

    def requires_python(self) -> str | None:
        requirement = (self.table("project") or {}).get("requires-python")
        return requirement if isinstance(requirement, str) else None


def is_named_pyproject(path: str) -> bool:
    return path.endswith(os.sep + PYPROJECT)


def upwards(folder: str) -> Iterator[str]:
    """The folder and those above it, as far as its repository's root."""
    while True:
        yield folder
        is_top = any(os.path.lexists(f"{folder}/{name}") for name in REPOSITORY_MARKERS)
        if is_top or folder == (folder := os.path.dirname(folder)):
            return


def read_config(path: str, is_given: bool = False) -> bytes:
    """Only a file that the user gives may be a pipe, which might never end."""
    try:
        if os.path.isfile(path) or not os.path.exists(path):
            return _content(path)
        if is_given:
            return _content_once(path)
    except OSError as error:
        raise UsageError(f"{path_from(path)}: {error.strerror}") from None
    raise UsageError(f"{path_from(path)}: a config must be a regular file")


def _content(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


_content_once = cache(_content)  # a pipe has nothing for a second reader


def config_text(path: str, raw: bytes) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path_from(path)}:{line}: a config must be UTF-8") from None


def read_toml(
    path: str, words: tuple[bytes, ...] = (), is_given: bool = False
) -> Document:
    """One with none of `words` is taken for empty: `tomli` is slow to load."""
    raw = read_config(path, is_given)
    is_utf16 = b"\0" in raw
    if not raw or (words and not is_utf16 and not any(word in raw for word in words)):
        return Document(path, {})
    import tomli

    try:
        return Document(path, tomli.loads(config_text(path, raw)))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path_from(path)}: {error}") from None
