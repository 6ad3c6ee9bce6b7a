import json
import os
import time

from sorting import lines
from support import commit_all, git, neaten, read, reported, write

SORT = ("--fix", "--select", "I", ".")


def test_one_run_drops_sorts_and_formats(repo):
    write("app/__init__.py", "")
    write("a.py", lines("import app, sys, re; import os|print( app,os , sys)"))
    assert neaten("--fix", "--select", "I,F401", ".").status == 0
    assert read("a.py") == lines(
        "import os|import sys||import app||print(app, os, sys)"
    )


def test_lint_only_reports_and_a_noqa_on_the_first_line_silences(repo):
    write("a.py", lines("import sys|import os"))
    write("b.py", lines("import sys  # noqa: I001|import os"))
    result = neaten("--select", "I", ".")
    assert result.status == 1
    assert "a.py:1:1" in result.out and "b.py" not in result.out
    assert read("a.py") == lines("import sys|import os")


def test_a_file_keeps_its_mark_and_its_line_ends(repo):
    write("a.py", "\ufeffimport sys\r\nimport os")
    neaten("--no-format", *SORT)
    assert read("a.py") == "\ufeffimport os\r\nimport sys\r\n"


def test_a_required_import_is_added_and_never_unused(repo):
    write("ruff.toml", "lint.isort.required-imports = ['import os']\n")
    write("a.py", '"""Doc."""\n\nx = 1\n')
    assert neaten("--fix", "--select", "I,F401", ".").status == 0
    assert read("a.py") == lines('"""Doc."""||import os||x = 1')


def test_isorts_config_selects_sorting_and_yields_to_blacks_blank_lines(repo):
    write("setup.cfg", "[isort]\nlines_after_imports = 2\n")
    write("a.py", lines("import sys|import os|print(os, sys)"))
    neaten("--fix", ".")
    assert read("a.py") == lines("import os|import sys||print(os, sys)")
    assert neaten("--lint", "--check").status == 0
    neaten("--fix", "--no-format", ".")
    assert read("a.py") == lines("import os|import sys|||print(os, sys)")


def test_only_a_block_that_the_change_touches_is_sorted(repo):
    top = "import sys|import os|||def f():|"
    write("a.py", lines(top + "    import re|    import json"))
    commit_all()
    write("a.py", lines(top + "    import re|    import json|    import abc"))
    git("add", "a.py")
    neaten("--staged", "--changed-lines", *SORT)
    assert read("a.py") == lines(top + "    import abc|    import json|    import re")


def test_a_notebooks_cells_are_sorted_each_alone_and_need_no_import(repo):
    write("ruff.toml", "lint.isort.required-imports = ['import re']\n")
    sources = [["import sys\n", "import os"], ["import abc"]]
    cells = [{"cell_type": "code", "metadata": {}, "source": each} for each in sources]
    write("a.ipynb", json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}))
    neaten(*SORT)
    assert [
        "".join(cell["source"]) for cell in json.loads(read("a.ipynb"))["cells"]
    ] == [
        "import os\nimport sys",
        "import abc",
    ]


def test_the_cache_notices_when_a_module_becomes_first_party(repo):
    write("app/__init__.py", "")
    write("tests/top.py", lines("import later|import zoo"))
    write("tests/deep.py", lines("import app.later|import zoo"))
    time.sleep(0.05)  # a file is cached once its time cannot recur
    assert reported("--select", "I") == []
    write("app/later.py", "")
    assert reported("--select", "I") == [os.path.join("tests", "deep.py")]
    write("later.py", "")
    assert len(reported("--select", "I")) == 2
