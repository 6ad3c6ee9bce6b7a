"""EXE: shebangs, and the executable bit."""

import re

from neaten.lint.editing import at_level, delete
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.registry import rule
from neaten.lint.sieves.text import shebangs
from neaten.syntax.view import Span

RUNS_PYTHON = r"python|pytest|\buvx\b|\buv\s(.*\s)?run\b"
TOP = Span(0, 0)


def _is_first(file: File, shebang: Span) -> bool:
    return re.compile(rb"\s*").fullmatch(file.source, 0, shebang.start) is not None


def _is_cell(file: File, place: Span) -> bool:
    """A cell is no script. `#!pip install` there is a command that is switched off."""
    if file.facts.cells is not None:
        file.is_silenced(place)
    return file.facts.cells is not None


@rule("non-executable-file-with-shebang", "EXE001")
def shebang_without_bit(file: File) -> None:
    """A shebang is read only when the file is run as a program, which its mode forbids.

    Run `chmod +x`, or drop the line. Under `--staged` the index's mode counts. On
    Windows, under WSL and for stdin, the mode is unknown and nothing is reported.

    Flagged [is-executable=False]:
        #!/usr/bin/env python3
    Fine [is-executable=True]:
        #!/usr/bin/env python3
    """
    is_executable = file.facts.is_executable
    for shebang in () if is_executable else shebangs(file):
        if is_executable is None:
            file.is_silenced(shebang)
        elif not _is_cell(file, shebang):
            file.report(shebang, "this file has a shebang, but is not executable")


@rule("executable-file-without-shebang", "EXE002")
def bit_without_shebang(file: File) -> None:
    """With no shebang, an executable file is run by the shell, and not by Python.

    Add one, or run `chmod -x`. The mode is read as for EXE001.

    Flagged [is-executable=True]:
        main()
    Fine [is-executable=True]:
        #!/usr/bin/env python3
        main()
    """
    is_executable = file.facts.is_executable
    if is_executable is None:
        file.is_silenced(TOP)
    elif is_executable and not shebangs(file) and not _is_cell(file, TOP):
        file.report(TOP, "this file is executable, but has no shebang")


@rule("shebang-missing-python", "EXE003")
def shebang_of_other_program(file: File) -> None:
    """The shebang of a Python file should start Python, pytest or uv.

    Flagged:
        #!/bin/sh
    Fine:
        #!/usr/bin/env -S uv run --script
    """
    for shebang in shebangs(file):
        if not re.search(RUNS_PYTHON, file.text(shebang)):
            if not _is_cell(file, shebang):
                file.report(shebang, "this shebang does not start Python")


@rule("shebang-leading-whitespace", "EXE004", fix=SAFE)
def space_before_shebang(file: File) -> None:
    """A shebang counts only if `#!` are the file's first two bytes.

    Removing a blank line is unsafe: it can bring a `coding` comment into force.

    Flagged:
        ␣#!/usr/bin/env python3
    Fixed:
        #!/usr/bin/env python3
    Fine:
        #!/usr/bin/env python3
    """
    for shebang in shebangs(file)[:1]:
        space = Span(0, shebang.start)
        if shebang.start and _is_first(file, shebang) and not _is_cell(file, space):
            fix = at_level(delete(space), UNSAFE if "\n" in file.text(space) else SAFE)
            file.report(space, "nothing may come before the shebang", fix)


@rule("shebang-not-first-line", "EXE005")
def late_shebang(file: File) -> None:
    """After code or another comment, a shebang is only a comment. Move it to the top.

    Flagged:
        # Copyright the authors.
        #!/usr/bin/env python3
    Fine:
        #!/usr/bin/env python3
        # Copyright the authors.
    """
    for shebang in shebangs(file):
        if not _is_first(file, shebang) and not _is_cell(file, shebang):
            file.report(shebang, "a shebang counts only on the first line")
