"""What becomes of a match of a user's pattern rule."""

from functools import partial

from neaten.codes import MATCH
from neaten.lint.diagnostics import Fix
from neaten.lint.dispatch import Dispatcher, Holes
from neaten.lint.file import File
from neaten.lint.importing import add_import, imports_at
from neaten.lint.options import SAFE
from neaten.lint.patterns.compiling import Compiled, compiled
from neaten.lint.patterns.declared import PatternRule
from neaten.lint.patterns.matcher import PASSED_OVER, Matcher, Pattern
from neaten.lint.patterns.parts import is_same
from neaten.lint.patterns.templates import (
    filled_message,
    fix_for,
    one_line,
    span_of,
    template_for,
)
from neaten.lint.registry import Rule
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts
from neaten.syntax.view import AnyImport, ImportFrom, Node, Span


def add_pattern_rule(dispatcher: Dispatcher, declared: PatternRule) -> None:
    ready = compiled(declared)
    on_match = partial(_on_match, declared, ready)
    rule = Rule(declared.code, "", on_match, fix=SAFE)
    for pattern in ready.patterns:
        dispatcher.add_pattern(rule, pattern, on_match)


def needs_names(declared: PatternRule) -> bool:
    ready = compiled(declared)
    patterns = ready.patterns + ready.inside + ready.not_inside
    return ready.template is not None or any(each.has_names for each in patterns)


def may_match(rules: tuple[PatternRule, ...], text: bytes) -> bool:
    """A text that lacks a word of each pattern need not even be parsed."""
    patterns = (pattern for rule in rules for pattern in compiled(rule).patterns)
    return any(all(word in text for word in each.words) for each in patterns)


def _on_match(
    declared: PatternRule, ready: Compiled, file: File, found: list[Span], holes: Holes
) -> None:
    nodes = [node for node in found if isinstance(node, Node)]
    if not _is_wanted(ready, file, nodes[0], holes):
        return
    span = nodes[0] if len(nodes) == 1 else span_of(nodes)
    if len(ready.patterns) > 1:  # the first that matches speaks for the rule
        if (key := (declared.code, span.start, span.end)) in file.memo:
            return
        file.memo[key] = True
    message = filled_message(file, declared.message, holes) or one_line(file, span)
    fix = None
    if ready.template is not None:
        if not ready.is_identity:
            fix = _fix(ready, file, nodes, holes)
        if ready.is_identity or (fix and _changes_nothing(file, fix)):
            if declared.code == MATCH:
                return
            fix = None
        elif fix is None:
            message += " (the replacement cannot be written here)"
        elif file.diagnostics.loses_comment(fix):
            message += " (replacing it would lose a comment)"
    file.report(span, message, fix)


def _is_wanted(ready: Compiled, file: File, node: Node, holes: Holes) -> bool:
    if file.is_in(node, contexts.QUOTED):  # to its reader, a quoted type is a string
        return False
    for name, test in ready.of_many.items():
        parts = holes.get(name)
        if isinstance(parts, list) and not all(map(test, parts)):
            return False
    is_inside = partial(_is_inside, file, node, holes)
    if ready.inside and not any(map(is_inside, ready.inside)):
        return False
    return not any(map(is_inside, ready.not_inside))


def _is_inside(file: File, node: Node, holes: Holes, pattern: Pattern) -> bool:
    """A hole that both patterns have must be the same code in both."""
    outer = node.parent
    while outer is not None:
        if (pattern, outer) not in file.memo:
            matcher = Matcher(file.model)
            matcher.is_strict = False
            file.memo[pattern, outer] = matcher.match_around(pattern, outer), matcher
        found = file.memo[pattern, outer]
        assert isinstance(found, tuple)
        end, matcher = found
        theirs = matcher.holes()
        if node.end <= end and all(
            _are_same(holes[name], theirs[name]) for name in theirs.keys() & holes
        ):
            return True
        outer = outer.parent
    return False


def _are_same(left: Span | list[Span], right: Span | list[Span]) -> bool:
    lefts, rights = (
        [each] if isinstance(each, Span) else each for each in (left, right)
    )
    return len(lefts) == len(rights) and all(map(is_same, lefts, rights))


def _fix(ready: Compiled, file: File, nodes: list[Node], holes: Holes) -> Fix | None:
    if PASSED_OVER in holes:
        return None
    imports = Fix([])
    given: set[str] = set()
    for statement in ready.imports:
        added = _imported(file, nodes[0], statement, given)
        if added is None:
            return None
        imports += added
    fix = fix_for(file, nodes, holes, ready.template or "", frozenset(given))
    return fix and imports + fix


def _imported(file: File, place: Node, statement: str, given: set[str]) -> Fix | None:
    """Adds its names to `given`. None if one of them means something else here."""
    [node] = template_for(statement).nodes
    assert isinstance(node, AnyImport)
    is_needed = False
    for alias in node.aliases:
        name = alias.as_name or alias.name.partition(".")[0]
        origin = alias.name if alias.as_name else name
        if isinstance(node, ImportFrom):
            origin = f"{node.module}.{alias.name}"
        given.add(name)
        taken = file.lookup(name, place) or file.model.module().bindings.get(name)
        if taken and taken.kind != bk.BUILTIN and taken.origin != origin:
            return None
        is_needed = is_needed or not any(
            each.name == name
            and (
                "." not in alias.name
                or each.kind == bk.OTHER_CELL
                or file.node(each.node).text == alias.text
            )
            for each in imports_at(file, place)
        )
    return add_import(file, statement, place) if is_needed else Fix([])


def _changes_nothing(file: File, fix: Fix) -> bool:
    return all(file.source[start:end] == new for start, end, new in fix.replacements)
