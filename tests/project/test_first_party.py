import os

import pytest
from sorting import settings_of
from support import write

from neaten.project.first_party import FirstParty

MODULES = "top stub app app.core app.gone deep lib ns.one ns.two data".split()


@pytest.fixture(autouse=True)
def project():
    for name in (
        "top.py stub.pyi src/app/__init__.py src/app/core.py lib/deep/__init__.py"
        " lib/deep/inner/__init__.py ns/one/__init__.py data.txt"
    ).split():
        write(name, "")


def first_party(folder="."):
    answers = FirstParty().answers(
        settings_of().lint.imports, os.path.abspath(f"{folder}/a.py")
    )
    return " ".join(module for module in MODULES if answers[module])


def test_by_default_the_root_and_src_are_searched_for_the_whole_name():
    assert first_party() == "top stub app app.core lib ns.one"


def test_a_files_own_package_counts_whatever_it_holds():
    assert "deep" in first_party("lib/deep/inner")
    assert "app.gone" in first_party("src/app")
    write("ruff.toml", "lint.isort.detect-same-package = false\n")
    assert "deep" not in first_party("lib/deep/inner")


def test_ruffs_src_and_namespace_packages():
    write("ruff.toml", "src = ['l*']\nnamespace-packages = ['ns']\n")
    assert first_party() == "deep"
    assert first_party("ns/one") == "deep ns.one ns.two"


def test_isort_looks_inside_namespaces_only():
    write(".isort.cfg", "[settings]\nprofile = black\n")
    assert first_party("lib/deep") == "top app app.core app.gone lib ns.one"
    write(".isort.cfg", "[settings]\nsrc_paths = lib/deep\n")
    assert first_party() == "deep"
