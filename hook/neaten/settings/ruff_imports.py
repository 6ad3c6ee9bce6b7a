"""The reader of what Ruff's config says about imports: `lint.isort` and `src`."""

from typing import Any

from neaten.lint.imports import options as sections
from neaten.lint.imports.options import ImportOptions
from neaten.settings.imports import (
    DEFAULT_SOURCES,
    PREFIX,
    check_blank_lines,
    give,
    heading,
    required_imports,
    source_roots,
)
from neaten.settings.keys import RUFF_VERSION, UsageError
from neaten.settings.layers import LINT, Layer
from neaten.settings.ruff import read_target
from neaten.settings.ruff_config import RuffConfig, RuffFile

# Each has its field's name and meaning.
PLAIN_KEYS = """
    case-sensitive classes combine-as-imports constants default-section
    detect-same-package force-single-line force-sort-within-sections force-to-top
    force-wrap-aliases forced-separate from-first length-sort length-sort-straight
    lines-after-imports lines-between-types no-lines-before no-sections order-by-type
    section-order single-line-exclusions split-on-trailing-comma variables
    """.split()
# Where two of these list one module, the earlier wins.
KNOWN_KEYS = {
    "known-first-party": sections.FIRST_PARTY,
    "known-third-party": sections.THIRD_PARTY,
    "known-local-folder": sections.LOCAL_FOLDER,
    "extra-standard-library": sections.STANDARD_LIBRARY,
}
OTHER_KEYS = {
    "import-heading": dict,
    "relative-imports-order": str,
    "required-imports": list,
    "sections": dict,
}
RELATIVE_ORDERS = ("furthest-to-closest", "closest-to-furthest")

Keys = dict[str, tuple[Any, RuffFile]]


def read_ruff_imports(config: RuffConfig) -> Layer:
    layer = Layer(config.origin, LINT)
    read_target(config, layer, f"{PREFIX}target-version")
    give(layer, "line_length", config.value("line-length", int, 88))
    give(layer, "tab_width", max(config.value("indent-width", int, 4), 1))
    give(layer, "source_roots", source_roots(DEFAULT_SOURCES, config.base))
    for key, field in ("src", "source_roots"), ("namespace-packages",) * 2:
        for patterns, file in config.last(key, list):
            give(layer, field, source_roots(patterns, file.base), file.origin)
    keys = _checked_keys(config, layer)
    for key, (value, file) in keys.items():
        where = f"{file.origin}: lint.isort.{key}"
        check_blank_lines(key, value, where)
        if key in PLAIN_KEYS:
            give(layer, key, value, file.origin)
        elif key == "required-imports":
            give(layer, key, required_imports(value, where), file.origin)
        elif key == "relative-imports-order":
            if value not in RELATIVE_ORDERS:
                raise UsageError(f"{where} must be {' or '.join(RELATIVE_ORDERS)}")
            give(layer, "reverse_relative", value == RELATIVE_ORDERS[1], file.origin)
        elif key == "import-heading":
            headings = [
                (name, heading(file.checked(f"{key}.{name}", text, str), where))
                for name, text in value.items()
            ]
            give(layer, "headings", headings, file.origin)
    _read_known(keys, layer)
    return layer


def _checked_keys(config: RuffConfig, layer: Layer) -> Keys:
    defaults = ImportOptions()
    kinds = OTHER_KEYS | dict.fromkeys(KNOWN_KEYS, list)
    for key in PLAIN_KEYS:
        kind = type(getattr(defaults, key.replace("-", "_")))
        kinds[key] = list if kind is tuple else kind
    keys: Keys = {}
    for file in config.files:
        for name in ("isort", "lint.isort"):
            for key, value in (file.get(name, dict) or {}).items():
                if key in kinds:
                    keys[key] = file.checked(f"{name}.{key}", value, kinds[key]), file
                else:
                    give(layer, "skips_file", True, file.origin)
                    layer.notes.append(
                        f"{file.origin}: {name}.{key} is unknown to Ruff"
                        f" {RUFF_VERSION}, so imports are left alone"
                    )
    return keys


def _read_known(keys: Keys, layer: Layer) -> None:
    known = []
    if "sections" in keys:
        table, file = keys["sections"]
        for name, globs in table.items():
            known += [(x, name) for x in file.checked(f"sections.{name}", globs, list)]
    for key, section in KNOWN_KEYS.items():
        if key in keys:
            known += [(glob, section) for glob in keys[key][0]]
    if known:
        give(layer, "known", known)
