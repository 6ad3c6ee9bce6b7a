import json
import os
import random
import shutil
import sys
from base64 import b64decode

import pytest
from support import (
    BIN,
    NEAT,
    ROOT,
    UGLY,
    call,
    commit_all,
    git,
    meaning,
    neaten,
    read,
    write,
)

from neaten import format_source


@pytest.fixture
def hooked(repo):
    write("base.py", "base = 0\n")
    commit_all()
    assert neaten("--install-hook").status == 0
    return repo


def commit(*flags, **options):
    return call("git", "commit", "-m", "change", *flags, **options)


def committed(name, **options):
    return git("show", f"HEAD:{name}", **options)


def assert_clean(**options):
    assert git("status", "--porcelain", **options) == ""


def test_a_first_commit_with_odd_names_from_a_subfolder(repo):
    names = ["a b.py", "-dash.py", "é漢.py", 'q"\n.py', "sub/a.py"]
    for name in names:
        write(name).chmod(0o755)
    git("add", ".")
    neaten("--install-hook", cwd="sub")
    result = commit(cwd="sub")
    assert "5 files fixed and staged" in result.err
    assert [committed(name) for name in names] == [NEAT] * 5
    assert git("ls-tree", "-r", "HEAD").count("100755") == 5
    assert_clean()


@pytest.mark.parametrize(
    "flags", [["-a"], ["base.py"], ["-i", "base.py"], ["-a", "--amend"], ["-p"]]
)
def test_each_way_to_commit_leaves_a_clean_status(hooked, flags):
    write("base.py")
    assert commit(*flags, stdin="y\n").status == 0
    assert committed("base.py") == read("base.py") == NEAT
    assert_clean()


def test_committing_a_path_leaves_other_staged_files_alone(hooked):
    write("base.py")
    write("later.py")
    git("add", "later.py")
    commit("base.py")
    assert git("status", "--porcelain") == "A  later.py\n"
    assert git("show", ":later.py") == UGLY


def test_an_unstaged_edit_on_the_next_line_stays(hooked):
    write("a.py", "a  = 1\nb  = 2\ndef f():\n    pass\n")
    git("add", "a.py")
    write("a.py", "a  = 1\nb  =  'mine'\ndef f():\n    pass\n")
    commit()
    assert committed("a.py") == "a = 1\nb = 2\n\n\ndef f():\n    pass\n"
    assert read("a.py") == "a = 1\nb  =  'mine'\n\n\ndef f():\n    pass\n"


@pytest.mark.parametrize(
    ("staged", "work", "expected"),
    [
        (
            "if a:\n  b  = 1\n",
            "if a:\n  b  = 1\n  mine()\n",
            "if a:\n  b = 1\n  mine()\n",
        ),
        ("a  = 1\n", "'''\na  = 1\n'''.strip()\n", "'''\na  = 1\n'''.strip()\n"),
        ("a  = 1\n", "a  = 1\nhalf(written\n", "a = 1\nhalf(written\n"),
        ("a = 1", "a = 1\nmine()\n", "a = 1\nmine()\n"),
        ("a=1\nb=2\n", "a=1\n'''\nb=2\n'''\nif\n", "a = 1\n'''\nb=2\n'''\nif\n"),
        (
            "if a:\n  b\nif c:\n  d\n",
            "if a:\n  b\n  mine\nif c:\n  d\n",
            "if a:\n  b\n  mine\nif c:\n    d\n",
        ),
    ],
)
def test_fixes_never_change_what_the_work_tree_means(hooked, staged, work, expected):
    write("a.py", staged)
    git("add", "a.py")
    write("a.py", work)
    assert neaten("--staged").status == 0
    assert read("a.py") == expected


def test_no_unstaged_edit_is_lost_or_committed(hooked):
    chance = random.Random(4)
    shapes = [
        "v{0}  = {0}\n",
        "v{0} = [{0},]\n",
        "v{0} = (\n    {0}\n)\n",
        "def f{0}( ):\n    return '{0}'\n",
        "v{0} = {0}\n",
    ]
    files = {}
    for number in range(40):
        staged = "".join(
            chance.choice(shapes).format(index)
            for index in range(chance.randint(1, 12))
        )
        write(f"f{number}.py", staged)
        lines = staged.splitlines(keepends=True)
        for edit in range(chance.randint(1, 4)):
            at = chance.randrange(len(lines))
            lines[at : at + 1] = chance.choice(
                [
                    [f"#MINE{edit}  \n", lines[at]],
                    [lines[at].rstrip() + f" #MINE{edit}\n"],
                ]
            )
        files[f"f{number}.py"] = staged, lines
    git("add", ".")
    for name, (_, lines) in files.items():
        write(name, "".join(lines))
    assert commit().status == 0
    for name, (staged, lines) in files.items():
        assert committed(name) == format_source(staged)
        assert [line for line in read(name).splitlines(True) if "MINE" in line] == [
            line for line in lines if "MINE" in line
        ]
        assert meaning(read(name)) == meaning(staged)


def test_check_and_diff_judge_the_index_and_change_nothing(repo):
    write("a.py")
    git("add", ".")
    write("a.py", NEAT)
    assert neaten("--staged", "--check").status == 1
    assert f"-{UGLY}+{NEAT}" in neaten("--staged", "--diff").out
    assert git("show", ":a.py") == UGLY


def test_renames_deletions_intent_to_add_and_links(hooked):
    write("old.py")
    write("target.txt")
    commit_all()
    git("mv", "old.py", "new.py")
    git("rm", "-q", "base.py")
    os.symlink("target.txt", "link.py")
    write("gone.py")
    git("add", "link.py", "gone.py")
    os.unlink("gone.py")
    write("planned.py")
    git("add", "-N", "planned.py")
    assert commit().status == 0
    assert committed("new.py") == committed("gone.py") == NEAT
    assert committed("link.py") == "target.txt"
    assert read("target.txt") == read("planned.py") == UGLY
    assert git("status", "--porcelain").splitlines() == [" D gone.py", " A planned.py"]


def test_a_merge_fixes_the_resolution_and_not_the_other_side(hooked):
    git("checkout", "-qb", "other")
    write("base.py", "base = 1\n")
    write("theirs.py")
    commit_all()
    git("checkout", "-q", "main")
    write("base.py", "base = 2\n")
    commit_all()
    assert call("git", "merge", "other").status == 1
    assert neaten("--staged").status == 0
    write("base.py", "base  =  2\n")
    git("add", "base.py")
    assert commit().status == 0
    assert (committed("base.py"), committed("theirs.py")) == ("base = 2\n", UGLY)
    assert_clean()


@pytest.mark.parametrize("flags", [["-a"], ["base.py"]])
def test_a_linked_worktree(hooked, tmp_path_factory, flags):
    linked = tmp_path_factory.mktemp("linked")
    git("worktree", "add", "-q", str(linked))
    write(linked / "base.py")
    assert commit(*flags, cwd=linked).status == 0
    assert committed("base.py", cwd=linked) == NEAT
    assert_clean(cwd=linked)


def test_a_submodule_is_its_own_project(hooked):
    git("submodule", "add", "-q", str(hooked), "inner.py")
    assert commit().status == 0
    neaten("--install-hook", cwd="inner.py")
    write("inner.py/base.py")
    assert neaten("--check").status == 0
    assert commit("-a", cwd="inner.py").status == 0
    assert committed("base.py", cwd="inner.py") == NEAT


def test_a_sparse_checkout(hooked):
    write("away/a.py", NEAT)
    write("here/a.py", NEAT)
    commit_all()
    write("away/a.py", "y  = 1\n")
    write("here/a.py", "y  = 1\n")
    git("add", ".")
    git("sparse-checkout", "set", "here")
    assert commit().status == 0
    assert committed("away/a.py") == committed("here/a.py") == "y = 1\n"
    assert not os.path.exists("away")
    assert_clean()


def test_autocrlf(hooked):
    git("config", "core.autocrlf", "true")
    write("a.py", "x = [1,]\r\ny = 2\r\n")
    git("add", ".")
    commit()
    assert committed("a.py") == "x = [\n    1,\n]\ny = 2\n"
    assert read("a.py") == "x = [\r\n    1,\r\n]\r\ny = 2\r\n"
    assert_clean()


@pytest.mark.parametrize("flags", [[], ["--skip-worktree"]])
def test_a_filter_gets_each_files_own_name_and_runs_at_the_root(hooked, flags):
    write("hide.sh", 'printf %s "$1" | base64; base64')
    git("config", "filter.hide.clean", "sh hide.sh %f")
    git("config", "filter.hide.smudge", "tail -n +2 | base64 -d")
    write("secret/.gitattributes", "*.py filter=hide\n")
    names = ["secret/a.py", 'secret/b [*]"\\\n é.py', "secret/deep/ c.py"]
    for name in [*names, "plain.py"]:
        write(name)
    git("add", ".")
    git("update-index", *flags, names[0])
    write(names[2], UGLY + "mine  = 1\n")
    assert commit().status == 0
    for name in names:
        stored = [b64decode(line).decode() for line in committed(name).split()]
        assert stored == [name, NEAT]
    assert committed("plain.py") == read(names[0]) == read(names[1]) == NEAT
    assert read(names[2]) == NEAT + "mine  = 1\n"
    assert not list(hooked.glob(".git/neaten-*"))


@pytest.mark.parametrize("place", ["worktree", "submodule", "variables"])
def test_a_filter_applies_wherever_the_repository_lies(hooked, place):
    write(".gitattributes", "*.py filter=hide\n")
    git("add", ".gitattributes")
    commit()
    folder, variables = "inner", {}
    if place == "variables":
        folder, variables = ".", {"GIT_DIR": ".git", "GIT_WORK_TREE": str(hooked)}
    else:
        git(place, "add", "-q", *[str(hooked)] * (place == "submodule"), folder)
    git("config", "filter.hide.clean", "base64", cwd=folder)
    git("config", "filter.hide.smudge", "base64 -d", cwd=folder)
    write(f"{folder}/a.py")
    git("add", "a.py", cwd=folder)
    os.unlink(f"{folder}/.gitattributes")  # git then reads the staged one
    assert neaten("--staged", cwd=folder, env=variables).status == 0
    assert git("show", ":a.py", cwd=folder) == "eCA9IFsxXQo=\n"
    assert read(f"{folder}/a.py") == NEAT


@pytest.mark.parametrize(
    ("attributes", "config", "content"),
    [
        ("text eol=crlf", "line-ending = 'crlf'", b"x=1\r\n"),
        ("working-tree-encoding=latin1", "", b"# coding: latin-1\nx='\xe9'\n"),
    ],
)
def test_git_converts_what_it_stores(hooked, attributes, config, content):
    write(".gitattributes", f"a.py {attributes}\n")
    write("pyproject.toml", f"[tool.neaten]\n{config}\n")
    write("a.py", content)
    git("add", ".")
    assert commit().status == 0
    assert "x = " in committed("a.py")
    assert "\r" not in committed("a.py")
    assert_clean()


@pytest.mark.parametrize("flag", ["--skip-worktree", "--assume-unchanged"])
def test_an_entrys_flags_are_kept(hooked, flag):
    write("a.py")
    git("add", "a.py")
    git("update-index", flag, "a.py")
    write("a.py", UGLY + "private = 1\n")
    assert commit().status == 0
    assert_clean()


@pytest.mark.parametrize(
    "flags",
    [
        ["--since", "main"],
        ["--rules", "missing.py"],
        ["--select", "nope"],
        ["-"],
        ["--diff"],
        ["--uninstall-hook"],
    ],
)
def test_a_hook_that_could_never_work_is_not_installed(repo, flags):
    assert neaten("--install-hook", *flags).status == 2
    assert not os.path.exists(".git/hooks/pre-commit")


def test_a_hook_installed_by_a_shortened_flag_formats(repo):
    assert neaten("--install").status == 0
    write("a.py")
    git("add", ".")
    assert commit().status == 0
    assert committed("a.py") == NEAT


def test_a_syntax_error_stops_the_commit(hooked):
    write("base.py", "x = (\n")
    result = commit("-a")
    assert result.status != 0
    assert "base.py:1:5: syntax-error" in result.err


def test_no_empty_commit(hooked):
    write("base.py", "base  =  0\n")
    assert "nothing to commit" in commit("-a").err
    assert git("rev-list", "--count", "HEAD") == "1\n"


@pytest.mark.parametrize(("attribute", "expected"), [("", 5), ("filter=hide", 11)])
def test_the_number_of_git_processes_is_fixed(
    hooked, tmp_path_factory, attribute, expected
):
    git("config", "filter.hide.clean", "base64")
    git("config", "filter.hide.smudge", "base64 -d")
    write(".gitattributes", f"f*.py {attribute}\n")
    shims = tmp_path_factory.mktemp("shims")
    write(
        shims / "git",
        f'#!/bin/sh\necho >> {shims}/log\nexec {shutil.which("git")} "$@"\n',
    ).chmod(0o755)
    counts = []
    for size in (1, 30):
        for number in range(size):
            write(f"f{number}.py")
        git("add", ".")
        write(shims / "log", "")
        neaten("--staged", env={"PATH": f"{shims}:{os.environ['PATH']}"})
        counts.append(len(read(shims / "log")))
    assert counts == [expected, expected]


def test_the_hook_needs_no_path_and_runs_no_code_of_the_repository(hooked):
    write("neaten.py", "raise  SystemExit(9)\n")
    git("add", ".")
    assert commit(env={"PATH": os.path.dirname(shutil.which("git"))}).status == 0
    assert committed("neaten.py") == "raise SystemExit(9)\n"


@pytest.mark.parametrize(
    "script", ["#!/bin/sh\ntouch ran\n", f"#!{sys.executable}\nopen('ran', 'w')\n"]
)
def test_another_hook_goes_on_running_and_comes_back(repo, script):
    git("config", "core.hooksPath", "hooks")
    write("hooks/pre-commit", script).chmod(0o755)
    for _ in range(2):
        assert neaten("--install-hook").status == 0
    write("a.py")
    git("add", "a.py")
    commit()
    assert committed("a.py") == NEAT
    assert os.path.exists("ran")
    for _ in range(2):
        assert neaten("--uninstall-hook").status == 0
    assert (os.listdir("hooks"), read("hooks/pre-commit")) == (["pre-commit"], script)


def local_hook(entry):
    hook = f"{{id: it, name: it, entry: '{entry}', language: system, types: [python]}}"
    write(".pre-commit-config.yaml", f"repos:\n- repo: local\n  hooks: [{hook}]\n")
    commit_all()


@pytest.mark.parametrize("framework", ["pre-commit", "prek"])
@pytest.mark.parametrize("ours_first", [False, True])
def test_one_commit_beside_a_framework(repo, framework, ours_first):
    local_hook(f"{BIN / 'neaten'} --check")
    steps = [(BIN / framework, "install"), (BIN / "neaten", "--install-hook")]
    for step in steps[::-1] if ours_first else steps:
        assert call(*step).status == 0
    write("a.py")
    git("add", "a.py")
    write("a.py", UGLY + "mine  = 1\n")
    assert commit().status == 0
    assert (committed("a.py"), read("a.py")) == (NEAT, NEAT + "mine  = 1\n")
    neaten("--uninstall-hook")
    assert not os.path.exists(".git/hooks/pre-commit.legacy")


@pytest.mark.parametrize("framework", ["pre-commit", "prek"])
def test_under_a_framework_nothing_is_staged(repo, framework):
    local_hook(f"{BIN / 'neaten'} --staged")
    write("a.py")
    git("add", "a.py")
    assert call(BIN / framework, "run").status == 1
    assert (git("show", ":a.py"), read("a.py")) == (UGLY, NEAT)


@pytest.mark.skipif(
    not (ROOT / ".git").exists(), reason="needs this repository's git URL"
)
def test_the_published_hooks_install_from_git(repo):
    revision = git("rev-parse", "HEAD", cwd=ROOT).strip()
    ids = [
        "neaten-check",
        "neaten",
        "neaten-lint",
        "neaten-fix",
        "neaten-jupyter",
        "neaten-docs",
    ]
    hooks = ", ".join(f"{{id: {name}}}" for name in ids)
    write(
        ".pre-commit-config.yaml",
        f"repos:\n- repo: {ROOT.as_uri()}\n  rev: {revision}\n  hooks: [{hooks}]\n",
    )
    write("a.py")
    write("b.pyi")
    write("c.py", "assert (1, 2)\n")
    write("d.md", f"```python\n{UGLY}```\n")
    write("e.ipynb", '{"cells": [{"cell_type": "code", "source": ["x=1"]}]}')
    git("add", ".")
    result = call(BIN / "pre-commit", "run")
    assert result.status == 1
    assert f"-{UGLY}+{NEAT}" in result.out
    assert "c.py:1:1: assert-tuple" in result.out
    assert read("a.py") == read("b.pyi") == NEAT
    assert NEAT in read("d.md")
    assert "x = 1" in read("e.ipynb")


def test_a_sparse_index_stays_sound(hooked):
    write("here/a.py", NEAT)
    write("away/a.py", NEAT)
    commit_all()
    write("away/a.py", "y  = 1\n")
    commit_all()
    git("sparse-checkout", "set", "--sparse-index", "here")
    git("reset", "--soft", "HEAD~")
    assert commit().status == 0
    assert committed("away/a.py") == "y = 1\n"
    assert not os.path.exists("away")
    git("fsck", "--strict")
    assert_clean()


@pytest.mark.parametrize(
    ("staged", "work"),
    [
        ("def f():\n    pass\nx = 1\n", "def f():\n    pass\n\n\nx = 1\n"),
        ("a = 1\n\n\n\n\nb = 2\n", "a = 1\n\n\nb = 2\n"),
        ("a = 1\ndef f():\n    pass\n", "a = 1\n@mine\ndef f():\n    pass\n"),
        ("a = 1", "a = 1\nmine  = 2"),
        ("import a\nx = 1\n", "import a\nimport b\n\ny = 0\nx = 1\n"),
        ("import a\nx = 1\n", "import a\n\nx = 1\nhalf(written\n"),
        ("m = [\n    1,0,\n]\n", "# fmt: off\nm = [\n    1,0,\n]\n"),
        ('print(f"hi")\n', 'text = """\nprint(f"hi")\n"""\n'),
    ],
)
def test_the_work_tree_gets_no_fix_that_it_does_not_need(hooked, staged, work):
    neaten("--install-hook", "--select", "F541")
    write("a.py", staged)
    git("add", "a.py")
    write("a.py", work)
    assert commit().status == 0
    assert committed("a.py") != staged
    assert read("a.py") == work


@pytest.mark.parametrize(
    ("unstaged", "imports"),
    [
        ("print(os)\n", "import os\nimport sys\n"),
        ("print(os, half(written\n", "import os\nimport sys\n"),
        ("print(1)\n", "import sys\n"),
    ],
)
def test_the_work_tree_keeps_an_import_that_it_uses(repo, unstaged, imports):
    write("a.py", "import os\nimport sys\n\nprint( sys)\n")
    git("add", "a.py")
    write("a.py", read("a.py") + unstaged)
    assert neaten("--staged", "--fix").status == 0
    assert git("show", ":a.py") == "import sys\n\nprint(sys)\n"
    assert read("a.py") == f"{imports}\nprint(sys)\n{unstaged}"


@pytest.mark.parametrize("unstaged", ["print(os)", "print(os, half(written"])
def test_a_notebook_keeps_an_import_that_an_unstaged_cell_uses(repo, unstaged):
    def notebook(last):
        sources = ["import os\nimport sys", "print(sys)", last]
        cells = [
            {"cell_type": "code", "source": text.splitlines(True)} for text in sources
        ]
        return json.dumps({"cells": cells}, indent=1)

    write("a.ipynb", notebook("pass"))
    git("add", ".")
    write("a.ipynb", notebook(unstaged))
    assert neaten("--staged", "--fix", "a.ipynb").status == 0
    assert "import os" not in git("show", ":a.ipynb")
    assert read("a.ipynb") == notebook(unstaged)


def test_partly_staged_docs_keep_their_meaning(repo):
    block = "```python\nfor x in y:\n  if x:\n    a( x )\n{}  b(x)\n```\n"
    doctest = '"""\n>>> f( 1 )\n"""\n\nx=1\n'
    write("a.md", block.format(""))
    write("a.py", doctest)
    git("add", ".")
    write("a.md", block.format("    new(x)\n"))
    write("a.py", doctest + "# note\n")
    assert neaten("--staged", "--docs").status == 0
    assert read("a.md") == block.format("    new(x)\n").replace("( x )", "(x)")
    assert read("a.py") == '"""\n>>> f(1)\n"""\n\nx = 1\n# note\n'


@pytest.mark.parametrize(
    ("clean", "smudge"), [("sed '1i# Header'", "cat"), ("tr a-z n-za-m", "false")]
)
def test_a_filter_that_cannot_be_undone_stops_the_commit(hooked, clean, smudge):
    git("config", "filter.odd.clean", clean)
    git("config", "filter.odd.smudge", smudge)
    write(".gitattributes", "a.py filter=odd\n")
    write("a.py")
    write("b.py")
    git("add", ".")
    staged = git("show", ":a.py")
    assert "a.py:1:1: io its git filter cannot be undone" in commit().err
    assert (git("show", ":a.py"), read("a.py")) == (staged, UGLY)
    assert git("show", ":b.py") == NEAT


@pytest.mark.parametrize("by_config", [False, True])
def test_a_repository_that_lies_apart_from_its_work_tree(repo, by_config):
    write("a.py")
    write("home/a.py")
    git("init", "-q", "--bare", "store")
    variables = {"GIT_DIR": "../store", "GIT_WORK_TREE": "."}
    if by_config:
        git("config", "core.bare", "false", cwd="store")
        git("config", "core.worktree", "../home", cwd="store")
        del variables["GIT_WORK_TREE"]
    place = {"cwd": "home", "env": variables}
    neaten("--install-hook", **place)
    git("add", ".", **place)
    assert commit(**place).status == 0
    assert committed("a.py", **place) == read("home/a.py") == NEAT
    assert read("a.py") == UGLY


def test_a_moved_hook_keeps_its_name_and_its_neighbours(repo):
    script = '#!/bin/sh\n. "$(dirname "$0")/shared"\ntouch "$(basename "$0").$ran"\n'
    write("dispatch", script).chmod(0o755)
    write(".git/hooks/shared", "ran=yes\n")
    os.symlink("../../dispatch", ".git/hooks/pre-commit")
    before = sorted(repo.glob(".git/hooks*/*"))
    neaten("--install-hook")
    write("a.py")
    git("add", "a.py")
    assert commit().status == 0
    assert os.path.exists("pre-commit.yes")
    neaten("--uninstall-hook")
    assert sorted(repo.glob(".git/hooks*/*")) == before


def test_no_hook_is_installed_where_git_runs_none(repo):
    git("config", "core.hooksPath", os.devnull)
    result = neaten("--install-hook")
    assert (result.status, "git runs no hooks" in result.err) == (2, True)


def test_a_named_script_needs_no_suffix(repo):
    write("tool")
    git("add", ".")
    assert neaten("--staged", "tool").status == 0
    assert git("show", ":tool") == NEAT


@pytest.mark.parametrize("flag", ["--git-dir={}/.git", "--work-tree={}"])
def test_a_hook_may_change_its_folder(repo, flag):
    script = f"#!/bin/sh\ncd sub && {BIN / 'neaten'} --staged\n"
    write(".git/hooks/pre-commit", script).chmod(0o755)
    write("sub/a.py")
    git("add", ".")
    git(flag.format(repo), "commit", "-m", "change")
    assert committed("sub/a.py") == read("sub/a.py") == NEAT


def test_hundreds_of_files_are_stored_and_written_together(repo):
    names = [f"m{number}.py" for number in range(250)]
    for number, name in enumerate(names):
        write(name, f"a = '{number // 2}'\n")  # each text twice
    write("empty.py", "\n\n \n")
    git("add", ".")
    write("m8.py", "a = '4'\nunstaged = 1\n")
    (repo / "m9.py").chmod(0o444)
    result = neaten("--staged", "-q")
    assert result.status == 123
    assert result.out.startswith("m9.py:1:1: io fixed in the index, but not in the")
    staged = git("show", *(f":{name}" for name in names[::2]))
    assert staged == "".join(f'a = "{number}"\n' for number in range(125))
    assert git("show", ":empty.py") == read("empty.py") == "\n"
    assert git("diff", "--name-only").split() == ["m8.py", "m9.py"]
    assert read("m8.py") == 'a = "4"\nunstaged = 1\n'
    git("fsck", "--strict")
