"""Which modules are the project's own, as far as its files tell."""

from __future__ import annotations

import os
from zlib import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neaten.lint.imports.options import ImportOptions
    from neaten.lint.options import LintOptions

# What makes a folder without `__init__.py` a package to isort, and no mere namespace.
PROJECT_FILES = ("setup.cfg", "pyproject.toml")
SOURCE_SUFFIXES = (".py", ".pyi", ".pyx", ".pxd")
ASKING_FOR_PACKAGE = ("N999", "PLW0406", "TID251", "TID252", "TID253", "TID254")


class FirstParty:
    """Lists each folder once, so it serves one run."""

    def __init__(self) -> None:
        self.searches: dict[tuple[object, ...], Search] = {}
        # How often a module was missing from a folder that exists. Adding it would not
        # change the stamp, so a file that raises this count must not be cached.
        self.near_misses = 0

    def answers(self, options: ImportOptions, path: str) -> Answers:
        """For the file at an absolute path: is a dotted name first-party?"""
        search = self._search(options)
        folder = path.rpartition(os.sep)[0]
        dotted = search.package_of(folder) if options.detect_same_package else ""
        package = dotted.partition(".")[0]
        if package not in search.answers:
            search.answers[package] = Answers(self, search, package)
        return search.answers[package]

    def package(self, lint: LintOptions, path: str) -> str:
        """The dotted name of the file's package, if a selected rule asks for it."""
        if lint.rules.isdisjoint(ASKING_FOR_PACKAGE) or lint.imports is None:
            return ""
        return self._search(lint.imports).package_of(path.rpartition(os.sep)[0])

    def _search(self, options: ImportOptions) -> Search:
        key = (
            options.dialect,
            options.source_roots,
            options.namespace_packages,
        )
        if key not in self.searches:
            self.searches[key] = Search(options)
        return self.searches[key]

    def stamp(self, options: ImportOptions, path: str) -> str:
        """Changes with the package, and when a top-level module comes or goes."""
        answers = self.answers(options, path)
        return f"{answers.search.fingerprint()} {answers.package}"


class Answers(dict[str, bool]):
    """A dict, so that asking again runs no Python code."""

    def __init__(self, owner: FirstParty, search: Search, package: str) -> None:
        self.owner = owner
        self.search = search
        self.package = package

    def __missing__(self, module: str) -> bool:
        parts = module.split(".")
        depth = len(parts) if parts[0] == self.package else self.search.depth_of(parts)
        if 0 < depth < len(parts):
            self.owner.near_misses += 1
            return False
        self[module] = depth > 0
        return depth > 0


class Search:
    """Looking for modules in one config's way."""

    def __init__(self, options: ImportOptions) -> None:
        self.options = options
        self.is_isort = options.dialect == "isort"
        self.listings: dict[str, set[str]] = {}
        self.packages: dict[str, str] = {}  # by folder
        self.answers: dict[str, Answers] = {}  # by package
        self.namespaces: dict[str, bool] = {}
        self.checksum = ""

    def fingerprint(self) -> str:
        if not self.checksum:
            names = [sorted(self.modules(root)) for root in self.options.source_roots]
            self.checksum = f"{crc32(ascii(names).encode()):x}"
        return self.checksum

    def package_of(self, folder: str) -> str:
        """Its dotted name as a package; `` if it is none."""
        if folder not in self.packages:
            parent, _, name = folder.rpartition(os.sep)
            is_package = os.path.isfile(f"{folder}{os.sep}__init__.py") or any(
                (folder + os.sep).startswith(namespace + os.sep)
                for namespace in self.options.namespace_packages
            )
            if is_package and folder:
                outer = self.package_of(parent)
                self.packages[folder] = f"{outer}.{name}" if outer else name
            else:
                self.packages[folder] = ""
        return self.packages[folder]

    def modules(self, folder: str) -> set[str]:
        """Those in a folder. Ruff counts stubs, and isort compiled extensions."""
        if folder not in self.listings:
            others = (".so", ".pyd") if self.is_isort else (".pyi",)
            found = set()
            for entry in _entries(folder):
                name, dot, suffix = entry.name.partition(".")
                if not name.isidentifier() or name == "__pycache__":
                    continue
                is_file = suffix == "py" or entry.name.endswith(others)
                if is_file if dot else os.path.isdir(entry):
                    found.add(name)
            self.listings[folder] = found
        return self.listings[folder]

    def depth_of(self, parts: list[str]) -> int:
        """How many parts of a dotted name are there, in the root that has most."""
        depth = 0
        for root in self.options.source_roots:
            if parts[0] in self.modules(root) or self.is_isort:
                depth = max(depth, self._depth_in(root, parts))
        return depth

    def _depth_in(self, folder: str, parts: list[str]) -> int:
        if self.is_isort and os.path.basename(folder) == parts[0]:
            return len(parts) if os.path.isdir(folder) else 0
        for depth, part in enumerate(parts):
            if part not in self.modules(folder):
                return depth
            folder = os.path.join(folder, part)
            if self.is_isort:  # it looks no further than a real package
                if folder not in self.namespaces:
                    self.namespaces[folder] = _is_namespace(folder)
                if not self.namespaces[folder]:
                    break
        return len(parts)


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _is_namespace(folder: str) -> bool:
    marker = os.path.join(folder, "__init__.py")
    if not os.path.isfile(marker):
        return os.path.isdir(folder) and not any(
            entry.name in PROJECT_FILES or entry.name.endswith(SOURCE_SUFFIXES)
            for entry in _entries(folder)
        )
    try:
        with open(marker, "rb") as file:
            text = file.read()
    except OSError:
        return False
    return b").declare_namespace(__name__)" in text or b").extend_path(" in text
