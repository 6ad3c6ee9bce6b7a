"""Whose configs count in a folder, and in what order their layers lie."""

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from neaten.records import Record
from neaten.settings.documents import Document
from neaten.settings.layers import FORMAT, LINT, Layer
from neaten.settings.merging import merged
from neaten.settings.model import Value
from neaten.settings.own import read_black, read_own

if TYPE_CHECKING:
    from neaten.settings.ruff_config import RuffConfig


class Nearest(Record):
    """The TOML config of each tool that is nearest to a folder."""

    own: Document | None = None  # with `[tool.neaten]` or `[tool.black]`, or the root's
    ruff: Document | None = None
    style: Value | None = None  # what they imply

    def below(self, documents: list[Document], is_top: bool) -> "Nearest":
        """In a folder further down, which has these files."""
        own, ruff, style = self
        pyprojects = [document for document in documents if document.is_pyproject()]
        ruff_files = [document for document in documents if not document.is_pyproject()]
        if found := [x for x in ruff_files + pyprojects if x.ruff_table() is not None]:
            ruff = found[0]
            if self._yields_to(ruff):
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

    def _yields_to(self, ruff: Document) -> bool:
        """Below Black's config, Ruff's may be there only for its linter."""
        if not self.style or self.style.value == "ruff":
            return True
        table = ruff.ruff_table() or {}
        return "format" in table or ("line-length" in table and not self.ruff)


class Stack:
    """Only the tools whose jobs are asked for are read, or even imported."""

    def __init__(
        self,
        nearest: Nearest,
        flags: Layer,
        folder: str,
        root: str,
        given: Document | None,
    ) -> None:
        """`given` is the file of `--config`, which stands for all others."""
        self.nearest = nearest
        self.folder = folder
        self.root = root
        self.given = given
        self.extended: list[str] = []  # the files that Ruff's `extend` led to
        own = [Layer("")]
        if nearest.style:
            own[0].values["style"] = nearest.style
        if nearest.own:
            own.append(read_own(nearest.own, self._base(nearest.own)))
        own.append(flags)
        asked = {key: each.value for key, each in merged(own).items()}
        self.jobs = FORMAT if asked.get("format", True) else 0
        # With nothing to format, users' own rules take the linter's files.
        if asked.get("lint") or (asked.get("own-rules") and not self.jobs):
            self.jobs |= LINT
        if "find" in asked:  # a search takes the formatter's files, and is the only job
            self.jobs = FORMAT
        if (
            self.jobs & LINT
            and nearest.own
            and "rule" in (nearest.own.table("tool", "neaten") or ())
        ):
            from neaten.settings.pattern_rules import read_pattern_rules

            own.insert(0, read_pattern_rules(nearest.own, self._base(nearest.own)))
        self.layers = self._others(asked.get("style") == "ruff") + own  # lowest first

    def _base(self, document: Document) -> str:
        return self.root if self.given else document.folder

    def _others(self, is_ruffs_style: bool) -> list[Layer]:
        own, ruff, _ = self.nearest
        config = None
        if ruff and (is_ruffs_style or self.jobs & LINT):
            from neaten.settings.ruff_config import RuffConfig

            config = RuffConfig(ruff, os.getcwd() if self.given else ruff.folder)
            self.extended = [file.document.path for file in config.files[:-1]]
        layers = []
        if is_ruffs_style:
            from neaten.settings.ruff import read_format, read_no_config

            layers.append(read_format(config) if config else read_no_config(self.root))
        elif own:
            layers.append(read_black(own, self._base(own)))
        return layers + self._linters(config) if self.jobs & LINT else layers

    def _linters(self, config: "RuffConfig | None") -> list[Layer]:
        from neaten.settings.import_readers import read_imports

        imports = read_imports(config, self.folder, self.root, self.given)
        if config:
            from neaten.settings.ruff_lint import read_lint

            return [read_lint(config), imports]
        from neaten.settings import flake8

        has_isort = imports.get("imports.dialect") == "isort"
        if has_isort:
            requires = bool(imports.get("imports.required-imports"))
            imports.give("extend-select", ["I001", "I002"][: 1 + requires])
        found = (
            flake8.config_of(self.given) if self.given else flake8.nearest(self.folder)
        )
        return [flake8.read_flake8(found, has_isort), imports] if found else [imports]


def has_lint_config(folder: str, names: Collection[str]) -> bool:
    """Is isort or flake8 configured in one of these files?"""
    from neaten.settings import flake8
    from neaten.settings.isort_files import isort_config_in

    return bool(isort_config_in(folder, names) or flake8.config_in(folder, names))
