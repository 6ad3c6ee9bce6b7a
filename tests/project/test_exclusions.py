"""What a project has excluded is never taken, and what is in there never stops a run."""

import os

import pytest
from running import settings_for, taken
from support import commit_all, git, write

from neaten.settings.keys import UsageError

BROKEN = "[tool.black]\nline-length = {{ cookiecutter.width }}\n"


@pytest.fixture(params=["tracked", "untracked", "no repository"])
def finish(request):
    if request.param != "no repository":
        git("init", "-q")
    return commit_all if request.param == "tracked" else lambda: None


@pytest.mark.parametrize(
    "config",
    [
        "[tool.black]\nexclude = '/third_party/'",
        "[tool.neaten]\nforce-exclude = '^/third_party/six/'",
        "[tool.neaten]\nignore-paths = ['six']",
        "[tool.ruff]\nextend-exclude = ['third_party']",
    ],
)
@pytest.mark.parametrize("nested", ["[tool.neaten]\nexclude = 'x'", BROKEN])
def test_a_nested_config_lifts_nothing(finish, config, nested):
    write("pyproject.toml", config)
    write("third_party/six/pyproject.toml", nested)
    write("third_party/six/six.py")
    write("app.py")
    finish()
    assert taken() == ["app.py"]
    assert taken("third_party/six/six.py") == taken("third_party/six") == []


def test_exclusions_add_up(finish):
    write("pyproject.toml", "[tool.black]\nextend-exclude = '_pb2'")
    write("api/pyproject.toml", "[tool.black]\nextend-exclude = '^/made/'")
    for name in ("a.py", "b.py", "c_pb2.py", "made/d.py", "api/e.py"):
        write(f"api/{name}")
    finish()
    assert taken("--extend-exclude", "^/api/b") == ["api/a.py", "api/api/e.py"]
    assert taken("--extend-exclude", "^/api/b", "api/b.py") == []


@pytest.mark.parametrize("folder", [".tox", "ignored"])
@pytest.mark.parametrize("in_git", [False, True])
def test_a_config_among_ignored_files_is_not_read(folder, in_git):
    if in_git:
        git("init", "-q")
    write(".gitignore", "ignored/\n")
    write(f"{folder}/lib/pyproject.toml", BROKEN)
    write(f"{folder}/other/pyproject.toml", "[tool.black]\nexclude = 'x'")
    names = [str(write(f"{folder}/{name}/m.py")) for name in ("lib", "other")]
    assert taken() == taken(*names) == taken(names[0]) == taken(f"{folder}/lib") == []


def test_a_broken_config_matters_only_to_the_python_below_it(finish):
    write("template/pyproject.toml", BROKEN)
    write("template/notes.txt")
    write("a.py")
    git_only = os.path.exists(".git")
    finish()
    if git_only:
        assert taken() == ["a.py"]
    assert taken("a.py", "template/notes.txt") == ["a.py"]
    write("template/b.py")
    with pytest.raises(UsageError, match="template.pyproject.toml"):
        taken()


def test_an_ignored_config_counts_on_a_walk_too(repo):
    write(".gitignore", "ruff.toml\n")
    write("sub/ruff.toml", "exclude = ['b.py']")
    write("sub/a.py")
    write("sub/b.py")
    assert taken() == taken("sub/a.py", "sub/b.py") == ["sub/a.py"]


def test_both_ways_to_a_linked_file_count(finish):
    write("pyproject.toml", "[tool.neaten]\nignore-paths = ['/current/', '/old/']")
    write("new/a.py")
    write("old/b.py")
    os.symlink("new", "current")
    os.symlink("old", "previous")
    finish()
    assert taken("current/a.py", "previous/b.py") == taken("current", "previous") == []
    assert taken("new") == ["new/a.py"]


def test_a_link_that_git_ignores(repo, tmp_path_factory):
    write(".gitignore", "result\n")
    os.symlink(write(tmp_path_factory.mktemp("store") / "a.py").parent, "result")
    assert taken("result/a.py") == taken("result") == []


def test_a_repository_inside_an_excluded_folder(repo):
    write("pyproject.toml", "[tool.black]\nextend-exclude = '^/deps/'")
    git("init", "-q", "deps/lib")
    write("deps/lib/a.py")
    assert taken("deps/lib") == taken("deps/lib/a.py") == []
    os.chdir("deps/lib")
    assert taken() == ["a.py"]


def test_a_tracked_folder_that_became_a_link(repo, tmp_path_factory):
    write("pkg/inner/a.py")
    commit_all()
    moved = tmp_path_factory.mktemp("elsewhere") / "pkg"
    os.rename("pkg", moved)
    os.symlink(moved, "pkg")
    assert taken() == []


def test_each_tools_exclusions_cover_its_job(finish):
    write(
        "pyproject.toml",
        "[tool.black]\nextend-exclude = 'tables|both'\n"
        "[tool.ruff]\nextend-exclude = ['legacy', 'both']",
    )
    for name in ("tables/a.py", "legacy/b.py", "both/c.py"):
        write(name)
    finish()
    assert taken() == ["legacy/b.py"]
    assert taken("--lint") == ["legacy/b.py", "pyproject.toml", "tables/a.py"]
    tables = settings_for("tables/a.py", "--lint")
    legacy = settings_for("legacy/b.py", "--lint")
    assert (tables.formats, tables.lints) == (False, True)
    assert (legacy.formats, legacy.lints) == (True, False)


def test_a_default_folder_that_black_excludes_again_is_not_linted(repo):
    write("pyproject.toml", "[tool.black]\nexclude = '/\\.venv/'")
    write(".venv/a.py")
    write("build/b.py")
    assert taken() == taken("--lint") == ["build/b.py"]
