"""`--show-settings`: each setting of a file, and where it comes from."""

import json
from collections.abc import Iterator

from neaten.settings.keys import KEYS, REFUSED, Key
from neaten.settings.model import Running, Settings, Value

DEFAULTS = Running()._asdict() | Settings().options._asdict() | {"format": True}
EMPTY: dict[type, object] = {bool: False, list: []}


def setting_lines(given: dict[str, Value]) -> Iterator[str]:
    """Our keys come first, then those that only other tools have."""
    defaults = {key.name: _default(key) for key in KEYS.values() if key not in REFUSED}
    for key, value, origin in (defaults | given).values():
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
