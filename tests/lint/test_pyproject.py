"""RUF200, and which runs take a pyproject.toml."""

import pytest
from support import git, neaten, read, reported, write

from neaten.lint.examples import examples_of
from neaten.lint.registry import find_rule
from neaten.lint.rules.assorted.pyproject import invalid_pyproject

HEAD = '[project]\nname = "é"\n'
BAD = HEAD + "version='one'\n"


def test_examples():
    for example in examples_of(find_rule("RUF200")):
        assert bool(invalid_pyproject(example.source)) == (example.heading == "Flagged")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEAD + "a = 1 ^2", "not TOML"),
        ("# a\n^[project]\nversion = '1'", "project lacks the key name"),
        ("^[build-system]", "lacks the key requires"),
        ("[tool.a.project]\nversion = 1\n" + HEAD + "version = ^1", "needs a string"),
        (HEAD + "requires-python = ^'3.11'", "not a range of versions"),
        (HEAD + "authors = ^['Ann']", "project.authors needs tables"),
        (HEAD + "license = ^{}", "a file or a text"),
        (HEAD + "urls = { home = ^1 }", "project.urls.home needs a string"),
        (HEAD + "[project.optional-dependencies]\nx = ^['a b']", "'a b', which"),
        ("[dependency-groups]\ndev = ^'a'", "needs an array"),
    ],
)
def test_faults_and_their_places(text, words, ending):
    before, _, after = text.replace("\n", ending).partition("^")
    fault = invalid_pyproject(before + after)
    assert words in fault.message
    assert fault.start == len(before.encode())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a = {\n  b = 1,\n}",
        HEAD + "new-key = 1\nreadme = { file = 'a' }",
        HEAD + 'dependencies = ["a>=1,\\n<2", "b @ file:///my files/b"]',
        "[dependency-groups]\ndev = [{ include-group = 'test' }, 'a[b]; os_name>\"\"']",
    ],
)
def test_what_is_fine(text):
    assert invalid_pyproject(text) is None


def test_it_is_linted_when_walked_named_or_staged_and_never_changed(repo):
    write("ruff.toml", "")
    write("lib/pyproject.toml", BAD)
    git("add", "-A")
    for where in (".", "lib/pyproject.toml", "--staged"):
        result = neaten("--fix", where)
        assert result.status == 1
        assert "pyproject.toml:3:9: " in result.out
        assert "RUF200" not in result.err
    assert neaten("--no-ignore", "lib/pyproject.toml").status == 0
    assert read("lib/pyproject.toml") == BAD


def test_a_walk_leaves_out_what_is_not_asked_for(repo):
    for folder in (".", "ignored", "excluded"):
        write(f"{folder}/pyproject.toml", BAD)
    write(".gitignore", "ignored/pyproject.toml\n")
    assert reported("--lint") == []
    write("ruff.toml", "exclude = ['excluded']")
    assert reported() == []
    assert reported("--lint") == ["pyproject.toml"]
    write("ruff.toml", "include = ['*.py']")
    assert reported("--lint") == []
