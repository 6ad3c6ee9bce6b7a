"""What `--explain`, the reports and the reference say about a code."""

from textwrap import indent

from neaten.codes import ACROSS_FILES, ERRORS, MATCH, STYLE
from neaten.lint.examples import examples_of, explanation_of
from neaten.lint.families import BY_PREFIX, FAMILIES
from neaten.lint.options import ALWAYS, BY_HAND, SAFE, UNSAFE
from neaten.lint.registry import Rule, all_rules, find_rule, rules_of

NOT_RULES = STYLE | ERRORS | ACROSS_FILES  # the codes that are not in the registry
FIXES = {
    ALWAYS: "Its fix is always made.",
    SAFE: "Its fix is made under `--fix`.",
    UNSAFE: "Its fix is made under `--fix --unsafe-fixes`.",
    BY_HAND: "",
}


def summary_of(code: str) -> str | None:
    """A sentence or two, about any finding's code."""
    if code == MATCH:
        return "The code matches the pattern of --find."
    if code in NOT_RULES:
        return NOT_RULES[code]
    rule = find_rule(code)
    return rule and " ".join(explanation_of(rule).partition("\n\n")[0].split())


def explain(name: str) -> str | None:
    """`name` is a finding's code, a rule's short code, or a family."""
    if name in NOT_RULES or name == MATCH:
        return f"{name}: {summary_of(name)}"
    family = BY_PREFIX.get(name.upper()) or next(
        (each for each in FAMILIES if each.module == name), None
    )
    rule = find_rule(name.upper()) if name[-1:].isdigit() else None
    if rule := rule or find_rule(name):
        return describe(rule)
    if family is None:
        return None
    rows = [f"{rule.code:<9} {rule.name}" for rule in rules_of(family)]
    return "\n".join([f"{', '.join(family.prefixes)}: {family.about}", *rows])


def describe(rule: Rule) -> str:
    parts = [f"{rule.name} ({rule.code}): {explanation_of(rule)}", FIXES[rule.fix]]
    parts += [
        f"{example.title}:\n{indent(example.code.rstrip(), '    ')}"
        for example in examples_of(rule)
    ]
    return "\n\n".join(filter(None, parts))


def known_names() -> list[str]:
    return [*NOT_RULES, *(rule.name for rule in all_rules())]
