"""The readers of our own keys: the flags, `[tool.neaten]`, and `[tool.black]`."""

import re
from collections.abc import Mapping

from neaten import __version__
from neaten.paths import path_from, slashed
from neaten.settings.documents import Document
from neaten.settings.keys import (
    BLACK_VERSION,
    KEYS,
    REFUSED,
    UsageError,
    checked,
    suggestion,
)
from neaten.settings.layers import FORMAT, Exclusion, Layer, Matcher
from neaten.settings.model import Value

COMMAND_LINE = "the command line"
REGEX_EXCLUDES = ("force-exclude", "exclude", "extend-exclude")


def read_flags(
    flags: Mapping[str, object], origins: Mapping[str, str], base: str
) -> Layer:
    layer = Layer(COMMAND_LINE)
    for key, value in flags.items():
        layer.give(key, value, origins.get(key))
    return _completed(layer, base)


def read_own(document: Document, base: str) -> Layer:
    layer = Layer(document.origin("neaten"))
    for written, value in (document.table("tool", "neaten") or {}).items():
        if key := KEYS.get(_key_name(written)):
            layer.give(key.name, checked(key, value, f"{layer.origin}: "))
        elif written != "rule":  # that has a reader of its own
            hint = suggestion(written, [*KEYS, "rule"])
            raise UsageError(f"{layer.origin} has no key {written}{hint}")
    return _completed(layer, base)


def read_black(document: Document, base: str) -> Layer:
    layer = Layer(document.origin("black"), FORMAT)
    if requirement := document.requires_python():
        from neaten.settings.versions import oldest_python

        if minor := oldest_python(requirement):
            origin = f"{path_from(document.path)} requires-python"
            layer.give("target-version", [f"py3{minor}"], origin)
    for written, value in (document.table("tool", "black") or {}).items():
        key = KEYS.get(_key_name(written))
        if key in REFUSED:  # only where something is to be formatted
            layer.give(_key_name(written), value)
        elif key and key.is_black:
            if value != []:
                layer.give(key.name, checked(key, value, f"{layer.origin}: "))
        elif _key_name(written) in ("code", "line-ranges"):
            raise UsageError(f"{layer.origin} has no key {written}")
        else:
            layer.notes.append(f"{layer.origin} has no key {written}")
    return _completed(layer, base)


def _key_name(written: str) -> str:
    return written.replace("_", "-").removeprefix("--")


def _completed(layer: Layer, base: str) -> Layer:
    """Adds what follows from the values. Patterns are relative to `base`."""
    if layer.get("skip-string-normalization") and "quote-style" not in layer.values:
        layer.give("quote-style", "preserve")
    for key in ("line-length", "indent-width", "target-version"):
        if (
            key in layer.values
        ):  # the linter goes by these, unless its own config differs
            layer.give(f"lint.{key}", layer.get(key), layer.values[key].origin)
    if isinstance(pairs := layer.get("per-file-ignores"), tuple):
        origin = f"{layer.origin} per-file-ignores"
        for glob, names in pairs:
            per_file(layer, glob, base, origin).give("ignored-here", names)
    if "include" in layer.values:
        layer.includes = _regex_matcher(layer, "include", base)
        layer.includes_any_suffix = True
    for key in (*REGEX_EXCLUDES, "ignore-paths"):
        if not (patterns := layer.get(key)):
            continue
        if isinstance(patterns, tuple):
            from neaten.settings.gitignore import own_patterns

            matches: Matcher = own_patterns(patterns, base).ignores
        else:
            matches = _regex_matcher(layer, key, base)
        reason = f"it matches {key} ({layer.origin})"
        is_forced = key == "force-exclude"
        layer.exclusions.append(Exclusion(matches, layer.jobs, reason, base, is_forced))
    return layer


def per_file(layer: Layer, glob: str, base: str, origin: str) -> Layer:
    """The layer of the files that match; behind a `!`, of those that do not."""
    from neaten.settings.globs import Globs

    matches = Globs([(glob.removeprefix("!"), base)], origin).matches
    if glob.startswith("!"):
        return layer.override(lambda path: not matches(path), origin)
    return layer.override(matches, origin)


def _regex_matcher(layer: Layer, key: str, base: str) -> Matcher:
    """As in Black, the expression sees `/folder/` or `/folder/file.py`."""
    source = str(layer.get(key))
    try:
        search = re.compile(source, re.VERBOSE if "\n" in source else 0).search
    except re.error as error:
        problem = f"{key} is not a valid regular expression: {error}"
        raise UsageError(f"{layer.origin}: {problem}") from None
    start = len(slashed(base).rstrip("/"))
    if key == "include":
        return lambda path: search(path[start:])
    return lambda path: (match := search(path[start:])) and match[0]


def check_version(required: Value) -> None:
    versions = (__version__, BLACK_VERSION)
    majors = [version.partition(".")[0] for version in versions]
    if required.value and required.value not in (*versions, *majors):
        raise UsageError(
            f"{required.origin}: version {required.value} is required,"
            f" but this is neaten {__version__}, which matches Black {BLACK_VERSION}"
        )
