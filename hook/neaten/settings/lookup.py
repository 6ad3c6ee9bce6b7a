"""Finding what holds in each folder, from the root down.

Exclusions add up on the way, and the config of a folder that they skip is never read.
Everything else comes from each tool's nearest config.
"""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from neaten.settings.documents import PYPROJECT, RUFF_FILES, Document, read_toml
from neaten.settings.folders import Barred, Folder, Nearest, Rules
from neaten.settings.keys import UsageError
from neaten.settings.layers import FORMAT, LINT, Exclusion, Layer, is_within, slashed
from neaten.settings.merging import merged
from neaten.settings.model import Settings, Value
from neaten.settings.own import read_black, read_flags, read_own

if TYPE_CHECKING:
    from neaten.settings.ruff_config import RuffConfig

REPOSITORY_MARKERS = (".git", ".hg")
TOML_FILES = (PYPROJECT, *RUFF_FILES)
LINT_FILES = (".isort.cfg", "setup.cfg", "tox.ini", ".editorconfig")  # read only then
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
    ) -> None:
        """`places` are the folders that were named, and those of the named files."""
        self.flags = flags
        self.no_ignore = no_ignore
        self.here = os.getcwd()
        self.places = set(places) or {self.here}
        self.folders: dict[str, Folder] = {}
        self.extended: list[str] = []  # the files that Ruff's `extend` led to
        self.config = read_toml(os.path.abspath(config_file)) if config_file else None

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
        configs = [] if self.config else _present(path, TOML_FILES, names)
        if folder.root and not is_top:  # Black and Ruff look past a dead link too
            configs = [name for name in configs if os.path.exists(f"{path}/{name}")]
        # Outside any project, the current folder or a named one stands for the root.
        is_root = is_top or (
            not folder.root and (path == self.here or path in self.places)
        )
        is_given = self.config is not None and self.config.folder == path
        try:
            for_lint = bool(folder.rules.jobs & LINT) and not self.config
            for_lint = for_lint and _has_lint_config(path, configs, names)
            if not (configs or is_root or is_given or for_lint or parent is OUTSIDE):
                return folder
            is_root = is_root or is_given
            return self._configured(folder, path, configs, is_top, is_root, for_lint)
        except UsageError:
            if not folder.barred.jobs & folder.rules.jobs:
                raise
            return folder  # what one tool was told to leave alone cannot stop the run

    def _configured(
        self,
        outer: Folder,
        path: str,
        configs: list[str],
        is_top: bool,
        is_root: bool,
        for_lint: bool,
    ) -> Folder:
        nearest = Nearest() if is_top else outer.nearest
        if self.config:
            nearest = _with_configs(Nearest(), [self.config], True)
        else:
            documents = [
                _document(os.path.join(path, name), is_top) for name in configs
            ]
            nearest = _with_configs(nearest, documents, is_top)
        has_config = for_lint or (not self.config and nearest != outer.nearest)
        if not (has_config or is_root or outer is OUTSIDE):
            return outer
        flag_base = outer.flag_base
        if is_root or (has_config and all(is_within(x, path) for x in self.places)):
            flag_base = path
        layers, jobs = self._layers(nearest, path, flag_base)
        known = {(each.jobs, each.reason, each.base) for each in outer.rules.exclusions}
        added = [
            each
            for layer in layers
            for each in layer.exclusions
            if (each.jobs, each.reason, each.base) not in known
            and (each.is_forced or not self.no_ignore)
        ]
        root = path if has_config or is_root else None
        exclusions = outer.rules.exclusions + added if root else []
        rules = Rules(layers, jobs, exclusions)
        barred = _barred_on_the_way(outer.barred, added, path)
        return Folder(rules, barred, nearest, root, flag_base)

    def _layers(
        self, nearest: Nearest, path: str, flag_base: str | None
    ) -> tuple[list[Layer], int]:
        """The lowest first. Then the jobs that they ask for."""
        implied = Layer("")
        if nearest.style:
            implied.values["style"] = nearest.style
        own = [implied]
        own_base = path if self.config or not nearest.own else nearest.own.folder
        if nearest.own:
            own.append(read_own(nearest.own, own_base))
        own.append(read_flags(self.flags, flag_base or path))
        asked = {key: each.value for key, each in merged(own).items()}
        jobs = FORMAT * bool(asked.get("format", True)) | LINT * bool(asked.get("lint"))
        ruff_jobs = FORMAT if asked.get("style") == "ruff" else 0
        others = []
        if not ruff_jobs and nearest.own:
            others.append(read_black(nearest.own, own_base))
        ruff_jobs |= jobs & LINT if nearest.ruff else 0
        config = self._ruff_config(nearest.ruff) if ruff_jobs and nearest.ruff else None
        if ruff_jobs:
            others += _ruff_layers(config, ruff_jobs, path)
        if jobs & LINT:
            from neaten.settings.import_readers import read_imports

            others.append(read_imports(config, path, self.config))
        return others + own, jobs

    def _ruff_config(self, document: Document) -> "RuffConfig":
        from neaten.settings.ruff_config import RuffConfig

        config = RuffConfig(document, self.here if self.config else document.folder)
        self.extended += [file.document.path for file in config.files[:-1]]
        return config


def _ruff_layers(config: "RuffConfig | None", jobs: int, path: str) -> list[Layer]:
    from neaten.settings import ruff

    if config is None:
        return [ruff.read_no_config(path)]
    layers = [ruff.read_files(config, LINT, "lint")] if jobs & LINT else []
    return [*layers, ruff.read_format(config)] if jobs & FORMAT else layers


def _has_lint_config(
    folder: str, configs: list[str], names: Collection[str] | None
) -> bool:
    if not (present := configs + _present(folder, LINT_FILES, names)):
        return False
    from neaten.settings.isort_files import isort_config_in

    return isort_config_in(folder, present) is not None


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


def _with_configs(outer: Nearest, documents: list[Document], is_top: bool) -> Nearest:
    own, ruff, style = outer
    pyprojects = [document for document in documents if document.is_pyproject()]
    own_files = [document for document in documents if not document.is_pyproject()]
    if found := [x for x in own_files + pyprojects if x.ruff_table() is not None]:
        ruff = found[0]
        if _takes_over(ruff, outer):
            style = Value("style", "ruff", ruff.origin("ruff"))
    for document in pyprojects:
        tools = document.table("tool") or {}
        if is_top or "black" in tools or "neaten" in tools:
            own = document
        if "black" in tools:
            style = Value("style", "black", document.origin("black"))
        if chosen := (document.table("tool", "neaten") or {}).get("style"):
            style = Value("style", chosen, document.origin("neaten"))
    return Nearest(own, ruff, style)


def _takes_over(ruff: Document, outer: Nearest) -> bool:
    """Below Black's config, Ruff's may be there only for its linter."""
    if not outer.style or outer.style.value == "ruff":
        return True
    table = ruff.ruff_table() or {}
    return "format" in table or ("line-length" in table and not outer.ruff)


def _barred_on_the_way(barred: Barred, added: list[Exclusion], path: str) -> Barred:
    """A config further up may count only from here, as when lint is turned on."""
    for exclusion in added:
        folder = path
        while exclusion.covers_folders and folder != exclusion.base:
            if not is_within(folder, exclusion.base):
                break
            if exclusion.matches(slashed(folder) + "/"):
                barred = barred.plus(exclusion)
            folder = os.path.dirname(folder)
    return barred
