"""Ruff's config. Each expectation is what Ruff 0.17.8 makes of it."""

import pytest
from running import selected, settings_for, taken
from support import git, neaten, write

from neaten import Options
from neaten.settings.globs import Globs
from neaten.settings.keys import UsageError
from neaten.settings.versions import lowest_bound, meets


def options(name="a.py", *flags):
    write(name)
    return settings_for(name, *flags).options


def test_every_format_key():
    write(
        "ruff.toml",
        """
        line-length = 100
        indent-width = 2
        target-version = "py39"
        [format]
        quote-style = "single"
        nested-string-quote-style = "preferred"
        indent-style = "tab"
        line-ending = "cr-lf"
        skip-magic-trailing-comma = true
        docstring-code-format = true
        docstring-code-line-length = 60
        """,
    )
    assert options() == Options(
        style="ruff",
        line_length=100,
        indent_width=2,
        target_version=9,
        quote_style="single",
        nested_string_quote_style="preferred",
        indent_style="tab",
        line_ending="crlf",
        magic_trailing_comma=False,
        docstring_code_format=True,
        docstring_code_line_length=60,
    )
    assert options("a.py", "-l", "70").line_length == 70
    assert options("a.py", "--style", "black") == Options()


def test_which_file_counts():
    for width, name in enumerate(["pyproject.toml", "ruff.toml", ".ruff.toml"], 90):
        table = "[tool.ruff]\n" if name == "pyproject.toml" else ""
        write(name, f"{table}line-length = {width}")
        assert options().line_length == width
    write("sub/pyproject.toml", "[project]\ndependencies = ['ruff']")
    assert options("sub/a.py").line_length == 92
    write("sub/ruff.toml", "")
    assert options("sub/a.py").line_length == 88
    write("other/base.toml", "line-length = 50")
    assert options("a.py", "--config", "other/base.toml").line_length == 50


BLACK, RUFF = "[tool.black]\n", "[tool.ruff]\n"
WIDE = "[tool.ruff]\nline-length = 120\n"


@pytest.mark.parametrize(
    ("outer", "inner", "style"),
    [
        ("", "", "black"),
        (RUFF, "", "ruff"),
        (RUFF + BLACK, "", "black"),
        (RUFF, BLACK, "black"),
        (RUFF, "[tool.neaten]", "ruff"),
        (BLACK, "[tool.ruff.lint]", "black"),
        (BLACK, WIDE, "ruff"),
        (BLACK + RUFF, WIDE, "black"),
        (BLACK + RUFF, "[tool.ruff.format]", "ruff"),
        (RUFF + "[tool.neaten]\nstyle = 'black'", "[tool.neaten]", "black"),
        (BLACK + "[tool.neaten]\nstyle = 'ruff'", "", "ruff"),
    ],
)
def test_whose_style(outer, inner, style):
    write("pyproject.toml", outer)
    write("sub/pyproject.toml", inner)
    assert options("sub/a.py").style == style


def test_each_style_reads_its_own_tools_options():
    write("pyproject.toml", f"{WIDE}{BLACK}line-length = 100")
    assert options().line_length == 100
    assert options("a.py", "--style", "ruff").line_length == 120


def test_extend():
    write(
        "shared/base.toml",
        "line-length = 99\nindent-width = 2\nextend-exclude = ['b.py', 'x/c.py']",
    )
    write(
        "ruff.toml",
        "extend = 'shared/base.toml'\nindent-width = 3\nextend-exclude = ['d.py']",
    )
    for name in ("b.py", "x/c.py", "shared/x/c.py", "d.py"):
        write(name)
    assert (options().line_length, options().indent_width) == (99, 3)
    assert taken() == ["a.py", "x/c.py"]


def test_targets():
    assert options("a.py", "--style", "ruff").target_version == 11
    write("pyproject.toml", "[project]\nrequires-python = '>=3.9'")
    write("sub/ruff.toml", "[per-file-target-version]\n'new/*.py' = 'py313'")
    assert options("sub/a.py").target_version == 9
    assert options("sub/new/deep/a.py").target_version == 13
    assert options("sub/new/a.py", "-t", "py38").target_version == 8


@pytest.mark.parametrize(
    ("requirement", "minor"),
    [
        (">3.9", 9),
        ("~=3.12.1", 12),
        (">=3.8,>=3.10", 8),
        (">=3.6", None),
        ("<3.13", None),
        (">=3", None),
    ],
)
def test_ruffs_reading_of_requires_python(requirement, minor):
    assert lowest_bound(requirement) == minor


def test_required_version():
    assert all(
        meets("0.17.8", each) for each in ("0.17.8", ">=0.9,<1", "~=0.17.0", "==0.17.*")
    )
    assert not any(
        meets("0.17.8", each) for each in ("==0.9.1", "~=0.16.0", "!=0.17.8", "x")
    )
    write("ruff.toml", "required-version = '==0.9.1'")
    write("a.py")
    [warning] = selected().warnings
    assert "required-version is ==0.9.1" in warning


@pytest.mark.parametrize(
    ("pattern", "matched"),
    [
        ("gen", "gen sub/gen"),
        ("gen/", "gen"),
        ("./gen", "gen"),
        ("/gen", ""),
        ("**/gen", "gen sub/gen"),
        ("gen/*", "gen/a.py"),
        ("*/gen/*", "sub/gen/b.pyi"),
        ("sub/*.pyi", "sub/gen/b.pyi"),
        ("sub/**/gen", "sub/gen"),
        ("*.py", "gen/a.py"),
        ("*.{py,pyi}", "gen/a.py sub/gen/b.pyi"),
        ("[!a].py?", "sub/gen/b.pyi"),
        ("{gen/a.py,nothing}", "gen/a.py"),
        ("../[x]/gen", ""),
    ],
)
def test_globs(pattern, matched):
    globs = Globs([(pattern, "/p/[q]")], "")
    names = ["gen", "gen/a.py", "sub/gen", "sub/gen/b.pyi"]
    assert [
        name for name in names if globs.matches(f"/p/[q]/{name}")
    ] == matched.split()


def test_the_files_that_ruff_takes(repo):
    for name in (
        "a.py",
        "b.ipynb",
        "c.md",
        "d.pyw",
        "build/e.py",
        "node_modules/f.py",
        "made.py",
    ):
        write(name)
    git("add", ".")
    write(".gitignore", "made.py\nlocal.py\n")
    write("local.py")
    write("ruff.toml", "")
    assert taken() == ["a.py", "b.ipynb", "build/e.py"]
    assert taken("made.py", "node_modules/f.py") == ["made.py"]
    assert "c.md" in taken("--docs")
    write(
        "ruff.toml",
        "extend-include = ['*.pyw']\nexclude = ['build']\nformat.exclude = ['*.ipynb']",
    )
    assert taken() == ["a.py", "d.pyw", "node_modules/f.py"]
    assert "b.ipynb" in taken("--lint")
    write("ruff.toml", "include = ['*.py', 'ruff.toml']\nrespect-gitignore = false")
    assert taken() == ["a.py", "build/e.py", "local.py", "made.py"]
    write("ruff.toml", "include = ['a.py', 'e.py']")
    assert taken() == ["a.py"]
    write("ruff.toml", "include = []\nextension = { pyw = 'pyi' }")
    assert taken() == ["d.pyw"]
    assert options("d.pyw").pyi
    write("ruff.toml", "")
    write(".ignore", "build/\n*.ipynb")
    assert taken() == ["a.py"]


def test_blacks_style_takes_no_notebook_for_ruffs_sake():
    write("pyproject.toml", BLACK + RUFF)
    write("a.ipynb")
    assert taken() == []
    notebook, _pyproject = selected("--lint").selection.tasks
    assert not notebook.settings.formats


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ("preview = true", "preview is not supported"),
        ("format.preview = true", "preview is not supported"),
        ("format.brace-style = 'allman'", "format.brace-style is unknown"),
        ("line-length = 'wide'", "line-length must be a whole number"),
        ("format = 'github'", "format must be a table"),
        ("exclude = 'gen'", "exclude must be a list of strings"),
        ("exclude = ['[gen']", "unmatched bracket"),
        ("target-version = 3.9", "target-version must be a string"),
        ("extend = 'none.toml'", "extend names no file"),
        ("extend = 'ruff.toml'", "extend leads back"),
        ("extend = '.'", "must be a regular file"),
        ("line-length = 80".encode("utf-16"), "must be UTF-8"),
    ],
)
def test_a_config_that_cannot_be_followed_is_refused(config, words):
    write("ruff.toml", config)
    with pytest.raises(UsageError, match=words):
        options()


def test_only_the_linter_may_be_in_preview():
    write("ruff.toml", "preview = true\nformat.preview = false")
    assert not options().preview


def test_the_summary_and_the_settings_name_their_source():
    write(
        "pyproject.toml",
        f"{WIDE}extend-exclude = ['b.py']\n[tool.neaten]\nindent-width = 2",
    )
    write("a.py")
    write("b.py")
    assert "Style: Ruff's (pyproject.toml [tool.ruff])." in neaten(".").err
    assert set(neaten("--show-settings", "a.py", "-C").out.splitlines()) >= {
        'style = "ruff"  # pyproject.toml [tool.ruff]',
        "line-length = 120  # pyproject.toml [tool.ruff]",
        "indent-width = 2  # pyproject.toml [tool.neaten]",
        "skip-magic-trailing-comma = true  # the command line",
        'quote-style = "double"  # default',
    }
    assert neaten("--show-settings", "b.py").out.startswith(
        "# b.py is skipped: it matches extend-exclude (pyproject.toml [tool.ruff])\n"
    )


def test_an_unknown_key_is_named():
    write("ruff.toml", "tab-size = 2\nselect = ['F']\ncache-dir = 'x'\n[mccabe]")
    write("a.py")
    [warning] = selected().warnings
    assert warning.startswith("ruff.toml: tab-size is unknown")


def test_the_settings_are_shown_where_formatting_is_refused():
    write("ruff.toml", "preview = true\nlint.select = ['F401']")
    lines = neaten("--show-settings").out.splitlines()
    assert lines[0].startswith("# . is refused")
    assert {"lint = false  # default", 'select = ["F401"]  # ruff.toml'} < set(lines)


def test_a_config_in_toml_1_1_is_read_as_ruff_reads_it():
    write("ruff.toml", 'format = {\n  quote-style = "single",\n}\n')
    assert neaten("-", stdin='x = "a"\n').out == "x = 'a'\n"
