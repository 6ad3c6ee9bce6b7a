"""Finding what holds in each folder, from the root down.

Exclusions add up on the way, and the config of a folder that they skip is never read.
Everything else comes from each tool's nearest config.
"""

import os
from collections.abc import Callable, Collection, Iterable, Mapping

from neaten.paths import is_within
from neaten.settings.documents import (
    PYPROJECT,
    REPOSITORY_MARKERS,
    RUFF_FILES,
    Document,
    read_toml,
)
from neaten.settings.folders import Barred, Folder, Rules
from neaten.settings.keys import UsageError
from neaten.settings.layers import FORMAT, LINT
from neaten.settings.model import Settings
from neaten.settings.own import read_flags
from neaten.settings.stacking import Nearest, Stack, has_lint_config

TOML_FILES = (PYPROJECT, *RUFF_FILES)
# These are looked for only when linting.
LINT_FILES = (".flake8", ".isort.cfg", "setup.cfg", "tox.ini", ".editorconfig")
CONFIG_FILES = TOML_FILES + LINT_FILES
TOOL_WORDS = (b"neaten", b"black", b"ruff")
OUTSIDE = Folder(Rules([], FORMAT, []), Barred(), Nearest(), None, None)

# The names in a folder, or at least those of its configs; None if they are not known.
Listing = Callable[[str], Collection[str] | None]


class Lookup:
    """Each folder is looked at once."""

    def __init__(
        self,
        flags: Mapping[str, object],
        config_file: str | None = None,
        no_ignore: bool = False,
        places: Iterable[str] = (),
        origins: Mapping[str, str] | None = None,
    ) -> None:
        """`places` are the folders that were named, and those of the named files.

        `origins` say where the flags stand that are not on the command line.
        """
        self.flags = flags
        self.origins = origins or {}
        self.no_ignore = no_ignore
        self.here = os.getcwd()
        self.places = set(places) or {self.here}
        self.folders: dict[str, Folder] = {}
        self.extended: list[str] = []  # the files that Ruff's `extend` led to
        self.config: Document | None = None
        if config_file is not None:
            self.config = read_toml(os.path.abspath(config_file), is_given=True)

    def settings(self, path: str) -> Settings:
        """Those of a file, were it not excluded."""
        rules = self.folder(os.path.dirname(path)).rules
        return rules.settings(path, rules.jobs)

    def folder(self, path: str, listing: Listing | None = None) -> Folder:
        """`path` is absolute. A `listing` saves looking for each config."""
        if known := self.folders.get(path):
            return known
        unknown = []
        while not (folder := self.folders.get(path)):
            names = listing(path) if listing else None
            is_top = bool(_present(path, REPOSITORY_MARKERS, names))
            unknown.append((path, names, is_top))
            # A repository is on its own, unless we came to it from one around it.
            is_below = path != self.here and is_within(path, self.here)
            if (is_top and not is_below) or path == (path := os.path.dirname(path)):
                folder = OUTSIDE
                break
        for path, names, is_top in reversed(unknown):
            folder = self.folders[path] = self._enter(folder, path, names, is_top)
        return folder

    def readable(self, path: str, listing: Listing | None = None) -> Folder:
        """Like `folder`, but it does without a broken config, which may not matter."""
        try:
            return self.folder(path, listing)
        except UsageError:
            while path not in self.folders:
                if path == (path := os.path.dirname(path)):
                    raise  # the root's own
            return self.folders[path]

    def _enter(
        self, parent: Folder, path: str, names: Collection[str] | None, is_top: bool
    ) -> Folder:
        folder = parent.entered(path)
        if folder.is_skipped():
            return folder
        files = TOML_FILES if not folder.rules.jobs & LINT else CONFIG_FILES
        configs = [] if self.config else _present(path, files, names)
        if folder.root and not is_top:  # Black and Ruff look past a dead link too
            configs = [name for name in configs if os.path.exists(f"{path}/{name}")]
        # Outside any project, the current folder or a named one stands for the root.
        is_root = is_top or (
            not folder.root and (path == self.here or path in self.places)
        )
        is_root = is_root or (self.config is not None and self.config.folder == path)
        if not (configs or is_root or parent is OUTSIDE):
            return folder
        try:
            return self._configured(folder, path, configs, is_top, is_root)
        except UsageError:
            if not folder.barred.jobs & folder.rules.jobs:
                raise
            return folder  # what one tool was told to leave alone cannot stop the run

    def _configured(
        self, outer: Folder, path: str, configs: list[str], is_top: bool, is_root: bool
    ) -> Folder:
        if self.config:
            nearest = Nearest().below([self.config], True)
        else:
            toml = [os.path.join(path, name) for name in configs if name in TOML_FILES]
            documents = [_document(each, is_top) for each in toml]
            nearest = (Nearest() if is_top else outer.nearest).below(documents, is_top)
        has_config = not self.config and nearest != outer.nearest
        root, flag_base = outer.root, outer.flag_base
        if has_config or is_root:
            root = path
            if is_root or all(is_within(place, path) for place in self.places):
                flag_base = path
        elif outer is not OUTSIDE:
            if not (outer.rules.jobs & LINT and has_lint_config(path, configs)):
                return outer
        flags = read_flags(self.flags, self.origins, flag_base or path)
        stack = Stack(nearest, flags, path, root or path, self.config)
        self.extended += stack.extended
        exclusions = outer.rules.exclusions[:]
        known = {(each.jobs, each.reason, each.base) for each in exclusions}
        barred = outer.barred
        for layer in stack.layers if root else ():
            for each in layer.exclusions:
                is_new = (each.jobs, each.reason, each.base) not in known
                if is_new and (each.is_forced or not self.no_ignore):
                    exclusions.append(each)
                    # It may be from further up, as when only this config turns lint on.
                    barred = barred.plus(each) if each.covers(path) else barred
        rules = Rules(stack.layers, stack.jobs, exclusions)
        return Folder(rules, barred, nearest, root, flag_base)


def _present(
    folder: str, wanted: tuple[str, ...], names: Collection[str] | None
) -> list[str]:
    """Git also lists what has been deleted, so a listed name is looked for too."""
    listed = wanted if names is None else [name for name in wanted if name in names]
    return [name for name in listed if os.path.lexists(f"{folder}/{name}")]


def _document(path: str, is_top: bool) -> Document:
    if not path.endswith(PYPROJECT):
        return read_toml(path)
    return read_toml(path, (*TOOL_WORDS, b"requires-python") if is_top else TOOL_WORDS)
