"""Ruff's config as a chain of files, each of which `extend`s the one before."""

import os
from typing import Any

from neaten.paths import path_from
from neaten.records import Record
from neaten.settings.documents import PYPROJECT, Document, Table, read_toml, upwards
from neaten.settings.keys import TYPE_NAMES, UsageError


class RuffFile(Record):
    document: Document
    table: Table
    base: str  # what its patterns are relative to
    origin: str

    def get(self, key: str, kind: type) -> Any:
        """`key` is dotted, as `format.exclude`. A list must be of strings."""
        value: object = self.table
        for name in key.split("."):
            if not isinstance(value, dict):
                table = key.partition(f".{name}")[0]
                raise UsageError(f"{self.origin}: {table} must be a table")
            value = value.get(name)
            if value is None:
                return None
        return self.checked(key, value, kind)

    def checked(self, key: str, value: object, kind: type) -> Any:
        items = value if isinstance(value, list) else []
        is_right = kind is object or type(value) is kind
        if not is_right or (kind is list and any(type(x) is not str for x in items)):
            raise UsageError(f"{self.origin}: {key} must be {TYPE_NAMES[kind]}")
        return value


class RuffConfig:
    def __init__(self, document: Document, base: str) -> None:
        self.base = base
        self.files = [_ruff_file(document, base)]  # the extended ones come first
        self.origin = self.files[0].origin
        while extended := self.files[0].get("extend", str):
            self.files.insert(0, self._extended(extended))

    def _extended(self, name: str) -> RuffFile:
        child = self.files[0]
        expanded = os.path.expanduser(os.path.expandvars(name))
        path = os.path.normpath(os.path.join(child.document.folder, expanded))
        if not os.path.exists(path):
            raise UsageError(f"{child.origin}: extend names no file: {name}")
        if any(os.path.samefile(path, file.document.path) for file in self.files):
            raise UsageError(f"{child.origin}: extend leads back to {path_from(path)}")
        return _ruff_file(read_toml(path), os.path.dirname(path))

    def each(self, key: str, kind: type) -> list[tuple[Any, RuffFile]]:
        """The values of a key that adds up, with their files."""
        values = [(file.get(key, kind), file) for file in self.files]
        return [(value, file) for value, file in values if value is not None]

    def last(self, key: str, kind: type) -> list[tuple[Any, RuffFile]]:
        """The value of a key that replaces, with its file; or nothing."""
        return self.each(key, kind)[-1:]

    def value(self, key: str, kind: type, default: object = None) -> Any:
        return next((value for value, _ in self.last(key, kind)), default)


def _ruff_file(document: Document, base: str) -> RuffFile:
    table = document.ruff_table() or {}
    return RuffFile(document, table, base, document.origin("ruff"))


def nearest_requirement(folder: str) -> Document | None:
    """The nearest pyproject with a `requires-python`, up to the repository's root."""
    for each in upwards(folder):
        if os.path.isfile(path := os.path.join(each, PYPROJECT)):
            document = read_toml(path, (b"requires-python",))
            if document.requires_python():
                return document
    return None
