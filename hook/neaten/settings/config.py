"""Finding each file's configuration."""

import os
import re
from typing import Any

from neaten import __version__
from neaten.codes import DEFAULT_RULES, RULES
from neaten.settings.keys import BLACK_VERSION, KEYS, UsageError, checked, suggestion
from neaten.style.options import Options

PATTERN_KEYS = ("include", "exclude", "extend-exclude", "force-exclude")
EXCLUDING_KEYS = ("exclude", "extend-exclude", "force-exclude", "ignore-paths")


class Config:
    """The settings of all the files below one `pyproject.toml`, flags included."""

    def __init__(
        self, root: str | None, values: dict[str, Any], oldest_python: int | None
    ) -> None:
        self.root = root  # what its patterns are relative to; None outside a project
        self.values = values
        self.options = _options(values, oldest_python)
        names = [name for name in PATTERN_KEYS if name in values]
        self.patterns = {name: _compile(name, values[name]) for name in names}
        self.excludes = any(name in values for name in EXCLUDING_KEYS)
        self.rules = frozenset(filter(self.runs, RULES) if values.get("lint") else ())
        # All that decides whether a file is clean, for the cache.
        extras = map(values.get, ("docs", "ipynb", "python-cell-magics"))
        self.fingerprint = repr((tuple(self.options), sorted(self.rules), *extras))
        _check_version(values.get("required-version"))

    def runs(self, rule: str) -> bool:
        """`select` chooses among the built-in rules; `disable` takes any rule."""
        chosen = rule in self.values.get("select", DEFAULT_RULES) or rule not in RULES
        return chosen and rule not in self.values.get("disable", ())


class Configs:
    """Looks each folder up once."""

    def __init__(self, flags: dict[str, Any], config_file: str | None = None) -> None:
        self.flags = flags
        self.warnings: list[str] = []
        self.by_folder: dict[str, Config] = {}
        self.given = None
        if config_file is not None:
            self.given = self._read(config_file, is_top=True)

    def for_file(self, path: str) -> Config:
        folder = path.rpartition(os.sep)[0]
        return self.by_folder.get(folder) or self.for_folder(os.path.dirname(path))

    def for_folder(self, folder: str) -> Config:
        """`folder` is absolute."""
        if folder not in self.by_folder:
            self.by_folder[folder] = self._find(folder)
        return self.by_folder[folder]

    def _find(self, folder: str) -> Config:
        has_git = os.access(f"{folder}/.git", os.F_OK)
        is_top = has_git or os.access(f"{folder}/.hg", os.F_OK)
        values = oldest = None
        if os.access(f"{folder}/pyproject.toml", os.F_OK):
            values, oldest = self._read(os.path.join(folder, "pyproject.toml"), is_top)
        parent = os.path.dirname(folder)
        if values is None and not is_top and parent != folder:
            return self.for_folder(parent)
        root = folder if values is not None or is_top else None
        values, oldest = self.given or (values, oldest)
        return Config(root, _layered(values or {}, self.flags), oldest)

    def _read(
        self, path: str, is_top: bool
    ) -> tuple[dict[str, Any] | None, int | None]:
        """The file's settings, if it has a table for us, and its oldest Python."""
        try:
            with open(path, "rb") as file:
                raw = file.read()
            words = [b"neaten", b"black", *([b"requires-python"] if is_top else [])]
            if not any(word in raw for word in words):
                return None, None
            import tomllib

            document = tomllib.loads(raw.decode("utf-8-sig"))
        except (OSError, ValueError) as error:
            raise UsageError(f"{path}: {getattr(error, 'strerror', error)}") from None
        tools = _table(document, "tool", path)
        values = None
        if "black" in tools or "neaten" in tools:
            black = self._values(_table(tools, "black", path), path, is_black=True)
            own = self._values(_table(tools, "neaten", path), path, is_black=False)
            values = _layered(black, own)
        requirement = _table(document, "project", path).get("requires-python")
        if not isinstance(requirement, str):
            return values, None
        from neaten.settings.requires_python import oldest_python

        return values, oldest_python(requirement)

    def _values(
        self, table: dict[str, Any], path: str, is_black: bool
    ) -> dict[str, Any]:
        where = f"{path}: [tool.{'black' if is_black else 'neaten'}] "
        values = {}
        for written, value in table.items():
            key = KEYS.get(written.replace("_", "-").removeprefix("--"))
            if key and (key.is_black or not is_black):
                values[key.name] = checked(key, value, where)
                continue
            problem = f"{where}has no key {written}"
            if not is_black or written.replace("_", "-") in ("code", "line-ranges"):
                raise UsageError(problem + suggestion(written, list(KEYS)))
            self.warnings.append(problem)
        return values


def check_rule_names(config: Config, extra: list[str]) -> list[str]:
    """Returns warnings: `disable` may name a user's rule that is not loaded now."""
    known = [*RULES, *extra]
    warnings = []
    for key in ("select", "disable"):
        for name in config.values.get(key, ()):
            if name not in known:
                problem = f"{key}: there is no rule {name}{suggestion(name, known)}"
                if key == "select":
                    raise UsageError(problem)
                warnings.append(problem)
    return warnings


def _options(values: dict[str, Any], oldest_python: int | None) -> Options:
    targets = [int(target[3:]) for target in values.get("target-version", [])]
    quotes = "preserve" if values.get("skip-string-normalization") else "double"
    if values.get("preview") and values.get("style") == "ruff":
        raise UsageError("preview is not supported in Ruff's style, only in Black's")
    return Options(
        style=values.get("style", "black"),
        preview=values.get("preview", False),
        line_length=values.get("line-length", 88),
        target_version=min(targets, default=oldest_python),
        quote_style=values.get("quote-style", quotes),
        magic_trailing_comma=not values.get("skip-magic-trailing-comma"),
        pyi=values.get("pyi", False),
        skip_source_first_line=values.get("skip-source-first-line", False),
        indent_style=values.get("indent-style", "space"),
        indent_width=values.get("indent-width", 4),
        line_ending=values.get("line-ending", "auto"),
        one_per_line=values.get("one-per-line", False),
    )


def _table(parent: dict[str, Any], name: str, path: str) -> dict[str, Any]:
    table = parent.get(name, {})
    if not isinstance(table, dict):
        raise UsageError(f"{path}: {name} must be a table")
    return table


def _layered(lower: dict[str, Any], upper: dict[str, Any]) -> dict[str, Any]:
    values = lower | upper
    if upper.get("skip-string-normalization") and "quote-style" not in upper:
        values.pop("quote-style", None)
    return values


def _compile(name: str, pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.VERBOSE if "\n" in pattern else 0)
    except re.error as error:
        raise UsageError(f"{name} is not a valid regular expression: {error}") from None


def _check_version(required: str | None) -> None:
    versions = (__version__, BLACK_VERSION)
    majors = [version.partition(".")[0] for version in versions]
    if required and required not in (*versions, *majors):
        raise UsageError(
            f"version {required} is required, but this is neaten {__version__},"
            f" which matches Black {BLACK_VERSION}"
        )
