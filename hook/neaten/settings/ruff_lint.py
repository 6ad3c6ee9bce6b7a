"""The reader of Ruff's `lint` table."""

import re
from typing import Any

from neaten.lint.options import BY_HAND, SAFE, UNSAFE
from neaten.lint.ruff_codes import DEFAULT, PREVIEW_DEFAULT, REMOVED, STABLE
from neaten.settings.layers import LINT, RULE_OPTION, Layer
from neaten.settings.own import per_file
from neaten.settings.ruff import LINT_KEYS, TOP_KEYS, read_files, read_target
from neaten.settings.ruff_config import RuffConfig, RuffFile
from neaten.settings.selectors import (
    KNOWN,
    canonical,
    chosen,
    is_known,
    reached_by_prefix,
)

# The keys that are read here or by another reader. Any other is an option of some rule.
READ_KEYS = frozenset("""
    dummy-variable-rgx exclude extend-fixable extend-ignore
    extend-per-file-ignores extend-safe-fixes extend-select extend-unfixable
    extend-unsafe-fixes fixable ignore isort per-file-ignores select typing-modules
    unfixable
    """.split())


def read_lint(config: RuffConfig) -> Layer:
    layer = read_files(config, LINT, "lint")
    read_target(config, layer, "lint.target-version")
    for key, kind in (("line-length", int), ("indent-width", int), ("builtins", list)):
        for value, file in config.last(key, kind):
            layer.give(f"lint.{key}", value, file.origin)
    for key in ("fix", "unsafe-fixes"):
        for value, file in config.last(key, bool):
            layer.give(key, value, file.origin)
    for is_on, file in config.last("fix-only", bool):
        if is_on:
            layer.give("fix", True, file.origin)
            layer.unhonoured.append(f"fix-only ({file.origin})")
    _read_options(config, layer)
    layer.rules = _selection(config, layer)
    _read_fixing(config, layer)
    _read_per_file_ignores(config, layer)
    return layer


def _get(file: RuffFile, key: str, kind: type) -> Any:
    """Most of the table's keys may also stand at the top, as they did at first."""
    value = file.get(f"lint.{key}", kind)
    return file.get(key, kind) if value is None else value


def _each(config: RuffConfig, key: str, kind: type) -> list[tuple[Any, RuffFile]]:
    values = [(_get(file, key, kind), file) for file in config.files]
    return [(value, file) for value, file in values if value is not None]


def _names(file: RuffFile, *keys: str) -> list[str]:
    return [name for key in keys for name in _get(file, key, list) or ()]


def _read_options(config: RuffConfig, layer: Layer) -> None:
    for file in config.files:
        at_top = [
            (key, value)
            for key, value in file.table.items()
            if key in LINT_KEYS or (isinstance(value, dict) and key not in TOP_KEYS)
        ]
        for key, value in [*at_top, *(file.get("lint", dict) or {}).items()]:
            if key in READ_KEYS or key == "preview":
                continue
            table = value if isinstance(value, dict) else {"": value}
            for name, option in table.items():
                # flake8-builtins' keys once began with its name.
                dotted = f"{key}.{name.removeprefix('builtins-')}".rstrip(".")
                ours = RULE_OPTION + dotted
                if dotted == "pycodestyle.max-line-length":
                    ours, option = "max-line-length", file.checked(dotted, option, int)
                layer.give(ours, option, file.origin)
    for is_on, file in config.last("lint.preview", bool) or config.last(
        "preview", bool
    ):
        layer.give("rules.preview", is_on, file.origin)
    for modules, file in _each(config, "typing-modules", list):
        layer.give("lint.typing-modules", modules, file.origin)
    for regex, file in _each(config, "dummy-variable-rgx", str)[-1:]:
        try:
            re.compile(regex)
            layer.give("lint.dummy-variable-rgx", regex, file.origin)
        except re.error:  # such as `\p{L}`, which only Rust's expressions have
            layer.unhonoured.append(f"dummy-variable-rgx ({file.origin})")


def _selection(config: RuffConfig, layer: Layer) -> set[str]:
    """A file's `select` starts afresh. Else it changes what the extended one chose."""
    in_preview = bool(layer.get("rules.preview"))
    by_code = KNOWN if in_preview else STABLE
    by_prefix = reached_by_prefix(in_preview, layer.get("rules.explicit-preview-rules"))
    rules = set(PREVIEW_DEFAULT & by_prefix if in_preview else DEFAULT)
    layer.give("select", None, "Ruff's default")
    for file in config.files:
        if _get(file, "select", list) is not None:
            rules, layer.named = set(), set()
            layer.give("select", _names(file, "select"), file.origin)
        select = _names(file, "select", "extend-select")
        ignore = _names(file, "ignore", "extend-ignore")
        # What a later Ruff has is among the rules that we lack.
        rules.update(x for x in select if not is_known(x) and x not in REMOVED)
        rules = chosen(rules, select, ignore, by_prefix, by_code)
        layer.named.update(map(canonical, select))
        layer.unhonoured += [
            f"ignore = {name} ({file.origin})"
            for name in ignore
            if name.isalpha() and name.islower() and not is_known(name)  # a category
        ]
        for key, names in (
            ("extend-select", _names(file, "extend-select")),
            ("disable", ignore),
        ):
            if names:
                layer.give(key, names, file.origin)
    return rules


def _read_fixing(config: RuffConfig, layer: Layer) -> None:
    fixable = set(KNOWN)
    safe, unsafe = [], []
    for file in config.files:
        kept = fixable if _get(file, "fixable", list) is None else ()
        added = _names(file, "fixable", "extend-fixable")
        fixable = chosen(
            kept, added, _names(file, "unfixable", "extend-unfixable"), KNOWN
        )
        safe += _names(file, "extend-safe-fixes")
        unsafe += _names(file, "extend-unsafe-fixes")
    levels = dict.fromkeys(chosen((), unsafe, (), KNOWN), UNSAFE)
    levels |= dict.fromkeys(chosen((), safe, unsafe, KNOWN), SAFE)
    levels |= dict.fromkeys(KNOWN - fixable, BY_HAND)
    if levels:
        layer.give("lint.fix-levels", sorted(levels.items()))


def _read_per_file_ignores(config: RuffConfig, layer: Layer) -> None:
    tables = _each(config, "per-file-ignores", dict)[-1:]
    for table, file in tables + _each(config, "extend-per-file-ignores", dict):
        for glob, names in table.items():
            file.checked(f"per-file-ignores for {glob}", names, list)
            origin = f"{file.origin} per-file-ignores"
            per_file(layer, glob, file.base, origin).give("ignored-here", names)
        layer.give("per-file-ignores", table, file.origin)
