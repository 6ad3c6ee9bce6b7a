"""Which named paths are taken, and which are mistakes."""

import os
import shutil

import pytest
from platforms import posix_only
from running import selected, taken
from support import BIN, UGLY, call, commit_all, git, neaten, read, write

from neaten.project import naming
from neaten.settings.keys import UsageError


@pytest.mark.parametrize(
    ("name", "text", "is_taken"),
    [
        ("constraints.txt", "python-dateutil==2.9\n", False),
        ("requirements.in", "import-linter\n", False),
        ("package.json", "{}\n", False),
        (".python-version", "3.13-dev\n", False),
        ("VERSION", "1.2-3\n", False),
        ("Procfile", "web: serve\n", False),
        ("environment", "DEBUG=1\n", False),
        ("deploy", "#!/bin/sh\nX=1\n", False),
        ("BUILD", "py_library(name='a')\n", False),
        ("serve", "#!/usr/bin/python3.12 -u\n", True),
        ("serve", "\ufeff#!/usr/bin/env python\r\n", True),
        ("report.cgi", "#!/usr/bin/env python3\n", True),
        ("tool", "#!/usr/bin/env -S uv run --script\n", True),
        ("SConstruct", "", True),
        ("migrate", "import sys\n", True),
        ("window.pyw", UGLY, True),
        ("OLD.PY", UGLY, True),
    ],
)
def test_only_python_is_taken(name, text, is_taken):
    write(name, text)
    assert taken(name) == [name] * is_taken
    assert taken("--no-ignore", name) == [name]


def test_the_same_holds_for_what_is_staged_or_piped(repo):
    write("a.json", '{\n"a":1}\n')
    git("add", ".")
    assert taken("--staged", "a.json") == []
    assert neaten("--stdin-filename", "a.json", "-", stdin="[1,2]").out == "[1,2]"
    assert (
        neaten("--stdin-filename", "Untitled-1", "-", stdin="[1,2]").out == "[1, 2]\n"
    )


def test_include_vouches_for_a_file():
    write("rules.star")
    write("a.ipynb")
    assert taken("--include", r"\.star$", "rules.star") == ["rules.star"]
    assert taken("--include", r"\.(pyi?|ipynb)$") == ["a.ipynb"]


def test_a_stub_in_capitals():
    write("A.PYI", "def f(): ...\n\n\ndef g(): ...\n")
    neaten("A.PYI")
    assert read("A.PYI") == "def f(): ...\ndef g(): ...\n"


def test_dots_after_a_link():
    write("store/v1/a.py")
    write("store/b.py")
    write("b.py")
    os.symlink("store/v1", "latest")
    assert taken("latest/../b.py") == ["store/b.py"]


@pytest.mark.parametrize("mode", [[], ["--staged"], ["--since", "HEAD"]])
def test_a_mistyped_path(repo, mode):
    write("lib/a.py")
    commit_all()
    with pytest.raises(UsageError, match="no such file"):
        taken(*mode, "libs")


def test_a_staged_path_need_not_be_in_the_work_tree(repo, tmp_path_factory):
    write("gone.py")
    commit_all()
    git("rm", "-q", "gone.py")
    write("new/a.py")
    git("add", ".")
    shutil.rmtree("new")
    assert taken("--staged", "gone.py", "new") == ["new/a.py"]
    with pytest.raises(UsageError, match="outside this repository"):
        taken("--staged", str(tmp_path_factory.mktemp("other")))


def test_a_name_takes_the_case_that_it_has_on_the_disk(tmp_path, monkeypatch):
    write("Vendor/Six.py")
    monkeypatch.setattr(naming, "is_case_blind", lambda path: True)
    assert naming.located("vendor/six.PY") == str(tmp_path / "Vendor" / "Six.py")


def test_a_folder_that_the_index_has_in_another_case(repo):
    write("lib/a.py")
    commit_all()
    os.rename("lib", "Lib")
    # As a file system that is blind to case would have it.
    os.symlink("Lib", "lIB")
    os.symlink("Lib", "lib")
    os.symlink(".git", ".GIT")
    git("config", "core.ignorecase", "true")
    assert taken("Lib") == ["Lib/a.py"]


def test_globs_are_expanded_for_windows():
    for name in ("a.py", "sub/b.py", "[c].py"):
        write(name)
    patterns = ["sub/**/*.py", "[c].py", "*.pyi", "-"]
    assert naming.expanded(patterns) == [f"sub{os.sep}b.py", "[c].py", "*.pyi", "-"]


def test_a_failure_of_gits_is_an_error(repo):
    write("a.py")
    write(".git/index", "damaged")
    for path in (".", "a.py"):
        with pytest.raises(UsageError, match="index"):
            taken(path)
        assert taken("--no-ignore", path) == ["a.py"]


def test_without_git_it_says_so(repo, monkeypatch):
    write("a.py")
    write("b.py")
    write(".gitignore", "b.py")
    monkeypatch.setenv("PATH", "")
    for paths in (["."], ["a.py", "b.py"]):
        assert taken(*paths) == ["a.py"]
        assert "git is not installed" in selected(*paths).warnings[0]


@pytest.mark.parametrize("in_git", [False, True])
@posix_only
def test_what_cannot_be_read_is_an_error(in_git):
    is_root = os.geteuid() == 0
    if is_root and not shutil.which("setpriv"):
        pytest.skip("root can read everything")
    powerless = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] * is_root
    if in_git:
        git("init", "-q")
    for folder in ("closed", ".venv"):
        write(f"{folder}/a.py").parent.chmod(0)
    result = call(*powerless, BIN / "neaten", "--check")
    assert (result.status, result.out) == (123, "closed:1:1: io Permission denied\n")
    write("open/made.py")
    write("open/.gitignore", "made.py").chmod(0)
    for path in ("open", "open/made.py"):
        result = call(*powerless, BIN / "neaten", path)
        assert (result.status, read("open/made.py")) == (2, UGLY)
        assert "open/.gitignore" in result.err


@pytest.mark.parametrize("in_git", [False, True])
@posix_only
def test_very_deep_folders(in_git):
    if in_git:
        git("init", "-q")
    folder = "."
    for _ in range(600):
        os.mkdir(folder := f"{folder}/d")
    name = str(write(f"{folder}/a.py"))
    assert taken() == taken(name) == [name]


def test_no_change_points_to_since(repo):
    write("a.py")
    commit_all()
    result = neaten("--changed-lines", "a.py")
    assert result.status == 0
    assert "No uncommitted change in 1 Python file" in result.err
    assert "--since" in result.err


def test_an_include_of_a_whole_folder_takes_only_python(repo):
    write("ruff.toml", "include = ['bin/**']")
    write("bin/data.json", "{}")
    write("bin/tool", "#!/usr/bin/env python\n")
    git("add", ".")
    assert (
        taken()
        == taken("--staged")
        == taken("bin/data.json", "bin/tool")
        == ["bin/tool"]
    )


def test_a_link_speaks_only_for_a_file_of_no_known_kind():
    for name in ("script.v2", "requirements.txt"):
        os.symlink(write(name), f"{name}.py")
    assert taken("script.v2.py", "requirements.txt.py") == ["script.v2.py"]
