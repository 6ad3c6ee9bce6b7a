"""Checking a user's pattern rule, and making it ready to run."""

import re
from collections.abc import Callable
from functools import cache, partial
from textwrap import dedent
from typing import NamedTuple, TypeVar

from neaten.lint.patterns.declared import Condition, PatternRule
from neaten.lint.patterns.holes import holes_in
from neaten.lint.patterns.matcher import Pattern
from neaten.lint.patterns.parts import Word
from neaten.lint.patterns.templates import Template, template_for
from neaten.syntax import node_kinds as nk
from neaten.syntax.view import AnyImport, Literal, Name, Node, Span
from neaten.syntax.view.viewer import KINDS
from neaten.text.errors import SourceError

T = TypeVar("T")
# `ListComprehension` is `list-comprehension`.
CLASSES: dict[str, type] = {
    re.sub("(?<=.)([A-Z])", r"-\1", view.__name__).lower(): view
    for view in (*KINDS, Literal)
}
KIND_NAMES = sorted([*CLASSES, "statement"])


class BadRule(Exception):
    """It says which key is wrong, and where in that."""


class Compiled(NamedTuple):
    patterns: list[Pattern]
    inside: list[Pattern]
    not_inside: list[Pattern]
    template: str | None
    imports: list[str]  # that stood at the template's head
    is_identity: bool  # the template only spells the pattern again
    of_many: dict[str, Callable[[Span], bool]]  # the conditions on `$$$` holes


@cache
def compiled(rule: PatternRule) -> Compiled:
    """Raises BadRule."""
    patterns = [_made(Pattern, "pattern", source) for source in rule.patterns]
    inside = [_surrounding("inside", source) for source in rule.inside]
    not_inside = [_surrounding("not-inside", source) for source in rule.not_inside]
    holes = [{hole for hole, _ in holes_in(dedent(each))} for each in rule.patterns]
    of_many = {}
    for condition in rule.conditions:
        name, test = condition.hole, _test_for(condition)
        if any(f"$$${name}" in each for each in holes):
            of_many[name] = test
        elif not any(f"${name}" in each for each in holes):
            raise BadRule(f"where: no pattern has the hole ${name}")
        for pattern in patterns:
            pattern.conditions[name] = test
    template, imports = rule.replace and dedent(rule.replace).strip(), list[str]()
    if template:
        made = _made(template_for, "replace", rule.replace or "")
        _check_holes(dedent(rule.replace or ""), holes)
        if not any(re.search(r"\bimport\b", source) for source in rule.patterns):
            template, imports = _without_imports(made, template)
    spellings = {_spelling(source) for source in (*rule.patterns, template or "")}
    is_identity = len(spellings) == 1
    return Compiled(
        patterns, inside, not_inside, template, imports, is_identity, of_many
    )


def _made(make: Callable[[str], T], key: str, source: str) -> T:
    source = dedent(source)
    try:
        _check_spelling(source)
        return make(source)
    except SourceError as error:
        raise _bad(key, source, error) from None


def _bad(key: str, source: str, error: SourceError) -> BadRule:
    shown = repr(source if len(source) <= 60 else source[:60] + "…")
    return BadRule(f"{key} {shown} at {error.line}:{error.column}: {error.message}")


def _error_at(source: str, position: int, message: str) -> SourceError:
    line = source.count("\n", 0, position) + 1
    column = position - source.rfind("\n", 0, position)
    return SourceError("syntax-error", message, line, column)


def _check_spelling(source: str) -> None:
    seen: dict[str, str] = {}
    for hole, position in holes_in(source):
        name = hole.lstrip("$")
        if not re.fullmatch(r"\$\$\$|(\$|\$\$\$)[A-Z_][A-Z0-9_]*", hole):
            message = f"{hole} is no hole: write $NAME or $$$NAME, in capitals"
            raise _error_at(source, position, message)
        if name.strip("_") and seen.setdefault(name, hole) != hole:
            raise _error_at(source, position, f"this was {seen[name]} before")


def _check_holes(template: str, of_patterns: list[set[str]]) -> None:
    for hole, position in holes_in(template):
        if not hole.strip("$_"):
            message = f"{hole} has no name, so it stands for nothing here"
        elif not all(hole in holes for holes in of_patterns):
            message = f"{'a' if of_patterns[1:] else 'the'} pattern has no hole {hole}"
        else:
            continue
        raise _bad("replace", template, _error_at(template, position, message))


def _surrounding(key: str, source: str) -> Pattern:
    pattern = _made(Pattern, key, source)
    if len(pattern.row) > 1:
        message = "this must be one statement or expression"
        raise _bad(key, source, _error_at(source, 0, message))
    return pattern


def _without_imports(template: Template, text: str) -> tuple[str, list[str]]:
    """Imports at its head go to the top of the file, not to the match's place."""
    imports = []
    for node in template.nodes[:-1]:
        if not isinstance(node, AnyImport) or not text.startswith(node.text):
            break
        imports.append(node.text)
        text = text.removeprefix(node.text).lstrip("; \n")
    return text, imports


def _spelling(source: str) -> str:
    """Only the spaces between tokens may differ, so none inside quotes."""
    quoted_or_word = r"""(["']).*\1|\w+|\n[ \t]*|\S"""
    parts = re.finditer(quoted_or_word, dedent(source).strip())
    return " ".join(part[0] for part in parts)


def _test_for(condition: Condition) -> Callable[[Span], bool]:
    for kind in condition.kinds:
        if kind not in KIND_NAMES:
            raise BadRule(f"where: a kind must be one of: {', '.join(KIND_NAMES)}")
    try:
        regex = re.compile(condition.regex)
    except re.error as error:
        raise BadRule(f"where: {condition.regex!r} is not valid: {error}") from None
    return partial(_holds, regex, condition.kinds)


def _holds(regex: re.Pattern[str], kinds: tuple[str, ...], part: Span) -> bool:
    assert isinstance(part, Node | Word)
    if kinds and not any(_is_of_kind(part, kind) for kind in kinds):
        return False
    return not regex.pattern or regex.search(part.text) is not None


def _is_of_kind(part: Node | Word, kind: str) -> bool:
    if isinstance(part, Word):  # as after `def`, or after a dot
        return CLASSES.get(kind) is Name
    if kind == "statement":
        return nk.is_statement(part.tree.kind(part.index))
    return isinstance(part, CLASSES[kind])
