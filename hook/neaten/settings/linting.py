"""From layers to the linter's options."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from neaten.lint.families import OWN_DEFAULTS
from neaten.lint.options import ALWAYS, NEVER, SAFE, UNSAFE, LintOptions
from neaten.lint.ruff_codes import DEFAULT
from neaten.settings.layers import RULE_OPTION, Layer
from neaten.settings.model import Value
from neaten.settings.selectors import (
    all_covered,
    canonical,
    chosen,
    covered,
    is_known,
    reached_by_prefix,
)

if TYPE_CHECKING:
    from neaten.lint.patterns.declared import PatternRule

DEFAULT_RULES = covered("F", DEFAULT) | OWN_DEFAULTS
DEFAULT_TARGET = ["py311"]  # as Ruff has it
SELECTING = ("select", "extend-select", "disable")
# The rules that a docstring convention leaves out, unless they are selected by code.
CONVENTIONS = {
    "google": "D203 D204 D213 D215 D400 D401 D404 D406 D407 D408 D409 D413",
    "numpy": "D107 D203 D212 D213 D402 D413 D415 D416 D417",
    "pep257": """D203 D212 D213 D214 D215 D404 D405 D406 D407 D408 D409 D410 D411 D413
        D415 D416 D417 D420""",
}
CONTRADICTED = {"D211": "D203", "D212": "D213"}  # where both are on, the second goes
# Each field of `LintOptions` that takes a key as it is. The first that is given counts.
FIELDS = {
    "line_length": ("max-line-length", "lint.line-length"),
    "tab_width": ("lint.indent-width",),
    "dummy_names": ("lint.dummy-variable-rgx",),
    "builtins": ("lint.builtins",),
    "follows_flake8": ("lint.follows-flake8",),
    "typing_modules": ("lint.typing-modules",),
    "fix_levels": ("lint.fix-levels",),
}


def lint_options(
    layers: list[Layer], values: dict[str, Any], may_fix: bool
) -> LintOptions:
    fields = {
        field: values[key]
        for field, keys in FIELDS.items()
        for key in reversed(keys)
        if key in values
    }
    targets = values.get("lint.target-version") or DEFAULT_TARGET
    fields["target_version"] = min(int(target[3:]) for target in targets)
    if own := tuple(sorted(filter(str.isupper, _own_codes(layers)))):
        external = f"{RULE_OPTION}external"  # so that TEAM1 in a `noqa` is valid
        values = values | {external: (*values.get(external, ()), *own)}
    level = UNSAFE if values.get("unsafe-fixes") else SAFE
    return LintOptions(
        rules=frozenset(_rules(layers, values)),
        fix_level=(level if values.get("fix") else ALWAYS) if may_fix else NEVER,
        rule_options=tuple(
            (key.removeprefix(RULE_OPTION), value)
            for key, value in values.items()
            if key.startswith(RULE_OPTION)
        ),
        patterns=_pattern_rules(layers, values),
        **fields,
    )


def _pattern_rules(
    layers: list[Layer], values: dict[str, Any]
) -> "tuple[PatternRule, ...]":
    """All of them run, unless a `select` names some."""
    declared = values.get("rule", ())
    codes = running = {rule.code for rule in declared}
    for layer in layers:
        if layer.rules is None:
            if named := codes.intersection(layer.names("select")):
                running = named
            running = running | codes.intersection(layer.names("extend-select"))
            running -= set(layer.names("disable"))
    running = running.difference(
        ignored_here(layers), *(layer.names("rules-off-here") for layer in layers)
    )
    return tuple(rule for rule in declared if rule.code in running)


def _own_codes(layers: list[Layer]) -> set[str]:
    rules: Any = next((layer.get("rule") for layer in layers if layer.get("rule")), ())
    return {rule.code for rule in rules}


def _built_in(selectors: Iterable[str], own_codes: set[str]) -> list[str]:
    """Looking for a name among the built-in rules would load them all."""
    return [selector for selector in selectors if selector not in own_codes]


def _rules(layers: list[Layer], values: dict[str, Any]) -> set[str]:
    by_prefix = reached_by_prefix(
        values.get("rules.preview"), values.get("rules.explicit-preview-rules")
    )
    rules, named = DEFAULT_RULES, set()
    own = _own_codes(layers)
    for layer in layers:
        if layer.rules is not None:  # another tool's config, read in its own way
            rules, named = layer.rules, layer.named
            continue
        if "select" in layer.values:
            rules, named = set(), set()
        select = _built_in(layer.names("select") + layer.names("extend-select"), own)
        rules = chosen(rules, select, _built_in(layer.names("disable"), own), by_prefix)
        named = named.union(map(canonical, select))
    convention = str(values.get("rules.pydocstyle.convention"))
    rules = rules - (set(CONVENTIONS.get(convention, "").split()) - named)
    rules -= {loser for code, loser in CONTRADICTED.items() if code in rules}
    return rules - all_covered(_built_in(ignored_here(layers), own), rules)


def ignored_here(layers: list[Layer]) -> list[str]:
    """What `per-file-ignores` names for a file. As a key, it replaces a lower one."""
    ignored: list[str] = []
    for layer in layers:
        if "per-file-ignores" in layer.values:
            ignored = []
        ignored += layer.names("ignored-here")
    return ignored


def unknown_selectors(layers: list[Layer]) -> Iterator[Value]:
    """Those of our own keys. They may yet be the codes of users' rules."""
    known = _own_codes(layers).union(*(layer.rules or () for layer in layers))
    for layer in layers:
        if layer.rules is None:
            named = [(key, name) for key in SELECTING for name in layer.names(key)]
            table = layer.get("per-file-ignores")
            for _, names in table if isinstance(table, tuple) else ():
                named += [("per-file-ignores", name) for name in names]
            for key, name in named:
                if name not in known and not is_known(name):
                    yield Value(key, name, layer.origin)
