import os

import pytest
from support import UGLY, git, neaten, read, reported, write


def verdicts(names, *flags):
    """The files that are taken, which must be the same however they are reached."""
    walked = reported(*flags)
    assert reported(*flags, "--", *names) == walked
    piped = [
        found
        for name in sorted(names)
        for found in reported(*flags, "--stdin-filename", name, "-", stdin=UGLY)
    ]
    assert piped == walked
    return walked


def make(*names):
    for name in names:
        write(name)
    return names


def test_git_decides_in_a_repository(repo):
    names = make(
        "a.py",
        "gen/b.py",
        "sub/c.py",
        "sub/keep.py",
        "d.py",
        "e.py",
        "gen/tracked.py",
        ":odd.py",
    )
    write(".gitignore", "gen/\n!gen/b.py\n")
    write("sub/.gitignore", "*.py\n!keep.py\n")
    write(".git/info/exclude", "d.py\n")
    git(
        "config",
        "core.excludesFile",
        str(write(".git/mine", "e.py\n:odd.py\n").resolve()),
    )
    git("add", "-f", "gen/tracked.py")
    assert verdicts(names) == ["a.py", "gen/tracked.py", "sub/keep.py"]
    assert reported("--staged") == ["gen/tracked.py"]
    assert "gen/b.py" in reported("--no-ignore", "gen/b.py")


def test_gitignore_files_are_read_outside_a_repository():
    names = make("a.py", "gen/b.py", "sub/c.py", "sub/keep.py", "all/deep/d.py")
    write(".gitignore", "\ufeffgen/\n!gen/b.py\n[z-a].py\n")
    write("sub/.gitignore", "*.py\n!keep.py\n")
    write("all/.gitignore", "*\n!*/\n!*.py\n")
    assert verdicts(names) == ["a.py", "all/deep/d.py", "sub/keep.py"]


def test_default_folders_are_skipped_unless_tracked(repo):
    names = make("build/tracked.py", "build/made.py", ".venv/lib/a.py")
    git("add", "build/tracked.py")
    assert verdicts(names) == ["build/tracked.py"]


def test_a_project_inside_a_folder_named_build():
    make("build/project/a.py", "build/project/dist/b.py")
    assert reported(cwd="build/project") == ["a.py"]


@pytest.mark.parametrize(
    "setting",
    [
        "ignore-paths = ['gen/']",
        "exclude = '^/gen/$'",
        "extend-exclude = '''\n/(gen) / # made\n'''",
        "force-exclude = 'gen/.*'",
    ],
)
def test_exclusions_apply_everywhere(repo, setting):
    names = make("a.py", "gen/deep/b.py")
    write("pyproject.toml", f"[tool.neaten]\n{setting}\n")
    git("add", ".")
    assert verdicts(names) == reported("--staged") == ["a.py"]
    assert ("gen/deep/b.py" in reported("--no-ignore", *names)) == (
        "force" not in setting
    )


def test_include_widens_a_walk(repo):
    make("a.py", "b.pyw")
    assert reported("--include", r"\.pyw$") == ["b.pyw"]


def test_a_skipped_file_is_mentioned(repo):
    make("a.py")
    write(".gitignore", "a.py\n")
    assert (
        neaten("a.py").err
        == "skipped 1 path (-v says why)\nNo Python files to check.\n"
    )
    assert ".gitignore:1: a.py" in neaten("-v", "a.py").err


@pytest.mark.parametrize("is_repository", [False, True])
def test_a_walk_follows_no_link(is_repository):
    make("outside/a.py", "project/b.py")
    os.symlink("../outside", "project/out")
    os.symlink("../outside/a.py", "project/link.py")
    os.symlink(".", "project/loop")
    if is_repository:
        git("init", "-q", "project")
    assert reported("project") == ["project/b.py"]


def test_a_named_link_does_not_lead_past_a_rule():
    write("pyproject.toml", "[tool.neaten]\nforce-exclude = 'made/'\n")
    write("made/a.py")
    os.symlink("made/a.py", "link.py")
    assert "skipped link.py" in neaten("-v", "link.py").err
    assert read("made/a.py") == UGLY


@pytest.mark.parametrize("path", [".", "link.py"])
def test_a_link_that_git_wrote_as_a_file_is_no_python(repo, path):
    os.symlink("folder/a.py", "link.py")
    git("add", ".")
    os.unlink("link.py")
    git("-c", "core.symlinks=false", "checkout", "link.py")
    assert neaten(path).status == 0
    assert read("link.py") == "folder/a.py"
