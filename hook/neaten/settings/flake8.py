"""The reader of flake8's config."""

import os
import re
from collections.abc import Collection
from typing import NamedTuple

from neaten.lint.ruff_codes import STABLE
from neaten.paths import path_from
from neaten.settings.documents import PYPROJECT, Document, read_toml, upwards
from neaten.settings.globs import Globs
from neaten.settings.ini import read_ini
from neaten.settings.keys import UsageError, per_file_pairs
from neaten.settings.layers import LINT, RULE_OPTION, Exclusion, Layer, Matcher
from neaten.settings.selectors import family_name

# In flake8's order. The Flake8-pyproject plug-in has it read a pyproject, and first.
FILES = (PYPROJECT, "setup.cfg", "tox.ini", ".flake8")
DEFAULT_SELECT = ("C90", "E", "F", "W")
DEFAULT_EXCLUDE = ".svn CVS .bzr .hg .git __pycache__ .tox .nox .eggs *.egg".split()
DEFAULT_LINE_LENGTH = 79
WHITESPACE = ("E1", "E2", "E3", "E502", "E704", "W3", "W50")  # the formatter's job
# flake8's name for an option of some rule, and Ruff's.
NUMBERS = {
    "max-complexity": "mccabe.max-complexity",
    "max-doc-length": "pycodestyle.max-doc-length",
}
LISTS = {"extend-immutable-calls": "flake8-bugbear.extend-immutable-calls"}
CODES = STABLE - {"I001", "I002", "N999"} | {"B950"}  # as flake8's plug-ins have them
NEEDS = {"C901": "max-complexity", "W505": "max-doc-length"}  # or the rule is off
# flake8 has no target version: it knows the builtins of the Python that runs it.
NEWER_BUILTINS = """
    aiter anext breakpoint BaseExceptionGroup EncodingWarning ExceptionGroup
    ModuleNotFoundError PythonFinalizationError
    """.split()
UNHONOURED = ("disable-noqa", "doctests")


class Flake8Config(NamedTuple):
    folder: str
    origin: str
    values: dict[str, str]

    def words(self, *keys: str) -> list[str]:
        text = ",".join(self.values.get(key, "") for key in keys)
        return re.findall(r"[^,\s]+", text)

    def codes(self, *keys: str) -> list[str]:
        """A remark beside a code is passed over, as it was before flake8 6."""
        text = re.sub("#.*", "", "\n".join(self.values.get(key, "") for key in keys))
        return re.findall(r"\b[A-Z]+\d*\b", text)

    def number(self, key: str) -> int | None:
        text = self.values.get(key, "").partition("#")[0].strip()
        if text and not text.removeprefix("-").isdecimal():
            raise UsageError(f"{self.origin}: {key} must be a whole number")
        return int(text) if text.isdecimal() else None


def config_in(folder: str, names: Collection[str] = FILES) -> Flake8Config | None:
    """That of the folder itself. Only the files among `names` are tried."""
    for name in FILES:
        path = os.path.join(folder, name)
        if name not in names or not os.path.exists(path):
            continue
        if name == PYPROJECT:
            if config := config_of(read_toml(path, (b"tool.flake8",))):
                return config
        elif (values := read_ini(path, (b"[flake8]",)).get("flake8")) is not None:
            return Flake8Config(folder, path_from(path), _dashed(values))
    return None


def nearest(folder: str) -> Flake8Config | None:
    return next(filter(None, map(config_in, upwards(folder))), None)


def config_of(document: Document) -> Flake8Config | None:
    table = document.table("tool", "flake8")
    if table is None:
        return None
    values = {
        key: "\n".join(map(str, value)) if isinstance(value, list) else str(value)
        for key, value in table.items()
    }
    return Flake8Config(document.folder, document.origin("flake8"), _dashed(values))


def _dashed(values: dict[str, str]) -> dict[str, str]:
    return {key.replace("_", "-"): value for key, value in values.items()}


def read_flake8(config: Flake8Config, has_isort: bool) -> Layer:
    layer = Layer(config.origin, LINT)
    limit = config.number("max-line-length") or DEFAULT_LINE_LENGTH
    rules = _selection(config)
    if "B950" in rules and "E501" not in rules:  # bugbear's, with a tenth to spare
        rules.add("E501")
        limit = limit * 11 // 10
    layer.rules = rules - {"B950"}
    layer.give("max-line-length", limit)
    layer.give("select", config.codes("select") or list(DEFAULT_SELECT))
    layer.give("extend-select", config.codes("extend-select"))
    layer.give("disable", config.codes("ignore", "extend-ignore"))
    layer.give("lint.follows-flake8", True)
    layer.give("lint.builtins", config.words("builtins") + NEWER_BUILTINS)
    for key, ours in NUMBERS.items():
        if (number := config.number(key)) is not None:
            layer.give(RULE_OPTION + ours, number)
    for key, ours in LISTS.items():
        if words := config.words(key):
            layer.give(RULE_OPTION + ours, words)
    for key in UNHONOURED:
        if config.values.get(key, "").lower() in ("true", "1", "yes", "on"):
            layer.unhonoured.append(f"{key} ({config.origin})")
    _read_per_file_ignores(config, layer)
    _read_files(config, layer, has_isort)
    return layer


def _selection(config: Flake8Config) -> set[str]:
    """Any code that starts with a selector is covered, and the longest decides."""
    is_set = "select" in config.values
    asked = config.codes("select", "extend-select")
    ignore = config.codes("ignore", "extend-ignore")

    def longest(selectors: Collection[str], code: str) -> int:
        return max((len(x) for x in selectors if code.startswith(x)), default=0)

    # A selector asks only for its own family: `B` means bugbear, not BLE too.
    families = {family_name(selector) for selector in asked}.union("CEFW")
    codes = [code for code in CODES if family_name(code) in families]
    rules = set()
    for code in codes:
        # `C` nearly always means mccabe alone, and bugbear's B9 must be asked for.
        least = 2 if code.startswith(("B9", "C4")) else 1
        is_default = not is_set and code.startswith(DEFAULT_SELECT)
        selected, ignored = longest(asked, code), longest(ignore, code)
        if (selected >= least and selected > ignored) or (is_default and not ignored):
            rules.add(code)
    rules -= {code for code, key in NEEDS.items() if config.number(key) is None}
    # The rest are plug-ins' own, and so among the rules that we lack.
    return rules.union(
        selector
        for selector in asked
        if not any(code.startswith(selector) for code in codes)
        and not selector.startswith(WHITESPACE)
        and longest(ignore, selector) < len(selector)
    )


def _globs(config: Flake8Config, patterns: list[str]) -> Matcher:
    return Globs([(each, config.folder) for each in patterns], config.origin).matches


def _read_files(config: Flake8Config, layer: Layer, has_isort: bool) -> None:
    patterns = (
        config.words("exclude") if "exclude" in config.values else DEFAULT_EXCLUDE
    )
    patterns = patterns + config.words("extend-exclude")
    names = config.words("filename") or ["*.py"]
    layer.give("flake8.exclude", patterns)
    layer.give("flake8.filename", names)
    layer.includes_any_suffix = not all(
        name.endswith((".py", ".pyi")) for name in names
    )
    reason = f"flake8 excludes it ({config.origin})"
    exclusion = Exclusion(_globs(config, patterns), LINT, reason, config.folder)
    includes = _globs(config, names)
    if not has_isort:
        layer.exclusions.append(exclusion)
        layer.includes = includes
        return

    # Such a file still has its imports sorted.
    def is_left_out(path: str) -> bool:
        is_excluded = exclusion.matches(path) or exclusion.covers(os.path.dirname(path))
        return bool(is_excluded) or (path.endswith(".pyi") and not includes(path))

    layer.includes = lambda path: path.endswith((".py", ".pyi")) or includes(path)
    layer.override(is_left_out, reason).give("ignored-here", sorted(layer.rules or ()))


def _read_per_file_ignores(config: Flake8Config, layer: Layer) -> None:
    """Of the patterns that match a file, only the longest counts."""
    text = re.sub(r"(?m)(^|\s)#.*", "", config.values.get("per-file-ignores", ""))
    if not (table := per_file_pairs(text, f"{config.origin}: ")):
        return
    layer.give("per-file-ignores", table)
    longer: list[Matcher] = []
    for glob in sorted(table, key=lambda glob: ("/" in glob, len(glob)), reverse=True):
        matches = _globs(config, [glob])
        only = layer.override(
            _unless(matches, longer[:]), f"{config.origin} per-file-ignores"
        )
        only.give("ignored-here", table[glob])
        longer.append(matches)


def _unless(matches: Matcher, others: list[Matcher]) -> Matcher:
    return lambda path: matches(path) and not any(other(path) for other in others)
