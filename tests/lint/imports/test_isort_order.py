import pytest
from sorting import lines, sort, unsorted
from support import write

NAMES = [f"name_number_{number}" for number in range(6)]
FIRST, LAST = ", ".join(NAMES[:4]), ", ".join(NAMES[4:])
# isort's keys, a module, and what it becomes.
CASES = [
    (
        "",
        "from m import f, d as e, c, b",
        "from m import b, c|from m import d as e|from m import f",
    ),
    (
        "",
        "from m import a, b as c, b",
        "from m import a|from m import b|from m import b as c",
    ),
    (
        "",
        "from m import a|from m import b  # 1",
        "from m import b  # 1|from m import a",
    ),
    (
        "",
        "import m as z|import m as a|import m",
        "import m|import m as z|import m as a",
    ),
    ("", "import a.b|import a1", "import a1|import a.b"),
    ("", "import tomllib|import distutils", "import distutils|import tomllib"),
    ("", "import a||# on b|import b", "import a|# on b|import b"),
    ("profile = black", "import a|# on b|import b", "import a||# on b|import b"),
    ("profile = black", "from m import (b, a,)", "from m import (|    a,|    b,|)"),
    ("profile = django", "from m import b, a as z", "from m import a as z, b"),
    (
        "profile = google",
        "import b|from a import y, X|from typing import List, Any",
        "from typing import Any, List||from a import X|from a import y|import b",
    ),
    (
        "force_sort_within_sections = true",
        "import a|from B import x|import B.c",
        "from B import x|import B.c|import a",
    ),
    (
        "force_alphabetical_sort = true",
        "import os|from m import B, a",
        "from m import a, B||import os",
    ),
    (
        "only_sections = true",
        "import b|import a|import os",
        "import os||import b|import a",
    ),
    ("no_inline_sort = true", "from m import b, a", None),
    (
        "star_first = true",
        "from a import x|from b import *",
        "from b import *|from a import x",
    ),
    ("lines_between_sections = 0", "import a|import os", "import os|import a"),
    (
        "known_web = z\nsections = WEB,STDLIB,THIRDPARTY\nimport_heading_web = Web",
        "import a|import os|import z",
        "# Web|import z||import os||import a",
    ),
    ("known_standard_library = z", "import os|import z", "import z||import os"),
    ("py_version = 310", "import tomllib|import zlib", "import zlib||import tomllib"),
    # A statement that must change is wrapped in the config's mode.
    (
        "",
        f"from m import {LAST}, {FIRST}",
        f"from m import ({FIRST},|               {LAST})",
    ),
    (
        "line_length = 70\nmulti_line_output = 5\ninclude_trailing_comma = true",
        f"from m import {LAST}, {FIRST}",
        f"from m import (|    {FIRST},|    {LAST},|)",
    ),
    ("", "import b \\||import a", "import a|import b \\|"),
    # What isort lets be.
    ("multi_line_output = 2", f"from m import {FIRST}, \\|    {LAST}", None),
    ("", "if x:|    import b|    import a||import c", None),
    ("", "import b, a; x = 1", None),
    ("", '"""isort:skip_file"""|import b|import a', None),
]


@pytest.mark.parametrize("keys, before, after", CASES)
def test_sorting(keys, before, after):
    write(".isort.cfg", f"[settings]\natomic = false\n{keys}\n")
    assert sort(lines(before)) == lines(after or before)
    assert unsorted(lines(after or before)) == []


def test_a_statement_that_only_moves_keeps_its_wrapping():
    write(".isort.cfg", "[settings]\nmulti_line_output = 2\n")
    wrapped = f"from m import {FIRST}, \\|    {LAST}"
    assert sort(lines(f"{wrapped}|import a")) == lines(f"import a|{wrapped}")
