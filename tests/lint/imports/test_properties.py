"""Random blocks under random options, sorted and formatted together."""

import ast
import itertools
import random
import re

import pytest

from neaten.engine.checks import Checks
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import review
from neaten.lint.imports.options import ImportOptions, RequiredImport, beside_formatter
from neaten.lint.options import SAFE, FileFacts, LintOptions
from neaten.style.options import Options
from neaten.text.edits import apply_edits

MODULES = "os os.path sys a a.b B v2 v10 zoo".split()
NAMES = "a b B MAX Cls v2 v10 _x é a_name_that_is_long_enough_to_need_wrapping".split()
SWITCHES = [
    name for name, value in ImportOptions._field_defaults.items() if type(value) is bool
]
CHOICES = {
    **dict.fromkeys(set(SWITCHES) - {"skips_file", "keeps_wrapping"}, [False, True]),
    "lines_after_imports": [0, 1, 2, 3],
    "lines_between_types": [1, 2],
    "lines_between_sections": [0, 2, 3],
    "no_lines_before": [("third-party", "local-folder")],
    "line_length": [40, 120],
    "multi_line_output": [0, 4, 5],
    "headings": [(("standard-library", "# Std"),), (("third-party", "# Others"),)],
    "forced_separate": [("a",)],
    "required_imports": [(RequiredImport("", "os"),)],
}
ISORTS_OWN = ImportOptions._fields[ImportOptions._fields.index("append_only") :]
ENDINGS = ["", "x = 1\n", "# c\n\ndef f(): pass\n", "@d\nclass C: pass\n"]


def random_module(chance):
    numbers = itertools.count()

    def comment(before="  ", after=""):
        forms = ["# c{}c", "#c{}c", "# type: ignore[c{}c]", "# c{}c" + " and on" * 8]
        forms += [forms[-1] + "  # noqa: F401", "# noqa: F401 " + forms[-1]]
        text = chance.choice(forms).format(next(numbers))
        return before + text + after if chance.random() < 0.12 else ""

    def some(names):
        picked = chance.choices(names, k=chance.choice([1, 1, 2, 4]))
        return [name + chance.choice(["", "", "", " as z"]) for name in picked]

    def statement(indent):
        start = f"from {chance.choice([*MODULES, '.', '..a'])} import "
        inner = f"\n{indent}    "
        wrapped = "".join(
            comment(inner) + inner + name + "," + comment() for name in some(NAMES)
        )
        return chance.choice([
            "import " + ", ".join(some(MODULES)),
            start + ", ".join(some(NAMES)),
            start + f"({comment()}{wrapped}{comment(inner)}\n{indent})",
            start + chance.choice(["*", "(a,\nb)", "a; import b", "a; f()"]),
        ])  # fmt: skip

    def block(indent):
        return "".join(
            comment(indent, "\n") + indent + statement(indent) + comment()
            + "\n" * chance.choice([1, 1, 2, 4])
            for _ in range(chance.randint(1, 4))
        )  # fmt: skip

    nested = "if x:\n" + block("  ") if chance.random() < 0.4 else ""
    return block("") + chance.choice(ENDINGS) + nested


def random_options(chance):
    is_isort = chance.random() < 0.4
    names = [name for name in sorted(CHOICES) if is_isort or name not in ISORTS_OWN]
    fields = {name: chance.choice(CHOICES[name]) for name in chance.sample(names, 5)}
    dialect = "isort" if is_isort else "ruff"
    return ImportOptions(dialect, keeps_wrapping=is_isort, **fields)


def imported(source):
    return {
        (getattr(node, "level", None), getattr(node, "module", None), ast.dump(alias))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }


def check(seed, formatter):
    chance = random.Random(seed)
    source = random_module(chance).encode()
    imports = random_options(chance)
    style = Options(
        style=chance.choice(["black", "ruff"]),
        magic_trailing_comma=chance.random() < 0.7,
        pyi=chance.random() < 0.15,
        indent_style=chance.choice(["space", "space", "tab"]),
    )
    formats = chance.random() < 0.8
    imports = beside_formatter(imports, style) if formats else imports
    lint = LintOptions(frozenset(["I001", "I002"]), SAFE, imports=imports)
    checks = Checks(lint, formats=formats, facts=FileFacts(is_stub=style.pyi))
    fixed = apply_edits(source, review(formatter, source, style, checks).edits)
    again = review(formatter, fixed, style, checks)
    assert not again.edits
    assert not again.unfixed or (not formats and b";" in fixed)
    required = imported("import os") if imports.required_imports else set()
    assert imported(fixed) == imported(source) | required
    assert set(re.findall(rb"c\d+c", fixed)) == set(re.findall(rb"c\d+c", source))


@pytest.mark.parametrize("start", range(0, 200, 50))
def test_nothing_is_lost_and_a_second_run_changes_nothing(start):
    formatter = Formatter()
    for seed in range(start, start + 50):
        check(seed, formatter)
