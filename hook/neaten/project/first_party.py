"""Which modules are the project's own, as far as its files tell."""

import os
from zlib import crc32

from neaten.lint.imports.options import ImportOptions

# What makes a folder without `__init__.py` a package to isort, and no mere namespace.
PROJECT_FILES = ("setup.cfg", "pyproject.toml")
SOURCE_SUFFIXES = (".py", ".pyi", ".pyx", ".pxd")


class FirstParty:
    """Lists each folder once, so it serves one run."""

    def __init__(self, options: ImportOptions) -> None:
        self.options = options
        self.listings: dict[str, dict[str, bool]] = {}
        self.packages: dict[str, str] = {}
        self.answers: dict[str, Answers] = {}
        self.fingerprint = ""
        # How often a module was missing from a folder that exists. Adding it would not
        # change the stamp, so a file that raises this count must not be cached.
        self.near_misses = 0

    def answers_in(self, folder: str) -> "Answers":
        """For the files of an absolute folder: is a dotted name first-party?"""
        package = self.package_of(folder)
        if package not in self.answers:
            self.answers[package] = Answers(self, package)
        return self.answers[package]

    def stamp(self, folder: str) -> str:
        """Changes when a top-level module comes or goes."""
        if not self.fingerprint:
            names = [sorted(self.modules(root)) for root in self.options.source_roots]
            self.fingerprint = f"{crc32(ascii(names).encode()):x}"
        return f"{self.fingerprint} {self.package_of(folder)}"

    def package_of(self, folder: str) -> str:
        """The name of the outermost package that holds the folder, if that counts."""
        if not self.options.detect_same_package:
            return ""
        if folder not in self.packages:
            parent, name = os.path.split(folder)
            is_package = os.path.isfile(os.path.join(folder, "__init__.py")) or any(
                (folder + os.sep).startswith(namespace + os.sep)
                for namespace in self.options.namespace_packages
            )
            if is_package and parent != folder:
                self.packages[folder] = self.package_of(parent) or name
            else:
                self.packages[folder] = ""
        return self.packages[folder]

    def modules(self, folder: str) -> dict[str, bool]:
        """Those in a folder, and whether each is a folder too."""
        if folder not in self.listings:
            is_isort = self.options.dialect == "isort"
            suffixes = (".py", ".so", ".pyd") if is_isort else (".py", ".pyi")
            listing: dict[str, bool] = {}
            for entry in _entries(folder):
                name = entry.name.partition(".")[0]
                if not name.isidentifier() or name == "__pycache__":
                    continue
                if name == entry.name and os.path.isdir(entry):
                    listing[name] = True
                elif entry.name.removeprefix(name) in suffixes or (
                    is_isort and entry.name.endswith(suffixes[1:])
                ):
                    listing.setdefault(name, False)
            self.listings[folder] = listing
        return self.listings[folder]

    def depth_found(self, root: str, parts: list[str]) -> int:
        """How many parts of a dotted name are there. isort stops at a real package."""
        is_isort = self.options.dialect == "isort"
        folder = root
        if is_isort and parts[0] not in self.modules(root):
            if os.path.basename(root) == parts[0] and os.path.isdir(root):
                return len(parts)
        for depth, part in enumerate(parts):
            if part not in self.modules(folder):
                return depth
            folder = os.path.join(folder, part)
            if is_isort and not _is_namespace(folder):
                break
        return len(parts)


class Answers(dict[str, bool]):
    """A dict, so that asking again runs no Python code."""

    def __init__(self, project: FirstParty, package: str) -> None:
        self.project = project
        self.package = package

    def __missing__(self, module: str) -> bool:
        project = self.project
        parts = module.split(".")
        if parts[0] == self.package:
            depth = len(parts)
        else:
            roots = project.options.source_roots
            depth = max((project.depth_found(root, parts) for root in roots), default=0)
        if 0 < depth < len(parts):
            project.near_misses += 1
            return False
        self[module] = depth > 0
        return depth > 0


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _is_namespace(folder: str) -> bool:
    try:
        with open(os.path.join(folder, "__init__.py"), "rb") as file:
            text = file.read()
    except OSError:
        return os.path.isdir(folder) and not any(
            entry.name in PROJECT_FILES or entry.name.endswith(SOURCE_SUFFIXES)
            for entry in _entries(folder)
        )
    return b").declare_namespace(__name__)" in text or b").extend_path(" in text
