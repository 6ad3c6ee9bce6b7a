"""Choosing whose config says how imports are sorted."""

from typing import TYPE_CHECKING

from neaten.settings.documents import Document
from neaten.settings.imports import DEFAULT_SOURCES, give, source_roots
from neaten.settings.isort_files import isort_config_of, nearest_isort_config
from neaten.settings.layers import LINT, Layer

if TYPE_CHECKING:
    from neaten.settings.ruff_config import RuffConfig


def read_imports(
    ruff: "RuffConfig | None", folder: str, root: str, given: Document | None
) -> Layer:
    """Ruff's config beats isort's, unless it says nothing about imports.

    `given` is the file of `--config`, which stands for all others.
    """
    if ruff is None or not _speaks_of_imports(ruff):
        if isort := isort_config_of(given) if given else nearest_isort_config(folder):
            from neaten.settings.isort import read_isort

            return read_isort(isort)
    if ruff is not None:
        from neaten.settings.ruff_imports import read_ruff_imports

        return read_ruff_imports(ruff)
    layer = Layer("default", LINT)
    give(layer, "source_roots", source_roots(DEFAULT_SOURCES, root))
    return layer


def _speaks_of_imports(config: "RuffConfig") -> bool:
    """Does it set up the sorting of imports, or select it by name?"""
    for table in ("", "lint."):
        if config.each(f"{table}isort", dict):
            return True
        for key in ("select", "extend-select"):
            for names, _ in config.each(table + key, list):
                if {"ALL", "I", "I0", "I00", "I001", "unsorted-imports"} & set(names):
                    return True
    return False
