"""Names carry from cell to cell, so each cell is linted knowing what the others do."""

import re
from collections import Counter

from neaten.engine.formatter import Formatter
from neaten.lint.options import FileFacts, LintOptions, OtherCells
from neaten.lint.registry import find_rule
from neaten.lint.suppression import Suppressions
from neaten.semantic import binding_kinds as bk
from neaten.text.edits import Cause
from neaten.text.errors import SourceError
from neaten.text.line_endings import with_lf

WORD = r"[^\W\d]\w*"
# Installers and shell commands can read a variable, as `$name`, but bind none.
SHELL_LINE = rb"(?m)^[ \t]*(?:!|%(?:pip|conda|mamba|micromamba|uv)\b).*"
ALONE = FileFacts(cells=OtherCells({}, {}, frozenset()))


def other_cells(
    formatter: Formatter, cells: list[tuple[bytes, bytes]], lint: LintOptions
) -> list[OtherCells]:
    """Each cell is its Python, and the rest of its text: magics, or another language.

    Any word in what we cannot read may be a name that is bound or read there.
    """
    bound: list[dict[str, str]] = []
    read: list[set[str]] = []
    unclear: set[str] = set()
    everything: dict[str, str] = {}
    for code, rest in cells:
        try:
            tree = formatter.parse(with_lf(code))
        except SourceError:
            tree = formatter.parse(b"")
            rest += b"\n" + code
        model = formatter.linter().bind_names(tree, lint, ALONE)
        module = model.module()
        unclear.update(_words(rest))
        origins = {
            word: ""
            for word in _words(re.sub(SHELL_LINE, b"", rest))
            if word not in model.builtin_names and word not in everything
        }
        origins |= {
            name: each.origin
            for name, each in module.bindings.items()
            if not each.kind & bk.UNBOUND
        }
        if module.has_star_import or re.search(rb"%(?:run|pylab|load)\b", rest):
            origins["*"] = ""
        bound.append(origins)
        everything |= origins
        read.append(
            {name for name, _ in model.unresolved}.union(model.scopes[0].bindings)
        )
    readers = Counter(name for names in read for name in names)
    before: dict[str, str] = {}
    others = []
    for origins, own in zip(bound, read, strict=True):
        elsewhere = {name for name in origins if readers[name] > (name in own)}
        others.append(
            OtherCells(
                before, everything, frozenset(elsewhere | unclear.intersection(origins))
            )
        )
        before = before | origins
    return others


def _words(text: bytes) -> list[str]:
    return re.findall(WORD, text.decode(errors="replace"))


def rules_in_force(
    formatter: Formatter, cells: list[tuple[bytes, bytes]], lint: LintOptions
) -> frozenset[str]:
    """A `# ruff: noqa` or the like, in any cell, covers the whole notebook."""
    rules = set(lint.rules)
    for code, _ in cells:
        if not re.search(rb"#\s*(?:flake8|neaten|ruff)", code):
            continue
        try:
            tree = formatter.parse(with_lf(code))
        except SourceError:
            continue
        suppressions = Suppressions(tree, lint.follows_flake8)
        for rule in filter(None, map(find_rule, lint.rules)):
            cause = Cause(rule.name, "", 0, 0)
            cause.alias = rule.code
            if suppressions.silences_everywhere(cause):
                rules.discard(rule.code)
    return frozenset(rules)
