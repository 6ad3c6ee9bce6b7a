import pytest
from sorting import lines, settings_of, sort
from support import write

from neaten.settings.keys import UsageError
from neaten.settings.lookup import Lookup

UNSORTED = lines("import b|import a")


@pytest.mark.parametrize(
    "name, text",
    [
        (".isort.cfg", "[settings]\nforce_to_top = x,\n  y\n"),
        ("setup.cfg", "[metadata]\nname = 100%\n[isort]\nforce_to_top =\n  x\n  y\n"),
        ("tox.ini", "\ufeff[tool:isort]\r\nforce_to_top = x, y\r\n"),
        (".editorconfig", "root = true\n[*.{py,pyi}]\nforce_to_top = x,y\n"),
        ("pyproject.toml", "[tool.isort]\nforce_to_top = ['x', 'y']\n"),
    ],
)
def test_isorts_config_is_read_where_it_stands(repo, name, text):
    write(f"sub/{name}", text)
    options = settings_of("sub/deeper/a.py").lint.imports
    assert (options.dialect, options.force_to_top) == ("isort", ("x", "y"))
    assert settings_of("a.py").lint.imports.dialect == "ruff"


def test_other_tools_files_are_no_config_of_isorts(repo):
    write(".editorconfig", "[*]\nmax_line_length = 100\n")
    write("tox.ini", "[testenv:isort]\ncommands = isort .\n")
    write("setup.cfg", "not even INI")
    assert settings_of().lint.imports.dialect == "ruff"


def test_isorts_files_are_not_read_unless_linting(repo):
    write(".isort.cfg", "broken")
    assert Lookup({}).settings(str(repo / "a.py")).lint.imports is None


@pytest.mark.parametrize(
    "ruff, dialect",
    [
        ("lint.select = ['F']", "isort"),
        ("lint.extend-select = ['I']", "ruff"),
        ("lint.isort.from-first = true", "ruff"),
    ],
)
def test_ruffs_config_wins_if_it_speaks_of_imports(repo, ruff, dialect):
    write(".isort.cfg", "[settings]\nprofile = black\n")
    write("ruff.toml", ruff)
    assert settings_of().lint.imports.dialect == dialect


def test_an_extended_config_gives_its_keys_and_its_own_paths(repo):
    write("base/ruff.toml", "src = ['lib']\n[isort]\nfrom-first = true\n")
    write("ruff.toml", "extend = 'base/ruff.toml'\nlint.isort.length-sort = true\n")
    options = settings_of().lint.imports
    assert options.from_first and options.length_sort
    assert options.source_roots == (str(repo / "base" / "lib"),)


def test_isorts_skips(repo):
    write("tox.ini", "[isort]\nextend_skip = one.py, a/two.py\nskip_glob = */gen*\n")
    names = "one.py x/one.py a/two.py two.py x/generated/y.py build/z.py".split()
    assert [name for name in names if sort(UNSORTED, name) != UNSORTED] == ["two.py"]


@pytest.mark.parametrize(
    "name, text, key",
    [
        (".isort.cfg", "[settings]\nreverse_sort = true\n", "reverse_sort"),
        ("ruff.toml", "lint.isort.sort-by-colour = true\n", "sort-by-colour"),
    ],
)
def test_an_order_that_we_lack_is_named_and_nothing_is_sorted(repo, name, text, key):
    write(name, text)
    assert any(key in note for note in settings_of().notes)
    assert sort(UNSORTED) == UNSORTED


@pytest.mark.parametrize(
    "name, text, message",
    [
        (".isort.cfg", "[settings]\n\nnonsense\n", r"\.isort\.cfg:3: expected"),
        (".isort.cfg", "[settings]\nprofile = pink\n", "profile must be one of"),
        (".isort.cfg", "[settings]\nline_length = wide\n", "line_length must be"),
        ("pyproject.toml", "[tool.isort]\nskip = [1]\n", "skip must be"),
        ("ruff.toml", "lint.isort.from-first = 1\n", "from-first must be"),
        ("ruff.toml", "lint.isort.lines-between-types = -1\n", "out of range"),
        ("ruff.toml", "lint.isort.sections = { a = 'b' }\n", "sections.a must be"),
        (
            "ruff.toml",
            "lint.isort.required-imports = ['import a; f()']",
            "not an import",
        ),
        ("ruff.toml", 'lint.isort.import-heading.future = "a\\nf()"', "one line"),
    ],
)
def test_a_wrong_config_is_an_error(repo, name, text, message):
    write(name, text)
    with pytest.raises(UsageError, match=message):
        settings_of()
