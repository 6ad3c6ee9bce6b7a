"""`--show-settings`: each setting of a file, and where it comes from."""

import json
from collections.abc import Iterator

from neaten.settings.keys import KEYS, REFUSED, Key
from neaten.settings.model import Running, Settings, Value

DEFAULTS = Running()._asdict() | Settings().options._asdict() | {"format": True}
EMPTY: dict[type, object] = {bool: False, list: [], dict: {}}


def setting_lines(settings: Settings) -> Iterator[str]:
    """Our keys come first, then those that only other tools have."""
    defaults = {key.name: _default(key) for key in KEYS.values() if key not in REFUSED}
    given = {value.key: value for value in settings.given}
    if settings.lints:
        given["rules"] = Value("rules", sorted(settings.lint.rules), "all of the above")
    elif "lint" in given and given["lint"].value:
        given["lint"] = Value("lint", False, "this file is excluded")
    if not settings.formats and "format" not in given:
        given["format"] = Value("format", False, "this file is excluded")
    for key, value, origin in (defaults | given).values():
        if key == "per-file-ignores" and isinstance(value, tuple):
            value = dict(value)
        yield f"{key} = {_toml(value)}  # {origin}"


def _default(key: Key) -> Value:
    default = DEFAULTS.get(key.name.replace("-", "_"))
    return Value(
        key.name, EMPTY.get(key.kind) if default is None else default, "default"
    )


def _toml(value: object) -> str:
    if value is None:
        return "unset"
    if isinstance(value, dict):
        pairs = (f"{_toml(key)} = {_toml(item)}" for key, item in value.items())
        return "{ " + ", ".join(pairs) + " }" if value else "{}"
    return json.dumps(value, ensure_ascii=False)
