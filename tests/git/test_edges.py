"""What else goes on in a repository while we run, and what our hook may find."""

import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from platforms import as_root
from support import BIN, NEAT, UGLY, call, commit_all, git, neaten, read, write

HOOK = ".git/hooks/pre-commit"
GIT = shutil.which("git")


@pytest.fixture
def staged(repo):
    write("a.py")
    write("b.py")
    git("add", ".")


@pytest.fixture
def before(tmp_path_factory, monkeypatch):
    """Run a shell command just before each use of some git command."""

    def arrange(command, action):
        shim = tmp_path_factory.mktemp("shim") / "git"
        script = (
            f'#!/bin/sh\ncase "$*" in *{command}*) {action};; esac\nexec {GIT} "$@"\n'
        )
        write(shim, script).chmod(0o755)
        monkeypatch.setenv("PATH", f"{shim.parent}:{os.environ['PATH']}")

    return arrange


def test_a_file_that_is_staged_meanwhile_is_not_overwritten(staged, before):
    before("hash-object", f"echo newer >a.py; {GIT} add a.py; printf '{UGLY}' >a.py")
    result = neaten("--staged")
    assert (result.status, "a.py:1:1: io it was staged anew" in result.out) == (
        123,
        True,
    )
    assert (git("show", ":a.py"), git("show", ":b.py")) == ("newer\n", NEAT)


def test_nothing_can_be_staged_between_the_look_and_the_write(staged, before):
    before("update-index", f"env -u GIT_INDEX_FILE {GIT} add a.py 2>refusal")
    assert neaten("--staged").status == 0
    assert "index.lock" in read("refusal")


def test_another_gits_lock_is_respected(staged):
    write(".git/index.lock", "")
    assert "the index is locked" in neaten("--staged").err
    assert (read("a.py"), read(".git/index.lock")) == (UGLY, "")


@pytest.mark.parametrize("command", ["hash-object", "update-index"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_nothing_behind(staged, before, command, number):
    before(command, f"kill -{number:d} $PPID $$")
    own = set(os.listdir(".git"))
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    assert neaten("--staged", preexec_fn=restore).status == -number
    assert set(os.listdir(".git")) == own


@pytest.mark.parametrize(
    ("count", "flags"), [(1, []), (1, ["-a"]), (1, ["."]), (200, [])]
)
def test_the_index_is_fresh_after_a_fixing_commit(repo, count, flags):
    neaten("--install-hook")
    for number in range(count):
        write(f"{'long' * 20},{number}.py")
    git("add", ".")
    git("commit", "-m", "change", *flags)
    assert git("diff-files", "--name-only") == ""
    assert git("show", f"HEAD:{'long' * 20},0.py") == NEAT


@pytest.mark.parametrize("flags", [[], ["--staged"]])
@pytest.mark.parametrize("count", [1, 300])
def test_changed_lines_reads_no_other_file(repo, flags, count):
    write("data.bin", b"\0old")
    write("old.txt", UGLY * 5)
    commit_all()
    blob = git("rev-parse", ":data.bin").strip()
    os.unlink(f".git/objects/{blob[:2]}/{blob[2:]}")  # so that reading it fails
    write("data.bin", b"\0new")
    git("mv", "old.txt", "new.py")
    write("new.py", UGLY * 6)
    for number in range(count):
        write(f"{'long' * 20}[{number}].py")
    git("add", ".")
    variables = {"GIT_LITERAL_PATHSPECS": "1"}
    assert neaten("--changed-lines", *flags, env=variables).status == 0
    assert read("new.py") == UGLY * 5 + NEAT
    assert read(f"{'long' * 20}[0].py") == NEAT


@as_root
@pytest.mark.parametrize("flag", ["--staged", "--changed-lines", "--install-hook"])
def test_a_checkout_that_git_refuses(staged, flag):
    call("chown", "-R", "1234", ".")
    result = neaten(flag)
    assert (result.status, "safe.directory" in result.err) == (2, True)
    assert len(result.err) < 500


@pytest.mark.parametrize("has_python", [False, True])
def test_a_hook_whose_environment_is_gone_says_what_to_do(staged, has_python):
    neaten("--install-hook", "--lint")
    python = Path("python").absolute()
    if has_python:
        write(python, f'#!/bin/sh\nexec {sys.executable} -I -S "$@"\n').chmod(0o755)
    write(HOOK, read(HOOK).replace(sys.executable, str(python)))
    result = call("git", "commit", "-m", "change", env={"PATH": "/usr/bin:/bin"})
    assert (result.status, "Traceback" in result.err) == (1, False)
    assert "neaten --install-hook --lint" in result.err
    assert f"lines marked neaten in {HOOK}" in result.err
    git("commit", "-m", "change", env={"PATH": f"{BIN}:/usr/bin:/bin"})
    assert git("show", "HEAD:a.py") == NEAT


def test_a_global_hooks_folder_needs_its_flag(staged, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hooks")
    git("config", "--global", "core.hooksPath", str(folder))
    result = neaten("--install-hook")
    assert (result.status, "--global-hook" in result.err) == (2, True)
    assert os.listdir(folder) == []
    assert neaten("--install-hook", "--global-hook").status == 0
    git("commit", "-m", "change")
    assert git("show", "HEAD:a.py") == NEAT
    git("config", "--global", "core.hooksPath", ".hooks")
    assert neaten("--install-hook").status == 0


def test_the_first_releases_hook_is_replaced_and_removed(repo):
    lines = "# >>> neaten: `neaten --uninstall-hook` removes these lines\nold\n# <<< neaten\n"
    write(HOOK, f"#!/bin/sh\n{lines}").chmod(0o755)
    neaten("--install-hook")
    assert read(HOOK).startswith("#!/usr/bin/env sh\n")
    assert "\nold\n" not in read(HOOK)
    write(HOOK, f"#!/bin/sh\n{lines}")
    neaten("--uninstall-hook")
    assert not os.path.exists(HOOK)
