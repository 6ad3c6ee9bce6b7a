import re
import sys

import pytest
from support import ROOT, UGLY, call, neaten, read, write

from neaten.lint.loading import load_rules
from neaten.rules import check_examples

EXAMPLES = str(ROOT / "docs" / "rules")


def rule(body):
    header = "import libcst as cst\nfrom neaten.rules import Rule\nclass Mine(Rule):\n    code = message = 'mine'\n"
    return write("rules/mine.py", header + body)


@pytest.mark.parametrize(
    "example", load_rules((EXAMPLES,), False), ids=lambda rule: rule.code
)
def test_the_shipped_rules(example):
    check_examples(example)


def test_the_helper_can_fail():
    [example] = load_rules((f"{EXAMPLES}/no_print.py",), False)
    with pytest.raises(AssertionError, match="passes an invalid"):
        check_examples(type("Broken", (example,), {"invalid": ["pass"]}))


def test_the_guides_code_runs():
    guide = (ROOT / "docs" / "own-rules.md").read_text()
    definition, test = re.findall(r"(?s)```python\n(.*?)```", guide)
    write("set_literal.py", definition)
    write("test_it.py", test)
    assert call(sys.executable, "-m", "pytest", "-q").status == 0
    assert (
        neaten("--rules", "set_literal.py", "-", stdin="x = set([ 1 ])\n").out
        == "x = {1}\n"
    )


def test_a_fix_is_an_edit_and_is_then_formatted():
    path = rule(
        "    def leave_Integer(self, node):\n        self.report(node, replacement=cst.parse_expression('a+b'))\n"
    )
    write("a.py", "try: é = (1)*c\r\nexcept A : f( 2 )  # c\r\n")
    assert "a.py:2:15: mine mine" in neaten("--rules", path, "a.py").out
    assert (
        read("a.py")
        == "try:\r\n    é = (a + b) * c\r\nexcept A:\r\n    f(a + b)  # c\r\n"
    )


def test_precedence_is_kept_and_printing_goes_to_stderr():
    path = rule(
        "    def visit_Integer(self, node):\n"
        "        print('seen')\n"
        "        self.report(node, replacement=cst.parse_expression('a+b'))\n"
    )
    assert neaten("--rules", path, "-", stdin="x = 1 * c\n").out == "x = (a + b) * c\n"


def test_a_fix_that_would_lose_a_comment_is_only_reported():
    path = rule(
        "    def visit_Call(self, node):\n        self.report(node, replacement=cst.Name('g'))\n"
    )
    source = "f(\n    # why\n)\n"
    result = neaten("--rules", path, "-", stdin=source)
    assert (result.status, result.out) == (1, source)


def test_a_rule_that_raises_loses_nothing():
    path = rule("    def visit_Name(self, node):\n        1 / 0\n")
    write("a.py")
    result = neaten("--rules", path, "a.py")
    assert (result.status, read("a.py")) == (123, UGLY)
    assert "a.py:1:1: rule-error mine (Mine) raised ZeroDivisionError" in result.out


def test_a_fix_that_does_not_parse_is_dropped_and_the_others_are_made():
    path = rule(
        "    def visit_Name(self, node):\n"
        "        if node.value in 'ab':\n"
        "            self.report(node, replacement=cst.Name('if' if node.value == 'a' else 'c'))\n"
    )
    result = neaten("--rules", path, "-", stdin="a  = b\n")
    assert (result.status, result.out) == (1, "a = c\n")
    assert "-:1:1: mine mine (its fix would break the code" in result.err


def test_installed_rules_run_with_lint_but_a_checkout_installs_none():
    rule("    def visit_Pass(self, node):\n        self.report(node)\n")
    write("rules/mine-1.dist-info/METADATA", "Name: mine\nVersion: 1\n")
    write(
        "rules/mine-1.dist-info/entry_points.txt", "[neaten.rules]\nmine = mine:Mine\n"
    )
    write("rules/a.py", "pass\n")
    assert "mine" in neaten("--lint", "rules/a.py", env={"PYTHONPATH": "rules"}).out
    assert neaten("rules/a.py", env={"PYTHONPATH": "rules"}).status == 0
    assert (
        call(sys.executable, "-m", "neaten", "--lint", "a.py", cwd="rules").status == 0
    )


def test_libcst_is_imported_only_for_such_rules():
    write("a.py")
    assert (
        "libcst"
        not in neaten("--lint", "a.py", env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    )
