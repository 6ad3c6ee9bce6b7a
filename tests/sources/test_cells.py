import json
import os

import pytest
from support import neaten, write

from neaten import Options
from neaten.engine.checks import Checks
from neaten.engine.formatter import Formatter
from neaten.sources.languages import DATABRICKS
from neaten.sources.notebooks import review_notebook
from neaten.text.edits import apply_edits


def notebook(*sources, cell_metadata=None, **metadata):
    cells = [
        {
            "cell_type": "code",
            "metadata": cell_metadata,
            "source": source.splitlines(True),
        }
        for source in sources
    ]
    return json.dumps({"cells": cells, "metadata": metadata}, indent=1).encode()


def reviewed(source, style="black", **metadata):
    """What the cell becomes, or else why it is passed over."""
    text = notebook(source, **metadata)
    result = review_notebook(Formatter(), text, Options(style=style), Checks(), ())
    if result.passed_over:
        assert not result.edits
        return result.passed_over[0].reason.removeprefix("cell 1: ")
    return "".join(json.loads(apply_edits(text, result.edits))["cells"][0]["source"])


@pytest.mark.parametrize(
    ("metadata", "language"),
    [
        ({"vscode": {"languageId": "shellscript"}}, "shellscript"),
        ({"polyglot_notebook": {"kernelName": "pwsh"}}, "pwsh"),
        ({"dotnet_interactive": {"language": "fsharp"}}, "fsharp"),
        ({"microsoft": {"language": "sparkr"}}, "sparkr"),
        ({"kernel": "R"}, "R"),
        ({"language": "sql"}, "sql"),
        ({"vscode": {"languageId": "python"}}, None),
        ({"kernel": "Python3", "vscode": None, "language": 3}, None),
    ],
)
def test_a_cell_can_name_its_language(metadata, language):
    expected = f"its language is {language}" if language else "a < -1"
    assert reviewed("a<-1", cell_metadata=metadata) == expected


def test_a_notebook_can_name_its_language_in_several_ways():
    assert reviewed("a<-1", kernelspec={"name": "ir"}) == "the notebook's kernel is ir"
    assert reviewed("a<-1", kernelspec={"name": "my-env"}) == "a < -1"
    metadata = {DATABRICKS: {"language": "r"}, "language_info": {"name": "python"}}
    assert reviewed("a<-1", **metadata) == "the notebook's language is r"


def test_a_first_line_can_choose_the_language():
    for chooser in ("%sh", "%md", "%r", "%scala", "%sql", "#!pwsh"):
        assert reviewed(f"\n{chooser}\na-b") == f"{chooser} takes the whole cell"
    assert reviewed("%sql select 1\na-b") == "%sql select 1\na - b"
    assert reviewed("%sql select\na-b", **{DATABRICKS: {}}).startswith("%sql takes")
    assert reviewed("%python\na-b", **{DATABRICKS: {}}) == "%python\na - b"
    assert reviewed("#!/usr/bin/env python\na-b").endswith("a - b")


@pytest.mark.parametrize("style", ["black", "ruff"])
@pytest.mark.parametrize(
    "source", ["cd /a/b", "cd/a", "ll -h", "x=1\nls .git", "pip --version", "cat <a"]
)
def test_a_magic_without_its_percent_sign(source, style):
    assert "looks like a magic" in reviewed(source, style)


@pytest.mark.parametrize(
    ("source", "black", "ruff"),
    [
        ("time  -= 1\nrun.a( ls )", "time -= 1\nrun.a(ls)", ...),
        ("a=(\nls -b)\nc='''\n!d\n'''", 'a = ls - b\nc = """\n!d\n"""', ...),
        ("#| label: a\n#|export\n#b\nc=1", "#| label: a\n#|export\n# b\nc = 1", ...),
        ("a=[1,]\r\n!ls\r\nb( );\r\n", "a = [\r\n    1,\r\n]\r\n!ls\r\nb();", ...),
        ("%%time\r\na=1", "%%time\r\na = 1", ...),
        ("' shown '", '" shown "', ...),
        ("a,b=!ls 'c\na?", "a, b = !ls 'c\na?", ...),
        ("a=!" + "b" * 86, "a = !" + "b" * 86, ...),
        ("' a '\nb", '"a"\n\nb', '" a "\nb'),
        ("#a\n", "# a", "# a\n"),
        (" \n", "", ...),
        ("# a\n\n", "# a", "# a\n\n"),
        (f"f({'a' * 85});", f"f({'a' * 85});", f"f(\n    {'a' * 85}\n);"),
        ("import a;", "import a;", "import a"),
        ("if a: b;", "if a:\n    b;", "if a:\n    b"),
        ("a=1;b+=1;", "a = 1\nb += 1;", ...),
        ("%env  \na=1", "%env\na = 1", "%env  \na = 1"),
        (
            "%%time\ndef f(): 1",
            "%%time\ndef f():\n    1",
            "%%time\n\n\ndef f():\n    1",
        ),
        ("!a \\\n b\nc=1", "a magic goes on over several lines", "!a \\\n b\nc = 1"),
        ("/f 1\nc=1", "a line starts with IPython's `/`", "/f 1\nc = 1"),
        ("%%debug\na=1", "%%debug is not among python-cell-magics", "%%debug\na = 1"),
        ("pwd\na=1", "pwd\na = 1", "`pwd` looks like a magic without its %"),
        ("a\nb=(", "it does not parse: on its line 2, '(' was never closed", ...),
    ],
)
def test_cells_in_each_style(source, black, ruff):
    assert reviewed(source) == black
    assert reviewed(source, "ruff") == (black if ruff is ... else ruff)


def test_cells_that_were_passed_over_are_counted_and_named_even_with_a_cache():
    text = notebook("a = 1", "%%bash\nls", "(", "a = 1  # " + "b" * 200_000)
    os.utime(write("a.ipynb", text), (0, 0))
    for _ in range(2):
        result = neaten("--check", "a.ipynb")
        assert result.status == 0
        assert "1 file already formatted, 2 cells skipped (-v says why)" in result.err
    line = text.splitlines().index(b'    "%%bash\\n",')
    named = f"a.ipynb:{line}:14: skipped this cell: cell 2: %%bash is not among"
    assert named in neaten("--check", "-v", "a.ipynb").err
