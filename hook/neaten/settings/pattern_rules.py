"""The reader of `[[tool.neaten.rule]]`, and of `--find` and `--replace`."""

import os
import re
from typing import Any

from neaten.codes import ERRORS, MATCH, STYLE
from neaten.lint.patterns.compiling import BadRule, compiled
from neaten.lint.patterns.declared import Condition, PatternRule
from neaten.lint.ruff_codes import PREVIEW, STABLE
from neaten.settings.documents import Document
from neaten.settings.globs import Globs
from neaten.settings.keys import RULE_KEYS, UsageError, suggestion
from neaten.settings.layers import LINT, Exclusion, Layer, Matcher

CODE = r"[A-Z]+[0-9]+|[a-z][a-z0-9_-]*"  # what a `noqa` can name
TAKEN = {MATCH, *STYLE, *ERRORS, *STABLE, *PREVIEW}


def search_rule(patterns: tuple[str, ...], template: str | None) -> PatternRule:
    rule = PatternRule(MATCH, patterns, replace=template)
    try:
        compiled(rule)
    except BadRule as error:
        raise UsageError("--" + re.sub("^pattern", "find", str(error))) from None
    return rule


def read_pattern_rules(document: Document, base: str) -> Layer:
    """Patterns of paths are relative to `base`."""
    layer = Layer(document.origin("neaten"), LINT)
    tables = (document.table("tool", "neaten") or {}).get("rule", [])
    if not isinstance(tables, list) or not all(type(x) is dict for x in tables):
        raise UsageError(f"{layer.origin}: write each rule as [[tool.neaten.rule]]")
    rules: dict[str, PatternRule] = {}
    by_paths: dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]] = {}
    for number, table in enumerate(tables, 1):
        try:
            rule = _rule(table)
            if rules.setdefault(rule.code, rule) is not rule:
                raise BadRule("another rule has this code")
            compiled(rule)
            paths = _strings(table, "include"), _strings(table, "exclude")
        except BadRule as error:
            name = table.get("code") or number
            raise UsageError(f"{layer.origin}: rule {name}: {error}") from None
        if any(paths):
            by_paths.setdefault(paths, []).append(rule.code)
    for (include, exclude), codes in by_paths.items():
        where = f"{layer.origin}: rule {codes[0]}"
        is_off = _outside(include, exclude, base, where)
        layer.override(is_off, where).give("rules-off-here", codes)
    layer.give("rule", tuple(rules.values()))
    return layer


def _rule(table: dict[str, Any]) -> PatternRule:
    for key in table.keys() - RULE_KEYS:
        raise BadRule(f"there is no key {key}{suggestion(key, list(RULE_KEYS))}")
    for key in ("code", "pattern", "message"):
        if not table.get(key):
            raise BadRule(f"it needs a {key}")
    for key in ("code", "message", "replace"):
        if not isinstance(table.get(key, ""), str):
            raise BadRule(f"{key} must be a string")
    if not re.fullmatch(CODE, table["code"]):
        raise BadRule("a code must look like no-sleep or TEAM1")
    if table["code"] in TAKEN:
        raise BadRule("neaten has a finding with this code")
    return PatternRule(
        table["code"],
        _strings(table, "pattern"),
        " ".join(table["message"].split()),
        table.get("replace"),
        _conditions(table.get("where", {})),
        _strings(table, "inside"),
        _strings(table, "not-inside"),
        _strings(table, "valid"),
        _invalid(table.get("invalid", [])),
    )


def _strings(table: dict[str, Any], key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise BadRule(f"{key} must be a string, or a list of strings")
    return tuple(items)


def _conditions(where: object) -> tuple[Condition, ...]:
    problem = BadRule('where must look like { X = { regex = "…", kind = "…" } }')
    if not isinstance(where, dict):
        raise problem
    conditions = []
    for hole, table in where.items():
        if not isinstance(table, dict) or table.keys() - {"regex", "kind"}:
            raise problem
        if not isinstance(regex := table.get("regex", ""), str):
            raise problem
        conditions.append(Condition(hole.lstrip("$"), regex, _strings(table, "kind")))
    return tuple(conditions)


def _invalid(examples: object) -> tuple[tuple[str, str | None], ...]:
    pairs: list[tuple[str, str | None]] = []
    for example in examples if isinstance(examples, list) else [examples]:
        match example:
            case str(source):
                pairs.append((source, None))
            case [str(source), str(fixed)]:
                pairs.append((source, fixed))
            case _:
                raise BadRule("an invalid example must be a string, or a pair of them")
    return tuple(pairs)


def _outside(
    include: tuple[str, ...], exclude: tuple[str, ...], base: str, where: str
) -> Matcher:
    def is_among(patterns: tuple[str, ...]) -> Matcher:
        """A folder's pattern covers all that is in it."""
        matches = Globs([(each, base) for each in patterns], where).matches
        covers = Exclusion(matches, LINT, "", base).covers
        return lambda path: matches(path) or covers(os.path.dirname(path))

    is_included, is_excluded = is_among(include), is_among(exclude)
    return lambda path: (include and not is_included(path)) or is_excluded(path)
