import os
from contextlib import suppress

import pytest
from support import git


def link_or_skip(target, path, symlink=os.symlink):
    """Windows may allow no links, and Wine only pretends to make them."""
    with suppress(OSError):
        symlink(target, path)
    if not os.path.islink(path):
        pytest.skip("needs links")


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """Each test works in an empty folder, away from the user's git and caches."""
    for name in list(os.environ):
        if (
            name.startswith(("GIT_", "GITHUB_", "PRE_COMMIT", "BLACK_"))
            or name == "NO_COLOR"
        ):
            monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    (home / "gitconfig").write_text(
        "[user]\nname = test\nemail = test@example.com\n"
        "[init]\ndefaultBranch = main\n[protocol 'file']\nallow = always\n".replace(
            "'", '"'
        )
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for name in ("NEATEN_CACHE_DIR", "PRE_COMMIT_HOME", "PREK_HOME"):
        monkeypatch.setenv(name, str(home / name))
    if os.name == "nt":
        monkeypatch.setattr(os, "symlink", link_or_skip)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def repo(tmp_path):
    git("init", "-q")
    return tmp_path
