import pytest
from sorting import lines, sort, unsorted
from support import write

LONG = "a_name_that_is_long_enough_to_take_up_half_of_a_line"
# The keys of `lint.isort`, a module, and what it becomes.
CASES = [
    # Sections and order.
    (
        "",
        "from . import a|import zoo|import os|from __future__ import annotations",
        "from __future__ import annotations||import os||import zoo||from . import a",
    ),
    (
        "",
        "from os import sep|import sys, re",
        "import re|import sys|from os import sep",
    ),
    ("", "import B|import a|import b", "import a|import B|import b"),
    ("", "import v10|import v2|import v02", "import v02|import v2|import v10"),
    ("", "from m import b, Cls, X, MAX", "from m import MAX, Cls, X, b"),
    (
        "",
        "from .a import x|from . import y|from .. import z",
        "from .. import z|from . import y|from .a import x",
    ),
    ("", "import __main__|import zoo", "import zoo||import __main__"),
    (
        "",
        "lazy import abc|from sys import argv|lazy import zoo",
        "from sys import argv|lazy import abc||lazy import zoo",
    ),
    (
        "",
        "import __future__|from __future__ import annotations",
        "from __future__ import annotations|import __future__",
    ),
    # Merging.
    ("", "import os|import os|import os as o", "import os|import os as o"),
    ("", "from m import b|from m import a, b", "from m import a, b"),
    (
        "",
        "from m import c, a as z, b|from m import *",
        "from m import *|from m import a as z|from m import b, c",
    ),
    ("", "import a . c; import a.b", "import a.b|import a.c"),
    # Wrapping.
    ("", "from m import (b,|    a)", "from m import a, b"),
    ("", "from m import (b, a,)", "from m import (|    a,|    b,|)"),
    ("", "from m import (b, a as z,)", "from m import a as z|from m import b"),
    (
        "",
        f"from m import {LONG}2, {LONG}",
        f"from m import (|    {LONG},|    {LONG}2,|)",
    ),
    (
        "",
        "if x:|\tfrom m import (b, a,)",
        "if x:|\tfrom m import (|\t\ta,|\t\tb,|\t)",
    ),
    ("", f"from m import {LONG}  # noqa: {LONG}", None),
    ("", f"from m import a  # {LONG}  # type: ignore[{LONG}]", None),
    ("", f"from m import a  # {LONG * 2}", f"from m import (|    a,  # {LONG * 2}|)"),
    # Comments.
    ("", "# top|import b|# on a|import a  # a", "# top|# on a|import a  # a|import b"),
    ("", "import a|# on b|import b", "import a||# on b|import b"),
    (
        "",
        "from m import (  # 1|    b,  # 2|    # 3|    a,|    # 4|)  # 5",
        "from m import (  # 1|    # 3|    a,|    # 4|    b,  # 2|)  # 5",
    ),
    (
        "",
        "from m import b  # 1|from m import a",
        "from m import (|    a,|    b,  # 1|)",
    ),
    # Blocks, and what follows them.
    ("", "import b|x = 1|import a", "import b||x = 1|import a"),
    ("", "import a|@x|class C: ...", "import a|||@x|class C: ..."),
    ("", "import a|# c|async def f(): ...", "import a|||# c|async def f(): ..."),
    ("", "import a|||# c||def f(): ...", "import a||# c||def f(): ..."),
    (
        "",
        "def f():|    import b, a|    g()",
        "def f():|    import a|    import b|    g()",
    ),
    ("", "try:|    import b|except E:|    import a|import _c", None),
    # Action comments.
    ("", "import b||# isort: split|import a", None),
    ("", "import c||import b  # isort:skip|import a", None),
    ("", "# ruff: isort: skip_file|import b|import a", None),
    (
        "",
        "# isort: off|import d|import c|# isort: on|import b|import a",
        "# isort: off|import d|import c|# isort: on|import a|import b",
    ),
    # The keys.
    (
        "force-single-line = true\nsingle-line-exclusions = ['n']",
        "from m import b, a  # c|from n import b, a",
        "from m import a  # c|from m import b  # c|from n import a, b",
    ),
    ("combine-as-imports = true", "from m import b, a as z", "from m import a as z, b"),
    (
        "combine-as-imports = true\nforce-wrap-aliases = true",
        "from m import b, a as z",
        "from m import (|    a as z,|    b,|)",
    ),
    ("split-on-trailing-comma = false", "from m import (a,)", "from m import a"),
    ("order-by-type = false", "from m import MAX, a", "from m import a, MAX"),
    ("case-sensitive = true", "import a|import B", "import B|import a"),
    (
        "constants = ['z']\nclasses = ['y']\nvariables = ['AA']",
        "from m import AA, y, z",
        "from m import z, y, AA",
    ),
    (
        "force-sort-within-sections = true",
        "import b|from a import x|import a as z",
        "import a as z|from a import x|import b",
    ),
    ("force-to-top = ['z']", "import a|import z", "import z|import a"),
    ("from-first = true", "import a|from b import x", "from b import x|import a"),
    ("length-sort = true", "from m import aa, z", "from m import z, aa"),
    (
        "length-sort-straight = true",
        "import aa, z|from m import aa, z",
        "import z|import aa|from m import aa, z",
    ),
    (
        "relative-imports-order = 'closest-to-furthest'",
        "from .. import a|from . import b",
        "from . import b|from .. import a",
    ),
    (
        "known-first-party = ['a?']\nknown-third-party = ['ab.c']",
        "import ab|import ab.c.d",
        "import ab.c.d||import ab",
    ),
    (
        "known-local-folder = ['a']\nextra-standard-library = ['z']",
        "import a|import m|import z",
        "import z||import m||import a",
    ),
    (
        "sections = { web = ['z'] }\nsection-order = ['web', 'standard-library']",
        "import a|import os|import z",
        "import z||import os||import a",
    ),
    (
        "default-section = 'standard-library'",
        "import os||import a",
        "import a|import os",
    ),
    (
        "known-first-party = ['a*']\nknown-third-party = ['a']",
        "import z||import a",
        None,
    ),
    ("no-sections = true", "import os||import a", "import a|import os"),
    ("no-lines-before = ['third-party']", "import os||import a", "import os|import a"),
    ("no-lines-before = ['local-folder']", "import a||from . import b", None),
    ("forced-separate = ['a']", "import a|import b", "import b||import a"),
    ("lines-after-imports = 2", "import a|x = 1", "import a|||x = 1"),
    (
        "lines-between-types = 1",
        "import b|from a import x",
        "import b||from a import x",
    ),
    (
        "import-heading = { standard-library = 'Std', third-party = 'Others' }",
        "# Others|import a|import os",
        "# Std|import os||# Others|import a",
    ),
]


@pytest.mark.parametrize("keys, before, after", CASES)
def test_sorting(keys, before, after):
    write("ruff.toml", f"[lint.isort]\n{keys}\n")
    assert sort(lines(before)) == lines(after or before)
    assert unsorted(lines(after or before)) == []


def test_the_future_stays_first_whatever_the_config_says():
    write("ruff.toml", "lint.isort.section-order = ['standard-library']\n")
    assert unsorted(lines("from __future__ import annotations||import os")) == []


def test_a_stub_has_one_blank_line_after_its_imports():
    write("ruff.toml", "lint.isort.lines-after-imports = 2\n")
    assert sort(lines("import a|class C: ..."), "a.pyi") == lines(
        "import a||class C: ..."
    )


@pytest.mark.parametrize(
    "text", ["if x: import a", "import b; x = 1", "x = 1; import a"]
)
def test_a_block_that_shares_its_line_is_reported_without_a_fix(text):
    [block] = unsorted(lines(text))
    assert block.fix is None


def test_the_standard_library_is_that_of_the_target():
    text = lines("import distutils|import tomllib")
    write("pyproject.toml", "[project]\nrequires-python = '>=3.10'\n[tool.ruff]\n")
    assert sort(text) == lines("import distutils||import tomllib")
    write("ruff.toml", "target-version = 'py312'\n")
    assert sort(text) == lines("import tomllib||import distutils")


def test_a_file_needs_no_last_line_end():
    assert unsorted("import a\nimport b") == []
    assert sort("import b\nimport a") == "import a\nimport b\n"
