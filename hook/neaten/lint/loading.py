"""Finding users' own rules. They are code, so only the user can ask for them."""

from __future__ import annotations

import os
import sys
from contextlib import redirect_stdout
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neaten.lint.cst_rule import Rule

ENTRY_POINTS = "neaten.rules"


class RuleLoadError(Exception):
    pass


@cache
def load_rules(paths: tuple[str, ...], with_installed: bool) -> list[type[Rule]]:
    """The rules in these files and folders, and perhaps those of installed packages."""
    rules = [rule for path in paths for rule in _from_path(path)]
    if with_installed:
        rules += _installed()
    return list(dict.fromkeys(rules))


def _from_path(path: str) -> list[type[Rule]]:
    import runpy

    files = [path]
    if os.path.isdir(path):
        names = [name for name in sorted(os.listdir(path)) if name.endswith(".py")]
        files = [
            os.path.join(path, name)
            for name in names
            if not name.startswith(("test_", "conftest"))
        ]
    rules = []
    for file in files:
        try:
            with redirect_stdout(sys.stderr):  # stdout may be carrying the source
                rules += _rules_among(runpy.run_path(file))
        except (Exception, SystemExit) as error:
            raise RuleLoadError(f"{file}: cannot load rules: {error!r}") from None
    if not rules:
        raise RuleLoadError(
            f"{path}: there is no subclass of neaten.rules.Rule with a `code`"
        )
    return rules


def _rules_among(namespace: dict[str, object]) -> list[type[Rule]]:
    from neaten.lint.cst_rule import Rule

    return [
        value
        for value in namespace.values()
        if isinstance(value, type) and issubclass(value, Rule) and value.code
    ]


def _installed() -> list[type[Rule]]:
    """`python -m` puts the checkout on the path, and that is no installed package."""
    folders = [
        folder
        for folder in sys.path
        if os.path.abspath(folder) != os.getcwd() and _offers_rules(folder)
    ]
    if not folders:
        return []
    from importlib.metadata import distributions

    rules = []
    for distribution in distributions(path=folders):
        for entry in distribution.entry_points.select(group=ENTRY_POINTS):
            try:
                target = entry.load()
            except Exception as error:
                message = f"cannot load the rules of {entry.value}: {error!r}"
                raise RuleLoadError(message) from None
            namespace = {"": target} if isinstance(target, type) else vars(target)
            rules += _rules_among(namespace)
    return rules


def _offers_rules(folder: str) -> bool:
    """A quick look: `importlib.metadata` is slow to import."""
    for name in os.listdir(folder) if os.path.isdir(folder) else ():
        path = f"{folder}/{name}/entry_points.txt"
        if name.endswith("-info") and os.path.isfile(path):
            with open(path, "rb", buffering=0) as file:
                if ENTRY_POINTS.encode() in file.read():
                    return True
    return False
