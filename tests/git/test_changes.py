import os

import pytest
from support import call, commit_all, git, neaten, read, reported, write

OLD = "a  = 1\nb  = f( 1,\n        2 )\nif  c :\n  d  = 3\n  e  = 4\n"


@pytest.fixture
def legacy(repo):
    write("é old.py", OLD)
    write("other.py")
    commit_all()
    git("checkout", "-qb", "work")


def test_since_takes_the_files_changed_from_the_merge_base(legacy):
    write("committed.py")
    commit_all()
    git("checkout", "-q", "main")
    write("other.py", "later  = 1\n")
    commit_all()
    git("checkout", "-q", "work")
    write("sub/untracked.py")
    assert reported("--since", "main") == ["committed.py", "sub/untracked.py"]
    assert reported("--since", "main", cwd="sub") == ["../committed.py", "untracked.py"]
    assert reported("--since", "main", "sub") == ["sub/untracked.py"]


@pytest.mark.parametrize("flags", [[], ["--since", "main"], ["--staged"]])
@pytest.mark.parametrize(
    ("old", "new", "fixed"),
    [
        ("2 )", "5 )", OLD.replace("b  = f( 1,\n        2 )", "b = f(1, 5)")),
        ("d  = 3", "d  = [5,]", OLD.replace("d  = 3", "d = [\n      5,\n  ]")),
        ("a  = 1\n", "", OLD.replace("a  = 1\n", "")),
        (
            "a  = 1\n",
            "a  = 1\nif  z :\n  y\n",
            OLD.replace("a  = 1\n", "a  = 1\nif z:\n    y\n"),
        ),
    ],
)
def test_only_touched_statements_are_fixed(legacy, flags, old, new, fixed):
    git("config", "diff.noprefix", "true")
    write("é old.py", OLD.replace(old, new))
    git("add", ".")
    assert neaten("--changed-lines", *flags).status == 0
    assert read("é old.py") == fixed
    assert reported("--changed-lines", *flags) == []


def test_a_rename_changes_no_line(legacy):
    git("mv", "é old.py", "new.py")
    assert reported("--changed-lines", "--staged") == reported("--changed-lines") == []


def test_lint_keeps_to_the_change(legacy):
    write("other.py", "assert (1, 2)\n")
    commit_all()
    write("other.py", "assert (1, 2)\nassert (3, 4)\n")
    assert neaten("--changed-lines", "--lint").out.startswith(
        "other.py:2:1: assert-tuple"
    )


def test_pre_commits_refs_are_honoured(legacy):
    write("é old.py", OLD + "new  = 1\n")
    commit_all()
    refs = {
        "PRE_COMMIT": "1",
        "PRE_COMMIT_FROM_REF": "main",
        "PRE_COMMIT_TO_REF": "work",
    }
    neaten("--changed-lines", "é old.py", env=refs)
    assert read("é old.py") == OLD + "new = 1\n"


@pytest.mark.parametrize("since", ["origin/main", "main"])
def test_a_shallow_clone_is_told_what_to_fetch(legacy, repo, tmp_path_factory, since):
    write("new.py")
    commit_all()
    clone = tmp_path_factory.mktemp("clone")
    git("clone", "-q", "--depth=1", repo.as_uri(), str(clone))
    result = neaten("--since", since, cwd=clone)
    assert result.status == 2
    git(*result.err.split("`")[1].split()[1:], cwd=clone)
    assert reported("--since", since, cwd=clone) == ["new.py"]


@pytest.mark.parametrize("since", ["", "main..work"])
def test_since_takes_one_revision(legacy, since):
    assert "expects one revision" in neaten("--since", since).err


@pytest.mark.parametrize("flags", [[], ["--staged"]])
def test_lines_are_those_of_the_file_and_not_of_its_filter(repo, flags):
    git("config", "filter.hide.clean", "base64")
    git("config", "filter.hide.smudge", "base64 -d")
    write(".gitattributes", "*.py filter=hide\n")
    write("a.py", "a=1\nb=1\nc=1\n")
    commit_all()
    write("a.py", "a=1\nb=1\nc=2\n")
    write("new.py", "d=1\ne=1\n")
    git("add", ".")
    assert neaten("--changed-lines", *flags).status == 0
    assert (read("a.py"), read("new.py")) == ("a=1\nb=1\nc = 2\n", "d = 1\ne = 1\n")


def test_a_lone_carriage_return_and_the_users_context_shift_nothing(repo):
    write("a.py", "a=1\nb=1\rc=1\nd=1\n")
    commit_all()
    write("a.py", "a=1\nb=1\rc=1\nd=2\n")
    result = neaten("--check", "--changed-lines", env={"GIT_DIFF_OPTS": "-u5"})
    spacing = [line[:6] for line in result.out.splitlines() if "spacing" in line]
    assert spacing == ["a.py:4"] * 2


def test_a_named_submodule_has_its_own_changes(legacy, repo):
    git("submodule", "add", "-q", str(repo), "inner")
    write("inner/other.py", "y  = 1\n")
    assert reported("--changed-lines", "inner") == ["inner/other.py"]


def test_in_a_merge_the_other_sides_lines_are_left(repo):
    write("a.py", "a = 0\n" + "pass\n" * 5)
    commit_all()
    git("checkout", "-qb", "other")
    write("a.py", "a = 1\n" + "pass\n" * 5 + "theirs=1\n")
    commit_all()
    git("checkout", "-q", "main")
    write("a.py", "a = 2\n" + "pass\n" * 5)
    commit_all()
    call("git", "merge", "other")
    write("a.py", "a=3\n" + "pass\n" * 5 + "theirs=1\n")
    git("add", ".")
    assert neaten("--staged", "--changed-lines").status == 0
    assert read("a.py") == "a = 3\n" + "pass\n" * 5 + "theirs=1\n"


def test_one_run_is_enough(repo):
    write("a.py", "def f():\n    pass\n\ndef g():\n    pass\n")
    commit_all()
    write("a.py", "def f():\n    pass\nx = 1\n\ndef g():\n    pass\n")
    neaten("--changed-lines")
    assert reported("--changed-lines") == []


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("a.md", "```python\nif x:\n{0}if y:\n{0}{0}a\n{0}{1}\n```\n"),
        ("a.py", '"""\n>>> if x:\n... {0}if y:\n... {0}{0}a\n... {0}{1}\n"""\n'),
        (
            "a.ipynb",
            '{{"cells": [{{"cell_type": "code", "source": ["if x:\\n",\n"{0}a\\n",\n"{0}{1}"]}}]}}',
        ),
    ],
)
def test_embedded_code_is_indented_whole(repo, name, frame):
    write(name, frame.format("  ", "old"))
    commit_all()
    write(name, frame.format("  ", "new"))
    assert neaten("--changed-lines", "--docs", name).status == 0
    assert read(name) == frame.format("    ", "new")


def test_a_renamed_file_with_a_filter_keeps_its_lines(repo):
    git("config", "filter.same.clean", "cat")
    write(".gitattributes", "*.py filter=same\n")
    write("a.py", OLD * 3)
    commit_all()
    git("mv", "a.py", "b.py")
    write("b.py", OLD * 3 + "y=2\n")
    neaten("--changed-lines")
    assert read("b.py") == OLD * 3 + "y = 2\n"


@pytest.mark.parametrize("attribute", ["ident", "filter=same"])
def test_converted_line_ends_are_no_change(repo, attribute):
    git("config", "core.autocrlf", "input")
    git("config", "filter.same.clean", "cat")
    write(".gitattributes", f"*.py {attribute}\n")
    write("a.py", 'a="$Id$"\r\nb=1\r\n')
    commit_all()
    write("a.py", 'a="$Id$"\r\nb=2\r\n')
    neaten("--changed-lines")
    assert read("a.py") == 'a="$Id$"\r\nb = 2\r\n'


def test_a_staged_line_that_is_edited_again_keeps_its_neighbours_fix(repo):
    frame = "x = [\n    {},\n    {},\n]\n"
    write("a.py", frame.format("a+1", "b"))
    commit_all()
    write("a.py", frame.format("a+1", "c"))
    git("add", ".")
    write("a.py", frame.format("a+1", "d"))
    neaten("--staged", "--changed-lines")
    assert read("a.py") == frame.format("a + 1", "d")


def test_a_link_out_of_the_repository_is_skipped(legacy, tmp_path_factory):
    os.symlink(write(tmp_path_factory.mktemp("outside") / "a.py"), "link.py")
    write("new.py")
    result = neaten("--changed-lines", "link.py", "new.py")
    assert (result.status, read("new.py")) == (0, "x = [1]\n")
    assert "skipped 1 path" in result.err
