"""Where the first word of an absolute import may be found.

Nothing tells us `sys.path`, so this goes by how projects are laid out.
"""

import re
import sys
from functools import cached_property
from posixpath import dirname, join

from neaten.modules.snapshot import Snapshot

BUILD_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
SOURCE_FOLDERS = ("", "src", "lib", "python")
# A project in such a folder is a sample, and nothing outside it imports from it.
SAMPLES = (
    r"(?:^|/)[._]?(?:tests?|testing|examples?|samples?|docs?|fixtures?|templates?)/"
)


class Roots:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.known: dict[str, dict[str, bool]] = {}

    @cached_property
    def of_projects(self) -> list[str]:
        """Those that any file of the repository may import from."""
        files = [path for path in self.snapshot.files if path.endswith(BUILD_FILES)]
        folders = {dirname(path) for path in files if not re.search(SAMPLES, path)}
        return [
            root
            for folder in sorted(folders)
            if self._is_project(folder)
            for root in self._source_folders(folder)
        ]

    def around(self, folder: str) -> dict[str, bool]:
        """Those for a file in this folder, and whether each is a project's.

        Any other is on the path only if a script or a test is run from it.
        """
        if folder not in self.known:
            roots = dict(self.around(dirname(folder))) if folder else {}
            if not folder or self._is_project(folder):
                roots |= dict.fromkeys(self._source_folders(folder), True)
            elif not self.is_in_package(folder):
                roots.setdefault(folder, False)
            self.known[folder] = roots
        return self.known[folder]

    def is_in_package(self, folder: str) -> bool:
        while folder and not self._is_project(folder):
            if self._is_package(folder):
                return True
            folder = dirname(folder)
        return False

    def _is_package(self, folder: str) -> bool:
        return self.snapshot.lists(join(folder, "__init__.py"))

    def _is_project(self, folder: str) -> bool:
        """A package may have a module that is named `setup`."""
        names = BUILD_FILES[:1] if self._is_package(folder) else BUILD_FILES
        return any(self.snapshot.lists(join(folder, name)) for name in names)

    def _source_folders(self, project: str) -> list[str]:
        folders = [join(project, name).rstrip("/") for name in SOURCE_FOLDERS]
        return [
            each for each in folders if each == project or not self._is_package(each)
        ]


def is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names
