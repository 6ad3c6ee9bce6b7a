"""Imports are the cost of a small run, so these pin what it loads."""

import sys
from pathlib import Path

from support import call

LIST_MODULES = """
import sys
before = set(sys.modules)
from neaten.commands import main
status = main(sys.argv[1:])
print(*set(sys.modules) - before)
sys.exit(status)
"""
SLOW = """
    argparse dataclasses hashlib identify importlib.metadata inspect json libcst
    multiprocessing pathlib pathspec pickle shutil tempfile tokenize tomli yaml
    neaten.engine.findings neaten.project.cache neaten.report.model
""".split()
if sys.version_info < (3, 14):  # since then, `NamedTuple` loads it
    SLOW.append("ast")


def loaded_by(*flags):
    Path("a.py").write_text('def add(a, b):\n    """Add."""\n    return a + b\n')
    result = call(sys.executable, "-c", LIST_MODULES, "--check", *flags, "a.py")
    assert result.status == 0
    return set(result.out.split())


def below(package, modules):
    prefix = f"neaten.{package}."
    return {name.removeprefix(prefix) for name in modules if name.startswith(prefix)}


def test_formatting_a_clean_file_loads_no_linter_no_report_and_no_slow_library():
    modules = loaded_by()
    assert "neaten.style.layout" in modules
    assert modules.intersection(SLOW) == set()
    assert below("lint", modules) == {"options"}
    for package in "semantic", "syntax.view", "style.split.groups", "modules":
        assert below(package, modules) == set()
    assert below("settings", modules).isdisjoint({"ruff", "flake8", "isort", "linting"})


def test_linting_loads_only_the_selected_families():
    modules = loaded_by("--select", "F401,T100")
    families = {name.partition(".")[0] for name in below("lint.rules", modules)}
    assert families == {"pyflakes", "debugger"}
    assert modules.intersection(SLOW) == set()
