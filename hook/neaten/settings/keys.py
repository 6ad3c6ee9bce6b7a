"""The one definition of the options: flags, config keys and the schema come from it."""

import re
from collections.abc import Mapping

from neaten.records import Record

BLACK_VERSION = "26.12.0"
RUFF_VERSION = "0.17.8"
TARGETS = tuple(f"py3{minor}" for minor in range(3, 16))


class UsageError(Exception):
    """Wrong usage or configuration: nothing is processed."""


class Key(Record):
    name: str
    kind: type  # bool, int, str, list (of str), or dict (of such lists)
    help: str
    short: str = ""
    choices: tuple[str, ...] = ()
    is_black: bool = True  # so it is read from [tool.black] too
    metavar: str = ""


def _own(name: str, kind: type, help: str, *choices: str, metavar: str = "") -> Key:
    return Key(name, kind, help, "", choices, False, metavar)


STYLE = (
    _own("style", str, "whose style to follow", "black", "ruff"),
    Key("preview", bool, "Black's preview style"),
    Key("line-length", int, "the columns that a line may take (default 88)", "-l"),
    Key(
        "target-version",
        list,
        "a Python that must run the output",
        "-t",
        TARGETS,
        metavar="pyXY",
    ),
    Key("skip-string-normalization", bool, "keep quotes and prefixes", "-S"),
    Key("skip-magic-trailing-comma", bool, "ignore magic trailing commas", "-C"),
    Key("skip-source-first-line", bool, "leave the first line alone", "-x"),
    Key("pyi", bool, "format every file as a stub"),
    _own("quote-style", str, "the quotes to prefer", "double", "single", "preserve"),
    _own("indent-style", str, "what to indent with", "space", "tab"),
    _own("indent-width", int, "the columns of one indent (default 4)"),
    _own("line-ending", str, "auto follows the first line", "auto", "lf", "crlf"),
    _own("one-per-line", bool, "a bracket that must split gets one item per line"),
    _own(
        "nested-string-quote-style",
        str,
        "Ruff's style: the quotes inside an f-string's fields",
        "alternating",
        "preferred",
    ),
    _own("docstring-code-format", bool, "Ruff's style: format docstrings' examples"),
    _own("docstring-code-line-length", int, "their columns (default: what is left)"),
)
LINT = (
    _own("lint", bool, "also run the lint rules"),
    _own("format", bool, "format (the default); false leaves only the other jobs"),
    _own("fix", bool, "lint, and apply the safe fixes too"),
    _own("unsafe-fixes", bool, "with --fix, apply the rest too"),
    _own(
        "select", list, "run only these: names, codes, prefixes, ALL", metavar="RULES"
    ),
    _own("extend-select", list, "run these rules too", metavar="RULES"),
    _own("disable", list, "do not run these rules", metavar="RULES"),
    _own("per-file-ignores", dict, "nor these, in some files", metavar="GLOB:RULES"),
    _own("max-line-length", int, "the limit of line-too-long (default: line-length)"),
)
FILES = (
    Key("include", str, "the files that a walk takes", metavar="REGEX"),
    Key(
        "exclude",
        str,
        "paths to skip, in place of the default folders",
        metavar="REGEX",
    ),
    Key("extend-exclude", str, "more paths to skip", metavar="REGEX"),
    Key("force-exclude", str, "paths to skip even with --no-ignore", metavar="REGEX"),
    _own("ignore-paths", list, "gitignore-style patterns to skip", metavar="PATTERN"),
    _own("docs", bool, "also format code blocks in docs, and doctests"),
    _own("notebooks", bool, "also walk to notebooks"),
    Key("ipynb", bool, "take every file as a notebook"),
    Key(
        "python-cell-magics", list, "a cell magic whose body is Python", metavar="NAME"
    ),
)
RUN = (
    Key("check", bool, "write nothing; print findings, and exit 1 if there are any"),
    Key("diff", bool, "write nothing; print a patch"),
    Key("color", bool, "colour the output (default: on a terminal)"),
    Key("quiet", bool, "print only errors", "-q"),
    Key("verbose", bool, "print every fix, and why each file is skipped", "-v"),
    Key("workers", int, "how many processes to use (default: all CPUs)", "-W"),
    Key("no-cache", bool, "neither read nor write the cache"),
    Key("cache-dir", str, "where to keep the cache", metavar="DIR"),
    Key(
        "required-version",
        str,
        "our version, or the Black version that we match",
        metavar="VERSION",
    ),
    Key("fast", bool, "no effect: writes are always verified"),
)
REFUSED = (
    Key("unstable", bool, "refused: Black's unstable style is not offered"),
    Key(
        "enable-unstable-feature",
        list,
        "refused: Black's unstable style is not offered",
        metavar="NAME",
    ),
)
KEYS = {key.name: key for key in STYLE + LINT + FILES + RUN + REFUSED}
# The keys of `[[tool.neaten.rule]]`, which is no flag.
RULE_KEYS = {
    "code": "the name of its findings",
    "pattern": "Python with holes, or a list of such patterns",
    "message": "what a finding says; it may show holes",
    "replace": "the template of a safe fix; an empty one deletes",
    "where": "a `regex` and a `kind` that a hole must have",
    "inside": "report only inside a match of one of these",
    "not-inside": "report nothing inside a match of one of these",
    "include": "globs of the only paths to check",
    "exclude": "globs of paths not to check",
    "valid": "examples that it must pass",
    "invalid": "examples that it must report, alone or in a pair with the fixed text",
}
BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
TEXT = {"type": "string"}
TYPE_NAMES = {
    bool: "true or false",
    int: "a whole number",
    str: "a string",
    list: "a list of strings",
    dict: "a table",
}


def _coerced(key: Key, value: object) -> object:
    if key.kind is list and isinstance(value, str) and key.name != "target-version":
        return [value]
    if key.kind is int and isinstance(value, str) and value.isdecimal():
        return int(value)  # Black takes "100" too
    if key.kind is bool and key.is_black and str(value).lower() in BOOLEANS:
        return BOOLEANS[str(value).lower()]  # and "true" or 1
    if key.name == "required-version" and isinstance(value, int | float):
        return str(value)
    return value


def _bounds(key: Key) -> tuple[int, int]:
    least = 0 if key.name == "line-length" else 1
    return least, 64 if key.name == "indent-width" else 10**9


def checked(key: Key, value: object, where: str) -> object:
    """The value, if it suits the key."""
    if key.kind is dict:
        return _checked_table(key, value, where)
    value = _coerced(key, value)
    items = value if isinstance(value, list) else [value]
    is_text = all(isinstance(item, str) for item in items)
    if type(value) is not key.kind or (key.kind is list and not is_text):
        raise UsageError(f"{where}{key.name} must be {TYPE_NAMES[key.kind]}")
    if key.name == "target-version":
        value = items = [str(item).lower() for item in items]
    if key.choices and not set(items) <= set(key.choices):
        raise UsageError(f"{where}{key.name} must be one of: {', '.join(key.choices)}")
    least, most = _bounds(key)
    if type(value) is int and not least <= value <= most:
        raise UsageError(f"{where}{key.name} is out of range")
    if key in REFUSED and value:
        offered = "Black's stable and preview styles"
        raise UsageError(f"{where}{key.name} is not supported: neaten has {offered}")
    return value


def _checked_table(key: Key, value: object, where: str) -> object:
    if isinstance(value, str):
        return per_file_pairs(value, where)
    if not isinstance(value, dict):
        raise UsageError(f"{where}{key.name} must be {TYPE_NAMES[dict]}")
    entry = key._replace(kind=list, name=f"each value of {key.name}")
    return {glob: checked(entry, names, where) for glob, names in value.items()}


def per_file_pairs(text: str, where: str) -> dict[str, list[str]]:
    """From Ruff's `a.py:F401,b.py:E5`, or flake8's `a.py, b.py: F401, E5`."""
    table: dict[str, list[str]] = {}
    waiting: list[str] = []  # globs whose colon is still to come
    globs: list[str] = []
    for word, colon in re.findall(r"((?:\{[^}]*\}|[^\s,:])+)\s*(:?)", text):
        if colon:
            globs, waiting = [*waiting, word], []
        elif waiting or not globs or not re.fullmatch(r"[\w-]+", word):
            waiting.append(word)
        else:
            for glob in globs:
                table.setdefault(glob, []).append(word)
    if waiting:
        raise UsageError(
            f"{where}per-file-ignores expects GLOB:RULES, not {waiting[0]!r}"
        )
    return table


def suggestion(name: str, known: list[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name, known, 1)
    return f"; did you mean {close[0]}?" if close else ""


def _rule_schema() -> dict[str, object]:
    def one_or_more(shape: Mapping[str, object]) -> dict[str, object]:
        return {"anyOf": [TEXT, {"type": "array", "items": shape}]}

    def table(properties: Mapping[str, object]) -> dict[str, object]:
        return {
            "type": "object",
            "additionalProperties": False,
            "properties": properties,
        }

    pair = {"type": "array", "items": TEXT, "minItems": 2, "maxItems": 2}
    condition = table({"regex": TEXT, "kind": one_or_more(TEXT)})
    shapes: dict[str, Mapping[str, object]] = {
        **dict.fromkeys(("code", "message", "replace"), TEXT),
        "where": {"type": "object", "additionalProperties": condition},
        "invalid": one_or_more({"anyOf": [TEXT, pair]}),
    }
    keys = {
        key: {"description": help, **shapes.get(key, one_or_more(TEXT))}
        for key, help in RULE_KEYS.items()
    }
    rule = table(keys) | {"required": ["code", "pattern", "message"]}
    return {"description": "the project's own rules", "type": "array", "items": rule}


def json_schema() -> dict[str, object]:
    """The schema of the `[tool.neaten]` table."""
    properties: dict[str, object] = {}
    for key in KEYS.values():
        if key in REFUSED:
            continue
        text: dict[str, object] = {"type": "string"}
        if key.choices:
            text["enum"] = list(key.choices)
        least, most = _bounds(key)
        shapes: dict[type, dict[str, object]] = {
            bool: {"type": "boolean"},
            int: {"type": "integer", "minimum": least, "maximum": most},
            str: text,
            list: {"type": "array", "items": text},
            dict: {
                "type": "object",
                "additionalProperties": {"type": "array", "items": text},
            },
        }
        properties[key.name] = {"description": key.help, **shapes[key.kind]}
    properties["rule"] = _rule_schema()
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "[tool.neaten]",
        "type": "object",
        "additionalProperties": False,
        "properties": properties,
    }
