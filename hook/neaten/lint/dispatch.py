"""One walk finds the candidates of all rules. A rule that is off costs nothing.

A rule is indexed by the name that it hinges on, or else by its kinds of node.
"""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from neaten.lint.file import File
from neaten.lint.patterns.matcher import Matcher, Pattern
from neaten.lint.patterns.outlines import covers, outline_of, wanted_outline
from neaten.lint.registry import Rule
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import Tokens
from neaten.syntax.view.base import Node, Span
from neaten.syntax.view.expressions import Boolean, Call
from neaten.syntax.view.viewer import kinds_of

UNWRITTEN: Final[i64] = bk.BUILTIN | bk.OTHER_CELL | bk.DELETION
Holes = dict[str, Span | list[Span]]
# Told of a pattern's match: the nodes, and what each hole stands for.
OnMatch = Callable[[File, list[Span], Holes], object]
MARKS: Final = 1 << 16


@final
class Trigger:
    def __init__(self, rule: Rule) -> None:
        self.rule: Final = rule
        self.check: Final = rule.check
        self.view: type = Node
        self.dotted = ""  # what the hinge must resolve to
        self.is_call = False  # the hinge must be called, and the rule gets that call
        self.pattern: Pattern | None = None
        self.outline: i64 = 0  # that the pattern wants of a node
        self.on_match: OnMatch | None = None


@final
class Dispatcher:
    def __init__(self) -> None:
        self.by_kind: Final[list[list[Trigger]]] = [[] for _ in range(nk.COUNT)]
        self.by_hinge: Final[dict[str, list[Trigger]]] = {}
        self.by_binding: Final[dict[str, list[Trigger]]] = {}
        self.for_runs: Final[list[Trigger]] = []  # patterns of several statements
        # Most names are no hinge, which their ends and length nearly always show.
        self.hinge_marks = bytes(MARKS)
        self.marked: i64 = 0  # how many hinges it has
        self.hinges_on_any_name = False  # else only on imports and builtins
        self.tried: Final[set[tuple[Trigger, Node]]] = set()

    def add_rule(self, rule: Rule) -> None:
        for view in rule.on:
            trigger = Trigger(rule)
            trigger.view = view
            for kind, is_wanted in enumerate(kinds_of(view)):
                if is_wanted:
                    self.by_kind[kind].append(trigger)
        for name in rule.binds:
            self.by_binding.setdefault(name, []).append(Trigger(rule))
        for name in rule.names:
            self.add_hinged(rule, name, is_dotted=True, is_call=False)
        for name in rule.calls:
            self.add_hinged(rule, name, is_dotted=True, is_call=True)
        for name in rule.methods:
            self.add_hinged(rule, name, is_dotted=False, is_call=True)

    def add_hinged(self, rule: Rule, name: str, is_dotted: bool, is_call: bool) -> None:
        trigger = Trigger(rule)
        trigger.dotted = name if is_dotted else ""
        trigger.is_call = is_call
        self.add_hinge(name.rpartition(".")[2], trigger)

    def add_hinge(self, word: str, trigger: Trigger) -> None:
        self.by_hinge.setdefault(word, []).append(trigger)

    def add_pattern(self, rule: Rule, pattern: Pattern, on_match: OnMatch) -> None:
        trigger = Trigger(rule)
        trigger.pattern = pattern
        trigger.on_match = on_match
        root = pattern.row[0]
        if len(pattern.row) > 1:
            self.for_runs.append(trigger)
        elif pattern.hinge:
            self.add_hinge(pattern.hinge, trigger)
            if pattern.hinge_is_bare and not rule.code:
                self.hinges_on_any_name = True
        else:
            trigger.outline = wanted_outline(root)
            is_alike = root.kind in (nk.STRING, nk.JOINED_STRINGS, nk.FSTRING, nk.TUPLE)
            for kind, is_wanted in enumerate(kinds_of(root.view)):
                if (
                    kind == root.kind
                    or (is_wanted and is_alike)
                    or (root.kind, kind) == (nk.SET, nk.DICT)
                ):
                    self.by_kind[kind].append(trigger)

    def run(self, file: File) -> None:
        tree, model = file.tree, file.model
        matcher = Matcher(model)
        has_hinges = len(self.by_hinge) > 0
        self.tried.clear()
        if len(self.by_binding):
            self.at_bindings(file)
        if self.marked != len(self.by_hinge):
            self.mark_hinges()
        for node in range(tree.total()):
            kind = tree.kind(node)
            if kind == nk.NAME and has_hinges:
                self.at_name(file, matcher, node)
            elif kind == nk.ATTRIBUTE:
                if self.may_be_hinge(tree.tokens, tree.last(node)):
                    self.at_hinge(file, matcher, node, model.name_at(tree.last(node)))
            elif kind == nk.BLOCK or kind == nk.MODULE:
                if len(self.for_runs):
                    self.at_block(file, matcher, node)
            elif nk.is_name(kind) and self.hinges_on_any_name:
                self.at_name(file, matcher, node)
            if len(self.by_kind[kind]) and not model.context(node) & contexts.PATTERN:
                self.at_node(file, matcher, node, self.by_kind[kind])

    def mark_hinges(self) -> None:
        marks = bytearray(MARKS)
        for hinge in self.by_hinge:
            word = hinge.encode()
            marks[mark_of(word, 0, len(word))] = 1
        self.hinge_marks = bytes(marks)
        self.marked = len(self.by_hinge)

    def may_be_hinge(self, tokens: Tokens, token: i64) -> bool:
        mark = mark_of(tokens.text, tokens.start(token), tokens.end(token))
        return self.hinge_marks[mark] != 0

    def at_bindings(self, file: File) -> None:
        for binding in file.model.bindings:
            triggers = self.by_binding.get(binding.name)
            if triggers is not None and not binding.kind & UNWRITTEN:
                for trigger in triggers:
                    file.rule = trigger.rule
                    trigger.check(file, file.node(binding.node))

    def at_name(self, file: File, matcher: Matcher, node: i64) -> None:
        binding = file.model.binding(node)
        word = ""
        if binding is not None and len(binding.origin):
            word = binding.word
            self.at_hinge(file, matcher, node, word)
        token = file.tree.first(node)
        if self.hinges_on_any_name and self.may_be_hinge(file.tree.tokens, token):
            name = file.model.name_at(token)
            if name != word:
                self.at_hinge(file, matcher, node, name)

    def at_hinge(self, file: File, matcher: Matcher, node: i64, word: str) -> None:
        triggers = self.by_hinge.get(word)
        if triggers is None or file.model.context(node) & contexts.PATTERN:
            return
        tree = file.tree
        callee = node
        while tree.kind_after(callee) == tk.RPAR and (
            tree.kind(tree.parent(callee)) == nk.PARENTHESES
        ):
            callee = tree.parent(callee)  # as in `(zip)(a, b)`
        called: object = None  # a call that is in `calls` and in `methods` comes once
        for trigger in triggers:
            pattern = trigger.pattern
            found: Node | None = None
            if pattern is not None:
                found = ancestor(file.viewer.view(node), pattern.hinge_depth)
                if found is not None and (trigger, found) not in self.tried:
                    self.tried.add((trigger, found))
                    self.try_pattern(file, matcher, trigger, [found], 0)
                continue
            if len(trigger.dotted):
                if file.model.resolve(node) != trigger.dotted:
                    continue
            elif tree.kind(node) != nk.ATTRIBUTE:
                continue
            if not trigger.is_call:
                found = file.viewer.view(node)
            elif tree.kind_after(callee) == tk.CALL_LPAR and trigger.rule is not called:
                called = trigger.rule
                found = Call(file.viewer, tree.parent(callee))
            if found is not None:
                file.rule = trigger.rule
                trigger.check(file, found)

    def at_node(
        self, file: File, matcher: Matcher, node: i64, triggers: list[Trigger]
    ) -> None:
        outline = outline_of(file.tree, node)
        views: list[Node] | None = None
        for trigger in triggers:
            if not covers(outline, trigger.outline):
                continue
            if views is None:
                views = file.viewer.views_at(node)
            for found in views:
                if trigger.pattern is not None:
                    self.try_pattern(file, matcher, trigger, [found], 0)
                    if isinstance(found, Boolean):
                        for operand in file.tree.children(node)[1:-1]:
                            leading: list[Span] = [found.up_to(operand)]
                            self.try_pattern(file, matcher, trigger, leading, 0)
                elif isinstance(found, trigger.view):
                    file.rule = trigger.rule
                    trigger.check(file, found)

    def at_block(self, file: File, matcher: Matcher, block: i64) -> None:
        statements: list[Span] = list(file.viewer.view(block).children)
        for trigger in self.for_runs:
            start: i64 = 0
            while start < len(statements):
                is_match = self.try_pattern(file, matcher, trigger, statements, start)
                start = matcher.reached if is_match else start + 1

    def try_pattern(
        self,
        file: File,
        matcher: Matcher,
        trigger: Trigger,
        row: list[Span],
        start: i64,
    ) -> bool:
        pattern, on_match = trigger.pattern, trigger.on_match
        assert pattern is not None and on_match is not None
        matcher.is_strict = len(trigger.rule.code) > 0
        if not matcher.match(pattern, row, start):
            return False
        file.rule = trigger.rule
        on_match(file, row[start : matcher.reached], matcher.holes())
        return True


def mark_of(text: bytes, start: i64, end: i64) -> i64:
    first: i64 = text[start]
    last: i64 = text[end - 1]
    return (first & 63) << 10 | (last & 63) << 4 | (end - start) & 15


def run_rules(file: File, rules: list[Rule]) -> None:
    for rule in rules:
        file.rule = rule
        rule.check(file)


def ancestor(node: Node | None, levels: i64) -> Node | None:
    while node is not None and levels:
        node = node.parent
        levels -= 1
    return node
