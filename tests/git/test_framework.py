"""`--staged` beside a pre-commit config."""

import sys

import pytest
import yaml
from support import BIN, NEAT, ROOT, UGLY, call, git, neaten, read, write

from neaten.arguments import parse_arguments
from neaten.project.pre_commit import PUBLISHED
from neaten.runner.run import Run
from neaten.settings.keys import UsageError

CONFIG = ".pre-commit-config.yaml"
NAMES = ["a.py", "b.pyi", "gen/c.py", "src/d.py"]
LOCAL = {"id": "it", "name": "it", "language": "system", "types": ["text"]}


@pytest.fixture(autouse=True)
def staged(repo):
    for name in NAMES:
        write(name)
    git("add", ".")


def configure(*hooks, **top):
    repos = [
        {"repo": "local" if "entry" in hook else "URL", "hooks": [hook]}
        for hook in hooks
    ]
    write(CONFIG, yaml.safe_dump({"repos": repos, **top}))


def widths(*flags):
    """Of each file that is taken."""
    run = Run(parse_arguments(["--staged", *flags]))
    run.select(None)
    return {
        task.name: task.settings.options.line_length for task in run.selection.tasks
    }


@pytest.mark.parametrize(
    ("framework", "top", "own"),
    [
        ("pre-commit", {"exclude": "(?x)^(\n gen/ | b\\.\n)"}, {"files": "py"}),
        ("pre-commit", {"files": "/"}, {"exclude": "^gen"}),
        ("pre-commit", {}, {"types": ["python", "non-executable"]}),
        ("pre-commit", {}, {"types_or": ["pyi", "rust"]}),
        ("pre-commit", {}, {"exclude_types": ["pyi"]}),
        ("prek", {"exclude": {"glob": ["**/[!a-c].py", "{gen,b}*"]}}, {}),
    ],
)
def test_we_take_the_files_that_the_framework_passes(framework, top, own):
    configure(LOCAL | {"entry": "echo neaten", "verbose": True} | own, **top)
    output = call(BIN / framework, "run", "--files", *NAMES).out.split()
    assert list(widths()) == [name for name in NAMES if name in output] != []
    assert list(widths("--no-ignore")) == NAMES


def test_each_file_gets_the_args_of_its_own_hook():
    configure(
        {"id": "neaten", "files": "^src/", "args": ["-l", 120]},
        LOCAL | {"entry": "uv run neaten --line-length=70", "files": "^gen/"},
        {"id": "neaten-check", "files": "^a"},
        {"id": "neaten", "stages": ["manual"], "args": ["-l1"]},
        {"id": "black"},
    )
    assert widths("-l99") == {"a.py": 99, "gen/c.py": 70, "src/d.py": 120}


@pytest.mark.parametrize(
    "hook",
    [
        {"id": "black", "exclude": "/", "args": ["-l", "100", "--quiet"]},
        {"id": "ruff-format", "args": ["--line-length=100", "--exclude", "gen,src"]},
    ],
)
def test_without_a_hook_of_ours_the_other_formatters_counts(hook):
    configure(hook, {"id": "flake8", "exclude": "a"})
    assert widths() == {"a.py": 100, "b.pyi": 100}


UNUSED = "import sys\nimport os\nimport re\n\nprint(os, sys)\n"
SORTED = "import os\nimport re\nimport sys\n\nprint(os, sys)\n"
PRUNED = UNUSED.replace("import re\n", "")
FIXED = SORTED.replace("import re\n", "")
NOT_GEN = {"exclude": "^gen/"}


@pytest.mark.parametrize(
    ("hooks", "in_gen"),
    [
        ([{"id": "ruff-check", "args": ["--fix"]} | NOT_GEN], UNUSED),
        ([LOCAL | {"entry": "uv run ruff check --fix"} | NOT_GEN], UNUSED),
        ([{"id": "flake8"} | NOT_GEN, {"id": "isort"}], SORTED),
        ([{"id": "flake8"}, {"id": "isort"} | NOT_GEN], PRUNED),
        ([{"id": "ruff"} | NOT_GEN, {"id": "ruff", "files": "^gen/"}], FIXED),
        ([{"id": "ruff"} | NOT_GEN, {"id": "ruff", "stages": ["manual"]}], UNUSED),
        ([{"id": "ruff"} | NOT_GEN, {"id": "neaten"}], FIXED),
    ],
)
def test_what_the_linters_hooks_leave_out_is_only_formatted(hooks, in_gen):
    configure(*hooks)
    for name in ("a.py", "gen/c.py"):
        write(name, UNUSED.replace(", ", ","))
    git("add", ".")
    assert neaten("--staged", "--fix", "--select=F,I").status == 0
    assert (git("show", ":a.py"), git("show", ":gen/c.py")) == (FIXED, in_gen)


@pytest.mark.parametrize(
    ("hook", "flag"),
    [
        ({"id": "ruff", "args": ["--fix", "--ignore=F401"]}, "ruff-check's --ignore"),
        (LOCAL | {"entry": "isort --profile black"}, "isort's --profile"),
    ],
)
def test_nothing_is_fixed_against_a_linters_args(hook, flag):
    configure(hook)
    refused = neaten("--install-hook", "--fix")
    assert refused.status == 2 and f"does not read: {flag};" in refused.err
    assert neaten("--install-hook").status == 0
    write("a.py", UNUSED)
    git("add", ".")
    result = neaten("--staged", "--fix")
    assert result.status == 1 and result.err.count("--fix is off") == 1
    assert git("show", ":a.py") == UNUSED


def test_the_summary_says_that_a_hook_chose_the_style():
    configure({"id": "ruff-format"})
    assert f"Style: Ruff's ({CONFIG})." in neaten("--staged").err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (CONFIG, "\ufeffexclude: /\r\nrepos: []"),
        ("prek.toml", "exclude = '/'"),
        ("pyproject.toml", "[tool.prek]\nexclude = '/'"),
    ],
)
def test_the_top_level_counts_alone(name, text):
    write(name, text)
    assert list(widths()) == ["a.py", "b.pyi"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("repos: []\nexclude: [\n", f"{CONFIG}:3: "),
        ("exclude: (\n", "the pattern '\\('"),
        ("- a\n", "not a valid config"),
        ("repos: [{repo: a, hooks: [{id: neaten, args: [--nope]}]}]", "neaten's args"),
    ],
)
def test_a_broken_config_stops_the_commit(text, message):
    write(CONFIG, text)
    with pytest.raises(UsageError, match=message):
        widths()


def test_a_config_that_comes_after_the_hook_counts_and_runs_no_code():
    neaten("--install-hook")
    write("rule.py", "open('ran', 'w')\n")
    configure({"id": "neaten", "args": ["--check", "--rules=rule.py"]}, exclude="^gen/")
    git("commit", "-m", "change")
    assert (git("show", ":a.py"), git("show", ":gen/c.py")) == (NEAT, UGLY)
    assert "ran" not in git("status", "--porcelain")
    configure({"id": "neaten", "args": ["--changed-lines"]})
    write("gen/c.py", UGLY * 2)
    git("commit", "-am", "change")
    assert read("gen/c.py") == UGLY + NEAT


def test_yaml_is_loaded_only_when_the_config_has_changed():
    configure({"id": "neaten"})
    command = (
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "neaten",
        "--staged",
        "--check",
    )
    assert [" yaml\n" in call(*command).err for _ in range(2)] == [True, False]


def test_we_know_the_hooks_that_we_publish():
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    ours = {
        name: types for name, (tool, types) in PUBLISHED.items() if tool == "neaten"
    }
    assert {hook["id"]: hook["types_or"] for hook in hooks} == ours
