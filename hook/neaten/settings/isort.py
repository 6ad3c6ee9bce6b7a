"""The reader of isort's config."""

import os
from fnmatch import fnmatch

from neaten.lint.imports import options as sections
from neaten.paths import slashed
from neaten.settings import isort_keys
from neaten.settings.imports import (
    DEFAULT_SOURCES,
    check_blank_lines,
    give,
    heading,
    required_imports,
    source_roots,
)
from neaten.settings.isort_files import IsortConfig
from neaten.settings.keys import UsageError
from neaten.settings.layers import LINT, Layer

SECTIONS = {
    "FUTURE": sections.FUTURE,
    "STDLIB": sections.STANDARD_LIBRARY,
    "THIRDPARTY": sections.THIRD_PARTY,
    "FIRSTPARTY": sections.FIRST_PARTY,
    "LOCALFOLDER": sections.LOCAL_FOLDER,
}
KNOWN_KEYS = {
    "FUTURE": ("known_future_library",),
    "STDLIB": ("known_standard_library", "extra_standard_library"),
    "THIRDPARTY": ("known_third_party",),
    "FIRSTPARTY": ("known_first_party",),
    "LOCALFOLDER": ("known_local_folder",),
}


def read_isort(config: IsortConfig) -> Layer:
    layer = Layer(config.origin, LINT)
    config = _with_implied(config)
    give(layer, "dialect", "isort")
    give(layer, "keeps_wrapping", True)
    give(layer, "detect_same_package", False)
    for key, default in isort_keys.PLAIN.items():
        value = config.get(key, default)
        check_blank_lines(key, value, f"{config.origin}: {key}")
        give(layer, key, value, None if key in config.values else "isort's default")
    mode = config.get("multi_line_output", "0").strip()
    give(layer, "multi_line_output", isort_keys.WRAP_MODES.get(mode, 3))
    version = config.get("py_version", "3")
    is_exact = version.startswith("3") and version[1:].isdecimal()
    give(layer, "target_version", int(version[1:]) if is_exact else None)
    roots = source_roots(config.get("src_paths", DEFAULT_SOURCES), config.folder)
    give(layer, "source_roots", roots)
    # There, `a` is short for `import a`, and `a.b` for `from a import b`.
    added = [
        text if " " in text else _spelled_out(text)
        for text in config.get("add_imports", [])
    ]
    where = f"{config.origin}: add_imports"
    give(layer, "required_imports", required_imports(added, where))
    _read_sections(config, layer)
    _read_skips(config, layer)
    _note_the_rest(config, layer)
    return layer


def _with_implied(config: IsortConfig) -> IsortConfig:
    profile = config.get("profile", "").strip("\"'")
    if profile and profile not in isort_keys.PROFILES:
        known = ", ".join(isort_keys.PROFILES)
        raise UsageError(f"{config.origin}: profile must be one of: {known}")
    values = isort_keys.PROFILES.get(profile, {}) | config.values
    if config._replace(values=values).get("force_alphabetical_sort", False):
        values |= isort_keys.ALPHABETICAL
    return config._replace(values=values)


def _spelled_out(dotted: str) -> str:
    module, _, name = dotted.rpartition(".")
    return f"from {module} import {name}" if module else f"import {name}"


def _read_sections(config: IsortConfig, layer: Layer) -> None:
    def ours(names: list[str]) -> list[str]:
        return [SECTIONS.get(name, name) for name in names]

    order = config.get("sections", list(SECTIONS))
    give(layer, "section_order", ours(order))
    give(layer, "no_lines_before", ours(config.get("no_lines_before", [])))
    [default] = ours([config.get("default_section", "THIRDPARTY")])
    give(layer, "default_section", default)
    give(layer, "knows_standard_library", "known_standard_library" not in config.values)
    known, headings = [], []
    for name, section in zip(order, ours(order), strict=True):
        for key in KNOWN_KEYS.get(name, (f"known_{name.lower()}",)):
            known += [(glob, section) for glob in config.get(key, [])]
        key = f"import_heading_{name.lower()}"
        if text := config.get(key, ""):
            headings.append((section, heading(text, f"{config.origin}: {key}")))
    give(layer, "known", known[::-1])  # the later section wins
    give(layer, "headings", headings)


def _read_skips(config: IsortConfig, layer: Layer) -> None:
    listed = config.get("skip", isort_keys.SKIPPED) + config.get("extend_skip", [])
    names = {slashed(os.path.normpath(name)) for name in listed}
    globs = config.get("skip_glob", []) + config.get("extend_skip_glob", [])
    base = slashed(os.path.join(config.folder, ""))

    def is_skipped(path: str) -> bool:
        """A folder that is skipped takes all its files along."""
        place = path.removeprefix(base)
        while place:
            if place in names or any(
                fnmatch(place, glob) or fnmatch(f"/{place}", glob) for glob in globs
            ):
                return True
            place, _, name = place.rpartition("/")
            if name in names:
                return True
        return False

    give(layer.override(is_skipped, f"{config.origin} skip"), "skips_file", True)


def _note_the_rest(config: IsortConfig, layer: Layer) -> None:
    lacking = [key for key in config.values if key.startswith("import_footer_")]
    for key, default in isort_keys.OTHER_ORDERS.items():
        if config.get(key, default) != default:
            lacking.append(key)
    if lacking:
        give(layer, "skips_file", True)
        layer.notes.append(
            f"{config.origin}: {', '.join(lacking)} is not supported,"
            " so imports are left alone"
        )
    for key, default in isort_keys.EXTRA_WORK.items():
        if config.get(key, default) != default:
            layer.notes.append(f"{config.origin}: {key} has no effect in neaten")
