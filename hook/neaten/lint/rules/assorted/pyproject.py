"""The one rule that reads no Python. Its libraries are loaded only when it runs."""

import re
from collections.abc import Callable
from typing import Any

from neaten.lint.options import BY_HAND
from neaten.lint.registry import rule
from neaten.text.edits import Cause

NAME, CODE = "invalid-pyproject-toml", "RUF200"
Check = Callable[[Any], None]


class Invalid(Exception):
    def __init__(self, problem: str) -> None:
        self.problem = problem
        self.keys: list[str] = []  # from the top of the file down to the value


@rule(NAME, CODE, only=lambda situation: False)  # the runner calls it with the text
def invalid_pyproject(text: str) -> Cause | None:
    """A `pyproject.toml` is not TOML, or its `project`, `build-system` or
    `dependency-groups` table has a value that installers refuse.

    The first fault of a file is reported, and the file is never changed. Unlike
    Ruff, this lets any URL pass, since build tools expand such as `{root:uri}`.

    Flagged [path="pyproject.toml"]:
        [project]
        name = "orchard"
        dependencies = ["httpx=0.28"]
    Fine [path="pyproject.toml"]:
        [project]
        name = "orchard"
        dependencies = ["httpx==0.28"]
    """
    import tomli

    try:
        PYPROJECT(tomli.loads(text))
    except tomli.TOMLDecodeError as error:
        message = f"this is not TOML: {error.msg[:1].lower()}{error.msg[1:]}"
        # By its line, since `error.pos` leaves out the CR of each CRLF.
        above = text.split("\n")[: error.lineno - 1]
        position = sum(len(line) + 1 for line in above) + error.colno - 1
    except Invalid as error:
        message = f"{'.'.join(error.keys)} {error.problem}"
        position = _position_of(error.keys, text)
    except (RecursionError, ValueError):
        return None  # too deep, or a number too long, for the parser
    else:
        return None
    start = len(text[:position].encode())
    cause = Cause(NAME, message, start, start)
    cause.alias, cause.fix_level = CODE, BY_HAND
    return cause


def _position_of(keys: list[str], text: str) -> int:
    """The parser keeps no positions, so each key is looked for after the one above."""
    start = end = 0
    before = r"^[ \t]*\[*"
    for key in keys:
        written = rf"""[ \t]*["']?{re.escape(key)}["']?[ \t]*(?:(=)[ \t]*|(?=[.\]]))"""
        if match := re.compile(before + written, re.MULTILINE).search(text, end):
            end = match.end()
            start = end if match[1] else text.rfind("\n", 0, end) + 1
        before = r"(?:^|[.{,])"
    return start


def _string(value: object) -> None:
    if not isinstance(value, str):
        raise Invalid("needs a string")


def _array(item: Check) -> Check:
    def check(value: object) -> None:
        if not isinstance(value, list):
            raise Invalid("needs an array")
        for each in value:
            item(each)

    return check


def _table(
    known: dict[str, Check], others: Check | None = None, required: str = ""
) -> Check:
    def check(value: object) -> None:
        if not isinstance(value, dict):
            raise Invalid("needs a table")
        for key, each in value.items():
            try:
                if check_each := known.get(key, others):
                    check_each(each)
            except Invalid as error:
                error.keys.insert(0, key)
                raise
        if required and required not in value:
            raise Invalid(f"lacks the key {required}")

    return check


def _parsed(parse: Callable[[str], object], value: Any, what: str) -> None:
    _string(value)
    try:
        parse(" ".join(value.split()))
    except (ValueError, SyntaxError):
        raise Invalid(f"has {value!r}, which is not {what}") from None


def _version(value: object) -> None:
    from packaging.version import Version

    _parsed(Version, value, "a version")


def _specifiers(value: object) -> None:
    from packaging.specifiers import SpecifierSet

    _parsed(SpecifierSet, value, "a range of versions")


def _requirement(value: object) -> None:
    from packaging.requirements import Requirement

    def parse(text: str) -> object:
        name, is_url, _ = text.partition("@")
        # A backslash in a marker escapes nothing, though `packaging` thinks so.
        plain = name if is_url and ";" not in name else text.replace("\\", "/")
        return Requirement(plain)

    _parsed(parse, value, "a requirement")


def _has_string(value: object, *keys: str) -> bool:
    return isinstance(value, dict) and any(
        isinstance(value.get(key), str) for key in keys
    )


def _group_member(value: object) -> None:
    if not _has_string(value, "include-group"):
        _requirement(value)


def _readme(value: object) -> None:
    if not isinstance(value, str):
        _table(dict.fromkeys(("file", "text", "content-type"), _string))(value)


def _license(value: object) -> None:
    if not isinstance(value, str) and not _has_string(value, "file", "text"):
        raise Invalid("needs a string, or a table with a file or a text")


def _person(value: Any) -> None:
    if not _has_string(value, "name", "email") or value.keys() - {"name", "email"}:
        raise Invalid("needs tables with a name, an email or both, and no other key")
    STRING_TABLE(value)


STRINGS = _array(_string)
STRING_TABLE = _table({}, _string)
REQUIREMENTS = _array(_requirement)
PROJECT: dict[str, Check] = {
    "name": _string,
    "version": _version,
    "description": _string,
    "readme": _readme,
    "requires-python": _specifiers,
    "license": _license,
    "license-files": STRINGS,
    "authors": _array(_person),
    "maintainers": _array(_person),
    "keywords": STRINGS,
    "classifiers": STRINGS,
    "urls": STRING_TABLE,
    "entry-points": _table({}, STRING_TABLE),
    "scripts": STRING_TABLE,
    "gui-scripts": STRING_TABLE,
    "dependencies": REQUIREMENTS,
    "optional-dependencies": _table({}, REQUIREMENTS),
    "dynamic": STRINGS,
}
BUILD: dict[str, Check] = {
    "requires": REQUIREMENTS,
    "build-backend": _string,
    "backend-path": STRINGS,
}
PYPROJECT = _table(
    {
        "project": _table(PROJECT, required="name"),
        "build-system": _table(BUILD, required="requires"),
        "dependency-groups": _table({}, _array(_group_member)),
    }
)
