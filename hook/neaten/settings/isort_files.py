"""Finding isort's config, in any of the files where isort looks for it."""

import os
from collections.abc import Collection
from typing import Any

from neaten.paths import path_from
from neaten.records import Record
from neaten.settings.documents import PYPROJECT, Document, read_toml, upwards
from neaten.settings.ini import ini_list, read_ini
from neaten.settings.keys import TYPE_NAMES, UsageError

# In the order in which isort tries them, with its sections in each.
FILES = {
    ".isort.cfg": ("settings", "isort"),
    PYPROJECT: (),
    "setup.cfg": ("isort", "tool:isort"),
    "tox.ini": ("isort", "tool:isort"),
    ".editorconfig": (),
}
# What shows that an `.editorconfig` is meant for isort too.
TELLING_WORDS = tuple(b"""
    combine_ default_section force_ import_heading_ include_trailing_comma known_
    lines_after_imports lines_between_ multi_line_output profile sections skip
    """.split())
TRUE = ("true", "yes", "on", "1", "t", "y")
FALSE = ("false", "no", "off", "0", "f", "n")


class IsortConfig(Record):
    folder: str
    origin: str
    values: dict[str, Any]

    def get(self, key: str, default: Any) -> Any:
        """The value, of the type that the default has. Any type may come as text."""
        value = self.values.get(key, default)
        kind = type(default)
        if isinstance(value, str) and kind is not str:
            word = value.strip().lower()
            if kind is list:
                value = ini_list(value)
            elif kind is bool and word in TRUE + FALSE:
                value = word in TRUE
            elif kind is int and word.removeprefix("-").isdecimal():
                value = int(word)
        elif isinstance(value, int) and kind in (str, bool):
            value = kind(value)
        items = value if isinstance(value, list) else []
        if type(value) is not kind or not all(type(item) is str for item in items):
            raise UsageError(f"{self.origin}: {key} must be {TYPE_NAMES[kind]}")
        return value


def isort_config_in(folder: str, names: Collection[str] = FILES) -> IsortConfig | None:
    """That of the folder itself. Only the files among `names` are tried."""
    for name in FILES:
        path = os.path.join(folder, name)
        if name not in names or not os.path.isfile(path):
            continue
        if name == PYPROJECT:
            if config := isort_config_of(read_toml(path, (b"tool.isort",))):
                return config
        elif values := _ini_values(path, name):
            return IsortConfig(folder, path_from(path), values)
    return None


def isort_config_of(document: Document) -> IsortConfig | None:
    if values := document.table("tool", "isort"):
        return IsortConfig(document.folder, document.origin("isort"), values)
    return None


def nearest_isort_config(folder: str) -> IsortConfig | None:
    return next(filter(None, map(isort_config_in, upwards(folder))), None)


def _ini_values(path: str, name: str) -> dict[str, str]:
    if name == ".editorconfig":
        return _editorconfig_values(path)
    found = read_ini(path, () if name == ".isort.cfg" else (b"isort]",))
    wanted = [found[section] for section in FILES[name] if section in found]
    return {key: value for section in wanted for key, value in section.items()}


def _editorconfig_values(path: str) -> dict[str, str]:
    """Most are for editors alone, so one counts only if it has a key of isort's."""
    values: dict[str, str] = {}
    for name, section in read_ini(path, TELLING_WORDS).items():
        suffixes = name.removeprefix("*.{").removesuffix("}").replace(" ", "")
        if name in ("*", "*.py", "**.py") or "py" in suffixes.split(","):
            values |= section
    if values.get("max_line_length", "").isdecimal():
        values["line_length"] = values["max_line_length"]
    words = [word.decode() for word in TELLING_WORDS]
    return values if any(word in key for key in values for word in words) else {}
