"""Running the rules on one tree: names first, then matches, then whole-file rules."""

from collections.abc import Callable
from functools import partial

from neaten.lint.diagnostics import Diagnostics
from neaten.lint.dispatch import Dispatcher, Holes, run_rules
from neaten.lint.file import File
from neaten.lint.options import FileFacts, LintOptions
from neaten.lint.patterns.declared import PatternRule
from neaten.lint.patterns.matcher import Pattern
from neaten.lint.registry import Rule, Situation, find_rule
from neaten.semantic.binder import Binder
from neaten.semantic.builtin_names import IN_NOTEBOOKS, builtin_names
from neaten.semantic.identifiers import Identifiers
from neaten.semantic.model import Model
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.syntax.view.base import Span

MOST_RULE_SETS = 200
MOST_IDENTIFIERS = 500_000  # that are kept from file to file


class RuleSet:
    """Some rules, indexed for the walk."""

    def __init__(self, rules: list[Rule], own: tuple[PatternRule, ...] = ()) -> None:
        self.own = own
        self.needs_names = any(rule.reads_names for rule in rules)
        self.dispatcher = Dispatcher()
        self.whole_file: dict[Callable[[File], object] | None, list[Rule]] = {}
        self.last: list[Rule] = []
        for rule in rules:
            self.dispatcher.add_rule(rule)
            for number, pattern in enumerate(rule.match):
                on_match = partial(_on_match, rule, _hole_parameters(rule), number)
                self.dispatcher.add_pattern(rule, Pattern(pattern), on_match)
            triggers = rule.on + rule.calls + rule.methods + rule.names + rule.match
            if rule.runs_last:
                self.last.append(rule)
            elif rule.once or not (triggers or rule.binds):
                self.whole_file.setdefault(rule.needs, []).append(rule)
        for declared in own:
            from neaten.lint.patterns.running import add_pattern_rule, needs_names

            add_pattern_rule(self.dispatcher, declared)
            self.needs_names = self.needs_names or needs_names(declared)


def _hole_parameters(rule: Rule) -> dict[str, str]:
    code = rule.check.__code__
    return {name.upper(): name for name in code.co_varnames[2 : code.co_argcount]}


def _on_match(
    rule: Rule,
    wanted: dict[str, str],
    number: int,
    file: File,
    nodes: list[Span],
    holes: Holes,
) -> None:
    """The rule's function gets the holes that it names, in lower case."""
    arguments = {}
    for hole, value in holes.items():
        if hole in wanted:
            arguments[wanted[hole]] = value
    verdict = rule.check(file, nodes if len(nodes) > 1 else nodes[0], **arguments)
    if rule.message and verdict is not False:
        from neaten.lint.patterns.templates import report_match

        template = rule.replace[number % len(rule.replace)] if rule.replace else None
        report_match(file, nodes, holes, rule.message, template)


class Linter:
    """Owns the buffers, which it reuses between texts. Give each thread its own."""

    def __init__(self) -> None:
        self.model = Model(Identifiers())
        self.scratch = Tree()
        self.rule_sets: dict[tuple[frozenset[str], Situation, int], RuleSet] = {}

    def bind_names(self, tree: Tree, options: LintOptions, facts: FileFacts) -> Model:
        if len(self.model.identifiers.names) > MOST_IDENTIFIERS:
            self.model = Model(Identifiers())
        model, cells = self.model, facts.cells
        extra = options.builtins + (IN_NOTEBOOKS if cells else ())
        if facts.path.endswith("__init__.py") or facts.path.endswith("__init__.pyi"):
            extra += ("__path__",)
        model.reset(tree, builtin_names(options.target_version, extra))
        model.postpones_annotations = facts.is_stub or options.target_version >= 14
        binder = Binder(model, facts.is_stub, frozenset(options.typing_modules))
        binder.assume(cells.bound_before if cells else {})
        binder.statements()
        binder.assume(cells.bound_after if cells else {})
        binder.finish(self.scratch)
        return model

    def lint(
        self, diagnostics: Diagnostics, options: LintOptions, facts: FileFacts
    ) -> None:
        situation = Situation(facts.is_stub, bool(facts.cells), options.target_version)
        # Hashing the user's rules would cost too much. A set keeps its own alive.
        key = options.rules, situation, id(options.patterns)
        rule_set = self.rule_sets.get(key)
        if rule_set is None:
            rules = filter(None, map(find_rule, sorted(options.rules)))
            rule_set = RuleSet(
                [each for each in rules if not each.only or each.only(situation)],
                options.patterns,
            )
            if len(self.rule_sets) == MOST_RULE_SETS:
                self.rule_sets.clear()
            self.rule_sets[key] = rule_set
        tree, model = diagnostics.tree, self.model
        # Names are half the cost of a search. Their walk also marks each `case`.
        if rule_set.needs_names or tree.tokens.has_kind(
            tk.CASE, 0, tree.tokens.count - 1
        ):
            model = self.bind_names(tree, options, facts)
        else:
            model.know_nothing(tree)
        file = File(model, diagnostics, options, facts)
        rule_set.dispatcher.run(file)
        for needs, rules_in_need in rule_set.whole_file.items():
            if needs is None or needs(file):
                run_rules(file, rules_in_need)
        run_rules(file, rule_set.last)
