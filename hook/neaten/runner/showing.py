"""`--show-settings`: each setting of a file, and where it comes from."""

import json
import os

from neaten.project.discovery import check_exists
from neaten.report.terminal import printable
from neaten.runner.console import say
from neaten.runner.request import Request
from neaten.runner.run import Run
from neaten.settings.keys import KEYS, REFUSED, Key, UsageError
from neaten.settings.layers import LINT
from neaten.settings.model import Running, Settings, Value

DEFAULTS = Running()._asdict() | Settings().options._asdict() | {"format": True}
# For these, to be unset is not to be false or empty.
DEFAULTS |= {"select": None, "notebooks": None}
EMPTY: dict[type, object] = {bool: False, list: [], dict: {}}


def show_settings(request: Request) -> None:
    if len(request.paths) > 1:
        raise UsageError("--show-settings takes a single path")
    request = request._replace(paths=request.paths or [request.stdin_filename or "."])
    run = Run(request)
    [named] = run.named
    check_exists(named)
    path = os.path.join(named.target, "") if named.is_folder() else named.target
    # The linter's settings are shown too, as they would be under --lint.
    lookup = Run(request._replace(settings=request.settings | {"lint": True})).lookup
    refusal = _why_not_taken(run)
    look = lookup.readable if refusal.startswith("skipped") else lookup.folder
    settings = look(named.folder()).rules.settings(path, LINT)
    values = {key.name: _default(key) for key in KEYS.values() if key not in REFUSED}
    values["max-line-length"] = Value(
        "max-line-length", settings.lint.line_length, "line-length"
    )
    values |= {value.key: value for value in settings.given}
    values["lint"] = run.lookup.readable(named.folder()).rules.given.get(
        "lint", _default(KEYS["lint"])
    )
    values["rules"] = Value("rules", sorted(settings.lint.rules), "all of the above")
    if "rule" in values:
        codes = [rule.code for rule in settings.lint.patterns]
        values["rule"] = values["rule"]._replace(value=codes)
    if refusal:
        print(printable(f"# {named.name} is {refusal}"))
    for key, value, origin in values.values():
        is_table = key == "per-file-ignores" and isinstance(value, tuple)
        print(printable(f"{key} = {_toml(value, is_table)}  # {origin}"))
    for note in settings.notes:
        say(printable(f"warning: {note}"))


def _why_not_taken(run: Run) -> str:
    [named] = run.named
    try:
        if named.is_folder():
            run.lookup.settings(os.path.join(named.target, ""))
            return ""
        [(_, verdict)] = run.selection.found.judge([named])
    except UsageError as error:
        return f"refused: {error}"
    if isinstance(verdict, str):
        return f"skipped: {verdict}"
    jobs, reason = run.lookup.folder(named.folder()).barring(named.target)
    if jobs & run.lookup.folder(named.folder()).rules.jobs:
        return f"not {'linted' if verdict.formats else 'formatted'}: {reason}"
    return ""


def _default(key: Key) -> Value:
    default = DEFAULTS.get(key.name.replace("-", "_"), EMPTY.get(key.kind))
    return Value(key.name, default, "default")


def _toml(value: object, is_table: bool = False) -> str:
    """A table has been frozen to pairs."""
    if is_table and isinstance(value, tuple):
        pairs = (f"{_toml(key)} = {_toml(item)}" for key, item in value)
        return "{" + ", ".join(pairs) + "}"
    return (
        "unset"
        if value is None
        else json.dumps(value, ensure_ascii=False, default=sorted)
    )
