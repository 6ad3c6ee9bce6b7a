"""`--find`, `--replace` and `[[tool.neaten.rule]]`, through the command."""

import json
import re
import time
import tomllib

import jsonschema
import pytest
from running import settings_for
from support import ROOT, commit_all, git, neaten, read, write

from neaten.report import FORMATS
from neaten.rules import check_examples
from neaten.settings.keys import UsageError, json_schema

RULE = """
[[tool.neaten.rule]]
code = "no-sleep"
pattern = "time.sleep($N)"
message = "wait $N on the event"
replace = "done.wait($N)"
"""
SLEEPS = "import time\n\n\ndef f(done):\n    time.sleep(5)\n"
RENAME = ("--find", "old($$$A)", "--replace", "new($$$A)")


def test_find_only_reports():
    write("pyproject.toml", "[tool.ruff]\npreview = true\n[tool.neaten]\nlint = true")
    write("a.py", "import os\nx  =  old( 1 )\n")
    write("b.py")
    result = neaten("--find", "old($X)")
    assert (result.status, result.out) == (1, "a.py:2:7: match old( 1 )\n")
    assert result.err == "1 match in 1 of 2 files.\n"
    assert read("a.py") == "import os\nx  =  old( 1 )\n"
    assert neaten("--find", "other($X)").status == 0


def test_replace():
    source = "\ufeffx  =  1\r\ny  =  old( 'a' )\nz = 2"
    write("a.py", source)
    assert neaten(*RENAME).status == 2
    assert neaten(*RENAME, "--check").status == 1
    assert '+y = new("a")' in neaten(*RENAME, "--diff").out
    assert (
        neaten(*RENAME, "--no-format", "-", stdin="y  =  old(1)\n").out
        == "y  =  new(1)\n"
    )
    assert read("a.py") == source
    assert neaten(*RENAME, ".").err == "1 match in 1 of 1 file, 1 file changed.\n"
    assert read("a.py") == '\ufeffx  =  1\r\ny = new("a")\nz = 2'


@pytest.mark.parametrize("output_format", FORMATS)
@pytest.mark.parametrize("flags", [RENAME[:2], RENAME])
def test_every_output_format(output_format, flags):
    write("a.py", "x  =  old(1)\n")
    result = neaten(*flags, "--check", "--output-format", output_format)
    assert result.status == 1
    assert "match" in result.out
    assert (
        "one space" not in result.out or output_format == "sarif"
    )  # it lists every code


def test_with_git(repo):
    write("a.py", "old(1)\n")
    write("b.py", "old(1)\n")
    commit_all()
    write("a.py", "old(1)\nold(2)\n")
    assert neaten(*RENAME[:2], "--since", "HEAD").out.count("a.py") == 2
    assert neaten(*RENAME[:2], "--changed-lines").out == "a.py:2:1: match old(2)\n"
    git("add", ".")
    write("a.py", "old(1)\nold(2)\nx  =  3\n")
    assert neaten(*RENAME, "--staged", "--changed-lines").status == 0
    assert git("show", ":a.py") == "old(1)\nnew(2)\n"
    assert (read("a.py"), read("b.py")) == ("old(1)\nnew(2)\nx  =  3\n", "old(1)\n")


def test_in_a_notebook():
    sources = [
        "from time import sleep as nap",
        "%ls\nx  =  1\ny  =  nap(1);",
        "z  =  2\n",
    ]
    cells = [{"cell_type": "code", "metadata": {}, "source": each} for each in sources]
    write("a.ipynb", json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}))
    assert (
        neaten("--find", "time.sleep($N)", "--replace", "wait($N)", "a.ipynb").status
        == 0
    )
    sources[1] = "%ls\nx  =  1\ny = wait(1);"
    assert [cell["source"] for cell in json.loads(read("a.ipynb"))["cells"]] == sources


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--find", "f("], "--find 'f(' at 1:2"),
        (["--find", "f()", "--replace", "$X"], "--replace '$X' at 1:1"),
        (["--replace", "f()"], "goes with --find"),
        (["--find", "f()", "--fix"], "cannot be combined"),
    ],
)
def test_a_bad_search(flags, words):
    result = neaten(*flags, ".")
    assert result.status == 2
    assert words in result.err


def test_a_rule_of_the_config():
    write("pyproject.toml", RULE)
    write("a.py", SLEEPS)
    write("b.py", SLEEPS.replace("(5)", "(5)  # noqa: no-sleep"))
    assert neaten("--check").status == 0
    assert neaten("--lint", ".").out == "a.py:5:5: no-sleep wait 5 on the event\n"
    assert neaten("--fix", ".").status == 0
    assert read("a.py") == "def f(done):\n    done.wait(5)\n"
    assert "time.sleep($N)" in neaten("--explain", "no-sleep").out


def test_which_rules_run():
    other = '[[tool.neaten.rule]]\ncode = "TEAM1"\npattern = "f()"\nmessage = "no"\n'
    paths = 'include = ["src"]\nexclude = ["*_test.py", "src/made/"]\n'
    write("pyproject.toml", RULE + other + paths)

    def codes(name, *flags):
        write(name)
        return [
            rule.code for rule in settings_for(name, "--lint", *flags).lint.patterns
        ]

    assert (
        codes("src/x/a.py") == codes("src/a.py", "--select=F") == ["no-sleep", "TEAM1"]
    )
    assert (
        codes("a.py")
        == codes("src/a_test.py")
        == codes("src/made/x/a.py")
        == ["no-sleep"]
    )
    assert codes("src/a.py", "--select=TEAM1") == ["TEAM1"]
    assert codes("src/a.py", "--disable=no-sleep") == ["TEAM1"]
    assert codes("src/a.py", "--per-file-ignores=a.py:no-sleep") == ["TEAM1"]


def test_the_cache_notices_a_changed_rule():
    write("a.py", "print(1)\n" + "# worth caching\n" * 7000)
    time.sleep(0.05)  # a file that has only just changed is not remembered
    write("pyproject.toml", RULE)
    flags = ("--select=no-sleep", "--no-format", "--check", "-q")
    assert neaten(*flags).status == neaten(*flags).status == 0
    write("pyproject.toml", RULE.replace("time.sleep", "print"))
    assert neaten(*flags).status == 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "sleep($N)",
            "sleep($N",
            r"pyproject.toml \[tool.neaten\]: rule no-sleep: pattern .* at 1:11",
        ),
        ("replace", "replac", "did you mean replace"),
        ("code", "#", "rule 1: it needs a code"),
        ('"no-sleep"', '"No sleep"', "must look like"),
        ('"no-sleep"', '"spacing"', "has a finding with this code"),
        ('"done.wait($N)"', "1", "replace must be a string"),
        ("replace", "where.N.size = 1\nreplace", "where must look like"),
        ("replace", "invalid = [[1]]\nreplace", "or a pair"),
        ("[[tool.neaten.rule]]", "[tool.neaten.rule]", "write each rule as"),
        ("\n[[", RULE + "[[", "another rule has this code"),
    ],
)
def test_a_bad_rule(old, new, words):
    write("pyproject.toml", RULE.replace(old, new))
    write("a.py")
    with pytest.raises(UsageError, match=words):
        settings_for("a.py", "--lint")


def test_examples():
    write("pyproject.toml", RULE + 'valid = ["time.sleep(1)"]\ninvalid = ["sleep(1)"]')
    result = neaten("--check-examples")
    assert (result.status, result.err) == (1, "2 examples checked, 2 failed.\n")
    with pytest.raises(AssertionError, match="no-sleep reports a valid example"):
        check_examples("pyproject.toml")
    write("pyproject.toml", RULE)
    assert neaten("--check-examples").status == 2


def test_the_manuals_rules_pass_their_examples_and_the_schema():
    page = (ROOT / "docs/own-rules.md").read_text("utf-8")
    blocks = re.findall(r"(?s)```toml\n(.*?)```", page)
    config = "".join(block for block in blocks if "tool.neaten" in block)
    jsonschema.validate(tomllib.loads(config)["tool"]["neaten"], json_schema())
    write("pyproject.toml", config)
    check_examples(".")


@pytest.mark.parametrize("flags", [RENAME, ("--fix", "--select=renamed")])
def test_line_ranges_bound_the_fixes(flags):
    rule = RULE.replace("no-sleep", "renamed").replace("time.sleep", "old")
    write("pyproject.toml", rule.replace("done.wait", "new"))
    result = neaten(
        *flags, "--line-ranges=2-2", "-", stdin="old( 1 )\nold( 2 )\nold( 3 )\n"
    )
    assert (result.status, result.out) == (0, "old( 1 )\nnew(2)\nold( 3 )\n")


def test_noqa_may_name_a_rule_of_the_config():
    write("pyproject.toml", RULE.replace("no-sleep", "TEAM1"))
    write("a.py", SLEEPS.replace("(5)", "(5)  # noqa: TEAM1"))
    assert neaten("--select=RUF100,RUF102", "--check").status == 0
